//! Puzzles and the Quick battle, from the title screen.

use super::driver::Window;
use crate::common::Folder;

#[test]
#[ignore = "needs Xvfb"]
fn a_puzzle_is_lost_tried_again_and_solved_and_leads_to_the_next() {
    let folder = Folder::new();
    let window = Window::open(&folder, "");
    window.press("Puzzles").see("0 of 20 solved").press("Head On");
    window.see("Robber steps west, and strikes Ada.").keys("Return").see("Defeat");
    window.press("Try again").click(1, 1).click(2, 1).click(4, 1).see("falls");
    window.click(0, 2).click(4, 2).press("Hint").see("Aim at where each will be.");
    window.press("Hint").see("Hal steps east, and strikes Wolf.").keys("Return").see("Victory");
    window.press("Next puzzle").see("Excuse Me").leave().press("Puzzles").see("1 of 20 solved");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_quick_battle_is_generated_and_starts_at_once() {
    let folder = Folder::new();
    let window = Window::open(&folder, "");
    window.press("Quick battle").see("name the scenario random:").see("Round 1");
    assert!(window.play_suggestion());
    window.see("Round 2");
}
