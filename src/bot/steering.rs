//! What the falling piece can really reach at the bot's pace.
//!
//! This is the engine's exact search, with each key tried on a copy of the engine, so gravity, the
//! lock delay and merged keys all have their say. The bot calls [`Steering::explore`] when a piece
//! appears, picks one of the targets, and presses the `keys_to` it.

use std::collections::VecDeque;

use super::position::Target;
use crate::engine::explore::{AfterKey, Exploration, KeyAt, Mover};
use crate::engine::{Action, Due, Engine, FRAME, Falling, LastMove, Phase, Pose, Spin, Stroke};
use crate::play::Candidate;

/// Drops come last, so that of two equally short ways the one that steers first is found.
const STEERING_KEYS: [Action; 9] = [
    Action::Cw,
    Action::Ccw,
    Action::Flip,
    Action::Left,
    Action::Right,
    Action::SlideLeft,
    Action::SlideRight,
    Action::Drop,
    Action::Down,
];

/// Keys to press, each with where the piece should be by then.
pub type KeyPlan = VecDeque<KeyAt<Pose>>;

/// A piece at the moment when a key is due.
#[derive(Clone, Copy)]
struct PieceInTime {
    piece: Falling,
    /// In fixed point.
    time: i64,
}

/// A place is explored only as it is when it is first reached, whatever its timers say.
#[derive(PartialEq, Eq, Hash)]
struct PlaceIdentity {
    letter: u8,
    pose: Pose,
    last_move: LastMove,
}

/// With the pose, where orientations are told apart.
type Ending = (Target, Option<Pose>);

/// Presses keys on a copy of the engine.
struct TimedKeys {
    engine: Engine,
    /// The time for a key, in fixed point.
    pace: i64,
    /// A piece's blocks may differ, so the same cells are another ending in another orientation.
    tells_facings_apart: bool,
}

impl TimedKeys {
    /// Where the other piece starts, if hold brings one that can be seen.
    fn after_hold(&mut self, start: &PieceInTime) -> Option<PieceInTime> {
        let other = self
            .engine
            .held_letter()
            .or(self.engine.preview_letters().next())?;
        if !self.engine.can_hold() || other == start.piece.letter || !self.engine.spawn(other) {
            return None;
        }
        let time = start.time + self.pace;
        if self.locks_before(time) {
            return None;
        }
        self.place_at(time)
    }

    /// Steps up to the frame that holds `time`, unless the piece locks on the way.
    fn locks_before(&mut self, time: i64) -> bool {
        let engine = &mut self.engine;
        while i64::from(engine.frame) < time / FRAME {
            if engine.perform_merged_keys() == Due::Lock || engine.step() == Due::Lock {
                return true;
            }
            engine.frame += 1;
        }
        false
    }

    fn place_at(&self, time: i64) -> Option<PieceInTime> {
        let Phase::Falling(mut piece) = self.engine.phase else {
            return None;
        };
        // How a piece got somewhere matters only if its spins count.
        if !self.engine.rules.counts_spins_of(piece.letter) {
            piece.last_move = LastMove::Straight;
        }
        Some(PieceInTime { piece, time })
    }

    /// What the piece would be if it locked now.
    fn target(&self) -> Option<Ending> {
        let (def, piece) = self.engine.falling()?;
        let target = Target {
            letter: piece.letter,
            cells: def.cells(piece.pose).collect(),
            spin: self.engine.spin(),
        };
        Some((target, self.tells_facings_apart.then_some(piece.pose)))
    }
}

impl Mover for TimedKeys {
    type Place = PieceInTime;
    type Identity = PlaceIdentity;
    type Ending = Ending;

    fn keys(&self) -> Vec<Action> {
        let keys = STEERING_KEYS.into_iter();
        keys.filter(|&key| self.engine.rules.allows(key)).collect()
    }

