//! Each reader of outside data, fed with arbitrary bytes. None of these may panic.
//!
//! Each target in `fuzz/targets` calls the public function of its name. Errors are what should
//! come of such input, so they are dropped.

mod files;
mod games;
mod messages;
mod scripts;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

pub use files::{fumen, history, pack, records};
pub use games::{picture, replay, scenario};
#[cfg(unix)]
pub use messages::keys;
pub use messages::{bot, journal, packet, room};
pub use scripts::{mode, sound, theme, wav};

/// A scratch home folder in which `file` has these bytes, for the readers that open files
/// themselves.
fn home_with(file: &str, bytes: &[u8]) -> Option<PathBuf> {
    thread_local!(static HOME: Option<TempDir> = TempDir::new().ok());
    let home = HOME.with(|home| Some(home.as_ref()?.path().to_owned()))?;
    let path = home.join(file);
    fs::create_dir_all(path.parent()?).ok()?;
    fs::write(path, bytes).ok()?;
    Some(home)
}
