//! A falling-block engine whose modes are Lua scripts.

mod cli;
mod engine;
mod error;
mod play;
mod script;
mod store;
mod term;
mod text;
mod ui;

pub use cli::run;
pub use engine::Action;
pub use error::Error;
pub use play::{Checksum, Game, Plan, Replay};
pub use script::{Catalog, Outcome};
