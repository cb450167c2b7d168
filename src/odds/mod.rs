//! What a round of Tactics may bring, worked out by the real rules.
//!
//! A forecast is made from a position and supposed orders. It has no way to learn the seed or
//! anyone's real orders.

#[cfg(any(feature = "client", test))]
mod attempts;
mod dry_run;

use std::collections::{BTreeMap, BTreeSet};

#[cfg(any(feature = "client", test))]
pub(crate) use attempts::{Attempt, attempts};
pub(crate) use dry_run::{DryRun, Effect};

use crate::{
    grid::Cell,
    rules::{
        Dice, Refusal,
        tactics::{Battle, Event, Order, Orders, Tactics, UnitId},
    },
};

/// With more ways than this for tied contests to fall, a forecast samples them.
const MAX_TIE_BREAKS: usize = 128;
/// Sums of damage that one unit's odds keep apart. Only absurd pile-ons reach it.
const MAX_SUMS: usize = 4096;

/// How a round may go for one unit.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Prospect {
    /// The chance of ending its move on each cell.
    pub cells: BTreeMap<Cell, f64>,
    /// The chance of each number of hit points after the damage; 0 is death.
    pub hp: BTreeMap<u32, f64>,
    /// The chance that its attack reaches each unit.
    pub hits: BTreeMap<UnitId, f64>,
}

impl Prospect {
    /// The chance that it dies.
    pub fn death(&self) -> f64 {
        self.hp.get(&0).copied().unwrap_or(0.0)
    }

    /// Its hit points afterwards, on average.
    pub fn mean_hp(&self) -> f64 {
        self.hp.iter().map(|(&hp, chance)| f64::from(hp) * chance).sum()
    }
}

/// The odds of one round.
///
/// ```
/// use gridlock::odds::Forecast;
/// use gridlock::rules::{Ruleset, tactics::{Action, Order, Tactics, Target}};
///
/// let rules: Tactics = gridlock::files::parse(r#"Tactics(
///     name: "Face off", map: (size: (2, 1)), kinds: {"k": (hp: 3, melee: (damage: 3, accuracy: 75))},
///     players: [(name: "A", units: [(id: "a", kind: "k", at: (0, 0))]),
///               (name: "B", units: [(id: "b", kind: "k", at: (1, 0))])])"#)?;
/// let [a, b] = ["a", "b"].map(|id| rules.unit_named(id).unwrap());
/// let orders = [Order::hold(a).attacking(Action::Melee.at(Target::Unit(b)))].into_iter().collect();
/// assert_eq!(Forecast::new(&rules, &rules.start(), &orders)?.units[&b].death(), 0.75);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// Every unit that has an order, may be reached by an attack, or is on terrain that hurts or
    /// heals.
    pub units: BTreeMap<UnitId, Prospect>,
    /// False only if there was too much to count, so that the odds are close estimates.
    pub is_exact: bool,
}

impl Forecast {
    /// The odds if `orders`, which may be for units of any side, are all that is ordered.
    pub fn new(rules: &Tactics, battle: &Battle, orders: &Orders) -> Result<Self, Refusal> {
        for order in orders.iter() {
            let owner = rules.placements.get(order.unit.index()).map(|placement| placement.seat);
            rules.check_order(battle, owner.unwrap_or_default(), &order)?;
        }
        let mut dry_run = DryRun::new(rules, battle);
        let (ways, is_exact) = tie_breaks(&mut dry_run, orders);
        let mut involved: BTreeSet<UnitId> = orders.iter().map(|order| order.unit).collect();
        let exposed = rules.exposed_units(battle).filter(|unit| !involved.contains(unit));
        let orders: Vec<Order> = orders.iter().chain(exposed.map(Order::hold)).collect();
        for &dice in &ways {
            dry_run.run(orders.iter().copied(), dice, &mut ());
            involved.extend(dry_run.effects.iter().map(|effect| effect.victim));
        }
        let living = involved.into_iter().filter(|&unit| battle.unit(unit).is_some());
        let mut forecast =
            Self { units: living.map(|unit| (unit, Prospect::default())).collect(), is_exact };
        for &dice in &ways {
            dry_run.run(orders.iter().copied(), dice, &mut ());
            forecast.add(rules, &mut dry_run, 1.0 / ways.len() as f64);
        }
        Ok(forecast)
    }

