//! What the host writes down before it tells anybody, so that it can be started again.

use serde::{Deserialize, Serialize};

use super::seating::Holder;
use crate::error::{Error, Result};
use crate::net::message::Feed;
use crate::net::packet::bare_header;
use crate::play::{Entrant, Match};

#[derive(Serialize, Deserialize)]
pub enum Record {
    /// `version` is that of the protocol: a journal is good only for the program that wrote it.
    Begin {
        version: Vec<u8>,
        opened_as: [String; 2],
        setups: Vec<Entrant>,
        holders: Vec<Holder>,
    },
    /// The referee looks at the games after each of these.
    Feeds(Vec<Feed>),
    NextRound,
    Rejoin {
        seat: Option<usize>,
        process: u64,
    },
    Dropped(usize),
    /// Keeps the file fresh while nothing happens.
    Waiting,
}

impl Record {
    pub fn write(&self, journal: &mut Vec<u8>) {
        // As a list of bytes, it has its length in front.
        journal.extend(
            postcard::to_stdvec(self)
                .and_then(|bytes| postcard::to_stdvec(&bytes))
                .unwrap_or_default(),
        );
    }
}

pub struct Recovered {
    pub opened_as: [String; 2],
    pub played: Match,
    pub holders: Vec<Holder>,
    pub rejoins: u32,
    /// The bytes that were whole. A record that was cut short was never acted on.
    pub length: usize,
}

fn next_record(rest: &mut &[u8]) -> Option<Record> {
    let (bytes, after) = postcard::take_from_bytes::<&[u8]>(rest).ok()?;
    let record = postcard::from_bytes(bytes).ok()?;
    *rest = after;
    Some(record)
}

pub fn recover(journal: &[u8]) -> Result<Recovered> {
    let (mut rest, damaged) = (journal, || {
        Error::new("the journal of the last match is damaged, or from another version")
    });
    let Some(Record::Begin {
        version,
        opened_as,
        setups,
        mut holders,
    }) = next_record(&mut rest)
    else {
        return Err(damaged());
    };
    if version != bare_header() || setups.len() != holders.len() || setups.len() < 2 {
        return Err(damaged());
    }
    let (mut played, mut rejoins) = (Match::new(setups)?, 0);
    while let Some(record) = next_record(&mut rest) {
        match record {
            Record::Feeds(feeds) => {
                for feed in feeds {
                    let game = played
                        .games
                        .get_mut(feed.seat)
                        .filter(|game| feed.continues(game))
                        .ok_or_else(damaged)?;
                    feed.apply(game).then_some(()).ok_or_else(damaged)?;
                }
                played.observe();
            }
            Record::Waiting => {}
            Record::NextRound => played.next_round(),
            Record::Rejoin { seat, process: new } => {
                rejoins += 1;
                if let Some(Holder::Guest { process, .. }) =
                    seat.and_then(|seat| holders.get_mut(seat))
                {
                    *process = new;
                }
            }
            Record::Dropped(seat) => *holders.get_mut(seat).ok_or_else(damaged)? = Holder::Nobody,
            Record::Begin { .. } => return Err(damaged()),
        }
    }
    Ok(Recovered {
        opened_as,
        played,
        holders,
        rejoins,
        length: journal.len() - rest.len(),
    })
}
