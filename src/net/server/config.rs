//! `server.toml`. `examples/server/server.toml` says what each setting means.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use crate::bot::{DEFAULT_DIFFICULTY, MAX_DIFFICULTY};
use crate::error::{Error, Result};
use crate::net::address::DEFAULT_PORT;
use crate::net::host::{AutoStart, BotThinking, RoomPolicy};
use crate::net::invitation::room_name;
use crate::net::message::{Arrangement, MAX_PEOPLE, Rotation};
use crate::play::{DEFAULT_RULES, Plan, fresh_seed};
use crate::script::{Catalog, MAX_PLAYERS};
use crate::text;

pub const TEMPLATE: &str = include_str!("../../../examples/server/server.toml");
const MAX_SIZE: usize = 1 << 20;
/// What `config.toml` never has.
const OWN_TABLES: [&str; 4] = ["opening", "timeouts", "limits", "room"];
/// A year.
const MOST_SECONDS: u32 = 366 * 24 * 60 * 60;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ServerConfig {
    pub bind: String,
    pub port: u16,
    pub opening: Opening,
    pub timeouts: Timeouts,
    pub limits: Limits,
    #[serde(rename = "room")]
    pub standing: Vec<StandingRoom>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Opening {
    pub who: Openers,
    pub password: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Openers {
    #[default]
    Anybody,
    Password,
    Nobody,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Timeouts {
    pub empty_seconds: u32,
    pub idle_seconds: u32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub rooms: u32,
    pub results_mib: u32,
    pub address: AddressLimits,
    pub room: RoomLimits,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AddressLimits {
    pub rooms: u32,
    pub connections: u32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoomLimits {
    pub people: u32,
    pub bots: u32,
    pub processor_percent: u32,
    pub memory_mib: u32,
    pub journal_mib: u32,
    pub match_minutes: u32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StandingRoom {
    pub name: String,
    mode: String,
    rules: Option<String>,
    options: BTreeMap<String, toml::Value>,
    seats: Option<usize>,
    fewest: u32,
    start_after_seconds: u32,
    auto_start: bool,
    queue: Rotation,
    bots: usize,
    bot_difficulty: u32,
    pub password: String,
    pub listed: bool,
}

impl Default for ServerConfig {
    fn default() -> Self {
        Self {
            bind: String::new(),
            port: DEFAULT_PORT,
            opening: Opening::default(),
            timeouts: Timeouts::default(),
            limits: Limits::default(),
            standing: Vec::new(),
        }
    }
}

impl Default for Timeouts {
    fn default() -> Self {
        Self {
            empty_seconds: 300,
            idle_seconds: 3600,
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            rooms: 500,
            results_mib: 16,
            address: AddressLimits::default(),
            room: RoomLimits::default(),
        }
    }
}

impl Default for AddressLimits {
    fn default() -> Self {
        Self {
            rooms: 8,
            connections: 48,
        }
    }
}

impl Default for RoomLimits {
    fn default() -> Self {
        Self {
            people: 32,
            bots: 7,
            processor_percent: 10,
            memory_mib: 32,
            journal_mib: 8,
            match_minutes: 60,
        }
    }
}

impl Default for StandingRoom {
    fn default() -> Self {
        Self {
            name: String::new(),
            mode: "versus".into(),
            rules: None,
            options: BTreeMap::new(),
            seats: None,
            fewest: 2,
            start_after_seconds: 20,
            auto_start: true,
            queue: Rotation::default(),
            bots: 0,
            bot_difficulty: DEFAULT_DIFFICULTY,
            password: String::new(),
            listed: true,
        }
    }
}

impl ServerConfig {
    /// A server that is set up other than its owner meant must not start, so any fault is an error.
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = text::read_limited(path, MAX_SIZE).map_err(Error::usage);
        let config = bytes.and_then(|bytes| Self::parse(&text::decode(&bytes)));
        config.map_err(|error| error.within(path.display()))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut config: Self = toml::from_str(text).map_err(|error| {
            let before = error
                .span()
                .and_then(|span| text.get(..span.start))
                .unwrap_or_default();
            Error::usage(error.message())
                .within(format_args!("line {}", before.split('\n').count()))
        })?;
        config.check_numbers()?;
        config.check_opening()?;
        config.name_rooms()?;
        Ok(config)
    }

    /// Whether a file of settings is meant for a server, whatever its faults.
    pub fn is_meant_by(text: &str) -> bool {
        let table = text.parse::<toml::Table>().unwrap_or_default();
        OWN_TABLES.iter().any(|&name| table.contains_key(name))
    }

    /// One for each standing room, with its scripts. A path to one is taken from `folder`.
    pub fn arrangements(&self, catalog: &Catalog, folder: &Path) -> Result<Vec<Arrangement>> {
        let arrange = |room: &StandingRoom| {
            room.arrangement(&mut catalog.clone(), folder, &self.limits.room)
                .map_err(|it| it.within(format_args!("room '{}'", room.name)))
        };
        self.standing.iter().map(arrange).collect()
    }

    fn check_numbers(&self) -> Result<()> {
        let Limits {
            rooms,
            results_mib,
            address,
            room,
        } = &self.limits;
        let Timeouts {
            empty_seconds,
            idle_seconds,
        } = self.timeouts;
        check("timeouts.empty_seconds", empty_seconds, 1..=MOST_SECONDS)?;
        check("timeouts.idle_seconds", idle_seconds, 1..=MOST_SECONDS)?;
        check("limits.rooms", *rooms, 0..=10_000)?;
        check("limits.results_mib", *results_mib, 0..=4000)?;
        check("limits.address.rooms", address.rooms, 0..=10_000)?;
        check(
            "limits.address.connections",
            address.connections,
            2..=100_000,
        )?;
        check("limits.room.people", room.people, 2..=MAX_PEOPLE as u32)?;
        check("limits.room.bots", room.bots, 0..=MAX_PLAYERS as u32)?;
        check(
            "limits.room.processor_percent",
            room.processor_percent,
            1..=100,
        )?;
        check("limits.room.memory_mib", room.memory_mib, 4..=1024)?;
        check("limits.room.journal_mib", room.journal_mib, 2..=256)?;
        check("limits.room.match_minutes", room.match_minutes, 1..=180)
    }

    fn check_opening(&self) -> Result<()> {
        match (self.opening.who, self.opening.password.is_empty()) {
            (Openers::Password, true) => Err(Error::usage("opening.password: it cannot be empty")),
            (Openers::Anybody, false) => Err(Error::usage(
                "opening.password is not asked for unless opening.who is \"password\"",
            )),
            _ => Ok(()),
        }
    }

    fn name_rooms(&mut self) -> Result<()> {
        for index in 0..self.standing.len() {
            let name =
                room_name(&self.standing[index].name).map_err(|it| it.within("room.name"))?;
            if self.standing[..index]
                .iter()
                .any(|earlier| earlier.name == name)
            {
                return Err(Error::usage(format!("two rooms are called '{name}'")));
            }
            self.standing[index].name = name;
        }
        Ok(())
    }
}

fn check(setting: &str, value: u32, range: RangeInclusive<u32>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Error::usage(format!(
        "{setting}: it has to be from {least} to {most}, not {value}"
    )))
}

impl RoomLimits {
    pub fn policy(&self) -> RoomPolicy {
        RoomPolicy {
            most_people: self.people as usize,
            most_bots: self.bots as usize,
            bot_thinking: BotThinking::Briefly,
            longest_match: Duration::from_secs(60 * u64::from(self.match_minutes)),
            auto_start: None,
        }
    }
}

impl StandingRoom {
    fn arrangement(
        &self,
        catalog: &mut Catalog,
        folder: &Path,
        limits: &RoomLimits,
    ) -> Result<Arrangement> {
        let plan = self.plan(catalog, folder)?.with_seed(fresh_seed());
        let players = plan.pairing.mode.players;
        let seats = self.seats.unwrap_or(players.most);
        let fewest_people = players.fewest.saturating_sub(self.bots).max(1);
        if self.auto_start && plan.pairing.mode.is_battle() && seats >= fewest_people {
            check(
                "fewest",
                self.fewest,
                fewest_people as u32..=seats.min(MAX_PLAYERS) as u32,
            )?;
        }
        self.check_can_start(seats, limits)?;
        check("start_after_seconds", self.start_after_seconds, 0..=3600)?;
        check("bot_difficulty", self.bot_difficulty, 0..=MAX_DIFFICULTY)?;
        Ok(Arrangement {
            bots: self.bots,
            difficulty: self.bot_difficulty,
            rotation: self.queue,
            ..Arrangement::new(&plan, seats)
        })
    }

    fn check_can_start(&self, seats: usize, limits: &RoomLimits) -> Result<()> {
        let awaited = match self.auto_start {
            true => self.fewest as usize,
            false => seats.saturating_sub(self.bots),
        };
        if awaited <= limits.people as usize {
            return Ok(());
        }
        Err(Error::usage(format!(
            "it waits for {awaited} people, but limits.room.people is {}",
            limits.people
        )))
    }

    fn plan(&self, catalog: &mut Catalog, folder: &Path) -> Result<Plan> {
        let located = |script: &str| match script.ends_with(".lua") {
            true => folder.join(script).display().to_string(),
            false => script.into(),
        };
        let rules = self.rules.as_deref().map(located);
        let mut plan = Plan::as_typed(
            catalog,
            &located(&self.mode),
            rules.as_deref(),
            DEFAULT_RULES,
        )?;
        for (id, value) in &self.options {
            plan = match value.as_str() {
                Some(words) => plan.with_option(id, words)?,
                None => plan.with_option(id, value)?,
            };
        }
        Ok(plan)
    }

    pub fn auto_start(&self) -> Option<AutoStart> {
        self.auto_start.then_some(AutoStart {
            fewest: self.fewest as usize,
            wait: Duration::from_secs(self.start_after_seconds.into()),
        })
    }
}
