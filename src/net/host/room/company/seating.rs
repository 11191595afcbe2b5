//! Who gets a seat. All of it happens between matches.

use std::cmp::Reverse;
use std::time::Instant;

use super::{Company, Person};
use crate::net::host::journal::Holder;
use crate::net::message::{Arrangement, Rotation};
use crate::play::Match;

impl Company {
    /// Gives the seats to the front of the queue, and to bots those that are left over.
    pub fn fill_seats(&mut self, arrangement: &Arrangement, now: Instant) {
        self.unseat_all(|person| person.record.only_watches);
        while self.seated_humans() > arrangement.seats {
            self.unseat(self.seated_humans() - 1);
        }
        self.seat_from_queue(arrangement.seats, |_| true);
        self.fit_bots(arrangement, now);
    }

    /// Seats those who are ready in the place of those who are not, who go to the front of the
    /// queue. Only if that leaves fewer than `fewest` do some of them play all the same.
    pub fn seat_the_ready(&mut self, arrangement: &Arrangement, fewest: usize, now: Instant) {
        self.unseat_all(|person| !person.is_ready(now));
        self.seat_from_queue(arrangement.seats, |person| person.is_ready(now));
        self.seat_from_queue(fewest.saturating_sub(arrangement.bots), |_| true);
        self.fit_bots(arrangement, now);
    }

    pub fn are_all_ready(&self, seats: usize, now: Instant) -> bool {
        let is_ready = |person: &Person| person.is_ready(now);
        self.seated == seats && self.seated_humans() > 0 && self.seats().iter().all(is_ready)
    }

    /// Those who want to play, with a seat or in the queue.
    pub fn players(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| person.wants_to_play())
    }

    pub fn unready_all(&mut self) {
        for index in 0..self.people.len() {
            self.person_mut(index).says_ready = false;
        }
    }

    /// As a match begins. Those in the queue stay ready for the next.
    pub fn assign_games(&mut self) {
        self.evening.forfeited.clear();
        for index in 0..self.people.len() {
            let has_seat = index < self.seated;
            let person = self.person_mut(index);
            person.says_ready &= !has_seat;
            let record = &mut person.record;
            record.game = has_seat.then_some(index);
            record.matches_in_a_row = if has_seat {
                record.matches_in_a_row + 1
            } else {
                0
            };
        }
    }

    /// After a match: sends as many players to the back of the queue as that needs seats.
    pub fn rotate(&mut self, played: &Match, arrangement: &Arrangement) {
        let lowest_first = played.placings().into_iter().rev().map(|it| it.seat);
        let mut leaving =
            Vec::from_iter(lowest_first.filter(|&it| self.people[it].wants_to_play()));
        match arrangement.rotation {
            Rotation::TakeTurns => {
                leaving.sort_by_key(|&seat| Reverse(self.people[seat].record.matches_in_a_row));
            }
            Rotation::WinnerStays => {
                let is_beaten = |&seat: &usize| !played.log.winners.contains(seat);
                // If all have won, somebody still has to make way.
                if leaving.iter().any(is_beaten) {
                    leaving.retain(is_beaten);
                }
            }
        }
        leaving.truncate(self.players().count().saturating_sub(arrangement.seats));
        leaving.truncate(
            self.people[self.seated..]
                .iter()
                .filter(|it| it.wants_to_play())
                .count(),
        );
        for seat in leaving.into_iter().rev() {
            let is_meant = |person: &Person| person.record.game == Some(seat);
            if let Some(index) = self.people.iter().position(is_meant) {
                let person = self.take_out(index);
                self.people.push(person);
            }
        }
    }

    /// They come before the bots.
    fn seated_humans(&self) -> usize {
        self.seats().iter().filter(|it| it.is_human()).count()
    }

    /// To the front of the queue.
    fn unseat(&mut self, seat: usize) {
        let person = self.take_out(seat);
        self.people.insert(self.seated, person);
    }

    fn unseat_all(&mut self, is_meant: impl Fn(&Person) -> bool) {
        for seat in (0..self.seated).rev() {
            if is_meant(&self.people[seat]) {
                self.unseat(seat);
            }
        }
    }

    fn seat_from_queue(&mut self, up_to: usize, is_meant: impl Fn(&Person) -> bool) {
        for index in self.seated..self.people.len() {
            let person = &self.people[index];
            if self.seated_humans() < up_to && person.wants_to_play() && is_meant(person) {
                self.seat(index, self.seated_humans());
            }
        }
    }

    fn seat(&mut self, index: usize, seat: usize) {
        let person = self.take_out(index);
        self.people.insert(seat, person);
        self.seated += 1;
    }

    fn fit_bots(&mut self, arrangement: &Arrangement, now: Instant) {
        let wanted = arrangement
            .seats
            .min(self.seated_humans() + arrangement.bots);
        while self.seated > wanted {
            self.take_out(self.seated - 1);
        }
        while self.seated < wanted {
            let bot = self.add("Bot", Holder::Bot, false, now);
            self.seat(bot, self.seated);
        }
    }
}
