//! The manual's examples, and the shape of the source.

use std::{fs, path::Path};

use crate::common::{Folder, built_ins};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn page(name: &str) -> String {
    fs::read_to_string(root().join(name)).unwrap()
}

/// The blocks of code in that language.
pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

fn pages() -> Vec<String> {
    let docs = fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    docs.filter(|name| name.ends_with(".md")).chain(["README.md".into()]).collect()
}

/// Applies a `diff` block, whose first line names the file and whose hunks are set apart by `@@`.
fn apply(folder: &Folder, diff: &str) -> String {
    let (heading, hunks) = diff.split_once('\n').unwrap();
    let name = heading.strip_prefix("@@ ").unwrap();
    let mut text = folder.read(name);
    for hunk in hunks.split("@@\n") {
        let without = |sign: char| -> String {
            hunk.split_inclusive('\n')
                .filter(|line| !line.starts_with(sign))
                .map(|line| &line[1..])
                .collect()
        };
        assert_eq!(text.matches(&without('+')).count(), 1, "{hunk}");
        text = text.replace(&without('+'), &without('-'));
    }
    folder.write(name, text);
    name.into()
}

/// The blocks of a page are followed in order. A `ron` block is the file that its first line names,
/// a `diff` block edits one, and a `console` block is a session in which `...` is any output.
#[test]
fn every_example_works_as_shown() {
    let mut examples = 0;
    for text in pages().iter().map(|name| page(name)) {
        let folder = Folder::new();
        for block in text.split("```").skip(1).step_by(2) {
            let (language, block) = block.split_once('\n').unwrap();
            let written = match language {
                "ron" => {
                    let name = block.lines().next().unwrap().strip_prefix("// ").unwrap();
                    folder.write(name, block);
                    name.into()
                }
                "diff" => apply(&folder, block),
                "console" => {
                    examples += run_session(&folder, block);
                    continue;
                }
                _ => continue,
            };
            if !written.ends_with(".orders.ron") {
                assert_eq!(folder.run(&format!("check {written}")).err, "", "{written}");
            }
        }
    }
    assert!(examples >= 7);
}

/// Gives the number of commands.
fn run_session(folder: &Folder, session: &str) -> usize {
    let steps = session.split("$ gridlock ").skip(1);
    for step in steps.clone() {
        let (args, shown) = step.split_once('\n').unwrap();
        let output = folder.run(args).ok();
        let mut parts = shown.split("...").map(str::trim);
        let rest = parts.try_fold(output.as_str(), |rest, part| Some(rest.split_once(part)?.1));
        assert!(rest.is_some(), "`{args}` gives:\n{output}");
    }
    steps.count()
}

#[test]
fn every_link_leads_somewhere() {
    for name in pages() {
        let text = page(&name);
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once(')')?.0))
            .filter(|link| !link.starts_with("http"));
        for link in links {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                root().join(&name)
            } else {
                root().join(&name).with_file_name(file)
            };
            let content = String::from_utf8_lossy(&fs::read(target).expect(link))
                .to_lowercase()
                .replace('`', "")
                .replace('-', " ");
            assert!(
                anchor.is_empty() || content.contains(&format!("# {}\n", anchor.replace('-', " "))),
                "{name}: {link}"
            );
        }
    }
}

#[test]
fn every_built_in_scenario_is_in_the_manual() {
    let playing = page("docs/playing.md");
    for (name, _) in built_ins() {
        // A numbered series is named by its first.
        let name = match name.rsplit_once('-') {
            Some((series, number)) if number.parse::<u32>().is_ok() => format!("{series}-1"),
            _ => name,
        };
        assert!(playing.contains(&format!("`{name}`")), "{name}");
    }
}

fn sources(folder: &Path) -> Vec<String> {
    let read = |path: &Path| {
        // These play whole matches, with the scenarios, bots and engine of later layers.
        if path.ends_with("standing/tests") {
            return Vec::new();
        }
        match path.extension() {
            None => sources(path),
            Some(extension) if extension == "rs" => vec![fs::read_to_string(path).unwrap()],
            Some(_) => Vec::new(),
        }
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn imports_run_one_way_and_the_rules_stay_pure() {
    const LAYERS: [&str; 14] = [
        "grid", "rules", "odds", "standing", "report", "files", "bots", "editor", "referee",
        "engine", "net", "client", "cli", "python",
    ];
    for (place, layer) in LAYERS.iter().enumerate() {
        let sources = sources(&root().join("src").join(layer));
        for line in sources
            .iter()
            .flat_map(|source| source.lines())
            .filter(|line| !line.trim_start().starts_with("//"))
        {
            // As rustfmt lays imports out, a folder follows `crate::` or `crate::{`, or starts a line.
            let names = |later: &&str| {
                let is_listed = line.contains("crate::{") && line.contains(&format!(", {later}::"));
                is_listed
                    || ["crate::", "crate::{"]
                        .iter()
                        .any(|it| line.contains(&format!("{it}{later}::")))
                    || line.starts_with(&format!("    {later}::"))
            };
            assert!(!LAYERS[place + 1..].iter().any(names), "{layer}: {line}");
            let is_impure = ["bevy", "f32", "f64", "std::time", "std::fs", "HashMap"]
                .iter()
                .any(|word| line.contains(word));
            assert!(place > 1 || !is_impure, "{layer}: {line}");
            let reaches_out = ["bevy", "Instant", "SystemTime", "std::fs", "std::net", "thread"]
                .iter()
                .any(|word| line.contains(word));
            assert!(*layer != "referee" || !reaches_out, "{layer}: {line}");
        }
    }
}
