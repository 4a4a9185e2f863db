//! The terminal's settings, which the line editor cannot put back if it is left in the middle of a line.

use std::io;

use nix::sys::termios::{SetArg, Termios, tcgetattr, tcsetattr};
use rbsc_console::write_stdout;

const BRACKETED_PASTE_OFF: &str = "\x1b[?2004l";

pub struct TerminalMode(Option<Termios>);

impl TerminalMode {
    pub fn save() -> Self {
        Self(tcgetattr(io::stdin()).ok())
    }

    /// Also leaves the line that was being edited. A terminal that has hung up fails, and needs neither.
    pub fn restore(&self) {
        if let Some(settings) = &self.0 {
            _ = tcsetattr(io::stdin(), SetArg::TCSANOW, settings);
            _ = write_stdout(format!("{BRACKETED_PASTE_OFF}\n").as_bytes());
        }
    }
}
