//! The course of a frame: the engine says what is due, and the scripts have their say.
//!
//! `Game::apply` comes in at `take`, and `Game::step` at `run_frame`. Either may leave the engine
//! with something [`Due`], which `attend` hands to `pieces`, and scripts with orders, which
//! `follow_up` carries out. `opening` lays out a given position, `rulings` takes what the referee
//! says, and `answers` what the player does with other things than keys.
//! Every hook is called from this folder.

mod answers;
mod opening;
mod pieces;
mod rulings;

use super::game::Game;
use super::referee::Sent;
use super::tape::Input;
use crate::engine::{Action, Due, Event, Stroke};
use crate::error::Result;
use crate::script::{Hook, Order, Outcome};

pub use answers::FRAMES_TO_ANSWER;

impl Game {
    pub(super) fn start_round(&mut self) -> Result<()> {
        self.runtime.call(Hook::Start, ())?;
        self.lay_out()?;
        self.fill_previews()?;
        self.follow_up()
    }

    pub(super) fn take(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Key(action, stroke) => self.take_key(action, stroke)?,
            Input::Ruling(ruling) => self.take_ruling(ruling)?,
            Input::Reload(bundle) => return self.swap_scripts(&bundle),
            Input::Answer(choice) => self.take_answer(choice.into())?,
            Input::Attack(rows) => self.take_attack(rows, Default::default())?,
            Input::KeyTime(microseconds) => self.time_key(microseconds),
            Input::Mouse(click) => self.take_click(click)?,
            Input::Text(text) => self.take_text(&text)?,
            Input::Advice(advice) => self.take_advice(&advice)?,
            Input::GiveUp => {
                self.has_given_up = true;
                self.state_mut().end(Outcome::Lost);
            }
        }
        self.follow_up()
    }

    /// After an input or a step of a game that was running.
    #[inline(always)]
    pub(super) fn notice_end(&mut self) -> Result<()> {
        match self.outcome() {
            Outcome::Playing => Ok(()),
            outcome => self.announce_end(outcome),
        }
    }

    fn announce_end(&mut self, outcome: Outcome) -> Result<()> {
        self.runtime.call(Hook::End, outcome.name())?;
        let won = outcome == Outcome::Won;
        self.engine_mut().report(|| Event::Ended { won });
        self.follow_up()
    }

    fn take_key(&mut self, action: Action, stroke: Stroke) -> Result<()> {
        if self.engine().key_hastens_spawn(stroke) {
            self.spawn()?;
            self.follow_up()?;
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
        self.perform_key(action, stroke)
    }

    fn perform_key(&mut self, action: Action, stroke: Stroke) -> Result<()> {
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

    /// The scripts come first, and then the engine's step. Either may end the game.
    #[inline(always)]
    pub(super) fn run_frame(&mut self) -> Result<()> {
        if self.are_scripts_due() {
            if self.state().prompt.is_some() && self.waits_for_answer()? {
                return Ok(());
            }
            self.run_due_scripts()?;
            if !self.is_running() {
                return self.follow_up();
            }
        }
        if self.engine().are_merged_keys_due() {
            let due = self.engine_mut().perform_merged_keys();
            self.attend(due)?;
            if !self.is_running() {
                return self.follow_up();
            }
        }
        let due = self.engine_mut().step();
        self.attend(due)?;
        self.follow_up()
    }

    /// In most frames of most games they are not, and this one test is all that they cost.
    #[inline(always)]
    fn are_scripts_due(&self) -> bool {
        let state = self.state();
        let engine = &state.engine;
        (state.timers.first()).is_some_and(|timer| timer.due <= engine.frame)
            || state.prompt.is_some()
            || engine.is_resolving_due()
            || engine.moves.is_some()
            || self.listens(Hook::Frame)
            || self.is_second_due()
    }

    #[inline(always)]
    fn is_second_due(&self) -> bool {
        self.listens(Hook::Second) && self.state().frames_to_second() == 0
    }

    /// Timers, then `on_second`, then `on_frame`, then `on_resolve`.
    fn run_due_scripts(&mut self) -> Result<()> {
        while let Some(name) = self.take_due_timer() {
            self.runtime.call(Hook::Timer, name.as_str())?;
            self.follow_up()?;
        }
        if self.is_second_due() && self.is_running() {
            let seconds = self.state().round_seconds();
            self.runtime.call(Hook::Second, seconds)?;
            self.follow_up()?;
        }
        if self.listens(Hook::Frame) && self.is_running() {
            self.runtime.call(Hook::Frame, ())?;
            self.follow_up()?;
        }
        if self.engine().is_resolving_due() && self.is_running() {
            self.resolve()?;
            self.follow_up()?;
        }
        if self.listens(Hook::Move) && self.is_running() {
            self.announce_moves()?;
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
        if self.listens(Hook::Move) && !self.announce_moves()? {
            return Ok(());
        }
        match due {
            Due::Nothing => Ok(()),
            Due::Spawn => self.spawn(),
            Due::Hold => self.hold(),
            Due::Kicks(key) => self.kick(key),
            Due::Lock => self.lock(),
            Due::Settle => self.finish_clearing(),
            Due::GarbageRow => self.raise_waiting(1),
        }
    }

    /// Does what hooks have left to be done.
    #[inline(always)]
    pub(super) fn follow_up(&mut self) -> Result<()> {
        if self.has_loose_ends() {
            self.tie_loose_ends()?;
        }
        if self.listens(Hook::Deal) {
            self.runtime.finish_pieces()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn has_loose_ends(&self) -> bool {
        let state = self.state();
        !state.orders.is_empty() || state.engine.is_pushed_out
    }

    fn tie_loose_ends(&mut self) -> Result<()> {
        while self.has_loose_ends() {
            if std::mem::take(&mut self.engine_mut().is_pushed_out) && self.is_running() {
                self.top_out("pushed-out")?;
            }
            let order = self.state_mut().orders.pop_front();
            order.map_or(Ok(()), |order| self.carry_out(order))?;
        }
        Ok(())
    }

    fn carry_out(&mut self, order: Order) -> Result<()> {
        match order {
            Order::Attack(rows) => self.send(rows),
            Order::Message(message) if self.mode().is_battle() => {
                self.outbox.push(Sent::Message(message))
            }
            Order::Key(action, stroke) if self.is_running() => {
                if self.engine().key_hastens_spawn(stroke) {
                    self.spawn()?;
                }
                self.perform_key(action, stroke)?;
            }
            Order::Lock if self.is_running() => self.lock()?,
            _ => {}
        }
        Ok(())
    }
}
