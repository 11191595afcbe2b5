//! Watching a replay: playing it at any speed, seeking in it, and taking it over.
//!
//! It is opened from the results, the list of replays, a leaderboard or the command line. The
//! replay is played to its end first, which checks it and tells its length. Keys only say where to
//! seek to, and `work` goes there, so keys that come meanwhile add up to one seek. `strip` draws
//! the timeline, and `review` is the coach's.

mod review;
mod strip;

use std::time::Instant;

use self::review::{Review, ReviewScreen};
use self::strip::Strip;
use super::loading::LoadingScreen;
use super::play::{PlayScreen, TOO_LATE, take_over};
use crate::engine::FRAMES_A_SECOND;
use crate::error::{Error, Result};
use crate::play::{Game, Metronome, Playback, Replay, Timeline};

use crate::session::{Session, players_of};
use crate::term::{KeyCode, Keystroke};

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
const WIDEST_STRIP: i32 = 110;
const VIEWER_LEGEND: [Hint; 10] = [
    Hint::new("Space", "Pause"),
    Hint::new("← →", "Seek"),
    Hint::new("[ ]", "Piece"),
    Hint::new("C", "Coach"),
    Hint::new("O", "Practise"),
    Hint::new("T", "Take over"),
    Hint::new("↑ ↓", "Speed"),
    Hint::new(", .", "Frame"),
    Hint::new("Esc", "Back"),
    Hint::new("0-9", "Jump"),
];

pub struct ViewerScreen {
    playback: Playback,
    /// In frames.
    length: u32,
    timeline: Timeline,
    review: Review,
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
            Ok(playback) => playback.with_timeline(front_seat),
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
        let timeline = *playback.timeline.take().unwrap_or_default();
        playback.rewind()?;
        let mut arena = match front_seat {
            0 => Arena::for_players(players_of(&playback.played)),
            _ => Arena::new(front_seat),
        };
        arena.legend = VIEWER_LEGEND.into();
        arena.insists_on_legend = true;
        Ok(Self {
            playback,
            length,
            timeline,
            review: Review::default(),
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

    /// To where the next or the last piece is about to lock.
    fn step_by_piece(&mut self, is_forwards: bool) {
        let at = self.position();
        let (lock, end) = if is_forwards {
            (self.timeline.lock_after(at), self.length)
        } else {
            (self.timeline.lock_before(at), 0)
        };
        self.pause();
        self.seek(lock.unwrap_or(end).into());
    }

    /// The game gets a playback of its own, so that the viewer is still here afterwards.
    fn take_over(&mut self, cx: &mut Context) -> Result<Next> {
        self.pause();
        // In the middle of a seek, only the game's own playback can tell.
        if self.sought.is_none() && !self.playback.played.games.iter().all(Game::is_running) {
            cx.tell(TOO_LATE);
            return Ok(Next::Stay);
        }
        let playback = Playback::to_play_on(self.playback.replay.clone())?;
        Ok(Next::push(take_over(playback, self.position())))
    }

    fn practise(&mut self) -> Result<Next> {
        self.pause();
        practise(
            &self.playback.replay,
            self.arena.front_seat,
            self.position(),
        )
    }

    /// The first time it sets the coach to work, and once that is done it shows the review.
    fn coach(&mut self, cx: &mut Context) -> Result<Next> {
        let (replay, seat) = (&self.playback.replay, self.arena.front_seat);
        if !self.review.is_done() {
            self.review.start(replay, seat, cx)?;
            return Ok(Next::Stay);
        }
        let screen = ReviewScreen::new(&self.review, replay.clone(), seat);
        cx.notices.clear();
        self.pause();
        Ok(Next::push(screen))
    }

    /// In a word or two.
    fn state(&self, painter: &Painter) -> String {
        let word = |word| painter.skin.word(word);
        match (self.sought, self.review.percent_done()) {
            (Some(sought), _) => format!("{}%", 100 * self.playback.position / sought.max(1)),
            (None, Some(percent)) => format!("{} {percent}%", word("Coach")),
            _ if self.is_playing => format!("{}×", f64::from(self.speed) / f64::from(NORMAL_SPEED)),
            _ => match self.timeline.pieces_before(self.position()) {
                placed if placed < self.timeline.locks.len() => {
                    format!("{} {}", word("Piece"), placed + 1)
                }
                _ => word("Paused").into(),
            },
        }
    }
}

/// Opens a moment in the mode that is for that, or else takes the game over there.
fn practise(replay: &Replay, seat: usize, position: u32) -> Result<Next> {
    let open = move |playback: Playback, cx: &mut Context| -> Result<Box<dyn Screen>> {
        let replay = playback.replay.clone();
        if let Some(session) = Session::study(playback, seat, &mut cx.home)? {
            return Ok(Box::new(PlayScreen::new(session, cx)));
        }
        cx.tell("These pieces stay in their own game");
        Ok(Box::new(take_over(Playback::to_play_on(replay)?, position)))
    };
    let loading =
        LoadingScreen::of_any("Opening that moment", Playback::new(replay.clone())?, open);
    Ok(Next::push(loading.stopping_at(position)))
}

impl Screen for ViewerScreen {
    fn enter(&mut self, _: &mut Context) {
        if let Some(position) = self.review.take_wanted_position() {
            self.seek(position.into());
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        self.review.follow(cx);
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
            KeyCode::Char('o') => return Next::or_warn(self.practise(), cx),
            KeyCode::Char('c') => return Next::or_warn(self.coach(cx), cx),
            KeyCode::Char(bracket @ ('[' | ']')) => self.step_by_piece(bracket == ']'),
            arrow @ (KeyCode::Left | KeyCode::Right) if key.key.shift => {
                self.step_by_piece(arrow == KeyCode::Right)
            }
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
            .needs(self.playback.played.view(), cx, Strip::lines_in(cx.size))
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        let area = painter.area();
        let boards = band(area, area.y, area.height - Strip::lines_in(cx.size));
        self.arena.draw(
            painter,
            boards,
            self.playback.played.view(),
            cx,
            Wells::Shown,
        );
        let strip = Strip {
            timeline: &self.timeline,
            findings: self.review.findings(),
            position: self.position(),
            length: self.length,
            state: self.state(painter),
        };
        let place = area.centred((area.width - 2).min(WIDEST_STRIP), 0);
        strip.draw(
            painter,
            band(place, boards.bottom(), Strip::lines_in(cx.size)),
        );
    }
}
