//! The player's matches on servers, and whose move it is in each. Threads ask after them while a
//! menu that shows them is open.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use crossbeam_channel::Receiver;

use super::Bookmark;
use crate::{
    client::{
        Screen, Step,
        pacing::{self, Pace},
    },
    net::{Address, LinkError, lobby, protocol::Glance},
};

pub const ASK_EVERY: Duration = Duration::from_secs(8);
/// So that one server that does not answer keeps few of the others waiting.
const THREADS: usize = 4;

type Answer = Result<Glance, LinkError>;

#[derive(Resource)]
pub struct Games {
    pub all: Vec<OwnGame>,
    answers: Receiver<(Bookmark, Answer)>,
    asked: Instant,
}

pub struct OwnGame {
    pub bookmark: Bookmark,
    /// `None` until its server has answered.
    pub answer: Option<Answer>,
}

impl OwnGame {
    /// Whether it waits for the player: for orders, or to be shown how it ended.
    pub fn is_due(&self) -> bool {
        let (Some(Ok(glance)), Some(player)) = (&self.answer, &self.bookmark.player) else {
            return false;
        };
        glance.listing.over || glance.waiting.contains(player)
    }
}

impl Default for Games {
    fn default() -> Self {
        Self { all: Vec::new(), answers: crossbeam_channel::never(), asked: Instant::now() }
    }
}

impl Games {
    pub fn due(&self) -> usize {
        self.all.iter().filter(|game| game.is_due()).count()
    }

    /// The last answers stand until the new ones come.
    pub fn ask(&mut self) {
        let (questions, to_ask) = crossbeam_channel::unbounded();
        let mut before = std::mem::take(&mut self.all);
        for bookmark in Bookmark::all() {
            let known = before.iter_mut().find(|game| game.bookmark == bookmark);
            let _ = questions.send(bookmark.clone());
            self.all.push(OwnGame { bookmark, answer: known.and_then(|game| game.answer.take()) });
        }
        let (reply, answers) = crossbeam_channel::unbounded();
        for _ in 0..THREADS.min(self.all.len()) {
            let (to_ask, reply) = (to_ask.clone(), reply.clone());
            std::thread::spawn(move || {
                for bookmark in to_ask {
                    let answer = Address::parse(&bookmark.link).and_then(|room| lobby::look(&room));
                    if reply.send((bookmark, answer)).is_err() {
                        return;
                    }
                    pacing::wake();
                }
            });
        }
        (self.answers, self.asked) = (answers, Instant::now());
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Games>();
    for screen in [Screen::Title, Screen::Online] {
        app.add_systems(OnEnter(screen), |mut games: ResMut<Games>| games.ask());
        app.add_systems(Update, follow.in_set(Step::Follow).run_if(in_state(screen)));
    }
    // What was known is out of date once the player has been in a match.
    app.add_systems(OnEnter(Screen::Match), |mut games: ResMut<Games>| *games = Games::default());
}

fn follow(mut games: ResMut<Games>, mut pace: ResMut<Pace>) {
    let Games { all, answers, asked } = &mut *games;
    for (bookmark, answer) in answers.try_iter() {
        if let Some(game) = all.iter_mut().find(|game| game.bookmark == bookmark) {
            game.answer = Some(answer);
        }
        pace.keep_going();
    }
    if all.is_empty() {
        return;
    }
    match ASK_EVERY.checked_sub(asked.elapsed()) {
        Some(left) => pace.wake_within(left),
        None => {
            games.ask();
            pace.keep_going();
        }
    }
}
