//! The top line of the first game of a first start, which explains the terminal and the keys.
//!
//! The window has [`Tips`] `follow` the top screen, and draws them over it. They take no key.

use std::time::{Duration, Instant};

use crate::script::Role;
use crate::store::Player;
use crate::term::Rect;
use crate::ui::context::Context;
use crate::ui::guide;
use crate::ui::painter::Painter;
use crate::ui::screen::KeyUse;

const TIME_FOR_A_TIP: Duration = Duration::from_secs(6);
/// So the keys leave the words in the corners in view.
const TIP_WIDTH: i32 = 62;
const TIPS: [fn(&mut Painter, Rect, &Context); 4] = [
    |painter, line, cx| say(painter, line, &guide::terminal(cx)),
    |painter, line, cx| say(painter, line, &guide::held_keys(cx)),
    |painter, line, cx| painter.hints(line, line.y, &guide::basic_keys(cx)),
    |painter, line, _| say(painter, line, guide::WHERE_TO_FIND),
];

#[derive(Default)]
pub struct Tips {
    /// When the first game came onto the screen.
    since: Option<Instant>,
    /// How many screens there were then. With fewer the player has left the game, and they end.
    depth: usize,
    have_ended: bool,
}

impl Tips {
    pub fn follow(&mut self, key_use: KeyUse, depth: usize, cx: &Context) {
        // They are about the keys for playing alone.
        let is_alone = cx.players == [Player::Alone];
        if cx.is_first_start && is_alone && key_use == KeyUse::Steering && self.since.is_none() {
            self.since = Some(cx.now);
            self.depth = depth;
        }
        self.have_ended |= depth < self.depth;
    }

    /// The index of the one that is showing.
    fn showing(&self, now: Instant) -> Option<usize> {
        let passed = now.saturating_duration_since(self.since?);
        let index = passed.div_duration_f64(TIME_FOR_A_TIP) as usize;
        (index < TIPS.len() && !self.have_ended).then_some(index)
    }

    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        Some(self.since? + TIME_FOR_A_TIP * (self.showing(now)? as u32 + 1))
    }

    pub fn draw(&self, painter: &mut Painter, cx: &Context) {
        if let Some(index) = self.showing(cx.now) {
            let middle = painter.area().centred(TIP_WIDTH, 1);
            let line = Rect { y: 0, ..middle }.overlap(painter.area());
            painter.behind_pieces(|painter| TIPS[index](painter, line, cx));
        }
    }
}

fn say(painter: &mut Painter, line: Rect, tip: &str) {
    painter.clear(line.centred(painter.width(tip), 1).grown(1, 0));
    painter.centred(line, line.y, tip, Role::Accent);
}
