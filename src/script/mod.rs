//! Lua: finding and loading scripts, the sandbox, and the bindings.

mod api;
mod bundle;
mod catalog;
mod chain;
mod color;
mod data;
mod definition;
pub mod options;
mod questions;
mod ranking;
mod referee;
mod rulebook;
mod runtime;
mod sandbox;
mod settings;
mod shapes;
mod values;
mod view;

pub use api::{LockHandle, piece_table};
pub use bundle::Bundle;
pub use catalog::{Catalog, Kind, Source, is_built_in, is_script, tidy_id};
pub use color::Color;
pub use definition::{BlockLook, Hook, Info, MAX_PLAYERS, Opponents};
pub use ranking::{Column, Figure, Ranking};
pub use referee::{Decision, RefereeScript, Standing};
pub use rulebook::Owner;
pub use runtime::{Pairing, Runtime};
pub use view::{Attack, Gauge, Outcome, View};
