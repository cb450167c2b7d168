//! Random battles for the property tests.

use gridlock::{
    files,
    rules::{Dice, tactics::Tactics},
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A crowded little battle of three players, with every way of attacking. Most also have all that
/// format 2 adds.
#[derive(Clone, Debug)]
pub struct Melee {
    pub width: usize,
    pub height: usize,
    pub wraps: bool,
    diagonal: bool,
    is_format_2: bool,
    /// Row by row: 0 is wall, 1 water, 2 to 9 floor, and from 10 a unit of some player and kind.
    cells: Vec<u8>,
    pub seed: u64,
}

pub fn melee() -> impl Strategy<Value = Melee> {
    let switches = (any::<(bool, bool, u64)>(), prop::bool::weighted(0.75));
    (8..11_usize, 3..8_usize, switches).prop_flat_map(
        |(width, height, ((wraps, diagonal, seed), is_format_2))| {
            prop::collection::vec(0..19_u8, width * height).prop_map(move |mut cells| {
                cells[..3].copy_from_slice(&[10, 11, 12]);
                Melee { width, height, wraps, diagonal, is_format_2, cells, seed }
            })
        },
    )
}

const SPELLS: &str = r#"
    "blast": (range: 2, area: 2, damage: 2, cooldown: 1, change: (armor: -1, points: -1, rounds: 2)),
    "bless": (range: 1, heal: 3, cost: 1, change: (armor: 2, initiative: 1, accuracy: 20, damage: 1, rounds: 1)),"#;
const KINDS: &str = r#"
    "k0": (hp: 9, armor: 1, melee: (damage: 4, accuracy: 70)),
    "k1": (hp: 6, points: 3, ranged: (damage: 3, range: 3, spread: 70, launch: 80)),
    "k2": (hp: 7, initiative: 1, melee: (damage: 2), spells: ["blast", "bless"]),"#;
const MORE_SPELLS: &str = r#"
    "stomp": (range: 0, area: 1, damage: 3, affects: Enemies),
    "rally": (range: 1, area: 1, heal: 2, affects: Friends),"#;
const MORE_KINDS: &str = r#"
    "k3": (hp: 8, points: 3, melee: (damage: 3, speed_damage: 100)),
    "k4": (hp: 8, moves: false, ranged: (damage: 3, range: 3, min_range: 2, spread: 50, speed_damage: 0)),
    "k5": (hp: 7, spells: ["stomp", "rally"]),"#;
const TERRAIN: &str = r#"use: ["standard"], terrain: {
    "o": (name: "boulder", solid: true), "@": (name: "thicket", solid: true, opaque: true),
    "!": (name: "hot spring", enter: 2, damage: 3, heal: 1, cover: 90),
},"#;

impl Melee {
    pub fn scenario(&self) -> Tactics {
        self.rearranged((0, 0), 0)
    }

    /// The same battle moved round the torus, and with players, units and triggers listed in
    /// another order.
    pub fn rearranged(&self, shift: (usize, usize), shuffle: u64) -> Tactics {
        files::parse(&Writer { melee: self, shift, shuffle }.text()).unwrap()
    }
}

struct Writer<'a> {
    melee: &'a Melee,
    shift: (usize, usize),
    shuffle: u64,
}

