//! Fitting boards into the window, at the largest scale that they allow.

use crate::engine::Rules;
use crate::script::Part;
use crate::term::Rect;
use crate::ui::skin::Skin;

/// A block's width in characters, and the widths of the panels to the left and right.
#[derive(Clone, Copy)]
struct Format {
    scale: i32,
    left: i32,
    right: i32,
}

/// The best first.
const FORMATS: [Format; 6] = [
    Format {
        scale: 4,
        left: 24,
        right: 24,
    },
    Format {
        scale: 4,
        left: 10,
        right: 12,
    },
    Format {
        scale: 2,
        left: 20,
        right: 19,
    },
    Format {
        scale: 2,
        left: 4,
        right: 9,
    },
    Format {
        scale: 1,
        left: 20,
        right: 19,
    },
    Format {
        scale: 1,
        left: 4,
        right: 9,
    },
];
const WIDE_PANEL: i32 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// A block's width in characters. Its height is half that.
    pub unit: i32,
    /// The scale before the rules' zoom.
    pub scale: i32,
    pub well: Rect,
    /// The rows above the well in which blocks are drawn.
    pub headroom: i32,
    /// The frame's thickness at the sides.
    pub wall: i32,
    pub bar: Rect,
    pub left: Rect,
    pub right: Rect,
}

fn rows(blocks: usize, unit: i32) -> i32 {
    (blocks as i32 * unit + 1) / 2
}

impl Format {
    fn wall(self, skin: &Skin) -> i32 {
        let is_cramped = self.scale < 4 && (1..WIDE_PANEL).contains(&self.left);
        if skin.part(Part::Wall).is_some() && !is_cramped {
            self.scale
        } else {
            1
        }
    }

    fn bar(self) -> i32 {
        if self.left == 0 {
            0
        } else {
            (self.scale / 2).max(1)
        }
    }

    fn size(self, rules: &Rules, skin: &Skin) -> (i32, i32) {
        let unit = self.scale * rules.zoom as i32;
        let width =
            self.left + self.bar() + 2 * self.wall(skin) + rules.width as i32 * unit + self.right;
        (
            width,
            rows(rules.entry_rows, unit).max(self.scale / 2).max(1) + rows(rules.height, unit) + 1,
        )
    }

    fn place(self, rules: &Rules, skin: &Skin, area: Rect) -> Option<Layout> {
        let (width, height) = self.size(rules, skin);
        if width > area.width || height > area.height {
            return None;
        }
        let (unit, wall, bar) = (self.scale * rules.zoom as i32, self.wall(skin), self.bar());
        let (well_width, well_height) = (rules.width as i32 * unit, rows(rules.height, unit));
        // Room for a whole piece above the well comes first, then a line of text below it.
        let headroom = rows(rules.entry_rows.max(2), unit).min(area.height - well_height - 1);
        let y = area.y + headroom + (area.height - headroom - well_height - 2).max(0) / 2;
        let before = self.left + bar + wall;
        let middle = area
            .centred(well_width, 0)
            .x
            .clamp(area.x + before, area.right() - width + before);
        let x = if self.left >= WIDE_PANEL {
            middle
        } else {
            area.centred(width, 0).x + before
        };
        let panel = |x, width| Rect::new(x, y - 1, width, well_height + 2);
        let gap = if self.right >= WIDE_PANEL { 2 } else { 1 };
        Some(Layout {
            unit,
            scale: self.scale,
            well: Rect::new(x, y, well_width, well_height),
            headroom,
            wall,
            bar: Rect::new(x - wall - bar, y, bar, well_height),
            left: panel(x - before, self.left - (gap - 1)),
            right: panel(x + well_width + wall + gap, self.right - gap),
        })
    }
}

impl Layout {
    /// With its panels.
    pub fn fit(rules: &Rules, skin: &Skin, area: Rect) -> Option<Self> {
        FORMATS
            .iter()
            .find_map(|format| format.place(rules, skin, area))
    }

