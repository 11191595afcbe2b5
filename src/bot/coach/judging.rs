//! What one placement costs: the value of the best line of play, less that of the best which
//! begins as the player did.
//!
//! The bot has several strategies, and cannot know the player's. So a placement costs only as much
//! as the one that likes it best makes of it. But where a mode names rows to clear, only those
//! count.

use std::sync::Arc;

use super::Target;
use super::reasons::needlessly_covered;
use crate::bot::advice::{from_the_top, rated_targets};
use crate::bot::attacks::Attacks;
use crate::bot::goal::Goal;
use crate::bot::levels::Repertoire;
use crate::bot::model::Model;
use crate::bot::position::Position;
use crate::bot::search::Effort;
use crate::bot::weights::Strategy;
use crate::engine::{Engine, Pose};
use crate::error::Result;
use crate::play::{Candidate, Game};
use crate::script::Hint;

/// Anything cheaper is a matter of taste. A hole costs about 30.
const LEAST_COST: f32 = 8.0;
/// The bot mends a hole with ease that a person would be stuck with, so that counts besides.
const SHARE_OF_HARM_AT_ONCE: f32 = 0.5;
/// Nor does it mind a wide roof that it can tuck pieces under. A spin's slot needs a small one.
const HARMLESS_COVERED_CELLS: u32 = 2;
const COST_OF_A_COVERED_CELL: f32 = 12.0;

/// One piece of the game.
pub struct Turn {
    /// From 1.
    pub piece: usize,
    pub position: u32,
    /// With the piece back where it appeared, and hold unused.
    pub engine: Engine,
    pub played: Target,
    pose: Pose,
    /// For a mode that names rows to clear: the position with those, and a model that knows them.
    digging: Option<(Position, Model)>,
}

impl Turn {
    /// From the engine as the piece is about to lock.
    pub fn of(mut engine: Engine, piece: usize, position: u32) -> Option<Self> {
        let (def, &falling) = engine.falling()?;
        let played = Target {
            letter: falling.letter,
            cells: def.cells(falling.pose).collect(),
            spin: engine.spin(),
        };
        // Having held, the player had the same two pieces to choose from.
        engine.holds_used = 0;
        Some(Self {
            piece,
            position,
            engine: from_the_top(&engine),
            played,
            pose: falling.pose,
            digging: None,
        })
    }
}

pub struct Judgement {
    pub better: Target,
    pub cost: f32,
    /// It is the mode's own hint that says so.
    pub is_by_hint: bool,
}

pub struct Judge {
    attacks: Arc<Attacks>,
}

impl Judge {
    pub fn of(game: &Game) -> Self {
        Self {
            attacks: Attacks::of(game),
        }
    }

    /// `None` if there is nothing to say against it. A mode's hint has to be asked while its game
    /// is at this piece.
    pub fn first_look(
        &self,
        game: &Game,
        turn: &mut Turn,
        effort: Effort,
    ) -> Result<Option<Judgement>> {
        if game.has_hint(Hint::Rate) {
            return by_hint(game, turn);
        }
        let position = Position::with_goal(&turn.engine, game)?;
        if matches!(position.goal, Goal::Rows(_)) {
            turn.digging = Some((
                position,
                self.model_of(turn).knowing(Repertoire::Spins, game),
            ));
        }
        Ok(self.by_search(turn, effort))
    }

    pub fn second_look(&self, turn: &Turn, first: Judgement, effort: Effort) -> Option<Judgement> {
        if first.is_by_hint {
            Some(first)
        } else {
            self.by_search(turn, effort)
        }
    }

    fn model_of(&self, turn: &Turn) -> Model {
        Model::new(&turn.engine, self.attacks.clone(), 0)
    }

    fn by_search(&self, turn: &Turn, effort: Effort) -> Option<Judgement> {
        if let Some((position, model)) = &turn.digging {
            return judge(position, model, turn, effort);
        }
        let mut model = self.model_of(turn);
        let position = Position::of(&turn.engine);
        let mut mildest: Option<Judgement> = None;
        for &strategy in strategies_up_to(model.strategy) {
            model.strategy = strategy;
            let judgement = judge(&position, &model, turn, effort)?;
            if mildest
                .as_ref()
                .is_none_or(|mildest| judgement.cost < mildest.cost)
            {
                mildest = Some(judgement);
            }
        }
        mildest
    }
}

fn strategies_up_to(boldest: Strategy) -> &'static [Strategy] {
    match boldest {
        Strategy::Careful => &[Strategy::Careful],
        Strategy::Quads => &[Strategy::Careful, Strategy::Quads],
        Strategy::Spins => &[Strategy::Careful, Strategy::Quads, Strategy::Spins],
    }
}

fn judge(position: &Position, model: &Model, turn: &Turn, effort: Effort) -> Option<Judgement> {
    let played = &turn.played;
    let search = |position: &Position, targets: &[Target]| {
        position.search(model, targets, effort, &|| false)
    };
    let targets = position.targets(model);
    let best = search(position, &targets)?;
    let better = &targets[best.target];
    if better.cells == played.cells {
        return None;
    }
    // Each by itself, so that both get as much thought.
    let value_in = |position, target| Some(search(position, std::slice::from_ref(target))?.value);
    let in_the_end = value_in(position, better)?.max(best.value) - value_in(position, played)?;
    let now = &position.without_previews(model);
    let at_once = value_in(now, better)? - value_in(now, played)?;
    let covered = needlessly_covered(turn, better).saturating_sub(HARMLESS_COVERED_CELLS);
    let cost = in_the_end
        + SHARE_OF_HARM_AT_ONCE * at_once.max(0.0)
        + COST_OF_A_COVERED_CELL * covered as f32;
    (cost >= LEAST_COST).then(|| Judgement {
        better: better.clone(),
        cost,
        is_by_hint: false,
    })
}

fn by_hint(game: &Game, turn: &Turn) -> Result<Option<Judgement>> {
    let played = Candidate {
        letter: turn.played.letter,
        pose: turn.pose,
        spin: turn.played.spin,
    };
    let own: f64 = game.rate_in(&turn.engine, &[played])?.into_iter().sum();
    let mut rated = rated_targets(game, &turn.engine)?;
    rated.retain(|(target, rating)| *rating > own && target.cells != turn.played.cells);
    let best = rated
        .into_iter()
        .min_by(|(_, one), (_, other)| other.total_cmp(one));
    Ok(best.map(|(better, rating)| Judgement {
        better,
        cost: (rating - own) as f32,
        is_by_hint: true,
    }))
}
