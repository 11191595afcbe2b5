//! `moonstack host`

use clap::Args;

use super::game_args::{self, DEFAULT_BATTLE, GameArgs};
use super::seat::SeatArgs;
use crate::error::Result;
use crate::net::own_addresses;
use crate::play::fresh_seed;
use crate::store::Paths;
use crate::ui::screens::open_station;

#[derive(Args, Debug)]
pub struct HostArgs {
    /// A battle mode's id, or a .lua file
    #[arg(long, default_value = DEFAULT_BATTLE)]
    mode: String,
    #[command(flatten)]
    game: GameArgs,
    /// The address to listen on [default: every one]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<String>,
    /// The UDP port; 0 takes any that is free [default: 7460]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// How many seats there are
    #[arg(long, value_name = "N", default_value_t = 2)]
    players: usize,
    #[command(flatten)]
    seat: SeatArgs,
}

impl HostArgs {
    pub fn run(self, paths: Paths) -> Result<()> {
        let serves = self.seat.headless && self.seat.bot.is_none();
        self.seat.run(paths, serves, |cx| {
            let plan = game_args::plan(
                &mut cx.home.catalog,
                &self.mode,
                self.game.rules.as_deref(),
                &cx.home.config.rules,
            )?;
            let plan = self
                .game
                .apply_options(plan.with_seed(self.game.seed.unwrap_or_else(fresh_seed)))?;
            let visitor = self.seat.visitor(serves, cx);
            let place = (
                self.bind.as_deref().unwrap_or(&cx.home.config.bind),
                self.port.unwrap_or(cx.home.config.port),
            );
            let mut station = open_station(plan, self.players, &visitor, place, cx)?;
            if let Some(journal) = station.interrupted_match(true) {
                station.resume(&journal, cx.now)?;
            }
            for address in own_addresses(station.link.address())
                .iter()
                .filter(|_| self.seat.headless)
            {
                super::log(format_args!("listening on {address}"));
            }
            Ok(station)
        })
    }
}
