//! What the player sees: themes applied, the board, effects, and one file for each screen.

mod announcements;
mod app;
mod arena;
mod bell;
mod board;
mod context;
mod controls;
mod demo;
mod geometry;
mod leaderboard;
mod painter;
mod screen;
pub mod screens;
mod show;
mod skin;
mod widgets;

pub use app::App;
pub use context::Context;
pub use screen::Screen;
#[cfg(feature = "internals")]
pub use {geometry::Size, painter::Painter, show::RunningScene};
