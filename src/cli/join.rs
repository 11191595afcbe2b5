//! `moonstack join`

use clap::Args;

use super::seat::SeatArgs;
use crate::error::{Error, Result};
use crate::net::resolve;
use crate::store::{Memory, Paths};
use crate::ui::screens::call;

#[derive(Args, Debug)]
pub struct JoinArgs {
    /// The host: a name, an IPv4 or an IPv6 address, with :PORT if that is not 7460
    address: String,
    /// Comes as a spectator
    #[arg(long, conflicts_with = "bot")]
    watch: bool,
    #[command(flatten)]
    seat: SeatArgs,
}

impl JoinArgs {
    pub fn run(self, paths: Paths) -> Result<()> {
        if self.seat.headless && self.seat.bot.is_none() && !self.watch {
            return Err(Error::usage(
                "nobody can press the keys of a headless seat; add --bot DIFFICULTY or --watch",
            ));
        }
        self.seat.run(paths, false, |cx| {
            let host = resolve(&self.address, cx.home.config.port)?;
            cx.home
                .update(|memory: &mut Memory| memory.address.clone_from(&self.address));
            call(host, self.seat.visitor(self.watch, cx), cx)
        })
    }
}
