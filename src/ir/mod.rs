//! The intermediate representation: a graph of blocks of register code, with the budget made explicit.
//!
//! Native code only does the common case. Whatever is rare or slow anyway (a runtime error, `print`,
//! `end`, a budget that ends inside a stretch of ops) leaves through a guard to the start of its
//! statement, and the interpreter does it. A statement has no effect before its last guard, so there
//! is never anything to undo.

mod budget;
mod builder;
mod bytecode;
mod expression;
mod function;
mod lower;
mod position;
mod print;
mod registers;
mod unused;

pub use function::Function;
use function::{Block, EntryBlock};
pub(crate) use function::{
    BlockId, Condition, Edge, FrameWord, Inst, Register, Resume, Terminator, Value, Yield,
};
use position::CodePosition;
use rbsc_runtime::program::Program;

/// Lowers bytecode, and decides where the budget is checked and what stays in registers.
pub fn lower(program: &Program) -> Function {
    let mut function = lower::lower(program);
    budget::insert_checks(&mut function);
    unused::remove(&mut function);
    function.registers = registers::choose(&function, program);
    function
}
