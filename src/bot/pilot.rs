//! Pressing the keys.
//!
//! [`Bot::act`] is called before each step. When a piece has appeared, or is not where the plan has
//! it, the bot has its [`Brain`] choose a target and plans the keys. It then presses one whenever
//! its pace allows.

use std::collections::VecDeque;
use std::sync::Arc;

use super::attacks::Attacks;
use super::levels::{Level, Repertoire, slowest_learned};
use super::mistakes::Mistakes;
use super::model::Model;
use super::outside::Outside;
use super::position::{Position, Target};
use super::search::Effort;
use super::steering::{KeyPlan, Steering};
use super::thinker::Thinker;
use super::weights::Weights;
use crate::engine::{Action, FRAME, Pose, Rules};
use crate::error::Error;
use crate::play::{Game, Input};
use crate::script::{Bundle, Hint, Info};

pub const MAX_DIFFICULTY: u32 = 29;
pub const DEFAULT_DIFFICULTY: u32 = 10;
/// The option that a battle's bots go by.
pub const DIFFICULTY: &str = "difficulty";
/// The frames for a key at difficulty 0.
const SLOWEST_PACE: f64 = 52.0;
/// What they shrink towards, by the same factor with each difficulty.
const PACE_AFTER_THE_LAST: f64 = 2.0;
/// For a bot that is waited for.
const USUAL_EFFORT: Effort = Effort::Width(100);
/// When thinking ahead has not foreseen what came, such as garbage. It takes about a millisecond.
const HASTY_EFFORT: Effort = Effort::Width(12);

/// What chooses a bot's moves.
pub enum Brain {
    /// Thinks when the piece appears, and is waited for.
    Here(Effort),
    /// Thinks about the next piece while this one moves.
    Ahead(Thinker),
    Outside(Box<Outside>),
}

impl Brain {
    /// For games that can wait. It comes out the same every time.
    pub fn usual() -> Self {
        Self::Here(USUAL_EFFORT)
    }

    /// For games in real time. A slow bot looks less widely, so that it is also weaker.
    pub fn ahead(difficulty: u32) -> Self {
        let widest = 2 + difficulty * difficulty / 4;
        Self::Ahead(Thinker::start(widest as usize))
    }

    /// What a search gets that the game has to wait for.
    fn effort(&self) -> Effort {
        match self {
            Self::Here(effort) => *effort,
            Self::Ahead(_) | Self::Outside(_) => HASTY_EFFORT,
        }
    }
}

/// A model, and what it was made from.
struct KeptModel {
    model: Arc<Model>,
    rules: Rules,
    bundle: Arc<Bundle>,
}

/// The built-in player. It presses keys, at a pace that its difficulty sets.
pub struct Bot {
    brain: Brain,
    /// Without one it plays as well as it can.
    level: Option<&'static Level>,
    /// The time for a key, in fixed point.
    pace: i64,
    /// When the next key is due, likewise.
    due: i64,
    plan: KeyPlan,
    /// Keys that the mode's hint wants pressed first.
    advised: VecDeque<Action>,
    /// Which piece the plan is for, by the engine's count of those that have appeared.
    planned_for: Option<u32>,
    kept_model: Option<KeptModel>,
    pub(crate) weights: Weights,
    /// For this many pieces it passes over its first choice, to differ from a bot with the same.
    pub(crate) second_choices: u32,
    /// Why it has forfeited: an outside bot or a mode's hint has failed.
    pub(crate) fault: Option<Error>,
}

impl Bot {
    /// A bot that presses a key every 52 × (2/52)^(difficulty/30) frames. Difficulties above 29
    /// count as 29. It plays the same way every time, within one release.
    pub fn new(difficulty: u32) -> Self {
        Self::with_brain(Some(difficulty), Brain::usual())
    }

    /// One that plays in the way of its difficulty's level, mistakes and all.
    pub(crate) fn opponent(difficulty: u32, brain: Brain) -> Self {
        let level = Level::of(difficulty);
        Self {
            level: Some(level),
            ..Self::with_brain(Some(difficulty), level.brain(brain))
        }
    }

    /// Without a difficulty, it places each piece in no time.
    pub(crate) fn with_brain(difficulty: Option<u32>, brain: Brain) -> Self {
        Self {
            brain,
            level: None,
            pace: difficulty.map_or(0, pace_at),
            due: 0,
            plan: VecDeque::new(),
            advised: VecDeque::new(),
            planned_for: None,
            kept_model: None,
            weights: Weights::TUNED,
            second_choices: 0,
            fault: None,
        }
    }

    /// Refuses a mode that says that the bot cannot play it.
    pub(crate) fn check_mode(mode: &Info) -> Result<(), Error> {
        if mode.refuses_bots {
            return Err(Error::usage(format!("the bot cannot play '{}'", mode.id)));
        }
        Ok(())
    }

