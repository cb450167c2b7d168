//! `gridlock replay`

use super::{Console, Failure, args};
use crate::files::{
    Format,
    record::{Opened, Progress},
};

pub fn replay<R: Format>(
    record: Opened,
    args: &args::Replay,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let loaded = record.play::<R, Failure>(|loaded, progress| {
        match progress {
            Progress::Start => console.opening(args.json, loaded, loaded.seats())?,
            Progress::Turn(events) => console.turn(args.json, &loaded.game, events)?,
            Progress::Resigned(seat) => console.resignation(args.json, &loaded.game, seat)?,
            Progress::Rewound if args.json => {}
            Progress::Rewound => {
                writeln!(
                    console.out,
                    "\nRewound to here, and played on with seed {}.",
                    loaded.seed()
                )?;
            }
        }
        Ok(())
    })?;
    console.warn_if_cut_short(&loaded);
    Ok(())
}
