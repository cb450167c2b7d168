//! The planner's working state: the selection, the guesses, and what can be undone.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::puzzle::Hints;
use crate::{
    client::play::Session,
    engine::{Game, Mirror, Queue},
    grid::Cell,
    rules::{
        SeatId,
        tactics::{Action, Attack, Battle, Order, OrderQueue, Tactics, Target, UnitId},
    },
    standing::Plans,
};

/// What the next click on the board does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    /// Whatever suits what is clicked.
    #[default]
    Any,
    Walk,
    AttackMove,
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
    /// Goes up with every change to a queue or a guess.
    pub edits: u64,
    pub lessons_done: usize,
    /// Whether the player's last try was not what the lesson asks for.
    pub has_strayed: bool,
    pub hints: Hints,
    // These three outlast the round.
    pub skips_lessons: bool,
    pub shows_threats: bool,
    /// Whether quiet rounds end by themselves.
    pub is_marching: bool,
}

impl PlannerState {
    pub fn start(&mut self, owner: Option<(SeatId, u32)>) {
        let Self { skips_lessons, shows_threats, is_marching, edits, .. } = *self;
        *self = Self {
            owner,
            skips_lessons,
            shows_threats,
            is_marching,
            edits: edits + 1,
            ..default()
        };
    }

    pub fn can_cancel(&self) -> bool {
        self.is_marching || !self.selected.is_empty() || self.what_if
    }

    /// One step at a time.
    pub fn cancel(&mut self) {
        if self.is_marching {
            self.is_marching = false;
        } else if self.tool != Tool::Any {
            self.tool = Tool::Any;
        } else if !self.selected.is_empty() {
            self.selected.clear();
        } else {
            self.what_if = false;
        }
    }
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

    pub fn is_puzzle(&self) -> bool {
        self.rules().puzzle.is_some()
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

    pub fn commanded(&self) -> impl Iterator<Item = UnitId> {
        self.battle().units().map(|(id, _)| id).filter(|&id| self.commands(id))
    }

    fn own_plans(&self) -> impl Iterator<Item = (UnitId, &OrderQueue)> {
        let all = self.queues.iter().map(|(unit, queue)| (unit.id(), &queue.0));
        all.filter(|&(unit, _)| self.is_own(unit))
    }

    /// For every enemy, in a what-if.
    pub fn guessed_plans(&self) -> Plans<'_> {
        static NO_PLAN: LazyLock<OrderQueue> = LazyLock::new(OrderQueue::default);
        let enemies = self.commanded().filter(|_| self.state.what_if);
        enemies.map(|unit| (unit, self.state.guesses.get(&unit).unwrap_or(&NO_PLAN))).collect()
    }

    /// Those of the units that a click can select now.
    pub fn commanded_plans(&self) -> Plans<'_> {
        if self.state.what_if { self.guessed_plans() } else { self.own_plans().collect() }
    }

    /// The viewer's own plans and the guesses. Never anyone else's queues.
    pub fn plans(&self) -> Plans<'_> {
        self.own_plans().chain(self.guessed_plans()).collect()
    }

    /// This round's orders of the viewer's team.
    pub fn drafted(&self) -> impl Iterator<Item = Order> {
        let header = &self.rules().header;
        let team = self.session.viewer.map(|viewer| header.team(viewer));
        let seats = header.seat_ids().filter(move |&seat| Some(header.team(seat)) == team);
        seats.filter_map(|seat| self.game.drafted(seat)).flat_map(|orders| orders.iter())
    }

    /// Where the unit of `order` ends up if its step succeeds.
    pub fn destination(&self, order: &Order) -> Cell {
        let from = self.cell(order.unit);
        order.step.and_then(|step| self.rules().grid.step(from, step)).unwrap_or(from)
    }

    /// Whether `order` attacks a unit that is not in reach unless it moves.
    pub fn lies_in_wait(&self, order: &Order) -> bool {
        let (Some(Attack { action, target: Target::Unit(target) }), false) =
            (order.attack, self.is_puzzle())
        else {
            return false;
        };
        let (rules, from, to) = (self.rules(), self.destination(order), self.cell(target));
        let reach = rules.reach(rules.kind(order.unit), action);
        let is_in_reach = reach.is_some_and(|it| it.covers(rules.grid.distance(from, to)));
        // One that steps onto its target's cell is barred, and strikes from where it stands.
        from != to && target != order.unit && !(is_in_reach && rules.grid.sees(from, to))
    }

    /// Whether the player has yet to do anything, in a battle that is no tutorial or puzzle.
    pub fn is_new_to_the_battle(&self) -> bool {
        let state = &self.state;
        self.battle().rounds_played() == 0
            && self.rules().prompts.is_empty()
            && !self.is_puzzle()
            && state.undo.is_empty()
            && state.selected.is_empty()
            && !state.what_if
    }

    /// Puts the queues of `edit` in place, and returns the edit that reverses it.
    pub fn swap_in(&mut self, edit: Edit) -> Edit {
        self.state.edits += 1;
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

    /// Makes a change that can be undone, unless a lesson asks for something else.
    pub fn apply(&mut self, edit: Edit) {
        self.state.has_strayed = !self.lesson_admits(&edit);
        if self.state.has_strayed {
            return;
        }
        let reverse = self.swap_in(edit.clone());
        if reverse != edit {
            self.state.undo.push(reverse);
            self.state.redo.clear();
        }
    }
}
