//! The course of a frame: the engine says what is due, and the scripts have their say.

use super::game::Game;
use super::tape::{Input, SeatRuling};
use crate::engine::{Action, Due, Engine, Lock, Stroke};
use crate::error::{Error, Result};
use crate::script::{Attack, Hook, Outcome, piece_table};

impl Game {
    pub(super) fn start_round(&self) -> Result<()> {
        self.runtime.call(Hook::Start, |_| Ok(()))?;
        {
            let (engine, setup) = (&mut *self.engine_mut(), &self.setup);
            engine
                .rules
                .pieces
                .check_letters(&setup.pieces)
                .map_err(|why| Error::usage(why).within("pieces"))?;
            setup
                .pieces
                .bytes()
                .rev()
                .for_each(|letter| engine.queue.push_front(letter));
            if let Some(picture) = &setup.board {
                engine
                    .board
                    .check_picture(picture)
                    .map_err(|why| Error::usage(why).within("board"))?;
                engine.board.fill(picture, 0);
            }
        }
        self.fill_previews()
    }

    pub(super) fn take(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Key(action, stroke) => self.key(action, stroke),
            Input::Ruling(word) => self.hear(word),
            Input::Reload(bundle) => self.swap_scripts(&bundle),
            Input::GiveUp => {
                self.gave_up = true;
                self.view.borrow_mut().end(Outcome::Lost);
                Ok(())
            }
        }
    }

    #[inline]
    pub(super) fn notice_end(&self, was_running: bool) -> Result<()> {
        let outcome = self.outcome();
        if was_running && outcome != Outcome::Playing {
            self.runtime.call(Hook::End, |_| Ok(outcome.name()))?;
        }
        Ok(())
    }

    fn hear(&mut self, word: SeatRuling) -> Result<()> {
        self.rulings_taken += 1;
        let mut view = self.view.borrow_mut();
        match word {
            SeatRuling::Garbage(rows) => view.engine.receive_garbage(rows),
            SeatRuling::Cancel(rows) => drop(view.engine.waiting.cancel(rows)),
            // The winner may have topped out too, later than the loser but before hearing of it.
            SeatRuling::RoundOver { won: true } => {
                (view.outcome, view.wins) = (Outcome::Won, view.wins + 1)
            }
            SeatRuling::RoundOver { won: false } => view.outcome = Outcome::Lost,
            SeatRuling::NextRound if self.gave_up => {}
            SeatRuling::NextRound => {
                view.start_round(self.setup.seed);
                drop(view);
                // An attack that the referee has not seen by now belongs to the round that is over.
                self.attacks.clear();
                self.runtime.reset_states()?;
                return self.start_round();
            }
        }
        Ok(())
    }

    fn key(&mut self, action: Action, stroke: Stroke) -> Result<()> {
        if self.view().engine.key_hastens_spawn(stroke) {
            self.spawn()?;
        }
        let stroke_name = ["press", "repeat", "release"][stroke as usize];
        let allowed = self.is_running()
            && self
                .runtime
                .call(Hook::Input, |_| Ok((action.name(), stroke_name)))?;
        if !self.is_running() || !allowed && stroke != Stroke::Release {
            return Ok(());
        }
        let own_action = action
            .special()
            .and_then(|index| self.runtime.pairing.mode.actions.get(index));
        if let (Some(name), Stroke::Press) = (own_action, stroke) {
            return self
                .runtime
                .call(Hook::Action, |_| Ok(name.as_str()))
                .map(drop);
        }
        let due = self.engine_mut().key(action, stroke);
        self.attend(due)
    }

    #[inline]
    pub(super) fn run_frame(&mut self) -> Result<()> {
        while let Some(name) = self.due_timer() {
            self.runtime.call(Hook::Timer, |_| Ok(name.as_str()))?;
        }
        if self.runtime.listens(Hook::Frame) && self.is_running() {
            self.runtime.call(Hook::Frame, |_| Ok(()))?;
        }
        for part in [Engine::perform_merged_keys, Engine::step] {
            let due = if self.is_running() {
                part(&mut self.engine_mut())
            } else {
                Due::Nothing
            };
            if due != Due::Nothing {
                self.attend(due)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn due_timer(&self) -> Option<String> {
        let mut view = self.view.borrow_mut();
        if view.is_over() {
            None
        } else {
            view.take_due_timer()
        }
    }

    fn attend(&mut self, due: Due) -> Result<()> {
        match due {
            Due::Nothing => Ok(()),
            Due::Spawn => self.spawn(),
            Due::Hold => {
                self.engine_mut().swap_held();
                self.spawn()
            }
            Due::Lock => self.lock(),
            Due::Settle => {
                let lock = self.engine_mut().finish_clearing();
                lock.map_or(Ok(()), |lock| self.settle(lock))
            }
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
        self.runtime
            .call(Hook::Spawn, |lua| piece_table(lua, &self.view().engine))?;
        while self.is_running() {
            let Some(due) = self.engine_mut().perform_early_key() else {
                break;
            };
            self.attend(due)?;
        }
        Ok(())
    }

    fn fill_previews(&self) -> Result<()> {
        let previews = self.view().engine.rules.previews;
        self.runtime.fill_queue(previews)
    }

    fn top_out(&self, reason: &str) -> Result<()> {
        if self.runtime.call(Hook::TopOut, |_| Ok(reason))? {
            self.view.borrow_mut().end(Outcome::Lost);
        }
        Ok(())
    }

    fn lock(&mut self) -> Result<()> {
        if !self
            .runtime
            .call(Hook::Place, |lua| piece_table(lua, &self.view().engine))?
        {
            self.engine_mut().take_back();
        }
        let Some(mut lock) = self.engine_mut().lock() else {
            return Ok(());
        };
        if self.runtime.listens(Hook::Lock) {
            self.runtime
                .call(Hook::Lock, |lua| self.runtime.last_lock.handle(lua, &lock))?;
            self.view().engine.appraise(&mut lock);
        }
        let at_once = self.engine_mut().start_clearing(lock);
        at_once.map_or(Ok(()), |lock| self.settle(lock))
    }

    fn settle(&mut self, mut lock: Lock) -> Result<()> {
        lock.attack = self.runtime.attack(&lock)?;
        let points = self.runtime.points(&lock)?;
        self.engine_mut().settle(&lock, points);
        self.runtime.level_up(&lock)?;
        self.send(lock.attack);
        let rising = self.engine_mut().admit_garbage(&lock);
        self.raise_waiting(rising)?;
        self.runtime.call(Hook::Settle, |lua| {
            self.runtime.last_lock.handle(lua, &lock)
        })?;
        if self.is_running() && self.view().engine.locked_out(&lock) {
            self.top_out("locked-out")
        } else {
            Ok(())
        }
    }

    fn send(&mut self, attack: u32) {
        let rows = self.engine_mut().counter_garbage(attack);
        if rows > 0 && self.runtime.pairing.mode.is_battle() {
            self.attacks.push(Attack {
                rows,
                seen: self.rulings_taken,
            });
        }
    }

    fn raise_waiting(&self, rows: u32) -> Result<()> {
        for _ in 0..rows {
            let Some(first) = self.engine_mut().waiting.take_row() else {
                break;
            };
            let row = self.runtime.garbage_row(first)?;
            self.engine_mut().raise(&row);
        }
        Ok(())
    }
}
