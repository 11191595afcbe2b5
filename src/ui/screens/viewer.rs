//! Watching a replay: playing it at any speed, seeking in it, and taking it over.
//!
//! It is opened from the results, the list of replays, a leaderboard or the command line. The
//! replay has been played to its end by then, which checks it and tells its length.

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
use crate::ui::geometry::{Size, band};
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::Hint;

/// Speeds count quarters of real time.
const NORMAL_SPEED: u32 = 4;
const SLOWEST_SPEED: u32 = 1;
const FASTEST_SPEED: u32 = 64;
/// In frames: how far the arrows go, and Page Up and Page Down.
const SHORT_SEEK: i64 = 5 * FRAMES_A_SECOND as i64;
const LONG_SEEK: i64 = 60 * FRAMES_A_SECOND as i64;
const PROGRESS_LINES: i32 = 1;
const WIDEST_PROGRESS_BAR: i32 = 90;
const VIEWER_LEGEND: [Hint; 7] = [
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
    /// In frames.
    length: u32,
    arena: Arena,
    is_playing: bool,
    /// Started by the first tick after the replay has begun to play.
    metronome: Option<Metronome>,
    speed: u32,
    /// Quarter frames not yet played.
    owed: u32,
}

impl ViewerScreen {
    pub fn new(replay: Replay) -> Result<Self> {
        Self::rewinding(Playback::verified(replay)?)
    }

    /// From a playback that is at its end.
    pub fn rewinding(mut playback: Playback) -> Result<Self> {
        let length = playback.position;
        playback.seek(0)?;
        let mut arena = Arena::default();
        arena.legend = VIEWER_LEGEND.into();
        Ok(Self {
            playback,
            length,
            arena,
            is_playing: true,
            metronome: None,
            speed: NORMAL_SPEED,
            owed: 0,
        })
    }

    pub fn with_front_seat(mut self, seat: usize) -> Self {
        self.arena.front_seat = seat;
        self
    }

    fn pause(&mut self) {
        self.is_playing = false;
        self.metronome = None;
    }

    fn toggle_pause(&mut self, cx: &mut Context) {
        if self.playback.position == self.length {
            self.seek(0, cx);
        }
        if self.is_playing {
            self.pause();
        } else {
            self.is_playing = true;
        }
    }

    fn play_due_frames(&mut self, now: Instant) {
        let metronome = self.metronome.get_or_insert_with(|| Metronome::start(now));
        self.owed += metronome.due(now) * self.speed;
        while self.owed >= NORMAL_SPEED {
            self.owed -= NORMAL_SPEED;
            if !self.playback.step() {
                self.pause();
                self.owed = 0;
            }
        }
    }

    /// The frame that a key asks for, which may lie beyond either end.
    fn frame_sought_by(&self, code: KeyCode) -> Option<i64> {
        let at = i64::from(self.playback.position);
        let length = i64::from(self.length);
        Some(match code {
            KeyCode::Left => at - SHORT_SEEK,
            KeyCode::Right => at + SHORT_SEEK,
            KeyCode::PageUp => at - LONG_SEEK,
            KeyCode::PageDown => at + LONG_SEEK,
            KeyCode::Home => 0,
            KeyCode::End => length,
            KeyCode::Char(tenths) => length * i64::from(tenths.to_digit(10)?) / 10,
            _ => return None,
        })
    }

    fn seek(&mut self, frame: i64, cx: &mut Context) {
        self.arena.forget_effects();
        if let Err(error) = self
            .playback
            .seek(frame.clamp(0, self.length.into()) as u32)
        {
            cx.warn(&error);
        }
    }

    fn step_by(&mut self, frames: i64, cx: &mut Context) {
        self.pause();
        self.seek(i64::from(self.playback.position) + frames, cx);
    }

    /// The game gets a playback of its own, so that the viewer is still here afterwards.
    fn take_over(&mut self, cx: &mut Context) -> Result<Next> {
        self.pause();
        let mut playback = Playback::new(self.playback.replay.clone())?;
        playback.seek(self.playback.position)?;
        if !playback.played.games.iter().all(Game::is_running) {
            cx.tell("Go back to where the game is still on, and take over there");
            return Ok(Next::Stay);
        }
        let session = Session::take_over(playback, &mut cx.home)?;
        Ok(Next::push(PlayScreen::new(session, cx)))
    }

    fn draw_progress(&self, painter: &mut Painter, row: Rect) {
        let position = self.playback.position;
        let speed = format!("{}×", f64::from(self.speed) / f64::from(NORMAL_SPEED));
        let state = painter
            .skin
            .word(if self.is_playing { &speed } else { "Paused" });
        let start = format!("{:>8} ", text::stopwatch(position));
        let end = format!(" {}  {state:6}", text::clock(self.length));
        let left = painter.text(row.x, row.y, &start, Role::Text);
        painter.text_right(row.right(), row.y, &end, Role::Label);

        let width = (row.right() - text::width(&end) - left).max(0) as u64;
        let done = (width * u64::from(position) / u64::from(self.length.max(1))).min(width);
        let middle = painter.text(left, row.y, &"━".repeat(done as usize), Role::Accent);
        painter.text(
            middle,
            row.y,
            &"·".repeat((width - done) as usize),
            Role::Faint,
        );
    }
}

impl Screen for ViewerScreen {
    fn tick(&mut self, cx: &mut Context) -> Next {
        if self.is_playing {
            self.play_due_frames(cx.now);
        }
        self.arena.update(self.playback.played.view(), cx);
        Next::Stay
    }

    fn wake_at(&self, cx: &Context) -> Option<Instant> {
        let next_frame = self.metronome.as_ref().map(Metronome::wake_at);
        next_frame
            .into_iter()
            .chain(self.arena.wake_at(cx.now))
            .min()
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        match key.key.code {
            KeyCode::Esc => return Next::Back,
            KeyCode::Char('t') => return Next::or_warn(self.take_over(cx), cx),
            KeyCode::Char(' ' | 'p') | KeyCode::Enter => self.toggle_pause(cx),
            KeyCode::Up | KeyCode::Char('+' | '=') => {
                self.speed = (self.speed * 2).min(FASTEST_SPEED)
            }
            KeyCode::Down | KeyCode::Char('-') => self.speed = (self.speed / 2).max(SLOWEST_SPEED),
            KeyCode::Char(',') => self.step_by(-1, cx),
            KeyCode::Char('.') => self.step_by(1, cx),
            code => {
                if let Some(frame) = self.frame_sought_by(code) {
                    self.seek(frame, cx);
                }
            }
        }
        Next::Stay
    }

    fn interrupt(&mut self, _: &mut Context) {
        self.pause();
    }

    fn needs(&self, cx: &Context) -> Size {
        self.arena
            .needs(self.playback.played.view(), cx, PROGRESS_LINES)
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        let area = painter.area();
        let boards = band(area, area.y, area.height - PROGRESS_LINES);
        self.arena.draw(
            painter,
            boards,
            self.playback.played.view(),
            cx,
            Wells::Shown,
        );
        let bar = area.centred((area.width - 2).min(WIDEST_PROGRESS_BAR), 0);
        self.draw_progress(painter, band(bar, boards.bottom(), PROGRESS_LINES));
    }
}
