//! The bot's move, for a script that has called `game:ask_bot`.
//!
//! Whoever runs a game on this machine calls [`give_advice`] before each step. The answer goes on
//! the tape, so a replay does not depend on how the bot plays.

use serde_json::{Value, json};

use super::levels::Repertoire;
use super::model::Model;
use super::position::{Position, Target};
use super::search::Effort;
use super::steering::Steering;
use crate::engine::{Engine, Plain};
use crate::error::Result;
use crate::play::{Game, Input};
use crate::script::Hint;

/// The game waits for it.
const ADVICE_EFFORT: Effort = Effort::Width(200);

/// Fails if the mode's hint for the bot does.
#[inline]
pub fn give_advice(game: &mut Game) -> Result<()> {
    if game.view().frames_to_advice() != Some(0) || !game.is_running() {
        return Ok(());
    }
    let best = best_move(game);
    let advice = best.as_ref().ok().and_then(Option::as_ref);
    let advice = advice.map_or(Value::Null, |target| as_json(target, &game.engine()));
    game.apply(Input::Advice(Plain::of(&advice)));
    best.map(drop)
}

fn best_move(game: &Game) -> Result<Option<Target>> {
    if game.mode().refuses_bots {
        return Ok(None);
    }
    let engine = from_the_top(&game.engine());
    if game.has_hint(Hint::Rate) {
        let rated = rated_targets(game, &engine)?.into_iter();
        let best = rated.min_by(|(_, one), (_, other)| other.total_cmp(one));
        return Ok(best.map(|(target, _)| target));
    }
    let steering = Steering::explore(&engine, 0, 0);
    let position = Position::with_goal(&engine, game)?;
    let model = Model::unhurried(game).knowing(Repertoire::Spins, game);
    let best = position.best(&model, steering.targets(), ADVICE_EFFORT, &|| false);
    Ok(best.map(|best| steering.targets()[best].clone()))
}

/// With the piece where it appeared, so that how far it has been moved makes no difference.
pub(super) fn from_the_top(engine: &Engine) -> Engine {
    let mut again = engine.clone();
    let has_room = again.take_piece().is_some_and(|piece| again.spawn(piece));
    if has_room { again } else { engine.clone() }
}

/// By the mode's own hint.
pub(super) fn rated_targets(game: &Game, engine: &Engine) -> Result<Vec<(Target, f64)>> {
    let steering = Steering::explore_poses(engine, 0, 0);
    let ratings = game.rate_in(engine, &steering.candidates())?;
    Ok(steering.targets().iter().cloned().zip(ratings).collect())
}

fn as_json(target: &Target, engine: &Engine) -> Value {
    let falling = engine.falling().map(|(_, piece)| piece.letter);
    json!({
        "letter": char::from(target.letter),
        "cells": Value::from_iter(target.cells.iter().map(|&(x, y)| [x + 1, y + 1])),
        "spin": target.spin.name(),
        "hold": falling != Some(target.letter),
    })
}
