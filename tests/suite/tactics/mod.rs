//! The rules of Tactics.

mod action_space;
mod attacks;
mod dice;
mod good_sense;
mod kinds;
mod movement;
mod orders;
mod plain_movement;
mod properties;
mod random;
mod reactions;
mod routes;
mod search;
mod spells;
mod stances;
mod terrain;
mod triggers;
mod victory;
