//! Where a piece can go, and by which keys, if time is no object.

use std::collections::{HashSet, VecDeque};

use super::board::Grid;
use super::controls::Action;
use super::pieces::{PieceDef, Pose};
use super::rules::Rules;

/// Here a soft drop goes all the way down, as a held key does.
const MOVES: [Action; 8] = [
    Action::Left,
    Action::Right,
    Action::SlideLeft,
    Action::SlideRight,
    Action::Cw,
    Action::Ccw,
    Action::Flip,
    Action::Down,
];

/// A place where the piece can come to rest, and the fewest keys that lead above it.
pub struct Route {
    pub pose: Pose,
    pub keys: Vec<Action>,
}

/// Every distinct resting place from `start`, and how many poses were tried to find them.
pub fn routes(rules: &Rules, grid: &Grid, def: &PieceDef, start: Pose) -> (Vec<Route>, usize) {
    let mut found: Vec<Route> = Vec::new();
    let (mut seen, mut rests) = (HashSet::from([start]), HashSet::new());
    let mut open: VecDeque<_> = def
        .fits(grid, start)
        .then_some((start, Vec::new()))
        .into_iter()
        .collect();
    while let Some((pose, keys)) = open.pop_front() {
        for action in MOVES.into_iter().filter(|&action| rules.allows(action)) {
            if let Some(next) = after(def, grid, pose, action).filter(|&next| seen.insert(next)) {
                open.push_back((next, [&keys[..], &[action]].concat()));
            }
        }
        let rest = def.dropped(grid, pose);
        if rests.insert(def.cells(rest).collect::<Vec<_>>()) {
            found.push(Route { pose: rest, keys });
        }
    }
    (found, seen.len())
}

/// Where one of the keys of a route takes the piece.
pub fn after(def: &PieceDef, grid: &Grid, pose: Pose, action: Action) -> Option<Pose> {
    let step = (action.sideways(), 0);
    match action.turn() {
        Some(turn) => def.turned(grid, pose, turn).map(|turned| turned.pose),
        None if action == Action::Down => Some(def.dropped(grid, pose)),
        None if action.is_slide() => Some(def.slid(grid, pose, step)),
        None => def.moved(grid, pose, step),
    }
}
