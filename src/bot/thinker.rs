//! Thinking on another thread.
//!
//! As soon as a move is chosen, a [`Thinker`] is told to `think_about` the position that it will
//! lead to. When the next piece appears, `answer` takes whatever has been found by then.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

use super::model::Model;
use super::position::{Position, Target};
use super::search::Effort;

/// The first search of a position is no wider than this.
const WIDEST_FIRST_SEARCH: usize = 40;
/// Each is this many times as wide as the one before.
const WIDENING: usize = 3;

struct Problem {
    number: u64,
    model: Arc<Model>,
    position: Position,
}

struct Solution {
    /// That of its problem.
    number: u64,
    target: Target,
}

/// What the two threads share.
#[derive(Default)]
struct Shared {
    /// The number of the problem that is wanted.
    wanted: AtomicU64,
    best_so_far: Mutex<Option<Solution>>,
}

impl Shared {
    /// Calls off the problem in hand, and tells its number.
    fn move_on(&self) -> u64 {
        self.wanted.fetch_add(1, Ordering::Relaxed)
    }
}

/// Searches ever more widely, so that there is soon an answer and then better ones.
pub struct Thinker {
    problems: Sender<Problem>,
    shared: Arc<Shared>,
    /// What it is thinking about.
    foreseen: Option<Position>,
}

impl Thinker {
    /// The thread ends when this is dropped.
    pub fn start(widest: usize) -> Self {
        let (problems, to_solve) = mpsc::channel::<Problem>();
        let shared = Arc::<Shared>::default();
        let for_thread = shared.clone();
        std::thread::spawn(move || {
            for problem in to_solve {
                problem.solve(&for_thread, widest);
            }
        });
        Self {
            problems,
            shared,
            foreseen: None,
        }
    }

    pub fn think_about(&mut self, model: Arc<Model>, position: Position) {
        let number = self.shared.move_on() + 1;
        self.foreseen = Some(position.clone());
        // Without the thread there is no answer, which callers have to allow for anyway.
        let _ = self.problems.send(Problem {
            number,
            model,
            position,
        });
    }

    /// The best so far, if the game has gone as foreseen. This never waits, and ends the thinking.
    pub fn answer(&mut self, position: &Position) -> Option<Target> {
        let number = self.shared.move_on();
        let foreseen = self.foreseen.take()?;
        if !position.follows(&foreseen) {
            return None;
        }
        let solution = self.shared.best_so_far.lock().ok()?.take()?;
        (solution.number == number).then_some(solution.target)
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.shared.move_on();
    }
}

impl Problem {
    fn solve(&self, shared: &Shared, widest: usize) {
        let is_called_off = || shared.wanted.load(Ordering::Relaxed) != self.number;
        let targets = self.position.targets(&self.model);
        for width in widths_up_to(widest) {
            let effort = Effort::Width(width);
            let Some(best) = self
                .position
                .best(&self.model, &targets, effort, &is_called_off)
            else {
                return;
            };
            let Ok(mut best_so_far) = shared.best_so_far.lock() else {
                return;
            };
            if is_called_off() {
                return;
            }
            *best_so_far = Some(Solution {
                number: self.number,
                target: targets[best].clone(),
            });
        }
    }
}

fn widths_up_to(widest: usize) -> Vec<usize> {
    let narrower = |&width: &usize| (width > WIDEST_FIRST_SEARCH).then_some(width / WIDENING);
    let mut widths = Vec::from_iter(std::iter::successors(Some(widest), narrower));
    widths.reverse();
    widths
}
