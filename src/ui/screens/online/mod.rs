//! An evening in a room, for the host and for a guest alike.
//!
//! The screen owns the [`Driver`], polls it in each `tick`, and draws its view: the `lobby` while
//! there is no match to show, and otherwise the arena with `overlays` on top. The `chat` and the
//! page of `people` can be opened from either. `keys` says what a key does in each.

mod chat;
mod keys;
mod lobby;
mod overlays;
mod people;
#[cfg(test)]
mod tests;

use std::mem;
use std::time::{Duration, Instant};

use chat::{Chat, TALK, TYPING_HINTS};
use lobby::LobbyPage;
use people::{PEOPLE, PeoplePage};

use crate::bot::Bot;

use crate::net::{Driver, Request, RoomPhase, Verdict};
use crate::play::Match;
use crate::script::{Outcome, Role};
use crate::session::{enter_network_game, online};

use crate::term::{Keystroke, Rect};
use crate::ui::announcements::{CountdownBeeps, countdown, verdict};
use crate::ui::arena::{self, Arena, Wells};
use crate::ui::bell::Bell;
use crate::ui::context::Context;
use crate::ui::controls::Controls;
use crate::ui::geometry::Size;
use crate::ui::painter::Painter;
use crate::ui::screen::{KeyUse, Next, Screen, Trifle};
use crate::ui::widgets::{Dialog, Hint};

/// The longest that the screen stays for its goodbye to be heard.
const TIME_FOR_GOODBYE: Duration = Duration::from_millis(300);
const LOBBY_SIZE: Size = Size::new(72, 20);
const LEAVE: Hint = Hint::new("Esc", "Leave");

pub struct OnlineScreen {
    driver: Driver,
    lobby: LobbyPage,
    chat: Chat,
    /// While it is open.
    people: Option<PeoplePage>,
    arena: Arena,
    bell: Bell,
    beeps: CountdownBeeps,
    controls: Controls,
    /// Plays this machine's seat, with `--bot`.
    bot: Option<Bot>,
    /// The last verdict whose replay has been stored.
    concluded: Option<Verdict>,
    shows_results: bool,
    asks_to_give_up: bool,
    asks_to_close: bool,
    /// The last key only steered the piece of a running game.
    has_steered: bool,
    /// Until then, a spectator follows a board that is still in the round.
    has_picked_board: bool,
}

impl OnlineScreen {
    pub fn new(mut driver: Driver, bot: Option<Bot>, cx: &mut Context) -> Self {
        let mut lobby = LobbyPage::default();
        lobby.tick(&mut driver, cx);
        if bot.is_some() {
            lobby.say_ready(&mut driver, cx);
        }
        Self {
            driver,
            lobby,
            chat: Chat::default(),
            people: None,
            asks_to_close: false,
            arena: Arena::default(),
            bell: Bell::default(),
            beeps: CountdownBeeps::default(),
            controls: Controls::default(),
            bot,
            concluded: None,
            shows_results: false,
            asks_to_give_up: false,
            has_steered: false,
            has_picked_board: false,
        }
    }

    fn phase(&self) -> RoomPhase {
        self.driver.view().phase
    }

    /// Nothing that is said now would arrive.
    fn is_cut_off(&self) -> bool {
        matches!(self.phase(), RoomPhase::Reconnecting { .. })
    }

    fn shows_match(&self) -> bool {
        let view = self.driver.view();
        view.played.is_some() && (view.verdict.is_none() || self.shows_results)
    }

    /// The match, unless the lobby is what is shown.
    fn shown_match(&self) -> Option<&Match> {
        self.driver
            .view()
            .played
            .as_ref()
            .filter(|_| self.shows_match())
    }

    /// This machine's seat, unless its player has given up.
    fn playing_seat(&self) -> Option<usize> {
        let view = self.driver.view();
        let played = view.played.as_ref()?;
        view.seat.filter(|&seat| !played.games[seat].has_given_up())
    }

    /// This machine's seat, while its game is one of those that the round is between.
    fn standing_seat(&self) -> Option<usize> {
        let played = self.driver.view().played.as_ref()?;
        let is_on = self.driver.view().verdict.is_none();
        self.playing_seat()
            .filter(|&seat| is_on && played.games[seat].outcome() != Outcome::Lost)
    }

    /// Whether the player's keys are needed for their game just now.
    fn is_busy(&self) -> bool {
        self.standing_seat().is_some() && self.phase().is_under_way() && self.bot.is_none()
    }

    /// A bot's game is not the player's, and stays out of their history.
    fn keep_match(&self, cx: &mut Context) {
        let view = self.driver.view();
        cx.home.attempt(|paths, _| online::keep_replay(view, paths));
        if self.bot.is_none() {
            enter_network_game(view, &mut cx.home);
        }
    }

