//! What units and their attacks look like, and what they are called.

use bevy::prelude::*;

use crate::{
    client::{
        play::Looks,
        sound::Sound,
        theme::{self, Art, Figurine, Model, Pictures},
    },
    report::capitalised,
    rules::{
        tactics::{Action, Event, Icon, Kind, Spell, Tactics, UnitId},
        words::possessive,
    },
};

pub fn model(rules: &Tactics, looks: &Looks, unit: UnitId) -> Model {
    model_of_kind(rules.kind(unit), &looks.pictures)
}

pub fn model_of_kind(kind: &Kind, pictures: &Pictures) -> Model {
    if let Some(picture) = pictures.get(kind.picture.as_deref()) {
        return Model::Picture(picture);
    }
    Model::Drawn(match kind.icon {
        Icon::Sword => Figurine::Fencer,
        Icon::Shield => Figurine::Guard,
        Icon::Axe => Figurine::Axeman,
        Icon::Lance => Figurine::Lancer,
        Icon::Bow => Figurine::Archer,
        Icon::Crossbow => Figurine::Crossbowman,
        Icon::Staff => Figurine::Mage,
        Icon::Cross => Figurine::Priest,
        Icon::Banner => Figurine::Herald,
        Icon::Dagger => Figurine::Rogue,
        Icon::Crown => Figurine::Noble,
        Icon::Ogre => Figurine::Ogre,
        Icon::Wolf => Figurine::Wolf,
        Icon::Ram => Figurine::Ram,
        Icon::Gate => Figurine::Gate,
        Icon::Tower => Figurine::Tower,
    })
}

/// Its name; or, if that is only an id such as `r4`, its player and kind. For the middle of a
/// sentence.
pub fn title(rules: &Tactics, unit: UnitId) -> String {
    let name = rules.display_name(unit);
    if has_name(rules, unit) {
        return name.strip_prefix("The ").map_or(name.into(), |rest| format!("the {rest}"));
    }
    format!("{} {}", possessive(rules.header.player(rules.owner(unit))), rules.kind(unit).name)
}

pub fn has_name(rules: &Tactics, unit: UnitId) -> bool {
    let name = rules.display_name(unit);
    let is_id = name == rules.name(unit)
        && !name.starts_with(|it: char| it.is_uppercase() || !it.is_ascii());
    !is_id && !name.ends_with(|it: char| it.is_ascii_digit())
}

pub fn sentence(rules: &Tactics, event: &Event) -> String {
    capitalised(&rules.caption(event, &|unit| title(rules, unit)))
}

/// How a spell shows itself, which follows from what it does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Magic {
    Fire,
    Frost,
    Heal,
    Ward,
    Hex,
}

impl Magic {
    pub fn of(spell: &Spell) -> Self {
        let change =
            spell.change.map(|it| it.amounts().iter().map(|(_, by)| by.signum()).sum::<i32>());
        match (spell.damage > spell.heal, change) {
            (true, None) => Self::Fire,
            (true, Some(_)) => Self::Frost,
            (false, _) if spell.heal > 0 => Self::Heal,
            (false, Some(1..)) => Self::Ward,
            (false, _) => Self::Hex,
        }
    }

    pub fn art(self) -> Art {
        match self {
            Self::Fire => Art::Flame,
            Self::Frost => Art::Snowflake,
            Self::Heal => Art::Cross,
            Self::Ward => Art::Shield,
            Self::Hex => Art::Spark,
        }
    }

    pub fn colour(self) -> Color {
        match self {
            Self::Fire => theme::rgb(0xff7a29),
            Self::Frost => theme::rgb(0x9fe6ff),
            Self::Heal => theme::rgb(0xb9ffa8),
            Self::Ward => theme::rgb(0xffe58f),
            Self::Hex => theme::MAGIC,
        }
    }

    /// Of the line to its target, which tells help from harm.
    pub fn aim_colour(self) -> Color {
        if matches!(self, Self::Heal | Self::Ward) { theme::GOOD } else { theme::MAGIC }
    }

    pub fn sound(self) -> Sound {
        match self {
            Self::Fire => Sound::Fire,
            Self::Frost => Sound::Frost,
            Self::Heal => Sound::Heal,
            Self::Ward => Sound::Ward,
            Self::Hex => Sound::Hex,
        }
    }
}

pub fn action_art(rules: &Tactics, action: Action) -> Art {
    match action {
        Action::Melee => Art::Sword,
        Action::Shoot => Art::Bow,
        Action::Cast(spell) => Magic::of(rules.spell(spell)).art(),
    }
}

pub fn action_name(rules: &Tactics, action: Action) -> &str {
    match action {
        Action::Melee => "Strike",
        Action::Shoot => "Shoot",
        Action::Cast(spell) => &rules.spell(spell).name,
    }
}

/// "x2", "x1.5": what speed has made of a blow's damage.
pub fn multiplier(percent: u32) -> String {
    format!("×{}", f64::from(percent) / 100.0)
}

/// A blow that speed has made harder: the attacker's own, or only that of a victim who ran into it.
pub fn rush(has_run_up: bool) -> &'static str {
    if has_run_up { "charge" } else { "counter" }
}
