//! The person at the screen and the referee: ending a turn, handing over, the timer and advice.

use std::time::Duration;

use bevy::{
    platform::time::Instant,
    prelude::*,
    tasks::{Task, futures::check_ready},
};

use super::{BoardView, Mode, PlayIntent, Playback, Session, online::Online};
use crate::{
    client::{
        cues::Cue,
        pacing::Pace,
        sound::Sound,
        thinking,
        ui::{Dialogs, Toast},
    },
    engine::{Game, Resigned},
    rules::SeatId,
};

/// The last seconds of a timer are heard.
const TICKING_SECONDS: u64 = 5;

/// The search bot, thinking for the seat on that turn.
#[derive(Resource)]
pub struct Suggesting<R: BoardView>(Task<R::Orders>, SeatId, u32);

/// Orders for the active seat to review. The view takes them from here.
#[derive(Resource)]
pub struct Proposal<R: BoardView>(pub R::Orders);

/// Runs before the frame's input, which came after the time that it counts. It reads the system's
/// clock, because Bevy's reports a sleep a frame or two late.
pub fn run_timer<R: BoardView>(
    mut game: ResMut<Game<R>>,
    (mut pace, mut toast): (ResMut<Pace>, ResMut<Toast>),
    mut cues: MessageWriter<Cue>,
    mut start: Local<Option<Instant>>,
) {
    let before = game.referee.time_left();
    for seat in game.referee.tick(start.get_or_insert_with(Instant::now).elapsed()) {
        let player = game.referee.header().player(seat);
        toast.tell(format!("Time is up for {player}: the orders drafted so far count."));
        pace.keep_going();
    }
    if let (Some(before), Some(left)) = (before, game.referee.time_left())
        && before.as_secs() > left.as_secs()
        && left.as_secs() < TICKING_SECONDS
    {
        cues.write(Sound::Tick.into());
    }
}

pub fn command<R: BoardView>(
    mut intents: MessageReader<PlayIntent>,
    mut commands: Commands,
    (mut game, mut online): (ResMut<Game<R>>, Option<ResMut<Online<R>>>),
    mut session: ResMut<Session>,
    (mut toast, mut dialogs): (ResMut<Toast>, ResMut<Dialogs>),
) {
    for &intent in intents.read() {
        let mut done = Ok(());
        match (intent, session.active, session.viewer) {
            (PlayIntent::EndTurn, Some(seat), _) => {
                toast.clear();
                done = game.confirm(seat);
            }
            (PlayIntent::Withdraw, _, Some(seat)) => done = game.withdraw(seat),
            (PlayIntent::Resign(seat), ..) => {
                dialogs.clear();
                done = match &mut online {
                    Some(online) => online.guest.resign(),
                    None if session.mode == Mode::Local => game.resign(seat),
                    None => Ok(()),
                };
            }
            (PlayIntent::TakeSeat, ..) => game.referee.take_screen(),
            (PlayIntent::Reveal, ..) => session.gathered_for = Some(game.current().next_turn()),
            (PlayIntent::ShowResult(shows), ..) => session.shows_result = shows,
            (PlayIntent::Suggest, Some(seat), _) => {
                let advice = thinking::advise(&game.referee, seat);
                commands.insert_resource(Suggesting::<R>(advice, seat, game.current().next_turn()));
            }
            _ => {}
        }
        if let Err(why) = done {
            toast.refuse(why);
        }
    }
}

pub fn collect_suggestion<R: BoardView>(
    mut commands: Commands,
    mut suggesting: If<ResMut<Suggesting<R>>>,
    game: Res<Game<R>>,
    session: Res<Session>,
    mut pace: ResMut<Pace>,
) {
    pace.keep_going();
    let Suggesting(task, seat, turn) = &mut **suggesting;
    let Some(orders) = check_ready(task) else { return };
    commands.remove_resource::<Suggesting<R>>();
    if session.active == Some(*seat) && game.current().next_turn() == *turn {
        commands.insert_resource(Proposal::<R>(orders));
    }
}

/// Works out who has the screen.
pub fn follow<R: BoardView>(
    (mut game, playback): (ResMut<Game<R>>, Res<Playback<R>>),
    mut session: ResMut<Session>,
    dialogs: Res<Dialogs>,
    mut pace: ResMut<Pace>,
) {
    let referee = &mut game.referee;
    if session.mode == Mode::Local {
        referee.set_paused(!dialogs.is_empty());
    }
    // So the timer starts when the animation has ended, and a rewind does not stop it.
    let is_live = session.may_play && playback.is_live() && !referee.is_resolving();
    if is_live && !referee.is_screen_shared() {
        referee.take_screen();
    }
    if let Some(left) = referee.time_left().filter(|left| !left.is_zero() && !referee.is_paused()) {
        // The clock shows whole seconds, so it needs a frame only just after each.
        pace.wake_within(Duration::from_millis(u64::from(left.subsec_millis()) + 2));
    }
    session.seats = if session.may_play { referee.seats_here().collect() } else { Vec::new() };
    (session.active, session.awaited) = match referee.at_screen() {
        _ if !is_live => (None, None),
        Some(seat) => (Some(seat), None),
        None => (None, referee.due()),
    };
    // A player alone at the screen keeps seeing their orders after confirming them.
    session.viewer = match session.seats[..] {
        [only] if is_live && referee.game().outcome().is_none() => Some(only),
        _ => session.active,
    };
}

pub fn announce_resignations<R: BoardView>(
    mut resigned: MessageReader<Resigned>,
    game: Res<Game<R>>,
    mut toast: ResMut<Toast>,
) {
    for &Resigned { seat } in resigned.read() {
        if game.current().outcome().is_none() {
            let player = game.referee.header().player(seat);
            toast.tell(format!("{player} has resigned, and a bot plays on."));
        }
    }
}
