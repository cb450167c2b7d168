//! Names, as files spell them and as sentences use them.

/// The first name that the table has for `value`.
pub fn name_in<T: PartialEq>(names: &[(&'static str, T)], value: T) -> &'static str {
    let (name, _) = names.iter().find(|(_, named)| *named == value).expect("each has a name");
    name
}

/// `subject` with a `predicate` that is written for the third person: "Blue wins", but "You win".
///
/// Only a pronoun changes the verb. No rule tells "Bandits" from "Atlas".
pub fn clause(subject: &str, predicate: &str) -> String {
    if possessive_pronoun(subject).is_none() {
        return format!("{subject} {predicate}");
    }
    plural_clause(subject, predicate)
}

/// As [`clause`], for all the `subjects` together: "Red, Green and Blue win".
pub fn joint_clause(subjects: &[&str], predicate: &str) -> String {
    match subjects {
        [] => clause("Nobody", predicate),
        [subject] => clause(subject, predicate),
        [most @ .., last] => plural_clause(&format!("{} and {last}", most.join(", ")), predicate),
    }
}

fn plural_clause(subject: &str, predicate: &str) -> String {
    let (verb, rest) = predicate.split_at(predicate.find(' ').unwrap_or(predicate.len()));
    let verb = match verb {
        "is" => "are",
        "has" => "have",
        _ => verb.strip_suffix('s').unwrap_or(verb),
    };
    format!("{subject} {verb}{rest}")
}

/// "Blue's", "Bandits'" or "your", for the middle of a sentence.
#[cfg(any(feature = "client", test))]
pub fn possessive(name: &str) -> String {
    if let Some(possessive) = possessive_pronoun(name) {
        return possessive.into();
    }
    if name.ends_with('s') { format!("{name}'") } else { format!("{name}'s") }
}

/// `None` unless `name` is a pronoun that takes plural verbs.
fn possessive_pronoun(name: &str) -> Option<&'static str> {
    let pronouns = [("you", "your"), ("we", "our"), ("they", "their")];
    pronouns.into_iter().find(|(it, _)| name.eq_ignore_ascii_case(it)).map(|(_, it)| it)
}