    fn leave(&mut self, cx: &mut Context) -> Next {
        let view = self.driver.view();
        if view.seat.is_some() && view.verdict.is_none() {
            self.keep_match(cx);
        }
        self.driver.leave(TIME_FOR_GOODBYE);
        Next::Back
    }

    fn follow_verdict(&mut self, cx: &mut Context) {
        let view = self.driver.view();
        if view.verdict == self.concluded {
            return;
        }
        self.concluded = view.verdict.clone();
        self.shows_results = view.verdict.is_some();
        self.asks_to_give_up = false;
        self.has_picked_board = false;
        if self.shows_results {
            self.keep_match(cx);
            cx.rings_bell = true;
        }
        if let Some(bot) = &mut self.bot {
            bot.reset();
        }
    }

    /// In the lobby notices are part of the talk, and elsewhere they show at the top.
    fn take_news(&mut self, cx: &mut Context) {
        let has_talk_in_view = !self.shows_match() && self.people.is_none();
        let view = self.driver.view_mut();
        for notice in view.notices.drain(..) {
            if !has_talk_in_view {
                cx.tell(&notice);
            }
            self.chat.note(notice, cx.now);
        }
        for remark in view.remarks.drain(..) {
            self.chat.hear(remark, cx.now);
        }
        if let Some(failure) = view.failure.take() {
            cx.warn(&failure);
            self.chat.note(failure.to_string(), cx.now);
        }
    }

    /// A line may be finished in the countdown, but the game then needs the keys.
    fn clear_way_for_game(&mut self, cx: &Context) {
        if self.driver.view().closed.is_some() {
            self.people = None;
            self.chat.set_typing(false, &mut self.driver, cx.now);
        } else if self.is_busy() {
            self.people = None;
            if self.phase() == RoomPhase::Running {
                self.chat.set_typing(false, &mut self.driver, cx.now);
            }
        }
        self.asks_to_close &= self.phase() == RoomPhase::Lobby;
    }

    fn update_arena(&mut self, cx: &mut Context) {
        let Some(played) = &self.driver.view().played else {
            return;
        };
        let is_between_rounds = played.log.is_between_rounds && !played.is_over();
        match self.playing_seat() {
            Some(seat) if is_between_rounds || self.standing_seat().is_some() => {
                self.arena.front_seat = seat
            }
            None if !self.has_picked_board && self.phase() == RoomPhase::Running => {
                self.arena.front_seat = next_standing(played, self.arena.front_seat)
            }
            _ => self.arena.front_seat %= played.games.len(),
        }
        let is_steering = self.standing_seat().is_some() && self.phase().is_under_way();
        self.arena.legend = match self.chat.is_typing() {
            true => TYPING_HINTS.into(),
            false if self.is_cut_off() => vec![PEOPLE],
            false if is_steering => arena::legend(&played.games[self.arena.front_seat].view(), cx),
            false if self.standing_seat().is_some() || is_between_rounds => vec![TALK, PEOPLE],
            false => vec![Hint::new("← →", "Player"), TALK, PEOPLE],
        };
        self.arena.insists_on_legend = !is_steering || self.chat.is_typing();
        self.arena.update(played.view(), cx);
        self.bell.listen(played.view(), self.arena.front_seat, cx);
        let phase = &self.driver.view().phase;
        let left = match *phase {
            RoomPhase::Countdown { milliseconds } => {
                Some(Duration::from_millis(milliseconds.into()))
            }
            _ => None,
        };
        self.beeps.follow(left, *phase == RoomPhase::Running, cx);
    }

    fn draw_overlay(&self, painter: &mut Painter, well: Rect, played: &Match, cx: &Context) {
        let view = self.driver.view();
        let has_round_ended = view.phase == RoomPhase::RoundOver && played.log.is_between_rounds;
        if self.shows_results {
            overlays::results_dialog(view, played).draw(painter, painter.area());
        } else if self.asks_to_give_up {
            Dialog::yes_or_no("Give up?").draw(painter, well);
        } else if let Some(dialog) = overlays::pause_dialog(view, played, cx) {
            dialog.draw(painter, painter.area());
        } else if let RoomPhase::Countdown { milliseconds } = view.phase {
            countdown(Duration::from_millis(milliseconds.into())).draw(painter, well);
        } else if has_round_ended && view.seat.is_some() {
            Dialog::from(verdict(played.view(), self.arena.front_seat)).draw(painter, well);
        }
    }

