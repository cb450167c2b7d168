//! The drafts that undo and redo go between.

use std::{collections::VecDeque, sync::Arc};

use super::land;
use crate::files::{AnyDraft, Manuscript};

/// The oldest steps go when all of them take more: after some hundreds on the largest map.
const MOST_BYTES: usize = 256 << 20;

/// Most steps share their manuscript. Another comes only with another file's text.
pub type Step = (Arc<Manuscript>, Arc<AnyDraft>);

pub struct History {
    steps: VecDeque<Step>,
    current: usize,
}

impl History {
    pub fn new(start: Step) -> Self {
        Self { steps: [start].into(), current: 0 }
    }

    pub fn current(&self) -> &Step {
        &self.steps[self.current]
    }

    pub fn push(&mut self, step: Step) {
        self.steps.truncate(self.current + 1);
        self.steps.push_back(step);
        let mut bytes: usize = self.steps.iter().map(rough_bytes).sum();
        while bytes > MOST_BYTES && self.steps.len() > 2 {
            bytes -= self.steps.pop_front().map_or(0, |it| rough_bytes(&it));
        }
        self.current = self.steps.len() - 1;
    }

    /// In all the steps that have the current one.
    pub fn replace_manuscript(&mut self, new: Arc<Manuscript>) {
        let old = self.current().0.clone();
        for (manuscript, _) in self.steps.iter_mut().filter(|(it, _)| Arc::ptr_eq(it, &old)) {
            *manuscript = new.clone();
        }
    }

    pub fn can_undo(&self) -> bool {
        self.current > 0
    }

    pub fn can_redo(&self) -> bool {
        self.current + 1 < self.steps.len()
    }

    pub fn undo(&mut self) {
        self.current -= usize::from(self.can_undo());
    }

    pub fn redo(&mut self) {
        self.current += usize::from(self.can_redo());
    }
}

fn rough_bytes((_, draft): &Step) -> usize {
    const OF_THE_REST: usize = 4096;
    const OF_A_PIECE: usize = 160;
    let (width, height) = draft.map().map_or((0, 0), land::size);
    let pieces = match &**draft {
        AnyDraft::Tactics(draft) => draft.players.iter().map(|it| it.units.len()).sum(),
        AnyDraft::Reactor(draft) => draft.atoms.len(),
        AnyDraft::Duel(_) => 0,
    };
    OF_THE_REST + usize::from(width) * usize::from(height) + OF_A_PIECE * pieces
}