    fn add(&mut self, rules: &Tactics, dry_run: &mut DryRun<'_>, weight: f64) {
        dry_run.effects.sort_by_key(|effect| effect.victim);
        for effect in &dry_run.effects {
            if let Some(attacker) = effect.unit.and_then(|unit| self.units.get_mut(&unit)) {
                *attacker.hits.entry(effect.victim).or_default() += weight * effect.chance;
            }
        }
        let mut effects = dry_run.effects.chunk_by(|a, b| a.victim == b.victim).peekable();
        for (&id, prospect) in &mut self.units {
            let Some(unit) = dry_run.battle.unit(id) else { continue };
            *prospect.cells.entry(unit.at).or_default() += weight;
            let suffered = effects.next_if(|effects| effects[0].victim == id).unwrap_or_default();
            let (changes, is_exact) = total_changes(suffered);
            self.is_exact &= is_exact;
            for (change, chance) in changes {
                *prospect.hp.entry(rules.hp_after(id, unit.hp, change)).or_default() +=
                    weight * chance;
            }
        }
    }
}

/// One roll of the dice for each way in which the tied contests can fall, all equally likely, and
/// whether that is every way. The real movement rules find them.
fn tie_breaks(dry_run: &mut DryRun<'_>, orders: &Orders) -> (Vec<Dice>, bool) {
    let losers = tied_losers(dry_run, orders, Dice(0));
    let contests = losers.chunk_by(|a, b| a.0 == b.0);
    let ways = contests.map(|losers| losers.len() + 1).fold(1, usize::saturating_mul);
    if ways > MAX_TIE_BREAKS {
        return ((0..).map(Dice).take(4 * MAX_TIE_BREAKS).collect(), false);
    }
    let (mut rolls, mut seen) = (Vec::new(), BTreeSet::new());
    for dice in (0..).map(Dice) {
        if seen.insert(tied_losers(dry_run, orders, dice)) {
            rolls.push(dice);
        }
        if rolls.len() == ways {
            break;
        }
    }
    (rolls, true)
}

/// The units that lose a contest by the draw, sorted by the cell that they lose.
fn tied_losers(dry_run: &mut DryRun<'_>, orders: &Orders, dice: Dice) -> Vec<(Cell, UnitId)> {
    let mut events = Vec::new();
    dry_run.run(orders.iter(), dice, &mut events);
    let mut losers = Vec::new();
    for event in events {
        if let Event::LostContest { unit, cell, initiative, against, .. } = event
            && initiative == against
        {
            losers.push((cell, unit));
        }
    }
    losers.sort_unstable();
    losers
}

/// The chance of each total change in hit points from independent `effects`, and if it is exact.
fn total_changes(effects: &[Effect]) -> (BTreeMap<i64, f64>, bool) {
    let (mut sums, mut is_exact) = (BTreeMap::from([(0, 1.0)]), true);
    for effect in effects {
        let mut next = BTreeMap::new();
        let outcomes = if sums.len() > MAX_SUMS {
            is_exact = false;
            [((effect.chance * effect.hp as f64) as i64, 1.0), (0, 0.0)]
        } else {
            [(effect.hp, effect.chance), (0, 1.0 - effect.chance)]
        };
        for (change, likelihood) in outcomes.into_iter().filter(|&(_, likelihood)| likelihood > 0.0)
        {
            for (sum, chance) in &sums {
                *next.entry(sum + change).or_default() += chance * likelihood;
            }
        }
        sums = next;
    }
    (sums, is_exact)
}
