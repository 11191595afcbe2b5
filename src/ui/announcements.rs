//! The countdown before a round, and the words after it.

use std::time::{Duration, Instant};

use super::widgets::Painter;
use crate::play::Match;
use crate::script::{Outcome, Role};
use crate::term::Rect;

/// The time for each of the countdown's three numbers.
pub const BEAT: Duration = Duration::from_millis(600);

pub fn draw_countdown(painter: &mut Painter, well: Rect, left: Duration) {
    painter.dialog(
        well,
        (
            &format!("  {}  ", left.as_nanos().div_ceil(BEAT.as_nanos()).max(1)),
            Role::Accent,
        ),
        &[],
        &[],
    );
}

/// When a countdown next shows another number.
pub fn next_beat(until: Instant, now: Instant) -> Instant {
    until
        - BEAT
            * (until
                .saturating_duration_since(now)
                .as_nanos()
                .saturating_sub(1)
                / BEAT.as_nanos()) as u32
}

/// The words for a round or a match that has ended.
pub fn verdict(played: &Match, seat: usize) -> (&'static str, Role) {
    match (
        played.is_solo(),
        played.is_over(),
        played.games[seat].outcome(),
    ) {
        (true, _, Outcome::Won) => ("Complete!", Role::Good),
        (true, ..) => ("Game over", Role::Danger),
        (_, true, _) if played.outcome_for(seat) == Outcome::Won => ("You win!", Role::Good),
        (_, true, _) => ("You lose", Role::Danger),
        (.., Outcome::Won) => ("Round won", Role::Good),
        _ => ("Round lost", Role::Danger),
    }
}
