//! The effects of one game: a reader of its events, which answers with animations and call-outs.
//!
//! The arena calls `update` whenever the program wakes, and wakes it again at `wake_at`. Drawing
//! asks what lies `over` each place in the well. Effects never hold the game up.

mod animation;
mod call_outs;

use std::sync::LazyLock;
use std::time::Instant;

pub use animation::is_wiped;

use self::animation::{Animation, AnimationKind};
use self::call_outs::CallOuts;
use super::squares::Square;
use crate::engine::{Engine, Event, Offset, Rules, TimedEvent};
use crate::play::View;
use crate::script::{Outcome, Part};
use crate::ui::context::Context;
use crate::ui::widgets::Caption;

#[derive(Default)]
pub struct Effects {
    /// Oldest first. The newest is in front.
    animations: Vec<Animation>,
    call_outs: CallOuts,
    /// The game is lost, and its stack stays grey once the curtain has fallen.
    has_curtain: bool,
}

impl Effects {
    /// For a game that is shown without any.
    pub fn none() -> &'static Self {
        static NO_EFFECTS: LazyLock<Effects> = LazyLock::new(Effects::default);
        &NO_EFFECTS
    }

    /// Drops what is over, and takes in what has happened in `game` since the last call.
    pub fn update(&mut self, events: Vec<TimedEvent>, game: &View, cx: &Context) {
        let has_motion = cx.home.config.effects;
        self.animations.retain(|animation| cx.now < animation.end());
        self.call_outs.expire(cx.now);
        for TimedEvent { event, .. } in events {
            self.call_outs.hear(&event, cx.now);
            if has_motion {
                self.animate(event, game.engine(), cx.now);
            }
        }
        let wants_curtain = has_motion && game.outcome() == Outcome::Lost;
        if wants_curtain && !self.has_curtain {
            self.animations
                .push(Animation::new(AnimationKind::Curtain, cx.now));
        }
        self.has_curtain = wants_curtain;
    }

    fn animate(&mut self, event: Event, engine: &Engine, now: Instant) {
        // Rows that waited to clear have had their show.
        let clears_at_once = engine.rules.clear_delay == 0 || engine.falling().is_some();
        let kind = match event {
            Event::Dropped {
                letter,
                cells,
                rows,
            } => AnimationKind::Trail {
                letter,
                cells,
                rows,
            },
            Event::Locked(lock) if lock.lines() == 0 => AnimationKind::Flash { cells: lock.cells },
            Event::Cleared(rows) if clears_at_once => AnimationKind::Wipe { rows },
            // The blocks that were flashing have moved.
            Event::Rose { .. } => return self.animations.retain(|animation| !animation.is_flash()),
            _ => return,
        };
        self.animations.push(Animation::new(kind, now));
    }

    /// `None` while nothing is going on.
    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        let pictures = self
            .animations
            .iter()
            .map(|animation| animation.next_picture(now));
        pictures.chain(self.call_outs.until()).min()
    }

    /// Oldest first.
    pub fn call_outs(&self) -> &[Caption] {
        self.call_outs.lines()
    }

    /// What covers a place in the well, where the stack has `under`.
    pub fn over(&self, under: Square, at: Offset, rules: &Rules, now: Instant) -> Option<Square> {
        if self.animations.is_empty() {
            let is_greyed = self.has_curtain && under != Square::Empty;
            return is_greyed.then_some(Square::tile(Part::Curtain));
        }
        let mut newest_first = self.animations.iter().rev();
        newest_first.find_map(|animation| animation.over(under, at, rules, now))
    }
}
