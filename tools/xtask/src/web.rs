//! The static folder: the page, and beside it a folder with all that a browser may keep for ever,
//! since its name changes with its contents.

use std::{collections::BTreeMap, env, fs, io::Read, path::Path, process::Command};

use anyhow::{Result, ensure};
use flate2::{Compression, read::GzEncoder};
use wasm_bindgen_cli_support::Bindgen;

use crate::{cargo, entries, name, notices, read, root, write};

const TARGET: &str = "wasm32-unknown-unknown";
const PROGRAM: &str = "gridlock_bg.wasm";
const GAME_FOLDER: &str = "game-";

type Files = BTreeMap<String, Vec<u8>>;

pub fn build(folder: &Path) -> Result<()> {
    check_target()?;
    let mut game = files_in(&root().join("web/game"))?;
    game.extend(bind(&cargo::build(&["--profile", "web", "--target", TARGET])?)?);
    let game_folder = format!("{GAME_FOLDER}{}", hash(&game));

    let mut page = files_in(&root().join("web"))?;
    page.insert("NOTICES.txt".into(), notices::of(TARGET)?.into());
    let index = String::from_utf8_lossy(&page["index.html"])
        .replace("{game}", &game_folder)
        .replace("{bytes}", &game[PROGRAM].len().to_string());
    page.insert("index.html".into(), index.into());
    // Whoever hosts the folder may have named a server in it.
    if folder.join("server.txt").exists() {
        page.remove("server.txt");
    }

    // A tab that is open may still start workers from the build before this one.
    let last_index = fs::read_to_string(folder.join("index.html")).unwrap_or_default();
    eprintln!("Compressing...");
    write_all(&folder.join(&game_folder), &game)?;
    write_all(folder, &page)?;
    for path in entries(folder)? {
        let is_build = name(&path).starts_with(GAME_FOLDER) && path.join(PROGRAM).exists();
        if is_build && name(&path) != game_folder && !last_index.contains(&name(&path)) {
            fs::remove_dir_all(path)?;
        }
    }
    Ok(())
}

/// Without it, the build would fail with a hundred errors.
fn check_target() -> Result<()> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    let printed = rustc.args(["--print", "target-libdir", "--target", TARGET]).output()?.stdout;
    let is_installed = Path::new(String::from_utf8(printed)?.trim()).exists();
    ensure!(is_installed, "Rust cannot build for browsers yet: run `rustup target add {TARGET}`");
    Ok(())
}

fn files_in(folder: &Path) -> Result<Files> {
    let paths = entries(folder)?.into_iter().filter(|path| path.is_file());
    paths.map(|path| Ok((name(&path), read(&path)?))).collect()
}

/// The program as a browser takes it, and the script that joins it to the page.
fn bind(program: &Path) -> Result<Files> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(program).out_name("gridlock").web(true)?.remove_name_section(true);
    let mut bound = bindgen.generate_output()?;
    let script = ("gridlock.js".into(), bound.js().into());
    Ok(Files::from([script, (PROGRAM.into(), bound.wasm_mut().emit_wasm())]))
}

fn hash(files: &Files) -> String {
    let mut hasher = blake3::Hasher::new();
    for (name, bytes) in files {
        hasher.update(name.as_bytes()).update(bytes);
    }
    hasher.finalize().to_hex()[..12].into()
}

/// With compressed copies of the larger ones, for the hosts that look for those.
fn write_all(folder: &Path, files: &Files) -> Result<()> {
    const WORTH_COMPRESSING: usize = 16 << 10;
    for (name, bytes) in files {
        let path = folder.join(name);
        if bytes.len() >= WORTH_COMPRESSING && read(&path).ok().as_ref() != Some(bytes) {
            let brotli = brotli::CompressorReader::new(&bytes[..], 1 << 16, 11, 24);
            write_from(&path.with_added_extension("br"), brotli)?;
            let gzip = GzEncoder::new(&bytes[..], Compression::best());
            write_from(&path.with_added_extension("gz"), gzip)?;
        }
        write(&path, bytes)?;
    }
    Ok(())
}

fn write_from(path: &Path, mut source: impl Read) -> Result<()> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes)?;
    write(path, &bytes)
}
