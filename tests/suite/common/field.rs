//! A battle written as a small picture.
//!
//! Rows are separated by spaces. A letter is a unit with that id: upper case for Red, lower case for
//! Blue. Each unit has a kind of its own, by default with 20 hit points and a melee weapon of 10
//! damage that never misses.

use std::collections::BTreeMap;

use gridlock::{
    files,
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
    extra: String,
}

impl Field {
    pub fn new(picture: &str) -> Self {
        Self {
            picture: picture.into(),
            map: String::new(),
            rules: "speed_miss: 0".into(),
            kinds: BTreeMap::new(),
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
            own.map(|(id, x, y)| format!("(id: \"{id}\", kind: \"{id}\", at: ({x}, {y})),"))
                .collect::<String>()
        };
        let text = format!(
            r#"Tactics(name: "Field", map: ({} rows: {:?}), rules: ({}), {} kinds: {{{}}},
               players: [(name: "Red", units: [{}]), (name: "Blue", units: [{}])])"#,
            self.map,
            rows().map(|row| row.replace(char::is_alphabetic, ".")).collect::<Vec<_>>(),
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

/// `A East Melee(b); b West` as an entry of an orders file.
fn entry(orders: &str) -> String {
    let part = |word: &str| match word.split_once('(') {
        None => format!("Move({word})"),
        Some((verb, rest)) => {
            let target = rest.trim_end_matches(')');
            let target = if target.contains(',') {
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
            rules
                .occupant(self.game.state(), cell)
                .map_or(grid.terrain(cell).symbol().to_string(), |unit| rules.name(unit).into())
        };
        let cells: Vec<String> = grid.cells().map(symbol).collect();
        cells.chunks(grid.width().into()).map(<[String]>::concat).collect::<Vec<_>>().join(" ")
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
