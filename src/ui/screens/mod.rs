//! One file for each screen.

mod congratulations;
mod debug;
mod finish;
mod keys;
mod menu;
mod modes;
mod play;
mod replays;
mod results;
mod scores;
mod session;
mod settings;
mod setup;
mod themes;
mod title;
mod viewer;

pub use menu::Menu;
pub use play::Play;
pub use session::Session;
pub use title::Title;
pub use viewer::Viewer;
