//! The main loop: sleep until a key comes or something is due, then draw what has changed.

use std::time::{Duration, Instant};

use super::context::Context;
use super::painter::Painter;
use super::screen::{Next, Screen};
use super::show::RunningScene;
use crate::engine::Stroke;
use crate::error::{Error, Result};
use crate::script::{Mark, Role, Watcher};
use crate::store::Command;
use crate::term::{
    Canvas, CanvasCell, Color, Inbox, KeyCode, Keystroke, Output, Rect, Style, Terminal,
    TerminalEvent,
};
use crate::text;

const TITLE: &str = "Moonstack";

pub struct App {
    cx: Context,
    screens: Vec<Box<dyn Screen>>,
    boss: Option<RunningScene>,
    backdrop: Backdrop,
    canvas: Canvas,
    output: Output,
    title: String,
    watcher: Option<Watcher>,
    terminal: Terminal,
}

/// The theme's latest picture behind the screens.
struct Backdrop {
    marks: Vec<Mark>,
    since: Instant,
    due: Option<Instant>,
}

impl App {
    /// Runs until the last screen closes. The last of `screens` is on top.
    pub fn run(cx: Context, screens: Vec<Box<dyn Screen>>, mut inbox: Inbox) -> Result<()> {
        Terminal::require()?;
        inbox.listen().map_err(Error::new)?;
        let terminal = Terminal::open()?;
        let backdrop = Backdrop {
            marks: Vec::new(),
            since: cx.now,
            due: None,
        };
        let output = Output::new(cx.skin.depth, cx.skin.ascii);
        let mut app = Self {
            cx,
            screens,
            boss: None,
            backdrop,
            canvas: Canvas::default(),
            output,
            title: String::new(),
            watcher: None,
            terminal,
        };
        app.resize();
        app.go(Next::Stay, true);
        // A write fails when the terminal has gone, which is a way to leave like any other.
        let _ = app.serve(&mut inbox);
        // If the last screen closed with a warning, nobody has seen it yet.
        app.cx
            .notices
            .retain(|notice| app.screens.is_empty() && notice.posted >= app.cx.now);
        app.screens
            .iter_mut()
            .rev()
            .for_each(|screen| screen.quit(&mut app.cx));
        app.cx.show_warnings();
        app.cx
            .notices
            .iter()
            .find(|notice| notice.role == Role::Danger)
            .map_or(Ok(()), |notice| Err(Error::new(&notice.text)))
    }

    fn serve(&mut self, inbox: &mut Inbox) -> std::io::Result<()> {
        self.tick();
        self.draw(false)?;
        let waker = self.cx.events.clone();
        self.watcher = Some(Watcher::start(self.watched(), move |result| {
            waker.send(TerminalEvent::FilesChanged(result))
        }));
        while !self.screens.is_empty() {
            let due = self.wake_at();
            let events = inbox.wait(due);
            self.tick();
            let is_lone_key = matches!(events[..], [TerminalEvent::Key(_)])
                && due.is_none_or(|due| self.cx.now < due);
            for event in events {
                if event == TerminalEvent::Quit || self.screens.is_empty() {
                    return Ok(());
                }
                self.handle(event)?;
                self.tick();
            }
            self.draw(is_lone_key)?;
        }
        Ok(())
    }

    fn watched(&self) -> Vec<(std::path::PathBuf, bool)> {
        self.cx
            .home
            .catalog
            .folders()
            .into_iter()
            .chain([(self.cx.home.paths.config.clone(), false)])
            .collect()
    }

    fn wake_at(&self) -> Option<Instant> {
        let screen = self
            .screens
            .last()
            .and_then(|screen| screen.wake_at(&self.cx));
        let around = match &self.boss {
            Some(boss) => [boss.wake_at(), None],
            None => [
                self.backdrop.due,
                self.cx.notices.iter().map(|notice| notice.until).min(),
            ],
        };
        around.into_iter().chain([screen]).flatten().min()
    }

    fn tick(&mut self) {
        if self.screens.is_empty() {
            return;
        }
        let now = Instant::now();
        self.cx.now = now;
        self.cx.notices.retain(|notice| notice.until > now);
        if let Some(boss) = &mut self.boss {
            boss.tick(&mut self.cx);
        }
        if self.lacks_room().is_some() {
            self.screens
                .last_mut()
                .into_iter()
                .for_each(|screen| screen.hide(&mut self.cx));
        }
        let next = self
            .screens
            .last_mut()
            .map_or(Next::Stay, |screen| screen.tick(&mut self.cx));
        self.go(next, false);
        self.cx.show_warnings();
    }

