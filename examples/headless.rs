//! A game without a screen: the built-in bot clears forty lines.

use moonstack::{Bot, Catalog, Error, Plan};

fn main() -> Result<(), Error> {
    let mut game = Plan::new(&Catalog::built_in(), "forty-lines", "modern")?
        .with_seed(7)
        .start()?;
    let mut bot = Bot::new(29);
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
