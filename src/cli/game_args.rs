//! The flags that choose a game, which `play`, `host` and `duel` share.
//!
//! A command makes a [`Plan`] from its mode and `--rules`, and then calls `apply_options` on it.

use clap::Args;

use crate::bot::option_value;
use crate::error::{Error, Result};
use crate::play::Plan;

/// The mode for `host` and `duel` unless another is given.
pub const DEFAULT_BATTLE: &str = "versus";

#[derive(Args, Debug, Default)]
pub struct GameArgs {
    /// The rule set: an id or a .lua file
    #[arg(long, value_name = "RULES")]
    pub rules: Option<String>,
    /// Decides the pieces. A game with a chosen seed sets no record
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Sets one of the mode's options, such as level=5
    #[arg(long = "set", value_name = "OPTION=VALUE")]
    pub options: Vec<String>,
}

impl GameArgs {
    pub fn are_given(&self) -> bool {
        self.rules.is_some() || self.seed.is_some() || !self.options.is_empty()
    }

    /// The id and the value of each `--set`.
    pub fn settings(&self) -> impl Iterator<Item = Result<(&str, &str)>> {
        self.options.iter().map(|setting| {
            setting.split_once('=').ok_or_else(|| {
                Error::usage(format!(
                    "--set takes OPTION=VALUE, such as level=5, not '{setting}'"
                ))
            })
        })
    }

    pub fn apply_options(&self, mut plan: Plan) -> Result<Plan> {
        for setting in self.settings() {
            let (id, value) = setting?;
            let value = option_value(&plan.pairing.mode, id, value)?;
            plan = plan.with_option(id, value)?;
        }
        Ok(plan)
    }
}
