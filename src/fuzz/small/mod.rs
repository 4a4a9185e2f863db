//! Every small program that a vocabulary can spell.
//!
//! A fault of the compiler tends to need one exact shape, such as two arms that end alike, which a random
//! script has hardly ever. So the shapes that each optimisation looks for are listed in full.

mod site;
mod vocabulary;

use vocabulary::{FAMILIES, alternatives};

/// One of the enumerated programs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SmallProgram {
    /// The name of its family, which tells what it is aimed at.
    pub family: &'static str,
    /// Its text.
    pub source: String,
}

/// All small programs. They are shuffled, always alike, so that any part of the list has some of each family.
pub fn small_programs() -> Vec<SmallProgram> {
    let mut programs = Vec::new();
    for family in FAMILIES {
        let sources = family.templates.iter().flat_map(|template| expand(template));
        programs.extend(sources.map(|source| SmallProgram { family: family.name, source }));
    }
    fastrand::Rng::with_seed(0).shuffle(&mut programs);
    programs
}

/// Every way to replace each `{slot}` of a template by one of its alternatives, which may have slots too.
fn expand(template: &str) -> Vec<String> {
    let Some((before, rest)) = template.split_once('{') else { return vec![template.to_owned()] };
    let (slot, after) = rest.split_once('}').expect("each slot of the vocabulary is closed");
    let filled = alternatives(slot).into_iter().map(|alternative| format!("{before}{alternative}{after}"));
    filled.flat_map(|template| expand(&template)).collect()
}
