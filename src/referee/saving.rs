//! The lines to store, and the way back from them.

use super::{Referee, planning::Readiness};
use crate::files::{
    Format,
    record::{Draft, Loaded, Plans, Recorder},
};

impl<R: Format> Referee<R> {
    /// Carries on with a match, its drafts and confirmations included.
    pub fn resume(loaded: Loaded<R>) -> Self {
        let mut referee = Self::new(loaded.game, loaded.history);
        for Draft { seat, orders, is_confirmed } in loaded.drafts {
            referee.amend(seat, orders);
            if is_confirmed {
                referee.edit(seat).readiness = Readiness::Confirmed;
            }
        }
        referee
    }

    /// Gives `recorder` all that it lacks, with the units' `plans`. Save it before telling anyone.
    pub fn write_to(&self, recorder: &mut Recorder, plans: &Plans) {
        recorder.catch_up(&**self.game.rules(), &self.history, plans);
        // A bot's orders follow from the seed, so it would give the same ones again.
        let drafts = self.game.acting().filter_map(|seat| {
            let plan = &self.plans[seat.index()];
            let is_confirmed = plan.readiness == Readiness::Confirmed;
            if !is_confirmed && !self.has_draft(seat) {
                return None;
            }
            Some(Draft { seat, orders: plan.draft.clone()?, is_confirmed })
        });
        recorder.set_pending(&self.game, self.history.seed(), drafts.collect(), plans);
    }
}
