//! Our own bot, for another program's game.
//!
//! `moonstack bot` calls [`serve`] with its standard input and output. The bot thinks on another
//! thread from the moment that the position changes until it is asked for a suggestion.

use std::io::{BufRead, Write};
use std::sync::Arc;

use super::levels::Repertoire;
use super::model::Model;
use super::position::Position;
use super::search::Effort;
use super::tbp::{self, LONGEST_TBP_QUEUE, TbpMessage, TbpMove};
use super::thinker::Thinker;
use crate::error::{Error, Result};
use crate::play::Game;

/// The rest of a long queue is kept for later.
const PIECES_LOOKED_AT: usize = 12;
const WIDEST_SERVED: usize = 4000;
/// For the first suggestion, if thinking has not come to one yet.
const UNPREPARED_EFFORT: Effort = Effort::Width(30);
/// Searches for further suggestions, in case the other game's rules differ from ours.
const QUICK_SEARCHES: usize = 3;

/// Speaks the protocol until told to quit. `game` supplies the rules.
pub fn serve(game: &Game, mut input: impl BufRead, mut output: impl Write) -> Result<()> {
    let mut bot = ServedBot {
        model: Arc::new(Model::unhurried(game).knowing(Repertoire::Learned, game)),
        thinker: Thinker::start(WIDEST_SERVED),
        position: Position::default(),
    };
    introduction().write_to(&mut output).map_err(Error::new)?;
    while let Some(line) = tbp::read_line(&mut input).map_err(Error::new)? {
        let message = TbpMessage::parse(&line)
            .map_err(|error| Error::new(error).within("not a message of the protocol"))?;
        if matches!(message, TbpMessage::Quit) {
            break;
        }
        if let Some(reply) = bot.hear(message) {
            reply.write_to(&mut output).map_err(Error::new)?;
        }
    }
    Ok(())
}

fn introduction() -> TbpMessage {
    TbpMessage::Info {
        name: "Moonstack".into(),
        version: env!("CARGO_PKG_VERSION").into(),
        author: "The Moonstack developers".into(),
        features: Vec::new(),
    }
}

struct ServedBot {
    model: Arc<Model>,
    thinker: Thinker,
    position: Position,
}

impl ServedBot {
    /// The reply, if the message calls for one.
    fn hear(&mut self, message: TbpMessage) -> Option<TbpMessage> {
        match message {
            TbpMessage::Rules { .. } => return Some(TbpMessage::Ready),
            TbpMessage::Suggest => return Some(self.suggestion()),
            TbpMessage::Start(start) => self.go_to(start.position()),
            TbpMessage::Stop => self.go_to(Position::default()),
            TbpMessage::NewPiece { piece } if self.position.queue.len() < LONGEST_TBP_QUEUE => {
                let mut position = self.position.clone();
                position.queue.push(piece as u8);
                self.go_to(position);
            }
            TbpMessage::Play { r#move } => {
                let target = r#move.target()?;
                self.go_to(self.position.after(&self.model, &target));
            }
            _ => {}
        }
        None
    }

    fn in_view(&self) -> Position {
        self.position.clone().seeing(PIECES_LOOKED_AT)
    }

    fn go_to(&mut self, position: Position) {
        let before = self.in_view();
        self.position = position;
        let now = self.in_view();
        if now != before {
            self.thinker.think_about(self.model.clone(), now);
        }
    }

    /// The best move, and a few more.
    fn suggestion(&mut self) -> TbpMessage {
        let position = self.in_view();
        let mut others = position.targets(&self.model);
        let mut ranked = Vec::from_iter(self.thinker.answer(&position));
        others.retain(|target| !ranked.contains(target));
        for _ in 0..QUICK_SEARCHES {
            let effort = if ranked.is_empty() {
                UNPREPARED_EFFORT
            } else {
                Effort::Width(1)
            };
            if let Some(best) = position.best(&self.model, &others, effort, &|| false) {
                ranked.push(others.remove(best));
            }
        }
        TbpMessage::Suggestion {
            moves: ranked.iter().filter_map(TbpMove::of).collect(),
        }
    }
}
