//! Putting games into the history, each of them once.
//!
//! A local game goes in just before its save is deleted. A kill in between leaves both, so
//! continuing a save takes back whatever was entered under that save's name.

use std::path::Path;
use std::rc::Rc;

use super::Session;
use super::lineup::KEYBOARD_SIDE;
use crate::net::RoomView;
use crate::play::Match;
use crate::script::Outcome;
use crate::store::{
    Against, Ending, History, Home, LastPlayed, Memory, PastGame, Record, Records, Span, Stored,
};

const KEY_LENGTH: usize = 16;

fn key_of(words: &str) -> String {
    blake3::hash(words.as_bytes()).to_string()[..KEY_LENGTH].into()
}

/// `None` while the match is on for this seat.
fn ending_of(played: &Match, seat: usize) -> Option<Ending> {
    match played.outcome_for(seat) {
        Outcome::Won => Some(Ending::Won),
        _ if played.games[seat].has_given_up() => Some(Ending::GivenUp),
        _ => played.is_over().then_some(Ending::Lost),
    }
}

fn enter(mut game: PastGame, key: Option<String>, home: &mut Home) {
    if game.totals.against != Against::Keyboard {
        game.totals.initials = Memory::peek(&home.paths.data).initials;
    }
    if let Err(error) = History::add(&home.paths, &game, key) {
        home.warn(error.within("this game is not in the history"));
    }
}

impl Session {
    /// The seed tells saves apart where a clock that stands still gives them one name.
    fn key_in_history(&self, save: &Path, seat: usize) -> String {
        let name = save.file_name().unwrap_or_default().display();
        let key = key_of(&format!("{name} {}", self.game().setup().seed));
        if seat == self.seat() {
            key
        } else {
            key_of(&format!("{key} {seat}"))
        }
    }

    /// Call it once the save has its last name.
    pub(super) fn enter_in_history(&mut self, home: &mut Home) {
        if self.game().mode().has_no_results {
            return;
        }
        let save = self.autosave.stop().path().map(Path::to_owned);
        for seat in self.local.people() {
            let key = save.as_ref().map(|save| self.key_in_history(save, seat));
            enter(self.past_game(seat, home), key, home);
        }
    }

    fn past_game(&self, seat: usize, home: &Home) -> PastGame {
        let played = self.played();
        let ending = ending_of(played, seat);
        let mut game = PastGame::of(&played.games[seat], ending.unwrap_or(Ending::Retried));
        game.totals.practice = self.unranked().is_some();
        if self.is_shared() {
            game.totals.against = Against::Keyboard;
            game.totals.sign(&played.names[seat]);
            Rc::make_mut(&mut game.kind).options.remove(KEYBOARD_SIDE);
        } else if !played.is_solo() {
            game.totals.against = Against::Bots;
        }
        if ending.is_some() && !game.totals.practice {
            game.totals.record = self.id_of_record(home);
        }
        game
    }

    /// By which the initials that are typed next find their game.
    fn id_of_record(&self, home: &Home) -> Option<u64> {
        let game = self.game();
        let own = Record::of(game, game.mode().records.as_ref()?, "");
        let records = Records::peek(&home.paths.data);
        let board = records.board_for(game.setup(), game.mode())?;
        let listed = [board.top(Span::AllTime), board.top(Span::Day(&own.date))].concat();
        let alike = listed.iter().filter(|it| it.figures == own.figures);
        alike.map(|record| record.id).max()
    }

    pub(super) fn withdraw_from_history(&self, save: &Path, home: &Home) {
        // If the history cannot be written, the player hears so when the game ends.
        for seat in self.local.people() {
            let _ = History::withdraw(&home.paths, self.key_in_history(save, seat));
        }
    }
}

