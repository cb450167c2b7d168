//! The hosted match: the same engine as a local one, and the messages that tell of it.

use std::{
    marker::PhantomData,
    path::Path,
    time::{Duration, Instant},
};

use bevy::{
    app::{App, Main},
    ecs::world::{Mut, World},
};
use serde_json::json;
use tungstenite::Utf8Bytes;

use crate::{
    bots::Strategy,
    engine::{
        Game, MatchPlugin,
        saving::{self, Autosave},
    },
    files::{
        Error, Format, OrdersJson,
        record::{self, Loaded, Recorder},
    },
    net::protocol::{Cause, Player, ToGuest, ToHost, VERSION, Welcome, encode},
    report,
    rules::{Controller, Header, Match, Refusal, SeatId, Seed, Turn},
};

pub struct Table<R> {
    /// An app's world: unlike the app, it can move to the thread that hosts.
    world: World,
    seed: Seed,
    scenario: String,
    /// The `turn` message of every turn so far.
    pub turns: Vec<Utf8Bytes>,
    timer: Option<Duration>,
    pub deadline: Option<Instant>,
    ruleset: PhantomData<R>,
}

impl<R: Format + Strategy> Table<R> {
    pub fn new(loaded: Loaded<R>, recorder: Recorder, timer: Option<u32>) -> Self {
        let (rules, seed) = (loaded.game.rules().clone(), loaded.seed);
        let mut turns = Vec::new();
        Match::retrace(rules.clone(), &loaded.turns, |game, turn, events| {
            turns.push(turn_message(game, turn, &events))
        });
        let mut app = App::new();
        app.add_plugins((MatchPlugin::<R>::default(), saving::plugin::<R>));
        app.insert_resource(Autosave::new(recorder, None)).insert_resource(Game::from(loaded));
        let timer = timer.or(rules.header().planning_seconds).filter(|&seconds| seconds > 0);
        let timer = timer.map(|seconds| Duration::from_secs(seconds.into()));
        Self {
            world: std::mem::take(app.world_mut()),
            seed,
            scenario: rules.write(),
            turns,
            timer,
            deadline: None,
            ruleset: PhantomData,
        }
    }

    pub fn game(&self) -> &Game<R> {
        self.world.resource()
    }

