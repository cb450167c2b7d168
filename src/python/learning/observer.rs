//! Writes what the agents of one match see and may do.

use super::{canvas::Canvas, task::Task};
use crate::rules::{
    Match, TeamId,
    tactics::{Masks, Tactics},
};

/// Each thread has its own, and uses it for match after match.
#[derive(Clone)]
pub struct Observer {
    canvas: Canvas,
    masks: Masks,
}

impl Observer {
    pub fn new(task: &Task, canvas: Canvas) -> Self {
        Self { canvas, masks: Masks::new(&task.rules, &task.space) }
    }

    /// An agent that is off the map sees nothing.
    pub fn write_views(&mut self, task: &Task, game: &Match<Tactics>, views: &mut [u8]) {
        let size = self.canvas.view_bytes();
        self.canvas.set_up(game);
        for (seat, places) in &task.learners {
            self.canvas.paint(game, task.rules.header.team(*seat));
            let views = views[places.start * size..].chunks_exact_mut(size);
            for (&agent, view) in task.agents[places.clone()].iter().zip(views) {
                match game.state().unit(agent) {
                    Some(unit) => self.canvas.cut_view(unit.at, view),
                    None => view.fill(0),
                }
            }
        }
    }

    pub fn write_masks(&mut self, task: &Task, game: &Match<Tactics>, masks: &mut [i8]) {
        let masks = masks.chunks_exact_mut(task.space.size() as usize);
        for (&agent, mask) in task.agents.iter().zip(masks) {
            self.masks.write(&task.space, game, agent, mask);
        }
    }

    /// The whole map, as `team` sees it.
    pub fn write_map(&mut self, game: &Match<Tactics>, team: TeamId, map: &mut [u8]) {
        self.canvas.set_up(game);
        self.canvas.paint(game, team);
        self.canvas.cut_map(map);
    }
}
