//! A theme, fitted to what the terminal can show.
//!
//! The `Context` makes a [`Skin`] whenever the theme or the settings change, and all drawing takes
//! its colours, words and tiles from there. `colors` reduces the theme's colours to the terminal's
//! depth, `tiles` turns tiles into cells, and `guard` calls the theme's functions.

mod colors;
#[cfg(test)]
mod distances;
mod guard;
#[cfg(test)]
mod tests;
mod tiles;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

pub use tiles::{LARGE_SCALE, MEDIUM_SCALE, SMALL_SCALE, Spot, rows_for};

use self::colors::{BlockColors, RoleColors};
use self::guard::Guard;
use super::painter::FrameSize;
use crate::script::{
    BlockFacts, Design, FrameParts, Look, Paint, Part, Role, Theme, Tile, TileFacts, TileName,
};
use crate::term::{CanvasCell, Color, Depth, Style};

type MadeTiles = FxHashMap<(TileName, TileFacts), Option<Rc<Tile>>>;

pub struct Skin {
    pub theme: Theme,
    pub depth: Depth,
    pub ascii: bool,
    roles: RoleColors,
    blocks: BlockColors,
    /// Half of an empty well may be in it.
    tint: OnceCell<Color>,
    /// What the theme's `block_color` has answered so far.
    recolored: RefCell<FxHashMap<BlockFacts, Option<Paint>>>,
    /// And what its functions for tiles have.
    made_tiles: RefCell<MadeTiles>,
    guard: Guard,
    /// Tells it from any earlier skin, whose Lua values are of no use to it.
    pub serial: u64,
}

impl Skin {
    pub fn new(theme: Theme, depth: Depth) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self {
            serial: MADE.fetch_add(1, Ordering::Relaxed),
            ascii: theme.look.ascii,
            roles: colors::of_roles(&theme.look, depth),
            blocks: colors::of_blocks(&theme.look, depth),
            theme,
            depth,
            tint: OnceCell::new(),
            recolored: RefCell::default(),
            made_tiles: RefCell::default(),
            guard: Guard::default(),
        }
    }

    pub fn look(&self) -> &Look {
        &self.theme.look
    }

    /// A role's colour on the background.
    pub fn style(&self, role: Role) -> Style {
        Style {
            ink: self.color(role),
            paper: self.color(Role::Background),
            ..Style::default()
        }
    }

    pub fn blank(&self) -> CanvasCell {
        CanvasCell::blank(self.color(Role::Background))
    }

    /// The theme's word for one of ours.
    pub fn word<'a>(&'a self, usual: &'a str) -> &'a str {
        self.look().words.get(usual).map_or(usual, String::as_str)
    }

    pub fn frame(&self, size: FrameSize) -> FrameParts {
        match size {
            FrameSize::Small => self.look().frames.small,
            FrameSize::Large => self.look().frames.large,
        }
    }

    /// `None` if the theme does without it.
    pub fn part(&self, part: Part) -> Option<&Tile> {
        self.look().parts[part as usize].as_deref()
    }

    /// Once one of the theme's functions has failed, that of the base theme, which needs none.
    pub fn design(&self) -> &Design {
        if self.has_failed() {
            &self.theme.basic_design
        } else {
            &self.look().design
        }
    }

    /// Whether half a character can have a colour of its own.
    pub fn can_plot(&self) -> bool {
        self.depth != Depth::None && !self.ascii
    }

    /// Whether a block may end halfway down a line.
    pub fn has_half_blocks(&self) -> bool {
        self.look().has_half_blocks && self.can_shade()
    }

    /// Whether it can plot, and there are the colours to shade a block with too.
    pub fn can_shade(&self) -> bool {
        matches!(self.depth, Depth::Palette | Depth::True) && !self.ascii
    }
}
