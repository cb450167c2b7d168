//! `gridlock join`, without a window.

use bevy::tasks::block_on;

use super::{Console, Failure, args};
use crate::{
    bots::{self, Strategy},
    files::{
        Format, fresh_seed, printable,
        record::{self, RecordFile, Storage},
    },
    net::{Guest, Invitation, Link, LinkError, Update},
    referee::Command,
};

impl args::Join {
    pub fn invitation(&self) -> Invitation {
        Invitation {
            address: self.address.clone(),
            player: self.player.clone(),
            code: self.code.clone(),
            token: self.token.clone(),
            key: self.key.clone(),
            name: self.name.clone(),
            is_social: false,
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
    mut record: RecordFile,
    args: &args::Join,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    if let Some(warning) = link.token_warning() {
        console.tell(format!("warning: {warning}"));
    }
    let (mut guest, mut referee) = Guest::<R>::new(link)?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    loop {
        match block_on(guest.next(&mut referee))? {
            Update::Plan => {
                if let (Some(seat), Some(bot)) = (referee.due(), args.bot) {
                    let orders = bots::decide_in_match(bot, referee.game(), seat, seed);
                    referee.command(seat, Command::Confirm(Some(orders))).map_err(|why| {
                        Failure::input(format!("the bot's orders are illegal: {why}"))
                    })?;
                }
            }
            Update::Turn { .. } => {
                referee.play_turn();
                guest.check_turn(&referee)?;
                console.turn(args.json, referee.game(), referee.events())?;
            }
            Update::Resigned(seat) => console.resignation(args.json, referee.game(), seat)?,
            Update::Refused(why) => {
                return Err(Failure::input(format!("the host refuses the bot's orders: {why}")));
            }
            Update::Reconnecting(why) => console.tell(format!("reconnecting: {why}")),
            Update::Ended => {
                record.append(&record::transcript(&**referee.game().rules(), referee.history()))?;
                let path = printable(&record.path().to_string_lossy());
                console.tell(format!("the record is in {path}"));
                return Ok(());
            }
            Update::OwnDraft(_) | Update::Status => {}
        }
    }
}
