//! Deciding what to play.

use std::sync::Arc;

use super::game::Game;
use super::matches::Match;
use crate::engine::EngineVersion;
use crate::error::{Error, ErrorKind, Result};
use crate::script::options::{self, Choices};
use crate::script::{Catalog, Info, Kind, Pairing, Setup};

/// The rule set for somebody who has not chosen one.
pub const DEFAULT_RULES: &str = "modern";

/// A mode under a rule set, with a seed and options, from which games can be started.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) pairing: Pairing,
    pub(crate) setup: Setup,
}

impl Plan {
    /// Loads a mode and a rule set by their ids. The seed is 0 and every option has its default.
    ///
    /// # Errors
    /// If either is unknown or broken, or the mode declares that they do not go together.
    pub fn new(catalog: &Catalog, mode: &str, rules: &str) -> Result<Self> {
        let (mode, rules) = (
            catalog.known_id(Kind::Mode, mode)?,
            catalog.known_id(Kind::Rules, rules)?,
        );
        let (pairing, bundle) = Pairing::gather(catalog, &mode, &rules)?;
        if !pairing.mode.fits(&rules) {
            let fitting = fitting_rules(catalog, &pairing.mode).join(", ");
            return Err(Error::usage(format!(
                "mode '{mode}' does not go with rule set '{rules}'; choose from: {fitting}"
            )));
        }
        let options = options::fit(&pairing.mode.options, &Choices::new());
        let setup = Setup {
            engine: EngineVersion::CURRENT,
            bundle: Arc::new(bundle),
            mode,
            rules,
            seed: 0,
            options,
            pieces: String::new(),
            board: None,
        };
        Ok(Self { pairing, setup })
    }

    /// Like [`Self::new`], but under another rule set if the preferred one is gone or does not fit.
    pub(crate) fn preferring(catalog: &Catalog, mode: &str, rules: &str) -> Result<Self> {
        match Self::new(catalog, mode, rules) {
            Err(error) if error.kind() == ErrorKind::Usage => {
                let info = Info::load(catalog, Kind::Mode, &catalog.known_id(Kind::Mode, mode)?)?;
                let fitting = fitting_rules(catalog, &info);
                Self::new(
                    catalog,
                    mode,
                    fitting
                        .iter()
                        .find(|&&id| id == DEFAULT_RULES)
                        .or(fitting.first())
                        .ok_or(error)?,
                )
            }
            other => other,
        }
    }

    /// Sets the seed, which decides the pieces and everything else that is left to chance.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.setup.seed = seed;
        self
    }

    /// Sets an option, as `--set ID=VALUE` does.
    ///
    /// # Errors
    /// If there is no such option, or the value is not one of its choices.
    pub fn with_option(mut self, id: &str, value: impl std::fmt::Display) -> Result<Self> {
        let (id, choice) = options::parse_one(&self.pairing.mode.options, id, &value.to_string())?;
        self.setup.options.insert(id, choice);
        Ok(self)
    }

    /// Takes over whichever of these values are valid here.
    pub(crate) fn with_choices(mut self, wanted: &Choices) -> Self {
        self.setup.options = options::fit(&self.pairing.mode.options, wanted);
        self
    }

    /// Starts a match with as few seats as the mode allows.
    pub(crate) fn fill_seats(&self) -> Result<Match> {
        Match::filled(&self.setup, self.pairing.mode.players.fewest)
    }

    /// Starts a game, at frame 0.
    ///
    /// # Errors
    /// If a script fails while it sets the game up.
    pub fn start(&self) -> Result<Game> {
        Game::new(self.setup.clone())
    }
}

/// A seed for a game for which nobody chose one. It is short enough to note down.
pub fn fresh_seed() -> u64 {
    let clock = || {
        std::time::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos() as u64
    };
    getrandom::u64().unwrap_or_else(|_| clock()) % 1_000_000_000
}

fn fitting_rules<'a>(catalog: &'a Catalog, mode: &Info) -> Vec<&'a str> {
    catalog
        .ids(Kind::Rules)
        .into_iter()
        .filter(|id| mode.fits(id))
        .collect()
}
