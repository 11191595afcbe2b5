//! Drawing one game from its view: the well, the panels beside it, and the effects over it.
//!
//! Fit a [`BoardLayout`] into the room that there is, make a [`ShownGame`], and call `draw`.
//! `squares` decides what is in each place of the well and `well` draws that, inside `frame`;
//! `panels` fills the theme's stacks with `pieces` and `readouts`. What a mode draws is in `layers`
//! and `own_panels`, and what a theme draws in `marks`.

mod blocks;
mod effects;
mod frame;
mod layers;
mod layout;
mod live;
mod marks;
mod name_plate;
mod own_panels;
mod panels;
mod pieces;
mod readouts;
mod rows;
mod squares;
mod well;

use std::time::Instant;

pub use effects::{Effects, Seat};
pub use layout::{Blueprint, BoardLayout, BoardNeeds, WellLayout};
pub use name_plate::NamePlate;
pub use panels::DrawnPanels;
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
    pub layout: WellLayout,
    pub effects: Option<&'a Effects>,
    pub now: Instant,
    /// Whether the player wants things to move and flash.
    pub has_motion: bool,
    pub shows_live_figures: bool,
    pub wells: Wells,
}

impl<'a> ShownGame<'a> {
    /// With no effects.
    pub fn still(view: &'a View<'a>, layout: WellLayout, cx: &Context) -> Self {
        let top = view.engine().falling().filter(|_| !view.is_over());
        let top = top.and_then(|(def, piece)| def.cells(piece.pose).map(|(_, y)| y).max());
        Self {
            view,
            layout: layout.showing(top.unwrap_or(0)),
            effects: None,
            now: cx.now,
            has_motion: false,
            shows_live_figures: cx.home.config.figures,
            wells: Wells::Shown,
        }
    }

    /// The well and its panels. `legend` is left out where there is no room.
    pub fn draw(
        &self,
        painter: &mut Painter,
        board: &BoardLayout,
        seat: Seat,
        legend: &[Hint],
    ) -> DrawnPanels {
        painter.skin.top_up();
        if let Some(effects) = self.effects {
            effects.note_unit(self.layout.unit);
        }
        let drawn = self.draw_panels(painter, board, seat, legend);
        self.draw_own_panels(painter, board);
        self.draw_well(painter);
        self.draw_garbage_bar(painter);
        drawn
    }

    fn is_hidden(&self) -> bool {
        self.wells == Wells::Hidden
    }
}
