//! Fitting one board into an area, at the largest scale that it allows.
//!
//! [`BoardLayout::fit`] tries the [`FORMATS`] in turn and gives the rectangles of the first that
//! fits. `arena::arrangement` shares the window out among several boards.

use crate::engine::Rules;
use crate::script::Part;
use crate::term::Rect;
use crate::ui::geometry::Size;
use crate::ui::painter::FrameSize;
use crate::ui::skin::{LARGE_SCALE, MEDIUM_SCALE, SMALL_SCALE, Skin, rows_for};

/// A panel this wide has room for a label beside its value.
pub const WIDE_PANEL: i32 = 16;
/// Where there is room, this many rows of blocks show above the well: a whole piece.
const WANTED_ENTRY_ROWS: i32 = 2;

/// The best first.
const FORMATS: [BoardFormat; 6] = [
    BoardFormat {
        scale: LARGE_SCALE,
        left: 24,
        right: 24,
    },
    BoardFormat {
        scale: LARGE_SCALE,
        left: 10,
        right: 12,
    },
    BoardFormat::wide(MEDIUM_SCALE),
    BoardFormat::narrow(MEDIUM_SCALE),
    BoardFormat::wide(SMALL_SCALE),
    BoardFormat::narrow(SMALL_SCALE),
];

/// What a layout has to know of a game's rules. All but `zoom` count blocks.
#[derive(Clone, Copy, Debug)]
pub struct WellSize {
    pub width: i32,
    pub height: i32,
    pub entry_rows: i32,
    pub zoom: i32,
}

impl WellSize {
    pub fn of(rules: &Rules) -> Self {
        Self {
            width: rules.width as i32,
            height: rules.height as i32,
            entry_rows: rules.entry_rows as i32,
            zoom: rules.zoom as i32,
        }
    }

    /// The room that it takes at this scale, with narrow panels.
    pub fn with_narrow_panels(self, scale: i32, skin: &Skin) -> Size {
        BoardFormat::narrow(scale).size(self, skin)
    }

    /// In characters, without the frame.
    pub fn at_scale(self, scale: i32) -> Size {
        let unit = scale * self.zoom;
        Size::new(self.width * unit, rows_for(self.height, unit))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardLayout {
    /// A block's width in characters. Its height is half that.
    pub unit: i32,
    /// The unit before the rules' zoom.
    pub scale: i32,
    pub well: Rect,
    /// The lines above the well in which blocks are drawn.
    pub headroom: i32,
    /// The frame's thickness at the sides.
    pub wall: i32,
    /// Where waiting garbage shows.
    pub bar: Rect,
    pub left: Rect,
    pub right: Rect,
}

impl BoardLayout {
    /// With its panels.
    pub fn fit(well: WellSize, skin: &Skin, area: Rect) -> Option<Self> {
        FORMATS
            .iter()
            .find_map(|format| format.place(well, skin, area))
    }

    /// The well alone.
    pub fn fit_bare(well: WellSize, skin: &Skin, area: Rect) -> Option<Self> {
        let formats = [LARGE_SCALE, MEDIUM_SCALE, SMALL_SCALE].map(BoardFormat::bare);
        formats
            .iter()
            .find_map(|format| format.place(well, skin, area))
    }

    pub fn has_panels(&self) -> bool {
        self.right.width > 0
    }

    pub fn has_wide_panels(&self) -> bool {
        self.left.width >= WIDE_PANEL
    }

    pub fn frame_size(&self) -> FrameSize {
        if self.scale == LARGE_SCALE {
            FrameSize::Large
        } else {
            FrameSize::Small
        }
    }

    /// The well with its frame.
    pub fn outer(&self) -> Rect {
        self.well.grown(self.wall, 1)
    }
}

/// A scale, and the columns for the panels to the left and right.
#[derive(Clone, Copy)]
struct BoardFormat {
    scale: i32,
    left: i32,
    right: i32,
}

impl BoardFormat {
    const fn wide(scale: i32) -> Self {
        Self {
            scale,
            left: 20,
            right: 19,
        }
    }

    const fn narrow(scale: i32) -> Self {
        Self {
            scale,
            left: 4,
            right: 9,
        }
    }

    const fn bare(scale: i32) -> Self {
        Self {
            scale,
            left: 0,
            right: 0,
        }
    }

    /// A theme's wall is a block thick, unless narrow panels need the room.
    fn wall(self, skin: &Skin) -> i32 {
        let is_cramped = self.scale < LARGE_SCALE && (1..WIDE_PANEL).contains(&self.left);
        if skin.part(Part::Wall).is_some() && !is_cramped {
            self.scale
        } else {
            1
        }
    }

    fn bar_width(self) -> i32 {
        if self.left == 0 {
            0
        } else {
            (self.scale / 2).max(1)
        }
    }

    /// The columns from the left edge to the well.
    fn lead(self, skin: &Skin) -> i32 {
        self.left + self.bar_width() + self.wall(skin)
    }

    fn size(self, well: WellSize, skin: &Skin) -> Size {
        let inside = well.at_scale(self.scale);
        let entry = rows_for(well.entry_rows, self.scale * well.zoom);
        let above = entry.max(self.scale / 2).max(1);
        let floor = 1;
        Size {
            width: self.lead(skin) + inside.width + self.wall(skin) + self.right,
            height: above + inside.height + floor,
        }
    }

    fn place(self, size: WellSize, skin: &Skin, area: Rect) -> Option<BoardLayout> {
        if !self.size(size, skin).fits_in(Size::of(area)) {
            return None;
        }
        let unit = self.scale * size.zoom;
        let inside = size.at_scale(self.scale);
        // Room for a whole piece above the well comes first, then a line of text below it.
        let wanted_headroom = rows_for(size.entry_rows.max(WANTED_ENTRY_ROWS), unit);
        let headroom = wanted_headroom.min(area.height - inside.height - 1);
        let spare_lines = (area.height - headroom - inside.height - 2).max(0);
        let y = area.y + headroom + spare_lines / 2;
        let well = Rect::new(
            self.left_of_well(size, skin, area),
            y,
            inside.width,
            inside.height,
        );

        let wall = self.wall(skin);
        let bar_width = self.bar_width();
        let gap = if self.right >= WIDE_PANEL { 2 } else { 1 };
        let panel = |x, width| Rect::new(x, well.y - 1, width, well.height + 2);
        Some(BoardLayout {
            unit,
            scale: self.scale,
            well,
            headroom,
            wall,
            bar: Rect::new(well.x - wall - bar_width, well.y, bar_width, well.height),
            left: panel(well.x - self.lead(skin), self.left - (gap - 1)),
            right: panel(well.right() + wall + gap, self.right - gap),
        })
    }

    /// Between wide panels the well itself is centred. Otherwise the whole board is.
    fn left_of_well(self, well: WellSize, skin: &Skin, area: Rect) -> i32 {
        let lead = self.lead(skin);
        let width = self.size(well, skin).width;
        if self.left < WIDE_PANEL {
            return area.centred(width, 0).x + lead;
        }
        let middle = area.centred(well.at_scale(self.scale).width, 0).x;
        middle.clamp(area.x + lead, area.right() - width + lead)
    }
}
