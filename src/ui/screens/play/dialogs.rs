//! The dialogs of a local game, which the screen draws last.

use super::{PlayScreen, PlayState};
use crate::engine::FRAMES_A_SECOND;
use crate::error::Error;
use crate::play::MatchView;
use crate::script::Role;
use crate::store::Command;
use crate::term::{Keystroke, Rect};
use crate::text;
use crate::ui::announcements::{countdown, verdict};
use crate::ui::arena::draw_key_card;
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::guide;
use crate::ui::painter::Painter;
use crate::ui::widgets::{Dialog, Hint, Reply};

/// So long after the start, two players are still warned of a terminal without releases.
const WARNING_FRAMES: u32 = 4 * FRAMES_A_SECOND;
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

impl PlayScreen {
    /// What is for both goes between the wells, and each well reminds its player of their keys.
    pub(super) fn draw_dialogs_for_two(&self, painter: &mut Painter, area: Rect, cx: &Context) {
        let played = self.view();
        let is_paused = matches!(self.state, PlayState::Paused);
        let is_opening =
            self.state.countdown_left(cx.now).is_some() && self.session.game().frame() == 0;
        for (seat, well) in self
            .arena
            .front_wells(area, played, cx)
            .into_iter()
            .enumerate()
        {
            let (third, keys) = (well.height / 3, self.arena.legend_of(seat));
            let mut place = well;
            if is_opening {
                place.height = third;
                draw_key_card(
                    painter,
                    band(well, well.y + third, well.height - third),
                    keys,
                );
            }
            if is_paused {
                draw_key_card(painter, well, keys);
            } else if !matches!(self.state, PlayState::Confirming(_))
                && let Some(dialog) = over_the_well(&self.state, played, seat, cx)
            {
                dialog.draw(painter, place);
            }
        }
        match self.state {
            PlayState::Paused => paused(cx).draw(painter, area),
            PlayState::Confirming(Confirmation::GiveUp) => {
                Dialog::yes_or_no("Give up, both of you?").draw(painter, area);
            }
            PlayState::Confirming(asked) => asked.dialog().draw(painter, area),
            _ => {}
        }
        let is_early = self.session.game().frame() < WARNING_FRAMES;
        if let Some(warning) = guide::sharing_in_brief(cx).filter(|_| is_paused || is_early) {
            painter.behind_pieces(|painter| {
                painter.clear(band(area, area.y, 1));
                painter.centred(area, area.y, warning, Role::Accent);
            });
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
