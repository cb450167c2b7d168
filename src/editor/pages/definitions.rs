//! What the forms of kinds, spells and terrain share. One from a library becomes the scenario's own
//! as soon as it is altered, and the library stays as it is.

use crate::{
    editor::form::Form,
    files::{draft::Table, tactics::Defined},
};

pub enum Action {
    Copy,
    /// Of one that no library has.
    Remove,
}

/// Its heading, and then its `fields`.
pub fn edit<T: Clone + PartialEq>(
    form: &Form<'_>,
    heading: &str,
    (own, defined): (&mut Table<T>, &Defined<T>),
    fields: impl FnOnce(&Form<'_>, &mut T),
) -> Option<Action> {
    let form = form.at(&defined.place);
    let buttons: &[&str] = match (defined.is_own, defined.is_in_library) {
        (true, true) => &["Copy", "Reset"],
        (true, false) => &["Copy", "Remove"],
        (false, _) => &["Copy"],
    };
    let pressed = form.heading(heading, buttons);
    let mut value = defined.value.clone();
    fields(&form, &mut value);
    if value != defined.value {
        own.insert(&defined.name, value);
    }
    match pressed? {
        "Copy" => Some(Action::Copy),
        _ => {
            own.remove(&defined.name);
            (!defined.is_in_library).then_some(Action::Remove)
        }
    }
}

pub fn is_taken<T>(all: &[Defined<T>], name: &str) -> bool {
    all.iter().any(|it| it.name == name)
}

/// The row for its name, if that is the scenario's to change.
pub fn new_name<T>(form: &Form<'_>, defined: &Defined<T>, all: &[Defined<T>]) -> Option<String> {
    if defined.is_in_library {
        return None;
    }
    form.field("name").unique_name("Name", &defined.name, |name| is_taken(all, name))
}
