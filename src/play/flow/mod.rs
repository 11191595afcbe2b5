//! The course of a frame: the engine says what is due, and the scripts have their say.
//!
//! `Game::apply` comes in at `take`, and `Game::step` at `run_frame`. Either may leave the engine
//! with something [`Due`], which `attend` sees to. Every hook is called from this file.

use super::game::Game;
use super::referee::Attack;
use super::tape::{Input, SeatRuling};
use crate::engine::{Action, Due, Event, Lock, Stroke};
use crate::error::{Error, Result};
use crate::script::{Hook, Outcome};

impl Game {
    pub(super) fn start_round(&self) -> Result<()> {
        self.runtime.call(Hook::Start, ())?;
        self.lay_out()?;
        self.fill_previews()
    }

    /// Puts the set-up's own pieces and board over what the mode has laid out.
    fn lay_out(&self) -> Result<()> {
        let mut engine = self.engine_mut();
        let pieces = &self.setup.pieces;
        let checked = engine.rules.pieces.check_letters(pieces);
        checked.map_err(|why| Error::usage(why).within("pieces"))?;
        for letter in pieces.bytes().rev() {
            engine.queue.push_front(letter);
        }
        if let Some(picture) = &self.setup.board {
            let checked = engine.board.check_picture(picture);
            checked.map_err(|why| Error::usage(why).within("board"))?;
            engine.board.fill(picture, 0);
        }
        Ok(())
    }

