//! Putting a script through its paces. `check` calls the function for the script's kind, which
//! fails with the first fault that it meets, and leaves whatever else it notices in the
//! [`Findings`]. Trials are seeded, so a fault comes back each time.

mod drawing;
mod games;
mod layouts;
mod sounds;
mod themes;

use std::collections::BTreeSet;

pub use drawing::{scene, theme};
pub use games::{mode, rule_set};

use crate::script::Warning;

#[derive(Default)]
pub struct Findings {
    /// Each once, however often it came up.
    pub warnings: BTreeSet<Warning>,
    /// The ids of the options that any of its games had.
    pub options: BTreeSet<String>,
    /// The usual words that a theme replaces.
    pub words: BTreeSet<String>,
}

impl Findings {
    pub fn warn(&mut self, message: String) {
        let line = None;
        self.warnings.insert(Warning { line, message });
    }
}
