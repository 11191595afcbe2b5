//! Pressing the keys.

use std::collections::VecDeque;
use std::sync::Arc;

use super::model::{Attacks, Model};
use super::outside::Outside;
use super::search::{Effort, Position};
use super::steering::Steering;
use super::thinker::Thinker;
use super::weights::Weights;
use crate::engine::explore::KeyAt;
use crate::engine::{Action, FRAME, Pose, Rules};
use crate::error::Error;
use crate::play::{Game, Input, Match};
use crate::script::Bundle;
use crate::script::options::Choice;

pub const MAX_DIFFICULTY: u32 = 29;
pub const DEFAULT_DIFFICULTY: u32 = 10;
/// For a bot that is waited for.
const USUAL: Effort = Effort::Width(100);
/// When thinking ahead has not foreseen what came, such as garbage. It takes about a millisecond.
const HASTY: Effort = Effort::Width(12);

pub enum Brain {
    /// Thinks when the piece appears, and is waited for.
    Here(Effort),
    /// Thinks about the next piece while this one moves.
    Ahead(Thinker),
    Outside(Box<Outside>),
}

impl Brain {
    /// For games in real time. A slow bot looks less widely, so that it is also weaker.
    pub fn ahead(difficulty: u32) -> Self {
        Self::Ahead(Thinker::start(2 + (difficulty * difficulty / 4) as usize))
    }
}

/// The built-in player. It presses keys, at a pace that its difficulty sets.
pub struct Bot {
    brain: Brain,
    /// The time for a key, and when the next is due, in fixed point.
    pace: i64,
    due: i64,
    plan: VecDeque<KeyAt<Pose>>,
    /// Which piece the plan is for.
    planned: Option<u32>,
    /// The model, and what it was made from.
    model: Option<(Arc<Model>, Rules, Arc<Bundle>)>,
    pub(crate) weights: [Weights; 3],
    /// For this many pieces it passes over its first choice, so as to differ from a bot with the same pieces.
    pub(crate) second_choices: u32,
    /// Why an outside bot has forfeited.
    pub(crate) fault: Option<Error>,
}

impl Bot {
    /// A bot that presses a key every 52 × (2/52)^(difficulty/30) frames. Difficulties above 29 count as 29.
    /// It plays the same way every time, within one release.
    pub fn new(difficulty: u32) -> Self {
        Self::with_brain(Some(difficulty), Brain::Here(USUAL))
    }

    /// Without a difficulty, it places each piece in no time.
    pub(crate) fn with_brain(difficulty: Option<u32>, brain: Brain) -> Self {
        let frames = |difficulty: u32| {
            52.0 * libm::pow(2.0 / 52.0, f64::from(difficulty.min(MAX_DIFFICULTY)) / 30.0)
        };
        let pace = difficulty.map_or(0, |difficulty| (frames(difficulty) * FRAME as f64) as i64);
        Self {
            brain,
            pace,
            due: 0,
            plan: VecDeque::new(),
            planned: None,
            model: None,
            weights: Weights::TUNED,
            second_choices: 0,
            fault: None,
        }
    }

    /// Presses a key if one is due. Call it before each [`Game::step`].
    pub fn act(&mut self, game: &mut Game) {
        let piece = game.engine().stats.pieces;
        while game.is_running()
            && self.due / FRAME <= i64::from(game.frame())
            && piece == game.engine().stats.pieces
        {
            // Time spent without a piece is not made up for later.
            self.due = self
                .due
                .max(i64::from(game.frame()) * FRAME + self.due % FRAME);
            let Some(KeyAt { key, .. }) = self.next_step(game) else {
                return;
            };
            self.due += self.pace_in(game);
            game.press(key);
            self.planned = self
                .planned
                .map(|planned| planned + u32::from(key == Action::Hold));
            // A mode can refuse a key for ever, and time has to pass meanwhile.
            if self.plan.front().is_some_and(|step| {
                game.engine()
                    .falling()
                    .is_none_or(|(_, piece)| piece.pose != step.place)
            }) {
                return;
            }
        }
    }

    /// Keys that are merged into one move have to be that far apart.
    fn pace_in(&self, game: &Game) -> i64 {
        self.pace
            .max(i64::from(game.engine().rules.merge_frames) * FRAME)
    }

    fn next_step(&mut self, game: &mut Game) -> Option<KeyAt<Pose>> {
        let (pose, spawned) = game
            .engine()
            .falling()
            .map(|(_, piece)| (piece.pose, game.engine().spawned))?;
        let is_astray = self
            .plan
            .front()
            .map_or(!game.engine().grounded(), |step| step.place != pose);
        if self.planned != Some(spawned) || is_astray {
            let plan = self.think(game).inspect_err(|error| {
                self.fault = Some(error.clone());
                game.apply(Input::GiveUp);
            });
            (self.plan, self.planned) = (plan.ok()??, Some(spawned));
        }
        self.plan.pop_front()
    }

