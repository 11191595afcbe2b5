//! A mode and a rule set at work: the Lua side of one game, and of a battle's referee.
//!
//! `play::Game` loads a `Runtime` from a `Setup`, and shares a `GameState` with it. It then calls
//! the runtime's hooks, and asks it the `questions` that settings answer. Scripts act on the state
//! through `api`, and on the settings through the `rulebook`.

pub mod api;
mod carry;
pub mod cases;
mod checkpoints;
mod copies;
pub mod hints;
mod lasting;
pub mod overlays;
pub mod pairing;
mod piece_questions;
pub mod plain;
mod questions;
pub mod referee;
pub mod rulebook;
pub mod runtime;
pub mod seats;
pub mod setup;
pub mod state;
