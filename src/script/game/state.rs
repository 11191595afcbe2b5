//! Everything about a running game that is plain data.
//!
//! `play::Game` owns it and shares it with the Lua bindings, and only those two change it.
//! Everybody else looks at it through `play::View`.

use std::collections::VecDeque;

use serde::Serialize;

use super::checkpoints::Checkpoints;
use super::overlays::Overlays;
use super::seats::Seat;
use crate::engine::{Action, Engine, FRAMES_A_SECOND, Offset, Plain, Rules, Stream, Stroke};
use crate::script::definition::options::Choices;
use crate::script::drawing::paint::Paint;

/// Of a question. An answer is a byte.
pub const MAX_CHOICES: usize = 250;
/// Of what is pasted, typed or copied, in bytes.
pub const MAX_TEXT_SIZE: usize = 64 << 10;

/// How a game, or its current round, stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// It has not ended.
    #[default]
    Playing,
    /// The goal was reached, or the round won.
    Won,
    /// The stack topped out, the goal was missed, or the player gave up.
    Lost,
}

impl Outcome {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// A value that a script shows beside the well.
#[derive(Clone, Debug, PartialEq)]
pub enum Gauge {
    Number(i64),
    Text(String),
    /// How full, in thousandths.
    Bar(i32),
    /// The time left on the timer of this name.
    Timer(String),
    /// Takes one of the standard figures off the screen.
    Hidden,
}

/// A gauge under its label.
#[derive(Clone, Debug, PartialEq)]
pub struct Readout {
    pub label: String,
    pub gauge: Gauge,
}

/// What tells a player's side from the others.
#[derive(Clone, Debug, PartialEq)]
pub struct Badge {
    pub text: String,
    pub paint: Paint,
}

#[derive(Clone, Debug)]
pub struct Timer {
    pub name: String,
    /// The frame in which it runs out.
    pub due: u32,
}

/// What a script has asked for that other scripts have a say in, and so waits for it to return.
#[derive(Clone, Debug)]
pub enum Order {
    Key(Action, Stroke),
    Lock,
    /// What is left of an attack after cancelling.
    Attack(u32),
    Message(Plain),
}

/// A question for the player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Prompt {
    pub question: String,
    /// There is at least one.
    pub choices: Vec<PromptChoice>,
    /// The frame in which it was asked.
    pub since: u32,
    /// The choice that is selected at first.
    pub chosen: usize,
    /// The choice that Esc takes.
    pub escape: Option<usize>,
    /// Only if the answer is to be typed: what is filled in at first.
    pub suggestion: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct PromptChoice {
    pub label: String,
    pub about: String,
    /// Top first.
    pub board: Vec<String>,
}

/// A script's request for the bot's move.
#[derive(Clone, Copy, Debug, Default)]
pub struct AdviceRequest {
    pub is_wanted: bool,
    /// The first frame in which it is answered. Thinking takes too long for every frame.
    pub due: u32,
}

/// How often something has been done in one stretch of time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Quota {
    stretch: u32,
    used: u32,
}

impl Quota {
    /// False if it has been done `most` times in this stretch already.
    pub fn take(&mut self, stretch: u32, most: u32) -> bool {
        if self.stretch != stretch {
            *self = Self { stretch, used: 0 };
        }
        self.used = self.used.saturating_add(1);
        self.used <= most
    }
}

#[derive(Clone, Debug)]
pub struct GameState {
    pub engine: Engine,
    pub outcome: Outcome,
    pub options: Choices,
    /// Values for options that the script wants the next game to have.
    pub remembered: Choices,
    pub readouts: Vec<Readout>,
    pub note: String,
    pub marks: Vec<Offset>,
    pub overlays: Overlays,
    pub badge: Option<Badge>,
    /// The seat that this player is shown to aim at.
    pub target: Option<usize>,
    /// Oldest first.
    pub orders: VecDeque<Order>,
    pub prompt: Option<Prompt>,
    /// How many questions there have been.
    pub prompts_asked: u32,
    pub advice: AdviceRequest,
    /// Over the mode's own `legend`.
    pub legend: Vec<(Action, Option<String>)>,
    /// For the clipboard, until somebody takes it.
    pub copied: Option<String>,
    /// The set-up has a board or pieces of its own.
    pub is_laid_out: bool,
    pub(super) checkpoints: Checkpoints,
    pub seat: Seat,
    /// Soonest first.
    pub timers: Vec<Timer>,
    pub round: u32,
    /// The frame in which this round began.
    pub round_start: u32,
    pub wins: u32,
    /// The latest pieces that the randomizer dealt, oldest first.
    pub(super) dealt: String,
    /// The generator that a script's random numbers come from just now.
    pub(super) stream: Stream,
    /// By frame.
    pub(super) orders_given: Quota,
    /// By second.
    pub(super) messages_sent: Quota,
}

