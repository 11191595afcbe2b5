//! All that there is to see of a game, as plain data.

use crate::engine::{Engine, Offset, Rules, Stream};
use crate::script::definition::options::Choices;

/// How a game, or its current round, stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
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
        ["playing", "won", "lost"][self as usize]
    }
}

/// Something that a script shows beside the well.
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

/// Rows sent to the referee.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    pub rows: u32,
    /// How many of the referee's words the sender had taken.
    pub seen: usize,
}

#[derive(Clone, Debug)]
pub struct View {
    pub engine: Engine,
    pub outcome: Outcome,
    pub options: Choices,
    /// Values for options that the script wants remembered.
    pub saved: Choices,
    pub gauges: Vec<(String, Gauge)>,
    pub note: String,
    pub marks: Vec<Offset>,
    /// Names, and the frames in which they are due, soonest first.
    pub timers: Vec<(String, u32)>,
    pub round: u32,
    /// The frame in which this round began.
    pub round_start: u32,
    pub wins: u32,
    /// Somebody collects the engine's events.
    pub is_listened_to: bool,
    /// The latest pieces that the randomizer dealt, oldest first.
    pub(super) dealt: String,
    /// The generator that a script's random numbers come from just now.
    pub(super) stream: Stream,
}

impl View {
    pub fn new(options: Choices, seed: u64) -> Self {
        Self {
            engine: Engine::new(Rules::default(), seed),
            outcome: Outcome::Playing,
            options,
            saved: Choices::new(),
            gauges: Vec::new(),
            note: String::new(),
            marks: Vec::new(),
            timers: Vec::new(),
            round: 1,
            round_start: 0,
            wins: 0,
            is_listened_to: false,
            dealt: String::new(),
            stream: Stream::Script,
        }
    }

    pub fn start_round(&mut self, seed: u64) {
        self.round += 1;
        self.engine.frame = self.frames();
        self.engine
            .start_round(seed.wrapping_add(u64::from(self.round) << 32));
        (self.outcome, self.round_start) = (Outcome::Playing, self.engine.frame);
        self.timers.clear();
        self.marks.clear();
        self.dealt.clear();
    }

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
    pub fn frames(&self) -> u32 {
        self.engine.frame + u32::from(self.is_over())
    }

    pub fn timer(&self, name: &str) -> Option<u32> {
        self.timers
            .iter()
            .find(|timer| timer.0 == name)
            .map(|timer| timer.1.saturating_sub(self.engine.frame))
    }

    pub fn take_due_timer(&mut self) -> Option<String> {
        self.timers
            .first()
            .is_some_and(|timer| timer.1 <= self.engine.frame)
            .then(|| self.timers.remove(0).0)
    }
}
