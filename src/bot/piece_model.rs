//! A piece as the look-ahead needs it: as columns, with its turns worked out beforehand.
//!
//! `Model::new` makes one for each piece of the rules, and `flood` moves it. Its place is that of
//! the lower left corner of its box, not of its origin, so that places are never negative.

use super::stack::STACK_ROWS;
use crate::engine::{
    Action, FACINGS, MAX_PIECE_SIZE, Offset, PieceDef, Rules, Spin, SpinRule, Turn,
};

/// The highest row from which the tallest piece still fits in a stack.
pub const HIGHEST_CORNER: i32 = STACK_ROWS - MAX_PIECE_SIZE as i32;

#[derive(Clone, Debug)]
pub struct PieceModel {
    pub letter: u8,
    pub orientations: [Orientation; FACINGS],
    pub spawn_x: usize,
    pub spawn_y: i32,
    /// How its spins are told, if they count.
    pub spins: Option<SpinRule>,
}

#[derive(Clone, Debug)]
pub struct Orientation {
    pub columns: Vec<u64>,
    /// From the corner, ordered by column and then by row.
    pub cells: Vec<Offset>,
    /// From the corner.
    pub origin: Offset,
    pub pointing: Offset,
    /// The first orientation with the same cells.
    pub twin: usize,
    pub ways_in: Vec<WayIn>,
}

/// A turn that ends in some orientation.
#[derive(Clone, Debug)]
pub struct WayIn {
    pub from: usize,
    /// How the corner moves, in the order in which the game tries.
    pub moves: Vec<Offset>,
    /// The index of the move that makes a spin a full one.
    pub last_kick: Option<usize>,
}

/// A place in which a piece can lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RestingPlace {
    pub facing: u8,
    pub x: u8,
    pub y: u8,
    pub spin: Spin,
}

impl PieceModel {
    /// `floor` is how many rows of the board are solid.
    pub fn new(def: &PieceDef, rules: &Rules, floor: i32) -> Self {
        let spawn = rules.spawn_pose(def);
        Self {
            letter: def.letter,
            orientations: std::array::from_fn(|facing| Orientation::new(def, rules, facing)),
            spawn_x: (spawn.x + def.shapes[0].left)
                .min(rules.width as i32 - def.shapes[0].width)
                .max(0) as usize,
            spawn_y: (def.bottom(spawn) - floor).clamp(0, HIGHEST_CORNER),
            spins: rules
                .counts_spins_of(def.letter)
                .then(|| rules.spin.of(def.letter)),
        }
    }

    /// Whether it is worth keeping for a slot.
    #[inline(always)]
    pub fn is_spinner(&self) -> bool {
        self.letter == b'T' && self.spins.is_some()
    }

    #[inline(always)]
    pub fn orientation_in(&self, place: RestingPlace) -> &Orientation {
        &self.orientations[usize::from(place.facing)]
    }
}

impl Orientation {
    fn new(def: &PieceDef, rules: &Rules, facing: usize) -> Self {
        let shape = def.shapes[facing];
        let from_corner = |(x, y)| (x - shape.left, y - shape.bottom);
        let cells: Vec<Offset> = shape.cells().map(from_corner).collect();
        let mut columns = vec![0; shape.width as usize];
        for &(x, y) in &cells {
            columns[x as usize] |= 1 << y;
        }
        let twin = def
            .shapes
            .iter()
            .position(|other| other.rows() == shape.rows());
        let ways_in = [Action::Cw, Action::Ccw, Action::Flip]
            .into_iter()
            .filter(|&key| rules.allows(key))
            .filter_map(Action::turn)
            .map(|turn| WayIn::new(def, turn, facing));
        Self {
            columns,
            cells,
            origin: from_corner((0, 0)),
            pointing: def.pointing(facing),
            twin: twin.unwrap_or(facing),
            ways_in: ways_in.collect(),
        }
    }
}

impl WayIn {
    fn new(def: &PieceDef, turn: Turn, to: usize) -> Self {
        let from = (to + FACINGS - turn as usize) % FACINGS;
        let dx = def.shapes[to].left - def.shapes[from].left;
        let dy = def.shapes[to].bottom - def.shapes[from].bottom;
        let kicks = &def.kicks[from][to];
        let mut moves = vec![(dx, dy)];
        moves.extend(kicks.iter().map(|(x, y)| (x + dx, y + dy)));
        let has_last_kick = turn != Turn::Half && !kicks.is_empty();
        Self {
            from,
            moves,
            last_kick: has_last_kick.then_some(kicks.len()),
        }
    }
}
