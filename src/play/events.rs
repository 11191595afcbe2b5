//! One stream of a game's events, for any number of readers: effects, themes, sound and figures.
//!
//! Make an [`EventReader`], and call `read` whenever it suits. It gets every event from its first
//! `read` on, and those of the set-up too if the game has not begun by then. A game without readers
//! makes no events, so drop a reader before seeking through a long tape.

use std::cell::RefCell;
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
        self.unread.iter().any(|unread| unread.strong_count() > 0)
    }

    fn hand_out(&self, events: &mut Vec<TimedEvent>) {
        if events.is_empty() {
            return;
        }
        let mut readers = self.unread.iter().filter_map(Weak::upgrade).peekable();
        while let Some(unread) = readers.next() {
            // Only the last can have the events themselves, and mostly it is the only one.
            match readers.peek() {
                Some(_) => unread.borrow_mut().extend_from_slice(events),
                None => unread.borrow_mut().append(events),
            }
        }
        events.clear();
    }

    fn add(&mut self, unread: &Rc<Unread>) {
        let is_known = self
            .unread
            .iter()
            .any(|known| known.as_ptr() == Rc::as_ptr(unread));
        if !is_known {
            self.unread.retain(|other| other.strong_count() > 0);
            unread.borrow_mut().extend_from_slice(&self.opening);
            self.unread.push(Rc::downgrade(unread));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Event, Turn};
    use crate::play::Input;
    use crate::play::testing::{TestGame, game_of, scripted};

    fn events(reader: &mut EventReader, game: &Game) -> Vec<Event> {
        reader
            .read(game)
            .into_iter()
            .map(|timed| timed.event)
            .collect()
    }

    #[test]
    fn every_reader_gets_every_event_once_whenever_it_looks() {
        let mut game = game_of("marathon", "modern", "TIO", &[]);
        let mut eager = EventReader::default();
        let mut idle = EventReader::default();
        eager.read(&game);
        idle.read(&game);

        let mut heard = Vec::new();
        for key in ["left", "cw", "down", "hold"] {
            game.keys(key);
            game.step();
            heard.extend(eager.read(&game));
        }
        game.apply(Input::GiveUp);
        heard.extend(eager.read(&game));

        let expected = [
            (0, Event::Spawned { letter: b'T' }),
            (0, Event::Shifted { columns: -1 }),
            (
                1,
                Event::Turned {
                    turn: Turn::Clockwise,
                    kicked: false,
                },
            ),
            (2, Event::Lowered),
            (3, Event::Held { letter: b'T' }),
            (3, Event::Spawned { letter: b'I' }),
            (4, Event::Ended { won: false }),
        ];
        assert_eq!(
            heard,
            expected.map(|(frame, event)| TimedEvent { frame, event })
        );
        assert_eq!(idle.read(&game), heard);
        assert_eq!(idle.read(&game), []);
    }

    #[test]
    fn the_set_ups_events_go_to_every_reader_that_is_there_before_the_game_begins() {
        let mut game = scripted("return { name = 'x', on_start = function(g) g:say('Go') end }");
        for _ in 0..2 {
            assert_eq!(
                events(&mut EventReader::default(), &game),
                [Event::Said("Go".into())]
            );
        }
        game.step();
        assert_eq!(events(&mut EventReader::default(), &game), []);
    }

    #[test]
    fn a_game_without_readers_keeps_no_events() {
        let mut game = game_of("marathon", "modern", "", &[]);
        let mut reader = EventReader::default();
        reader.read(&game);
        game.keys("left");
        assert!(game.engine().events.is_some());
        drop(reader);
        game.keys("left");
        assert!(game.engine().events.is_none());
    }

    #[test]
    fn an_attack_is_reported_in_a_battle() {
        let mut game = game_of("versus", "modern", "I", &[".GGGGGGGGG"; 5]);
        let mut reader = EventReader::default();
        reader.read(&game);
        game.keys("cw slide-left drop");
        assert!(events(&mut reader, &game).contains(&Event::Attacked { rows: 4 }));
    }
}
