//! The exact search for where a piece can go: every key from every place, fewest keys first.
//!
//! What a key does is up to a [`Mover`]. That of `reach` takes no time, and serves scripts and
//! `Game::placements`. That of `bot/steering.rs` runs a copy of the engine, gravity and all. Make
//! an [`Exploration`], `run` it, and ask it for the `path` to any of its `endings`.
//!
//! The only other search is the bot's look-ahead, `bot/flood.rs`, which is tested against this one.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::action::Action;

/// How keys move a piece.
pub trait Mover {
    /// A piece between two keys.
    type Place: Copy;
    /// Of the places that have the same identity, only the first is explored.
    type Identity: Hash + Eq;
    /// A way for the piece to end up. Only the first path to each is kept.
    type Ending: Hash + Eq + Clone;

    /// The keys to try. Of two equally short paths, that with the earlier keys is found.
    fn keys(&self) -> Vec<Action>;
    fn press(&mut self, place: &Self::Place, key: Action) -> AfterKey<Self::Place, Self::Ending>;
    /// How the piece ends up if no more keys are pressed, where that counts as an ending.
    fn leave(&mut self, place: &Self::Place) -> Option<Self::Ending>;
    fn identity(place: &Self::Place) -> Self::Identity;
}

pub enum AfterKey<Place, Ending> {
    Nowhere,
    At(Place),
    Locked(Ending),
}

/// A key, and the place in which it is pressed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyAt<Place> {
    pub place: Place,
    pub key: Action,
}

struct Waypoint<Place> {
    place: Place,
    /// The last key on the way here, and the index of the waypoint at which it is pressed.
    came_by: Option<KeyAt<usize>>,
}

/// How an ending is reached.
struct LastLeg {
    waypoint: usize,
    /// The key that locks the piece there, unless leaving it does.
    key: Option<Action>,
}

pub struct Exploration<M: Mover> {
    /// In the order in which they were found, which is also that in which they are explored.
    waypoints: Vec<Waypoint<M::Place>>,
    seen: FxHashSet<M::Identity>,
    endings: Vec<M::Ending>,
    /// One for each ending.
    last_legs: Vec<LastLeg>,
    endings_seen: FxHashSet<M::Ending>,
}

impl<M: Mover> Exploration<M> {
    pub fn starting_at(place: M::Place) -> Self {
        Self {
            waypoints: vec![Waypoint {
                place,
                came_by: None,
            }],
            seen: FxHashSet::from_iter([M::identity(&place)]),
            endings: Vec::new(),
            last_legs: Vec::new(),
            endings_seen: FxHashSet::default(),
        }
    }

    /// Adds where a key leads that is pressed first or not at all, as hold is.
    pub fn open_with(&mut self, key: Action, place: M::Place) {
        let came_by = Some(KeyAt { place: 0, key });
        self.waypoints.push(Waypoint { place, came_by });
    }

    pub fn run(&mut self, mover: &mut M) {
        let keys = mover.keys();
        let mut index = 0;
        while let Some(&Waypoint { place, .. }) = self.waypoints.get(index) {
            for &key in &keys {
                match mover.press(&place, key) {
                    AfterKey::Nowhere => {}
                    AfterKey::At(next) => self.arrive(next, KeyAt { place: index, key }),
                    AfterKey::Locked(ending) => self.end(ending, index, Some(key)),
                }
            }
            if let Some(ending) = mover.leave(&place) {
                self.end(ending, index, None);
            }
            index += 1;
        }
    }

    fn arrive(&mut self, place: M::Place, came_by: KeyAt<usize>) {
        if self.seen.insert(M::identity(&place)) {
            let came_by = Some(came_by);
            self.waypoints.push(Waypoint { place, came_by });
        }
    }

    fn end(&mut self, ending: M::Ending, waypoint: usize, key: Option<Action>) {
        if !self.endings_seen.contains(&ending) {
            self.endings_seen.insert(ending.clone());
            self.endings.push(ending);
            self.last_legs.push(LastLeg { waypoint, key });
        }
    }

    /// In the order in which they were found.
    pub fn endings(&self) -> &[M::Ending] {
        &self.endings
    }

    /// How many different places there were.
    pub fn places_seen(&self) -> usize {
        self.seen.len()
    }

    /// The place from which the piece goes to the ending with this index.
    pub fn last_place(&self, ending: usize) -> M::Place {
        self.waypoints[self.last_legs[ending].waypoint].place
    }

    /// The keys that lead to the ending with this index.
    pub fn path(&self, ending: usize) -> Vec<KeyAt<M::Place>> {
        let last_leg = &self.last_legs[ending];
        let mut waypoint = &self.waypoints[last_leg.waypoint];
        let mut path = Vec::new();
        if let Some(key) = last_leg.key {
            let place = waypoint.place;
            path.push(KeyAt { place, key });
        }
        while let Some(KeyAt { place: index, key }) = waypoint.came_by {
            waypoint = &self.waypoints[index];
            let place = waypoint.place;
            path.push(KeyAt { place, key });
        }
        path.reverse();
        path
    }
}
