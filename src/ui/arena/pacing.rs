//! How long the program can sleep without missing anything that shows in a game.
//!
//! The screen that runs a solo game asks after its frames, and tells its metronome.

use crate::engine::{FRAMES_A_SECOND, Phase};
use crate::play::View;
use crate::script::Gauge;

/// While rows clear or blocks pop or fade, every fourth frame is drawn.
const QUIET_FRAMES_IN_MOTION: u32 = 3;

/// How many frames can pass before a game looks any different.
pub fn quiet_frames(game: &View) -> u32 {
    let engine = game.engine();
    let until_clock_turns = FRAMES_A_SECOND - 1 - engine.frame % FRAMES_A_SECOND;
    let mut quiet = game.quiet_steps().min(until_clock_turns);
    for readout in game.readouts() {
        if let Gauge::Timer(name) = &readout.gauge
            && let Some(left) = game.timer(name)
        {
            let until_timer_turns = (left + FRAMES_A_SECOND - 1) % FRAMES_A_SECOND;
            quiet = quiet.min(until_timer_turns);
        }
    }
    let is_clearing = matches!(engine.phase, Phase::Clearing { .. });
    let has_fading_blocks = engine.rules.fade.is_some_and(|frames| frames > 0);
    if is_clearing || engine.popping().next().is_some() || has_fading_blocks {
        quiet = quiet.min(QUIET_FRAMES_IN_MOTION);
    }
    quiet
}
