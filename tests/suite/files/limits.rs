//! Input over a limit is refused by name, within 1 GiB of memory.

use crate::common::Folder;

fn refuse(folder: &Folder, command: &str, limit: &str) {
    folder.shell(&format!("ulimit -v 1048576; {command}")).refused(&["limit", limit]);
}

#[test]
fn large_files_pipes_and_devices_are_refused() {
    let folder = Folder::new();
    folder.write("large.ron", " ".repeat((32 << 20) + 1));
    refuse(&folder, r#""$GRIDLOCK" check large.ron"#, "32 MiB");
    refuse(&folder, r#""$GRIDLOCK" check /dev/zero"#, "32 MiB");
    refuse(&folder, r#"yes | "$GRIDLOCK" run skirmish --orders /dev/stdin"#, "32 MiB");
    refuse(&folder, r#""$GRIDLOCK" replay /dev/zero"#, "256 MiB");
}

#[test]
fn large_numbers_and_counts_are_refused() {
    let folder = Folder::new();
    let (joust, ford) = (folder.read("joust.ron"), folder.read("ford.ron"));
    let units: String =
        (0..250_000).map(|id| format!("(id:\"{id}\",kind:\"knight\",at:(0,0)),")).collect();
    for (text, limit) in [
        (joust.replace("(7, 3)", "(1025, 3)"), "1024"),
        (ford.replace(".........", &".".repeat(1025)), "1024"),
        (ford.replace("\".........\",", &"\".........\",".repeat(1021)), "1024"),
        (joust.replace("(id: \"r\"", &(units + "(id: \"r\"")), "250000"),
        ("Reactor(name: \"x\", map: (size: (65, 64)), players: 2)".into(), "64"),
        (ford.replace("range: 5", "range: 65"), "64"),
        (ford.replace("hp: 12", "hp: 1000001"), "1000000"),
        (ford.replace("damage: 5", "damage: 1000001"), "1000000"),
        (ford.replace("armor: 1", "armor: 1000001"), "1000000"),
        (ford.replace("initiative: 2", "initiative: 1000001"), "1000000"),
        (ford.replace("round_limit: 60", "round_limit: 1000001"), "1000000"),
        (ford.replace("The Ford", &"x".repeat(65)), "64"),
        ("[".repeat(1 << 20), "32"),
        (format!("Tactics(players: [{}])", "1,".repeat(15 << 20)), "8"),
    ] {
        refuse(folder.write("x.ron", text), r#""$GRIDLOCK" check x.ron"#, limit);
    }
}
