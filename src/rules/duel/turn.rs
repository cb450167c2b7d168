//! One turn of a duel: the player's action, then the zombie's.

use super::{Action, Duel, Symbol};
use crate::{
    grid::Cell,
    rules::{Events, Refusal},
};

/// How a duel stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fight {
    /// How many turns have been played, and so how far the token has turned.
    pub turns_played: u32,
    /// The pawn's cell on the action board.
    pub pawn: Cell,
    /// The zombie's cell on the track; 0 is X.
    pub distance: u8,
    /// The player's hit points.
    pub hp: u32,
    /// The zombie's hit points.
    pub zombie_hp: u32,
    /// Whether the zombie has hold of the player.
    pub grabbed: bool,
    pub(crate) in_hand: u8,
    /// By weapon; always 0 for one that needs none.
    pub(crate) shots: [u8; Duel::MAX_GEAR],
    pub(crate) items: [u8; Duel::MAX_GEAR],
}

impl Fight {
    pub(super) fn new(rules: &Duel) -> Self {
        Self {
            turns_played: 0,
            pawn: rules.pawn,
            distance: rules.distance,
            hp: rules.hp,
            zombie_hp: rules.zombie_hp,
            grabbed: false,
            in_hand: rules.in_hand,
            shots: std::array::from_fn(|it| {
                rules.weapons.get(it).and_then(|it| it.shots).unwrap_or(0)
            }),
            items: std::array::from_fn(|it| rules.items.get(it).map_or(0, |item| item.count)),
        }
    }

    /// The same for all fights that differ only in the turn, and have the token standing alike.
    pub(crate) fn timeless(self) -> Self {
        Self { turns_played: self.turns_played % 4, ..self }
    }
}

/// A turn's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where the pawn goes.
    pub to: Cell,
    /// How to take an optional action; `None` declines it.
    pub choose: Option<Choice>,
}

/// A way to take an optional action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Close the distance.
    Closer,
    /// Widen the distance.
    Away,
    /// Take the weapon with that index in hand.
    Equip(u8),
    /// Use the item with that index.
    Use(u8),
}

/// Something that happened in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Event {
    /// The pawn came down on an action.
    #[non_exhaustive]
    Landed { on: Cell, action: Action },
    /// The player changed the distance.
    #[non_exhaustive]
    Shifted { distance: u8 },
    /// The player's weapon hit.
    #[non_exhaustive]
    Attacked { weapon: u8, damage: u32 },
    /// The zombie was out of the weapon's range.
    #[non_exhaustive]
    OutOfRange { weapon: u8 },
    /// The weapon had no shots left.
    #[non_exhaustive]
    OutOfShots { weapon: u8 },
    /// The player changed weapons.
    #[non_exhaustive]
    Equipped { weapon: u8 },
    /// The player used an item.
    #[non_exhaustive]
    Used { item: u8, healed: u32, damage: u32 },
    /// A kick broke the grab.
    BrokeFree,
    /// The zombie came closer, at a run if the symbol was filled.
    #[non_exhaustive]
    Approached { symbol: Symbol, distance: u8 },
    /// The zombie hurt the player, and took hold if `grabbed`.
    #[non_exhaustive]
    Mauled { damage: u32, grabbed: bool },
    /// The zombie did nothing.
    Waited,
}

impl Duel {
    /// Every legal move.
    pub fn moves(&self, fight: &Fight) -> impl Iterator<Item = Move> {
        let equip = (0..self.weapons.len() as u8).map(Choice::Equip);
        let items = (0..self.items.len() as u8).map(Choice::Use);
        let choices = [Choice::Closer, Choice::Away].into_iter().chain(equip).chain(items);
        self.destinations(fight.pawn).flat_map(move |to| {
            let possible =
                choices.clone().filter(move |&it| self.check_choice(fight, to, it).is_ok());
            [None].into_iter().chain(possible.map(Some)).map(move |choose| Move { to, choose })
        })
    }

    pub(crate) fn is_over(&self, fight: &Fight) -> bool {
        fight.hp == 0 || fight.zombie_hp == 0 || fight.turns_played >= self.turn_limit
    }

    /// The fight after a legal move and the zombie's answer.
    pub(crate) fn after(
        &self,
        mut fight: Fight,
        step: Move,
        events: &mut impl Events<Event>,
    ) -> Fight {
        self.player_acts(&mut fight, step, events);
        self.zombie_acts(&mut fight, events);
        fight
    }

    pub(super) fn check_move(
        &self,
        fight: &Fight,
        Move { to, choose }: Move,
    ) -> Result<(), Refusal> {
        if !self.destinations(fight.pawn).any(|cell| cell == to) {
            let options: Vec<_> =
                self.destinations(fight.pawn).map(|cell| cell.to_string()).collect();
            let (from, options) = (fight.pawn, options.join(" or "));
            return Err(Refusal::new(format!(
                "{to} is not a knight's move from {from}: go to {options}"
            )));
        }
        if let Some(choice) = choose
            && let Err(reason) = self.check_choice(fight, to, choice)
        {
            return Err(Refusal::new(format!("impossible choice on {to}: {reason}")));
        }
        Ok(())
    }

