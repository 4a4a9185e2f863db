//! The built-in functions and special forms, which both halves know by number.
//!
//! Only the front end looks at their names.

use std::ops::RangeInclusive;

const ANY: u16 = u16::MAX;

/// Declares a family of built-in functions, each with its name and how many arguments it takes.
macro_rules! family {
    ($(#[$doc:meta])* $family:ident { $($variant:ident $name:literal $arity:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $family { $($variant,)* }

        impl $family {
            const ALL: &[Self] = &[$(Self::$variant,)*];

            fn signature(self) -> (&'static str, RangeInclusive<u16>) {
                match self { $(Self::$variant => ($name, $arity),)* }
            }
        }
    };
}

family! {
    /// The functions that need nothing but memory.
    Primitive {
        Not "not" 1..=1,
        IsBoolean "boolean?" 1..=1,
        IsInteger "integer?" 1..=1,
        IsNull "null?" 1..=1,
        IsPair "pair?" 1..=1,
        IsSymbol "symbol?" 1..=1,
        IsFunction "function?" 1..=1,
        IsEq "eq?" 2..=2,
        Less "<" 1..=ANY,
        Greater ">" 1..=ANY,
        Equal "=" 1..=ANY,
        AtLeast ">=" 1..=ANY,
        AtMost "<=" 1..=ANY,
        Add "+" 0..=ANY,
        Subtract "-" 1..=ANY,
        Multiply "*" 0..=ANY,
        Divide "/" 2..=2,
        Remainder "remainder" 2..=2,
        And "logand" 2..=2,
        Or "logior" 2..=2,
        Xor "logxor" 2..=2,
        ShiftLeft "logshl" 2..=2,
        ShiftRight "logshr" 2..=2,
        Car "car" 1..=1,
        Cdr "cdr" 1..=1,
        Cons "cons" 2..=2,
        SetCar "set-car!" 2..=2,
        SetCdr "set-cdr!" 2..=2,
        List "list" 0..=ANY,
        ListStar "list*" 1..=ANY,
        ListRef "list-ref" 2..=2,
        Append "append" 0..=ANY,
        Assoc "assoc" 2..=2,
        Member "member" 2..=2,
        Length "length" 1..=1,
        Reverse "reverse" 1..=1,
        Gc "gc" 0..=0,
    }
}

family! {
    /// The functions that leave a `catch`, wait, or talk to the front end.
    Service {
        Throw "throw" 2..=2,
        Sleep "sleep" 1..=1,
        IsLinked "linked?" 0..=0,
        Read "read" 0..=0,
        ReadChar "read-char" 0..=0,
        ReadLine "read-line" 0..=0,
        Write "write" 1..=1,
        WriteChar "write-char" 1..=1,
        WriteString "write-string" 1..=1,
    }
}

family! {
    /// The functions that work the brick's hardware.
    Device {
        Random "random" 1..=1,
        Time "time" 0..=0,
        ResetTime "reset-time" 0..=0,
        LightOn "light-on" 1..=1,
        LightOff "light-off" 1..=1,
        Light "light" 1..=1,
        RotationOn "rotation-on" 1..=1,
        RotationOff "rotation-off" 1..=1,
        Rotation "rotation" 1..=1,
        Temperature "temperature" 1..=1,
        IsTouched "touched?" 1..=1,
        Motor "motor" 2..=2,
        Speed "speed" 2..=2,
        Play "play" 1..=1,
        IsPlaying "playing?" 0..=0,
        IsPressed "pressed?" 0..=0,
        Puts "puts" 1..=1,
        Putc "putc" 2..=2,
        Cls "cls" 0..=0,
        Battery "battery" 0..=0,
    }
}

family! {
    /// The functions of a building robot, which exist only on a building site.
    SiteFunction {
        Step "step" 0..=0,
        Move "move" 0..=0,
        Go "go" 0..=0,
        Get "get" 0..=0,
        Put "put" 0..=0,
        Turn "turn" 1..=1,
        Wait "wait" 0..=0,
        End "end" 0..=0,
        Check "check" 1..=1,
        Material "material" 1..=1,
        Order "order" 1..=1,
        Marker "marker" 1..=1,
        Find "find" 1..=1,
        TargetAt "target-at" 3..=3,
        MoveTo "move-to" 3..=3,
        HasTarget "has-target?" 0..=0,
        Carrying "carrying" 0..=0,
        Units "units" 0..=0,
        PosX "pos-x" 0..=0,
        PosY "pos-y" 0..=0,
        PosZ "pos-z" 0..=0,
        Dir "dir" 0..=0,
        AssignedMat "assigned-mat" 0..=0,
        AssignedPart "assigned-part" 0..=0,
        TargetX "target-x" 0..=0,
        TargetY "target-y" 0..=0,
        TargetZ "target-z" 0..=0,
        DestX "dest-x" 0..=0,
        DestY "dest-y" 0..=0,
        DestZ "dest-z" 0..=0,
        GoResult "go-result" 0..=0,
        RobotId "robot-id" 0..=0,
        Ticks "ticks" 0..=0,
        Funds "funds" 0..=0,
        OrdersLeft "orders-left" 0..=0,
    }
}

/// A built-in function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Apply,
    Primitive(Primitive),
    Service(Service),
    Device(Device),
    SiteFunction(SiteFunction),
}

