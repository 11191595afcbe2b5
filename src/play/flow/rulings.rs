//! What a game does with the referee's rulings: garbage, messages, and the ends of rounds.

use crate::engine::{Event, GarbageStyle};
use crate::error::{Error, Result};
use crate::play::game::Game;
use crate::play::tape::SeatRuling;
use crate::script::{Hook, Outcome};

impl Game {
    pub(super) fn take_ruling(&mut self, ruling: SeatRuling) -> Result<()> {
        self.rulings_taken += 1;
        match ruling {
            SeatRuling::Garbage(rows) => self.take_attack(rows, GarbageStyle::default())?,
            SeatRuling::StyledGarbage(garbage) => {
                self.take_attack(garbage.rows, garbage.style.clone())?
            }
            SeatRuling::Cancel(rows) => {
                self.engine_mut().waiting.cancel(rows);
            }
            SeatRuling::Message(_) if !self.is_running() => {}
            SeatRuling::Message(told) => self.runtime.announce_message(&told.message, told.from)?,
            SeatRuling::RoundOver { won } => self.end_round(won),
            SeatRuling::NextRound if self.has_given_up => {}
            SeatRuling::NextRound => self.next_round()?,
        }
        Ok(())
    }

    pub(super) fn take_attack(&self, rows: u32, style: GarbageStyle) -> Result<()> {
        for row in &style.rows {
            let checked = self.engine().board.check_row(row);
            checked.map_err(|why| Error::script(why).within("the referee's garbage"))?;
        }
        if !self.is_running() || self.runtime.call(Hook::Garbage, rows)? {
            self.engine_mut().receive_styled_garbage(rows, style);
        }
        Ok(())
    }

    /// This overrules the game's own outcome: the winner may have topped out too, later than the
    /// loser but before hearing of it.
    fn end_round(&mut self, won: bool) {
        self.has_outlasted_round = self.is_running();
        let mut state = self.state_mut();
        state.outcome = if won { Outcome::Won } else { Outcome::Lost };
        state.wins += u32::from(won);
    }

    fn next_round(&mut self) -> Result<()> {
        self.state_mut().start_round(self.setup.seed);
        self.engine_mut().report(|| Event::NewRound);
        // What the referee has not seen by now belongs to the round that is over.
        self.outbox.clear();
        self.runtime.reset_states()?;
        self.start_round()
    }
}
