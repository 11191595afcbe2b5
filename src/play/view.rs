//! Looking at a game without being able to change it or run its scripts.
//!
//! `Game::view` gives a [`View`] and `Match::view` a [`MatchView`], and those are all that drawing
//! sees. Drop them before the game takes another input or step.

use std::cell::Ref;

use super::events::EventReader;
use super::flow::FRAMES_TO_ANSWER;
use super::game::Game;
use super::matches::Match;
use crate::engine::{Action, Engine, Offset, TimedEvent};
use crate::error::Error;
use crate::script::options::Choices;
use crate::script::{
    AdviceRequest, Badge, GameState, Hook, Info, Outcome, Overlays, Prompt, Readout,
};
use crate::text;

pub struct View<'a> {
    game: &'a Game,
    state: Ref<'a, GameState>,
}

impl Game {
    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        View {
            game: self,
            state: self.state(),
        }
    }
}

impl View<'_> {
    /// The board, the pieces, the totals and the rules in force.
    #[inline]
    pub fn engine(&self) -> &Engine {
        &self.state.engine
    }

    /// What the mode declares, with the rule set's options and blocks added.
    pub fn mode(&self) -> &Info {
        self.game.mode()
    }

    pub fn rule_set(&self) -> &Info {
        self.game.rule_set()
    }

    pub fn options(&self) -> &Choices {
        &self.state.options
    }

    /// The options that the mode wants the player's next game to have.
    pub fn remembered(&self) -> &Choices {
        &self.state.remembered
    }

    pub fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    pub fn is_over(&self) -> bool {
        self.state.is_over()
    }

    /// Whether the game has neither ended nor failed.
    pub fn is_running(&self) -> bool {
        self.game.is_running()
    }

    pub fn has_given_up(&self) -> bool {
        self.game.has_given_up()
    }

    /// Whether a script hears every key, in which case any key can change anything.
    pub fn scripts_hear_keys(&self) -> bool {
        self.game.runtime.hears_moves()
    }

    /// Frames run, counting the one in which the game ended.
    pub fn frames(&self) -> u32 {
        self.state.frames()
    }

    /// As the results give it: to the millisecond in a mode that is ranked so.
    pub fn time_taken(&self) -> String {
        if self.mode().has_exact_time() {
            text::exact_time(self.game.time_ms() as u32)
        } else {
            text::stopwatch(self.frames())
        }
    }

    pub fn time_ms(&self) -> i64 {
        self.game.time_ms()
    }

    /// Rounds won.
    pub fn wins(&self) -> u32 {
        self.state.wins
    }

    /// What scripts show beside the well.
    pub fn readouts(&self) -> &[Readout] {
        &self.state.readouts
    }

    /// The line under the well.
    pub fn note(&self) -> &str {
        &self.state.note
    }

    /// The cells that a script has marked.
    pub fn marks(&self) -> &[Offset] {
        &self.state.marks
    }

    pub fn badge(&self) -> Option<&Badge> {
        self.state.badge.as_ref()
    }

    /// The seat that this player aims at, while playing.
    pub fn target(&self) -> Option<usize> {
        self.state.target.filter(|_| !self.is_over())
    }

    /// What the legend calls keys, or `None` to leave one out. The last for a key holds.
    pub fn legend(&self) -> impl DoubleEndedIterator<Item = &(Action, Option<String>)> {
        self.mode().legend.iter().chain(&self.state.legend)
    }

    /// The frames until a script's request for the bot's move is to be answered, if there is one.
    #[inline]
    pub fn frames_to_advice(&self) -> Option<u32> {
        let AdviceRequest { is_wanted, due } = self.state.advice;
        let can_answer = is_wanted && self.engine().falling().is_some() && self.prompt().is_none();
        can_answer.then(|| due.saturating_sub(self.engine().frame))
    }

    /// The scripts' layers and panels.
    pub fn overlays(&self) -> &Overlays {
        &self.state.overlays
    }

    /// The question that is waiting for an answer.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.state.prompt.as_ref().filter(|_| self.is_running())
    }

    /// How many questions there have been, which tells one from the next.
    pub fn prompts_asked(&self) -> u32 {
        self.state.prompts_asked
    }

    /// Whether the game is alone, and has a question. A step would answer it.
    pub fn stops_the_clock(&self) -> bool {
        self.prompt().is_some() && self.state.seat.of == 1
    }

    /// The steps that can pass before one takes the question's first choice.
    pub fn frames_to_answer(&self) -> Option<u32> {
        let waited = self.engine().frame - self.prompt()?.since;
        let patience = if self.stops_the_clock() {
            0
        } else {
            FRAMES_TO_ANSWER
        };
        Some(patience.saturating_sub(waited))
    }

    /// The frames left on a timer that is running.
    pub fn timer(&self, name: &str) -> Option<u32> {
        self.state.timer(name)
    }

    /// How many steps from now on are sure to change nothing that can be seen, the clock aside.
    pub fn quiet_steps(&self) -> u32 {
        self.engine().quiet_steps().min(self.steps_before_scripts())
    }

    /// And how many change nothing but what the piece's own course does.
    pub fn calm_steps(&self) -> u32 {
        self.engine().calm_steps().min(self.steps_before_scripts())
    }

    fn steps_before_scripts(&self) -> u32 {
        if self.game.listens(Hook::Frame) {
            return 0;
        }
        let engine = self.engine();
        let next_timer = self.state.timers.first();
        let to_timer = next_timer.map_or(u32::MAX, |timer| timer.due.saturating_sub(engine.frame));
        let to_advice = self.frames_to_advice().unwrap_or(u32::MAX);
        let steps = to_timer.min(to_advice);
        if self.game.listens(Hook::Second) {
            return steps.min(self.state.frames_to_second());
        }
        steps
    }
}

/// A whole match, to look at. It borrows no game until one is asked for, so it is free to make.
#[derive(Clone, Copy)]
pub struct MatchView<'a> {
    played: &'a Match,
}

impl Match {
    #[inline]
    pub fn view(&self) -> MatchView<'_> {
        MatchView { played: self }
    }
}

impl<'a> MatchView<'a> {
    /// How many games there are: at least one.
    pub fn seats(self) -> usize {
        self.played.games.len()
    }

    #[inline]
    pub fn game(self, seat: usize) -> View<'a> {
        self.played.games[seat].view()
    }

    pub fn name(self, seat: usize) -> &'a str {
        &self.played.names[seat]
    }

    /// The rounds won so far, by seat.
    pub fn wins(self) -> &'a [u32] {
        &self.played.log.wins
    }

    pub fn is_solo(self) -> bool {
        self.played.is_solo()
    }

    pub fn is_over(self) -> bool {
        self.played.is_over()
    }

    pub fn is_between_rounds(self) -> bool {
        self.played.log.is_between_rounds
    }

    /// How the whole match stands for one seat.
    pub fn outcome_for(self, seat: usize) -> Outcome {
        self.played.outcome_for(seat)
    }

    /// The error of a script that has stopped the referee or any game.
    pub fn fault(self) -> Option<&'a Error> {
        self.played.fault()
    }

    /// What `reader` has not yet heard of a seat's game. Hold no [`View`] of that game meanwhile.
    pub fn events(self, seat: usize, reader: &mut EventReader) -> Vec<TimedEvent> {
        reader.read(&self.played.games[seat])
    }
}
