//! How a guest shows that it is the same as last time: it signs the session.
//!
//! A signature is good for one channel only, so a host that poses as another learns nothing that
//! would take a seat there.

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};

use super::keys::{Salt, SessionId};

/// The public key of one player's files at one host. It is another at each host, so that hosts
/// cannot compare notes.
pub type PlayerKey = [u8; 32];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SignedSession {
    key: PlayerKey,
    signature: ([u8; 32], [u8; 32]),
}

impl SignedSession {
    pub fn new(secret: &[u8; 32], salt: Salt, session: &SessionId) -> Self {
        let key = SigningKey::from_bytes(blake3::keyed_hash(secret, &salt).as_bytes());
        let signature = key.sign(session);
        Self {
            key: key.verifying_key().to_bytes(),
            signature: (*signature.r_bytes(), *signature.s_bytes()),
        }
    }

    /// Who signed, if it was this session that they signed.
    pub fn signer(&self, session: &SessionId) -> Option<PlayerKey> {
        let signature = Signature::from_components(self.signature.0, self.signature.1);
        let key = VerifyingKey::from_bytes(&self.key).ok()?;
        key.verify_strict(session, &signature).ok()?;
        Some(self.key)
    }
}
