//! Filtering without branches.
//!
//! Whether a unit is blocked or hurt looks random to the processor, and each wrong guess costs more
//! than the work itself. Filtering first leaves loops whose branches it can guess.

const BATCH: usize = u64::BITS as usize;

/// A list that writes down every item that it is offered, and moves on only from those it keeps.
pub struct Sieve<'a, T> {
    room: &'a mut [T],
    length: usize,
}

impl<'a, T> Sieve<'a, T> {
    /// An empty list. Each offer needs one free place in `room`, whether it is kept or not.
    #[inline]
    pub fn new(room: &'a mut [T]) -> Self {
        Self { room, length: 0 }
    }

    /// Gives the place where the item has been written.
    #[inline]
    pub fn push_if(&mut self, keep: bool, item: T) -> &mut T {
        let place = &mut self.room[self.length];
        *place = item;
        self.length += usize::from(keep);
        place
    }

    #[inline]
    pub fn kept(&self) -> &[T] {
        &self.room[..self.length]
    }
}

/// Visits the `items` that pass `test`, in their order and with their indexes. A whole batch of them
/// is tested before any of it is visited.
#[inline]
pub fn for_each_where<T, C>(
    items: &[T],
    context: &mut C,
    test: impl Fn(&C, &T) -> bool,
    mut visit: impl FnMut(&mut C, usize, &T),
) {
    for (first, batch) in (0..).step_by(BATCH).zip(items.chunks(BATCH)) {
        let mut passed =
            batch.iter().rfold(0, |bits, item| 2 * bits + u64::from(test(context, item)));
        while passed != 0 {
            let place = passed.trailing_zeros() as usize;
            visit(context, first + place, &batch[place]);
            passed &= passed - 1;
        }
    }
}