/// Enters this machine's seat in a match that is over, or that the player is leaving. If they come
/// back to it, its end takes the place of that entry.
pub fn enter_network_game(view: &RoomView, home: &mut Home) {
    let (Some(played), Some(seat)) = (&view.played, view.seat) else {
        return;
    };
    let own = &played.games[seat];
    let was_called_off = view.verdict.as_ref().is_some_and(|it| it.was_called_off);
    let ending = ending_of(played, seat).filter(|&it| !(was_called_off && it == Ending::Lost));
    let ending = ending.unwrap_or(Ending::Left);
    if ending == Ending::Left && own.frame() == 0 {
        return;
    }
    let mut game = PastGame::of(own, ending);
    game.totals.against = Against::Network;
    let key = key_of(&format!("{} {seat} {:?}", own.setup().seed, played.names));
    // A host can choose one seed for many matches. Only one that was come back to is not new.
    let key = match &view.verdict {
        Some(verdict) => {
            if verdict.rejoins > 0 {
                home.attempt(|paths, _| History::withdraw(paths, key.clone()));
            }
            key_of(&format!("{key} {}", verdict.checksum))
        }
        None => key,
    };
    LastPlayed::note(&own.setup().mode, home);
    enter(game, Some(key), home);
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::script::Catalog;
    use crate::session::tests::{drop_piece, home_with, resume_saved, saved_games, start};

    fn entered(home: &Home) -> Vec<PastGame> {
        History::read(&home.paths).unwrap().games
    }

    fn begun(mode: &str, home: &mut Home) -> Session {
        let mut session = start(mode, home);
        drop_piece(&mut session, home);
        session
    }

    fn give_up(mut session: Session, home: &mut Home) {
        session.give_up(home);
        session.conclude(home);
    }

    #[test]
    fn every_kind_of_end_is_entered_and_a_game_that_never_began_is_not() {
        let (_folder, mut home) = home_with(Catalog::built_in());
        let home = &mut home;
        start("marathon", home).abandon(home);
        begun("marathon", home).abandon(home);
        give_up(begun("vs-ai", home), home);
        let mut practice = begun("marathon", home);
        practice.make_practice();
        while !practice.has_ended_well() {
            drop_piece(&mut practice, home);
        }
        practice.conclude(home);

        let facts =
            |PastGame { totals, .. }: &PastGame| (totals.outcome, totals.against, totals.practice);
        let expected = [
            (Ending::Retried, Against::Nobody, false),
            (Ending::GivenUp, Against::Bots, false),
            (Ending::Lost, Against::Nobody, true),
        ];
        assert_eq!(Vec::from_iter(entered(home).iter().map(facts)), expected);
        assert_eq!(entered(home)[2].totals.score, practice.game().score());
    }

    #[test]
    fn a_saved_game_is_entered_only_at_its_end() {
        let (_folder, mut home) = home_with(Catalog::built_in());
        begun("marathon", &mut home).leave(&mut home);
        assert_eq!(entered(&home), []);
        give_up(resume_saved(&mut home).unwrap(), &mut home);
        assert_eq!(entered(&home).len(), 1);
    }

    #[test]
    fn a_game_whose_save_outlives_its_end_is_entered_once() {
        let (_folder, mut home) = home_with(Catalog::built_in());
        let mut session = begun("marathon", &mut home);
        assert!(session.save(&mut home));
        let save = saved_games(&home).remove(0);
        let bytes = fs::read(&save).unwrap();
        give_up(session, &mut home);
        // As a kill before the save was deleted would have left it.
        fs::write(&save, bytes).unwrap();

        resume_saved(&mut home).unwrap().leave(&mut home);
        let mut session = resume_saved(&mut home).unwrap();
        drop_piece(&mut session, &mut home);
        let score = session.game().score();
        give_up(session, &mut home);
        assert_eq!(
            Vec::from_iter(entered(&home).iter().map(|it| it.totals.score)),
            [score]
        );
    }

    #[test]
    fn a_history_that_cannot_be_written_costs_no_record() {
        let (folder, mut home) = home_with(Catalog::built_in());
        fs::create_dir(folder.path().join(History::FILE)).unwrap();
        give_up(begun("marathon", &mut home), &mut home);
        let warning = home.take_warnings().remove(0).to_string();
        assert!(warning.starts_with("this game is not in the history"));
        assert_eq!(home.load::<Records>().boards.len(), 1);
    }
}
