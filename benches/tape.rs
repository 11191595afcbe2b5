//! How fast a recorded game plays back, Lua hooks included, and how long the longest seek in an hour takes.
//!
//! The recordings are the bot's, from `moonstack sim --record`.

use std::time::{Duration, Instant};

use moonstack::{Error, Replay, internals};

const RUNS: usize = 21;

fn recording(name: &str) -> Result<Replay, Error> {
    Replay::open(format!(
        "{}/benches/data/{name}.replay",
        env!("CARGO_MANIFEST_DIR")
    ))
}

fn main() -> Result<(), Error> {
    for name in ["classic", "modern"] {
        let replay = recording(&format!("marathon-{name}"))?;
        let mut seconds = Vec::new();
        let game = replay.play()?.remove(0);
        for _ in 0..RUNS {
            let start = Instant::now();
            replay.play()?;
            seconds.push(start.elapsed().as_secs_f64());
        }
        seconds.sort_by(f64::total_cmp);
        let (frames, median) = (f64::from(game.frame()), seconds[RUNS / 2]);
        println!(
            "marathon, {name}: {frames} frames and {} lines in {:.1} ms, {:.1} million frames a second",
            game.lines(),
            median * 1e3,
            frames / median / 1e6
        );
    }
    let replay = recording("hour")?;
    let (end, mut longest, mut start) = (replay.play()?[0].frame(), Duration::ZERO, Instant::now());
    // A step back from the end plays the whole tape again.
    internals::seek(
        replay,
        &[0, end, end - 1, end - 2, end - 3, end - 4],
        || {
            longest = longest.max(std::mem::replace(&mut start, Instant::now()).elapsed());
        },
    )?;
    println!(
        "longest seek in {end} frames: {:.0} ms",
        longest.as_secs_f64() * 1e3
    );
    Ok(())
}
