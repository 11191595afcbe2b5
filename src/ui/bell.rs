//! The terminal's bell: a reader of a match's events, which rings on one player's big moments.
//!
//! A screen with a match calls `listen` in each `tick`. The bell is sent with the next picture, if
//! the settings allow it.

use super::context::Context;
use crate::engine::{Event, Spin};
use crate::play::{EventReader, MatchView};

/// A clear of this many rows is a big moment.
const BIG_CLEAR: usize = 4;

#[derive(Default)]
pub struct Bell {
    /// By seat. All are read, so that a watcher who turns to another seat hears no old news.
    readers: Vec<EventReader>,
}

impl Bell {
    pub fn listen(&mut self, played: MatchView, own_seat: usize, cx: &mut Context) {
        self.readers
            .resize_with(played.seats(), EventReader::default);
        for (seat, reader) in self.readers.iter_mut().enumerate() {
            let events = played.events(seat, reader);
            if seat == own_seat && events.iter().any(|timed| is_big_moment(&timed.event)) {
                cx.rings_bell = true;
            }
        }
    }
}

fn is_big_moment(event: &Event) -> bool {
    match event {
        Event::Settled(lock) => {
            lock.lines() >= BIG_CLEAR || lock.all_clear || lock.spin == Spin::Full
        }
        Event::LevelUp(_) => true,
        _ => false,
    }
}
