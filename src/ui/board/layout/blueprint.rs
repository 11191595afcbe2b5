//! One way to lay a game out: its size, and where its parts go.
//!
//! From the outside in, each side of the well has a column of scripts' panels, the theme's stacks,
//! another column of scripts' panels, and the wall. The garbage bar is at the left wall.

use std::rc::Rc;

use super::{BoardLayout, BoardNeeds, WellLayout};
use crate::script::{BoardRole, Format, PanelStack, Part, Shows};
use crate::term::Rect;
use crate::ui::board::own_panels::PanelColumn;
use crate::ui::geometry::{Size, band};
use crate::ui::skin::{LARGE_SCALE, MEDIUM_SCALE, SMALL_SCALE, Skin, rows_for};

/// A stack this wide has room for a label beside its value.
pub const WIDE_PANEL: i32 = 16;
/// The columns for text in a script's panel, beside stacks that are not wide.
const NARROW_TEXT: i32 = 12;
/// Beside a lower well, stacks reach this height where there is room.
const LOWEST_STACK: i32 = 18;
const FLOOR: i32 = 1;

#[derive(Clone, Copy)]
pub struct Blueprint<'a> {
    pub format: &'a Rc<Format>,
    needs: BoardNeeds,
    skin: &'a Skin,
    /// Of the blocks in scripts' panels: those at the well, and those further out.
    near_scale: i32,
    outer_scale: i32,
}

impl<'a> Blueprint<'a> {
    /// The best first. Scripts' boards shrink before the well does, and the outer ones before the
    /// theme's stacks do.
    pub fn all(needs: BoardNeeds, role: BoardRole, skin: &'a Skin) -> Vec<Self> {
        let formats = skin.design().formats(role).iter();
        let mut plain = Vec::from_iter(formats.map(|format| Self::new(format, needs, skin)));
        plain.retain(Self::can_be_drawn);
        if !needs.has_own_panels() {
            return plain;
        }
        let mut all = Vec::new();
        for of_one_size in plain.chunk_by(|one, next| one.scale() == next.scale()) {
            all.extend(of_one_size.iter().flat_map(|&it| [it, it.small_outside()]));
            all.extend(of_one_size.iter().map(|it| it.small_near()));
        }
        all
    }

    /// The well alone, as large as the theme has any.
    pub fn fit_bare(needs: BoardNeeds, skin: &Skin, area: Rect) -> Option<WellLayout> {
        let needs = needs.without_own_panels();
        skin.design()
            .formats(BoardRole::Solo)
            .iter()
            .find_map(|format| {
                let bare = Rc::new(Format {
                    size: format.size,
                    ..Format::default()
                });
                let blueprint = Blueprint::new(&bare, needs, skin);
                let fits = blueprint.can_be_drawn() && blueprint.size().fits_in(Size::of(area));
                fits.then(|| blueprint.place(area).well)
            })
    }

    fn new(format: &'a Rc<Format>, needs: BoardNeeds, skin: &'a Skin) -> Self {
        Self {
            format,
            needs,
            skin,
            near_scale: format.size,
            outer_scale: format.size.min(MEDIUM_SCALE),
        }
    }

    fn small_outside(self) -> Self {
        Self {
            outer_scale: SMALL_SCALE,
            ..self
        }
    }

    fn small_near(self) -> Self {
        Self {
            near_scale: (self.scale() / 2).max(SMALL_SCALE),
            ..self.small_outside()
        }
    }

    pub fn scale(&self) -> i32 {
        self.format.size
    }

    fn unit(&self) -> i32 {
        self.scale() * self.needs.zoom
    }

    fn can_be_drawn(&self) -> bool {
        let has_halves = self.skin.has_half_blocks() && !self.needs.has_characters;
        self.scale() == SMALL_SCALE || self.unit() % 2 == 0 || has_halves
    }

    /// In this window, and in this much of it.
    pub fn fits(&self, window: Size, room: Size) -> bool {
        self.least_window().fits_in(window) && self.size().fits_in(room)
    }

    pub fn least_window(&self) -> Size {
        Size::new(self.format.window.0, self.format.window.1)
    }

