//! Taking typed values out of a TOML document, with errors that point at them. Keys and names ignore case.

use std::ops::RangeInclusive;

use toml_spanner::Item;

use super::mistake::{ReadResult, ScenarioMistake, ScenarioMistakeKind, TomlValueKind};
use crate::source::Span;

/// A table whose keys have been checked.
#[derive(Clone, Copy)]
pub(super) struct TomlTable<'a> {
    entries: &'a toml_spanner::Table<'a>,
    pub span: Span,
}

/// A value, with the key that it stands under.
#[derive(Clone, Copy)]
pub(super) struct TomlValue<'a> {
    pub key: &'a str,
    pub key_span: Span,
    item: &'a Item<'a>,
}

impl<'a> TomlTable<'a> {
    /// A table that may have each of `keys` once, and no other.
    pub fn new(entries: &'a toml_spanner::Table<'a>, span: Span, keys: &[&'static str]) -> ReadResult<Self> {
        let mut seen = 0u64;
        for TomlValue { key, key_span, .. } in values(entries) {
            let Some(index) = keys.iter().position(|known| known.eq_ignore_ascii_case(key)) else {
                return Err(
                    ScenarioMistakeKind::UnknownKey { key: key.into(), known: keys.into() }.at(key_span)
                );
            };
            if seen & 1 << index != 0 {
                return Err(ScenarioMistakeKind::RepeatedKey { key: keys[index] }.at(key_span));
            }
            seen |= 1 << index;
        }
        Ok(Self { entries, span })
    }

    pub fn get(self, key: &str) -> Option<TomlValue<'a>> {
        values(self.entries).find(|value| value.key.eq_ignore_ascii_case(key))
    }

    pub fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(TomlValue<'a>) -> ReadResult<T>,
    ) -> ReadResult<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn required(self, key: &'static str, example: &'static str) -> ReadResult<TomlValue<'a>> {
        self.get(key).ok_or_else(|| ScenarioMistakeKind::MissingKey { key, example }.at(self.span))
    }

    /// Refuses keys that have no effect beside the key `other`.
    pub fn forbid_beside(self, keys: &[&str], other: &'static str) -> ReadResult<()> {
        match keys.iter().find_map(|key| self.get(key)) {
            Some(value) => {
                Err(ScenarioMistakeKind::KeyExcludedBy { key: value.key.into(), other }.at(value.key_span))
            }
            None => Ok(()),
        }
    }

    /// Refuses a key that has no effect without the key `other`, which the table lacks.
    pub fn forbid_without(self, key: &str, other: &'static str) -> ReadResult<()> {
        match self.get(key) {
            Some(value) => {
                Err(ScenarioMistakeKind::KeyOnlyWith { key: value.key.into(), other }.at(value.key_span))
            }
            None => Ok(()),
        }
    }
}

impl<'a> TomlValue<'a> {
    pub fn span(self) -> Span {
        self.item.span().range().into()
    }

    /// The error for a value that is not what its key takes.
    pub fn must_be(self, expected: TomlValueKind) -> ScenarioMistake {
        ScenarioMistakeKind::WrongType { key: self.key.into(), expected }.at(self.span())
    }

    pub fn is_table(self) -> bool {
        self.item.as_table().is_some()
    }

    pub fn is_text(self) -> bool {
        self.item.as_str().is_some()
    }

    pub fn text(self) -> ReadResult<&'a str> {
        self.item.as_str().ok_or_else(|| self.must_be(TomlValueKind::Text))
    }

    pub fn flag(self) -> ReadResult<bool> {
        self.item.as_bool().ok_or_else(|| self.must_be(TomlValueKind::Flag))
    }

    pub fn number<T: TryFrom<i128> + Into<i128> + PartialOrd>(
        self,
        range: RangeInclusive<T>,
    ) -> ReadResult<T> {
        self.item
            .as_i128()
            .and_then(|number| T::try_from(number).ok())
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                let (min, max) = range.into_inner();
                ScenarioMistakeKind::OutOfRange { key: self.key.into(), min: min.into(), max: max.into() }
                    .at(self.span())
            })
    }

    /// A number for each of the first `N` axes, each at least `least`.
    pub fn axes<const N: usize>(self, least: u32) -> ReadResult<[u32; N]> {
        let items = self.list().ok().filter(|items| items.len() == N);
        let items = items.ok_or_else(|| self.must_be(TomlValueKind::Coordinates(N)))?;
        let mut numbers = [0; N];
        for (number, item) in numbers.iter_mut().zip(items) {
            *number = item.number(least..=i32::MAX.cast_unsigned())?;
        }
        Ok(numbers)
    }

    /// The one of `choices` that the value names.
    pub fn choice<T: Copy>(self, choices: &[T], word: impl Fn(T) -> &'static str) -> ReadResult<T> {
        let text = self.text()?.trim();
        choices.iter().copied().find(|&choice| word(choice).eq_ignore_ascii_case(text)).ok_or_else(|| {
            let choices = choices.iter().map(|&choice| word(choice)).collect();
            ScenarioMistakeKind::UnknownChoice { key: self.key.into(), text: text.into(), choices }
                .at(self.span())
        })
    }

    pub fn list(self) -> ReadResult<impl ExactSizeIterator<Item = Self>> {
        let items = self.item.as_array().ok_or_else(|| self.must_be(TomlValueKind::List))?;
        Ok(items.iter().map(move |item| Self { item, ..self }))
    }

    /// The entries of an array of tables.
    pub fn entries(self) -> ReadResult<impl Iterator<Item = Self>> {
        self.list().map_err(|_| self.must_be(TomlValueKind::ListOfTables))
    }

    pub fn table(self, keys: &[&'static str]) -> ReadResult<TomlTable<'a>> {
        TomlTable::new(self.any_table()?, self.span(), keys)
    }

    /// The values of a table whose keys are the user's own.
    pub fn pairs(self) -> ReadResult<impl Iterator<Item = Self>> {
        self.any_table().map(values)
    }

    fn any_table(self) -> ReadResult<&'a toml_spanner::Table<'a>> {
        self.item.as_table().ok_or_else(|| self.must_be(TomlValueKind::Table))
    }
}

fn values<'a>(entries: &'a toml_spanner::Table<'a>) -> impl Iterator<Item = TomlValue<'a>> {
    entries.iter().map(|(key, item)| TomlValue { key: key.name, key_span: key.span.range().into(), item })
}
