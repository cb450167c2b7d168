//! A battle written as a small picture.
//!
//! Rows are separated by spaces. A letter is a unit with that id: upper case for Red, lower case for
//! Blue. Each unit has a kind of its own, by default with 20 hit points and a melee weapon of 10
//! damage that never misses. Any other character is terrain.

use std::collections::BTreeMap;

use gridlock::{
    files,
    report::Report,
    rules::{
        Match, Ruleset, Seed, Turn,
        tactics::{Event, Tactics},
    },
};

#[derive(Clone)]
pub struct Field {
    picture: String,
    map: String,
    rules: String,
    kinds: BTreeMap<char, String>,
    /// More fields of some units.
    units: BTreeMap<char, String>,
    /// The terrain under some units.
    under: BTreeMap<char, char>,
    /// Reserves that are not in the picture, with their cells.
    unseen: Vec<(char, usize, usize)>,
    extra: String,
}

impl Field {
    pub fn new(picture: &str) -> Self {
        Self {
            picture: picture.into(),
            map: String::new(),
            rules: "speed_miss: 0".into(),
            kinds: BTreeMap::new(),
            units: BTreeMap::new(),
            under: BTreeMap::new(),
            unseen: Vec::new(),
            extra: String::new(),
        }
    }

    pub fn wrapping(mut self) -> Self {
        self.map += "edges: Wrap,";
        self
    }

    pub fn diagonal(mut self) -> Self {
        self.map += "adjacency: Eight,";
        self
    }

    pub fn rules(mut self, rules: &str) -> Self {
        self.rules = rules.into();
        self
    }

    /// Sets fields of the kinds of `units`.
    pub fn kind(mut self, units: &str, fields: &str) -> Self {
        self.kinds.extend(units.chars().map(|unit| (unit, fields.to_owned())));
        self
    }

    /// Sets fields of the `units` themselves.
    pub fn unit(mut self, units: &str, fields: &str) -> Self {
        for unit in units.chars() {
            *self.units.entry(unit).or_default() += &format!("{fields},");
        }
        self
    }

    /// Puts `terrain` under the `units`.
    pub fn on(mut self, units: &str, terrain: char) -> Self {
        self.under.extend(units.chars().map(|unit| (unit, terrain)));
        self
    }

    /// Adds a reserve that arrives on that cell.
    pub fn reserve(mut self, unit: char, (x, y): (usize, usize)) -> Self {
        self.unseen.push((unit, x, y));
        self.unit(&unit.to_string(), "reserve: true")
    }

    /// Adds the triggers, which are written without their list's brackets.
    pub fn triggers(self, triggers: &str) -> Self {
        self.with(&format!("triggers: [{triggers}]"))
    }

    /// Adds a top-level field.
    pub fn with(mut self, field: &str) -> Self {
        self.extra += &format!("{field},");
        self
    }

    pub fn start(&self) -> Played {
        let rows = || self.picture.split_whitespace();
        let units: Vec<_> = rows()
            .enumerate()
            .flat_map(|(y, row)| row.char_indices().map(move |(x, id)| (id, x, y)))
            .filter(|it| it.0.is_alphabetic())
            .chain(self.unseen.iter().copied())
            .collect();
        let kind = |&(id, ..): &(char, _, _)| {
            let fields = self.kinds.get(&id).cloned().unwrap_or_default();
            let defaults = [("hp:", "hp: 20,"), ("melee:", "melee: (damage: 10, accuracy: 100),")];
            let defaults =
                defaults.iter().filter(|(name, _)| !fields.contains(name)).map(|(_, field)| *field);
            format!("\"{id}\": ({} {fields}),", defaults.collect::<String>())
        };
        let army = |is_red: bool| {
            let own = units.iter().filter(|(id, ..)| id.is_uppercase() == is_red);
            let unit = |(id, x, y): &(char, _, _)| {
                let fields = self.units.get(id).cloned().unwrap_or_default();
                format!("(id: \"{id}\", kind: \"{id}\", at: ({x}, {y}), {fields}),")
            };
            own.map(unit).collect::<String>()
        };
        let ground = |it: char| match self.under.get(&it) {
            Some(&terrain) => terrain,
            None if it.is_alphabetic() => '.',
            None => it,
        };
        let text = format!(
            r#"Tactics(name: "Field", map: ({} rows: {:?}), rules: ({}), {} kinds: {{{}}},
               players: [(name: "Red", units: [{}]), (name: "Blue", units: [{}])])"#,
            self.map,
            rows().map(|row| row.chars().map(ground).collect::<String>()).collect::<Vec<_>>(),
            self.rules,
            self.extra,
            units.iter().map(kind).collect::<String>(),
            army(true),
            army(false),
        );
        Played { game: Match::new(files::parse::<Tactics>(&text).unwrap()), events: Vec::new() }
    }

    pub fn play(&self, orders: &str) -> Played {
        self.start().play(orders)
    }

    /// The same round with each of so many seeds.
    pub fn trials(&self, orders: &str, count: usize) -> impl Iterator<Item = Played> + use<> {
        let start = self.start();
        let orders = files::parse_orders(&start.game, &entry(orders)).unwrap();
        (0..count as u64).map(move |seed| {
            start.clone().resolve(&Turn { orders: orders.clone(), dice: Seed(seed).dice(1) })
        })
    }
}

