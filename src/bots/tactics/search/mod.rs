//! Searches both sides' simultaneous orders.
//!
//! First it plays the postures of both sides against each other for some rounds, to see who should
//! attack, guard, escort or run. Their orders for this round are the plans from which it starts.
//! Each side then keeps gaining a plan, improved unit by unit against the other's, until the work
//! is spent.

mod crowd;
mod equilibrium;
mod lookahead;
mod regret;
mod response;
mod second_round;
mod urgency;

use self::{equilibrium::Matrix, response::Responder};
use super::{
    context::Context,
    evaluation::{MAX_SCOPE, network::Network},
    greedy,
    roles::{Posture, Role},
    side::Side,
    situation::Situation,
};
use crate::{
    bots::BotRng,
    rules::{
        Effort, SeatId, TeamId,
        tactics::{Battle, Order, UnitId},
    },
};

/// How much to search.
#[derive(Clone, Copy)]
pub struct Budget {
    /// Rounds to try and judge.
    pub work: u32,
    /// How many of the other side's plans each change to an order is tried against.
    pub replies: usize,
    /// How many postures each side has.
    pub postures: usize,
    /// How often each pair of them is played out.
    pub playouts: usize,
    /// How often the enemy is supposed to play one of its plain plans. Pure game theory would never
    /// lose to a trick, but would never punish a simple opponent either.
    pub trust: f32,
    pub spread: f32,
    /// How many rounds of a stand-off it bears before it pays to end it.
    pub patience: f32,
    pub guesses: usize,
    /// How often each of its best plans is played, and the next round searched.
    pub trials: usize,
}

impl Budget {
    pub fn of(effort: Effort) -> Self {
        match effort {
            Effort::Easy => {
                Self { replies: 1, postures: 1, trust: 0.8, patience: 3.0, ..Self::quick(100) }
            }
            Effort::Normal => Self {
                replies: 4,
                postures: 5,
                playouts: 1,
                trust: 0.3,
                patience: 8.0,
                ..Self::quick(3000)
            },
            Effort::Hard => Self {
                replies: 16,
                postures: 12,
                playouts: 4,
                trust: 0.2,
                patience: 16.0,
                ..Self::quick(20_000)
            },
        }
    }

    pub fn quick(work: u32) -> Self {
        Self {
            work,
            replies: 2,
            postures: 3,
            playouts: 0,
            trust: 0.0,
            spread: 0.7,
            patience: f32::INFINITY,
            guesses: 0,
            trials: 0,
        }
    }
}

/// An order for every unit of the scenario. Each side reads only those of its own units.
pub type Plan = Vec<Order>;

/// What a search comes to.
pub struct Decision {
    /// For each side, drawn from its mix so that the other cannot read it.
    pub plans: [Plan; 2],
    /// How much better that draw is for our side than the average one.
    #[cfg_attr(not(feature = "fitting"), expect(dead_code))]
    pub luck: f32,
}

/// One position, as each team that is in it sees it.
pub struct Field<'a> {
    context: &'a Context<'a>,
    battle: &'a Battle,
    /// Whom the search is for. Its team is our side.
    seat: SeatId,
    team: TeamId,
    situations: Vec<Situation<'a>>,
}

/// By unit.
type Roles = Vec<Role>;

impl<'a> Field<'a> {
    pub fn new(
        context: &'a Context<'a>,
        battle: &'a Battle,
        seat: SeatId,
        rng: &mut BotRng,
    ) -> Self {
        let teams = context.rules.team_ids().filter(|&it| context.rules.team_size(battle, it) > 0);
        let situations = teams.map(|it| Situation::new(context, battle, it, rng.dice())).collect();
        Self { context, battle, seat, team: context.rules.header.team(seat), situations }
    }

