//! `gridlock join`, without a window.

use std::time::Duration;

use super::{Console, Failure, args};
use crate::{
    bots::{self, BotRng, Strategy},
    files::{Format, fresh_seed, printable, record},
    net::{Guest, Invitation, Link, LinkError, Update},
};

impl args::Join {
    pub fn invitation(&self) -> Invitation {
        Invitation {
            address: self.address.clone(),
            player: self.player.clone(),
            code: self.code.clone(),
            token: self.token.clone(),
        }
    }
}

impl From<LinkError> for Failure {
    fn from(error: LinkError) -> Self {
        match error {
            LinkError::Unreachable(_) => Self::System(error.to_string()),
            _ => Self::input(error),
        }
    }
}

pub fn join<R: Format + Strategy>(
    link: Link,
    args: &args::Join,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let mut guest = Guest::<R>::new(link)?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    loop {
        match guest.poll(Duration::MAX)? {
            Some(Update::Plan { confirmed: false }) => {
                let acting = guest.seat.filter(|&seat| guest.game.acting().any(|it| it == seat));
                if let Some((seat, bot)) = acting.zip(args.bot) {
                    guest.confirm(&bots::decide(
                        bot,
                        guest.game.view(seat),
                        BotRng::new(seed, seat, guest.game.next_turn()),
                    ));
                }
            }
            Some(Update::Turn(_, events)) => console.turn(args.json, &guest.game, &events)?,
            Some(Update::Refused(why)) => {
                return Err(Failure::input(format!("the host refuses the bot's orders: {why}")));
            }
            Some(Update::Reconnecting(why)) => console.tell(format!("reconnecting: {why}")),
            Some(Update::Ended(loaded)) => {
                let path = record::keep(&loaded, args.record.clone())?;
                console.tell(format!("the record is in {}", printable(&path.to_string_lossy())));
                return Ok(());
            }
            _ => {}
        }
    }
}
