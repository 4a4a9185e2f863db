//! The listing that `--emit ir` shows.

use std::fmt::{self, Display, Formatter};

use rbsc_runtime::value::PrintedValue;

use crate::ir::{Condition, Edge, FrameWord, Function, Inst, Resume, Terminator, Value};

impl Display for Function {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for entry in &self.entries {
            writeln!(f, "entry {} needs {}", entry.block, entry.need)?;
        }
        for register in &self.registers {
            let note = if register.is_written_back { ", written back" } else { "" };
            writeln!(f, "register {}{note}", self.word_name(register.word))?;
        }
        for id in self.live_blocks() {
            let block = &self[id];
            write!(f, "\n{id}: ; op {}", block.position.pc)?;
            for site in block.position.inlined_calls().iter().rev() {
                write!(f, ", inlined at op {}", site - 1)?;
            }
            writeln!(f)?;
            for &value in &block.insts {
                writeln!(f, "    {}", self.describe(value))?;
            }
            writeln!(f, "    {}", block.end)?;
        }
        Ok(())
    }
}

impl Function {
    fn describe(&self, value: Value) -> String {
        match self[value] {
            Inst::Const(number) => format!("{value} = {}", PrintedValue(number)),
            Inst::Load(word) => format!("{value} = load {}", self.word_name(word)),
            Inst::Store(word, new) => format!("store {}, {new}", self.word_name(word)),
            Inst::LoadAt(array, index) => format!("{value} = load {}[{index}]", self.word_name(array)),
            Inst::StoreAt(array, index, new) => format!("store {}[{index}], {new}", self.word_name(array)),
            Inst::State(state) => format!("{value} = {}", state.name()),
            Inst::Heading => format!("{value} = heading"),
            Inst::SetHeading(heading) => format!("set_heading {heading}"),
            Inst::Sense(sensor, heading) => format!("{value} = {} {heading}", sensor.name()),
            Inst::Search(search, arguments) => {
                let arguments: Vec<_> = arguments[..search.arity()].iter().map(Value::to_string).collect();
                format!("{value} = {} {}", search.name(), arguments.join(", "))
            }
            Inst::Unary(operator, operand) => format!("{value} = {} {operand}", operator.name()),
            Inst::Binary(operator, left, right) => format!("{value} = {} {left}, {right}", operator.name()),
            Inst::Mask(operand, bits) => format!("{value} = mask {operand}, {bits:#x}"),
            Inst::Select(condition, then, otherwise) => {
                format!("{value} = select {condition}, {then}, {otherwise}")
            }
            Inst::Refund(ops) => format!("refund {ops}"),
            Inst::Guard(condition, exit) => format!("guard {condition} else {exit}"),
        }
    }

    fn word_name(&self, word: FrameWord) -> String {
        match self.variable_names.get(word - self.layout.variables) {
            Some(name) => name.clone(),
            None if Some(word) == self.layout.call_depth => "$depth".into(),
            None if Some(word) == self.layout.mem => "mem".into(),
            None => format!("($calls + {})", word - self.layout.calls),
        }
    }
}

impl Display for Terminator {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Jump(edge) => write!(f, "jump {edge}"),
            Self::Branch(condition, then, otherwise) => write!(f, "branch {condition}, {then}, {otherwise}"),
            Self::Return(address, sites) => {
                write!(f, "return {address}")?;
                sites.iter().try_for_each(|(site, block)| write!(f, ", {site} => {block}"))
            }
            Self::Yield(it) => {
                write!(f, "yield {} ({} ops)", it.action.map_or("idle", |action| action.name()), it.cost)?;
                write!(f, ", {}", it.resume)?;
                it.unless
                    .map_or(Ok(()), |(condition, otherwise)| write!(f, " if {condition} else {otherwise}"))
            }
            Self::Interpret => write!(f, "interpret"),
        }
    }
}

impl Display for Resume {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.edge {
            Some(edge) => write!(f, "resume {edge}"),
            None => write!(f, "interpret op {}", self.pc),
        }
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Below(value, limit) => write!(f, "{value} in 0..{limit}"),
            Self::IsNot(value, number) => write!(f, "{value} != {number}"),
            Self::FitsTick(ops) => write!(f, "{ops} ops fit the tick"),
            Self::FitsBeforeSync(ops) => write!(f, "{ops} ops fit the horizon"),
        }
    }
}

impl Display for Edge {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} ops)", self.to, self.cost)
    }
}
