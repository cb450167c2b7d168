//! The colours of a scenario's land. The rules ignore them.

use super::Tactics;
use crate::rules::words::name_in;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Palette {
    Meadow,
    Autumn,
    Desert,
    Snow,
    Harvest,
    Cave,
    Dusk,
    Fen,
    Night,
    Ash,
}

impl Palette {
    pub const NAMES: [(&str, Self); 10] = [
        ("meadow", Self::Meadow),
        ("autumn", Self::Autumn),
        ("desert", Self::Desert),
        ("snow", Self::Snow),
        ("harvest", Self::Harvest),
        ("cave", Self::Cave),
        ("dusk", Self::Dusk),
        ("fen", Self::Fen),
        ("night", Self::Night),
        ("ash", Self::Ash),
    ];

    pub fn name(self) -> &'static str {
        name_in(&Self::NAMES, self)
    }

    /// The palette of a scenario that names none. Records rely on this, so it never changes. The
    /// numbers are those that suit the built-in scenarios.
    pub fn default_for(scenario: &str) -> Self {
        let hash = scenario.bytes().fold(0, |hash, byte| (hash * 20 + usize::from(byte)) % 101);
        [Self::Meadow, Self::Autumn, Self::Desert, Self::Snow][hash % 4]
    }
}

impl Tactics {
    pub(crate) fn palette(&self) -> Palette {
        self.palette
    }
}
