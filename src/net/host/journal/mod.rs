//! What the host writes down before it tells anybody, so that it can be started again.
//!
//! Give [`Journal::write`] each of the room's entries, and make the change that `take_change` gives
//! to the file before sending anything. `recover` plays such a file back into a match.
//!
//! A journal is the packet header and then its entries, each with its length in front. It is good
//! only for the version that wrote it.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::contact::SeatClaim;
use crate::error::{Error, Result};
use crate::net::feed::Feed;
use crate::net::wire::{PACKET_HEADER, with_length};
use crate::play::{Entrant, Match};

#[derive(Serialize, Deserialize)]
pub enum JournalEntry {
    /// Takes the place of whatever was there.
    Begin(MatchOpening),
    /// The referee looks at the games after each of these.
    Feeds(Vec<Feed>),
    NextRound,
    HostRestarted,
    GuestRestarted {
        seat: usize,
        process: u64,
    },
    Vacated {
        seat: usize,
    },
    /// Keeps the file fresh while nothing happens.
    Waiting,
    /// Leaves nothing to go on with.
    End,
}

#[derive(Serialize, Deserialize)]
pub struct MatchOpening {
    pub opened_as: OpenedAs,
    pub entrants: Vec<Entrant>,
    /// By seat.
    pub holders: Vec<SeatHolder>,
}

/// The mode and rule set that a room was opened with, which its lobby may have changed since.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenedAs {
    pub mode: String,
    pub rules: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeatHolder {
    /// The player at the host's own machine.
    Host,
    Bot {
        difficulty: u32,
    },
    Guest {
        claim: SeatClaim,
        process: u64,
    },
    /// Has forfeited or been dropped.
    Nobody,
}

/// What to do to the file.
#[derive(Debug, PartialEq)]
pub enum JournalChange {
    Replace(Vec<u8>),
    Append(Vec<u8>),
    Remove,
    /// An entry could not be encoded, for this reason. The file is of no use without it.
    Abandon(String),
}

#[cfg(any(test, feature = "internals"))]
impl JournalChange {
    /// For a file that is kept in memory.
    pub fn apply_to(self, file: &mut Vec<u8>) {
        match self {
            Self::Replace(bytes) => *file = bytes,
            Self::Append(bytes) => file.extend(bytes),
            Self::Remove | Self::Abandon(_) => file.clear(),
        }
    }
}

#[derive(Default)]
pub struct Journal {
    pending: Option<JournalChange>,
}

impl Journal {
    pub fn write(&mut self, entry: &JournalEntry) {
        match entry {
            JournalEntry::Begin(_) => {
                self.pending = Some(JournalChange::Replace(PACKET_HEADER.to_vec()));
            }
            JournalEntry::End => self.pending = Some(JournalChange::Remove),
            _ => {}
        }
        let nothing_yet = JournalChange::Append(Vec::new());
        if let JournalChange::Replace(bytes) | JournalChange::Append(bytes) =
            self.pending.get_or_insert(nothing_yet)
        {
            match with_length(entry) {
                Ok(encoded) => bytes.extend(encoded),
                Err(why) => self.pending = Some(JournalChange::Abandon(why.to_string())),
            }
        }
    }

    pub fn take_change(&mut self) -> Option<JournalChange> {
        self.pending.take()
    }

    /// Plays a file back, and goes on from its last whole entry: one that was cut short was never
    /// acted on.
    pub fn recover(&mut self, file: &[u8]) -> Result<RecoveredMatch> {
        let mut rest = file.strip_prefix(&PACKET_HEADER).ok_or_else(damaged)?;
        let Some(JournalEntry::Begin(opening)) = next_entry(&mut rest) else {
            return Err(damaged());
        };
        let mut recovered = RecoveredMatch::open(opening)?;
        while let Some(entry) = next_entry(&mut rest) {
            recovered.play(entry)?;
        }
        let whole = &file[..file.len() - rest.len()];
        self.pending = Some(JournalChange::Replace(whole.to_vec()));
        Ok(recovered)
    }
}

fn next_entry(rest: &mut &[u8]) -> Option<JournalEntry> {
    let (encoded, after) = postcard::take_from_bytes::<&[u8]>(rest).ok()?;
    let entry = postcard::from_bytes(encoded).ok()?;
    *rest = after;
    Some(entry)
}

fn damaged() -> Error {
    Error::damaged("the journal of the last match is damaged, or from another version")
}

pub struct RecoveredMatch {
    pub opened_as: OpenedAs,
    pub played: Match,
    pub holders: Vec<SeatHolder>,
    pub rejoins: u32,
}

impl RecoveredMatch {
    fn open(opening: MatchOpening) -> Result<Self> {
        let seats = opening.entrants.len();
        if seats < 2 || seats != opening.holders.len() {
            return Err(damaged());
        }
        Ok(Self {
            opened_as: opening.opened_as,
            played: Match::new(opening.entrants)?,
            holders: opening.holders,
            rejoins: 0,
        })
    }

    fn play(&mut self, entry: JournalEntry) -> Result<()> {
        match entry {
            JournalEntry::Feeds(feeds) => self.play_feeds(&feeds)?,
            JournalEntry::NextRound => self.played.next_round(),
            JournalEntry::HostRestarted => self.rejoins += 1,
            JournalEntry::GuestRestarted { seat, process: new } => {
                self.rejoins += 1;
                if let Some(SeatHolder::Guest { process, .. }) = self.holders.get_mut(seat) {
                    *process = new;
                }
            }
            JournalEntry::Vacated { seat } => {
                *self.holders.get_mut(seat).ok_or_else(damaged)? = SeatHolder::Nobody;
            }
            JournalEntry::Waiting => {}
            JournalEntry::Begin(_) | JournalEntry::End => return Err(damaged()),
        }
        Ok(())
    }

    fn play_feeds(&mut self, feeds: &[Feed]) -> Result<()> {
        for feed in feeds {
            let game = self.played.games.get_mut(feed.seat);
            let game = game.filter(|game| feed.continues(game));
            if let Err(mismatch) = feed.apply(game.ok_or_else(damaged)?) {
                return Err(Error::damaged(format!(
                    "the journal of the last match plays out differently at frame {}",
                    mismatch.frame
                )));
            }
        }
        self.played.observe();
        Ok(())
    }
}
