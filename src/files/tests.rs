//! Holds the reader equal to the `ron` crate, under every setting of that crate's printer.

use std::{collections::BTreeMap, fmt::Debug, ops};

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};
use ron::{
    extensions::Extensions,
    ser::{PrettyConfig, path_meta::Field},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Document, Format, Setup, Source, builtin, duel,
    findings::{self, Finding, Severity, Step},
    reactor, tactics,
};
use crate::rules::tactics::Tactics;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// Any white space and comments that RON allows between two tokens.
fn blanks() -> impl Strategy<Value = String> {
    let blank = select(vec![
        " ", "\t", "\n", "\r\n", "\u{b}", "\u{c}", "\u{85}", "\u{200e}", "\u{200f}", "\u{2028}",
        "\u{2029}",
    ]);
    prop::collection::vec(blank, 0..3).prop_map(|blanks| blanks.concat())
}

/// `None` is the printer that is not pretty.
fn printer() -> impl Strategy<Value = Option<PrettyConfig>> {
    let settings = (any::<[bool; 10]>(), 0..8_usize, 0..16_usize, blanks(), blanks(), blanks());
    let pretty = settings.prop_map(|(on, depth, extensions, before_break, indentor, separator)| {
        let mut config = PrettyConfig::new()
            .depth_limit(depth)
            .new_line(before_break + "\n")
            .indentor(indentor)
            .separator(separator)
            .extensions(Extensions::from_bits_truncate(extensions))
            .struct_names(on[0])
            .separate_tuple_members(on[1])
            .enumerate_arrays(on[2])
            .compact_arrays(on[3])
            .escape_strings(on[4])
            .compact_structs(on[5])
            .compact_maps(on[6])
            .number_suffixes(on[7])
            .compact_ranges(on[8]);
        if on[9] {
            let comments = config.path_meta.insert(Field::empty());
            comments.build_fields(|fields| _ = fields.field("name").with_doc("A \"note\" (/*"));
        }
        config
    });
    prop::option::weighted(0.95, pretty)
}

fn print(value: &impl Serialize, config: Option<PrettyConfig>) -> String {
    match config {
        Some(config) => ron::ser::to_string_pretty(value, config).unwrap(),
        None => ron::to_string(value).unwrap(),
    }
}

