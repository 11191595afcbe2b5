//! Everything that is shown, with no terminal and no clock: a stack of screens on a canvas.
//!
//! Whoever owns a [`Window`] (the `App`, or a test) calls `tick` with the time before and after
//! each event, then `work`, `draw` and `after_draw`, and then sleeps until `wake_at`. Only the top
//! screen gets keys and is drawn. From back to front the layers are the theme's backdrop, that
//! screen, a first start's tips and the banner; the boss screen covers them all.

mod backdrop;
mod banner;
mod burst;
mod keys;
mod tips;

use std::borrow::Cow;
use std::mem;
use std::time::Instant;

pub use self::banner::banner_rows;

use self::backdrop::Backdrop;
use self::burst::Burst;
use self::keys::DoubtfulKey;
use self::tips::Tips;
use super::context::Context;
use super::geometry::{Size, band};
use super::painter::Painter;
use super::scene::RunningScene;
use super::screen::{Next, Screen, Trifle};
use crate::error::{Error, Result};
use crate::script::Role;
use crate::term::{Canvas, CanvasCell, Color};

const PROGRAM_TITLE: &str = "Moonstack";

pub struct Window {
    pub cx: Context,
    pub canvas: Canvas,
    /// The last is on top.
    screens: Vec<Box<dyn Screen>>,
    boss: Option<RunningScene>,
    backdrop: Backdrop,
    tips: Tips,
    burst: Burst,
    doubtful: Option<DoubtfulKey>,
    /// No key has been pressed since the top screen came, so a repeat was meant for another.
    is_key_left_over: bool,
}

impl Window {
    pub fn new(cx: Context, screens: Vec<Box<dyn Screen>>, size: Size) -> Self {
        let mut window = Self {
            backdrop: Backdrop::new(cx.now),
            cx,
            canvas: Canvas::default(),
            screens,
            boss: None,
            tips: Tips::default(),
            burst: Burst::default(),
            doubtful: None,
            is_key_left_over: false,
        };
        window.resize(size);
        window.enter_top_screen();
        window
    }

    pub fn is_closed(&self) -> bool {
        self.screens.is_empty()
    }

    /// When something is due without a key.
    pub fn wake_at(&self) -> Option<Instant> {
        if self.has_work() {
            return Some(self.cx.now);
        }
        let screen = self.screens.last()?.wake_at(&self.cx);
        screen.into_iter().chain(self.layers_wake_at()).min()
    }

    /// When something is due that is not the top screen's.
    pub fn layers_wake_at(&self) -> Option<Instant> {
        let dues = match &self.boss {
            Some(boss) => [boss.wake_at(), None],
            None => [
                self.backdrop.wake_at(),
                self.cx.notices.wake_at(self.cx.now),
            ],
        };
        let doubt = self.doubtful.as_ref().map(|key| key.until);
        let tip = self.tips.wake_at(self.cx.now);
        dues.into_iter().chain([doubt, tip]).flatten().min()
    }

    /// Lets the time pass up to `now`.
    pub fn tick(&mut self, now: Instant) {
        let depth = self.screens.len();
        let Some(screen) = self.screens.last_mut() else {
            return;
        };
        let cx = &mut self.cx;
        cx.now = now;
        cx.players = screen.players();
        cx.tune_speaker();
        cx.notices.tick(now);
        if let Some(boss) = &mut self.boss {
            boss.tick(cx);
        }
        if !screen.needs(cx).fits_in(cx.size) {
            screen.hide(cx);
        }
        self.tips.follow(screen.key_use(), depth, cx);
        let next = screen.tick(cx);
        self.go(next);
        if self.doubtful.as_ref().is_some_and(|key| key.until <= now) {
            self.settle_doubt();
            self.tick(now);
        }
        self.cx.show_warnings();
    }

    /// It waits behind the boss screen, since it may end in a game.
    pub fn has_work(&self) -> bool {
        self.boss.is_none() && self.screens.last().is_some_and(|top| top.has_work())
    }

    pub fn work(&mut self) {
        if let Some(screen) = self.screens.last_mut() {
            let next = screen.work(&mut self.cx);
            self.go(next);
        }
    }

    pub fn after_draw(&mut self) {
        if let Some(screen) = self.screens.last_mut() {
            screen.after_draw(&mut self.cx);
            self.cx.show_warnings();
        }
    }

