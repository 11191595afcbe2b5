//! One player's board, its scripts, and the tape of what it has taken.
//!
//! A game changes in two ways only: `apply` gives it an input in the frame in progress, and `step`
//! finishes that frame. `flow` says what follows from each, and `view` shows the result.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use super::events::Readers;
use super::ration::Ration;
use super::referee::Sent;
use super::stopwatch::TimedKey;
use super::tape::{Click, Entry, Input, MAX_FRAMES};
use crate::engine::{Action, Engine, Event, Stroke};
use crate::error::{Error, Result};
use crate::script::{Bundle, GameState, Hook, MAX_TEXT_SIZE, Outcome, Runtime, Seat, Setup};

/// One player's game. Give it keys with [`press`](Self::press), and time with [`step`](Self::step).
pub struct Game {
    pub(super) setup: Setup,
    pub(super) runtime: Runtime,
    /// Shared with the runtime's bindings, so never borrowed while Lua runs.
    pub(super) state: Rc<RefCell<GameState>>,
    pub(super) tape: Vec<Entry>,
    /// The scripts in force: those of the set-up, or of the latest reload.
    pub(super) bundle: Arc<Bundle>,
    pub(super) fault: Option<Error>,
    /// Sent, and not yet collected by a referee.
    pub(super) outbox: Vec<Sent>,
    pub(super) rulings_taken: usize,
    pub(super) has_given_up: bool,
    /// It was still running when the latest round ended.
    pub(super) has_outlasted_round: bool,
    pub(super) timed_key: Option<TimedKey>,
    /// For a guest's own game: keys beyond it are not taken.
    pub(crate) ration: Option<Ration>,
    /// For a coach: how the game stood as each piece was about to lock.
    pub(crate) watched_locks: Option<Vec<Engine>>,
    pub(super) readers: RefCell<Readers>,
    /// Made when the bot first asks for a hint, and kept for as long as the scripts are the same.
    pub(super) spare_for_hints: Cell<Option<Box<Self>>>,
}

impl Game {
    pub(crate) fn new(setup: Setup) -> Result<Self> {
        Self::seated(setup, Seat::ALONE)
    }

    pub(crate) fn seated(setup: Setup, seat: Seat) -> Result<Self> {
        let state = Rc::new(RefCell::new(GameState::new(
            setup.options.clone(),
            setup.seed,
            seat,
        )));
        let mut game = Self {
            runtime: Runtime::load(&setup, state.clone())?,
            bundle: setup.bundle.clone(),
            setup,
            state,
            tape: Vec::new(),
            fault: None,
            outbox: Vec::new(),
            rulings_taken: 0,
            has_given_up: false,
            has_outlasted_round: false,
            timed_key: None,
            ration: None,
            watched_locks: None,
            readers: RefCell::default(),
            spare_for_hints: Cell::default(),
        };
        game.engine_mut().events = Some(Vec::new());
        game.start_round()?;
        let opening = game.engine_mut().events.replace(Vec::new());
        game.readers
            .replace(Readers::after_set_up(opening.unwrap_or_default()));
        Ok(game)
    }

    /// Takes entries at their frames, and then runs on to `frame`.
    pub(crate) fn feed(&mut self, entries: &[Entry], frame: u32) {
        for entry in entries {
            self.run_to(entry.frame);
            self.apply(entry.input.clone());
        }
        self.run_to(frame);
    }

    pub(crate) fn run_to(&mut self, frame: u32) {
        while self.frame() < frame && self.is_running() {
            self.step();
        }
    }

    /// Presses a key in the frame that is in progress.
    pub fn press(&mut self, action: Action) {
        self.apply(Input::Key(action, Stroke::Press));
    }

    /// Takes an input, and puts it on the tape unless it cannot matter any more.
    pub(crate) fn apply(&mut self, input: Input) {
        let was_running = self.is_running();
        if self.fault.is_some() || !self.can_take(&input) || !self.is_within_ration(&input) {
            return;
        }
        self.prepare();
        self.write_on_tape(input.clone());
        let mut result = self.take(input);
        if was_running {
            result = result.and_then(|()| self.notice_end());
        }
        self.fault = result.err();
    }

    #[inline]
    fn is_within_ration(&mut self, input: &Input) -> bool {
        let Some(ration) = &mut self.ration else {
            return true;
        };
        ration.admits(input, self.state.borrow().frames())
    }

