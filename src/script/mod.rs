//! Lua: finding and loading scripts, the sandbox, and the bindings.

mod api;
mod bundle;
mod catalog;
mod chain;
mod color;
mod data;
mod definition;
mod kind;
pub mod options;
pub use kind::{kind_of, try_library};
mod paint;
mod questions;
mod ranking;
mod referee;
#[cfg(test)]
mod reference;
mod rulebook;
mod runtime;
mod sandbox;
mod scene;
mod screen;
mod settings;
mod shapes;
mod theme;
mod tile;
mod values;
mod view;
mod watch;

pub use api::piece_table;
pub use bundle::Bundle;
pub use catalog::{Catalog, Kind, Source, is_built_in, is_script, tidy_id};
pub use color::Color;
pub use definition::{BlockLook, Hook, Info, MAX_PLAYERS, Opponents};
pub use paint::{Paint, Picture, Role};
pub use ranking::{Column, Figure, Ranking};
pub use referee::{Decision, RefereeScript, Standing};
pub use rulebook::Owner;
pub use runtime::{Pairing, Runtime};
pub use scene::Scene;
pub use screen::{Demo, Mark, Pen, Stage};
pub use theme::{BlockFacts, DEFAULT_THEME, Look, Part, Theme};
pub use tile::{Glyph, Tile};
pub use view::{Attack, Gauge, Outcome, View};
pub use watch::Watcher;

#[cfg(test)]
pub use api::game_members;

#[cfg(test)]
pub fn setting_names() -> Vec<&'static str> {
    crate::text::names(settings::SETTINGS)
}
