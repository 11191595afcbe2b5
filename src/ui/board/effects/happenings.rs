//! Turning a game's events into what a theme is told.

use crate::engine::{Event, FRAMES_A_SECOND, Lock, Phase, Spin, TimedEvent};
use crate::play::View;
use crate::script::{Happening, ThemeEvent};
use crate::ui::board::frame::is_in_danger;

#[derive(Default)]
pub struct Happenings {
    /// Until it has settled.
    lock: Option<Lock>,
    /// Its rows were told of as they began to wait.
    has_told_clear: bool,
    was_in_danger: bool,
}

impl Happenings {
    pub fn of(&mut self, events: &[TimedEvent], game: &View) -> Vec<ThemeEvent> {
        let mut all = Vec::new();
        for TimedEvent { event, .. } in events {
            self.add(event, &mut all);
        }
        if let Phase::Clearing { lock, steps_left } = &game.engine().phase
            && !std::mem::replace(&mut self.has_told_clear, true)
        {
            all.push(ThemeEvent {
                seconds: f64::from(*steps_left) / f64::from(FRAMES_A_SECOND),
                ..clear_of(&lock.rows, Some(lock))
            });
        }
        if !events.is_empty() {
            let is_in_danger = is_in_danger(game);
            if !std::mem::replace(&mut self.was_in_danger, is_in_danger) && is_in_danger {
                all.push(ThemeEvent::new(Happening::Danger, 1));
            }
        }
        all
    }

    fn add(&mut self, event: &Event, all: &mut Vec<ThemeEvent>) {
        match event {
            Event::Locked(lock) => {
                (self.lock, self.has_told_clear) = (Some(lock.clone()), false);
                all.push(of_lock(Happening::Lock, lock.lines() as i64, lock));
            }
            Event::Cleared(rows) if !self.has_told_clear => {
                all.push(clear_of(rows, self.lock.as_ref()))
            }
            Event::Settled(lock) => {
                (self.lock, self.has_told_clear) = (None, false);
                if lock.spin != Spin::None {
                    all.push(of_lock(Happening::Spin, lock.lines() as i64, lock));
                }
                if lock.combo > 1 {
                    all.push(of_lock(Happening::Combo, lock.combo.into(), lock));
                }
            }
            Event::Rose { .. } => {
                match all.last_mut().filter(|last| last.what == Happening::Rise) {
                    Some(last) => last.count += 1,
                    None => all.push(ThemeEvent::new(Happening::Rise, 1)),
                }
            }
            Event::NewRound => *self = Self::default(),
            _ => all.extend(plain(event)),
        }
    }
}

/// For an event that needs no memory of earlier ones.
fn plain(event: &Event) -> Option<ThemeEvent> {
    let new = |what, count: i64| ThemeEvent::new(what, count);
    Some(match event {
        &Event::Shifted { columns } => new(Happening::Move, columns.into()),
        &Event::Turned { turn, kicked } => ThemeEvent {
            is_kicked: kicked,
            ..new(Happening::Turn, turn as i64)
        },
        &Event::Held { letter } => ThemeEvent {
            letter: Some(letter),
            ..new(Happening::Hold, 1)
        },
        Event::Dropped {
            letter,
            cells,
            rows,
        } => ThemeEvent {
            letter: Some(*letter),
            cells: cells.clone(),
            ..new(Happening::Drop, (*rows).into())
        },
        Event::Popped { cells, chain } => ThemeEvent {
            cells: cells.clone(),
            ..new(Happening::Pop, (*chain).into())
        },
        &Event::Threatened { rows } => new(Happening::Incoming, rows.into()),
        &Event::Attacked { rows } => new(Happening::Attack, rows.into()),
        &Event::LevelUp(level) => new(Happening::Level, level),
        Event::Said(text) => ThemeEvent {
            text: text.clone(),
            ..new(Happening::Say, 1)
        },
        &Event::Ended { won } => ThemeEvent {
            has_won: won,
            ..new(Happening::End, 1)
        },
        _ => return None,
    })
}

fn of_lock(what: Happening, count: i64, lock: &Lock) -> ThemeEvent {
    ThemeEvent {
        letter: Some(lock.letter).filter(|_| !lock.cells.is_empty()),
        cells: lock.cells.clone(),
        rows: lock.rows.clone(),
        spin: lock.spin,
        is_back_to_back: lock.back_to_back,
        is_all_clear: lock.all_clear,
        ..ThemeEvent::new(what, count)
    }
}

/// A script can clear rows without a lock.
fn clear_of(rows: &[usize], lock: Option<&Lock>) -> ThemeEvent {
    ThemeEvent {
        rows: rows.into(),
        ..of_lock(
            Happening::Clear,
            rows.len() as i64,
            lock.unwrap_or(&Lock::default()),
        )
    }
}
