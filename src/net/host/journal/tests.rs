//! The journal alone: entries in, bytes out, and the match back again.

use super::{
    CompanyRecord, Holder, Journal, JournalChange, JournalEntry, MatchOpening, OpenedAs,
    PersonRecord, RecoveredMatch,
};
use crate::error::{Error, ErrorKind};
use crate::net::Arrangement;
use crate::net::feed::Bookmark;
use crate::net::wire::PACKET_HEADER;
use crate::play::testing::{TestGame, plan_of};
use crate::play::{Checksum, Match};

fn arrangement() -> Arrangement {
    Arrangement::new(&plan_of("versus", "modern"), 2)
}

fn arranged() -> JournalEntry {
    JournalEntry::Arranged(OpenedAs::of(&arrangement()), arrangement().into())
}

fn company(holders: &[Holder]) -> JournalEntry {
    let person = |(seat, &holder): (usize, &Holder)| PersonRecord {
        name: seat.to_string(),
        holder,
        tally: [0; 32],
        only_watches: false,
        choices: Default::default(),
        is_owner: false,
        game: Some(seat),
        matches_in_a_row: 1,
    };
    JournalEntry::Company(CompanyRecord {
        people: holders.iter().enumerate().map(person).collect(),
        seated: holders.len(),
        ..CompanyRecord::default()
    })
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
        let played = Match::new(opening().entrants(&arrangement().setup)).unwrap();
        let mut scribe = Self {
            journal: Journal::default(),
            file: Vec::new(),
            bookmark: Bookmark::at_end(&played),
            played,
        };
        scribe.start_afresh();
        scribe
    }

    fn start_afresh(&mut self) {
        self.write(&arranged());
        self.write(&company(&[Holder::Host, Holder::Bot]));
        self.write(&JournalEntry::Begin(opening()));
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
    let seat = |name: &str| (name.into(), arrangement().setup.options);
    MatchOpening {
        seed: 0,
        seats: vec![seat("Hal"), seat("Ann")],
    }
}

fn recovered_match(file: &[u8]) -> Result<RecoveredMatch, Error> {
    Ok(Journal::default().recover(file)?.latest.expect("a match"))
}

fn recovered_checksum(file: &[u8]) -> Result<Checksum, Error> {
    Ok(recovered_match(file)?.played.checksum())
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
    let recovered = recovered_match(&scribe.file).unwrap();
    assert_eq!(recovered.played.checksum(), scribe.played.checksum());
    assert_eq!(recovered.played.log.rulings, scribe.played.log.rulings);
    assert_eq!(recovered.played.names, ["Hal", "Ann"]);
}

#[test]
fn restarts_are_counted_and_seats_keep_their_latest_holders() {
    let mut scribe = Scribe::begin();
    scribe.write(&JournalEntry::Rejoined);
    scribe.write(&JournalEntry::Rejoined);
    scribe.write(&company(&[Holder::Nobody, Holder::Bot]));
    let recovered = Journal::default().recover(&scribe.file).unwrap();
    assert_eq!(recovered.latest.unwrap().rejoins, 2);
    assert_eq!(recovered.company.people[0].holder, Holder::Nobody);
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
        let recovered = journal
            .recover(&scribe.file[..length])
            .unwrap()
            .latest
            .unwrap();
        assert_eq!(recovered.played.checksum(), checksum);
        assert!(journal.take_change() == Some(JournalChange::Replace(whole.clone())));
    }
}

#[test]
fn a_new_arrangement_replaces_the_file_and_closing_removes_it() {
    let mut scribe = Scribe::begin();
    let fresh = scribe.file.clone();
    scribe.play_a_second();
    scribe.start_afresh();
    assert!(scribe.file == fresh);
    scribe.journal.write(&JournalEntry::Waiting);
    scribe.journal.write(&JournalEntry::Closed);
    assert_eq!(scribe.journal.take_change(), Some(JournalChange::Remove));
    assert_eq!(scribe.journal.take_change(), None);
}

#[test]
fn a_file_of_another_version_or_with_a_seat_too_many_is_damaged() {
    let mut other_version = Scribe::begin().file;
    other_version[PACKET_HEADER.len() - 1] += 1;
    let mut wrong_seat = Scribe::begin();
    wrong_seat.write(&company(&[Holder::Bot; 3]));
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
