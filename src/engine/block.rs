//! What a piece is made of: blocks with a letter, joins and data of their own.
//!
//! The queue and the hold box keep a [`Dealt`]. Most have no blocks of their own, and cost nothing.
//! `PieceDef::blocks_at` says where each block is as the piece turns.

use std::sync::Arc;

use serde::Serialize;

use super::pieces::{FACINGS, PieceDef, Pose};
use super::plain::Plain;
use super::shape::{Offset, Shape};

/// The sides on which a block holds on to its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Joins(u8);

impl Joins {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111);
    pub const UP: Self = Self(1);
    pub const RIGHT: Self = Self(2);
    pub const DOWN: Self = Self(4);
    pub const LEFT: Self = Self(8);
    /// Clockwise, each with the way to the neighbour there.
    pub const SIDES: [(Self, Offset); 4] = [
        (Self::UP, (0, 1)),
        (Self::RIGHT, (1, 0)),
        (Self::DOWN, (0, -1)),
        (Self::LEFT, (-1, 0)),
    ];

    /// Those sides of a place for whose neighbour `holds` is true.
    pub fn around((x, y): Offset, holds: impl Fn(Self, Offset) -> bool) -> Self {
        let mut joins = Self::NONE;
        for (side, (dx, dy)) in Self::SIDES {
            joins.set(side, holds(side, (x + dx, y + dy)));
        }
        joins
    }

    pub fn has(self, side: Self) -> bool {
        self.0 & side.0 != 0
    }

    pub fn set(&mut self, side: Self, is_joined: bool) {
        self.0 = if is_joined {
            self.0 | side.0
        } else {
            self.0 & !side.0
        };
    }

    pub fn turned(self, clockwise_quarters: usize) -> Self {
        let twice = self.0 | self.0 << FACINGS;
        Self(twice >> (FACINGS - clockwise_quarters % FACINGS) & Self::ALL.0)
    }

    pub fn opposite(self) -> Self {
        self.turned(2)
    }
}

/// One block of a piece.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Block {
    pub letter: u8,
    pub joins: Joins,
    pub data: Option<Plain>,
}

impl Block {
    /// Joined to whatever else is in its piece.
    pub fn lettered(letter: u8) -> Self {
        Self {
            letter,
            joins: Joins::ALL,
            data: None,
        }
    }
}

/// In the reading order of the piece's picture, with joins as they are before it turns. `None` if
/// all are like the piece.
pub type OwnBlocks = Option<Arc<[Block]>>;

/// A piece that is not in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dealt {
    pub letter: u8,
    pub blocks: OwnBlocks,
    /// The scripts have had their say about its blocks.
    pub is_finished: bool,
}

impl From<u8> for Dealt {
    fn from(letter: u8) -> Self {
        Self {
            letter,
            blocks: None,
            is_finished: false,
        }
    }
}

/// Where a piece's blocks are in one orientation.
struct Arrangement {
    /// From the origin, by block.
    places: Vec<Offset>,
    /// How far each block has turned.
    quarters: usize,
}

impl PieceDef {
    /// Each block with its place on the board, and the joins that it really has there.
    pub fn blocks_at(&self, pose: Pose, own: &OwnBlocks) -> Vec<(Offset, Block)> {
        let Arrangement { places, quarters } = self.arrangement(pose.facing);
        let block = |index: usize| {
            let own = own.as_ref().and_then(|blocks| blocks.get(index));
            own.cloned().unwrap_or(Block::lettered(self.letter))
        };
        let holds_on = |index: usize, side| block(index).joins.turned(quarters).has(side);
        let mut blocks = Vec::new();
        for (index, &(x, y)) in places.iter().enumerate() {
            let joins = Joins::around((x, y), |side, neighbour| {
                let other = places.iter().position(|&place| place == neighbour);
                holds_on(index, side) && other.is_some_and(|other| holds_on(other, side.opposite()))
            });
            let place = (x + pose.x, y + pose.y);
            blocks.push((
                place,
                Block {
                    joins,
                    ..block(index)
                },
            ));
        }
        blocks
    }

    /// These blocks as a piece keeps them.
    pub fn own_blocks(&self, blocks: Vec<Block>) -> OwnBlocks {
        let own = Some(blocks.into());
        let pose = Pose::default();
        (self.blocks_at(pose, &own) != self.blocks_at(pose, &None)).then_some(own?)
    }

    /// Blocks turn with their piece, also where its outline stays the same. In an orientation
    /// that is no turn of the first, they are in reading order again.
    fn arrangement(&self, facing: usize) -> Arrangement {
        let shape = self.shapes[facing];
        let unturned = |places| Arrangement {
            places,
            quarters: 0,
        };
        if let Some(length) = self.cycle {
            let mut places = in_reading_order(shape);
            places.rotate_left(facing % length);
            return unturned(places);
        }
        let mut places = in_reading_order(self.shapes[0]);
        for _ in 0..facing {
            places = places.iter().map(|&(x, y)| (y, -x)).collect();
        }
        let turned = Shape::new(&places);
        if turned.rows() != shape.rows() {
            return unturned(in_reading_order(shape));
        }
        for (x, y) in &mut places {
            *x += shape.left - turned.left;
            *y += shape.bottom - turned.bottom;
        }
        Arrangement {
            places,
            quarters: facing,
        }
    }
}

fn in_reading_order(shape: Shape) -> Vec<Offset> {
    let mut cells: Vec<Offset> = shape.cells().collect();
    cells.sort_unstable_by_key(|&(x, y)| (-y, x));
    cells
}
