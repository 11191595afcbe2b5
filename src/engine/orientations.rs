//! A piece's four shapes, from the cells of its first or from pictures.
//!
//! `rotation` calls this as it makes a rule set's pieces.

use super::board::EMPTY;
use super::pieces::FACINGS;
use super::shape::{Offset, Shape};

pub type Tetromino = [Offset; 4];

/// How orientation 0 becomes the other three.
#[derive(Clone, Copy)]
pub enum Turning {
    Never,
    /// Each quarter turn is about the origin, and then moves it by this much.
    Spinning(Offset),
    /// About the origin, but always on the bottom of its box.
    Resting,
    /// Back and forth between orientation 0 and this.
    Toggling(Tetromino),
}

pub fn shapes_of_cells(cells: &[Offset], turning: Turning) -> [Shape; FACINGS] {
    let first = Shape::new(cells);
    std::array::from_fn(|facing| match turning {
        Turning::Spinning(shift) => spun(cells, facing, shift),
        Turning::Resting => {
            let mut shape = spun(cells, facing, (0, 0));
            shape.bottom = first.bottom;
            shape
        }
        Turning::Toggling(upright) if facing % 2 == 1 => Shape::new(&upright),
        Turning::Toggling(_) | Turning::Never => first,
    })
}

fn spun(cells: &[Offset], quarters: usize, (dx, dy): Offset) -> Shape {
    let mut cells = cells.to_vec();
    for _ in 0..quarters {
        for cell in &mut cells {
            let (x, y) = *cell;
            *cell = (y + dx, dy - x);
        }
    }
    Shape::new(&cells)
}

/// Every picture is centred in the smallest square box that holds each of them.
pub fn shapes_of_pictures(pictures: &[Vec<String>]) -> [Shape; FACINGS] {
    let longer_side = |rows: &Vec<String>| width_of(rows).max(rows.len() as i32);
    let size = pictures.iter().map(longer_side).max().unwrap_or(1);
    if let [only] = pictures {
        // The centre of an even box lies half a cell right of the origin, and half a cell below.
        let shift = if size % 2 == 0 { (1, 0) } else { (0, 0) };
        return shapes_of_cells(&cells_of(only, size), Turning::Spinning(shift));
    }
    std::array::from_fn(|facing| Shape::new(&cells_of(&pictures[facing % pictures.len()], size)))
}

fn width_of(picture: &[String]) -> i32 {
    picture.iter().map(String::len).max().unwrap_or(0) as i32
}

/// The cells of a picture centred in a box, relative to the box's middle.
fn cells_of(picture: &[String], size: i32) -> Vec<Offset> {
    let middle = (size - 1) / 2;
    let top = (size - picture.len() as i32) / 2;
    let left = (size - width_of(picture)) / 2;
    let mut cells = Vec::new();
    for (y, row) in (top..).zip(picture) {
        for (x, mark) in (left..).zip(row.bytes()) {
            if mark != EMPTY {
                cells.push((x - middle, middle - y));
            }
        }
    }
    cells
}
