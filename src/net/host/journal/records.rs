//! What a room keeps of itself, as it is written in the journal.

use serde::{Deserialize, Serialize};

use crate::net::host::contact::{Identity, SeatClaim};
use crate::net::message::{Arrangement, TableRow};
use crate::net::wire::{Origin, PlayerKey};
use crate::play::Entrant;
use crate::script::Setup;
use crate::script::options::Choices;

/// How a room was opened, which its owner may have changed since.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenedAs {
    mode: String,
    rules: String,
    /// Of the whole arrangement, but for its seed.
    digest: [u8; 32],
}

impl OpenedAs {
    pub fn of(arrangement: &Arrangement) -> Self {
        let mut unseeded = arrangement.clone();
        unseeded.setup.seed = 0;
        let encoded = postcard::to_stdvec(&unseeded).unwrap_or_default();
        Self {
            mode: unseeded.setup.mode,
            rules: unseeded.setup.rules,
            digest: blake3::hash(&encoded).into(),
        }
    }

    pub fn has_mode_and_rules_of(&self, other: &Self) -> bool {
        self.mode == other.mode && self.rules == other.rules
    }
}

/// What a match has besides the room's arrangement.
#[derive(Clone, Serialize, Deserialize)]
pub struct MatchOpening {
    pub seed: u64,
    /// By seat: the name, and the options.
    pub seats: Vec<(String, Choices)>,
}

impl MatchOpening {
    pub fn entrants(&self, setup: &Setup) -> Vec<Entrant> {
        let entrant = |(name, options): &(String, Choices)| Entrant {
            name: name.clone(),
            setup: Setup {
                seed: self.seed,
                options: options.clone(),
                ..setup.clone()
            },
        };
        self.seats.iter().map(entrant).collect()
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CompanyRecord {
    /// Those with a seat first.
    pub people: Vec<PersonRecord>,
    pub seated: usize,
    pub evening: Evening,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PersonRecord {
    /// Nobody else in the room has it.
    pub name: String,
    pub holder: Holder,
    /// Finds their row in the table.
    pub tally: TallyKey,
    pub only_watches: bool,
    /// What they have asked for, of the personal options.
    pub choices: Choices,
    pub is_owner: bool,
    /// Their game in the match that is on, or the last one.
    pub game: Option<usize>,
    pub matches_in_a_row: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holder {
    /// The player at the host's own machine.
    Host,
    Bot,
    Guest(Identity),
    /// Has left, and the seat is only kept until the match is over.
    Nobody,
}

/// What a room remembers of people, also when they are not there.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Evening {
    /// The best first.
    pub table: Vec<(TallyKey, TableRow)>,
    pub bans: Vec<Ban>,
    /// Those who have forfeited the match that is on, or the last one.
    pub forfeited: Vec<SeatClaim>,
    /// The owner, while they are expected back.
    pub absent_owner: Option<SeatClaim>,
}

pub type TallyKey = [u8; 32];

/// It keeps out whoever matches any part of it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Ban {
    pub claim: SeatClaim,
    pub key: Option<PlayerKey>,
    pub origin: Option<Origin>,
}
