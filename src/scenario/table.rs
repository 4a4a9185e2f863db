//! Taking typed values out of a TOML document, with errors that point at them. Keys and names ignore case.

use std::fmt::Display;
use std::ops::RangeInclusive;

use toml_spanner::{Item, Table as TomlTable};

use crate::diagnostic::{Diagnostic, nearest, quoted};
use crate::source::Span;
use rbsc_source::look_alikes::replacement_hint;

pub(super) type Read<T> = Result<T, Diagnostic>;

/// A table whose keys have been checked.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    entries: &'a TomlTable<'a>,
    pub span: Span,
}

/// A value, with the key that it stands under.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub key: &'a str,
    pub key_span: Span,
    item: &'a Item<'a>,
}

impl<'a> Table<'a> {
    /// A table that may have each of `keys` once, and no other.
    pub fn new(entries: &'a TomlTable<'a>, span: Span, keys: &[&str]) -> Read<Self> {
        let mut seen = 0u64;
        for Value { key, key_span, .. } in values(entries) {
            let Some(index) = keys.iter().position(|known| known.eq_ignore_ascii_case(key)) else {
                let error = Diagnostic::error(key_span, format!("unknown key {}", quoted(key)));
                return Err(error.with_hint(suggestion(key, keys)));
            };
            if seen & 1 << index != 0 {
                return Err(Diagnostic::error(key_span, format!("`{}` is given twice", keys[index])));
            }
            seen |= 1 << index;
        }
        Ok(Self { entries, span })
    }

    pub fn get(self, key: &str) -> Option<Value<'a>> {
        values(self.entries).find(|value| value.key.eq_ignore_ascii_case(key))
    }

    pub fn optional<T>(self, key: &str, read: impl FnOnce(Value<'a>) -> Read<T>) -> Read<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn required(self, key: &str, example: &str) -> Read<Value<'a>> {
        self.get(key).ok_or_else(|| {
            Diagnostic::error(self.span, format!("`{key}` is missing"))
                .with_hint(format!("add a line such as `{key} = {example}`"))
        })
    }

    /// Refuses keys that would have no effect here.
    pub fn forbid(self, keys: &[&str], reason: &str) -> Read<()> {
        match keys.iter().find_map(|key| self.get(key)) {
            Some(value) => Err(Diagnostic::error(value.key_span, format!("`{}` {reason}", value.key))),
            None => Ok(()),
        }
    }
}

impl<'a> Value<'a> {
    pub fn span(self) -> Span {
        self.item.span().range().into()
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(), message)
    }

    /// The error for a value that is not what its key takes.
    pub fn must_be(self, wanted: impl Display) -> Diagnostic {
        self.error(format!("{} must be {wanted}", quoted(self.key)))
    }

    pub fn is_table(self) -> bool {
        self.item.as_table().is_some()
    }

    pub fn is_text(self) -> bool {
        self.item.as_str().is_some()
    }

    pub fn text(self) -> Read<&'a str> {
        self.item.as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    pub fn flag(self) -> Read<bool> {
        self.item.as_bool().ok_or_else(|| self.must_be("`true` or `false`"))
    }

    pub fn number<T: TryFrom<i128> + PartialOrd + Display>(self, range: RangeInclusive<T>) -> Read<T> {
        self.item
            .as_i128()
            .and_then(|number| T::try_from(number).ok())
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                self.error(format!(
                    "{} takes whole numbers from {} to {}",
                    quoted(self.key),
                    range.start(),
                    range.end()
                ))
            })
    }

    /// A number for each of the first `N` axes, each at least `least`.
    pub fn axes<const N: usize>(self, least: u32) -> Read<[u32; N]> {
        let shape = || self.must_be(format_args!("{N} numbers: [{}]", ["x", "y", "z"][..N].join(", ")));
        let items = self.list().ok().filter(|items| items.len() == N).ok_or_else(shape)?;
        let mut numbers = [0; N];
        for (number, item) in numbers.iter_mut().zip(items) {
            *number = item.number(least..=i32::MAX.cast_unsigned())?;
        }
        Ok(numbers)
    }

    /// The one of `choices` that the value names.
    pub fn choice<T: Copy>(self, choices: &[T], word: impl Fn(T) -> &'static str) -> Read<T> {
        let text = self.text()?.trim();
        choices.iter().copied().find(|&choice| word(choice).eq_ignore_ascii_case(text)).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|&choice| word(choice)).collect();
            self.error(format!("{} cannot be {}", quoted(self.key), quoted(text)))
                .with_hint(suggestion(text, &words))
        })
    }

    pub fn list(self) -> Read<impl ExactSizeIterator<Item = Self>> {
        let items = self.item.as_array().ok_or_else(|| self.must_be("a list in square brackets"))?;
        Ok(items.iter().map(move |item| Self { item, ..self }))
    }

    /// The entries of an array of tables.
    pub fn entries(self) -> Read<impl Iterator<Item = Self>> {
        self.list().map_err(|error| {
            error.with_hint(format!("start each entry with double brackets, as in `[[{}]]`", self.key))
        })
    }

    pub fn table(self, keys: &[&str]) -> Read<Table<'a>> {
        Table::new(self.any_table()?, self.span(), keys)
    }

    /// The values of a table whose keys are the user's own.
    pub fn pairs(self) -> Read<impl Iterator<Item = Self>> {
        self.any_table().map(values)
    }

    fn any_table(self) -> Read<&'a TomlTable<'a>> {
        self.item.as_table().ok_or_else(|| self.must_be("a table, such as `{ key = value }`"))
    }
}

fn values<'a>(entries: &'a TomlTable<'a>) -> impl Iterator<Item = Value<'a>> {
    entries.iter().map(|(key, item)| Value { key: key.name, key_span: key.span.range().into(), item })
}

fn suggestion(word: &str, known: &[&str]) -> String {
    replacement_hint(word).unwrap_or_else(|| match nearest(word, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the choices here are `{}`", known.join("`, `")),
    })
}