    fn go(&mut self, next: Next, is_first: bool) {
        match next {
            Next::Stay if !is_first => return,
            Next::Stay => {}
            Next::Push(screen) => self.screens.push(screen),
            Next::Replace(screen) => drop(self.screens.splice(self.screens.len() - 1.., [screen])),
            Next::Back => drop(self.screens.pop()),
        }
        if let Some(screen) = self.screens.last_mut() {
            screen.enter(&mut self.cx);
        }
    }

    fn handle(&mut self, event: TerminalEvent) -> std::io::Result<()> {
        match event {
            TerminalEvent::Key(key) => self.key(&key),
            TerminalEvent::Redraw => self.resize(),
            TerminalEvent::FocusLost => self.interrupt(),
            TerminalEvent::Suspend | TerminalEvent::Resumed => {
                self.interrupt();
                if matches!(event, TerminalEvent::Suspend) {
                    self.terminal.suspend()
                } else {
                    self.terminal.resume()
                }?;
                self.title.clear();
                self.resize();
            }
            TerminalEvent::FilesChanged(Ok(())) => self.reload(),
            TerminalEvent::FilesChanged(Err(error)) => self.cx.warn(&error),
            TerminalEvent::Wake | TerminalEvent::Quit => {}
        }
        Ok(())
    }

    fn key(&mut self, key: &Keystroke) {
        Terminal::note(key.stroke);
        self.cx.reports_releases = Terminal::reports_releases();
        let Some(screen) = self.screens.last_mut() else {
            return;
        };
        let is_boss_key = self.cx.home.config.keys.command(key.key) == Some(Command::Boss);
        let repeats = !matches!(
            key.key.code,
            KeyCode::Char(_) | KeyCode::Enter | KeyCode::Esc
        ) || screen.takes_text();
        match key.stroke {
            Stroke::Release => screen.release(key),
            Stroke::Press if is_boss_key && self.boss.is_some() => self.boss = None,
            _ if self.boss.is_some() => {}
            Stroke::Press if is_boss_key && !screen.takes_text() => {
                screen.hide(&mut self.cx);
                self.boss = Some(RunningScene::open_or_built_in("boss", &self.cx));
            }
            Stroke::Repeat if !repeats => {}
            _ => {
                let next = screen.key(key, &mut self.cx);
                self.go(next, false);
            }
        }
    }

    fn interrupt(&mut self) {
        self.screens
            .last_mut()
            .into_iter()
            .for_each(|screen| screen.interrupt(&mut self.cx));
    }

    fn resize(&mut self) {
        let (width, height) = self.terminal.size();
        self.canvas = Canvas::new(width, height);
        self.cx.size = super::geometry::Size::of(self.canvas.area());
        self.cx.reports_releases = Terminal::reports_releases();
        self.cx.is_restyled = true;
        self.output.forget_screen();
    }

    fn reload(&mut self) {
        self.cx.reload();
        self.watcher
            .iter()
            .for_each(|watcher| watcher.watch(self.watched()));
        self.boss.iter_mut().for_each(|boss| boss.reload(&self.cx));
        self.screens
            .last_mut()
            .into_iter()
            .for_each(|screen| screen.files_changed(&mut self.cx));
    }

    /// The size that is needed, if the window is smaller.
    fn lacks_room(&self) -> Option<(i32, i32)> {
        let needs = self.screens.last()?.needs(&self.cx);
        (!needs.fits_in(self.cx.size)).then_some((needs.width, needs.height))
    }

