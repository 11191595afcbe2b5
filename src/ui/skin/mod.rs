//! A theme, fitted to what the terminal can show.
//!
//! The `Context` makes a [`Skin`] whenever the theme or the settings change, and all drawing takes
//! its colours, words and tiles from there. `colors` reduces the theme's colours to the terminal's
//! depth, and `tiles` turns tiles into cells.

mod colors;
#[cfg(test)]
mod tests;
mod tiles;

use std::cell::RefCell;
use std::collections::HashMap;

pub use tiles::{LARGE_SCALE, MEDIUM_SCALE, SMALL_SCALE, Spot, rows_for};

use self::colors::{BlockColors, RoleColors};
use super::painter::FrameSize;
use crate::error::{Error, Result};
use crate::script::{BlockFacts, FrameParts, Look, Paint, Part, Role, Theme, Tile};
use crate::term::{CanvasCell, Depth, Style};

pub struct Skin {
    pub theme: Theme,
    pub depth: Depth,
    pub ascii: bool,
    roles: RoleColors,
    blocks: BlockColors,
    /// What the theme's `block_color` has answered so far.
    recolored: RefCell<HashMap<BlockFacts, Option<Paint>>>,
    fault: RefCell<Option<Error>>,
}

impl Skin {
    pub fn new(theme: Theme, depth: Depth) -> Self {
        Self {
            ascii: theme.look.ascii,
            roles: colors::of_roles(&theme.look, depth),
            blocks: colors::of_blocks(&theme.look, depth),
            theme,
            depth,
            recolored: RefCell::default(),
            fault: RefCell::default(),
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
        self.look().parts[part as usize].as_ref()
    }

    /// Calls one of the theme's functions, unless one has failed.
    pub fn guarded<T>(&self, call: impl FnOnce(&Theme) -> Result<T>) -> Option<T> {
        if self.fault.borrow().is_some() {
            return None;
        }
        match call(&self.theme) {
            Ok(value) => Some(value),
            Err(error) => {
                self.fault.replace(Some(error));
                None
            }
        }
    }

    /// Why the theme's functions are no longer called.
    pub fn fault(&self) -> Option<Error> {
        self.fault.borrow().clone()
    }
}
