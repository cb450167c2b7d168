//! `gridlock replay`

use std::io::Write;

use super::{
    Failure, args,
    output::{Printer, warn_if_cut_short},
};
use crate::files::{Format, record::Opened};

pub fn replay<R: Format>(
    record: Opened,
    args: &args::Replay,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let mut printer = Printer { out, json: args.json };
    let loaded = record.play::<R, Failure>(|loaded, played| match played {
        None => Ok(printer.opening(loaded)?),
        Some((_, events)) => Ok(printer.turn(&loaded.game, events)?),
    })?;
    warn_if_cut_short(&loaded);
    Ok(())
}
