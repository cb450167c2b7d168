//! Which moment of the match is on screen. It trails the engine, by an animation or by a rewind.

use bevy::prelude::*;

use super::{BoardView, Mode, Session};
use crate::{
    client::{
        board::{Canvas, Layer, Viewport, centre},
        pacing::Pace,
        settings::Settings,
        theme::{self, Art, Liveries},
        ui::{Cursor, Intent, PlayIntent},
    },
    engine::Game,
    rules::Match,
};

/// A slow frame slows the animation rather than skipping part of it.
const LONGEST_FRAME: f32 = 0.15;
/// Online, a guest this many turns behind skips animations to catch up.
const MOST_BEHIND: usize = 2;

#[derive(Resource)]
pub struct Theatre<R: BoardView> {
    /// After the turn being animated, if there is one.
    shown: Match<R>,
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

impl<R: BoardView> Theatre<R> {
    pub fn new(game: &Game<R>, from_the_start: bool) -> Self {
        let rules = game.current().rules();
        let (mut events, mut strengths) = (Vec::new(), vec![rules.strengths(&rules.start())]);
        let latest = Match::retrace(rules.clone(), game.history(), |game, _, happened| {
            events.push(happened);
            strengths.push(rules.strengths(game.state()));
        });
        let shown = if from_the_start { Match::new(rules.clone()) } else { latest };
        Self { shown, animation: None, is_rolling: true, events, strengths }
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
            self.shown = Match::retrace(
                game.current().rules().clone(),
                &game.history()[..turn],
                |_, _, _| {},
            );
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
        self.shown.play(&game.history()[index], &mut ()).expect("the engine has played this turn");
    }
}

pub fn obey<R: BoardView>(
    mut intents: MessageReader<Intent>,
    game: Res<Game<R>>,
    mut theatre: ResMut<Theatre<R>>,
    mut settings: ResMut<Settings>,
    mut viewport: ResMut<Viewport>,
) {
    for intent in intents.read() {
        let &Intent::Play(intent) = intent else { continue };
        let turns = theatre.events.len();
        match intent {
            PlayIntent::Seek(turn) => theatre.seek(&game, turn),
            PlayIntent::Scrub(fraction) => {
                theatre.seek(&game, (fraction * turns as f32).round() as usize)
            }
            PlayIntent::StepForward => theatre.animate_next(&game),
            PlayIntent::PlayOrPause => theatre.is_rolling ^= true,
            PlayIntent::Skip => theatre.animation = None,
            PlayIntent::Speed => settings.next_speed(),
            PlayIntent::Fit => viewport.fit_everything(),
            _ => {}
        }
    }
}

pub fn follow<R: BoardView>(
    game: Res<Game<R>>,
    mut theatre: ResMut<Theatre<R>>,
    mut session: ResMut<Session>,
    (time, settings): (Res<Time>, Res<Settings>),
    mut pace: ResMut<Pace>,
) {
    if theatre.events.len() < game.history().len() {
        theatre.events.push(game.events().to_vec());
        theatre.strengths.push(game.current().rules().strengths(game.current().state()));
    }
    let is_far_behind = session.mode == Mode::Online
        && theatre.is_rolling
        && theatre.events.len() - theatre.turn() > MOST_BEHIND;
    theatre.animation.take_if(|animation| {
        animation.time += time.delta_secs().min(LONGEST_FRAME) * settings.speed;
        animation.time >= animation.duration || is_far_behind && game.current().outcome().is_none()
    });
    if theatre.is_rolling && !theatre.is_animating() {
        theatre.animate_next(&game);
    }
    // Stepping up to the present picks the match up again, unless only bots play it.
    theatre.is_rolling |=
        theatre.is_live() && (!session.seats.is_empty() || session.mode == Mode::Online);
    session.is_holding = match session.mode {
        Mode::Local => !theatre.is_live() || !theatre.is_rolling,
        Mode::Watch => true,
        Mode::Online => false,
    };
    if theatre.is_animating() || !session.is_holding && game.is_busy() {
        pace.keep_going();
    }
}

pub fn draw<R: BoardView>(
    (game, theatre): (Res<Game<R>>, Res<Theatre<R>>),
    session: Res<Session>,
    cursor: Res<Cursor>,
    mut canvas: ResMut<Canvas>,
) {
    let (events, time) = theatre
        .animation
        .as_ref()
        .map_or((&[][..], 0.0), |it| (&theatre.events[theatre.turn()], it.time));
    game.current().rules().draw(
        &Scene { state: theatre.state(), events, time, liveries: &session.liveries },
        &mut canvas,
    );
    if let Some(cell) = cursor.cell.filter(|_| session.planner.is_some()) {
        canvas.put(Layer::Order, Art::Frame, centre(cell), 1.0, Color::WHITE.with_alpha(0.8));
    }
    for &cell in &cursor.pointed_at {
        canvas.put(Layer::Effect, Art::Ring, centre(cell), 1.25, theme::ACCENT);
    }
}
