//! The match screen: all that is the same for every ruleset.

mod hud;
mod online;
mod opening;
mod playback;
mod result;
mod turns;
mod watcher;

use bevy::prelude::*;

pub use hud::Hud;
pub use online::{Hosting, Lobby};
pub use opening::{Opening, leave};
pub use playback::{Playback, Scene};
pub use turns::Proposal;
pub use watcher::Watcher;

use super::{
    Step,
    board::{Canvas, Ground},
    theme::Liveries,
};
use crate::{
    bots::Strategy,
    engine::{Core, Game, TurnSet},
    files::Format,
    grid::Cell,
    rules::SeatId,
};

/// The rules in a paragraph, and the keys for giving orders with what they do.
pub type Help = (&'static str, &'static [(&'static str, &'static str)]);

/// How a ruleset looks in the window. Giving orders is left to the view's own systems.
pub trait BoardView: Format + Strategy {
    /// What a turn is called.
    const TURN: &'static str;
    const HELP: Help;
    /// What the chart on the result screen measures.
    const STRENGTH: &'static str;

    fn ground(&self) -> Ground;

    /// The pieces at the start, for a preview.
    fn pieces(&self, liveries: &Liveries) -> Vec<(Cell, Color)>;

    fn draw(&self, scene: &Scene<'_, Self>, canvas: &mut Canvas);

    /// The seconds that a turn's animation takes.
    fn duration(events: &[Self::Event]) -> f32;

    /// How a player stands, in a few words.
    fn standing(&self, state: &Self::State, seat: SeatId) -> String;

    /// One number for each of the [`sides`](Self::sides).
    fn strengths(&self, state: &Self::State) -> Vec<u64>;

    fn sides(&self, liveries: &Liveries) -> Vec<(String, Color)> {
        let header = self.header();
        header
            .seat_ids()
            .map(|seat| (header.player(seat).into(), liveries.of(seat).colour))
            .collect()
    }

    /// Whose an event is, and the cells that its line in the log points at.
    fn subject(&self, state: &Self::State, event: &Self::Event) -> (Option<SeatId>, Vec<Cell>);

    /// Whether a crowded log can do without it.
    fn is_routine(_event: &Self::Event) -> bool {
        false
    }

    /// For a roll to hit: whose it was, its chance, and whether it hit.
    fn roll(&self, _event: &Self::Event) -> Option<(SeatId, f64, bool)> {
        None
    }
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
    pub liveries: Liveries,
    pub help: Help,
    /// Not when watching a record, or after losing the host.
    may_play: bool,
    /// The seats played at this screen.
    seats: Vec<SeatId>,
    /// The seat that may give orders right now.
    pub active: Option<SeatId>,
    /// The seat whose team's orders may be shown.
    pub viewer: Option<SeatId>,
    /// Who has to take the screen before planning goes on.
    awaited: Option<SeatId>,
    shows_result: bool,
    /// Whether the engine has to wait for the screen.
    is_holding: bool,
    watcher: Option<Watcher>,
    /// Removes the resources that are particular to the ruleset.
    tear_down: fn(&mut World),
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Hud>();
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
    app.add_systems(Update, watcher::reload.in_set(Step::Act));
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
    );
    app.add_systems(Update, turns::run_timer::<R>.in_set(Step::Input).run_if(playing));
    app.add_systems(Update, act.chain().in_set(Step::Act).run_if(playing));
    app.add_systems(Update, follow.chain().in_set(Step::Follow).run_if(playing));
    app.add_systems(Last, online::keep_plans::<R>.after(Core::Save).before(opening::leave_on_exit));
}

/// Those that do.
pub fn view<R: BoardView>(app: &mut App) {
    let playing = resource_exists::<Game<R>>;
    app.add_systems(Update, playback::draw::<R>.in_set(Step::Describe).run_if(playing));
    app.add_systems(
        Update,
        (hud::compose::<R>, result::compose::<R>).chain().in_set(Step::Compose).run_if(playing),
    );
}
