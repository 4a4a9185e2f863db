//! Syntax errors. Each names the rule that was broken, and most say what to write instead.

use rbsc_runtime::program::Search;
use rbsc_runtime::program::limits::OPERATOR_STACK;
use rbsc_source::look_alikes::{CodePoint, NamedCharacters};
use rbsc_source::reading::script_too_long;

use crate::diagnostic::{Diagnostic, quoted};
use crate::syntax::Located;
use crate::syntax::mistake::{
    AfterCondition, AfterLabel, AfterStatement, Callee, ForeignConstruct, MissingValueCause, OperatorSlip,
    ReservedName, SyntaxMistake,
};

const COMMENT_HINT: &str = "a comment starts with `;`, `//` or `REM`";
const END_IF_HINT: &str = "an `if` ends with its line";
const LABEL_NAME_HINT: &str = "a label's name is letters, digits and `_`";
const SUBROUTINE_HINT: &str = "for several statements, put them under a label and write `then gosub *label`";

impl From<Located<'_, SyntaxMistake<'_>>> for Diagnostic {
    fn from(Located { span, text, kind }: Located<SyntaxMistake>) -> Self {
        use SyntaxMistake::*;

        let error = |message: &str| Self::error(span, message);
        let expected = |what: &str| {
            let found = if text.is_empty() { "the end of the line".to_owned() } else { quoted(text) };
            error(&format!("expected {what}, found {found}"))
        };
        match kind {
            ScriptTooLong => script_too_long(),

            LookAlike { replacement, is_full_width } => {
                let ascii = quoted(&replacement);
                let fault = if is_full_width { "full-width" } else { "not ASCII" };
                error(&format!("{} is {fault}; the code needs {ascii}", NamedCharacters(text)))
                    .with_hint(format!("switch the input method to half-width letters, and type {ascii}"))
            }
            InvisibleCharacter(character) => {
                let hint = match character {
                    '\0' => {
                        "if the file is UTF-16 without a byte order mark, read it with `--encoding utf-16le`"
                    }
                    _ => "delete it",
                };
                error(&format!("the invisible character {} cannot be part of the code", CodePoint(character)))
                    .with_hint(hint)
            }
            StrayCharacters { first } => {
                error(&format!("{} cannot be part of the code", quoted(text))).with_hint(stray_hint(first))
            }

            MalformedNumber => error(&format!("{} is neither a number nor a name", quoted(text))).with_hint(
                "a number is decimal digits, a name starts with a letter or `_`, \
                 and a space goes between the two",
            ),
            NumberTooLarge => error("this number is too large").with_hint(format!(
                "numbers run from {} to {}",
                i32::MIN,
                i32::MAX
            )),
            UnknownEscape => error(&format!("a string has no escape `{text}`"))
                .with_hint(r#"the only escapes are `\"` for a quote and `\\` for a backslash"#),
            UnclosedString => {
                error("this string is never closed").with_hint("end it with `\"` on the same line")
            }
            UnknownConstant { suggestion } => {
                let rule = "outside `print`, a string stands for a constant, as `\"heavy\"` does for `HEAVY`";
                error(&format!("{} is not the name of a constant", quoted(text)))
                    .with_hint(suggest_or(suggestion, rule))
            }

            MissingValue { after, cause } => expected(&format!("a value after {}", quoted(after)))
                .with_optional_hint(cause.map(missing_value_hint)),
            NotAFunction { suggestion } => {
                let rule = "the functions are `check`, `material`, `order`, `marker`, `find`, \
                            `target_at` and `move_to`";
                error(&format!("{} is not a function", quoted(text))).with_hint(suggest_or(suggestion, rule))
            }
            StateWithArgument { name } => error(&format!("`{name}` takes no arguments"))
                .with_hint(format!("write `{name}` or `{name}()`")),
            MissingArguments { name, callee } => {
                let opener = if callee == Callee::Mem { '[' } else { '(' };
                expected(&format!("`{opener}` after `{name}`")).with_hint(usage_hint(callee))
            }
            ArgumentCount { name, callee, wanted, given } => {
                let noun = if wanted == 1 { "argument" } else { "arguments" };
                error(&format!("`{name}` takes {wanted} {noun}, not {given}")).with_hint(usage_hint(callee))
            }
            UnclosedBracket(bracket) => {
                let (open, close) = bracket.characters();
                error(&format!("this `{open}` is never closed"))
                    .with_hint(format!("add `{close}` on the same line"))
            }
            MismatchedBracket { open } => {
                let (open, close) = open.characters();
                expected(&format!("`{close}`")).with_hint(format!("what `{open}` opens, `{close}` closes"))
            }
            MissingOperator { open, cause } => {
                let (_, close) = open.characters();
                expected(&format!("an operator or `{close}`")).with_optional_hint(cause.map(operator_hint))
            }
            NestedTooDeeply => error(&format!(
                "this expression needs more than the {OPERATOR_STACK} places of the operator stack"
            ))
            .with_hint("compute a part of it in a variable first"),
            TextAsNumber { operation } => error(&format!("`{operation}` needs a number, but this is text"))
                .with_hint(
                    "in `print`, only `+` takes text; put arithmetic in parentheses, \
                     and write constants without quotes",
                ),

            CallAsStatement => {
                error(&format!("`{text}` is a function, and a call cannot stand alone as a statement"))
                    .with_hint(format!(
                        "use its result, as in `ok = {text}(...)` or `if {text}(...) then ...`"
                    ))
            }
            BranchWithoutIf => {
                error(&format!("`{text}` must be on the same line as its `if`")).with_hint(SUBROUTINE_HINT)
            }
            BraceNotAlone => error("a brace must stand alone on its line")
                .with_hint("braces are only decoration: they group nothing"),
            LineNumber => error("a statement cannot start with a number")
                .with_hint("there are no line numbers; a label such as `*start` marks a place to jump to"),
            LabelAsStatement => {
                error("a label alone is not a statement").with_hint("jump to it with `goto` or `gosub`")
            }
            SlashAsComment => error("a statement cannot start with `/`").with_hint(COMMENT_HINT),
            NotAStatement => error(&format!("a statement cannot start with {}", quoted(text))).with_hint(
                "start with a command such as `print` or `turn`, or assign a variable, as in `x = 1`",
            ),
            CompoundAssignment { operator } => error(&format!("there is no {}", quoted(text)))
                .with_hint(format!("write it out, as in `x = x {operator} 1`")),
            NotAnArray => error(&format!("{} is not an array", quoted(text)))
                .with_hint("the only array is `mem`, as in `mem[0] = 1`"),
            ForeignCommand(construct) => {
                error(&format!("R-BASIC has no `{text}`")).with_hint(foreign_hint(construct))
            }
            UnknownCommand { suggestion } => {
                let rule = "a variable needs `=` and a value, and a label is written `*name`";
                error(&format!("unknown command {}", quoted(text))).with_hint(suggest_or(suggestion, rule))
            }
            ReservedNameAssigned(reserved) => {
                let what = match reserved {
                    ReservedName::Constant => "a constant",
                    ReservedName::State => "a read-only state value",
                    ReservedName::Function => "a function",
                    ReservedName::Mem => "the memory array",
                    ReservedName::Keyword => "a keyword",
                };
                let hint = match reserved {
                    ReservedName::Mem => "give it an index, as in `mem[0] = 1`".to_owned(),
                    _ => {
                        format!("give the variable another name, such as `my_{}`", text.to_ascii_lowercase())
                    }
                };
                error(&format!("`{text}` is {what}, so it cannot be assigned")).with_hint(hint)
            }
            NotAssignable => error(&format!("{} cannot be assigned", quoted(text)))
                .with_hint("a variable's name starts with a letter or `_`"),
            MissingAssignment => expected("`=`").with_hint("an assignment is written with a single `=`"),
            MissingLabel => expected("a label's name")
                .with_hint("a label's name is letters, digits and `_`, other than `REM`"),
            LabelNotAlone(next) => error("a label must stand alone on its line").with_hint(match next {
                AfterLabel::Equals => "an assignment is written with a plain `=`",
                AfterLabel::Operator => LABEL_NAME_HINT,
                AfterLabel::Other => "move this to the next line",
            }),
            JoinedStatements => {
                error("`:` cannot join statements").with_hint("write each statement on a line of its own")
            }
            EndIf => error("R-BASIC has no `end if`").with_hint(END_IF_HINT),
            TrailingToken(cause) => expected("the end of the line").with_hint(trailing_hint(cause)),
            MissingThen(cause) => expected("`then`").with_hint(match cause {
                Some(AfterCondition::Operator(slip)) => operator_hint(slip).to_owned(),
                Some(AfterCondition::Misspelling { suggestion }) => suggest(suggestion),
                None => "write `if condition then statement`, all on one line".to_owned(),
            }),
            EmptyBranch => {
                error(&format!("`{text}` needs a statement on the same line")).with_hint(SUBROUTINE_HINT)
            }
            ElseIf => error("there is no `else if`: a branch cannot hold another `if`")
                .with_hint("put the second `if` on the next line, and let the first one `goto` past it"),
            NestedIf => error("a branch cannot hold another `if`")
                .with_hint("join the conditions, as in `if a && b then ...`"),
            BlockAsBranch { keyword } => {
                error(&format!("`{keyword}` takes one statement, not a block")).with_hint(SUBROUTINE_HINT)
            }
        }
    }
}

fn suggest(suggestion: &str) -> String {
    format!("did you mean `{suggestion}`?")
}

fn suggest_or(suggestion: Option<&str>, rule: &str) -> String {
    suggestion.map_or_else(|| rule.to_owned(), suggest)
}

fn stray_hint(first: char) -> &'static str {
    match first {
        '\'' => "a string goes between `\"` and `\"`, and a comment starts with `;`, `//` or `REM`",
        '#' => COMMENT_HINT,
        '&' => "write `&&` or `AND`; in `print`, `+` joins text",
        '|' => "write `||` or `OR`",
        '.' => "all numbers are whole numbers, and a name is letters, digits and `_`",
        '$' => "a variable holds a whole number, never text, and its name is letters, digits and `_`",
        '^' => "there is no power operator; multiply instead",
        '\\' => "a statement must fit on one line, and `/` divides whole numbers",
        '?' => "write `print` to show a value",
        _ if first.is_ascii() => "a name is letters, digits and `_`",
        _ => {
            "a name is ASCII letters, digits and `_`; other text goes in a string, or in a comment after `;`"
        }
    }
}

