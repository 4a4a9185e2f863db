//! The terminal, or the pipes that stand in for it.

mod commands;
mod editor;
mod keys;
mod screen;
mod streams;
#[cfg(unix)]
mod terminal_mode;
mod waiting;

pub use self::commands::{PROMPT, PromptCommand};
use self::editor::{EditorInput, LineEditor};
pub use self::screen::Screen;
#[cfg(test)]
pub use self::streams::OutputStreams;
pub use self::streams::SessionStreams;
use super::front::{Dialect, Symbols, TextSource};

/// Who is reading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputConsumer {
    Prompt,
    Program,
}

pub struct PromptIo {
    pub screen: Screen,
    pub consumer: InputConsumer,
    /// There is one if both input and output are a terminal.
    editor: Option<LineEditor>,
    /// Where input comes from without an editor.
    read_input: Box<dyn FnMut() -> Vec<u8> + Send>,
    /// What was typed while a program ran.
    typed_ahead: Vec<u8>,
    after_return: bool,
    /// An end of input holds until whoever is reading has finished, or it would have to be typed again.
    ended: bool,
    cancelled: bool,
}

impl PromptIo {
    pub fn new(streams: SessionStreams, dialect: Dialect) -> rustyline::Result<Self> {
        let editor = if streams.is_interactive { Some(LineEditor::new(dialect)?) } else { None };
        Ok(Self {
            screen: Screen::new(streams.output),
            consumer: InputConsumer::Program,
            editor,
            read_input: streams.read_input,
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
    pub fn show_status_line(&mut self, status: &str) {
        if let Some(editor) = &mut self.editor {
            self.screen.show_status_line(status, editor.columns());
        }
    }

    /// Adds text to `bytes`, with `\n` for each kind of line end.
    fn append(&mut self, text: &[u8], bytes: &mut Vec<u8>) {
        for &byte in text {
            match byte {
                b'\n' if self.after_return => {}
                b'\r' => bytes.push(b'\n'),
                _ => bytes.push(byte),
            }
            self.after_return = byte == b'\r';
        }
    }
}

impl TextSource for PromptIo {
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
            let entry = match self.consumer {
                InputConsumer::Prompt => editor.read_forms(),
                InputConsumer::Program => editor.read_line(&unfinished),
            };
            self.cancelled = matches!(entry, EditorInput::Cancelled);
            match entry {
                EditorInput::Line(line)
                    if self.consumer == InputConsumer::Prompt && line.trim().is_empty() =>
                {
                    b",status\n".into()
                }
                EditorInput::Line(line) => (line + "\n").into(),
                EditorInput::Cancelled | EditorInput::End => Vec::new(),
            }
        } else {
            (self.read_input)()
        };
        self.append(&text, bytes);
        self.ended = text.is_empty();
        !self.ended
    }
}
