//! The one or two at the keyboard, each with controls for their own game.
//!
//! The screen calls [`People`] as it would one player's `Controls`.

use std::time::Instant;

use crate::engine::Action;
use crate::play::MatchView;
use crate::session::Session;
use crate::term::Keystroke;
use crate::ui::bell::Bell;
use crate::ui::context::Context;
use crate::ui::controls::Controls;

/// By seat.
pub struct People(Vec<Person>);

struct Person {
    controls: Controls,
    bell: Bell,
}

impl People {
    pub fn of(session: &Session) -> Self {
        let person = |&player| Person {
            controls: Controls::of(player),
            bell: Bell::default(),
        };
        Self(session.players().iter().map(person).collect())
    }

    fn controls(&mut self) -> impl Iterator<Item = (usize, &mut Controls)> {
        self.0.iter_mut().map(|it| &mut it.controls).enumerate()
    }

    pub fn key(
        &mut self,
        seat: usize,
        key: &Keystroke,
        action: Action,
        session: &mut Session,
        cx: &Context,
    ) {
        self.0[seat]
            .controls
            .key(key, action, session.game_in(seat), cx);
    }

    /// For every key that is somebody's, whatever it goes on to do.
    pub fn tell_neighbour(&mut self, owner: usize, session: &Session, cx: &Context) {
        for (seat, controls) in self.controls().filter(|&(seat, _)| seat != owner) {
            controls.neighbours_key(&session.played().games[seat], cx);
        }
    }

    pub fn release(&mut self, key: &Keystroke, session: &mut Session) {
        for (seat, controls) in self.controls() {
            controls.release(key, session.game_in(seat));
        }
    }

    pub fn release_all(&mut self, session: &mut Session) {
        for (seat, controls) in self.controls() {
            controls.release_all(session.game_in(seat));
        }
    }

    pub fn frame(&mut self, session: &mut Session, cx: &Context) {
        for (seat, controls) in self.controls() {
            controls.frame(session.game_in(seat), cx);
        }
    }

    pub fn poll(&mut self, session: &mut Session, cx: &Context) {
        for (seat, controls) in self.controls() {
            controls.poll(session.game_in(seat), cx);
        }
    }

    pub fn are_busy(&self, cx: &Context) -> bool {
        self.0.iter().any(|it| it.controls.is_busy(cx))
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.0.iter().filter_map(|it| it.controls.wake_at()).min()
    }

    /// The bell rings for the big moments of either.
    pub fn listen(&mut self, played: MatchView, cx: &mut Context) {
        for (seat, person) in self.0.iter_mut().enumerate() {
            person.bell.listen(played, seat, cx);
        }
    }
}
