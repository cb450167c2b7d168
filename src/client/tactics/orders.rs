//! Turns clicks and keys into queued orders.

use bevy::prelude::*;

use super::planner::{Edit, Planner, PlannerState, Tool};
use crate::{
    bots::{BotRng, Strategy},
    client::{
        board::{Viewport, centre},
        play::Proposal,
        ui::{Cursor, Hotkey, Intent, PlanIntent, Toast},
    },
    files::fresh_seed,
    grid::Cell,
    rules::{
        Refusal,
        tactics::{Action, Order, OrderQueue, Orders, Tactics, Target, UnitId},
    },
};

/// Starts afresh for each seat and round, and takes in suggested orders.
pub fn keep_current(
    mut commands: Commands,
    mut planner: Planner,
    proposal: Option<Res<Proposal<Tactics>>>,
) {
    let round = planner.game.current().next_turn();
    let is_stale = |&(seat, of): &_| {
        of != round || planner.session.viewer.is_some_and(|viewer| viewer != seat)
    };
    if planner.state.owner.as_ref().is_none_or(is_stale) || planner.session.is_added() {
        *planner.state =
            PlannerState { owner: planner.session.viewer.map(|seat| (seat, round)), ..default() };
    }
    if let (Some(Proposal(orders)), Some(_)) = (proposal.as_deref(), planner.session.viewer) {
        let edit = planner.edit_for(orders, |unit| planner.is_own(unit));
        planner.apply(edit);
        commands.remove_resource::<Proposal<Tactics>>();
    }
}

pub fn give_orders(
    mut intents: MessageReader<Intent>,
    mut planner: Planner,
    mut toast: ResMut<Toast>,
    mut cursor: ResMut<Cursor>,
    mut viewport: ResMut<Viewport>,
) {
    for intent in intents.read() {
        if planner.session.active.is_none() {
            continue;
        }
        match *intent {
            Intent::Click { cell, secondary, shift } => {
                toast.clear();
                planner.click(cell, secondary, shift).unwrap_or_else(|why| toast.refuse(why));
            }
            Intent::Box(area) => planner.select(|cell| area.inflate(0.3).contains(centre(cell))),
            Intent::Key { key: Hotkey::Char('E'), .. } => planner.select(|_| true),
            Intent::Key { key: Hotkey::Char('N'), .. } => planner.select(|_| false),
            Intent::Key { key: Hotkey::Tab, shift } => {
                cursor.cell = planner.select_next(shift).or(cursor.cell);
                if let Some(cell) = cursor.cell {
                    viewport.reveal(cell);
                }
            }
            Intent::Plan(intent) => planner.command(intent).unwrap_or_else(|why| toast.refuse(why)),
            _ => {}
        }
    }
}

impl Planner<'_, '_> {
    fn command(&mut self, intent: PlanIntent) -> Result<(), Refusal> {
        let mut pick =
            |tool| self.state.tool = if self.state.tool == tool { Tool::Any } else { tool };
        match intent {
            PlanIntent::Walk => pick(Tool::Walk),
            PlanIntent::Aim(action) => pick(Tool::Aim(action)),
            PlanIntent::Chase => pick(Tool::Chase),
            PlanIntent::React => {
                let edit = self.edit_for_reaction()?;
                self.apply(edit);
                self.state.tool = Tool::Any;
            }
            PlanIntent::Clear => self.apply(
                self.state.selected.iter().map(|&unit| (unit, OrderQueue::default())).collect(),
            ),
            PlanIntent::Undo => {
                let reverse = self.state.undo.pop().map(|edit| self.swap_in(edit));
                self.state.redo.extend(reverse);
            }
            PlanIntent::Redo => {
                let reverse = self.state.redo.pop().map(|edit| self.swap_in(edit));
                self.state.undo.extend(reverse);
            }
            PlanIntent::WhatIf => {
                self.state.what_if ^= true;
                self.select(|_| false);
            }
            PlanIntent::Guess => {
                let game = self.game.current();
                let guess = |seat| {
                    Tactics::greedy(game.view(seat), &mut BotRng::new(fresh_seed(), seat, 0))
                };
                let guesses: Vec<Orders> = game.acting().map(guess).collect();
                self.apply(
                    self.edit_for(&guesses.iter().flat_map(Orders::iter).collect(), |unit| {
                        self.is_enemy(unit)
                    }),
                );
            }
        }
        Ok(())
    }

