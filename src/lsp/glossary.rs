//! A short explanation of each built-in word and operator, in Markdown.

use rbsc_runtime::program::{Action, BinaryOp, Search, Sensor, StateValue};
use rbsc_runtime::value::{Category, CellKind, Material, Part};

use crate::syntax::words::CategoryNoun;
use crate::syntax::{Keyword, TokenKind};

const ONE_OP: &str = "Costs 1 op.";
const AFTER_OPERANDS: &str = "Costs 1 op after its operands.";
const ACTION: &str = "Costs 1 op, and ends the tick.";

/// The explanation of a token, if it is a built-in word or an operator.
pub(super) fn explain(word: &str, kind: TokenKind) -> Option<String> {
    let lower = word.to_ascii_lowercase();
    let (form, meaning, cost) = match kind {
        TokenKind::Keyword(keyword) => command(keyword),
        TokenKind::State(state) => (state.name(), state_value(state), ONE_OP),
        TokenKind::Sensor(sensor) => {
            return Some(format!("`{lower}(direction)`: {} {AFTER_OPERANDS}", reading(sensor)));
        }
        TokenKind::Search(search) => {
            let (form, meaning) = target(search);
            (form, meaning, AFTER_OPERANDS)
        }
        TokenKind::Constant(value) => {
            return Some(format!("`{}`: {} {ONE_OP}", word.to_ascii_uppercase(), constant(&lower, value)));
        }
        TokenKind::Mem => {
            ("mem[index]", "64 numbers, at the indices 0 to 63, that outlast a new program.", AFTER_OPERANDS)
        }
        TokenKind::Not => {
            (word, "1 for 0, and 0 for anything else. It binds tighter than a comparison.", AFTER_OPERANDS)
        }
        TokenKind::Operator(op) => (word, operator(op)?, AFTER_OPERANDS),
        _ => return None,
    };
    Some(format!("`{form}`: {meaning} {cost}"))
}

fn command(keyword: Keyword) -> (&'static str, &'static str, &'static str) {
    match keyword {
        Keyword::If | Keyword::Then | Keyword::Else => (
            "if condition then statement else statement",
            "runs the first statement if the condition is not 0, and otherwise the second, which is optional.",
            "The branch costs 1 op, and the jump over an `else` 1 more.",
        ),
        Keyword::Goto => ("goto *label", "goes on at the label.", ONE_OP),
        Keyword::Gosub => {
            ("gosub *label", "goes on at the label, and comes back at the next `return`.", ONE_OP)
        }
        Keyword::Return => ("return", "goes back to just after the latest `gosub`.", ONE_OP),
        Keyword::End => ("end", "puts the robot to sleep. Without it, the script starts over.", ACTION),
        Keyword::Print => ("print value", "adds a line to the robot's log. `+` joins text.", AFTER_OPERANDS),
        Keyword::Turn => (
            "turn direction",
            "faces a relative or a compass direction.",
            "Costs 1 op after its operand, and ends the tick.",
        ),
        Keyword::Wait => ("wait", "does nothing.", ACTION),
        Keyword::Act(Action::Step) => {
            ("step", "moves one cell ahead, up or down a step if need be. Also `move`.", ACTION)
        }
        Keyword::Act(Action::Go) => {
            ("go", "moves one cell towards the destination, and sets `go_result`.", ACTION)
        }
        Keyword::Act(Action::Get) => ("get", "takes one unit from the stack ahead.", ACTION),
        Keyword::Act(Action::Put) => {
            ("put", "gives one unit to the unfinished part ahead, or drops it there.", ACTION)
        }
    }
}

