//! A game that bots play, behind a scene or beside the list of themes.
//!
//! Its owner starts one, and calls `tick` and `draw` along with its own.

use std::time::{Duration, Instant};

use super::arena::{Arena, Wells};
use super::context::Context;
use super::painter::Painter;
use crate::bot::{Bot, Brain};
use crate::error::Result;
use crate::play::{Match, MatchView, Metronome, Plan};
use crate::script::Demo;
use crate::session::LocalMatch;
use crate::term::Rect;

/// How long a round that is over stays in view.
const LINGER: Duration = Duration::from_millis(1500);
/// Thirty pictures a second are plenty for something that nobody steers.
const FRAMES_BETWEEN_PICTURES: u32 = 1;

pub struct DemoGame {
    local: LocalMatch,
    arena: Arena,
    metronome: Metronome,
    ended_at: Option<Instant>,
}

impl DemoGame {
    pub fn start(demo: &Demo, cx: &Context) -> Result<Self> {
        let rules = demo.rules.as_ref().unwrap_or(&cx.home.config.rules);
        let plan = Plan::preferring(&cx.home.catalog, &demo.mode, rules)?
            .with_choices(&demo.options)
            .with_seed(cx.fresh_seed());
        Bot::check_mode(&plan.pairing.mode)?;
        let seats = plan.pairing.mode.players.fewest;
        let mut played = Match::filled(&plan.setup, seats)?;
        played.names = (1..=seats).map(|seat| format!("Bot {seat}")).collect();
        let bot = || Bot::with_brain(Some(demo.difficulty), Brain::ahead(demo.difficulty));
        let mut arena = Arena::default();
        arena.is_silent = true;
        Ok(Self {
            local: LocalMatch::new(played, |_| bot().into()),
            arena,
            metronome: Metronome::start(cx.now),
            ended_at: None,
        })
    }

    pub fn with_sound(mut self) -> Self {
        self.arena.is_silent = false;
        self
    }

    fn view(&self) -> MatchView<'_> {
        self.local.played.view()
    }

    pub fn tick(&mut self, cx: &Context) {
        for _ in 0..self.metronome.due(cx.now) {
            self.local.step();
        }
        self.metronome.quiet = FRAMES_BETWEEN_PICTURES;
        let played = self.local.played.view();
        self.arena.update(played, cx);
        if played.is_over() || played.is_between_rounds() || played.fault().is_some() {
            self.ended_at.get_or_insert(cx.now);
        }
    }

    /// False once its round has been over for a moment.
    pub fn is_on(&self, now: Instant) -> bool {
        self.ended_at.is_none_or(|end| now < end + LINGER)
    }

    pub fn wake_at(&self) -> Instant {
        self.metronome.wake_at()
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect, cx: &Context) {
        self.arena
            .draw(painter, area, self.view(), cx, Wells::Shown);
    }
}
