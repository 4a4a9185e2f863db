//! The integration tests, as one binary so that they link once.

mod ambiguous_files;
mod build;
mod build_id;
mod conformance;
mod endings;
mod examples;
mod floods;
mod front_end;
mod fuzz;
mod inspect;
mod manual;
mod mistakes;
mod optimisations;
mod output;
mod pictures;
mod piloting;
mod scenarios;
mod sessions;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod stalls;
mod structured_errors;
#[cfg(feature = "studio")]
mod studio;
mod support;
mod sweep;
#[cfg(unix)]
mod writing;
mod xs;
