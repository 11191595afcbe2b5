//! A mode under a rule set.
//!
//! [`Pairing::gather`] loads the two from a catalog, to plan a game. The game's runtime loads them
//! again from the bundle that this made.

use std::mem;

use super::setup::Setup;
use crate::error::{Error, Result};
use crate::script::definition::{Definition, Info, Layer};
use crate::script::find::{Bundle, Catalog, Kind};
use crate::script::sandbox::Sandbox;
use crate::text;

#[derive(Clone, Debug, PartialEq)]
pub struct Pairing {
    /// With the rule set's options and blocks added.
    pub mode: Info,
    pub rules: Info,
}

/// The files of each, the most basic first.
pub(super) struct Layers {
    pub rule_set: Vec<Layer>,
    pub mode: Vec<Layer>,
}

impl Pairing {
    /// Collects the scripts that a game needs.
    pub fn gather(catalog: &Catalog, mode: &str, rules: &str) -> Result<(Self, Bundle)> {
        let sandbox = Sandbox::new(Bundle::default(), 0)?;
        let (pairing, _) = Self::load(&sandbox, Some(catalog), mode, rules)?;
        Ok((pairing, sandbox.bundle.take()))
    }

    /// From the scripts that a set-up has brought with it.
    pub fn of_setup(setup: &Setup) -> Result<Self> {
        let sandbox = Sandbox::of_version(Bundle::clone(&setup.bundle), 0, setup.engine)?;
        Ok(Self::load(&sandbox, None, &setup.mode, &setup.rules)?.0)
    }

    pub(super) fn load(
        sandbox: &Sandbox,
        catalog: Option<&Catalog>,
        mode: &str,
        rules: &str,
    ) -> Result<(Self, Layers)> {
        let rule_set = Definition::load(sandbox, catalog, Kind::Rules, rules)?;
        let mode = Definition::load(sandbox, catalog, Kind::Mode, mode)?;
        let layers = Layers {
            rule_set: rule_set.layers,
            mode: mode.layers,
        };
        let pairing = Self::new(mode.info, rule_set.info);
        pairing.check_boards()?;
        Ok((pairing, layers))
    }

    /// Only now, since the options may be the rule set's.
    fn check_boards(&self) -> Result<()> {
        for id in self.mode.records.iter().flat_map(|ranking| &ranking.per) {
            let ids = Vec::from_iter(self.mode.options.iter().map(|option| option.id.as_str()));
            if !ids.contains(&id.as_str()) {
                let why = format!("records: per: {}", text::unknown_choice("option", id, &ids));
                return Err(Error::script(why).within(Kind::Mode.key(&self.mode.id)));
            }
        }
        Ok(())
    }

    /// Where both have an option, a block or a sound of one name, the mode's holds.
    fn new(mut mode: Info, rules: Info) -> Self {
        let own_options = mem::replace(&mut mode.options, rules.options.clone());
        mode.add_options(own_options);
        let own_blocks = mem::replace(&mut mode.blocks, rules.blocks.clone());
        mode.blocks.extend(own_blocks);
        let own_sounds = mem::replace(&mut mode.sounds, rules.sounds.clone());
        mode.sounds.extend(own_sounds);
        Self { mode, rules }
    }
}
