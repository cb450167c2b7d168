//! Which moment of the match is on screen. It trails the engine, by an animation or by a rewind.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{Account, BoardView, Mode, Reveal, Scene, Session};
use crate::{
    client::{
        board::{Canvas, Cursor, Layer, centre},
        cues::Cue,
        pacing::{Idle, Pace},
        settings::Settings,
        theme::{self, Art},
        ui::{Dialogs, Hover},
    },
    engine::Game,
    rules::{Match, Turn},
};

/// A slow frame slows the animation rather than skipping part of it.
const LONGEST_FRAME: f32 = 0.15;
/// Online, a guest this many turns behind skips animations to catch up.
pub(super) const MOST_BEHIND: usize = 2;
const WAS_PLAYED: &str = "the engine has played this turn";

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum PlaybackIntent {
    ToStart,
    ToPresent,
    StepBack,
    StepForward,
    /// The animation of the turn shown last.
    Replay,
    /// Show the position at this fraction of the match.
    Scrub(f32),
    PlayOrPause,
    /// The rest of this turn's animation.
    Skip,
    /// All animations from now on.
    SkipToEnd,
}

#[derive(Resource)]
pub struct Playback<R: BoardView> {
    /// After the turn being animated, if there is one.
    shown: Match<R>,
    /// The engine's positions after that, so that showing a turn does not play it again.
    ahead: VecDeque<Match<R>>,
    /// After the last of the `turns`.
    latest: R::State,
    animation: Option<Animation<R>>,
    /// Whether it moves on to later turns by itself.
    is_rolling: bool,
    is_hurrying: bool,
    pub turns: Vec<Played<R>>,
    /// By turn, from before the first.
    pub strengths: Vec<Vec<u64>>,
}

pub struct Played<R: BoardView> {
    pub events: Vec<R::Event>,
    pub account: Account,
}

pub struct Animation<R: BoardView> {
    pub before: R::State,
    reveal: Reveal<R::Script>,
    time: f32,
}

impl<R: BoardView> Animation<R> {
    pub fn new(rules: &R, before: R::State, events: &[R::Event]) -> Self {
        Self { reveal: rules.reveal(&before, events), before, time: 0.0 }
    }

    /// Moves on by a frame, and gives the cues that it has passed.
    pub fn advance(&mut self, frame: f32, speed: f32) -> impl Iterator<Item = Cue> {
        let passed = self.time..self.time + frame.min(LONGEST_FRAME) * speed;
        self.time = passed.end;
        self.reveal.cues.iter().filter(move |(at, _)| passed.contains(at)).map(|&(_, cue)| cue)
    }

    pub fn is_over(&self) -> bool {
        self.time >= self.reveal.duration
    }

    pub fn moment(&self) -> (&R::Script, f32) {
        (&self.reveal.script, self.time)
    }
}

impl<R: BoardView> Playback<R> {
    /// Shows a match that has not begun.
    pub fn new(start: Match<R>) -> Self {
        Self {
            strengths: vec![start.rules().strengths(start.state())],
            turns: Vec::new(),
            latest: start.state().clone(),
            shown: start,
            ahead: VecDeque::new(),
            animation: None,
            is_rolling: true,
            is_hurrying: false,
        }
    }

    /// Takes note of the turn that `game` has just played, which is among those of the `history`.
    pub fn add_turn(&mut self, game: &Match<R>, history: &[Turn<R>], events: Vec<R::Event>) {
        let before = std::mem::replace(&mut self.latest, game.state().clone());
        let account = game.rules().account(&before, &history[self.turns.len()], &events);
        self.turns.push(Played { events, account });
        self.strengths.push(game.rules().strengths(game.state()));
    }

    pub fn jump_to(&mut self, game: &Match<R>) {
        self.shown = game.clone();
    }

    /// The turns that have been shown to their end.
    pub fn turn(&self) -> usize {
        self.shown.turns_played() as usize - usize::from(self.is_animating())
    }

    /// The latest of those.
    pub fn last_shown(&self) -> Option<&Played<R>> {
        self.turns[..self.turn()].last()
    }

    pub fn state(&self) -> &R::State {
        self.animation.as_ref().map_or(self.shown.state(), |animation| &animation.before)
    }

    /// The parts of the animation that have begun.
    pub fn acts(&self) -> Vec<&'static str> {
        let Some(Animation { reveal, time, .. }) = &self.animation else { return Vec::new() };
        reveal.acts.iter().filter(|(start, _)| start <= time).map(|&(_, name)| name).collect()
    }

    pub fn is_animating(&self) -> bool {
        self.animation.is_some()
    }

    pub fn is_rolling(&self) -> bool {
        self.is_rolling
    }

    pub fn is_hurrying(&self) -> bool {
        self.is_hurrying
    }

    /// Whether it shows the position that the engine has.
    pub fn is_live(&self) -> bool {
        self.turn() == self.turns.len()
    }

    fn seek(&mut self, game: &Game<R>, turn: usize) {
        let turn = turn.min(self.turns.len());
        if turn != self.shown.turns_played() as usize {
            self.ahead.clear();
            self.shown = Match::new(game.current().rules().clone());
            for played in &game.history()[..turn] {
                self.shown.play(played, &mut ()).expect(WAS_PLAYED);
            }
        }
        (self.animation, self.is_hurrying) = (None, false);
        self.is_rolling = self.is_live();
    }

    fn animate_next(&mut self, game: &Game<R>) {
        self.animation = None;
        let index = self.turn();
        let Some(Played { events, .. }) = self.turns.get(index) else { return };
        if !self.is_hurrying {
            let before = self.shown.state().clone();
            self.animation = Some(Animation::new(&**self.shown.rules(), before, events));
        }
        match self.ahead.pop_front() {
            Some(position) => self.shown = position,
            None => self.shown.play(&game.history()[index], &mut ()).expect(WAS_PLAYED),
        }
    }
}

