//! The rules of Tactics.

mod attacks;
mod dice;
mod movement;
mod orders;
mod properties;
mod spells;
mod victory;
