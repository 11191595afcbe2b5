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
    pub opening: Opening,
    /// What earlier games have left in `game.saved`.
    pub saved: Option<Plain>,
    /// `game.state` at the end of the best game so far, in a mode that races it.
    pub best: Option<Plain>,
}

/// What a position has besides its board and its pieces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    pub held: Option<u8>,
    /// Where the first piece is, if not where it appears: its columns and rows from 0, in order.
    pub cells: Vec<(u8, u8)>,
    pub combo: u32,
    /// The last clear was of four rows or a spin.
    pub streak: bool,
    /// Rows of garbage.
    pub waiting: u32,
}

impl Setup {
    /// Whether it starts from a position of its own, and not from the mode's.
    pub fn is_laid_out(&self) -> bool {
        self.board.is_some() || !self.pieces.is_empty()
    }

    /// Only the scripts, the seed and the options, which is all that a room takes from a guest.
    pub fn without_position(self) -> Self {
        Self {
            engine: EngineVersion::CURRENT,
            pieces: String::new(),
            board: None,
            opening: Opening::default(),
            saved: None,
            best: None,
            ..self
        }
    }

    /// The same game with other scripts.
    pub fn with_bundle(&self, bundle: &Arc<Bundle>) -> Self {
        Self {
            bundle: bundle.clone(),
            ..self.clone()
        }
    }
}
