//! `moonstack host`: opens a room here or on a server, or goes on with one that was cut short.

use std::time::Instant;

use clap::Args;

use super::game_args::{DEFAULT_BATTLE, GameArgs};
use super::seat::{SeatArgs, Wake};
use crate::bot::Bot;
use crate::error::Result;
use crate::net::{
    Arrangement, Driver, Errand, Invitation, Resuming, RoomRequest, Visitor, own_addresses,
    room_name,
};
use crate::play::{Plan, fresh_seed};
use crate::session::headless::Staying;
use crate::session::online::{self, Hosting};
use crate::store::{Home, Paths};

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
    /// Asks the router to forward the port (by NAT-PMP or UPnP) for as long as the room is open
    #[arg(long)]
    open_port: bool,
    /// How many seats there are
    #[arg(long, value_name = "N", default_value_t = 2)]
    players: usize,
    /// Opens the room on this server, so that nobody has to reach this machine
    #[arg(long, value_name = "ADDRESS", requires = "room")]
    #[arg(conflicts_with_all = ["bind", "port", "open_port"])]
    on: Option<String>,
    /// The room's name on the server
    #[arg(long, value_name = "NAME", requires = "on")]
    room: Option<String>,
    /// Keeps the room out of the server's list
    #[arg(long, requires = "on")]
    unlisted: bool,
    /// For a server that asks for one before it opens a room
    #[arg(long, value_name = "WORD", requires = "on")]
    server_password: Option<String>,
    #[command(flatten)]
    seat: SeatArgs,
}

impl HostArgs {
    pub fn run(self, paths: Paths) -> Result<()> {
        let staying = if self.is_dedicated() {
            Staying::ForEver
        } else {
            Staying::ForOneMatch
        };
        self.seat
            .run(paths, staying, |home, wake| self.open(home, wake))
    }

    fn is_dedicated(&self) -> bool {
        self.seat.headless && self.seat.bot.is_none()
    }

    fn open(&self, home: &mut Home, wake: Wake) -> Result<Driver> {
        let plan = self.plan(home)?;
        plan.check_seats(self.players)?;
        let owner = Visitor {
            watches: self.is_dedicated(),
            ..self.seat.visitor(home)
        };
        let (Some(server), Some(room)) = (&self.on, &self.room) else {
            return self.open_here(plan, owner, home, wake);
        };
        let room = RoomRequest {
            name: room_name(room)?,
            password: owner.password.clone(),
            is_listed: !self.unlisted,
            arrangement: Arrangement::new(&plan, self.players),
        };
        let server_password = self.server_password.clone().unwrap_or_default();
        let server = Invitation::resolve(server, home.config.port)?;
        online::open_room(
            &server,
            Errand {
                room,
                server_password,
            },
            owner,
            wake,
        )
    }

    fn open_here(&self, plan: Plan, owner: Visitor, home: &Home, wake: Wake) -> Result<Driver> {
        let hosting = Hosting {
            plan,
            seats: self.players,
            owner,
            bind: self.bind.as_ref().unwrap_or(&home.config.bind).clone(),
            port: self.port.unwrap_or(home.config.port),
        };
        let mut driver = online::host(hosting, home, wake, Instant::now())?;
        driver.forward_port(self.open_port)?;
        if let Some((_, journal)) = driver.interrupted_room(Resuming::SameGame) {
            driver.resume(&journal, Instant::now())?;
        }
        if self.seat.headless {
            for address in own_addresses(driver.address()) {
                super::log(format_args!("listening on {address}"));
            }
        }
        Ok(driver)
    }

    fn plan(&self, home: &mut Home) -> Result<Plan> {
        let rules = self.game.rules.as_deref();
        let plan = Plan::as_typed(&mut home.catalog, &self.mode, rules, &home.config.rules)?;
        if self.seat.bot.is_some() {
            Bot::check_mode(&plan.pairing.mode)?;
        }
        let seed = self.game.seed.unwrap_or_else(fresh_seed);
        self.game.apply_options(plan.with_seed(seed))
    }
}
