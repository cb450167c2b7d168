//! All that differs between the desktop and a browser. Both have the same items.

#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
mod backend;

pub use backend::*;

pub const IS_BROWSER: bool = cfg!(target_family = "wasm");