    pub(super) fn take(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Key(action, stroke) => self.take_key(action, stroke),
            Input::Ruling(ruling) => self.take_ruling(ruling),
            Input::Reload(bundle) => self.swap_scripts(&bundle),
            Input::GiveUp => {
                self.has_given_up = true;
                self.state_mut().end(Outcome::Lost);
                Ok(())
            }
        }
    }

    /// After an input or a step of a game that was running.
    #[inline]
    pub(super) fn notice_end(&self) -> Result<()> {
        match self.outcome() {
            Outcome::Playing => Ok(()),
            outcome => self.announce_end(outcome),
        }
    }

    fn announce_end(&self, outcome: Outcome) -> Result<()> {
        self.runtime.call(Hook::End, outcome.name())?;
        let won = outcome == Outcome::Won;
        self.engine_mut().report(|| Event::Ended { won });
        Ok(())
    }

    fn take_ruling(&mut self, ruling: SeatRuling) -> Result<()> {
        self.rulings_taken += 1;
        match ruling {
            SeatRuling::Garbage(rows) => self.engine_mut().receive_garbage(rows),
            SeatRuling::Cancel(rows) => {
                self.engine_mut().waiting.cancel(rows);
            }
            SeatRuling::RoundOver { won } => self.end_round(won),
            SeatRuling::NextRound if self.has_given_up => {}
            SeatRuling::NextRound => self.next_round()?,
        }
        Ok(())
    }

    /// This overrules the game's own outcome: the winner may have topped out too, later than the
    /// loser but before hearing of it.
    fn end_round(&self, won: bool) {
        let mut state = self.state_mut();
        state.outcome = if won { Outcome::Won } else { Outcome::Lost };
        state.wins += u32::from(won);
    }

    fn next_round(&mut self) -> Result<()> {
        self.state_mut().start_round(self.setup.seed);
        self.engine_mut().report(|| Event::NewRound);
        // An attack that the referee has not seen by now belongs to the round that is over.
        self.attacks.clear();
        self.runtime.reset_states()?;
        self.start_round()
    }

    fn take_key(&mut self, action: Action, stroke: Stroke) -> Result<()> {
        if self.engine().key_hastens_spawn(stroke) {
            self.spawn()?;
        }
        if !self.is_running() {
            return Ok(());
        }
        let is_allowed = self
            .runtime
            .call(Hook::Input, (action.name(), stroke.name()))?;
        // A release cannot be refused, or its key would stay held.
        let goes_through = is_allowed || stroke == Stroke::Release;
        if !goes_through || !self.is_running() {
            return Ok(());
        }
        if stroke == Stroke::Press
            && let Some(index) = action.special()
            && let Some(name) = self.mode().actions.get(index)
        {
            self.runtime.call(Hook::Action, name.as_str())?;
            return Ok(());
        }
        let due = self.engine_mut().key(action, stroke);
        self.attend(due)
    }

    /// Timers come first, then `on_frame`, then the engine's step. Any of them may end the game.
    #[inline]
    pub(super) fn run_frame(&mut self) -> Result<()> {
        while let Some(name) = self.take_due_timer() {
            self.runtime.call(Hook::Timer, name.as_str())?;
        }
        if self.listens(Hook::Frame) && self.is_running() {
            self.runtime.call(Hook::Frame, ())?;
        }
        if self.is_running() {
            let due = self.engine_mut().perform_merged_keys();
            self.attend(due)?;
        }
        if self.is_running() {
            let due = self.engine_mut().step();
            self.attend(due)?;
        }
        Ok(())
    }

    /// A function of its own, so that the state is not borrowed for the whole of the loop.
    #[inline]
    fn take_due_timer(&self) -> Option<String> {
        self.state_mut().take_due_timer()
    }

    #[inline(always)]
    fn attend(&mut self, due: Due) -> Result<()> {
        match due {
            Due::Nothing => Ok(()),
            Due::Spawn => self.spawn(),
            Due::Hold => self.hold(),
            Due::Lock => self.lock(),
            Due::Settle => self.finish_clearing(),
            Due::GarbageRow => self.raise_waiting(1),
        }
    }

    fn spawn(&mut self) -> Result<()> {
        self.runtime.fill_queue(1)?;
        let Some(letter) = self.engine_mut().next_piece() else {
            return self.top_out("no-pieces");
        };
        if !self.engine_mut().spawn(letter) {
            self.engine_mut().queue.push_front(letter);
            return self.top_out("blocked");
        }
        self.fill_previews()?;
        self.runtime.call_with_piece(Hook::Spawn)?;
        self.perform_early_keys()
    }

    fn perform_early_keys(&mut self) -> Result<()> {
        while self.is_running() {
            let Some(due) = self.engine_mut().perform_early_key() else {
                break;
            };
            self.attend(due)?;
        }
        Ok(())
    }

    fn fill_previews(&self) -> Result<()> {
        let previews = self.engine().rules.previews;
        self.runtime.fill_queue(previews)
    }

    fn top_out(&self, reason: &str) -> Result<()> {
        if self.runtime.call(Hook::TopOut, reason)? {
            self.state_mut().end(Outcome::Lost);
        }
        Ok(())
    }

    fn hold(&mut self) -> Result<()> {
        self.engine_mut().swap_held();
        self.spawn()
    }

    fn lock(&mut self) -> Result<()> {
        if !self.runtime.call_with_piece(Hook::Place)? {
            self.engine_mut().take_back();
        }
        let Some(mut lock) = self.engine_mut().lock() else {
            return Ok(());
        };
        if self.listens(Hook::Lock) {
            self.runtime.call_with_lock(Hook::Lock, &lock)?;
            // The hook may have changed the board.
            self.engine().appraise(&mut lock);
        }
        let without_delay = self.engine_mut().start_clearing(lock);
        match without_delay {
            Some(lock) => self.settle_piece(lock),
            None => Ok(()),
        }
    }

    fn finish_clearing(&mut self) -> Result<()> {
        let Some(lock) = self.engine_mut().finish_clearing() else {
            return Ok(());
        };
        self.settle_piece(lock)
    }

    fn settle_piece(&mut self, mut lock: Lock) -> Result<()> {
        lock.attack = self.runtime.attack(&lock)?;
        let points = self.runtime.points(&lock)?;
        self.engine_mut().settle(&lock, points);
        self.runtime.level_up(&lock)?;
        self.send(lock.attack);
        let rising = self.engine_mut().admit_garbage(&lock);
        self.raise_waiting(rising)?;
        self.runtime.call_with_lock(Hook::Settle, &lock)?;
        if self.is_running() && self.engine().locked_out(&lock) {
            self.top_out("locked-out")?;
        }
        Ok(())
    }

    fn send(&mut self, attack: u32) {
        let rows = self.engine_mut().counter_garbage(attack);
        if rows > 0 && self.mode().is_battle() {
            self.attacks.push(Attack {
                rows,
                rulings_seen: self.rulings_taken,
            });
            self.engine_mut().report(|| Event::Attacked { rows });
        }
    }

    fn raise_waiting(&self, rows: u32) -> Result<()> {
        for _ in 0..rows {
            let Some(starts_attack) = self.engine_mut().waiting.take_row() else {
                break;
            };
            let row = self.runtime.garbage_row(starts_attack)?;
            self.engine_mut().raise(&row);
        }
        Ok(())
    }
}
