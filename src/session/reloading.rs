//! Taking up scripts that are saved while a [`Session`] is on.
//!
//! Call `reload` when files have changed. A game whose script has failed has to go back a frame
//! first, which means playing it again: take its `way_back` to the end, and call `go_back`.

use std::sync::Arc;

use super::Session;
use crate::error::{Error, Result};
use crate::play::Playback;
use crate::script::{Kind, Pairing, Provenance, Setup};
use crate::store::Home;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reload {
    /// There are no new scripts, or none that load.
    Nothing,
    Done,
    MustGoBack,
}

impl Session {
    pub fn reload(&mut self, home: &Home) -> Reload {
        let result = self.try_reload(home);
        self.reload_fault = result.clone().err();
        result.unwrap_or(Reload::Nothing)
    }

    fn try_reload(&mut self, home: &Home) -> Result<Reload> {
        // A continued game keeps the scripts that it was saved with, until they fail.
        let known = match &self.on_disk {
            _ if self.played().fault().is_some() => &self.setup_in_force(),
            Some(seen) => seen,
            None => return Ok(Reload::Nothing),
        };
        if home.catalog.known_id(Kind::Mode, &known.mode).is_err() {
            let mode = &self.game().mode().name;
            return Err(Error::usage(format!(
                "{mode} has been removed; this game goes on"
            )));
        }
        let now = on_disk(known, home)?;
        if now.bundle == known.bundle {
            return Ok(Reload::Nothing);
        }
        if self.played().has_failed_game() {
            return Ok(Reload::MustGoBack);
        }
        self.local.played.reload(&now.bundle)?;
        self.on_disk = Some(now);
        Ok(Reload::Done)
    }

    pub fn way_back(&self) -> Result<Playback> {
        Playback::to_play_on(self.replay())
    }

    /// Goes on from the start of the frame that failed, with the scripts that are on disk now.
    pub fn go_back(&mut self, way_back: Playback, home: &Home) -> Reload {
        self.local.replace_match(way_back.take_over());
        self.on_disk = Some(self.setup_in_force());
        self.reload(home)
    }

    /// Why the scripts that were last saved have not been taken up.
    pub fn reload_fault(&self) -> Option<&Error> {
        self.reload_fault.as_ref()
    }

    pub(super) fn setup_in_force(&self) -> Setup {
        self.game().setup().with_bundle(self.game().bundle())
    }
}

/// This set-up with the scripts that a new game would have.
pub(super) fn on_disk(setup: &Setup, home: &Home) -> Result<Setup> {
    let (_, mut bundle) = Pairing::gather(&home.catalog, &setup.mode, &setup.rules)?;
    bundle.share_with(&setup.bundle);
    Ok(Setup {
        provenance: Provenance::of(&home.catalog, &setup.mode, &setup.rules, &bundle),
        bundle: Arc::new(bundle),
        ..setup.clone()
    })
}
