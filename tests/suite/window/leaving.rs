//! Leaving a match in every way, and coming back to it.

use std::time::Duration;

use serde_json::json;

use super::driver::Window;
use crate::common::{Folder, wait_until};

const HOT_SEAT: &str = "play joust.ron --seat Red=human --seat Blue=human";

#[test]
#[ignore = "needs Xvfb"]
fn time_spent_on_the_hand_over_is_not_taken_from_the_next_player() {
    let folder = Folder::new();
    folder.write(
        "joust.ron",
        folder.read("joust.ron").replace("speed_miss: 0", "planning_seconds: 8"),
    );
    let window = Window::open(&folder, HOT_SEAT);
    window.see("Pass the screen to Red").settle();
    std::thread::sleep(Duration::from_secs(10));
    window.keys("Return").see_no("Time is up").see(" left").see("End turn");
}

#[test]
#[ignore = "needs Xvfb"]
fn at_one_screen_a_match_continues_with_the_player_who_left_it() {
    let folder = Folder::new();
    let window = Window::open(&folder, HOT_SEAT);
    window.keys("Return").click(1, 1).click(1, 0).keys("Return Return").leave().press("Continue");
    window.see("Pass the screen to ").see_no("Pass the screen to Red").see_no("reaches");
    window
        .keys("Return")
        .see("1 standing")
        .keys("Return Return")
        .see("Red's knight moves to (1, 0).");
}

#[test]
#[ignore = "needs Xvfb"]
fn ctrl_c_closes_an_idle_window() {
    let folder = Folder::new();
    let window = Window::open(&folder, "play skirmish");
    window.settle();
    std::thread::sleep(Duration::from_secs(1));
    let output = window.signal("INT");
    assert_eq!((output.status, output.err.contains("an error")), (Some(130), false));
}

#[test]
#[ignore = "needs Xvfb"]
fn queued_orders_outlive_any_signal() {
    let folder = Folder::new();
    let window = Window::open(&folder, "play skirmish --record r.jsonl");
    window.click(1, 1).click(4, 1).see("5 standing");
    window.signal("TERM");
    let window = Window::open(&folder, "resume r.jsonl");
    window.see("5 standing").click(2, 4).click(3, 4);
    window.signal("KILL");
    Window::open(&folder, "resume r.jsonl").see("4 standing");
}

#[test]
#[ignore = "needs Xvfb"]
fn leaving_a_hosted_match_asks_and_continue_hosts_it_again() {
    let (here, there) = (Folder::new(), Folder::new());
    let red = Window::open(&here, "");
    let address = red.host("Skirmish");
    let blue = Window::open(&there, &format!("join {address} --as Blue"));
    red.click(2, 4).click(4, 4).keys("Return").leave().see_no("Quick battle").see("Stop hosting?");
    red.keys("Return Escape").see_no("Stop hosting?").keys("q y").see("hosted online");
    blue.see("Reconnecting").click(10, 4).click(9, 4);
    red.press("Continue").see("Change my orders");
    blue.see("ready")
        .keys("Return")
        .see("Red's fencer moves to (3, 4).")
        .see("Blue's fencer moves to (9, 4).");
    red.see("5 standing");
}

