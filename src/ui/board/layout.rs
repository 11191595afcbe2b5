//! Fitting one board into an area, at the largest scale that it allows.
//!
//! [`BoardLayout::fit`] tries the [`FORMATS`] in turn and gives the rectangles of the first that
//! fits. `arena::arrangement` shares the window out among several boards.

use super::own_panels::{ColumnNeeds, PLACES, PanelColumn};
use crate::play::View;
use crate::script::Part;
use crate::term::Rect;
use crate::ui::geometry::Size;
use crate::ui::painter::FrameSize;
use crate::ui::skin::{LARGE_SCALE, MEDIUM_SCALE, SMALL_SCALE, Skin, rows_for};

/// A panel this wide has room for a label beside its value.
pub const WIDE_PANEL: i32 = 16;
/// Where there is room, this many rows of blocks show above the well: a whole piece.
const WANTED_ENTRY_ROWS: i32 = 2;

/// Beside a lower well, panels reach this height where there is room.
const LOWEST_PANEL: i32 = 18;

/// The columns for text in a script's panel, beside panels that are not wide.
const NARROW_TEXT: i32 = 12;

/// By scale, and the best first.
const FORMATS: [[BoardFormat; 2]; 3] = [
    [
        BoardFormat::new(LARGE_SCALE, 24, 24),
        BoardFormat::new(LARGE_SCALE, 10, 12),
    ],
    [
        BoardFormat::wide(MEDIUM_SCALE),
        BoardFormat::narrow(MEDIUM_SCALE),
    ],
    [
        BoardFormat::wide(SMALL_SCALE),
        BoardFormat::narrow(SMALL_SCALE),
    ],
];

/// What a layout has to know of a game. The sizes count blocks.
#[derive(Clone, Copy, Debug)]
pub struct WellSize {
    pub width: i32,
    pub height: i32,
    pub entry_rows: i32,
    pub zoom: i32,
    /// Of the scripts' panels, by place.
    pub columns: [ColumnNeeds; 4],
}

impl WellSize {
    pub fn of(view: &View) -> Self {
        let rules = &view.engine().rules;
        Self {
            columns: PLACES.map(|place| ColumnNeeds::of(view, place)),
            width: rules.width as i32,
            height: rules.height as i32,
            entry_rows: rules.entry_rows as i32,
            zoom: rules.zoom as i32,
        }
    }

    pub fn has_own_panels(self) -> bool {
        self.columns != [ColumnNeeds::default(); 4]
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
    /// For the scripts' panels, by place.
    pub columns: [PanelColumn; 4],
}

impl BoardLayout {
    /// With its panels.
    pub fn fit(well: WellSize, skin: &Skin, area: Rect) -> Option<Self> {
        let mut formats = FORMATS.into_iter().flat_map(BoardFormat::variants);
        formats.find_map(|format| format.place(well, skin, area))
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
    /// Of the blocks in scripts' panels: those at the well, and those further out.
    near_scale: i32,
    outer_scale: i32,
}

impl BoardFormat {
    const fn new(scale: i32, left: i32, right: i32) -> Self {
        Self {
            scale,
            left,
            right,
            near_scale: scale,
            outer_scale: if scale > MEDIUM_SCALE {
                MEDIUM_SCALE
            } else {
                scale
            },
        }
    }

    const fn wide(scale: i32) -> Self {
        Self::new(scale, 20, 19)
    }

    const fn narrow(scale: i32) -> Self {
        Self::new(scale, 4, 9)
    }

    const fn bare(scale: i32) -> Self {
        Self::new(scale, 0, 0)
    }

    /// The ways to give scripts' panels their room at one scale, the best first. Their boards
    /// shrink before the well does, and the outer ones before the usual panels do.
    fn variants([first, second]: [Self; 2]) -> [Self; 6] {
        let small_outside = |format| Self {
            outer_scale: SMALL_SCALE,
            ..format
        };
        let small_near = |format: Self| Self {
            near_scale: (format.scale / 2).max(SMALL_SCALE),
            ..small_outside(format)
        };
        [
            first,
            small_outside(first),
            second,
            small_outside(second),
            small_near(first),
            small_near(second),
        ]
    }

