//! What a game must define to run on the engine.

use std::fmt::Debug;

use super::{BotKind, Color, Controller, Dice, Roll, Seat, SeatId, TeamId};

/// A validated scenario, and the rules that it is played by.
///
/// A turn goes: [`check`](Self::check) and [`commit`](Self::commit) for each acting seat,
/// [`resolve`](Self::resolve) for each of the [`STAGES`](Self::STAGES), then
/// [`judge`](Self::judge). All of them must be deterministic.
pub trait Ruleset: Sized + Send + Sync + 'static {
    /// The word that opens its scenario files, such as `Tactics`.
    const NAME: &'static str;
    /// Raised when a change to the rules would alter a recorded match.
    const VERSION: u32 = 1;
    /// The steps in which a turn resolves.
    const STAGES: &'static [&'static str] = &["play"];

    /// A position between turns. Every player may see all of it.
    type State: Clone + Send + Sync;
    /// What one seat submits for one turn.
    type Orders: Clone + Debug + PartialEq + Send + Sync;
    /// The committed orders, and whatever else passes from stage to stage. It is kept from turn to
    /// turn, so that its buffers can be used again.
    type Pending: Default + Send + Sync;
    /// Something that happened, and why.
    type Event: Clone + Debug + Send + Sync;

    /// The scenario's name and players.
    fn header(&self) -> &Header;

    /// The position before the first turn.
    fn start(&self) -> Self::State;

    /// Whether `seat` gives orders this turn. Until the match ends, at least one seat must.
    fn acts(&self, state: &Self::State, seat: SeatId) -> bool;

    /// Refuses illegal orders from a seat that acts.
    fn check(
        &self,
        state: &Self::State,
        seat: SeatId,
        orders: &Self::Orders,
    ) -> Result<(), Refusal>;

    /// Takes orders that passed the check.
    fn commit(&self, pending: &mut Self::Pending, seat: SeatId, orders: &Self::Orders);

    /// Carries out the stage with that index. The last one must use up the committed orders.
    fn resolve(
        &self,
        stage: usize,
        state: &mut Self::State,
        pending: &mut Self::Pending,
        dice: Dice,
        events: &mut impl Events<Self::Event>,
    );

    /// Ends the turn, with the result if the match is over.
    fn judge(
        &self,
        state: &mut Self::State,
        events: &mut impl Events<Self::Event>,
    ) -> Option<Outcome>;

    /// Some legal orders for a seat that acts, chosen by calling `roll` as often as needed.
    fn random_orders(
        &self,
        state: &Self::State,
        seat: SeatId,
        roll: &mut impl FnMut() -> Roll,
    ) -> Self::Orders;

    /// Lists the numbers that make up `state`. Records hold their hash, so the list for an
    /// existing scenario must never change.
    fn fingerprint(&self, state: &Self::State, fingerprint: &mut Fingerprint);

    /// The orders of a seat that does nothing, where the rules allow that.
    fn pass(&self) -> Option<Self::Orders> {
        None
    }

    /// Whether `seat` has nothing left to play with, for good. Nobody then has to beat it, or
    /// wait for it to resign.
    fn is_out(&self, _state: &Self::State, _seat: SeatId) -> bool {
        false
    }
}

/// What every scenario says of itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The scenario's title.
    pub name: String,
    /// A briefing; may be empty.
    pub description: String,
    /// The players, in the scenario's order.
    pub seats: Vec<Seat>,
    /// How long a player may plan, if there is a limit.
    pub planning_seconds: Option<u32>,
}

impl Header {
    /// A header with no briefing and no time limit.
    pub fn new(name: impl Into<String>, seats: Vec<Seat>) -> Self {
        Self { name: name.into(), description: String::new(), seats, planning_seconds: None }
    }

    /// Every seat's id, in order.
    pub fn seat_ids(&self) -> impl Iterator<Item = SeatId> + Clone + use<> {
        (0..self.seats.len() as u8).map(SeatId)
    }

    /// Whether any team has more than one seat.
    pub(crate) fn has_allies(&self) -> bool {
        self.seat_ids().any(|a| self.seat_ids().any(|b| a != b && self.team(a) == self.team(b)))
    }

