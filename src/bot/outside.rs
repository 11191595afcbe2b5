//! Another program as the bot. Nothing here ever waits for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TryRecvError};
use std::time::{Duration, Instant};

use serde_json::json;

use super::model::Model;
use super::search::{Placement, Position};
use super::steering::Steering;
use super::tbp::{self, Message, Move, Start};
use crate::error::{Error, Result};
use crate::play::Game;

const MAX_LINE: u64 = 1 << 20;
const MAX_UNASKED: u32 = 1000;
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    AwaitingInfo,
    AwaitingReady,
    Idle,
    Thinking,
    AwaitingSuggestion,
}

pub struct Outside {
    name: String,
    child: Child,
    outbox: Sender<Message>,
    inbox: Receiver<Result<Message, &'static str>>,
    stage: Stage,
    since: Instant,
    /// What the program believes, once it has been started on a game.
    told: Option<Position>,
    unasked: u32,
    /// How long it gets before it is asked for a move.
    pub think_time: Duration,
    pub(super) patience: Duration,
}

impl Outside {
    /// Only a player can name `command`: it comes from the command line or from `config.toml`.
    pub fn start(command: &str, think_time: Duration) -> Result<Self> {
        let mut shell = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
        shell
            .args([if cfg!(windows) { "/C" } else { "-c" }, command])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut shell, 0);
        let mut child = shell
            .spawn()
            .map_err(|error| Error::new(format!("could not start '{command}': {error}")))?;
        let ((outbox, to_write), (was_read, inbox)) = (mpsc::channel(), mpsc::sync_channel(64));
        if let (Some(mut stdin), Some(stdout)) = (child.stdin.take(), child.stdout.take()) {
            std::thread::spawn(move || {
                to_write.iter().try_for_each(|message| {
                    stdin.write_all(format!("{}\n", json!(message)).as_bytes())
                })
            });
            std::thread::spawn(move || read_messages(stdout, &was_read));
        }
        let (stage, since) = (Stage::AwaitingInfo, Instant::now());
        Ok(Self {
            name: command.into(),
            child,
            outbox,
            inbox,
            stage,
            since,
            told: None,
            unasked: 0,
            think_time,
            patience: PATIENCE,
        })
    }

    pub fn suits(game: &Game) -> bool {
        tbp::suits(&game.engine().rules)
    }

    pub(super) fn blame(&self, what: &str) -> Error {
        Error::new(format!(
            "the outside bot '{:.40}' {what}, and forfeits",
            self.name
        ))
    }

    fn send(&self, message: Message) {
        // If it has gone, reading will say so.
        let _ = self.outbox.send(message);
    }

    fn enter(&mut self, stage: Stage) {
        (self.stage, self.since, self.unasked) = (stage, Instant::now(), 0);
    }

    pub(super) fn is_thinking(&self) -> bool {
        matches!(self.stage, Stage::Thinking | Stage::AwaitingSuggestion)
    }

    /// Call this until there is an answer: the moves that it wants, best first.
    pub(super) fn ask(
        &mut self,
        game: &Game,
        position: &Position,
    ) -> Result<Option<Vec<Placement>>> {
        match self.stage {
            Stage::Idle => self.tell(game, position),
            Stage::Thinking if self.since.elapsed() >= self.think_time => {
                self.send(Message::Suggest);
                self.enter(Stage::AwaitingSuggestion);
            }
            Stage::Thinking => {}
            _ if self.since.elapsed() > self.patience => {
                return Err(self.blame("did not answer in time"));
            }
            _ => {}
        }
        // An answer about a piece that has locked by itself meanwhile is of no use.
        Ok(self.receive(game)?.filter(|_| {
            self.told
                .as_ref()
                .is_some_and(|told| position.follows(told))
        }))
    }

    fn receive(&mut self, game: &Game) -> Result<Option<Vec<Placement>>> {
        loop {
            match (self.inbox.try_recv(), self.stage) {
                (Err(TryRecvError::Empty), _) => return Ok(None),
                (Err(TryRecvError::Disconnected), _) => return Err(self.blame("has stopped")),
                (Ok(Err(what)), _) => return Err(self.blame(what)),
                (Ok(Ok(Message::Error { reason })), _) => {
                    return Err(self.blame(&format!("reported '{reason:.60}'")));
                }
                (Ok(Ok(Message::Info { name, .. })), Stage::AwaitingInfo) => {
                    self.name = Some(crate::text::printable(&name, 40))
                        .filter(|name| !name.is_empty())
                        .unwrap_or(self.name.clone());
                    self.send(Message::Rules {
                        randomizer: randomizer(game)["type"].as_str().map(String::from),
                    });
                    self.enter(Stage::AwaitingReady);
                }
                (Ok(Ok(Message::Ready)), Stage::AwaitingReady) => self.enter(Stage::Idle),
                (Ok(Ok(Message::Suggestion { moves })), Stage::AwaitingSuggestion) => {
                    self.enter(Stage::Idle);
                    return Ok(Some(
                        moves.iter().take(100).filter_map(Move::placement).collect(),
                    ));
                }
                _ if self.unasked >= MAX_UNASKED => {
                    return Err(self.blame("floods us with messages"));
                }
                _ => self.unasked += 1,
            }
        }
    }

    /// Tells it only the new pieces if all went as it believes, and otherwise starts it afresh.
    fn tell(&mut self, game: &Game, position: &Position) {
        match self.told.replace(position.clone()) {
            Some(told) if position.follows(&told) => {
                position.queue[told.queue.len()..]
                    .iter()
                    .for_each(|&piece| {
                        self.send(Message::NewPiece {
                            piece: piece.into(),
                        })
                    });
            }
            told => {
                told.into_iter().for_each(|_| self.send(Message::Stop));
                self.send(Message::Start(Start::new(position, randomizer(game))));
            }
        }
        self.enter(Stage::Thinking);
    }

    pub(super) fn play(&mut self, model: &Model, placement: &Placement) {
        Move::of(placement)
            .into_iter()
            .for_each(|r#move| self.send(Message::Play { r#move }));
        self.told = self.told.as_ref().map(|told| told.after(model, placement));
    }

    /// Whether any of these could be reached from the spawn point by a player who needs no time.
    pub(super) fn has_legal(&self, game: &Game, wanted: &[Placement]) -> bool {
        let mut engine = game.engine().clone();
        engine.rules.gravity = engine.rules.gravity.max(1);
        if let Some(letter) = engine.take_piece() {
            engine.spawn(letter);
        }
        let steering = Steering::explore(&engine, 0, 0);
        wanted.iter().any(|wanted| steering.find(wanted).is_some())
    }
}

