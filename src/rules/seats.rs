//! Who takes part in a match, and who plays for them.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Refusal, words::name_in};

/// A player's place in the scenario's list, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SeatId(pub u8);

impl SeatId {
    /// The place as an index.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Seats with the same team win together and share their plans.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TeamId(pub u8);

impl TeamId {
    /// The team as an index.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// One player of a scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seat {
    /// The player's name, unique in the scenario.
    pub name: String,
    /// The player's team.
    pub team: TeamId,
    /// Who plays it unless told otherwise.
    pub preferred: Option<Controller>,
    pub(crate) color: Option<Color>,
    /// Whether the scenario lays down all its orders, so that it is a bot's unless it is named.
    pub(crate) is_scripted: bool,
}

/// The colours that a scenario can give its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Color {
    Blue,
    Red,
    Yellow,
    Green,
    Purple,
    Orange,
    White,
    Pink,
    Grey,
    Teal,
}

impl Color {
    pub const NAMES: [(&str, Self); 10] = [
        ("Blue", Self::Blue),
        ("Red", Self::Red),
        ("Yellow", Self::Yellow),
        ("Green", Self::Green),
        ("Purple", Self::Purple),
        ("Orange", Self::Orange),
        ("White", Self::White),
        ("Pink", Self::Pink),
        ("Grey", Self::Grey),
        ("Teal", Self::Teal),
    ];

    pub fn name(self) -> &'static str {
        name_in(&Self::NAMES, self)
    }

    /// As `0xRRGGBB`.
    pub fn hex(self) -> u32 {
        match self {
            Self::Blue => 0x3b86e8,
            Self::Red => 0xe0483e,
            Self::Yellow => 0xf2d335,
            Self::Green => 0x1f9d62,
            Self::Purple => 0x9d5ce0,
            Self::Orange => 0xee7d22,
            Self::White => 0xf4f1ea,
            Self::Pink => 0xf584c0,
            Self::Grey => 0x8b939e,
            Self::Teal => 0x22b8b0,
        }
    }
}

impl Seat {
    /// A seat that anyone may take.
    pub fn new(name: impl Into<String>, team: TeamId) -> Self {
        Self { name: name.into(), team, preferred: None, color: None, is_scripted: false }
    }
}

/// Who plays a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub enum Controller {
    /// Orders come from outside: a person, an orders file, a guest or your program.
    Human,
    /// A built-in bot.
    Bot(BotKind),
}

/// The built-in bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BotKind {
    /// Gives any legal orders.
    Random,
    /// Does what looks best right now.
    Greedy,
    /// Looks ahead.
    Search(Effort),
}

/// How much work the search bot spends on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// A glance.
    Easy,
    /// Some hundredths of a second.
    Normal,
    /// Up to about a second.
    Hard,
}

impl Controller {
    /// Every spelling. The first for each controller is the one written out.
    pub(crate) const NAMES: [(&str, Self); 7] = [
        ("human", Self::Human),
        ("random", Self::Bot(BotKind::Random)),
        ("greedy", Self::Bot(BotKind::Greedy)),
        ("search:easy", Self::Bot(BotKind::Search(Effort::Easy))),
        ("search:normal", Self::Bot(BotKind::Search(Effort::Normal))),
        ("search:hard", Self::Bot(BotKind::Search(Effort::Hard))),
        ("search", Self::Bot(BotKind::Search(Effort::Normal))),
    ];

    /// As the window calls them.
    pub(crate) const TITLES: [(&str, Self); 6] = [
        ("Person", Self::Human),
        ("Random", Self::Bot(BotKind::Random)),
        ("Greedy", Self::Bot(BotKind::Greedy)),
        ("Easy", Self::Bot(BotKind::Search(Effort::Easy))),
        ("Normal", Self::Bot(BotKind::Search(Effort::Normal))),
        ("Hard", Self::Bot(BotKind::Search(Effort::Hard))),
    ];

    /// The bot, if it is one.
    pub fn bot(self) -> Option<BotKind> {
        match self {
            Self::Human => None,
            Self::Bot(kind) => Some(kind),
        }
    }
}

impl fmt::Display for Controller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(name_in(&Self::NAMES, *self))
    }
}

impl FromStr for Controller {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        for (name, controller) in Self::NAMES {
            if name.eq_ignore_ascii_case(text.trim()) {
                return Ok(controller);
            }
        }
        let names = Self::NAMES.map(|(name, _)| name).join(", ");
        Err(Refusal::new(format!("`{}` cannot play a seat: use {names}", text.escape_debug())))
    }
}

impl From<Controller> for String {
    fn from(controller: Controller) -> Self {
        controller.to_string()
    }
}

impl TryFrom<String> for Controller {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}
