//! All that differs between the desktop and a browser. Both have the same items.

#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
mod desktop;

pub use desktop::*;

pub const IS_BROWSER: bool = cfg!(target_family = "wasm");
