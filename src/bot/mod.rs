//! A player that presses the same keys as a person, and sees only what a person sees.
//!
//! [`Bot::act`] is called before each step. When a piece appears, `steering` runs the engine itself
//! to find the targets that can really be reached in time. `search` picks one by looking ahead from
//! a `position`, on a `model` of the rules: `flood` lists the places of each later piece, and the
//! `evaluator` values each `line` of play, by `judge`'s weights or a `learned` network. `thinker`
//! does that on another thread, and `outside` leaves it to another program. Where a mode rates
//! places itself, none of that is used: the best of its ratings is taken. An opponent makes the
//! `mistakes` of one of the `levels`. `advice` and `coach` use the same search for a person's sake.

mod advice;
mod attacks;
pub mod coach;
mod crew;
pub mod duel;
mod evaluator;
mod flood;
mod goal;
mod instructions;
mod judge;
mod learned;
mod levels;
mod line;
mod mistakes;
mod model;
mod outside;
mod pace;
mod piece_model;
mod pilot;
mod position;
mod search;
pub mod serve;
mod slots;
mod stack;
mod steering;
mod subprocess;
mod tbp;
#[cfg(test)]
mod tests;
mod thinker;
mod weights;

pub use advice::give_advice;
pub use crew::Crew;
pub use levels::{Strength, difficulty_in_words, option_value};
pub use outside::Outside;
pub use pace::pieces_a_second;
pub use pilot::{Bot, Brain, DEFAULT_DIFFICULTY, DIFFICULTY, MAX_DIFFICULTY};
pub use search::Effort;
#[cfg(feature = "internals")]
pub use {
    learned::training::{Course, Skill, Trainer},
    levels::LEVELS,
    model::Model,
    position::Position,
    weights::{Strategy, WeightSet, Weights},
};
