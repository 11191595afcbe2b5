//! For this repository's own benchmarks, tuner and fuzzers. Nothing here is promised to stay.

pub mod fuzz;

use std::path::Path;
use std::time::Duration;

use crate::bot::{Bot, Brain};
pub use crate::bot::{
    Course, Effort, LEVELS, Model, Position, Skill, Strategy, Trainer, WeightSet, Weights,
};
use crate::error::Error;
pub use crate::net::{pretend, tape_player};
use crate::play::{Entry, Game, Input, Playback, Replay, SeatRuling};
use crate::script::Catalog;
use crate::store::{Home, Paths};
use crate::term::{Canvas, Inbox};
use crate::ui::{Context, Painter, RunningScene, Size};

/// A bot that keeps `width` lines of play. Without a difficulty it needs no time for keys.
pub fn bot(difficulty: Option<u32>, weights: Weights, width: usize) -> Bot {
    let mut bot = Bot::with_brain(difficulty, Brain::Here(Effort::Width(width)));
    bot.weights = weights;
    bot
}

pub fn pieces_placed(game: &Game) -> u32 {
    game.engine().stats.pieces
}

/// What a game's clears were worth as attacks.
pub fn rows_sent(game: &Game) -> u32 {
    game.engine().stats.attack
}

/// As if an opponent had attacked.
pub fn attack(game: &mut Game, rows: u32) {
    game.apply(Input::Ruling(SeatRuling::Garbage(rows)));
}

/// What the bot sees.
pub fn position(game: &Game) -> Position {
    Position::of(&game.engine())
}

/// The bytes that a game's tape takes up, with its room to grow.
pub fn tape_size(game: &Game) -> usize {
    game.tape().capacity() * size_of::<Entry>()
}

/// Goes to each of these frames of a replay in turn, as the viewer does, and calls `reached` there.
pub fn seek(replay: Replay, frames: &[u32], mut reached: impl FnMut()) -> Result<(), Error> {
    let mut playback = Playback::new(replay)?;
    for &frame in frames {
        playback.seek(frame)?;
        reached();
    }
    Ok(())
}

/// Runs and draws the attract loop on a pretend clock, and calls `each_minute` as they pass.
pub fn attract(home: &Path, minutes: u64, mut each_minute: impl FnMut()) -> Result<(), Error> {
    let home = Home::open(Paths::all_in(home), Catalog::built_in());
    let (_, waker) = Inbox::new().map_err(Error::new)?;
    let mut cx = Context::new(home, None, waker)?;
    cx.size = Size::new(80, 24);
    let mut canvas = Canvas::new(cx.size.width, cx.size.height);
    let mut scene = RunningScene::open_or_built_in("attract", &cx);
    for _ in 0..minutes {
        let end = cx.now + Duration::from_secs(60);
        while cx.now < end
            && let Some(due) = scene.wake_at()
        {
            cx.now = due.max(cx.now);
            scene.tick(&mut cx);
            scene.draw(&mut Painter::new(&mut canvas, &cx.skin), &cx);
        }
        if let Some(fault) = scene.fault {
            return Err(fault);
        }
        each_minute();
    }
    Ok(())
}
