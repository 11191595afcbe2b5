//! What the falling piece can really reach at the bot's pace, found by running a copy of the engine.

use std::collections::{HashSet, VecDeque};

use super::search::Placement;
use crate::engine::{Action, Due, Engine, FRAME, Falling, Phase, Pose, Spin, Stroke};

/// Drops come last, so that of two equally short ways the one that steers first is found.
const KEYS: [Action; 9] = [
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

/// A key, and where the piece should be when it is pressed.
pub type Step = (Pose, Action);

struct State {
    piece: Falling,
    /// When the next key is due, in fixed point.
    time: i64,
    /// The state before, and the key that led here from it.
    came_from: Option<(usize, Action)>,
}

#[derive(Default)]
pub struct Steering {
    states: Vec<State>,
    pub placements: Vec<Placement>,
    /// For each placement: the last state, and the key that locks it unless waiting does.
    endings: Vec<(usize, Option<Action>)>,
    found: HashSet<Placement>,
}

impl Steering {
    /// The next key is due at `time`, and then one every `pace`; both are in fixed point.
    pub fn explore(engine: &Engine, time: i64, pace: i64) -> Self {
        let (mut this, mut spare) = (Self::default(), engine.clone());
        spare.events = None;
        let Some((_, &piece)) = engine.falling() else {
            return this;
        };
        this.states.push(State {
            piece,
            time,
            came_from: None,
        });
        let swapped = this.after_hold(&mut spare, pace);
        let mut seen = HashSet::from([(piece.letter, piece.pose, piece.turned)]);
        let mut open: VecDeque<usize> = [0].into_iter().chain(swapped).collect();
        while let Some(index) = open.pop_front() {
            for key in KEYS.into_iter().filter(|&key| engine.rules.allows(key)) {
                match this.try_key(&mut spare, index, key, pace) {
                    (true, _) => this.record(&spare, index, Some(key)),
                    (_, Some(state)) if seen.insert(identity(&state.piece, &spare)) => {
                        open.push_back(this.states.len());
                        this.states.push(state);
                    }
                    _ => {}
                }
            }
            spare.phase = Phase::Falling(this.states[index].piece);
            if spare.grounded() {
                this.record(&spare, index, None);
            }
        }
        this
    }

    /// The state in which the other piece starts, if hold brings one that can be seen.
    fn after_hold(&mut self, spare: &mut Engine, pace: i64) -> Option<usize> {
        let (current, other) = (
            self.states[0].piece.letter,
            spare.held.or(spare.previews().next())?,
        );
        if !spare.can_hold() || other == current || !spare.spawn(other) {
            return None;
        }
        let time = self.states[0].time + pace;
        let locked = run_to(spare, time);
        self.states.push(State {
            piece: *spare.falling().filter(|_| !locked)?.1,
            time,
            came_from: Some((0, Action::Hold)),
        });
        Some(1)
    }

    /// Whether the piece locks before the key after this one is due, and otherwise the state then.
    fn try_key(
        &self,
        spare: &mut Engine,
        index: usize,
        key: Action,
        pace: i64,
    ) -> (bool, Option<State>) {
        let from = &self.states[index];
        (spare.phase, spare.frame) = (Phase::Falling(from.piece), (from.time / FRAME) as u32);
        let time = from.time + pace;
        let locked = spare.key(key, Stroke::Press) == Due::Lock || run_to(spare, time);
        (
            locked,
            spare.falling().map(|(_, &piece)| State {
                piece,
                time,
                came_from: Some((index, key)),
            }),
        )
    }

    fn record(&mut self, spare: &Engine, index: usize, key: Option<Action>) {
        let Some((def, piece)) = spare.falling() else {
            return;
        };
        let placement = Placement {
            letter: piece.letter,
            cells: def.cells(piece.pose).collect(),
            spin: spare.spin(),
        };
        if self.found.insert(placement.clone()) {
            self.placements.push(placement);
            self.endings.push((index, key));
        }
    }

    /// A placement that is the wanted one, or failing that covers the same cells without its spin.
    pub fn find(&self, wanted: &Placement) -> Option<usize> {
        let is_near = |other: &Placement| {
            wanted.spin == Spin::None
                && (other.letter, &other.cells) == (wanted.letter, &wanted.cells)
        };
        self.placements
            .iter()
            .position(|other| other == wanted)
            .or_else(|| self.placements.iter().position(is_near))
    }

    pub fn steps(&self, placement: usize) -> VecDeque<Step> {
        let (mut index, last) = self.endings[placement];
        let mut steps: VecDeque<Step> = last
            .map(|key| (self.states[index].piece.pose, key))
            .into_iter()
            .collect();
        while let Some((before, key)) = self.states[index].came_from {
            steps.push_front((self.states[before].piece.pose, key));
            index = before;
        }
        steps
    }
}

/// How a piece got somewhere matters only if its spins count.
fn identity(piece: &Falling, engine: &Engine) -> (u8, Pose, Option<bool>) {
    (
        piece.letter,
        piece.pose,
        piece
            .turned
            .filter(|_| engine.rules.counts_spins_of(piece.letter)),
    )
}

/// Steps up to the frame that holds `time`. True if the piece locks on the way.
fn run_to(engine: &mut Engine, time: i64) -> bool {
    while i64::from(engine.frame) < time / FRAME {
        if engine.perform_merged_keys() == Due::Lock || engine.step() == Due::Lock {
            return true;
        }
        engine.frame += 1;
    }
    false
}
