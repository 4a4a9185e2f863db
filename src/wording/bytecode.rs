//! Why a script does not compile, and the errors about labels and the language's limits.

use rbsc_runtime::program::limits::{DATA_STACK, LABELS, OPS, VARIABLES};

use crate::bytecode::{BytecodeMistake, CompileError, ScriptMistake};
use crate::diagnostic::{Diagnostic, Diagnostics, quoted};
use crate::syntax::Located;

impl From<&CompileError> for Diagnostics {
    fn from(error: &CompileError) -> Self {
        Self::new(error.script().clone(), error.mistakes().into_iter().map(Diagnostic::from).collect())
    }
}

impl From<Located<'_, ScriptMistake<'_>>> for Diagnostic {
    fn from(Located { span, text, kind }: Located<ScriptMistake>) -> Self {
        match kind {
            ScriptMistake::Syntax(kind) => Located { span, text, kind }.into(),
            ScriptMistake::Bytecode(kind) => Located { span, text, kind }.into(),
        }
    }
}

impl From<Located<'_, BytecodeMistake<'_>>> for Diagnostic {
    fn from(Located { span, text, kind }: Located<BytecodeMistake>) -> Self {
        use BytecodeMistake::*;

        let error = |message: &str| Self::error(span, message);
        match kind {
            DuplicateLabel { first_line } => error(&format!("the label {} is defined twice", quoted(text)))
                .with_hint(format!(
                    "it is first defined on line {first_line}; letter case makes no difference"
                )),
            UndefinedLabel { suggestion } => {
                let hint = match suggestion {
                    Some(label) => format!("did you mean `*{label}`?"),
                    None => format!("define it with {} on a line of its own", quoted(&format!("*{text}"))),
                };
                error(&format!("there is no label {}", quoted(text))).with_hint(hint)
            }
            TooManyLabels => {
                error("Label limit exceeded").with_hint(format!("a script can define {LABELS} labels"))
            }
            TooManyVariables => error("Variable limit exceeded").with_hint(format!(
                "a script can have {VARIABLES} variables; reuse one, or keep values in `mem`"
            )),
            TooManyOps => error("Program exceeds maximum bytecode capacity")
                .with_hint(format!("a script can have {OPS} ops; move what it repeats into subroutines")),
            DataStackOverflow => {
                error(&format!("this statement needs more than the {DATA_STACK} places of the data stack"))
                    .with_hint("compute a part of it in a variable first")
            }
        }
    }
}
