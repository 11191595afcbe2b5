//! What a room plays: its mode, rule set and options.
//!
//! The room asks [`RoomRules`] to describe them for the lobby, and for the entrants of each match.

use super::seats::{RoomSeat, Seats};
use crate::error::{Error, Result};
use crate::net::host::journal::OpenedAs;
use crate::net::message::{LevelRange, LobbyPlayer, LobbyState};
use crate::play::{Entrant, Match, Plan};
use crate::script::Players;
use crate::script::options::{Choice, Domain};

/// The one option that each player chooses for themselves.
const LEVEL_OPTION: &str = "level";

pub struct RoomRules {
    plan: Plan,
    opened_as: OpenedAs,
}

impl RoomRules {
    pub fn new(plan: Plan) -> Self {
        let opened_as = OpenedAs {
            mode: plan.setup.mode.clone(),
            rules: plan.setup.rules.clone(),
        };
        Self { plan, opened_as }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn opened_as(&self) -> &OpenedAs {
        &self.opened_as
    }

    /// Fails unless the plan can be played in this many seats, of which some are taken already.
    pub fn change(&mut self, plan: Plan, seats: usize, taken: usize) -> Result<()> {
        let mode = &plan.setup.mode;
        if !plan.pairing.mode.is_battle() {
            return Err(Error::usage(format!(
                "mode '{mode}' is for one player; a match needs a battle mode"
            )));
        }
        let Players { fewest, most } = plan.pairing.mode.players;
        let fewest = fewest.max(taken);
        if !(fewest..=most).contains(&seats) {
            return Err(Error::usage(format!(
                "mode '{mode}' takes {fewest} to {most} players, not {seats}"
            )));
        }
        // A mode that cannot even start is the host's to fix, before anybody waits for it.
        Match::filled(&plan.setup, seats)?;
        self.plan = plan;
        Ok(())
    }

    /// A rematch gets other pieces.
    pub fn move_past_seed(&mut self, seed: u64) {
        self.plan.setup.seed = seed.wrapping_add(1);
    }

    pub fn entrant(&self, seat: &RoomSeat) -> Entrant {
        let mut setup = self.plan.setup.clone();
        if let Some(level) = self.level_of(seat) {
            let choice = Choice::Number(level);
            setup.options.insert(LEVEL_OPTION.into(), choice);
        }
        let name = seat.name().into();
        Entrant { name, setup }
    }

    pub fn title(&self) -> String {
        let pairing = &self.plan.pairing;
        format!("{} · {}", pairing.mode.name, pairing.rules.name)
    }

    /// As somebody without a seat sees it.
    pub fn lobby(&self, seats: &Seats, watchers: usize) -> LobbyState {
        let player = |seat: &RoomSeat| LobbyPlayer {
            name: seat.name().into(),
            level: self.level_of(seat),
            is_ready: seat.is_ready(),
            is_bot: seat.is_bot(),
        };
        LobbyState {
            title: self.title(),
            about: self.describe_options(),
            players: seats.taken().iter().map(player).collect(),
            seats: seats.capacity(),
            watchers,
            levels: self.levels(),
            own: None,
        }
    }

    fn describe_options(&self) -> String {
        let mut shown = Vec::new();
        for option in &self.plan.pairing.mode.options {
            if option.is_shown() && option.id != LEVEL_OPTION {
                let choice = &self.plan.setup.options[&option.id];
                shown.push(format!("{} {choice}", option.label));
            }
        }
        shown.join(", ")
    }

    fn levels(&self) -> Option<LevelRange> {
        let mut options = self.plan.pairing.mode.options.iter();
        match options.find(|option| option.id == LEVEL_OPTION)?.domain {
            Domain::Range { min, max, .. } => Some(LevelRange {
                lowest: min,
                highest: max,
            }),
            Domain::List(_) => None,
        }
    }

    /// The level that a seat has asked for, or else the host's.
    fn level_of(&self, seat: &RoomSeat) -> Option<i64> {
        let levels = self.levels()?;
        match seat.wanted_level() {
            Some(level) => Some(levels.nearest(level)),
            None => self.plan.setup.options.get(LEVEL_OPTION)?.number(),
        }
    }
}
