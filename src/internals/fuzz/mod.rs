//! Each reader of outside data, fed with arbitrary bytes. None of these may panic.
//!
//! Each target in `fuzz/targets` calls the public function of its name. Errors are what should
//! come of such input, so they are dropped.

mod files;
mod games;
mod messages;

pub use files::{fumen, pack, records};
pub use games::{picture, replay, scenario};
pub use messages::{packet, room};
