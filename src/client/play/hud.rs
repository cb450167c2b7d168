//! Everything around the board: the players, the log, the timeline and the banners.

use bevy::prelude::*;

use super::{BoardView, Mode, Playback, Session, Watcher, online::Lobby};
use crate::{
    client::{Screen, settings::Settings, theme, ui::*},
    engine::Game,
    rules::{Controller, SeatId},
};

const PANEL_WIDTH: f32 = 300.0;
const LOG_LINES: usize = 60;

/// What the ruleset's view has for the screen this frame.
#[derive(Resource, Default)]
pub struct Hud {
    /// Above the board.
    pub prompt: Option<Widget>,
    /// Over the board, placed absolutely.
    pub inset: Option<Widget>,
    /// Below the board.
    pub tools: Vec<Widget>,
    /// What to do next, in a line.
    pub hint: String,
    /// In the side panel, between the players and the log.
    pub panel: Vec<Widget>,
    /// At the foot of the side panel.
    pub footer: Vec<Widget>,
}

pub fn compose<R: BoardView>(
    (game, playback, session): (Res<Game<R>>, Res<Playback<R>>, Res<Session>),
    lobby: Option<Res<Lobby>>,
    (settings, toast): (Res<Settings>, Res<Toast>),
    mut hud: ResMut<Hud>,
    mut layers: ResMut<Layers>,
) {
    let Hud { prompt, inset, tools, hint, panel, footer } = std::mem::take(&mut *hud);
    let screen = MatchScreen {
        game: &game,
        playback: &playback,
        session: &session,
        lobby: lobby.as_deref(),
    };
    let prompt = prompt.map(|words| banner(column([words]), []));
    let unsaved = game.save_error().map(|failure| {
        banner(
            text(format!(
                "Not saved: {}. It will be tried again with your next order.",
                failure.message()
            ))
            .colour(theme::DANGER),
            [],
        )
    });
    let changed = session.watcher.as_ref().is_some_and(Watcher::has_changed).then(|| {
        let buttons = [
            button("Reload", PlayIntent::Reload(true)).key('L').lit(true),
            button("Ignore", PlayIntent::Reload(false)).key('I'),
        ];
        banner(text("The scenario's file has changed. Reloading starts a new match."), buttons)
    });
    let status = toast.widget().unwrap_or_else(|| note(screen.status().unwrap_or(hint)).size(14.0));
    let main = column([screen.top_bar()])
        .with(unsaved.into_iter().chain(changed).chain(screen.lobby_banners()).chain(prompt))
        .with([
            spacer().role(Role::Board).with(inset),
            column([
                row([status.grow()]).height(36.0).clipped(),
                row(tools).gap(4.0).height(30.0).clipped(),
                screen.timeline(settings.speed),
            ])
            .gap(5.0)
            .pad(10.0, 6.0)
            .fill(theme::PANEL),
        ]);
    let side = column([screen.players()])
        .with(panel)
        .with([screen.log()])
        .with(footer)
        .with(screen.footer());
    let side = side
        .gap(8.0)
        .pad(12.0, 10.0)
        .width(PANEL_WIDTH)
        .fill(theme::PANEL)
        .outlined(theme::RAISED)
        .rounded(0.0)
        .clipped();
    layers.screen = row([main.gap(0.0).grow(), side]).stretched().gap(0.0);
    if let Some(seat) = session.awaited {
        layers.dialog = Some(screen.hand_over(seat));
    }
}

fn banner(words: Widget, buttons: impl IntoIterator<Item = Widget>) -> Widget {
    row([words.grow()]).with(buttons).pad(14.0, 7.0).fill(theme::RAISED)
}

struct MatchScreen<'a, R: BoardView> {
    game: &'a Game<R>,
    playback: &'a Playback<R>,
    session: &'a Session,
    lobby: Option<&'a Lobby>,
}

