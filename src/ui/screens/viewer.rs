//! Watching a replay.

use std::time::Instant;

use super::play::PlayScreen;
use crate::engine::FRAMES_A_SECOND;
use crate::error::Result;
use crate::play::{Game, Metronome, Playback, Replay};
use crate::script::Role;
use crate::session::Session;
use crate::term::{KeyCode, Keystroke, Rect};
use crate::text;
use crate::ui::arena::{Arena, Wells};
use crate::ui::context::Context;
use crate::ui::geometry::Size;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::Hint;

/// In quarters of real time.
const SPEEDS: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];
const NORMAL_SPEED: usize = 2;
const LEGEND: [Hint; 7] = [
    Hint::new("Space", "Pause"),
    Hint::new("← →", "Seek"),
    Hint::new("↑ ↓", "Speed"),
    Hint::new(", .", "Step"),
    Hint::new("T", "Take over"),
    Hint::new("Esc", "Back"),
    Hint::new("0-9", "Jump"),
];

pub struct ViewerScreen {
    playback: Playback,
    length: u32,
    arena: Arena,
    /// Absent while paused.
    metronome: Option<Metronome>,
    is_starting: bool,
    speed: usize,
    /// Quarter frames not yet played.
    owed: u32,
}

impl ViewerScreen {
    pub fn new(replay: Replay) -> Result<Self> {
        Self::rewinding(Playback::verified(replay)?)
    }

    /// From a playback that is at its end.
    pub fn rewinding(mut playback: Playback) -> Result<Self> {
        let (length, mut arena) = (playback.position, Arena::new(0));
        playback.seek(0)?;
        arena.legend = LEGEND.into();
        Ok(Self {
            playback,
            length,
            arena,
            metronome: None,
            is_starting: true,
            speed: NORMAL_SPEED,
            owed: 0,
        })
    }

    fn seek(&mut self, position: i64, cx: &mut Context) {
        self.arena.forget_effects();
        if let Err(error) = self
            .playback
            .seek(position.clamp(0, self.length.into()) as u32)
        {
            cx.warn(&error);
        }
    }

    fn toggle_pause(&mut self, cx: &mut Context) {
        if self.playback.position == self.length {
            self.seek(0, cx);
        }
        self.metronome = self.metronome.is_none().then(|| Metronome::start(cx.now));
    }

    fn take_over(&mut self, cx: &mut Context) -> Result<Next> {
        self.metronome = None;
        let mut playback = Playback::new(self.playback.replay.clone())?;
        playback.seek(self.playback.position)?;
        if !playback.played.games.iter().all(Game::is_running) {
            cx.tell("Go back to where the game is still on, and take over there");
            return Ok(Next::Stay);
        }
        Ok(Next::push(PlayScreen::new(
            Session::take_over(playback, &mut cx.home)?,
            cx,
        )))
    }

    fn draw_progress(&self, painter: &mut Painter, row: Rect) {
        let speed = format!("{}×", f64::from(SPEEDS[self.speed]) / 4.0);
        let state = if self.metronome.is_some() {
            &speed
        } else {
            "Paused"
        };
        let after = painter.text(
            row.x,
            row.y,
            &format!("{:>8} ", text::stopwatch(self.playback.position)),
            Role::Text,
        );
        let end = format!(
            " {}  {:6}",
            text::clock(self.length),
            painter.skin.word(state)
        );
        painter.text_right(row.right(), row.y, &end, Role::Label);
        let width = (row.right() - text::width(&end) - after).max(0) as u64;
        let done = width * u64::from(self.playback.position) / u64::from(self.length.max(1));
        let x = painter.text(
            after,
            row.y,
            &"━".repeat(done.min(width) as usize),
            Role::Accent,
        );
        painter.text(
            x,
            row.y,
            &"·".repeat(width.saturating_sub(done) as usize),
            Role::Faint,
        );
    }
}

impl Screen for ViewerScreen {
    fn tick(&mut self, cx: &mut Context) -> Next {
        if std::mem::take(&mut self.is_starting) {
            self.metronome = Some(Metronome::start(cx.now));
        }
        self.owed += self
            .metronome
            .as_mut()
            .map_or(0, |metronome| metronome.due(cx.now))
            * SPEEDS[self.speed];
        while self.owed >= 4 {
            self.owed -= 4;
            if !self.playback.step() {
                (self.metronome, self.owed) = (None, 0);
            }
        }
        self.arena.update(self.playback.played.view(), cx);
        Next::Stay
    }

    fn wake_at(&self, cx: &Context) -> Option<Instant> {
        self.metronome
            .iter()
            .map(Metronome::wake_at)
            .chain(self.arena.wake_at(cx.now))
            .min()
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let (at, length, second) = (
            i64::from(self.playback.position),
            i64::from(self.length),
            i64::from(FRAMES_A_SECOND),
        );
        match key.key.code {
            KeyCode::Esc => return Next::Back,
            KeyCode::Char('t') => return Next::or_warn(self.take_over(cx), cx),
            KeyCode::Char(' ' | 'p') | KeyCode::Enter => self.toggle_pause(cx),
            KeyCode::Up | KeyCode::Char('+' | '=') => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
            }
            KeyCode::Down | KeyCode::Char('-') => self.speed = self.speed.saturating_sub(1),
            KeyCode::Left => self.seek(at - 5 * second, cx),
            KeyCode::Right => self.seek(at + 5 * second, cx),
            KeyCode::PageUp => self.seek(at - 60 * second, cx),
            KeyCode::PageDown => self.seek(at + 60 * second, cx),
            KeyCode::Home => self.seek(0, cx),
            KeyCode::End => self.seek(length, cx),
            KeyCode::Char(digit @ '0'..='9') => {
                self.seek(length * i64::from(digit as u8 - b'0') / 10, cx)
            }
            KeyCode::Char(step @ (',' | '.')) => {
                self.metronome = None;
                self.seek(if step == '.' { at + 1 } else { at - 1 }, cx);
            }
            _ => {}
        }
        Next::Stay
    }

    fn interrupt(&mut self, _: &mut Context) {
        self.metronome = None;
    }

    fn needs(&self, cx: &Context) -> Size {
        self.arena.needs(self.playback.played.view(), cx, 1)
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        let area = painter.area();
        self.arena.draw(
            painter,
            Rect {
                height: area.height - 1,
                ..area
            },
            self.playback.played.view(),
            cx,
            Wells::Shown,
        );
        self.draw_progress(
            painter,
            Rect {
                y: area.height - 1,
                ..area.centred((area.width - 2).min(90), 1)
            },
        );
    }
}
