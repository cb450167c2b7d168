//! The parts that drafts are made of.
//!
//! A draft is a scenario as plain serde data: what its author wrote, right or wrong, with `None` for
//! whatever was left to its default. Only its validator turns it into rules that can be played.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor},
};

use super::checks::tidy;

/// Whether two spellings are one name to the validators.
pub fn is_same_name(one: &str, other: &str) -> bool {
    one == other || tidy(one) == tidy(other)
}

/// Whether a field can be left out of a file.
pub fn is_unset<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// `value`, unless it is the `default`.
pub fn unless<T: PartialEq>(value: T, default: T) -> Option<T> {
    if value == default { None } else { Some(value) }
}

/// Unsets a `field` that only says its `default`.
pub fn drop_default<T: PartialEq>(field: &mut Option<T>, default: T) {
    field.take_if(|value| *value == default);
}

/// A `{"name": value, ...}` that keeps its order, and any names that are given twice.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<T>(pub Vec<(String, T)>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Table<T> {
    pub fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        self.0.iter_mut().find(|(key, _)| is_same_name(key, name)).map(|(_, value)| value)
    }

    pub fn insert(&mut self, name: &str, value: T) {
        match self.get_mut(name) {
            Some(old) => *old = value,
            None => self.0.push((name.into(), value)),
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(key, _)| !is_same_name(key, name));
    }

    pub fn names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.0.iter_mut().map(|(name, _)| name)
    }
}

impl<T> FromIterator<(String, T)> for Table<T> {
    fn from_iter<I: IntoIterator<Item = (String, T)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
            type Value = Table<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("`{\"name\": ...}`")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Table<T>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect()
            }
        }

        deserializer.deserialize_map(Entries(PhantomData))
    }
}

/// One of some known words, such as an icon. It is written in quotes, and read without them too.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Keyword(pub String);

impl<'de> Deserialize<'de> for Keyword {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Word;

        impl Visitor<'_> for Word {
            type Value = Keyword;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a word in quotes")
            }

            fn visit_str<E>(self, word: &str) -> Result<Keyword, E> {
                Ok(Keyword(word.into()))
            }
        }

        deserializer.deserialize_any(Word)
    }
}
