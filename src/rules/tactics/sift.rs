//! Filtering without branches.
//!
//! Whether a unit moves, attacks or is blocked looks random to the processor, and its wrong guesses
//! would take half of a round's time. Sifting first leaves loops whose branches it can guess.

const BATCH: usize = 256;

/// Visits all the `items`, in runs of those that pass `test` and of those that do not.
#[inline]
pub fn both<T>(items: &[T], test: impl Fn(&T) -> bool, mut visit: impl FnMut(&T)) {
    let mut sorted = [0_u8; BATCH];
    for batch in items.chunks(BATCH) {
        let mut passed = 0;
        for (place, item) in batch.iter().enumerate() {
            // Written at both ends of the gap, which then closes from one of them.
            sorted[passed % BATCH] = place as u8;
            sorted[(batch.len() + passed - place - 1) % BATCH] = place as u8;
            passed += usize::from(test(item));
        }
        sorted[..batch.len()].iter().for_each(|&place| visit(&batch[usize::from(place)]));
    }
}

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