    /// Presses a key if one is due, and answers any question. Call it before each [`Game::step`].
    /// It presses nothing in a mode that says that it cannot play.
    pub fn act(&mut self, game: &mut Game) {
        if let Err(fault) = self.try_to_act(game) {
            self.fault = Some(fault);
            game.apply(Input::GiveUp);
        }
    }

    fn try_to_act(&mut self, game: &mut Game) -> Result<(), Error> {
        answer(game)?;
        if !game.mode().refuses_bots {
            self.press_due_keys(game)?;
        }
        // The step would answer what a key has led to.
        answer(game)
    }

    fn press_due_keys(&mut self, game: &mut Game) -> Result<(), Error> {
        let pieces_placed = game.engine().stats.pieces;
        while self.is_due_in(game) && game.engine().stats.pieces == pieces_placed {
            // Time spent without a piece is not made up for later.
            let in_this_frame = i64::from(game.frame()) * FRAME + self.due % FRAME;
            self.due = self.due.max(in_this_frame);
            if let Some(key) = self.next_advised_key(game)? {
                // A hint may never run out of keys, so it has one in a frame.
                self.press(game, key);
                self.planned_for = None;
                break;
            }
            let Some(key) = self.next_key(game)? else {
                break;
            };
            self.press(game, key);
            // A mode can refuse a key for ever, and time has to pass meanwhile.
            if let Some(next) = self.plan.front()
                && pose_in(game) != Some(next.place)
            {
                break;
            }
        }
        Ok(())
    }

    /// The hint is not asked while a piece is on its way to a place.
    fn next_advised_key(&mut self, game: &Game) -> Result<Option<Action>, Error> {
        let is_steering =
            self.planned_for == Some(game.engine().spawned) && pose_in(game).is_some();
        if self.advised.is_empty() && !is_steering {
            self.advised = game.advised_keys()?.into();
        }
        Ok(self.advised.pop_front())
    }

    fn is_due_in(&self, game: &Game) -> bool {
        game.is_running()
            && game.view().prompt().is_none()
            && self.due / FRAME <= i64::from(game.frame())
    }

    fn press(&mut self, game: &mut Game, key: Action) {
        self.due += self.pace_in(game);
        game.press(key);
        // The plan goes on with the piece that hold brings.
        if key == Action::Hold
            && let Some(piece) = &mut self.planned_for
        {
            *piece += 1;
        }
    }

    /// Keys that are merged into one move have to be that far apart.
    fn pace_in(&self, game: &Game) -> i64 {
        let merge_frames = game.engine().rules.merge_frames;
        self.pace.max(i64::from(merge_frames) * FRAME)
    }

    fn next_key(&mut self, game: &Game) -> Result<Option<Action>, Error> {
        let Some(pose) = pose_in(game) else {
            return Ok(None);
        };
        let piece = game.engine().spawned;
        let is_on_course = match self.plan.front() {
            Some(next) => next.place == pose,
            None => game.engine().grounded(),
        };
        if self.planned_for != Some(piece) || !is_on_course {
            let Some(plan) = self.think(game)? else {
                return Ok(None);
            };
            self.plan = plan;
            self.planned_for = Some(piece);
        }
        Ok(self.plan.pop_front().map(|next| next.key))
    }

    /// `None` while an outside bot has not answered.
    fn think(&mut self, game: &Game) -> Result<Option<KeyPlan>, Error> {
        if game.has_hint(Hint::Rate) {
            return self.follow_hint(game).map(Some);
        }
        let model = self.model_of(game);
        let position = Position::with_goal(&game.engine(), game)?;
        let pace = self.pace_in(game);
        let explore = |due| Steering::explore(&game.engine(), due, pace);
        let mut foreseen = None;
        match &mut self.brain {
            Brain::Here(_) => {}
            Brain::Ahead(thinker) => foreseen = thinker.answer(&position),
            Brain::Outside(outside) => {
                let Some(wanted) = outside.ask(game, &position)? else {
                    return Ok(None);
                };
                let steering = explore(self.due);
                if let Some((wanted, index)) = steering.find_any(&wanted) {
                    outside.play(&model, wanted, &steering.targets()[index]);
                    return Ok(Some(steering.keys_to(index)));
                }
                // A legal move that gravity has put out of reach is not the outside bot's fault.
                if pace == 0 || !is_any_legal(game, &wanted) {
                    return Err(outside.blame("suggested no legal move"));
                }
            }
        }
        let steering = explore(self.due);
        Ok(Some(
            self.plan_own_move(model, &position, &steering, foreseen),
        ))
    }

