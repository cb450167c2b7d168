//! Buttons, keys, menus and settings.

use serde_json::{Value, json};

use super::driver::Window;
use crate::common::{Folder, wait_until};

#[test]
#[ignore = "needs Xvfb"]
fn only_a_left_click_that_begins_and_ends_on_a_button_presses_it() {
    let folder = Folder::new();
    let window = Window::open(&folder, "play skirmish");
    let (button, board) = (window.onto("End turn"), window.over(6, 6));
    for stray in [
        format!("{button} click 3"),
        format!("{button} click 2"),
        format!("{board} mousedown 1 {button} mouseup 1"),
        format!("{button} mousedown 1 {board} mouseup 1"),
        "key ctrl+Return".into(),
        "key super+Return".into(),
        "key alt+Return".into(),
    ] {
        window.give(1, &stray).settle().see("End turn").see_no("Round 2");
    }
    wait_until(
        || folder.read("settings.json"),
        || folder.read("settings.json").contains(r#""full_screen": true"#).then_some(()),
    );
    window.press("End turn").see("Round 2");
}

#[test]
#[ignore = "needs Xvfb"]
fn escape_goes_back_one_step_at_a_time() {
    let folder = Folder::new();
    let window = Window::open(&folder, "play skirmish");
    window.keys("w").click(10, 4).keys("a").see("fighting whatever is on the way");
    window.keys("Escape").see("Click a cell to walk there, or an enemy");
    window.keys("Escape").see("What if: click an enemy");
    window.keys("Escape").see("The hatched cells").see_no("Paused");
    window.keys("Escape").see("Paused").press("Settings").see("Reduced motion");
    window.keys("Escape").see("Paused").keys("Escape").see_no("Paused");
    window
        .keys("Return")
        .see("Round 2")
        .keys("Escape")
        .press("Restart")
        .see("Nothing has happened");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_menus_are_worked_by_keyboard_and_remember_what_was_chosen() {
    let folder = Folder::new();
    let window = Window::open(&folder, "");
    window.keys("Tab Down Down Return").see("0 of 22 beaten");
    window.press("Skirmish").press("Hard").press("30 s").keys("Escape Escape s").press("25%");
    drop(window);
    let settings: Value = serde_json::from_str(&folder.read("settings.json")).unwrap();
    assert_eq!(settings["volume"], 25);

    let window = Window::open_as_set(&folder, "");
    window
        .press("Battles")
        .press("Skirmish")
        .press("Start")
        .see(" left")
        .keys("Return")
        .see("Round 2");
    window.leave().press("Past matches").see("Against Blue (Hard)").see("Unfinished, round 2");
    window.press("Delete").keys("Return Escape").see("Against Blue");
    window.press("Delete").keys("y").see("No matches yet");
    assert_eq!(std::fs::read_dir(folder.path("matches")).unwrap().count(), 0);
}

#[test]
#[ignore = "needs Xvfb"]
fn each_of_several_quick_keys_meets_the_screen_that_the_last_one_left() {
    let folder = Folder::new();
    let window = Window::open(&folder, "");
    window.give(2, "key --delay 0 b b").press("Skirmish").see("Who plays");
    window.give(3, "key --delay 0 Escape Escape p").see("No matches yet");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_double_click_on_end_turn_shows_nothing_of_the_next_player() {
    let folder = Folder::new();
    let window = Window::open(&folder, "play skirmish --seat Red=human --seat Blue=human");
    let end_turn = window.press("Plan my orders").onto("End turn");
    window.give(3, &format!("{end_turn} click --repeat 3 --delay 200 1")).settle();
    window.see("Pass the screen to Blue");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_path_that_does_not_open_is_kept_to_be_corrected() {
    let folder = Folder::new();
    let window = Window::open(&folder, "");
    window.keys("o").type_text("joust.ro").keys("Return").see("That did not work");
    window.keys("Escape").type_text("n").keys("Return").see("Who plays").see("Joust");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_spell_that_is_not_ready_cannot_be_picked() {
    let folder = Folder::new();
    folder.write(
        "s.ron",
        r#"Tactics(name: "x", use: ["standard"], map: (size: (12, 1)), kinds: {"k": (hp: 99)},
            players: [(name: "A", units: [(id: "a", kind: "mage", at: (0, 0))]),
                      (name: "B", seat: "greedy", units: [(id: "b", kind: "k", at: (3, 0), stance: Hold)])])"#,
    );
    let window = Window::open(&folder, "play s.ron");
    window.click(0, 0).keys("1").point(2, 0).see("to cast fireball at").click(3, 0).keys("Return");
    window.click(0, 0).keys("1").point(2, 0).see("Click a cell to walk").see_no("to cast");
    window.press("fireball").see("Ready in 3 rounds").point(2, 0).see("Click a cell to walk");
}

/// The driver leaves the game no way to a sound server or card.
#[test]
#[ignore = "needs Xvfb"]
fn with_no_sound_device_a_match_is_played_and_nothing_is_printed() {
    let folder = Folder::new();
    folder.write(
        "settings.json",
        json!({ "window": [960, 600], "speed": 8, "volume": 100 }).to_string(),
    );
    let window = Window::open_as_set(&folder, "play skirmish --seed 1");
    assert!(window.probe()["board_share"].as_f64().unwrap() >= 0.75);
    window.keys("e a").click(8, 4).keys("g").see("End turn").keys("Return");
    let output = window.signal("INT");
    let printed: Vec<_> =
        output.err.lines().filter(|line| !line.contains("XDG_RUNTIME_DIR")).collect();
    assert_eq!((output.out.as_str(), printed), ("", Vec::new()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_faulty_picture_is_named_and_the_battle_goes_on() {
    let folder = Folder::new();
    let kind = r#"hp: 25, picture: "knight.png""#;
    folder
        .write("joust.ron", folder.read("joust.ron").replace("hp: 25", kind))
        .write("knight.png", "text");
    Window::open(&folder, "play joust.ron")
        .see("The picture knight.png is not shown")
        .keys("Return")
        .see("Round 2");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_countdown_draws_a_frame_for_each_second_and_sleeps_between() {
    let folder = Folder::new();
    let skirmish = include_str!("../../../scenarios/skirmish.ron");
    folder.write("timed.ron", skirmish.replace("rules: (", "rules: (planning_seconds: 600, "));
    let window = Window::open(&folder, "play timed.ron");
    let now = || {
        let probe = window.probe();
        let mut texts = probe["texts"].as_array().unwrap().iter();
        let clock = texts.find_map(|it| it["text"].as_str()?.strip_suffix(" left")).unwrap();
        let (minutes, seconds) = clock.split_once(':').unwrap();
        let left = 60 * minutes.parse::<u64>().unwrap() + seconds.parse::<u64>().unwrap();
        (left, probe["frame"].as_u64().unwrap())
    };
    window.see(" left").settle();
    let (left, frame) = now();
    let (later, last) = wait_until(|| window.text(), || Some(now()).filter(|it| it.0 + 4 <= left));
    assert!(last - frame <= 4 * (left - later), "{} frames", last - frame);
}
