//! The files that a scenario names. It may be a stranger's, so they must be inside its folder.

use std::{
    io,
    path::{Component, Path, PathBuf},
};

use super::{diagnostics::brief, disk};

/// Why a name leads to no file that may be read.
pub enum Fault {
    Outside,
    LinksOutside,
    Unreadable(io::Error),
    Folder,
    DeviceOrPipe,
}

impl Fault {
    pub fn explain(&self, name: &str) -> String {
        let name = brief(name);
        match self {
            Self::Outside => format!("`{name}` is outside the scenario's folder"),
            Self::LinksOutside => format!("`{name}` is a link to outside the scenario's folder"),
            Self::Unreadable(error) => format!("cannot read `{name}`: {error}"),
            Self::Folder => format!("`{name}` is a folder, not an ordinary file"),
            Self::DeviceOrPipe => format!("`{name}` is a device or a pipe, not an ordinary file"),
        }
    }
}

/// `name` as a path that stays inside a folder, as far as its spelling tells.
pub fn relative(name: &str) -> Result<PathBuf, Fault> {
    // A scenario may come from Windows, or go there.
    let path = PathBuf::from(name.replace('\\', "/"));
    let has_drive = name.get(1..2) == Some(":");
    let deeper = |depth: usize, part| match part {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    };
    if has_drive || path.components().try_fold(0, deeper).is_none() {
        return Err(Fault::Outside);
    }
    Ok(path)
}

/// The path of `name`, if that is an ordinary file inside `folder`.
pub fn locate(folder: &Path, name: &str) -> Result<PathBuf, Fault> {
    let path = folder.join(relative(name)?);
    // The folder of a bare file name is the empty path.
    let real =
        |path: &Path| disk::canonicalize(Path::new(".").join(path)).map_err(Fault::Unreadable);
    let target = real(&path)?;
    if !target.starts_with(real(folder)?) {
        return Err(Fault::LinksOutside);
    }
    if disk::is_dir(&target) {
        return Err(Fault::Folder);
    }
    // Opening a pipe would wait for ever.
    if !disk::is_file(&target) {
        return Err(Fault::DeviceOrPipe);
    }
    Ok(path)
}
