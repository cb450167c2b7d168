use super::Window;
use crate::client::{
    play::PlayIntent,
    tactics::{PlanIntent, PlannerState, Tool},
};

impl Window {
    /// How many of this round's lessons are done, and whether a hint is showing.
    fn lesson(&self) -> (usize, bool) {
        let state = self.0.world().resource::<PlannerState>();
        (state.lessons_done, state.has_strayed)
    }

    pub(super) fn end_turn(&mut self) -> &mut Self {
        let played = self.game().current().turns_played();
        self.send(PlayIntent::EndTurn).wait_until(|window| {
            let game = window.game().current();
            game.turns_played() > played
                && (window.session().active.is_some() || game.outcome().is_some())
        });
        self.settle();
        self
    }
}

#[test]
fn a_lesson_waits_and_a_wrong_click_changes_nothing() {
    let mut window = Window::against_a_bot("campaign-1");
    for (x, y) in [(4, 4), (7, 3), (0, 3)] {
        assert_eq!(window.click(x, y).lesson(), (0, true));
    }
    assert_eq!(window.click(3, 3).lesson(), (1, false));
    assert_eq!(window.click(3, 3).lesson(), (1, false), "a double click keeps her selected");
    for (x, y) in [(3, 2), (7, 3), (5, 0)] {
        assert_eq!(window.click(x, y).lesson(), (1, true));
        assert!(window.queue("ada").is_empty());
    }
    assert_eq!(window.click(4, 3).lesson(), (2, false));
    assert_eq!(window.click(2, 3).lesson(), (2, true));
    assert_eq!(window.goal("ada"), Some((4, 3)));
    assert_eq!(window.send(PlanIntent::Undo).lesson(), (1, false));
}

#[test]
fn the_tutorial_comes_out_as_it_is_told() {
    let mut window = Window::against_a_bot("campaign-1");
    window.click(3, 3).click(4, 3).end_turn().click(4, 3).click(5, 3).end_turn();
    window.click(5, 3).click(6, 3).end_turn().click(4, 4).click(6, 3).end_turn();
    assert!(window.game().current().state().unit(window.unit("cal")).is_none());
    window.click(5, 3).click(8, 3).end_turn();
    assert_eq!(window.click(9, 3).lesson(), (0, true));
    assert_eq!(window.send(PlanIntent::WhatIf).click(9, 3).click(9, 2).lesson(), (1, true));
    assert_eq!(window.click(6, 3).lesson(), (2, false));
    assert_eq!(window.send(PlanIntent::Next).click(6, 3).click(9, 3).lesson(), (4, false));
    let dex = window.unit("dex");
    assert_eq!(window.end_turn().game().current().state().unit(dex).unwrap().hp, 3);
}

#[test]
fn a_step_onto_a_taken_cell_waits_for_the_move_tool() {
    let mut window = Window::against_a_bot("campaign-4");
    assert_eq!(window.click(5, 2).click(6, 2).lesson(), (0, true));
    assert_eq!(window.send(PlanIntent::Pick(Tool::Walk)).click(6, 2).lesson(), (1, false));
}

#[test]
fn a_player_who_skips_the_lessons_may_give_any_order() {
    let mut window = Window::against_a_bot("campaign-1");
    window.send(PlanIntent::SkipLessons).end_turn().click(4, 4).click(1, 4);
    assert_eq!(window.goal("bo"), Some((1, 4)));
}
