//! The countdown before a round, and the words after it, for local and network matches alike.

use std::time::{Duration, Instant};

use super::context::Context;
use super::widgets::{Caption, Dialog};
use crate::play::MatchView;
use crate::script::{Outcome, Role, Sounds};

/// The time for each of the countdown's numbers.
pub const COUNTDOWN_STEP: Duration = Duration::from_millis(600);

/// The number to show with this much time to go.
pub fn countdown(left: Duration) -> Dialog {
    Dialog::new(format!("  {}  ", number_for(left)), Role::Accent)
}

fn number_for(left: Duration) -> u128 {
    left.as_nanos().div_ceil(COUNTDOWN_STEP.as_nanos()).max(1)
}

/// Sounds each number of a countdown, and then the start as the second of a run.
#[derive(Default)]
pub struct CountdownBeeps {
    number: Option<u128>,
}

impl CountdownBeeps {
    /// `left` is `None` outside a countdown.
    pub fn follow(&mut self, left: Option<Duration>, is_running: bool, cx: &Context) {
        let number = left.map(number_for);
        let has_changed = std::mem::replace(&mut self.number, number) != number;
        if has_changed && (number.is_some() || is_running) {
            cx.play("count", 1 + u32::from(number.is_none()), &Sounds::new());
        }
    }
}

/// When a countdown that ends at `until` next shows another number.
pub fn next_count(until: Instant, now: Instant) -> Instant {
    let left = until.saturating_duration_since(now);
    let later_numbers = left.as_nanos().saturating_sub(1) / COUNTDOWN_STEP.as_nanos();
    until - COUNTDOWN_STEP * later_numbers as u32
}

/// What the player in `seat` is told about a round or a match that has ended.
pub fn verdict(played: MatchView, seat: usize) -> Caption {
    let choose = |outcome, won, lost| match outcome {
        Outcome::Won => Caption::new(won, Role::Good),
        _ => Caption::new(lost, Role::Danger),
    };
    if played.is_solo() {
        choose(played.outcome_for(seat), "Complete!", "Game over")
    } else if played.is_over() {
        choose(played.outcome_for(seat), "You win!", "You lose")
    } else {
        choose(played.game(seat).outcome(), "Round won", "Round lost")
    }
}
