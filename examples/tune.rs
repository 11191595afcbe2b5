//! Tunes the bot's weights for one strategy by self-play, and prints them for `src/bot/weights.rs`.
//!
//!     cargo run --release --example tune -- spins|quads|careful SECONDS
//!
//! Each generation tries random changes in mirrored pairs on the same seeds, and moves towards the
//! better of each pair. Seeds start at a million, well clear of those that the benchmark uses.

use std::time::{Duration, Instant};

use moonstack::internals::{self, Strategy, WeightSet, Weights};
use moonstack::{Catalog, Error, Game, Plan};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

const USAGE: &str = "usage: tune spins|quads|careful SECONDS";
const PAIRS_A_GENERATION: usize = 12;
const FIRST_SEED: u64 = 1_000_000;
const SEARCH_WIDTH: usize = 12;
const ROWS_AN_ATTACK: u32 = 3;
/// A weight is changed by this share of itself, and by a little more so that it can leave 0.
const RELATIVE_CHANGE: f32 = 0.25;
const LEAST_CHANGE: f32 = 0.3;

/// A game that the bot is tried in.
struct Exercise {
    mode: &'static str,
    rules: &'static str,
    options: &'static [(&'static str, u32)],
    /// Without one, keys take no time.
    difficulty: Option<u32>,
    pieces: u32,
    pieces_between_attacks: Option<u32>,
    score: fn(&Game) -> i64,
}

const ATTACKING_WITH_SPINS: Exercise = Exercise {
    mode: "constant-level",
    rules: "modern",
    options: &[],
    difficulty: None,
    pieces: 350,
    pieces_between_attacks: Some(150),
    score: |game| internals::rows_sent(game).into(),
};

const ATTACKING_WITH_QUADS: Exercise = Exercise {
    rules: "classic",
    ..ATTACKING_WITH_SPINS
};

const DIGGING: Exercise = Exercise {
    mode: "garbage-heap",
    rules: "classic",
    options: &[("level", 15), ("height", 12)],
    difficulty: Some(22),
    pieces: 99,
    pieces_between_attacks: None,
    score: |game| {
        let blocks_left = game.board().concat().matches(|cell| cell != '.').count();
        2 * game.lines() - blocks_left as i64 / 4
    },
};

const KEEPING_UP: Exercise = Exercise {
    mode: "constant-level",
    rules: "classic",
    options: &[("level", 29)],
    difficulty: Some(19),
    pieces: 200,
    pieces_between_attacks: Some(25),
    score: |game| game.lines() / 2,
};

const WITHOUT_TURNING: Exercise = Exercise {
    mode: "no-rotation",
    rules: "classic",
    options: &[],
    difficulty: None,
    pieces: 100,
    pieces_between_attacks: None,
    score: Game::lines,
};

impl Exercise {
    /// Plays until the game ends or enough pieces are down, and gives the score.
    fn play(&self, weights: Weights, seed: u64) -> Result<i64, Error> {
        let mut plan = Plan::new(&Catalog::built_in(), self.mode, self.rules)?.with_seed(seed);
        for (id, value) in self.options {
            plan = plan.with_option(id, value)?;
        }
        let mut game = plan.start()?;
        let mut bot = internals::bot(self.difficulty, weights, SEARCH_WIDTH);
        let mut attacks = 0;
        while game.is_running() && internals::pieces_placed(&game) < self.pieces {
            if let Some(gap) = self.pieces_between_attacks
                && internals::pieces_placed(&game) / gap > attacks
            {
                attacks += 1;
                internals::attack(&mut game, ROWS_AN_ATTACK);
            }
            bot.act(&mut game);
            game.step();
        }
        Ok((self.score)(&game))
    }
}

/// A change, and how the bot did with it and with its opposite.
struct Experiment {
    change: WeightSet,
    fitness_with: f32,
    fitness_against: f32,
}

impl Experiment {
    fn gain(&self) -> f32 {
        self.fitness_with - self.fitness_against
    }
}

/// With so many times the change added.
fn changed(mut set: WeightSet, mut change: WeightSet, times: f32) -> WeightSet {
    for (weight, change) in set.iter_mut().zip(change.iter_mut()) {
        *weight += times * *change;
    }
    set
}

struct Tuner {
    strategy: Strategy,
    set: WeightSet,
    random: Pcg32,
    seed: u64,
}

impl Tuner {
    fn fitness(&self, set: WeightSet) -> Result<f32, Error> {
        let exercises: &[Exercise] = match self.strategy {
            Strategy::Spins => &[ATTACKING_WITH_SPINS],
            Strategy::Quads => &[ATTACKING_WITH_QUADS],
            Strategy::Careful => &[DIGGING, KEEPING_UP, WITHOUT_TURNING],
        };
        let weights = Weights::TUNED.with(self.strategy, set);
        let mut score = 0;
        for exercise in exercises {
            score += exercise.play(weights, self.seed)?;
        }
        Ok(score as f32)
    }

    fn experiment(&mut self) -> Result<Experiment, Error> {
        self.seed += 1;
        let mut change = self.set;
        for weight in change.iter_mut() {
            let size = RELATIVE_CHANGE * weight.abs() + LEAST_CHANGE;
            let goes_up = self.random.next_u32().is_multiple_of(2);
            *weight = if goes_up { size } else { -size };
        }
        Ok(Experiment {
            change,
            fitness_with: self.fitness(changed(self.set, change, 1.0))?,
            fitness_against: self.fitness(changed(self.set, change, -1.0))?,
        })
    }

    /// Improves the set, and tells the mean fitness of those that were tried.
    fn generation(&mut self) -> Result<f32, Error> {
        let mut experiments = Vec::new();
        for _ in 0..PAIRS_A_GENERATION {
            experiments.push(self.experiment()?);
        }
        let pairs = PAIRS_A_GENERATION as f32;
        let mean = |of: fn(&Experiment) -> f32| experiments.iter().map(of).sum::<f32>() / pairs;
        let usual_gain = mean(|tried| tried.gain().powi(2)).sqrt().max(1.0);
        for tried in &experiments {
            self.set = changed(self.set, tried.change, tried.gain() / usual_gain / pairs);
        }
        Ok(mean(|tried| {
            tried.fitness_with.midpoint(tried.fitness_against)
        }))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [name, seconds] = &arguments[..] else {
        return Err(USAGE.into());
    };
    let strategy = match name.as_str() {
        "spins" => Strategy::Spins,
        "quads" => Strategy::Quads,
        "careful" => Strategy::Careful,
        _ => return Err(USAGE.into()),
    };
    let end = Instant::now() + Duration::from_secs(seconds.parse()?);
    let mut tuner = Tuner {
        strategy,
        set: *Weights::TUNED.of(strategy),
        random: Pcg32::new(FIRST_SEED, 0),
        seed: FIRST_SEED,
    };
    while Instant::now() < end {
        let fitness = tuner.generation()?;
        println!("{fitness:.1} {:.2?}", tuner.set);
    }
    Ok(())
}
