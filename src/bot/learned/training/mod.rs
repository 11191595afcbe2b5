//! Training a network by self-play.
//!
//! A network's value for a stack should be what a search from there comes to: the rows that a few
//! fresh pieces earn, and its own value for the stack that they leave. A `walk` makes such lessons,
//! and the `learner` fits the weights to the latest of them, round after round.

mod learner;
mod walk;

use std::collections::VecDeque;
use std::sync::Arc;

use learner::Learner;
pub use walk::{Course, Skill};
use walk::{Lesson, Walk};

use super::Network;
use crate::bot::model::Model;
use crate::engine::Random;

const LESSONS_A_ROUND: usize = 100;
/// Each is learned from about so many times.
const REPETITIONS: usize = 8;
/// Lessons go stale as the network improves, so only one in so many is kept: the latest.
const SHARE_KEPT: usize = 3;
const FEWEST_KEPT: usize = 2000;

pub struct Trainer {
    model: Model,
    skill: Skill,
    learner: Learner,
    /// One for each thread.
    walks: Vec<Walk>,
    lessons: VecDeque<Lesson>,
    made: usize,
    random: Random,
}

impl Trainer {
    /// It goes on from the weights in `file`, if that is a network.
    pub fn new(model: Model, skill: Skill, file: &[u8], threads: usize, seed: u64) -> Self {
        let mut random = Random::new(seed, 0);
        let start = Network::from_bytes(file);
        Self {
            learner: start.map_or_else(|| Learner::untaught(&mut random), |it| Learner::of(&it)),
            walks: (1..=threads as u64)
                .map(|number| Walk::new(&model, skill, seed + number))
                .collect(),
            model,
            skill,
            lessons: VecDeque::new(),
            made: 0,
            random,
        }
    }

    /// `rate` is how far a weight moves for one lesson.
    pub fn round(&mut self, course: Course, rate: f32) {
        let network = Some(Arc::new(self.learner.network()));
        match self.skill {
            Skill::Battle => self.model.for_battle = network,
            Skill::Digging => self.model.for_digging = network,
        }
        let fresh = self.walk_on(course);
        let repetitions = REPETITIONS * fresh.len();
        self.made += fresh.len();
        self.lessons.extend(fresh);
        let kept = FEWEST_KEPT.max(self.made / SHARE_KEPT);
        self.lessons
            .drain(..self.lessons.len().saturating_sub(kept));
        for _ in 0..repetitions {
            let lesson = &self.lessons[self.random.index(self.lessons.len())];
            self.learner.learn(lesson, self.random.index(2) == 0, rate);
        }
        self.learner.take_average();
    }

    fn walk_on(&mut self, course: Course) -> Vec<Lesson> {
        let model = &self.model;
        let teach = |walk: &mut Walk| {
            Vec::from_iter((0..LESSONS_A_ROUND).map(|_| walk.step(model, course)))
        };
        std::thread::scope(|scope| {
            let threads = Vec::from_iter(
                self.walks
                    .iter_mut()
                    .map(|walk| scope.spawn(move || teach(walk))),
            );
            threads
                .into_iter()
                .flat_map(|it| it.join().unwrap_or_default())
                .collect()
        })
    }

    /// How the walks have gone since the last report.
    pub fn report(&mut self) -> String {
        let totals = Vec::from_iter(
            self.walks
                .iter_mut()
                .map(|walk| std::mem::take(&mut walk.totals)),
        );
        let sum = |figure: fn(&walk::Totals) -> f32| totals.iter().map(figure).sum::<f32>();
        let (pieces, steps) = (sum(|it| it.pieces), sum(|it| it.steps));
        format!(
            "{} lessons: {:.3} rows a piece, {:.0} pieces a life, mean value {:.1}",
            self.made,
            sum(|it| it.rows) / pieces,
            pieces / sum(|it| it.deaths).max(1.0),
            sum(|it| it.values) / steps
        )
    }

    pub fn file(&self) -> Vec<u8> {
        let network = self.learner.network();
        let weights = network.rows.iter().flat_map(|row| row.0);
        weights.flat_map(i16::to_le_bytes).collect()
    }
}
