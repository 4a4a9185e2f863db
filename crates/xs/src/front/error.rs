//! Reader and syntax errors. The brick never sees a form that has one.

use std::path::PathBuf;

use rbsc_source::source::Span;

#[derive(Clone, Debug)]
pub struct FormError {
    pub kind: FormErrorKind,
    pub span: Span,
}

/// Each `String` is the text of the offending name or datum, without any prefix such as `#`.
#[derive(Clone, Debug)]
pub enum FormErrorKind {
    // From the lexer.
    UnterminatedString,
    UnterminatedBar,
    NothingAfterBackslash,
    MissingCharacter,
    TokenTooLong { limit: usize },
    UnknownConstant(String),
    BadHashSyntax(String),
    CharacterCodeTooLarge(char),
    UnknownCharacterName(String),

    // From the reader.
    FormTooLarge { limit: usize },
    NestedTooDeeply { limit: usize },
    UnclosedList,
    UnexpectedClose,
    MisplacedDot,
    NothingToQuote,
    UnexpectedComma(String),
    UnexpectedBackquote(String),

    // From the resolver.
    BadSpecialForm(String),
    BadBindings(String),
    BadBinding(String),
    BadWatcherClause(String),
    DottedListInCode(String),
    NotASymbol(String),
    SpecialFormAsVariable(String),
    DuplicateVariable(String),
    TooManyVariables(String),
    TooManyParameters { limit: usize, first_extra: String },
    BuiltinRedefined(String),
    BuiltinAssigned(String),
    BuiltinTraced(String),

    // From `load`.
    LoadCycle(PathBuf),
    CannotLoad(PathBuf),
}

impl FormErrorKind {
    pub fn at(self, span: Span) -> FormError {
        FormError { kind: self, span }
    }
}
