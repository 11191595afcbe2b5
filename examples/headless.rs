//! A game without a screen: the built-in bot clears forty lines.
//!
//!     cargo run --example headless

use moonstack::{Bot, Catalog, Error, Plan};

/// From 0 to 29.
const DIFFICULTY: u32 = 29;

fn main() -> Result<(), Error> {
    let plan = Plan::new(&Catalog::built_in(), "forty-lines", "modern")?;
    let mut game = plan.with_seed(7).start()?;
    let mut bot = Bot::new(DIFFICULTY);
    while game.is_running() {
        bot.act(&mut game);
        game.step();
    }
    println!("{}", game.board().join("\n"));
    println!(
        "{:?} with {} points after {} frames",
        game.outcome(),
        game.score(),
        game.frame()
    );
    Ok(())
}
