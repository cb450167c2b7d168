//! What follows from the plans and from where the pointer is. It takes paths and dry runs to work
//! out, so it is kept until one of them changes.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;

use super::{
    odds::Odds,
    planner::{Edit, Planner, Tool},
};
use crate::{
    client::board::Cursor,
    grid::Cell,
    odds::{DryRun, Forecast, Prospect},
    rules::{
        Dice, Refusal,
        tactics::{Event, Obstacle, Order, UnitId},
    },
    standing::{self, Command},
};

/// For a larger selection, working out every path at each move of the mouse would lag.
const MOST_PREVIEWED: usize = 24;

#[derive(Resource, Default)]
pub struct Outlook {
    basis: Option<Basis>,
    pointer: Option<(Cell, Tool, BTreeSet<UnitId>)>,
    /// This round's orders, as far as the viewer knows or supposes them.
    pub orders: BTreeMap<UnitId, Order>,
    pub clashes: Vec<(Cell, Clash)>,
    /// In a what-if or a puzzle.
    pub forecast: Option<Forecast>,
    /// Where any enemy can strike, if that is wanted.
    pub threats: BTreeSet<Cell>,
    pub can_march: bool,
    pub pointed: Pointed,
}

#[derive(PartialEq)]
struct Basis {
    edits: u64,
    drafted: Vec<Order>,
    what_if: bool,
    shows_threats: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Clash {
    Contest,
    Blocked,
    /// It depends on someone else.
    MayStall,
}

/// What a click would do now.
#[derive(Default)]
pub struct Pointed {
    pub command: Option<Command>,
    pub refusal: Option<Refusal>,
    pub edit: Edit,
    /// The orders that would then follow for the units of the `edit`.
    pub orders: Vec<Order>,
    pub odds: Option<Odds>,
    /// Where the enemy under the pointer can strike.
    pub threat: Vec<Cell>,
}

impl Outlook {
    pub fn order(&self, unit: UnitId) -> Order {
        self.orders.get(&unit).copied().unwrap_or(Order::hold(unit))
    }

    pub fn prospect(&self, unit: UnitId) -> Option<&Prospect> {
        self.forecast.as_ref()?.units.get(&unit)
    }

    fn new(planner: &Planner<'_, '_>, basis: Basis) -> Self {
        let (rules, battle) = (planner.rules(), planner.battle());
        let guessed = standing::orders(rules, battle, &planner.guessed_plans());
        let others = guessed.iter().chain(rules.shown_orders(battle));
        let orders = basis.drafted.iter().copied().chain(others);
        let mut outlook = Self { orders: orders.map(|it| (it.unit, it)).collect(), ..default() };
        if basis.what_if || planner.is_puzzle() {
            outlook.forecast =
                Forecast::new(rules, battle, &outlook.orders.values().copied().collect()).ok();
        }
        if !basis.what_if {
            outlook.clashes = clashes(planner, &outlook.orders);
        }
        if basis.shows_threats {
            let enemies = battle.units().filter(|&(unit, _)| planner.is_enemy(unit));
            outlook.threats =
                enemies.flat_map(|(it, _)| standing::threatened_cells(rules, battle, it)).collect();
        }
        Self { can_march: planner.can_march(), basis: Some(basis), ..outlook }
    }

    fn point_at(&self, planner: &Planner<'_, '_>, cell: Cell) -> Result<Pointed, Refusal> {
        let (rules, battle) = (planner.rules(), planner.battle());
        let Some(command) = planner.command_for_click(cell, false)? else {
            let is_threat = |&unit: &UnitId| planner.is_enemy(unit) && !planner.is_puzzle();
            let enemy = rules.occupant(battle, cell).filter(is_threat);
            let threat = enemy.map(|unit| standing::threatened_cells(rules, battle, unit));
            return Ok(Pointed { threat: threat.unwrap_or_default(), ..default() });
        };
        if planner.state.selected.len() > MOST_PREVIEWED {
            return Ok(Pointed { command: Some(command), ..default() });
        }
        let edit = planner.edit(command)?;
        let mut plans = planner.commanded_plans();
        plans.extend(edit.iter().map(|(unit, queue)| (*unit, queue)));
        let planned = standing::orders(rules, battle, &plans);
        let order = |&(unit, _): &(UnitId, _)| {
            planned.iter().find(|it| it.unit == unit).unwrap_or(Order::hold(unit))
        };
        let orders: Vec<_> = edit.iter().map(order).collect();
        let is_attack = !matches!(command, Command::Walk(_) | Command::AttackMove(_));
        let odds = if is_attack && self.forecast.is_none() {
            Odds::new(planner, self, &orders, cell)
        } else {
            None
        };
        Ok(Pointed { command: Some(command), edit, orders, odds, ..default() })
    }
}

pub fn update(planner: Planner, cursor: Res<Cursor>, mut outlook: ResMut<Outlook>) {
    if planner.session.viewer.is_none() {
        *outlook = Outlook::default();
        return;
    }
    let state = &planner.state;
    let drafted = planner.drafted().collect();
    let basis = Basis {
        edits: state.edits,
        drafted,
        what_if: state.what_if,
        shows_threats: state.shows_threats,
    };
    if outlook.basis.as_ref() != Some(&basis) {
        *outlook = Outlook::new(&planner, basis);
    }
    let cell =
        cursor.cell.filter(|_| planner.session.active.is_some() && cursor.selection_box.is_none());
    let pointer = cell.map(|cell| (cell, state.tool, state.selected.clone()));
    if outlook.pointer != pointer {
        let pointed = cell.map_or(Ok(default()), |cell| outlook.point_at(&planner, cell));
        outlook.pointed = pointed.unwrap_or_else(|why| Pointed { refusal: Some(why), ..default() });
        outlook.pointer = pointer;
    }
}

/// Runs the real movement on the orders that are known, with everyone else standing still.
fn clashes(planner: &Planner<'_, '_>, orders: &BTreeMap<UnitId, Order>) -> Vec<(Cell, Clash)> {
    let moves = orders.values().filter(|order| order.step.is_some()).map(|it| it.attacking(None));
    let mut events = Vec::new();
    DryRun::new(planner.rules(), planner.battle()).run(moves, Dice(0), &mut events);
    let may_leave = |unit| {
        !planner.is_puzzle()
            && (planner.is_enemy(unit) || orders.get(&unit).is_some_and(|it| it.step.is_some()))
    };
    let clash = |event| match event {
        Event::LostContest { cell, .. } => Some((cell, Clash::Contest)),
        Event::Blocked { at, by: Obstacle::Unit(other), .. } if may_leave(other) => {
            Some((at, Clash::MayStall))
        }
        Event::Blocked { at, .. } => Some((at, Clash::Blocked)),
        _ => None,
    };
    events.into_iter().filter_map(clash).collect()
}
