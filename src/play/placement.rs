//! Where the falling piece can go, for programs that play.
//!
//! This is the public face of `engine::reach`. A program calls [`Game::placements`] when a piece
//! has appeared, picks one, and presses its keys.

use super::game::Game;
use crate::engine::reach::{self, Route};
use crate::engine::{Action, Engine, PieceDef, Pose};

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
    /// Every different place that the falling piece can reach from where it is, tucks and spins
    /// included. There are none between two pieces.
    pub fn placements(&self) -> Vec<Placement> {
        let engine = &*self.engine();
        let Some((def, piece)) = engine.falling() else {
            return Vec::new();
        };
        let (routes, _) = reach::routes(&engine.rules, &engine.grid(), def, piece.pose);
        let placement = |route: &Route| Placement {
            cells: def.cells(route.pose).map(|(x, y)| (x + 1, y + 1)).collect(),
            keys: presses(engine, def, piece.pose, route),
        };
        routes.iter().map(placement).collect()
    }
}

/// A route's soft drop goes all the way down, which takes a press for each row.
fn presses(engine: &Engine, def: &PieceDef, mut pose: Pose, route: &Route) -> Vec<Action> {
    let mut presses = Vec::new();
    for &key in route.keys.iter().chain(&[Action::Down]) {
        let next = reach::after(def, &engine.grid(), pose, key).unwrap_or(pose);
        let times = match key {
            Action::Down => (pose.y - next.y) as usize,
            _ => 1,
        };
        presses.extend(std::iter::repeat_n(key, times));
        pose = next;
    }
    presses
}
