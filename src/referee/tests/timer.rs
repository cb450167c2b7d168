//! The timer, the hand-over and the wait for those who are away.

use super::*;
use crate::{
    referee::Rejection,
    rules::{Ruleset, STAND_IN, reactor::Reactor},
};

fn at(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

#[test]
fn at_one_screen_each_has_the_whole_time_from_taking_the_screen() {
    let mut referee = local(battle("12", "planning_seconds: 15"));
    referee.tick(at(0));
    assert_eq!((referee.tick(at(20)), referee.time_left()), (vec![], None));
    referee.take_screen();
    assert_eq!((referee.tick(at(34)), referee.time_left()), (vec![], Some(at(1))));
    assert_eq!(referee.tick(at(35)), [A]);

    assert_eq!((referee.tick(at(99)), referee.at_screen(), referee.due()), (vec![], None, Some(B)));
    referee.take_screen();
    assert_eq!((referee.tick(at(100)), referee.time_left()), (vec![], Some(at(14))));
    confirm(&mut referee, B);
    assert!(referee.play_turn());
    assert_eq!((referee.at_screen(), referee.time_left()), (None, None));
}

#[test]
fn online_the_drafts_count_when_the_time_is_up_and_cannot_be_withdrawn() {
    let mut referee = hosted("123", 10, None);
    referee.set_controller(C, STAND_IN);
    let orders = step(&referee, A, Direction::North);
    referee.command(A, Command::Draft(orders.clone())).unwrap();
    assert_eq!((referee.tick(at(9)), referee.tick(at(10))), (vec![], vec![A, B]));
    assert_eq!(referee.command(A, Command::Withdraw), Err(Rejection::TimeIsUp));
    decide(&mut referee, C, Orders::default());
    assert!(referee.play_turn());
    assert_eq!(referee.history().turn(1).orders[0], (A, orders));
    assert_eq!(referee.time_left(), Some(at(10)));
}

#[test]
fn a_move_that_has_to_be_made_is_made_at_random() {
    let mut referee =
        local(files::load::<Reactor>("reactor").unwrap()).hosting(Some(5), None, |_| true);
    referee.arrive(B);
    referee.tick(at(0));
    assert_eq!(referee.tick(at(5)), [A]);
    assert!(referee.play_turn());
    assert_eq!(referee.game().state().atoms(A), 1);
}

#[test]
fn a_pause_stops_the_timer_and_the_takeover() {
    let mut referee = hosted("12", 10, Some(5));
    referee.leave(B);
    referee.tick(at(4));
    referee.set_paused(true);
    referee.tick(at(1000));
    referee.set_paused(false);
    assert_eq!((referee.time_left(), referee.controller(B)), (Some(at(6)), Controller::Human));
    referee.tick(at(1001));
    assert_eq!((referee.time_left(), referee.controller(B)), (Some(at(5)), STAND_IN));
}

#[test]
fn with_nobody_there_nothing_runs() {
    let mut referee = hosted("12", 10, Some(5));
    referee.leave(B);
    referee.tick(at(5));
    referee.leave(A);
    assert_eq!((referee.tick(at(1000)), referee.is_busy()), (vec![], false));

    // The time that passed is not held against whoever comes back second.
    referee.arrive(B);
    referee.tick(at(1001));
    assert_eq!((referee.time_left(), referee.controller(A)), (Some(at(4)), Controller::Human));
}

#[test]
fn a_player_who_is_out_neither_holds_the_match_up_nor_keeps_it_going() {
    let mut referee = hosted("123", 10, None);
    kill(&mut referee, B, C);
    referee.leave(A);
    referee.leave(B);
    assert_eq!(referee.time_left(), None);

    let mut played = local(battle("123", ""));
    kill(&mut played, B, C);
    played.set_controller(A, STAND_IN);
    played.set_controller(B, STAND_IN);
    assert_eq!(played.hosting(None, None, |seat| seat == C).bots_due().count(), 2);
}

#[test]
fn whoever_confirms_last_need_not_stay() {
    let mut referee = hosted("12", 0, None);
    for seat in [A, B] {
        confirm(&mut referee, seat);
        referee.leave(seat);
    }
    assert!(referee.play_turn());
}

#[test]
fn a_guest_who_returns_within_the_turn_finds_the_draft_and_not_the_bots_orders() {
    let mut referee = hosted("12", 0, Some(0));
    let (own, bots) = (step(&referee, B, Direction::North), step(&referee, B, Direction::South));
    referee.command(B, Command::Draft(own.clone())).unwrap();
    referee.leave(B);
    referee.tick(at(0));
    decide(&mut referee, B, bots);
    referee.arrive(B);
    assert_eq!((referee.orders(B), referee.is_confirmed(B)), (Some(&own), false));
}

#[test]
fn the_timer_waits_for_every_seat_but_one_that_is_out() {
    let mut played = local(battle("123", ""));
    kill(&mut played, B, C);
    let mut referee = played.hosting(Some(10), None, |_| false);
    referee.arrive(A);
    assert_eq!(referee.time_left(), None);
    referee.arrive(B);
    assert_eq!(referee.time_left(), Some(at(10)));
}

#[test]
fn a_stage_runs_once_and_in_its_place() {
    let mut referee = local(battle("12", ""));
    referee.amend(A, step(&referee, A, Direction::North));
    confirm(&mut referee, A);
    confirm(&mut referee, B);
    referee.commit();
    for stage in [2, 1, 0, 0, 2] {
        referee.resolve(stage);
        assert!(!referee.judge());
    }
    for stage in 1..Tactics::STAGES.len() {
        referee.resolve(stage);
    }
    assert_eq!((referee.judge(), referee.judge(), referee.events().len()), (true, false, 1));
}

#[test]
fn the_next_alarm_is_the_sooner_of_the_timer_and_a_takeover_and_none_while_the_time_stands() {
    let mut referee = hosted("AB", 30, Some(10));
    referee.tick(at(5));
    assert_eq!(referee.next_alarm(), Some(at(25)));
    referee.leave(B);
    referee.tick(at(9));
    assert_eq!(referee.next_alarm(), Some(at(6)));
    referee.set_paused(true);
    assert_eq!(referee.next_alarm(), None);
    referee.set_paused(false);
    referee.tick(at(15));
    confirm(&mut referee, A);
    assert_eq!(referee.next_alarm(), None, "only a bot has yet to move");
}

#[test]
fn a_match_that_is_not_live_goes_on_from_its_deadline_with_nobody_there() {
    let referee = local(battle("AB", "")).hosting(Some(60), None, |_| true);
    assert_eq!(referee.next_alarm(), None);
    let mut referee = referee.in_room(false);
    referee.set_time_left(at(7));
    referee.tick(at(0));
    assert_eq!(referee.tick(at(7)), [A, B]);
    assert!(referee.play_turn());
    assert_eq!(referee.next_alarm(), Some(at(60)));
}

#[test]
fn whoever_takes_a_seat_that_was_given_up_has_the_whole_time() {
    let mut referee = hosted("AB", 30, None);
    referee.tick(at(29));
    referee.vacate(B, Controller::Human);
    assert_eq!(referee.time_left(), None);
    referee.arrive(B);
    assert_eq!(referee.time_left(), Some(at(30)));
}
