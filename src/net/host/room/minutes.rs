//! What a room has written down in its journal, and going on from that after a restart.

use std::time::{Duration, Instant};

use super::Room;
use super::company::Company;
use super::live::Course;
use super::rules::RoomRules;
use crate::error::Result;
use crate::net::host::journal::{
    CompanyRecord, Holder, JournalEntry, MatchOpening, OpenedAs, RecoveredMatch, RecoveredRoom,
};

/// The journal is written to this often at least, which shows that the room was open.
const FRESHENED_EVERY: Duration = Duration::from_secs(2);
/// Between matches, it starts afresh after this many additions.
const MAX_ADDITIONS: u32 = 200;

/// Which interrupted rooms a host goes on with.
#[derive(Clone, Copy, PartialEq)]
pub enum Resuming {
    /// A match of the same mode and rule set, or a lobby that was opened in the very same way.
    SameGame,
    AnyGame,
}

/// What there is to go on with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interrupted {
    Match,
    /// With guests in it.
    Lobby,
}

pub struct Minutes {
    /// Until the host takes them.
    pub entries: Vec<JournalEntry>,
    opened_as: OpenedAs,
    /// As it was last written.
    company: CompanyRecord,
    may_company_differ: bool,
    has_rules: bool,
    has_match: bool,
    is_closed: bool,
    additions: u32,
    written_at: Instant,
}

impl Minutes {
    pub fn new(opened_as: OpenedAs, now: Instant) -> Self {
        Self {
            entries: Vec::new(),
            opened_as,
            company: CompanyRecord::default(),
            may_company_differ: false,
            has_rules: false,
            has_match: false,
            is_closed: false,
            additions: 0,
            written_at: now,
        }
    }

    pub fn note_new_rules(&mut self) {
        self.has_rules = false;
    }

    /// Whether the rules have changed since they were written.
    pub fn is_outdated(&self) -> bool {
        !self.has_rules
    }

    pub fn note_company_change(&mut self) {
        self.may_company_differ = true;
    }

    /// Starts the journal afresh, without any match.
    pub fn rewrite(&mut self, rules: &RoomRules, company: &Company) {
        self.company = company.record();
        self.entries = vec![
            JournalEntry::Arranged(self.opened_as.clone(), rules.arrangement().clone().into()),
            JournalEntry::Company(self.company.clone()),
        ];
        self.has_rules = true;
        self.has_match = false;
        self.additions = 0;
    }

    pub fn begin_match(&mut self, opening: MatchOpening) {
        self.entries.push(JournalEntry::Begin(opening));
        self.has_match = true;
    }

    pub fn close(&mut self) {
        self.entries = vec![JournalEntry::Closed];
        self.is_closed = true;
    }

    fn add_news(&mut self, company: &Company, now: Instant) {
        if std::mem::take(&mut self.may_company_differ) && company.record() != self.company {
            self.company = company.record();
            self.entries
                .push(JournalEntry::Company(self.company.clone()));
        }
        if self.entries.is_empty() && now - self.written_at >= FRESHENED_EVERY {
            self.entries.push(JournalEntry::Waiting);
        }
        if !self.entries.is_empty() {
            self.written_at = now;
            self.additions += 1;
        }
    }
}

impl Room {
    /// A match stays in the journal until its players have the result.
    pub(super) fn keep_minutes(&mut self, now: Instant) {
        let minutes = &self.minutes;
        if minutes.is_closed {
            return;
        }
        let is_stale = minutes.is_outdated()
            || minutes.additions > MAX_ADDITIONS && !minutes.has_match
            || minutes.has_match && self.roster.have_players_got(self.view.verdict.as_ref());
        if is_stale && !self.is_match_on() {
            self.minutes.rewrite(&self.rules, &self.roster.company);
        }
        self.minutes.add_news(&self.roster.company, now);
    }

    /// What this room would go on with, of one that an earlier run has left.
    pub fn would_resume(
        &self,
        recovered: &RecoveredRoom,
        resuming: Resuming,
    ) -> Option<Interrupted> {
        let holders = || recovered.company.people.iter().map(|person| person.holder);
        let had_own_player = holders().any(|holder| holder == Holder::Host);
        if had_own_player != self.roster.company.host().is_some() {
            return None;
        }
        let takes_any = resuming == Resuming::AnyGame;
        let opened_as = &self.minutes.opened_as;
        if recovered.is_match_on() {
            let is_same = recovered.opened_as.has_mode_and_rules_of(opened_as);
            return (takes_any || is_same).then_some(Interrupted::Match);
        }
        let had_guests = holders().any(|holder| matches!(holder, Holder::Guest(_)));
        let is_wanted = had_guests && (takes_any || recovered.opened_as == *opened_as);
        is_wanted.then_some(Interrupted::Lobby)
    }

    pub fn resume(&mut self, recovered: RecoveredRoom, now: Instant) -> Result<()> {
        // Trying the scripts is most of the work, and a server has done so already.
        if recovered.arrangement != *self.rules.arrangement() {
            self.rules = RoomRules::new(recovered.arrangement, self.policy.most_bots)?;
        }
        self.minutes = Minutes {
            company: recovered.company.clone(),
            has_rules: true,
            has_match: recovered.latest.is_some(),
            ..Minutes::new(recovered.opened_as, now)
        };
        self.roster.company = Company::restored(recovered.company, now);
        self.view.arrangement = None;
        self.brief_owner();
        if let Some(latest) = recovered.latest {
            self.resume_match(latest, now);
        }
        self.publish_lobby(now);
        Ok(())
    }

    fn resume_match(&mut self, latest: RecoveredMatch, now: Instant) {
        let RecoveredMatch {
            played,
            rejoins,
            was_called_off,
            is_concluded,
        } = latest;
        let mut course = Course {
            rejoins,
            was_called_off,
        };
        if is_concluded {
            self.view.verdict = Some(course.verdict(&played));
            self.view.played = Some(played);
            return;
        }
        if !played.is_over() {
            course.rejoins += 1;
            self.minutes.entries.push(JournalEntry::Rejoined);
        }
        self.conduct(played, course, now);
        self.roster
            .members
            .announce("Going on with the match that was interrupted".into());
    }
}
