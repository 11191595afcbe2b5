//! What a key does in a room, which depends on what is shown and on whether one is playing.

use std::mem;

use super::OnlineScreen;
use super::people::PeoplePage;
use crate::engine::{Action, Stroke};
use crate::net::{Request, RoomPhase};
use crate::play::Input;
use crate::store::Command;
use crate::term::{KeyCode, Keystroke};
use crate::ui::arena::QuestionKey;
use crate::ui::context::Context;
use crate::ui::screen::Next;
use crate::ui::widgets::{Reply, cycled, sideways};

impl OnlineScreen {
    pub(super) fn take_key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let code = key.key.code;
        if self.asks_to_close {
            return self.answer_close(Reply::of(key, cx), cx);
        } else if self.chat.is_typing() {
            if code != KeyCode::Enter || !self.is_cut_off() {
                self.chat.key(key, &mut self.driver, cx.now);
            }
        } else if let Some(page) = &mut self.people {
            if !page.key(key, &mut self.chat, &mut self.driver, cx) {
                self.people = None;
            }
        } else if self.is_for_company(key, cx) {
            // That was its use.
        } else if self.shows_results {
            return self.results_key(code, cx);
        } else if !self.shows_match() {
            return self.lobby_key(code, cx);
        } else if key.stroke != Stroke::Repeat {
            return self.match_key(key, cx);
        }
        Next::Stay
    }

    /// Opens the chat or the page of people, unless the key may be meant for the game.
    fn is_for_company(&mut self, key: &Keystroke, cx: &Context) -> bool {
        let is_games = self.standing_seat().is_some() && cx.command_of(key).is_some();
        let is_in_room = self.driver.view().lobby.is_some();
        if is_games
            || self.is_busy()
            || self.asks_to_give_up
            || !is_in_room
            || key.stroke == Stroke::Repeat
        {
            return false;
        }
        match key.key.code {
            KeyCode::Char('t') if !self.is_cut_off() => {
                self.chat.set_typing(true, &mut self.driver, cx.now)
            }
            KeyCode::Tab => self.people = Some(PeoplePage::default()),
            _ => return false,
        }
        true
    }

    fn lobby_key(&mut self, code: KeyCode, cx: &mut Context) -> Next {
        if code == KeyCode::Esc {
            return self.leave_or_ask(cx);
        }
        self.lobby.key(code, &mut self.driver, cx);
        Next::Stay
    }

    fn results_key(&mut self, code: KeyCode, cx: &mut Context) -> Next {
        match code {
            KeyCode::Esc => return self.leave_or_ask(cx),
            KeyCode::Enter => self.lobby.say_ready(&mut self.driver, cx),
            KeyCode::Char('l') => {}
            _ => {
                self.follow_another(code);
                return Next::Stay;
            }
        }
        self.shows_results = false;
        Next::Stay
    }

    fn leave_or_ask(&mut self, cx: &mut Context) -> Next {
        let people = self
            .driver
            .view()
            .lobby
            .iter()
            .flat_map(|lobby| &lobby.people);
        self.asks_to_close = self.driver.is_host() && people.filter(|it| !it.is_bot).count() > 1;
        if self.asks_to_close {
            Next::Stay
        } else {
            self.leave(cx)
        }
    }

    fn answer_close(&mut self, reply: Option<Reply>, cx: &mut Context) -> Next {
        self.asks_to_close = reply.is_none();
        if reply == Some(Reply::Yes) {
            self.leave(cx)
        } else {
            Next::Stay
        }
    }

    fn match_key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let code = key.key.code;
        if self.standing_seat().is_none() && !self.asks_to_give_up {
            self.follow_another(code);
        }
        match code {
            _ if self.playing_seat().is_some() => return self.players_key(key, cx),
            KeyCode::Esc if self.driver.is_host() => {
                cx.tell("The match needs this machine. To end it, press Tab and then E");
            }
            KeyCode::Esc => return self.leave(cx),
            _ => {}
        }
        Next::Stay
    }

    pub(super) fn follow_another(&mut self, code: KeyCode) {
        let seats = self.shown_match().map_or(1, |played| played.games.len());
        if let Some(steps) = sideways(code) {
            self.arena.front_seat = cycled(self.arena.front_seat, steps, seats);
            self.has_picked_board = true;
        }
    }

    fn players_key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        if mem::take(&mut self.asks_to_give_up) {
            self.has_steered = false;
            self.answer_give_up(Reply::of(key, cx));
            return Next::Stay;
        }
        if self.takes_steering() && self.is_for_question(key, cx) {
            self.has_steered = false;
            return Next::Stay;
        }
        let command = cx.command_of(key);
        self.has_steered = self.takes_steering() && command.is_some_and(Command::steers);
        match (command, self.phase()) {
            (Some(Command::Play(action)), _) => self.steer(action, key, cx),
            (Some(Command::Pause), RoomPhase::Paused { .. }) => {
                self.driver.request(Request::Resume, cx.now);
            }
            (Some(Command::Pause), _) if self.standing_seat().is_none() => {}
            (Some(Command::Pause), _) => self.driver.request(Request::Pause, cx.now),
            (Some(Command::GiveUp), RoomPhase::Reconnecting { .. }) => return self.leave(cx),
            (Some(Command::GiveUp), _) => self.asks_to_give_up = true,
            (Some(Command::Sound), _) => cx.toggle_sound(),
            _ => {}
        }
        Next::Stay
    }

    /// Gives a key to the script's question, if there is one. True if that was its use.
    fn is_for_question(&mut self, key: &Keystroke, cx: &Context) -> bool {
        let effect = self.arena.question.key(key, cx);
        if let QuestionKey::Answered(choice) = effect
            && let Some(game) = self.driver.view_mut().own_game()
        {
            game.answer(choice);
        }
        effect != QuestionKey::Other
    }

    /// The match goes on meanwhile, so any other key takes the question away.
    fn answer_give_up(&mut self, reply: Option<Reply>) {
        if reply == Some(Reply::Yes)
            && let Some(game) = self.driver.view_mut().own_game()
        {
            game.apply(Input::GiveUp);
        }
    }

    fn takes_steering(&self) -> bool {
        self.phase() == RoomPhase::Running && self.is_busy()
    }

    pub(super) fn poll_controls(&mut self, cx: &Context) {
        if self.takes_steering()
            && let Some(game) = self.driver.view_mut().own_game()
        {
            self.controls.poll(game, cx);
        }
    }

    /// In a countdown or a pause, the controls take the key up later if it is still down.
    fn steer(&mut self, action: Action, key: &Keystroke, cx: &Context) {
        if self.takes_steering()
            && let Some(game) = self.driver.view_mut().own_game()
        {
            self.controls.key(key, action, game, cx);
        }
    }
}
