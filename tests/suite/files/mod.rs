//! Scenario and order files.

mod as_saved;
mod libraries;
#[cfg(target_os = "linux")]
mod limits;
mod messages;
mod mutations;
mod new;
mod pictures;
mod spellings;
mod warnings;
