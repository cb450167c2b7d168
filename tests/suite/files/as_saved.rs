//! Files as people really save them give the same result as clean ones.

use crate::common::{Folder, Running};

type Save = fn(&str) -> Vec<u8>;

const WAYS: &[(&str, Save)] = &[
    ("a byte-order mark", |text| format!("\u{feff}{text}").into()),
    ("UTF-16 from Notepad", |text| {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    }),
    ("big-endian UTF-16 without a mark", |text| {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    }),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("tabs", |text| text.replace("    ", "\t").into()),
    ("no-break spaces", |text| text.replace("    ", "\u{a0}").into()),
    ("no last newline", |text| text.trim_end().into()),
    ("comments", |text| {
        text.replace(": ", ": /* a /* nested */ note */ ").replace('\n', " // (\"\n").into()
    }),
    ("trailing commas", |text| text.replace(")]", "),]").replace("2))", "2,),)").into()),
    ("spaces round rows", |text| text.replace("\"..", "\"  ..").replace("..\"", "..\t \"").into()),
    ("letter case", |text| {
        text.replace("Bounded", "bounded")
            .replace("(East)", "(EAST)")
            .replace("Tactics", "TACTICS")
            .replace("Move", "move")
            .replace("hp:", "HP:")
            .into()
    }),
    ("plain RON", |text| {
        format!("#![enable(implicit_some)]\n{}", text.replace("hp: 5", "hp: Some(5)")).into()
    }),
];

#[test]
fn every_way_of_saving_gives_the_same_match() {
    let folder = Folder::new();
    let (scenario, orders) = (
        folder.read("ford.ron"),
        "[\n    {\"r1\": [Move(East)]},\n    {\"b1\": [Move(West)], \"b2\": [Shoot(Unit(\"r1\"))]},\n]\n",
    );
    let play = |save: Save| {
        folder
            .write("s.ron", save(&scenario))
            .write("o.ron", save(orders))
            .run("run s.ron --orders o.ron --seed 1")
    };
    let clean = play(|text| text.into()).ok();
    for &(way, save) in WAYS {
        let output = play(save);
        assert_eq!(output.out, clean, "{way}: {}", output.err);
    }
}

#[test]
fn names_may_be_in_any_script_and_paths_may_have_spaces() {
    let folder = Folder::new();
    folder.write(
        "my maps/gué 1.ron",
        folder
            .read("ford.ron")
            .replace("\"r1\"", "\"Zoe\u{308}\"")
            .replace("\"Red\"", "\"赤/../軍\""),
    );
    let mut command =
        folder.write("o.ron", "[{\"Zoë\": [Move(East)]}]").command("run --orders o.ron --json");
    command.arg("my maps/gué 1.ron");
    let unit = &Running::new(command).finish().json()[0]["units"][0];
    assert_eq!(
        *unit,
        serde_json::json!({ "id": "Zoë", "player": "赤/../軍", "at": [3, 2], "hp": 12 })
    );
}
