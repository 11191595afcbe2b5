//! Playing on this machine: the countdown, the game, pauses and its end.
//!
//! This screen keeps the time and the [`PlayState`], and its `Session` keeps the match. `frames`
//! runs those that are due, `keys` says what each key does, `dialogs` what lies over the well, and
//! `finish` which screen comes next.

mod copied;
mod debug;
mod dialogs;
mod finish;
mod frames;
mod keys;
mod people;
mod pointer;
mod stopwatch;

use std::mem;
use std::time::{Duration, Instant};

use self::copied::CopiedScreen;
use self::debug::DebugPanel;
use self::dialogs::Confirmation;
pub use self::finish::{TOO_LATE, take_over, try_again};
use self::people::People;
use self::pointer::Pointer;
use self::stopwatch::Stopwatch;
use crate::error::{Error, ErrorKind};
use crate::play::{Input, MatchView, Metronome};
use crate::script::{Hook, Role};
use crate::session::{Reload, Session};
use crate::store::Player;
use crate::term::{Keystroke, Mouse};
use crate::ui::announcements::{COUNTDOWN_STEP, CountdownBeeps, next_count};
use crate::ui::arena::{self, Arena, Wells};
use crate::ui::context::Context;
use crate::ui::geometry::Size;
use crate::ui::painter::Painter;
use crate::ui::screen::{KeyUse, Next, Screen, Trifle};

/// The most play that a kill can lose, but for the time that the disk takes.
const BETWEEN_SAVES: Duration = Duration::from_secs(2);
const USUAL_COUNTDOWN: u32 = 3;
/// How long the end of a round stays in view.
const ENDING_TIME: Duration = Duration::from_millis(1300);

enum PlayState {
    Countdown {
        until: Instant,
    },
    Running(Metronome),
    Paused,
    /// A script's question has stopped the clock.
    Asking,
    /// Paused from the debug panel, with the well in view.
    Stepping,
    Confirming(Confirmation),
    /// A round or the match is over.
    Ending {
        until: Instant,
    },
    /// A script has failed, and there is a fix on disk.
    Mending,
}

impl PlayState {
    fn counting_from(number: u32, cx: &Context) -> Self {
        Self::Countdown {
            until: cx.now + COUNTDOWN_STEP * number,
        }
    }

    fn ending(cx: &Context) -> Self {
        Self::Ending {
            until: cx.now + ENDING_TIME,
        }
    }

    fn countdown_left(&self, now: Instant) -> Option<Duration> {
        match self {
            Self::Countdown { until } => Some(until.saturating_duration_since(now)),
            _ => None,
        }
    }

    fn is_running(&self) -> bool {
        matches!(self, Self::Running(_))
    }
}

pub struct PlayScreen {
    session: Session,
    state: PlayState,
    arena: Arena,
    beeps: CountdownBeeps,
    people: People,
    stopwatch: Stopwatch,
    pointer: Pointer,
    shows_debug: bool,
    /// While the game runs.
    next_save: Instant,
    /// The last key only steered the piece of a running game.
    has_steered: bool,
    /// The frames that may yet pass with the last picture standing, but for the piece.
    calm_frames: Option<u32>,
    /// It was paused only for a screen on top.
    resumes_on_return: bool,
}

impl PlayScreen {
    pub fn new(session: Session, cx: &Context) -> Self {
        Self::in_state(
            PlayState::counting_from(countdown_of(&session), cx),
            session,
            cx,
        )
    }

    /// For a further try, which some modes count in as briefly as can be.
    pub fn again(session: Session, cx: &Context) -> Self {
        let most = if session.game().mode().has_quick_retry {
            1
        } else {
            u32::MAX
        };
        let state = PlayState::counting_from(countdown_of(&session).min(most), cx);
        Self::in_state(state, session, cx)
    }

    /// Paused, unless the game was left at its very end.
    pub fn continuing(session: Session, cx: &Context) -> Self {
        let state = if session.has_ended_well() {
            PlayState::ending(cx)
        } else {
            PlayState::Paused
        };
        Self::in_state(state, session, cx)
    }

    fn in_state(state: PlayState, mut session: Session, cx: &Context) -> Self {
        // That was for whoever played the game so far.
        session.game_mut().take_copied();
        Self {
            arena: Arena::for_players(session.players()),
            people: People::of(&session),
            session,
            state,
            next_save: cx.now,
            beeps: CountdownBeeps::default(),
            stopwatch: Stopwatch::default(),
            pointer: Pointer::default(),
            shows_debug: false,
            has_steered: false,
            calm_frames: None,
            resumes_on_return: false,
        }
    }

