//! The ways into a [`Session`]: a new game, the same one again, or a replay taken over.
//!
//! Screens call these, and all of them end in `Session::new`, which seats the bots.

use std::time::Duration;

use super::lineup::{Lineup, difficulty_of, players_of};
use super::progress::{already_stored, with_progress};
use super::race::Race;
use super::reloading::on_disk;
use super::study::Origin;
use super::{LocalMatch, Occupant, Session};
use crate::bot::{Bot, Brain, Outside};
use crate::engine::EngineVersion;
use crate::error::Result;
use crate::play::{Entrant, Game, Match, Plan, Playback, fresh_seed};
use crate::script::Setup;
use crate::store::{Autosave, Home};

const PLAYERS_SEAT: usize = 0;
const OUTSIDE_THINK_TIME: Duration = Duration::from_millis(60);

impl Session {
    pub fn start(plan: &Plan, home: &mut Home) -> Result<Self> {
        let mode = &plan.pairing.mode;
        if mode.is_battle() {
            Bot::check_mode(mode)?;
        }
        let played = Match::filled(
            &with_progress(plan.setup.clone(), mode, home),
            mode.usual_seats(),
        )?;
        Ok(Self::new(played, Some(plan.setup.clone()), home))
    }

    pub fn start_battle(plan: &Plan, lineup: &Lineup, home: &mut Home) -> Result<Self> {
        let mode = &plan.pairing.mode;
        let setup = with_progress(plan.setup.clone(), mode, home);
        let played = lineup.seat(setup, mode, &home.config)?;
        Ok(Self::new(played, Some(plan.setup.clone()), home))
    }

    /// Plays on from wherever a playback has reached, as practice.
    pub fn take_over(playback: Playback, home: &mut Home) -> Self {
        let origin = Origin {
            replay: playback.replay.clone(),
            position: playback.position,
        };
        let mut session = Self::going_on_from(playback, home);
        session.origin = Some(origin.into());
        session.make_practice();
        session
    }

    pub(super) fn going_on_from(playback: Playback, home: &mut Home) -> Self {
        let newest = on_disk(&playback.replay.setup, home).ok();
        Self::new(playback.take_over(), newest, home)
    }

    /// A new game of the same kind, with whatever the mode has remembered.
    pub fn again(&mut self, home: &mut Home) -> Result<Self> {
        self.store_progress(home);
        let mut next = self.game().setup().clone();
        next.options.extend(self.game().view().remembered().clone());
        let next = with_progress(next, self.game().mode(), home);
        self.restart(home, |setup| {
            (setup.saved, setup.best, setup.options) = (next.saved, next.best, next.options);
            setup.seed = fresh_seed();
        })
    }

    /// The same game from its start, as practice.
    pub fn again_with_same_pieces(&self, home: &mut Home) -> Result<Self> {
        let mut session = self.restart(home, |_| {})?;
        session.make_practice();
        Ok(session)
    }

    /// With the newest scripts that load.
    fn restart(&self, home: &mut Home, change: impl FnOnce(&mut Setup)) -> Result<Self> {
        let played_as = self.game().setup();
        let newest = on_disk(played_as, home).ok().or(self.on_disk.clone());
        let mut setup = self.setup_in_force();
        if let Some(newest) = &newest {
            setup.bundle = newest.bundle.clone();
            setup.provenance = newest.provenance;
        }
        setup.engine = EngineVersion::CURRENT;
        change(&mut setup);
        let played = self.seat_again(&setup)?;
        let mut session = Self::new(played, newest, home);
        session.is_practice |= session.on_disk.is_none() && self.game().was_reloaded();

        Ok(session)
    }

    /// Each of two people keeps their name and their own options.
    fn seat_again(&self, setup: &Setup) -> Result<Match> {
        let Match { games, names, .. } = self.played();
        if !self.is_shared() {
            return Match::filled(setup, games.len());
        }
        let entrant = |(game, name): (&Game, &String)| Entrant {
            name: name.clone(),
            setup: Setup {
                options: game.setup().options.clone(),
                ..setup.clone()
            },
        };
        Match::new(games.iter().zip(names).map(entrant).collect())
    }

    /// Seats the people, and bots in the other seats. The first of those is for an outside bot.
    fn new(mut played: Match, on_disk: Option<Setup>, home: &mut Home) -> Self {
        let people = players_of(&played).len();
        let first_bot = played.games.get(people);
        let difficulty = first_bot.map_or(0, difficulty_of);
        let mut outside = first_bot.and_then(|game| start_outside_bot(game, home));
        let is_practice = outside.is_some() || people > 1 || is_out_of_the_ordinary(&played);
        if outside.is_some() {
            played.names[people] = "Outside bot".into();
        }
        let local = LocalMatch::new(played, |seat| {
            if seat < people {
                return Occupant::Person;
            }
            let brain = match outside.take() {
                Some(outside) => Brain::Outside(outside.into()),
                None => Brain::ahead(difficulty),
            };
            Bot::opponent(difficulty, brain).into()
        });
        Self {
            stored_progress: already_stored(&local.played.games[PLAYERS_SEAT]),
            progress_fault: None,
            local,
            is_practice,
            on_disk,
            reload_fault: None,
            autosave: Autosave::new(None, &home.paths),
            may_have_a_record: false,
            race: Race::default(),
            origin: None,
        }
    }
}

/// Records are for games from an empty start, against no more bots than the mode usually has.
fn is_out_of_the_ordinary(played: &Match) -> bool {
    let game = &played.games[PLAYERS_SEAT];
    game.setup().is_laid_out() || played.games.len() > game.mode().usual_seats()
}

/// The bot that the settings name, if there is one and it can play this game.
fn start_outside_bot(game: &Game, home: &mut Home) -> Option<Outside> {
    let command = home.config.outside_bot.clone();
    if command.is_empty() || !Outside::suits(game) {
        return None;
    }
    home.attempt(|_, _| Outside::start(&command, OUTSIDE_THINK_TIME))
}
