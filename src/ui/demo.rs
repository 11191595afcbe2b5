//! A game that the bot plays behind a scene.

use std::time::{Duration, Instant};

use super::arena::{Arena, Wells};
use super::context::Context;
use super::painter::Painter;
use crate::bot::{Bot, Brain, Crew};
use crate::error::Result;
use crate::play::{Match, Metronome, Plan, fresh_seed};
use crate::script::Demo;

const LINGER: Duration = Duration::from_millis(1500);

pub struct DemoGame {
    played: Match,
    crew: Crew,
    arena: Arena,
    metronome: Metronome,
    ended_at: Option<Instant>,
}

impl DemoGame {
    pub fn start(demo: &Demo, cx: &Context) -> Result<Self> {
        let plan = Plan::preferring(
            &cx.home.catalog,
            &demo.mode,
            demo.rules.as_ref().unwrap_or(&cx.home.config.rules),
        )?;
        let (players, plan) = (
            plan.pairing.mode.players.fewest,
            plan.with_choices(&demo.options).with_seed(fresh_seed()),
        );
        let mut played = Match::filled(&plan.setup, players)?;
        played.names = (1..=players).map(|seat| format!("Bot {seat}")).collect();
        let crew = Crew::new(0..players, |_| {
            Bot::with_brain(Some(demo.difficulty), Brain::ahead(demo.difficulty))
        });
        Ok(Self {
            played,
            crew,
            arena: Arena::new(0),
            metronome: Metronome::start(cx.now),
            ended_at: None,
        })
    }

    /// False once its round has been over for a moment.
    pub fn tick(&mut self, cx: &Context) -> bool {
        for _ in 0..self.metronome.due(cx.now) {
            self.crew.act(&mut self.played);
            self.played.step();
        }
        // Thirty pictures a second are plenty for something that nobody steers.
        self.metronome.quiet = 1;
        self.arena.update(self.played.view(), cx);
        if self.played.is_over()
            || self.played.log.is_between_rounds
            || self.played.fault().is_some()
        {
            self.ended_at.get_or_insert(cx.now);
        }
        self.ended_at.is_none_or(|end| cx.now < end + LINGER)
    }

    pub fn wake_at(&self) -> Instant {
        self.metronome.wake_at()
    }

    pub fn draw(&self, painter: &mut Painter, cx: &Context) {
        self.arena.draw(
            painter,
            painter.area(),
            self.played.view(),
            cx,
            Wells::Shown,
        );
    }
}