    #[inline]
    fn can_take(&self, input: &Input) -> bool {
        let state = self.state();
        match *input {
            Input::Key(..) | Input::Answer(_) | Input::Text(_) | Input::Advice(_)
                if state.is_over() =>
            {
                false
            }
            Input::Mouse(Click { x, y, .. }) => {
                let board = &state.engine.board;
                let is_on_board = usize::from(x) < board.width() && usize::from(y) < board.rows();
                is_on_board
                    && !state.is_over()
                    && state.prompt.is_none()
                    && self.listens(Hook::Mouse)
            }
            Input::Text(ref text) => match &state.prompt {
                _ if text.len() > MAX_TEXT_SIZE => false,
                Some(prompt) => prompt.suggestion.is_some(),
                None => self.listens(Hook::Text),
            },
            Input::Advice(_) => state.advice.is_wanted && state.prompt.is_none(),
            Input::Key(_, Stroke::Press | Stroke::Repeat) if state.prompt.is_some() => false,
            // Scripts that were written for two such keys hear of no others.
            Input::Key(action, _) => action.special() < Some(self.mode().actions.len().max(2)),
            Input::Answer(choice) => (state.prompt.as_ref())
                .is_some_and(|prompt| usize::from(choice) < prompt.choices.len()),
            _ => true,
        }
    }

    pub(super) fn write_on_tape(&mut self, input: Input) {
        let frame = self.steps();
        self.tape.push(Entry { frame, input });
    }

    /// Finishes the frame that is in progress. There are 60 to a second.
    pub fn step(&mut self) {
        if !self.is_running() {
            return;
        }
        self.prepare();
        if let Err(fault) = self.run_frame().and_then(|()| self.notice_end()) {
            self.fault = Some(fault);
        }
        let mut state = self.state_mut();
        if state.engine.frame + 1 >= MAX_FRAMES && !state.is_over() {
            state.end(Outcome::Lost);
            state.engine.report(|| Event::Ended { won: false });
        }
        if self.fault.is_none() && !state.is_over() {
            state.engine.frame += 1;
        }
    }

    /// Before each input and step: the scripts get more instructions, and events stop with their
    /// last reader.
    #[inline]
    pub(super) fn prepare(&mut self) {
        self.runtime.top_up();
        let events = &mut self.state.borrow_mut().engine.events;
        if events.is_some() && !self.readers.get_mut().are_any_left() {
            *events = None;
        }
    }

    /// The error of a script that has stopped this game.
    pub fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    /// Whether the game still takes keys and steps: it has neither ended nor failed.
    #[inline]
    pub fn is_running(&self) -> bool {
        self.fault.is_none() && !self.state().is_over()
    }

    /// The frame that is in progress, or in which the game ended. The first is 0.
    #[inline]
    pub fn frame(&self) -> u32 {
        self.state().engine.frame
    }

    /// Whether the game has been won or lost.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        self.state().outcome
    }

    /// The points so far.
    pub fn score(&self) -> i64 {
        self.engine().score
    }

    /// The rows cleared so far.
    pub fn lines(&self) -> i64 {
        self.engine().lines
    }

    /// The current level.
    pub fn level(&self) -> i64 {
        self.engine().level
    }

    /// The falling piece's letter, and its cells as (column, row), counting from 1 at the bottom
    /// left.
    pub fn piece(&self) -> Option<(char, Vec<(i32, i32)>)> {
        let engine = self.engine();
        let (def, piece) = engine.falling()?;
        let cells = def.cells(piece.pose).map(|(x, y)| (x + 1, y + 1));
        Some((def.letter.into(), cells.collect()))
    }

    /// The letters of the previews, the next piece first.
    pub fn previews(&self) -> String {
        self.engine().preview_letters().map(char::from).collect()
    }

    /// The well's rows, top first, without the falling piece:
    /// `.` is empty, `G` garbage, `#` solid, and any other letter a piece's block.
    pub fn board(&self) -> Vec<String> {
        let engine = self.engine();
        let top_first = (0..engine.rules.height).rev();
        top_first.map(|y| engine.board.row_text(y)).collect()
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn tape(&self) -> &Vec<Entry> {
        &self.tape
    }

    /// How many of the referee's rulings are on the tape.
    pub(crate) fn rulings_taken(&self) -> usize {
        self.rulings_taken
    }

    pub(crate) fn has_given_up(&self) -> bool {
        self.has_given_up
    }

    /// The frame to run to, to get as far as this game has. Unlike [`Self::frame`], it takes in
    /// a step that ended the game.
    #[inline]
    pub(crate) fn steps(&self) -> u32 {
        self.state().frames()
    }

    /// The frames that it has run in this round, if it has reached the round.
    pub(crate) fn progress(&self, round: u32) -> Option<u32> {
        let state = self.state();
        (state.round == round).then(|| state.engine.frame - state.round_start)
    }

    /// For a player that is a program, and needs only the board and the pieces.
    #[inline]
    pub(crate) fn engine(&self) -> Ref<'_, Engine> {
        Ref::map(self.state(), |state| &state.engine)
    }

    #[inline]
    pub(super) fn engine_mut(&self) -> RefMut<'_, Engine> {
        RefMut::map(self.state_mut(), |state| &mut state.engine)
    }

    #[inline]
    pub(super) fn state(&self) -> Ref<'_, GameState> {
        self.state.borrow()
    }

    #[inline]
    pub(super) fn state_mut(&self) -> RefMut<'_, GameState> {
        self.state.borrow_mut()
    }
}
