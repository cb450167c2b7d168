//! Turns clicks and keys into standing orders.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::planner::{Edit, Planner, PlannerState, Tool};
use crate::{
    bots::{BotRng, Strategy},
    client::{
        board::{BoardInput, Cursor, Viewport, centre},
        cues::Cue,
        play::Proposal,
        sound::Sound,
        ui::Toast,
    },
    files::fresh_seed,
    grid::Cell,
    rules::{
        Refusal,
        tactics::{Order, OrderQueue, Orders, Tactics, Task, UnitId},
    },
    standing::{self, Command},
};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum PlanIntent {
    /// Take up a tool, or put it down again.
    Pick(Tool),
    HoldFire,
    Clear,
    SelectAll,
    SelectNext,
    SelectPrevious,
    /// Back out of whatever was begun last.
    Cancel,
    Undo,
    Redo,
    ShowThreats,
    WhatIf,
    Guess,
    GoOnUntilContact,
    /// In place of ending a turn whose lesson has not been done.
    Remind,
    /// Go on from a lesson that only has to be read.
    Next,
    SkipLessons,
}

/// Starts afresh for each seat and round, and takes in suggested orders.
pub fn keep_current(
    mut commands: Commands,
    mut planner: Planner,
    proposal: Option<Res<Proposal<Tactics>>>,
) {
    let (round, viewer) = (planner.game.current().next_turn(), planner.session.viewer);
    let is_stale = |&(seat, of): &_| of != round || viewer.is_some_and(|viewer| viewer != seat);
    if planner.session.is_added() {
        *planner.state = PlannerState { edits: planner.state.edits + 1, ..default() };
    }
    if planner.state.owner.as_ref().is_none_or(is_stale) {
        planner.state.start(viewer.map(|seat| (seat, round)));
    }
    if let (Some(Proposal(orders)), Some(_)) = (proposal.as_deref(), viewer) {
        let edit = planner.edit_for(orders, |unit| planner.is_own(unit));
        planner.apply(edit);
        commands.remove_resource::<Proposal<Tactics>>();
    }
}

pub fn click(
    mut inputs: MessageReader<BoardInput>,
    mut planner: Planner,
    (mut toast, mut cues): (ResMut<Toast>, MessageWriter<Cue>),
) {
    for &input in inputs.read() {
        planner.state.is_marching = false;
        if planner.session.active.is_none() {
            continue;
        }
        toast.clear();
        let done = match input {
            BoardInput::Click { cell, is_secondary, adds } => {
                planner.click(cell, is_secondary, adds)
            }
            BoardInput::Box { area, adds } => {
                let kept = if adds { planner.state.selected.clone() } else { default() };
                planner.select(|unit, cell| {
                    kept.contains(&unit) || area.inflate(0.3).contains(centre(cell))
                });
                Ok(Some(Sound::Select))
            }
        };
        match done {
            Ok(sound) => _ = cues.write_batch(sound.map(Cue::from)),
            Err(why) => {
                planner.state.has_strayed = true;
                toast.refuse(why);
            }
        }
    }
}

pub fn obey(
    mut intents: MessageReader<PlanIntent>,
    mut planner: Planner,
    mut toast: ResMut<Toast>,
    (mut cursor, mut viewport): (ResMut<Cursor>, ResMut<Viewport>),
) {
    for &intent in intents.read() {
        if intent == PlanIntent::Cancel {
            planner.state.cancel();
        }
        if planner.session.active.is_none() {
            continue;
        }
        planner.obey(intent).unwrap_or_else(|why| toast.refuse(why));
        if intent == PlanIntent::SkipLessons {
            let last = planner.rules().prompts.len();
            toast.tell(format!("Until round {last} is over, your units attack only when told to."));
        }
        if matches!(intent, PlanIntent::SelectNext | PlanIntent::SelectPrevious)
            && let Some(&unit) = planner.state.selected.first()
        {
            cursor.cell = Some(planner.cell(unit));
            viewport.reveal(planner.cell(unit));
        }
    }
}

impl Planner<'_, '_> {
    fn obey(&mut self, intent: PlanIntent) -> Result<(), Refusal> {
        match intent {
            PlanIntent::Pick(tool) if self.state.tool == tool => self.state.tool = Tool::Any,
            PlanIntent::Pick(tool) => self.state.tool = tool,
            PlanIntent::HoldFire => {
                self.apply(self.edit(Command::HoldFire(!self.is_holding_fire()))?)
            }
            PlanIntent::Clear => self.apply(self.edit(Command::Clear)?),
            PlanIntent::SelectAll => self.select(|_, _| true),
            PlanIntent::SelectNext => self.select_next(self.commanded().collect()),
            PlanIntent::SelectPrevious => {
                self.select_next(Vec::from_iter(self.commanded()).into_iter().rev().collect());
            }
            PlanIntent::Cancel => {}
            PlanIntent::Undo => {
                let reverse = self.state.undo.pop().map(|edit| self.swap_in(edit));
                self.state.redo.extend(reverse);
            }
            PlanIntent::Redo => {
                let reverse = self.state.redo.pop().map(|edit| self.swap_in(edit));
                self.state.undo.extend(reverse);
            }
            PlanIntent::ShowThreats => self.state.shows_threats ^= true,
            PlanIntent::WhatIf => {
                self.state.what_if ^= true;
                self.select(|_, _| false);
            }
            PlanIntent::Guess => {
                let game = self.game.current();
                let guess = |seat| {
                    Tactics::greedy(game.view(seat), &mut BotRng::new(fresh_seed(), seat, 0))
                };
                let guesses: Vec<Orders> = game.acting().map(guess).collect();
                let guesses = guesses.iter().flat_map(Orders::iter).collect();
                self.apply(self.edit_for(&guesses, |unit| self.is_enemy(unit)));
            }
            PlanIntent::GoOnUntilContact => self.state.is_marching = true,
            PlanIntent::Remind => self.state.has_strayed = true,
            PlanIntent::Next if self.task() == Some(Task::Read) => {
                self.state.lessons_done += 1;
                self.state.has_strayed = false;
            }
            PlanIntent::Next => {}
            PlanIntent::SkipLessons => self.state.skips_lessons = true,
        }
        Ok(())
    }