impl Builtin {
    pub fn all() -> impl Iterator<Item = Self> {
        std::iter::once(Self::Apply)
            .chain(Primitive::ALL.iter().copied().map(Self::Primitive))
            .chain(Service::ALL.iter().copied().map(Self::Service))
            .chain(Device::ALL.iter().copied().map(Self::Device))
            .chain(SiteFunction::ALL.iter().copied().map(Self::SiteFunction))
    }

    pub fn name(self) -> &'static str {
        self.signature().0
    }

    /// How many arguments it takes.
    pub fn arity(self) -> RangeInclusive<u16> {
        self.signature().1
    }

    fn signature(self) -> (&'static str, RangeInclusive<u16>) {
        match self {
            Self::Apply => ("apply", 2..=ANY),
            Self::Primitive(function) => function.signature(),
            Self::Service(function) => function.signature(),
            Self::Device(function) => function.signature(),
            Self::SiteFunction(function) => function.signature(),
        }
    }

    pub(super) const fn number(self) -> u16 {
        match self {
            Self::Apply => 0,
            Self::Primitive(function) => 0x100 | function as u16,
            Self::Service(function) => 0x200 | function as u16,
            Self::Device(function) => 0x300 | function as u16,
            Self::SiteFunction(function) => 0x400 | function as u16,
        }
    }

    pub(super) fn from_number(number: u16) -> Self {
        let index = usize::from(number & 0xFF);
        match number >> 8 {
            0 => Self::Apply,
            1 => Self::Primitive(Primitive::ALL[index]),
            2 => Self::Service(Service::ALL[index]),
            3 => Self::Device(Device::ALL[index]),
            _ => Self::SiteFunction(SiteFunction::ALL[index]),
        }
    }
}

/// The head of a special form in preprocessed code. A list with any other head is a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `(Quote object)`
    Quote,
    /// `(Define symbol value)`
    Define,
    /// `(Set variable value)`
    Set,
    /// `(Lambda parameters . body)`, where `parameters` is twice the required count, plus 1 for a rest list.
    Lambda,
    /// A `Lambda` that carries the captured variables in scope.
    Closure,
    /// `(Capture . value)` as the value of a `Let`, or `(Capture . local)` at the start of a function's
    /// body: that variable moves to a cell.
    Capture,
    /// `(Begin . body)`
    Begin,
    /// `(If test then [else])`
    If,
    /// `(And . tests)`
    And,
    /// `(Or . tests)`
    Or,
    /// `(Let count value... . body)`
    Let,
    /// As `Let`; the two differ only in a backtrace.
    LetStar,
    /// `(Catch tag . body)`
    Catch,
    /// `(WaitUntil test)`
    WaitUntil,
    /// `(WithWatcher count condition handler ... . body)`, with `count` pairs of functions.
    WithWatcher,
    /// `(TailCall function . arguments)`
    TailCall,
}

impl Form {
    pub(super) const ALL: &[Self] = &[
        Self::Quote,
        Self::Define,
        Self::Set,
        Self::Lambda,
        Self::Closure,
        Self::Capture,
        Self::Begin,
        Self::If,
        Self::And,
        Self::Or,
        Self::Let,
        Self::LetStar,
        Self::Catch,
        Self::WaitUntil,
        Self::WithWatcher,
        Self::TailCall,
    ];
}
