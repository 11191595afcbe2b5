//! What the host writes down before it tells anybody, so that it can be started again.
//!
//! Give [`Journal::write`] each of the room's entries, and make the change that `take_change` gives
//! to the file before sending anything. `recover` plays such a file back into a room and its match.
//!
//! A journal is the packet header and then its entries, each with its length in front. It is good
//! only for the version that wrote it.

mod records;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use records::{
    Ban, CompanyRecord, Evening, Holder, MatchOpening, OpenedAs, PersonRecord, TallyKey,
};

use crate::error::{Error, Result};
use crate::net::feed::Feed;
use crate::net::message::Arrangement;
use crate::net::wire::{PACKET_HEADER, with_length};
use crate::play::Match;
use crate::script::MAX_PLAYERS;

#[derive(Serialize, Deserialize)]
pub enum JournalEntry {
    /// Takes the place of whatever was there.
    Arranged(OpenedAs, Box<Arrangement>),
    /// Only the latest counts.
    Company(CompanyRecord),
    Begin(MatchOpening),
    /// The referee looks at the games after each of these.
    Feeds(Vec<Feed>),
    NextRound,
    CalledOff,
    /// The host or a guest has been started again.
    Rejoined,
    /// The verdict has been given, and the company has been changed for it.
    Concluded,
    /// Keeps the file fresh while nothing happens.
    Waiting,
    /// Leaves nothing to go on with.
    Closed,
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
            JournalEntry::Arranged(..) => {
                self.pending = Some(JournalChange::Replace(PACKET_HEADER.to_vec()));
            }
            JournalEntry::Closed => self.pending = Some(JournalChange::Remove),
            _ => {}
        }
        let nothing_yet = JournalChange::Append(Vec::new());
        if let JournalChange::Replace(bytes) | JournalChange::Append(bytes) =
            self.pending.get_or_insert(nothing_yet)
        {
            match with_length(entry) {
                Ok(encoded) if bytes.is_empty() => *bytes = encoded,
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
    pub fn recover(&mut self, file: &[u8]) -> Result<RecoveredRoom> {
        let (mut room, mut rest) = open(file)?;
        while let Some(entry) = next_entry(&mut rest) {
            room.take(entry)?;
        }
        if !room.is_consistent() {
            return Err(damaged());
        }
        let whole = &file[..file.len() - rest.len()];
        self.pending = Some(JournalChange::Replace(whole.to_vec()));
        Ok(room)
    }
}

/// Without playing the match.
pub fn arrangement_in(file: &[u8]) -> Result<Arrangement> {
    Ok(open(file)?.0.arrangement)
}

/// The room as of the first entry, and the rest of the file.
fn open(file: &[u8]) -> Result<(RecoveredRoom, &[u8])> {
    let mut rest = file.strip_prefix(&PACKET_HEADER).ok_or_else(damaged)?;
    let Some(JournalEntry::Arranged(opened_as, arrangement)) = next_entry(&mut rest) else {
        return Err(damaged());
    };
    let room = RecoveredRoom {
        opened_as,
        arrangement: *arrangement,
        company: CompanyRecord::default(),
        latest: None,
    };
    Ok((room, rest))
}

fn next_entry(rest: &mut &[u8]) -> Option<JournalEntry> {
    let (encoded, after) = postcard::take_from_bytes::<&[u8]>(rest).ok()?;
    let entry = postcard::from_bytes(encoded).ok()?;
    *rest = after;
    Some(entry)
}

fn damaged() -> Error {
    Error::damaged("the journal of the room is damaged, or from another version")
}

pub struct RecoveredRoom {
    pub opened_as: OpenedAs,
    pub arrangement: Arrangement,
    pub company: CompanyRecord,
    /// The match that was on, or one whose result not everybody had.
    pub latest: Option<RecoveredMatch>,
}

impl RecoveredRoom {
    pub fn is_match_on(&self) -> bool {
        self.latest.as_ref().is_some_and(|it| !it.is_concluded)
    }

    fn take(&mut self, entry: JournalEntry) -> Result<()> {
        match entry {
            JournalEntry::Company(company) => self.company = company,
            JournalEntry::Begin(opening) if (2..=MAX_PLAYERS).contains(&opening.seats.len()) => {
                self.latest = Some(RecoveredMatch {
                    played: Match::new(opening.entrants(&self.arrangement.setup))?,
                    rejoins: 0,
                    was_called_off: false,
                    is_concluded: false,
                });
            }
            JournalEntry::Waiting => {}
            entry => self.latest.as_mut().ok_or_else(damaged)?.play(entry)?,
        }
        Ok(())
    }

    fn is_consistent(&self) -> bool {
        let CompanyRecord { people, seated, .. } = &self.company;
        let Some(latest) = &self.latest else {
            return *seated <= people.len();
        };
        let games = latest.played.games.len();
        *seated <= people.len()
            && (latest.is_concluded || *seated == games)
            && people.iter().all(|person| person.game < Some(games))
    }
}

pub struct RecoveredMatch {
    pub played: Match,
    pub rejoins: u32,
    pub was_called_off: bool,
    pub is_concluded: bool,
}

impl RecoveredMatch {
    fn play(&mut self, entry: JournalEntry) -> Result<()> {
        match entry {
            JournalEntry::Feeds(feeds) => self.play_feeds(&feeds)?,
            JournalEntry::NextRound => self.played.next_round(),
            JournalEntry::CalledOff => {
                self.played.break_off();
                self.was_called_off = true;
            }
            JournalEntry::Rejoined => self.rejoins += 1,
            JournalEntry::Concluded => self.is_concluded = true,
            _ => return Err(damaged()),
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
