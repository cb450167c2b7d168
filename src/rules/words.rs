//! Names, as files spell them and as sentences use them.

/// The first name that the table has for `value`.
pub fn name_in<T: PartialEq>(names: &[(&'static str, T)], value: T) -> &'static str {
    let (name, _) = names.iter().find(|(_, named)| *named == value).expect("each has a name");
    name
}
