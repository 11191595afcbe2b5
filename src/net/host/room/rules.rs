//! What a room plays: its owner's arrangement, once that has been found playable.

use super::company::Person;
use crate::bot::{Bot, DIFFICULTY, MAX_DIFFICULTY};
use crate::error::{Error, Result};
use crate::net::host::journal::MatchOpening;
use crate::net::message::Arrangement;
use crate::play::{Match, Plan};
use crate::script::Pairing;
use crate::script::options::{Choices, OptionDef};

pub struct RoomRules {
    arrangement: Arrangement,
    pairing: Pairing,
}

impl RoomRules {
    /// Fails unless a match can be played so.
    pub fn new(mut arrangement: Arrangement, most_bots: usize) -> Result<Self> {
        let plan = Plan::of_setup(arrangement.setup)?;
        plan.check_seats(arrangement.seats)?;
        let Plan { pairing, setup } = plan;
        if arrangement.bots > most_bots {
            return Err(Error::usage(format!(
                "this room may have {most_bots} bots at most"
            )));
        }
        if arrangement.bots > 0 {
            Bot::check_mode(&pairing.mode)?;
        }
        // A mode that cannot even start is the owner's to fix, before anybody waits for it.
        Match::filled(&setup, arrangement.seats)?;
        arrangement.setup = setup;
        arrangement.difficulty = arrangement.difficulty.min(MAX_DIFFICULTY);
        Ok(Self {
            arrangement,
            pairing,
        })
    }

    pub fn arrangement(&self) -> &Arrangement {
        &self.arrangement
    }

    pub fn fewest_players(&self) -> usize {
        self.pairing.mode.players.fewest
    }

    /// Moves the seed on, so that a rematch gets other pieces.
    pub fn open_match(&mut self, seats: &[Person]) -> MatchOpening {
        let entry = |person: &Person| {
            let mut options = self.arrangement.setup.options.clone();
            options.extend(self.personal_choices(&person.record.choices));
            (person.name().into(), options)
        };
        let seats = seats.iter().map(entry).collect();
        let seed = self.arrangement.setup.seed;
        self.arrangement.setup.seed = seed.wrapping_add(1);
        MatchOpening { seed, seats }
    }

    pub fn title(&self) -> String {
        format!("{} · {}", self.pairing.mode.name, self.pairing.rules.name)
    }

    /// Each label, and its value in words.
    pub fn shared_options(&self) -> Vec<(String, String)> {
        let shared = self
            .shown_options()
            .filter(|it| !it.is_personal() && it.id != DIFFICULTY);
        let values = &self.arrangement.setup.options;
        shared
            .map(|option| (option.label.clone(), values[&option.id].to_string()))
            .collect()
    }

    pub fn personal_options(&self) -> impl Iterator<Item = &OptionDef> {
        self.shown_options().filter(|option| option.is_personal())
    }

    /// Those that are for a personal option, and among its values.
    pub fn valid_choices(&self, wanted: &Choices) -> Choices {
        let valid = |option: &OptionDef| {
            let choice = option.parse(&wanted.get(&option.id)?.to_string()).ok()?;
            Some((option.id.clone(), choice))
        };
        self.personal_options().filter_map(valid).collect()
    }

    /// For each personal option: what is wanted if that is valid, or else the room's value.
    pub fn personal_choices(&self, wanted: &Choices) -> Choices {
        let values = &self.arrangement.setup.options;
        let usual = |option: &OptionDef| (option.id.clone(), values[&option.id].clone());
        self.personal_options()
            .map(usual)
            .chain(self.valid_choices(wanted))
            .collect()
    }

    fn shown_options(&self) -> impl Iterator<Item = &OptionDef> {
        self.pairing.mode.options.iter().filter(|it| it.is_shown())
    }
}
