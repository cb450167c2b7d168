//! The battle that plays behind the title screen, for as long as someone seems to be there.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;

use crate::{
    bots::{BotRng, Strategy},
    client::{
        Screen, Step,
        board::Canvas,
        pacing::{Idle, Pace},
        play::{Animation, BoardView, Looks, Played, Scene},
        settings::Settings,
        ui::Dialogs,
    },
    files::{self, fresh_seed},
    rules::{Match, Seed, Turn, tactics::Tactics},
};

const SCENARIO: &str = include_str!("../../../assets/title.ron");
/// Where the fighting is. The rest of the map fills the window around it.
const STAGE: Rect = Rect { min: Vec2::new(11.0, 3.5), max: Vec2::new(20.0, 12.5) };
/// No round starts later than this after the last sign of life.
const PATIENCE: Duration = Duration::from_secs(8);

#[derive(Resource)]
struct Backdrop {
    game: Match<Tactics>,
    seed: Seed,
    looks: Looks,
    past: Vec<Played<Tactics>>,
    animation: Option<Animation<Tactics>>,
}

impl Backdrop {
    fn new(rules: Arc<Tactics>) -> Self {
        let looks = Looks::new(&*rules, None);
        Self {
            game: Match::new(rules),
            seed: fresh_seed(),
            looks,
            past: Vec::new(),
            animation: None,
        }
    }

    fn play_round(&mut self) {
        if self.game.outcome().is_some() {
            *self = Self::new(self.game.rules().clone());
        }
        let (game, number) = (&self.game, self.game.next_turn());
        let plan =
            |seat| Tactics::greedy(game.view(seat), &mut BotRng::new(self.seed, seat, number));
        let orders = game.acting().map(|seat| (seat, plan(seat))).collect();
        let (before, mut events) = (game.state().clone(), Vec::new());
        let turn = Turn { orders, dice: self.seed.dice(number) };
        self.game.play(&turn, &mut events).expect("a bot's orders are legal");
        self.animation = Some(Animation::new(&**self.game.rules(), before, &events));
        self.past.push(Played { events, account: default() });
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), set_up);
    let play = (advance, draw).chain().in_set(Step::Describe);
    app.add_systems(Update, play.run_if(in_state(Screen::Title)));
}

fn set_up(mut commands: Commands) {
    let rules: Tactics = files::parse(SCENARIO).expect("the title's scenario is valid");
    let mut ground = rules.ground(&default());
    ground.extent = STAGE;
    commands.insert_resource(ground);
    commands.insert_resource(Backdrop::new(rules.into()));
}

fn advance(
    mut backdrop: ResMut<Backdrop>,
    (time, settings, dialogs): (Res<Time>, Res<Settings>, Res<Dialogs>),
    mut pace: ResMut<Pace>,
) {
    if settings.reduced_motion || !dialogs.is_empty() {
        return;
    }
    if let Some(animation) = &mut backdrop.animation {
        // It plays in silence.
        animation.advance(time.delta_secs(), 1.0).for_each(drop);
        if animation.is_over() {
            backdrop.animation = None;
        }
        pace.wake_within(Duration::ZERO);
    }
    if backdrop.animation.is_none() && pace.since_stirred() < PATIENCE {
        backdrop.play_round();
        pace.wake_within(Duration::ZERO);
    }
}

fn draw(backdrop: Res<Backdrop>, idle: Res<Idle>, mut canvas: ResMut<Canvas>) {
    let Backdrop { game, looks, past, animation, .. } = &*backdrop;
    let scene = Scene {
        state: animation.as_ref().map_or(game.state(), |animation| &animation.before),
        reveal: animation.as_ref().map(Animation::moment),
        past: &past[..past.len() - usize::from(animation.is_some())],
        looks,
        idle: *idle,
        is_calm: false,
    };
    game.rules().draw(&scene, &mut canvas);
}
