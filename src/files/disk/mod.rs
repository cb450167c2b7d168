//! Files by their paths: on the system's disk, or in a browser's storage. All that the window reads
//! or writes goes through here.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod system;

pub use system::*;
