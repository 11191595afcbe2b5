//! The evening's table. A row stays with its player through leaving and coming back.

use std::cmp::Reverse;

use super::{Company, names};
use crate::net::host::journal::{Holder, TallyKey};
use crate::net::message::{MAX_TABLE_ROWS, TableRow};
use crate::play::Match;

impl Company {
    /// The best first. A name is that of whoever has it now, or else of the best who had it.
    pub fn table(&self) -> Vec<TableRow> {
        let mut rows: Vec<TableRow> = Vec::new();
        let present = Vec::from_iter(self.people.iter().filter(|it| !it.has_left()));
        for (key, row) in &self.evening.table {
            let name = match present.iter().find(|it| it.record.tally == *key) {
                Some(person) => person.name().into(),
                None => {
                    let mut taken = Vec::from_iter(present.iter().map(|it| it.name()));
                    taken.extend(rows.iter().map(|row| row.name.as_str()));
                    names::free_name(&row.name, &taken)
                }
            };
            rows.push(TableRow {
                name,
                ..row.clone()
            });
        }
        rows
    }

    /// While the seats are still those of the match.
    pub fn enter_result(&mut self, played: &Match) {
        let placings = played.placings();
        for placing in &placings {
            let beaten = placings.iter().filter(|other| other.place > placing.place);
            let row = self.row_of(placing.seat);
            row.played += 1;
            row.won += u32::from(played.log.winners.contains(placing.seat));
            row.points += beaten.count() as u32;
            row.lines = row.lines.saturating_add(placing.lines);
            row.attack = row.attack.saturating_add(placing.attack);
        }
        self.sort_table();
        self.has_changed = true;
    }

    pub fn clear_table(&mut self) {
        self.has_changed |= !self.evening.table.is_empty();
        self.evening.table.clear();
    }

    fn row_of(&mut self, seat: usize) -> &mut TableRow {
        let record = &self.people[seat].record;
        let table = &mut self.evening.table;
        let known = table.iter().position(|(key, _)| *key == record.tally);
        let index = known.unwrap_or_else(|| {
            table.push((record.tally, TableRow::default()));
            table.len() - 1
        });
        table[index].1.name.clone_from(&record.name);
        &mut table[index].1
    }

    /// If it is too long, those who have gone make way first.
    fn sort_table(&mut self) {
        let table = &mut self.evening.table;
        table.sort_by_key(|(_, row)| (Reverse((row.won, row.points)), row.played));
        while table.len() > MAX_TABLE_ROWS {
            let has_gone = |key: &TallyKey| self.people.iter().all(|it| it.record.tally != *key);
            let lowest = table.iter().rposition(|(key, _)| has_gone(key));
            table.remove(lowest.unwrap_or(MAX_TABLE_ROWS));
        }
    }

    /// Two who share their files and their name still get a row each.
    pub(super) fn free_tally_key(&self, name: &str, holder: Holder) -> TallyKey {
        let mut key = match holder {
            Holder::Guest(identity) => identity.claim,
            _ => blake3::hash(name.as_bytes()).into(),
        };
        let is_taken = |key| {
            self.people
                .iter()
                .any(|it| !it.has_left() && it.record.tally == key)
        };
        while is_taken(key) {
            key = blake3::hash(&key).into();
        }
        key
    }
}
