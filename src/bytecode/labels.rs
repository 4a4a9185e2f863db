//! Matches jumps with their labels.

use std::collections::HashMap;

use rbsc_runtime::program::limits::LABELS;
use rbsc_runtime::program::{Op, Pc};

use crate::diagnostic::{Diagnostic, SUGGESTIONS, nearest, quoted};
use crate::source::Span;

pub(super) struct Labels<'a> {
    text: &'a str,
    /// The definitions, by their names in lower case.
    definitions: HashMap<String, Definition>,
    /// The index of each `goto` and `gosub`, with the name that it uses.
    uses: Vec<(usize, Span)>,
}

struct Definition {
    name: Span,
    line: u32,
    target: Pc,
}

impl<'a> Labels<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, definitions: HashMap::new(), uses: Vec::new() }
    }

    pub fn define(&mut self, name: Span, line: u32, target: Pc) -> Result<(), Diagnostic> {
        let key = self.text[name].to_ascii_lowercase();
        if let Some(first) = self.definitions.get(&key) {
            return Err(Diagnostic::error(
                name,
                format!("the label {} is defined twice", quoted(&self.text[name])),
            )
            .with_hint(format!(
                "it is first defined on line {}; letter case makes no difference",
                first.line
            )));
        }
        self.definitions.insert(key, Definition { name, line, target });
        if self.definitions.len() == LABELS + 1 {
            return Err(Diagnostic::error(name, "Label limit exceeded")
                .with_hint(format!("a script can define {LABELS} labels")));
        }
        Ok(())
    }

    /// Notes that the op with this index jumps to a label.
    pub fn refer(&mut self, op: usize, name: Span) {
        self.uses.push((op, name));
    }

    /// Points every jump at its label, and gives the errors for those that have none.
    pub fn resolve(self, ops: &mut [Op]) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for &(index, name) in &self.uses {
            match (self.definitions.get(&self.text[name].to_ascii_lowercase()), &mut ops[index]) {
                (Some(definition), Op::Jump(target) | Op::Gosub(target)) => *target = definition.target,
                _ => errors.push(
                    self.undefined(name, errors.len() < SUGGESTIONS && self.definitions.len() <= LABELS),
                ),
            }
        }
        errors
    }

    fn undefined(&self, name: Span, suggests: bool) -> Diagnostic {
        let word = &self.text[name];
        let defined = self.definitions.values().map(|definition| &self.text[definition.name]);
        let hint = suggests.then(|| nearest(word, defined)).flatten().map_or_else(
            || format!("define it with {} on a line of its own", quoted(&format!("*{word}"))),
            |near| format!("did you mean `*{near}`?"),
        );
        Diagnostic::error(name, format!("there is no label {}", quoted(word))).with_hint(hint)
    }
}
