//! Another program as the bot. Nothing here ever waits for it.
//!
//! While a piece has no plan, the bot calls `ask` in every frame, which takes the conversation a
//! step further each time. Once there is an answer, it reports the move that it makes with `play`.
//! An error is a forfeit.

use std::time::{Duration, Instant};

use super::model::Model;
use super::position::{Position, Target};
use super::subprocess::Subprocess;
use super::tbp::{self, TbpMessage, TbpMove, TbpPosition};
use crate::error::{Error, Result};
use crate::play::Game;

/// More messages than this that are not the awaited one are a flood.
const MAX_UNASKED: u32 = 1000;
const MAX_SUGGESTIONS: usize = 100;
const LONGEST_BOT_NAME: usize = 40;
const TIME_TO_ANSWER: Duration = Duration::from_secs(5);
/// For a program that had no move yet.
const BEFORE_ASKING_AGAIN: Duration = Duration::from_millis(5);

/// What the conversation is waiting for.
#[derive(Clone, Copy, PartialEq)]
enum Awaiting {
    Info,
    Ready,
    /// It is our turn.
    Piece,
    EndOfThinkTime,
    Suggestion,
    /// It had no move, so it is asked again at this time.
    AnotherTry(Instant),
}

pub struct Outside {
    /// The command, until the program has given a name.
    name: String,
    program: Subprocess,
    awaiting: Awaiting,
    since: Instant,
    /// Other messages that have come since then.
    unasked: u32,
    /// What the program believes, once it has been started on a game.
    told: Option<Position>,
    /// Its latest answer.
    suggested: Vec<TbpMove>,
    /// How long it gets before it is asked for a move.
    pub think_time: Duration,
    /// How long it gets for any answer.
    pub(super) patience: Duration,
}

impl Outside {
    /// Only a player can name `command`: it comes from the command line or from `config.toml`.
    pub fn start(command: &str, think_time: Duration) -> Result<Self> {
        let program = Subprocess::start(command)
            .map_err(|error| Error::new(format!("could not start '{command}': {error}")))?;
        Ok(Self {
            name: command.into(),
            program,
            awaiting: Awaiting::Info,
            since: Instant::now(),
            unasked: 0,
            told: None,
            suggested: Vec::new(),
            think_time,
            patience: TIME_TO_ANSWER,
        })
    }

    pub fn suits(game: &Game) -> bool {
        tbp::suits(&game.engine().rules)
    }

    pub(super) fn processor_time(&self) -> Option<Duration> {
        self.program.processor_time()
    }

    pub(super) fn blame(&self, what: &str) -> Error {
        let name = &self.name;
        Error::new(format!(
            "the outside bot '{name:.LONGEST_BOT_NAME$}' {what}, and forfeits"
        ))
    }

    fn wait_for(&mut self, awaiting: Awaiting) {
        self.awaiting = awaiting;
        self.since = Instant::now();
        self.unasked = 0;
    }

    pub(super) fn is_thinking(&self) -> bool {
        matches!(
            self.awaiting,
            Awaiting::EndOfThinkTime | Awaiting::Suggestion | Awaiting::AnotherTry(_)
        )
    }

    /// Call this until there is an answer: the moves that it wants, best first.
    pub(super) fn ask(&mut self, game: &Game, position: &Position) -> Result<Option<Vec<Target>>> {
        match self.awaiting {
            Awaiting::Piece => self.tell(game, position),
            Awaiting::EndOfThinkTime => {
                if self.since.elapsed() >= self.think_time {
                    self.program.send(TbpMessage::Suggest);
                    self.wait_for(Awaiting::Suggestion);
                }
            }
            Awaiting::AnotherTry(due) => {
                if self.since.elapsed() > self.patience {
                    return Err(self.blame("suggested no legal move"));
                }
                if Instant::now() >= due {
                    self.program.send(TbpMessage::Suggest);
                    self.awaiting = Awaiting::Suggestion;
                }
            }
            Awaiting::Info | Awaiting::Ready | Awaiting::Suggestion => {
                if self.since.elapsed() > self.patience {
                    return Err(self.blame("did not answer in time"));
                }
            }
        }
        let answer = self.receive(game)?;
        // An answer about a piece that has locked by itself meanwhile is of no use.
        let is_current = self
            .told
            .as_ref()
            .is_some_and(|told| position.follows(told));
        Ok(if is_current { answer } else { None })
    }

    /// Takes in the messages that have come, up to a suggestion.
    fn receive(&mut self, game: &Game) -> Result<Option<Vec<Target>>> {
        while let Some(message) = self.program.receive().map_err(|what| self.blame(what))? {
            match message {
                TbpMessage::Error { reason } => {
                    return Err(self.blame(&format!("reported '{reason:.60}'")));
                }
                TbpMessage::Info { name, .. } if self.awaiting == Awaiting::Info => {
                    self.greet(&name, game);
                }
                TbpMessage::Ready if self.awaiting == Awaiting::Ready => {
                    self.wait_for(Awaiting::Piece);
                }
                TbpMessage::Suggestion { moves } if self.awaiting == Awaiting::Suggestion => {
                    return Ok(self.take_suggestion(moves));
                }
                _ if self.unasked < MAX_UNASKED => self.unasked += 1,
                _ => return Err(self.blame("floods us with messages")),
            }
        }
        Ok(None)
    }

    /// On a busy machine, a program may be asked before it has thought at all.
    fn take_suggestion(&mut self, mut moves: Vec<TbpMove>) -> Option<Vec<Target>> {
        if moves.is_empty() {
            self.awaiting = Awaiting::AnotherTry(Instant::now() + BEFORE_ASKING_AGAIN);
            return None;
        }
        self.wait_for(Awaiting::Piece);
        moves.truncate(MAX_SUGGESTIONS);
        self.suggested = moves;
        Some(self.suggested.iter().filter_map(TbpMove::target).collect())
    }

    fn greet(&mut self, name: &str, game: &Game) {
        let name = crate::text::printable(name, LONGEST_BOT_NAME);
        if !name.is_empty() {
            self.name = name;
        }
        self.program.send(TbpMessage::rules_of(game));
        self.wait_for(Awaiting::Ready);
    }

    /// Tells it only the new pieces if all went as it believes, and otherwise starts it afresh.
    fn tell(&mut self, game: &Game, position: &Position) {
        let start = || TbpMessage::Start(TbpPosition::new(position, game));
        match self.told.replace(position.clone()) {
            Some(told) if position.follows(&told) => {
                for &letter in &position.queue[told.queue.len()..] {
                    let piece = letter.into();
                    self.program.send(TbpMessage::NewPiece { piece });
                }
            }
            Some(_) => {
                self.program.send(TbpMessage::Stop);
                self.program.send(start());
            }
            None => self.program.send(start()),
        }
        self.wait_for(Awaiting::EndOfThinkTime);
    }

    /// `wanted` is repeated in the program's own words, since it may not know the same cells in
    /// another orientation. `target` is what that comes to.
    pub(super) fn play(&mut self, model: &Model, wanted: &Target, target: &Target) {
        let is_wanted = |it: &TbpMove| it.target().as_ref() == Some(wanted);
        if let Some(r#move) = self.suggested.drain(..).find(is_wanted) {
            self.program.send(TbpMessage::Play { r#move });
        }
        if let Some(told) = &mut self.told {
            *told = told.after(model, target);
        }
    }
}
