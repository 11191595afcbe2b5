//! Sharing an area out among the boards of a match.
//!
//! One or two boards are shown in full. With more, or where two do not fit, the front seat's is in
//! full and the others are small wells in a grid beside it. `wells` always has the front seat's
//! first, and so have the layouts.

use crate::term::Rect;
use crate::ui::board::{BoardLayout, WellSize};
use crate::ui::geometry::Size;
use crate::ui::skin::{MEDIUM_SCALE, SMALL_SCALE, Skin};

/// No board gets more columns, so that in a wide window rivals stay near each other.
const WIDEST_SHARE: i32 = 100;
/// The columns between small wells, where there is room for any.
const SMALL_WELL_GAP: i32 = 2;
/// Up to this many small wells stand in one line, and more in two.
const MOST_IN_ONE_LINE: i32 = 2;

pub fn arrange(wells: &[WellSize], skin: &Skin, area: Rect) -> Option<Vec<BoardLayout>> {
    let (&front, others) = wells.split_first()?;
    match *others {
        [] => Some(vec![BoardLayout::fit(front, skin, area)?]),
        [other] => {
            let as_crowd = || crowd(front, others, skin, area);
            let Some(pair) = side_by_side(front, other, skin, area) else {
                return as_crowd();
            };
            // A rival's panels are not worth playing with the smallest blocks.
            let is_cramped = front.has_own_panels() && pair[0].scale == SMALL_SCALE;
            let roomier = is_cramped.then(as_crowd).flatten();
            Some(
                roomier
                    .filter(|crowd| crowd[0].scale > SMALL_SCALE)
                    .unwrap_or(pair),
            )
        }
        _ => crowd(front, others, skin, area),
    }
}

/// A small area in which [`arrange`] succeeds.
pub fn least_room(wells: &[WellSize], skin: &Skin) -> Size {
    let mut room = wells[0].with_narrow_panels(SMALL_SCALE, skin);
    for small in wells[1..].iter().map(small_size) {
        room.width += small.width;
        room.height = room.height.max(small.height);
    }
    room
}

fn side_by_side(
    left: WellSize,
    right: WellSize,
    skin: &Skin,
    area: Rect,
) -> Option<Vec<BoardLayout>> {
    let width = (area.width / 2).min(WIDEST_SHARE);
    let middle = area.x + area.width / 2;
    let half_from = |x| Rect { x, width, ..area };
    Some(vec![
        BoardLayout::fit(left, skin, half_from(middle - width))?,
        BoardLayout::fit(right, skin, half_from(middle))?,
    ])
}

fn crowd(
    front: WellSize,
    others: &[WellSize],
    skin: &Skin,
    area: Rect,
) -> Option<Vec<BoardLayout>> {
    let grid = CrowdGrid::fit(front, others, skin, area)?;
    let grid_width = grid.columns * grid.pitch.width;
    let width = (area.width - grid_width).min(WIDEST_SHARE);
    let x = area.centred(width + grid_width, 0).x;
    let front_area = Rect { x, width, ..area };
    let mut layouts = vec![BoardLayout::fit(front, skin, front_area)?];

    // The first wall takes the last column of the front seat's panel, which lets eight fit in 80.
    let left = front_area.right() - 1;
    let top = area.centred(0, grid.lines * grid.pitch.height).y;
    for (index, &well) in (0..).zip(others) {
        let x = left + index % grid.columns * grid.pitch.width;
        let y = top + index / grid.columns * grid.pitch.height;
        layouts.push(small_layout(well, x, y));
    }
    Some(layouts)
}

/// How the small wells stand.
struct CrowdGrid {
    columns: i32,
    lines: i32,
    /// From one well to the next.
    pitch: Size,
}

impl CrowdGrid {
    fn fit(front: WellSize, others: &[WellSize], skin: &Skin, area: Rect) -> Option<Self> {
        let mut pitch = Size {
            width: others.iter().map(|well| small_size(well).width).max()?,
            height: others.iter().map(|well| small_size(well).height).max()?,
        };
        let count = others.len() as i32;
        let most_lines = if count > MOST_IN_ONE_LINE { 2 } else { 1 };
        let lines = (area.height / pitch.height).min(most_lines);
        if lines < 1 {
            return None;
        }
        let columns = (count + lines - 1) / lines;
        // Gaps come second to the front seat's having blocks of the usual size.
        let left_over = area.width - columns * (pitch.width + SMALL_WELL_GAP);
        if left_over >= front.with_narrow_panels(MEDIUM_SCALE, skin).width {
            pitch.width += SMALL_WELL_GAP;
        }
        Some(Self {
            columns,
            lines,
            pitch,
        })
    }
}

/// With its frame, but for the right wall: neighbours share that.
fn small_size(well: &WellSize) -> Size {
    let inside = well.at_scale(SMALL_SCALE);
    Size::new(inside.width + 1, inside.height + 2)
}

/// With the top left corner of its frame at `x` and `y`.
fn small_layout(well: WellSize, x: i32, y: i32) -> BoardLayout {
    let inside = well.at_scale(SMALL_SCALE);
    BoardLayout {
        unit: SMALL_SCALE * well.zoom,
        scale: SMALL_SCALE,
        well: Rect::new(x + 1, y + 1, inside.width, inside.height),
        wall: 1,
        ..BoardLayout::default()
    }
}
