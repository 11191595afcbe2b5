//! Our own bot, for another program's game.

use std::io::{BufRead, Read, Write};
use std::sync::Arc;

use super::model::Model;
use super::search::{Effort, Position};
use super::tbp::{Message, Move};
use super::thinker::Thinker;
use crate::error::{Error, Result};
use crate::play::Game;

const WIDEST: usize = 4000;
const MAX_LINE: u64 = 1 << 20;

/// Speaks the protocol until told to quit. `game` supplies the rules.
pub fn serve(game: &Game, mut input: impl BufRead, mut output: impl Write) -> Result<()> {
    let (model, mut thinker, mut position) = (
        Arc::new(Model::unhurried(game)),
        Thinker::start(WIDEST),
        Position::default(),
    );
    let mut say = |message: Message| {
        writeln!(output, "{}", serde_json::json!(message))
            .and_then(|()| output.flush())
            .map_err(Error::new)
    };
    let (name, version, author) = (
        "Moonstack".into(),
        env!("CARGO_PKG_VERSION").into(),
        "The Moonstack developers".into(),
    );
    say(Message::Info {
        name,
        version,
        author,
        features: Vec::new(),
    })?;
    loop {
        let mut line = Vec::new();
        if input
            .by_ref()
            .take(MAX_LINE)
            .read_until(b'\n', &mut line)
            .map_err(Error::new)?
            == 0
        {
            return Ok(());
        }
        let before = position.clone();
        let message = if line.trim_ascii().is_empty() {
            Ok(Message::Unknown)
        } else {
            serde_json::from_slice(&line)
        };
        match message.map_err(|error| Error::new(error).within("not a message of the protocol"))? {
            Message::Quit => return Ok(()),
            Message::Rules { .. } => say(Message::Ready)?,
            Message::Start(start) => position = start.position(),
            Message::Stop => position = Position::default(),
            Message::NewPiece { piece } if position.queue.len() < 32 => {
                position.queue.push(piece as u8)
            }
            Message::Play { r#move } => r#move
                .placement()
                .into_iter()
                .for_each(|placed| position = position.after(&model, &placed)),
            Message::Suggest => say(Message::Suggestion {
                moves: suggestions(&model, &position, &mut thinker),
            })?,
            _ => {}
        }
        if position != before {
            thinker.think_about(model.clone(), position.clone());
        }
    }
}

/// The best, and a few more in case the other game's rules differ from ours.
fn suggestions(model: &Model, position: &Position, thinker: &mut Thinker) -> Vec<Move> {
    let (mut choices, mut ranked) = (
        position.placements(model),
        Vec::from_iter(thinker.answer(position)),
    );
    choices.retain(|choice| !ranked.contains(choice));
    for width in [if ranked.is_empty() { 30 } else { 1 }, 1, 1] {
        ranked.extend(
            position
                .best(model, &choices, Effort::Width(width), &|| false)
                .map(|best| choices.remove(best)),
        );
    }
    ranked.iter().filter_map(Move::of).collect()
}
