//! The text of every error, hint and notice.

use std::fmt;

use rbsc_source::diagnostic::Diagnostic;

use crate::brick::{ArenaError, ArenaValueError, BrickHint, LinkFailure, Port, SensorKind};
use crate::error::{RecordingError, XsStartError};
use crate::front::FormErrorKind;
use crate::link::EvalErrorKind;
use crate::session::messages::{Backtrace, ErrorHeading, EvalAdvice, SessionNotice};

/// The most characters of a refused form that an error repeats.
const LONGEST_OBJECT: usize = 200;

/// A longer backtrace loses its middle.
const LONGEST_BACKTRACE: usize = 256;

impl fmt::Display for ErrorHeading<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (title, object) = match self {
            Self::Refused(kind) => {
                let (title, object) = title_and_object(kind);
                (title, object.map(shortened))
            }
            Self::Unreadable(kind) => title_and_object(kind),
            Self::Failed { kind: kind @ EvalErrorKind::StackOverflow(size), .. } => {
                (kind.to_string(), Some(size.to_string()))
            }
            Self::Failed { kind, object } => (kind.to_string(), object.clone()),
        };
        match object {
            Some(object) => write!(f, "Error: {title} -- {object}"),
            None => write!(f, "Error: {title}"),
        }
    }
}

fn shortened(object: String) -> String {
    match object.char_indices().nth(LONGEST_OBJECT) {
        Some((cut, _)) => format!("{}...", &object[..cut]),
        None => object,
    }
}

fn title_and_object(kind: &FormErrorKind) -> (String, Option<String>) {
    use FormErrorKind::*;
    let (title, object) = match kind {
        UnterminatedString => ("unterminated string", None),
        UnterminatedBar => ("unterminated |", None),
        NothingAfterBackslash => ("nothing follows \\", None),
        MissingCharacter => ("nothing follows #\\", None),
        TokenTooLong { limit } => ("name or string too long", Some(format!("over {limit} bytes"))),
        UnknownConstant(name) => ("unknown reader constant", Some(format!(":{name}"))),
        BadHashSyntax(text) => ("bad # syntax", Some(format!("#{text}"))),
        CharacterCodeTooLarge(character) => ("character code too large", Some(format!("#\\{character}"))),
        UnknownCharacterName(name) => ("unknown character name", Some(format!("#\\{name}"))),
        FormTooLarge { limit } => ("form too large", Some(format!("over {limit} items"))),
        NestedTooDeeply { limit } => ("too deeply nested", Some(format!("over {limit} levels"))),
        UnclosedList => ("missing )", None),
        UnexpectedClose => ("unexpected )", None),
        MisplacedDot => ("misplaced dot", None),
        NothingToQuote => ("nothing to quote", None),
        UnexpectedComma(text) => ("unexpected comma", Some(format!(",{text}"))),
        UnexpectedBackquote(text) => ("unexpected backquote", Some(format!("`{text}"))),
        BadSpecialForm(text) => ("bad special form", Some(text.clone())),
        BadBindings(text) => ("bad bindings", Some(text.clone())),
        BadBinding(text) => ("bad binding", Some(text.clone())),
        BadWatcherClause(text) => ("bad watcher clause", Some(text.clone())),
        DottedListInCode(text) => ("dotted list in code", Some(text.clone())),
        NotASymbol(text) => ("not a symbol", Some(text.clone())),
        SpecialFormAsVariable(text) => ("special form used as a variable", Some(text.clone())),
        DuplicateVariable(text) => ("duplicate variable", Some(text.clone())),
        TooManyVariables(text) => ("too many variables", Some(text.clone())),
        BuiltinRedefined(text) => ("cannot redefine a built-in", Some(text.clone())),
        BuiltinAssigned(text) => ("cannot assign to a built-in", Some(text.clone())),
        BuiltinTraced(text) => ("cannot trace a built-in", Some(text.clone())),
        LoadCycle(path) => ("a file loads itself", Some(path.display().to_string())),
        CannotLoad(path) => ("cannot load", Some(path.display().to_string())),
        TooManyParameters { limit, first_extra } => {
            return (format!("more than {limit} parameters"), Some(first_extra.clone()));
        }
    };
    (title.to_owned(), object)
}

impl fmt::Display for EvalErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UndefinedVariable => "undefined variable",
            Self::NotAFunction => "not a function",
            Self::NotAPair => "not a pair",
            Self::NotAList => "not a list",
            Self::NotAnInteger => "not an integer",
            Self::BadAlist => "bad alist",
            Self::NotACharacter => "not a character",
            Self::NotAString => "not a string",
            Self::BadNumber => "bad number",
            Self::BadPort => "bad port number",
            Self::TooFewArguments => "too few arguments",
            Self::TooManyArguments => "too many arguments",
            Self::NoCatcher => "no catcher",
            Self::NotTraceable => "not a user's function",
            Self::StackOverflow(_) => "value stack overflow",
            Self::HeapFull => "heap full",
            Self::Interrupt => "terminal interrupt",
            Self::NoLink => "no link to the brick",
            Self::EndOfInput => "end of input",
            Self::Unreadable => "unreadable input",
            Self::BadDirection => "bad direction",
            Self::BadTarget => "bad find target",
            Self::SwitchedOff => "switched off",
        })
    }
}