    fn gap(self) -> i32 {
        if self.right >= WIDE_PANEL { 2 } else { 1 }
    }

    /// The scripts' columns from left to right, with their widths but not yet their places.
    fn columns(self, well: WellSize) -> [PanelColumn; 4] {
        let text_width = if self.left >= WIDE_PANEL {
            WIDE_PANEL
        } else {
            NARROW_TEXT
        };
        let zoomed = self.near_scale * well.zoom;
        // Only the well itself can draw larger blocks of an odd width.
        let near = (zoomed / 2 * 2).max(SMALL_SCALE);
        let units = [self.outer_scale, near, near, self.outer_scale];
        std::array::from_fn(|index| {
            let unit = units[index];
            let width = if self.left == 0 {
                0
            } else {
                well.columns[index].width(unit, text_width)
            };
            PanelColumn {
                area: Rect::new(0, 0, width, 0),
                unit,
            }
        })
    }

    /// What each of those takes with the space beside it. One at the well has as much as the well
    /// has with its garbage bar, so that the two can change places.
    fn pitches(self, well: WellSize) -> [i32; 4] {
        let near = self.bar_width() + 1;
        let spaces = [self.gap(), near, near, self.gap()];
        let widths = self.columns(well).map(|column| column.area.width);
        std::array::from_fn(|index| {
            if widths[index] > 0 {
                widths[index] + spaces[index]
            } else {
                0
            }
        })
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
    fn lead(self, well: WellSize, skin: &Skin) -> i32 {
        let [outer, near, ..] = self.pitches(well);
        outer + self.left + near + self.bar_width() + self.wall(skin)
    }

    fn size(self, well: WellSize, skin: &Skin) -> Size {
        let inside = well.at_scale(self.scale);
        let entry = rows_for(well.entry_rows, self.scale * well.zoom);
        let above = entry.max(self.scale / 2).max(1);
        let floor = 1;
        let [.., near, outer] = self.pitches(well);
        Size {
            width: self.lead(well, skin)
                + inside.width
                + self.wall(skin)
                + near
                + self.right
                + outer,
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
        let gap = self.gap();
        let overhang = overhang(well, area);
        let beside = |x, width| Rect::new(x, well.y - 1, width, well.height + 2);
        let panel = |x, width| beside(x, width).grown(0, overhang);
        let [outer_left, _, near_right, _] = self.pitches(size);
        let left = well.x - self.lead(size, skin) + outer_left;
        let right = well.right() + wall + near_right;
        let mut columns = self.columns(size);
        let starts = [
            left - outer_left,
            left + self.left + bar_width,
            well.right() + wall + 1 + bar_width,
            right + self.right + gap,
        ];
        for (column, x) in columns.iter_mut().zip(starts) {
            column.area = beside(x, column.area.width);
        }
        Some(BoardLayout {
            unit,
            scale: self.scale,
            well,
            headroom,
            wall,
            bar: Rect::new(well.x - wall - bar_width, well.y, bar_width, well.height),
            left: panel(left, self.left - (gap - 1)),
            right: panel(right + gap, self.right - gap),
            columns,
        })
    }

    /// Between wide panels the well is centred, with whatever stands at it. Otherwise the whole
    /// board is.
    fn left_of_well(self, well: WellSize, skin: &Skin, area: Rect) -> i32 {
        let lead = self.lead(well, skin);
        let width = self.size(well, skin).width;
        if self.left < WIDE_PANEL {
            return area.centred(width, 0).x + lead;
        }
        let [_, near_left, near_right, _] = self.pitches(well);
        let inner = near_left + well.at_scale(self.scale).width + near_right;
        let middle = area.centred(inner, 0).x + near_left;
        middle.clamp(area.x + lead, area.right() - width + lead)
    }
}

/// How far the panels reach above and below a well's frame. They leave a line for the footer.
fn overhang(well: Rect, area: Rect) -> i32 {
    let wanted = (LOWEST_PANEL - well.height - 2) / 2;
    let room = (well.y - 1 - area.y).min(area.bottom() - well.bottom() - 2);
    wanted.min(room).max(0)
}
