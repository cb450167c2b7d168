//! The scenarios that come with the game. They are embedded, so an installed binary has them.

use super::{Source, diagnostics::suggest};

macro_rules! scenarios {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../scenarios/", $name, ".ron")))),*]
    };
}

/// In the order of the menu.
const ALL: &[(&str, &str)] = &scenarios![
    "tutorial",
    "skirmish",
    "ambush",
    "siege",
    "escort",
    "hill",
    "ogre",
    "ringworld",
    "bridges",
    "breakout",
    "crossroads",
    "alliance",
    "arcana",
    "labyrinth",
    "orbit",
    "legions",
    "reactor",
    "reactor-torus",
    "reactor-walls",
    "zombie",
    "zombie-hard",
    "zombie-arsenal",
];

pub fn names() -> impl Iterator<Item = &'static str> + Clone {
    ALL.iter().map(|&(name, _)| name)
}

pub fn find(name: &str) -> Option<Source> {
    let &(name, text) = ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some(Source::new(name, text))
}

/// The help for a `name` that no built-in scenario has.
pub fn help_for(name: &str) -> String {
    match suggest(name, names()) {
        Some(near) => format!("did you mean the built-in `{near}`?"),
        None => "`gridlock list` names the built-in scenarios".into(),
    }
}