    fn refresh_style(&mut self) {
        let (cx, backdrop) = (&mut self.cx, &mut self.backdrop);
        let is_restyled = std::mem::take(&mut cx.is_restyled);
        if (self.output.depth, self.output.ascii) != (cx.skin.depth, cx.skin.ascii) {
            self.output = Output::new(cx.skin.depth, cx.skin.ascii);
        }
        if is_restyled || backdrop.due.is_some_and(|due| due <= cx.now) {
            let seconds = if cx.home.config.effects {
                (cx.now - backdrop.since).as_secs_f64()
            } else {
                0.0
            };
            let marks = cx.skin.guarded(|theme| {
                theme.backdrop(
                    (cx.size.width, cx.size.height),
                    seconds,
                    cx.home.config.effects,
                )
            });
            let rate = cx.skin.look().backdrop_rate;
            let moves = marks.is_some()
                && cx.skin.theme.has_backdrop()
                && cx.home.config.effects
                && rate >= 0.01;
            backdrop.due = moves.then(|| cx.now + Duration::from_secs_f64(1.0 / rate));
            backdrop.marks = marks.unwrap_or_default();
        }
    }

    /// After a key and nothing else, most of the picture may stand.
    fn draw(&mut self, is_lone_key: bool) -> std::io::Result<()> {
        if !(is_lone_key && self.patch()) {
            self.refresh_style();
            self.paint();
        }
        let title = self
            .boss
            .as_ref()
            .map_or(TITLE.into(), |boss| boss.title().unwrap_or_default());
        let bytes = self.output.update(&mut self.canvas);
        if title != self.title {
            bytes.extend(format!("\x1b]2;{title}\x1b\\").as_bytes());
            self.title = title;
        }
        if std::mem::take(&mut self.cx.rings_bell)
            && self.cx.home.config.bell
            && self.boss.is_none()
        {
            bytes.push(7);
        }
        self.terminal.write(bytes)
    }

    fn patch(&mut self) -> bool {
        let cx = &self.cx;
        let is_uncovered = self.boss.is_none()
            && cx.notices.is_empty()
            && cx.theme_fault.is_none()
            && cx.skin.fault.borrow().is_none();
        let screen = self
            .screens
            .last_mut()
            .filter(|screen| is_uncovered && screen.problem(cx).is_none());
        screen.is_some_and(|screen| {
            screen.patch(
                &mut Painter {
                    canvas: &mut self.canvas,
                    skin: &cx.skin,
                },
                cx,
            )
        })
    }

    fn paint(&mut self) {
        let (needs, area, cx) = (self.lacks_room(), self.canvas.area(), &self.cx);
        let painter = &mut Painter {
            canvas: &mut self.canvas,
            skin: &cx.skin,
        };
        if let Some(boss) = &mut self.boss {
            painter
                .canvas
                .fill(area, CanvasCell::blank(Color::Terminal));
            return boss.draw(painter, cx);
        }
        let Some(screen) = self.screens.last_mut() else {
            return;
        };
        painter.canvas.fill(area, cx.skin.blank());
        if let Some((width, height)) = needs {
            let message = format!(
                "Window too small: {}×{}. This needs {width}×{height}.",
                area.width, area.height
            );
            painter.paragraph(
                Rect {
                    y: (area.height - 2).max(0) / 2,
                    ..area
                },
                &message,
                Role::Text,
            );
            return;
        }
        self.backdrop
            .marks
            .iter()
            .for_each(|mark| painter.mark(mark));
        screen.draw(painter, cx);
        draw_banner(painter, screen.problem(cx), cx);
    }
}

fn draw_banner(painter: &mut Painter, problem: Option<&Error>, cx: &Context) {
    let skin_fault = cx.skin.fault.borrow();
    let problems = [problem, cx.theme_fault.as_ref(), skin_fault.as_ref()]
        .into_iter()
        .flatten();
    let mut lines: Vec<(String, Role)> = problems
        .map(|problem| (problem.to_string(), Role::Danger))
        .collect();
    lines.extend(
        cx.notices
            .iter()
            .map(|notice| (notice.text.clone(), notice.role)),
    );
    lines.dedup();
    let area = painter.area();
    let wrapped = lines.iter().flat_map(|(line, role)| {
        text::wrap(line, area.width - 2)
            .into_iter()
            .take(3)
            .map(|line| (line, *role))
    });
    for (y, (line, role)) in (0..5).zip(wrapped) {
        let style = Style {
            reverse: true,
            ..cx.skin.style(role)
        };
        let width = if role == Role::Danger {
            area.width
        } else {
            text::width(&line) + 2
        };
        painter
            .canvas
            .fill(Rect::new(0, y, width, 1), CanvasCell::new(' ', style));
        painter.canvas.text(1, y, &line, style);
    }
}