impl<R: BoardView> MatchScreen<'_, R> {
    fn rules(&self) -> &R {
        self.game.current().rules()
    }

    fn is_over(&self) -> bool {
        self.playback.is_live() && self.game.current().outcome().is_some()
    }

    fn top_bar(&self) -> Widget {
        let turn = format!("{} {}", R::TURN, self.playback.turn() + usize::from(!self.is_over()));
        let rewound = self.game.referee.history().is_rewound().then(|| note("Rewound"));
        let name = row([text(&self.rules().header().name).size(17.0).bold()]).with(rewound);
        row([self.menu_button(), name.grow().clipped()])
            .with(self.clock())
            .with([text(turn).size(17.0).bold().colour(theme::ACCENT)])
            .with(self.resign_button())
            .with([
                button("Fit", PlayIntent::Fit).key('F'),
                button("Help", Intent::Show(Dialog::Help)).key('H'),
            ])
            .one_line()
            .gap(10.0)
            .pad(10.0, 7.0)
            .fill(theme::PANEL)
    }

    fn menu_button(&self) -> Widget {
        let intent = if self.lobby.is_some_and(Lobby::is_hosting) {
            Intent::Show(Dialog::StopHosting)
        } else {
            Intent::Go(Screen::Menu)
        };
        button("Menu", intent).key(Hotkey::Esc)
    }

    fn clock(&self) -> Option<Widget> {
        let seconds = self.game.referee.time_left()?.as_secs_f32().ceil() as u32;
        let colour = if seconds <= 10 { theme::DANGER } else { theme::TEXT };
        let left = text(format!("{}:{:02} left", seconds / 60, seconds % 60)).size(17.0).bold();
        let may_pause = self.lobby.is_some_and(|lobby| lobby.may_pause);
        let pause = may_pause.then(|| button("Pause", PlayIntent::Pause(true)).key('O'));
        Some(row([left.colour(colour)]).with(pause).one_line())
    }

    /// For the one person at the screen, or else for whoever has it.
    fn resign_button(&self) -> Option<Widget> {
        let seat = match self.session.seats[..] {
            [only] => only,
            _ => self.session.active?,
        };
        if self.game.current().outcome().is_some() || self.game.referee.is_out(seat) {
            return None;
        }
        let dialog = Dialog::Resign {
            seat,
            player: self.rules().header().player(seat).into(),
            ends_match: self.game.current().would_end_if_resigned(seat),
        };
        Some(button("Resign", Intent::Show(dialog)).key('R'))
    }

    fn lobby_banners(&self) -> Vec<Widget> {
        let (Some(lobby), None) = (self.lobby, self.game.current().outcome()) else {
            return Vec::new();
        };
        if let Some(trouble) = &lobby.trouble {
            return vec![banner(text(trouble).colour(theme::DANGER), [])];
        }
        let mut banners = Vec::from_iter(self.absence_banner(lobby));
        if self.game.referee.is_paused() {
            let go_on = button("Go on", PlayIntent::Pause(false)).key('O').lit(true);
            let buttons = lobby.may_pause.then_some(go_on);
            banners.push(banner(text("The host has paused the timer."), buttons));
        }
        banners
    }

    fn absence_banner(&self, lobby: &Lobby) -> Option<Widget> {
        let referee = &self.game.referee;
        let header = self.rules().header();
        let absent = header.seat_ids().filter(|&it| referee.is_absent(it) && !referee.is_out(it));
        let absent: Vec<_> = absent.map(|seat| header.player(seat)).collect();
        if absent.is_empty() {
            return None;
        }
        let waiting = format!("Waiting for {} to join", absent.join(", "));
        Some(match &lobby.hosting {
            Some(hosting) => {
                let code = hosting
                    .code
                    .as_ref()
                    .map(|code| format!(", with the code {code}"))
                    .unwrap_or_default();
                banner(
                    text(format!("{waiting} at {}{code}", hosting.address)),
                    [button("Hand to a bot", PlayIntent::FillWithBots).key('K')],
                )
            }
            None => banner(text(waiting), []),
        })
    }

    /// What is going on, whenever nobody here is planning.
    fn status(&self) -> Option<String> {
        let waiting: Vec<_> =
            self.game.waiting_for().map(|seat| self.rules().header().player(seat)).collect();
        Some(match self.playback.turn() {
            _ if self.session.active.is_some() => return None,
            _ if self.playback.is_animating() => String::new(),
            _ if self.is_over() => {
                "The match is over. Step back through it, or play on from any turn.".into()
            }
            turn if !self.playback.is_live() => format!(
                "Looking back: {turn} of {} played. End returns to the present.",
                self.playback.events.len()
            ),
            _ if self.session.mode == Mode::Watch => {
                "The record ends here. Play on from it as a new match.".into()
            }
            _ if !self.playback.is_rolling() => "Paused.".into(),
            _ if waiting.is_empty() => String::new(),
            _ => format!("Waiting for {}.", waiting.join(", ")),
        })
    }

    fn players(&self) -> Widget {
        let header = self.rules().header();
        let player = |seat: SeatId| {
            let name = header.player(seat);
            let is_due = self.playback.is_live()
                && self.session.mode != Mode::Watch
                && self.game.waiting_for().any(|it| it == seat);
            let resigned_after = self.game.current().resigned_after(seat);
            let has_resigned = resigned_after.is_some_and(|it| it as usize <= self.playback.turn());
            let (doing, colour) = match self.game.controllers()[seat.index()] {
                _ if has_resigned => ("resigned", theme::MUTED),
                _ if self.is_over() => ("", theme::MUTED),
                _ if self.game.referee.is_absent(seat) => ("away", theme::DANGER),
                _ if self.session.active == Some(seat) => ("to play", theme::ACCENT),
                Controller::Bot(_) => ("bot", theme::MUTED),
                _ if self.game.is_confirmed(seat) => ("ready", theme::GOOD),
                _ if is_due => ("planning", theme::MUTED),
                _ => ("", theme::MUTED),
            };
            let line = row([
                badge(self.session.liveries.of(seat)),
                row([text(name).bold()]).grow().clipped(),
                note(self.rules().standing(self.playback.state(), seat)).size(12.0),
                note(doing).size(12.0).colour(colour).width(54.0),
            ]);
            let has_the_turn =
                self.session.active == Some(seat) || is_due && self.rules().pass().is_none();
            line.one_line().pad(4.0, 2.0).rounded(5.0).fill(if has_the_turn {
                theme::RAISED
            } else {
                Color::NONE
            })
        };
        column(header.seat_ids().map(player)).gap(1.0)
    }

    /// The latest turn first.
    fn log(&self) -> Widget {
        let turns = self.playback.events[..self.playback.turn()].iter().enumerate().rev();
        let lines = turns.flat_map(|(index, events)| {
            let mut told: Vec<_> = events.iter().collect();
            if told.len() > LOG_LINES - 2 {
                told.sort_by_key(|event| R::is_routine(event));
            }
            let lines = told.into_iter().take(LOG_LINES - 2).map(|event| {
                let (seat, cells) = self.rules().subject(self.playback.state(), event);
                let colour = seat.map_or(theme::TEXT, |seat| {
                    self.session.liveries.of(seat).colour.mix(&theme::TEXT, 0.55)
                });
                row([note(self.rules().narrate(event))
                    .colour(if R::is_routine(event) {
                        colour.mix(&theme::BACKGROUND, 0.25)
                    } else {
                        colour
                    })
                    .grow()])
                .role(Role::PointsAt(cells))
                .rounded(3.0)
            });
            let rest = match events.len() {
                0 => Some(note("Nothing happens.")),
                all => all
                    .checked_sub(LOG_LINES - 1)
                    .map(|more| note(format!("And {} more.", more + 1))),
            };
            [heading(format!("{} {}", R::TURN, index + 1))].into_iter().chain(lines).chain(rest)
        });
        let mut lines: Vec<_> = lines.take(LOG_LINES).collect();
        if lines.is_empty() {
            lines.push(note(&self.rules().header().description));
        }
        column([scroll("log", lines).gap(3.0)])
            .grow()
            .pad(8.0, 6.0)
            .fill(theme::BACKGROUND)
            .rounded(6.0)
    }

    fn footer(&self) -> Option<Widget> {
        let can_withdraw = self.session.mode == Mode::Online
            && self.session.viewer.is_some_and(|seat| self.game.is_confirmed(seat));
        let button = if self.playback.is_animating() {
            button("Skip", PlayIntent::Skip).key(Hotkey::Space)
        } else if self.is_over() {
            button("Show the result", PlayIntent::ShowResult(true)).primary()
        } else if can_withdraw {
            button("Change my orders", PlayIntent::Withdraw).key('U')
        } else {
            return None;
        };
        Some(button.height(40.0))
    }

    fn timeline(&self, speed: f32) -> Widget {
        let (turn, turns) = (self.playback.turn(), self.playback.events.len());
        let played = percent(100.0 * turn as f32 / turns.max(1) as f32);
        let knob = Widget::default()
            .width(12.0)
            .height(12.0)
            .rounded(6.0)
            .fill(theme::TEXT)
            .style(|node| node.margin = px(-6).left());
        let track = row([
            Widget::default().height(4.0).fill(theme::ACCENT).style(|node| node.width = played),
            knob,
        ])
        .gap(0.0);
        let track = row([track.grow().fill(theme::BORDER).style(|node| node.height = px(4))])
            .role(Role::Timeline)
            .grow();
        let is_running = self.playback.is_rolling()
            && (turn < turns
                || self.session.seats.is_empty()
                    && !self.is_over()
                    && self.session.mode == Mode::Local);
        let can_run = turn < turns
            || self.session.seats.is_empty() && self.session.mode == Mode::Local && !self.is_over();
        let can_branch = self.game.referee.seed().is_some()
            && !self.is_over()
            && (turn < turns && !self.playback.is_rolling() || self.session.mode == Mode::Watch);
        row([
            button("Start", PlayIntent::Seek(0)).hidden_key(Hotkey::Home).enabled(turn > 0),
            button(
                "◀ Back",
                PlayIntent::Seek(turn.saturating_sub(usize::from(!self.playback.is_animating()))),
            )
            .hidden_key(',')
            .enabled(turn > 0 || self.playback.is_animating()),
            button(if is_running { "Pause" } else { "Play" }, PlayIntent::PlayOrPause)
                .hidden_key('P')
                .width(60.0)
                .enabled(can_run),
            button("Next ▶", PlayIntent::StepForward).hidden_key('.').enabled(turn < turns),
            button("Now", PlayIntent::Seek(turns)).hidden_key(Hotkey::End).enabled(turn < turns),
            track.style(|node| (node.height, node.margin) = (px(26), px(10).horizontal())),
            button("Play on from here", PlayIntent::Branch).key('B').enabled(can_branch),
            button(format!("Speed {speed}x"), PlayIntent::Speed).key('T').width(118.0),
        ])
        .gap(4.0)
    }

    fn hand_over(&self, seat: SeatId) -> Widget {
        let player = self.rules().header().player(seat);
        let words = row([
            icon(self.session.liveries.of(seat).shape, self.session.liveries.of(seat).colour, 48.0),
            text("Orders are secret. Everyone else, look away until the turn has been ended.")
                .grow(),
        ]);
        let buttons = [
            button("Menu", Intent::Go(Screen::Menu)).key(Hotkey::Esc),
            button("Plan my orders", PlayIntent::TakeSeat).primary(),
        ];
        dialog(format!("Pass the screen to {player}"), 480.0, [words.gap(14.0)], buttons)
    }
}
