//! Judging a stack by what self-play has taught, where the game is of the usual shape.
//!
//! `features` describes a stack as a few dozen numbered facts, and a `network` turns those into the
//! rows that can be expected from there on. One is for battles, and one for digging. `training`
//! makes both.

mod features;
mod network;
#[cfg(feature = "internals")]
pub mod training;

use std::sync::{Arc, LazyLock};

pub use features::{COLUMNS, Situation};
pub use network::Network;

/// What a row is worth that comes one piece later.
pub const DISCOUNT: f32 = 0.97;
/// The value of having lost, in rows.
pub const DEATH: f32 = -20.0;

/// They are unpacked when they are first needed. A test sees to it that neither is `None`.
type Shipped = LazyLock<Option<Arc<Network>>>;

pub static FOR_BATTLE: Shipped =
    LazyLock::new(|| Network::from_bytes(include_bytes!("battle.weights")).map(Arc::new));
pub static FOR_DIGGING: Shipped =
    LazyLock::new(|| Network::from_bytes(include_bytes!("digging.weights")).map(Arc::new));
