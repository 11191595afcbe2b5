//! Where a piece can go, and by which keys, if time is no object.
//!
//! `game:placements`, `game:path` and `Game::placements` call [`routes`], which is `explore` with
//! no gravity and no lock delay. Scripts see the order of the routes and pay for the poses that
//! were tried, so stored games depend on both.

use super::action::Action;
use super::explore::{AfterKey, Exploration, Mover};
use super::grid::Grid;
use super::pieces::{PieceDef, Pose};
use super::rules::Rules;
use super::shape::Offset;

/// Here a soft drop goes all the way down, as a held key does.
const ROUTE_KEYS: [Action; 8] = [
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

struct Untimed<'a> {
    rules: &'a Rules,
    grid: &'a Grid<'a>,
    def: &'a PieceDef,
}

impl Mover for Untimed<'_> {
    type Place = Pose;
    type Identity = Pose;
    /// The cells that the piece comes to rest in.
    type Ending = Vec<Offset>;

    fn keys(&self) -> Vec<Action> {
        let keys = ROUTE_KEYS.into_iter();
        keys.filter(|&key| self.rules.allows(key)).collect()
    }

    fn press(&mut self, &pose: &Pose, key: Action) -> AfterKey<Pose, Vec<Offset>> {
        after(self.def, self.grid, pose, key).map_or(AfterKey::Nowhere, AfterKey::At)
    }

    fn leave(&mut self, &pose: &Pose) -> Option<Vec<Offset>> {
        Some(self.def.cells(self.def.dropped(self.grid, pose)).collect())
    }

    fn identity(&pose: &Pose) -> Pose {
        pose
    }
}

/// Every distinct resting place from `start`, and how many poses were tried to find them.
pub fn routes(rules: &Rules, grid: &Grid, def: &PieceDef, start: Pose) -> (Vec<Route>, usize) {
    let mut exploration = Exploration::starting_at(start);
    if def.fits(grid, start) {
        exploration.run(&mut Untimed { rules, grid, def });
    }
    let route = |ending| Route {
        pose: def.dropped(grid, exploration.last_place(ending)),
        keys: exploration.path(ending).iter().map(|at| at.key).collect(),
    };
    let routes = (0..exploration.endings().len()).map(route).collect();
    (routes, exploration.places_seen())
}

/// Where one of the keys of a route takes the piece.
pub fn after(def: &PieceDef, grid: &Grid, pose: Pose, key: Action) -> Option<Pose> {
    let step = (key.sideways(), 0);
    match key.turn() {
        Some(turn) => def.turned(grid, pose, turn).map(|turned| turned.pose),
        None if key == Action::Down => Some(def.dropped(grid, pose)),
        None if key.is_slide() => Some(def.slid(grid, pose, step)),
        None => def.moved(grid, pose, step),
    }
}
