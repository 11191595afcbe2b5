//! A script's value, as it is kept outside Lua.
//!
//! Blocks' data, messages and what lasts between games are each a [`Plain`]. The engine only
//! carries one about; `script/game/plain.rs` makes it from a Lua value, and back.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// JSON, written so that equal values have equal text. Being flat, one from a file or a packet can
/// be hashed, compared and dropped however deeply it nests.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Plain(Arc<str>);

impl Plain {
    pub fn of(json: &serde_json::Value) -> Self {
        Self(json.to_string().into())
    }

    /// Null if it came from elsewhere and is not JSON.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::from_str(&self.0).unwrap_or_default()
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.0.len()
    }
}