    fn game_mut(&mut self) -> Mut<'_, Game<R>> {
        self.world.resource_mut()
    }

    pub fn header(&self) -> &Header {
        self.game().current().rules().header()
    }

    pub fn record_path(&self) -> &Path {
        self.world.resource::<Autosave>().recorder.path()
    }

    /// Room for an order to every piece of the scenario.
    pub fn max_message(&self) -> usize {
        (64 << 10) + 8 * self.scenario.len()
    }

    pub fn team_of(&self, seat: SeatId) -> impl Iterator<Item = SeatId> {
        self.header()
            .seat_ids()
            .filter(move |&other| self.header().team(other) == self.header().team(seat))
    }

    pub fn reseat(&mut self, seat: SeatId, controller: Controller) -> Result<(), Error> {
        if self.game().controllers()[seat.index()] == controller {
            return Ok(());
        }
        self.game_mut().set_controller(seat, controller);
        let seats = self.game().controllers().to_vec();
        let recorder = &mut self.world.resource_mut::<Autosave>().recorder;
        recorder.seats(&seats);
        recorder.save()
    }

    /// Takes a seat's message, and says whether it changed the seat's draft.
    pub fn take(&mut self, seat: SeatId, message: ToHost) -> Result<bool, (Cause, String)> {
        let because = |cause| move |why: Refusal| (cause, why.to_string());
        let (turn, orders, confirms) = match message {
            ToHost::Draft { turn, orders } => (turn, Some(orders), Some(false)),
            ToHost::Confirm { turn, orders } => (turn, orders, Some(true)),
            ToHost::Withdraw { turn } => (turn, None, None),
            ToHost::Hello(_) => return Ok(false),
        };
        let mut game = self.game_mut();
        if turn != game.current().next_turn() {
            return Err((
                Cause::Stale,
                format!("turn {} is being planned, not turn {turn}", game.current().next_turn()),
            ));
        }
        let Some(confirms) = confirms else {
            let cause = if game.is_confirmed(seat) { Cause::Stale } else { Cause::Repeated };
            return game.withdraw(seat).map(|()| false).map_err(because(cause));
        };
        if game.is_confirmed(seat) {
            return Err((
                Cause::Repeated,
                "your orders are confirmed already: withdraw them first".into(),
            ));
        }
        let has_orders = orders.is_some();
        if let Some(orders) = orders {
            let orders = OrdersJson::decode(&**game.current().rules(), orders)
                .map_err(because(Cause::Illegal))?;
            game.draft(seat, orders).map_err(because(Cause::Illegal))?;
        }
        if confirms {
            game.confirm(seat).map_err(because(Cause::Illegal))?;
        }
        Ok(has_orders)
    }

    /// Starts this turn's clock if it has not started, and ends planning when it runs out.
    pub fn run_clock(&mut self) {
        let Some(timer) = self.timer else { return };
        if *self.deadline.get_or_insert_with(|| Instant::now() + timer) <= Instant::now() {
            let mut game = self.game_mut();
            let late: Vec<_> = game
                .waiting_for()
                .filter(|seat| game.controllers()[seat.index()] == Controller::Human)
                .collect();
            late.into_iter().for_each(|seat| game.time_out(seat));
        }
    }

    /// Lets the engine work, and says whether it has played and recorded a turn.
    pub fn advance(&mut self) -> Result<bool, Error> {
        if self.game().is_busy() {
            self.world.run_schedule(Main);
        }
        // No guest's message is handled in the middle of a turn.
        while self.game().is_resolving() {
            self.world.run_schedule(Main);
        }
        if let Some(failure) = &self.world.resource::<Autosave>().failure {
            return Err(failure.clone());
        }
        let game = self.game();
        let Some(turn) = game.history().get(self.turns.len()) else { return Ok(false) };
        self.turns.push(turn_message(game.current(), turn, game.events()));
        self.deadline = None;
        Ok(true)
    }

    pub fn welcome(&self, seat: Option<SeatId>, token: Option<String>) -> Utf8Bytes {
        let header = self.header();
        encode(&ToGuest::Welcome(Welcome {
            version: VERSION,
            ruleset: R::NAME.into(),
            rules: R::VERSION,
            you: seat.map(|seat| header.player(seat).into()),
            token,
            players: header
                .seats
                .iter()
                .map(|seat| Player { name: seat.name.clone(), team: seat.team.0 })
                .collect(),
            turns_played: self.game().current().turns_played(),
            scenario: self.scenario.clone(),
            info: self.game().current().rules().scenario_json(),
        }))
    }

    pub fn plan(&self, seat: SeatId) -> Utf8Bytes {
        let game = self.game().current();
        encode(&ToGuest::Plan {
            turn: game.next_turn(),
            acting: game.acting().map(|seat| self.header().player(seat).into()).collect(),
            confirmed: self.game().is_confirmed(seat),
            state: json!(game.rules().state_json(game.state())),
        })
    }

    pub fn draft(&self, seat: SeatId) -> Option<Utf8Bytes> {
        let game = self.game().current();
        let orders = OrdersJson::encode(&**game.rules(), self.game().drafted(seat)?);
        Some(encode(&ToGuest::Draft {
            turn: game.next_turn(),
            player: self.header().player(seat).into(),
            orders,
        }))
    }

    pub fn transcript(&self) -> String {
        record::transcript(&self.game().to_loaded(self.seed, self.turns.len()))
    }
}

fn turn_message<R: Format>(game: &Match<R>, turn: &Turn<R>, events: &[R::Event]) -> Utf8Bytes {
    encode(&ToGuest::Turn {
        turn: game.turns_played(),
        orders: OrdersJson::of(&**game.rules(), turn),
        dice: turn.dice.0.to_string(),
        hash: game.hash(),
        report: serde_json::from_str(&report::turn_json(game, events)).unwrap_or_default(),
    })
}