    pub fn is_holding_fire(&self) -> bool {
        let plans = self.plans();
        self.state.selected.iter().all(|unit| plans.get(unit).is_some_and(|it| it.holds_fire))
    }

    /// The edit that gives `orders` to the `wanted` units. A standing order that yields
    /// just that is kept.
    fn edit_for(&self, orders: &Orders, wanted: impl Fn(UnitId) -> bool) -> Edit {
        let (rules, battle) = (self.rules(), self.battle());
        let by_unit = |orders: &Orders| -> BTreeMap<_, _> {
            let holds = battle.units().map(|(unit, _)| Order::hold(unit));
            holds.chain(orders.iter()).map(|order| (order.unit, order)).collect()
        };
        let planned = by_unit(&standing::orders(rules, battle, &self.plans()));
        let is_new = |order: &Order| wanted(order.unit) && planned.get(&order.unit) != Some(order);
        let changed = by_unit(orders).into_values().filter(is_new);
        changed.map(|order| (order.unit, OrderQueue::of(rules, battle, order))).collect()
    }

    fn select(&mut self, is_wanted: impl Fn(UnitId, Cell) -> bool) {
        let chosen = self.commanded().filter(|&unit| is_wanted(unit, self.cell(unit)));
        self.state.selected = chosen.collect();
        self.state.tool = Tool::Any;
    }

    /// Selects the next of `units` that has no plan, or the next of all once every unit has one.
    fn select_next(&mut self, mut units: Vec<UnitId>) {
        let plans = self.plans();
        let current = units.iter().position(|unit| self.state.selected.contains(unit));
        units.rotate_left(current.map_or(0, |place| place + 1));
        let idle = units.iter().find(|unit| plans.get(unit).is_none_or(|plan| plan.is_empty()));
        let next = idle.or(units.first()).copied();
        self.select(|unit, _| Some(unit) == next);
    }

    /// Gives the sound of what it has done, if anything.
    fn click(
        &mut self,
        cell: Cell,
        is_secondary: bool,
        adds: bool,
    ) -> Result<Option<Sound>, Refusal> {
        if let Some(command) = self.command_for_click(cell, is_secondary)? {
            self.apply(self.edit(command)?);
            if self.state.has_strayed {
                return Ok(Some(Sound::Refuse));
            }
            self.state.tool = Tool::Any;
            return Ok(Some(Sound::Order));
        }
        let occupant = self.rules().occupant(self.battle(), cell);
        let clicked = occupant.filter(|&unit| !is_secondary && self.commands(unit));
        self.state.has_strayed = !self.lesson_admits_selecting(clicked);
        if self.state.has_strayed {
            return Ok(Some(Sound::Refuse));
        }
        let Some(unit) = clicked else { return Ok(None) };
        // In a lesson, a second click on a unit does not let go of it.
        let is_led = self.is_led();
        let selected = &mut self.state.selected;
        if is_led || !adds && !selected.iter().eq([&unit]) {
            selected.clear();
        }
        if !selected.remove(&unit) {
            selected.insert(unit);
        }
        Ok(Some(Sound::Select))
    }

    /// What a click on `cell` tells the selected units. `None` if it selects, or does nothing.
    pub fn command_for_click(
        &self,
        cell: Cell,
        is_secondary: bool,
    ) -> Result<Option<Command>, Refusal> {
        let Some(&first) = self.state.selected.first() else { return Ok(None) };
        let rules = self.rules();
        let occupant = rules.occupant(self.battle(), cell).filter(|_| !is_secondary);
        let foe = occupant.filter(|&other| rules.team(other) != rules.team(first));
        Ok(Some(match (self.state.tool, occupant, foe) {
            (Tool::Any, Some(unit), _) if self.commands(unit) => return Ok(None),
            (Tool::Aim(action), Some(target), _) => {
                Command::Attack { target, action: Some(action) }
            }
            (Tool::Aim(action), None, _) => Command::AttackCell { cell, action: Some(action) },
            _ if is_secondary => Command::AttackCell { cell, action: None },
            (Tool::Chase, _, Some(quarry)) => Command::Chase(quarry),
            (Tool::Chase, _, None) => return Err(Refusal::new("only an enemy can be chased")),
            (Tool::Any, _, Some(target)) => Command::Attack { target, action: None },
            (Tool::AttackMove, ..) => Command::AttackMove(cell),
            (Tool::Any | Tool::Walk, ..) => Command::Walk(cell),
        }))
    }

    /// What `command` would make of the selected units' queues.
    pub fn edit(&self, command: Command) -> Result<Edit, Refusal> {
        let group = Vec::from_iter(self.state.selected.iter().copied());
        standing::command(self.rules(), self.battle(), &self.commanded_plans(), &group, command)
    }
}
