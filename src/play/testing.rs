//! Helpers for tests that play games.

use tempfile::TempDir;

use super::{EventReader, Game, Plan};
use crate::engine::{Action, Event, Lock, Pose};
use crate::error::Result;
use crate::script::{Catalog, Gauge};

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

pub fn laid_out(mut plan: Plan, pieces: &str, board: &[&str]) -> Game {
    plan.setup.pieces = pieces.into();
    plan.setup.board = (!board.is_empty()).then(|| board.iter().map(|&row| row.into()).collect());
    plan.start().unwrap()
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

impl Game {
    /// Has the game take no more of the referee's rulings, as a cheat's would.
    pub(crate) fn ignore_rulings(&mut self) {
        self.rulings_taken = 1000;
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
    fn pose(&self) -> Pose;
    fn letter(&self) -> char;
    fn pieces(&self) -> u32;
    fn stack(&self) -> Vec<String>;
    fn gauge(&self, label: &str) -> Gauge;
    fn set_stack(&mut self, rows: &[&str]);
    fn deal(&mut self, letters: &str);
}

impl TestGame for Game {
    fn keys(&mut self, names: &str) {
        for name in names.split_whitespace() {
            match crate::text::choose("key", name, &Action::NAMED) {
                Ok(action) => self.press(action),
                Err(_) if name == "sink" => {
                    while self.engine().falling().is_some() && !self.engine().grounded() {
                        self.press(Action::Down);
                        if self.engine().rules.merge_frames > 0 {
                            self.step();
                        }
                    }
                }
                Err(why) => panic!("{why}"),
            }
        }
        assert_eq!(self.fault(), None);
    }

    fn steps_on(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.step());
        assert_eq!(self.fault(), None);
    }

    fn await_piece(&mut self) -> u32 {
        let start = self.frame();
        while self.engine().falling().is_none() && self.is_running() && self.frame() < start + 5000
        {
            self.steps_on(1);
        }
        self.frame() - start
    }

    fn place(&mut self, names: &str) -> Lock {
        self.await_piece();
        let mut events = reader_of(self);
        self.keys(names);
        for _ in 0..5000 {
            let settled = |event| {
                if let Event::Settled(lock) = event {
                    Some(lock)
                } else {
                    None
                }
            };
            if let Some(lock) = events
                .read(self)
                .into_iter()
                .map(|timed| timed.event)
                .find_map(settled)
            {
                return lock;
            }
            self.steps_on(1);
        }
        panic!("the piece never settled");
    }

    fn pose(&self) -> Pose {
        self.engine().falling().expect("a falling piece").1.pose
    }

    fn letter(&self) -> char {
        self.engine()
            .falling()
            .expect("a falling piece")
            .1
            .letter
            .into()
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
        self.view()
            .readouts()
            .iter()
            .find(|readout| readout.label == label)
            .expect("the gauge is shown")
            .gauge
            .clone()
    }

    fn set_stack(&mut self, rows: &[&str]) {
        let (rows, engine): (Vec<String>, _) = (
            rows.iter().map(|&row| row.into()).collect(),
            &mut *self.engine_mut(),
        );
        engine.board.fill(&rows, engine.frame);
        engine.free_piece();
    }

    fn deal(&mut self, letters: &str) {
        self.engine_mut().take_piece();
        self.engine_mut().queue = letters.bytes().collect();
    }
}
