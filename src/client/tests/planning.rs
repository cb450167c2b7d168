use bevy::prelude::*;

use super::{BLUE, RED, Window};
use crate::{
    client::{
        board::BoardInput,
        play::{PlayIntent, Proposal},
        tactics::{PlanIntent, Tool},
    },
    grid::{Cell, Direction},
    rules::{
        Outcome,
        tactics::{Action, Order, Tactics, Target},
    },
    standing,
};

#[test]
fn a_click_walks_attacks_or_chases_as_suits_what_is_clicked() {
    let mut window = Window::hot_seat();
    window.send(PlayIntent::TakeSeat).click(0, 0).click(1, 0).click(2, 0).click(0, 2).click(6, 2);
    let [a, b, x, y] = ["a", "b", "x", "y"].map(|name| window.unit(name));
    assert_eq!(window.queue("b").chase(), Some(y));
    let drafted: Vec<_> = window.game().drafted(RED).unwrap().iter().collect();
    let charge =
        Order::hold(a).moving(Direction::East).attacking(Action::Melee.at(Target::Unit(x)));
    assert_eq!((drafted[0], drafted[1].unit, drafted[1].step), (charge, b, Some(Direction::East)));
}

#[test]
fn a_group_keeps_its_formation_and_an_order_can_be_undone_and_redone() {
    let mut window = Window::hot_seat();
    window
        .send(PlayIntent::TakeSeat)
        .send(BoardInput::Box { area: Rect::new(-1.0, -1.0, 1.0, 3.0), adds: false })
        .click(4, 0);
    assert_eq!([window.goal("a"), window.goal("b")], [Some((4, 0)), Some((4, 2))]);
    // A wall is refused, and so leaves nothing to undo.
    window.click(0, 0).click(2, 1).send(PlanIntent::Undo);
    assert_eq!([window.goal("a"), window.goal("b")], [None, None]);
    assert_eq!(window.send(PlanIntent::Redo).goal("b"), Some((4, 2)));
}

#[test]
fn nobody_plans_or_sees_orders_during_a_hand_over_and_a_guess_changes_none() {
    let mut window = Window::hot_seat();
    assert_eq!(window.click(0, 0).click(1, 0).goal("a"), None);
    window.send(PlayIntent::TakeSeat).click(0, 0).click(1, 0).send(PlayIntent::EndTurn);
    assert_eq!((window.session().active, window.session().viewer), (None, None));

    window.send(PlayIntent::TakeSeat).send(PlanIntent::Undo);
    window.send(PlanIntent::WhatIf).click(0, 0).click(0, 1).send(PlayIntent::EndTurn);
    window.send(PlayIntent::Reveal);
    let moved = window.game().current().state().unit(window.unit("a")).unwrap();
    assert_eq!(moved.at, Cell::new(1, 0));
}

#[test]
fn proposed_orders_keep_a_longer_plan_that_agrees_with_them() {
    let mut window = Window::hot_seat();
    window.send(PlayIntent::TakeSeat).click(0, 2).click(3, 2).click(0, 0).click(1, 0);
    let orders = [("a", Direction::South), ("b", Direction::East)]
        .map(|(name, way)| Order::hold(window.unit(name)).moving(way));
    window.0.insert_resource(Proposal::<Tactics>(orders.into_iter().collect()));
    window.settle();
    assert_eq!([window.goal("a"), window.goal("b")], [Some((0, 1)), Some((3, 2))]);
}

#[test]
fn the_draft_that_a_host_sends_back_leaves_standing_orders_as_they_are() {
    let mut window = Window::hot_seat();
    window.send(PlayIntent::TakeSeat).click(0, 0).click(4, 1);
    window.click(0, 2).send(PlanIntent::Pick(Tool::AttackMove)).click(5, 2);
    let before = ["a", "b"].map(|name| window.queue(name));
    let draft = window.game().drafted(RED).unwrap().clone();
    window.0.insert_resource(Proposal::<Tactics>(draft));
    window.settle();
    assert_eq!(["a", "b"].map(|name| window.queue(name)), before);
}

#[test]
fn a_resignation_at_one_screen_ends_the_match() {
    let mut window = Window::hot_seat();
    window.send(PlayIntent::TakeSeat).send(PlayIntent::Resign(RED));
    assert_eq!(window.game().current().outcome(), Some(&Outcome::new([BLUE], "resigned")));
}

#[test]
fn a_unit_defends_itself_unless_it_holds_fire() {
    let mut window = Window::hot_seat();
    let (a, x) = (window.unit("a"), window.unit("x"));
    let attack =
        |window: &Window| window.game().drafted(RED)?.iter().find(|it| it.unit == a)?.attack;
    window.send(PlayIntent::TakeSeat);
    assert_eq!(attack(&window), Some(Action::Melee.at(Target::Unit(x))));
    window.click(0, 0).send(PlanIntent::HoldFire);
    assert_eq!(attack(&window), None);
}

#[test]
fn cancelling_puts_down_the_tool_and_then_lets_go_of_the_unit() {
    let mut window = Window::hot_seat();
    window
        .send(PlayIntent::TakeSeat)
        .click(0, 0)
        .send(PlanIntent::Pick(Tool::Chase))
        .send(PlanIntent::Cancel);
    assert_eq!(window.click(1, 0).goal("a"), Some((1, 0)));
    assert_eq!(window.send(PlanIntent::Cancel).click(1, 1).goal("a"), Some((1, 0)));
}

#[test]
fn a_march_goes_on_until_contact_and_no_further() {
    let mut window = Window::against_a_bot("skirmish");
    window.send(PlanIntent::SelectAll).click(8, 4).send(PlanIntent::GoOnUntilContact);
    let is_in_contact = |window: &Window| {
        let (rules, battle) = (window.game().current().rules(), window.game().current().state());
        standing::in_contact(rules, battle, rules.header.team(RED))
    };
    window.wait_until(|window| is_in_contact(window) && window.session().active.is_some());
    let rounds = window.game().history().len();
    window.settle();
    window.settle();
    assert!(rounds >= 2 && !window.game().is_confirmed(RED));
    assert_eq!(window.game().history().len(), rounds);
    assert_eq!(window.game().current().state().units().count(), 12);
}
