//! Where the falling piece can go, for programs that play.

use super::game::Game;
use crate::engine::{Action, reach};

/// A place in which the falling piece can come to rest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// Its cells as (column, row), counting from 1 at the bottom left.
    pub cells: Vec<(i32, i32)>,
    /// The keys that take it there, if they are all pressed in this frame. They do not lock it.
    pub keys: Vec<Action>,
}

impl Game {
    /// Every different place that the falling piece can reach from where it is, tucks and spins included.
    /// There are none between two pieces.
    pub fn placements(&self) -> Vec<Placement> {
        let engine = &*self.engine();
        let (Some((def, piece)), grid) = (engine.falling(), engine.grid()) else {
            return Vec::new();
        };
        let placement = |route: reach::Route| {
            let (mut pose, mut keys) = (piece.pose, Vec::new());
            for key in route.keys.into_iter().chain([Action::Down]) {
                let next = reach::after(def, &grid, pose, key).unwrap_or(pose);
                keys.extend(std::iter::repeat_n(
                    key,
                    if key == Action::Down {
                        (pose.y - next.y) as usize
                    } else {
                        1
                    },
                ));
                pose = next;
            }
            Placement {
                cells: def.cells(pose).map(|(x, y)| (x + 1, y + 1)).collect(),
                keys,
            }
        };
        reach::routes(&engine.rules, &grid, def, piece.pose)
            .0
            .into_iter()
            .map(placement)
            .collect()
    }
}
