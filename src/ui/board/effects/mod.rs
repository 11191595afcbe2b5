//! What the theme makes of one game: a reader of its events, which answers with effects, call-outs
//! and sounds.
//!
//! The arena calls `update` whenever the program wakes, and wakes it again at `wake_at`. Events
//! become `happenings`, which the theme's hooks hear through its `mirror` of the game. Effects
//! never hold the game up.

mod call_outs;
mod happenings;
mod mirror;
mod shake;
mod sounds;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use self::call_outs::CallOuts;
pub use self::call_outs::MOST_CALL_OUTS;
use self::happenings::Happenings;
use self::mirror::Mirror;
use self::shake::Shaking;
use super::Seating;
use crate::engine::{Offset, TimedEvent};
use crate::play::View;
use crate::script::{Effect, Happening, Mark, Outcome, ThemeEvent};
use crate::term::Rect;
use crate::ui::context::Context;
use crate::ui::flashes::FlashMeter;
use crate::ui::painter::Painter;
use crate::ui::skin::{MEDIUM_SCALE, Skin};
use crate::ui::widgets::Caption;

/// The time between two pictures while something moves.
const PICTURE_TIME: Duration = Duration::from_millis(25);
/// Past this the oldest gives way.
const MOST_EFFECTS: usize = 64;

/// Whose game it is.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    /// In a solo game, the mode's.
    pub name: &'a str,
    pub seating: Seating,
    pub is_front: bool,
}

struct RunningEffect {
    effect: Effect,
    cause: Happening,
    start: Instant,
    end: Instant,
}

#[derive(Default)]
pub struct Effects {
    happenings: Happenings,
    mirror: RefCell<Mirror>,
    /// Oldest first. The newest is in front.
    running: Vec<RunningEffect>,
    /// Of the skin whose theme they belong to.
    serial: u64,
    meter: RefCell<FlashMeter>,
    shaking: Shaking,
    call_outs: CallOuts,
    /// The game is lost, and its stack turns grey once the effects for that are over.
    has_curtain: bool,
    /// A block's width in the latest picture.
    unit: Cell<Option<i32>>,
}

impl Effects {
    /// Drops what is over, and takes in what has happened in `game` since the last call.
    pub fn update(
        &mut self,
        events: &[TimedEvent],
        game: &View,
        seat: Seat,
        is_heard: bool,
        cx: &Context,
    ) {
        let skin = &cx.skin;
        let has_motion = cx.home.config.effects;
        let is_same_theme = std::mem::replace(&mut self.serial, skin.serial) == skin.serial;
        let may_go_on = is_same_theme && has_motion && !skin.has_failed();
        self.running
            .retain(|running| may_go_on && cx.now < running.end);
        self.has_curtain = has_motion && game.outcome() == Outcome::Lost;
        self.call_outs.update(events, skin, cx.now);

        let happenings = self.happenings.of(events, game);
        if is_heard {
            sounds::play(events, &happenings, game, cx);
        }
        if happenings.iter().any(|event| skin.theme.hears(event.what)) {
            skin.top_up();
            self.mirror
                .get_mut()
                .follow(game, seat, self.unit.get().unwrap_or(MEDIUM_SCALE), skin);
            for event in happenings
                .iter()
                .filter(|event| skin.theme.hears(event.what))
            {
                self.tell_theme(event, is_heard.then_some(game), cx);
            }
        }
    }

    /// With the game whose sounds are heard, if they are. A hook is called even without effects,
    /// since it may keep counts for a panel.
    fn tell_theme(&mut self, event: &ThemeEvent, heard: Option<&View>, cx: &Context) {
        let response = self.mirror.get_mut().tell(event, &cx.skin);
        if let Some(game) = heard {
            for (name, count) in &response.sounds {
                cx.play(name, *count, &game.mode().sounds);
            }
        }
        if !cx.home.config.effects {
            return;
        }
        if let Some(shake) = response.shake {
            self.shaking.start(shake, cx.now);
        }
        for effect in response.effects {
            let is_replaced =
                |old: &RunningEffect| effect.name.is_some() && old.effect.name == effect.name;
            self.running.retain(|old| !is_replaced(old));
            self.running.push(RunningEffect {
                end: cx.now + Duration::from_secs_f64(effect.seconds),
                start: cx.now,
                cause: event.what,
                effect,
            });
        }
        self.running
            .drain(..self.running.len().saturating_sub(MOST_EFFECTS));
    }

    /// `None` while nothing is going on.
    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        let picture = self
            .running
            .iter()
            .map(|running| running.end.min(now + PICTURE_TIME));
        picture
            .chain(self.call_outs.until())
            .chain(self.shaking.wake_at(now))
            .min()
    }

    /// Oldest first.
    pub fn call_outs(&self) -> &[Caption] {
        self.call_outs.lines()
    }

    /// How far the well is from its place.
    pub fn displacement(&self, now: Instant) -> Offset {
        self.shaking.displacement(now)
    }

    pub(super) fn is_greyed(&self) -> bool {
        self.has_curtain && !self.answers(Happening::End)
    }

    pub(super) fn shows_clear(&self) -> bool {
        self.answers(Happening::Clear)
    }

    fn answers(&self, what: Happening) -> bool {
        self.running.iter().any(|running| running.cause == what)
    }

    pub(super) fn note_unit(&self, unit: i32) {
        self.unit.set(Some(unit));
    }

    /// What the theme's panel of this name has drawn.
    pub(super) fn drawing(
        &self,
        name: &str,
        area: Rect,
        game: &View,
        seat: Seat,
        skin: &Skin,
    ) -> Rc<[Mark]> {
        let mut mirror = self.mirror.borrow_mut();
        mirror.follow(game, seat, self.unit.get().unwrap_or(MEDIUM_SCALE), skin);
        mirror.drawing(name, (area.width, area.height), skin)
    }

    /// Has `show` put what the effects over `well` draw into `area`, and takes out again whatever
    /// would flash too often.
    pub(super) fn draw(
        &self,
        painter: &mut Painter,
        (well, area): (Rect, Rect),
        now: Instant,
        show: impl FnOnce(&mut Painter, &[Mark]),
    ) {
        let skin = painter.skin;
        let mut meter = self.meter.borrow_mut();
        if self.running.is_empty() && meter.is_idle() || skin.serial != self.serial {
            return;
        }
        let mut marks = Vec::new();
        for running in self.running.iter().filter(|running| now < running.end) {
            let done = (now - running.start).div_duration_f64(running.end - running.start);
            let size = (well.width, well.height);
            marks.extend(
                skin.timed(|it| it.draw_effect(&running.effect, size, done))
                    .into_iter()
                    .flatten(),
            );
        }
        skin.charging(|| meter.draw(painter, area, now, |painter| show(painter, &marks)));
    }
}