fn state_value(state: StateValue) -> &'static str {
    use StateValue as State;
    match state {
        State::Carrying => "the material in hand, or `NONE`.",
        State::Units => "the units in hand, from 0 to 8.",
        State::PosX => "where the robot stands, rising to the east.",
        State::PosY => "where the robot stands, rising to the north.",
        State::PosZ => "the height at which the robot stands.",
        State::Dir => "the way that the robot faces: `NORTH`, `EAST`, `SOUTH` or `WEST`.",
        State::AssignedMat => "the material assigned to the robot, or `NONE`.",
        State::AssignedPart => "the part assigned to the robot, or `PART_NONE`.",
        State::HasTarget => "1 while the robot has a target, and 0 otherwise.",
        State::TargetX | State::TargetY | State::TargetZ => "where the target is, or -1 without one.",
        State::DestX | State::DestY | State::DestZ => {
            "where the robot will stand to work, or -1 without a target."
        }
        State::GoResult => "how the last `go` ended: `GO_NONE`, `GO_MOVED`, `GO_ARRIVED` or `GO_FAILED`.",
        State::RobotId => "the robot's number, from 0.",
    }
}

fn reading(sensor: Sensor) -> &'static str {
    match sensor {
        Sensor::Check => "the kind of cell that way, such as `EMPTY`, `MATERIAL`, `ORDER` or `CELL_ROBOT`.",
        Sensor::Material => "the material of the stack that way, or `NONE`.",
        Sensor::Order => "the kind of the unfinished part that way, or `PART_NONE`.",
        Sensor::Marker => "the marker that way, or `MK_NONE`.",
    }
}

fn target(search: Search) -> (&'static str, &'static str) {
    match search {
        Search::Find => (
            "find(what)",
            "makes the nearest such stack, part or marker the target of `go`; 0 if there is none.",
        ),
        Search::TargetAt => (
            "target_at(x, y, z)",
            "makes the thing in that cell the target of `go`; 0 if it cannot be reached.",
        ),
        Search::MoveTo => {
            ("move_to(x, y, z)", "makes that cell the destination of `go`; 0 if it cannot be reached.")
        }
    }
}

fn operator(op: BinaryOp) -> Option<&'static str> {
    Some(match op {
        BinaryOp::Div => "divides, rounding towards zero.",
        BinaryOp::Rem => "the remainder, with the sign of the left side.",
        BinaryOp::And => "1 if neither side is 0. Both sides always run.",
        BinaryOp::Or => "1 if either side is not 0. Both sides always run.",
        _ => return None,
    })
}

fn constant(name: &str, value: i32) -> String {
    let Some((category, low)) = Category::of(value) else {
        return match name {
            "go_none" => "0, the `go_result` before the first `go` to a target.".to_owned(),
            "go_moved" => "1, the `go_result` after a move.".to_owned(),
            "go_arrived" => "2, the `go_result` of a `go` at the destination.".to_owned(),
            "go_failed" => "-1, the `go_result` when the way is blocked or there is no target.".to_owned(),
            _ => format!("the number {value}."),
        };
    };
    let detail = match category {
        Category::Material | Category::Part | Category::Marker if low == 0 => {
            return format!("the lack of {}. It is not 0.", CategoryNoun(category));
        }
        Category::Material => {
            Material::from_repr(low).map(|it| format!(" with a quake rating of {}", it.quake_rating()))
        }
        Category::Part => Part::from_repr(low)
            .map(|it| format!(" that takes {} units and earns {}", it.units(), it.reward())),
        Category::CellKind => {
            CellKind::from_repr(low).map(|it| format!(", which `check` gives for {}", cell(it)))
        }
        Category::Marker | Category::Relative | Category::Absolute => None,
    };
    format!("{}{}.", CategoryNoun(category), detail.unwrap_or_default())
}

fn cell(kind: CellKind) -> &'static str {
    match kind {
        CellKind::Empty => "free space",
        CellKind::Material => "a stack",
        CellKind::Order => "a part that has no units yet",
        CellKind::Construction => "a part that has some of its units",
        CellKind::BuiltPillar | CellKind::BuiltFloor | CellKind::BuiltWall | CellKind::BuiltStair => {
            "a finished part"
        }
        CellKind::Marker => "a marker",
        CellKind::Robot => "another robot",
        CellKind::Solid => "ground, or the edge of the world",
    }
}
