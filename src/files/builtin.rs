//! What comes with the game. It is embedded, so an installed binary has it.

use super::{Error, Source, brief, diagnostics::suggest, generator};

macro_rules! scenarios {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../scenarios/", $folder, $name, ".ron")))),*]
    };
}

type Texts = &'static [(&'static str, &'static str)];

/// In the order of the menus.
const SCENARIOS: Texts = scenarios![
    "":
    "causeway",
    "tourney",
    "regicide",
    "moonwell",
    "caravan",
    "beacons",
    "skirmish",
    "hill",
    "ambush",
    "siege",
    "escort",
    "ogre",
    "arcana",
    "bridges",
    "breakout",
    "crossroads",
    "alliance",
    "ringworld",
    "legions",
    "labyrinth",
    "orbit",
    "tutorial",
    "reactor",
    "reactor-torus",
    "reactor-walls",
    "zombie",
    "zombie-hard",
    "zombie-arsenal",
];

const PUZZLES: Texts = scenarios![
    "puzzles/":
    "puzzle-1", "puzzle-2", "puzzle-3", "puzzle-4", "puzzle-5",
    "puzzle-6", "puzzle-7", "puzzle-8", "puzzle-9", "puzzle-10",
    "puzzle-11", "puzzle-12", "puzzle-13", "puzzle-14", "puzzle-15",
    "puzzle-16", "puzzle-17", "puzzle-18", "puzzle-19", "puzzle-20",
];

/// The name of the built-in campaign.
pub const CAMPAIGN: &str = "campaign";
const CAMPAIGNS: Texts = scenarios!["campaign/": "campaign"];

/// The menus show these only in their campaign.
const CAMPAIGN_BATTLES: Texts = scenarios![
    "campaign/":
    "campaign-1", "campaign-2", "campaign-3", "campaign-4", "campaign-5",
    "campaign-6", "campaign-7", "campaign-8", "campaign-9", "campaign-10",
];

fn names_in(groups: &'static [Texts]) -> impl Iterator<Item = &'static str> + Clone {
    groups.iter().flat_map(|&group| group).map(|&(name, _)| name)
}

/// Of every scenario.
pub fn names() -> impl Iterator<Item = &'static str> + Clone {
    names_in(&[SCENARIOS, PUZZLES, CAMPAIGN_BATTLES])
}

/// Of those that the menus offer.
pub fn on_offer() -> impl Iterator<Item = &'static str> + Clone {
    names_in(&[SCENARIOS, PUZZLES])
}

/// A scenario, a campaign, or a scenario that follows from the seed in its name.
pub fn find(name: &str) -> Option<Source> {
    let mut all = [SCENARIOS, PUZZLES, CAMPAIGNS, CAMPAIGN_BATTLES].into_iter().flatten();
    match all.find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        Some((name, text)) => Some(Source::new(name, text)),
        None => generator::find(name),
    }
}

/// As [`find`], with an error that helps.
pub fn named(name: &str) -> Result<Source, Error> {
    find(name).ok_or_else(|| {
        Error::new(format!("there is no built-in scenario `{}`", brief(name)))
            .with_help(&help_for(name))
    })
}

/// The help for a `name` that nothing built in has.
pub fn help_for(name: &str) -> String {
    if name == "random" || name.starts_with("random:") {
        return format!("`random:SEED` takes a whole number from 0 to {}", u64::MAX);
    }
    match suggest(name, names().chain([CAMPAIGN])) {
        Some(near) => format!("did you mean the built-in `{near}`?"),
        None => "`gridlock list` names the built-in scenarios".into(),
    }
}