    /// Then its wall can be its neighbour's too.
    pub fn ends_in_thin_walls(&self) -> bool {
        self.size().width == self.needs.inside_at(self.scale()).width + 2
    }

    fn is_wide(&self) -> bool {
        self.format
            .left
            .iter()
            .any(|stack| stack.extent >= WIDE_PANEL)
    }

    /// A theme's wall is a block thick, unless narrow stacks need the room.
    fn wall(&self) -> i32 {
        let is_narrow = !self.format.left.is_empty() && !self.is_wide();
        let is_cramped = self.scale() < LARGE_SCALE && is_narrow;
        if self.skin.part(Part::Wall).is_some() && !is_cramped {
            self.scale()
        } else {
            1
        }
    }

    fn bar_width(&self) -> i32 {
        if self.format.has_bar {
            (self.scale() / 2).max(1)
        } else {
            0
        }
    }

    /// A stack with pieces grows until they fit.
    fn width_of(&self, stack: &PanelStack) -> i32 {
        let panels = &self.skin.design().panels;
        let has_pieces = |name: &String| {
            let shows = panels.get(name).and_then(|panel| panel.shows);
            matches!(shows, Some(Shows::Hold | Shows::Next))
        };
        if stack.extent < self.needs.piece_width && stack.slots.iter().flatten().any(has_pieces) {
            self.needs.piece_width
        } else {
            stack.extent
        }
    }

    /// The scripts' columns from left to right, with their widths but not yet their places.
    fn columns(&self) -> [PanelColumn; 4] {
        let text_width = if self.is_wide() {
            WIDE_PANEL
        } else {
            NARROW_TEXT
        };
        let zoomed = self.near_scale * self.needs.zoom;
        let is_whole = zoomed % 2 == 0 || zoomed == self.unit() && self.skin.has_half_blocks();
        let near = if is_whole {
            zoomed
        } else {
            (zoomed - 1).max(SMALL_SCALE)
        };
        let units = [self.outer_scale, near, near, self.outer_scale];
        std::array::from_fn(|index| {
            let unit = units[index];
            let width = self.needs.columns[index].width(unit, text_width);
            PanelColumn {
                area: Rect::new(0, 0, width, 0),
                unit,
            }
        })
    }

    /// Goes from left to right, and tells `note` each part's first column and width. Returns the
    /// width of it all.
    fn walk(&self, mut note: impl FnMut(Strip, i32, i32)) -> i32 {
        let gap = self.format.gap;
        let bar = self.bar_width();
        let widths = self.columns().map(|column| column.area.width);
        let mut x = 0;
        let mut add = |strip, before, width, after| {
            if width > 0 {
                note(strip, x + before, width);
                x += before + width + after;
            }
        };
        add(Strip::Column(0), 0, widths[0], gap.max(1));
        for (index, stack) in self.format.left.iter().enumerate() {
            // The bar is mostly empty, so it serves as part of the last gap.
            let is_last = index + 1 == self.format.left.len();
            let after = if is_last && bar > 0 {
                (gap - 1).max(0)
            } else {
                gap
            };
            add(Strip::Stack, 0, self.width_of(stack), after);
        }
        // A column at the well has as much room as the well has with its bar, so that the two
        // can change places.
        add(Strip::Column(1), bar, widths[1], 1);
        let inside = self.needs.inside_at(self.scale()).width;
        add(Strip::Well, bar + self.wall(), inside, self.wall());
        add(Strip::Column(2), 1 + bar, widths[2], 0);
        for stack in &self.format.right {
            add(Strip::Stack, gap, self.width_of(stack), 0);
        }
        add(Strip::Column(3), gap.max(1), widths[3], 0);
        x
    }

    /// The frame's upper edge is the first line of it.
    fn least_headroom(&self) -> i32 {
        rows_for(self.needs.least_rows_above, self.unit()).max(1)
    }

    /// The least that it takes.
    pub fn size(&self) -> Size {
        let (top, foot) = self.format.margin;
        let across = top + self.format.above.extent + self.format.below.extent + foot;
        let inside = self.needs.inside_at(self.scale());
        Size {
            width: self.walk(|_, _, _| {}),
            height: self.least_headroom() + inside.height + FLOOR + across,
        }
    }

