//! Matches jumps with their labels.

use std::collections::HashMap;

use rbsc_runtime::program::limits::LABELS;
use rbsc_runtime::program::{Op, Pc};

use super::mistake::BytecodeMistake;
use crate::diagnostic::{SUGGESTIONS, nearest};
use crate::source::Span;
use crate::syntax::Located;

pub(super) struct Labels<'a> {
    text: &'a str,
    /// The definitions, by their names in lower case.
    definitions: HashMap<String, LabelDefinition>,
    /// The index of each `goto` and `gosub`, with the name that it uses.
    uses: Vec<(usize, Span)>,
}

struct LabelDefinition {
    name: Span,
    line: u32,
    target: Pc,
}

impl<'a> Labels<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, definitions: HashMap::new(), uses: Vec::new() }
    }

    pub fn define(
        &mut self,
        name: Span,
        line: u32,
        target: Pc,
    ) -> Result<(), Located<'a, BytecodeMistake<'a>>> {
        let key = self.text[name].to_ascii_lowercase();
        if let Some(first) = self.definitions.get(&key) {
            return Err(Located::new(
                self.text,
                name,
                BytecodeMistake::DuplicateLabel { first_line: first.line },
            ));
        }
        self.definitions.insert(key, LabelDefinition { name, line, target });
        if self.definitions.len() == LABELS + 1 {
            return Err(Located::new(self.text, name, BytecodeMistake::TooManyLabels));
        }
        Ok(())
    }

    /// Notes that the op with this index jumps to a label.
    pub fn refer(&mut self, op: usize, name: Span) {
        self.uses.push((op, name));
    }

    /// Points every jump at its label, and gives the mistakes of those that have none.
    pub fn resolve(self, ops: &mut [Op]) -> Vec<Located<'a, BytecodeMistake<'a>>> {
        let mut mistakes = Vec::new();
        for &(index, name) in &self.uses {
            match (self.definitions.get(&self.text[name].to_ascii_lowercase()), &mut ops[index]) {
                (Some(definition), Op::Jump(target) | Op::Gosub(target)) => *target = definition.target,
                _ => {
                    let may_suggest = mistakes.len() < SUGGESTIONS && self.definitions.len() <= LABELS;
                    let suggestion = if may_suggest { self.nearest_label(name) } else { None };
                    mistakes.push(Located::new(
                        self.text,
                        name,
                        BytecodeMistake::UndefinedLabel { suggestion },
                    ));
                }
            }
        }
        mistakes
    }

    fn nearest_label(&self, name: Span) -> Option<&'a str> {
        let text = self.text;
        nearest(&text[name], self.definitions.values().map(|definition| &text[definition.name]))
    }
}
