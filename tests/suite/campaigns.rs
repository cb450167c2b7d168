//! Campaign files, and the commands that take one.

use serde_json::json;

use crate::common::{Folder, assert_contains};

const OWN: &str = r#"Campaign(
    name: "Mine",
    army: [(id: "a", name: "Ann", kind: "axeman", leader: true), (id: "b", name: "Ben", kind: "guard")],
    battles: [
        (
            scenario: "one.ron",
            before: [(who: "Ann", say: "Go.")],
            medals: [Victory, Within(1), Goal("Kill x", Dead(["x"]))],
            choices: [Promote(name: "Ann", kind: "fencer"), Recruit(id: "c", name: "Cy", kind: "archer")],
        ),
        (scenario: "later/two.ron", at: (4, 2), medals: [NobodyLost]),
    ],
)"#;

const BATTLE: &str = r#"Tactics(name: "One", use: ["standard"], map: (size: (12, 3)), rules: (round_limit: 30),
    kinds: {"post": (hp: 1, moves: false)},
    players: [
        (name: "Us", units: [(id: "a", kind: "guard", at: (0, 0)), (id: "b", name: "Ben", kind: "guard", at: (0, 1)),
                             (id: "c", kind: "lancer", at: (0, 2))]),
        (name: "Them", seat: "greedy", units: [(id: "x", kind: "post", at: (5, 1))]),
    ],
)"#;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("own.ron", OWN).write("one.ron", BATTLE);
    folder.write("later/two.ron", BATTLE.replace("\"One\"", "\"Two\""));
    folder
}

#[test]
fn check_takes_a_campaign_as_people_save_it() {
    let folder = folder();
    folder.write(
        "saved.ron",
        format!("\u{feff}{}", OWN.replace('\n', "\r\n").replace("later/", "later\\\\")),
    );
    folder.run("new --from campaign copy.ron").ok();
    let output = folder.run("check own.ron saved.ron campaign copy.ron");
    assert_eq!(output.err, "");
    let lines = ["saved.ron: ok: Mine (a campaign, 2 battles)", "copy.ron: ok: The Bell of Harrow"];
    assert_contains(&output.ok(), &lines);
}

#[test]
fn each_mistake_in_a_campaign_has_its_message() {
    let folder = folder();
    folder.write("faulty.ron", BATTLE.replace("(5, 1)", "(50, 1)"));
    let needs_ben = r#"triggers: [(when: Dead(["b"]), then: [Lose("Us")])], players:"#;
    folder.write("needy.ron", BATTLE.replace("\"One\"", "\"Two\"").replace("players:", needs_ben));
    let mistakes = [
        ("newer_format", "name: \"Mine\"", "format: 3, name: \"Mine\""),
        ("unknown_field", "before:", "befor:"),
        ("absent_battle", "\"one.ron\"", "\"won.ron\""),
        ("outside_its_folder", "\"one.ron\"", "\"../one.ron\""),
        ("faulty_battle", "\"one.ron\"", "\"faulty.ron\""),
        ("not_tactics", "\"one.ron\"", "\"reactor\""),
        ("itself", "\"one.ron\"", "\"x.ron\""),
        ("a_puzzle", "\"one.ron\"", "\"puzzle-1\""),
        ("same_battle_twice", "later/two.ron", "one.ron"),
        ("needs_one_who_may_have_fallen", "later/two.ron", "needy.ron"),
        ("off_the_map", "(4, 2)", "(40, 2)"),
        ("four_medals", "[Victory,", "[Victory, NobodyLost,"),
        ("medal_twice", "Within(1)", "Victory"),
        ("medal_for_nobody", "Dead([\"x\"])", "Dead([\"y\"])"),
        ("unknown_kind", "\"fencer\"", "\"fenser\""),
        ("unknown_member", "Promote(name: \"Ann\"", "Promote(name: \"Anne\""),
        ("same_name", "\"Cy\"", "\"Ben\""),
        ("same_id", "(id: \"b\"", "(id: \"a\""),
        ("leaders_place", "id: \"c\"", "id: \"a\""),
        ("not_joined_yet", "\"archer\")]", "\"archer\"), Promote(name: \"Cy\", kind: \"mage\")]"),
        ("no_place", "id: \"c\"", "id: \"d\""),
        (
            "choice_at_the_end",
            "[NobodyLost]",
            "[], choices: [Promote(name: \"Ann\", kind: \"mage\")]",
        ),
    ];
    insta::assert_snapshot!(folder.messages_for("own.ron", &mistakes));
}

