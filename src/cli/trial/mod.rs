//! Putting a script through its paces. `check` calls the function for the script's kind, which
//! fails with the first fault that it meets. Trials are seeded, so a fault comes back each time.

mod drawing;
mod games;

pub use drawing::{scene, theme};
pub use games::{mode, rule_set};
