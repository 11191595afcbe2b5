//! Playing on this machine: the countdown, the game, pauses and its end.

use std::time::{Duration, Instant};

use super::{debug, finish};
use crate::engine::{FRAMES_A_SECOND, Stroke};
use crate::error::Error;
use crate::play::Metronome;
use crate::script::Role;
use crate::session::Session;
use crate::store::Command;
use crate::term::{KeyCode, Keystroke, Rect};
use crate::text;
use crate::ui::announcements::{COUNTDOWN_STEP, countdown, next_count, verdict};
use crate::ui::arena::{self, Arena, Wells};
use crate::ui::bell::Bell;
use crate::ui::context::Context;
use crate::ui::controls::Controls;
use crate::ui::geometry::Size;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{Dialog, Hint};

const ENDING: Duration = Duration::from_millis(1300);
/// Retry asks first once a game has gone on for this long.
const WORTH_ASKING: u32 = 30 * FRAMES_A_SECOND;

enum State {
    Countdown {
        until: Instant,
    },
    Running(Metronome),
    Paused,
    /// Paused from the debug panel, with the well in view.
    Stepping,
    Asking(Command),
    /// A round or the match is over.
    Ending {
        until: Instant,
    },
}

pub struct PlayScreen {
    /// Absent once it has been handed to the next screen.
    session: Option<Session>,
    state: State,
    arena: Arena,
    bell: Bell,
    controls: Controls,
    shows_debug: bool,
    /// The last key only steered the piece of a running game.
    has_steered: bool,
}

impl PlayScreen {
    pub fn new(session: Session, cx: &Context) -> Self {
        Self {
            state: State::Countdown {
                until: cx.now + 3 * COUNTDOWN_STEP,
            },
            ..Self::paused(session)
        }
    }

    pub fn paused(session: Session) -> Self {
        Self {
            session: Some(session),
            state: State::Paused,
            arena: Arena::new(0),
            bell: Bell::default(),
            controls: Controls::default(),
            shows_debug: false,
            has_steered: false,
        }
    }

    fn pause(&mut self, state: State) {
        self.session
            .iter_mut()
            .for_each(|session| self.controls.release_all(session.game_mut()));
        self.state = state;
    }

    fn run(&mut self, cx: &Context) {
        self.state = State::Running(Metronome::start(cx.now));
    }

    fn is_failed(&self) -> bool {
        self.session
            .as_ref()
            .is_some_and(|session| session.played().fault().is_some())
    }

    fn run_frames(&mut self, cx: &mut Context) {
        let (Some(session), State::Running(metronome)) = (&mut self.session, &mut self.state)
        else {
            return;
        };
        for _ in 0..metronome.due(cx.now) {
            self.controls
                .frame(session.game_mut(), &cx.home.config, cx.now);
            session.step(&mut cx.home);
        }
        let is_busy = self.controls.is_busy() || !session.played().is_solo();
        metronome.quiet = if is_busy {
            0
        } else {
            arena::quiet_frames(&session.game().view())
        };
        if session.played().fault().is_some() {
            self.pause(State::Paused);
        } else if session.played().is_over() || session.played().log.is_between_rounds {
            cx.rings_bell = true;
            self.pause(State::Ending {
                until: cx.now + ENDING,
            });
        }
    }

    fn after_ending(&mut self, cx: &mut Context) -> Next {
        if let Some(session) = self.session.take_if(|session| session.played().is_over()) {
            return finish::conclude(session, cx);
        }
        if let Some(session) = &mut self.session {
            session.next_round();
        }
        self.state = State::Countdown {
            until: cx.now + 3 * COUNTDOWN_STEP,
        };
        Next::Stay
    }

    fn retry(&mut self, cx: &mut Context) -> Next {
        let Some(session) = &mut self.session else {
            return Next::Stay;
        };
        let again = session
            .again(&mut cx.home)
            .inspect(|_| session.close(&mut cx.home));
        Next::or_warn(
            again.map(|again| {
                Next::replace(Self {
                    shows_debug: self.shows_debug,
                    ..Self::new(again, cx)
                })
            }),
            cx,
        )
    }

    fn give_up(&mut self, cx: &mut Context) -> Next {
        if self.is_failed() {
            return Next::Back;
        }
        if let Some(session) = &mut self.session {
            session.give_up(&mut cx.home);
        }
        self.after_ending(cx)
    }