    /// Whether every selected unit that has a weapon attacks the nearest enemy with it.
    pub fn is_reacting(&self) -> bool {
        let plans = self.plans();
        let is_armed = |&&unit: &&UnitId| {
            self.rules().kind(unit).melee.is_some() || self.rules().kind(unit).ranged.is_some()
        };
        let target = |unit| Some(plans.get(unit)?.attack?.target);
        let mut armed = self.state.selected.iter().filter(is_armed).peekable();
        armed.peek().is_some() && armed.all(|unit| target(unit) == Some(Target::Nearest))
    }

    /// Has the selected units attack the nearest enemy, or takes that back if they all do.
    fn edit_for_reaction(&self) -> Result<Edit, Refusal> {
        let (rules, battle, plans) = (self.rules(), self.battle(), self.plans());
        let takes_back = self.is_reacting();
        unless_all_refused(self.state.selected.iter().map(|&unit| {
            let queue = plans.get(&unit).copied().cloned().unwrap_or_default();
            if takes_back {
                return Ok((unit, OrderQueue { attack: None, ..queue }));
            }
            let with =
                |action: Action| queue.attacking(rules, battle, unit, action.at(Target::Nearest));
            let armed = match self.state.tool {
                Tool::Aim(action) => with(action),
                _ if rules.kind(unit).ranged.is_none() => with(Action::Melee),
                _ => with(Action::Shoot).or_else(|why| with(Action::Melee).or(Err(why))),
            };
            Ok((unit, armed?))
        }))
    }

    /// The edit that gives exactly `orders` to the `wanted` units. A longer plan that begins with
    /// its unit's order is kept.
    fn edit_for(&self, orders: &Orders, wanted: impl Fn(UnitId) -> bool) -> Edit {
        let holds = self.battle().units().map(|(unit, _)| Order::hold(unit));
        let orders: std::collections::BTreeMap<_, _> =
            holds.chain(orders.iter()).map(|order| (order.unit, order)).collect();
        let (rules, battle, plans) = (self.rules(), self.battle(), self.plans());
        let is_planned = |order: &Order| {
            plans.get(&order.unit).is_some_and(|it| it.order(rules, battle, order.unit) == *order)
        };
        orders
            .into_values()
            .filter(|order| wanted(order.unit) && !is_planned(order))
            .map(|order| (order.unit, OrderQueue::of(rules, battle, order)))
            .collect()
    }

    fn select(&mut self, within: impl Fn(Cell) -> bool) {
        let chosen =
            self.battle().units().filter(|&(id, unit)| self.commands(id) && within(unit.at));
        self.state.selected = chosen.map(|(id, _)| id).collect();
        self.state.tool = Tool::Any;
    }

    /// Selects the next unit without orders, or the next of all once every unit has some.
    fn select_next(&mut self, backwards: bool) -> Option<Cell> {
        let plans = self.plans();
        let mut units: Vec<_> =
            self.battle().units().map(|(id, _)| id).filter(|&id| self.commands(id)).collect();
        if backwards {
            units.reverse();
        }
        let current = units.iter().position(|unit| self.state.selected.contains(unit));
        units.rotate_left(current.map_or(0, |place| place + 1));
        let cell =
            self.cell(*units.iter().find(|unit| !plans.contains_key(unit)).or(units.first())?);
        self.select(|other| other == cell);
        Some(cell)
    }

    /// Whether a plain click on `unit` would select it rather than attack it.
    fn would_select(&self, unit: UnitId) -> bool {
        self.state.tool == Tool::Any && self.commands(unit)
    }

    fn click(&mut self, cell: Cell, secondary: bool, shift: bool) -> Result<(), Refusal> {
        match self.rules().occupant(self.battle(), cell) {
            Some(unit) if !secondary && self.would_select(unit) => {
                let selected = &mut self.state.selected;
                if !shift && !selected.iter().eq([&unit]) {
                    selected.clear();
                }
                if !selected.remove(&unit) {
                    selected.insert(unit);
                }
            }
            _ if self.state.selected.is_empty() => {}
            _ => {
                let edit = self.edit_for_click(cell, secondary)?;
                self.apply(edit);
                self.state.tool = Tool::Any;
            }
        }
        Ok(())
    }