    /// Refuses a `choice` that can do nothing on the cell `to`.
    fn check_choice(&self, fight: &Fight, to: Cell, choice: Choice) -> Result<(), &'static str> {
        let Some(action) = self.action(to) else { return Ok(()) };
        match (action, choice) {
            (Action::Move, Choice::Closer) => {
                if fight.distance == 0 {
                    return Err("the zombie is already on X");
                }
            }
            (Action::Move | Action::Flee, Choice::Away) => {
                if fight.grabbed {
                    return Err("you are grabbed, and cannot get away until you Kick");
                }
                if fight.distance >= self.track {
                    return Err("the zombie is at the end of the track");
                }
            }
            (Action::Backpack, Choice::Equip(weapon)) => {
                if usize::from(weapon) >= self.weapons.len() {
                    return Err("there is no such weapon");
                }
                if weapon == fight.in_hand {
                    return Err("that weapon is already in hand");
                }
            }
            (Action::Backpack, Choice::Use(item)) => self.check_item(fight, item)?,
            (Action::Move, _) => return Err("Move takes Closer or Away"),
            (Action::Flee, _) => return Err("Flee takes only Away"),
            (Action::Backpack, _) => return Err("Backpack takes Equip or Use"),
            (Action::Attack | Action::Kick, _) => return Err("Attack and Kick take no choice"),
        }
        Ok(())
    }

    fn check_item(&self, fight: &Fight, index: u8) -> Result<(), &'static str> {
        let Some(item) = self.items.get(usize::from(index)) else {
            return Err("there is no such item");
        };
        if fight.items[usize::from(index)] == 0 {
            return Err("that item is used up");
        }
        match self.effects(fight, index) {
            (0, 0) if item.damage > 0 => Err("the zombie is out of that item's range"),
            (0, 0) => Err("you are not hurt"),
            _ => Ok(()),
        }
    }

    /// What an item would heal and deal now.
    fn effects(&self, fight: &Fight, item: u8) -> (u32, u32) {
        let item = &self.items[usize::from(item)];
        let damage = if item.range.contains(&fight.distance) { item.damage } else { 0 };
        (item.heal.min(self.max_hp - fight.hp), damage)
    }

    pub(super) fn player_acts(
        &self,
        fight: &mut Fight,
        step: Move,
        events: &mut impl Events<Event>,
    ) {
        let Some(action) = self.action(step.to) else { return };
        fight.pawn = step.to;
        events.emit(|| Event::Landed { on: step.to, action });
        let event = match (action, step.choose) {
            (Action::Attack, _) => self.attack(fight),
            (Action::Kick, _) if fight.grabbed => {
                fight.grabbed = false;
                Event::BrokeFree
            }
            (_, None) => return,
            (_, Some(Choice::Closer)) => {
                fight.distance -= 1;
                Event::Shifted { distance: fight.distance }
            }
            (_, Some(Choice::Away)) => {
                let cells = if action == Action::Flee { 2 } else { 1 };
                fight.distance = self.track.min(fight.distance + cells);
                Event::Shifted { distance: fight.distance }
            }
            (_, Some(Choice::Equip(weapon))) => {
                fight.in_hand = weapon;
                Event::Equipped { weapon }
            }
            (_, Some(Choice::Use(item))) => {
                let (healed, damage) = self.effects(fight, item);
                fight.items[usize::from(item)] -= 1;
                fight.hp += healed;
                fight.zombie_hp = fight.zombie_hp.saturating_sub(damage);
                Event::Used { item, healed, damage }
            }
        };
        events.emit(|| event);
    }

    fn attack(&self, fight: &mut Fight) -> Event {
        let weapon = fight.in_hand;
        let stats = &self.weapons[usize::from(weapon)];
        let shots = &mut fight.shots[usize::from(weapon)];
        if stats.shots.is_some() && *shots == 0 {
            Event::OutOfShots { weapon }
        } else if !stats.range.contains(&fight.distance) {
            Event::OutOfRange { weapon }
        } else {
            *shots = shots.saturating_sub(1);
            fight.zombie_hp = fight.zombie_hp.saturating_sub(stats.damage);
            Event::Attacked { weapon, damage: stats.damage }
        }
    }

    /// The zombie acts if it is alive, and the token turns.
    pub(super) fn zombie_acts(&self, fight: &mut Fight, events: &mut impl Events<Event>) {
        if fight.zombie_hp > 0
            && let Some(symbol) = self.symbol(fight.pawn, fight.turns_played)
        {
            let event = self.follow_symbol(fight, symbol);
            events.emit(|| event);
        }
        fight.turns_played += 1;
    }

    fn follow_symbol(&self, fight: &mut Fight, symbol: Symbol) -> Event {
        let (cells, damage, grabs) = match symbol {
            Symbol::Arrow => (1, self.hit_damage, false),
            Symbol::Filled => (2, self.grab_damage, true),
            Symbol::Dot => return Event::Waited,
        };
        if fight.distance > 0 {
            fight.distance = fight.distance.saturating_sub(cells);
            Event::Approached { symbol, distance: fight.distance }
        } else {
            fight.hp = fight.hp.saturating_sub(damage);
            fight.grabbed |= grabs;
            Event::Mauled { damage, grabbed: grabs }
        }
    }
}
