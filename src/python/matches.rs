//! `gridlock.Match`

use std::{io::Cursor, path::PathBuf, sync::Arc};

use pyo3::{
    IntoPyObjectExt,
    exceptions::PyTypeError,
    prelude::*,
    types::{PyDict, PyList},
};
use pythonize::pythonize;

use super::{
    convert::{self, RecordError, Seats, order_error, pairs, record_error, value_error},
    game::Game,
    restore::{Restore, Snapshot},
    rulesets::{Any, AnyGame, RULESETS, map, of_ruleset, with},
    scenario::Scenario,
    tactics,
};
use crate::{
    bots,
    files::{
        Error, Format, fresh_seed,
        record::{Opened, RecordFile, Storage},
    },
    odds::Forecast,
    report::{self, Report},
    rules::{Controller, Dice, Ruleset, Seed, Turn, tactics::ActionSpace},
};

/// A scenario being played.
///
/// `scenario` is a `Scenario`, or anything that `load` takes. The same `seed` and orders give the
/// same match; the default is a fresh one. `seats` gives players to built-in bots, as in
/// `{"Blue": "greedy"}`. Orders, positions and events have the forms of the protocol.
#[pyclass(name = "Match", module = "gridlock")]
pub struct PyMatch {
    pub game: AnyGame,
}

#[pymethods]
impl PyMatch {
    #[new]
    #[pyo3(signature = (scenario, *, seed = None, seats = None))]
    fn new(
        scenario: &Bound<'_, PyAny>,
        seed: Option<Seed>,
        seats: Option<Seats>,
    ) -> PyResult<Self> {
        let scenario = Scenario::of(scenario)?;
        let seats = convert::controllers(scenario.get().header(), &seats.unwrap_or_default())?;
        let seed = seed.unwrap_or_else(fresh_seed);
        let game = map!(&scenario.get().rules, rules => Game::new(Arc::clone(rules), seed, seats));
        Ok(Self { game })
    }