    pub fn go(&mut self, next: Next) {
        match next {
            Next::Stay => return,
            Next::Push(screen) => self.screens.push(screen),
            Next::Replace(screen) => {
                self.screens.pop();
                self.screens.push(screen);
            }
            Next::HandOver => {
                if let Some(closed) = self.screens.pop() {
                    self.screens.extend(closed.successor(&mut self.cx));
                }
            }
            Next::Back => {
                self.screens.pop();
            }
        }
        self.is_key_left_over = true;
        self.enter_top_screen();
        // Most loading ends here, so keys that were typed ahead reach the screen behind it.
        if self.has_work() {
            self.work();
        }
    }

    fn enter_top_screen(&mut self) {
        if let Some(screen) = self.screens.last_mut() {
            self.cx.players = screen.players();
            screen.enter(&mut self.cx);
        }
    }

    /// Keys no longer come here.
    pub fn interrupt(&mut self) {
        self.settle_doubt();
        self.cx.keyboard.let_go();
        if let Some(screen) = self.screens.last_mut() {
            screen.interrupt(&mut self.cx);
        }
    }

    pub fn resize(&mut self, size: Size) {
        self.canvas = Canvas::new(size.width, size.height);
        self.cx.size = Size::of(self.canvas.area());
        self.cx.is_restyled = true;
    }

    /// Follows `Context::reload`.
    pub fn files_changed(&mut self) {
        if let Some(boss) = &mut self.boss {
            boss.reload(&self.cx);
        }
        if let Some(screen) = self.screens.last_mut() {
            screen.files_changed(&mut self.cx);
        }
    }

    /// Lets each screen save what it must. The error is a warning that nobody will see otherwise.
    pub fn quit(&mut self) -> Result<()> {
        if self.is_closed() {
            self.cx.notices.keep_only_unseen();
        } else {
            self.cx.notices.clear();
        }
        self.cx.speaker.close();
        for screen in self.screens.iter_mut().rev() {
            screen.quit(&mut self.cx);
        }
        self.cx.show_warnings();
        match self
            .cx
            .notices
            .iter()
            .find(|notice| notice.role == Role::Danger)
        {
            Some(warning) => Err(Error::new(&warning.text)),
            None => Ok(()),
        }
    }

    /// For the terminal's title bar.
    pub fn title(&self) -> Cow<'static, str> {
        match &self.boss {
            Some(boss) => boss.title().unwrap_or_default().into(),
            None => PROGRAM_TITLE.into(),
        }
    }

    /// Whether the bell is to ring with this picture.
    pub fn take_bell(&mut self) -> bool {
        mem::take(&mut self.cx.rings_bell) && self.cx.home.config.bell && self.boss.is_none()
    }

    /// Draws as little as will do. True if that was not everything.
    pub fn draw_after(&mut self, trifle: Option<Trifle>) -> bool {
        let is_patched = trifle.is_some_and(|trifle| self.patch(trifle));
        if !is_patched {
            self.draw();
        }
        is_patched
    }

    fn patch(&mut self, after: Trifle) -> bool {
        let Some(screen) = self.screens.last_mut() else {
            return false;
        };
        let cx = &self.cx;
        let is_covered = self.boss.is_some() || banner::is_shown(screen.problem(cx), cx);
        let painter = &mut Painter::new(&mut self.canvas, &cx.skin);
        let is_patched = !is_covered && screen.patch(after, painter, cx);
        if is_patched {
            self.tips.draw(painter, cx);
        }
        is_patched
    }

    /// Draws everything afresh.
    pub fn draw(&mut self) {
        self.backdrop.refresh(&mut self.cx);
        let cx = &self.cx;
        let area = self.canvas.area();
        let painter = &mut Painter::new(&mut self.canvas, &cx.skin);
        if let Some(boss) = &self.boss {
            painter
                .canvas
                .fill(area, CanvasCell::blank(Color::Terminal));
            return boss.draw(painter, cx);
        }
        let Some(screen) = self.screens.last_mut() else {
            return;
        };
        painter.clear(area);
        let needs = screen.needs(cx);
        if !needs.fits_in(cx.size) {
            return ask_for_room(painter, needs);
        }
        self.backdrop.draw(painter, cx.now);
        screen.draw(painter, cx);
        self.tips.draw(painter, cx);
        painter.behind_pieces(|painter| banner::draw(painter, screen.problem(cx), cx));
    }
}

fn ask_for_room(painter: &mut Painter, needs: Size) {
    let area = painter.area();
    let message = format!(
        "Window too small: {}×{}. This needs {}×{}.",
        area.width, area.height, needs.width, needs.height
    );
    let middle = (area.height - 2).max(0) / 2;
    painter.paragraph(band(area, middle, area.height), &message, Role::Text);
}
