//! Tests of what is private to the crate. They load scenarios, which the lower layers cannot.

mod deleting;
mod looks;