    fn press(&mut self, from: &PieceInTime, key: Action) -> AfterKey<PieceInTime, Ending> {
        self.engine.phase = Phase::Falling(from.piece);
        self.engine.frame = (from.time / FRAME) as u32;
        let next_key = from.time + self.pace;
        if self.engine.key(key, Stroke::Press) == Due::Lock || self.locks_before(next_key) {
            return self.target().map_or(AfterKey::Nowhere, AfterKey::Locked);
        }
        let place = self.place_at(next_key);
        place.map_or(AfterKey::Nowhere, AfterKey::At)
    }

    fn leave(&mut self, place: &PieceInTime) -> Option<Ending> {
        self.engine.phase = Phase::Falling(place.piece);
        if self.engine.grounded() {
            self.target()
        } else {
            None
        }
    }

    fn identity(PieceInTime { piece, .. }: &PieceInTime) -> PlaceIdentity {
        PlaceIdentity {
            letter: piece.letter,
            pose: piece.pose,
            last_move: piece.last_move,
        }
    }
}

/// The ways in which the falling piece can lock, and the one that hold would bring.
pub struct Steering {
    /// `None` between two pieces.
    exploration: Option<Exploration<TimedKeys>>,
    targets: Vec<Target>,
}

impl Steering {
    /// The next key is due at `time`, and then one every `pace`; both are in fixed point.
    pub fn explore(engine: &Engine, time: i64, pace: i64) -> Self {
        Self::search(engine, time, pace, false)
    }

    /// Likewise, with a target for each orientation that covers the same cells.
    pub fn explore_poses(engine: &Engine, time: i64, pace: i64) -> Self {
        Self::search(engine, time, pace, true)
    }

    fn search(engine: &Engine, time: i64, pace: i64, tells_facings_apart: bool) -> Self {
        let Some((_, &piece)) = engine.falling() else {
            return Self {
                exploration: None,
                targets: Vec::new(),
            };
        };
        let mut engine = engine.clone();
        engine.events = None;
        engine.moves = None;
        let mut mover = TimedKeys {
            engine,
            pace,
            tells_facings_apart,
        };
        let start = PieceInTime { piece, time };
        let mut exploration = Exploration::starting_at(start);
        if let Some(other) = mover.after_hold(&start) {
            exploration.open_with(Action::Hold, other);
        }
        exploration.run(&mut mover);
        Self {
            targets: exploration
                .endings()
                .iter()
                .map(|(target, _)| target.clone())
                .collect(),
            exploration: Some(exploration),
        }
    }

    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// In the order of the targets.
    pub fn candidates(&self) -> Vec<Candidate> {
        let candidate = |&(Target { letter, spin, .. }, pose): &Ending| {
            Some(Candidate {
                letter,
                pose: pose?,
                spin,
            })
        };
        let endings = self.exploration.iter().flat_map(Exploration::endings);
        endings.filter_map(candidate).collect()
    }

    /// The index of the wanted target. If that is no spin, a spin into the same cells will do.
    pub fn find(&self, wanted: &Target) -> Option<usize> {
        let exact = self.targets().iter().position(|target| target == wanted);
        if exact.is_some() || wanted.spin != Spin::None {
            return exact;
        }
        self.targets()
            .iter()
            .position(|target| target.letter == wanted.letter && target.cells == wanted.cells)
    }

    /// The first of these that can be reached, and its index among the targets.
    pub fn find_any<'a>(&self, wanted: &'a [Target]) -> Option<(&'a Target, usize)> {
        wanted.iter().find_map(|it| Some((it, self.find(it)?)))
    }

    /// `target` is an index.
    pub fn keys_to(&self, target: usize) -> KeyPlan {
        let Some(exploration) = &self.exploration else {
            return KeyPlan::new();
        };
        let step = |at: KeyAt<PieceInTime>| KeyAt {
            place: at.place.piece.pose,
            key: at.key,
        };
        exploration.path(target).into_iter().map(step).collect()
    }
}
