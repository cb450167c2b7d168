//! Giving up.

use super::*;
use crate::{
    referee::Rejection,
    rules::{Outcome, STAND_IN, duel::Duel, reactor::Reactor},
};

fn resign<R: Format>(referee: &mut Referee<R>, seat: SeatId) -> Option<Outcome> {
    referee.command(seat, Command::Resign).unwrap();
    referee.game().outcome().cloned()
}

fn won_by(winners: &[SeatId]) -> Option<Outcome> {
    Some(Outcome::new(winners.iter().copied(), "resigned"))
}

#[test]
fn every_ruleset_can_be_resigned_and_out_of_turn_too() {
    assert_eq!(resign(&mut local(battle("12", "")), A), won_by(&[B]));
    assert_eq!(resign(&mut local(files::load::<Reactor>("reactor").unwrap()), B), won_by(&[A]));
    assert_eq!(resign(&mut local(files::load::<Duel>("zombie").unwrap()), A), won_by(&[]));
}

#[test]
fn a_bot_plays_on_until_one_team_is_left() {
    let mut referee = hosted("1212", 0, None);
    assert_eq!((resign(&mut referee, A), referee.controller(A)), (None, STAND_IN));
    referee.leave(A);
    referee.arrive(A);
    assert_eq!(referee.command(A, Command::Confirm(None)), Err(Rejection::Resigned));
    assert_eq!(referee.bots_due().count(), 1);
    assert_eq!(resign(&mut referee, B), None);
    assert_eq!(resign(&mut referee, C), won_by(&[B, SeatId(3)]));
}

#[test]
fn a_player_who_is_out_need_not_resign_and_cannot() {
    let mut referee = local(battle("123", ""));
    kill(&mut referee, B, C);
    assert!(referee.command(C, Command::Resign).is_err());
    assert_eq!(resign(&mut referee, A), won_by(&[B]));
}

#[test]
fn the_last_team_standing_need_not_hunt_down_one_that_has_resigned() {
    let mut referee = local(battle("123", ""));
    resign(&mut referee, A);
    kill(&mut referee, B, C);
    assert_eq!(referee.game().outcome().cloned(), won_by(&[B]));
    assert!(!referee.game().ended_between_turns());
}

#[test]
fn a_bot_cannot_win_for_a_team_that_has_resigned() {
    let mut referee = local(battle("123", r#"round_limit: 1, at_limit: Team("1")"#));
    resign(&mut referee, A);
    for seat in [A, B, C] {
        referee.time_out(seat);
    }
    assert!(referee.play_turn());
    assert_eq!(referee.game().outcome().cloned(), won_by(&[]));
}

#[test]
fn a_branch_has_fresh_dice_and_undoes_a_later_resignation() {
    let mut referee = local(battle("123", ""));
    kill(&mut referee, B, C);
    resign(&mut referee, A);
    let history = referee.history().branch(1, Seed(2));
    let mut branch = Referee::resume(Loaded::of(referee.game().rules().clone(), history));
    assert_eq!((branch.game().outcome(), branch.controller(A)), (None, Controller::Human));
    kill(&mut branch, A, B);
    let dice: Vec<_> = branch.history().turns().iter().map(|turn| turn.dice).collect();
    assert_eq!(dice, [Seed(1).dice(1), Seed(2).dice(2)]);
}
