//! Whose turn it is at this screen: handing over, the countdown, ending a turn, asking for advice.

use std::time::Duration;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{BoardView, Mode, Session, Theatre};
use crate::{
    bots::BotRng,
    client::{
        pacing::Pace,
        ui::{Dialog, Intent, PlayIntent, Toast},
    },
    engine::Game,
    files::fresh_seed,
    rules::{Effort, SeatId},
};

/// The search bot, thinking for the seat on that turn.
#[derive(Resource)]
pub struct Suggesting<R: BoardView>(Task<R::Orders>, SeatId, u32);

/// Orders for the planner to review. The view takes them from here.
#[derive(Resource)]
pub struct Proposal<R: BoardView>(pub R::Orders);

pub fn obey<R: BoardView>(
    mut intents: MessageReader<Intent>,
    mut commands: Commands,
    mut game: ResMut<Game<R>>,
    mut session: ResMut<Session>,
    mut toast: ResMut<Toast>,
) {
    for intent in intents.read() {
        let &Intent::Play(intent) = intent else { continue };
        let done = match (intent, session.planner) {
            (PlayIntent::EndTurn, Some(seat)) => {
                toast.clear();
                game.confirm(seat)
            }
            (PlayIntent::Withdraw, _) => {
                session.seats.iter().try_for_each(|&seat| game.withdraw(seat))
            }
            (PlayIntent::TakeSeat, _) => {
                session.seated = session.awaited;
                continue;
            }
            (PlayIntent::ShowResult(shows), _) => {
                session.shows_result = shows;
                continue;
            }
            (PlayIntent::Suggest, Some(seat)) => {
                let (position, turn) = (game.current().clone(), game.current().next_turn());
                // Not the match's seed: advice must tell nothing of what the bots will do.
                let think = async move {
                    R::search(
                        position.view(seat),
                        Effort::Normal,
                        &mut BotRng::new(fresh_seed(), seat, turn),
                    )
                };
                commands.insert_resource(Suggesting::<R>(
                    AsyncComputeTaskPool::get().spawn(think),
                    seat,
                    turn,
                ));
                continue;
            }
            _ => continue,
        };
        done.unwrap_or_else(|why| toast.refuse(why));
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
    if session.planner == Some(*seat) && game.current().next_turn() == *turn {
        commands.insert_resource(Proposal::<R>(orders));
    }
}

pub fn follow<R: BoardView>(
    (mut game, theatre): (ResMut<Game<R>>, Res<Theatre<R>>),
    mut session: ResMut<Session>,
    (time, dialog): (Res<Time<Real>>, Option<Res<Dialog>>),
    (mut pace, mut toast): (ResMut<Pace>, ResMut<Toast>),
    mut timed: Local<Option<(SeatId, u32)>>,
) {
    let rules = game.current().rules().clone();
    let due = game.waiting_for().find(|seat| session.seats.contains(seat));
    let is_present = theatre.is_live() && !game.is_resolving();
    // Where turns are taken one at a time, there is nothing to hide.
    let is_shared = game.current().acting().filter(|seat| session.seats.contains(seat)).count() > 1;
    session.seated = session.seated.filter(|&seat| Some(seat) == due);
    let ready = due.filter(|_| session.seated == due || !is_shared);
    session.awaited = due.filter(|_| is_present && ready.is_none());
    session.planner = ready.filter(|_| is_present);
    // A player alone at the screen keeps seeing their orders after confirming them.
    session.viewer = session.planner.or(match session.seats[..] {
        [only] if is_present && game.current().outcome().is_none() => Some(only),
        _ => None,
    });

    if session.mode != Mode::Local {
        return;
    }
    let current = ready.map(|seat| (seat, game.current().next_turn()));
    if *timed != current || session.is_added() {
        // The clock starts when the animation has ended, and a rewind does not stop it.
        *timed = current.filter(|_| is_present);
        session.time_left = timed
            .and(rules.header().planning_seconds)
            .map(|seconds| Duration::from_secs(seconds.into()));
    } else if let Some((left, (seat, _))) =
        session.time_left.as_mut().zip(current).filter(|_| dialog.is_none())
    {
        *left = left.saturating_sub(time.delta());
        if left.is_zero() {
            game.time_out(seat);
            toast.tell(format!(
                "Time is up for {}: the orders drafted so far count.",
                rules.header().player(seat)
            ));
            pace.keep_going();
        }
    }
    if session.time_left.is_some() {
        pace.wake_within(Duration::from_millis(250));
    }
}
