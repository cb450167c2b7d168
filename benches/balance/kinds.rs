//! How the standard kinds of unit compare.

use std::sync::Arc;

use gridlock::{files, rules::tactics::Tactics};

use crate::series::{Player, Seating, series};

/// Every kind against every other, four a side on the map of `skirmish`, about `matches` for each.
pub fn round_robin(player: Player<Tactics>, matches: u32) {
    let lines = |name: &str, from: &str| {
        let text = std::fs::read_to_string(format!("scenarios/{name}.ron")).unwrap();
        let section = text
            .lines()
            .skip_while(|line| line.trim() != from)
            .skip(1)
            .take_while(|line| line.contains('"'));
        section.map(|line| line.trim().to_owned()).collect::<Vec<_>>()
    };
    let kinds: std::collections::BTreeSet<String> =
        ["skirmish", "bridges", "arcana"].iter().flat_map(|it| lines(it, "kinds: {")).collect();
    let names: Vec<&str> = kinds.iter().filter_map(|line| line.split('"').nth(1)).collect();
    let army = |kind: &str, x: u16| {
        let units =
            [2, 3, 5, 6].map(|y| format!("(id: \"{x}/{y}\", kind: \"{kind}\", at: ({x}, {y})),"));
        format!("(name: \"{kind}\", units: [{}])", units.concat())
    };
    let each_pair = matches.div_ceil(names.len() as u32 - 1);
    let mut half_points = vec![0; names.len()];
    for (first, second) in
        (0..names.len()).flat_map(|first| (0..first).map(move |second| (first, second)))
    {
        let text = format!(
            "Tactics(name: \"Kinds\", map: (rows: [{}]), rules: (round_limit: 80), spells: {{{}}}, kinds: {{{}}}, players: [{}, {}])",
            lines("skirmish", "rows: [").concat(),
            lines("arcana", "spells: {").concat(),
            kinds.iter().cloned().collect::<String>(),
            army(names[first], 2),
            army(names[second], 10),
        );
        let rules = Arc::new(files::parse(&text).unwrap());
        let score = series(&rules, [player, player], each_pair, Seating::Fixed);
        half_points[first] += score.half_points;
        half_points[second] += 2 * each_pair - score.half_points;
    }
    let played = each_pair * (names.len() as u32 - 1);
    for (name, half_points) in names.iter().zip(half_points) {
        println!(
            "{name}: round robin: {:.1}% of {played}",
            50.0 * f64::from(half_points) / f64::from(played)
        );
    }
}