impl Writer<'_> {
    fn place(&self, index: usize) -> (usize, usize) {
        let Melee { width, height, .. } = self.melee;
        ((index % width + self.shift.0) % width, (index / width + self.shift.1) % height)
    }

    /// `items` in the order of this arrangement, joined.
    fn shuffled(&self, items: impl Iterator<Item = String>) -> String {
        let mut items: Vec<_> = (0..).zip(items).collect();
        if self.shuffle != 0 {
            items.sort_by_key(|&(key, _)| Dice(self.shuffle).roll(key, 0));
        }
        items.into_iter().map(|(_, item)| item).collect()
    }

    /// A number below `bound` that is the same in every arrangement.
    fn draw(&self, key: usize, purpose: u8, bound: usize) -> usize {
        Dice(self.melee.seed).roll(key as u64, purpose).below(bound as u32) as usize
    }

    fn indexes(&self, wanted: impl Fn(u8) -> bool) -> Vec<usize> {
        (0..self.melee.cells.len()).filter(|&index| wanted(self.melee.cells[index])).collect()
    }

    fn symbol(&self, index: usize) -> char {
        let choices = match (self.melee.cells[index], self.melee.is_format_2) {
            (0, false) => "#",
            (1, false) => "~",
            (_, false) => ".",
            (0, true) => "#@",
            (1, true) => "~o",
            (_, true) => "......TT,*+!",
        };
        choices.as_bytes()[self.draw(index, 0, choices.len())].into()
    }

    /// The first unit of each player starts on the map.
    fn is_reserve(&self, index: usize) -> bool {
        self.melee.is_format_2 && index >= 3 && self.draw(index, 1, 6) == 0
    }

    fn stance(&self, key: usize) -> String {
        let goto = format!("Goto({:?})", self.open_cell(key, 2));
        ["Attack", "Attack", "Hold", "Guard(1)", &goto][self.draw(key, 3, 5)].into()
    }

    fn open_cell(&self, key: usize, purpose: u8) -> (usize, usize) {
        let open = self.indexes(|cell| cell >= 2);
        self.place(open[self.draw(key, purpose, open.len())])
    }

    fn unit(&self, index: usize) -> String {
        let (mut kind, mut more) = (usize::from(self.melee.cells[index] - 10) / 3, String::new());
        if self.melee.is_format_2 {
            kind += 3 * self.draw(index, 4, 2);
            let (reserve, stance) = (self.is_reserve(index), self.stance(index));
            more = format!(r#"name: "No. {index}", reserve: {reserve}, stance: {stance}"#);
        }
        format!(r#"(id: "u{index}", kind: "k{kind}", at: {:?}, {more}),"#, self.place(index))
    }

    fn player(&self, player: u8) -> String {
        let units = self.indexes(|cell| cell >= 10 && (cell - 10) % 3 == player);
        let units = self.shuffled(units.into_iter().map(|index| self.unit(index)));
        let color = if self.melee.is_format_2 { r#"color: "Teal","# } else { "" };
        format!(r#"(name: "P{player}", {color} units: [{units}]),"#)
    }

    fn condition(&self, key: usize, depth: u8) -> String {
        let units = self.indexes(|cell| cell >= 10);
        let (unit, team) = (units[self.draw(key, 5, units.len())], self.draw(key, 6, 3));
        let mut cells: Vec<_> = (10..14).map(|purpose| self.open_cell(key, purpose)).collect();
        cells.sort_unstable();
        cells.dedup();
        let parts = || [1, 2].map(|part| self.condition(100 * key + part, depth + 1)).join(", ");
        match self.draw(key, 7, if depth < 2 { 8 } else { 6 }) {
            0 => format!("Round({})", 1 + self.draw(key, 8, 5)),
            1 => format!(r#"Dead(["u{unit}"])"#),
            2 => format!(r#"Hurt("u{unit}", 5)"#),
            3 => format!(r#"At(Unit("u{unit}"), {cells:?})"#),
            4 => format!(r#"At(Team("P{team}"), {cells:?})"#),
            5 => format!(r#"Held("P{team}", {cells:?}, 2)"#),
            6 => format!("All([{}])", parts()),
            _ => format!("Any([{}])", parts()),
        }
    }

    fn trigger(&self, key: usize) -> String {
        let units = self.indexes(|cell| cell >= 10).into_iter();
        let called: Vec<_> = units
            .filter(|&index| self.is_reserve(index) && self.draw(index + key, 9, 2) == 0)
            .map(|index| format!("u{index}"))
            .collect();
        let (team, mut when) = (self.draw(key, 15, 3), self.condition(key, 0));
        let effect = match key {
            1 => format!(r#"Win("P{team}")"#),
            2 | 3 => format!(r#"Lose("P{team}")"#),
            4 => format!(r#"Stance(["u0", "u1"], {})"#, self.stance(key)),
            _ if called.is_empty() => r#"Say("Nobody comes.")"#.into(),
            _ => format!(r#"Arrive({called:?}), Say("They come!")"#),
        };
        if key <= 3 {
            // So that a match lasts long enough for the rest to matter.
            when = format!("All([Round(3), {when}])");
        }
        format!(r#"(goal: "Goal {key}", when: {when}, then: [{effect}]),"#)
    }

    fn text(&self) -> String {
        let Melee { width, height, wraps, diagonal, is_format_2, .. } = *self.melee;
        let mut rows = vec![vec!['.'; width]; height];
        for index in 0..width * height {
            let (x, y) = self.place(index);
            rows[y][x] = self.symbol(index);
        }
        let rows: Vec<_> = rows.iter().map(String::from_iter).collect();
        let edges = if wraps { "Wrap" } else { "Bounded" };
        let adjacency = if diagonal { "Eight" } else { "Four" };
        let players = self.shuffled((0..3).map(|player| self.player(player)));
        let triggers =
            format!("triggers: [{}]", self.shuffled((1..9).map(|key| self.trigger(key))));
        let [terrain, reaction, spells, kinds, triggers] =
            [TERRAIN, "reaction: 75", MORE_SPELLS, MORE_KINDS, &triggers]
                .map(|addition| if is_format_2 { addition } else { "" });
        format!(
            r#"Tactics(name: "Melee", map: (rows: {rows:?}, edges: {edges}, adjacency: {adjacency}),
            {terrain} rules: (round_limit: 6, at_limit: MostHp, {reaction}),
            spells: {{{SPELLS}{spells}}}, kinds: {{{KINDS}{kinds}}}, players: [{players}], {triggers})"#
        )
    }
}
