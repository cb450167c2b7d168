//! Each game, from the menu to its result screen.

use serde_json::json;

use super::driver::Window;
use crate::common::Folder;

#[test]
#[ignore = "needs Xvfb"]
fn the_tutorial_is_won_by_following_its_prompts() {
    let folder = Folder::new();
    let window = Window::open(&folder, "play tutorial");
    window
        .see("Moving.")
        .keys("Return Return")
        .see("Nobody goes to the marked cell")
        .see("Round 1");
    window.click(3, 2).click(4, 2).press("End turn").see("Ada moves to (4, 2).");
    window
        .click(4, 2)
        .click(5, 2)
        .keys("Return")
        .see("Cal loses (5, 2) to Ada: initiative 0 against 2.");
    window.click(5, 2).press("Move").click(6, 2).keys("Return").see("Ada swaps with Cal");
    window.click(6, 2).click(7, 2).keys("Return").see("Charging and scatter.");
    window.click(7, 2).click(6, 2).point(4, 2).see("closes in | 100% | 10 | 100%").click(4, 2);
    window.click(4, 4).point(8, 4).see("stands | 50% | 4 | 50%").click(8, 4);
    window.keys("Return").see("Ada hits Cal for 10 (5 x 200%;");
    for _ in 0..20 {
        if !window.text().contains("Review") {
            window.keys("s Return");
        }
    }
    window.see("You win. Bandits has no units left.").see("Luck ");
    assert_eq!(window.turns().last().unwrap()["outcome"]["winners"], json!(["You"]));
    window.see("Victory").see("Best unit").press("Next battle").see("Hold the island");
    window.keys("Escape").see("1 of 22 beaten");
}

#[test]
#[ignore = "needs Xvfb"]
fn reactor_is_played_by_three_people_to_its_result() {
    let folder = Folder::new();
    let window = Window::open_at_speed(&folder, "", 1.0);
    window
        .press("Reactor")
        .see("Chambers")
        .press("Place atoms until a cell bursts and takes its neighbours.");
    window.press("Person").press("3").press("Person").press("Start");
    window.click(0, 0).click(0, 0).see("Red cannot play on (0, 0): it belongs to Yellow");
    window.click(1, 0).click(0, 1).see("Yellow to play");
    // The second click comes during the explosion.
    window
        .give(2, &format!("{} click 1 {} click 1", window.over(0, 0), window.over(5, 5)))
        .see("Skip")
        .see_no("Yellow wins");
    window.see("Yellow wins").see("Red has no atoms left and is out.");
    assert_eq!(window.turns().len(), 4);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_duel_is_won_by_its_best_line() {
    let folder = Folder::new();
    let window = Window::open(&folder, "");
    window
        .press("Duel")
        .press("Zombie")
        .press("Start")
        .press("Hint")
        .see("wins with 5 hit points in 11 turns");
    window.point(2, 1).see("The zombie waits.").click(1, 0).see("not a knight's move");
    window
        .click(1, 2)
        .press("Do nothing")
        .click(2, 0)
        .click(0, 1)
        .click(2, 2)
        .click(1, 0)
        .press("Away");
    window
        .click(0, 2)
        .press("Equip the knife")
        .see("Grabbed")
        .click(2, 1)
        .click(0, 0)
        .press("Use the bandage");
    window.click(1, 2).press("Away").click(2, 0).click(0, 1).see("Player wins");
    assert_eq!(window.turns().last().unwrap()["hp"], 5);
    window
        .press("Menu")
        .press("Duel")
        .press("New puzzle")
        .see("proven winnable")
        .keys("Return s")
        .see("That wins with");
}

#[test]
#[ignore = "needs Xvfb"]
fn two_windows_play_skirmish_online() {
    let (here, there) = (Folder::new(), Folder::new());
    let red = Window::open(&here, "");
    let address = red.host("Skirmish");
    let blue = Window::open(&there, &format!("join {address} --as Blue"));
    red.click(2, 4).click(3, 4).keys("Return");
    blue.see("ready").click(10, 4).click(9, 4);
    red.press("Change my orders").click(2, 3).click(3, 3).keys("Return");
    blue.keys("Return");
    for window in [&red, &blue] {
        window
            .see("Round 2")
            .see("Red's guard moves to (3, 3).")
            .see("Red's fencer moves to (3, 4).")
            .see("Blue's fencer moves to (9, 4).");
    }
    assert_eq!(red.turns().len(), 1);

    while red.play_suggestion() && blue.play_suggestion() {}
    assert_result_is_recorded(&red);
    assert_result_is_recorded(blue.see("Seed "));
    assert_eq!(here.read(&red.saves()[0]), there.read(&blue.saves()[0]));
}

fn assert_result_is_recorded(window: &Window<'_>) {
    let last = window.see("Review").turns().pop().unwrap();
    match last["outcome"]["winners"].as_array().unwrap().first() {
        Some(winner) => window.see(&format!("{} wins", winner.as_str().unwrap())),
        None => window.see("It is a draw"),
    };
}

#[test]
#[ignore = "needs Xvfb"]
fn skirmish_is_played_to_a_result_against_a_bot_and_at_one_screen() {
    for blue in ["Greedy", "Person"] {
        let folder = Folder::new();
        let window = Window::open(&folder, "");
        window.press("Battles").press("Skirmish").press(blue).press("Start");
        while window.play_suggestion() {}
        assert_result_is_recorded(&window);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_player_who_is_out_of_reactor_is_told_and_skips_to_the_end() {
    let folder = Folder::new();
    // With a few seeds a bot is out in its first turns, which leaves nothing to skip.
    let seats = "--seat Yellow=human --seat Red=greedy --seat Blue=greedy --seed 1";
    let window = Window::open_at_speed(&folder, &format!("play reactor --players 3 {seats}"), 0.5);
    // It does not settle while the bots play.
    window.keys("Escape r").give(1, "key y").see("You are out.").see("Skip to the end");
    // It is a draw if the bot that has taken over the seat wins, and otherwise a defeat.
    window.give(1, "key Return").see("Review").see_no("Victory");
    let turns = window.turns();
    let winners = turns.last().unwrap()["outcome"]["winners"].as_array().unwrap();
    assert!(turns.len() > 10 && !winners.contains(&json!("Yellow")), "{winners:?}");
}
