//! The read-eval-print loop.

use rbsc_console::{is_terminated, take_interrupt};

use super::messages::SessionNotice;
use super::{FormOutcome, XsSession};
use crate::front::{self, FormError, FormErrorKind};
use crate::prompt::{InputConsumer, PROMPT, PromptCommand};

impl XsSession {
    pub(super) fn run_repl(&mut self) -> FormOutcome {
        self.host.screen().say(SessionNotice::Greeting);
        self.host.screen().say("");
        let is_interactive = self.host.input.source.is_interactive();
        let mut status_shown = String::new();
        loop {
            if !is_interactive {
                self.host.screen().write(PROMPT.as_bytes());
            } else if self.status() != status_shown {
                status_shown = self.show_status();
            }
            self.excerpts = 0;
            self.host.input.source.learn(&self.host.symbols);
            self.host.input.source.consumer = InputConsumer::Prompt;
            let form = front::read(&mut self.host.input, &self.host.symbols).transpose();
            self.host.input.source.consumer = InputConsumer::Program;
            let is_cancelled = self.host.input.source.finish_reading();
            if is_terminated() {
                break;
            }
            if take_interrupt() || is_cancelled {
                self.host.screen().say(SessionNotice::Interrupted);
            }

            // The reader refuses a comma, which leaves it free to start a command.
            let command = match &form {
                Some(Err(FormError { kind: FormErrorKind::UnexpectedComma(name), .. })) => {
                    PromptCommand::named(name)
                }
                _ => None,
            };
            match (command, form) {
                _ if is_cancelled => {}
                (Some(command), _) => status_shown = self.command(command),
                (None, Some(form)) => match self.perform(form, None) {
                    FormOutcome::Off => break,
                    FormOutcome::Abandoned if is_interactive => self.host.input.discard(),
                    _ => {}
                },
                (None, None) => break,
            }
            if is_terminated() || self.host.check_screen().is_err() {
                break;
            }
        }
        self.host.screen().say(SessionNotice::Farewell);
        FormOutcome::Off
    }

    /// Carries out a command, then shows and gives the status.
    fn command(&mut self, command: PromptCommand) -> String {
        let brick = &mut self.evaluator.hardware.brick;
        brick.catch_up();
        match command {
            PromptCommand::Status => {}
            PromptCommand::Prgm => brick.tap_prgm(),
            PromptCommand::Home => brick.carry_to_start(),
            PromptCommand::Battery => brick.change_battery(),
            PromptCommand::Help => self.help(),
        }
        self.show_status()
    }

    fn help(&mut self) {
        const WIDTH: usize = 78;
        let mut lines: Vec<_> =
            PromptCommand::ALL.map(|(name, _, effect)| format!("{name:10}{effect}")).into();
        lines
            .extend(["Tab completes a name, and Ctrl-C stops a program.", "", "Built in:"].map(String::from));
        for name in self.host.symbols.built_in_names() {
            match lines.last_mut() {
                Some(line) if line.len() + name.len() < WIDTH => *line += &format!(" {name}"),
                _ => lines.push(format!("  {name}")),
            }
        }
        lines.iter().for_each(|line| self.host.screen().say(line));
    }

    fn show_status(&mut self) -> String {
        let status = self.status();
        self.host.screen().finish_line();
        self.host.screen().say(&status);
        status
    }

    fn status(&mut self) -> String {
        let hardware = &mut self.evaluator.hardware;
        hardware.site.as_mut().map_or_else(|| hardware.brick.to_string(), |site| site.status())
    }
}
