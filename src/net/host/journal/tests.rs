//! The journal alone: entries in, bytes out, and the match back again.

use super::{Journal, JournalChange, JournalEntry, MatchOpening, OpenedAs, SeatHolder};
use crate::error::{Error, ErrorKind};
use crate::net::feed::Bookmark;
use crate::net::wire::PACKET_HEADER;
use crate::play::testing::{TestGame, plan_of};
use crate::play::{Checksum, Entrant, Match};

fn guest_holder(process: u64) -> SeatHolder {
    let claim = [7; 32];
    SeatHolder::Guest { claim, process }
}

/// Plays a match and writes it down, as a room does.
struct Scribe {
    journal: Journal,
    file: Vec<u8>,
    played: Match,
    bookmark: Bookmark,
}

impl Scribe {
    fn begin() -> Self {
        let played = Match::new(opening().entrants).unwrap();
        let mut scribe = Self {
            journal: Journal::default(),
            file: Vec::new(),
            bookmark: Bookmark::at_end(&played),
            played,
        };
        scribe.write(&JournalEntry::Begin(opening()));
        scribe
    }

    fn write(&mut self, entry: &JournalEntry) {
        self.journal.write(entry);
        self.journal.take_change().unwrap().apply_to(&mut self.file);
    }

    /// The first seat drops a piece, and a second passes.
    fn play_a_second(&mut self) {
        self.played.games[0].keys("drop");
        for seat in 0..2 {
            self.played.deliver(seat);
            self.played.games[seat].steps_on(60);
        }
        let feeds = self.bookmark.next_feeds(&self.played, None);
        self.write(&JournalEntry::Feeds(feeds));
        self.played.observe();
    }
}

fn opening() -> MatchOpening {
    let entrant = |name: &str| Entrant {
        name: name.into(),
        setup: plan_of("versus", "modern").setup,
    };
    MatchOpening {
        opened_as: OpenedAs {
            mode: "versus".into(),
            rules: "modern".into(),
        },
        entrants: vec![entrant("Hal"), entrant("Ann")],
        holders: vec![SeatHolder::Host, guest_holder(1)],
    }
}

fn recovered_checksum(file: &[u8]) -> Result<Checksum, Error> {
    Ok(Journal::default().recover(file)?.played.checksum())
}

#[test]
fn a_match_comes_back_with_its_tapes_and_rulings() {
    let mut scribe = Scribe::begin();
    for _ in 0..30 {
        scribe.play_a_second();
        if scribe.played.log.is_between_rounds {
            scribe.played.next_round();
            scribe.write(&JournalEntry::NextRound);
        }
    }
    assert!(scribe.played.log.round > 1);
    let recovered = Journal::default().recover(&scribe.file).unwrap();
    assert_eq!(recovered.played.checksum(), scribe.played.checksum());
    assert_eq!(recovered.played.log.rulings, scribe.played.log.rulings);
    assert_eq!(recovered.played.names, ["Hal", "Ann"]);
}

#[test]
fn restarts_are_counted_and_seats_keep_their_latest_holders() {
    let mut scribe = Scribe::begin();
    scribe.write(&JournalEntry::HostRestarted);
    scribe.write(&JournalEntry::GuestRestarted {
        seat: 1,
        process: 2,
    });
    scribe.write(&JournalEntry::Vacated { seat: 0 });
    let recovered = Journal::default().recover(&scribe.file).unwrap();
    assert_eq!(recovered.rejoins, 2);
    assert_eq!(recovered.holders, [SeatHolder::Nobody, guest_holder(2)]);
}

#[test]
fn an_entry_that_was_cut_short_is_left_out_and_written_over() {
    let mut scribe = Scribe::begin();
    scribe.play_a_second();
    let whole = scribe.file.clone();
    let checksum = scribe.played.checksum();
    scribe.play_a_second();
    for length in whole.len()..scribe.file.len() {
        let mut journal = Journal::default();
        let recovered = journal.recover(&scribe.file[..length]).unwrap();
        assert_eq!(recovered.played.checksum(), checksum);
        assert!(journal.take_change() == Some(JournalChange::Replace(whole.clone())));
    }
}

#[test]
fn a_new_match_replaces_the_file_and_its_end_removes_it() {
    let mut scribe = Scribe::begin();
    let fresh = scribe.file.clone();
    scribe.play_a_second();
    scribe.write(&JournalEntry::Begin(opening()));
    assert!(scribe.file == fresh);
    scribe.journal.write(&JournalEntry::Waiting);
    scribe.journal.write(&JournalEntry::End);
    assert_eq!(scribe.journal.take_change(), Some(JournalChange::Remove));
    assert_eq!(scribe.journal.take_change(), None);
}

#[test]
fn a_file_of_another_version_or_with_a_seat_too_many_is_damaged() {
    let mut other_version = Scribe::begin().file;
    other_version[PACKET_HEADER.len() - 1] += 1;
    let mut wrong_seat = Scribe::begin();
    wrong_seat.write(&JournalEntry::Vacated { seat: 2 });
    for file in [Vec::new(), other_version, wrong_seat.file] {
        assert_eq!(
            recovered_checksum(&file).unwrap_err().kind(),
            ErrorKind::Damaged
        );
    }
}

#[test]
fn a_file_that_plays_out_differently_is_refused_with_the_frame() {
    let mut scribe = Scribe::begin();
    scribe.play_a_second();
    scribe.played.games[1].set_stack(&["G........."]);
    scribe.play_a_second();
    let error = recovered_checksum(&scribe.file).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Damaged);
    assert!(error.to_string().ends_with("at frame 120"), "{error}");
}
