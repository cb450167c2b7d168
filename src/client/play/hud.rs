//! Puts together everything around the board.

use bevy::prelude::*;

use super::{BoardView, Epilogue, Lobby, Playback, Session, online::Online};
use crate::{
    client::{
        board::{self, ViewIntent, Viewport},
        settings::Settings,
        ui::*,
    },
    engine::Game,
    net::Guest,
};

/// What the ruleset's view has for the screen this frame.
#[derive(Resource, Default)]
pub struct Hud {
    /// Buttons for the top bar.
    pub views: Vec<Widget>,
    /// Between the top bar and the board. Its height must not change, so that the board stays put.
    pub strip: Option<Widget>,
    /// At the end of the strip.
    pub aside: Option<Widget>,
    /// In place of both.
    pub lesson: Option<Widget>,
    /// To the left of the board.
    pub side: Option<Widget>,
    /// Over the board, placed absolutely.
    pub overlays: Vec<Widget>,
    /// What to do next, in a line.
    pub hint: String,
    /// At the other end of that line.
    pub tally: Option<Widget>,
    /// In the bottom bar, in place of the last turn's summary.
    pub card: Option<Widget>,
    pub tools: Vec<Widget>,
    /// The large button.
    pub main: Option<Widget>,
    /// In place of Skip.
    pub stop: Option<Widget>,
    /// Above the log.
    pub details: Vec<Widget>,
    pub epilogue: Epilogue,
}

impl Hud {
    /// A strip as it stands beside the board on a compact screen.
    pub fn stacked(strip: Widget) -> Widget {
        let strip = strip.stacked().many_lines().gap(2.0).pad(6.0, 4.0).rounded(6.0);
        strip.style(|node| node.height = auto())
    }
}

/// All that the parts of the screen are made from.
pub struct MatchScreen<'a, R: BoardView> {
    pub game: &'a Game<R>,
    pub playback: &'a Playback<R>,
    pub session: &'a Session,
    pub lobby: Option<&'a Lobby>,
    pub guest: Option<&'a Guest<R>>,
    pub settings: &'a Settings,
    pub layout: Layout,
}

impl<R: BoardView> MatchScreen<'_, R> {
    pub fn rules(&self) -> &R {
        self.game.current().rules()
    }

    pub fn is_over(&self) -> bool {
        self.playback.is_live() && self.game.current().outcome().is_some()
    }
}

pub fn compose<R: BoardView>(
    (game, playback, session): (Res<Game<R>>, Res<Playback<R>>, Res<Session>),
    (lobby, online): (Option<Res<Lobby>>, Option<Res<Online<R>>>),
    (settings, viewport, layout): (Res<Settings>, Res<Viewport>, Res<Layout>),
    (toast, hover): (Res<Toast>, Res<Hover>),
    (mut hud, mut layers): (ResMut<Hud>, ResMut<Layers>),
) {
    let mut hud = std::mem::take(&mut *hud);
    let (game, playback, session, settings) = (&*game, &*playback, &*session, &*settings);
    let (lobby, guest) = (lobby.as_deref(), online.as_deref().map(|online| &online.guest));
    let screen = MatchScreen { game, playback, session, lobby, guest, settings, layout: *layout };

    let fit =
        viewport.is_free().then(|| button("Fit", ViewIntent::Fit).key('F').at(Vec2::splat(8.0)));
    let board = board::area().with(hud.overlays.drain(..)).with(fit);
    let board = board.with(screen.hand_over()).with(screen.interruption(hud.stop.take()));
    let log = || settings.log.then(|| screen.log_panel(std::mem::take(&mut hud.details)));
    let panel = screen.room_panel().or_else(log);
    let notice = toast.widget().or(hover.hint.as_ref().map(text));
    let strip = hud.strip.take().map(|strip| strip.with(hud.aside.take()));
    let lesson = hud.lesson.take();
    let strip = strip.filter(|_| lesson.is_none());
    if layout.is_compact {
        let left = screen.left_rail(std::mem::take(&mut hud.views), hud.side.take());
        let middle = column([screen.banners()]).with(lesson).with([board]).gap(0.0).grow();
        let all = row([left, middle, screen.right_rail(hud, strip, notice, panel)]);
        layers.screen = all.with(screen.timeline_keys()).stretched().gap(0.0);
        return;
    }
    layers.screen = column([screen.top_bar(std::mem::take(&mut hud.views))])
        .with([screen.banners()])
        .with(lesson.or(strip))
        .with([row(hud.side.take()).with([board]).with(panel).stretched().gap(0.0).grow()])
        .with(screen.timeline_keys())
        .with([screen.bottom_bar(hud, notice)])
        .gap(0.0);
}