    fn draw_match(&self, painter: &mut Painter, played: &Match, cx: &Context) {
        let wells = match self.phase() {
            RoomPhase::Paused { .. } => Wells::Hidden,
            _ => Wells::Shown,
        };
        let well = self
            .arena
            .draw(painter, painter.area(), played.view(), cx, wells);
        self.draw_overlay(painter, well, played, cx);
        if !self.is_busy() || self.chat.is_typing() {
            let typist = overlays::typist(self.driver.view());
            self.chat.draw_over_boards(painter, typist, cx.now);
        }
    }
}

/// This seat or the first after it whose game has not been lost, if there is one.
fn next_standing(played: &Match, seat: usize) -> usize {
    let seats = played.games.len();
    let mut in_turn = (seat..seat + seats).map(|it| it % seats);
    in_turn
        .find(|&it| played.games[it].outcome() != Outcome::Lost)
        .unwrap_or(seat % seats)
}

impl Screen for OnlineScreen {
    fn tick(&mut self, cx: &mut Context) -> Next {
        self.driver.poll(cx.now, &mut |game| match &mut self.bot {
            Some(bot) => bot.act(game),
            None => self.controls.frame(game, cx),
        });
        self.poll_controls(cx);
        self.follow_verdict(cx);
        self.take_news(cx);
        self.lobby.tick(&mut self.driver, cx);
        self.clear_way_for_game(cx);
        self.update_arena(cx);
        // The results stay up even if the host has gone.
        if let Some(why) = &self.driver.view().closed
            && !self.shows_results
        {
            cx.warn(why);
            return self.leave(cx);
        }
        Next::Stay
    }

    fn wake_at(&self, cx: &Context) -> Option<Instant> {
        let repeat = self.controls.wake_at().filter(|&due| due > cx.now);
        let dues = [self.arena.wake_at(cx.now), repeat];
        let network = self.driver.wake_at();
        Some(dues.into_iter().flatten().fold(network, Instant::min))
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        self.take_key(key, cx)
    }

    fn key_use(&self) -> KeyUse {
        let is_on = self.phase().is_under_way() || self.phase() == RoomPhase::RoundOver;
        let is_asked = self.asks_to_give_up || self.people.is_some();
        if self.chat.is_typing() {
            KeyUse::Text
        } else if is_on && self.playing_seat().is_some() && !is_asked {
            KeyUse::Steering
        } else {
            KeyUse::Commands
        }
    }

    fn paste(&mut self, text: &str) {
        self.chat.paste(text);
    }

    fn release(&mut self, key: &Keystroke, _: &mut Context) {
        match self.driver.view_mut().own_game() {
            Some(game) => self.controls.release(key, game),
            None => self.controls = Controls::default(),
        }
    }

    fn files_changed(&mut self, cx: &mut Context) {
        self.lobby.refresh(cx);
    }

    fn interrupt(&mut self, _: &mut Context) {
        if let Some(game) = self.driver.view_mut().own_game() {
            self.controls.release_all(game);
        }
    }

    fn hide(&mut self, cx: &mut Context) {
        self.interrupt(cx);
        if self.is_busy() {
            self.driver.request(Request::Pause, cx.now);
        }
    }

    fn quit(&mut self, cx: &mut Context) {
        self.leave(cx);
    }

    fn needs(&self, cx: &Context) -> Size {
        match self.shown_match().filter(|_| self.people.is_none()) {
            Some(played) => self.arena.needs(played.view(), cx, 0),
            None => LOBBY_SIZE,
        }
    }

    fn patch(&mut self, _: Trifle, painter: &mut Painter, cx: &Context) -> bool {
        if !mem::take(&mut self.has_steered) {
            return false;
        }
        let played = self.shown_match();
        played.is_some_and(|played| self.arena.patch(painter, played.view(), cx))
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        self.has_steered = false;
        if let Some(people) = &mut self.people {
            people.draw(painter, &self.driver, &self.chat);
        } else if let Some(played) = self.shown_match() {
            self.draw_match(painter, played, cx);
        } else {
            self.lobby.draw(painter, &self.driver, &self.chat);
            let silence = overlays::silence_dialog(self.driver.view());
            if let Some(dialog) = silence.filter(|_| self.driver.view().lobby.is_some()) {
                dialog.hints([LEAVE]).draw(painter, painter.area());
            }
        }
        if self.asks_to_close {
            Dialog::new("Close the room?", Role::Accent)
                .line("It runs on this machine, so everybody has to go.")
                .hints([Hint::new("Y", "Close it"), Hint::new("N", "Stay")])
                .draw(painter, painter.area());
        }
        // A notice would cut the ping's digits short.
        if cx.notices.iter().next().is_none() {
            let caption = overlays::connection_caption(self.driver.view());
            painter.text(1, 0, &caption.text, caption.role);
        }
    }
}
