//! The names that the front end keeps, and the numbers that the brick knows them by.

use std::collections::HashMap;

use super::constants::brick_constants;
use crate::link::{Builtin, LinkToken, SymbolId, TaggedWord};

/// The special forms, whose names no variable may have.
const SPECIAL_FORMS: &str = "quote set! lambda begin if catch and or let let* letrec wait-until with-watcher";

/// The forms that work only as the outermost one. Elsewhere their names are ordinary variables.
const OUTERMOST_FORMS: &str = "define load trace untrace last-value bye";

/// Which built-in names exist.
#[derive(Clone)]
pub enum Dialect {
    Brick,
    /// Those of a building robot too, with these further reader constants.
    Site(Vec<(String, i16)>),
}

/// What a name is reserved for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reserved {
    SpecialForm,
    OutermostForm,
    Function(Builtin),
}

pub struct Symbols {
    /// The built-in symbols come first, in the order of `reserved`.
    names: Vec<String>,
    numbers: HashMap<String, usize>,
    reserved: Vec<Reserved>,
    constants: HashMap<String, i16>,
}

impl Symbols {
    pub fn new(dialect: Dialect) -> Self {
        let (on_site, site_constants) = match dialect {
            Dialect::Brick => (false, Vec::new()),
            Dialect::Site(constants) => (true, constants),
        };
        let functions =
            Builtin::all().filter(|builtin| on_site || !matches!(builtin, Builtin::SiteFunction(_)));
        let (names, reserved): (Vec<_>, _) =
            (SPECIAL_FORMS.split(' ').map(|name| (name, Reserved::SpecialForm)))
                .chain(OUTERMOST_FORMS.split(' ').map(|name| (name, Reserved::OutermostForm)))
                .chain(functions.map(|builtin| (builtin.name(), Reserved::Function(builtin))))
                .map(|(name, reserved)| (name.to_owned(), reserved))
                .unzip();
        let numbers = names.iter().cloned().zip(0..).collect();
        Self { names, numbers, reserved, constants: brick_constants().chain(site_constants).collect() }
    }

    pub fn reserved(&self, name: &str) -> Option<Reserved> {
        self.reserved.get(*self.numbers.get(name)?).copied()
    }

    pub fn is_outermost_form(&self, name: &str) -> bool {
        self.reserved(name) == Some(Reserved::OutermostForm)
    }

    /// The value of a reader constant, named without its colon.
    pub fn constant(&self, name: &str) -> Option<i16> {
        self.constants.get(name).copied()
    }

    pub fn constants(&self) -> impl Iterator<Item = String> {
        self.constants.keys().map(|name| format!(":{name}"))
    }

    /// The built-in names, then the others in the order that they were met.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn built_in_names(&self) -> &[String] {
        &self.names[..self.reserved.len()]
    }

    pub fn ids(&self) -> impl Iterator<Item = SymbolId> {
        (0..self.names.len() as u32).map(SymbolId)
    }

    pub fn name(&self, id: SymbolId) -> &str {
        &self.names[id.0 as usize]
    }

    pub fn intern(&mut self, name: &str) -> SymbolId {
        let number = self.numbers.get(name).copied().unwrap_or_else(|| {
            self.numbers.insert(name.to_owned(), self.names.len());
            self.names.push(name.to_owned());
            self.names.len() - 1
        });
        SymbolId(number as u32)
    }

    /// The symbol of that name, as data. The name of a built-in function or special form takes no cell.
    pub fn token(&mut self, name: &str) -> LinkToken {
        let id = self.intern(name);
        match self.reserved.get(id.0 as usize) {
            None | Some(Reserved::OutermostForm) => LinkToken::Symbol(id),
            Some(_) => LinkToken::Immediate(TaggedWord::builtin_symbol(id.0 as u16)),
        }
    }
}
