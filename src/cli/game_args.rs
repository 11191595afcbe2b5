//! The flags that choose a game.

use clap::Args;

use crate::error::{Error, Result};
use crate::play::Plan;
use crate::script::{Catalog, Kind};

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
    pub fn apply_options(&self, plan: Plan) -> Result<Plan> {
        self.options
            .iter()
            .try_fold(plan, |plan, pair| match pair.split_once('=') {
                Some((id, value)) => plan.with_option(id, value),
                None => Err(Error::usage(format!(
                    "--set takes OPTION=VALUE, such as level=5, not '{pair}'"
                ))),
            })
    }
}

/// `mode` and `rules` are ids or paths. Without `rules`, it is `usual` if that fits the mode.
pub fn plan(catalog: &mut Catalog, mode: &str, rules: Option<&str>, usual: &str) -> Result<Plan> {
    let mode = catalog.resolve(Kind::Mode, mode)?;
    match rules
        .map(|rules| catalog.resolve(Kind::Rules, rules))
        .transpose()?
    {
        Some(rules) => Plan::new(catalog, &mode, &rules),
        None => Plan::preferring(catalog, &mode, usual),
    }
}
