//! Records each turn as soon as it is judged.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use serde_json::{Value, json};

use super::{Game, TurnResolved, plugin::Core};
use crate::{
    bots::Strategy,
    files::{
        Error, Format,
        record::{Loaded, Recorder},
    },
    rules::{Match, Seed},
};

/// Run this schedule to save the queued orders in the middle of planning.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SaveNow;

/// While this resource exists, the match is recorded.
#[derive(Resource)]
pub struct Autosave {
    pub recorder: Recorder,
    /// Why the last save failed. The next one tries again, with nothing lost.
    pub failure: Option<Error>,
    /// The plans that reading the record would give.
    plans: Value,
    /// Whether there is anything worth a file yet.
    has_content: bool,
}

impl Autosave {
    pub fn new(recorder: Recorder, plans: Option<Value>) -> Self {
        Self { recorder, failure: None, plans: plans.unwrap_or(json!([])), has_content: false }
    }

    pub(super) fn set_plans(&mut self, plans: Value) {
        if plans != self.plans {
            self.recorder.plans(plans.clone());
            (self.plans, self.has_content) = (plans, true);
        }
    }
}

impl<R: Format> From<Loaded<R>> for Game<R> {
    fn from(loaded: Loaded<R>) -> Self {
        let mut game = Self::carry_on(loaded.game, loaded.turns, Some(loaded.seed), loaded.seats);
        game.saved_plans = loaded.plans;
        game
    }
}

impl<R: Format> Game<R> {
    /// The match as it stood after so many turns, to go on with `seed`.
    pub(crate) fn to_loaded(&self, seed: Seed, turns: usize) -> Loaded<R> {
        let rules = self.current().rules();
        let mut loaded = Loaded::fresh(rules.clone(), seed, self.controllers().to_vec());
        loaded.turns = self.history()[..turns].to_vec();
        loaded.game = Match::retrace(rules.clone(), &loaded.turns, |_, _, _| {});
        loaded
    }
}

pub fn plugin<R: Format + Strategy>(app: &mut App) {
    if !app.is_plugin_added::<SavePlugin>() {
        app.add_plugins(SavePlugin);
    }
    app.add_systems(Update, gather_turn::<R>.in_set(Core::Gather));
}

struct SavePlugin;

impl Plugin for SavePlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, save.in_set(Core::Save)).add_systems(SaveNow, save);
    }
}

fn gather_turn<R: Format>(
    game: Option<Res<Game<R>>>,
    autosave: Option<ResMut<Autosave>>,
    mut resolved: MessageReader<TurnResolved>,
) {
    if resolved.read().last().is_some()
        && let Some((game, mut autosave)) = game.zip(autosave)
        && let Some(turn) = game.history().last()
    {
        autosave.recorder.turn(game.current(), turn);
        (autosave.plans, autosave.has_content) = (json!([]), true);
    }
}

pub(super) fn save(mut autosave: If<ResMut<Autosave>>) {
    if autosave.has_content {
        autosave.failure = autosave.recorder.save().err();
    }
}
