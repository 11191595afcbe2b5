//! Playing a replay's tapes side by side, a frame at a time.

use super::matches::Match;
use super::replay::Replay;
use super::tape::{Entry, Input, SeatRuling};
use crate::error::{Error, Result};

pub struct Playback {
    pub replay: Replay,
    pub played: Match,
    /// How many entries of each tape have been played.
    cursors: Vec<usize>,
    /// Frames shown so far.
    pub position: u32,
}

impl Playback {
    pub fn new(replay: Replay) -> Result<Self> {
        Ok(Self {
            played: Match::following(replay.entrants()).map_err(|error| replay.explain(error))?,
            cursors: vec![0; replay.seats.len()],
            replay,
            position: 0,
        })
    }

    /// Played to the end, which has to be the one that was stored.
    pub fn verified(replay: Replay) -> Result<Self> {
        let mut playback = Self::new(replay)?;
        playback.seek(u32::MAX)?;
        playback.check_end().map(|()| playback)
    }

    /// Once everything has been played: compares the result with the stored one, and takes in the log.
    pub fn check_end(&mut self) -> Result<()> {
        if let Some(fault) = self.played.fault() {
            return Err(self.replay.explain(fault.clone()));
        }
        if self.played.checksum() != self.replay.checksum {
            return Err(self.replay.explain(Error::damaged(
                "this replay does not play out as it was recorded",
            )));
        }
        self.replay
            .log
            .iter()
            .for_each(|&ruling| self.played.log.push(ruling));
        Ok(())
    }

    /// Goes to a position, or as near as the tapes reach.
    pub fn seek(&mut self, position: u32) -> Result<()> {
        if position < self.position {
            self.played = Match::following(self.replay.entrants())?;
            self.cursors.fill(0);
            self.position = 0;
        }
        while self.position < position && self.step() {}
        Ok(())
    }

    /// Plays one frame. False if there was nothing left to play.
    pub fn step(&mut self) -> bool {
        let seats = 0..self.cursors.len();
        // A seat that is out waits for the others, so that all start the next round together.
        let is_round_over = seats.clone().all(|seat| !self.has_frames_left(seat));
        let moved = seats.fold(false, |moved, seat| {
            self.step_seat(seat, is_round_over) | moved
        });
        self.position += u32::from(moved);
        moved
    }

    fn step_seat(&mut self, seat: usize, is_round_over: bool) -> bool {
        let before = self.cursors[seat];
        while let Some(entry) = self.due_entry(seat, is_round_over).cloned() {
            self.played.games[seat].apply(entry.input);
            self.cursors[seat] += 1;
        }
        let steps = self.has_frames_left(seat);
        let game = &mut self.played.games[seat];
        if steps {
            game.step();
        }
        game.attacks.clear();
        steps || self.cursors[seat] > before
    }

    fn due_entry(&self, seat: usize, is_round_over: bool) -> Option<&Entry> {
        let entry = self.replay.seats[seat].tape.get(self.cursors[seat])?;
        let must_wait =
            matches!(entry.input, Input::Ruling(SeatRuling::NextRound)) && !is_round_over;
        (entry.frame <= self.played.games[seat].steps() && !must_wait).then_some(entry)
    }

    fn has_frames_left(&self, seat: usize) -> bool {
        let game = &self.played.games[seat];
        game.is_running() && game.frame() < self.replay.seats[seat].frames
    }
}
