//! The scenarios to learn on: built-in ones, and as many made up.

use std::sync::LazyLock;

use crate::{bots::BotRng, files, grid::Cell, rules::tactics::Tactics};

/// Each with how often it is drawn: a race is over in fewer rounds than a fight, and has more to
/// learn in each. `bridges` and `escort` are kept out, to show how the bot does on what it has never
/// seen.
const DRAWS: [(&str, usize); 11] = [
    ("alliance", 4),
    ("ambush", 3),
    ("arcana", 1),
    ("breakout", 3),
    ("hill", 4),
    ("labyrinth", 6),
    ("ogre", 2),
    ("orbit", 4),
    ("ringworld", 1),
    ("siege", 2),
    ("skirmish", 2),
];

static BUILT_IN: LazyLock<Vec<Tactics>> = LazyLock::new(|| {
    let copies = |(name, count)| vec![files::load(name).expect("it is built in"); count];
    DRAWS.into_iter().flat_map(copies).collect()
});

const STANDARD_KINDS: [&str; 8] =
    ["guard", "axeman", "fencer", "lancer", "archer", "crossbow", "mage", "priest"];

pub fn draw(rng: &mut BotRng) -> Tactics {
    let mut author = Author { rng, width: 0, height: 0, taken: Vec::new() };
    if author.chance(55) {
        return author.pick(&BUILT_IN).clone();
    }
    loop {
        if let Ok(rules) = files::parse(&author.scenario()) {
            return rules;
        }
    }
}

/// Makes up a battle between Red in the west and Blue in the east.
struct Author<'a> {
    rng: &'a mut BotRng,
    width: u16,
    height: u16,
    /// The cells of units and goals.
    taken: Vec<Cell>,
}