    fn model_of(&mut self, game: &Game) -> Arc<Model> {
        let engine = &*game.engine();
        let old = self
            .model
            .take()
            .filter(|(.., bundle)| Arc::ptr_eq(bundle, &game.bundle()));
        let model = match old {
            Some((model, rules, _))
                if rules == engine.rules && model.floor == engine.board.floor() as i32 =>
            {
                model
            }
            old => {
                let attacks =
                    old.map_or_else(|| Attacks::of(game), |(model, ..)| model.attacks.clone());
                Arc::new(Model {
                    weights: self.weights,
                    ..Model::new(game, attacks, self.pace_in(game))
                })
            }
        };
        self.model = Some((model.clone(), engine.rules.clone(), game.bundle().clone()));
        model
    }

    /// `None` while an outside bot has not answered.
    fn think(&mut self, game: &Game) -> Result<Option<VecDeque<KeyAt<Pose>>>, Error> {
        let (model, position, pace) = (
            self.model_of(game),
            Position::of(&game.engine()),
            self.pace_in(game),
        );
        let explore = |due| Steering::explore(&game.engine(), due, pace);
        let (effort, foreseen) = match &mut self.brain {
            Brain::Here(effort) => (*effort, None),
            Brain::Ahead(thinker) => (HASTY, thinker.answer(&position)),
            Brain::Outside(outside) => {
                let Some(wanted) = outside.ask(game, &position)? else {
                    return Ok(None);
                };
                let steering = explore(self.due);
                match wanted.iter().find_map(|wanted| steering.find(wanted)) {
                    Some(index) => {
                        outside.play(&model, &steering.placements()[index]);
                        return Ok(Some(steering.steps(index)));
                    }
                    // A legal move that gravity has put out of reach is not the outside bot's fault.
                    None if pace > 0 && outside.has_legal(game, &wanted) => (HASTY, None),
                    None => return Err(outside.blame("suggested no legal move")),
                }
            }
        };
        let steering = explore(self.due);
        let best = |choices: &[_]| position.best(&model, choices, effort, &|| false);
        let Some(mut index) = foreseen
            .and_then(|placement| steering.find(&placement))
            .or_else(|| best(steering.placements()))
        else {
            return Ok(Some(VecDeque::new()));
        };
        if self.second_choices > 0 {
            self.second_choices -= 1;
            let others = [
                &steering.placements()[..index],
                &steering.placements()[index + 1..],
            ]
            .concat();
            index = best(&others).map_or(index, |second| second + usize::from(second >= index));
        }
        if let Brain::Ahead(thinker) = &mut self.brain {
            thinker.think_about(
                model.clone(),
                position.after(&model, &steering.placements()[index]),
            );
        }
        Ok(Some(steering.steps(index)))
    }

    pub(super) fn brain(&mut self) -> &mut Brain {
        &mut self.brain
    }

    /// Forgets the last game.
    pub(crate) fn reset(&mut self) {
        (self.due, self.planned, self.model) = (0, None, None);
    }
}

/// The bots of a match, with their seats.
#[derive(Default)]
pub struct Crew(Vec<(usize, Bot)>);

impl Crew {
    /// The difficulty that a battle's options ask for.
    pub fn difficulty(game: &Game) -> u32 {
        let chosen = game
            .view()
            .options()
            .get("difficulty")
            .and_then(Choice::number);
        chosen.map_or(DEFAULT_DIFFICULTY, |difficulty| {
            difficulty.clamp(0, MAX_DIFFICULTY.into()) as u32
        })
    }

    /// Each opens differently, since all get the same pieces.
    pub fn new(seats: impl IntoIterator<Item = usize>, mut bot: impl FnMut(usize) -> Bot) -> Self {
        Self(
            seats
                .into_iter()
                .map(|seat| {
                    (
                        seat,
                        Bot {
                            second_choices: seat as u32,
                            ..bot(seat)
                        },
                    )
                })
                .collect(),
        )
    }

    pub fn seat(&mut self, seat: usize, mut bot: Bot) {
        bot.second_choices = seat as u32;
        self.0.push((seat, bot));
    }

    pub fn act(&mut self, played: &mut Match) {
        self.0
            .iter_mut()
            .for_each(|(seat, bot)| bot.act(&mut played.games[*seat]));
    }

    pub fn take_fault(&mut self) -> Option<Error> {
        self.0.iter_mut().find_map(|(_, bot)| bot.fault.take())
    }
}
