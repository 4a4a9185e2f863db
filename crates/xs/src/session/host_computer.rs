//! The host computer's side of the link: it serves a running program's input and output.

use rbsc_console::{printable, take_interrupt};

use super::messages::SessionNotice;
use crate::brick::{Brick, ClockMode, Millis, TENTH};
use crate::evaluator::BrickHost;
use crate::front::{self, FormError, Printer, Symbols, TextInput};
use crate::link::{EvalErrorKind, FrontEndIo, LinkToken, ProgramOutput, TaggedWord};
use crate::prompt::{PromptIo, Screen};

pub struct HostComputer {
    pub symbols: Symbols,
    /// The prompt and the program read from this one input.
    pub input: TextInput<PromptIo>,
    /// Whether standard output holds a dialogue, or only what the program writes.
    pub is_prompt: bool,
    /// Whether the brick's status is what a person wants to watch.
    pub shows_brick: bool,
    pub switch_off_at: Millis,
    pub outlives_stdout: bool,
    pub next_poll: Millis,
    /// The latest error that `read` met.
    pub unreadable: Option<FormError>,
}

impl HostComputer {
    pub fn screen(&mut self) -> &mut Screen {
        &mut self.input.source.screen
    }

    pub fn give_hints(&mut self, brick: &mut Brick) {
        while let Some(hint) = brick.take_hint() {
            self.screen().complain(SessionNotice::Note(hint));
        }
    }

    /// There is no point in going on once the only output has failed.
    pub fn check_screen(&mut self) -> Result<(), EvalErrorKind> {
        if self.screen().failure.is_some() && !self.outlives_stdout {
            Err(EvalErrorKind::SwitchedOff)
        } else {
            Ok(())
        }
    }

    /// What has been read, unless a signal or the end of the input came first.
    fn received<T>(&mut self, read: Option<T>) -> Result<T, EvalErrorKind> {
        if self.input.source.finish_reading() || take_interrupt() {
            return Err(EvalErrorKind::Interrupt);
        }
        read.ok_or(EvalErrorKind::EndOfInput)
    }
}

impl FrontEndIo for HostComputer {
    fn print(&mut self, output: ProgramOutput<'_>) -> Result<(), EvalErrorKind> {
        let (printer, screen) = (Printer(&self.symbols), &mut self.input.source.screen);
        match output {
            ProgramOutput::Bytes(bytes) => screen.write(bytes),
            ProgramOutput::Object(object) => screen.write(printer.object(&object).as_bytes()),
            ProgramOutput::Trace { depth, entered, name, objects } => {
                let line = printer.trace(depth, entered, name, &objects);
                if self.is_prompt { screen.say(&line) } else { screen.complain(printable(&line)) }
            }
        }
        self.check_screen()
    }

    fn read(&mut self) -> Result<Vec<LinkToken>, EvalErrorKind> {
        let read = front::read(&mut self.input, &self.symbols).transpose();
        match self.received(read)? {
            Ok(datum) => Ok(front::encode_datum(&datum, &mut self.symbols)),
            Err(error) => {
                self.unreadable = Some(error);
                Err(EvalErrorKind::Unreadable)
            }
        }
    }

    fn read_byte(&mut self) -> Result<u8, EvalErrorKind> {
        let byte = self.input.next_byte();
        self.received(byte)
    }

    fn read_line(&mut self) -> Result<Vec<u8>, EvalErrorKind> {
        let line = self.input.next_byte().map(|first| {
            let bytes = std::iter::once(first).chain(std::iter::from_fn(|| self.input.next_byte()));
            let mut line = bytes.take_while(|&byte| byte != b'\n').fuse();
            // No heap could hold more, so the rest of a longer line is only skipped.
            let kept = line.by_ref().take(TaggedWord::CELLS).collect();
            line.for_each(drop);
            kept
        });
        self.received(line)
    }
}

impl BrickHost for HostComputer {
    fn poll(&mut self, brick: &mut Brick) -> Result<(), EvalErrorKind> {
        if brick.now() >= self.switch_off_at {
            return Err(EvalErrorKind::SwitchedOff);
        }
        if brick.now() < self.next_poll {
            return Ok(());
        }
        self.next_poll = brick.now() + TENTH;
        if take_interrupt() {
            return Err(EvalErrorKind::Interrupt);
        }
        self.give_hints(brick);
        if brick.clock() == ClockMode::Real {
            if self.input.source.take_enter() {
                brick.tap_prgm();
            }
            if self.shows_brick {
                self.input.source.show_status_line(&brick.to_string());
            }
        }
        self.screen().flush();
        self.check_screen()
    }
}
