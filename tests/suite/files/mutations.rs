//! Seeded damage to scenarios, orders and records never causes a panic or a hang.

use gridlock::{cli::Cli, rules::Dice};

use crate::common::Folder;

const SPLINTERS: [&str; 20] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "\"",
    "\\",
    "0",
    "1",
    "-1",
    "65535",
    "99999999999",
    "é",
    "/*",
    "r#",
    "None",
    "\n",
];

fn mutate(text: &str, seed: u64) -> Vec<u8> {
    let below = |purpose, bound: usize| Dice(seed).roll(0, purpose).below(bound as u32) as usize;
    let mut bytes = text.as_bytes().to_vec();
    let at = below(0, bytes.len());
    let span = at..bytes.len().min(at + below(1, 12));
    let digit = (at..bytes.len()).find(|&it| bytes[it].is_ascii_digit()).unwrap_or(at);
    match below(2, 7) {
        0 => bytes.truncate(at),
        1 => _ = bytes.drain(span),
        2 => bytes[at] = below(3, 256) as u8,
        3 => _ = bytes.splice(at..at, text.as_bytes()[span].iter().copied()),
        4 => _ = bytes.splice(at..at, SPLINTERS[below(3, SPLINTERS.len())].bytes()),
        // A changed number mostly leaves a file that loads, and so tries the rules too.
        _ => bytes[digit] = b'0' + below(3, 10) as u8,
    }
    bytes
}

/// How many of the damaged copies of `text` still worked.
fn survivors(folder: &Folder, text: &str, args: &[&str]) -> usize {
    let path =
        |arg: &&str| if arg.contains('.') { folder.path(arg).into_os_string() } else { arg.into() };
    let works = |&seed: &u64| {
        folder.write("x.txt", mutate(text, seed));
        let status = Cli::default().run(
            ["gridlock"].iter().chain(args).map(path),
            &mut Vec::new(),
            &mut Vec::new(),
        );
        assert!(status == 0 || status == 2, "seed {seed}");
        status == 0
    };
    (0..400).filter(works).count()
}

#[test]
fn damaged_scenarios_are_played_or_refused() {
    let folder = Folder::new();
    let built_in = [
        include_str!("../../../scenarios/arcana.ron"),
        include_str!("../../../scenarios/siege.ron"),
        include_str!("../../../scenarios/tutorial.ron"),
        include_str!("../../../scenarios/reactor-walls.ron"),
        include_str!("../../../scenarios/zombie.ron"),
    ];
    for text in built_in.into_iter().chain([&*folder.read("ford.ron"), &*folder.read("gate.ron")]) {
        // Hundreds of searches would take minutes.
        let text = text.replace(r#"seat: "search""#, r#"seat: "greedy""#);
        let run = ["run", "x.txt", "--seed", "1", "--turns", "12"];
        assert!((1..400).contains(&survivors(&folder, &text, &run)));
    }
}

#[test]
fn damaged_orders_are_played_or_refused() {
    let folder = Folder::new();
    for (scenario, orders) in [("joust.ron", "joust"), ("reactor", "reactor"), ("zombie", "zombie")]
    {
        let text = folder.read(format!("{orders}.orders.ron"));
        assert!((1..400).contains(&survivors(
            &folder,
            &text,
            &["run", scenario, "--orders", "x.txt"]
        )));
    }
}

#[test]
fn a_damaged_record_is_never_replayed_differently() {
    let folder = Folder::new();
    let replay = |bytes: &[u8]| {
        let (mut out, path) = (Vec::new(), folder.write("x.jsonl", bytes).path("x.jsonl"));
        Cli::default().run(
            ["gridlock", "replay", "--json", path.to_str().unwrap()],
            &mut out,
            &mut Vec::new(),
        );
        out
    };
    for name in ["tactics", "reactor", "duel"] {
        let record = folder.read(format!("{name}-1.record.jsonl"));
        let whole = replay(record.as_bytes());
        assert!(
            !whole.is_empty()
                && (0..300).all(|seed| whole.starts_with(&replay(&mutate(&record, seed))))
        );
    }
}
