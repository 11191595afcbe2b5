//! Deciding what to play.
//!
//! Make a [`Plan`] from a catalog, give it a seed and options, and start any number of games from
//! it.

use std::fmt::Display;
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use super::game::Game;
use super::matches::Match;
use crate::engine::EngineVersion;
use crate::error::{Error, ErrorKind, Result};
use crate::script::options::{self, Choices};
use crate::script::{Catalog, Info, Kind, Opening, Pairing, Players, Provenance, Setup};

/// The rule set for somebody who has not chosen one.
pub const DEFAULT_RULES: &str = "modern";
/// Seeds that nobody chose stay below this, to be short enough to note down.
const FRESH_SEEDS: u64 = 1_000_000_000;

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
        let mode = catalog.known_id(Kind::Mode, mode)?;
        let rules = catalog.known_id_for(&mode, Kind::Rules, rules)?;
        let (pairing, bundle) = Pairing::gather(catalog, &mode, &rules)?;
        if !pairing.mode.fits(&rules) {
            let fitting = fitting_rules(catalog, &pairing.mode).join(", ");
            return Err(Error::usage(format!(
                "mode '{mode}' does not go with rule set '{rules}'; choose from: {fitting}"
            )));
        }
        let setup = Setup {
            engine: EngineVersion::CURRENT,
            provenance: Provenance::of(catalog, &mode, &rules, &bundle),
            bundle: Arc::new(bundle),
            mode,
            rules,
            seed: 0,
            options: options::fit(&pairing.mode.options, &Choices::new()),
            pieces: String::new(),
            board: None,
            saved: None,
            best: None,
            opening: Opening::default(),
        };
        Ok(Self { pairing, setup })
    }

    /// For a set-up that may have come from another machine. Only its options are put right.
    pub(crate) fn of_setup(mut setup: Setup) -> Result<Self> {
        setup.bundle.check_size()?;
        let pairing = Pairing::of_setup(&setup)?;
        setup.options = options::fit(&pairing.mode.options, &setup.options);
        Ok(Self { pairing, setup })
    }

    /// Like [`Self::new`], but under another rule set if the preferred one is gone or does not fit.
    pub(crate) fn preferring(catalog: &Catalog, mode: &str, rules: &str) -> Result<Self> {
        let refusal = match Self::new(catalog, mode, rules) {
            Err(error) if error.kind() == ErrorKind::Usage => error,
            result => return result,
        };
        let mode = catalog.known_id(Kind::Mode, mode)?;
        let fitting = fitting_rules(catalog, &Info::load(catalog, Kind::Mode, &mode)?);
        let usual = fitting.iter().find(|&&id| id == DEFAULT_RULES);
        let other = usual.or(fitting.first()).ok_or(refusal)?;
        Self::new(catalog, &mode, other)
    }

    /// `mode` and `rules` are ids or paths. Without `rules`, it is `usual` if that fits the mode.
    pub(crate) fn as_typed(
        catalog: &mut Catalog,
        mode: &str,
        rules: Option<&str>,
        usual: &str,
    ) -> Result<Self> {
        let mode = catalog.resolve(Kind::Mode, mode)?;
        let Some(rules) = rules else {
            return Self::preferring(catalog, &mode, usual);
        };
        let rules = catalog.resolve_for(&mode, Kind::Rules, rules)?;
        Self::new(catalog, &mode, &rules)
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
    pub fn with_option(mut self, id: &str, value: impl Display) -> Result<Self> {
        let option = options::find(&self.pairing.mode.options, id)?;
        let choice = option.parse(&value.to_string()).map_err(Error::usage)?;
        self.setup.options.insert(option.id.clone(), choice);
        Ok(self)
    }

    /// Takes over whichever of these values are valid here.
    pub(crate) fn with_choices(mut self, wanted: &Choices) -> Self {
        self.setup.options = options::fit(&self.pairing.mode.options, wanted);
        self
    }

    /// Fails unless it is a battle for so many.
    pub(crate) fn check_seats(&self, seats: usize) -> Result<()> {
        let mode = &self.setup.mode;
        if !self.pairing.mode.is_battle() {
            return Err(Error::usage(format!(
                "mode '{mode}' is for one player; a match needs a battle mode"
            )));
        }
        let Players { fewest, most } = self.pairing.mode.players;
        let takes = match fewest == most {
            true => most.to_string(),
            false => format!("{fewest} to {most}"),
        };
        if !(fewest..=most).contains(&seats) {
            return Err(Error::usage(format!(
                "mode '{mode}' takes {takes} players, not {seats}"
            )));
        }
        Ok(())
    }

    /// Starts a match with as many seats as the mode usually has.
    pub(crate) fn fill_seats(&self) -> Result<Match> {
        Match::filled(&self.setup, self.pairing.mode.usual_seats())
    }

    /// Starts a game, at frame 0.
    ///
    /// # Errors
    /// If a script fails while it sets the game up.
    pub fn start(&self) -> Result<Game> {
        Game::new(self.setup.clone())
    }
}

/// A seed for a game for which nobody chose one.
pub fn fresh_seed() -> u64 {
    let from_clock = |_| UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
    getrandom::u64().unwrap_or_else(from_clock) % FRESH_SEEDS
}

/// Newer built-in ones come late, and then those of other packs, so that adding one does not change
/// what a mode falls back on.
fn fitting_rules<'a>(catalog: &'a Catalog, mode: &Info) -> Vec<&'a str> {
    let mut ids = catalog.ids(Kind::Rules);
    ids.retain(|id| mode.fits(id));
    let own_pack = catalog.pack_of(Kind::Mode, &mode.id);
    ids.sort_by_key(|id| {
        let pack = catalog.pack_of(Kind::Rules, id);
        let is_newer = catalog.is_newer_built_in(&Kind::Rules.key(id));
        (pack.is_some() && pack != own_pack, is_newer)
    });
    ids
}
