//! Decisions that come late, or are no good.

use super::*;
use crate::{referee::BotTurn, rules::STAND_IN};

fn asking() -> (Referee<Tactics>, BotTurn) {
    let mut referee = hosted("12", 0, None);
    referee.set_controller(B, STAND_IN);
    let asked = referee.bots_due().next().unwrap();
    (referee, asked)
}

#[test]
fn a_decision_counts_only_in_the_turn_that_it_was_asked_for() {
    let (mut referee, asked) = asking();
    let orders = step(&referee, B, Direction::North);
    referee.take_decision(asked, Some(orders.clone())).unwrap();
    confirm(&mut referee, A);
    assert!(referee.play_turn());
    assert_eq!(referee.history().turn(1).orders[1], (B, orders));

    referee.take_decision(asked, Some(Orders::default())).unwrap();
    assert!(referee.is_waiting_for(B));
}

#[test]
fn a_decision_is_dropped_once_a_person_has_the_seat() {
    let (mut referee, asked) = asking();
    referee.set_controller(B, Controller::Human);
    referee.take_decision(asked, None).unwrap();
    assert!(referee.is_waiting_for(B));
}

#[test]
fn a_bot_without_legal_orders_holds_nobody_up() {
    let others = step(&asking().0, A, Direction::North);
    for orders in [None, Some(others)] {
        let (mut referee, asked) = asking();
        assert_eq!(referee.take_decision(asked, orders.clone()).is_err(), orders.is_some());
        confirm(&mut referee, A);
        assert!(referee.play_turn());
    }
}
