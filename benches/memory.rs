//! Whether memory grows over a ten-hour game and an hour of the attract loop, both simulated.

use std::alloc::{GlobalAlloc, Layout, System};
use std::error::Error;
use std::sync::atomic::{AtomicUsize, Ordering};

use moonstack::internals::{self, Weights};
use moonstack::{Catalog, Plan};

const HOUR: u32 = 60 * 60 * 60;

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
    let mut game = Plan::new(&Catalog::built_in(), "constant-level", "modern")?.start()?;
    let mut bot = internals::bot(Some(15), Weights::TUNED, 4);
    for hours in [1, 10] {
        while game.is_running() && game.frame() < hours * HOUR {
            bot.act(&mut game);
            game.step();
        }
        let tape = internals::tape_size(&game) / 1024;
        println!(
            "game after {} h: {} KiB besides a tape of {tape} KiB",
            game.frame() / HOUR,
            kibibytes() - tape
        );
    }
    drop((game, bot));

    let mut minutes = Vec::new();
    internals::attract(tempfile::tempdir()?.path(), 60, || {
        minutes.push(kibibytes())
    })?;
    let peak = |minutes: &[usize]| minutes.iter().copied().max().unwrap_or(0);
    println!(
        "attract loop: at most {} KiB in the first ten minutes, {} KiB in the last",
        peak(&minutes[..10]),
        peak(&minutes[50..])
    );
    Ok(())
}
