//! Kinds of unit, with their weapons and spells.

use serde::{Deserialize, Serialize};

use super::SpellId;
use crate::rules::words::name_in;

/// A type of unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Kind {
    /// Its name in the scenario.
    #[serde(skip)]
    pub name: String,
    /// The most hit points it can have.
    pub hp: u32,
    /// Taken off each blow.
    pub armor: u32,
    /// The highest wins a contested cell.
    pub initiative: u32,
    /// Action points a round.
    pub points: u32,
    /// Action points for a step.
    pub move_cost: u32,
    /// False for a gate or a tower, which cannot step at all.
    pub moves: bool,
    /// Its weapon for neighbours.
    pub melee: Option<Melee>,
    /// Its weapon for shooting.
    pub ranged: Option<Ranged>,
    /// The spells that it knows.
    #[serde(skip)]
    pub spells: Vec<SpellId>,
    #[serde(skip)]
    pub(crate) icon: Icon,
    /// The author's own image, which the `icon` stands in for: a path in the scenario's folder.
    #[serde(skip)]
    pub(crate) picture: Option<String>,
}

/// A weapon with a range of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Melee {
    /// Damage at rest, before armor.
    pub damage: u32,
    /// Percent to hit at rest.
    pub accuracy: u32,
    /// Action points for a blow.
    pub cost: u32,
    /// Percent of the damage that each step of closing adds.
    pub speed_damage: u32,
}

/// A weapon that shoots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ranged {
    /// Damage at rest, before armor.
    pub damage: u32,
    /// The furthest it can aim.
    pub range: u32,
    /// The nearest it can aim.
    pub min_range: u32,
    /// Percent to hit at rest.
    pub accuracy: u32,
    /// Percent that a shot goes off.
    pub launch: u32,
    /// The scatter's radius, in percent of the distance.
    pub spread: u32,
    /// Action points for a shot.
    pub cost: u32,
    /// Percent of the damage that each step of closing adds.
    pub speed_damage: u32,
}

/// What a blow needs to know of either kind of weapon.
#[derive(Clone, Copy)]
pub(crate) struct Weapon {
    pub damage: u32,
    pub accuracy: u32,
    pub speed_damage: u32,
    /// Whether cover helps against it.
    pub shoots: bool,
}

impl From<Melee> for Weapon {
    #[inline]
    fn from(Melee { damage, accuracy, speed_damage, .. }: Melee) -> Self {
        Self { damage, accuracy, speed_damage, shoots: false }
    }
}

impl From<Ranged> for Weapon {
    #[inline]
    fn from(Ranged { damage, accuracy, speed_damage, .. }: Ranged) -> Self {
        Self { damage, accuracy, speed_damage, shoots: true }
    }
}

/// An attack that never misses, and may heal or change stats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Spell {
    /// Its name in the scenario.
    #[serde(skip)]
    pub name: String,
    /// Action points for a cast.
    pub cost: u32,
    /// The furthest it can aim.
    pub range: u32,
    /// The radius that it affects; 0 for one unit.
    pub area: u32,
    /// The rounds to wait after it goes off.
    pub cooldown: u16,
    /// Damage before armor.
    pub damage: u32,
    /// Hit points restored.
    pub heal: u32,
    pub(crate) change: Option<Change>,
    /// Which of the units that it reaches it acts on.
    pub affects: Affects,
}

/// Whom a spell acts on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a choice of units")]
#[non_exhaustive]
pub enum Affects {
    /// Friend and foe alike.
    #[default]
    All,
    /// Those of other teams than the caster's.
    Enemies,
    /// The caster and its team.
    Friends,
}

/// What a spell adds to stats, from the next round on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Change {
    pub rounds: u16,
    pub armor: i32,
    pub damage: i32,
    pub accuracy: i32,
    pub initiative: i32,
    pub points: i32,
}

impl Change {
    /// Each stat's name in the scenario, with what is added to it.
    pub fn amounts(&self) -> [(&'static str, i32); 5] {
        [
            ("armor", self.armor),
            ("damage", self.damage),
            ("accuracy", self.accuracy),
            ("initiative", self.initiative),
            ("points", self.points),
        ]
    }
}

/// The picture that stands for a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Icon {
    Sword,
    Shield,
    Axe,
    Lance,
    Bow,
    Crossbow,
    Staff,
    Cross,
    Banner,
    Gate,
    Tower,
    Dagger,
    Crown,
    Ogre,
    Wolf,
    Ram,
}

impl Icon {
    pub const NAMES: [(&str, Self); 16] = [
        ("sword", Self::Sword),
        ("shield", Self::Shield),
        ("axe", Self::Axe),
        ("lance", Self::Lance),
        ("bow", Self::Bow),
        ("crossbow", Self::Crossbow),
        ("staff", Self::Staff),
        ("cross", Self::Cross),
        ("banner", Self::Banner),
        ("gate", Self::Gate),
        ("tower", Self::Tower),
        ("dagger", Self::Dagger),
        ("crown", Self::Crown),
        ("ogre", Self::Ogre),
        ("wolf", Self::Wolf),
        ("ram", Self::Ram),
    ];

    pub fn name(self) -> &'static str {
        name_in(&Self::NAMES, self)
    }
}
