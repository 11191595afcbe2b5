//! The Windows console, which reports keys as records and not as bytes.
//!
//! `inbox` stands in for the Unix one, and `system` sets the console up for the `Terminal`. `keys`
//! makes keystrokes of the records, and calls nothing of the system, so its tests run anywhere.

#[cfg(windows)]
mod inbox;
mod keys;
#[cfg(windows)]
pub mod system;

#[cfg(windows)]
pub use inbox::{Inbox, Waker};
