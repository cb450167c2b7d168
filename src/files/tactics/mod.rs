//! The files of Tactics.

mod armies;
mod kinds;
mod orders;
mod victory;
mod wire;
mod write;

pub(crate) use wire::SavedQueue;

use super::{Fields, Format, Node, Setup, format::MILLION};
use crate::{
    grid::Grid,
    rules::{
        Match, Refusal, Ruleset, SeatId,
        tactics::{AtLimit, Orders, Prompt, Settings, Tactics, Victory},
    },
};

const FIELDS: [&str; 10] = [
    "format",
    "name",
    "description",
    "map",
    "rules",
    "kinds",
    "spells",
    "players",
    "victory",
    "prompts",
];
const RULES: [&str; 5] =
    ["speed_damage", "speed_miss", "round_limit", "at_limit", "planning_seconds"];
const MAX_SPEED_EFFECT: u32 = 1000;
const MAX_PLANNING_SECONDS: u32 = 86_400;
const MAX_PROMPTS: usize = 100;

impl Format for Tactics {
    type Wire = wire::WireOrders;

    fn read(scenario: Node<'_>, setup: &Setup) -> Option<Self> {
        let fields = scenario.fields("a Tactics scenario", &FIELDS)?;
        let grid = fields.need("map").and_then(|map| map.grid(Grid::MAX_SIDE, setup));
        let spells = kinds::read_spells(fields, grid.as_ref());
        let kinds =
            fields.need("kinds").and_then(|node| kinds::read_kinds(node, grid.as_ref(), &spells));
        let armies = fields
            .need("players")
            .and_then(|node| armies::read(node, grid.as_ref(), kinds.as_deref()));
        let mut header = fields.header(Vec::new());
        let rules = fields.get("rules").and_then(|node| node.fields("the rules", &RULES));
        let planning =
            rules.and_then(|rules| rules.get("planning_seconds")?.number(1..=MAX_PLANNING_SECONDS));
        header.planning_seconds =
            setup.planning_seconds.or(planning).filter(|&seconds| seconds > 0);
        let settings = read_settings(rules, armies.as_ref().map(|armies| armies.teams.as_slice()));
        let armies = armies?;
        let victory = match fields.get("victory") {
            Some(node) => victory::read(node, grid.as_ref(), &armies),
            None => Some(Victory::Annihilation),
        };
        header.seats = armies.seats;
        let mut tactics = Self {
            header,
            grid: grid?,
            settings,
            kinds: kinds?,
            spells,
            teams: armies.teams,
            placements: armies.placements,
            names: armies.names,
            dice_keys: armies.dice_keys,
            by_key: armies.by_key,
            victory: victory?,
            prompts: Vec::new(),
        };
        // What follows needs a sound scenario to work on.
        if scenario.document.has_errors() {
            return None;
        }
        tactics.prompts = fields
            .items("prompts", MAX_PROMPTS)
            .filter_map(|node| read_prompt(node, &tactics))
            .collect();
        if setup.lint {
            victory::warn_of_unreachable_cells(fields, &tactics);
            victory::warn_of_odd_captures(fields, &tactics);
        }
        Some(tactics)
    }

    fn write(&self) -> String {
        write::scenario(self)
    }

    fn to_wire(&self, orders: &Orders) -> Self::Wire {
        wire::encode(self, orders)
    }

    fn from_wire(&self, wire: Self::Wire) -> Result<Orders, Refusal> {
        wire::decode(self, wire)
    }

    fn proofread(&self, entry: Node<'_>) {
        orders::read(self, entry, |_| Ok(()));
    }

    fn read_turn(
        game: &Match<Self>,
        entry: Node<'_>,
        seats: &[SeatId],
    ) -> Option<Vec<(SeatId, Orders)>> {
        let rules = game.rules();
        let orders = orders::read(rules, entry, |order| {
            let (owner, turn) = (rules.owner(order.unit), game.next_turn());
            if !seats.contains(&owner) {
                let (unit, owner) = (rules.name(order.unit), rules.header.player(owner));
                return Err(format!("turn {turn}: `{unit}` belongs to {owner}, which a bot plays"));
            }
            rules
                .check_order(game.state(), owner, order)
                .map_err(|why| format!("turn {turn}: {why}"))
        })?;
        let of = |seat| orders.iter().filter(|order| rules.owner(order.unit) == seat).collect();
        let acting = game.acting().filter(|seat| seats.contains(seat));
        Some(acting.map(|seat| (seat, of(seat))).collect())
    }
}

fn read_settings(rules: Option<Fields<'_>>, teams: Option<&[String]>) -> Settings {
    let number =
        |name, default, range| rules.map_or(default, |rules| rules.number_or(name, default, range));
    let at_limit = rules.and_then(|rules| victory::read_at_limit(rules.get("at_limit")?, teams?));
    Settings {
        speed_damage: number("speed_damage", 50, 0..=MAX_SPEED_EFFECT),
        speed_miss: number("speed_miss", 25, 0..=MAX_SPEED_EFFECT),
        round_limit: number("round_limit", 200, 1..=MILLION),
        at_limit: at_limit.unwrap_or(AtLimit::Draw),
    }
}

fn read_prompt(node: Node<'_>, rules: &Tactics) -> Option<Prompt> {
    let fields = node.fields("a prompt", &["say", "mark", "orders"])?;
    let mark = fields
        .items("mark", MAX_PROMPTS)
        .filter_map(|cell| cell.open_cell(Some(&rules.grid), "this mark"))
        .collect();
    let orders = fields.get("orders").and_then(|entry| {
        let start = rules.start();
        orders::read(rules, entry, |order| {
            rules.check_order(&start, rules.owner(order.unit), order).map_err(|why| why.to_string())
        })
    });
    Some(Prompt { say: fields.need("say")?.prose()?, mark, orders: orders.unwrap_or_default() })
}
