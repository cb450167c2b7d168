//! Gzip, from memory to memory.

use std::io::{self, ErrorKind, Read as _};

use flate2::{
    Compression,
    read::{GzDecoder, GzEncoder},
};

/// Nearly as small as the slowest level makes it.
pub const QUICKLY: Compression = Compression::new(4);

pub fn pack(bytes: &[u8], level: Compression) -> Vec<u8> {
    let mut packed = Vec::new();
    GzEncoder::new(bytes, level).read_to_end(&mut packed).expect("memory does not fail");
    packed
}

/// Fails with `FileTooLarge` rather than give more than `most` bytes.
pub fn unpack(packed: &[u8], most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if GzDecoder::new(packed).take(most as u64 + 1).read_to_end(&mut bytes)? > most {
        return Err(ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_unpacks_to_the_limit_and_no_further() {
        let packed = pack(&[7; 1000], QUICKLY);
        assert_eq!(unpack(&packed, 1000).unwrap(), [7; 1000]);
        assert_eq!(unpack(&packed, 999).unwrap_err().kind(), ErrorKind::FileTooLarge);
    }
}
