//! Sharing an area out among the boards of a match.
//!
//! One or two boards are shown in full. With more, or where two do not fit, the front seat's is as
//! large as it can be, and the rivals' stand in a grid beside it. `boards` always has the front
//! seat's first, and so have the layouts.
//!
//! Two who share the keyboard get equal boards, with any bots between them. Bots that would leave
//! those two only the smallest blocks get no layout at all.

use std::cell::RefCell;
use std::rc::Rc;

use crate::script::BoardRole;
use crate::term::Rect;
use crate::ui::board::{Blueprint, BoardLayout, BoardNeeds};
use crate::ui::geometry::Size;
use crate::ui::skin::{MEDIUM_SCALE, SMALL_SCALE, Skin};

/// The most columns between two boards, so that in a wide window they stay near each other.
const WIDEST_GAP: i32 = 12;
/// The columns between rivals, the best first. Below 0, neighbours share a wall.
const RIVAL_GAPS: [i32; 3] = [2, 0, -1];

/// Keeps the latest arrangement, since it is asked for before every picture and seldom changes.
#[derive(Default)]
pub struct Arranger {
    is_for_pair: bool,
    latest: RefCell<Option<(Occasion, Rc<[BoardLayout]>)>>,
}

#[derive(PartialEq)]
struct Occasion {
    boards: Vec<BoardNeeds>,
    area: Rect,
    serial: u64,
    has_theme_failed: bool,
}

impl Arranger {
    pub fn for_pair() -> Self {
        Self {
            is_for_pair: true,
            ..Self::default()
        }
    }

    pub fn arrange(
        &self,
        boards: &[BoardNeeds],
        skin: &Skin,
        area: Rect,
    ) -> Option<Rc<[BoardLayout]>> {
        let occasion = Occasion {
            boards: boards.into(),
            area,
            serial: skin.serial,
            has_theme_failed: skin.has_failed(),
        };
        let mut latest = self.latest.borrow_mut();
        if latest
            .as_ref()
            .is_none_or(|(earlier, _)| *earlier != occasion)
        {
            let arrange = if self.is_for_pair {
                arrange_pair
            } else {
                arrange
            };
            *latest = Some((occasion, arrange(boards, skin, area)?.into()));
        }
        latest.as_ref().map(|(_, layouts)| layouts.clone())
    }
}

pub fn arrange(boards: &[BoardNeeds], skin: &Skin, area: Rect) -> Option<Vec<BoardLayout>> {
    let (&front, rivals) = boards.split_first()?;
    let window = Size::of(area);
    let as_crowd = || crowd(front, rivals, skin, area);
    match *rivals {
        [] => Some(vec![
            first_fit(front, BoardRole::Solo, skin, window, window)?.place(area),
        ]),
        [rival] => match side_by_side(front, rival, skin, area) {
            Some(pair) if pair[0].well.scale > SMALL_SCALE => Some(pair),
            // A rival's panels are not worth playing with the smallest blocks.
            Some(pair) => as_crowd()
                .filter(|it| it[0].well.scale > SMALL_SCALE)
                .or(Some(pair)),
            None => as_crowd(),
        },
        _ => as_crowd(),
    }
}

pub fn arrange_pair(boards: &[BoardNeeds], skin: &Skin, area: Rect) -> Option<Vec<BoardLayout>> {
    let (&[left, right], bots) = boards.split_first_chunk()?;
    let alone = side_by_side(left, right, skin, area)?;
    let least_scale = alone[0].well.scale.min(MEDIUM_SCALE);
    let with_bots = round_bots([left, right], bots, skin, area);
    Some(
        with_bots
            .filter(|it| it[0].well.scale >= least_scale)
            .unwrap_or(alone),
    )
}

/// `None` if there are no bots, or no room for them.
fn round_bots(
    [left, right]: [BoardNeeds; 2],
    bots: &[BoardNeeds],
    skin: &Skin,
    area: Rect,
) -> Option<Vec<BoardLayout>> {
    let window = Size::of(area);
    let of_bot = |it: &BoardNeeds| Blueprint::all(it.without_own_panels(), BoardRole::Rival, skin);
    let choices = Vec::from_iter(bots.iter().map(of_bot));
    let rights = Blueprint::all(right, BoardRole::Battle, skin);
    let mut lefts = Blueprint::all(left, BoardRole::Battle, skin).into_iter();
    lefts.find_map(|left| {
        let half = Size::new(left.size().width.max(area.width / 2), area.height);
        let is_alike = |it: &&Blueprint| it.format == left.format && it.fits(window, half);
        let alike = rights
            .iter()
            .filter(is_alike)
            .filter(|_| left.fits(window, half));
        let right = alike.min_by_key(|it| it.size().width.abs_diff(left.size().width))?;
        let width = left.size().width.max(right.size().width);
        let lines = left.within_margins(area);
        let room = Size::new(area.width - 2 * width, lines.height);
        let grid = CrowdGrid::fit(&choices, left.scale(), window, room)?;
        let width = width + (room.width - grid.size().width).min(WIDEST_GAP) / 2;
        let all = area.centred(2 * width + grid.size().width, area.height);
        let own = |x| Rect { x, width, ..all };
        let corner = (all.x + width, lines.centred(0, grid.size().height).y);
        let pair = vec![
            left.place(own(all.x)),
            right.place(own(all.right() - width)),
        ];
        Some([pair, grid.place(corner)].concat())
    })
}

fn smallest(needs: BoardNeeds, role: BoardRole, skin: &Skin) -> Size {
    let mut all = Blueprint::all(needs, role, skin);
    all.retain(|it| it.least_window() == Size::default());
    let sizes = all.iter().map(Blueprint::size);
    sizes
        .min_by_key(|size| size.width * size.height)
        .unwrap_or_default()
}

