//! `gridlock.Scenario`

use std::{ffi::CString, path::PathBuf, sync::Arc};

use pyo3::{
    exceptions::{PyTypeError, PyUserWarning},
    prelude::*,
};

use super::{
    convert::{self, cell, pairs, scenario_error, type_error, value_error},
    rulesets::{Any, AnyRules, RULESETS, of_ruleset, with},
};
use crate::{
    files::{Document, Error, Format, Setup, Source},
    grid::{Edges, Grid},
    report::Report,
    rules::{Header, Ruleset},
};

/// A map, its players and its rules: all that never changes in a match.
///
/// `load` and `parse` make one. A cell is `(x, y)`, with `(0, 0)` at the top left.
#[pyclass(frozen, module = "gridlock")]
pub struct Scenario {
    pub rules: AnyRules,
}

/// Loads a scenario file, or the built-in scenario of that name.
///
/// `players` is the number of them in Reactor, and `edges` is "Bounded" or "Wrap". A mistake raises
/// `ScenarioError` and a doubt is a warning, each with the message of `gridlock check`.
#[pyfunction]
#[pyo3(signature = (scenario, *, players = None, edges = None))]
pub fn load(
    py: Python<'_>,
    scenario: PathBuf,
    players: Option<i64>,
    edges: Option<&Bound<'_, PyAny>>,
) -> PyResult<Scenario> {
    let source = Source::scenario(&scenario).map_err(scenario_error)?;
    let edges: Option<Edges> =
        edges.map(pythonize::depythonize).transpose().map_err(value_error)?;
    let seats = players.and_then(|players| players.try_into().ok());
    // The built-in ones have been checked, and the checks can be slow.
    let setup = Setup { players: seats, edges, lint: source.folder.is_some(), ..Setup::default() };
    let scenario = Scenario::read(py, source, &setup)?;
    let seated = scenario.header().seats.len();
    match players {
        Some(players) if players != seated as i64 => {
            Err(value_error(format!("this scenario seats {seated} players, not {players}")))
        }
        _ => Ok(scenario),
    }
}

/// Reads a scenario from its text, as `load` does from a file.
#[pyfunction]
pub fn parse(py: Python<'_>, text: &str) -> PyResult<Scenario> {
    Scenario::read(py, Source::new("scenario", text), &Setup { lint: true, ..Setup::default() })
}

/// As `parse`, for text that Gridlock has written.
#[pyfunction]
pub fn from_written(py: Python<'_>, text: &str) -> PyResult<Scenario> {
    Scenario::read(py, Source::new("scenario", text), &Setup::default())
}

impl Scenario {
    fn read(py: Python<'_>, source: Source, setup: &Setup) -> PyResult<Self> {
        let read = || -> Result<_, Error> {
            let document = Document::parse(source)?;
            let ruleset = document.ruleset(&RULESETS)?;
            let rules = of_ruleset!(ruleset, Arc::new(document.scenario(setup)?));
            Ok((rules, document.take_messages()))
        };
        let (rules, warnings) = py.detach(read).map_err(scenario_error)?;
        if setup.lint && !warnings.is_empty() {
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(warnings)?, 1)?;
        }
        Ok(Self { rules })
    }

    /// `given` is a scenario, or anything that `load` takes.
    pub fn of<'py>(given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Self>> {
        if let Ok(scenario) = given.cast::<Self>() {
            return Ok(scenario.clone());
        }
        let wanted = "a scenario is a name, a path or a Scenario";
        let path = given.extract().map_err(|_| type_error(wanted, given))?;
        Bound::new(given.py(), load(given.py(), path, None, None)?)
    }

    pub fn header(&self) -> &Header {
        with!(&self.rules, rules => rules.header())
    }

    fn grid(&self) -> PyResult<&Grid> {
        match &self.rules {
            Any::Tactics(rules) => Ok(rules.grid()),
            Any::Reactor(rules) => Ok(rules.grid()),
            Any::Duel(_) => Err(PyTypeError::new_err("a Duel has no map")),
        }
    }
}

#[pymethods]
impl Scenario {
    /// Its title.
    #[getter]
    fn name(&self) -> &str {
        &self.header().name
    }

    /// "Tactics", "Reactor" or "Duel".
    #[getter]
    pub fn ruleset(&self) -> &'static str {
        self.rules.ruleset()
    }

    /// The players' names, in order.
    #[getter]
    fn players(&self) -> Vec<&str> {
        self.header().seats.iter().map(|seat| seat.name.as_str()).collect()
    }

    /// The width and the height of the map.
    #[getter]
    fn size(&self) -> PyResult<(u16, u16)> {
        self.grid().map(|grid| (grid.width(), grid.height()))
    }

    /// Its terrain, kinds, spells and goals, as the protocol's `info` has them.
    #[getter]
    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        convert::json(py, &with!(&self.rules, rules => rules.scenario_json()))
    }

    /// It as RON, with all that it uses in it and every default filled in.
    #[getter]
    fn text(&self) -> String {
        with!(&self.rules, rules => rules.write())
    }

    /// The number of the player's team.
    fn team(&self, player: &str) -> PyResult<u8> {
        Ok(self.header().team(convert::seat(self.header(), player)?).0)
    }

    /// The steps between two cells, were there no obstacles.
    fn distance(&self, start: &Bound<'_, PyAny>, end: &Bound<'_, PyAny>) -> PyResult<u32> {
        let grid = self.grid()?;
        Ok(grid.distance(cell(grid, start)?, cell(grid, end)?))
    }

    /// Whether one cell is in sight of another.
    fn sees(&self, start: &Bound<'_, PyAny>, end: &Bound<'_, PyAny>) -> PyResult<bool> {
        let grid = self.grid()?;
        Ok(grid.sees(cell(grid, start)?, cell(grid, end)?))
    }

    /// A shortest walk, without `start` and with `end`, or `None` if there is no way.
    ///
    /// It goes round walls and water. `Match.route` also minds units, and what terrain costs.
    fn path(
        &self,
        start: &Bound<'_, PyAny>,
        end: &Bound<'_, PyAny>,
    ) -> PyResult<Option<Vec<(u16, u16)>>> {
        let grid = self.grid()?;
        Ok(grid.path(cell(grid, start)?, cell(grid, end)?).map(pairs))
    }

    /// The step onto a neighbouring cell, such as "East", or `None` if no step leads there.
    fn direction<'py>(
        &self,
        start: &Bound<'py, PyAny>,
        end: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let grid = self.grid()?;
        Ok(pythonize::pythonize(start.py(), &grid.direction(cell(grid, start)?, cell(grid, end)?))?)
    }

    /// The player's name as the scenario spells it.
    #[pyo3(name = "_player")]
    fn player(&self, name: &str) -> PyResult<&str> {
        Ok(self.header().player(convert::seat(self.header(), name)?))
    }

    /// The bot that `gridlock run` gives the player's seat.
    #[pyo3(name = "_default_bot")]
    fn default_bot(&self, player: &str) -> PyResult<String> {
        Ok(self.header().default_bot(convert::seat(self.header(), player)?).to_string())
    }

    /// The players' colours in the window, each as `0xRRGGBB`.
    #[pyo3(name = "_colors")]
    fn colors(&self) -> Vec<u32> {
        self.header().colors().into_iter().map(|color| color.hex()).collect()
    }

    fn __repr__(&self) -> String {
        format!("<Scenario {:?} of {}>", self.name(), self.ruleset())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((convert::native(py, "from_written")?, (self.text(),)))
    }
}
