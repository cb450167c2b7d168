//! The message for each kind of mistake.

use gridlock::{files, rules::tactics::Tactics};

use crate::common::{Folder, assert_contains};

/// The name of a mistake, some text of `ford.ron`, and what an author wrote in its place.
const IN_SCENARIOS: &[(&str, &str, &str)] = &[
    ("unknown_ruleset", "Tactics(", "Tactic("),
    ("newer_format", "format: 1,", "format: 3, weather: Rain,"),
    ("unknown_field", "accuracy: 90", "acuracy: 90"),
    ("misspelt_required_field", "hp: 7", "hpp: 7"),
    ("missing_field", "hp: 7,", ""),
    ("repeated_field", "armor: 1,", "armor: 1, armor: 2,"),
    ("unknown_kind", "\"lancer\", at: (2, 2)", "\"lancr\", at: (2, 2)"),
    ("repeated_kind", "kinds: {", "kinds: {\"archer\": (hp: 1),"),
    ("repeated_id", "id: \"b1\"", "id: \"r1\""),
    ("repeated_player", "name: \"Blue\"", "name: \"Red\""),
    ("repeated_map_key", "\"East\": [(8, 2)]", "\"West\": [(8, 2)]"),
    ("two_on_a_cell", "at: (6, 2)", "at: (2, 2)"),
    ("in_a_wall", "at: (6, 2)", "at: (7, 1)"),
    ("in_water", "at: (6, 2)", "at: (4, 1)"),
    ("off_the_map", "at: (6, 2)", "at: (9, 2)"),
    ("negative_cell", "at: (6, 2)", "at: (-1, 2)"),
    ("list_for_a_cell", "at: (6, 2)", "at: [6, 2]"),
    ("three_numbers_for_a_cell", "at: (6, 2)", "at: (6, 2, 0)"),
    ("unknown_team", "\"East\": [", "\"Eats\": ["),
    ("ragged_rows", "\".........\"", "\"........\""),
    ("unknown_terrain", "\".........\"", "\"....o....\""),
    ("size_and_rows", "adjacency: Four,", "size: (9, 5),"),
    ("unknown_keyword", "edges: Bounded", "edges: Warp"),
    ("weapon_covers_the_map", "range: 5", "range: 6"),
    ("unaffordable", "cost: 2", "cost: 3"),
    ("too_much_hp", "hp: 5", "hp: 8"),
    ("over_a_limit", "hp: 12", "hp: 99999999999999999999"),
    ("spread_of_100", "spread: 25", "spread: 100"),
    ("a_fraction", "accuracy: 85", "accuracy: 0.85"),
    ("unquoted_name", "id: \"r2\"", "id: r2"),
    ("control_character", "\"r2\"", "\"r\u{1b}[2J\""),
    ("empty_name", "\"r2\"", "\" \""),
    ("unknown_spell", "hp: 7,", "hp: 7, spells: [\"zap\"],"),
    ("spell_without_effect", "kinds: {", "spells: {\"zap\": (range: 1)}, kinds: {"),
    ("unknown_seat", "team: \"East\"", "team: \"East\", seat: \"gredy\""),
    (
        "too_few_to_break_out",
        "Capture(hold: 2, bases: {\"West\": [(0, 2)], \"East\": [(8, 2)]})",
        "Breakout(team: \"West\", exits: [(8, 2)], need: 3)",
    ),
    ("percent_sign", "accuracy: 85", "accuracy: 85%"),
    ("unquoted_kind", "\"archer\": (", "archer: ("),
    ("missing_comma", "\"The Ford\",", "\"The Ford\""),
    ("unclosed_string", "\"The Ford\",", "\"The Ford,"),
    ("unclosed_bracket", "(8, 2)]}),\n)", "(8, 2)]}),\n"),
    ("curly_quotes", "\"The Ford\"", "“The Ford”"),
    ("single_quotes", "\"The Ford\"", "'The Ford'"),
    ("equals_sign", "name: \"The Ford\"", "name = \"The Ford\""),
    ("hash_comment", "format: 1,", "# the first draft"),
    ("unclosed_string_on_one_line", "id: \"r2\",", "id: \"r2,"),
    ("unclosed_row", "\".........\",", "\".........,"),
    ("unopened_string", "id: \"r2\",", "id: r2\","),
    ("quote_in_text", "The Ford", "The \"Old\" Ford"),
    ("unclosed_unit", "at: (2, 2)),", "at: (2, 2),"),
    ("unclosed_list", "(8, 2)]})", "(8, 2)})"),
    ("bracket_too_many", "at: (2, 2)),", "at: (2, 2))),"),
    ("near_a_field_that_is_there", "hp: 7,", "hp: 7, mp: 3,"),
    ("unreachable", "\".........\"", "\"....#....\""),
];

