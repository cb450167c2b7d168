//! The rules of Tactics.

mod attacks;
mod dice;
mod movement;
mod orders;
mod plain_movement;
mod properties;
mod spells;
mod victory;
