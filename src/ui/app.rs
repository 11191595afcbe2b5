//! The main loop: sleep until a key comes or something is due, then write what has changed.
//!
//! A command makes a [`Context`] and its first screens, and calls [`App::run`]. This is the only
//! part of `ui` that touches the terminal or waits. What is shown is up to the [`Window`].

use std::io;
use std::time::Instant;

use super::context::Context;
use super::geometry::Size;
use super::screen::{Screen, Trifle};
use super::window::Window;
use crate::error::{Error, Result};
use crate::script::{Watched, Watcher};
use crate::store::{is_first_start, note_start, tidy_leftovers};
use crate::term::{Inbox, Output, Terminal, TerminalEvent};

const BELL: u8 = 7;

pub struct App {
    window: Window,
    output: Output,
    /// The title that the terminal was last given.
    title: String,
    watcher: Option<Watcher>,
    terminal: Terminal,
}

impl App {
    /// Runs until the last screen closes. The last of `screens` is on top.
    pub fn run(mut cx: Context, screens: Vec<Box<dyn Screen>>, mut inbox: Inbox) -> Result<()> {
        Terminal::require()?;
        inbox.listen().map_err(Error::new)?;
        let terminal = Terminal::open()?;
        cx.reports_releases = Terminal::reports_releases();
        cx.is_first_start = is_first_start(&cx.home.paths);
        let mut app = Self {
            output: Output::new(cx.skin.depth, cx.skin.ascii),
            window: Window::new(cx, screens, size_of_window(&terminal)),
            title: String::new(),
            watcher: None,
            terminal,
        };
        app.output.forget_screen();
        // A write fails when the terminal has gone, which is a way to leave like any other.
        let _ = app.serve(&mut inbox);
        app.window.quit()
    }

    fn serve(&mut self, inbox: &mut Inbox) -> io::Result<()> {
        self.window.tick(Instant::now());
        self.work();
        self.window.draw();
        self.write()?;
        if self.window.cx.is_first_start {
            note_start(&self.window.cx.home.paths);
        }
        self.start_watching();
        tidy_leftovers(&self.window.cx.home.paths);
        while !self.window.is_closed() {
            let (due, layers_due) = (self.window.wake_at(), self.window.layers_wake_at());
            let events = inbox.wait(due);
            let now = Instant::now();
            let is_before = |due: Option<Instant>| due.is_none_or(|due| now < due);
            let trifle = match events[..] {
                [TerminalEvent::Key(_)] if is_before(due) => Some(Trifle::Key),
                [] if is_before(layers_due) => Some(Trifle::Time),
                _ => None,
            };
            self.window.tick(now);
            self.window.preview(&events);
            for event in events {
                let event = self.window.translate(event);
                if event == TerminalEvent::Quit || self.window.is_closed() {
                    return Ok(());
                }
                self.handle(event)?;
                self.window.tick(Instant::now());
            }
            self.work();
            self.window.draw_after(trifle);
            self.write()?;
            self.window.after_draw();
        }
        Ok(())
    }

    fn work(&mut self) {
        if self.window.has_work() {
            self.window.work();
            self.window.tick(Instant::now());
        }
    }

    fn handle(&mut self, event: TerminalEvent) -> io::Result<()> {
        match event {
            TerminalEvent::Key(key) => self.window.key(&key),
            TerminalEvent::Mouse(mouse) => self.window.mouse(mouse),
            TerminalEvent::Paste(text) => self.window.paste(&text),
            TerminalEvent::ReportsReleases => {
                Terminal::note_releases();
                self.window.cx.reports_releases = true;
            }
            TerminalEvent::Redraw => self.resize(),
            TerminalEvent::FocusLost => self.window.interrupt(),
            TerminalEvent::Suspend => self.retake_terminal(Terminal::suspend)?,
            TerminalEvent::Resumed => self.retake_terminal(Terminal::resume)?,
            TerminalEvent::FilesChanged(Ok(())) => self.reload(),
            TerminalEvent::FilesChanged(Err(error)) => self.window.cx.warn(&error),
            TerminalEvent::Wake | TerminalEvent::Quit => {}
        }
        Ok(())
    }

    /// Around a stop, after which nothing is known about what the terminal shows.
    fn retake_terminal(&mut self, retake: fn(&mut Terminal) -> io::Result<()>) -> io::Result<()> {
        self.window.interrupt();
        retake(&mut self.terminal)?;
        self.title.clear();
        self.resize();
        Ok(())
    }

    fn resize(&mut self) {
        self.window.resize(size_of_window(&self.terminal));
        self.output.forget_screen();
    }

    fn start_watching(&mut self) {
        let waker = self.window.cx.events.clone();
        let report = move |result| waker.send(TerminalEvent::FilesChanged(result));
        self.watcher = Some(Watcher::start(self.watched(), report));
    }

    fn reload(&mut self) {
        self.window.cx.reload();
        if let Some(watcher) = &self.watcher {
            watcher.watch(self.watched());
        }
        self.window.files_changed();
    }

    fn watched(&self) -> Vec<Watched> {
        let home = &self.window.cx.home;
        let mut watched = home.catalog.watched();
        watched.push(Watched::File(home.paths.config_file()));
        watched
    }

    /// Sends what has changed on the canvas, the title and the bell, in one write.
    fn write(&mut self) -> io::Result<()> {
        self.terminal.report_mouse(self.window.uses_mouse())?;
        if let Some(text) = self.window.cx.clipboard.take() {
            self.terminal.copy(&text)?;
        }
        let skin = &self.window.cx.skin;
        if self.output.depth != skin.depth || self.output.ascii != skin.ascii {
            self.output = Output::new(skin.depth, skin.ascii);
        }
        let bytes = self.output.update(&mut self.window.canvas);
        let title = self.window.title();
        if title != self.title {
            bytes.extend(format!("\x1b]2;{title}\x1b\\").as_bytes());
            self.title = title.into_owned();
        }
        if self.window.take_bell() {
            bytes.push(BELL);
        }
        self.terminal.write(bytes)
    }
}

fn size_of_window(terminal: &Terminal) -> Size {
    let (width, height) = terminal.size();
    Size::new(width, height)
}
