//! Tactics: everyone plans in secret, then all units move and fight at once.

mod action_space;
mod attacks;
mod battle;
mod branchless;
mod damage;
mod events;
mod kinds;
mod legality;
mod lessons;
mod movement;
mod orders;
mod palette;
#[cfg(feature = "python")]
pub(crate) mod position;
mod precedents;
mod puzzle;
mod queue;
mod random;
mod reactions;
mod round;
pub(crate) mod routes;
pub(crate) mod scatter;
mod scenario;
mod solver;
mod stances;
mod terrain;
mod triggers;
mod victory;

pub use action_space::ActionSpace;
#[cfg(feature = "python")]
pub(crate) use action_space::Masks;
pub(crate) use attacks::Aim;
pub use attacks::Blow;
pub use battle::{Battle, Stats, Unit};
pub use events::{Event, Fizzle, Obstacle};
pub use kinds::{Affects, Kind, Melee, Ranged, Spell};
pub(crate) use kinds::{Change, Icon, Weapon};
pub(crate) use lessons::{Lesson, Prompt, Task};
pub use orders::{Action, Attack, Order, Orders, Target};
pub(crate) use palette::Palette;
pub(crate) use puzzle::Puzzle;
pub use queue::OrderQueue;
pub use round::Round;
pub(crate) use scenario::{AtLimit, Placement, Settings, Victory};
pub use scenario::{SpellId, Tactics, UnitId};
pub(crate) use stances::{Leashes, Stance};
pub(crate) use terrain::Look;
pub use terrain::TerrainKind;
pub use triggers::TextId;
pub(crate) use triggers::{Absence, Condition, Effect, Progress, Trigger, Triggers, Who, Zone};

use super::{Dice, Events, Fingerprint, Header, Outcome, Refusal, Roll, Ruleset, SeatId};

/// The steps in which a round resolves.
#[derive(Clone, Copy)]
enum Stage {
    Move,
    Attack,
    Damage,
}

impl Stage {
    /// In the order of [`Ruleset::STAGES`].
    const ALL: [Self; Tactics::STAGES.len()] = [Self::Move, Self::Attack, Self::Damage];
}

/// What a roll is for. The numbers are part of the record format.
#[derive(Clone, Copy)]
enum Purpose {
    Contest = 0,
    Launch = 1,
    Scatter = 2,
    Hit = 3,
    Target = 4,
}

impl Tactics {
    #[inline]
    fn roll(&self, dice: Dice, unit: UnitId, purpose: Purpose) -> Roll {
        dice.roll(self.dice_keys[unit.index()], purpose as u8)
    }
}

impl Ruleset for Tactics {
    const NAME: &'static str = "Tactics";
    const STAGES: &'static [&'static str] = &["move", "attack", "damage"];

    type State = Battle;
    type Orders = Orders;
    type Pending = Round;
    type Event = Event;

    fn header(&self) -> &Header {
        &self.header
    }

    fn start(&self) -> Battle {
        Battle::new(self)
    }

    fn acts(&self, battle: &Battle, seat: SeatId) -> bool {
        battle.unit_count(seat) > 0
    }

    fn check(&self, battle: &Battle, seat: SeatId, orders: &Orders) -> Result<(), Refusal> {
        if self.allows_all(battle, seat, orders) {
            return Ok(());
        }
        orders.iter().try_for_each(|order| self.check_order(battle, seat, &order))
    }

    fn commit(&self, round: &mut Round, _: SeatId, orders: &Orders) {
        round.take_all(orders);
    }

    fn resolve(
        &self,
        stage: usize,
        battle: &mut Battle,
        round: &mut Round,
        dice: Dice,
        events: &mut impl Events<Event>,
    ) {
        match Stage::ALL[stage] {
            Stage::Move => {
                round.begin(self, battle);
                self.move_units(battle, round, dice, events);
            }
            Stage::Attack => self.attack(battle, round, dice, events),
            Stage::Damage => self.land_damage(battle, round, events),
        }
    }

    fn judge(&self, battle: &mut Battle, events: &mut impl Events<Event>) -> Option<Outcome> {
        self.judge_round(battle, events)
    }

    fn random_orders(
        &self,
        battle: &Battle,
        seat: SeatId,
        roll: &mut impl FnMut() -> Roll,
    ) -> Orders {
        random::orders(self, battle, seat, roll)
    }

    fn fingerprint(&self, battle: &Battle, fingerprint: &mut Fingerprint) {
        battle.fingerprint(fingerprint);
    }

    fn pass(&self) -> Option<Orders> {
        Some(Orders::default())
    }

    fn is_out(&self, battle: &Battle, seat: SeatId) -> bool {
        battle.unit_count(seat) == 0 && self.reserves_of(battle, seat) == 0
    }
}