pub fn control<R: BoardView>(
    mut intents: MessageReader<PlaybackIntent>,
    game: Res<Game<R>>,
    mut playback: ResMut<Playback<R>>,
) {
    for &intent in intents.read() {
        let turns = playback.turns.len();
        match intent {
            PlaybackIntent::ToStart => playback.seek(&game, 0),
            PlaybackIntent::ToPresent => playback.seek(&game, turns),
            PlaybackIntent::StepBack => {
                let turn = playback.shown.turns_played().saturating_sub(1);
                playback.seek(&game, turn as usize);
            }
            PlaybackIntent::StepForward => playback.animate_next(&game),
            PlaybackIntent::Replay => {
                let (turn, was_rolling) = (playback.turn(), playback.is_rolling);
                playback.seek(&game, turn.saturating_sub(1));
                playback.animate_next(&game);
                playback.is_rolling = was_rolling;
            }
            PlaybackIntent::Scrub(fraction) => {
                playback.seek(&game, (fraction * turns as f32).round() as usize);
            }
            PlaybackIntent::PlayOrPause => playback.is_rolling ^= true,
            PlaybackIntent::Skip => playback.animation = None,
            PlaybackIntent::SkipToEnd => {
                (playback.animation, playback.is_hurrying, playback.is_rolling) =
                    (None, true, true);
            }
        }
    }
}

pub fn follow<R: BoardView>(
    (game, mut playback): (Res<Game<R>>, ResMut<Playback<R>>),
    mut session: ResMut<Session>,
    (time, settings, dialogs): (Res<Time>, Res<Settings>, Res<Dialogs>),
    (mut pace, mut cues): (ResMut<Pace>, MessageWriter<Cue>),
) {
    if playback.turns.len() < game.history().len() {
        let is_next =
            playback.shown.turns_played() as usize + playback.ahead.len() == playback.turns.len();
        if is_next && playback.is_rolling {
            playback.ahead.push_back(game.current().clone());
        }
        playback.add_turn(game.current(), game.history(), game.events().to_vec());
    }
    let is_paused = session.mode != Mode::Online && !dialogs.is_empty();
    let is_far_behind = session.mode == Mode::Online
        && playback.is_rolling
        && playback.turns.len() - playback.turn() > MOST_BEHIND
        && game.current().outcome().is_none();
    if let Some(animation) = playback.animation.as_mut().filter(|_| !is_paused) {
        cues.write_batch(animation.advance(time.delta_secs(), settings.speed));
        if animation.is_over() || is_far_behind {
            playback.animation = None;
        }
        pace.keep_going();
        pace.stir();
    }
    if playback.is_rolling && !playback.is_animating() && !playback.is_live() {
        playback.animate_next(&game);
        pace.keep_going();
    }
    // Stepping up to the present picks the match up again, unless only bots play it.
    playback.is_rolling |=
        playback.is_live() && (!session.seats.is_empty() || session.mode == Mode::Online);
    let lacks_onlookers =
        game.referee.is_screen_shared() && session.gathered_for != Some(game.current().next_turn());
    session.is_holding = match session.mode {
        Mode::Local => !playback.is_live() || !playback.is_rolling || is_paused || lacks_onlookers,
        Mode::Watch => true,
        Mode::Online => false,
    };
    if !session.is_holding && game.referee.is_busy() {
        pace.keep_going();
    }
}

pub fn draw<R: BoardView>(
    (game, playback, session): (Res<Game<R>>, Res<Playback<R>>, Res<Session>),
    (cursor, hover): (Res<Cursor>, Res<Hover>),
    (idle, settings): (Res<Idle>, Res<Settings>),
    mut canvas: ResMut<Canvas>,
) {
    let scene = Scene {
        state: playback.state(),
        reveal: playback.animation.as_ref().map(Animation::moment),
        past: &playback.turns[..playback.turn()],
        looks: &session.looks,
        idle: *idle,
        is_calm: settings.reduced_motion,
    };
    game.current().rules().draw(&scene, &mut canvas);
    if let (Some(cell), Some(_)) = (cursor.cell, session.active) {
        canvas.put(Layer::Path, Art::Frame, centre(cell), 1.0, Color::WHITE.with_alpha(0.9));
    }
    for &cell in &hover.cells {
        canvas.emblem(Layer::Effect, Art::Frame, centre(cell), 1.08, theme::ACCENT);
    }
}
