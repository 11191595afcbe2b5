//! Running the frames that are due, and saying how many can then be slept through or patched.

use super::{PlayScreen, PlayState};
use crate::play::View;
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
        self.pace(cx);
        let played = self.session.played().view();
        if played.fault().is_some() {
            self.stop_at_fault(cx);
        } else if played.is_over() || played.is_between_rounds() {
            cx.rings_bell = true;
            self.stop(PlayState::ending(cx));
        } else if self.is_asking() {
            self.stop(PlayState::Asking);
        }
    }

    fn pace(&mut self, cx: &Context) {
        let quiet = self.frames_unattended(arena::quiet_frames, cx);
        if quiet.is_none() {
            self.calm_frames = self.calm_frames.and(Some(0));
        }
        if let PlayState::Running(metronome) = &mut self.state {
            metronome.quiet = quiet.unwrap_or(0);
        }
    }

    /// `None` unless the game is running.
    pub(super) fn count_calm_frames(&self, cx: &Context) -> Option<u32> {
        let calm = self.frames_unattended(arena::calm_frames, cx);
        self.state.is_running().then_some(calm.unwrap_or(0))
    }

    /// What `count` makes of the game, up to its race's next move. `None` while a rival or a held
    /// key may act in any frame.
    fn frames_unattended(&self, count: fn(&View) -> u32, cx: &Context) -> Option<u32> {
        let is_left_alone = self.view().is_solo() && !self.people.are_busy(cx);
        let frames = || count(&self.session.game().view());
        is_left_alone.then(|| frames().min(self.session.quiet_frames_of_race()))
    }
}
