//! Counts the resolver's memory, and its allocations once warm.

mod common;

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

static BYTES: AtomicUsize = AtomicUsize::new(0);
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call is passed on to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES.fetch_add(layout.size(), Relaxed);
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller keeps the contract of `dealloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn main() {
    for units in [1_000, 10_000, 100_000] {
        let before = BYTES.load(Relaxed);
        let (mut game, turns) = common::brawl(units, 50);
        game.play(&turns[0], &mut ()).unwrap();
        let warm = ALLOCATIONS.load(Relaxed);
        for turn in &turns[1..] {
            game.play(turn, &mut ()).unwrap();
        }
        let allocations = ALLOCATIONS.load(Relaxed) - warm;
        drop(turns);
        let (bytes, budget) =
            (BYTES.load(Relaxed) - before, 200 * units + 32 * game.rules().grid().area());
        println!(
            "memory, {units} units: {} bytes a unit with its cells, {:.2}x the budget; {allocations} allocations in 49 rounds",
            bytes / units,
            bytes as f64 / budget as f64,
        );
    }
}
