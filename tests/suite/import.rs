//! `gridlock import`, of maps as Tiled writes them.

use crate::common::{Folder, assert_contains};

/// Twelve tiles, of which three are flipped: across, down, and in all three ways.
const GIDS: [u32; 12] = [1, 2, 3, 4, 4, 0x8000_0003, 0x4000_0002, 0xe000_0001, 1, 1, 5, 1];
/// The same in Base64, by compression.
const PACKED: [(&str, &str); 4] = [
    ("", "AQAAAAIAAAADAAAABAAAAAQAAAADAACAAgAAQAEAAOABAAAAAQAAAAUAAAABAAAA"),
    ("zlib", "eJxjZGBgYAJiZiBmgWIguwEo5sDIwPAAiBlAmBVKAwAjwAG9"),
    ("gzip", "H4sIAAAAAAACA2NkYGBgAmJmIGaBYiC7ASjmwMjA8ACIGUCYFUoDAI15vhMwAAAA"),
    (
        "zstd",
        "KLUv/QRYgQEAAQAAAAIAAAADAAAABAAAAAQAAAADAACAAgAAQAEAAOABAAAAAQAAAAUAAAABAAAAa5AMFA==",
    ),
];

const TILESET: &str = r#"name="land" tilewidth="16" tileheight="16" tilecount="8" columns="8">
  <image source="land.png" width="128" height="16"/>
  <tile id="0" type="grass"/>
  <tile id="1" type="Water"/>
  <tile id="2" class="wall"/>
  <tile id="3" type="forest"/>
  <tile id="4" type="lava">
   <properties><property name="damage" type="int" value="4"/></properties>
  </tile>
  <tile id="5" type="fencer"/>
 </tileset>"#;

const ARMIES: &str = r#"
 <objectgroup id="2" name="Red">
  <object id="1" name="Pia" type="guard" x="3" y="40"><point/></object>
 </objectgroup>
 <objectgroup id="3" name="Blue">
  <object id="2" gid="2147483654" x="48" y="48" width="16" height="16"/>
 </objectgroup>"#;

fn csv() -> String {
    format!("<data encoding=\"csv\">\n{}\n</data>", GIDS.map(|it| it.to_string()).join(","))
}

fn map(data: &str, more: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="4" height="3" tilewidth="16" tileheight="16" infinite="0">
 <tileset firstgid="1" {TILESET}
 <layer id="1" name="Ground" width="4" height="3">
  {data}
 </layer>{ARMIES}{more}
</map>
"#
    )
}

/// The scenario, and the warnings.
fn import(folder: &Folder, map: impl AsRef<[u8]>) -> (String, String) {
    std::fs::remove_file(folder.path("maps/pass.ron")).ok();
    let output = folder.write("maps/pass.tmx", map).run("import maps/pass.tmx");
    assert_eq!(output.status, Some(0), "{}", output.err);
    (folder.read("maps/pass.ron"), output.err)
}

#[test]
fn tiles_become_terrain_and_objects_units() {
    let folder = Folder::new();
    let (scenario, warnings) = import(&folder, map(&csv(), ""));
    assert_eq!(warnings, "");
    assert_contains(
        &scenario,
        &[
            r#"name: "Pass""#,
            "\".~#T\",\n            \"T#~.\",\n            \"..l.\",",
            r#""l": (name: "lava", damage: 4)"#,
            r#"(id: "r1", name: "Pia", kind: "guard", at: (0, 2))"#,
            r#"(id: "b1", kind: "fencer", at: (3, 2))"#,
        ],
    );
    folder.run("run maps/pass.ron --seed 1").ok();
    folder.run("import maps/pass.tmx").refused(&["maps/pass.ron is there already"]);
    folder.run("import maps/pass.tmx other.ron").ok();
    assert_eq!(folder.read("other.ron"), scenario);
}

