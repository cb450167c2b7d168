//! Filtering without branches.
//!
//! Whether a unit is blocked or hurt looks random to the processor, and each wrong guess costs more
//! than the work itself. Filtering first leaves loops whose branches it can guess.

const BATCH: usize = 256;

/// Visits the indexes below `count` that pass `test`, in their order. A whole batch of them is
/// tested before any of it is visited.
#[inline]
pub fn for_each_where<C>(
    count: usize,
    context: &mut C,
    test: impl Fn(&C, usize) -> bool,
    mut visit: impl FnMut(&mut C, usize),
) {
    let mut passed = [0_u8; BATCH];
    for first in (0..count).step_by(BATCH) {
        let mut length = 0;
        for place in 0..BATCH.min(count - first) {
            passed[length % BATCH] = place as u8;
            length += usize::from(test(context, first + place));
        }
        for &place in &passed[..length] {
            visit(context, first + usize::from(place));
        }
    }
}
