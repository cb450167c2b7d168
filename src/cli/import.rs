//! `gridlock import`

use super::{Console, Failure, args, new};
use crate::{
    editor::{Problem, tiled},
    files::printable,
};

pub fn import(args: &args::Import, console: &mut Console<'_>) -> Result<(), Failure> {
    let imported = tiled::import(&args.map)?;
    let path = args.file.clone().unwrap_or_else(|| args.map.with_extension("ron"));
    let name = new::create(&path, &imported.text)?;
    for warning in &imported.warnings {
        console.tell(format!("warning: {}", printable(warning)));
    }
    for Problem { is_error, title, cause, help, .. } in &imported.problems {
        let help = help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
        console.tell(format!(
            "{}: {title}: {cause}{help}",
            if *is_error { "to mend" } else { "warning" }
        ));
    }
    let next = match (imported.problems.iter().all(|it| !it.is_error), imported.fits_the_window) {
        (true, true) => "Try it with `gridlock play`, or go on in `gridlock edit`",
        (false, true) => "It cannot be played yet: finish it in `gridlock edit`",
        (true, false) => "It is too large for the window: try it with `gridlock run`",
        (false, false) => {
            "It cannot be played yet, and is too large for the editor: finish it as text"
        }
    };
    Ok(writeln!(console.out, "Wrote {name}. {next}.")?)
}
