//! `moonstack join`: takes a seat in somebody else's room, or watches.

use clap::Args;

use super::seat::SeatArgs;
use crate::error::{Error, Result};
use crate::net::{Invitation, Visitor};
use crate::session::headless::Staying;
use crate::session::online;
use crate::store::Paths;

#[derive(Args, Debug)]
pub struct JoinArgs {
    /// The host: a name or an IP address, with :PORT if that is not your own `port` (7460),
    /// and on a server /ROOM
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
        self.seat.run(paths, Staying::ForOneMatch, |home, wake| {
            let invitation = Invitation::resolve(&self.address, home.config.port)?;
            online::remember_address(&self.address, home);
            let visitor = Visitor {
                watches: self.watch,
                ..self.seat.visitor(home)
            };
            online::join(&invitation, visitor, wake)
        })
    }
}
