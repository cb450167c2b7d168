//! The planner's working state: the selection, the guesses, and what can be undone.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    client::play::Session,
    engine::{Game, Mirror, Queue},
    grid::Cell,
    rules::{
        SeatId,
        tactics::{Action, Battle, Order, OrderQueue, Orders, Tactics, UnitId},
    },
};

/// What the next click on the board does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    /// Whatever suits what is clicked.
    #[default]
    Any,
    Walk,
    Aim(Action),
    Chase,
}

pub type Edit = Vec<(UnitId, OrderQueue)>;

/// It lasts for one seat's planning of one round.
#[derive(Resource, Default)]
pub struct PlannerState {
    pub owner: Option<(SeatId, u32)>,
    pub selected: BTreeSet<UnitId>,
    pub tool: Tool,
    /// Whether clicks command the enemy's units, as guesses.
    pub what_if: bool,
    /// Kept apart from the units' own queues, which at a shared screen hold their real orders.
    pub guesses: BTreeMap<UnitId, OrderQueue>,
    pub undo: Vec<Edit>,
    pub redo: Vec<Edit>,
}

#[derive(SystemParam)]
pub struct Planner<'w, 's> {
    pub game: Res<'w, Game<Tactics>>,
    pub session: Res<'w, Session>,
    pub state: ResMut<'w, PlannerState>,
    queues: Query<'w, 's, (&'static Mirror, &'static mut Queue)>,
}

impl Planner<'_, '_> {
    pub fn rules(&self) -> &Tactics {
        self.game.current().rules()
    }

    pub fn battle(&self) -> &Battle {
        self.game.current().state()
    }

    pub fn cell(&self, unit: UnitId) -> Cell {
        self.battle().unit(unit).map(|unit| unit.at).unwrap_or_default()
    }

    pub fn is_own(&self, unit: UnitId) -> bool {
        self.session.viewer == Some(self.rules().owner(unit))
    }

    pub fn is_enemy(&self, unit: UnitId) -> bool {
        self.session
            .viewer
            .is_none_or(|seat| self.rules().header.team(seat) != self.rules().team(unit))
    }

    /// Whether a click can select it now.
    pub fn commands(&self, unit: UnitId) -> bool {
        if self.state.what_if { self.is_enemy(unit) } else { self.is_own(unit) }
    }

    /// The viewer's own plans and, in a what-if, the guesses. Never anyone else's queues.
    pub fn plans(&self) -> BTreeMap<UnitId, &OrderQueue> {
        let own = self
            .queues
            .iter()
            .filter(|(unit, _)| self.is_own(unit.id()))
            .map(|(unit, queue)| (unit.id(), &queue.0));
        let guesses = self
            .state
            .guesses
            .iter()
            .filter(|_| self.state.what_if)
            .map(|(&unit, queue)| (unit, queue));
        own.chain(guesses).filter(|(_, queue)| !queue.is_empty()).collect()
    }

    /// This round's orders as far as the viewer knows or supposes them.
    pub fn orders(&self) -> BTreeMap<UnitId, Order> {
        let team = self.rules().header.seat_ids().filter(|&seat| {
            self.session.viewer.is_some_and(|viewer| {
                self.rules().header.team(viewer) == self.rules().header.team(seat)
            })
        });
        let drafted = team.filter_map(|seat| self.game.drafted(seat)).flat_map(Orders::iter);
        let guesses = self.state.guesses.iter().filter(|_| self.state.what_if);
        let guessed = guesses.map(|(&unit, queue)| queue.order(self.rules(), self.battle(), unit));
        drafted.chain(guessed).map(|order| (order.unit, order)).collect()
    }

    /// Where the unit of `order` ends up if its step succeeds.
    pub fn destination(&self, order: &Order) -> Cell {
        let from = self.cell(order.unit);
        order.step.and_then(|step| self.rules().grid.step(from, step)).unwrap_or(from)
    }

    /// The viewer's units that have no plan.
    pub fn idle(&self) -> Vec<UnitId> {
        let plans = self.plans();
        self.battle()
            .units()
            .map(|(id, _)| id)
            .filter(|&id| self.is_own(id) && !plans.contains_key(&id))
            .collect()
    }

    /// Puts the queues of `edit` in place, and returns the edit that reverses it.
    pub fn swap_in(&mut self, edit: Edit) -> Edit {
        let mut queues: BTreeMap<_, _> = edit.into_iter().collect();
        for (&unit, queue) in &mut queues {
            if self.is_enemy(unit) {
                std::mem::swap(self.state.guesses.entry(unit).or_default(), queue);
            }
        }
        let (seat, rules) = (self.session.viewer, self.game.current().rules());
        for (unit, mut current) in
            self.queues.iter_mut().filter(|(unit, _)| Some(rules.owner(unit.id())) == seat)
        {
            if let Some(queue) = queues.get_mut(&unit.id()) {
                std::mem::swap(&mut current.0, queue);
            }
        }
        queues.into_iter().collect()
    }

    /// Makes a change that can be undone.
    pub fn apply(&mut self, edit: Edit) {
        let reverse = self.swap_in(edit.clone());
        if reverse != edit {
            self.state.undo.push(reverse);
            self.state.redo.clear();
        }
    }
}
