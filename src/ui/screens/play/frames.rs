//! Running the frames that are due, and saying how many can then be slept through or patched.

use super::{PlayScreen, PlayState};
use crate::ui::arena;
use crate::ui::context::Context;

impl PlayScreen {
    pub(super) fn run_due_frames(&mut self, cx: &mut Context) {
        let PlayState::Running(metronome) = &mut self.state else {
            return;
        };
        let frames = metronome.due(cx.now);
        self.calm_frames = self.calm_frames.and_then(|calm| calm.checked_sub(frames));
        for _ in 0..frames {
            self.people.frame(&mut self.session, cx);
            self.stopwatch.follow(self.session.game_mut());
            if self.session.game().view().stops_the_clock() {
                break;
            }
            self.session.step(&mut cx.home);
            self.stopwatch.follow(self.session.game_mut());
        }
        self.people.poll(&mut self.session, cx);
        let played = self.session.played().view();
        let may_sleep = played.is_solo() && !self.people.are_busy(cx);
        self.calm_frames = self
            .calm_frames
            .map(|calm| if may_sleep { calm } else { 0 });
        metronome.quiet = if may_sleep {
            arena::quiet_frames(&played.game(self.session.seat()))
                .min(self.session.quiet_frames_of_race())
        } else {
            0
        };
        if played.fault().is_some() {
            self.stop_at_fault(cx);
        } else if played.is_over() || played.is_between_rounds() {
            cx.rings_bell = true;
            self.stop(PlayState::ending(cx));
        } else if self.is_asking() {
            self.stop(PlayState::Asking);
        }
    }

    /// `None` unless the game is running.
    pub(super) fn count_calm_frames(&self, cx: &Context) -> Option<u32> {
        let calm = if self.view().is_solo() && !self.people.are_busy(cx) {
            let game = self.session.game().view();
            arena::calm_frames(&game).min(self.session.quiet_frames_of_race())
        } else {
            0
        };
        self.state.is_running().then_some(calm)
    }
}
