//! Fitting one board into an area, in the first of the theme's formats that it allows.
//!
//! [`Blueprint::all`] lists the ways to lay a game out, and `place` turns one into the rectangles
//! of a [`BoardLayout`]. `arena::arrangement` shares the window out among several boards.

mod blueprint;
mod needs;

use std::rc::Rc;

pub use self::blueprint::{Blueprint, WIDE_PANEL};
pub use self::needs::BoardNeeds;
use super::own_panels::PanelColumn;
use crate::engine::Offset;
use crate::script::Format;
use crate::term::Rect;
use crate::ui::painter::FrameSize;
use crate::ui::skin::{LARGE_SCALE, Spot};

#[derive(Clone, Debug)]
pub struct BoardLayout {
    pub format: Rc<Format>,
    pub well: WellLayout,
    /// In the order of [`Format::stacks`].
    pub stacks: Vec<Rect>,
    /// For the scripts' panels, by place.
    pub columns: [PanelColumn; 4],
    /// Round all of those.
    pub whole: Rect,
}

/// The well, and what touches it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WellLayout {
    /// A block's width in characters. Its height is half that.
    pub unit: i32,
    /// The unit before the rules' zoom.
    pub scale: i32,
    pub inside: Rect,
    /// The lines above the well in which blocks are drawn.
    pub headroom: i32,
    /// The frame's thickness at the sides.
    pub wall: i32,
    /// Where waiting garbage shows.
    pub bar: Rect,
    /// The row that stands on the floor. Above 0 only while the piece is beyond the headroom.
    pub lowest_row: i32,
}

impl WellLayout {
    pub fn frame_size(&self) -> FrameSize {
        if self.scale >= LARGE_SCALE {
            FrameSize::Large
        } else {
            FrameSize::Small
        }
    }

    /// The well with its frame.
    pub fn outer(&self) -> Rect {
        self.inside.grown(self.wall, 1)
    }

    /// The well with its headroom.
    pub fn shaft(&self) -> Rect {
        Rect {
            y: self.inside.y - self.headroom,
            height: self.inside.height + self.headroom,
            ..self.inside
        }
    }

    /// Those that show whole.
    pub fn rows(&self) -> std::ops::Range<i32> {
        self.lowest_row..self.lowest_row + self.shaft().height * 2 / self.unit
    }

    /// Moved up as far as it takes for this row to show.
    pub fn showing(mut self, row: i32) -> Self {
        self.lowest_row += (row + 1 - self.rows().end).max(0);
        self
    }

    pub fn moved(mut self, (columns, lines): Offset) -> Self {
        self.inside = self.inside.moved(columns, lines);
        self.bar = self.bar.moved(columns, lines);
        self
    }

    pub fn spot(&self, (x, y): Offset) -> Spot {
        Spot {
            x: self.inside.x + x * self.unit,
            top: 2 * self.inside.bottom() - (y - self.lowest_row + 1) * self.unit,
            unit: self.unit,
            column: x,
            row: -y,
        }
    }
}
