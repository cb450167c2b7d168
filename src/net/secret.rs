//! Codes, tokens, keys and the ids of rooms.

use rand::{TryRng, rngs::SysRng};

use crate::files::Error;

/// Without the letters that look like digits.
pub const ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// 130 bits, which nobody guesses.
pub const TOKEN_LENGTH: usize = 26;
/// The start of a room's id, and one more on a server that has a shard.
pub const ROOM_CODE_LENGTH: usize = 8;

pub fn new(length: usize) -> Result<String, Error> {
    let mut bytes = vec![0; length];
    SysRng
        .try_fill_bytes(&mut bytes)
        .map_err(|error| Error::new(format!("the system has no randomness: {error}")))?;
    let letter = |byte| char::from(ALPHABET.as_bytes()[usize::from(byte) % ALPHABET.len()]);
    Ok(bytes.into_iter().map(letter).collect())
}

/// A secret as it was issued, from how a person may type it: in any case, in groups, and with
/// letters for the digits that they look like.
pub fn normalise(typed: &str) -> String {
    let letters = typed.chars().filter(|&it| it != '-' && !it.is_whitespace());
    let issued = letters.map(|letter| match letter.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    });
    issued.collect()
}

/// A room's id or code, with nothing in it that could lead an address elsewhere.
pub fn for_address(typed: &str) -> String {
    normalise(typed).chars().filter(char::is_ascii_alphanumeric).collect()
}

/// Whether `typed` has the form of a room's code. A host's code is longer.
pub fn is_room_code(typed: &str) -> bool {
    let code = normalise(typed);
    (ROOM_CODE_LENGTH..=ROOM_CODE_LENGTH + 1).contains(&code.len())
        && code.chars().all(|letter| ALPHABET.contains(letter))
}

/// BLAKE3's hashes compare in constant time.
pub fn is_same(secret: &str, offered: &str) -> bool {
    blake3::hash(normalise(secret).as_bytes()) == blake3::hash(normalise(offered).as_bytes())
}