fn missing_value_hint(cause: MissingValueCause) -> &'static str {
    match cause {
        MissingValueCause::EmptyPrint => "for an empty line, write `print \"\"`",
        MissingValueCause::EmptyTurn => "say which way, as in `turn RIGHT` or `turn NORTH`",
        MissingValueCause::ReversedComparison => "the comparisons are written `<=` and `>=`",
        MissingValueCause::TripleEquals => "\"equal\" is written `==` or `=`",
        MissingValueCause::UnaryPlus => "there is no `+` sign; leave it out",
        MissingValueCause::CommandAsValue => "a command gives no value, and no variable can have its name",
        MissingValueCause::ContinuedOnNextLine => "a statement cannot go on in the next line",
    }
}

fn usage_hint(callee: Callee) -> String {
    match callee {
        Callee::Sensor(sensor) => format!("give it a direction, as in `{}(FRONT)`", sensor.name()),
        Callee::Search(Search::Find) => "say what to find, as in `find(HEAVY)`".to_owned(),
        Callee::Search(search) => format!("give it a cell, as in `{}(x, y, z)`", search.name()),
        Callee::Mem => "give it an index, as in `mem[0]`".to_owned(),
    }
}

fn operator_hint(slip: OperatorSlip) -> &'static str {
    match slip {
        OperatorSlip::Mod => "the remainder is written `%`",
        OperatorSlip::Xor => "there is no `XOR`; `!a != !b` does the same",
        OperatorSlip::Index => "the only array is `mem`",
        OperatorSlip::UnopenedBracket => "nothing is open that this could close",
        OperatorSlip::NotForUnequal => "\"not equal\" is written `!=` or `<>`",
    }
}

