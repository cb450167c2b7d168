//! Counts the memory of a match played from flat actions, and its allocations once warm.

mod common;

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use gridlock::rules::tactics::ActionSpace;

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
        let (mut game, drawn) = common::brawl(units, 50);
        let space = ActionSpace::new(game.rules());
        let mut turn = drawn[0].collect(game.rules());
        drawn[0].play_flat(&mut game, &space, &mut turn);
        let warm = ALLOCATIONS.load(Relaxed);
        for round in &drawn[1..] {
            round.play_flat(&mut game, &space, &mut turn);
        }
        let allocations = ALLOCATIONS.load(Relaxed) - warm;
        drop(drawn);
        let bytes = (BYTES.load(Relaxed) - before) / units;
        println!(
            "memory, {units} units: {bytes} bytes a unit with its cells; {allocations} allocations in 49 rounds"
        );
    }
}
