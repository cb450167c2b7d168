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
        tactics::draft::{AtLimit, Condition, Draft, Effect, Rules, Trigger, Victory},
    },
    grid::{Cell, Edges},
    rules::{Ruleset, Seed, tactics::Tactics},
};

const PLAYERS: [&str; 2] = ["Red", "Blue"];
const ROUND_LIMIT: u32 = 20;
const ROUNDS_TO_HOLD: u32 = 5;
const NAMESAKES: [&str; 24] = [
    "Heron", "Crow", "Badger", "Otter", "Adder", "Hare", "Stag", "Owl", "Tinker", "Widow",
    "Miller", "Friar", "Drover", "Piper", "Bishop", "Beggar", "Thistle", "Bramble", "Lantern",
    "Kettle", "Candle", "Anvil", "Gallows", "Whistle",
];

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Rout,
    Middle,
    Camps,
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
    let goal = lots.pick(&[Goal::Rout, Goal::Middle, Goal::Middle, Goal::Camps, Goal::Chiefs]);
    let army = Army::new(&land, (goal == Goal::Chiefs).then_some("chief"), &mut lots);
    for cell in army.cells() {
        land.paint(cell, '.');
    }
    let mut draft = Draft::default();
    let briefing = goal.set_up(&mut land, &mut draft);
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
        ..draft
    })
}

impl Goal {
    /// Adds what it needs to the land and the draft, and gives its briefing.
    fn set_up(self, land: &mut Land, draft: &mut Draft) -> &'static str {
        let middle = land.middle();
        match self {
            Self::Rout => "Defeat the other army.",
            Self::Middle => {
                if land.symbol(middle) != '=' {
                    land.paint(middle, '^');
                }
                draft.triggers = Vec::from(PLAYERS.map(|player| Trigger {
                    goal: Some(format!("The middle for {player}")),
                    when: Condition::Held(player.into(), vec![middle], ROUNDS_TO_HOLD),
                    then: vec![Effect::Win(player.into())],
                }));
                "Hold the middle for five rounds in all."
            }
            Self::Camps => {
                let camp = Cell::new(middle.x - 5, middle.y);
                land.paint(camp, '.');
                let camps = PLAYERS.into_iter().zip([camp, land.opposite(camp)]);
                let bases = camps.map(|(player, cell)| (player.into(), vec![cell])).collect();
                draft.victory = Some(Victory::Capture { bases, hold: Some(3) });
                "Hold the enemy's camp for three rounds in a row, and guard your own."
            }
            Self::Chiefs => {
                draft.triggers = Vec::from(PLAYERS.map(|player| Trigger {
                    goal: Some(format!("{player}'s chief must live")),
                    when: Condition::Dead(vec![unit_id(player, 0)]),
                    then: vec![Effect::Lose(player.into())],
                }));
                "Slay the enemy's chief, and guard your own."
            }
        }
    }
}
