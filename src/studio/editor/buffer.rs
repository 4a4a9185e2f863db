//! The text being edited, held to the length limit.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::ops::Range;

use eframe::egui::TextBuffer;
use eframe::egui::text::CharIndex;
use rbsc_runtime::program::limits::SOURCE_LENGTH;

use crate::source::Source;
use crate::syntax::source_length;

#[derive(Default)]
pub struct ScriptBuffer {
    /// Every line end is `\n`.
    pub text: String,
    /// Line numbers, which move with their lines.
    pub breakpoints: BTreeSet<u32>,
    /// Whether the last input was refused for its length.
    pub is_full: bool,
}

impl ScriptBuffer {
    /// The first line that starts at or after this place.
    fn first_line_from(&self, place: CharIndex) -> u32 {
        let before = self.text.char_range(CharIndex(0)..place);
        line_ends(before) + if before.is_empty() || before.ends_with('\n') { 1 } else { 2 }
    }
}

impl TextBuffer for ScriptBuffer {
    fn is_mutable(&self) -> bool {
        true
    }

    fn as_str(&self) -> &str {
        &self.text
    }

    /// Takes all of the text or none: half a paste would be a different program.
    fn insert_text(&mut self, text: &str, place: CharIndex) -> usize {
        let source = Source::new("", text);
        let text = source.unix_text();
        self.is_full = source_length(&self.text) + source_length(&text) > SOURCE_LENGTH;
        if self.is_full {
            return 0;
        }
        let moved = self.breakpoints.split_off(&self.first_line_from(place));
        self.breakpoints.extend(moved.into_iter().map(|line| line + line_ends(&text)));
        self.text.insert_text(&text, place)
    }

    fn delete_char_range(&mut self, range: Range<CharIndex>) {
        let first = self.first_line_from(range.start);
        let removed = line_ends(self.text.char_range(range.clone()));
        let moved = self.breakpoints.split_off(&first);
        self.breakpoints.extend(moved.range(first + removed..).map(|line| line - removed));
        self.is_full = false;
        self.text.delete_char_range(range);
    }

    /// Undo and redo come here. Only what differs is replaced, so that breakpoints keep their lines.
    fn replace_with(&mut self, text: &str) {
        let (old, new) = (self.text.chars().count(), text.chars().count());
        let head = self.text.chars().zip(text.chars()).take_while(|(a, b)| a == b).count();
        let from_end = self.text.chars().rev().zip(text.chars().rev());
        let tail = from_end.take(old.min(new) - head).take_while(|(a, b)| a == b).count();
        self.delete_char_range(CharIndex(head)..CharIndex(old - tail));
        self.insert_text(&text.chars().take(new - tail).skip(head).collect::<String>(), CharIndex(head));
    }

    fn type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}

fn line_ends(text: &str) -> u32 {
    text.matches('\n').count() as u32
}
