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

#[test]
fn triggers_conditions_and_libraries_have_limits() {
    let folder = Folder::new();
    let gate = folder.read("gate.ron");
    let with = |triggers: String| gate.replace("triggers: [", &format!("triggers: [{triggers}"));
    let when = |condition: String| with(format!(r#"(when: {condition}, then: [Say("x")]),"#));
    let using = |names: String| gate.replace("map: (", &format!("use: [{names}], map: ("));
    let kinds: String = (0..1001).map(|name| format!(r#""k{name}": (hp: 1),"#)).collect();
    folder.write("many.ron", format!("Library(kinds: {{{kinds}}})"));
    folder.write("large.ron", format!("Library({})", " ".repeat(1 << 20)));
    let terrain: String =
        ('一'..).take(65).map(|key| format!(r#""{key}": (name: "x"),"#)).collect();
    for (text, limit) in [
        (with(r#"(when: Round(1), then: [Say("x")]),"#.repeat(997)), "1000"),
        (with(r#"(when:Round(1)),"#.repeat(1 << 20)), "1048576"),
        (with(format!("(when: Round(1), then: [{}]),", r#"Say("x"),"#.repeat(33))), "32"),
        (when(format!("All([{}])", "Round(1),".repeat(64))), "64"),
        (when("Any([".repeat(8) + "Round(1)" + &"])".repeat(8)), "8"),
        (when("Any([".repeat(1 << 20)), "32"),
        (when(format!("Dead([{}])", r#""c1","#.repeat(100_000))), "100000"),
        (gate.replace("The envoy must live", &"x".repeat(201)), "200"),
        (gate.replace("terrain: {", &format!("terrain: {{{terrain}")), "64"),
        (using((0..17).map(|name| format!(r#""{name}.ron","#)).collect()), "16"),
        (using(r#""many.ron""#.into()), "1000"),
        (using(r#""large.ron""#.into()), "1 MiB"),
    ] {
        refuse(folder.write("x.ron", text), r#""$GRIDLOCK" check x.ron"#, limit);
    }
    folder
        .write("x.ron", when("Any([".repeat(7) + "Round(1)" + &"])".repeat(7)))
        .run("check x.ron")
        .ok();
}