    /// The well alone.
    pub fn bare(rules: &Rules, skin: &Skin, area: Rect, largest_scale: i32) -> Option<Self> {
        let scales = [4, 2, 1]
            .into_iter()
            .filter(|&scale| scale <= largest_scale);
        scales
            .map(|scale| Format {
                scale,
                left: 0,
                right: 0,
            })
            .find_map(|format| format.place(rules, skin, area))
    }

    pub fn has_wide_panels(&self) -> bool {
        self.left.width >= WIDE_PANEL
    }

    /// The well with its frame.
    pub fn outer(&self) -> Rect {
        self.well.grown(self.wall, 1)
    }
}

/// The boards of a match: one or two in full, or one in full and the others small.
pub struct Table(pub Vec<Layout>);

impl Table {
    /// `rules` has the player's own board first.
    pub fn fit(rules: &[&Rules], skin: &Skin, area: Rect) -> Option<Self> {
        match rules {
            [only] => Some(Self(vec![Layout::fit(only, skin, area)?])),
            [own, other] => Self::side_by_side([own, other], skin, area)
                .or_else(|| Self::crowd(rules, skin, area)),
            _ => Self::crowd(rules, skin, area),
        }
    }

    /// A window that will do: this one if it does, and otherwise a small one.
    pub fn needs(rules: &[&Rules], skin: &Skin, window: (i32, i32)) -> (i32, i32) {
        if Self::fit(rules, skin, Rect::new(0, 0, window.0, window.1)).is_some() {
            return window;
        }
        let (width, height) = FORMATS[FORMATS.len() - 1].size(rules[0], skin);
        let others: i32 = rules[1..]
            .iter()
            .map(|rules| Self::small_size(rules).0)
            .sum();
        let tallest = rules[1..]
            .iter()
            .map(|rules| Self::small_size(rules).1)
            .fold(height, i32::max);
        (width + others, tallest)
    }

    fn side_by_side(rules: [&Rules; 2], skin: &Skin, area: Rect) -> Option<Self> {
        let half = (area.width / 2).min(100);
        let halves = [-half, 0].map(|x| Rect {
            x: area.x + area.width / 2 + x,
            width: half,
            ..area
        });
        Some(Self(vec![
            Layout::fit(rules[0], skin, halves[0])?,
            Layout::fit(rules[1], skin, halves[1])?,
        ]))
    }

    /// Neighbours share a wall.
    fn small_size(rules: &Rules) -> (i32, i32) {
        (
            (rules.width * rules.zoom) as i32 + 1,
            rows(rules.height, rules.zoom as i32) + 2,
        )
    }

    fn crowd(rules: &[&Rules], skin: &Skin, area: Rect) -> Option<Self> {
        let (width, height) = rules[1..]
            .iter()
            .map(|rules| Self::small_size(rules))
            .reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))?;
        let others = rules.len() as i32 - 1;
        let lines = (area.height / height).clamp(1, if others > 2 { 2 } else { 1 });
        let across = (others + lines - 1) / lines;
        let pitch = if area.width - across * (width + 2) >= FORMATS[3].size(rules[0], skin).0 {
            width + 2
        } else {
            width
        };
        let own_area = Rect {
            width: (area.width - across * pitch).min(100),
            ..area
        };
        let own_area = Rect {
            x: area.x + (area.width - own_area.width - across * pitch) / 2,
            ..own_area
        };
        let own = Layout::fit(rules[0], skin, own_area)?;
        // The first wall takes the last column of the player's own panel, which lets eight fit 80 columns.
        let grid = Rect {
            x: own_area.right() - 1,
            ..area.centred(0, lines * height)
        };
        let small = |(index, rules): (i32, &&Rules)| {
            let (x, y) = (
                grid.x + index % across * pitch,
                grid.y + index / across * height,
            );
            let (width, height) = Self::small_size(rules);
            let well = Rect::new(x + 1, y + 1, width - 1, height - 2);
            Layout {
                unit: rules.zoom as i32,
                scale: 1,
                well,
                wall: 1,
                ..Layout::default()
            }
        };
        (height <= area.height).then(|| {
            Self(
                [own]
                    .into_iter()
                    .chain((0..).zip(&rules[1..]).map(small))
                    .collect(),
            )
        })
    }
}