#[test]
fn simulate_plays_it_through_and_keeps_records_that_stand_alone() {
    let folder = folder();
    let study = folder.run("simulate own.ron --games 8 --seed 1 --json --records kept").json();
    let first = &study[0]["battles"][0];
    assert_eq!((&first["name"], &first["wins"]), (&json!("One"), &json!(8)));
    let earned = first["medals"].as_array().unwrap().iter().map(|it| it["games"].as_u64().unwrap());
    assert_eq!(Vec::from_iter(earned), [8, 0, 8]);
    assert_eq!(study, folder.run("simulate own.ron --games 8 --seed 1 --json --threads 1").json());

    for file in ["own.ron", "one.ron", "later/two.ron"] {
        std::fs::remove_file(folder.path(file)).unwrap();
    }
    let replay = folder.run("replay kept/battle-1-medal-3.jsonl").ok();
    assert_contains(&replay, &["Ann axeman 14/14", "Ann must live", "Kill x", "Us wins"]);
    assert!(!folder.path("kept/battle-1-medal-2.jsonl").exists());
    assert_contains(&folder.run("replay kept/battle-2-medal-1.jsonl").ok(), &["Two (seed"]);
}

#[test]
fn a_medal_is_not_earned_by_another_goal_with_its_text() {
    let folder = folder();
    let goal = r#"triggers: [(goal: "Kill x", when: Dead(["x"]), then: [])], players:"#;
    folder.write("one.ron", BATTLE.replace("players:", goal));
    folder.write("own.ron", OWN.replace(r#"Dead(["x"])"#, "Round(29)"));
    let study = folder.run("simulate own.ron --games 2 --seed 1 --json").json();
    assert_eq!(study[0]["battles"][0]["medals"][2], json!({ "medal": "Kill x", "games": 0 }));
}

#[test]
fn a_command_or_an_option_that_does_not_suit_a_campaign_says_so() {
    let folder = folder();
    let report = folder.run("simulate own.ron --games 2 --seat us=random").ok();
    assert_contains(&report, &["2 campaigns from seed", "(Us: random)", "1 Win within 1 round"]);
    folder.run("run own.ron").refused(&["this is a campaign"]);
    folder.run("simulate own.ron --games 1 --seat Red=greedy").refused(&["has a player `Red`"]);
    folder.run("simulate own.ron --games 1 --seat Us=human").refused(&["plays bots only"]);
    folder.run("simulate own.ron --games 1 --sweep rules.round_limit=1,2").refused(&["--sweep"]);
    folder.run("simulate one.ron --games 1 --records kept").refused(&["is for a campaign"]);
}

#[test]
fn each_mistake_in_a_lesson_has_its_message() {
    let lessons =
        r#"prompts: [(say: "Go.", lessons: [(say: "Walk.", until: Walk("a", (2, 0)))])], players:"#;
    let folder = Folder::new();
    folder.write("taught.ron", BATTLE.replace("players:", lessons)).run("check taught.ron").ok();
    let mistakes = [
        ("unknown_task", "Walk(", "Wlak("),
        ("unknown_unit", "Walk(\"a\"", "Walk(\"z\""),
        ("off_the_map", "(2, 0)", "(1, 9)"),
        ("an_enemy", "Walk(\"a\"", "Walk(\"x\""),
        ("no_way", "size: (12, 3)", "rows: [\".#..........\", \".#..........\", \".#..........\"]"),
        ("itself", "Walk(\"a\", (2, 0))", "Attack(\"a\", \"a\")"),
        ("unarmed", "Walk(\"a\", (2, 0))", "Guess(\"x\", \"a\")"),
        ("no_cell", ", (2, 0))", ")"),
    ];
    insta::assert_snapshot!(folder.messages_for("taught.ron", &mistakes));
}