    /// The bot that the scenario asks for in a seat, or else `greedy`.
    pub(crate) fn default_bot(&self, seat: SeatId) -> Controller {
        let preferred = self.seats[seat.index()].preferred.and_then(Controller::bot);
        Controller::Bot(preferred.unwrap_or(BotKind::Greedy))
    }

    /// By seat. A player has the colour that the scenario gives it, or else the one that it is named
    /// after, or else one that nobody has.
    pub(crate) fn colors(&self) -> Vec<Color> {
        let chosen: Vec<_> = self.seats.iter().filter_map(|seat| seat.color).collect();
        let own = |seat: &Seat| {
            let named = Color::NAMES.into_iter().find(|(name, color)| {
                name.eq_ignore_ascii_case(&seat.name) && !chosen.contains(color)
            });
            seat.color.or(named.map(|(_, color)| color))
        };
        let all = Color::NAMES.map(|(_, color)| color).into_iter();
        let mut free = all.filter(|&color| self.seats.iter().all(|seat| own(seat) != Some(color)));
        let color = |seat| own(seat).or_else(|| free.next()).unwrap_or(Color::White);
        self.seats.iter().map(color).collect()
    }

    /// The name of the player in `seat`.
    pub fn player(&self, seat: SeatId) -> &str {
        &self.seats[seat.index()].name
    }

    /// The team of the player in `seat`.
    #[inline]
    pub fn team(&self, seat: SeatId) -> TeamId {
        self.seats[seat.index()].team
    }

    /// The seat of the player called `name`. Letter case matters only between lookalikes.
    pub fn find(&self, name: &str) -> Result<SeatId, Refusal> {
        let loosely = |&seat: &SeatId| self.player(seat).to_lowercase() == name.to_lowercase();
        let exact = self.seat_ids().find(|&seat| self.player(seat) == name);
        exact.or_else(|| self.seat_ids().find(loosely)).ok_or_else(|| {
            let players: Vec<_> = self.seat_ids().map(|seat| self.player(seat)).collect();
            let (name, players) = (name.escape_debug(), players.join(", "));
            Refusal::new(format!("there is no player `{name}`: the players are {players}"))
        })
    }
}

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Nobody, in a draw or a lost solo game.
    pub winners: Vec<SeatId>,
    /// The cause as a `snake_case` word, such as `annihilation`.
    pub reason: &'static str,
}

impl Outcome {
    /// A match that `winners` won for `reason`.
    pub fn new(winners: impl IntoIterator<Item = SeatId>, reason: &'static str) -> Self {
        Self { winners: winners.into_iter().collect(), reason }
    }
}

/// Why an order is illegal, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    /// A refusal for that reason, which starts in lower case and has no full stop.
    #[cold]
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

/// Where the rules report to: a `Vec` keeps the events, and `()` skips making them.
pub trait Events<E> {
    /// False if `emit` does nothing, so that the rules may skip what has no effect but its event.
    #[doc(hidden)]
    const ARE_WANTED: bool = true;

    /// Reports the event that `make` builds.
    fn emit(&mut self, make: impl FnOnce() -> E);
}

impl<E> Events<E> for Vec<E> {
    fn emit(&mut self, make: impl FnOnce() -> E) {
        self.push(make());
    }
}

impl<E> Events<E> for () {
    const ARE_WANTED: bool = false;

    #[inline]
    fn emit(&mut self, _: impl FnOnce() -> E) {}
}

/// The numbers that make up a state, each as four little-endian bytes.
#[derive(Debug)]
pub struct Fingerprint(Vec<u8>);

impl Fingerprint {
    /// Appends `numbers` to the list.
    pub fn add(&mut self, numbers: impl IntoIterator<Item = u32>) {
        self.0.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
    }

    /// The first 16 bytes of the state's BLAKE3 hash, in hexadecimal.
    pub(super) fn of<R: Ruleset>(rules: &R, state: &R::State) -> String {
        let mut fingerprint = Self(Vec::new());
        rules.fingerprint(state, &mut fingerprint);
        blake3::hash(&fingerprint.0).to_hex()[..32].to_owned()
    }
}