/// As above, for `gate.ron`.
const IN_FORMAT_2: &[(&str, &str, &str)] = &[
    ("letter_in_many_rows", r#""T": (name"#, r#""F": (name"#),
    ("unit_without_an_id", r#"id: "late", "#, ""),
    ("misspelt_units", r#""search", units:"#, r#""search", unitz:"#),
    ("huge_cell", "at: (0, 2)", "at: (70000, 2)"),
    ("table_in_square_brackets", "spells: {", r#"spells: ["x": (range: 0)], y: {"#),
    ("cell_without_parentheses", "at: (0, 2)", "at: 0, 2"),
    ("bare_id_for_a_subject", r#"Unit("envoy")"#, r#""envoy""#),
    ("name_for_an_id", r#"Hurt("envoy""#, r#"Hurt("The envoy""#),
    ("library_without_a_list", "terrain: {", r#"use: "standard", terrain: {"#),
    ("yes_for_true", "reserve: true", "reserve: yes"),
    ("goals_for_triggers", "triggers:", "goals:"),
    ("long_terrain_key", "terrain: {", r#"terrain: {"XX": (name: "x"),"#),
    ("wall_as_terrain_key", "terrain: {", r##"terrain: {"#": (name: "x"),"##),
    ("nameless_terrain", r#"name: "fire", "#, ""),
    ("too_much_cover", "cover: 40", "cover: 140"),
    ("unknown_look", "damage: 2)", r#"damage: 2, look: "flame")"#),
    ("number_for_a_flag", "opaque: true", "opaque: 1"),
    ("on_solid_terrain", "opaque: true", "solid: true"),
    ("min_range_over_range", "min_range: 2", "min_range: 5"),
    ("unknown_affects", "affects: Enemies", "affects: Enemy"),
    ("unknown_color", r#"color: "Blue""#, r#"color: "Bleu""#),
    ("standard_kind", r#"kind: "bandit""#, r#"kind: "axeman""#),
    ("two_reserves_on_a_cell", "at: (9, 1))", "at: (11, 2), reserve: true)"),
    ("only_reserves", "stance: Guard(1)),", r#"reserve: true)]), (name: "More", units: ["#),
    ("guard_without_radius", "Guard(1)", "Guard"),
    ("sent_into_a_wall", "Guard(1)", "Goto((8, 1))"),
    ("unknown_condition", "Round(6)", "Turn(6)"),
    ("too_few_values", r#"Hurt("envoy", 4)"#, r#"Hurt("envoy")"#),
    ("unit_for_a_list", r#"Dead(["envoy"])"#, r#"Dead("envoy")"#),
    ("cell_for_a_list", "[(9, 2)]", "(9, 2)"),
    ("unknown_unit", r#"Unit("envoy")"#, r#"Unit("envoi")"#),
    ("unknown_team", r#"Win("Crown")"#, r#"Win("Blue")"#),
    ("no_reserve", r#"Arrive(["late"])"#, r#"Arrive(["c1"])"#),
    ("no_condition", r#"when: Dead(["envoy"]), "#, ""),
    ("no_effect", r#"[Say("Ambush!"), Stance(["b1", "b2"], Attack)]"#, "[]"),
    ("empty_any", r#"[Round(6), Hurt("envoy", 4)]"#, "[]"),
];

const IN_ORDERS: &[(&str, &str)] = &[
    ("unknown_unit", r#"[{"r11": [Move(East)]}]"#),
    ("unknown_direction", r#"[{"r1": [Move(Est)]}]"#),
    ("unknown_order", r#"[{"r1": [Mele(Unit("b1"))]}]"#),
    ("bare_target", r#"[{"r1": [Melee("b1")]}]"#),
    ("repeated_unit", r#"[{"r1": [Move(East)], "r1": []}]"#),
    ("too_costly", r#"[{}, {"r2": [Move(South), Shoot(Unit("b1"))]}]"#),
    ("not_a_list", r#"{"r1": [Move(East)]}"#),
    ("slips_in_later_turns", r#"[{}, {"r1": [Move(Up)]}, {"zz": []}]"#),
    ("json_orders", r#"[{"r1": [{"Move": "East"}]}]"#),
];

#[test]
fn each_mistake_in_a_scenario_has_its_message() {
    insta::assert_snapshot!(Folder::new().messages_for("ford.ron", IN_SCENARIOS));
}

#[test]
fn each_mistake_in_format_2_has_its_message() {
    insta::assert_snapshot!(Folder::new().messages_for("gate.ron", IN_FORMAT_2));
}

/// Whichever closing bracket or quote is lost, the message is on the line where it opened.
#[test]
fn what_is_left_open_is_blamed_where_it_opened() {
    let sound = Folder::new().read("gate.ron");
    let (mut open, mut is_in_text, mut line) = (Vec::new(), false, 1);
    for (at, character) in sound.char_indices() {
        line += usize::from(character == '\n');
        is_in_text ^= character == '"';
        let opened_on = match character {
            '"' if !is_in_text => line,
            _ if is_in_text => continue,
            '(' | '[' | '{' => {
                open.push(line);
                continue;
            }
            ')' | ']' | '}' => open.pop().unwrap(),
            _ => continue,
        };
        let damaged = [&sound[..at], &sound[at + 1..]].concat();
        let error = files::parse::<Tactics>(&damaged).unwrap_err().to_string();
        assert_contains(&error, &["closed with", &format!("scenario:{opened_on}:")]);
    }
}

#[test]
fn each_mistake_in_orders_has_its_message() {
    let folder = Folder::new();
    let messages = IN_ORDERS.iter().map(|&(name, orders)| {
        let output = folder.write("o.ron", orders).run("run ford.ron --orders o.ron");
        assert_eq!(output.status, Some(2), "{name}");
        format!("--- {name}\n{}\n", output.err)
    });
    insta::assert_snapshot!(messages.collect::<String>());
}

#[test]
fn files_in_doubt_have_their_cause_named() {
    let folder = Folder::new();
    for (content, cause) in [
        (&b"Tactics(name: \"Caf\xe9\")"[..], "legacy encoding"),
        (br#"{"name": "x", "players": 2}"#, "JSON"),
        (b"// nothing\n", "empty"),
        (b"\xff\xfeR\0e\0a", "cut short"),
        (b"\xff\xfe\0\0R\0\0\0", "UTF-32"),
    ] {
        folder.write("x.ron", content).run("check x.ron").refused(&["x.ron", cause]);
    }
}

#[test]
fn check_reports_all_errors_of_meaning_in_all_files() {
    let folder = Folder::new();
    let wrong = folder
        .read("ford.ron")
        .replace("accuracy: 90", "acuracy: 90")
        .replace("(6, 2)", "(7, 1)")
        .replace("\"East\": [", "\"Est\": [");
    let output = folder
        .write("a.ron", wrong)
        .write("b.ron", "Reactor(name: \"b\", map: (size: (3, 3)), players: 9)")
        .run("check a.ron joust.ron b.ron");
    assert_contains(&output.out, &["joust.ron: ok"]);
    output.refused(&["`acuracy`", "in a wall", "unknown team `Est`", "b.ron:1:50", "2 of 3 files"]);
}

#[test]
fn a_mistake_far_along_one_line_has_its_true_column() {
    let folder = Folder::new();
    let output = folder
        .write("x.ron", format!("Reactor(name: \"é\",{} map: 3)", " ".repeat(100_000)))
        .run("check x.ron");
    assert!(output.err.len() < 2000);
    output.refused(&["x.ron:1:100025"]);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::new();
    for name in ["\"\u{1b}]0;x\u{7}\"", r#""\u{1b}[2J""#, "\"\u{9b}2J\"", "\"\u{202e}x\"", "\u{1b}"]
    {
        let output = folder
            .write("x.ron", folder.read("ford.ron").replace("\"Red\"", name))
            .run("run x.ron");
        assert!(
            !output.err.contains(|it: char| it.is_control() && it != '\n' || it == '\u{202e}'),
            "{:?}",
            output.err
        );
        output.refused(&["x.ron:"]);
    }
}
