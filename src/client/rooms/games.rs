//! The player's matches on servers, and whose move it is in each.

use bevy::prelude::*;

use super::{Bookmark, inquiry::Inquiry};
use crate::{
    client::{Screen, Step, pacing::Pace},
    net::{Address, LinkError, lobby, protocol::Glance},
};

#[derive(Resource, Default)]
pub struct Games {
    pub all: Vec<OwnGame>,
}

pub struct OwnGame {
    pub bookmark: Bookmark,
    pub glance: Inquiry<Result<Glance, LinkError>>,
}

impl OwnGame {
    /// Whether it waits for the player: for orders, or to be shown how it ended.
    pub fn is_due(&self) -> bool {
        let (Some(Ok(glance)), Some(player)) = (&self.glance.answer, &self.bookmark.player) else {
            return false;
        };
        glance.listing.over || glance.waiting.contains(player)
    }
}

impl Games {
    pub fn due(&self) -> usize {
        self.all.iter().filter(|game| game.is_due()).count()
    }

    /// The last answers stand until the new ones come.
    pub fn ask(&mut self) {
        let mut before = std::mem::take(&mut self.all);
        for bookmark in Bookmark::all() {
            let known = before.iter_mut().find(|game| game.bookmark == bookmark);
            let mut glance = Inquiry::default();
            glance.answer = known.and_then(|game| game.glance.answer.take());
            self.all.push(OwnGame { bookmark, glance });
        }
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
    for OwnGame { bookmark, glance } in &mut games.all {
        glance.follow(&mut pace, || {
            let room = Address::parse(&bookmark.link);
            async { lobby::look(&room?).await }
        });
    }
}