impl fmt::Display for Backtrace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = &self.0;
        if names.is_empty() {
            return f.write_str("at toplevel");
        }
        if names.len() <= LONGEST_BACKTRACE {
            return write!(f, "Backtrace: {}", names.join(" > "));
        }
        let omitted = names.len() - LONGEST_BACKTRACE;
        let (outer, rest) = names.split_at(LONGEST_BACKTRACE / 2);
        write!(f, "Backtrace: {} > ({omitted} more) > {}", outer.join(" > "), rest[omitted..].join(" > "))
    }
}

impl fmt::Display for EvalAdvice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OnlyOutermost { name } => write!(f, "`{name}` works only as the outermost form"),
            Self::NearName(name) => write!(f, "did you mean `{name}`?"),
            Self::FreeHeap => f.write_str("drop some data, or raise `--heap`"),
            Self::ShrinkStack => f.write_str("use tail calls or shorter forms, or raise `--stack`"),
            Self::RestoreLink(failure) => write!(f, "{failure}: see `,home` and `,battery`"),
            Self::MakeTripOneForm(failure) => {
                write!(
                    f,
                    "{failure}; if the robot has driven there, a trip and the way back must be one form"
                )
            }
        }
    }
}

impl fmt::Display for SessionNotice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Greeting => f.write_str("XS on a simulated RCX. Type ,help for help and (bye) to leave."),
            Self::Farewell => f.write_str("Goodbye"),
            Self::Interrupted => f.write_str("Interrupted. (bye) leaves XS."),
            Self::NoReply(failure) => write!(f, "No reply: {failure}. (last-value) asks again."),
            Self::Note(hint) => write!(f, "note: {hint}"),
            Self::Help(advice) => write!(f, "help: {advice}"),
        }
    }
}

impl fmt::Display for BrickHint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let described = |port: Port, kind| (port as u8 + 1, format!("{kind:?}").to_lowercase());
        match *self {
            Self::OutputLost => f.write_str("what the program writes while the link is down is lost"),
            Self::NoPressDue => {
                f.write_str("no press of Prgm is due: see `--press`, or press Enter under `--clock real`")
            }
            Self::NoTouchDue(port) => {
                let (port, kind) = described(port, SensorKind::Touch);
                write!(
                    f,
                    "no press of the {kind} sensor on port {port} is due: see its `presses`, or `--seconds`"
                )
            }
            Self::NoSuchSensor(port, kind) => {
                let (port, kind) = described(port, kind);
                write!(f, "port {port} has no {kind} sensor in this arena: see `--arena`")
            }
            Self::SensorOff(port, kind) => {
                let (port, kind) = described(port, kind);
                write!(f, "the {kind} sensor on port {port} is off: `({kind}-on {port})` starts it")
            }
        }
    }
}

impl fmt::Display for LinkFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::LowBattery => "the battery is too low for the link",
            Self::OutOfRange => "the robot is out of the tower's range",
            Self::OutsideBeam => "the robot is outside the tower's beam",
            Self::FacingAway => "the brick faces away from the tower",
        })
    }
}

impl fmt::Display for ArenaValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAPair => f.write_str("expected two numbers, [x, y]"),
            Self::OutOfRange { least, most } => write!(f, "expected a number from {least} to {most}"),
            Self::TooFewPoints => f.write_str("expected two points or more"),
            Self::NotAPress => {
                f.write_str("expected the seconds of a tap, or [from, to], each from 0 to 1000000000")
            }
            Self::EmptyPress { from, to } => {
                write!(f, "the press from {from} to {to} seconds must end after it starts")
            }
            Self::NotAPosition => f.write_str("expected two numbers, [seconds, sixteenths of a turn]"),
            Self::PositionOutOfRange => f.write_str(
                "expected seconds from 0 to 1000000000, and sixteenths of a turn up to as many either way",
            ),
            Self::TimeFalls { earlier, later } => {
                write!(f, "the times must not fall, but {later} follows {earlier}")
            }
        }
    }
}

impl From<ArenaError> for Diagnostic {
    fn from(error: ArenaError) -> Self {
        match error {
            ArenaError::StartOutside(span) => Self::error(span, "the robot starts outside the arena"),
            ArenaError::StartInWall { span, radius } => Self::error(span, "the robot starts in a wall")
                .with_hint(format!("set `at` under `[robot]` at least {radius} cm from every wall")),
            ArenaError::BeamWithoutTower(span) => {
                Self::error(span, "the robot's `beam` has no tower to point at")
                    .with_hint("add a `[tower]` with `at` and `range`")
            }
            ArenaError::PressesWithoutTouchSensor(span) => {
                Self::error(span, "only a touch sensor has `presses`")
            }
            ArenaError::PositionsWithoutRotationSensor(span) => {
                Self::error(span, "only a rotation sensor has `positions`")
            }
        }
    }
}

impl fmt::Display for XsStartError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Thread(cause) => write!(f, "{cause}"),
            Self::LineEditor(cause) => write!(f, "{cause}"),
        }
    }
}

impl fmt::Display for RecordingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Png(cause) => write!(f, "{cause}"),
            Self::Wav(cause) => write!(f, "{cause}"),
        }
    }
}
