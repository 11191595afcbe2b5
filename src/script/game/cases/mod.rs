//! The Lua side of `moonstack test`.
//!
//! A [`TestFile`] lists its [`Case`]s. Whoever runs one starts its game, and has the runtime begin
//! a [`CaseRun`]: a coroutine in that game's own Lua state. Each time it is resumed it makes
//! [`Progress`], mostly to a [`Request`], whose [`Reply`] goes in with the next resumption.

mod file;
mod messages;
mod run;

pub use file::{Case, TestFile};
pub use messages::{Reply, Request};
pub use run::{CaseRun, Progress};