impl Author<'_> {
    fn number(&mut self, least: u16, most: u16) -> u16 {
        least + self.rng.roll().below((most - least + 1).into()) as u16
    }

    fn chance(&mut self, percent: u16) -> bool {
        self.number(1, 100) <= percent
    }

    fn pick<'b, T>(&mut self, items: &'b [T]) -> &'b T {
        &items[self.rng.roll().below(items.len() as u32) as usize]
    }

    /// A free cell in those columns.
    fn cell(&mut self, west: u16, east: u16) -> Cell {
        loop {
            let cell = Cell::new(self.number(west, east), self.number(0, self.height - 1));
            if !self.taken.contains(&cell) {
                self.taken.push(cell);
                return cell;
            }
        }
    }

    /// Up to `most` cells in a row down the column `x`.
    fn place(&mut self, x: u16, most: u16) -> String {
        let count = self.number(1, most);
        let top = self.number(1, self.height - count - 1);
        let cells: Vec<_> = (top..top + count).map(|y| (x, y)).collect();
        self.taken.extend(cells.iter().copied().map(Cell::from));
        format!("{cells:?}")
    }

    fn scenario(&mut self) -> String {
        (self.width, self.height) = (self.number(10, 16), self.number(7, 11));
        self.taken.clear();
        let (goal, at_limit) = self.goal();
        let size = self.number(2, 8);
        let other = if self.chance(60) { size } else { self.number(size - 1, size + 1) };
        let (red, blue) = (self.army("r", size, 0), self.army("b", other, self.width - 4));
        let reaction = if self.chance(50) { "reaction: 75," } else { "" };
        format!(
            r#"Tactics(name: "Made up", use: ["standard"], map: {}, kinds: {{"x": {}, "y": {}}},
               rules: ({reaction} round_limit: {}, at_limit: {at_limit}, speed_damage: {}),
               players: [(name: "Red", units: [{red}]), (name: "Blue", units: [{blue}])], {goal})"#,
            self.map(),
            self.kind(),
            self.kind(),
            self.pick(&[20, 30, 40, 60, 80]),
            self.pick(&[25, 50, 50, 50, 100]),
        )
    }

    /// The fields that say how to win, and who does at the limit.
    fn goal(&mut self) -> (String, &'static str) {
        let (east, middle) = (self.width - 1, self.width / 2);
        let (even, defended) = (*self.pick(&["Draw", "MostHp"]), r#"Team("Blue")"#);
        let win = |when: String, team| format!(r#"(when: {when}, then: [Win("{team}")])"#);
        let falls = |unit, team| win(format!(r#"Dead(["{unit}"])"#), team);
        let triggers = |list: &[String]| format!("triggers: [{}]", list.join(", "));
        match self.number(0, 10) {
            0..3 => (String::new(), even),
            3..6 => {
                let (inset, hold) = (self.number(0, 2), self.number(1, 3));
                let (red, blue) = (self.place(inset, 3), self.place(east - inset, 3));
                let bases = format!(r#"{{"Red": {red}, "Blue": {blue}}}"#);
                (format!("victory: Capture(hold: {hold}, bases: {bases})"), even)
            }
            6 => {
                let (exits, need) = (self.place(east, 3), self.number(1, 2));
                (
                    format!(r#"victory: Breakout(team: "Red", need: {need}, exits: {exits})"#),
                    defended,
                )
            }
            7 => {
                let (zone, rounds) = (self.place(middle, 4), self.number(2, 5));
                let held = |team| win(format!(r#"Held("{team}", {zone}, {rounds})"#), team);
                (triggers(&[held("Red"), held("Blue")]), even)
            }
            8 => {
                let arrives = win(format!(r#"At(Unit("r0"), {})"#, self.place(east, 3)), "Red");
                (triggers(&[arrives, falls("r0", "Blue")]), defended)
            }
            9 if self.chance(50) => (triggers(&[falls("b0", "Red"), falls("r0", "Blue")]), even),
            9 => (triggers(&[falls("b0", "Red")]), defended),
            _ => {
                let (zone, rounds) = (self.place(east - 1, 3), self.number(1, 3));
                (triggers(&[win(format!(r#"Held("Red", {zone}, {rounds})"#), "Red")]), defended)
            }
        }
    }

    fn army(&mut self, prefix: &str, size: u16, west: u16) -> String {
        let unit = |number| {
            let kind =
                if self.chance(75) { self.pick(&STANDARD_KINDS) } else { self.pick(&["x", "y"]) };
            let stance = if self.chance(4) { self.pick(&["Hold", "Guard(2)"]) } else { &"Attack" };
            let at = self.cell(west, west + 3);
            format!(r#"(id: "{prefix}{number}", kind: "{kind}", at: {at}, stance: {stance}),"#)
        };
        (0..size).map(unit).collect()
    }

    fn kind(&mut self) -> String {
        let hp = if self.chance(10) { self.number(25, 60) } else { self.number(4, 20) };
        let (armor, initiative) = (self.number(0, 4).saturating_sub(2), self.number(0, 4));
        let (damage, accuracy, range) =
            (self.number(2, 9), self.number(55, 100), self.number(2, 6));
        let arms = match self.number(0, 9) {
            0..5 => format!("melee: (damage: {damage}, accuracy: {accuracy})"),
            5..7 => format!("ranged: (damage: {damage}, range: {range}, accuracy: {accuracy})"),
            7 => format!("melee: (damage: 3), ranged: (damage: 3, range: {range})"),
            8 => format!("spells: [{:?}]", self.pick(&["fireball", "frost", "mend", "ward"])),
            _ => String::new(),
        };
        let points = self.pick(&[2, 2, 2, 3]);
        format!("(hp: {hp}, armor: {armor}, initiative: {initiative}, points: {points}, {arms})")
    }

    fn map(&mut self) -> String {
        let clutter = self.number(0, 22);
        let symbols = *self.pick(&["#", "##~", "##~~TT,%^*+"]);
        let mut rows = vec![String::new(); self.height.into()];
        for (y, row) in (0..).zip(&mut rows) {
            for x in 0..self.width {
                let is_floor = self.taken.contains(&Cell::new(x, y)) || !self.chance(clutter);
                row.push(if is_floor { '.' } else { char::from(*self.pick(symbols.as_bytes())) });
            }
        }
        let edges = if self.chance(15) { "Wrap" } else { "Bounded" };
        let adjacency = if self.chance(30) { "Eight" } else { "Four" };
        format!("(edges: {edges}, adjacency: {adjacency}, rows: {rows:?})")
    }
}
