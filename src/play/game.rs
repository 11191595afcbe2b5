//! One player's board, its scripts, and the tape of what it has taken.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use super::tape::{Entry, Input, MAX_FRAMES};
use crate::engine::{Action, Engine, Event, Stroke};
use crate::error::{Error, Result};
use crate::script::{Attack, Bundle, Figure, Hook, Outcome, Runtime, Setup, View};

/// One player's game. Give it keys with [`press`](Self::press), and time with [`step`](Self::step).
pub struct Game {
    pub(crate) setup: Setup,
    pub(crate) runtime: Runtime,
    pub(super) view: Rc<RefCell<View>>,
    pub(crate) tape: Vec<Entry>,
    /// The scripts in force: those of the set-up, or of the latest reload.
    pub(crate) bundle: Arc<Bundle>,
    pub(super) fault: Option<Error>,
    /// Sent, and not yet collected by a referee.
    pub(super) attacks: Vec<Attack>,
    pub(crate) rulings_taken: usize,
    pub(crate) gave_up: bool,
}

impl Game {
    pub(crate) fn new(setup: Setup) -> Result<Self> {
        let view = Rc::new(RefCell::new(View::new(setup.options.clone(), setup.seed)));
        let runtime = Runtime::load(&setup, view.clone())?;
        let (bundle, tape, attacks) = (setup.bundle.clone(), Vec::new(), Vec::new());
        let game = Self {
            setup,
            runtime,
            view,
            tape,
            bundle,
            fault: None,
            attacks,
            rulings_taken: 0,
            gave_up: false,
        };
        // What happens during the set-up is kept for whoever asks to listen next.
        game.engine_mut().events = Some(Vec::new());
        game.start_round()?;
        Ok(game)
    }

    /// A new game that has taken these entries, and then run on to `frame`.
    pub(crate) fn replayed(setup: Setup, entries: &[Entry], frame: u32) -> Result<Self> {
        let mut game = Self::new(setup)?;
        game.feed(entries, frame);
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
        if self.fault.is_some() || matches!(input, Input::Key(..)) && !self.is_running() {
            return;
        }
        self.ready();
        self.tape.push(Entry {
            frame: self.steps(),
            input: input.clone(),
        });
        let was_running = self.is_running();
        self.fault = self
            .take(input)
            .and_then(|()| self.notice_end(was_running))
            .err();
    }

    /// Finishes the frame that is in progress. There are 60 to a second.
    pub fn step(&mut self) {
        if !self.is_running() {
            return;
        }
        self.ready();
        self.fault = self.run_frame().and_then(|()| self.notice_end(true)).err();
        let view = &mut *self.view.borrow_mut();
        if view.engine.frame + 1 >= MAX_FRAMES {
            view.end(Outcome::Lost);
        }
        if self.fault.is_none() && !view.is_over() {
            view.engine.frame += 1;
        }
    }

    #[inline]
    fn ready(&mut self) {
        self.runtime.top_up();
        let view = &mut *self.view.borrow_mut();
        if !view.is_listened_to {
            view.engine.events = None;
        }
    }

    /// Swaps in new scripts. A game that has failed goes back to just before that frame first.
    /// If they do not load, nothing changes.
    pub(crate) fn reload(&mut self, bundle: Arc<Bundle>) -> Result<()> {
        if self.fault.is_some() {
            let frame = self.frame();
            let before = &self.tape[..self.tape.partition_point(|entry| entry.frame < frame)];
            let mut earlier = Self::replayed(self.setup.clone(), before, frame)?;
            earlier.fault.take().map_or(Ok(()), Err)?;
            earlier.attacks.clear();
            earlier.reload(bundle)?;
            if self.view().is_listened_to {
                earlier.listen();
            }
            *self = earlier;
            return Ok(());
        }
        self.ready();
        self.swap_scripts(&bundle)?;
        self.tape.push(Entry {
            frame: self.steps(),
            input: Input::Reload(bundle),
        });
        Ok(())
    }

