//! The end of a [`Session`]: storing its replay, and ranking it. Call `conclude` once.

use std::fmt;

use super::Session;
use crate::script::{Outcome, Ranking};
use crate::store::{Home, Leaderboard, Memory, Record, Records, ReplayFolder, Span};

/// Why a game sets no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unranked {
    Practice,
    EditedScripts,
}

impl fmt::Display for Unranked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Practice => "Practice",
            Self::EditedScripts => "Edited scripts",
        })
    }
}

/// How a finished game stands beside the records.
pub struct Conclusion {
    pub ranking: Ranking,
    /// This game's figures, whether or not they were stored.
    pub record: Record,
    /// The best of all time before this game.
    pub best: Option<Record>,
    /// The leaderboard, if this game has a place on it.
    pub placed_on: Option<Leaderboard>,
}

impl Session {
    pub fn unranked(&self) -> Option<Unranked> {
        if self.is_practice || self.game().was_reloaded() {
            Some(Unranked::Practice)
        } else if self.game().setup().provenance.is_edited {
            Some(Unranked::EditedScripts)
        } else {
            None
        }
    }

    /// `None` if the mode does not rank a game that ends as this one has. The record is stored at
    /// once under the last initials, so that leaving at the prompt for new ones loses nothing.
    pub fn conclude(&mut self, home: &mut Home) -> Option<Conclusion> {
        home.attempt(|paths, _| ReplayFolder::recent(paths).add(&self.replay()));
        self.close(home);
        let ranking = self.ranking()?;
        let record = Record::of(self.game(), &ranking, &home.load::<Memory>().initials);
        let best = self.best_so_far(home);
        let placed_on = self.submit(&ranking, &record, home);
        Some(Conclusion {
            ranking,
            record,
            best,
            placed_on,
        })
    }

    fn ranking(&self) -> Option<Ranking> {
        let ranking = self.game().mode().records.clone()?;
        let has_won = self.played().outcome_for(self.seat()) == Outcome::Won;
        (has_won || !ranking.wins_only).then_some(ranking)
    }

    fn best_so_far(&self, home: &mut Home) -> Option<Record> {
        let records: Records = home.load();
        let board = records.board_for(self.game().setup())?;
        board.top(Span::AllTime).first().copied().cloned()
    }

    fn submit(&self, ranking: &Ranking, record: &Record, home: &mut Home) -> Option<Leaderboard> {
        let game = self.game();
        if self.unranked().is_some() || game.engine().stats.pieces == 0 {
            return None;
        }
        let empty = Leaderboard::of(game, ranking);
        let board = home.attempt(|paths, warnings| {
            Records::submit(paths, empty, record, &self.replay(), warnings)
        })?;
        board.place(record, Span::Day(&record.date))?;
        Some(board)
    }
}
