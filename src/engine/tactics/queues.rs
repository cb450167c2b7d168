//! How the units' queues become their seats' orders.

use std::collections::{BTreeSet, VecDeque};

use bevy::{prelude::*, reflect::impl_reflect};

use super::Mirror;
use crate::{
    engine::Game,
    files::SavedQueue,
    grid::{Cell, Offset},
    rules::{
        SeatId,
        tactics::{Action, Attack, Order, OrderQueue, SpellId, Tactics, Target, UnitId},
    },
    standing,
};

/// The unit's plan. It yields the unit's order each round, unless its seat is a bot's or has been
/// given orders with [`Game::draft`].
///
/// You can edit it and [`confirm`](Game::confirm) in one system. Any later edit leaves the
/// confirmed orders alone, unless they are withdrawn.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
#[reflect(Component, Default)]
pub struct Queue(pub OrderQueue);

/// While this exists, the queues are read as [standing orders](standing).
#[derive(Resource, Default)]
pub(crate) struct StandingOrders;

/// What the queue yields this round. It is kept, because a chase has to search for its path.
/// Standing orders leave it empty, since they plan a seat's units together.
#[derive(Component, Default)]
pub(super) struct NextOrder(Option<Order>);

/// What has yet to catch up with edits to the queues.
#[derive(Resource, Default)]
pub(super) struct Edited {
    seats: BTreeSet<SeatId>,
    plans: bool,
}

impl Edited {
    /// A draft from a save stands until its seat edits a queue.
    pub fn at_start(game: &Game<Tactics>) -> Self {
        let seats = game.current().acting().filter(|&seat| !game.referee.has_draft(seat));
        Self { seats: seats.collect(), plans: false }
    }

    pub fn mark(&mut self, seat: SeatId) {
        self.seats.insert(seat);
        self.plans = true;
    }
}

pub(super) fn read(world: &mut World) -> Result {
    // One instance wherever it is scheduled, so that each edit is worked out once.
    Ok(world.run_system_cached(draft_orders)?)
}

fn draft_orders(
    game: Option<ResMut<Game<Tactics>>>,
    standing_orders: Option<Res<StandingOrders>>,
    mut edited: ResMut<Edited>,
    mut units: Query<(&Mirror, Ref<Queue>, &mut NextOrder)>,
) {
    let Some(mut game) = game.filter(|game| !game.is_new) else { return };
    // An edit during a turn is not lost: judging it marks every queue as changed.
    if game.referee.is_resolving() {
        return;
    }
    let rules = game.current().rules().clone();
    if standing_orders.as_ref().is_some_and(|it| it.is_added()) {
        edited.seats.extend(Edited::at_start(&game).seats);
    }
    for (unit, queue, mut next) in &mut units {
        if standing_orders.is_some() {
            next.0 = None;
        } else if queue.is_changed() || next.0.is_none() {
            next.0 = Some(queue.order(&rules, game.current().state(), unit.id()));
        }
        if queue.is_changed() && !queue.is_added() {
            edited.mark(rules.owner(unit.id()));
        }
    }
    for seat in rules.header.seat_ids() {
        if game.follows_queues(seat) && edited.seats.remove(&seat) {
            let own = units.iter().filter(|(unit, ..)| rules.owner(unit.id()) == seat);
            let orders = if standing_orders.is_some() {
                let plans = own.map(|(unit, queue, _)| (unit.id(), &queue.into_inner().0));
                standing::orders(&rules, game.current().state(), &plans.collect())
            } else {
                own.filter_map(|(.., next)| next.0).collect()
            };
            game.referee.amend(seat, orders);
        }
    }
    game.bypass_change_detection().seal_confirmations();
}

pub(super) fn advance(
    game: If<Res<Game<Tactics>>>,
    standing_orders: Option<Res<StandingOrders>>,
    mut units: Query<(&Mirror, &mut Queue)>,
) {
    let (rules, battle) = (game.current().rules(), game.current().state());
    for (unit, mut queue) in &mut units {
        if standing_orders.is_some() {
            standing::advance(&mut queue, rules, battle, unit.id());
        } else {
            queue.advance(battle, unit.id());
        }
    }
}

pub(super) fn write_plans(
    mut game: If<ResMut<Game<Tactics>>>,
    mut edited: ResMut<Edited>,
    units: Query<(&Mirror, &Queue)>,
) {
    if !edited.plans || !game.keeps_plans() || game.is_new {
        return;
    }
    edited.plans = false;
    let rules = game.current().rules().clone();
    game.plans = units
        .iter()
        .filter(|(_, queue)| !queue.is_empty())
        .map(|(unit, queue)| serde_json::json!(SavedQueue::of(&rules, unit.id(), queue)))
        .collect();
}

// Not derived, since the rules know nothing of Bevy.
impl_reflect!(
    #[type_path = "gridlock::grid"]
    struct Offset {
        dx: i16,
        dy: i16,
    }
);
impl_reflect!(
    #[type_path = "gridlock::rules::tactics"]
    struct UnitId(u32);
);
impl_reflect!(
    #[type_path = "gridlock::rules::tactics"]
    struct SpellId(u8);
);
impl_reflect!(
    #[type_path = "gridlock::rules::tactics"]
    enum Target {
        Unit(UnitId),
        Cell(Offset),
        Nearest,
    }
);
impl_reflect!(
    #[type_path = "gridlock::rules::tactics"]
    enum Action {
        Melee,
        Shoot,
        Cast(SpellId),
    }
);
impl_reflect!(
    #[type_path = "gridlock::rules::tactics"]
    struct Attack {
        action: Action,
        target: Target,
    }
);
impl_reflect!(
    #[type_path = "gridlock::rules::tactics"]
    struct OrderQueue {
        path: VecDeque<Cell>,
        attack: Option<Attack>,
        chase: Option<UnitId>,
        holds_fire: bool,
        engages: bool,
    }
);
