//! Tunes one of the bot's three sets of weights by self-play, and prints it for `src/bot/weights.rs`.
//!
//!     cargo run --release --example tune -- spins|quads|careful SECONDS
//!
//! Each generation tries random changes in mirrored pairs on the same seeds, and moves towards the better
//! of each pair. Seeds start at a million, well clear of those that the benchmark uses.

use std::time::{Duration, Instant};

use moonstack::internals::{self, Weights};
use moonstack::{Catalog, Error, Game, Plan};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

const PAIRS: usize = 12;
const FIRST_SEED: u64 = 1_000_000;
const WIDTH: usize = 12;

/// Plays until the game ends or enough pieces are down, under attack every so many pieces.
fn play(
    plan: &Plan,
    weights: [Weights; 3],
    difficulty: Option<u32>,
    pieces: u32,
    attacked_every: u32,
) -> Result<Game, Error> {
    let (mut game, mut bot, mut attacks) =
        (plan.start()?, internals::bot(difficulty, weights, WIDTH), 0);
    while game.is_running() && internals::pieces_and_attack(&game).0 < pieces {
        if internals::pieces_and_attack(&game).0 / attacked_every > attacks {
            attacks += 1;
            internals::attack(&mut game, 3);
        }
        bot.act(&mut game);
        game.step();
    }
    Ok(game)
}

fn fitness(set: usize, weights: [Weights; 3], seed: u64) -> Result<f32, Error> {
    let plan = |mode, rules, options: &[(&str, u32)]| {
        let plan = Plan::new(&Catalog::built_in(), mode, rules)?.with_seed(seed);
        options
            .iter()
            .try_fold(plan, |plan, (id, value)| plan.with_option(id, value))
    };
    if set < 2 {
        let game = play(
            &plan("constant-level", ["modern", "classic"][set], &[])?,
            weights,
            None,
            350,
            150,
        )?;
        return Ok(internals::pieces_and_attack(&game).1 as f32);
    }
    let heap = play(
        &plan("garbage-heap", "classic", &[("level", 15), ("height", 12)])?,
        weights,
        Some(22),
        99,
        u32::MAX,
    )?;
    let fast = play(
        &plan("constant-level", "classic", &[("level", 29)])?,
        weights,
        Some(19),
        200,
        25,
    )?;
    let stiff = play(
        &plan("no-rotation", "classic", &[])?,
        weights,
        None,
        100,
        u32::MAX,
    )?;
    let blocks_left = heap.board().concat().matches(|cell| cell != '.').count() as i64;
    Ok((2 * heap.lines() - blocks_left / 4 + fast.lines() / 2 + stiff.lines()) as f32)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [name, seconds] = &arguments[..] else {
        return Err("usage: tune spins|quads|careful SECONDS".into());
    };
    let set = ["spins", "quads", "careful"]
        .iter()
        .position(|known| known == name)
        .ok_or("no such set of weights")?;
    let (end, mut weights) = (
        Instant::now() + Duration::from_secs(seconds.parse()?),
        Weights::TUNED,
    );
    let (mut random, mut seed) = (Pcg32::new(FIRST_SEED, 0), FIRST_SEED);
    while Instant::now() < end {
        let (mut trials, mut total) = (Vec::new(), 0.0);
        for _ in 0..PAIRS {
            seed += 1;
            let change = weights[set].0.map(|weight| {
                (0.25 * weight.abs() + 0.3)
                    * if random.next_u32() % 2 == 0 {
                        1.0
                    } else {
                        -1.0
                    }
            });
            let changed = |sign: f32| {
                let mut changed = weights;
                changed[set]
                    .0
                    .iter_mut()
                    .zip(change)
                    .for_each(|(weight, change)| *weight += sign * change);
                fitness(set, changed, seed)
            };
            let (up, down) = (changed(1.0)?, changed(-1.0)?);
            total += up + down;
            trials.push((change, up - down));
        }
        let spread = (trials.iter().map(|trial| trial.1 * trial.1).sum::<f32>() / PAIRS as f32)
            .sqrt()
            .max(1.0);
        for (change, gain) in trials {
            weights[set]
                .0
                .iter_mut()
                .zip(change)
                .for_each(|(weight, change)| *weight += change * gain / spread / PAIRS as f32);
        }
        println!("{:.1} {:.2?}", total / (2 * PAIRS) as f32, weights[set].0);
    }
    Ok(())
}
