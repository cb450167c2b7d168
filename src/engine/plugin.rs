//! The phases and system sets that every ruleset goes through.

use std::marker::PhantomData;

use bevy::{prelude::*, state::app::StatesPlugin};

use super::Game;
use crate::bots::Strategy;

/// What the match is doing. It follows the [`Game`], one frame behind.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// There is no match.
    #[default]
    Idle,
    /// Seats are giving orders.
    Planning,
    /// A turn resolves, within this one frame.
    Resolving,
    /// The match has a result.
    Over,
}

/// The parts of a turn, which run in this order in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TurnSet {
    /// While planning: the place to give orders. Bots think here.
    Plan,
    /// While planning: takes the orders once all are confirmed. A run condition on this set holds
    /// the match back, say for an animation.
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

/// The engine's own work within each public set, for its other plugins to order themselves by.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Core {
    Commit,
    Stage(usize),
    Judge,
    /// After the judgement: what a save needs is gathered, and then saved.
    Gather,
    Save,
}

/// Runs matches of `R`. For Tactics, [`TacticsPlugin`](super::TacticsPlugin) adds unit entities.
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
        app.add_systems(
            Update,
            (
                run_bots::<R>.in_set(TurnSet::Plan),
                commit::<R>.in_set(Core::Commit),
                judge::<R>.in_set(Core::Judge),
            ),
        );
        app.add_systems(Last, follow_game::<R>.after(suppose_idle));
        for (index, &name) in R::STAGES.iter().enumerate() {
            let resolve = move |mut game: If<ResMut<Game<R>>>| game.resolve(index);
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
        app.init_state::<Phase>().add_message::<TurnResolved>().add_systems(Last, suppose_idle);
        let planning =
            (TurnSet::Plan, TurnSet::Commit).chain().distributive_run_if(in_state(Phase::Planning));
        let resolving = (TurnSet::Resolve, TurnSet::Judge)
            .chain()
            .distributive_run_if(in_state(Phase::Resolving));
        app.configure_sets(Update, (planning, resolving).chain());
        app.configure_sets(Update, Core::Commit.in_set(TurnSet::Commit));
        app.configure_sets(
            Update,
            (Core::Judge, Core::Gather, Core::Save).chain().in_set(TurnSet::Judge),
        );
    }
}

fn suppose_idle(mut next: ResMut<NextState<Phase>>) {
    NextState::set_if_neq(&mut next, Phase::Idle);
}

fn follow_game<R: Strategy>(game: If<Res<Game<R>>>, mut next: ResMut<NextState<Phase>>) {
    let phase = match game.current().outcome() {
        _ if game.is_resolving() => Phase::Resolving,
        Some(_) => Phase::Over,
        None => Phase::Planning,
    };
    NextState::set_if_neq(&mut next, phase);
}

fn run_bots<R: Strategy>(mut game: If<ResMut<Game<R>>>) {
    if game.is_busy() {
        game.run_bots();
    }
}

fn commit<R: Strategy>(mut game: If<ResMut<Game<R>>>) {
    if game.is_busy() {
        game.commit();
    }
}

fn judge<R: Strategy>(mut game: If<ResMut<Game<R>>>, mut resolved: MessageWriter<TurnResolved>) {
    if game.judge() {
        resolved.write(TurnResolved { turn: game.current().turns_played() });
    }
}
