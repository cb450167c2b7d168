//! The phases and system sets that every ruleset goes through.

use std::marker::PhantomData;

use bevy::{prelude::*, state::app::StatesPlugin};

use super::{Game, Owner, Position, saving};
use crate::{
    bots::Strategy,
    rules::{Ruleset, SeatId},
};

/// What the match is doing. It follows the [`Game`], one frame behind.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// There is no match.
    #[default]
    Idle,
    /// Seats are giving orders.
    Planning,
    /// A turn resolves: within this one frame, unless a run condition holds it back.
    Resolving,
    /// The match has a result.
    Over,
}

/// The parts of a turn, which run in this order in `Update`. A run condition on any of them, or on a
/// [`Stage`], holds the match at that point, say for an animation.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TurnSet {
    /// While planning: the place to give orders. Bots think here.
    Plan,
    /// While planning: takes the orders once all are confirmed.
    Commit,
    /// While resolving: holds the [`Stage`]s.
    Resolve,
    /// While resolving: ends the turn and writes [`TurnResolved`].
    Judge,
}

/// One of the ruleset's [stages](crate::rules::Ruleset::STAGES), by name. Those of Tactics are
/// `move`, `attack` and `damage`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stage(pub &'static str);

/// A turn has been played; [`Game::events`] tells what happened.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TurnResolved {
    /// Its number, from 1.
    pub turn: u32,
}

/// One event of a turn. They come in order, each in the [`Stage`] in which it happens or in
/// [`TurnSet::Judge`].
#[derive(Message, Debug)]
#[non_exhaustive]
pub struct Happened<R: Ruleset> {
    /// The turn's number, from 1.
    pub turn: u32,
    /// What happened.
    pub event: R::Event,
}

/// A player has given up.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resigned {
    /// The player.
    pub seat: SeatId,
}

/// The engine's own work, for its other plugins to order themselves by.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Core {
    Stage(usize),
    Judge,
    /// In `Last`, so before the frame is drawn.
    Save,
}

/// Runs matches of `R`. [`TacticsPlugin`](super::TacticsPlugin) and
/// [`ReactorPlugin`](super::ReactorPlugin) add this and their entities.
pub struct MatchPlugin<R>(PhantomData<fn(R)>);

impl<R> Default for MatchPlugin<R> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<R: Strategy> Plugin for MatchPlugin<R> {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<PhasesPlugin>() {
            app.add_plugins(PhasesPlugin);
        }
        app.add_message::<Happened<R>>();
        app.add_systems(
            Update,
            (
                run_bots::<R>.in_set(TurnSet::Plan),
                commit::<R>.in_set(TurnSet::Commit),
                judge::<R>.in_set(Core::Judge),
            ),
        );
        app.add_systems(
            Last,
            (
                saving::save::<R>.in_set(Core::Save),
                write_resignations::<R>,
                follow_game::<R>.after(suppose_idle),
            ),
        );
        for (index, &name) in R::STAGES.iter().enumerate() {
            let resolve = move |mut game: If<ResMut<Game<R>>>, mut happened: MessageWriter<_>| {
                let turn = game.current().next_turn();
                game.referee.resolve(index);
                write_events(&mut game, turn, &mut happened);
            };
            app.configure_sets(Update, Stage(name).in_set(TurnSet::Resolve));
            app.add_systems(Update, resolve.in_set(Stage(name)).in_set(Core::Stage(index)));
        }
        for &[earlier, later] in R::STAGES.array_windows() {
            app.configure_sets(Update, Stage(earlier).before(Stage(later)));
        }
    }
}

/// What all rulesets in an app share.
struct PhasesPlugin;

impl Plugin for PhasesPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<StatesPlugin>() {
            app.add_plugins(StatesPlugin);
        }
        app.init_state::<Phase>().add_systems(Last, suppose_idle);
        app.add_message::<TurnResolved>().add_message::<Resigned>();
        app.register_type::<Owner>().register_type::<Position>();
        let planning =
            (TurnSet::Plan, TurnSet::Commit).chain().distributive_run_if(in_state(Phase::Planning));
        let resolving = (TurnSet::Resolve, TurnSet::Judge)
            .chain()
            .distributive_run_if(in_state(Phase::Resolving));
        app.configure_sets(Update, (planning, resolving).chain());
        app.configure_sets(Update, Core::Judge.in_set(TurnSet::Judge));
    }
}

fn suppose_idle(mut next: ResMut<NextState<Phase>>) {
    NextState::set_if_neq(&mut next, Phase::Idle);
}

fn follow_game<R: Strategy>(game: If<Res<Game<R>>>, mut next: ResMut<NextState<Phase>>) {
    let phase = match game.current().outcome() {
        _ if game.referee.is_resolving() => Phase::Resolving,
        Some(_) => Phase::Over,
        None => Phase::Planning,
    };
    NextState::set_if_neq(&mut next, phase);
}

fn run_bots<R: Strategy>(mut game: If<ResMut<Game<R>>>) {
    if game.referee.bots_due().next().is_some() {
        let Game { referee, bots, .. } = &mut **game;
        bots.run(referee);
    }
}

fn commit<R: Strategy>(mut game: If<ResMut<Game<R>>>) {
    if game.can_commit() {
        game.commit();
    }
}

fn judge<R: Strategy>(
    mut game: If<ResMut<Game<R>>>,
    mut happened: MessageWriter<Happened<R>>,
    mut resolved: MessageWriter<TurnResolved>,
) {
    let turn = game.current().next_turn();
    if game.referee.judge() {
        write_events(&mut game, turn, &mut happened);
        resolved.write(TurnResolved { turn });
    }
}

fn write_events<R: Ruleset>(
    game: &mut Game<R>,
    turn: u32,
    happened: &mut MessageWriter<Happened<R>>,
) {
    let new = &game.events()[game.events_written..];
    happened.write_batch(new.iter().map(|event| Happened { turn, event: event.clone() }));
    game.events_written = game.events().len();
}

fn write_resignations<R: Ruleset>(
    mut game: If<ResMut<Game<R>>>,
    mut resigned: MessageWriter<Resigned>,
) {
    let new = game.current().resigned().skip(game.resignations_written);
    let written = resigned.write_batch(new.map(|seat| Resigned { seat })).len();
    if written > 0 {
        game.resignations_written += written;
    }
}
