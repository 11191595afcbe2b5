//! What `host` and `join` share: the flags for a seat, and running one with or without a screen.

use std::time::{Duration, Instant};

use clap::Args;

use super::play::{context, with_screens};
use crate::bot::{Bot, Brain, MAX_DIFFICULTY};
use crate::error::Result;
use crate::net::{Phase, Room, Station, Verdict, Visitor, Wish};
use crate::play::Replay;
use crate::store::{Paths, ReplayFolder};
use crate::ui::Context;
use crate::ui::screens::{Online, visitor};

/// The longest that a seat stays for its peers to have the result.
const FAREWELL: Duration = Duration::from_secs(15);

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
    /// Lets the bot play this seat, at a difficulty from 0 to 29
    #[arg(long, value_name = "DIFFICULTY", value_parser = clap::value_parser!(u32).range(0..=i64::from(MAX_DIFFICULTY)))]
    pub bot: Option<u32>,
    /// Uses no screen: logs to standard error, and prints each result as JSON
    #[arg(long)]
    pub headless: bool,
}

impl SeatArgs {
    pub fn visitor(&self, watches: bool, cx: &mut Context) -> Visitor {
        visitor(self.name.as_deref(), &self.password, watches, cx)
    }

    /// `serves` keeps a headless station going after a match.
    pub fn run(
        &self,
        paths: Paths,
        serves: bool,
        open: impl FnOnce(&mut Context) -> Result<Station>,
    ) -> Result<()> {
        let bot = self
            .bot
            .map(|difficulty| Bot::with_brain(Some(difficulty), Brain::ahead(difficulty)));
        if !self.headless {
            return with_screens(paths, None, |cx| {
                Ok(vec![Box::new(Online::new(open(cx)?, bot, cx))])
            });
        }
        // Nobody reads the events, so they are not kept.
        let mut cx = context(paths, None)?.0;
        let station = open(&mut cx)?;
        cx.show_warnings();
        cx.notices
            .iter()
            .for_each(|notice| super::log(&notice.text));
        run_headless(station, bot, serves, &cx.home.paths)
    }
}

fn run_headless(
    mut station: Station,
    mut bot: Option<Bot>,
    serves: bool,
    paths: &Paths,
) -> Result<()> {
    let (mut concluded, mut said) = (None, String::new());
    let mut was_in_match = true;
    loop {
        // At the start, and again if a match has come to nothing.
        let is_in_match = station.node.room().played.is_some();
        if std::mem::replace(&mut was_in_match, is_in_match) && !is_in_match {
            station.node.wish(
                Wish::Ready {
                    is_ready: true,
                    level: None,
                },
                Instant::now(),
            );
            bot.iter_mut().for_each(Bot::reset);
        }
        station.link.wait(station.node.wake_at());
        station.poll(Instant::now(), &mut |game| {
            bot.iter_mut().for_each(|bot| bot.act(game))
        });
        let room = station.node.room_mut();
        room.notices.drain(..).for_each(super::log);
        if let Some(state) = describe(room).filter(|state| *state != said) {
            super::log(&state);
            said = state;
        }
        let is_new = room.verdict != concluded;
        concluded.clone_from(&room.verdict);
        match (concluded.as_ref().filter(|_| is_new), room.closed.take()) {
            (Some(verdict), _) => report(verdict, room, paths)?,
            (None, Some(why)) if serves => super::complain(&why),
            (None, Some(why)) => {
                station.leave(Duration::from_secs(1));
                return Err(why);
            }
            (None, None) => {}
        }
        if concluded.is_some() && !serves {
            station.leave(FAREWELL);
            return Ok(());
        }
    }
}

fn describe(room: &Room) -> Option<String> {
    let played = room.played.as_ref()?;
    match room.phase {
        Phase::Running => Some(format!("round {} is on", played.log.round)),
        Phase::Waiting { seat, .. } => Some(format!("waiting for {}", played.names.get(seat)?)),
        Phase::Paused { seat, .. } => Some(format!("paused by {}", played.names.get(seat)?)),
        Phase::Reconnecting { .. } => Some("no word from the host; trying again".into()),
        Phase::Lobby | Phase::Countdown { .. } | Phase::RoundOver => None,
    }
}

fn report(verdict: &Verdict, room: &Room, paths: &Paths) -> Result<()> {
    let stored = room
        .played
        .as_ref()
        .map(|played| ReplayFolder::recent(paths).add(&Replay::of(played, true)));
    stored
        .and_then(Result::err)
        .iter()
        .for_each(super::complain);
    let Verdict {
        winner,
        rounds,
        rejoins,
        checksum,
    } = verdict;
    super::print(format_args!(
        r#"{{"winner": {}, "rounds": {rounds}, "rejoins": {rejoins}, "checksum": "{checksum}"}}"#,
        serde_json::json!(winner)
    ))
}
