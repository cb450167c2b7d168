//! Connections that have not been let in. They are held to little memory and to few places.

use std::{
    collections::VecDeque,
    sync::{Arc, Weak},
};

use super::listener::Line;

/// Room for a request and a `hello`. A WebSocket's own limit has to suit the largest orders.
pub const MAX_BYTES: usize = 64 << 10;

/// The oldest first. Dropping it puts them all out.
pub struct Strangers {
    lines: VecDeque<Weak<Line>>,
    most: usize,
}

impl Strangers {
    pub fn new(most: usize) -> Self {
        Self { lines: VecDeque::new(), most }
    }

    /// If there are too many, the oldest goes, so that idle connections cannot lock a guest out.
    pub fn add(&mut self, line: &Arc<Line>) {
        self.lines.retain(|line| line.upgrade().is_some_and(|line| !line.is_known()));
        self.lines.push_back(Arc::downgrade(line));
        if self.lines.len() > self.most {
            self.put_out(1);
        }
    }

    fn put_out(&mut self, count: usize) {
        for line in self.lines.drain(..count).filter_map(|line| line.upgrade()) {
            if !line.is_known() {
                line.cut.cancel();
            }
        }
    }
}

impl Drop for Strangers {
    fn drop(&mut self) {
        self.put_out(self.lines.len());
    }
}
