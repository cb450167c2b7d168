//! The NumPy arrays that a batch writes into, cut up by match.

use numpy::{Element, PyReadwriteArrayDyn};
use pyo3::prelude::*;

use super::task::Feedback;
use crate::python::convert::value_error;

/// The package's `Arrays`. Observations come as their bytes.
#[derive(FromPyObject)]
pub struct Arrays<'py> {
    observation_bytes: PyReadwriteArrayDyn<'py, u8>,
    /// Only a batch that starts its matches again has them.
    final_bytes: Option<PyReadwriteArrayDyn<'py, u8>>,
    masks: Option<PyReadwriteArrayDyn<'py, i8>>,
    active: PyReadwriteArrayDyn<'py, bool>,
    rewards: PyReadwriteArrayDyn<'py, f32>,
    terminated: PyReadwriteArrayDyn<'py, bool>,
    truncated: PyReadwriteArrayDyn<'py, bool>,
    won: PyReadwriteArrayDyn<'py, bool>,
    ended: PyReadwriteArrayDyn<'py, bool>,
}

#[derive(Clone, Copy)]
pub struct Sizes {
    pub matches: usize,
    pub agents: usize,
    pub view_bytes: usize,
    pub actions: usize,
}

/// One match's part of each array.
pub struct Row<'a> {
    pub sight: Sight<'a>,
    pub final_views: Option<&'a mut [u8]>,
    pub feedback: Feedback<'a>,
    pub ended: &'a mut bool,
}

/// What agents choose their next actions by.
pub struct Sight<'a> {
    pub views: &'a mut [u8],
    pub masks: Option<&'a mut [i8]>,
    pub active: &'a mut [bool],
}

impl Arrays<'_> {
    pub fn rows(&mut self, sizes: Sizes) -> PyResult<Vec<Row<'_>>> {
        let Sizes { matches, agents, view_bytes, actions } = sizes;
        let mut views = parts(&mut self.observation_bytes, matches, agents * view_bytes)?;
        let finals = self.final_bytes.as_mut().map(|it| parts(it, matches, agents * view_bytes));
        let masks = self.masks.as_mut().map(|it| parts(it, matches, agents * actions));
        let (mut finals, mut masks) = (finals.transpose()?, masks.transpose()?);
        let mut active = parts(&mut self.active, matches, agents)?;
        let mut rewards = parts(&mut self.rewards, matches, agents)?;
        let mut terminated = parts(&mut self.terminated, matches, agents)?;
        let mut truncated = parts(&mut self.truncated, matches, agents)?;
        let mut won = parts(&mut self.won, matches, agents)?;
        let mut ended = parts(&mut self.ended, matches, 1)?;
        let next_row = || {
            Some(Row {
                sight: Sight {
                    views: views.next()?,
                    masks: masks.as_mut().and_then(Iterator::next),
                    active: active.next()?,
                },
                final_views: finals.as_mut().and_then(Iterator::next),
                feedback: Feedback {
                    rewards: rewards.next()?,
                    terminated: terminated.next()?,
                    truncated: truncated.next()?,
                    won: won.next()?,
                },
                ended: ended.next()?.first_mut()?,
            })
        };
        Ok(std::iter::from_fn(next_row).collect())
    }
}

/// So many parts of that `length`.
pub fn parts<'a, T: Element>(
    array: &'a mut PyReadwriteArrayDyn<'_, T>,
    count: usize,
    length: usize,
) -> PyResult<std::slice::ChunksExactMut<'a, T>> {
    match array.as_slice_mut() {
        Ok(all) if all.len() == count * length => Ok(all.chunks_exact_mut(length)),
        _ => Err(value_error("one of the environment's arrays has been resized")),
    }
}
