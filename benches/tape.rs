//! How fast a recorded game plays back, Lua hooks included, and how long the longest seek in an
//! hour takes. Run it with `cargo bench --bench tape`.
//!
//! The recordings are the bot's, from `moonstack sim --record`.

use std::time::{Duration, Instant};

use moonstack::{Error, Replay, internals};

const RUNS: usize = 21;

fn main() -> Result<(), Error> {
    time_playback("classic")?;
    time_playback("modern")?;
    time_seeking()
}

fn recording(name: &str) -> Result<Replay, Error> {
    let project = env!("CARGO_MANIFEST_DIR");
    Replay::open(format!("{project}/benches/data/{name}.replay"))
}

fn time_playback(rules: &str) -> Result<(), Error> {
    let replay = recording(&format!("marathon-{rules}"))?;
    let game = replay.play()?.remove(0);
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        replay.play()?;
        times.push(start.elapsed());
    }
    times.sort();
    let seconds = times[RUNS / 2].as_secs_f64();
    let frames = f64::from(game.frame());
    println!(
        "marathon, {rules}: {frames} frames and {} lines in {:.1} ms, \
         {:.1} million frames a second",
        game.lines(),
        seconds * 1e3,
        frames / seconds / 1e6
    );
    Ok(())
}

fn time_seeking() -> Result<(), Error> {
    let replay = recording("hour")?;
    let end = replay.play()?[0].frame();
    // A step back from the end plays the whole tape again.
    let frames = [0, end, end - 1, end - 2, end - 3, end - 4];
    let mut longest = Duration::ZERO;
    let mut start = Instant::now();
    internals::seek(replay, &frames, || {
        longest = longest.max(start.elapsed());
        start = Instant::now();
    })?;
    let milliseconds = longest.as_secs_f64() * 1e3;
    println!("longest seek in {end} frames: {milliseconds:.0} ms");
    Ok(())
}
