//! The example that is a game of its own.

use std::{path::Path, process::Command};

use super::driver::x_server;
use crate::common::{Folder, Running, wait_until};

#[test]
#[ignore = "needs Xvfb, and the example that `cargo test` builds"]
fn own_game_is_played_to_its_result() {
    let folder = Folder::new();
    let (_server, display) = x_server(&folder);
    let example = Path::new(env!("CARGO_BIN_EXE_gridlock")).with_file_name("examples/own_game");
    let mut command = Command::new(example);
    command.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY");
    let game = Running::new(command);
    let xdotool = |args: &str| {
        let output =
            Command::new("xdotool").args(args.split(' ')).env("DISPLAY", &display).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let title = || xdotool("search --name Glade getwindowname");
    wait_until(|| game.err(), || title().contains("round 1").then_some(()));
    let click = |x: u32, y: u32| {
        format!(
            "search --name Glade mousemove --window %1 {} {} sleep 0.1 click 1 sleep 0.1",
            80 + 100 * x,
            80 + 100 * y
        )
    };
    xdotool("search --name Glade windowfocus");
    // The first frames can be so slow that clicks run together, so they are given until they take.
    for (bear, wolf, hunting) in [(1, 0, "1 hunting"), (3, 4, "2 hunting")] {
        wait_until(title, || {
            xdotool(&click(0, bear));
            xdotool(&click(6, wolf));
            title().contains(hunting).then_some(())
        });
    }
    wait_until(title, || {
        xdotool("key Return sleep 0.2");
        (!title().contains("round")).then_some(())
    });
    // Only a hunt that was ordered by those clicks kills a wolf.
    assert!(game.err().contains("o1 falls") || game.err().contains("o3 falls"), "{}", game.err());
}
