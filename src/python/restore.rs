//! From the protocol's `state` back to a match. An arena tells a bot no dice, so it cannot replay.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::game::Game;
use crate::{
    bots::Strategy,
    files::Format,
    grid::Cell,
    report,
    rules::{
        Controller, Match, Refusal, Ruleset, Seed,
        duel::{Duel, Fight},
        reactor::{Board, Reactor, Stack},
        tactics::{
            Absence, Battle, Stance, Tactics, Unit,
            position::{OnMap, Position},
        },
    },
};

/// A match that has no record. It has the shape of a `plan`, with more fields.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    turn: u32,
    state: Value,
    resigned: Vec<String>,
    /// A bot's view has neither to begin with.
    seed_and_seats: Option<(u64, Vec<Controller>)>,
}

impl Snapshot {
    pub fn of<R: Restore>(game: &Game<R>) -> Self {
        let (now, header) = (game.now(), game.rules().header());
        Self {
            turn: now.next_turn(),
            state: serde_json::json!(report::position(now)),
            resigned: now.resigned().map(|seat| header.player(seat).into()).collect(),
            seed_and_seats: Some((game.seed().0, game.seats().to_vec())),
        }
    }

    pub fn restore<R: Restore>(self, rules: &Arc<R>) -> Result<Game<R>, Refusal> {
        let told =
            serde_json::from_value(self.state).map_err(|why| Refusal::new(why.to_string()))?;
        let turns_played = self.turn.saturating_sub(1);
        let mut now =
            Match::at(Arc::clone(rules), rules.restore(told, turns_played)?, turns_played);
        for player in &self.resigned {
            let seat = rules.header().find(player)?;
            // One that has been beaten since has nothing left to give up.
            if !rules.is_out(now.state(), seat) {
                now.resign(seat)?;
            }
        }
        Ok(match self.seed_and_seats {
            Some((seed, seats)) => Game::unrecorded(now, Seed(seed), seats),
            None => Game::view(now),
        })
    }
}

pub trait Restore: Format + Strategy {
    /// What the protocol tells of a position.
    type Told: DeserializeOwned;

    fn restore(&self, told: Self::Told, turns_played: u32) -> Result<Self::State, Refusal>;
}

#[derive(Deserialize)]
pub struct ToldBattle {
    units: Vec<ToldUnit>,
    #[serde(default)]
    reserves: Vec<ToldReserve>,
    left: Vec<String>,
    triggers: Vec<ToldTrigger>,
    base_held: Vec<u32>,
    escaped: u32,
}

#[derive(Deserialize)]
struct ToldUnit {
    id: String,
    at: Cell,
    hp: u32,
    #[serde(default)]
    cooldowns: BTreeMap<String, u16>,
    #[serde(default)]
    changes: BTreeMap<String, u16>,
    stance: Option<ToldStance>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum ToldStance {
    Hold,
    Guard { radius: u32 },
    Goto { cell: Cell },
}

#[derive(Deserialize)]
struct ToldReserve {
    id: String,
    called: bool,
}

#[derive(Deserialize)]
struct ToldTrigger {
    fired: bool,
    held: Vec<u32>,
}

fn unknown(name: &str) -> Refusal {
    Refusal::new(format!("the scenario has no `{name}`"))
}

impl Restore for Tactics {
    type Told = ToldBattle;

    fn restore(&self, told: ToldBattle, rounds_played: u32) -> Result<Battle, Refusal> {
        let unit = |name: &str| self.unit_named(name).ok_or_else(|| unknown(name));
        let timers = |rounds: BTreeMap<String, u16>| {
            let spell = |name: &str| self.spell_named(name).ok_or_else(|| unknown(name));
            let timers = rounds.into_iter().map(|(name, rounds)| Ok((spell(&name)?, rounds)));
            timers.collect::<Result<_, Refusal>>()
        };
        let (mut on_map, mut absent) = (Vec::new(), Vec::new());
        for ToldUnit { id, at, hp, cooldowns, changes, stance } in told.units {
            let stance = match stance {
                None => Stance::Attack,
                Some(ToldStance::Hold) => Stance::Hold,
                Some(ToldStance::Guard { radius }) => Stance::Guard(radius),
                Some(ToldStance::Goto { cell }) => Stance::Goto(cell),
            };
            let (cooldowns, changes) = (timers(cooldowns)?, timers(changes)?);
            on_map.push(OnMap {
                id: unit(&id)?,
                unit: Unit { at, hp },
                stance,
                cooldowns,
                changes,
            });
        }
        for ToldReserve { id, called } in told.reserves {
            absent.push((unit(&id)?, if called { Absence::Called } else { Absence::Waiting }));
        }
        for id in told.left {
            absent.push((unit(&id)?, Absence::Left));
        }
        let ToldBattle { triggers, base_held, escaped, .. } = told;
        let fired = triggers.iter().map(|trigger| trigger.fired).collect();
        // The zones are numbered in the order in which the triggers name them.
        let held = triggers.into_iter().flat_map(|trigger| trigger.held).collect();
        Position { rounds_played, on_map, absent, fired, held, base_held, escaped }.set_up(self)
    }
}

#[derive(Deserialize)]
pub struct ToldBoard {
    cells: Vec<ToldStack>,
    next: String,
    out: Vec<String>,
}

#[derive(Deserialize)]
struct ToldStack {
    at: Cell,
    player: String,
    atoms: u8,
}

impl Restore for Reactor {
    type Told = ToldBoard;

    fn restore(&self, told: ToldBoard, _: u32) -> Result<Board, Refusal> {
        let mut stacks = Vec::new();
        for ToldStack { at, player, atoms } in told.cells {
            if !self.grid.contains(at) || atoms >= self.critical_mass(at) {
                return Err(Refusal::new(format!("there cannot be {atoms} atoms on {at}")));
            }
            stacks.push((at, Stack { owner: self.header.find(&player)?, atoms }));
        }
        let out: Result<Vec<_>, _> = told.out.iter().map(|it| self.header.find(it)).collect();
        Ok(Board::set_up(self, &stacks, self.header.find(&told.next)?, &out?))
    }
}

#[derive(Deserialize)]
pub struct ToldFight {
    pawn: Cell,
    distance: u8,
    hp: u32,
    zombie_hp: u32,
    grabbed: bool,
    in_hand: u8,
    shots: Vec<Option<u8>>,
    items: Vec<u8>,
}

impl Restore for Duel {
    type Told = ToldFight;

    fn restore(&self, told: ToldFight, turns_played: u32) -> Result<Fight, Refusal> {
        let ToldFight { pawn, distance, hp, zombie_hp, grabbed, in_hand, shots, items } = told;
        if self.action(pawn).is_none() || usize::from(in_hand) >= self.weapons.len() {
            return Err(Refusal::new("its pawn or its weapon is not the scenario's"));
        }
        let shots = std::array::from_fn(|it| shots.get(it).copied().flatten().unwrap_or(0));
        let items = std::array::from_fn(|it| items.get(it).copied().unwrap_or(0));
        Ok(Fight { turns_played, pawn, distance, hp, zombie_hp, grabbed, in_hand, shots, items })
    }
}
