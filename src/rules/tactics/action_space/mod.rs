//! Orders as numbers, for programs that learn to play.

#[cfg(feature = "python")]
mod masks;

use std::{hint::select_unpredictable, iter::once, ops::Range};

#[cfg(feature = "python")]
pub(crate) use masks::Masks;

use super::{Action, Battle, Order, Orders, Tactics, Target, UnitId, scatter};
use crate::{
    grid::{Direction, Offset},
    rules::{Match, Refusal, Turn},
};

/// A number for each order that the units of a scenario can be given. A number means the same for
/// every unit and in every round, and will in later releases.
///
/// It is `step + steps * attack`, where `steps` is 5, or 9 if the adjacency is `Eight`. Step 0 stays,
/// and the others follow [`Direction::ALL`]. Attack 0 is none, and the others are, in this order:
///
/// 1. For each action, one for each [cell](Target::Cell) within its range.
/// 2. If the scenario has `reaction`: for each weapon, one for the [nearest](Target::Nearest) enemy.
/// 3. For each action, one for each cell within its range plus 2, since both sides may step. It
///    [names the unit](Target::Unit) that is on that cell, seen from the attacker, before anyone moves.
///
/// The actions are melee and shooting, if any kind has them and with the longest range that any has,
/// and then the scenario's spells by name. Cells go from near to far, and at each distance clockwise:
/// from the north, or from the north-west under `Eight`. Only a spell has the cell at distance 0.
///
/// ```
/// use gridlock::rules::tactics::{ActionSpace, Tactics};
/// use gridlock::rules::{Match, Seed, Turn};
///
/// let mut game = Match::new(gridlock::files::load::<Tactics>("skirmish")?);
/// let space = ActionSpace::new(game.rules());
/// let mut turn = Turn { orders: Vec::new(), dice: Seed(7).dice(game.next_turn()) };
///
/// let mut numbers = vec![0; game.rules().unit_ids().count()];
/// numbers[0] = 2; // The first unit steps east, and the others hold.
/// space.fill(&game, &numbers, &mut turn)?;
/// game.play(&turn, &mut ())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ActionSpace {
    steps: Vec<Option<Direction>>,
    /// By number: the orders that name no target, to be given to any unit.
    plain: Vec<Order>,
    /// The attacks that follow those: each on the unit that stands so far away.
    naming: Vec<(Action, Offset)>,
}

/// Why a number stands for no order.
#[derive(Clone, Copy, Debug)]
enum Fault {
    TooHigh,
    NobodyAt(Offset),
}

impl ActionSpace {
    /// The numbering of that scenario.
    pub fn new(rules: &Tactics) -> Self {
        let adjacency = rules.grid.adjacency();
        let cells = |beyond: u32| {
            actions(rules).flat_map(move |(action, range)| {
                let distances = u32::from(action.is_weapon())..=range + beyond;
                let offsets = distances.flat_map(move |it| scatter::ring(adjacency, it));
                offsets.map(move |offset| (action, offset))
            })
        };
        let at_cells = cells(0).map(|(action, offset)| action.at(Target::Cell(offset)));
        let reactions = actions(rules)
            .filter(|&(action, _)| action.is_weapon() && rules.settings.reaction.is_some())
            .map(|(action, _)| action.at(Target::Nearest));
        let steps: Vec<_> =
            once(None).chain(adjacency.directions().iter().copied().map(Some)).collect();
        let plain = once(None).chain(at_cells.chain(reactions).map(Some)).flat_map(|attack| {
            steps.iter().map(move |&step| Order { unit: UnitId(0), step, attack })
        });
        Self { plain: plain.collect(), steps, naming: cells(2).collect() }
    }

    /// How many numbers there are. They count from 0, which holds.
    pub fn size(&self) -> u32 {
        (self.plain.len() + self.steps.len() * self.naming.len()) as u32
    }

    /// The order that `number` stands for, legal or not. A unit that is off the map holds.
    pub fn order(
        &self,
        game: &Match<Tactics>,
        unit: UnitId,
        number: u32,
    ) -> Result<Order, Refusal> {
        self.decode(game, unit, number).map_err(|fault| {
            let reason = match fault {
                Fault::TooHigh => format!("the actions go from 0 to {}", self.size() - 1),
                Fault::NobodyAt(offset) => {
                    format!("it names the unit at the offset {offset}, and none is there")
                }
            };
            let unit = game.rules().mention(unit);
            Refusal::new(format!("{unit} cannot take action {number}: {reason}"))
        })
    }

