//! Copying within and between pictures that are rows of bytes.

use std::sync::atomic::{Ordering, compiler_fence};

/// Fills the `margin` at each end of a `line` with its middle, which may be the shorter, over and over.
pub fn repeat_outwards(line: &mut [u8], margin: usize, middle: usize) {
    for done in (0..margin).step_by(middle) {
        let (length, left, right) =
            (middle.min(margin - done), margin - done, margin + middle + done);
        line.copy_within(margin + middle - length..margin + middle, left - length);
        line.copy_within(margin..margin + length, right);
    }
}

/// Fills `to` with rows of that `length`, which are a `stride` apart in `from`.
#[inline]
pub fn copy_rows(from: &[u8], stride: usize, to: &mut [u8], length: usize) {
    const BLOCK: usize = 16;
    /// Whole blocks, and one more that overlaps them: a call costs more than a short row does.
    fn copy_short<const BLOCKS: usize>(from: &[u8], stride: usize, to: &mut [u8], length: usize) {
        for (from, to) in rows(from, stride, to, length) {
            let mut copy = |start: usize| {
                to[start..][..BLOCK].copy_from_slice(&from[start..][..BLOCK]);
                // Or the compiler stores the blocks backwards, which takes half as long again.
                compiler_fence(Ordering::SeqCst);
            };
            (0..BLOCKS).for_each(|block| copy(block * BLOCK));
            copy(length - BLOCK);
        }
    }
    match length / BLOCK {
        1 => copy_short::<1>(from, stride, to, length),
        2 => copy_short::<2>(from, stride, to, length),
        3 => copy_short::<3>(from, stride, to, length),
        4 => copy_short::<4>(from, stride, to, length),
        5 => copy_short::<5>(from, stride, to, length),
        _ => rows(from, stride, to, length).for_each(|(from, to)| to.copy_from_slice(from)),
    }
}

#[inline(always)]
fn rows<'a>(
    from: &'a [u8],
    stride: usize,
    to: &'a mut [u8],
    length: usize,
) -> impl Iterator<Item = (&'a [u8], &'a mut [u8])> {
    to.chunks_mut(length)
        .enumerate()
        .map(move |(y, to)| (&from[y * stride..][..length], &mut to[..length]))
}
