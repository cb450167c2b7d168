//! The notices of all that is built into the game. They are taken from every folder of each crate,
//! because fonts and C libraries have theirs beside them, under other terms than their crate.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write as _,
    path::{Path, PathBuf},
};

use anyhow::Result;
use serde::Deserialize;

use crate::{cargo, entries, name, read};

const HEAD: &str = "\
Gridlock is built with the software and the fonts listed here. The fonts are Noto Sans (in the crate
notosans), Inter (ttf-inter) and DejaVu Sans Mono (dejavu). Rust's standard library, by the Rust
Project Developers, is under MIT OR Apache-2.0. After the list come the texts of all the licences. A
crate that brings no text of its own is under the usual text of the licence named, and its copyright is
with the authors named.
";
const RULE: &str =
    "--------------------------------------------------------------------------------";

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    authors: Vec<String>,
    repository: Option<String>,
    /// `None` for the project's own.
    source: Option<String>,
    manifest_path: PathBuf,
}

pub fn of(target: &str) -> Result<String> {
    let tree = ["tree", "--edges", "normal,no-proc-macro", "--prefix", "none"];
    let tree = cargo::run(&tree, &["--target", target])?;
    let used: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata =
        cargo::run(&["metadata", "--format-version", "1"], &["--filter-platform", target])?;
    let Metadata { packages } = serde_json::from_str(&metadata)?;

    let mut notices = String::from(HEAD);
    let mut texts = BTreeMap::<String, BTreeSet<&str>>::new();
    for package in &packages {
        let title = format!("{} v{}", package.name, package.version);
        if package.source.is_none() || !used.contains(title.as_str()) {
            continue;
        }
        let terms = package.license.as_deref().unwrap_or("see its text below");
        writeln!(notices, "\n{title}: {terms}")?;
        for line in package.authors.iter().chain(&package.repository) {
            writeln!(notices, "    {line}")?;
        }
        for file in licence_files(&package.manifest_path.with_file_name(""))? {
            let text = String::from_utf8_lossy(&read(&file)?).replace("\r\n", "\n");
            texts.entry(text.trim().into()).or_default().insert(&package.name);
        }
    }
    for (text, crates) in texts {
        let crates = Vec::from_iter(crates).join(", ");
        writeln!(notices, "\n{RULE}\nFrom {crates}:\n\n{text}")?;
    }
    // Most hosts name no encoding for a text, and a browser then goes by this mark.
    Ok(format!("\u{feff}{notices}"))
}

fn licence_files(folder: &Path) -> Result<Vec<PathBuf>> {
    const STARTS: [&str; 6] = ["license", "licence", "copying", "copyright", "notice", "unlicense"];
    let mut files = Vec::new();
    for path in entries(folder)? {
        let name = name(&path).to_lowercase();
        let is_licence = STARTS.iter().any(|start| name.starts_with(start));
        if path.is_dir() && is_licence {
            files.extend(entries(&path)?.into_iter().filter(|it| it.is_file()));
        } else if path.is_dir() {
            files.extend(licence_files(&path)?);
        } else if is_licence && !name.ends_with(".rs") {
            files.push(path);
        }
    }
    Ok(files)
}