    /// The match in a record, after its last turn. Its bots keep their seats.
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        py.detach(|| Self::replay(Opened::file(&path)?)).map_err(record_error)
    }

    /// Writes its record to a new file, which `gridlock replay` shows.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let record = with!(&self.game, game => game.record()).ok_or_else(|| {
            RecordError::new_err("a bot is given the position, without its record")
        })?;
        // The file would refuse too, but with advice for the command line.
        if path.exists() {
            let why = format!("{} exists already: a record is never overwritten", path.display());
            return Err(RecordError::new_err(why));
        }
        py.detach(|| RecordFile::new(path).append(&record)).map_err(record_error)
    }

    /// What is being played.
    #[getter]
    fn scenario(&self) -> Scenario {
        Scenario { rules: map!(&self.game, game => Arc::clone(game.now().rules())) }
    }

    /// The number from which the dice and the built-in bots' choices follow.
    #[getter]
    fn seed(&self) -> u64 {
        with!(&self.game, game => game.seed().0)
    }

    /// How many turns have been played.
    #[getter]
    fn turns_played(&self) -> u32 {
        with!(&self.game, game => game.now().turns_played())
    }

    /// The players who give orders this turn.
    #[getter]
    fn acting(&self) -> Vec<&str> {
        with!(&self.game, game => {
            game.now().acting().map(|seat| game.rules().header().player(seat)).collect()
        })
    }

    /// How it ended, or `None` while it goes on.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (header, outcome) =
            with!(&self.game, game => (game.rules().header(), game.now().outcome()));
        let Some(outcome) = outcome else { return Ok(None) };
        let winners: Vec<_> = outcome.winners.iter().map(|&seat| header.player(seat)).collect();
        convert::value(py, "Outcome", (winners, outcome.reason)).map(Some)
    }

    /// The position, as the protocol's `state` has it.
    #[getter]
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        with!(&self.game, game => convert::json(py, &report::position(game.now())))
    }

    /// What happened in the last turn, as `gridlock run --json` has it.
    #[getter]
    fn events<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        with!(&self.game, game => {
            convert::json(py, &report::streamed_events(game.rules(), game.events()))
        })
    }

    /// Plays a turn, with the orders of each player: `{"Red": {"r1": [{"Move": "East"}]}}`.
    ///
    /// A player who is left out is played by its bot, or else holds if the rules allow that.
    /// Illegal orders raise `OrderError`, and change nothing.
    #[pyo3(signature = (orders = None))]
    fn step(&mut self, py: Python<'_>, orders: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let wanted = "`step` takes a dict from each player to its orders";
        let orders =
            orders.map(|it| it.cast::<PyDict>().map_err(|_| convert::type_error(wanted, it)));
        let orders = orders.transpose()?;
        with!(&mut self.game, game => {
            let mut turn = Turn { orders: Vec::new(), dice: Dice(0) };
            for (player, given) in orders.into_iter().flatten() {
                let seat = game.rules().header().find(&player.str()?.to_cow()?);
                turn.orders.push((seat.map_err(order_error)?, convert::orders(game.rules(), &given)?));
            }
            py.detach(|| game.play(&mut turn)).map_err(order_error)
        })
    }

    /// Raises `OrderError`, with the cause, unless the player may give those orders now.
    fn check(&self, player: &str, orders: &Bound<'_, PyAny>) -> PyResult<()> {
        self.checked(player, orders).map(drop)
    }

    /// The orders that a built-in bot would give for the player now.
    ///
    /// The bots are "random", "greedy", "search:easy", "search" and "search:hard".
    fn decide<'py>(&self, py: Python<'py>, player: &str, bot: &str) -> PyResult<Bound<'py, PyAny>> {
        let bot = bot.parse::<Controller>().map_err(value_error)?.bot();
        let bot = bot.ok_or_else(|| value_error("`human` is not a bot"))?;
        with!(&self.game, game => {
            let seat = convert::seat(game.rules().header(), player)?;
            if game.now().acting().all(|acting| acting != seat) {
                return Err(value_error(format!("there is no move for {player} this turn")));
            }
            let orders = py.detach(|| bots::decide_in_match(bot, game.now(), seat, game.seed()));
            Ok(pythonize(py, &game.rules().to_wire(&orders))?)
        })
    }

    /// A match that goes on from here by itself. With another `seed`, it rolls other dice.
    #[pyo3(signature = (*, seed = None))]
    fn copy(&self, seed: Option<Seed>) -> Self {
        let mut game = self.game.clone();
        if let Some(seed) = seed {
            with!(&mut game, game => game.change(seed, game.seats().to_vec()));
        }
        Self { game }
    }

    /// In Reactor and the Duel: every move that the acting player may make.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &self.game {
            Any::Tactics(_) => {
                Err(PyTypeError::new_err("Tactics has orders for each unit: see `legal_orders`"))
            }
            Any::Reactor(game) => {
                let moves = |seat| game.rules().moves(game.now().state(), seat);
                pairs(game.now().acting().flat_map(moves)).into_bound_py_any(py)
            }
            Any::Duel(game) => {
                let moves =
                    game.now().acting().flat_map(|_| game.rules().moves(game.now().state()));
                Ok(pythonize(py, &Vec::from_iter(moves.map(|it| game.rules().to_wire(&it))))?)
            }
        }
    }

    /// In Tactics: the units on the map, or only the player's.
    #[pyo3(signature = (player = None))]
    fn units<'py>(
        &self,
        py: Python<'py>,
        player: Option<&str>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let game = self.game.tactics()?;
        let seat = player.map(|player| convert::seat(game.rules().header(), player)).transpose()?;
        let units = game.now().state().units();
        let own = units.filter(|&(id, _)| seat.is_none_or(|seat| seat == game.rules().owner(id)));
        own.map(|unit| tactics::unit(py, game.now(), unit)).collect()
    }

    /// In Tactics: the unit with that id, or `None` if it is not on the map.
    fn unit<'py>(&self, py: Python<'py>, unit: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let game = self.game.tactics()?;
        let id = tactics::unit_id(game.rules(), unit)?;
        game.now().state().unit(id).map(|it| tactics::unit(py, game.now(), (id, it))).transpose()
    }

    /// In Tactics: every order that the unit may be given, but for attacks on units that are too
    /// far away to be reached. Most are pointless; `options` has those worth weighing.
    fn legal_orders<'py>(&self, py: Python<'py>, unit: &str) -> PyResult<Bound<'py, PyList>> {
        let game = self.game.tactics()?;
        let (id, space) = (tactics::unit_id(game.rules(), unit)?, ActionSpace::new(game.rules()));
        let numbers = space.legal(game.now(), id);
        tactics::orders(py, game.rules(), numbers.flat_map(|it| space.order(game.now(), id, it)))
    }

    /// In Tactics: holding and each step onto open ground, alone and with each legal attack on a
    /// unit that could be in range. Weapons are aimed at enemies only.
    fn options<'py>(&self, py: Python<'py>, unit: &str) -> PyResult<Bound<'py, PyList>> {
        let game = self.game.tactics()?;
        let id = tactics::unit_id(game.rules(), unit)?;
        tactics::orders(py, game.rules(), game.rules().options(game.now().state(), id))
    }

    /// In Tactics: the unit's best walk to `goal`, without its own cell, or `None` if it has none.
    ///
    /// It weighs what terrain costs and hurts, and goes round units where that is no longer.
    fn route(&self, unit: &str, goal: &Bound<'_, PyAny>) -> PyResult<Option<Vec<(u16, u16)>>> {
        let game = self.game.tactics()?;
        let (rules, battle) = (game.rules(), game.now().state());
        let goal = convert::cell(rules.grid(), goal)?;
        Ok(rules.route(battle, tactics::unit_id(rules, unit)?, goal).map(pairs))
    }

    /// In Tactics: the cells that the player's team wants to be on. They are its exits, enemy
    /// bases, and those that its open goals name.
    fn goal_cells(&self, player: &str) -> PyResult<Vec<(u16, u16)>> {
        let game = self.game.tactics()?;
        let header = game.rules().header();
        Ok(pairs(tactics::goal_cells(game.now(), header.team(convert::seat(header, player)?))))
    }

    /// In Tactics: the exact odds of the round, if `orders` are all that is ordered.
    ///
    /// They are by unit, and may be for units of any player. The result leaves out each unit that
    /// holds and to which nothing can happen.
    fn forecast<'py>(&self, orders: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, game) = (orders.py(), self.game.tactics()?);
        let orders = convert::orders(game.rules(), orders)?;
        let forecast = py.detach(|| Forecast::new(game.rules(), game.now().state(), &orders));
        tactics::forecast(py, game.rules(), &forecast.map_err(order_error)?)
    }

    /// As `check`, and gives the orders back in plain values, whatever NumPy's they had.
    #[pyo3(name = "_checked")]
    fn checked<'py>(&self, player: &str, given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        with!(&self.game, game => {
            let seat = convert::seat(game.rules().header(), player)?;
            let orders = convert::orders(game.rules(), given)?;
            game.now().check(seat, &orders).map_err(order_error)?;
            Ok(pythonize(given.py(), &game.rules().to_wire(&orders))?)
        })
    }

    /// The players that have no built-in bot.
    #[pyo3(name = "_without_bots")]
    fn without_bots(&self) -> Vec<&str> {
        let (header, seats) = with!(&self.game, game => (game.rules().header(), game.seats()));
        let free = header.seat_ids().filter(|seat| seats[seat.index()].bot().is_none());
        free.map(|seat| header.player(seat)).collect()
    }

    /// What a bot is given.
    #[pyo3(name = "_view")]
    fn view(&self) -> Self {
        Self { game: map!(&self.game, game => Game::view(game.now().clone())) }
    }

    /// The seed of the match that follows it in an environment.
    #[pyo3(name = "_next_seed")]
    fn next_seed(&self) -> u64 {
        with!(&self.game, game => game.next_seed().0)
    }

    fn __str__(&self) -> String {
        with!(&self.game, game => game.rules().picture(game.now().state()))
    }

    fn __repr__(&self) -> String {
        let name = with!(&self.game, game => &game.rules().header().name);
        format!("<Match {name:?} after {}>", report::count(self.turns_played(), "turn"))
    }

    fn __copy__(&self) -> Self {
        self.copy(None)
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy(None)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        if let Some(record) = with!(&self.game, game => game.record()) {
            return (convert::native(py, "from_record")?, (record,)).into_bound_py_any(py);
        }
        if self.outcome(py)?.is_some() {
            return Err(value_error("a bot's view cannot be pickled once it is over"));
        }
        let snapshot = with!(&self.game, game => serde_json::json!(Snapshot::of(game)));
        let arguments = (self.scenario(), snapshot.to_string());
        (convert::native(py, "from_snapshot")?, arguments).into_bound_py_any(py)
    }
}

impl PyMatch {
    fn replay(record: Opened) -> Result<Self, Error> {
        fn load<R: Restore>(record: Opened) -> Result<Game<R>, Error> {
            let loaded = record.load::<R>()?;
            Ok(Game::recorded(Arc::clone(loaded.game.rules()), loaded.history))
        }
        Ok(Self { game: of_ruleset!(record.ruleset(&RULESETS)?, load(record)?) })
    }
}

/// The match in the text of a record.
#[pyfunction]
pub fn from_record(py: Python<'_>, text: String) -> PyResult<PyMatch> {
    let replay = || PyMatch::replay(Opened::stream("the record", Box::new(Cursor::new(text)))?);
    py.detach(replay).map_err(record_error)
}

/// The match in the JSON of a snapshot.
#[pyfunction]
pub fn from_snapshot(scenario: &Scenario, json: &str) -> PyResult<PyMatch> {
    let snapshot: Snapshot = serde_json::from_str(json).map_err(value_error)?;
    let wrong = |why| value_error(format!("the position is wrong: {why}"));
    let game = map!(&scenario.rules, rules => snapshot.restore(rules).map_err(wrong)?);
    Ok(PyMatch { game })
}