    /// Of places that are rated alike, it takes the one with the fewest keys.
    fn follow_hint(&mut self, game: &Game) -> Result<KeyPlan, Error> {
        let steering = Steering::explore_poses(&game.engine(), self.due, self.pace_in(game));
        let ratings = game.rate(&steering.candidates())?;
        let best_of = |among: &[usize]| {
            among
                .iter()
                .copied()
                .min_by(|&one, &other| ratings[other].total_cmp(&ratings[one]))
        };
        let (model, position) = (self.model_of(game), Position::of(&game.engine()));
        let chosen = self.choose(&model, &position, steering.targets(), best_of);
        Ok(chosen.map(|it| steering.keys_to(it)).unwrap_or_default())
    }

    fn plan_own_move(
        &mut self,
        model: Arc<Model>,
        position: &Position,
        steering: &Steering,
        foreseen: Option<Target>,
    ) -> KeyPlan {
        let (targets, effort) = (steering.targets(), self.brain.effort());
        let foreseen = foreseen.and_then(|target| steering.find(&target));
        let in_mind = position
            .clone()
            .seeing(self.level.map_or(usize::MAX, |it| it.sight));
        let best_of = |among: &[usize]| {
            foreseen.filter(|it| among.contains(it)).or_else(|| {
                let some = Vec::from_iter(among.iter().map(|&index| targets[index].clone()));
                Some(among[in_mind.best(&model, &some, effort, &|| false)?])
            })
        };
        let Some(chosen) = self.choose(&model, position, targets, best_of) else {
            return KeyPlan::new();
        };
        if let Brain::Ahead(thinker) = &mut self.brain {
            let next = position.after(&model, &targets[chosen]);
            thinker.think_about(model, next);
        }
        steering.keys_to(chosen)
    }

    /// The index of the target that the piece goes to. `best_of` picks one from some indices.
    fn choose(
        &mut self,
        model: &Model,
        position: &Position,
        targets: &[Target],
        best_of: impl Fn(&[usize]) -> Option<usize>,
    ) -> Option<usize> {
        let mistakes = self
            .level
            .map(|level| Mistakes::new(level, position, model));
        let mut among = match &mistakes {
            Some(mistakes) => mistakes.noticed(targets),
            None => Vec::from_iter(0..targets.len()),
        };
        let mut meant = best_of(&among)?;
        if self.second_choices > 0 {
            self.second_choices -= 1;
            among.retain(|&index| index != meant);
            meant = best_of(&among).unwrap_or(meant);
        }
        Some(mistakes.map_or(meant, |it| it.landing(meant, targets)))
    }

    /// The attacks take long to work out, so they are kept for as long as the scripts are the same.
    fn model_of(&mut self, game: &Game) -> Arc<Model> {
        let engine = &*game.engine();
        let attacks = match &self.kept_model {
            Some(kept) if Arc::ptr_eq(&kept.bundle, game.bundle()) => {
                if kept.rules == engine.rules && kept.model.floor == engine.board.floor() as i32 {
                    return kept.model.clone();
                }
                kept.model.attacks.clone()
            }
            _ => Attacks::of(game),
        };
        let model = Arc::new(Model {
            weights: self.weights,
            ..Model::new(engine, attacks, self.pace_in(game)).knowing(self.repertoire(), game)
        });
        self.kept_model = Some(KeptModel {
            model: model.clone(),
            rules: engine.rules.clone(),
            bundle: game.bundle().clone(),
        });
        model
    }

    fn repertoire(&self) -> Repertoire {
        match self.level {
            Some(level) => level.repertoire,
            None if self.pace <= pace_at(slowest_learned()) => Repertoire::Learned,
            None => Repertoire::Spins,
        }
    }

    /// The program that chooses its moves, if one does.
    pub(super) fn outside(&self) -> Option<&Outside> {
        match &self.brain {
            Brain::Outside(outside) => Some(outside),
            _ => None,
        }
    }

    /// Forgets the last game.
    pub(crate) fn reset(&mut self) {
        self.due = 0;
        self.planned_for = None;
        self.advised.clear();
        self.kept_model = None;
    }
}

fn answer(game: &mut Game) -> Result<(), Error> {
    if let Some(choice) = game.advised_answer()? {
        game.answer(choice);
    }
    Ok(())
}

/// The time for a key, in fixed point.
fn pace_at(difficulty: u32) -> i64 {
    let progress = f64::from(difficulty.min(MAX_DIFFICULTY)) / f64::from(MAX_DIFFICULTY + 1);
    let frames = SLOWEST_PACE * libm::pow(PACE_AFTER_THE_LAST / SLOWEST_PACE, progress);
    (frames * FRAME as f64) as i64
}

fn pose_in(game: &Game) -> Option<Pose> {
    game.engine().falling().map(|(_, piece)| piece.pose)
}

/// Whether any of these could be reached from the spawn point by a player who needs no time.
fn is_any_legal(game: &Game, targets: &[Target]) -> bool {
    let mut engine = game.engine().clone();
    engine.rules.gravity = engine.rules.gravity.max(1);
    if let Some(piece) = engine.take_piece() {
        engine.spawn(piece);
    }
    Steering::explore(&engine, 0, 0).find_any(targets).is_some()
}
