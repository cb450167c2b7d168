//! The campaign, from the title screen on.

use super::driver::Window;
use crate::common::Folder;

fn win_the_tutorial(window: &Window) {
    window.press("Campaign").see("Click Ada to select her").see("Round 1");
    window.keys("Return").see("First click Ada").see("Round 1");
    window.click(3, 3).click(3, 2).see("Not there.").click(4, 3).press("End turn");
    window.see("Contests.").click(4, 3).click(5, 3).keys("Return").see("Cal loses (5, 3) to Ada");
    window.see("Attacks.").click(5, 3).click(6, 3).keys("Return");
    window.see("Action points.").click(4, 4).click(6, 3).see("0/2").keys("Return").see("Cal falls");
    window.see("Standing orders.").click(5, 3).click(8, 3).keys("Return");
    window.see("What if.").press("What if").click(9, 3).click(6, 3).press("Next");
    window.click(6, 3).click(9, 3).keys("Return").see("Over to you.");
    // Dex stands his ground, and she needs no step to finish him.
    window.click(7, 3).keys("Delete").click(8, 3).keys("Return").see("Dex falls");
    window.click(7, 3).click(9, 5);
    while !window.text().contains("Review") {
        window.keys("Return");
    }
    window.see("Victory").see("Lose nobody");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_tutorial_leads_into_the_second_battle_which_outlasts_a_kill() {
    let folder = Folder::new();
    let window = Window::open(&folder, "");
    win_the_tutorial(&window);
    window.press("Continue").see("We only carried it!").keys("Return").see("Recruit Hal");
    window.press("Recruit Brock").keys("Return").see("Battle 2 of 10").see("Brock");
    window.press("To battle").see("Charges.").click(3, 3).click(4, 3).click(6, 3);
    window.keys("Return").see("Ada hits Fang for 10").click(1, 3).click(1, 1);
    window.signal("KILL");

    let window = Window::open(&folder, "");
    window.see("The Barley Field. Unfinished, round 2").press("Continue").see("Round 2");
    window.see("by round 12").keys("Return").see("Bo moves to (1, 2)");
    window.leave().press("Campaign").press("Continue, round 3").see("Round 3");

    // A lost battle can be tried again, with the same army.
    window
        .keys("Escape")
        .press("Resign")
        .keys("y")
        .see("Defeat")
        .press("Map")
        .see("Battle 2 of 10");
    window.press("To battle").see("Charges.").see("Brock");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_win_that_was_not_noted_is_taken_from_its_record() {
    let folder = Folder::new();
    let window = Window::open(&folder, "");
    window.press("Campaign").see("Round 1").click(3, 3).click(4, 3);
    let record = window.saves().remove(0);
    window.signal("KILL");
    folder.run(&format!("run --resume {record} --seat You=greedy")).ok();
    Window::open(&folder, "play campaign").see("After Harrow Bridge").see("Choose one");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_copy_of_the_campaign_has_its_own_progress_though_its_battles_are_the_same() {
    let folder = Folder::new();
    folder.run("new --from campaign copy.ron").ok();
    let mut noted = Vec::new();
    for campaign in ["campaign", "copy.ron"] {
        let window = Window::open(&folder, &format!("play {campaign}"));
        window.see("Click Ada to select her").click(3, 3).click(4, 3);
        noted.push(folder.read("campaigns/campaign.json"));
    }
    assert!(noted[0].contains(".jsonl"));
    assert_eq!(noted[0], noted[1]);
    assert_eq!(std::fs::read_dir(folder.path("campaigns")).unwrap().count(), 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn damaged_progress_is_reported_and_kept() {
    let folder = Folder::new();
    let window = Window::open(&folder, "play campaign");
    window.see("Round 1").leave();
    let file = folder.path("campaigns/campaign.json");
    std::fs::write(&file, "{\"format\":1,\"wo").unwrap();
    window.press("Campaign").see("Your progress cannot be read").see(".json is damaged");
    window.keys("Return Escape").see("Quick battle");
    assert_eq!(folder.read(&file), "{\"format\":1,\"wo");
    window.press("Campaign").press("Start afresh").see("Click Ada to select her");
    assert_eq!(folder.read(file.with_added_extension("kept-1")), "{\"format\":1,\"wo");
}
