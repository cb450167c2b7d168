//! Between Python's values and the rules', with the exceptions for those that do not fit.

use std::{collections::BTreeMap, fmt::Display};

use pyo3::{
    call::PyCallArgs,
    create_exception,
    exceptions::{PyException, PyTypeError, PyValueError},
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyInt, PyList, PySequence},
};
use pythonize::{PythonizeListType, PythonizeTypes, PythonizeUnnamedMappingAdapter};
use serde::Serialize;

use crate::{
    files::{Error, Format},
    grid::{Cell, Grid},
    rules::{
        Controller, Header, Ruleset, STAND_IN, SeatId, Seed, reactor::Reactor, tactics::Tactics,
    },
};

create_exception!(
    gridlock,
    ScenarioError,
    PyValueError,
    "A scenario cannot be played. The message is that of `gridlock check`."
);
create_exception!(gridlock, OrderError, PyValueError, "Orders are malformed, or break the rules.");
create_exception!(gridlock, RecordError, PyException, "A record cannot be read or written.");

pub fn value_error(why: impl Display) -> PyErr {
    PyValueError::new_err(why.to_string())
}

pub fn order_error(why: impl Display) -> PyErr {
    OrderError::new_err(why.to_string())
}

pub fn scenario_error(error: Error) -> PyErr {
    ScenarioError::new_err(error.to_string())
}

pub fn record_error(error: Error) -> PyErr {
    RecordError::new_err(error.to_string())
}

/// Where `given` is not what was `wanted`.
pub fn type_error(wanted: &str, given: &Bound<'_, PyAny>) -> PyErr {
    PyTypeError::new_err(format!("{wanted}, not {:.80}", shown(given)))
}

fn shown(given: &Bound<'_, PyAny>) -> String {
    given.repr().map(|text| text.to_string()).unwrap_or_default()
}

impl<'py> FromPyObject<'_, 'py> for Seed {
    type Error = PyErr;

    fn extract(seed: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        const WANTED: &str = "a seed is a whole number from 0 to 2**64 - 1";
        match seed.extract() {
            Ok(seed) => Ok(Self(seed)),
            Err(_) if seed.hasattr("__index__")? => Err(value_error(WANTED)),
            Err(_) => Err(type_error(WANTED, &seed)),
        }
    }
}

pub fn cell(grid: &Grid, given: &Bound<'_, PyAny>) -> PyResult<Cell> {
    let [x, y]: [i64; 2] = given.extract().map_err(|_| type_error("a cell is (x, y)", given))?;
    match (x.try_into(), y.try_into()) {
        (Ok(x), Ok(y)) if grid.contains(Cell::new(x, y)) => Ok(Cell::new(x, y)),
        _ => Err(value_error(format!(
            "({x}, {y}) is off the {} x {} map",
            grid.width(),
            grid.height()
        ))),
    }
}

pub fn pairs(cells: impl IntoIterator<Item = Cell>) -> Vec<(u16, u16)> {
    cells.into_iter().map(Cell::into).collect()
}

pub fn seat(header: &Header, player: &str) -> PyResult<SeatId> {
    header.find(player).map_err(value_error)
}

/// Bots' names, by player.
#[derive(Default)]
pub struct Seats(BTreeMap<String, String>);

impl<'py> FromPyObject<'_, 'py> for Seats {
    type Error = PyErr;

    fn extract(seats: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        const WANTED: &str = "`seats` names built-in bots, as in {'Blue': 'greedy'}";
        let named: Option<_> = seats.extract().map_err(|_| type_error(WANTED, &seats))?;
        Ok(Self(named.unwrap_or_default()))
    }
}

/// By seat. One that is not named is the caller's, unless the scenario lays down its orders.
pub fn controllers(header: &Header, named: &Seats) -> PyResult<Vec<Controller>> {
    let scripted = header.seats.iter().map(|seat| seat.is_scripted);
    let mut all: Vec<_> =
        scripted.map(|it| if it { STAND_IN } else { Controller::Human }).collect();
    for (player, who) in &named.0 {
        all[seat(header, player)?.index()] = who.parse().map_err(value_error)?;
    }
    Ok(all)
}

/// One seat's orders, which have yet to be checked.
pub fn orders<R: Format>(rules: &R, given: &Bound<'_, PyAny>) -> PyResult<R::Orders> {
    let wire = pythonize::depythonize(given).map_err(|why| {
        let example = match R::NAME {
            Tactics::NAME => "{'r1': [{'Move': 'East'}, {'Melee': {'Unit': 'b1'}}], 'r2': []}",
            Reactor::NAME => "(3, 4)",
            _ => "{'to': (0, 1), 'choose': 'Away'}",
        };
        let given = shown(given);
        order_error(format!(
            "the orders are malformed: {why}\nThey are {given:.200}, and should look like {example}"
        ))
    })?;
    rules.from_wire(wire).map_err(order_error)
}

/// The protocol's JSON as dicts and lists. A pair of numbers is a tuple, so that all cells are.
pub fn json<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize::pythonize_custom::<PairsAsTuples, _>(py, value)?)
}

struct PairsAsTuples;

impl PythonizeTypes for PairsAsTuples {
    type Map = PyDict;
    type NamedMap = PythonizeUnnamedMappingAdapter<PyDict>;
    type List = Self;
}

impl PythonizeListType for PairsAsTuples {
    fn create_sequence<'py, T: IntoPyObject<'py>, U: ExactSizeIterator<Item = T>>(
        py: Python<'py>,
        elements: impl IntoIterator<Item = T, IntoIter = U>,
    ) -> PyResult<Bound<'py, PySequence>> {
        let list = PyList::new(py, elements)?;
        let is_pair = list.len() == 2 && list.iter().all(|it| it.is_exact_instance_of::<PyInt>());
        Ok(if is_pair { list.to_tuple().into_sequence() } else { list.into_sequence() })
    }
}

/// Makes one of the package's dataclasses.
pub fn value<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    static VALUES: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module = VALUES.get_or_try_init(py, || py.import("gridlock._values").map(Bound::unbind))?;
    module.bind(py).getattr(class)?.call1(fields)
}

/// A function of the native module, for `pickle` to call.
pub fn native<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("gridlock._native")?.getattr(name)
}
