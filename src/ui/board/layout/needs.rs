//! What a layout has to know of a game.

use crate::play::View;
use crate::ui::board::own_panels::{ColumnNeeds, PLACES};
use crate::ui::board::pieces::{largest_piece, unit_for_signs};
use crate::ui::geometry::Size;
use crate::ui::skin::{SMALL_SCALE, rows_for};

/// Where there is room, this many rows of blocks show above the well: a whole piece.
const WANTED_ROWS_ABOVE: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardNeeds {
    /// In blocks.
    well: Size,
    /// The rows above the well that a new piece stands in.
    pub(super) least_rows_above: i32,
    pub(super) wanted_rows_above: i32,
    pub(super) zoom: i32,
    /// The columns that any piece fits in, at its smallest.
    pub(super) piece_width: i32,
    /// Its blocks have signs or outlines, which half blocks cannot show.
    pub(super) has_characters: bool,
    /// Of the scripts' panels, by place.
    pub(super) columns: [ColumnNeeds; 4],
}

impl BoardNeeds {
    pub fn of(view: &View) -> Self {
        let rules = &view.engine().rules;
        let (unturned, turned) = rules.rows_above_well();
        let least_rows_above = unturned.max(rules.entry_rows as i32);
        let sign_unit = unit_for_signs(view);
        let has_outlines = view.mode().blocks.values().any(|look| look.has_outline);
        Self {
            well: Size::new(rules.width as i32, rules.height as i32),
            least_rows_above,
            wanted_rows_above: least_rows_above.max(turned).max(WANTED_ROWS_ABOVE),
            zoom: rules.zoom as i32,
            piece_width: largest_piece(view).width,
            has_characters: sign_unit > SMALL_SCALE || has_outlines,
            columns: PLACES.map(|place| ColumnNeeds::of(view, place)),
        }
    }

    pub fn without_own_panels(self) -> Self {
        Self {
            columns: Default::default(),
            ..self
        }
    }

    pub(super) fn has_own_panels(self) -> bool {
        self.columns != [ColumnNeeds::default(); 4]
    }

    /// The well in characters, without its frame.
    pub(super) fn inside_at(self, scale: i32) -> Size {
        let unit = scale * self.zoom;
        Size::new(self.well.width * unit, rows_for(self.well.height, unit))
    }
}
