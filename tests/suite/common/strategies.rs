//! Random battles for the property tests.

use gridlock::{files, rules::tactics::Tactics};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A crowded little battle of three players, with every way of attacking.
#[derive(Clone, Debug)]
pub struct Melee {
    pub width: usize,
    pub height: usize,
    pub wraps: bool,
    diagonal: bool,
    /// Row by row: 0 is wall, 1 water, 2 to 9 floor, and from 10 a unit of some player and kind.
    cells: Vec<u8>,
    pub seed: u64,
}

pub fn melee() -> impl Strategy<Value = Melee> {
    (8..11_usize, 3..8_usize, any::<(bool, bool, u64)>()).prop_flat_map(
        |(width, height, (wraps, diagonal, seed))| {
            prop::collection::vec(0..19_u8, width * height).prop_map(move |mut cells| {
                cells[..3].copy_from_slice(&[10, 11, 12]);
                Melee { width, height, wraps, diagonal, cells, seed }
            })
        },
    )
}

impl Melee {
    pub fn scenario(&self) -> Tactics {
        self.rearranged((0, 0), 0)
    }

    /// The same battle moved round the torus, and with players and units listed in another order.
    pub fn rearranged(&self, (dx, dy): (usize, usize), shuffle: u64) -> Tactics {
        let place = |index: usize| {
            ((index % self.width + dx) % self.width, (index / self.width + dy) % self.height)
        };
        let rank = |key: usize| {
            if shuffle == 0 {
                key as u32
            } else {
                gridlock::rules::Dice(shuffle).roll(key as u64, 0).below(u32::MAX)
            }
        };
        let mut rows = vec![vec!['.'; self.width]; self.height];
        for (index, &cell) in self.cells.iter().enumerate().filter(|&(_, &cell)| cell < 2) {
            rows[place(index).1][place(index).0] = ['#', '~'][usize::from(cell)];
        }
        let army = |player: usize| {
            let mut units: Vec<_> = self
                .cells
                .iter()
                .enumerate()
                .filter(|&(_, &it)| it >= 10 && usize::from(it - 10) % 3 == player)
                .collect();
            units.sort_by_key(|&(index, _)| rank(index));
            let unit = |&(index, cell): &(usize, &u8)| {
                format!(
                    "(id: \"u{index}\", kind: \"k{}\", at: {:?}),",
                    (cell - 10) / 3,
                    place(index)
                )
            };
            format!(
                "(name: \"P{player}\", units: [{}]),",
                units.iter().map(unit).collect::<String>()
            )
        };
        let mut players = [0, 1, 2];
        players.sort_by_key(|&player| rank(player));
        let text = format!(
            r#"Tactics(name: "Melee", map: (rows: {:?}, edges: {}, adjacency: {}), rules: (round_limit: 6, at_limit: MostHp),
            spells: {{
                "blast": (range: 2, area: 2, damage: 2, cooldown: 1, change: (armor: -1, points: -1, rounds: 2)),
                "bless": (range: 1, heal: 3, cost: 1, change: (armor: 2, initiative: 1, accuracy: 20, damage: 1, rounds: 1)),
            }},
            kinds: {{
                "k0": (hp: 9, armor: 1, melee: (damage: 4, accuracy: 70)),
                "k1": (hp: 6, points: 3, ranged: (damage: 3, range: 3, spread: 70, launch: 80)),
                "k2": (hp: 7, initiative: 1, melee: (damage: 2), spells: ["blast", "bless"]),
            }},
            players: [{}])"#,
            rows.iter().map(String::from_iter).collect::<Vec<_>>(),
            if self.wraps { "Wrap" } else { "Bounded" },
            if self.diagonal { "Eight" } else { "Four" },
            players.map(army).concat(),
        );
        files::parse(&text).unwrap()
    }
}
