//! The integration tests, as one binary so that they link once.

mod front_end;
mod fuzz;
