//! One stream of a game's events, for any number of readers: effects, themes, sound and figures.
//!
//! Make an [`EventReader`], and call `read` whenever it suits. It gets every event from its first
//! `read` on, and those of the set-up too if the game has not begun by then. A game without readers
//! makes no events, so drop a reader before seeking through a long tape.

use std::cell::RefCell;
use std::mem;
use std::rc::{Rc, Weak};

use super::game::Game;
use crate::engine::TimedEvent;

type Unread = RefCell<Vec<TimedEvent>>;

#[derive(Default)]
pub struct EventReader(Rc<Unread>);

impl EventReader {
    /// What has happened since the last call, oldest first.
    pub fn read(&mut self, game: &Game) -> Vec<TimedEvent> {
        let mut engine = game.engine_mut();
        let mut readers = game.readers.borrow_mut();
        readers.hand_out(engine.events.get_or_insert_default());
        readers.add(&self.0);
        self.0.take()
    }
}

/// A game's side of the stream.
#[derive(Default)]
pub(super) struct Readers {
    unread: Vec<Weak<Unread>>,
    /// What happened in the set-up, which is before anybody could ask. Kept until the game begins.
    opening: Vec<TimedEvent>,
}

impl Readers {
    pub fn after_set_up(opening: Vec<TimedEvent>) -> Self {
        Self {
            unread: Vec::new(),
            opening,
        }
    }

    /// Called before each input and step. False if nobody would read its events.
    #[inline]
    pub fn are_any_left(&mut self) -> bool {
        self.opening.clear();
        self.unread.retain(|unread| unread.strong_count() > 0);
        !self.unread.is_empty()
    }

    fn hand_out(&self, events: &mut Vec<TimedEvent>) {
        let events = mem::take(events);
        for unread in self.unread.iter().filter_map(Weak::upgrade) {
            unread.borrow_mut().extend_from_slice(&events);
        }
    }

    fn add(&mut self, unread: &Rc<Unread>) {
        let is_known = self
            .unread
            .iter()
            .any(|known| known.as_ptr() == Rc::as_ptr(unread));
        if !is_known {
            unread.borrow_mut().extend_from_slice(&self.opening);
            self.unread.push(Rc::downgrade(unread));
        }
    }
}
