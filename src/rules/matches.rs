//! A match in progress: the one way in which turns are played.

use std::sync::Arc;

use super::{
    Dice, Events, Fingerprint, Outcome, Refusal, Ruleset, SeatId, resigning, words::clause,
};

/// Everything that decides a turn.
#[derive(Debug)]
pub struct Turn<R: Ruleset> {
    /// The orders of the seats that act, in any order.
    pub orders: Vec<(SeatId, R::Orders)>,
    /// The turn's dice.
    pub dice: Dice,
}

impl<R: Ruleset> Clone for Turn<R> {
    fn clone(&self) -> Self {
        Self { orders: self.orders.clone(), dice: self.dice }
    }
}

/// What a seat knows. It has no field for the seed or for anyone's orders.
#[non_exhaustive]
pub struct View<'a, R: Ruleset> {
    /// The scenario.
    pub rules: &'a R,
    /// The position.
    pub state: &'a R::State,
    /// Whose view it is.
    pub seat: SeatId,
}

impl<R: Ruleset> Clone for View<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Ruleset> Copy for View<'_, R> {}

/// A scenario being played.
///
/// ```
/// use gridlock::grid::Cell;
/// use gridlock::rules::{Match, SeatId, Seed, Turn, reactor::Reactor};
///
/// let mut game = Match::new(gridlock::files::load::<Reactor>("reactor")?);
/// let turn = Turn { orders: vec![(SeatId(0), Cell::new(4, 2))], dice: Seed(7).dice(1) };
/// game.play(&turn, &mut ())?;
/// assert_eq!(game.acting().collect::<Vec<_>>(), [SeatId(1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Match<R: Ruleset> {
    rules: Arc<R>,
    state: R::State,
    pending: R::Pending,
    turns_played: u32,
    /// In order, each with the turns that had been played by then.
    resignations: Vec<(SeatId, u32)>,
    outcome: Option<Outcome>,
}

impl<R: Ruleset> Clone for Match<R> {
    fn clone(&self) -> Self {
        Self {
            rules: Arc::clone(&self.rules),
            state: self.state.clone(),
            pending: R::Pending::default(),
            turns_played: self.turns_played,
            resignations: self.resignations.clone(),
            outcome: self.outcome.clone(),
        }
    }
}

impl<R: Ruleset> Match<R> {
    /// The match before its first turn.
    pub fn new(rules: impl Into<Arc<R>>) -> Self {
        let rules = rules.into();
        let (state, pending) = (rules.start(), R::Pending::default());
        Self { rules, state, pending, turns_played: 0, resignations: Vec::new(), outcome: None }
    }

    /// A match that is not over, from its position after so many turns.
    #[cfg(feature = "python")]
    pub(crate) fn at(rules: Arc<R>, state: R::State, turns_played: u32) -> Self {
        Self { state, turns_played, ..Self::new(rules) }
    }

    /// The scenario.
    pub fn rules(&self) -> &Arc<R> {
        &self.rules
    }

    /// The position.
    pub fn state(&self) -> &R::State {
        &self.state
    }

    /// How many turns have been played.
    pub fn turns_played(&self) -> u32 {
        self.turns_played
    }

    /// The number of the turn being planned, from 1.
    pub fn next_turn(&self) -> u32 {
        self.turns_played + 1
    }

    /// The result, once the match is over.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Whether the player in `seat` has given up.
    pub fn has_resigned(&self, seat: SeatId) -> bool {
        self.resigned_after(seat).is_some()
    }

    /// How many turns had been played when `seat` resigned.
    pub(crate) fn resigned_after(&self, seat: SeatId) -> Option<u32> {
        self.resignations.iter().find(|&&(resigned, _)| resigned == seat).map(|&(_, turns)| turns)
    }

    pub(crate) fn resigned(&self) -> impl Iterator<Item = SeatId> {
        self.resignations.iter().map(|&(seat, _)| seat)
    }

    /// Whether a resignation ended the match while a turn was being planned.
    pub(crate) fn ended_between_turns(&self) -> bool {
        self.outcome.is_some()
            && self.resignations.last().is_some_and(|&(_, turns)| turns == self.turns_played)
    }

    pub(crate) fn ends_with_resignation_of(&self, seat: SeatId) -> bool {
        self.ended_between_turns() && self.resigned().last() == Some(seat)
    }

