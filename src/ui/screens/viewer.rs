//! Watching a replay: playing it at any speed, seeking in it, and taking it over.
//!
//! It is opened from the results, the list of replays, a leaderboard or the command line. The
//! replay is played to its end first, which checks it and tells its length. Keys only say where to
//! seek to, and `work` goes there, so keys that come meanwhile add up to one seek.

use std::time::Instant;

use super::loading::LoadingScreen;
use super::play::PlayScreen;
use crate::engine::FRAMES_A_SECOND;
use crate::error::{Error, Result};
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
use crate::ui::widgets::{Hint, Progress};

/// Speeds count quarters of real time.
const NORMAL_SPEED: u32 = 4;
const SLOWEST_SPEED: u32 = 1;
const FASTEST_SPEED: u32 = 64;
/// In frames: how far the arrows go, and Page Up and Page Down.
const SHORT_SEEK: i64 = 5 * FRAMES_A_SECOND as i64;
const LONG_SEEK: i64 = 60 * FRAMES_A_SECOND as i64;
const PROGRESS_LINES: i32 = 1;
const WIDEST_PROGRESS_BAR: i32 = 90;
const TOO_LATE: &str = "Go back to where the game is still on, and take over there";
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
    /// Where the playback is on its way to.
    sought: Option<u32>,
    arena: Arena,
    is_playing: bool,
    /// Started by the first tick after the replay has begun to play.
    metronome: Option<Metronome>,
    speed: u32,
    /// Quarter frames not yet played.
    owed: u32,
}

impl ViewerScreen {
    /// `explain` gets the error if the replay does not play.
    pub fn loading(
        replay: Replay,
        front_seat: usize,
        explain: impl FnOnce(Error) -> Error + 'static,
    ) -> Result<LoadingScreen> {
        let playback = match Playback::new(replay) {
            Ok(playback) => playback,
            Err(error) => return Err(explain(error)),
        };
        let open =
            move |playback, _: &mut Context| Self::new(playback, front_seat).map_err(explain);
        Ok(LoadingScreen::new("Opening the replay", playback, open))
    }

    /// From a playback that is at its end.
    fn new(mut playback: Playback, front_seat: usize) -> Result<Self> {
        playback.check_end()?;
        let length = playback.position;
        playback.rewind()?;
        let mut arena = Arena::new(front_seat);
        arena.legend = VIEWER_LEGEND.into();
        arena.insists_on_legend = true;
        Ok(Self {
            playback,
            length,
            sought: None,
            arena,
            is_playing: true,
            metronome: None,
            speed: NORMAL_SPEED,
            owed: 0,
        })
    }

    /// Where the playback is, or is about to be.
    fn position(&self) -> u32 {
        self.sought.unwrap_or(self.playback.position)
    }

    fn pause(&mut self) {
        self.is_playing = false;
        self.metronome = None;
    }

    fn toggle_pause(&mut self) {
        if self.position() == self.length {
            self.seek(0);
        }
        if self.is_playing {
            self.pause();
        } else {
            self.is_playing = true;
        }
    }

    /// A replay that is too heavy for its speed plays as fast as it can.
    fn play_due_frames(&mut self, cx: &Context) {
        let start = || Metronome::start(cx.now);
        self.owed += self.metronome.get_or_insert_with(start).due(cx.now) * self.speed;
        let target = self.playback.position + self.owed / NORMAL_SPEED;
        self.owed %= NORMAL_SPEED;
        self.playback.advance(target, cx.start_slice());
        if target > self.length && self.playback.position == self.length {
            self.pause();
        }
    }

    /// The frame that a key asks for, which may lie beyond either end.
    fn frame_sought_by(&self, code: KeyCode) -> Option<i64> {
        let at = i64::from(self.position());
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

    fn seek(&mut self, frame: i64) {
        self.sought = Some(frame.clamp(0, self.length.into()) as u32);
        self.metronome = None;
    }

    fn step_by(&mut self, frames: i64) {
        self.pause();
        self.seek(i64::from(self.position()) + frames);
    }

    /// The game gets a playback of its own, so that the viewer is still here afterwards.
    fn take_over(&mut self, cx: &mut Context) -> Result<Next> {
        self.pause();
        // In the middle of a seek, only `play_on` can tell.
        if self.sought.is_none() && !is_on(&self.playback) {
            cx.tell(TOO_LATE);
            return Ok(Next::Stay);
        }
        let playback = Playback::to_play_on(self.playback.replay.clone())?;
        let loading = LoadingScreen::new("Taking over", playback, play_on);
        Ok(Next::push(loading.stopping_at(self.position())))
    }

    fn draw_progress(&self, painter: &mut Painter, row: Rect) {
        let position = self.position();
        let speed = format!("{}×", f64::from(self.speed) / f64::from(NORMAL_SPEED));
        let state = match self.sought {
            Some(sought) => format!("{}%", 100 * self.playback.position / sought.max(1)),
            None if self.is_playing => speed,
            None => painter.skin.word("Paused").into(),
        };
        let start = format!("{:>8} ", text::stopwatch(position));
        let end = format!(" {}  {state:6}", text::clock(self.length));
        let left = painter.text(row.x, row.y, &start, Role::Text);
        painter.text_right(row.right(), row.y, &end, Role::Label);

        let progress = Progress {
            done: position,
            all: self.length,
        };
        let width = row.right() - text::width(&end) - left;
        progress.draw(painter, Rect::new(left, row.y, width, 1));
    }
}

fn is_on(playback: &Playback) -> bool {
    playback.played.games.iter().all(Game::is_running)
}

fn play_on(playback: Playback, cx: &mut Context) -> Result<PlayScreen> {
    if !is_on(&playback) {
        return Err(Error::new(TOO_LATE));
    }
    let session = Session::take_over(playback, &mut cx.home);
    Ok(PlayScreen::new(session, cx))
}

impl Screen for ViewerScreen {
    fn tick(&mut self, cx: &mut Context) -> Next {
        if self.sought.is_none() {
            if self.is_playing {
                self.play_due_frames(cx);
            }
            self.arena.update(self.playback.played.view(), cx);
        }
        Next::Stay
    }

    fn has_work(&self) -> bool {
        self.sought.is_some()
    }

    fn work(&mut self, cx: &mut Context) -> Next {
        let sought = self.position();
        self.arena.forget_effects();
        if sought < self.playback.position
            && let Err(error) = self.playback.rewind()
        {
            cx.warn(&error);
        }
        if self.playback.advance(sought, cx.start_slice()) {
            self.sought = None;
        }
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
            KeyCode::Char(' ' | 'p') | KeyCode::Enter => self.toggle_pause(),
            KeyCode::Up | KeyCode::Char('+' | '=') => {
                self.speed = (self.speed * 2).min(FASTEST_SPEED)
            }
            KeyCode::Down | KeyCode::Char('-') => self.speed = (self.speed / 2).max(SLOWEST_SPEED),
            KeyCode::Char(',') => self.step_by(-1),
            KeyCode::Char('.') => self.step_by(1),
            code => {
                if let Some(frame) = self.frame_sought_by(code) {
                    self.seek(frame);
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
