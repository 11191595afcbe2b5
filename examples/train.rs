//! Trains one of the bot's networks by self-play. docs/bot.md has the recipe.
//!
//!     train battle|digging FILE ROUNDS PIECES WIDTH RATE LAST_RATE
//!
//! It goes on from FILE if that is a network, and writes it as it goes. A step of the training
//! looks so many PIECES ahead, keeping WIDTH lines. The rate falls smoothly to the last.

use std::error::Error;

use moonstack::internals::{Course, Model, Skill, Trainer};
use moonstack::{Catalog, Plan};

const USAGE: &str = "usage: train battle|digging FILE ROUNDS PIECES WIDTH RATE LAST_RATE";
const ROUNDS_A_REPORT: u32 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [skill, file, rounds, pieces, width, rate, last_rate] = &arguments[..] else {
        return Err(USAGE.into());
    };
    let skill = match skill.as_str() {
        "battle" => Skill::Battle,
        "digging" => Skill::Digging,
        _ => return Err(USAGE.into()),
    };
    let course = Course {
        pieces: pieces.parse()?,
        width: width.parse()?,
    };
    let (rounds, rate, last_rate): (u32, f32, f32) =
        (rounds.parse()?, rate.parse()?, last_rate.parse()?);
    let game = Plan::new(&Catalog::built_in(), "versus", "modern")?.start()?;
    let start = std::fs::read(file).unwrap_or_default();
    let threads = std::thread::available_parallelism()?.get();
    // Each stage of a training gets other pieces than the one before.
    let seed = start.iter().map(|&byte| u64::from(byte)).sum();
    let mut trainer = Trainer::new(Model::unhurried(&game), skill, &start, threads, seed);
    for round in 1..=rounds {
        trainer.round(
            course,
            rate * (last_rate / rate).powf(round as f32 / rounds as f32),
        );
        if round % ROUNDS_A_REPORT == 0 || round == rounds {
            println!("{}", trainer.report());
            std::fs::write(file, trainer.file())?;
        }
    }
    Ok(())
}
