//! Races and timeouts, with no clock, disk or socket.

mod bots;
mod model;
mod resigning;
mod timer;

use std::time::Duration;

use super::{Command, Referee};
use crate::{
    bots::Strategy,
    files::{self, Format, record::Loaded},
    grid::Direction,
    rules::{
        Controller, SeatId, Seed,
        tactics::{Order, Orders, Tactics},
    },
};

const A: SeatId = SeatId(0);
const B: SeatId = SeatId(1);
const C: SeatId = SeatId(2);

/// One unit for each letter of `teams`, side by side, and each strong enough to kill another.
fn battle(teams: &str, rules: &str) -> Tactics {
    let players = teams.chars().zip('a'..).zip(0..).map(|((team, name), x)| {
        format!(
            r#"(name: "{name}", team: "{team}", units: [(id: "{name}", kind: "k", at: ({x}, 1))]),"#
        )
    });
    files::parse(&format!(
        r#"Tactics(name: "Test", map: (size: (4, 3)), rules: (speed_miss: 0, {rules}),
            kinds: {{"k": (hp: 1, points: 2, melee: (damage: 1, accuracy: 100))}}, players: [{}])"#,
        players.collect::<String>()
    ))
    .unwrap()
}

fn local<R: Format>(rules: R) -> Referee<R> {
    let seats = vec![Controller::Human; rules.header().seats.len()];
    Referee::resume(Loaded::fresh(rules, Seed(1), seats))
}

/// With every guest present at the time 0.
fn hosted(teams: &str, timer: u32, takeover: Option<u64>) -> Referee<Tactics> {
    let takeover = takeover.map(Duration::from_secs);
    let mut referee = local(battle(teams, "")).hosting(Some(timer), takeover, |_| false);
    for seat in referee.header().seat_ids() {
        referee.arrive(seat);
    }
    referee.tick(Duration::ZERO);
    referee
}

fn step(referee: &Referee<Tactics>, seat: SeatId, way: Direction) -> Orders {
    let unit = referee.game().rules().unit_ids().nth(seat.index()).unwrap();
    [Order::hold(unit).moving(way)].into_iter().collect()
}

fn confirm<R: Format>(referee: &mut Referee<R>, seat: SeatId) {
    referee.command(seat, Command::Confirm(None)).unwrap();
}

/// Plays a turn in which `killer` strikes the unit of `victim`, and the others hold.
fn kill(referee: &mut Referee<Tactics>, killer: SeatId, victim: SeatId) {
    use crate::rules::tactics::{Action, Target};
    let units: Vec<_> = referee.game().rules().unit_ids().collect();
    let blow = Action::Melee.at(Target::Unit(units[victim.index()]));
    referee
        .amend(killer, [Order::hold(units[killer.index()]).attacking(blow)].into_iter().collect());
    for seat in referee.waiting_for().collect::<Vec<_>>() {
        referee.time_out(seat);
    }
    assert!(referee.play_turn() && referee.is_out(victim));
}

/// Answers for the bot that is due in `seat`.
fn decide<R: Strategy>(referee: &mut Referee<R>, seat: SeatId, orders: R::Orders) {
    let asked = referee.bots_due().find(|due| due.seat == seat).unwrap();
    referee.take_decision(asked, Some(orders)).unwrap();
}
