//! Small battles written as pictures, and whole matches, played with nothing but commands.

mod engine;
mod fighting;
mod marching;
mod matches;
mod threats;

use std::collections::{BTreeMap, BTreeSet};

use super::{Command, Plans, advance, command, orders};
use crate::{
    bots, files,
    grid::Cell,
    rules::{
        BotKind, Match, Refusal, SeatId, Seed,
        tactics::{Attack, Battle, Event, OrderQueue, Orders, Tactics, UnitId},
    },
};

const RED: SeatId = SeatId(0);
const BLUE: SeatId = SeatId(1);

/// Added to each row, since no range may cover the whole map.
const MARGIN: &str = "~~~~~~~~~~";

const SWORD: &str = "hp: 100, melee: (damage: 1, accuracy: 100)";
const BOW: &str = "hp: 100, ranged: (damage: 1, range: 3, accuracy: 100, launch: 100, spread: 0)";
const MAGE: &str = r#"hp: 100, spells: ["bolt", "mend"]"#;

/// Rows are separated by spaces. A letter is a unit: upper case for Red, lower case for Blue. It
/// has a sword, unless `kinds` lists it with other fields.
fn scenario(picture: &str, kinds: &[(&str, &str)], rules: &str) -> Tactics {
    let (mut kind_list, mut red, mut blue) = (String::new(), String::new(), String::new());
    for (y, row) in picture.split_whitespace().enumerate() {
        for (x, id) in row.char_indices().filter(|(_, it)| it.is_alphabetic()) {
            let fields = kinds.iter().find(|(ids, _)| ids.contains(id)).map_or(SWORD, |it| it.1);
            kind_list += &format!(r#""{id}": ({fields}),"#);
            let army = if id.is_uppercase() { &mut red } else { &mut blue };
            *army += &format!(r#"(id: "{id}", kind: "{id}", at: ({x}, {y})),"#);
        }
    }
    let ground = picture.replace(char::is_alphabetic, ".");
    let rows: Vec<_> = ground.split_whitespace().map(|row| format!("{row}{MARGIN}")).collect();
    files::parse(&format!(
        r#"Tactics(name: "Test", map: (rows: {rows:?}), rules: (speed_miss: 0, {rules}),
            spells: {{"bolt": (range: 3, damage: 5, cooldown: 1), "mend": (range: 2, heal: 4)}},
            kinds: {{{kind_list}}},
            players: [(name: "Red", units: [{red}]), (name: "Blue", units: [{blue}])])"#
    ))
    .unwrap()
}

/// A match in which Red has standing orders.
struct Table {
    game: Match<Tactics>,
    queues: BTreeMap<UnitId, OrderQueue>,
    /// Without one, Blue holds.
    bot: Option<BotKind>,
    seed: Seed,
}

impl Table {
    fn new(picture: &str) -> Self {
        Self::with(picture, &[])
    }

    fn with(picture: &str, kinds: &[(&str, &str)]) -> Self {
        Self::of(scenario(picture, kinds, ""))
    }

    fn of(rules: Tactics) -> Self {
        Self { game: Match::new(rules), queues: BTreeMap::new(), bot: None, seed: Seed(0) }
    }

    fn against(bot: BotKind, scenario: &str, seed: u64) -> Self {
        Self { bot: Some(bot), seed: Seed(seed), ..Self::of(files::load(scenario).unwrap()) }
    }

    fn rules(&self) -> &Tactics {
        self.game.rules()
    }

    fn battle(&self) -> &Battle {
        self.game.state()
    }

    fn id(&self, name: &str) -> UnitId {
        self.rules().unit_named(name).unwrap()
    }

    fn at(&self, name: &str) -> (u16, u16) {
        self.battle().unit(self.id(name)).unwrap().at.into()
    }

    fn hp(&self, name: &str) -> u32 {
        self.battle().unit(self.id(name)).map_or(0, |unit| unit.hp)
    }

    fn queue(&self, name: &str) -> &OrderQueue {
        &self.queues[&self.id(name)]
    }

    fn army(&self, seat: SeatId) -> Vec<UnitId> {
        let units = self.battle().units().map(|(id, _)| id);
        units.filter(|&id| self.rules().owner(id) == seat).collect()
    }

    fn total_hp(&self, seat: SeatId) -> u32 {
        self.army(seat).iter().map(|&id| self.battle().unit(id).unwrap().hp).sum()
    }

    fn plans(&self) -> Plans<'_> {
        static EMPTY: std::sync::LazyLock<OrderQueue> = std::sync::LazyLock::new(Default::default);
        self.army(RED).into_iter().map(|id| (id, self.queues.get(&id).unwrap_or(&EMPTY))).collect()
    }

    fn try_command(&mut self, group: &[UnitId], what: Command) -> Result<(), Refusal> {
        let queues = command(self.rules(), self.battle(), &self.plans(), group, what)?;
        self.queues.extend(queues);
        Ok(())
    }

    /// Commands the units with those `letters`.
    fn tell(&mut self, letters: &str, what: Command) {
        let group: Vec<_> = letters.chars().map(|it| self.id(&it.to_string())).collect();
        self.try_command(&group, what).unwrap();
    }

    fn tell_all(&mut self, what: Command) {
        self.try_command(&self.army(RED), what).unwrap();
    }

    fn attack_on(&self, name: &str) -> Command {
        Command::Attack { target: self.id(name), action: None }
    }

    fn orders(&self) -> Orders {
        orders(self.rules(), self.battle(), &self.plans())
    }

    fn attack_of(&self, name: &str) -> Option<Attack> {
        self.orders().iter().find(|order| order.unit == self.id(name))?.attack
    }

    /// Plays a round, in which Red's orders must be legal and send no two units to one cell.
    fn round(&mut self) -> Vec<Event> {
        let orders = self.orders();
        self.assert_no_jostling(&orders);
        let mut turn = bots::turn(&self.game, self.seed, |seat| self.bot.filter(|_| seat != RED));
        if self.bot.is_none() {
            turn.orders.push((BLUE, Orders::default()));
        }
        turn.orders.push((RED, orders));
        let mut events = Vec::new();
        self.game.play(&turn, &mut events).unwrap();
        for (&id, queue) in &mut self.queues {
            advance(queue, self.game.rules(), self.game.state(), id);
        }
        events
    }

    fn assert_no_jostling(&self, orders: &Orders) {
        let steps: BTreeMap<_, _> = orders.iter().map(|order| (order.unit, order.step)).collect();
        let mut ends = BTreeSet::new();
        for id in self.army(RED) {
            let at = self.battle().unit(id).unwrap().at;
            let step = steps.get(&id).copied().flatten();
            let end = step.map_or(at, |step| self.rules().grid.step(at, step).unwrap());
            assert!(ends.insert(end), "two units want {end}");
        }
    }

    fn is_over(&self) -> bool {
        self.game.outcome().is_some() || self.army(RED).is_empty()
    }

    fn play(&mut self, rounds: u32) {
        for _ in 0..rounds {
            if !self.is_over() {
                self.round();
            }
        }
    }

    /// The map, with the first letter of each unit's kind.
    fn picture(&self) -> String {
        let (rules, grid) = (self.rules(), &self.rules().grid);
        let symbol = |cell| match rules.occupant(self.battle(), cell) {
            Some(id) if rules.owner(id) == RED => rules.kind(id).name[..1].to_uppercase(),
            Some(id) => rules.kind(id).name[..1].to_owned(),
            None => grid.symbol(cell).to_string(),
        };
        let row = |y| (0..grid.width()).map(|x| symbol(Cell::new(x, y))).collect::<String>();
        (0..grid.height()).map(row).collect::<Vec<_>>().join(" ").replace(MARGIN, "")
    }
}

fn walk(x: u16, y: u16) -> Command {
    Command::Walk(Cell::new(x, y))
}

fn attack_move(x: u16, y: u16) -> Command {
    Command::AttackMove(Cell::new(x, y))
}