impl GameState {
    pub fn new(options: Choices, seed: u64, seat: Seat) -> Self {
        Self {
            engine: Engine::new(Rules::default(), seed),
            outcome: Outcome::Playing,
            options,
            remembered: Choices::new(),
            readouts: Vec::new(),
            note: String::new(),
            marks: Vec::new(),
            overlays: Overlays::default(),
            badge: None,
            target: None,
            orders: VecDeque::new(),
            prompt: None,
            prompts_asked: 0,
            advice: AdviceRequest::default(),
            legend: Vec::new(),
            copied: None,
            is_laid_out: false,
            checkpoints: Checkpoints::default(),
            seat,
            timers: Vec::new(),
            round: 1,
            round_start: 0,
            wins: 0,
            dealt: String::new(),
            stream: Stream::Script,
            orders_given: Quota::default(),
            messages_sent: Quota::default(),
        }
    }

    /// For a spare game, in which nothing may be left of the last question.
    pub fn start_afresh_with(&mut self, engine: Engine) {
        let options = std::mem::take(&mut self.options);
        *self = Self {
            engine,
            ..Self::new(options, 0, self.seat)
        };
    }

    /// Each round has pieces of its own, which follow from the game's seed.
    pub fn start_round(&mut self, seed: u64) {
        self.round += 1;
        self.engine.frame = self.frames();
        self.engine
            .start_round(seed.wrapping_add(u64::from(self.round) << 32));
        self.outcome = Outcome::Playing;
        self.round_start = self.engine.frame;
        self.timers.clear();
        self.marks.clear();
        self.overlays = Overlays::default();
        self.target = None;
        self.orders.clear();
        self.prompt = None;
        self.dealt.clear();
        self.checkpoints = Checkpoints::default();
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Playing
    }

    /// The first ending stands.
    pub fn end(&mut self, outcome: Outcome) {
        if !self.is_over() {
            self.outcome = outcome;
        }
    }

    /// Frames run, counting the one in which the game ended.
    #[inline]
    pub fn frames(&self) -> u32 {
        self.engine.frame + u32::from(self.is_over())
    }

    /// The frames until a whole second of this round has next passed: 0 in the frame where one has.
    pub fn frames_to_second(&self) -> u32 {
        let passed = self.engine.frame.saturating_sub(self.round_start);
        passed.max(1).next_multiple_of(FRAMES_A_SECOND) - passed
    }

    /// The whole seconds that this round has lasted.
    pub fn round_seconds(&self) -> u32 {
        self.engine.frame.saturating_sub(self.round_start) / FRAMES_A_SECOND
    }

    /// The frames left on a timer that is running.
    pub fn timer(&self, name: &str) -> Option<u32> {
        let timer = self.timers.iter().find(|timer| timer.name == name)?;
        Some(timer.due.saturating_sub(self.engine.frame))
    }

    /// For a frame that passes in the match while this game stands still.
    pub fn put_off_timers(&mut self) {
        for timer in &mut self.timers {
            timer.due += 1;
        }
        if let Some(resolution) = &mut self.engine.resolution {
            resolution.due += 1;
        }
    }

    /// Stops a timer that has run out, and gives its name.
    #[inline]
    pub fn take_due_timer(&mut self) -> Option<String> {
        let is_due = self.timers.first()?.due <= self.engine.frame;
        (is_due && !self.is_over()).then(|| self.timers.remove(0).name)
    }
}