    /// The numbers of the orders that `unit` may be given now, in rising order.
    pub fn legal(&self, game: &Match<Tactics>, unit: UnitId) -> impl Iterator<Item = u32> {
        let (rules, battle) = (game.rules(), game.state());
        let end = if battle.unit(unit).is_some() { self.size() } else { 1 };
        (0..end).filter(move |&number| {
            self.decode(game, unit, number).is_ok_and(|it| rules.allows(battle, &it))
        })
    }

    /// Replaces the orders of `turn` with those of `numbers`, which has one for each of the
    /// [scenario's units](Tactics::unit_ids). Nothing is allocated if it has filled `turn` before.
    ///
    /// A number that stands for no [order](Self::order) is refused, and `turn` stays as it was. An
    /// illegal order is refused by [`Match::play`], like any other.
    pub fn fill(
        &self,
        game: &Match<Tactics>,
        numbers: &[u32],
        turn: &mut Turn<Tactics>,
    ) -> Result<(), Refusal> {
        let (rules, units, given) = (game.rules(), game.rules().placements.len(), numbers.len());
        if given != units {
            return Err(Refusal::new(format!(
                "expected an action for each of the scenario's {units} units, and got {given}"
            )));
        }
        // With no early exit, many numbers are tested at a time.
        let plain = self.plain.len() as u32;
        let are_plain = numbers.iter().fold(true, |all, &number| all & (number < plain));
        if !are_plain {
            for (unit, &number) in rules.unit_ids().zip(numbers) {
                self.order(game, unit, number)?;
            }
        }

        turn.orders.resize_with(game.acting().count(), Default::default);
        for (seat, (from, orders)) in game.acting().zip(&mut turn.orders) {
            *from = seat;
            let own = rules.places_of(seat);
            if are_plain {
                self.look_up(game.state(), own, numbers, orders);
            } else {
                orders.refill(own.map(UnitId).map(|unit| {
                    self.decode(game, unit, numbers[unit.index()]).expect("it has been tried")
                }));
            }
        }
        Ok(())
    }

    /// The same as decoding the plain numbers of the `own` units, with no branch.
    #[inline(never)]
    fn look_up(&self, battle: &Battle, own: Range<u32>, numbers: &[u32], orders: &mut Orders) {
        let (span, plain) = (own.start as usize..own.end as usize, self.plain.as_slice());
        let numbered = numbers[span.clone()].iter().zip(&battle.units[span]);
        orders.copy(own.map(UnitId).zip(numbered).map(|(id, (&number, unit))| {
            (id, &plain[select_unpredictable(unit.hp > 0, number, 0) as usize])
        }));
    }

    fn decode(&self, game: &Match<Tactics>, id: UnitId, number: u32) -> Result<Order, Fault> {
        if number >= self.size() {
            return Err(Fault::TooHigh);
        }
        let (rules, battle) = (game.rules(), game.state());
        let Some(unit) = battle.unit(id) else { return Ok(Order::hold(id)) };
        if let Some(&order) = self.plain.get(number as usize) {
            return Ok(Order { unit: id, ..order });
        }
        let (rest, steps) = (number as usize - self.plain.len(), self.steps.len());
        let (step, (action, offset)) = (self.steps[rest % steps], self.naming[rest / steps]);
        let cell = rules.grid.shift(unit.at, offset);
        let target =
            cell.and_then(|it| rules.occupant(battle, it)).ok_or(Fault::NobodyAt(offset))?;
        Ok(Order::hold(id).moving(step).attacking(action.at(Target::Unit(target))))
    }
}

/// The scenario's ways to attack, each with its longest range.
fn actions(rules: &Tactics) -> impl Iterator<Item = (Action, u32)> {
    let weapons = [Action::Melee, Action::Shoot].into_iter().filter_map(|action| {
        let reaches = rules.kinds.iter().filter_map(|kind| rules.reach(kind, action));
        Some((action, reaches.map(|reach| reach.range).max()?))
    });
    let mut spells: Vec<_> = rules.spell_ids().collect();
    spells.sort_by_key(|&spell| &rules.spell(spell).name);
    weapons.chain(spells.into_iter().map(|spell| (Action::Cast(spell), rules.spell(spell).range)))
}
