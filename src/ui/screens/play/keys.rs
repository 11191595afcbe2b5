//! What each key does during a local game. `take_key` gets them all.

use super::dialogs::Confirmation;
use super::{PlayScreen, PlayState, finish};
use crate::engine::{Action, Stroke};
use crate::play::Input;
use crate::store::Command;
use crate::term::{KeyCode, Keystroke};
use crate::ui::arena::QuestionKey;
use crate::ui::context::Context;
use crate::ui::screen::Next;
use crate::ui::widgets::Reply;

impl PlayScreen {
    pub(super) fn take_key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let code = key.key.code;
        let command = cx.command_of(key);
        self.has_steered = self.state.is_running() && command.is_some_and(Command::steers);
        let owner = self.owner_of(key, cx);
        if let Some(owner) = owner {
            self.people.tell_neighbour(owner, &self.session, cx);
        }
        // `Controls` makes its own repeats.
        let mut seats = owner.map_or(0..self.session.players().len(), |seat| seat..seat + 1);
        if seats.any(|seat| self.is_for_question(seat, key, cx)) || key.stroke == Stroke::Repeat {
            return Next::Stay;
        }
        let is_free_in_a_pause = matches!(command, None | Some(Command::Play(_)));
        match self.state {
            PlayState::Confirming(asked) => self.answer(asked, asked.reply(key, cx), cx),
            PlayState::Ending { .. }
                if command == Some(Command::Retry) && self.is_quick() && self.view().is_over() =>
            {
                self.retry(cx)
            }
            PlayState::Ending { .. } | PlayState::Mending => Next::Stay,
            PlayState::Paused if code == KeyCode::Char('q') && is_free_in_a_pause => {
                self.save_and_quit(cx)
            }
            _ => match command {
                Some(command) => self.obey(command, key, cx),
                None => self.unbound_key(key, cx),
            },
        }
    }

    /// The seat in whose game a key does something.
    fn owner_of(&self, key: &Keystroke, cx: &Context) -> Option<usize> {
        let (owner, _) = cx.binding_of(key).filter(|(_, it)| it.action().is_some())?;
        self.session.players().iter().position(|&it| it == owner)
    }

    /// Gives a key to a seat's question, if there is one in view. True if that was its use.
    fn is_for_question(&mut self, seat: usize, key: &Keystroke, cx: &Context) -> bool {
        if !self.is_question_in_view() {
            return false;
        }
        let game = self.session.game_in(seat);
        match self.arena.question_of(seat).key(key, cx) {
            QuestionKey::Other => return false,
            QuestionKey::Taken => return true,
            QuestionKey::Answered(choice) => game.answer(choice),
            QuestionKey::Typed(text) => game.apply(Input::Text(text.into())),
        }
        match self.state {
            PlayState::Asking if self.has_failed() || self.session.game().frame() > 0 => {
                self.run(cx)
            }
            PlayState::Asking => self.count_in(cx),
            _ => {}
        }
        true
    }

    fn obey(&mut self, command: Command, key: &Keystroke, cx: &mut Context) -> Next {
        match command {
            Command::Play(action) => self.play(action, key, cx),
            Command::Pause if matches!(self.state, PlayState::Paused) => self.resume(cx),
            Command::Pause if matches!(self.state, PlayState::Stepping) => self.run(cx),
            Command::Pause => self.stop(PlayState::Paused),
            Command::GiveUp if self.has_failed() => return self.leave_at_fault(cx),
            Command::GiveUp => self.stop(PlayState::Confirming(Confirmation::GiveUp)),
            Command::Retry if self.has_little_to_lose() => return self.retry(cx),
            Command::Retry => self.stop(PlayState::Confirming(Confirmation::Retry)),
            Command::Debug => self.toggle_debug(cx),
            Command::Sound => cx.toggle_sound(),
            Command::Boss => {}
        }
        Next::Stay
    }

    fn unbound_key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        match key.key.code {
            KeyCode::Char('.') if self.shows_debug => self.step_once(cx),
            KeyCode::Esc => return self.obey(Command::GiveUp, key, cx),
            _ => {}
        }
        Next::Stay
    }

    /// In a countdown or a pause, the controls take the key up later if it is still down.
    fn play(&mut self, action: Action, key: &Keystroke, cx: &Context) {
        let Some(seat) = self.owner_of(key, cx) else {
            return;
        };
        match &self.state {
            PlayState::Running(_) if seat != self.session.seat() => {
                self.people.key(seat, key, action, &mut self.session, cx);
            }
            PlayState::Running(metronome) => {
                self.stopwatch
                    .note(action, self.session.game(), metronome.time_in_frame(cx.now));
                self.people.key(seat, key, action, &mut self.session, cx);
                self.stopwatch.follow(self.session.game_mut());
            }
            PlayState::Stepping => self.session.game_in(seat).press(action),
            _ => {}
        }
    }

    fn answer(&mut self, asked: Confirmation, reply: Option<Reply>, cx: &mut Context) -> Next {
        match reply {
            Some(Reply::Yes) if asked == Confirmation::Retry => return self.retry(cx),
            Some(Reply::Yes) => return self.give_up(cx),
            Some(Reply::No) => self.resume(cx),
            None => {}
        }
        Next::Stay
    }

    fn is_quick(&self) -> bool {
        self.session.game().mode().has_quick_retry
    }

    /// One of two may only have missed a key of their own.
    fn has_little_to_lose(&self) -> bool {
        let is_slight = self.is_quick() || !self.session.is_far_along();
        (is_slight && !self.session.is_shared()) || self.has_failed()
    }

    fn retry(&mut self, cx: &mut Context) -> Next {
        let is_over = self.session.has_ended_well();
        if is_over {
            finish::conclude_in_passing(&mut self.session, cx);
        }
        match finish::try_again(&mut self.session, self.shows_debug, cx) {
            Ok(again) => {
                if !is_over {
                    self.session.abandon(&mut cx.home);
                }
                Next::Replace(again)
            }
            Err(error) => {
                cx.warn(&error);
                if is_over { Next::Back } else { Next::Stay }
            }
        }
    }

    fn give_up(&mut self, cx: &mut Context) -> Next {
        self.session.give_up(&mut cx.home);
        if self.has_failed() {
            self.stop_at_fault(cx);
            return Next::Stay;
        }
        self.after_round(cx)
    }

    fn save_and_quit(&mut self, cx: &mut Context) -> Next {
        if self.session.save(&mut cx.home) {
            Next::Back
        } else {
            Next::Stay
        }
    }

    /// There is no other way on, so it goes even if the game cannot be saved.
    fn leave_at_fault(&mut self, cx: &mut Context) -> Next {
        self.session.save(&mut cx.home);
        Next::Back
    }

    fn toggle_debug(&mut self, cx: &Context) {
        self.shows_debug = !self.shows_debug;
        if matches!(self.state, PlayState::Stepping) {
            self.run(cx);
        }
    }

    /// The first step only stops the game. Seeing the well while time stands still would be an
    /// unfair help, so the game becomes practice.
    fn step_once(&mut self, cx: &mut Context) {
        let was_stepping = matches!(self.state, PlayState::Stepping);
        self.stop(PlayState::Stepping);
        self.session.make_practice();
        if was_stepping {
            self.session.step(&mut cx.home);
        }
    }
}
