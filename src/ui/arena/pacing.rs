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
    let quiet = game.quiet_steps().min(frames_to_next_tick(game));
    if has_moving_blocks(game) {
        return quiet.min(QUIET_FRAMES_IN_MOTION);
    }
    quiet
}

/// How many can pass in which a piece that stays in play is all that moves.
pub fn calm_frames(game: &View) -> u32 {
    if has_moving_blocks(game) {
        return 0;
    }
    game.calm_steps().min(frames_to_next_tick(game))
}

/// Of the clock, or of any timer that is shown.
fn frames_to_next_tick(game: &View) -> u32 {
    let timers = game.readouts().iter().filter_map(|it| match &it.gauge {
        Gauge::Timer(name) => game.timer(name),
        _ => None,
    });
    let to_ticks = timers.map(|left| (left + FRAMES_A_SECOND - 1) % FRAMES_A_SECOND);
    let to_clock = FRAMES_A_SECOND - 1 - game.engine().frame % FRAMES_A_SECOND;
    to_ticks.fold(to_clock, u32::min)
}

fn has_moving_blocks(game: &View) -> bool {
    let engine = game.engine();
    let is_clearing = matches!(engine.phase, Phase::Clearing { .. });
    let has_fading_blocks = engine.rules.fade.is_some_and(|frames| frames > 0);
    is_clearing || engine.popping().next().is_some() || has_fading_blocks
}
