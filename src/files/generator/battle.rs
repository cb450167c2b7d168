//! New battles: a land, two like armies, and something to fight for.

use super::{
    Lots,
    armies::{Army, unit_id},
    land::Land,
};
use crate::{
    files::{
        draft::Keyword,
        print,
        tactics::draft::{AtLimit, Condition, Draft, Effect, Rules, Trigger},
    },
    grid::{Cell, Edges},
    rules::{Ruleset, Seed, tactics::Tactics},
};

const PLAYERS: [&str; 2] = ["Blue", "Red"];
const ROUND_LIMIT: u32 = 20;
const NAMESAKES: [&str; 24] = [
    "Heron", "Crow", "Badger", "Otter", "Adder", "Hare", "Stag", "Owl", "Tinker", "Widow",
    "Miller", "Friar", "Drover", "Piper", "Bishop", "Beggar", "Thistle", "Bramble", "Lantern",
    "Kettle", "Candle", "Anvil", "Gallows", "Whistle",
];

/// Each has ground to hold: without any, both sides do best to wait for the other.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Middle,
    Ridge,
    Flags,
    Chiefs,
}

pub fn generate(seed: Seed) -> String {
    let mut attempts = Lots::attempts(seed);
    let draft = attempts.find_map(|lots| attempt(seed, lots)).expect("the attempts never end");
    print::scenario(Tactics::NAME, &draft, &[])
}

/// `None` if the land is too hard to cross.
fn attempt(seed: Seed, mut lots: Lots) -> Option<Draft> {
    let mut land = Land::new(&mut lots);
    let goal = lots.pick(&[Goal::Middle, Goal::Ridge, Goal::Flags, Goal::Chiefs]);
    let army = Army::new(&land, goal == Goal::Chiefs, &mut lots);
    for cell in army.cells() {
        land.paint(cell, '.');
    }
    let (triggers, briefing) = goal.set_up(&mut land);
    if !army.cells().all(|cell| land.is_passable_from(cell)) {
        return None;
    }
    let seam = if land.grid.edges() == Edges::Wrap { " The map wraps round." } else { "" };
    Some(Draft {
        name: format!("{} {}", lots.pick(&NAMESAKES), lots.pick(&land.country.places)),
        description: Some(format!(
            "{briefing}{seam} To share it, name the scenario random:{seed}."
        )),
        libraries: vec!["standard".into(), "company".into()],
        map: land.map(),
        palette: Some(Keyword(land.country.palette.into())),
        rules: Some(Rules {
            reaction: Some(75),
            round_limit: Some(ROUND_LIMIT),
            at_limit: Some(AtLimit::MostHp),
            ..Rules::default()
        }),
        players: vec![
            army.player(PLAYERS[0], |cell| cell),
            army.player(PLAYERS[1], |cell| land.opposite(cell)),
        ],
        triggers,
        ..Draft::default()
    })
}

impl Goal {
    /// Adds its places to the land, and gives its triggers and its briefing.
    fn set_up(self, land: &mut Land) -> (Vec<Trigger>, &'static str) {
        let Cell { x, y } = land.middle();
        let mut mark = |cell| {
            if land.symbol(cell) != '=' {
                land.paint(cell, '^');
            }
            cell
        };
        match self {
            Self::Middle => (
                holding("The middle", &[vec![mark(Cell::new(x, y))]], 5),
                "Hold the middle for five rounds in all.",
            ),
            Self::Ridge => {
                let ridge = Vec::from_iter((y - 1..=y + 1).map(|y| mark(Cell::new(x, y))));
                let briefing = "Have the ridge to yourself for four rounds in all.";
                (holding("The ridge", &[ridge], 4), briefing)
            }
            Self::Flags => {
                let flags = [y - 2, y + 2].map(|y| vec![mark(Cell::new(x, y))]);
                (holding("Both flags", &flags, 3), "Hold each of the two flags for three rounds.")
            }
            Self::Chiefs => {
                let mut triggers = Vec::from(PLAYERS.map(|player| Trigger {
                    goal: Some(format!("{player}'s chief must live")),
                    when: Condition::Dead(vec![unit_id(player, 0)]),
                    then: vec![Effect::Lose(player.into())],
                }));
                triggers.extend(holding("The middle", &[vec![mark(Cell::new(x, y))]], 7));
                (triggers, "Slay the enemy's chief, or hold the middle for seven rounds in all.")
            }
        }
    }
}

/// For each player, the goal of holding each of the `zones` for so many `rounds`.
fn holding(name: &str, zones: &[Vec<Cell>], rounds: u32) -> Vec<Trigger> {
    let goal = |player: &str| {
        let held = zones.iter().map(|cells| Condition::Held(player.into(), cells.clone(), rounds));
        let mut held: Vec<_> = held.collect();
        Trigger {
            goal: Some(format!("{name} for {player}")),
            when: if held.len() == 1 { held.remove(0) } else { Condition::All(held) },
            then: vec![Effect::Win(player.into())],
        }
    };
    PLAYERS.map(goal).into()
}