    /// What `seat` knows.
    pub fn view(&self, seat: SeatId) -> View<'_, R> {
        View { rules: &self.rules, state: &self.state, seat }
    }

    /// The seats that give orders this turn.
    pub fn acting(&self) -> impl Iterator<Item = SeatId> {
        let acts = |&seat: &SeatId| self.outcome.is_none() && self.rules.acts(&self.state, seat);
        self.rules.header().seat_ids().filter(acts)
    }

    /// The position's hash, as records hold it.
    pub fn hash(&self) -> String {
        Fingerprint::of(&*self.rules, &self.state)
    }

    /// Refuses orders that `seat` may not give now.
    pub fn check(&self, seat: SeatId, orders: &R::Orders) -> Result<(), Refusal> {
        self.check_not_over()?;
        let player = self.player(seat)?;
        if !self.rules.acts(&self.state, seat) {
            return Err(Refusal::new(clause(player, "has no move this turn")));
        }
        self.rules.check(&self.state, seat, orders)
    }

    /// Plays a whole turn, or refuses it and changes nothing.
    pub fn play(
        &mut self,
        turn: &Turn<R>,
        events: &mut impl Events<R::Event>,
    ) -> Result<(), Refusal> {
        self.commit(turn)?;
        for stage in 0..R::STAGES.len() {
            self.resolve(stage, turn.dice, events);
        }
        self.judge(events);
        Ok(())
    }

    pub(crate) fn check_turn(&self, turn: &Turn<R>) -> Result<(), Refusal> {
        self.check_not_over()?;
        let given = |seat| turn.orders.iter().filter(|(from, _)| *from == seat).count();
        for seat in self.acting() {
            let player = self.rules.header().player(seat);
            match given(seat) {
                0 if self.rules.pass().is_none() => {
                    return Err(Refusal::new(clause(player, "has to move")));
                }
                0 | 1 => {}
                _ => return Err(Refusal::new(format!("{player} gave orders twice"))),
            }
        }
        turn.orders.iter().try_for_each(|(seat, orders)| self.check(*seat, orders))
    }

    pub(crate) fn commit(&mut self, turn: &Turn<R>) -> Result<(), Refusal> {
        self.check_turn(turn)?;
        // Seat by seat, so that not even the order of the events depends on who was quickest.
        for seat in self.rules.header().seat_ids() {
            if let Some((_, orders)) = turn.orders.iter().find(|(from, _)| *from == seat) {
                self.rules.commit(&mut self.pending, seat, orders);
            }
        }
        Ok(())
    }

    pub(crate) fn resolve(&mut self, stage: usize, dice: Dice, events: &mut impl Events<R::Event>) {
        self.rules.resolve(stage, &mut self.state, &mut self.pending, dice, events);
    }

    pub(crate) fn judge(&mut self, events: &mut impl Events<R::Event>) {
        self.outcome = self.rules.judge(&mut self.state, events);
        self.turns_played += 1;
        if !self.resignations.is_empty() {
            self.outcome = match self.outcome.take() {
                Some(verdict) => Some(resigning::review(self, verdict)),
                None => resigning::ending(self, |seat| self.has_resigned(seat)),
            };
        }
    }

    /// Gives up for `seat`, between two turns. Its pieces stay, and it still has to give orders.
    pub(crate) fn resign(&mut self, seat: SeatId) -> Result<(), Refusal> {
        self.check_not_over()?;
        let player = self.player(seat)?;
        if self.has_resigned(seat) || self.rules.is_out(&self.state, seat) {
            return Err(Refusal::new(clause(player, "is out already")));
        }
        self.resignations.push((seat, self.turns_played));
        self.outcome = resigning::ending(self, |seat| self.has_resigned(seat));
        Ok(())
    }

    pub(crate) fn would_end_if_resigned(&self, seat: SeatId) -> bool {
        resigning::ending(self, |it| it == seat || self.has_resigned(it)).is_some()
    }

    fn player(&self, seat: SeatId) -> Result<&str, Refusal> {
        match self.rules.header().seats.get(seat.index()) {
            Some(player) => Ok(&player.name),
            None => Err(Refusal::new(format!("there is no seat {}", seat.0))),
        }
    }

    fn check_not_over(&self) -> Result<(), Refusal> {
        match self.outcome {
            Some(_) => Err(Refusal::new("the match is over")),
            None => Ok(()),
        }
    }
}
