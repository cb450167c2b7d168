//! Matches of Tactics as arrays. The package's `TacticsEnv` is a batch of one.

mod arrays;
mod canvas;
mod channels;
mod observer;
mod rewards;
mod rows;
mod starts;
mod task;
mod workers;

use std::{hint::black_box, num::NonZero, sync::Arc, thread};

use numpy::{PyReadonlyArray2, PyReadwriteArrayDyn};
use pyo3::{
    IntoPyObjectExt,
    exceptions::{PyMemoryError, PyRuntimeError},
    prelude::*,
};

use self::{
    arrays::{Arrays, Row, Sight, Sizes, parts},
    canvas::{Canvas, Depth},
    observer::Observer,
    task::{Episode, Task},
    workers::Workers,
};
use super::{
    convert::{order_error, value_error},
    matches::PyMatch,
    rulesets::Any,
    scenario::Scenario,
    tactics,
};
use crate::{
    files::fresh_seed,
    rules::{
        Match, Refusal, Seed, TeamId,
        tactics::{Order, Tactics, UnitId},
    },
};

/// The part of the package's `Options` that concerns the arrays. It has checked their ranges.
#[derive(FromPyObject)]
struct Layout<'py> {
    scenario: Bound<'py, Scenario>,
    matches: usize,
    threads: Option<usize>,
    view: usize,
    channels: Vec<String>,
    in_bytes: bool,
}

#[pyclass(module = "gridlock._native")]
pub struct Batch {
    options: Py<PyAny>,
    task: Task,
    episodes: Vec<Episode>,
    workers: Workers,
    sizes: Sizes,
    #[pyo3(get)]
    channels: Vec<String>,
    map_bytes: usize,
    /// The latest, copied while Python cannot change them.
    actions: Vec<u32>,
}

/// Only a built-in bot's fault, or the machine's, can stop a batch.
fn failure(why: Refusal) -> PyErr {
    PyRuntimeError::new_err(why.to_string())
}

/// Asks for it all at once. Taken piece by piece, too much would get the process killed.
fn check_memory(bytes: usize) -> PyResult<()> {
    let too_much = |_| PyMemoryError::new_err(format!("that batch needs over {} GiB", bytes >> 30));
    black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).map_err(too_much)
}

#[pymethods]
impl Batch {
    #[new]
    fn new(options: Bound<'_, PyAny>) -> PyResult<Self> {
        let Layout { scenario, matches, threads, view, channels, in_bytes } = options.extract()?;
        // As a field, it would lose its own message.
        let seats = options.getattr("seats")?.extract()?;
        let task =
            Task::new(Arc::clone(scenario.get().rules.tactics()?), &seats, options.extract()?)?;
        let (names, channels): (_, Vec<_>) =
            channels::find(&task.rules, &channels)?.into_iter().unzip();
        let depth = if in_bytes { Depth::Byte } else { Depth::Float };
        let canvas = Canvas::new(&task.rules, &channels, view, depth);
        let (agents, actions) = (task.agents.len(), task.space.size() as usize);
        let sizes = Sizes { matches, agents, view_bytes: canvas.view_bytes(), actions };
        let threads =
            threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get));
        let threads = threads.min(matches);
        // A match has a unit's number for each cell, and a thread a canvas.
        let cells = usize::from(task.rules.grid.width()) * usize::from(task.rules.grid.height());
        check_memory(matches * cells * size_of::<UnitId>() + threads * canvas.size())?;
        Ok(Self {
            options: options.unbind(),
            map_bytes: canvas.map_bytes(),
            workers: Workers::new(threads, Observer::new(&task, canvas)),
            task,
            episodes: Vec::new(),
            sizes,
            channels: names,
            actions: Vec::new(),
        })
    }

    #[getter]
    fn agents(&self) -> Vec<&str> {
        self.task.agents.iter().map(|&id| self.task.rules.name(id)).collect()
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.sizes.actions
    }

    #[getter]
    fn team_count(&self) -> usize {
        self.teams().len()
    }

    /// Without a `seed`, each match is followed by its next, as when it ends.
    fn reset(&mut self, py: Python<'_>, seed: Option<Seed>) -> PyResult<()> {
        let Self { task, episodes, sizes, .. } = self;
        let begin = || -> Result<Vec<_>, _> {
            if seed.is_none() && !episodes.is_empty() {
                return episodes
                    .iter()
                    .map(|episode| task.begin(episode.game.next_seed()))
                    .collect();
            }
            let Seed(first) = seed.unwrap_or_else(fresh_seed);
            (0..sizes.matches as u64).map(|it| task.begin(Seed(first.wrapping_add(it)))).collect()
        };
        self.episodes = py.detach(begin).map_err(failure)?;
        Ok(())
    }

    fn observe(&mut self, py: Python<'_>, mut arrays: Arrays<'_>) -> PyResult<()> {
        self.episode(0)?;
        let Self { task, episodes, workers, sizes, .. } = self;
        let jobs = episodes.iter().zip(arrays.rows(*sizes)?).collect();
        let observe = |observer: &mut Observer, (episode, row): (&Episode, Row<'_>)| {
            show(task, observer, episode.game.now(), row.sight);
            Ok(())
        };
        py.detach(|| workers.run(jobs, observe)).map_err(failure)
    }

    /// If any action is refused, no match is stepped.
    fn step(
        &mut self,
        py: Python<'_>,
        actions: PyReadonlyArray2<'_, i64>,
        mut arrays: Arrays<'_>,
    ) -> PyResult<()> {
        self.episode(0)?;
        self.take_actions(actions.as_slice()?)?;
        let Self { task, episodes, workers, sizes, actions, .. } = self;
        let rows = arrays.rows(*sizes)?;
        let jobs = episodes.iter_mut().zip(actions.chunks_exact(sizes.agents)).zip(rows).collect();
        py.detach(|| {
            workers
                .run(jobs, |observer, ((it, actions), row)| step(task, observer, it, actions, row))
        })
        .map_err(failure)
    }

    /// Fills `maps`, which has a whole map for each match and each team that has agents.
    fn write_maps(
        &mut self,
        py: Python<'_>,
        mut maps: PyReadwriteArrayDyn<'_, u8>,
    ) -> PyResult<()> {
        self.episode(0)?;
        let teams = self.teams();
        let maps = parts(&mut maps, self.sizes.matches * teams.len(), self.map_bytes)?;
        let Self { episodes, workers, .. } = self;
        let sides = episodes.iter().flat_map(|it| teams.iter().map(|&team| (it.game.now(), team)));
        let jobs = sides.zip(maps).collect();
        let write = || {
            workers.run(jobs, |observer, ((game, team), map)| {
                observer.write_map(game, team, map);
                Ok(())
            })
        };
        py.detach(write).map_err(failure)
    }

    fn order<'py>(&self, py: Python<'py>, agent: &str, action: u32) -> PyResult<Bound<'py, PyAny>> {
        let game = self.episode(0)?.game.now();
        let agent = tactics::unit_id(game.rules(), agent)?;
        let order = self.task.space.legal_order(game, agent, action);
        tactics::order(py, game.rules(), order.unwrap_or(Order::hold(agent)))
    }

    fn copy_match(&self, index: usize) -> PyResult<PyMatch> {
        Ok(PyMatch { game: Any::Tactics(self.episode(index)?.game.clone()) })
    }

    fn __setstate__(&mut self, matches: Vec<PyRef<'_, PyMatch>>) -> PyResult<()> {
        let carry_on = |it: &PyRef<'_, PyMatch>| {
            self.task.carry_on(it.game.tactics()?.clone()).map_err(value_error)
        };
        self.episodes = matches.iter().map(carry_on).collect::<PyResult<_>>()?;
        Ok(())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let matches: PyResult<Vec<_>> =
            (0..self.episodes.len()).map(|it| self.copy_match(it)).collect();
        (py.get_type::<Self>(), (&self.options,), matches?).into_bound_py_any(py)
    }
}

