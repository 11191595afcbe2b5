//! What `host` and `join` share: the flags for a seat, and running one with or without a screen.
//!
//! Each gives [`SeatArgs::run`] the function that opens its socket.

use clap::Args;

use super::play::with_screens;
use crate::bot::{Brain, Strength};
use crate::error::{Error, Result};
use crate::net::{Driver, Verdict, Visitor};
use crate::session::headless::{HeadlessLog, HeadlessSeat, Staying};
use crate::session::online;
use crate::store::{Home, Paths};
use crate::term::StopSignal;
use crate::ui::screens::OnlineScreen;

/// Called on another thread whenever a datagram arrives.
pub type Wake = Box<dyn Fn() + Send>;

#[derive(Args, Debug)]
pub struct SeatArgs {
    /// What the others see; with the same name you get your seat back after a crash
    #[arg(long)]
    name: Option<String>,
    /// Keeps out everybody who does not know it
    #[arg(
        long,
        value_name = "WORD",
        default_value = "",
        hide_default_value = true
    )]
    password: String,
    /// Lets the bot play this seat, at a difficulty from 0 to 29 or a level such as casual
    #[arg(long, value_name = "DIFFICULTY")]
    pub bot: Option<Strength>,
    /// Uses no screen: logs to standard error, and prints each result as JSON
    #[arg(long)]
    pub headless: bool,
}

impl SeatArgs {
    pub fn visitor(&self, home: &mut Home) -> Visitor {
        online::visitor(self.name.as_deref(), &self.password, home)
    }

    /// `staying` is for a headless seat. With a screen, the player decides.
    pub fn run(
        &self,
        paths: Paths,
        staying: Staying,
        open: impl FnOnce(&mut Home, Wake) -> Result<Driver>,
    ) -> Result<()> {
        let bot_at = |strength: Strength| strength.bot(Brain::ahead(strength.difficulty()));
        let bot = self.bot.map(bot_at);
        if !self.headless {
            return with_screens(paths, None, |cx| {
                let wake = Box::new(cx.waker());
                let driver = open(&mut cx.home, wake)?;
                Ok(vec![Box::new(OnlineScreen::new(driver, bot, cx))])
            });
        }
        let stop = StopSignal::catch()?;
        let catalog = paths.catalog();
        let mut home = Home::open(paths, catalog);
        // A headless seat waits at the socket itself.
        let driver = open(&mut home, Box::new(|| {}))?;
        for warning in home.take_warnings() {
            super::log(warning);
        }
        HeadlessSeat::new(driver, bot, staying).run(&home.paths, &stop, &mut StandardStreams)
    }
}

/// Results go to standard output as JSON, and everything else to standard error.
struct StandardStreams;

impl HeadlessLog for StandardStreams {
    fn note(&mut self, line: &str) {
        super::log(line);
    }

    fn complain(&mut self, error: &Error) {
        super::complain(error);
    }

    fn result(&mut self, verdict: &Verdict) -> Result<()> {
        let members = [
            format!(r#""winner": {}"#, serde_json::json!(verdict.winner)),
            format!(r#""rounds": {}"#, verdict.rounds),
            format!(r#""rejoins": {}"#, verdict.rejoins),
            format!(r#""checksum": "{}""#, verdict.checksum),
        ];
        super::print(format_args!("{{{}}}", members.join(", ")))
    }
}
