//! Works out which mistake the author made, from the tokens around the place where parsing fails.

mod characters;
mod expression;
mod statement;

pub(super) use characters::*;
pub(super) use expression::*;
pub(super) use statement::*;
