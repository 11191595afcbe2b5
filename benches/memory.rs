//! Whether memory grows over a ten-hour game and an hour of the attract loop, both simulated.
//! Run it with `cargo bench --bench memory`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::error::Error;
use std::sync::atomic::{AtomicUsize, Ordering};

use moonstack::internals::{self, Weights};
use moonstack::{Catalog, Plan};

const FRAMES_AN_HOUR: u32 = 60 * 60 * 60;
const BOT_DIFFICULTY: u32 = 15;
const BOT_SEARCH_WIDTH: usize = 4;
const ATTRACT_MINUTES: u64 = 60;

static IN_USE: AtomicUsize = AtomicUsize::new(0);

/// Lua allocates through this too.
struct Counting;

// SAFETY: every call goes straight on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        IN_USE.fetch_add(layout.size(), Ordering::Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Ordering::Relaxed);
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn kibibytes() -> usize {
    IN_USE.load(Ordering::Relaxed) / 1024
}

fn main() -> Result<(), Box<dyn Error>> {
    measure_long_game()?;
    measure_attract_loop()
}

fn measure_long_game() -> Result<(), Box<dyn Error>> {
    let mut game = Plan::new(&Catalog::built_in(), "constant-level", "modern")?.start()?;
    let mut bot = internals::bot(Some(BOT_DIFFICULTY), Weights::TUNED, BOT_SEARCH_WIDTH);
    for hours in [1, 10] {
        while game.is_running() && game.frame() < hours * FRAMES_AN_HOUR {
            bot.act(&mut game);
            game.step();
        }
        let played = game.frame() / FRAMES_AN_HOUR;
        let tape = internals::tape_size(&game) / 1024;
        let rest = kibibytes() - tape;
        println!("game after {played} h: {rest} KiB besides a tape of {tape} KiB");
    }
    Ok(())
}

fn measure_attract_loop() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let mut by_minute = Vec::new();
    internals::attract(home.path(), ATTRACT_MINUTES, || by_minute.push(kibibytes()))?;
    let early = by_minute.iter().take(10).max().unwrap_or(&0);
    let late = by_minute.iter().rev().take(10).max().unwrap_or(&0);
    println!("attract loop: at most {early} KiB in the first ten minutes, {late} KiB in the last");
    Ok(())
}
