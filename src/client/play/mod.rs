//! The match screen: all that is the same for every ruleset.

mod banners;
mod bottom_bar;
mod hud;
mod log;
mod online;
mod opening;
mod over_board;
mod pause;
mod playback;
mod rails;
mod result;
mod room;
mod room_panel;
mod timeline;
mod top_bar;
mod turns;
mod view;
mod visit;
mod watcher;

use std::path::PathBuf;

use bevy::prelude::*;

pub use hud::Hud;
pub use online::{Hosting, Lobby};
pub use opening::{Opening, leave};
pub use playback::{Animation, Playback, PlaybackIntent, Played};
pub use result::Epilogue;
pub use room::RoomIntent;
pub use turns::Proposal;
pub use view::{Account, Attempt, BoardView, Help, Hero, Line, Looks, Reveal, Scene, Side};
pub use visit::{REMOVED, Visit};
pub use watcher::Watcher;

use super::Step;
use crate::{
    engine::{Core, Game, TurnSet},
    rules::SeatId,
};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum PlayIntent {
    EndTurn,
    Withdraw,
    Resign(SeatId),
    /// Stop an online match's timer, or let it go on.
    Pause(bool),
    TakeSeat,
    /// Everyone at a shared screen is looking.
    Reveal,
    Branch,
    Rematch,
    ShowResult(bool),
    Reload(bool),
    FillWithBots,
    Suggest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Local,
    /// A record, which nobody plays on.
    Watch,
    Online,
}

/// The people at this screen, and what the match is waiting for from them.
#[derive(Resource)]
pub struct Session {
    pub mode: Mode,
    pub looks: Looks,
    pub help: Help,
    /// Where a local match is saved.
    pub record: Option<PathBuf>,
    /// Not when watching a record, or after losing the host.
    may_play: bool,
    /// The seats played at this screen.
    pub seats: Vec<SeatId>,
    /// The same when the match was opened, and so also those that have resigned since.
    pub own: Vec<SeatId>,
    /// The seat that may give orders right now.
    pub active: Option<SeatId>,
    /// The seat whose team's orders may be shown.
    pub viewer: Option<SeatId>,
    /// Who has to take the screen before planning goes on.
    awaited: Option<SeatId>,
    /// At a shared screen, the turn for which everyone has come back to look.
    gathered_for: Option<u32>,
    shows_result: bool,
    has_announced_result: bool,
    /// Whether the engine has to wait for the screen.
    is_holding: bool,
    watcher: Option<Watcher>,
    /// Removes the resources that are particular to the ruleset.
    tear_down: fn(&mut World),
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Hud>().add_message::<PlayIntent>().add_message::<PlaybackIntent>();
    app.add_message::<RoomIntent>();
    app.configure_sets(
        Update,
        TurnSet::Commit
            .run_if(|session: Option<Res<Session>>| session.is_some_and(|it| !it.is_holding)),
    );
    app.configure_sets(
        Update,
        TurnSet::Plan.run_if(|session: Option<Res<Session>>| {
            session.is_some_and(|it| it.mode != Mode::Watch)
        }),
    );
    app.add_systems(Update, watcher::reload.in_set(Step::Act)).add_observer(timeline::scrub);
    let leave = opening::leave_on_exit.after(bevy::window::ExitSystems).after(Core::Save);
    app.add_systems(Last, leave);
}

/// The systems of the match screen for one ruleset that draw nothing.
pub fn logic<R: BoardView>(app: &mut App) {
    let playing = resource_exists::<Game<R>>;
    let act = (
        playback::control::<R>,
        turns::command::<R>,
        online::steer_host::<R>,
        opening::play_again::<R>,
    );
    let follow = (
        playback::follow::<R>,
        online::exchange::<R>,
        turns::follow::<R>,
        turns::collect_suggestion::<R>,
        turns::announce_resignations::<R>,
        result::announce::<R>,
    );
    app.add_systems(Update, turns::run_timer::<R>.in_set(Step::Input).run_if(playing));
    app.add_systems(Update, act.chain().in_set(Step::Act).run_if(playing));
    app.add_systems(Update, follow.chain().in_set(Step::Follow).run_if(playing));
    app.add_systems(Last, online::keep_plans::<R>.after(Core::Save).before(opening::leave_on_exit));
}

/// Those that do.
pub fn view<R: BoardView>(app: &mut App) {
    let playing = resource_exists::<Game<R>>;
    let follow = (
        room::follow::<R>,
        visit::keep_bookmark::<R>,
        room::announce_seats::<R>,
        room::announce_chat::<R>,
    );
    let close_panels = rails::close_panels.after(Step::Input).before(Step::Act);
    app.add_systems(Update, (close_panels, room::command::<R>.in_set(Step::Act)).run_if(playing));
    app.add_systems(Update, follow.in_set(Step::Describe).run_if(playing));
    let compose =
        (room::offer_rematch::<R>, result::compose::<R>, hud::compose::<R>, pause::compose::<R>);
    app.add_systems(Update, playback::draw::<R>.in_set(Step::Describe).run_if(playing));
    app.add_systems(Update, compose.chain().in_set(Step::Compose).run_if(playing));
}