fn parse(text: &str) -> Document {
    Document::parse(Source::new("test", text)).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn decode<D: DeserializeOwned>(text: &str) -> D {
    let document = parse(text);
    document.conclude(document.root().decode()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn assert_read_alike<D>(scenario: &str, config: Option<PrettyConfig>)
where
    D: Serialize + DeserializeOwned + PartialEq + Debug,
{
    let draft: D = decode(scenario);
    let text = print(&draft, config);
    assert_eq!(ron::from_str::<D>(&text).as_ref(), Ok(&draft), "{text}");
    assert_eq!(decode::<D>(&text), draft, "{text}");
}

/// Every built-in scenario, and one with all that they lack.
fn scenario() -> impl Strategy<Value = String> {
    let mut texts: Vec<_> = builtin::names().filter_map(builtin::find).map(|it| it.text).collect();
    let gate = include_str!("../../tests/data/gate.ron");
    let orders = r#"{"c1": [Move(East), Melee(Nearest)], "tower": [Shoot(Cell(-2, 1))]}"#;
    let prompt = format!(r#"prompts: [(say: "Go", mark: [(1, 1)], orders: {orders})], triggers:"#);
    let rest = gate
        .replace("Guard(1)", "Goto((1, 2))")
        .replace("Any(", "All(")
        .replace("triggers:", &prompt);
    texts.extend([rest.clone(), rest.clone(), rest]);
    // A carriage return in a text is read as a line end, as it is everywhere else.
    (select(texts), "[^\r]{0,8}|[\"'#\\\\\n/*]{0,8}").prop_map(|(text, name)| {
        let (before, after) = text.split_once("name: \"").unwrap();
        format!(
            "{before}name: {}{}",
            ron::to_string(&name).unwrap(),
            after.split_once('"').unwrap().1
        )
    })
}

/// Every shape of serde's data model, which a ruleset of one's own may use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Data {
    #[serde(rename = "a-raw.name+")]
    Unit,
    #[serde(rename = "e\u{301}\u{b7}")]
    Nothing(()),
    Flag(bool),
    Integers(i8, u16, i64),
    Floats(f32, f64),
    Character(char),
    Text(String),
    Bytes(ron::Value),
    Ranges(ops::Range<i8>, ops::RangeInclusive<f32>, ops::RangeFrom<u8>, ops::RangeTo<i32>),
    Maybe(Option<Box<Data>>),
    Wrapped(Newtype),
    List(Vec<Data>),
    Map(BTreeMap<(u8, char), Data>),
    Struct {
        name: Box<Data>,
        r#true: Marker,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Newtype(Box<Data>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Marker;

fn data() -> impl Strategy<Value = Data> {
    let float = || prop_oneof![any::<f32>(), Just(f32::INFINITY), Just(f32::NEG_INFINITY)];
    let character = || any::<char>().prop_filter("line ends are unified", |&it| it != '\r');
    let leaf = prop_oneof![
        select(vec![Data::Unit, Data::Nothing(()), Data::Flag(true), Data::Maybe(None)]),
        any::<(i8, u16, i64)>().prop_map(|(a, b, c)| Data::Integers(a, b, c)),
        (float(), any::<f64>()).prop_map(|(a, b)| Data::Floats(a, b)),
        character().prop_map(Data::Character),
        "[^\r]{0,6}|[\"'#\\\\\n/*]{0,6}".prop_map(Data::Text),
        prop::collection::vec(14..=u8::MAX, 0..4).prop_map(|it| Data::Bytes(ron::Value::Bytes(it))),
        (any::<(i8, i8, u8, i32)>(), float(), float())
            .prop_map(|((a, b, c, d), from, to)| Data::Ranges(a..b, from..=to, c.., ..d)),
    ];
    leaf.prop_recursive(3, 16, 3, move |inner| {
        prop_oneof![
            inner.clone().prop_map(|it| Data::Maybe(Some(it.into()))),
            inner.clone().prop_map(|it| Data::Wrapped(Newtype(it.into()))),
            inner.clone().prop_map(|it| Data::Struct { name: it.into(), r#true: Marker }),
            prop::collection::vec(inner.clone(), 0..3).prop_map(Data::List),
            prop::collection::btree_map((any::<u8>(), character()), inner, 0..3)
                .prop_map(Data::Map),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_draft_is_read_as_ron_reads_it(text in scenario(), config in printer()) {
        match parse(&text).root().head() {
            "Tactics" => assert_read_alike::<tactics::Draft>(&text, config),
            "Reactor" => assert_read_alike::<reactor::Draft>(&text, config),
            _ => assert_read_alike::<duel::Draft>(&text, config),
        }
    }

    #[test]
    fn any_data_is_read_as_ron_reads_it(data in data(), config in printer()) {
        let text = print(&data, config);
        if let Ok(expected) = ron::from_str::<Data>(&text) {
            prop_assert_eq!(parse(&text).root().deserialize(), Some(expected), "{}", text);
        }
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_number_has_the_value_that_ron_gives_it(
        text in "[+-]?(0b[01_]{1,9}|0o[0-7_]{1,9}|0x[0-9a-fA-F_]{1,9}|[0-9][0-9_]{0,9})([iu](8|16|32|64))?|b'[ -~]'",
    ) {
        if let Ok(Ok(expected)) = ron::from_str(&text).map(ron::Value::into_rust::<i64>) {
            prop_assert_eq!(parse(&text).root().integer(), Some(expected));
        }
    }

    #[test]
    fn whatever_ron_still_reads_after_an_insertion_is_parsed(
        data in data(),
        config in printer(),
        place in any::<Index>(),
        splinter in prop_oneof![blanks(), "/\\* [\\]\"]/\\*\\*/ \\*/|//[\\]\"]\n|r#|[-+_,.#e0b]"],
    ) {
        let mut text = print(&data, config);
        text.insert_str(text.floor_char_boundary(place.index(text.len() + 1)), &splinter);
        if ron::from_str::<Data>(&text).is_ok() && !text.contains("'\r") {
            parse(&text);
        }
    }
}

#[test]
fn a_draft_is_checked_without_any_text_and_its_findings_are_data() {
    let rules: Tactics = super::load("ogre").unwrap();
    let mut draft = tactics::Draft::of(&rules);
    assert_eq!(decode::<tactics::Draft>(&rules.write()), draft);
    let validate = |draft: &tactics::Draft| {
        findings::collect(|spot| draft.validate(&[], &Setup::default(), spot))
    };
    assert_eq!(validate(&draft), (Some(rules), Vec::new()));

    draft.players[1].units[2].kind = "wulf".into();
    let finding = Finding {
        cell: Some(draft.players[1].units[2].at),
        severity: Severity::Error,
        place: vec![
            Step::Field("players"),
            Step::Item(1),
            Step::Field("units"),
            Step::Item(2),
            Step::Field("kind"),
        ],
        cause: "unknown kind `wulf`".into(),
        help: Some("did you mean `wolf`?".into()),
    };
    assert_eq!(validate(&draft), (None, vec![finding]));
}