    /// In the middle of `area`, in which it fits.
    pub fn place(&self, area: Rect) -> BoardLayout {
        let size = self.size();
        let left = self.left_edge(area);
        let lines = self.lines_in(area);
        let mut layout = BoardLayout {
            format: self.format.clone(),
            well: WellLayout::default(),
            stacks: Vec::new(),
            columns: self.columns(),
            whole: Rect::new(left, lines.whole.y, size.width, lines.whole.height),
        };
        self.walk(|strip, x, width| {
            let at = |lines: Rect| Rect::new(left + x, lines.y, width, lines.height);
            match strip {
                Strip::Well => layout.well = self.well_at(at(lines.inside), lines.headroom),
                Strip::Stack => layout.stacks.push(at(lines.stacks)),
                Strip::Column(index) => layout.columns[index].area = at(lines.inside.grown(0, 1)),
            }
        });
        let outer = layout.well.outer();
        let (above, below) = (self.format.above.extent, self.format.below.extent);
        layout.stacks.extend([
            Rect::new(outer.x, layout.well.shaft().y - above, outer.width, above),
            Rect::new(outer.x, outer.bottom(), outer.width, below),
        ]);
        layout
    }

    fn well_at(&self, inside: Rect, headroom: i32) -> WellLayout {
        let (wall, bar) = (self.wall(), self.bar_width());
        WellLayout {
            unit: self.unit(),
            scale: self.scale(),
            inside,
            headroom,
            wall,
            bar: Rect::new(inside.x - wall - bar, inside.y, bar, inside.height),
            lowest_row: 0,
        }
    }

    /// The well stays where it is when a script's outer panel comes or goes, if there is room.
    fn left_edge(&self, area: Rect) -> i32 {
        let mut inner = (i32::MAX, 0);
        let width = self.walk(|strip, x, width| match strip {
            Strip::Column(0 | 3) => {}
            Strip::Well => {
                let lead = self.bar_width() + self.wall();
                inner = (inner.0.min(x - lead), x + width + self.wall());
            }
            _ => inner = (inner.0.min(x), x + width),
        });
        let left = area.centred(inner.1 - inner.0, 0).x - inner.0;
        left.min(area.right() - width).max(area.x)
    }

    pub fn within_margins(&self, area: Rect) -> Rect {
        let (top, foot) = self.format.margin;
        band(area, area.y + top, area.height - top - foot)
    }

    /// Spare lines go to a footer first, and then to headroom for a piece that has been turned.
    fn lines_in(&self, area: Rect) -> Lines {
        let mut spare = area.height - self.size().height;
        let area = self.within_margins(area);
        let mut take = |wanted: i32| {
            let taken = wanted.min(spare).max(0);
            spare -= taken;
            taken
        };
        let footer = take(self.format.has_footer.into());
        let wanted = rows_for(self.needs.wanted_rows_above, self.unit());
        let headroom = self.least_headroom() + take(wanted - self.least_headroom());
        let (above, below) = (self.format.above.extent, self.format.below.extent);
        let height = self.needs.inside_at(self.scale()).height;
        let top = area.y + spare / 2;
        let inside = Rect::new(0, top + above + headroom, 0, height);

        let start = if above > 0 { top } else { inside.y - 1 };
        let stacks = Rect::new(0, start, 0, inside.bottom() + FLOOR + below - start);
        let has_stacks = !self.format.left.is_empty() || !self.format.right.is_empty();
        let room = (stacks.y - area.y).min(area.bottom() - footer - stacks.bottom());
        let overhang = ((LOWEST_STACK - stacks.height) / 2).min(room).max(0);
        let stacks = stacks.grown(0, if has_stacks { overhang } else { 0 });
        let top = top.min(stacks.y);
        Lines {
            inside,
            headroom,
            stacks,
            whole: Rect::new(0, top, 0, stacks.bottom() - top),
        }
    }
}

/// One of the things that stand side by side.
#[derive(Clone, Copy)]
enum Strip {
    Column(usize),
    Stack,
    Well,
}

/// How far up and down things reach. The rectangles have no columns.
struct Lines {
    inside: Rect,
    headroom: i32,
    stacks: Rect,
    whole: Rect,
}
