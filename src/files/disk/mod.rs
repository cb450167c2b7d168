//! Files by their paths: on the system's disk, or in a browser's storage. All that the window reads
//! or writes goes through here.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "system.rs")]
mod backend;

pub use backend::*;
