//! Driving screens in tests: with no terminal, on a pretend clock, in a scratch home.
//!
//! Make a [`TestWindow`], `open` a screen, give it `keys` and let it `wait`, and then
//! `assert_picture`. Seeds are fixed, the theme is the default one in 256 colours, and the network
//! settings name only loopback.

pub mod snapshot;

use std::time::{Duration, Instant};

use tempfile::TempDir;

use self::snapshot::{Appearance, Snapshot};
use super::context::Context;
use super::geometry::Size;
use super::screen::{Next, Screen, Trifle};
use super::window::Window;
use crate::engine::Stroke;
use crate::script::{Catalog, DEFAULT_THEME};
use crate::sound::Connection;
use crate::store::{Home, Paths};
use crate::term::{Color, ColorChoice, Inbox, Key, KeyCode, Keystroke};

pub const TEST_SEED: u64 = 7;
const LOOPBACK: &str = "127.0.0.1";
/// The second column of a wide character.
const SECOND_COLUMN: char = '\0';

pub struct TestWindow {
    pub window: Window,
    folder: TempDir,
}

impl TestWindow {
    /// 80×24, with no screen yet.
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let catalog = Catalog::built_in().with_folder(folder.path().to_owned());
        let mut home = Home::open(Paths::all_in(folder.path()), catalog);
        home.configure(|config| {
            config.colors = ColorChoice::Palette;
            config.bind = LOOPBACK.into();
            config.discovery = LOOPBACK.into();
        });
        let (_, waker) = Inbox::new().unwrap();
        // Naming the theme keeps the locale out of it.
        let mut cx = Context::new(home, Some(DEFAULT_THEME.into()), waker).unwrap();
        cx.speaker.connect = |_, _| Connection::to_nothing();
        cx.seed_source = || TEST_SEED;
        // So that work is done at once, however slow the machine.
        cx.work_slice = Duration::from_secs(3600);
        Self {
            window: Window::new(cx, Vec::new(), Size::new(80, 24)),
            folder,
        }
    }

    pub fn cx(&mut self) -> &mut Context {
        &mut self.window.cx
    }

    /// Puts a screen on top.
    pub fn open(&mut self, screen: impl Screen + 'static) -> &mut Self {
        self.window.go(Next::push(screen));
        self.refresh()
    }

    /// Saves a file in the home, as an editor would while the program runs.
    pub fn write(&mut self, name: &str, contents: impl AsRef<[u8]>) -> &mut Self {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self.notice_files()
    }

    pub fn remove(&mut self, name: &str) -> &mut Self {
        std::fs::remove_file(self.folder.path().join(name)).unwrap();
        self.notice_files()
    }

    fn notice_files(&mut self) -> &mut Self {
        self.cx().reload();
        self.window.files_changed();
        self.refresh()
    }

    pub fn use_theme(&mut self, id: &str) -> &mut Self {
        self.cx().theme_override = Some(id.into());
        self.cx().restyle();
        self.refresh()
    }

    pub fn resize(&mut self, width: i32, height: i32) -> &mut Self {
        self.window.resize(Size::new(width, height));
        self.refresh()
    }

    /// Presses keys, named as in `config.toml` and parted by spaces: `"Down x Space"`.
    pub fn keys(&mut self, names: &str) -> &mut Self {
        for name in names.split_whitespace() {
            self.stroke(name, Stroke::Press);
        }
        self
    }

    pub fn stroke(&mut self, name: &str, stroke: Stroke) -> &mut Self {
        let key = Key::parse(name).unwrap();
        let text = match key.code {
            KeyCode::Char(character) => Some(character),
            _ => None,
        };
        let has_release = self.cx().reports_releases || stroke != Stroke::Press;
        self.keystroke(Keystroke {
            stroke,
            text,
            has_release,
            ..Keystroke::of(key)
        })
    }

    pub fn keystroke(&mut self, key: Keystroke) -> &mut Self {
        self.window.key(&key);
        self.wake_at(self.window.cx.now);
        self.window.draw_after(Some(Trifle::Key));
        self.window.after_draw();
        self
    }

    /// Lets pretend time pass, and wakes the window whenever it asks to be woken.
    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.window.cx.now + Duration::from_millis(milliseconds);
        while self.window.cx.now < end && !self.window.is_closed() {
            let soonest = self.window.cx.now + Duration::from_micros(1);
            let due = self.window.wake_at().unwrap_or(end);
            self.wake_at(due.max(soonest).min(end));
            self.window.after_draw();
        }
        self.refresh()
    }

    /// Sleeps until the window asks to be woken, and draws as the program does. True if a part was
    /// enough.
    pub fn wake_once(&mut self) -> bool {
        let due = self.window.wake_at().unwrap();
        let is_screens_alone = self.window.layers_wake_at().is_none_or(|other| due < other);
        self.wake_at(due);
        let trifle = is_screens_alone.then_some(Trifle::Time);
        let is_patched = self.window.draw_after(trifle);
        self.window.after_draw();
        is_patched
    }

    /// Wakes the window and draws it, with no time passing.
    pub fn refresh(&mut self) -> &mut Self {
        self.wake_at(self.window.cx.now);
        self.window.draw();
        self.window.after_draw();
        self
    }

    fn wake_at(&mut self, now: Instant) {
        self.window.tick(now);
        if self.window.has_work() {
            self.window.work();
            self.window.tick(now);
        }
    }

    /// The characters, for a test that is about one fact and not about the whole screen.
    pub fn text(&self) -> String {
        let canvas = &self.window.canvas;
        let mut text = String::new();
        for y in 0..canvas.area().height {
            text.extend(canvas.row(y).iter().map(|cell| cell.character));
            text.push('\n');
        }
        text.replace(SECOND_COLUMN, "")
    }

    pub fn snapshot(&self) -> Snapshot {
        let canvas = &self.window.canvas;
        let name = |color| name_of_color(self.window.cx.skin.depth.reduce(color));
        let mut snapshot = Snapshot::default();
        for y in 0..canvas.area().height {
            for cell in canvas.row(y) {
                let appearance = Appearance {
                    ink: name(cell.style.ink),
                    paper: name(cell.style.paper),
                    is_bold: cell.style.bold,
                    is_reversed: cell.style.reverse,
                };
                let text = cell.character.to_string().replace(SECOND_COLUMN, "");
                snapshot.push(&text, &appearance);
            }
            snapshot.end_row();
        }
        snapshot
    }

    /// Compares the whole screen, with its colours, to `src/ui/tests/pictures/NAME.txt`.
    #[track_caller]
    pub fn assert_picture(&mut self, name: &str) -> &mut Self {
        self.snapshot().assert_is(name);
        self
    }
}

fn name_of_color(color: Color) -> String {
    match color {
        Color::Terminal => "terminal".into(),
        Color::Palette(index) => index.to_string(),
        Color::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
    }
}
