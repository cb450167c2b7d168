//! The Duel's files.

pub(crate) mod draft;

pub(crate) use draft::Draft;
use serde::{Deserialize, Serialize};

use super::{Format, Node, Setup, draft::is_unset, findings::Spot, print};
use crate::{
    grid::Cell,
    rules::{
        Refusal, Ruleset,
        duel::{Choice, Duel, Move},
    },
};

/// A move with its gear named.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a move")]
pub struct WireMove {
    to: Cell,
    #[serde(default, skip_serializing_if = "is_unset")]
    choose: Option<WireChoice>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a choice")]
enum WireChoice {
    Closer,
    Away,
    Equip(String),
    Use(String),
}

impl WireMove {
    /// `find` gives the place of a weapon's or an item's name among those known.
    fn resolve<E>(
        &self,
        duel: &Duel,
        find: impl Fn(&str, &str, &[&str]) -> Result<usize, E>,
    ) -> Result<Move, E> {
        let choose = match &self.choose {
            None => None,
            Some(WireChoice::Closer) => Some(Choice::Closer),
            Some(WireChoice::Away) => Some(Choice::Away),
            Some(WireChoice::Equip(name)) => {
                Some(Choice::Equip(
                    find("weapon", name, &Vec::from_iter(duel.weapon_names()))? as u8
                ))
            }
            Some(WireChoice::Use(name)) => {
                Some(Choice::Use(find("item", name, &Vec::from_iter(duel.item_names()))? as u8))
            }
        };
        Ok(Move { to: self.to, choose })
    }
}

pub fn validate(draft: &Draft, setup: &Setup, spot: &Spot<'_>) -> Option<Duel> {
    let duel = draft.validate(spot)?;
    if setup.lint {
        match duel.solve(&duel.start()) {
            Ok(Some(_)) => {}
            Ok(None) => spot.warn("this duel cannot be won"),
            Err(limit) => {
                spot.warn(format!("it is not known whether this duel can be won: {limit}"))
            }
        }
    }
    Some(duel)
}

impl Format for Duel {
    type Wire = WireMove;

    fn read(scenario: Node<'_>, setup: &Setup) -> Option<Self> {
        scenario.read_draft(|draft, spot| {
            let lint = setup.lint && !scenario.document.has_errors();
            validate(draft, &Setup { lint, ..*setup }, spot)
        })
    }

    fn write(&self) -> String {
        print::scenario(Self::NAME, &Draft::of(self), &[])
    }

    fn to_wire(&self, step: &Move) -> WireMove {
        let choose = step.choose.map(|choice| match choice {
            Choice::Closer => WireChoice::Closer,
            Choice::Away => WireChoice::Away,
            Choice::Equip(weapon) => WireChoice::Equip(self.weapon_name(weapon).into()),
            Choice::Use(item) => WireChoice::Use(self.item_name(item).into()),
        });
        WireMove { to: step.to, choose }
    }

    fn from_wire(&self, wire: WireMove) -> Result<Move, Refusal> {
        wire.resolve(self, |_, name, known| {
            let place = known.iter().position(|&it| it == name);
            place.ok_or_else(|| Refusal::new(format!("there is no `{name}` in this duel")))
        })
    }

    fn proofread(&self, entry: Node<'_>) {
        self.read_orders(entry);
    }

    fn read_orders(&self, entry: Node<'_>) -> Option<Move> {
        let step = entry.read_draft(|wire: &WireMove, spot| {
            let gear = spot.field("choose").item(0);
            let find = |what: &str, name: &str, known: &[&str]| {
                gear.reference(what, name, known.iter().copied()).ok_or(())
            };
            wire.resolve(self, find).ok()
        });
        step.filter(|_| !entry.document.has_errors())
    }
}

impl Duel {
    /// A move as an entry of an orders file.
    pub(crate) fn write_move(&self, step: Move) -> String {
        print::inline(&self.to_wire(&step))
    }
}