    fn save_and_quit(&mut self, cx: &mut Context) -> Next {
        let is_saved = self
            .session
            .as_mut()
            .is_some_and(|session| session.played().is_solo() && session.save(&mut cx.home));
        if is_saved { Next::Back } else { Next::Stay }
    }

    fn answer(&mut self, asked: Command, key: &Keystroke, cx: &mut Context) -> Next {
        let is_repeated_retry =
            asked == Command::Retry && cx.home.config.keys.command(key.key) == Some(asked);
        match key.key.code {
            code if matches!(code, KeyCode::Char('y') | KeyCode::Enter) || is_repeated_retry => {
                return if asked == Command::Retry {
                    self.retry(cx)
                } else {
                    self.give_up(cx)
                };
            }
            KeyCode::Char('n') | KeyCode::Esc => self.run(cx),
            _ => {}
        }
        Next::Stay
    }

    fn command(&mut self, command: Command, key: &Keystroke, cx: &mut Context) -> Next {
        let (is_failed, is_running) = (self.is_failed(), matches!(self.state, State::Running(_)));
        let Some(session) = &mut self.session else {
            return Next::Stay;
        };
        match command {
            Command::Play(action) if cx.reports_releases => {
                self.controls
                    .press(key.key.code, action, is_running.then(|| session.game_mut()));
            }
            Command::Play(action) if is_running => {
                self.controls.typed(action, cx.now, session.game_mut())
            }
            Command::Play(action) if matches!(self.state, State::Stepping) => {
                session.game_mut().press(action)
            }
            Command::Pause if matches!(self.state, State::Paused | State::Stepping) => self.run(cx),
            Command::Pause => self.pause(State::Paused),
            Command::GiveUp if is_failed => return Next::Back,
            Command::Retry if session.game().frame() < WORTH_ASKING || is_failed => {
                return self.retry(cx);
            }
            Command::GiveUp | Command::Retry => self.pause(State::Asking(command)),
            Command::Debug => {
                self.shows_debug = !self.shows_debug;
                if matches!(self.state, State::Stepping) {
                    self.run(cx);
                }
            }
            Command::Play(_) | Command::Boss => {}
        }
        Next::Stay
    }

    /// Seeing the well while time stands still would be an unfair help, so this makes the game practice.
    fn step_once(&mut self, cx: &mut Context) {
        let is_stepping = matches!(self.state, State::Stepping);
        self.pause(State::Stepping);
        if let Some(session) = &mut self.session {
            session.make_practice();
            if is_stepping {
                session.step(&mut cx.home);
            }
        }
    }

    fn draw_dialog(&self, painter: &mut Painter, well: Rect, session: &Session, cx: &Context) {
        let [pause, retry, give_up] =
            [Command::Pause, Command::Retry, Command::GiveUp].map(|command| cx.key_for(command));
        if let Some(fault) = session.played().fault() {
            let width = painter.area().width.min(80) - 8;
            let trace = fault
                .trace()
                .iter()
                .map(|line| format!("{line:.room$}", room = width as usize));
            let advice = [String::new(), "Fix the file and save it to go on.".into()];
            let lines: Vec<_> = text::wrap(&fault.to_string(), width)
                .into_iter()
                .chain([String::new()])
                .chain(trace)
                .chain(advice)
                .collect();
            return Dialog::new("Script error", Role::Danger)
                .lines(lines)
                .hints([Hint::owned(&retry, "Retry"), Hint::owned(&give_up, "Leave")])
                .draw(painter, painter.area());
        }
        match self.state {
            State::Countdown { until } => {
                countdown(until.saturating_duration_since(cx.now)).draw(painter, well)
            }
            State::Paused => {
                let hints = [
                    Hint::owned(&pause, "Resume"),
                    Hint::owned(&retry, "Retry"),
                    Hint::owned(&give_up, "Give up"),
                    Hint::new("Q", "Save, quit"),
                ];
                Dialog::new("Paused", Role::Accent)
                    .hints(hints[..if session.played().is_solo() { 4 } else { 3 }].to_vec())
                    .draw(painter, well);
            }
            State::Asking(command) => {
                let question = if command == Command::Retry {
                    "Start again?"
                } else {
                    "Give up?"
                };
                Dialog::new(question, Role::Accent)
                    .hints([Hint::new("Y", "Yes"), Hint::new("N", "No")])
                    .draw(painter, well);
            }
            State::Ending { .. } => {
                Dialog::from(verdict(session.played().view(), session.seat())).draw(painter, well)
            }
            State::Running(_) | State::Stepping => {}
        }
    }
}

