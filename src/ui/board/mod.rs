//! Drawing one game from its view: the well, the panels beside it, and the effects over it.
//!
//! Fit a [`BoardLayout`] into the room that there is, put it in a [`ShownGame`], and call `draw`.
//! `squares` decides what is in each place of the well and `well` draws that, inside `frame`;
//! `panels` places the `pieces` and the `readouts`. What scripts draw is in `layers` and
//! `own_panels`.

mod blocks;
mod effects;
mod frame;
mod layers;
mod layout;
mod own_panels;
mod panels;
mod pieces;
mod readouts;
mod rows;
mod squares;
mod well;

use std::time::Instant;

pub use effects::Effects;
pub use layout::{BoardLayout, WellSize};
pub use readouts::{Seating, gauge_text, own_readouts, standard_readouts};
pub use rows::RowSet;

use super::context::Context;
use super::painter::Painter;
use super::widgets::Hint;
use crate::play::View;

/// A pause hides what is in the wells, so that it gives no time to think.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wells {
    Shown,
    Hidden,
}

/// One game, and how to show it.
pub struct ShownGame<'a> {
    pub view: &'a View<'a>,
    pub layout: BoardLayout,
    pub effects: &'a Effects,
    pub now: Instant,
    /// Whether the player wants things to move and flash.
    pub has_motion: bool,
    pub wells: Wells,
}

impl<'a> ShownGame<'a> {
    /// With no effects.
    pub fn still(view: &'a View<'a>, layout: BoardLayout, cx: &Context) -> Self {
        Self {
            view,
            layout,
            effects: Effects::none(),
            now: cx.now,
            has_motion: false,
            wells: Wells::Shown,
        }
    }

    /// The well, and the panels if the layout has any. `legend` is left out where there is no room.
    pub fn draw(&self, painter: &mut Painter, seating: Seating, legend: &[Hint]) {
        painter.skin.theme.top_up();
        painter.clear(self.layout.left);
        painter.clear(self.layout.right);
        self.draw_well(painter);
        if self.layout.has_panels() {
            self.draw_panels(painter, seating, legend);
            self.draw_own_panels(painter);
        }
    }

    fn is_hidden(&self) -> bool {
        self.wells == Wells::Hidden
    }
}
