//! `gridlock replay`

use super::{Console, Failure, args};
use crate::files::{Format, record::Opened};

pub fn replay<R: Format>(
    record: Opened,
    args: &args::Replay,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let loaded = record.play::<R, Failure>(|loaded, played| match played {
        None => Ok(console.opening(args.json, loaded)?),
        Some((_, events)) => Ok(console.turn(args.json, &loaded.game, events)?),
    })?;
    console.warn_if_cut_short(&loaded);
    Ok(())
}
