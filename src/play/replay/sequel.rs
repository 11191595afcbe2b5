//! What a match has added since it was last stored, so that its file can grow by appending.
//!
//! Keep a [`Bookmark`] of the match with each store. While the match `goes_on_from` it, the next
//! store can be a [`Sequel`], whose bytes go at the end of the file.

use std::sync::Arc;

use super::{Replay, damaged, envelope, layout2};
use crate::error::Result;
use crate::play::{Checksum, Entry, Game, Match, Ruling};
use crate::script::Bundle;

/// How far a match had come.
#[derive(PartialEq)]
pub struct Bookmark {
    seats: Vec<SeatMark>,
    rulings: usize,
    is_practice: bool,
    bundle: Arc<Bundle>,
    has_failed: bool,
}

#[derive(PartialEq)]
struct SeatMark {
    entries: usize,
    frames: u32,
}

impl Bookmark {
    pub fn of(played: &Match, is_practice: bool) -> Self {
        let mark = |game: &Game| SeatMark {
            entries: game.tape.len(),
            frames: game.steps(),
        };
        Self {
            seats: played.games.iter().map(mark).collect(),
            rulings: played.log.rulings.len(),
            is_practice,
            bundle: played.games[0].bundle.clone(),
            has_failed: played.fault().is_some(),
        }
    }

    /// Not after a script's error, which takes back the last keys, nor after a reload, which has to
    /// be counted against the limits of the whole file.
    fn goes_on_from(&self, earlier: &Self) -> bool {
        !self.has_failed && !earlier.has_failed && Arc::ptr_eq(&self.bundle, &earlier.bundle)
    }
}

pub struct Sequel {
    pub(super) seats: Vec<SeatSequel>,
    pub(super) log: Vec<Ruling>,
    /// These two take the place of the earlier ones.
    pub(super) checksum: Checksum,
    pub(super) is_practice: bool,
}

pub(super) struct SeatSequel {
    pub tape: Vec<Entry>,
    /// From the start of the game.
    pub frames: u32,
}

impl Sequel {
    /// `None` if the match has to be stored whole.
    pub fn since(earlier: &Bookmark, played: &Match, is_practice: bool) -> Option<Self> {
        if !Bookmark::of(played, is_practice).goes_on_from(earlier) {
            return None;
        }
        let mut seats = Vec::new();
        for (game, mark) in played.games.iter().zip(&earlier.seats) {
            seats.push(SeatSequel {
                tape: game.tape.get(mark.entries..)?.to_vec(),
                frames: game.steps(),
            });
        }
        Some(Self {
            seats,
            log: played.log.rulings.get(earlier.rulings..)?.to_vec(),
            checksum: played.checksum(),
            is_practice,
        })
    }

    /// For the end of a file of layout 2.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        envelope::part(&layout2::encode_sequel(self)?)
    }
}

impl Replay {
    pub(crate) fn extend(&mut self, sequel: Sequel) -> Result<()> {
        if sequel.seats.len() != self.seats.len() {
            return Err(damaged());
        }
        for (seat, more) in self.seats.iter_mut().zip(sequel.seats) {
            let ends = seat.tape.last().zip(more.tape.first());
            if ends.is_some_and(|(last, next)| next.frame < last.frame) {
                return Err(damaged());
            }
            seat.tape.extend(more.tape);
            seat.frames = more.frames;
        }
        self.log.extend(sequel.log);
        self.checksum = Some(sequel.checksum);
        self.is_practice = sequel.is_practice;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::testing::{TestGame, plan_of, scripted_plan};

    struct Stage {
        /// Of the file.
        length: usize,
        replay: Replay,
    }

    /// A battle that is stored once and appended to five times, and how it stood each time.
    fn appended_file() -> (Vec<u8>, Vec<Stage>) {
        let mut played = plan_of("versus", "modern").fill_seats().unwrap();
        let mut file = Replay::of(&played, false).to_bytes().unwrap();
        let mut stages = Vec::new();
        for stage in 0..6 {
            let is_practice = stage > 2;
            if stage > 0 {
                let bookmark = Bookmark::of(&played, is_practice);
                played.games[0].keys("drop drop drop drop");
                played.step();
                played.games[1].keys("left");
                let sequel = Sequel::since(&bookmark, &played, is_practice).unwrap();
                file.extend(sequel.to_bytes().unwrap());
            }
            stages.push(Stage {
                length: file.len(),
                replay: Replay::of(&played, is_practice),
            });
        }
        assert!(played.log.is_between_rounds);
        (file, stages)
    }

    #[test]
    fn a_file_cut_at_any_byte_holds_the_game_up_to_its_last_whole_sequel() {
        let (file, stages) = appended_file();
        for length in stages[0].length..=file.len() {
            let stage = stages.iter().rfind(|stage| stage.length <= length).unwrap();
            assert_eq!(Replay::from_bytes(&file[..length]).unwrap(), stage.replay);
        }
        for stage in stages {
            stage.replay.play().unwrap();
        }
    }

    #[test]
    fn zeros_in_place_of_the_end_are_an_unfinished_sequel() {
        let (file, stages) = appended_file();
        for from in [stages[3].length, stages[3].length + 30] {
            let mut zeroed = file.clone();
            zeroed[from..].fill(0);
            assert_eq!(Replay::from_bytes(&zeroed).unwrap(), stages[3].replay);
        }
    }

    #[test]
    fn a_changed_or_repeated_sequel_in_the_middle_is_damage() {
        let (file, stages) = appended_file();
        let mut changed = file.clone();
        changed[stages[2].length + 30] ^= 1;
        assert_eq!(Replay::from_bytes(&changed), Err(damaged()));
        let repeated = [&file, &file[stages[0].length..]].concat();
        assert_eq!(Replay::from_bytes(&repeated), Err(damaged()));
    }

    #[test]
    fn a_reload_or_an_error_has_the_match_stored_whole() {
        let plan = scripted_plan("return { name = 'x', on_settle = error }").unwrap();
        let mut played = plan.fill_seats().unwrap();
        let at_first = Bookmark::of(&played, false);
        let another = scripted_plan("return { name = 'y', on_settle = error }").unwrap();
        played.reload(&another.setup.bundle).unwrap();
        assert!(Sequel::since(&at_first, &played, false).is_none());

        let reloaded = Bookmark::of(&played, false);
        assert!(Sequel::since(&reloaded, &played, false).is_some());
        played.games[0].press(crate::engine::Action::Drop);
        assert!(Sequel::since(&reloaded, &played, false).is_none());
    }
}
