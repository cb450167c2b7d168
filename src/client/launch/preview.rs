//! A scenario before it is played.

use std::path::Path;

use super::check_size;
use crate::{
    client::{
        board::{Canvas, Ground},
        play::{BoardView, Looks, Scene},
    },
    files::{self, Document, Setup},
    rules::Header,
};

/// What the set-up screen shows of a scenario.
pub struct Preview {
    pub ruleset: &'static str,
    pub shelf: &'static str,
    pub header: Header,
    pub ground: Ground,
    pub strengths: Vec<u64>,
    /// Draws the start.
    pub draw: Box<dyn Fn(&mut Canvas) + Send + Sync>,
}

pub fn of<R: BoardView>(
    document: &Document,
    setup: &Setup,
    folder: Option<&Path>,
) -> Result<Preview, files::Error> {
    let rules: R = document.scenario(setup)?;
    check_size(&rules)?;
    let looks = Looks::new(&rules, folder);
    Ok(Preview::new(rules, looks))
}

impl Preview {
    pub fn new<R: BoardView>(rules: R, looks: Looks) -> Self {
        let start = rules.start();
        Self {
            ruleset: R::NAME,
            shelf: rules.shelf(),
            header: rules.header().clone(),
            ground: rules.ground(&looks.pictures),
            strengths: rules.strengths(&start),
            draw: Box::new(move |canvas| rules.draw(&Scene::still(&start, &looks), canvas)),
        }
    }
}
