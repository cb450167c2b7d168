//! "Go on until contact": against bots, the quiet rounds of a march end by themselves.

use bevy::prelude::*;

use super::planner::Planner;
use crate::{
    client::{
        pacing::Pace,
        play::{BoardView, Mode, PlayIntent, Playback},
        ui::Dialogs,
    },
    report::goals,
    rules::tactics::{Event, Tactics},
    standing,
};

impl Planner<'_, '_> {
    /// Whether the player is alone with bots, has units on the move, and has nothing to decide.
    pub fn can_march(&self) -> bool {
        let (rules, battle) = (self.rules(), self.battle());
        let (Mode::Local, &[seat]) = (self.session.mode, &self.session.seats[..]) else {
            return false;
        };
        rules.prompt(battle).is_none()
            && !self.is_puzzle()
            && self.drafted().any(|order| self.is_own(order.unit) && order.step.is_some())
            && !standing::in_contact(rules, battle, rules.header.team(seat))
            && goals::brinks(rules, battle).is_empty()
    }
}

pub fn go_on(
    mut planner: Planner,
    (playback, dialogs): (Res<Playback<Tactics>>, Res<Dialogs>),
    (mut intents, mut pace): (MessageWriter<PlayIntent>, ResMut<Pace>),
    mut ended: Local<Option<u32>>,
) {
    if !dialogs.is_empty() || !playback.is_rolling() || planner.game.current().outcome().is_some() {
        planner.state.is_marching = false;
    }
    let round = planner.game.current().next_turn();
    if !planner.state.is_marching {
        *ended = None;
    }
    if !planner.state.is_marching || planner.session.active.is_none() || *ended == Some(round) {
        return;
    }
    // Once under way, it also stops for any news, and for a march that has got stuck.
    let was_plain = playback.last_shown().is_none_or(|last| {
        let is_own_step =
            |it: &Event| matches!(*it, Event::Moved { unit, .. } if planner.is_own(unit));
        last.events.iter().all(Tactics::is_routine) && last.events.iter().any(is_own_step)
    });
    if planner.can_march() && (was_plain || ended.is_none()) {
        intents.write(PlayIntent::EndTurn);
        *ended = Some(round);
    } else {
        planner.state.is_marching = false;
    }
    pace.keep_going();
}
