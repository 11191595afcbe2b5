//! What a scene or a theme has drawn and asked for, as plain data.
//!
//! `screen` writes on a [`Sheet`] while the script runs, and the interface reads it afterwards.

use mlua::Result;

use super::paint::Paint;
use super::part::TileName;
use super::picture::Picture;
use crate::engine::Offset;
use crate::script::definition::Info;
use crate::script::definition::options::Choices;
use crate::script::sandbox::charge;
use crate::script::sandbox::values::fail;
use crate::term::Rect;

/// Counted in marks, with more for those that cover much.
const MAX_LOAD: i32 = 40_000;
/// In instructions. An answer may mean loading every mode.
const HOST_COST: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub ink: Paint,
    /// `None` keeps what is there.
    pub paper: Option<Paint>,
    pub bold: bool,
}

/// Places count from 0 at the top left. An `x` of `None` is centred.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Text {
        x: Option<i32>,
        y: i32,
        text: String,
        pen: Pen,
    },
    Fill {
        x: i32,
        y: i32,
        width: i32,
        height: i32,
        paint: Paint,
    },
    Block {
        x: i32,
        y: i32,
        letter: u8,
        zoom: i32,
    },
    Picture {
        x: Option<i32>,
        y: i32,
        picture: Picture,
        zoom: i32,
    },
    Leaderboard {
        y: i32,
        mode: String,
        rules: String,
    },
    /// Half a character. `y` counts half lines.
    Pixel {
        x: i32,
        y: i32,
        paint: Paint,
    },
    /// Large lettering.
    Letters {
        x: Option<i32>,
        y: i32,
        text: String,
        paint: Paint,
        zoom: i32,
    },
    Frame {
        area: Rect,
        paint: Paint,
    },
    /// One of the game's pieces, with blocks that are `unit` characters wide.
    Piece {
        x: i32,
        y: i32,
        letter: u8,
        unit: i32,
    },
    /// A tile in a cell of the well. Without a paint it has its usual colour.
    Cell {
        at: Offset,
        tile: TileName,
        paint: Option<Paint>,
    },
    /// A cell of the well, moved so many percent towards a colour.
    Glow {
        at: Offset,
        paint: Paint,
        percent: i32,
    },
}

/// What a sheet lies over, which decides what can be drawn on it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Surface {
    #[default]
    Window,
    /// Beside a game's well.
    Panel,
    Well,
}

/// A game for the bot to play behind the marks.
#[derive(Clone, Debug, PartialEq)]
pub struct Demo {
    pub mode: String,
    pub rules: Option<String>,
    pub options: Choices,
    pub difficulty: u32,
}

pub enum DemoRequest {
    Start(Demo),
    Stop,
}

/// The ids that a leaderboard goes by.
pub struct BoardName {
    pub mode: String,
    pub rules: String,
}

/// What only the program around a scene knows.
pub trait SceneHost {
    fn modes(&self) -> Vec<Info>;
    /// The leaderboards that have records.
    fn boards(&self) -> Vec<BoardName>;
}

/// What a script has drawn and asked for, until the interface takes it.
#[derive(Default)]
pub struct Sheet {
    pub marks: Vec<Mark>,
    /// For the window.
    pub title: Option<String>,
    /// For the interface to take.
    pub demo_request: Option<DemoRequest>,
    /// A demo is running.
    pub is_playing: bool,
    pub(super) width: i32,
    pub(super) height: i32,
    /// The player wants motion and flashing.
    pub(super) has_effects: bool,
    pub(super) surface: Surface,
    /// Absent for a theme.
    pub(super) host: Option<Box<dyn SceneHost>>,
    pub(super) load: i32,
}

impl Sheet {
    pub(super) fn add(&mut self, mark: Mark) -> Result<()> {
        self.load = self.load.saturating_add(1 + self.extra_load(&mark));
        if self.load > MAX_LOAD {
            let advice = match self.host {
                Some(_) => "; call screen:clear() before drawing a new picture",
                None => " in one picture",
            };
            return fail(format!("too much has been drawn{advice}"));
        }
        self.marks.push(mark);
        Ok(())
    }

    /// Roughly how many plain marks take as long to show.
    fn extra_load(&self, mark: &Mark) -> i32 {
        match *mark {
            Mark::Text { ref text, .. } => text.len() as i32 / 16,
            Mark::Fill { width, height, .. } => {
                width.clamp(0, self.width) * height.clamp(0, self.height) / 64
            }
            Mark::Block { .. } | Mark::Pixel { .. } | Mark::Cell { .. } | Mark::Glow { .. } => 0,
            Mark::Letters { ref text, zoom, .. } => text.len() as i32 * zoom * zoom / 2,
            Mark::Frame { area, .. } => (area.width + area.height) / 16,
            Mark::Piece { unit, .. } => unit * unit,
            Mark::Picture {
                ref picture, zoom, ..
            } => picture.width() * picture.height() * zoom * zoom / 32,
            Mark::Leaderboard { .. } => 2000,
        }
    }

    pub(super) fn clear(&mut self) {
        self.marks.clear();
        self.load = 0;
    }

    pub(super) fn host(&self) -> Result<&dyn SceneHost> {
        charge(HOST_COST)?;
        match &self.host {
            Some(host) => Ok(host.as_ref()),
            None => fail("only a scene can ask this"),
        }
    }
}
