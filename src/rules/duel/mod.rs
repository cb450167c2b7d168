//! Duel: a solo fight, without dice, against a zombie that the board itself steers.

mod scenario;
mod solver;
mod turn;

pub use scenario::{Action, Duel, Symbol};
pub(crate) use scenario::{Item, RING, Weapon};
pub use solver::{Solution, TooManyStates};
pub use turn::{Choice, Event, Fight, Move};

use super::{Dice, Events, Fingerprint, Header, Outcome, Refusal, Roll, Ruleset, SeatId};

/// The steps in which a turn resolves.
#[derive(Clone, Copy)]
enum Stage {
    Player,
    Zombie,
}

impl Stage {
    /// In the order of [`Ruleset::STAGES`].
    const ALL: [Self; Duel::STAGES.len()] = [Self::Player, Self::Zombie];
}

impl Ruleset for Duel {
    const NAME: &'static str = "Duel";
    const STAGES: &'static [&'static str] = &["player", "zombie"];

    type State = Fight;
    type Orders = Move;
    type Pending = Option<Move>;
    type Event = Event;

    fn header(&self) -> &Header {
        &self.header
    }

    fn start(&self) -> Fight {
        Fight::new(self)
    }

    fn acts(&self, _: &Fight, _: SeatId) -> bool {
        true
    }

    fn check(&self, fight: &Fight, _: SeatId, step: &Move) -> Result<(), Refusal> {
        self.check_move(fight, *step)
    }

    fn commit(&self, pending: &mut Option<Move>, _: SeatId, step: &Move) {
        *pending = Some(*step);
    }

    fn resolve(
        &self,
        stage: usize,
        fight: &mut Fight,
        pending: &mut Option<Move>,
        _: Dice,
        events: &mut impl Events<Event>,
    ) {
        match Stage::ALL[stage] {
            Stage::Player => {
                if let Some(step) = pending.take() {
                    self.player_acts(fight, step, events);
                }
            }
            Stage::Zombie => self.zombie_acts(fight, events),
        }
    }

    fn judge(&self, fight: &mut Fight, _: &mut impl Events<Event>) -> Option<Outcome> {
        if fight.zombie_hp == 0 {
            Some(Outcome::new([SeatId(0)], "zombie_slain"))
        } else if fight.hp == 0 {
            Some(Outcome::new([], "player_slain"))
        } else if fight.turns_played >= self.turn_limit {
            Some(Outcome::new([], "turn_limit"))
        } else {
            None
        }
    }

    fn random_orders(&self, fight: &Fight, _: SeatId, roll: &mut impl FnMut() -> Roll) -> Move {
        let moves: Vec<Move> = self.moves(fight).collect();
        moves[roll().below(moves.len() as u32) as usize]
    }

    fn fingerprint(&self, fight: &Fight, fingerprint: &mut Fingerprint) {
        fingerprint.add([fight.turns_played, fight.pawn.x.into(), fight.pawn.y.into()]);
        fingerprint.add([fight.distance.into(), fight.hp, fight.zombie_hp]);
        fingerprint.add([fight.grabbed.into(), fight.in_hand.into()]);
        fingerprint.add(fight.shots[..self.weapons.len()].iter().map(|&left| left.into()));
        fingerprint.add(fight.items[..self.items.len()].iter().map(|&left| left.into()));
    }
}
