//! The integration tests, as one binary so that they link once.

mod build;
mod conformance;
mod examples;
mod front_end;
mod fuzz;
mod inspect;
mod output;
mod scenarios;
mod sessions;
mod support;
mod sweep;
mod xs;
