//! A mode and a rule set at work: the Lua side of one game, and of a battle's referee.

pub mod api;
mod carry;
mod questions;
pub mod referee;
pub mod rulebook;
pub mod runtime;
pub mod setup;
pub mod state;
