//! The crowded battle that the speed and memory benchmarks share.

use gridlock::{
    files,
    grid::Direction,
    rules::{
        Dice, Match, Ruleset, Seed, Turn,
        tactics::{Action, ActionSpace, Order, Tactics, Target, UnitId},
    },
};

/// Two armies, too sturdy to die, scattered over half the cells of a square.
pub fn crowd(units: usize) -> String {
    let side = (2 * units).isqrt() + 1;
    let mut cells: Vec<usize> = (0..side * side).collect();
    cells.sort_by_cached_key(|&cell| Dice(1).roll(cell as u64, 0));
    let army = |name: &str, cells: &[usize]| {
        let unit = |&cell: &usize| {
            format!("(id: \"u{cell}\", kind: \"k\", at: ({}, {})),\n", cell % side, cell / side)
        };
        format!("(name: \"{name}\", units: [\n{}])", cells.iter().map(unit).collect::<String>())
    };
    format!(
        "Tactics(name: \"Crowd\", map: (size: ({side}, {side})), rules: (round_limit: 1000000),
         kinds: {{\"k\": (hp: 1000000, melee: (damage: 1))}}, players: [{}, {}])",
        army("Red", &cells[..units / 2]),
        army("Blue", &cells[units / 2..units]),
    )
}

/// In the crowd's [`ActionSpace`]: holding, the four steps, and
/// the four blows.
const ACTIONS: [u32; 9] = [0, 1, 2, 3, 4, 5, 10, 15, 20];

/// A round's dice, and one of the [`ACTIONS`] for each unit.
pub struct Drawn {
    pub dice: Dice,
    pub actions: Vec<u32>,
}

/// A crowd, and rounds in which each unit holds, takes one of four steps or strikes one of four ways.
pub fn brawl(units: usize, rounds: u32) -> (Match<Tactics>, Vec<Drawn>) {
    let rules: Tactics = files::parse(&crowd(units)).expect("the crowd is a valid scenario");
    let draw = |round| {
        let dice = Seed(2).dice(round);
        let action = |unit| ACTIONS[dice.roll(unit, 9).below(9) as usize];
        Drawn { dice, actions: (0..units as u64).map(action).collect() }
    };
    (Match::new(rules), (1..=rounds).map(draw).collect())
}

impl Drawn {
    /// Plays the round straight from its actions.
    pub fn play_flat(
        &self,
        game: &mut Match<Tactics>,
        space: &ActionSpace,
        turn: &mut Turn<Tactics>,
    ) {
        turn.dice = self.dice;
        space.fill(game, &self.actions, turn).expect("the actions are in the space");
        game.play(turn, &mut ()).expect("the actions are legal");
    }

    /// The round's turn, built from an [`Order`] for each unit.
    pub fn collect(&self, rules: &Tactics) -> Turn<Tactics> {
        let order = |unit: UnitId| match self.actions[unit.index()] as usize {
            0 => Order::hold(unit),
            step @ 1..5 => Order::hold(unit).moving(Direction::ALL[step - 1]),
            blow => Order::hold(unit)
                .attacking(Action::Melee.at(Target::Cell(Direction::ALL[blow / 5 - 1].offset()))),
        };
        let of = |seat| {
            (seat, rules.unit_ids().filter(|&unit| rules.owner(unit) == seat).map(order).collect())
        };
        Turn { orders: rules.header().seat_ids().map(of).collect(), dice: self.dice }
    }
}