fn foreign_hint(construct: ForeignConstruct) -> &'static str {
    match construct {
        ForeignConstruct::CountedLoop => {
            "count with a label and a jump: `*again`, `i = i + 1`, `if i < 10 then goto *again`"
        }
        ForeignConstruct::ConditionalLoop => {
            "loop with a label and a jump: `*again`, the body, then `if condition then goto *again`"
        }
        ForeignConstruct::LoopExit => "jump to a label with `goto`",
        ForeignConstruct::MultiwayBranch => "write one `if` a line",
        ForeignConstruct::EndIf => END_IF_HINT,
        ForeignConstruct::Declaration => "a variable needs no declaration: write `x = 1`, or use `mem[0]`",
        ForeignConstruct::Procedure => {
            "a subroutine is a label; call it with `gosub`, and end it with `return`"
        }
        ForeignConstruct::Exit => "`end` puts the robot to sleep",
        ForeignConstruct::Sleep => "`wait` lets one tick pass",
    }
}

fn trailing_hint(cause: AfterStatement) -> String {
    let hint = match cause {
        AfterStatement::SplitKeyword => "`goto`, `gosub` and `move_to` are each one word",
        AfterStatement::ElseWithoutIf => "an `else` needs an `if` of its own on the same line",
        AfterStatement::SecondStatement => "a line holds one statement",
        AfterStatement::Misspelling { suggestion } => return suggest(suggestion),
        AfterStatement::ArgumentTo(command) => return format!("`{command}` takes no arguments"),
        AfterStatement::OperatorInLabel => LABEL_NAME_HINT,
        AfterStatement::UnjoinedText => "join the pieces of a `print` with `+`",
        AfterStatement::Operator(slip) => operator_hint(slip),
        AfterStatement::MissingOperator => {
            "two values need an operator between them, and a line holds one statement"
        }
    };
    hint.to_owned()
}