/// `A East Melee(b); b West` as an entry of an orders file. The target `*` is the nearest enemy.
fn entry(orders: &str) -> String {
    let part = |word: &str| match word.split_once('(') {
        None => format!("Move({word})"),
        Some((verb, rest)) => {
            let target = rest.trim_end_matches(')');
            let target = if target == "*" {
                "Nearest".into()
            } else if target.contains(',') {
                format!("Cell({target})")
            } else {
                format!("Unit(\"{target}\")")
            };
            if verb.starts_with(char::is_lowercase) {
                format!("Cast(\"{verb}\", {target})")
            } else {
                format!("{verb}({target})")
            }
        }
    };
    let order = |order: &str| {
        let mut words = order.split_whitespace();
        Some(format!(
            "\"{}\": [{}],",
            words.next()?,
            words.map(part).collect::<Vec<_>>().join(", ")
        ))
    };
    format!("{{{}}}", orders.split(';').filter_map(order).collect::<String>())
}

#[derive(Clone)]
pub struct Played {
    pub game: Match<Tactics>,
    pub events: Vec<Event>,
}

impl Played {
    #[track_caller]
    pub fn play(self, orders: &str) -> Self {
        let orders = files::parse_orders(&self.game, &entry(orders)).unwrap();
        let dice = Seed(0).dice(self.game.next_turn());
        self.resolve(&Turn { orders, dice })
    }

    fn resolve(mut self, turn: &Turn<Tactics>) -> Self {
        self.events.clear();
        self.game.play(turn, &mut self.events).unwrap();
        self
    }

    #[track_caller]
    pub fn refusal(&self, orders: &str) -> String {
        files::parse_orders(&self.game, &entry(orders)).unwrap_err().to_string()
    }

    pub fn picture(&self) -> String {
        let (rules, grid) = (self.game.rules(), self.game.rules().grid());
        let symbol = |cell| {
            let ground = rules.terrain(cell).map_or(grid.terrain(cell).symbol(), |it| it.symbol);
            rules
                .occupant(self.game.state(), cell)
                .map_or(ground.into(), |it| rules.name(it).into())
        };
        let cells: Vec<String> = grid.cells().map(symbol).collect();
        cells.chunks(grid.width().into()).map(<[String]>::concat).collect::<Vec<_>>().join(" ")
    }

    /// The last round's events as sentences, a line each.
    pub fn told(&self) -> String {
        self.events.iter().map(|event| self.game.rules().narrate(event) + "\n").collect()
    }

    /// The percent chance of each blow of the last round.
    pub fn chances(&self) -> Vec<u32> {
        let chance = |event: &Event| match event {
            Event::Struck { blow, .. } => Some(100 * blow.chance.ways / blow.chance.out_of),
            _ => None,
        };
        self.events.iter().filter_map(chance).collect()
    }

    /// 0 once it has left the map.
    pub fn hp(&self, id: &str) -> u32 {
        self.game.state().unit(self.game.rules().unit_named(id).unwrap()).map_or(0, |unit| unit.hp)
    }

    /// `"Red by capture"`, or empty while the match goes on.
    pub fn result(&self) -> String {
        self.game.outcome().map_or(String::new(), |outcome| {
            let winners: Vec<_> = outcome
                .winners
                .iter()
                .map(|&seat| self.game.rules().header().player(seat))
                .collect();
            format!(
                "{} by {}",
                if winners.is_empty() { "draw".into() } else { winners.join("+") },
                outcome.reason
            )
        })
    }
}
