//! Thinking on another thread.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

use super::model::Model;
use super::search::{Effort, Placement, Position};

struct Job {
    number: u64,
    model: Arc<Model>,
    position: Position,
}

#[derive(Default)]
struct Shared {
    /// The number of the job that is wanted.
    wanted: AtomicU64,
    answer: Mutex<Option<(u64, Placement)>>,
}

/// Searches ever more widely until it is given something else, so there is soon an answer and then better ones.
pub struct Thinker {
    jobs: Sender<Job>,
    shared: Arc<Shared>,
    position: Option<Position>,
}

impl Thinker {
    pub fn start(widest: usize) -> Self {
        let ((jobs, inbox), shared) = (mpsc::channel::<Job>(), Arc::<Shared>::default());
        let theirs = shared.clone();
        std::thread::spawn(move || inbox.iter().for_each(|job| job.work(&theirs, widest)));
        Self {
            jobs,
            shared,
            position: None,
        }
    }

    pub fn think_about(&mut self, model: Arc<Model>, position: Position) {
        let number = self.shared.wanted.fetch_add(1, Ordering::Relaxed) + 1;
        self.position = Some(position.clone());
        let _ = self.jobs.send(Job {
            number,
            model,
            position,
        });
    }

    /// The best so far, if the game has gone as was foreseen. This never waits, and ends the thinking.
    pub fn answer(&mut self, position: &Position) -> Option<Placement> {
        let wanted = self.shared.wanted.fetch_add(1, Ordering::Relaxed);
        self.position
            .take()
            .filter(|foreseen| position.follows(foreseen))?;
        let (number, placement) = self.shared.answer.lock().ok()?.take()?;
        (number == wanted).then_some(placement)
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.shared.wanted.fetch_add(1, Ordering::Relaxed);
    }
}

impl Job {
    fn work(&self, shared: &Shared, widest: usize) {
        let is_called_off = || shared.wanted.load(Ordering::Relaxed) != self.number;
        let choices = self.position.placements(&self.model);
        for width in std::iter::successors(Some(widest), |width| (*width > 40).then_some(width / 3))
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
        {
            let best =
                self.position
                    .best(&self.model, &choices, Effort::Width(width), &is_called_off);
            match (best, shared.answer.lock()) {
                (Some(best), Ok(mut answer)) if !is_called_off() => {
                    *answer = Some((self.number, choices[best].clone()))
                }
                _ => return,
            }
        }
    }
}
