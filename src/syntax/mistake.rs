//! The mistakes that the parser finds. Their text is in `wording/syntax.rs`.

use rbsc_runtime::program::{Search, Sensor};

/// Why a line cannot be parsed. "This" is the code that the mistake is [located](super::Located) at.
///
/// Words are as the script spells them. A `suggestion` is the built-in word that was probably meant.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum SyntaxMistake<'a> {
    /// The script is over the length limit, and so is not parsed at all.
    ScriptTooLong,

    /// These characters only look like the ASCII of `replacement`.
    LookAlike { replacement: String, is_full_width: bool },
    /// This character has no width.
    InvisibleCharacter(char),
    /// These characters, which start with `first`, mean nothing outside strings and comments.
    StrayCharacters { first: char },

    /// This word starts with a digit, and has letters too.
    MalformedNumber,
    /// This number does not fit 32 bits.
    NumberTooLarge,
    /// This is a backslash and a character that cannot be escaped.
    UnknownEscape,
    /// This string has no closing quote.
    UnclosedString,
    /// This string is outside `print`, and names no constant.
    UnknownConstant { suggestion: Option<&'static str> },

    /// This stands where the token `after` needs a value.
    MissingValue { after: &'a str, cause: Option<MissingValueCause> },
    /// This name is called, and is no function.
    NotAFunction { suggestion: Option<&'static str> },
    /// This is an argument to the state value `name`.
    StateWithArgument { name: &'a str },
    /// This stands where the function `name` needs its opening bracket.
    MissingArguments { name: &'a str, callee: Callee },
    /// This call has the wrong number of arguments.
    ArgumentCount { name: &'a str, callee: Callee, wanted: usize, given: usize },
    /// This bracket is never closed.
    UnclosedBracket(Bracket),
    /// This closes a bracket of the other kind than the one that is open.
    MismatchedBracket { open: Bracket },
    /// This follows a value inside brackets, and is no operator.
    MissingOperator { open: Bracket, cause: Option<OperatorSlip> },
    /// The operator stack overflows at this token.
    NestedTooDeeply,
    /// This is text, and `operation` needs a number.
    TextAsNumber { operation: &'a str },

    /// This function is called as a statement.
    CallAsStatement,
    /// This `then` or `else` starts a statement.
    BranchWithoutIf,
    /// This brace shares its line with other code.
    BraceNotAlone,
    /// This number starts a statement, as in other BASICs.
    LineNumber,
    /// This `*` starts a branch, as in `then *label`.
    LabelAsStatement,
    /// This `/` starts a statement.
    SlashAsComment,
    /// No statement starts with this token.
    NotAStatement,
    /// This is `+=`, `++` or their like, on `operator`.
    CompoundAssignment { operator: &'a str },
    /// This variable has an index.
    NotAnArray,
    /// This is a command of other languages.
    ForeignCommand(ForeignConstruct),
    /// This name starts a statement that is no assignment.
    UnknownCommand { suggestion: Option<&'static str> },
    /// This built-in word is assigned to.
    ReservedNameAssigned(ReservedName),
    /// This is assigned to, and is no name.
    NotAssignable,
    /// This stands where an assignment needs its `=`.
    MissingAssignment,
    /// This stands where a label's name should.
    MissingLabel,
    /// This follows the definition of a label.
    LabelNotAlone(AfterLabel),
    /// This `:` stands between two statements.
    JoinedStatements,
    /// This is `end if`.
    EndIf,
    /// This follows a complete statement.
    TrailingToken(AfterStatement<'a>),
    /// This follows a condition.
    MissingThen(Option<AfterCondition>),
    /// This `then` or `else` has no statement.
    EmptyBranch,
    /// This is `else if`.
    ElseIf,
    /// This `if` follows `then`.
    NestedIf,
    /// This brace follows `keyword`, which is `then` or `else`.
    BlockAsBranch { keyword: &'a str },
}

/// The likely reason why a value is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissingValueCause {
    /// `print` stands alone.
    EmptyPrint,
    /// `turn` stands alone.
    EmptyTurn,
    /// `=<` or `=>`
    ReversedComparison,
    /// `===`
    TripleEquals,
    /// `+` as a sign.
    UnaryPlus,
    /// A command stands for the value.
    CommandAsValue,
    /// The line ends.
    ContinuedOnNextLine,
}

/// What takes arguments in brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// A sensor.
    Sensor(Sensor),
    /// A search.
    Search(Search),
    /// `mem`
    Mem,
}

/// A kind of bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    /// `(` and `)`
    Round,
    /// `[` and `]`
    Square,
}

impl Bracket {
    /// The opening and the closing character.
    pub const fn characters(self) -> (char, char) {
        match self {
            Self::Round => ('(', ')'),
            Self::Square => ('[', ']'),
        }
    }
}

/// What is written after a value, where only an operator can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperatorSlip {
    /// `MOD`, for `%`.
    Mod,
    /// `XOR`
    Xor,
    /// `[`, after something other than `mem`.
    Index,
    /// A closing bracket that has no opening one.
    UnopenedBracket,
    /// `!` or `NOT`, for `!=`.
    NotForUnequal,
}

/// What a command of other languages is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForeignConstruct {
    /// `for`, `next`
    CountedLoop,
    /// `while`, `repeat` and their like.
    ConditionalLoop,
    /// `break`, `continue`
    LoopExit,
    /// `elseif`, `select` and their like.
    MultiwayBranch,
    /// `endif`
    EndIf,
    /// `let`, `dim` and their like.
    Declaration,
    /// `sub`, `call` and their like.
    Procedure,
    /// `stop`, `exit`, `quit`
    Exit,
    /// `sleep`, `pause`
    Sleep,
}

/// What a name that cannot be assigned is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReservedName {
    /// A constant.
    Constant,
    /// A state value.
    State,
    /// A sensor or a search.
    Function,
    /// `mem`, without an index.
    Mem,
    /// A command, or an operator that is a word.
    Keyword,
}

/// What follows a label on its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterLabel {
    /// `=`, as in `x := 1`.
    Equals,
    /// An operator, as in `*my-label`.
    Operator,
    /// Anything else.
    Other,
}

/// The likely reason why a token follows a complete statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterStatement<'a> {
    /// `go to`, `go sub` or `move to`
    SplitKeyword,
    /// An `else` that has no `if`.
    ElseWithoutIf,
    /// Another statement.
    SecondStatement,
    /// A misspelling of `else`.
    Misspelling {
        /// The keyword.
        suggestion: &'static str,
    },
    /// An argument to this command, which takes none.
    ArgumentTo(&'a str),
    /// An operator in the name of a label.
    OperatorInLabel,
    /// Pieces of a `print` without `+` between them.
    UnjoinedText,
    /// Something that was meant as an operator.
    Operator(OperatorSlip),
    /// Anything else.
    MissingOperator,
}

/// The likely reason why no `then` follows a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterCondition {
    /// Something that was meant as an operator.
    Operator(OperatorSlip),
    /// A misspelling of `then`.
    Misspelling {
        /// The keyword.
        suggestion: &'static str,
    },
}
