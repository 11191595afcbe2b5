//! Helpers for tests that play games.
//!
//! Start a game with `game_of`, or `scripted` for a mode of the test's own, and play it with the
//! methods of [`TestGame`]. Those fail the test as soon as a script fails.

use std::sync::Arc;

use tempfile::TempDir;

use super::{EventReader, Game, Match, Plan, Playback, Replay};
use crate::engine::{Action, Event, Lock, Pose};
use crate::error::Result;
use crate::script::{Bundle, Catalog, Gauge};

/// The frames after which a test stops waiting for a piece.
const LONGEST_WAIT_FOR_PIECE: u32 = 5000;

/// The built-in scripts, and these files over them.
pub fn catalog_with(files: &[(&str, &str)]) -> (TempDir, Catalog) {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let catalog = Catalog::built_in().with_folder(folder.path());
    (folder, catalog)
}

pub fn plan_of(mode: &str, rules: &str) -> Plan {
    Plan::new(&Catalog::built_in(), mode, rules).unwrap()
}

/// A game that deals these pieces first, on a board with these rows, top first.
pub fn laid_out(mut plan: Plan, pieces: &str, board: &[&str]) -> Game {
    plan.setup.pieces = pieces.into();
    plan.setup.board = (!board.is_empty()).then(|| owned(board));
    plan.start().unwrap()
}

fn owned(rows: &[&str]) -> Vec<String> {
    rows.iter().map(|&row| row.into()).collect()
}

pub fn game_of(mode: &str, rules: &str, pieces: &str, board: &[&str]) -> Game {
    laid_out(plan_of(mode, rules), pieces, board)
}

/// A mode with this text, called `x`, under `modern`.
pub fn scripted_plan(text: &str) -> Result<Plan> {
    let (_folder, catalog) = catalog_with(&[("modes/x.lua", text)]);
    Plan::new(&catalog, "x", "modern")
}

pub fn scripted(text: &str) -> Game {
    scripted_plan(text).unwrap().start().unwrap()
}

/// A new game that has taken this one's tape.
pub fn replayed(game: &Game) -> Game {
    let mut again = Game::new(game.setup.clone()).unwrap();
    again.feed(&game.tape, game.steps());
    again
}

/// A new match that has taken this one's replay, and can be played on.
pub fn played_again(played: &Match) -> Match {
    let mut playback = Playback::to_play_on(Replay::of(played, true)).unwrap();
    playback.seek(u32::MAX).unwrap();
    playback.check_end().unwrap();
    playback.take_over()
}

impl Game {
    /// Has the game take no more of the referee's rulings, as a cheat's would.
    pub(crate) fn ignore_rulings(&mut self) {
        self.rulings_taken = 1000;
    }

    /// As a match of one would.
    pub(crate) fn reload(&mut self, bundle: Arc<Bundle>) -> Result<()> {
        let reload = self.prepare_reload(&bundle)?;
        self.finish_reload(reload);
        Ok(())
    }
}

/// Reads what happens in this game from now on.
pub fn reader_of(game: &Game) -> EventReader {
    let mut reader = EventReader::default();
    reader.read(game);
    reader
}

pub trait TestGame {
    /// Presses keys by name, all in one frame. `sink` is a soft drop all the way.
    fn keys(&mut self, names: &str);
    fn steps_on(&mut self, frames: u32);
    /// Steps until a piece is falling, and tells how many steps that took.
    fn await_piece(&mut self) -> u32;
    /// Presses keys for the next piece, and runs until it has settled.
    fn place(&mut self, names: &str) -> Lock;
    /// Of the falling piece.
    fn pose(&self) -> Pose;
    /// Of the falling piece.
    fn letter(&self) -> char;
    /// How many have locked.
    fn pieces(&self) -> u32;
    /// The board's rows, from the highest that has a block.
    fn stack(&self) -> Vec<String>;
    fn gauge(&self, label: &str) -> Gauge;
    /// Replaces the board. The tape knows nothing of this.
    fn set_stack(&mut self, rows: &[&str]);
}

impl TestGame for Game {
    fn keys(&mut self, names: &str) {
        for name in names.split_whitespace() {
            if name == "sink" {
                sink(self);
            } else {
                self.press(crate::text::choose("key", name, &Action::NAMED).unwrap());
            }
        }
        assert_eq!(self.fault(), None);
    }

    fn steps_on(&mut self, frames: u32) {
        for _ in 0..frames {
            self.step();
        }
        assert_eq!(self.fault(), None);
    }

    fn await_piece(&mut self) -> u32 {
        let start = self.frame();
        for _ in 0..LONGEST_WAIT_FOR_PIECE {
            if self.piece().is_some() || !self.is_running() {
                break;
            }
            self.steps_on(1);
        }
        self.frame() - start
    }

    fn place(&mut self, names: &str) -> Lock {
        self.await_piece();
        let mut events = reader_of(self);
        self.keys(names);
        for _ in 0..LONGEST_WAIT_FOR_PIECE {
            for timed in events.read(self) {
                if let Event::Settled(lock) = timed.event {
                    return lock;
                }
            }
            self.steps_on(1);
        }
        panic!("the piece never settled");
    }

    fn pose(&self) -> Pose {
        let engine = self.engine();
        let (_, piece) = engine.falling().expect("a falling piece");
        piece.pose
    }

    fn letter(&self) -> char {
        let (letter, _) = self.piece().expect("a falling piece");
        letter
    }

    fn pieces(&self) -> u32 {
        self.engine().stats.pieces
    }

    fn stack(&self) -> Vec<String> {
        self.board()
            .into_iter()
            .skip_while(|row| row.bytes().all(|letter| letter == b'.'))
            .collect()
    }

    fn gauge(&self, label: &str) -> Gauge {
        let view = self.view();
        let readout = view.readouts().iter().find(|shown| shown.label == label);
        readout.expect("the gauge is shown").gauge.clone()
    }

    fn set_stack(&mut self, rows: &[&str]) {
        let frame = self.frame();
        let mut engine = self.engine_mut();
        engine.board.fill(&owned(rows), frame);
        engine.free_piece();
    }
}

fn sink(game: &mut Game) {
    for _ in 0..LONGEST_WAIT_FOR_PIECE {
        if game.piece().is_none() || game.engine().grounded() {
            return;
        }
        game.press(Action::Down);
        // Where keys are merged, they wait for the step.
        if game.engine().rules.merge_frames > 0 {
            game.step();
        }
    }
    panic!("the piece never reached the ground");
}
