//! The terminal, or the pipes that stand in for it.

mod editor;
mod keys;
mod screen;
#[cfg(unix)]
mod terminal_mode;
mod waiting;

use std::io::{self, BufRead, IsTerminal};
use std::thread;

use self::editor::{Entry, LineEditor};
pub use self::screen::Screen;
use self::waiting::unless_terminated;
use super::front::{Dialect, Feed, Symbols};

pub const PROMPT: &str = ">";

/// What is done at the prompt to the brick itself, or to the session, instead of being sent.
#[derive(Clone, Copy)]
pub enum Command {
    Status,
    Prgm,
    Home,
    Battery,
    Help,
}

impl Command {
    pub const ALL: [(&str, Self, &str); 5] = [
        (",status", Self::Status, "show the display, the motors and the link, as an empty line does"),
        (",prgm", Self::Prgm, "press the Prgm button, as Enter does while a program runs"),
        (",home", Self::Home, "carry the robot back to where it started"),
        (",battery", Self::Battery, "put in a fresh battery"),
        (",help", Self::Help, "list these commands and the built-in names"),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|&&(known, ..)| known == name).map(|&(_, command, _)| command)
    }
}

/// Who is reading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asker {
    Prompt,
    Program,
}

pub struct Console {
    pub screen: Screen,
    pub asker: Asker,
    /// There is one when a person is at both ends.
    editor: Option<LineEditor>,
    /// What was typed while a program ran.
    typed_ahead: Vec<u8>,
    after_return: bool,
    /// An end of input holds until whoever is reading has finished, or it would have to be typed again.
    ended: bool,
    cancelled: bool,
}

/// Whether both standard input and standard output are a terminal.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

impl Console {
    pub fn new(dialect: Dialect) -> io::Result<Self> {
        Ok(Self {
            screen: Screen::new(),
            asker: Asker::Program,
            editor: is_interactive()
                .then(|| LineEditor::new(dialect))
                .transpose()
                .map_err(io::Error::other)?,
            typed_ahead: Vec::new(),
            after_return: false,
            ended: false,
            cancelled: false,
        })
    }

    pub fn is_interactive(&self) -> bool {
        self.editor.is_some()
    }

    /// Offers the names met so far for completion.
    pub fn learn(&mut self, symbols: &Symbols) {
        if let Some(editor) = &mut self.editor {
            editor.learn(symbols);
        }
    }

    /// Finishes a read, and tells whether Ctrl-C cut it short. A terminal can then be read again.
    pub fn finish_reading(&mut self) -> bool {
        self.ended = false;
        std::mem::take(&mut self.cancelled)
    }

    /// Whether Enter alone was pressed since the last look. Other typing is kept for later.
    pub fn take_enter(&mut self) -> bool {
        let typed = if self.is_interactive() { keys::typed() } else { Vec::new() };
        let is_enter = typed.trim_ascii().is_empty() && self.typed_ahead.is_empty();
        if !is_enter {
            self.typed_ahead.extend(&typed);
        }
        is_enter && !typed.is_empty()
    }

    /// Shows a line that the next output replaces.
    pub fn show_passing(&mut self, status: &str) {
        if let Some(editor) = &mut self.editor {
            self.screen.show_passing(status, editor.columns());
        }
    }

    fn append(&mut self, text: &[u8], bytes: &mut Vec<u8>) {
        for &byte in text {
            match (std::mem::replace(&mut self.after_return, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\r') => bytes.push(b'\n'),
                _ => bytes.push(byte),
            }
        }
    }
}

impl Feed for Console {
    fn more(&mut self, bytes: &mut Vec<u8>) -> bool {
        if self.ended {
            return false;
        }
        self.screen.settle();
        let text = if !self.typed_ahead.is_empty() {
            std::mem::take(&mut self.typed_ahead)
        } else if let Some(editor) = &mut self.editor {
            // The editor redraws the whole line, so a program's unfinished line becomes its prompt.
            let unfinished = self.screen.take_unfinished_line();
            let entry = match self.asker {
                Asker::Prompt => editor.read_forms(),
                Asker::Program => editor.read_line(&unfinished),
            };
            self.cancelled = matches!(entry, Entry::Cancelled);
            match entry {
                Entry::Line(line) if self.asker == Asker::Prompt && line.trim().is_empty() => {
                    b",status\n".into()
                }
                Entry::Line(line) => (line + "\n").into(),
                Entry::Cancelled | Entry::End => Vec::new(),
            }
        } else {
            unless_terminated(thread::Builder::new(), read_available).unwrap_or_default()
        };
        self.append(&text, bytes);
        self.ended = text.is_empty();
        !self.ended
    }
}

/// Waits for some standard input. There is none after its end, or an error.
fn read_available() -> Vec<u8> {
    let mut stdin = io::stdin().lock();
    let text = stdin.fill_buf().map(<[u8]>::to_vec).unwrap_or_default();
    stdin.consume(text.len());
    text
}