impl Screen for PlayScreen {
    fn tick(&mut self, cx: &mut Context) -> Next {
        match self.state {
            State::Countdown { until } if until <= cx.now => self.run(cx),
            State::Ending { until } if until <= cx.now => return self.after_ending(cx),
            _ => self.run_frames(cx),
        }
        if let Some(session) = &mut self.session {
            self.arena.update(session.played().view(), cx);
            self.bell
                .listen(session.played().view(), session.seat(), cx);
        }
        Next::Stay
    }

    fn wake_at(&self, cx: &Context) -> Option<Instant> {
        let own = match &self.state {
            State::Countdown { until } => Some(next_count(*until, cx.now)),
            State::Ending { until } => Some(*until),
            State::Running(metronome) => Some(metronome.wake_at()),
            State::Paused | State::Stepping | State::Asking(_) => return None,
        };
        own.into_iter().chain(self.arena.wake_at(cx.now)).min()
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        self.has_steered = matches!(self.state, State::Running(_))
            && cx
                .home
                .config
                .keys
                .command(key.key)
                .is_some_and(Command::steers);
        match (
            &self.state,
            key.key.code,
            cx.home.config.keys.command(key.key),
        ) {
            _ if key.stroke == Stroke::Repeat => {}
            (&State::Asking(asked), ..) => return self.answer(asked, key, cx),
            (State::Ending { .. }, ..) => {}
            (State::Paused, KeyCode::Char('q'), None | Some(Command::Play(_))) => {
                return self.save_and_quit(cx);
            }
            (.., Some(command)) => return self.command(command, key, cx),
            (_, KeyCode::Char('.'), None) if self.shows_debug => self.step_once(cx),
            (_, KeyCode::Esc, None) => return self.command(Command::GiveUp, key, cx),
            _ => {}
        }
        Next::Stay
    }

    fn release(&mut self, key: &Keystroke) {
        self.session
            .iter_mut()
            .for_each(|session| self.controls.release(key.key.code, session.game_mut()));
    }

    fn files_changed(&mut self, cx: &mut Context) {
        let was_failed = self.is_failed();
        if self
            .session
            .as_mut()
            .is_some_and(|session| !session.played().is_over() && session.reload(&cx.home))
        {
            cx.tell("Reloaded");
            if was_failed {
                self.state = State::Countdown {
                    until: cx.now + COUNTDOWN_STEP,
                };
            }
        }
    }

    fn interrupt(&mut self, _: &mut Context) {
        if matches!(self.state, State::Running(_) | State::Countdown { .. }) {
            self.pause(State::Paused);
        }
    }

    fn quit(&mut self, cx: &mut Context) {
        match self.session.take() {
            Some(session) if session.played().is_over() => drop(finish::conclude(session, cx)),
            Some(mut session) => drop(session.save(&mut cx.home)),
            None => {}
        }
    }

    fn needs(&self, cx: &Context) -> Size {
        self.session.as_ref().map_or(Size::default(), |session| {
            self.arena.needs(session.played().view(), cx, 0)
        })
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        self.has_steered = false;
        let Some(session) = &self.session else { return };
        let area = if self.shows_debug {
            debug::draw(painter, session, cx)
        } else {
            painter.area()
        };
        let is_hidden = matches!(self.state, State::Paused | State::Asking(_)) && !self.is_failed();
        self.arena.legend = arena::legend(&session.game().view(), cx);
        let well = self.arena.draw(
            painter,
            area,
            session.played().view(),
            cx,
            if is_hidden {
                Wells::Hidden
            } else {
                Wells::Shown
            },
        );
        if let Some(reason) = session.unranked() {
            painter.text_right(area.right() - 1, 0, &reason.to_string(), Role::Label);
        }
        self.draw_dialog(painter, well, session, cx);
    }

    fn patch(&mut self, painter: &mut Painter, cx: &Context) -> bool {
        let may_patch = std::mem::take(&mut self.has_steered) && !self.shows_debug;
        self.session.as_ref().is_some_and(|session| {
            may_patch && self.arena.patch(painter, session.played().view(), cx)
        })
    }

    fn problem(&self, _: &Context) -> Option<&Error> {
        self.session.as_ref()?.reload_fault()
    }
}
