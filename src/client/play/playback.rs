//! Which moment of the match is on screen. It trails the engine, by an animation or by a rewind.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{BoardView, Mode, Session};
use crate::{
    client::{
        board::{Canvas, Layer, Viewport, centre},
        pacing::Pace,
        settings::Settings,
        theme::{self, Art, Liveries},
        ui::{Cursor, Dialog, Intent, PlayIntent},
    },
    engine::Game,
    rules::Match,
};

/// A slow frame slows the animation rather than skipping part of it.
const LONGEST_FRAME: f32 = 0.15;
/// Online, a guest this many turns behind skips animations to catch up.
const MOST_BEHIND: usize = 2;
const WAS_PLAYED: &str = "the engine has played this turn";

#[derive(Resource)]
pub struct Playback<R: BoardView> {
    /// After the turn being animated, if there is one.
    shown: Match<R>,
    /// The engine's positions after that, so that showing a turn does not play it again.
    ahead: VecDeque<Match<R>>,
    animation: Option<Animation<R>>,
    /// Whether it moves on to later turns by itself.
    is_rolling: bool,
    /// By turn, from the first.
    pub events: Vec<Vec<R::Event>>,
    /// By turn, from before the first.
    pub strengths: Vec<Vec<u64>>,
}

struct Animation<R: BoardView> {
    before: R::State,
    time: f32,
    duration: f32,
}

/// What a view draws.
pub struct Scene<'a, R: BoardView> {
    /// During an animation, the position before its turn.
    pub state: &'a R::State,
    /// The events being animated, and the seconds since they began.
    pub events: &'a [R::Event],
    pub time: f32,
    pub liveries: &'a Liveries,
}

impl<R: BoardView> Playback<R> {
    /// Shows a match that has not begun.
    pub fn new(start: Match<R>) -> Self {
        Self {
            strengths: vec![start.rules().strengths(start.state())],
            events: Vec::new(),
            shown: start,
            ahead: VecDeque::new(),
            animation: None,
            is_rolling: true,
        }
    }

    /// Takes note of the turn that `game` has just played.
    pub fn add_turn(&mut self, game: &Match<R>, events: Vec<R::Event>) {
        self.events.push(events);
        self.strengths.push(game.rules().strengths(game.state()));
    }

    pub fn jump_to(&mut self, game: &Match<R>) {
        self.shown = game.clone();
    }

    /// The turns that have been shown to their end.
    pub fn turn(&self) -> usize {
        self.shown.turns_played() as usize - usize::from(self.is_animating())
    }

    pub fn state(&self) -> &R::State {
        self.animation.as_ref().map_or(self.shown.state(), |animation| &animation.before)
    }

    pub fn is_animating(&self) -> bool {
        self.animation.is_some()
    }

    pub fn is_rolling(&self) -> bool {
        self.is_rolling
    }

    /// Whether it shows the position that the engine has.
    pub fn is_live(&self) -> bool {
        self.turn() == self.events.len()
    }

    fn seek(&mut self, game: &Game<R>, turn: usize) {
        let turn = turn.min(self.events.len());
        if turn != self.shown.turns_played() as usize {
            self.ahead.clear();
            self.shown = Match::new(game.current().rules().clone());
            for played in &game.history()[..turn] {
                self.shown.play(played, &mut ()).expect(WAS_PLAYED);
            }
        }
        self.animation = None;
        self.is_rolling = self.is_live();
    }

    fn animate_next(&mut self, game: &Game<R>) {
        self.animation = None;
        let index = self.turn();
        let Some(events) = self.events.get(index) else { return };
        self.animation = Some(Animation {
            before: self.shown.state().clone(),
            time: 0.0,
            duration: R::duration(events),
        });
        match self.ahead.pop_front() {
            Some(position) => self.shown = position,
            None => self.shown.play(&game.history()[index], &mut ()).expect(WAS_PLAYED),
        }
    }
}

pub fn control<R: BoardView>(
    mut intents: MessageReader<Intent>,
    game: Res<Game<R>>,
    mut playback: ResMut<Playback<R>>,
    mut settings: ResMut<Settings>,
    mut viewport: ResMut<Viewport>,
) {
    for intent in intents.read() {
        let &Intent::Play(intent) = intent else { continue };
        let turns = playback.events.len();
        match intent {
            PlayIntent::Seek(turn) => playback.seek(&game, turn),
            PlayIntent::Scrub(fraction) => {
                playback.seek(&game, (fraction * turns as f32).round() as usize)
            }
            PlayIntent::StepForward => playback.animate_next(&game),
            PlayIntent::PlayOrPause => playback.is_rolling ^= true,
            PlayIntent::Skip => playback.animation = None,
            PlayIntent::Speed => settings.next_speed(),
            PlayIntent::Fit => viewport.fit_everything(),
            _ => {}
        }
    }
}

pub fn follow<R: BoardView>(
    game: Res<Game<R>>,
    mut playback: ResMut<Playback<R>>,
    mut session: ResMut<Session>,
    (time, settings): (Res<Time>, Res<Settings>),
    dialog: Option<Res<Dialog>>,
    mut pace: ResMut<Pace>,
) {
    if playback.events.len() < game.history().len() {
        let is_next =
            playback.shown.turns_played() as usize + playback.ahead.len() == playback.events.len();
        if is_next && playback.is_rolling {
            playback.ahead.push_back(game.current().clone());
        }
        playback.add_turn(game.current(), game.events().to_vec());
    }
    let is_far_behind = session.mode == Mode::Online
        && playback.is_rolling
        && playback.events.len() - playback.turn() > MOST_BEHIND;
    if let Some(animation) = &mut playback.animation {
        animation.time += time.delta_secs().min(LONGEST_FRAME) * settings.speed;
        if animation.time >= animation.duration
            || is_far_behind && game.current().outcome().is_none()
        {
            playback.animation = None;
        }
    }
    if playback.is_rolling && !playback.is_animating() {
        playback.animate_next(&game);
    }
    // Stepping up to the present picks the match up again, unless only bots play it.
    playback.is_rolling |=
        playback.is_live() && (!session.seats.is_empty() || session.mode == Mode::Online);
    let is_asking = matches!(dialog.as_deref(), Some(Dialog::Resign { .. }));
    session.is_holding = match session.mode {
        Mode::Local => !playback.is_live() || !playback.is_rolling || is_asking,
        Mode::Watch => true,
        Mode::Online => false,
    };
    if playback.is_animating() || !session.is_holding && game.referee.is_busy() {
        pace.keep_going();
    }
}

pub fn draw<R: BoardView>(
    (game, playback): (Res<Game<R>>, Res<Playback<R>>),
    session: Res<Session>,
    cursor: Res<Cursor>,
    mut canvas: ResMut<Canvas>,
) {
    let (events, time) = playback
        .animation
        .as_ref()
        .map_or((&[][..], 0.0), |it| (&playback.events[playback.turn()], it.time));
    game.current().rules().draw(
        &Scene { state: playback.state(), events, time, liveries: &session.liveries },
        &mut canvas,
    );
    if let (Some(cell), Some(_)) = (cursor.cell, session.active) {
        canvas.put(Layer::Order, Art::Frame, centre(cell), 1.0, Color::WHITE.with_alpha(0.8));
    }
    for &cell in &cursor.pointed_at {
        canvas.put(Layer::Effect, Art::Ring, centre(cell), 1.25, theme::ACCENT);
    }
}
