use super::{RED, Window};
use crate::client::tactics::{AskForHint, PlanIntent, PlannerState, Tool};

impl Window {
    fn hint(&mut self) -> String {
        let hints = |window: &Self| {
            let hints = &window.0.world().resource::<PlannerState>().hints;
            hints.shown.clone().filter(|_| hints.solving.is_none())
        };
        self.send(AskForHint).wait_until(|window| hints(window).is_some());
        self.settle();
        hints(self).unwrap()
    }
}

#[test]
fn the_hints_solve_every_puzzle() {
    for number in 1..=20 {
        let mut window = Window::against_a_bot(&format!("puzzle-{number}"));
        assert!(!window.hint().contains("order"), "the first gives away no move");
        while window.game().current().outcome().is_none() {
            assert!((0..8).any(|_| window.hint().contains("are right")), "puzzle {number}");
            window.end_turn();
        }
        assert_eq!(window.game().current().outcome().unwrap().winners, [RED], "puzzle {number}");
    }
}

#[test]
fn a_hint_tells_when_the_puzzle_is_lost() {
    let mut window = Window::against_a_bot("puzzle-11");
    window.end_turn().hint();
    assert!(window.hint().contains("cannot be won"));
}

#[test]
fn a_ring_is_ordered_click_by_click_and_nobody_does_more_than_they_are_told() {
    let mut window = Window::against_a_bot("puzzle-6");
    assert_eq!(window.game().drafted(RED).map_or(0, |orders| orders.iter().count()), 0);
    let ring = [
        [(2, 1), (2, 2), (1, 2)],
        [(2, 2), (3, 2), (3, 3)],
        [(3, 2), (3, 1), (4, 1)],
        [(3, 1), (2, 1), (2, 0)],
    ];
    for [unit, step, target] in ring {
        // The attack first, which the step must keep.
        window.click(unit.0, unit.1).click(target.0, target.1);
        window.send(PlanIntent::Pick(Tool::Walk)).click(step.0, step.1);
    }
    assert_eq!(window.end_turn().game().current().outcome().unwrap().winners, [RED]);
}
