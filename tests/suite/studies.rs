//! What `simulate` reports of a battle's action, and its sweeps.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::common::{Folder, Running, assert_contains};

fn study(folder: &Folder, args: &str) -> Value {
    folder.run(&format!("simulate {args} --json")).json().remove(0)
}

/// Adds up a match's `action` from what `run --json` printed of it. A unit's team is its id's letter.
fn count_action(turns: &[Value], totals: &mut BTreeMap<&str, u64>) {
    let mut add = |what, count: u64| *totals.entry(what).or_default() += count;
    let mut has_had_contact = false;
    for turn in turns {
        let mut is_quiet = true;
        for event in turn["events"].as_array().unwrap() {
            let is = |types: &[&str]| types.iter().any(|it| event["type"] == *it);
            let team = |field: &str| event[field].as_str().map(|id| &id[..1]);
            let is_blow = is(&["hit", "missed"]) && event["action"] == "melee";
            // Each swap is in two events.
            let is_swap = is(&["moved"]) && event["unit"].as_str() < event["swapped_with"].as_str();
            for (what, counts) in [
                ("attacks", is_blow || is(&["fizzled", "misfired", "shot", "cast"])),
                ("fizzled", is(&["fizzled"])),
                ("contests", is(&["lost_contest"])),
                ("friendly_swaps", is_swap && team("unit") == team("swapped_with")),
                ("enemy_swaps", is_swap && team("unit") != team("swapped_with")),
                ("charges", is_blow && event["speed"].as_i64() > Some(0)),
                ("shots", is(&["shot"])),
                ("scatters", is(&["shot"]) && event["aimed"] != event["landed"]),
            ] {
                add(what, counts.into());
            }
            let reaches_enemy = is(&["affected"]) && team("unit") != team("victim");
            is_quiet &= !(is_blow || is(&["shot"]) || reaches_enemy);
        }
        add("quiet_rounds", is_quiet.into());
        add("quiet_rounds_after_contact", (is_quiet && has_had_contact).into());
        if !is_quiet && !has_had_contact {
            has_had_contact = true;
            add("games_with_contact", 1);
            add("rounds_to_contact", turn["turn"].as_u64().unwrap());
        }
    }
}

#[test]
fn the_action_is_what_the_events_of_run_add_up_to() {
    let (folder, mut all) = (Folder::new(), BTreeMap::<String, u64>::new());
    for table in ["skirmish --seat Red=random --seat Blue=random", "arcana --seat Red=random"] {
        let mut totals = BTreeMap::new();
        for seed in 1..=8 {
            count_action(
                &folder.run(&format!("run {table} --seed {seed} --json")).json(),
                &mut totals,
            );
        }
        assert_eq!(study(&folder, &format!("{table} --games 8 --seed 1"))["action"], json!(totals));
        totals.into_iter().for_each(|(what, count)| *all.entry(what.into()).or_default() += count);
    }
    assert!(all.values().all(|&count| count > 0), "{all:?}");
}

#[test]
fn the_text_has_the_action_only_for_battles_and_always_the_caveat() {
    let folder = Folder::new();
    let [battle, reactor] =
        ["joust.ron", "reactor"].map(|it| folder.run(&format!("simulate {it} --games 2")).ok());
    assert_contains(&battle, &["First contact", "between enemies", "depends on the bots"]);
    assert!(reactor.contains("depends on the bots") && !reactor.contains("contact"), "{reactor}");
    assert_eq!(study(&folder, "reactor --games 1")["action"], json!(null));
}

#[test]
fn seeds_are_given_as_text_too() {
    let study = study(&Folder::new(), &format!("joust.ron --games 1 --seed {}", u64::MAX));
    for holder in [&study, &study["replay"][0]] {
        assert_eq!(
            (&holder["seed"], &holder["seed_text"]),
            (&json!(u64::MAX), &json!(u64::MAX.to_string()))
        );
    }
}

const DUEL: &str = r#"// A comment comes first.
Tactics(name: "Duel", use: ["standard"], map: (size: (5, 2)), RULES
    kinds: {KIND "st. bernard": (hp: 12, Armor: None, melee: Some((damage: 3)))},
    players: [(name: "Red", units: [(id: "r", kind: "st. bernard", at: (0, 0))]),
              (name: "Blue", units: [(id: "b", kind: "brute", at: (4, 0)), (id: "g", kind: "guard", at: (4, 1))])],
    triggers: [(when: Round(30), then: [Win("Red")])])"#;