    pub(super) fn swap_scripts(&mut self, bundle: &Arc<Bundle>) -> Result<()> {
        let before = self.view().clone();
        let setup = Setup {
            bundle: bundle.clone(),
            ..self.setup.clone()
        };
        let loaded = Runtime::load(&setup, self.view.clone());
        let runtime = loaded.and_then(|runtime| runtime.inherit(&self.runtime).map(|()| runtime));
        self.runtime = runtime.inspect_err(|_| *self.view.borrow_mut() = before)?;
        self.bundle = bundle.clone();
        Ok(())
    }

    /// The error of a script that has stopped this game.
    pub fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    /// Whether the game still takes keys and steps: it has neither ended nor failed.
    #[inline]
    pub fn is_running(&self) -> bool {
        self.fault.is_none() && !self.view().is_over()
    }

    /// The frame that is in progress, or in which the game ended. The first is 0.
    #[inline]
    pub fn frame(&self) -> u32 {
        self.view().engine.frame
    }

    /// The frame to run to, to get as far as this game has. Unlike [`Self::frame`], it takes in
    /// a step that ended the game.
    pub(crate) fn steps(&self) -> u32 {
        self.view().frames()
    }

    /// Whether the game has been won or lost.
    pub fn outcome(&self) -> Outcome {
        self.view().outcome
    }

    /// The points so far.
    pub fn score(&self) -> i64 {
        self.view().engine.score
    }

    /// The rows cleared so far.
    pub fn lines(&self) -> i64 {
        self.view().engine.lines
    }

    /// The current level.
    pub fn level(&self) -> i64 {
        self.view().engine.level
    }

    /// The falling piece's letter, and its cells as (column, row), counting from 1 at the bottom left.
    pub fn piece(&self) -> Option<(char, Vec<(i32, i32)>)> {
        let engine = &self.view().engine;
        let (def, piece) = engine.falling()?;
        Some((
            def.letter.into(),
            def.cells(piece.pose).map(|(x, y)| (x + 1, y + 1)).collect(),
        ))
    }

    /// The letters of the previews, the next piece first.
    pub fn previews(&self) -> String {
        self.view().engine.previews().map(char::from).collect()
    }

    /// The well's rows, top first, without the falling piece:
    /// `.` is empty, `G` garbage, `#` solid, and any other letter a piece's block.
    pub fn board(&self) -> Vec<String> {
        let engine = &self.view().engine;
        (0..engine.rules.height)
            .rev()
            .map(|y| engine.board.row_text(y))
            .collect()
    }

    #[inline]
    pub(crate) fn view(&self) -> Ref<'_, View> {
        self.view.borrow()
    }

    #[inline]
    pub(super) fn engine_mut(&self) -> RefMut<'_, Engine> {
        RefMut::map(self.view.borrow_mut(), |view| &mut view.engine)
    }

    /// From now on events are kept for [`Self::take_events`].
    pub(crate) fn listen(&mut self) {
        let view = &mut *self.view.borrow_mut();
        view.is_listened_to = true;
        view.engine.events.get_or_insert_default();
    }

    pub(crate) fn stop_listening(&mut self) {
        self.view.borrow_mut().is_listened_to = false;
    }

    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        self.engine_mut()
            .events
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }

    /// How many steps from now on are sure to change nothing that can be seen, the clock aside.
    pub(crate) fn quiet_steps(&self) -> u32 {
        let view = self.view();
        let timer = view
            .timers
            .first()
            .map_or(u32::MAX, |timer| timer.1.saturating_sub(view.engine.frame));
        if self.runtime.listens(Hook::Frame) {
            0
        } else {
            view.engine.quiet_steps().min(timer)
        }
    }

    /// The frames that it has run in this round, if it has reached the round.
    pub(crate) fn progress(&self, round: u32) -> Option<u32> {
        let view = self.view();
        (view.round == round).then(|| view.engine.frame - view.round_start)
    }

    pub(crate) fn was_reloaded(&self) -> bool {
        !Arc::ptr_eq(&self.bundle, &self.setup.bundle)
    }

    pub(crate) fn figure(&self, figure: &Figure) -> Option<i64> {
        let view = self.view();
        match figure {
            Figure::Score => Some(view.engine.score),
            Figure::Lines => Some(view.engine.lines),
            Figure::Level => Some(view.engine.level),
            Figure::Time => Some(view.frames().into()),
            Figure::Option(id) => view.options.get(id)?.number(),
            Figure::State(key) => self.runtime.state_number(key),
        }
    }
}
