//! Bytecode as text.

use rbsc_console::printable;
use rbsc_runtime::program::{Op, Program, Type};
use rbsc_runtime::value::PrintedValue;

/// The ops of a program with their indices, each under the source line that it came from.
pub fn listing(program: &Program) -> String {
    let source: Vec<_> = program.source.lines().collect();
    let mut listing = String::new();
    for (pc, (&op, &line)) in program.ops.iter().zip(&program.lines).enumerate() {
        if pc + 1 == program.ops.len() {
            listing += "; back to the start\n";
        } else if pc == 0 || program.lines[pc - 1] != line {
            let text = source.get(line as usize - 1).map_or("", |text| text.trim());
            listing += &format!("; {line}: {}\n", printable(&text.replace('\t', " ")));
        }
        listing += &format!("{pc:6}  {}\n", instruction(program, op));
    }
    listing
}

/// One op of a program, with its operand in the author's terms.
fn instruction(program: &Program, op: Op) -> String {
    let type_name = |operand| if operand == Type::Text { "text" } else { "number" };
    let name: &str = op.into();
    let operand = match op {
        Op::Push(value) => PrintedValue(value).to_string(),
        Op::PushText(index) => format!("\"{}\"", printable(&program.texts[usize::from(index)])),
        Op::Load(index) | Op::Store(index) => program.variables[usize::from(index)].clone(),
        Op::State(state) => state.name().to_owned(),
        Op::Concat(left, right) => format!("{}, {}", type_name(left), type_name(right)),
        Op::Print(operand) => type_name(operand).to_owned(),
        Op::Jump(target) | Op::JumpIfZero(target) | Op::Gosub(target) => target.to_string(),
        Op::Unary(op) => return op.name().to_owned(),
        Op::Binary(op) => return op.name().to_owned(),
        Op::Sense(sensor) => return sensor.name().to_owned(),
        Op::Search(search) => return search.name().to_owned(),
        Op::Act(action) => return action.name().to_owned(),
        Op::LoadMem | Op::StoreMem | Op::Return | Op::Turn | Op::Wait | Op::End => return name.to_owned(),
    };
    format!("{name} {operand}")
}