    fn view(&self) -> MatchView<'_> {
        self.session.played().view()
    }

    fn has_failed(&self) -> bool {
        self.view().fault().is_some()
    }

    fn is_asking(&self) -> bool {
        self.session.game().view().stops_the_clock()
    }

    fn run(&mut self, cx: &Context) {
        self.state = PlayState::Running(Metronome::start(cx.now));
        self.next_save = cx.now + BETWEEN_SAVES;
    }

    fn count_in(&mut self, cx: &Context) {
        self.state = PlayState::counting_from(countdown_of(&self.session), cx);
    }

    /// After a pause. A game whose script has failed only finds that again.
    fn resume(&mut self, cx: &Context) {
        if self.has_failed() {
            self.run(cx);
        } else {
            self.count_in(cx);
        }
    }

    /// Whether the game takes inputs just now, other than an answer.
    fn is_live(&self) -> bool {
        matches!(self.state, PlayState::Running(_) | PlayState::Stepping)
    }

    fn is_question_in_view(&self) -> bool {
        self.is_live() || matches!(self.state, PlayState::Asking)
    }

    /// Goes to a state in which time stands still.
    fn stop(&mut self, state: PlayState) {
        self.people.release_all(&mut self.session);
        self.state = state;
    }

    /// A game that was saved at an error meets it again, and its fix may be on disk by then.
    fn stop_at_fault(&mut self, cx: &mut Context) {
        self.stop(PlayState::Paused);
        let kind = self.view().fault().map(Error::kind);
        if kind == Some(ErrorKind::Script) && self.session.reload_fault().is_none() {
            self.reload(cx);
        }
    }

    fn reload(&mut self, cx: &mut Context) {
        let had_failed = self.has_failed();
        match self.session.reload(&cx.home) {
            Reload::Nothing => {}
            Reload::MustGoBack => self.stop(PlayState::Mending),
            Reload::Done => {
                cx.tell("Reloaded");
                if had_failed {
                    self.state = PlayState::counting_from(1, cx);
                }
            }
        }
    }

    fn after_round(&mut self, cx: &Context) -> Next {
        if self.view().is_over() {
            return Next::HandOver;
        }
        self.session.next_round();
        self.count_in(cx);
        Next::Stay
    }

    /// After a script's error the well stays in view, for its author to see what happened.
    fn wells(&self) -> Wells {
        match self.state {
            PlayState::Paused | PlayState::Confirming(_) if !self.has_failed() => Wells::Hidden,
            _ => Wells::Shown,
        }
    }
}

fn countdown_of(session: &Session) -> u32 {
    session.game().mode().countdown.unwrap_or(USUAL_COUNTDOWN)
}

impl Screen for PlayScreen {
    fn tick(&mut self, cx: &mut Context) -> Next {
        match self.state {
            PlayState::Countdown { .. } if self.is_asking() => self.stop(PlayState::Asking),
            PlayState::Countdown { until } if until <= cx.now => self.run(cx),
            PlayState::Ending { until } if until <= cx.now => return self.after_round(cx),
            _ => self.run_due_frames(cx),
        }
        if matches!(self.state, PlayState::Mending) {
            return Next::HandOver;
        }
        if let Some(text) = self.session.game_mut().take_copied() {
            self.interrupt(cx);
            self.resumes_on_return = true;
            return Next::push(CopiedScreen::new(text, cx));
        }
        self.session.follow_race(&mut cx.home);
        let played = self.session.played().view();
        self.arena.update(played, cx);
        self.people.listen(played, cx);
        let left = self.state.countdown_left(cx.now);
        self.beeps.follow(left, self.state.is_running(), cx);
        Next::Stay
    }

    fn wake_at(&self, cx: &Context) -> Option<Instant> {
        let own = match &self.state {
            PlayState::Countdown { until } => next_count(*until, cx.now),
            PlayState::Ending { until } => *until,
            PlayState::Running(metronome) => metronome.wake_at().min(self.next_save),
            PlayState::Mending => cx.now,
            PlayState::Asking => return self.arena.wake_at(cx.now),
            PlayState::Paused | PlayState::Stepping | PlayState::Confirming(_) => return None,
        };
        let dues = [self.arena.wake_at(cx.now), self.people.wake_at()];
        dues.into_iter().flatten().chain([own]).min()
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        self.take_key(key, cx)
    }

