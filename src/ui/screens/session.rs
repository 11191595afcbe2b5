//! A match that is played on this machine, and where it came from.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::bot::{Bot, Brain, Crew, Outside};
use crate::error::{Error, Result};
use crate::play::{Game, Match, Plan, Playback, Replay, fresh_seed};
use crate::script::{Bundle, Kind, Pairing, Setup, is_built_in};
use crate::store::{Memory, ReplayFolder};
use crate::ui::context::Context;

const OUTSIDE_THINK_TIME: Duration = Duration::from_millis(60);

pub struct Session {
    pub played: Match,
    crew: Crew,
    /// The seed was chosen, or the game taken over, stepped through or otherwise helped along.
    pub is_practice: bool,
    /// The scripts as they were on disk at the last look, which a continued game's need not be.
    on_disk: Option<Arc<Bundle>>,
    /// Why the latest save was not taken up.
    pub reload_fault: Option<Error>,
    /// The saved game that this continues.
    saved_as: Option<PathBuf>,
}

impl Session {
    pub fn start(plan: &Plan, is_practice: bool, cx: &mut Context) -> Result<Self> {
        let played = Match::filled(&plan.setup, plan.pairing.mode.players.0)?;
        Ok(Self::new(
            played,
            is_practice,
            Some(plan.setup.bundle.clone()),
            cx,
        ))
    }

    fn new(
        mut played: Match,
        is_practice: bool,
        on_disk: Option<Arc<Bundle>>,
        cx: &mut Context,
    ) -> Self {
        let difficulty = Crew::difficulty(&played.games[0]);
        let command = Some(cx.config.outside_bot.clone()).filter(|command| !command.is_empty());
        let command = command.filter(|_| !played.is_solo() && Outside::suits(&played.games[0]));
        let mut outside = command
            .and_then(|command| cx.attempt(|_, _| Outside::start(&command, OUTSIDE_THINK_TIME)));
        let is_practice = is_practice || outside.is_some();
        if outside.is_some() {
            played.names[1] = "Outside bot".into();
        }
        let crew = Crew::new(1..played.games.len(), |_| {
            let brain = outside.take().map_or_else(
                || Brain::ahead(difficulty),
                |outside| Brain::Outside(outside.into()),
            );
            Bot::with_brain(Some(difficulty), brain)
        });
        Self {
            played,
            crew,
            is_practice,
            on_disk,
            reload_fault: None,
            saved_as: None,
        }
    }

    pub fn take_over(playback: Playback, is_practice: bool, cx: &mut Context) -> Result<Self> {
        let on_disk = scripts_on_disk(&playback.replay.setup, cx).ok();
        Ok(Self::new(
            Match::take_over(playback.played)?,
            is_practice,
            on_disk,
            cx,
        ))
    }

    pub fn resume_saved(cx: &mut Context) -> Result<Self> {
        let path = ReplayFolder::saved(&cx.paths)
            .files()
            .into_iter()
            .next()
            .ok_or_else(|| Error::new("there is no saved game"))?;
        let playback = ReplayFolder::open(&path)?;
        let is_practice = playback.replay.is_practice;
        Ok(Self {
            saved_as: Some(path),
            ..Self::take_over(playback, is_practice, cx)?
        })
    }

    /// The same game again, with the newest scripts and whatever the mode has saved.
    pub fn again(&self, has_same_pieces: bool, cx: &mut Context) -> Result<Self> {
        let game = self.game();
        let on_disk = scripts_on_disk(&game.setup(), cx)
            .ok()
            .or(self.on_disk.clone());
        let mut setup = Setup {
            bundle: on_disk.clone().unwrap_or(game.bundle().clone()),
            ..game.setup().clone()
        };
        if !has_same_pieces {
            setup.seed = fresh_seed();
            setup.options.extend(game.view().remembered().clone());
        }
        let played = Match::filled(&setup, self.played.games.len())?;
        let is_laid_out = setup.board.is_some() || !setup.pieces.is_empty();
        Ok(Self::new(
            played,
            has_same_pieces || is_laid_out,
            on_disk,
            cx,
        ))
    }

    /// The player's own game.
    pub fn game(&self) -> &Game {
        &self.played.games[0]
    }

    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.played.games[0]
    }

    pub fn step(&mut self, cx: &mut Context) {
        if self.played.fault().is_none() {
            self.crew.act(&mut self.played);
        }
        self.crew
            .take_fault()
            .iter()
            .for_each(|fault| cx.warn(fault));
        self.played.step();
    }

    /// Why this game sets no record, if it does not.
    pub fn unranked(&self) -> Option<&'static str> {
        let (game, setup) = (self.game(), &self.game().setup());
        let has_built_in_board = is_built_in(&Kind::Mode.key(&setup.mode))
            && is_built_in(&Kind::Rules.key(&setup.rules));
        if self.is_practice || game.was_reloaded() {
            Some("Practice")
        } else {
            (has_built_in_board && !setup.bundle.is_built_in()).then_some("Edited scripts")
        }
    }

    pub fn replay(&self) -> Replay {
        Replay::of(&self.played, self.is_practice)
    }

    /// Takes up scripts that have been saved. True if there were any and they loaded.
    pub fn reload(&mut self, cx: &Context) -> bool {
        let Some(on_disk) = self.on_disk.clone() else {
            return false;
        };
        let reloaded = scripts_on_disk(&self.game().setup(), cx).and_then(|bundle| {
            let bundle = Some(bundle).filter(|bundle| *bundle != on_disk);
            bundle
                .map(|bundle| {
                    self.played
                        .reload(&bundle)
                        .map(|()| self.on_disk = Some(bundle))
                })
                .transpose()
        });
        self.reload_fault = reloaded.clone().err();
        reloaded.is_ok_and(|reloaded| reloaded.is_some())
    }

    /// Keeps an unfinished solo game for Continue. False if that was needed and failed.
    pub fn save(&mut self, cx: &mut Context) -> bool {
        let has_begun = self.game().frame() > 0 || !self.game().tape().is_empty();
        let is_worth_saving = self.played.is_solo() && self.game().is_running() && has_begun;
        let bytes = is_worth_saving.then(|| self.replay());
        let is_safe = bytes.is_none_or(|bytes| {
            cx.attempt(|paths, _| ReplayFolder::saved(paths).add(&bytes))
                .is_some()
        });
        if is_safe {
            self.close(cx);
        }
        is_safe
    }

    /// Stores what the mode has saved, and drops the saved game that this one came from.
    pub fn close(&mut self, cx: &mut Context) {
        let (mode, saved) = (
            &self.game().setup().mode,
            self.game().view().remembered().clone(),
        );
        if !saved.is_empty() {
            cx.update(|memory: &mut Memory| memory.remember(mode, &saved));
        }
        // After a script has failed, that is all there is of the game.
        if let Some(path) = self
            .saved_as
            .take()
            .filter(|_| self.played.fault().is_none())
        {
            // If it stays, Continue is offered once more, which loses nothing.
            let _ = std::fs::remove_file(path);
        }
    }
}

fn scripts_on_disk(setup: &Setup, cx: &Context) -> Result<Arc<Bundle>> {
    Pairing::gather(&cx.catalog, &setup.mode, &setup.rules).map(|(_, bundle)| Arc::new(bundle))
}
