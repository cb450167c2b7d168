//! Battles with terrain, goals and reserves.

use serde_json::json;

use super::driver::Window;
use crate::common::{Folder, GOAL_BATTLES};

const PASS: &str = r#"Tactics(
    name: "The Pass", use: ["standard", "army.ron"], map: (rows: [".*T..", ".....", "....."]), rules: (reaction: 75),
    players: [
        (name: "Crown", color: "Teal", units: [
            (id: "e", name: "The envoy", kind: "envoy", at: (0, 0)),
            (id: "t", kind: "post", at: (3, 2)),
            (id: "late", kind: "guard", at: (0, 2), reserve: true),
        ]),
        (name: "Raiders", seat: "greedy", units: [(id: "b", kind: "envoy", at: (4, 2), stance: Hold)]),
    ],
    triggers: [
        (when: Round(1), then: [Arrive(["late"]), Say("Help is here.")]),
        (goal: "Bring the envoy into the wood", when: At(Unit("e"), [(2, 0)]), then: [Win("Crown")]),
    ],
)"#;
const ARMY: &str =
    r#"Library(kinds: {"envoy": (hp: 30), "post": (hp: 9, moves: false, melee: (damage: 1))})"#;

#[test]
#[ignore = "needs Xvfb"]
fn an_escort_is_shown_and_won_by_clicks() {
    let folder = Folder::new();
    folder.write("pass.ron", PASS).write("army.ron", ARMY);
    let window = Window::open(&folder, "play pass.ron");
    window
        .see("Bring the envoy into the wood")
        .see("If The envoy gets there, Crown wins.")
        .see("2 units | 39 hp | 1 to come");
    window.point(2, 0).see("forest | 1 point more to enter, 40% cover, blocks sight");

    window.point(0, 2).see("Crown's guard arrives here when called.");

    window.click(3, 2).see("Cannot move").click(2, 2).see("t cannot move");
    window
        .click(0, 0)
        .click(2, 0)
        .keys("Return")
        .see("\"Help is here.\"")
        .see("Crown's guard arrives at (0, 2).");
    window.see("as a reaction").see("The envoy moves to (0, 1).");

    folder.write("army.ron", ARMY.replace("30", "310"));
    window.see("The scenario's file has changed").press("Ignore");
    window.click(0, 2).click(1, 2).keys("Return").see("Crown's guard moves to (1, 2).");
    window.keys("Return").see("You can win this round");
    window.keys("Return").see("Crown wins").see("is decided: The envoy gets there.");
    assert_eq!(window.turns().last().unwrap()["units"][0]["hp"], 30);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_envoy_is_brought_into_the_keep_by_clicks() {
    let folder = Folder::new();
    let window = Window::open(&folder, "play gate.ron --seed 1 --seat Raiders=human");
    // The raiders stand still, and hold their fire.
    let play_until = |text: &str| {
        for _ in 0..20 {
            window.keys("Return").press("Plan my orders").keys("Return").press("Reveal");
            if window.text().contains("Plan my orders") {
                window.press("Plan my orders");
            }
            if window.text().contains(text) {
                return;
            }
        }
        panic!("no `{text}` in: {}", window.text());
    };
    window.press("Plan my orders").click(0, 2).click(9, 2).click(1, 1).click(6, 2);
    window.keys("Return").press("Plan my orders").keys("e h Return").press("Reveal");
    window.press("Plan my orders");
    play_until("Crown's rider moves to (6, 2).");
    window.click(6, 2).press("Chase").click(7, 2);
    play_until("ogre falls.");
    window.click(6, 2).click(6, 1);
    play_until("Review");
    assert_eq!(window.turns().last().unwrap()["outcome"]["reason"], "goal");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_odds_of_a_blow_leave_out_what_the_terrain_does() {
    let folder = Folder::new();
    folder.write(
        "s.ron",
        r#"Tactics(name: "x", use: ["standard"], map: (rows: [".+"]), kinds: {"k": (hp: 20, melee: (damage: 7))},
            players: [(name: "A", units: [(id: "a", kind: "k", at: (0, 0))]),
                      (name: "B", seat: "greedy", units: [(id: "b", kind: "k", at: (1, 0), hp: 15)])])"#,
    );
    Window::open(&folder, "play s.ron").click(0, 0).point(1, 0).see("stands | 90% | 7 | 0%");
}

#[test]
#[ignore = "needs Xvfb"]
fn each_battle_is_played_to_a_goal_and_its_record_is_watched() {
    for (name, [first, second]) in GOAL_BATTLES {
        let ends_by_goal = |seed| {
            let folder = Folder::new();
            let seats = format!("--seat {first}=human --seat {second}=random");
            let window = Window::open(&folder, &format!("play {name} --seed {seed} {seats}"));
            while window.play_suggestion() {}
            if window.turns().last().unwrap()["outcome"]["reason"] != json!("goal") {
                return false;
            }
            window.see("Decided");
            let record = window.saves().pop().unwrap();
            drop(window);
            Window::open(&folder, &format!("replay {record} --watch")).keys("End").see("Decided");
            true
        };
        assert!((0..12).any(ends_by_goal), "{name}");
    }
}
