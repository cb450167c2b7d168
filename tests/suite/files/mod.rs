//! Scenario and order files.

mod as_saved;
#[cfg(target_os = "linux")]
mod limits;
mod messages;
mod mutations;