impl Batch {
    fn episode(&self, index: usize) -> PyResult<&Episode> {
        self.episodes.get(index).ok_or_else(|| PyRuntimeError::new_err("call `reset` first"))
    }

    /// Those that have agents.
    fn teams(&self) -> Vec<TeamId> {
        let Task { rules, learners, .. } = &self.task;
        let learns = |&team: &TeamId| learners.iter().any(|&(it, _)| rules.header.team(it) == team);
        rules.team_ids().filter(learns).collect()
    }

    fn take_actions(&mut self, given: &[i64]) -> PyResult<()> {
        let (Sizes { matches, agents, .. }, size) = (self.sizes, self.task.space.size());
        let refuse = |index: usize, why: Refusal| match matches {
            1 => order_error(why),
            _ => order_error(format!("in match {index}, {why}")),
        };
        if let Some(wrong) = given.iter().position(|action| !(0..size.into()).contains(action)) {
            let agent = self.task.rules.mention(self.task.agents[wrong % agents]);
            let (action, last) = (given[wrong], size - 1);
            let why =
                format!("{agent} cannot take action {action}: the actions go from 0 to {last}");
            return Err(refuse(wrong / agents, Refusal::new(why)));
        }
        self.actions.clear();
        self.actions.extend(given.iter().map(|&action| action as u32));
        let each = self.episodes.iter().zip(self.actions.chunks_exact(agents));
        for (index, (episode, actions)) in each.enumerate() {
            self.task.check(episode.game.now(), actions).map_err(|why| refuse(index, why))?;
        }
        Ok(())
    }
}

fn step(
    task: &Task,
    observer: &mut Observer,
    episode: &mut Episode,
    actions: &[u32],
    row: Row<'_>,
) -> Result<(), Refusal> {
    task.step(episode, actions, row.feedback)?;
    *row.ended = task.is_over(episode.game.now());
    if let Some(views) = row.final_views
        && *row.ended
    {
        observer.write_views(task, episode.game.now(), views);
        *episode = task.begin(episode.game.next_seed())?;
    }
    show(task, observer, episode.game.now(), row.sight);
    Ok(())
}

fn show(task: &Task, observer: &mut Observer, game: &Match<Tactics>, sight: Sight<'_>) {
    observer.write_views(task, game, sight.views);
    if let Some(masks) = sight.masks {
        observer.write_masks(task, game, masks);
    }
    task.write_active(game, sight.active);
}
