//! The native half of the Python package. The other half, and the stubs, are in `python/gridlock`.
//!
//! The doc comments of whatever Python can see are its docstrings.

mod convert;
mod game;
mod learning;
mod matches;
mod online;
mod restore;
mod rulesets;
mod scenario;
mod tactics;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        convert::{OrderError, RecordError, ScenarioError},
        learning::Batch,
        matches::{PyMatch, from_record, from_snapshot},
        online::join,
        scenario::{Scenario, from_written, load, parse},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