#[test]
#[ignore = "needs Xvfb"]
fn orders_confirmed_anew_while_the_host_is_down_are_the_ones_played() {
    let host = crate::online::Host::start("joust.ron");
    let window = Window::open(&host.folder, &format!("join {} --as Red", host.address));
    window.see("End turn").click(1, 1).click(1, 0).keys("Return");
    let pending = || host.folder.read("host.jsonl.pending");
    wait_until(pending, || pending().contains(r#""confirmed":true"#).then_some(()));
    drop(host.process);
    window.see("Reconnecting").press("Change my orders").click(1, 2).keys("Return");
    let _host = host.folder.start(&format!("serve --resume host.jsonl --listen {}", host.address));
    wait_until(pending, || {
        (pending().contains("South") && pending().contains("true")).then_some(())
    });
    let _blue = host.folder.start(&format!("join {} --as Blue --bot random", host.address));
    window.see("Red's knight moves to (1, 2).");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_branch_has_a_seed_of_its_own_and_continue_does_not_open_it_once_abandoned() {
    let folder = Folder::new();
    let window = Window::open(&folder, "play skirmish --seat Blue=random --seed 1");
    window.keys("Return Return Return Home b Return Return").see("Round 3");
    let turns = |save: &String| folder.run(&format!("replay {save} --json")).json();
    let [original, branch] =
        window.saves().iter().map(turns).collect::<Vec<_>>().try_into().unwrap();
    assert_ne!(original[..2], branch);
    window.see("Rewound").leave().see("Unfinished, round 3, rewound");

    // The lowest is the older.
    window.press("Past matches").press("Continue").see("Round 4").see_no("Rewound");
    window.leave().see("Unfinished, round 4");
}

#[test]
#[ignore = "needs Xvfb"]
fn continue_does_not_offer_an_abandoned_branch_when_the_match_is_finished() {
    let folder = Folder::new();
    folder.write("joust.ron", folder.read("joust.ron").replace("speed_miss: 0", "round_limit: 3"));
    let window = Window::open(&folder, "play joust.ron --seat Blue=random");
    window.keys("Return Return Home b Return").leave().press("Past matches").press("Continue");
    window.see("Round 3").keys("Return").see("Review").press("Menu");
    window.see("Quick battle").see_no("Continue");
    assert_eq!(window.saves().len(), 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn continue_opens_the_match_last_played_even_if_no_turn_was_added() {
    let folder = Folder::new();
    folder.write("matches/other", "");
    for turns in [3, 1] {
        let record = format!("--turns {turns} --record matches/{turns}.jsonl");
        folder
            .write("hold.ron", "[{}, {}, {}]")
            .run(&format!("run skirmish --orders hold.ron --seat Blue=random {record}"))
            .ok();
    }
    let window = Window::open(&folder, "");
    window.see("round 2").press("Past matches").press("Continue").see("Round 4");
    window.leave().see("Unfinished").see("round 4");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_menus_answer_while_records_are_being_read() {
    let folder = Folder::new();
    folder.write("matches/other", "");
    folder
        .run("run legions --seat Red=random --seat Blue=random --record matches/0.jsonl --json")
        .ok();
    for copy in 1..60 {
        std::fs::hard_link(
            folder.path("matches/0.jsonl"),
            folder.path(format!("matches/{copy}.jsonl")),
        )
        .unwrap();
    }
    let window = Window::open(&folder, "");
    window.settle().give(1, "key p").see("Reading...").keys("Escape").see("Quick battle");
}

#[test]
#[ignore = "needs Xvfb"]
fn each_game_can_be_resigned_after_a_question() {
    let folder = Folder::new();
    let window = Window::open(&folder, "");
    for (shelf, game, verdict) in [
        ("Battles", "Skirmish", "Blue wins"),
        ("Reactor", "Torus", "Red wins"),
        ("Duel", "Zombie", "The fight is lost"),
    ] {
        window
            .press(shelf)
            .press(game)
            .press("Start")
            .keys("Escape")
            .press("Resign")
            .see("The match ends here");
        window.keys("Return Escape").see_no("resigned").keys("r y").see(verdict).see(" resigned.");
        assert_eq!(window.turns().last().unwrap()["outcome"]["reason"], json!("resigned"));
        window.see("Defeat").press("Menu").see_no("Continue");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_host_pauses_the_timer_and_a_guest_resigns() {
    let (here, there) = (Folder::new(), Folder::new());
    let red = Window::open(&here, "");
    let address = red.press("Battles").press("Skirmish").press("120 s").host_this();
    let blue = Window::open(&there, &format!("join {address} --as Blue"));
    red.see(" left").keys("o");
    blue.see("The host has paused the timer.").see_no(" left").see_no("Go on");
    red.press("Go on");
    blue.see(" left").keys("Escape r y");
    for window in [&red, &blue] {
        window.see("Red wins").see("Blue resigned.");
    }
}

/// The first release's window wrote these files. They must never be regenerated.
#[test]
#[ignore = "needs Xvfb"]
fn the_first_releases_save_and_settings_open_whole() {
    let folder = Folder::new();
    folder.write("matches/1.jsonl", folder.read("window-1.record.jsonl"));
    folder.write("settings.json", folder.read("window-1.settings.json"));
    let window = Window::open_as_set(&folder, "");
    window.press("Continue").see("Round 2").see("3 standing");
    window
        .keys("Escape s")
        .see("Speed")
        .keys("Escape q j h")
        .press("Join")
        .see("\"old.example:port\" is not an address");
    assert_eq!(folder.read("settings.json"), folder.read("window-1.settings.json"));
}
