//! Planning a round of Tactics, and looking back.

use serde_json::json;

use super::driver::Window;
use crate::common::Folder;

const HOT_SEAT: &str = "play joust.ron --seat Red=human --seat Blue=human";

#[test]
#[ignore = "needs Xvfb"]
fn orders_are_refused_forecast_undone_and_redone() {
    let folder = Folder::new();
    let window = Window::open(&folder, "play skirmish --seed 1");
    window.click(1, 1).click(4, 2).see("Refused: nobody can stand on (4, 2)");
    window.click(2, 1).right_click(12, 8).see("beyond its range");
    window.click(2, 2).click(3, 2).see("4 standing");
    window.keys("z").see("5 standing").keys("z").see("6 standing").keys("y").see("5 standing");
    window
        .give(1, &format!("{} mousedown 1 {} mouseup 1", window.over(1, 3), window.over(3, 4)))
        .settle()
        .click(3, 3)
        .keys("Return");
    let at = |unit: usize| window.turns()[0]["units"][unit]["at"].clone();
    assert_eq!(
        [at(0), at(1), at(2), at(3)],
        [json!([2, 1]), json!([2, 2]), json!([3, 3]), json!([3, 4])]
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn the_hand_over_hides_orders_and_a_what_if_changes_none() {
    let folder = Folder::new();
    let window = Window::open(&folder, HOT_SEAT);
    window.see("Pass the screen to Red").keys("Return").click(1, 1).click(0, 1).click(5, 1);
    window
        .press("What if")
        .click(5, 1)
        .click(6, 1)
        .see("Blue's knight reaches (6, 1), hits 100%, -20.0 hp on average.");
    window.press("End turn").see("Pass the screen to Blue").see_no("reaches");
    window
        .keys("Return")
        .see("1 standing")
        .keys("w")
        .see("Nobody has orders yet.")
        .keys("Return")
        .see("Call everyone back")
        .see_no("Red's knight moves")
        .press("Reveal");
    window
        .see("Red's knight moves to (0, 1).")
        .see("Red's knight cannot strike: Blue's knight is out of range.")
        .see_no("Blue's knight moves")
        .see("Pass the screen to Red");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_draft_is_committed_when_the_timer_runs_out() {
    let folder = Folder::new();
    folder.write(
        "joust.ron",
        folder.read("joust.ron").replace("speed_miss: 0", "planning_seconds: 8"),
    );
    let window = Window::open(&folder, HOT_SEAT);
    window
        .keys("Return")
        .see(" left")
        .click(1, 1)
        .click(1, 0)
        .see("Pass the screen to Blue")
        .see("Time is up for Red");
    window.keys("Return Return Return").see("Red's knight moves to (1, 0).");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_match_is_played_by_keyboard_rewound_and_branched() {
    let folder = Folder::new();
    let window = Window::open(&folder, "play skirmish --seat Blue=random");
    window
        .keys("Tab Right Right Right space Return Return Return")
        .see("Red's archer moves to (4, 1).");
    window
        .keys("comma comma")
        .see("Looking back: 1 of 3")
        .see_no("End turn")
        .see_no("Red's archer moves to (3, 1).");
    window
        .keys("period")
        .see("Looking back: 2 of 3")
        .keys("End")
        .see("End turn")
        .keys("Home")
        .see("Looking back: 0 of 3");
    window.keys("period b Tab Up space Return").see("Red's archer moves to (2, 0).");
    let turns = |save: &String| folder.run(&format!("replay {save} --json")).json();
    let [original, branch] =
        window.saves().iter().map(turns).collect::<Vec<_>>().try_into().unwrap();
    assert_eq!((original.len(), branch.len(), &original[0]), (3, 2, &branch[0]));
}
