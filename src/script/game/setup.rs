//! What a game is started from. [`Runtime`](super::runtime::Runtime) and the referee load it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::{EngineVersion, Plain};
use crate::script::definition::options::Choices;
use crate::script::find::{Bundle, Provenance};

/// Everything but the tape that a game depends on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub engine: EngineVersion,
    pub bundle: Arc<Bundle>,
    pub provenance: Provenance,
    pub mode: String,
    pub rules: String,
    pub seed: u64,
    pub options: Choices,
    /// Dealt before the randomizer takes over.
    pub pieces: String,
    /// Takes the place of what the mode lays out.
    pub board: Option<Vec<String>>,
    /// What earlier games have left in `game.saved`.
    pub saved: Option<Plain>,
}

impl Setup {
    /// The same game with other scripts.
    pub fn with_bundle(&self, bundle: &Arc<Bundle>) -> Self {
        Self {
            bundle: bundle.clone(),
            ..self.clone()
        }
    }
}
