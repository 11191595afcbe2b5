//! A network's weights as fractions, and the steps that improve them.

use super::walk::Lesson;
use crate::bot::learned::features::{FEATURES, Facts, Situation};
use crate::bot::learned::network::{Network, ONE, Row, UNITS};
use crate::engine::Random;

/// A lesson's stacks share their luck, so the error that they have in common says less.
const TRUST_IN_COMMON_ERROR: f32 = 0.2;
/// In rows. A death is not to shake the weights about.
const LARGEST_ERROR: f32 = 12.0;
/// How much of its usual gradient a row remembers from step to step.
const MEMORY: f32 = 0.998;
/// It keeps a rare fact from being fitted to its few lessons.
const LEAST_GRADIENT: f32 = 0.02;
const OUTPUT_RATE: f32 = 0.2;
const FIRST_SPREAD: f32 = 0.03;
const FIRST_OUTPUT: f32 = 0.25;
/// How far the average moves towards the weights each time that it is taken.
const AVERAGING: f32 = 0.1;

type Weights = [f32; UNITS];

pub struct Learner {
    /// As a network has them.
    rows: Vec<Weights>,
    /// Of their latest values. A search would seek out the noise that single steps leave.
    average: Vec<Weights>,
    /// For each row, the mean square of its latest gradients.
    usual: Vec<f32>,
}

/// A situation, as it has gone through the network.
struct Pass {
    facts: Facts,
    units: Weights,
    error: f32,
}

impl Learner {
    pub fn untaught(random: &mut Random) -> Self {
        let mut small = |_| FIRST_SPREAD * (2.0 * random.fraction() as f32 - 1.0);
        let mut rows = Vec::from_iter((0..FEATURES).map(|_| std::array::from_fn(&mut small)));
        rows.push(std::array::from_fn(|unit| {
            FIRST_OUTPUT * [1.0, -1.0][unit % 2]
        }));
        Self::with(rows)
    }

    pub fn of(network: &Network) -> Self {
        let fractions = |row: &Row| row.0.map(|weight| f32::from(weight) / ONE);
        Self::with(network.rows.iter().map(fractions).collect())
    }

    fn with(rows: Vec<Weights>) -> Self {
        Self {
            usual: vec![1.0; rows.len()],
            average: rows.clone(),
            rows,
        }
    }

    pub fn take_average(&mut self) {
        let averages = self.average.as_flattened_mut().iter_mut();
        for (average, weight) in averages.zip(self.rows.as_flattened()) {
            *average += AVERAGING * (weight - *average);
        }
    }

    pub fn network(&self) -> Network {
        let mut rows = Box::new([Row([0; UNITS]); FEATURES + 1]);
        for (row, weights) in rows.iter_mut().zip(&self.average) {
            row.0 = weights.map(|weight| (weight * ONE + 0.5f32.copysign(weight)) as i16);
        }
        Network { rows }
    }

    pub fn learn(&mut self, lesson: &Lesson, is_mirrored: bool, rate: f32) {
        let passes = lesson.map(|(situation, value)| {
            self.pass(
                if is_mirrored {
                    mirrored(situation)
                } else {
                    situation
                },
                value,
            )
        });
        let common = passes.iter().map(|it| it.error).sum::<f32>() / passes.len() as f32;
        for pass in &passes {
            let error = pass.error - (1.0 - TRUST_IN_COMMON_ERROR) * common;
            self.correct(pass, error.clamp(-LARGEST_ERROR, LARGEST_ERROR), rate);
        }
    }

    fn pass(&self, situation: Situation, value: f32) -> Pass {
        let (facts, mut units) = (situation.facts(), [0.0; UNITS]);
        for &fact in facts.as_slice() {
            add_to(&mut units, &self.rows[usize::from(fact)], 1.0);
        }
        let units = units.map(|unit| unit.max(0.0));
        Pass {
            error: dot(&units, &self.rows[FEATURES]) - value,
            facts,
            units,
        }
    }

    fn correct(&mut self, pass: &Pass, error: f32, rate: f32) {
        let output = &self.rows[FEATURES];
        let through = std::array::from_fn(|unit| {
            if pass.units[unit] > 0.0 {
                output[unit]
            } else {
                0.0
            }
        });
        self.step(pass.facts.as_slice(), &through, error, rate);
        self.step(&[FEATURES as u16], &pass.units, error, OUTPUT_RATE * rate);
    }

    /// Each row moves by about `rate`, whatever the size of its gradients.
    fn step(&mut self, rows: &[u16], slope: &Weights, error: f32, rate: f32) {
        let square = error * error * dot(slope, slope) / UNITS as f32;
        for row in rows.iter().copied().map(usize::from) {
            let usual = &mut self.usual[row];
            *usual = MEMORY * *usual + (1.0 - MEMORY) * square;
            add_to(
                &mut self.rows[row],
                slope,
                -rate * error / (usual.sqrt() + LEAST_GRADIENT),
            );
        }
    }
}

fn add_to(sums: &mut Weights, other: &Weights, times: f32) {
    for (sum, weight) in sums.iter_mut().zip(other) {
        *sum += times * weight;
    }
}

fn dot(one: &Weights, other: &Weights) -> f32 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

fn mirrored(mut situation: Situation) -> Situation {
    situation.stack.mirror();
    situation.spare = situation.spare.map(|letter| match letter {
        b'S' => b'Z',
        b'Z' => b'S',
        b'L' => b'J',
        b'J' => b'L',
        other => other,
    });
    situation
}
