//! Builds the folders that are handed out.

mod cargo;
mod notices;
mod web;

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};

const USAGE: &str = "\
usage: cargo xtask web [FOLDER]      the game for a browser, by default in dist/web
       cargo xtask desktop [FOLDER]  the game for this system, by default in dist/desktop";

fn main() -> Result<()> {
    let args: Vec<_> = env::args_os().skip(1).collect();
    let (task, folder) = match &args[..] {
        [task] => (task, root().join("dist").join(task)),
        [task, folder] => (task, PathBuf::from(folder)),
        _ => bail!(USAGE),
    };
    match task.to_str() {
        Some("web") => web::build(&folder)?,
        Some("desktop") => build_for_desktop(&folder)?,
        _ => bail!(USAGE),
    }
    println!("The game is in {}", folder.display());
    Ok(())
}

/// The project's folder. Cargo is asked now, since checkouts that share a target folder share this program.
fn root() -> PathBuf {
    let own = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("Cargo runs this"));
    own.ancestors().nth(2).expect("this is in tools/xtask").into()
}

fn build_for_desktop(folder: &Path) -> Result<()> {
    let program = cargo::build(&["--release"])?;
    write(&folder.join("NOTICES.txt"), notices::of("host-tuple")?.as_bytes())?;
    let copy = folder.join("gridlock").with_extension(env::consts::EXE_EXTENSION);
    fs::copy(program, &copy).with_context(|| format!("cannot write {}", copy.display()))?;
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// What is in a folder, by name.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()));
    let mut paths = entries?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
