//! Filtering without branches.
//!
//! Whether a unit moves, attacks or is blocked looks random to the processor, and its wrong guesses
//! would take half of a round's time. Sifting first leaves loops whose branches it can guess.

const BATCH: usize = 128;

/// Visits the `items` that pass `test`, in their order. A whole batch of them is
/// tested before any of it is visited.
#[inline]
pub fn each<T, C>(
    items: &[T],
    context: &mut C,
    test: impl Fn(&C, &T) -> bool,
    mut visit: impl FnMut(&mut C, &T),
) {
    let mut passed = [0_u8; BATCH];
    for batch in items.chunks(BATCH) {
        let mut count = 0;
        for (place, item) in batch.iter().enumerate() {
            passed[count % BATCH] = place as u8;
            count += usize::from(test(context, item));
        }
        for &place in &passed[..count] {
            visit(context, &batch[usize::from(place)]);
        }
    }
}