#[test]
fn a_sweep_is_a_study_of_the_file_as_its_author_would_edit_it() {
    let folder = Folder::new();
    let written = DUEL.replace("KIND", "").replace(r#"["standard"]"#, r#"["standard", "lib.ron"]"#);
    let library = |hp| format!(r#"Library(kinds: {{"brute": (hp: {hp}, melee: (damage: 2))}})"#);
    let scenario = written.replace("RULES", "");
    folder.write("a/lib.ron", library(9)).write("a/s.ron", &scenario);
    let plain = study(&folder, "a/s.ron --games 6 --seed 2");
    for (sweep, edited, brute_hp) in [
        ("kinds.st. bernard.hp=90", scenario.replace("hp: 12", "hp: 90"), 9),
        ("kinds.st. bernard.armor=2", scenario.replace("None", "2"), 9),
        (
            "kinds.st. bernard.melee.accuracy=5",
            scenario.replace("damage: 3", "damage: 3, accuracy: 5"),
            9,
        ),
        (
            "kinds.st. bernard.melee.speed_damage=900",
            scenario.replace("damage: 3", "damage: 3, speed_damage: 900"),
            9,
        ),
        ("kinds.brute.hp=1", scenario.clone(), 1),
        ("rules.round_limit=2", written.replace("RULES", "rules: (round_limit: 2),"), 9),
        ("players.Red.units.r.hp=1", scenario.replace("at: (0, 0)", "at: (0, 0), hp: 1"), 9),
        ("players.Red.units.r.at.0=3", scenario.replace("at: (0, 0)", "at: (3, 0)"), 9),
        ("triggers.0.when.0=2", scenario.replace("Round(30)", "Round(2)"), 9),
    ] {
        let mut command = folder.command("simulate a/s.ron --games 6 --seed 2 --json");
        command.args(["--sweep", sweep]);
        let mut swept = Running::new(command).finish().json()[0]["studies"][0].take();
        swept.as_object_mut().unwrap().remove("value").unwrap();
        folder.write("b/lib.ron", library(brute_hp)).write("b/s.ron", edited);
        assert_eq!(swept, study(&folder, "b/s.ron --games 6 --seed 2"), "{sweep}");
        assert_ne!(swept, plain, "{sweep}");
    }
}

#[test]
fn a_sweep_takes_ranges_and_lists_in_any_ruleset() {
    let folder = Folder::new();
    let sweep = study(&folder, "ford.ron --games 2 --sweep rules.round_limit=1..2,3..6:3");
    let studies = sweep["studies"].as_array().unwrap();
    assert_eq!(studies.iter().map(|it| &it["value"]).collect::<Vec<_>>(), [1, 2, 3, 6]);
    assert!(studies.iter().all(|it| it["seed"] == studies[0]["seed"]));
    assert_eq!((&studies[1]["turns"], &sweep["interrupted"]), (&json!(4), &json!(false)));

    let text = folder.run("simulate reactor --games 2 --sweep players=2..3").ok();
    assert_contains(&text, &["players   Matches", "Blue", " - ", "depends on the bots"]);
}

#[test]
fn a_bad_sweep_is_refused_with_its_cause() {
    let folder = Folder::new();
    for (sweep, parts) in [
        ("kinds.ogre.hp", &["PATH=VALUES"][..]),
        ("=1", &["PATH=VALUES"]),
        ("kinds.ogre.hp=", &["not a whole number"]),
        ("kinds.ogre.hp=1.5", &["`1.5` is not a whole number"]),
        ("kinds.ogre.hp=1..=5", &["FROM..TO"]),
        ("kinds.ogre.hp=9..1", &["write 1..9"]),
        ("kinds.ogre.hp=1..9:0", &["step"]),
        ("kinds.ogre.hp=1..9223372036854775807", &["more than 1000 values"]),
        ("kinds.ogre.hp=50,0", &["hp: 0", "--sweep set `kinds.ogre.hp` to 0"]),
        ("kinds.ogr.hp=1", &["no number at `kinds.ogr.hp`", "did you mean `ogre`?"]),
        ("kinds.dragon.hp=1", &["`dragon`", "`wolf`"]),
        ("round_limit=1", &["in place of `round_limit`", "`rules`"]),
        ("kinds.ogre=1", &["`hp`, `armor`"]),
        ("kinds.ogre.icon=1", &["no number at"]),
        ("kinds.ogre.hp.x=1", &["no number at"]),
        ("kinds.ogre.charisma=1", &["unknown field `charisma`"]),
        ("rules.a)b=1", &["no number at"]),
        ("...=1", &["FROM..TO"]),
    ] {
        folder.run(&format!("simulate ogre --games 1000000000 --sweep {sweep}")).refused(parts);
    }
    folder.run("simulate reactor --games 1 --players 3 --sweep players=2").refused(&["--players"]);
}
