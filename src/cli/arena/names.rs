//! Names that tell bots and scenarios apart, even if one is given twice.

/// The most characters of a name that go into a file's.
const LONGEST_IN_FILE: usize = 24;

/// The `names`, with ` (2)` and so on after one that has been used.
pub fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    numbered(names, |name, number| format!("{name} ({number})"))
}

/// The `names` as distinct words that are safe in a file's name on any system. None has a hyphen.
pub fn for_files(names: impl Iterator<Item = String>) -> Vec<String> {
    let plain = names.map(|name| {
        let plain =
            |it: char| if it.is_ascii_alphanumeric() { it.to_ascii_lowercase() } else { '_' };
        name.trim().chars().take(LONGEST_IN_FILE).map(plain).collect()
    });
    numbered(plain, |name, number| format!("{name}_{number}"))
}

fn numbered(
    names: impl Iterator<Item = String>,
    with_number: impl Fn(&str, u32) -> String,
) -> Vec<String> {
    let mut taken = Vec::new();
    for name in names {
        let (mut candidate, mut number) = (name.clone(), 1);
        while taken.contains(&candidate) {
            number += 1;
            candidate = with_number(&name, number);
        }
        taken.push(candidate);
    }
    taken
}
