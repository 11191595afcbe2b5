//! One file or folder for each screen.
//!
//! A screen is a type that implements `Screen`. A command opens the first ones, and each opens
//! others by returning `Next::push`. The pages of the menu are listed in `menu::pages`.

mod congratulations;
mod guide;
mod history;

mod keys;
mod loading;

mod menu;
mod modes;
mod online;
mod play;
mod replay_list;
mod replays;
mod results;
mod saved_games;
mod scores;
mod settings;
mod setup;
mod themes;
mod title;
mod two_players;
mod versus;
mod viewer;

pub use menu::MenuScreen;
pub use modes::ModesScreen;
pub use online::OnlineScreen;
pub use play::PlayScreen;
pub use title::TitleScreen;
pub use versus::VersusScreen;
pub use viewer::ViewerScreen;
