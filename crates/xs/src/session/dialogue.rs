//! The read-eval-print loop.

use rbsc_console::{is_terminated, take_interrupt};

use super::{Flow, Session};
use crate::front;
use crate::prompt::{Asker, Command, PROMPT};

const GREETING: &str = "XS on a simulated RCX. Type ,help for help and (bye) to leave.";
const FAREWELL: &str = "Goodbye";
const INTERRUPTED: &str = "Interrupted. (bye) leaves XS.";

impl Session {
    pub(super) fn converse(&mut self) -> Flow {
        self.desk.screen().say(GREETING);
        self.desk.screen().say("");
        let is_interactive = self.desk.input.feed.is_interactive();
        let mut status_shown = String::new();
        loop {
            if !is_interactive {
                self.desk.screen().write(PROMPT.as_bytes());
            } else if self.status() != status_shown {
                status_shown = self.show_status();
            }
            self.excerpts = 0;
            self.desk.input.feed.learn(&self.desk.symbols);
            self.desk.input.feed.asker = Asker::Prompt;
            let form = front::read(&mut self.desk.input, &self.desk.symbols).transpose();
            self.desk.input.feed.asker = Asker::Program;
            let is_cancelled = self.desk.input.feed.finish_reading();
            if is_terminated() {
                break;
            }
            if take_interrupt() || is_cancelled {
                self.desk.screen().say(INTERRUPTED);
            }

            // The reader refuses a comma, which leaves it free to start a command.
            let refused = form.as_ref().and_then(|form| form.as_ref().err()?.object.as_deref());
            match (refused.and_then(Command::named), form) {
                _ if is_cancelled => {}
                (Some(command), _) => status_shown = self.command(command),
                (None, Some(form)) => match self.perform(form, None) {
                    Flow::Off => break,
                    Flow::Abandoned if is_interactive => self.desk.input.discard(),
                    _ => {}
                },
                (None, None) => break,
            }
            if is_terminated() || self.desk.check_screen().is_err() {
                break;
            }
        }
        self.desk.screen().say(FAREWELL);
        Flow::Off
    }

    /// Carries out a command, then shows and gives the status.
    fn command(&mut self, command: Command) -> String {
        let brick = &mut self.evaluator.hardware.brick;
        brick.catch_up();
        match command {
            Command::Status => {}
            Command::Prgm => brick.tap_prgm(),
            Command::Home => brick.carry_to_start(),
            Command::Battery => brick.change_battery(),
            Command::Help => self.help(),
        }
        self.show_status()
    }

    fn help(&mut self) {
        const WIDTH: usize = 78;
        let mut lines: Vec<_> = Command::ALL.map(|(name, _, effect)| format!("{name:10}{effect}")).into();
        lines
            .extend(["Tab completes a name, and Ctrl-C stops a program.", "", "Built in:"].map(String::from));
        for name in self.desk.symbols.built_in_names() {
            match lines.last_mut() {
                Some(line) if line.len() + name.len() < WIDTH => *line += &format!(" {name}"),
                _ => lines.push(format!("  {name}")),
            }
        }
        lines.iter().for_each(|line| self.desk.screen().say(line));
    }

    fn show_status(&mut self) -> String {
        let status = self.status();
        self.desk.screen().finish_line();
        self.desk.screen().say(&status);
        status
    }

    fn status(&mut self) -> String {
        let hardware = &mut self.evaluator.hardware;
        hardware.site.as_mut().map_or_else(|| hardware.brick.to_string(), |site| site.status())
    }
}
