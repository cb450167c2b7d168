//! `gridlock import`

use super::{Console, Failure, args, new};
use crate::{editor::tiled, files::printable};

pub fn import(args: &args::Import, console: &mut Console<'_>) -> Result<(), Failure> {
    let imported = tiled::import(&args.map)?;
    let path = args.file.clone().unwrap_or_else(|| args.map.with_extension("ron"));
    let name = new::create(&path, &imported.text)?;
    for warning in &imported.warnings {
        console.tell(format!("warning: {}", printable(warning)));
    }
    let next = match imported.is_playable {
        true => "Try it with `gridlock play`, or go on in `gridlock edit`",
        false => "It cannot be played yet: finish it in `gridlock edit`",
    };
    Ok(writeln!(console.out, "Wrote {name}. {next}.")?)
}
