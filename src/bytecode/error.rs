//! Why a script does not compile.

use super::{BytecodeMistake, generate};
use crate::source::Source;
use crate::syntax::{self, Located, SyntaxMistake};

/// A script that has mistakes. It is shown as, and converts into, [`Diagnostics`](crate::diagnostic::Diagnostics).
#[derive(Clone, PartialEq, Eq)]
pub struct CompileError {
    pub(super) script: Source,
}

/// A mistake of either stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptMistake<'a> {
    /// A line cannot be parsed.
    Syntax(SyntaxMistake<'a>),
    /// The lines that parse do not make a program.
    Bytecode(BytecodeMistake<'a>),
}

impl CompileError {
    /// The script.
    pub fn script(&self) -> &Source {
        &self.script
    }

    /// Its mistakes, in the order of their places. There is at least one.
    ///
    /// They borrow from the script, so the error cannot store them, and each call finds them again.
    pub fn mistakes(&self) -> Vec<Located<'_, ScriptMistake<'_>>> {
        let tree = syntax::parse(&self.script.text);
        let (_, of_bytecode) = generate(&tree);
        let mut mistakes: Vec<_> =
            tree.mistakes.into_iter().map(|it| it.map(ScriptMistake::Syntax)).collect();
        mistakes.extend(of_bytecode.into_iter().map(|it| it.map(ScriptMistake::Bytecode)));
        mistakes.sort_by_key(|mistake| mistake.span);
        mistakes
    }
}
