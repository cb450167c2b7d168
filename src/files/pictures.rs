//! An author's own pictures. A scenario holds only their paths, and plays without them.

use std::path::Path;

use super::{
    checks::tidy,
    diagnostics::brief,
    disk,
    findings::Spot,
    paths::{self, Fault},
};

const EXTENSIONS: [&str; 3] = ["png", "jpg", "jpeg"];
const MAX_MEBIBYTES: u64 = 4;
const MAX_PATH: usize = 200;
const INSIDE: &str = "a picture's path is relative to the scenario, and stays inside its folder";
const STAND_IN: &str = "a built-in picture stands in for it";

impl Spot<'_> {
    /// The path of a picture, whether or not the file is there.
    pub fn picture(&self, name: &str) -> Option<String> {
        let name = self.line(name, MAX_PATH, "a path")?;
        let path = paths::relative(&name)
            .map_err(|fault| self.error_with(fault.explain(&name), INSIDE))
            .ok()?;
        let extension = path.extension().unwrap_or_default();
        if !EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
            self.error_with(
                format!("`{}` is not a PNG or a JPEG", brief(&name)),
                "a picture's name ends in `.png`, `.jpg` or `.jpeg`",
            );
            return None;
        }
        Some(name)
    }

    /// Reports a picture that could not be read from `folder`.
    pub fn look_for_picture(&self, name: &str, folder: &Path) {
        let name = tidy(name);
        match paths::locate(folder, &name) {
            Ok(path) if disk::size(&path) > MAX_MEBIBYTES << 20 => {
                let name = brief(&name);
                let cause = format!("`{name}` is larger than the limit of {MAX_MEBIBYTES} MiB");
                self.warn_with(cause, STAND_IN);
            }
            Ok(_) => {}
            Err(fault @ Fault::LinksOutside) => self.error_with(fault.explain(&name), INSIDE),
            Err(fault) => self.warn_with(fault.explain(&name), STAND_IN),
        }
    }
}

/// The bytes of the picture that a scenario in `folder` calls `name`; `None` if it is absent.
#[cfg(any(feature = "client", test))]
pub fn read_picture(folder: &Path, name: &str) -> Result<Option<Vec<u8>>, super::Error> {
    use std::io::ErrorKind::{NotADirectory, NotFound};

    match paths::locate(folder, name) {
        Ok(path) => super::source::read_bytes(&path, MAX_MEBIBYTES).map(Some),
        Err(Fault::Unreadable(error)) if matches!(error.kind(), NotFound | NotADirectory) => {
            Ok(None)
        }
        Err(fault) => Err(super::Error::new(fault.explain(name))),
    }
}
