//! How fast a recorded Marathon plays back, Lua hooks included.

use std::time::Instant;

use moonstack::{Error, Replay};

const RUNS: usize = 21;

fn main() -> Result<(), Error> {
    for name in ["classic", "modern"] {
        let replay = Replay::open(format!("{}/benches/data/marathon-{name}.replay", env!("CARGO_MANIFEST_DIR")))?;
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
    Ok(())
}
