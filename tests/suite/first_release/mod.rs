//! Programs written against the first release, 0.1.0. This folder is never edited.
//!
//! Whatever was written against that release has to keep compiling and working. These programs use
//! all of its public API, so if one of them fails, the library has broken that promise: mend the
//! library. Tests of anything newer belong elsewhere.
//!
//! They leave later releases free to add items, JSON fields and kinds of event, to extend what is
//! `#[non_exhaustive]`, to reword messages, and to change which moves a bot picks.

mod bots;
mod commands;
mod duel;
mod engine;
mod events;
mod examples;
mod files;
mod grid;
mod nim;
mod online;
mod queues;
mod race;
mod reactor;
mod rules;
mod scenarios;
mod signatures;
mod support;
mod tactics;
mod traits;
