//! Rooms on a server, from the window.

use super::driver::Window;
use crate::{common::Folder, online::server::Server};

impl Window<'_> {
    /// Clicks the field that is that far from a text, and types in it.
    fn fill_in(&self, label: &str, (across, down): (i32, i32), text: &str) -> &Self {
        let click = format!("{} mousemove_relative -- {across} {down} click 1", self.onto(label));
        self.give(1, &click).settle().type_text(text)
    }

    /// From the title screen.
    fn go_online(&self, name: &str) -> &Self {
        self.keys("j").fill_in("Your name", (120, 0), name)
    }

    fn say(&self, words: &str) -> &Self {
        self.fill_in("Say", (-150, 0), words).keys("Return Escape")
    }

    /// The text that begins so.
    fn read(&self, start: &str) -> String {
        self.see(start).text().split(" | ").find(|it| it.starts_with(start)).unwrap().into()
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn two_windows_meet_by_an_invitation_quit_and_finish_after_the_server_has_restarted() {
    let (server, here, there) = (Server::start(""), Folder::new(), Folder::new());
    let red = Window::open(&here, "");
    red.go_online("Ann").press("New room").press("Skirmish").press("Play online");
    let link = red.type_text(&server.address).press("1 day").press("Make the room").read("http://");
    let blue = Window::open(&there, "");
    blue.go_online("Bob")
        .fill_in("Join", (-150, 0), &link)
        .keys("Return")
        .see("Ann")
        .press("Sit here");
    blue.see("Blue | You").say("Hello").see_no("ready");
    red.see("Bob (Blue) | Hello").click(2, 4).click(3, 4).keys("Return");
    blue.see("ready").click(10, 4).click(9, 4).keys("Return");
    red.see("Round 2").click(1, 1).click(4, 1).keys("Return").see("The server has your orders");
    blue.see("Round 2");
    for window in [red, blue] {
        window.signal("INT");
    }

    let _server = server.restarted("");
    let blue = Window::open_as_set(&there, "");
    blue.press("Online: your move (1)")
        .see("With Ann")
        .see("Your move, turn 2, 23 h")
        .press("Play");
    blue.see("End turn")
        .keys("Return")
        .see("Round 3")
        .leave()
        .see("Your move, turn 3")
        .press("Play");
    let red = Window::open_as_set(&here, &format!("join {link}"));
    red.see("Red's archer moves to (2, 1).").see("1 moving").see_no("too late");
    while red.play_suggestion() && blue.play_suggestion() {}
    for window in [&red, &blue] {
        window.see("Review").see("Seed ");
    }
    assert_eq!(here.read(&red.saves()[0]), there.read(&blue.saves()[0]));

    red.press("Rematch").see("Round 1").see("Free");
    blue.press("Join the rematch").see("Blue | You");
    red.see("Bob").leave().see("Your move, turn 1").see_no("The match is over");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_listed_room_is_found_and_its_maker_changes_seats_and_adds_a_bot() {
    let (server, here, there) = (Server::start(""), Folder::new(), Folder::new());
    let maker = Window::open(&here, "");
    maker.press("Reactor").press("Torus").press("Play online").type_text(&server.address);
    maker.press("Listed for all").press("Make the room").press("Stand up").see("1 spectator");
    maker.press("Sit here").see("You").press("Add a bot").press("Easy").see("Easy bot");

    let spectator = Window::open(&there, "");
    spectator.keys("j").fill_in("Server", (0, 36), &server.address).keys("Return").see("Under way");
    spectator.press("Watch").see("Easy bot").see_no("Sit here").say("Go");
    maker.see("Spectator (watching) | Go");
}

#[test]
#[ignore = "needs Xvfb"]
fn typing_in_the_chat_gives_no_orders_and_a_guest_who_is_removed_watches_on() {
    let (server, here, there) = (Server::start(""), Folder::new(), Folder::new());
    let red = Window::open(&here, "");
    red.press("Battles").press("Skirmish").press("Play online").type_text(&server.address);
    let link = red.keys("Return").read("http://");
    let blue = Window::open(&there, &format!("join {link}"));
    blue.fill_in("Your name", (120, 0), "Bob").press("Sit here").see("Blue | You");
    red.see("Bob").press("Remove").see("Remove Bob?").keys("y");
    blue.see("Sit here").see_no("Disconnected").press("Sit here").see("Blue | You");

    blue.keys("j j").type_text("yes").press("Say").type_text("see").keys("Return");
    red.see("Bob (Blue) | yes").see("Bob (Blue) | see").see_no("ready").keys("Escape r y");
    blue.see("The match is over").type_text("quarrel").keys("Return Escape").see("Victory");
    red.see("Defeat").see("Bob (Blue) | quarrel");
}
