//! Line editing, with history, completion and forms of several lines.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::thread;

use rbsc_console::printable;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter, MatchingBracketHighlighter};
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use super::commands::{PROMPT, PromptCommand};
#[cfg(unix)]
use super::terminal_mode::TerminalMode;
use super::waiting::unless_terminated;
use crate::front::{Dialect, Symbols, ends_token, is_unfinished};
use crate::stack_size::STACK_BYTES;

const HISTORY_LENGTH: usize = 1000;

pub enum EditorInput {
    Line(String),
    Cancelled,
    End,
}

pub struct LineEditor {
    /// It is gone once a read has been given up, which ends the session.
    editor: Option<Editor<EditorHelper, DefaultHistory>>,
    history: Option<PathBuf>,
}

impl LineEditor {
    pub fn new(dialect: Dialect) -> rustyline::Result<Self> {
        let config =
            Config::builder().completion_type(CompletionType::List).max_history_size(HISTORY_LENGTH)?;
        let mut editor = Editor::with_config(config.build())?;
        let symbols = Symbols::new(dialect);
        editor.set_helper(Some(EditorHelper {
            words: symbols.constants().chain(PromptCommand::ALL.map(|(name, ..)| name.to_owned())).collect(),
            known_names: 0,
            symbols,
            wants_forms: false,
            brackets: MatchingBracketHighlighter::new(),
        }));
        let history = std::env::home_dir().map(|home| home.join(".rbsc_xs_history"));
        // The prompt works as well without a history file, so failing to read or write it is no error.
        if let Some(history) = &history {
            _ = editor.load_history(history);
        }
        Ok(Self { editor: Some(editor), history })
    }

    pub fn learn(&mut self, symbols: &Symbols) {
        let Some(helper) = self.helper() else { return };
        let new = &symbols.names()[helper.known_names..];
        helper.known_names = symbols.names().len();
        helper.words.extend(new.iter().filter(|&name| printable(name) == *name).cloned());
    }

    /// Reads lines until they hold whole forms.
    pub fn read_forms(&mut self) -> EditorInput {
        let entry = self.read(PROMPT, true);
        if let EditorInput::Line(line) = &entry
            && let Some(editor) = &mut self.editor
            && editor.add_history_entry(line.trim()).is_ok()
            && let Some(history) = &self.history
        {
            _ = editor.append_history(history);
        }
        entry
    }

    pub fn read_line(&mut self, prompt: &str) -> EditorInput {
        self.read(prompt, false)
    }

    pub fn columns(&mut self) -> usize {
        self.editor.as_mut().and_then(Editor::dimensions).map_or(80, |(columns, _)| columns.into())
    }

    fn read(&mut self, prompt: &str, wants_forms: bool) -> EditorInput {
        if let Some(helper) = self.helper() {
            helper.wants_forms = wants_forms;
        }
        let Some(mut editor) = self.editor.take() else { return EditorInput::End };
        let prompt = prompt.to_owned();
        // The editor runs the reader, to see whether a form is complete.
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        #[cfg(unix)]
        let mode = TerminalMode::save();
        let Some((line, editor)) = unless_terminated(thread, move || (editor.readline(&prompt), editor))
        else {
            #[cfg(unix)]
            mode.restore();
            return EditorInput::End;
        };
        self.editor = Some(editor);
        match line {
            Ok(line) => EditorInput::Line(line),
            Err(ReadlineError::Interrupted) => EditorInput::Cancelled,
            // A stray byte that is no UTF-8 costs the line, not the session.
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                EditorInput::Cancelled
            }
            Err(_) => EditorInput::End,
        }
    }

    fn helper(&mut self) -> Option<&mut EditorHelper> {
        self.editor.as_mut()?.helper_mut()
    }
}

struct EditorHelper {
    words: BTreeSet<String>,
    known_names: usize,
    /// For the reader, which must know the reader constants.
    symbols: Symbols,
    wants_forms: bool,
    brackets: MatchingBracketHighlighter,
}

impl Helper for EditorHelper {}

impl Hinter for EditorHelper {
    type Hint = String;
}

impl Completer for EditorHelper {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = &line[..cursor];
        if before.rsplit_once('"').is_some_and(|(head, _)| head.trim_end().ends_with("(load")) {
            return FilenameCompleter::new().complete_path(line, cursor);
        }
        let start = before.trim_end_matches(|character| character == ',' || !ends_token(character)).len();
        let matches = self.words.iter().filter(|word| start < cursor && word.starts_with(&before[start..]));
        Ok((start, matches.map(|word| Pair { display: word.clone(), replacement: word.clone() }).collect()))
    }
}

impl Validator for EditorHelper {
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        let goes_on = self.wants_forms && is_unfinished(&format!("{}\n", context.input()), &self.symbols);
        Ok(if goes_on { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Highlighter for EditorHelper {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        self.brackets.highlight(line, cursor)
    }

    fn highlight_char(&self, line: &str, cursor: usize, kind: CmdKind) -> bool {
        self.brackets.highlight_char(line, cursor, kind)
    }
}