    fn situations(&self, side: Side) -> impl Iterator<Item = &Situation<'a>> {
        self.situations.iter().filter(move |it| Side::of(it.team, self.team) == side)
    }

    pub fn everyone(&self) -> Vec<UnitId> {
        self.battle.units().map(|(id, _)| id).collect()
    }

    pub fn roles(&self, side: Side, posture: Posture) -> Roles {
        let mut roles = vec![Role::Attack; self.context.rules.placements.len()];
        for situation in self.situations(side) {
            for (&(id, _), role) in situation.friends.all().iter().zip(posture.roles(situation)) {
                roles[id.index()] = role;
            }
        }
        roles
    }

    /// What `greedy` makes of those roles.
    pub fn plain_plan(&self, side: Side, roles: &Roles, rng: &mut BotRng) -> Plan {
        let mut plan: Plan = self.context.rules.unit_ids().map(Order::hold).collect();
        for situation in self.situations(side) {
            let roles = situation.friends.all().iter().map(|&(id, _)| (id, roles[id.index()]));
            for order in greedy::plan(situation, roles, rng) {
                plan[order.unit.index()] = order;
            }
        }
        plan
    }

    /// The orders of the units on the map, when each side follows its plan.
    pub fn orders(&self, plans: [&Plan; 2]) -> impl Iterator<Item = Order> {
        let side = |id| Side::of(self.context.rules.team(id), self.team);
        self.battle.units().map(move |(id, _)| plans[side(id)][id.index()])
    }

    /// By seat: whether it is another player who has yet to leave their starting cells, and so most
    /// likely means to wait there.
    fn idle_seats(&self) -> Vec<bool> {
        let rules = self.context.rules;
        let mut is_idle = vec![self.battle.rounds_played() >= 3; rules.header.seats.len()];
        is_idle[self.seat.index()] = false;
        for (id, unit) in self.battle.units() {
            is_idle[rules.owner(id).index()] &= unit.at == rules.placements[id.index()].at;
        }
        is_idle
    }

    fn expect_the_idle_to_stay(&self, roles: &mut Roles) {
        let (rules, is_idle) = (self.context.rules, self.idle_seats());
        for (id, _) in self.battle.units().filter(|&(id, _)| is_idle[rules.owner(id).index()]) {
            roles[id.index()] = Role::Stand;
        }
    }

    /// An enemy that has never moved is more and more surely going to stay, and no use waiting for.
    fn adapt(&self, budget: Budget) -> Budget {
        let (header, is_idle) = (&self.context.rules.header, self.idle_seats());
        if !header.seat_ids().all(|seat| header.team(seat) == self.team || is_idle[seat.index()]) {
            return budget;
        }
        let doubt = IDLE_DOUBT / (IDLE_DOUBT + self.battle.rounds_played() as f32);
        Budget {
            trust: budget.trust.max(1.0 - doubt),
            spread: doubt * budget.spread,
            patience: budget.patience.min(IDLE_PATIENCE),
            guesses: 0,
            trials: 0,
            ..budget
        }
    }

    pub fn search(&self, network: &Network, budget: Budget, rng: &mut BotRng) -> Decision {
        let budget = self.adapt(budget);
        if self.battle.units().count() > MAX_SCOPE {
            let budget = Budget { postures: 1, playouts: 0, ..budget };
            let (mut responder, plans) = self.begin(network, budget, rng);
            return crowd::search(&mut responder, plans, budget, rng);
        }
        let mut matrix = self.matrix(network, budget, rng);
        if budget.trials > 0 {
            second_round::revise(self, network, &mut matrix, budget.trials, rng);
        }
        matrix.decide(rng)
    }

    fn matrix(&self, network: &Network, budget: Budget, rng: &mut BotRng) -> Matrix {
        let (mut responder, mut plans) = self.begin(network, budget, rng);
        let mut expected = vec![1.0 / PLAIN_PLANS as f32; PLAIN_PLANS];
        if budget.guesses > 0 {
            expected = vec![0.0; plans[Side::Theirs].len()];
            for _ in 0..budget.guesses {
                let quick = Budget {
                    replies: 3,
                    postures: 5,
                    trust: GUESS_TRUST,
                    patience: GUESS_PATIENCE,
                    ..Budget::quick(GUESS_WORK)
                };
                let seat = self
                    .context
                    .rules
                    .header
                    .seat_ids()
                    .find(|&it| self.context.rules.header.team(it) != self.team)
                    .unwrap();
                let guess =
                    Field::new(self.context, self.battle, seat, rng).matrix(network, quick, rng);
                let mixes = guess.mixes();
                for place in regret::sample(&mixes[0], GUESS_DRAWS, rng) {
                    let plan = &guess.plans[0][place];
                    let place = plans[1].iter().position(|it| it == plan).unwrap_or_else(|| {
                        plans[1].push(plan.clone());
                        expected.push(0.0);
                        expected.len() - 1
                    });
                    expected[place] += 1.0 / (GUESS_DRAWS * budget.guesses) as f32;
                }
                plans[0].push(guess.plans[1][regret::pick(&mixes[1], rng)].clone());
            }
        }
        let mut matrix = Matrix::new(plans, expected, budget.trust, budget.spread);
        matrix.grow(&mut responder, budget, rng);
        matrix
    }

    /// Settles the roles, and gives each side's first plans.
    fn begin<'b>(
        &'b self,
        network: &'b Network,
        budget: Budget,
        rng: &mut BotRng,
    ) -> (Responder<'b>, [Vec<Plan>; 2]) {
        let playouts = if self.context.geometry.is_small() { budget.playouts } else { 0 };
        let impatience = urgency::impatience(self, budget.patience);
        let options = Side::BOTH.map(|side| {
            let postures =
                Posture::ALL.into_iter().filter(|it| impatience[side] < 1.0 || !it.is_passive());
            lookahead::options(self, side, postures, budget.postures)
        });
        let options = lookahead::rank(self, network, options, playouts, rng);
        let mut responder =
            Responder::new(self, network, budget.work, [&options[0][0], &options[1][0]]);

        let mut expected = self.roles(Side::Theirs, Posture::Usual);
        self.expect_the_idle_to_stay(&mut expected);
        let mut plans = [Vec::new(), Vec::new()];
        for _ in 0..PLAIN_PLANS {
            plans[Side::Theirs].push(self.plain_plan(Side::Theirs, &expected, rng));
        }
        for side in Side::BOTH {
            let openings = options[side].iter().take(OPENINGS);
            plans[side].extend(openings.map(|roles| self.plain_plan(side, roles, rng)));
        }
        let outlook = responder.outlook(plans.each_ref().map(|it| &it[0]), rng.dice());
        responder.pulls =
            Side::BOTH.map(|side| urgency::pull(impatience[side], side.sign() * outlook));
        (responder, plans)
    }
}

const IDLE_DOUBT: f32 = 3.0;
const IDLE_PATIENCE: f32 = 4.0;
const GUESS_WORK: u32 = 1000;
const GUESS_DRAWS: usize = 2;
const GUESS_TRUST: f32 = 0.3;
const GUESS_PATIENCE: f32 = 8.0;
/// The enemy's first plans are those that a simple player would make.
const PLAIN_PLANS: usize = 2;
/// How many of each side's best postures give it a plan to start from.
const OPENINGS: usize = 5;
