//! Saves a match as it changes.

use std::path::Path;

use bevy::prelude::*;

use super::Game;
use crate::{
    files::{
        Error, Format,
        record::{Loaded, Opened, Plans, RecordFile, Recorder},
    },
    referee::{Referee, Revision},
    rules::Ruleset,
};

pub(super) struct Autosave<R: Ruleset> {
    recorder: Recorder,
    /// [`Referee::write_to`], which not every ruleset has.
    write: fn(&Referee<R>, &mut Recorder, &Plans),
    /// The referee's revision and the plans at the last attempt.
    tried: Option<(Revision, Plans)>,
    /// The length of the history, for as long as the match is not worth a file.
    untouched: Option<usize>,
    failure: Option<Error>,
}

impl<R: Format> Game<R> {
    /// Carries on with a record, and adds to it. The queues, drafts and confirmations are as they
    /// were left.
    pub fn load(record: impl AsRef<Path>) -> Result<Self, Error> {
        let loaded = Opened::file(record.as_ref())?.load()?.with_pending()?;
        let recorder = Recorder::append(record.as_ref(), &loaded)?;
        let mut game = Self::resume(loaded);
        game.save_with(recorder);
        Ok(game)
    }

    /// Records the match in a new file: so far, and from now on at the end of each frame in which
    /// it changes. A file that has anything in it is never overwritten.
    pub fn save_to(&mut self, record: impl AsRef<Path>) -> Result<(), Error> {
        let file = RecordFile::new(record.as_ref().into());
        let mut recorder = Recorder::new(file, &**self.current().rules(), self.referee.history());
        self.referee.write_to(&mut recorder, &self.plans);
        recorder.save()?;
        self.save_with(recorder);
        Ok(())
    }

    pub(crate) fn resume(mut loaded: Loaded<R>) -> Self {
        let plans = std::mem::take(&mut loaded.plans);
        Self::of(Referee::resume(loaded), plans)
    }

    /// Saves from the first order on, so that a match that was only looked at leaves no file.
    pub(crate) fn save_with(&mut self, recorder: Recorder) {
        let untouched = Some(self.referee.history().entries().len());
        let write = Referee::write_to;
        self.autosave = Some(Autosave { recorder, write, tried: None, untouched, failure: None });
    }
}

impl<R: Ruleset> Game<R> {
    /// Why the latest save failed. The next change tries again, with nothing lost.
    pub fn save_error(&self) -> Option<&Error> {
        self.autosave.as_ref()?.failure.as_ref()
    }

    /// Whether anything stores [`plans`](Self::plans), which are not worth writing out otherwise.
    pub(super) fn keeps_plans(&self) -> bool {
        self.autosave.is_some() || self.referee.is_guest()
    }

    fn has_unsaved_changes(&self) -> bool {
        let Some(autosave) = &self.autosave else { return false };
        let is_tried = |(revision, plans): &(_, Plans)| {
            *revision == self.referee.revision() && *plans == self.plans
        };
        !autosave.tried.as_ref().is_some_and(is_tried)
    }

    fn save(&mut self) {
        let Some(autosave) = &mut self.autosave else { return };
        (autosave.write)(&self.referee, &mut autosave.recorder, &self.plans);
        autosave.tried = Some((self.referee.revision(), self.plans.clone()));
        let entries = self.referee.history().entries().len();
        if autosave.untouched != Some(entries) || autosave.recorder.has_work_in_progress() {
            autosave.untouched = None;
            autosave.failure = autosave.recorder.save().err();
        }
    }

    /// Saves for the last time, with the plans in the record itself, and lets go of the file.
    pub(crate) fn close(&mut self) -> Result<(), Error> {
        if let Some(autosave) = &mut self.autosave {
            autosave.recorder.add_plans(&self.plans);
        }
        self.save();
        match self.autosave.take().and_then(|autosave| autosave.failure) {
            Some(failure) => Err(failure),
            None => Ok(()),
        }
    }
}

pub(super) fn save<R: Ruleset>(mut game: If<ResMut<Game<R>>>) {
    if game.has_unsaved_changes() {
        game.save();
    }
}
