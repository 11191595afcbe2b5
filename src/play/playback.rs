//! Playing a replay's tapes side by side, a frame at a time.
//!
//! `step` and `seek` move through it. The tapes hold the referee's rulings, so no referee runs
//! until somebody wants to play on from the middle, with `take_over`.

use super::matches::Match;
use super::referee::Onlooker;
use super::replay::Replay;
use super::tape::{Entry, Input, SeatRuling};
use crate::error::{Error, Result};

pub struct Playback {
    pub replay: Replay,
    pub played: Match,
    /// By seat: how many entries of its tape have been played.
    entries_played: Vec<usize>,
    /// Frames shown so far.
    pub position: u32,
}

impl Playback {
    pub fn new(replay: Replay) -> Result<Self> {
        Ok(Self {
            played: start(&replay)?,
            entries_played: vec![0; replay.seats.len()],
            replay,
            position: 0,
        })
    }

    /// Played to the end, which has to be the one that was stored.
    pub fn verified(replay: Replay) -> Result<Self> {
        let mut playback = Self::new(replay)?;
        playback.seek(u32::MAX)?;
        playback.check_end()?;
        Ok(playback)
    }

    /// Once everything has been played: compares the result with the stored one, and takes in the
    /// log.
    pub fn check_end(&mut self) -> Result<()> {
        self.compare_end()
            .map_err(|error| self.replay.explain(error))?;
        for &ruling in &self.replay.log {
            self.played.log.push(ruling);
        }
        Ok(())
    }

    fn compare_end(&self) -> Result<()> {
        self.played.check()?;
        let is_another = |stored| stored != self.played.checksum();
        if self.replay.checksum.is_some_and(is_another) {
            return Err(Error::damaged(
                "this replay does not play out as it was recorded",
            ));
        }
        Ok(())
    }

    /// Goes to a position, or as near as the tapes reach.
    pub fn seek(&mut self, position: u32) -> Result<()> {
        if position < self.position {
            self.rewind()?;
        }
        while self.position < position && self.step() {}
        Ok(())
    }

    fn rewind(&mut self) -> Result<()> {
        self.played = start(&self.replay)?;
        self.entries_played.fill(0);
        self.position = 0;
        Ok(())
    }

    /// The match as it stands, to be played on. A battle is played again from its start with a
    /// referee looking on, who then knows all that the first one did.
    pub fn take_over(mut self) -> Result<Match> {
        if self.played.is_solo() {
            return Ok(self.played);
        }
        let position = self.position;
        self.rewind()?;
        let mut onlooker = Onlooker::new(&self.played.games)?;
        while self.position < position && self.play_frame() {
            onlooker.watch(&mut self.played.games);
        }
        self.played.hand_to(onlooker);
        Ok(self.played)
    }

    /// Plays one frame. False if there was nothing left to play.
    pub fn step(&mut self) -> bool {
        let has_moved = self.play_frame();
        for game in &mut self.played.games {
            game.attacks.clear();
        }
        has_moved
    }

    #[inline]
    fn play_frame(&mut self) -> bool {
        let mut has_moved = false;
        // A seat that is out waits for the others, so that all start the next round together.
        let seats = 0..self.entries_played.len();
        let is_round_over = !seats.clone().any(|seat| self.has_frames_left(seat));
        for seat in seats {
            has_moved |= self.play_seat(seat, is_round_over);
        }
        self.position += u32::from(has_moved);
        has_moved
    }

    fn play_seat(&mut self, seat: usize, is_round_over: bool) -> bool {
        let mut has_moved = false;
        while let Some(entry) = self.due_entry(seat, is_round_over) {
            let input = entry.input.clone();
            self.played.games[seat].apply(input);
            self.entries_played[seat] += 1;
            has_moved = true;
        }
        if self.has_frames_left(seat) {
            self.played.games[seat].step();
            has_moved = true;
        }
        has_moved
    }

    #[inline]
    fn due_entry(&self, seat: usize, is_round_over: bool) -> Option<&Entry> {
        let entry = self.replay.seats[seat]
            .tape
            .get(self.entries_played[seat])?;
        let opens_round = matches!(entry.input, Input::Ruling(SeatRuling::NextRound));
        let is_due = entry.frame <= self.played.games[seat].steps();
        (is_due && (is_round_over || !opens_round)).then_some(entry)
    }

    #[inline]
    fn has_frames_left(&self, seat: usize) -> bool {
        let game = &self.played.games[seat];
        game.is_running() && game.frame() < self.replay.seats[seat].frames
    }
}

fn start(replay: &Replay) -> Result<Match> {
    Match::following(replay.entrants()).map_err(|error| replay.explain(error))
}
