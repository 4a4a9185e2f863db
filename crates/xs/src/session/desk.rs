//! The PC, as a running program meets it: the front end at one end of the link, and a person at the keys.

use rbsc_console::printable;
use rbsc_console::take_interrupt;

use crate::brick::{Brick, Millis, Pace, TENTH};
use crate::evaluator::Host;
use crate::front::{self, Input, Mistake, Printer, Symbols};
use crate::link::{Fault, Output, Token, Tower, Word};
use crate::prompt::{Console, Screen};

pub struct Desk {
    pub symbols: Symbols,
    /// The prompt and the program read from this one input.
    pub input: Input<Console>,
    /// Whether standard output holds a dialogue, or only what the program writes.
    pub is_prompt: bool,
    /// Whether the brick's status is what a person wants to watch.
    pub shows_brick: bool,
    pub switch_off_at: Millis,
    pub outlives_stdout: bool,
    pub next_look: Millis,
    /// The latest mistake that `read` met.
    pub unreadable: Option<Mistake>,
}

impl Desk {
    pub fn screen(&mut self) -> &mut Screen {
        &mut self.input.feed.screen
    }

    pub fn give_hints(&mut self, brick: &mut Brick) {
        while let Some(hint) = brick.take_hint() {
            self.screen().complain(format_args!("note: {hint}"));
        }
    }

    /// There is no point in going on once the only output has failed.
    pub fn check_screen(&mut self) -> Result<(), Fault> {
        if self.screen().failure.is_some() && !self.outlives_stdout {
            Err(Fault::SwitchedOff)
        } else {
            Ok(())
        }
    }

    /// What has been read, unless a signal or the end of the input came first.
    fn received<T>(&mut self, read: Option<T>) -> Result<T, Fault> {
        if self.input.feed.finish_reading() || take_interrupt() {
            return Err(Fault::Interrupt);
        }
        read.ok_or(Fault::EndOfInput)
    }
}

impl Tower for Desk {
    fn print(&mut self, output: Output<'_>) -> Result<(), Fault> {
        let (printer, screen) = (Printer(&self.symbols), &mut self.input.feed.screen);
        match output {
            Output::Bytes(bytes) => screen.write(bytes),
            Output::Object(object) => screen.write(printer.object(&object).as_bytes()),
            Output::Trace { depth, entered, name, objects } => {
                let line = printer.trace(depth, entered, name, &objects);
                if self.is_prompt { screen.say(&line) } else { screen.complain(printable(&line)) }
            }
        }
        self.check_screen()
    }

    fn read(&mut self) -> Result<Vec<Token>, Fault> {
        let read = front::read(&mut self.input, &self.symbols).transpose();
        match self.received(read)? {
            Ok(datum) => Ok(front::encode_datum(&datum, &mut self.symbols)),
            Err(mistake) => {
                self.unreadable = Some(mistake);
                Err(Fault::Unreadable)
            }
        }
    }

    fn read_byte(&mut self) -> Result<u8, Fault> {
        let byte = self.input.next_byte();
        self.received(byte)
    }

    fn read_line(&mut self) -> Result<Vec<u8>, Fault> {
        let line = self.input.next_byte().map(|first| {
            let bytes = std::iter::once(first).chain(std::iter::from_fn(|| self.input.next_byte()));
            let mut line = bytes.take_while(|&byte| byte != b'\n').fuse();
            // No heap could hold more, so the rest of a longer line is only skipped.
            let kept = line.by_ref().take(Word::CELLS).collect();
            line.for_each(drop);
            kept
        });
        self.received(line)
    }
}

impl Host for Desk {
    fn attend(&mut self, brick: &mut Brick) -> Result<(), Fault> {
        if brick.now() >= self.switch_off_at {
            return Err(Fault::SwitchedOff);
        }
        if brick.now() < self.next_look {
            return Ok(());
        }
        self.next_look = brick.now() + TENTH;
        if take_interrupt() {
            return Err(Fault::Interrupt);
        }
        self.give_hints(brick);
        if brick.pace() == Pace::Real {
            if self.input.feed.take_enter() {
                brick.tap_prgm();
            }
            if self.shows_brick {
                self.input.feed.show_passing(&brick.to_string());
            }
        }
        self.screen().flush();
        self.check_screen()
    }
}
