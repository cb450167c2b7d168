//! The custom properties of a map, a tile or an object. Those that nothing takes are reported.

use std::{collections::BTreeMap, str::FromStr};

use tiled::PropertyValue;

use super::Unused;
use crate::files::tidy;

pub struct Properties {
    owner: String,
    /// By their names in lower case. `None` for a type that no field has.
    values: BTreeMap<String, Option<String>>,
    /// Those that were wanted, and had a value that would not do, each with what is wrong.
    faulty: Vec<(String, String)>,
}

impl Properties {
    /// Of the `sources`, a later one overrides an earlier.
    pub fn new<'a>(
        owner: String,
        sources: impl IntoIterator<Item = &'a tiled::Properties>,
    ) -> Self {
        let values = sources.into_iter().flatten().map(|(name, value)| {
            let text = match value {
                PropertyValue::StringValue(text) => Some(tidy(text).into_owned()),
                PropertyValue::IntValue(number) => Some(number.to_string()),
                PropertyValue::FloatValue(number) => Some(number.to_string()),
                PropertyValue::BoolValue(flag) => Some(flag.to_string()),
                _ => None,
            };
            (name.trim().to_lowercase(), text)
        });
        Self { owner, values: values.collect(), faulty: Vec::new() }
    }

    /// An empty one counts as absent, as it is in a class that has not been filled in.
    pub fn take<T: FromStr>(&mut self, name: &str) -> Option<T> {
        self.take_with(name, "has a value that will not do", |text| text.parse().ok())
    }

    pub fn take_one_of<T: Copy>(&mut self, name: &str, known: &[(&str, T)]) -> Option<T> {
        let words = Vec::from_iter(known.iter().map(|(word, _)| format!("`{word}`")));
        self.take_with(name, &format!("is not {}", words.join(" or ")), |text| {
            Some(known.iter().find(|it| it.0.eq_ignore_ascii_case(text))?.1)
        })
    }

    fn take_with<T>(
        &mut self,
        name: &str,
        fault: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let text = self.values.remove(name).filter(|text| text.as_deref() != Some(""))?;
        let value = text.as_deref().and_then(read);
        if value.is_none() {
            self.faulty.push((name.into(), fault.into()));
        }
        value
    }

    pub fn finish(self, unused: &mut Unused) {
        let owner = self.owner;
        for (name, fault) in self.faulty {
            unused.note(format!("the property `{name}` of {owner} {fault}, and is left out"));
        }
        for name in self.values.into_keys() {
            unused.note(format!(
                "the property `{name}` of {owner} means nothing here, and is left out"
            ));
        }
    }
}
