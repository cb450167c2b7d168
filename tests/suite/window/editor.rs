//! The editor, with real clicks.

use super::driver::Window;
use crate::{
    common::{Folder, assert_contains},
    online::server::Server,
};

impl Window<'_> {
    #[track_caller]
    fn drag(&self, from: (u16, u16), to: (u16, u16)) -> &Self {
        let (from, to) = (self.over(from.0, from.1), self.over(to.0, to.1));
        self.give(1, &format!("{from} mousedown 1 {to} mouseup 1")).settle()
    }

    #[track_caller]
    fn rename_joust_to_tilt(&self) -> &Self {
        self.press("Rules").press("Joust").type_text("Tilt").keys("Return");
        self.see("joust.ron, not saved")
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn an_escort_mission_is_built_saved_and_played_by_clicks_alone() {
    let folder = Folder::new();
    let window = Window::open(&folder, "");
    window.press("Edit").press("Blank battle").see("2 problems");
    window.drag((4, 0), (4, 8)).press("bridge").click(4, 4);
    window.press("forest").press("Rectangle").drag((7, 0), (8, 1));
    window.press("Units").click(1, 3).press("priest").click(0, 0).drag((0, 0), (2, 4));
    window.press("Blue").press("lancer").click(12, 8).see("No problems");
    window.click(12, 8).press("Attack").press("Hold");
    window.press("Goals").press("Escort a unit").click(2, 4).drag((5, 3), (5, 5)).see("3 cells");
    window.press("Save").see("Save as").press("Save").see("new-battle.ron, saved");

    let checked = folder.run("check scenarios/new-battle.ron");
    assert_eq!((checked.status, &*checked.err), (Some(0), ""));
    assert_contains(
        &folder.read("scenarios/new-battle.ron"),
        &[
            "\"....~..TT....\"",
            "\"....=........\"",
            r#"(id: "r2", kind: "priest", at: (2, 4))"#,
            "stance: Hold",
            r#"At(Unit("r2"), [(5, 3), (5, 4), (5, 5)])"#,
        ],
    );

    window.press("Play").see("End turn").click(2, 4).click(5, 4);
    window.press("End turn").see("Round 2").press("End turn").see("Round 3").press("End turn");
    window.see("Victory").see("Bring the priest to safety").press("Go on editing").see("3 cells");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_mistake_is_marked_and_bars_play_until_it_is_undone() {
    let folder = Folder::new();
    let window = Window::open(&folder, "edit escort");
    window.see("No problems").click(0, 3).see("1 problem").see("is in water at (0, 3)");
    window.keys("p").see("It cannot be played").press("Ida").see("Stance");
    window.keys("z").see("No problems").press("Ida").keys("Escape");
    window.xdotool("mousemove 700 300 click 4 click 4");
    let view = window.see("Fit").settle().probe()["board"].clone();
    window.keys("p").see("End turn").keys("F5").see("Is it fair?");
    assert_eq!(window.settle().probe()["board"], view);
    window.keys("y").see("1 problem");
}

#[test]
#[ignore = "needs Xvfb"]
fn is_it_fair_agrees_with_simulate() {
    let folder = Folder::new();
    let args = "simulate skirmish --games 200 --seed 1 --seat Red=greedy --seat Blue=greedy --json";
    let study = &folder.run(args).json()[0];
    let window = Window::open(&folder, "edit skirmish");
    window.press("Is it fair?").press("Greedy").see("200 of 200 matches").see("It looks fair");
    window.xdotool(&window.onto("Red"));
    window.see(&format!("{} of 200 matches: the true rate", study["wins"]["Red"]));
    window.press("Save").see("Save as").press("Save").see("skirmish.ron, saved");
    assert_contains(&window.probe().to_string(), &["200 of 200 matches", "Looks fair"]);
    window
        .press("Units")
        .right_click(1, 1)
        .right_click(2, 4)
        .press("Is it fair?")
        .see("It favours Blue");
}

#[test]
#[ignore = "needs Xvfb"]
fn unsaved_work_survives_a_kill_and_a_changed_file_is_asked_about() {
    let folder = Folder::new();
    let joust = format!("// Mine.\n{}", folder.read("joust.ron"));
    folder.write("joust.ron", &joust);
    let window = Window::open(&folder, "edit joust.ron");
    window.rename_joust_to_tilt();
    window.signal("KILL");
    assert_eq!(folder.read("joust.ron"), joust);

    let window = Window::open(&folder, "edit joust.ron");
    window.see("Tilt").keys("z").see("Joust | joust.ron, saved").keys("y");
    let theirs = joust.replace("hp: 25", "hp: 33");
    folder.write("joust.ron", &theirs);
    window.keys("ctrl+s").see("The file has changed").keys("Return Escape");
    assert_eq!(folder.read("joust.ron"), theirs);
    window.keys("ctrl+s").press("Overwrite").see("joust.ron, saved");
    assert_contains(&folder.read("joust.ron"), &["// Mine.\n", "Tilt", "hp: 25"]);
    assert_eq!(std::fs::read_dir(folder.path("drafts")).unwrap().count(), 0);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_symmetry_comes_back_with_unsaved_work() {
    let folder = Folder::new();
    let window = Window::open(&folder, "edit pond.ron");
    window.press("Mirror").click(0, 0).see("2 problems");
    window.signal("KILL");
    let window = Window::open(&folder, "edit pond.ron");
    window.click(1, 0).keys("ctrl+s").see("Pond | pond.ron, saved");
    assert_contains(&folder.read("pond.ron"), &["\"~~.........~~\""]);
}

#[test]
#[ignore = "needs Xvfb"]
fn loading_a_changed_file_keeps_the_work_that_it_replaces() {
    let folder = Folder::new();
    let window = Window::open(&folder, "edit joust.ron");
    window.rename_joust_to_tilt().keys("ctrl+s").see("Saved as");
    folder.write("joust.ron", folder.read("joust.ron").replace("Tilt", "Theirs"));
    window.keys("ctrl+s").press("Load the file").see("Theirs | joust.ron, saved");
    window.keys("z").see("Tilt | joust.ron, not saved").keys("y");
    window.keys("Escape").press("Leave").press("Go on").see("Tilt | Not saved yet");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_look_at_a_file_that_has_changed_does_not_cost_the_recovered_work() {
    let folder = Folder::new();
    let window = Window::open(&folder, "edit joust.ron");
    window.rename_joust_to_tilt();
    window.signal("KILL");
    folder.write("joust.ron", folder.read("joust.ron").replace("Joust", "Theirs"));
    let window = Window::open(&folder, "edit joust.ron");
    window.see("Undo shows it").keys("z").see("Theirs");
    window.keys("Escape").press("Leave").press("Go on").see("Tilt | joust.ron, not saved");
}

#[test]
#[ignore = "needs Xvfb"]
fn work_that_cannot_be_backed_up_is_not_left_without_a_question() {
    let folder = Folder::new();
    folder.write("drafts", "in the way");
    let window = Window::open(&folder, "edit skirmish");
    window.click(0, 0).see("Not backed up");
    window.keys("Escape").press("Leave").see("Leave without saving?").press("Stay");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_first_format_of_backups_still_opens_and_one_can_be_discarded() {
    let folder = Folder::new();
    folder.write("drafts/a.json", folder.read("draft-1.json"));
    let window = Window::open(&folder, "edit");
    window.press("Go on").see("The Ford").see("Pia").see("No problems");
    window.keys("Escape").press("Leave").press("Discard").press("Discard").see_no("Unsaved work");
}

#[test]
#[ignore = "needs Xvfb"]
fn unsaved_work_is_shared_as_a_file_and_in_a_room() {
    let (server, folder) = (Server::start(""), Folder::new());
    let library = r#"Library(kinds: {"yak": (hp: 77)})"#;
    let scenario = folder.read("gate.ron").replacen("Tactics(", r#"Tactics(use: ["herd.ron"],"#, 1);
    folder.write("mine/herd.ron", library).write("mine/gate.ron", scenario);
    let window = Window::open(&folder, "edit mine/gate.ron");
    window.press("Units").press("yak").click(0, 0).see("No problems");
    window.press("Share").press("As a file").type_text("sent").keys("Return").see("The copy is");
    assert_contains(&folder.read("scenarios/sent.ron"), &["hp: 77"]);
    folder.run("check scenarios/sent.ron").ok();

    window.see("gate.ron, not saved").press("Share").press("Open a room");
    window.type_text(&server.address).press("Make the room").see("http://").click(0, 0).see("77");
}
