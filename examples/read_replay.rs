//! Plays a replay to its end, and prints how each player did.
//!
//!     cargo run --example read_replay -- tests/compatibility/v1/marathon.replay

use moonstack::Replay;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: read_replay FILE")?;
    let replay = Replay::open(path)?;
    println!("{} under {}", replay.mode(), replay.rules());
    for game in replay.play()? {
        println!(
            "{:?}: {} points, {} lines, checksum {}",
            game.outcome(),
            game.score(),
            game.lines(),
            game.checksum()
        );
    }
    Ok(())
}
