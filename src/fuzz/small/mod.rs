//! Every small program that a set of templates can spell.
//!
//! A fault of the compiler tends to need one exact shape, such as two arms that end alike, which a random
//! script has hardly ever. So the shapes that each optimisation looks for are listed in full.

mod templates;
mod world;

use templates::{FAMILIES, alternatives};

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

/// The length of [`small_programs`], without making them.
pub fn small_program_count() -> u64 {
    FAMILIES.iter().flat_map(|family| family.templates).map(|template| expansion_count(template)).sum()
}

fn expansion_count(template: &str) -> u64 {
    let Some((_, slot, after)) = first_slot(template) else { return 1 };
    let fillings: u64 = alternatives(slot).iter().map(|alternative| expansion_count(alternative)).sum();
    fillings * expansion_count(after)
}

/// The name of a template's first slot, between the texts before and after it.
fn first_slot(template: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = template.split_once('{')?;
    let (slot, after) = rest.split_once('}').expect("each slot of a template is closed");
    Some((before, slot, after))
}

/// Every way to replace each `{slot}` of a template by one of its alternatives, which may have slots too.
fn expand(template: &str) -> Vec<String> {
    let Some((before, slot, after)) = first_slot(template) else { return vec![template.to_owned()] };
    let filled = alternatives(slot).into_iter().map(|alternative| format!("{before}{alternative}{after}"));
    filled.flat_map(|template| expand(&template)).collect()
}