    fn release(&mut self, key: &Keystroke, _: &mut Context) {
        self.people.release(key, &mut self.session);
    }

    fn enter(&mut self, cx: &mut Context) {
        if mem::take(&mut self.resumes_on_return) && matches!(self.state, PlayState::Paused) {
            self.resume(cx);
        }
    }

    fn takes_any_paste(&self) -> bool {
        self.is_live()
    }

    fn paste(&mut self, text: &str) {
        if self.arena.question.is_typing() {
            self.arena.question.paste(text);
        } else {
            self.session
                .game_mut()
                .apply(Input::Text(text.to_owned().into()));
        }
    }

    fn uses_mouse(&self) -> bool {
        self.is_live() && self.session.game().listens(Hook::Mouse)
    }

    fn mouse(&mut self, mouse: Mouse) {
        let cell = self.arena.cell_at(mouse.column, mouse.line);
        for click in self.pointer.clicks(mouse, cell) {
            self.session.game_mut().apply(Input::Mouse(click));
        }
    }

    fn key_use(&self) -> KeyUse {
        match self.state {
            _ if self.is_question_in_view() && self.arena.question.is_typing() => KeyUse::Text,
            // Fingers go on for a moment after the end.
            PlayState::Countdown { .. }
            | PlayState::Running(_)
            | PlayState::Asking
            | PlayState::Ending { .. } => KeyUse::Steering,
            _ => KeyUse::Commands,
        }
    }

    fn players(&self) -> &'static [Player] {
        self.session.players()
    }

    fn after_draw(&mut self, cx: &mut Context) {
        if self.state.is_running() && cx.now < self.next_save {
            return;
        }
        self.next_save = cx.now + BETWEEN_SAVES;
        if self.session.has_unsaved_play() {
            self.session.autosave(&mut cx.home);
        }
    }

    fn files_changed(&mut self, cx: &mut Context) {
        if !self.session.has_ended_well() {
            self.reload(cx);
        }
    }

    fn interrupt(&mut self, _: &mut Context) {
        if matches!(
            self.state,
            PlayState::Running(_) | PlayState::Countdown { .. }
        ) {
            self.stop(PlayState::Paused);
        }
    }

    fn successor(self: Box<Self>, cx: &mut Context) -> Option<Box<dyn Screen>> {
        match self.state {
            PlayState::Mending => finish::mend(*self, cx),
            _ => finish::conclude(self.session, cx),
        }
    }

    fn quit(&mut self, cx: &mut Context) {
        self.session.leave(&mut cx.home);
    }

    fn needs(&self, cx: &Context) -> Size {
        self.arena.needs(self.view(), cx, 0)
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        self.has_steered = false;
        self.calm_frames = self.count_calm_frames(cx);
        let mut area = painter.area();
        if self.shows_debug {
            area = DebugPanel::of(self.session.game(), cx).draw(painter, cx);
        }
        let seat = self.session.seat();
        let played = self.session.played().view();
        for (seat, &player) in self.session.players().iter().enumerate() {
            let legend = match player {
                Player::Alone => arena::legend(&played.game(seat), cx),
                _ => arena::own_legend(&played.game(seat), player, cx),
            };
            self.arena.set_legend(seat, legend);
        }
        let well = self.arena.draw(painter, area, played, cx, self.wells());
        let has_records = self.session.game().mode().records.is_some() && !self.session.is_shared();
        if let Some(reason) = self.session.unranked().filter(|_| has_records) {
            painter.text_right(area.right() - 1, 0, &reason.to_string(), Role::Label);
        }
        if let Some(fault) = played.fault() {
            dialogs::script_error(fault, cx).draw(painter, painter.area());
        } else if self.session.is_shared() {
            self.draw_dialogs_for_two(painter, area, cx);
        } else if let Some(dialog) = dialogs::over_the_well(&self.state, played, seat, cx) {
            dialog.draw(painter, well);
        }
    }

    fn patch(&mut self, after: Trifle, painter: &mut Painter, cx: &Context) -> bool {
        let has_steered = mem::take(&mut self.has_steered);
        let is_slight = match after {
            Trifle::Key => has_steered,
            Trifle::Time => self.view().is_solo(),
        };
        let is_calm = self.state.is_running() && self.calm_frames.is_some();
        is_slight && is_calm && !self.shows_debug && self.arena.patch(painter, self.view(), cx)
    }

    fn problem(&self, _: &Context) -> Option<&Error> {
        self.session.reload_fault()
    }
}