    /// What a click on `cell` would do to the selected units' queues. It is refused only if none of
    /// them can obey.
    pub fn edit_for_click(&self, cell: Cell, secondary: bool) -> Result<Edit, Refusal> {
        let (rules, battle, plans) = (self.rules(), self.battle(), self.plans());
        let occupant = rules.occupant(battle, cell);
        if occupant.is_some_and(|unit| !secondary && self.would_select(unit)) {
            return Ok(Vec::new());
        }
        let selected = &self.state.selected;
        let leader = selected
            .iter()
            .map(|&unit| self.cell(unit))
            .min_by_key(|&from| rules.grid.distance(from, cell))
            .unwrap_or(cell);
        let edits = selected.iter().map(|&unit| {
            let queue = plans.get(&unit).copied().cloned().unwrap_or_default();
            let is_foe = |other: &UnitId| rules.team(*other) != rules.team(unit);
            let edited = match (self.state.tool, occupant.filter(is_foe)) {
                (Tool::Aim(action), _) => self.aim(unit, &queue, Some(action), cell, secondary),
                _ if secondary => self.aim(unit, &queue, None, cell, true),
                (Tool::Chase, None) => Err(Refusal::new("only an enemy can be chased")),
                (Tool::Chase, Some(quarry)) => Ok(OrderQueue::chasing(quarry)),
                (Tool::Any, Some(foe)) if queue.path.is_empty() && !self.may_reach(unit, foe) => {
                    Ok(OrderQueue::chasing(foe))
                }
                (Tool::Any, Some(_)) => self.aim(unit, &queue, None, cell, false),
                (Tool::Any | Tool::Walk, _) => {
                    // A group keeps its formation, where the ground allows.
                    let place = rules.grid.shift(cell, rules.grid.offset(leader, self.cell(unit)));
                    queue.walking_to(
                        rules,
                        battle,
                        unit,
                        place.filter(|&it| rules.grid.is_open(it)).unwrap_or(cell),
                    )
                }
            };
            edited.map(|queue| (unit, queue))
        });
        unless_all_refused(edits)
    }

    /// Whether `foe` could be in range of a unit that stands still, if it took a step closer.
    fn may_reach(&self, unit: UnitId, foe: UnitId) -> bool {
        let rules = self.rules();
        let mut ranges =
            rules.actions(unit).filter_map(|action| rules.reach(rules.kind(unit), action));
        ranges.any(|reach| rules.grid.distance(self.cell(unit), self.cell(foe)) <= reach.range + 1)
    }

    /// With no `action` named, the first that is meant for enemies, is in range and can be afforded.
    fn aim(
        &self,
        unit: UnitId,
        queue: &OrderQueue,
        action: Option<Action>,
        cell: Cell,
        at_cell: bool,
    ) -> Result<OrderQueue, Refusal> {
        let (rules, battle) = (self.rules(), self.battle());
        let queue = OrderQueue { attack: None, chase: None, path: queue.path.clone() };
        let from = self.destination(&queue.order(rules, battle, unit));
        let target = rules
            .occupant(battle, cell)
            .filter(|_| !at_cell)
            .map_or(Target::Cell(rules.grid.offset(from, cell)), Target::Unit);
        let is_kind = |action| matches!(action, Action::Cast(spell) if rules.spell(spell).heal > 0 || rules.spell(spell).damage == 0);
        let mut actions: Vec<_> = rules.actions(unit).filter(|&it| !is_kind(it)).collect();
        actions.sort_by_key(|&it| {
            let reach = rules.reach(rules.kind(unit), it);
            (
                !reach.is_some_and(|reach| reach.covers(rules.grid.distance(from, cell))),
                queue.attacking(rules, battle, unit, it.at(target)).is_err(),
            )
        });
        queue.attacking(
            rules,
            battle,
            unit,
            action.or(actions.first().copied()).unwrap_or(Action::Melee).at(target),
        )
    }
}

/// The edits for the units that can obey, or the first refusal if none can.
fn unless_all_refused(
    edits: impl Iterator<Item = Result<(UnitId, OrderQueue), Refusal>>,
) -> Result<Edit, Refusal> {
    let (done, refused): (Vec<_>, Vec<_>) = edits.partition(Result::is_ok);
    if done.is_empty() { refused } else { done }.into_iter().collect()
}
