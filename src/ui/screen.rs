//! What the window asks of a screen.
//!
//! Only the screen on top is called, but for `quit`. It gets `enter` on coming to the top. Each
//! time that the program wakes it gets `tick`, then any keys, each followed by another `tick`, and
//! then `work`, `draw` or `patch`, and `after_draw`. To go to another screen it returns a [`Next`].

use std::time::Instant;

use super::context::Context;
use super::geometry::Size;
use super::painter::Painter;
use crate::error::Error;
use crate::store::Player;
use crate::term::{Keystroke, Mouse};

const SMALLEST_PAGE: Size = Size::new(60, 20);

/// All that has happened since the last picture, when most of that may stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trifle {
    /// One key, before anything was due.
    Key,
    /// The time for which the screen asked has come, and nobody else's.
    Time,
}

pub enum Next {
    Stay,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// Closes this screen, and opens its [`Screen::successor`].
    HandOver,
    /// From the last screen, this leaves the program.
    Back,
}

impl Next {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }

    /// Goes on, or stays and says why not.
    pub fn or_warn(next: Result<Self, Error>, cx: &mut Context) -> Self {
        match next {
            Ok(next) => next,
            Err(error) => {
                cx.warn(&error);
                Self::Stay
            }
        }
    }
}

/// What a screen wants keys for just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyUse {
    Commands,
    /// A game is running, is about to, or has just ended.
    Steering,
    /// Every character is text, the boss key's too.
    Text,
    /// Any key at all may be the one to bind.
    Binding,
}

pub trait Screen {
    fn draw(&mut self, painter: &mut Painter, cx: &Context);

    /// Brings the last picture up to date after so little. False if it has to be drawn afresh.
    fn patch(&mut self, _after: Trifle, _painter: &mut Painter, _cx: &Context) -> bool {
        false
    }

    /// A press, or the repeat of an arrow or editing key.
    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next;

    fn release(&mut self, _key: &Keystroke, _cx: &mut Context) {}

    /// Only while keys are wanted for text, or it `takes_any_paste`.
    fn paste(&mut self, _text: &str) {}

    fn takes_any_paste(&self) -> bool {
        false
    }

    fn uses_mouse(&self) -> bool {
        false
    }

    /// Only while it `uses_mouse`.
    fn mouse(&mut self, _mouse: Mouse) {}

    /// Called whenever the program wakes.
    fn tick(&mut self, _cx: &mut Context) -> Next {
        Next::Stay
    }

    /// Whether `work` has anything to do. The program does not sleep meanwhile.
    fn has_work(&self) -> bool {
        false
    }

    /// Does one slice of something that may take long. Keys are taken between slices.
    fn work(&mut self, _cx: &mut Context) -> Next {
        Next::Stay
    }

    /// For what must not hold up a picture.
    fn after_draw(&mut self, _cx: &mut Context) {}

    /// When to wake without a key.
    fn wake_at(&self, _cx: &Context) -> Option<Instant> {
        None
    }

    /// The screen has come to the top: it is new, or the one above it has closed.
    fn enter(&mut self, _cx: &mut Context) {}

    /// Scripts or settings on disk may have changed.
    fn files_changed(&mut self, cx: &mut Context) {
        self.enter(cx);
    }

    /// Keys do not reach the screen any more.
    fn interrupt(&mut self, _cx: &mut Context) {}

    /// The player cannot see it either.
    fn hide(&mut self, cx: &mut Context) {
        self.interrupt(cx);
    }

    /// After [`Next::HandOver`]: the screen that takes this one's place, and what it owned.
    fn successor(self: Box<Self>, _cx: &mut Context) -> Option<Box<dyn Screen>> {
        None
    }

    /// The program is about to end.
    fn quit(&mut self, _cx: &mut Context) {}

    /// The smallest window that will do.
    fn needs(&self, _cx: &Context) -> Size {
        SMALLEST_PAGE
    }

    fn key_use(&self) -> KeyUse {
        KeyUse::Commands
    }

    /// Those whose keys count just now.
    fn players(&self) -> &'static [Player] {
        &[Player::Alone]
    }

    /// Shown at the top for as long as it lasts.
    fn problem<'a>(&'a self, _cx: &'a Context) -> Option<&'a Error> {
        None
    }
}
