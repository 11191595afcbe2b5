//! A player that presses the same keys as a person, and sees only what a person sees.
//!
//! For the falling piece, `steering` runs the engine itself to find what can really be reached in time.
//! For the pieces after it, `search` looks ahead on bitboards, with `moves` and `judge`. The program is
//! optimised for size, so their inner functions ask to be inlined.

pub mod duel;
mod judge;
mod model;
mod moves;
mod outside;
mod pilot;
mod search;
pub mod serve;
mod stack;
mod steering;
mod tbp;
#[cfg(test)]
mod tests;
mod thinker;
mod weights;

pub use outside::Outside;
pub use pilot::{Bot, Brain, Crew, DEFAULT_DIFFICULTY, MAX_DIFFICULTY};
pub use search::Effort;
#[cfg(feature = "internals")]
pub use {model::Model, search::Position, weights::Weights};