#[test]
fn every_encoding_imports_alike_with_any_tileset_finite_or_not() {
    let folder = Folder::new();
    let expected = import(&folder, map(&csv(), ""));
    folder.write("sets/land.tsx", format!("<?xml version=\"1.0\"?>\n<tileset {TILESET}"));
    let mut encodings = vec![
        (r#" encoding="csv""#.to_owned(), GIDS.map(|it| it.to_string()).join(",\n")),
        (r#" encoding="csv""#.to_owned(), GIDS.map(|it| (it & 0xff).to_string()).join(",")),
        (String::new(), GIDS.map(|gid| format!("\n   <tile gid=\"{gid}\"/>")).concat()),
    ];
    for (compression, text) in PACKED {
        let compression =
            format!(" compression=\"{compression}\"").replace(" compression=\"\"", "");
        encodings.push((format!(" encoding=\"base64\"{compression}"), format!("\n   {text}\n  ")));
    }
    for (attributes, text) in encodings {
        let finite = map(&format!("<data{attributes}>{text}</data>"), "");
        let chunk = format!(r#"<chunk x="-2" y="-1" width="4" height="3">{text}</chunk>"#);
        let infinite = map(&format!("<data{attributes}>\n{chunk}\n</data>"), "")
            .replace(r#"infinite="0""#, r#"infinite="1""#)
            .replace("<objectgroup ", r#"<objectgroup offsetx="-32" offsety="-16" "#);
        let external = finite.replace(TILESET, r#"source="../sets/land.tsx"/>"#);
        for variant in [&finite, &infinite, &external] {
            assert_eq!(import(&folder, variant), expected, "{variant}");
        }
    }
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let (folder, plain) = (Folder::new(), map(&csv(), ""));
    let expected = import(&folder, &plain);
    let utf_16 = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{}", plain.replace('\n', "\r\n")).into_bytes(), utf_16] {
        assert_eq!(import(&folder, bytes), expected);
    }
}

#[test]
fn areas_become_zones_bases_and_exits() {
    let folder = Folder::new();
    let team = |name| format!(r#"<properties><property name="team" value="{name}"/></properties>"#);
    let areas = format!(
        r#"<group name="All" offsetx="16"><objectgroup name="Areas">
  <object id="3" name="the pass" type="zone" x="0" y="16" width="32" height="32"/>
  <object id="4" type="base" x="-16" y="0">{}<polygon points="0,0 15,0 15,32 0,32"/></object>
  <object id="5" type="base" x="48" y="0" width="32" height="16" rotation="90">{}<ellipse/></object>
 </objectgroup></group>"#,
        team("Red"),
        team("Blue"),
    );
    let (scenario, warnings) = import(&folder, map(&csv(), &areas));
    assert!(!warnings.contains("left out"), "{warnings}");
    assert_contains(
        &scenario,
        &[
            "Red: hold the pass",
            r#"Held("Blue", [(1, 2), (2, 2)], 3)"#,
            r#""Red": [(0, 0), (0, 1)]"#,
            r#""Blue": [(3, 0), (3, 1)]"#,
        ],
    );
    let (scenario, warnings) = import(&folder, map(&csv(), &areas.replace("base", "exit")));
    assert_contains(&scenario, &[r#"Breakout(team: "Red", exits: [(0, 0), (0, 1)])"#]);
    assert_contains(
        &warnings,
        &["the object 5 in the layer `Areas` is left out", "the exits of one team"],
    );
}

#[test]
fn a_unit_belongs_to_its_player_or_else_its_team_or_else_its_layer() {
    let unit = |x, properties: &[(&str, &str)]| {
        let tag =
            |(name, value): &(&str, &str)| format!(r#"<property name="{name}" value="{value}"/>"#);
        let properties: String = properties.iter().map(tag).collect();
        format!(
            r#"<object type="guard" x="{x}" y="8"><properties>{properties}</properties></object>"#
        )
    };
    let units = [
        unit(8, &[("team", "blue")]),
        unit(56, &[("player", "Green"), ("team", "Red")]),
        unit(56, &[("player", "green"), ("team", "Blue")]),
    ];
    let layer = format!(r#"<objectgroup name="Units">{}</objectgroup>"#, units.concat());
    let (scenario, warnings) = import(&Folder::new(), map(&csv(), &layer));
    assert_contains(&scenario, &[r#"(id: "b2", kind: "guard", at: (0, 0))"#, r#"(id: "g1""#]);
    assert_eq!(Vec::from_iter(scenario.matches("team: ")).len(), 1, "{scenario}");
    assert_contains(&scenario, &[r#"team: "Red""#]);
    assert_contains(
        &warnings,
        &["its team is `Blue`, and that of the other units of `Green` is `Red`"],
    );
}

#[test]
fn a_zone_goes_with_the_units_of_its_layer() {
    let team = r#"<properties><property name="team" value="North"/></properties>"#;
    let zone = r#"<object type="zone" x="0" y="0" width="16" height="16"/>"#;
    let allied = map(&csv(), "").replace("<point/></object>", &format!("{team}</object>{zone}"));
    let (scenario, _) = import(&Folder::new(), allied);
    assert_contains(&scenario, &[r#"Held("North""#]);
    assert_eq!(scenario.matches("Held").count(), 1);
}

#[test]
fn a_map_that_is_too_large_for_the_window_is_said_to_be() {
    let folder = Folder::new();
    let data = format!(r#"<data encoding="csv">{}</data>"#, ["1"; 900].join(","));
    let wide = map(&data, "").replace(r#"width="4""#, r#"width="300""#);
    assert_contains(
        &folder.write("a.tmx", wide).run("import a.tmx").out,
        &["too large for the window"],
    );
    folder.run("check a.ron").ok();
}

#[test]
fn whatever_cannot_be_used_is_named() {
    let more = r#"
 <layer name="Trim" width="4" height="3"><data encoding="csv">7,7,0,0,0,0,0,0,0,0,0,99</data></layer>
 <layer name="Old" width="4" height="3" visible="0"><data encoding="csv">3,3,3,3,3,3,3,3,3,3,3,3</data></layer>
 <imagelayer name="Sky"><image source="sky.png" width="9" height="9"/></imagelayer>
 <properties><property name="music" value="a.ogg"/><property name="name" value="The Pass"/></properties>
 <objectgroup name="Red">
  <object id="6" name="Smaug" type="dragon" x="0" y="0"/>
  <object id="7" x="0" y="0"><polyline points="0,0 9,9"/></object>
  <object id="8" type="guard" x="-40" y="0"/>
  <object id="9" type="guard" x="20" y="4">
   <properties><property name="hp" value="many"/><property name="mood" value="grim"/></properties>
  </object>
 </objectgroup>"#;
    let (scenario, warnings) = import(&Folder::new(), map(&csv(), more));
    assert_contains(&scenario, &["The Pass", "\".~#T\""]);
    assert_contains(
        &warnings,
        &[
            "tile 6 of the tileset `land` has no class, and is left out (2 times)",
            "there is no tile 98",
            "the layer `Old` is hidden",
            "the layer `Sky` is an image",
            "the property `music` of the map",
            "`Smaug` in the layer `Red` is left out: `dragon` is no built-in kind",
            "the object 7 in the layer `Red` is left out",
            "the object 8 in the layer `Red` is left out: it is off the map",
            "the property `hp` of the object 9",
            "the property `mood` of the object 9",
            "is in water at (1, 0)",
        ],
    );
}

#[test]
fn a_wrong_word_is_answered_with_the_right_ones() {
    let edges = r#"<properties><property name="edges" value="wrapping"/></properties>"#;
    let (_, warnings) = import(&Folder::new(), map(&csv(), edges));
    assert_contains(&warnings, &["`edges` of the map is not `Bounded` or `Wrap`"]);
}

#[test]
fn a_map_in_place_of_a_scenario_is_sent_to_the_import() {
    let refusal = Folder::new().write("a.tmx", map(&csv(), "")).run("check a.tmx").err;
    assert_contains(&refusal, &["a.tmx is a map from Tiled", "`gridlock import`"]);
}

#[test]
fn a_map_without_units_is_written_for_the_editor() {
    let folder = Folder::new();
    let output = folder.write("a.tmx", map(&csv(), "").replace(ARMIES, "")).run("import a.tmx");
    assert_contains(&output.out, &["finish it in `gridlock edit`"]);
    assert_contains(
        &folder.read("a.ron"),
        &[r#"(name: "Red", units: [])"#, r#"(name: "Blue", units: [])"#],
    );
}

#[test]
fn a_map_that_will_not_do_is_refused_with_the_cause() {
    let (folder, sound) = (Folder::new(), map(&csv(), ""));
    folder.write("self.tx", r#"<template><object template="self.tx"/></template>"#);
    for (from, to, cause) in [
        ("orthogonal", "hexagonal", "this map is hexagonal"),
        ("orthogonal", "isometric", "this map is isometric"),
        ("orthogonal", "staggered", "this map is staggered isometric"),
        (r#"right-down" width="4""#, r#"right-down" width="2000""#, "2000 x 3 tiles"),
        (
            r#"tilewidth="16" tileheight="16" infinite"#,
            r#"tilewidth="0" tileheight="16" infinite"#,
            "no size",
        ),
        (",5,1\n", "\n", "fewer tiles than its size says"),
        (r#"tilecount="8""#, r#"tilecount="4000000000""#, "a tileset has over"),
        (TILESET, r#"source="absent.tsx"/>"#, "cannot read absent.tsx"),
        (r#"type="guard""#, r#"template="self.tx""#, "it uses itself"),
        (ARMIES, &"<group>".repeat(9999), "nest over 64 deep"),
        (&sound[sound.len() / 2..], "", "not a sound Tiled map"),
        (&sound, r#"{"type": "map"}"#, "it is JSON"),
        (&sound, "", "not a sound Tiled map"),
    ] {
        let output = folder.write("a.tmx", sound.replace(from, to)).run("import a.tmx");
        assert!(!output.err.contains("panic"), "{}", output.err);
        output.refused(&[cause]);
        assert!(!folder.path("a.ron").exists());
    }
    folder.run("import absent.tmx").refused(&["cannot read absent.tmx"]);
}
