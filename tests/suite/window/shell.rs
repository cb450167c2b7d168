//! Files, saves and the window's own life.

use super::driver::Window;
use crate::common::{Folder, Running, assert_contains};

#[test]
#[ignore = "needs Xvfb"]
fn a_killed_window_continues_with_its_queued_orders() {
    let folder = Folder::new();
    Window::open(&folder, "play skirmish --seat Blue=random")
        .click(1, 1)
        .click(4, 1)
        .keys("Return")
        .see("Round 2");
    let window = Window::open(&folder, "");
    window.press("Continue").see("5 standing").keys("Return").see("Red's archer moves to (3, 1).");
    window
        .click(2, 4)
        .click(3, 4)
        .keys("Escape")
        .leave()
        .press("Past matches")
        .press("Watch")
        .see("The record ends here.");
    window.leave().keys("Return").see("4 standing");
    assert_eq!(window.saves().len(), 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn an_authors_file_is_listed_opened_and_reloaded_and_its_errors_are_shown() {
    let folder = Folder::new();
    let joust = folder.read("joust.ron");
    folder.write("scenarios/mine.ron", joust.replace("Joust", "Tournoi d'été"));
    let window = Window::open(&folder, "");
    window
        .press("Battles")
        .see("Tournoi d'été")
        .keys("Escape o")
        .type_text("joust.ron")
        .keys("Return")
        .press("Start")
        .see("25 hp");
    folder.write("joust.ron", joust.replace("hp: 25", "hpp: 25"));
    window.press("Reload").see("did you mean `hp`?").keys("Escape");
    folder.write("joust.ron", joust.replace("hp: 25", "hp: 33"));
    window.press("Reload").see("33 hp");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_failed_save_is_shown_and_made_up_for() {
    let folder = Folder::new();
    let window = Window::open(&folder, "play skirmish");
    std::fs::remove_dir(folder.path("matches")).unwrap();
    window.keys("Return").see("Not saved");
    std::fs::create_dir(folder.path("matches")).unwrap();
    assert_eq!(window.keys("Return").see_no("Not saved").turns().len(), 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn fifty_rematches_leave_the_entity_count_unchanged() {
    let folder = Folder::new();
    folder.write("joust.ron", folder.read("joust.ron").replace("speed_miss: 0", "round_limit: 1"));
    let window = Window::open(&folder, "play joust.ron");
    let rematch = || {
        window.keys("Return").see("Review").keys("r").see("End turn").probe()["entities"].clone()
    };
    let first = rematch();
    assert_eq!((0..50).map(|_| rematch()).collect::<Vec<_>>(), vec![first; 50]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_adapter_or_a_dead_display_is_told_without_a_panic() {
    let folder = Folder::new();
    let (_server, display) = super::driver::x_server(&folder);
    let no_driver = [("DISPLAY", display.as_str()), ("VK_ICD_FILENAMES", "none.json")];
    let dead_display = [("WAYLAND_DISPLAY", "absent")];
    for (settings, cause) in
        [(&no_driver[..], "no graphics adapter"), (&dead_display, "no display")]
    {
        let mut command = folder.command("");
        command.env("XDG_RUNTIME_DIR", folder.path("")).envs(settings.iter().copied());
        let output = Running::new(command).finish();
        assert_contains(&output.err, &[cause, "gridlock run"]);
        assert_eq!((output.status, output.err.contains("panic")), (Some(1), false));
    }
}
