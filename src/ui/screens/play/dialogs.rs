//! The dialogs of a local game, which the screen draws last.

use super::PlayState;
use crate::error::Error;
use crate::play::MatchView;
use crate::script::Role;
use crate::store::Command;
use crate::term::Keystroke;
use crate::text;
use crate::ui::announcements::{countdown, verdict};
use crate::ui::context::Context;
use crate::ui::widgets::{Dialog, Hint, Reply};

const WIDEST_ERROR: i32 = 72;
/// The columns of the window that an error's text leaves to its frame and around it.
const ERROR_MARGINS: i32 = 8;

/// A question that stands between a key and losing the game in hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confirmation {
    Retry,
    GiveUp,
}

impl Confirmation {
    fn dialog(self) -> Dialog {
        Dialog::yes_or_no(match self {
            Self::Retry => "Start again?",
            Self::GiveUp => "Give up?",
        })
    }

    /// What a key says, if anything.
    pub fn reply(self, key: &Keystroke, cx: &Context) -> Option<Reply> {
        if cx.keyboard.may_be_pasting {
            return Reply::of(key, cx).filter(|&reply| reply == Reply::No);
        }
        if self == Self::Retry && cx.command_of(key) == Some(Command::Retry) {
            return Reply::yes_unless_held(cx);
        }
        Reply::of(key, cx)
    }
}

/// For the player in `seat`.
pub fn over_the_well(
    state: &PlayState,
    played: MatchView,
    seat: usize,
    cx: &Context,
) -> Option<Dialog> {
    match state {
        PlayState::Countdown { until } => Some(countdown(until.saturating_duration_since(cx.now))),
        PlayState::Paused => Some(paused(cx)),
        PlayState::Confirming(asked) => Some(asked.dialog()),
        PlayState::Ending { .. } => Some(verdict(played, seat).into()),
        PlayState::Running(_) | PlayState::Asking | PlayState::Stepping | PlayState::Mending => {
            None
        }
    }
}

fn paused(cx: &Context) -> Dialog {
    Dialog::new("Paused", Role::Accent).hints([
        cx.hint_for(Command::Pause, "Resume"),
        cx.hint_for(Command::Retry, "Retry"),
        cx.hint_for(Command::GiveUp, "Give up"),
        Hint::new("Q", "Save, quit"),
    ])
}

/// For the middle of the whole window.
pub fn script_error(fault: &Error, cx: &Context) -> Dialog {
    let width = (cx.size.width - ERROR_MARGINS).min(WIDEST_ERROR);
    let cut = |line| format!("{line:.room$}", room = width as usize);
    Dialog::new("Script error", Role::Danger)
        .lines(text::wrap(&fault.to_string(), width))
        .line("")
        .lines(fault.trace().iter().map(cut))
        .line("")
        .line("Fix the file and save it to go on.")
        .hints([
            cx.hint_for(Command::Retry, "Retry"),
            cx.hint_for(Command::GiveUp, "Leave"),
        ])
}