/// A small area in which [`arrange_pair`] succeeds.
pub fn least_room_for_pair(boards: &[BoardNeeds], skin: &Skin) -> Size {
    let [left, right] = [0, 1].map(|seat| smallest(boards[seat], BoardRole::Battle, skin));
    Size::new(
        2 * left.width.max(right.width),
        left.height.max(right.height),
    )
}

/// A small area in which [`arrange`] succeeds.
pub fn least_room(boards: &[BoardNeeds], skin: &Skin) -> Size {
    let role = if boards.len() > 1 {
        BoardRole::Battle
    } else {
        BoardRole::Solo
    };
    let mut room = smallest(boards[0], role, skin);
    for rival in &boards[1..] {
        let size = smallest(rival.without_own_panels(), BoardRole::Rival, skin);
        room = Size::new(room.width + size.width, room.height.max(size.height));
    }
    room
}

fn first_fit(
    needs: BoardNeeds,
    role: BoardRole,
    skin: &Skin,
    window: Size,
    room: Size,
) -> Option<Blueprint<'_>> {
    Blueprint::all(needs, role, skin)
        .into_iter()
        .find(|it| it.fits(window, room))
}

fn side_by_side(
    left: BoardNeeds,
    right: BoardNeeds,
    skin: &Skin,
    area: Rect,
) -> Option<Vec<BoardLayout>> {
    let half = Size::new(area.width / 2, area.height);
    let fit = |needs| first_fit(needs, BoardRole::Battle, skin, Size::of(area), half);
    let (left, right) = (fit(left)?, fit(right)?);
    let width = half
        .width
        .min(left.size().width.max(right.size().width) + WIDEST_GAP);
    let middle = area.x + half.width;
    let half_from = |x| Rect { x, width, ..area };
    Some(vec![
        left.place(half_from(middle - width)),
        right.place(half_from(middle)),
    ])
}

fn crowd(
    front: BoardNeeds,
    rivals: &[BoardNeeds],
    skin: &Skin,
    area: Rect,
) -> Option<Vec<BoardLayout>> {
    let window = Size::of(area);
    let of_rival =
        |it: &BoardNeeds| Blueprint::all(it.without_own_panels(), BoardRole::Rival, skin);
    let choices = Vec::from_iter(rivals.iter().map(of_rival));
    let mut fronts = Blueprint::all(front, BoardRole::Battle, skin);
    fronts.retain(|front| front.fits(window, window));
    fronts.into_iter().find_map(|front| {
        let lines = front.within_margins(area);
        let room = Size::new(area.width - front.size().width, lines.height);
        let grid = CrowdGrid::fit(&choices, front.scale(), window, room)?;
        let spare = (room.width - grid.size().width).min(WIDEST_GAP);
        let width = front.size().width + spare / 2;
        let both = area.centred(width + grid.size().width + spare / 4, area.height);
        let own = Rect { width, ..both };
        let corner = (
            both.right() - grid.size().width,
            lines.centred(0, grid.size().height).y,
        );
        Some([vec![front.place(own)], grid.place(corner)].concat())
    })
}

/// How the rivals' boards stand.
struct CrowdGrid<'a> {
    boards: Vec<Blueprint<'a>>,
    columns: i32,
    /// What any of them fits in.
    cell: Size,
    gap: i32,
}

impl<'a> CrowdGrid<'a> {
    /// `choices` has each rival's blueprints. All take the same format.
    fn fit(choices: &[Vec<Blueprint<'a>>], largest: i32, window: Size, room: Size) -> Option<Self> {
        let mut firsts = choices.first()?.iter();
        firsts.find_map(|first| {
            let same =
                |own: &Vec<Blueprint<'a>>| own.iter().find(|it| it.format == first.format).copied();
            let boards = choices.iter().map(same).collect::<Option<Vec<_>>>()?;
            let is_allowed = first.scale() <= largest && first.least_window().fits_in(window);
            Self::of(boards, room).filter(|_| is_allowed)
        })
    }

    /// In as few columns as the height allows.
    fn of(boards: Vec<Blueprint<'a>>, room: Size) -> Option<Self> {
        let cell = Size {
            width: boards.iter().map(|it| it.size().width).max()?,
            height: boards.iter().map(|it| it.size().height).max()?,
        };
        let lines = Some(room.height / cell.height).filter(|&lines| lines > 0)?;
        let columns = (boards.len() as i32 + lines - 1) / lines;
        let may_share = boards.iter().all(Blueprint::ends_in_thin_walls);
        let fits = |gap: &i32| columns * (cell.width + gap) - gap <= room.width;
        let gap = RIVAL_GAPS
            .into_iter()
            .filter(|&gap| gap >= 0 || may_share)
            .find(fits)?;
        Some(Self {
            boards,
            columns,
            cell,
            gap,
        })
    }

    fn size(&self) -> Size {
        let lines = (self.boards.len() as i32 + self.columns - 1) / self.columns;
        let width = self.columns * (self.cell.width + self.gap) - self.gap;
        Size::new(width, lines * self.cell.height)
    }

    fn place(&self, (left, top): (i32, i32)) -> Vec<BoardLayout> {
        let Size { width, height } = self.cell;
        let place = |(index, board): (i32, &Blueprint)| {
            let x = left + index % self.columns * (width + self.gap);
            board.place(Rect::new(
                x,
                top + index / self.columns * height,
                width,
                height,
            ))
        };
        (0..).zip(&self.boards).map(place).collect()
    }
}