/// What is left in the bag, which a player can count too. Sorted, so that the order stays hidden.
fn randomizer(game: &Game) -> serde_json::Value {
    let engine = &*game.engine();
    let mut left: Vec<char> = engine
        .queue
        .iter()
        .skip(engine.rules.previews)
        .map(|&letter| letter.into())
        .collect();
    left.sort_unstable();
    let bag = if left.is_empty() {
        engine.rules.pieces.letters().chars().collect()
    } else {
        left
    };
    if game.deals_from_bag() {
        json!({ "type": "seven_bag", "bag_state": bag })
    } else {
        json!({ "type": "unknown" })
    }
}

fn read_messages(stdout: impl Read, inbox: &SyncSender<Result<Message, &'static str>>) {
    let mut reader = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        let message = match reader.by_ref().take(MAX_LINE).read_until(b'\n', &mut line) {
            Ok(0) | Err(_) => return,
            Ok(length) if length as u64 == MAX_LINE => Err("floods us with an endless line"),
            Ok(_) if line.trim_ascii().is_empty() => Ok(Message::Unknown),
            Ok(_) => serde_json::from_slice(&line)
                .map_err(|_| "sent something that is not a message of the protocol"),
        };
        if inbox.send(message).is_err() {
            return;
        }
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        self.send(Message::Quit);
        let deadline = Instant::now() + Duration::from_millis(50);
        while matches!(self.child.try_wait(), Ok(None)) {
            if Instant::now() > deadline {
                // The shell may have started more than one process.
                #[cfg(unix)]
                let _ = rustix::process::kill_process_group(
                    rustix::process::Pid::from_child(&self.child),
                    rustix::process::Signal::KILL,
                );
                let _ = self.child.kill().and_then(|()| self.child.wait());
                return;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}
