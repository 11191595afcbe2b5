//! Two bots with the same pieces, a time to think, and one piece each a turn.
//!
//! `moonstack duel` makes one [`Duel`] and has it `play` each game. An outside bot's program lasts
//! from game to game, and is started again after a forfeit.

use std::time::Duration;

use super::outside::Outside;
use super::pilot::{Bot, Brain};
use super::search::Effort;
use crate::error::{Error, Result};
use crate::play::{Game, Match, Plan};
use crate::script::processor_time;

/// A game that nobody has won by then is drawn.
const MAX_TURNS: u32 = 1500;
const DUEL_SEATS: usize = 2;
const OWN_SEAT: usize = 0;
const RIVALS_SEAT: usize = 1;
/// Between two looks for a message of an outside bot.
const RIVAL_POLL: Duration = Duration::from_micros(200);

pub struct Duel {
    plan: Plan,
    think_time: Duration,
    /// Unless it is set, the same as the built-in bot's.
    pub rivals_think_time: Duration,
    /// The outside bot's command. Without one, the built-in bot plays itself.
    against: Option<String>,
    /// Left from the last game.
    rival: Option<Bot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duellist {
    /// The built-in bot.
    Own,
    Rival,
}

/// What one side has done.
#[derive(Clone, Copy, Default)]
pub struct DuelTotals {
    pub pieces: u32,
    pub attack: u32,
    /// `None` if the system does not tell.
    pub processor_time: Option<Duration>,
}

impl DuelTotals {
    fn of(game: &Game, processor_time: Option<Duration>) -> Self {
        let stats = &game.engine().stats;
        Self {
            pieces: stats.pieces,
            attack: stats.attack,
            processor_time,
        }
    }
}

/// How one game went.
pub struct DuelResult {
    pub winner: Option<Duellist>,
    /// Why the rival gave up, if it did.
    pub forfeit: Option<Error>,
    pub own: DuelTotals,
    pub rival: DuelTotals,
}

impl Duel {
    pub fn new(plan: Plan, think_time: Duration, against: Option<String>) -> Result<Self> {
        let players = &plan.pairing.mode.players;
        if !(players.fewest..=players.most).contains(&DUEL_SEATS) {
            let mode = &plan.setup.mode;
            return Err(Error::usage(format!(
                "mode '{mode}' is not a battle for two"
            )));
        }
        if against.is_some() && !Outside::suits(&plan.start()?) {
            let rules = &plan.setup.rules;
            return Err(Error::usage(format!(
                "an outside bot cannot play under rule set '{rules}'; use modern"
            )));
        }
        Ok(Self {
            plan,
            think_time,
            rivals_think_time: think_time,
            against,
            rival: None,
        })
    }

    fn new_rival(&self) -> Result<Bot> {
        let Some(command) = &self.against else {
            return Ok(built_in(self.rivals_think_time));
        };
        let outside = Outside::start(command, self.rivals_think_time)?;
        Ok(Bot::with_brain(None, Brain::Outside(outside.into())))
    }

    fn rival_for_a_new_game(&mut self) -> Result<Bot> {
        let mut rival = match self.rival.take() {
            Some(rival) => rival,
            None => self.new_rival()?,
        };
        rival.reset();
        // Against itself, the bot would otherwise mirror its own moves.
        rival.second_choices = self.against.is_none().into();
        Ok(rival)
    }

    /// Plays one round.
    pub fn play(&mut self, seed: u64) -> Result<DuelResult> {
        let mut rival = Side::new(self.rival_for_a_new_game()?);
        let mut own = Side::new(built_in(self.think_time));
        let plan = self.plan.clone().with_seed(seed);
        let mut played = Match::filled(&plan.setup, DUEL_SEATS)?;
        for _ in 0..MAX_TURNS {
            if !await_pieces(&mut played)? {
                break;
            }
            take_turn(&mut played, &mut own, &mut rival);
        }
        let result = DuelResult {
            winner: winner_of(&played),
            forfeit: rival.bot.fault.take(),
            own: DuelTotals::of(&played.games[OWN_SEAT], own.processor_time()),
            rival: DuelTotals::of(&played.games[RIVALS_SEAT], rival.processor_time()),
        };
        if result.forfeit.is_none() {
            self.rival = Some(rival.bot);
        }
        Ok(result)
    }
}

fn built_in(think_time: Duration) -> Bot {
    Bot::with_brain(None, Brain::Here(Effort::Time(think_time)))
}

/// A bot in one game, and the processor time that it takes there.
struct Side {
    bot: Bot,
    /// On this thread.
    used_here: Duration,
    /// By an outside bot's program, before this game.
    used_before: Option<Duration>,
}

impl Side {
    fn new(bot: Bot) -> Self {
        Self {
            used_before: bot.outside().and_then(Outside::processor_time),
            used_here: Duration::ZERO,
            bot,
        }
    }

    /// Once; an outside bot goes on while `keeps_on` says so and its piece is in play.
    fn act_while(&mut self, game: &mut Game, keeps_on: fn(&Outside) -> bool) {
        let (pieces_placed, began) = (game.engine().stats.pieces, processor_time());
        self.bot.act(game);
        while self.bot.outside().is_some_and(keeps_on)
            && game.is_running()
            && game.engine().stats.pieces == pieces_placed
        {
            std::thread::sleep(RIVAL_POLL);
            self.bot.act(game);
        }
        self.used_here += processor_time().saturating_sub(began);
    }

    fn processor_time(&self) -> Option<Duration> {
        match self.bot.outside() {
            Some(outside) => outside.processor_time()?.checked_sub(self.used_before?),
            None => Some(self.used_here),
        }
    }
}

fn winner_of(played: &Match) -> Option<Duellist> {
    match played.log.wins.iter().position(|&wins| wins > 0)? {
        OWN_SEAT => Some(Duellist::Own),
        _ => Some(Duellist::Rival),
    }
}

/// Runs until both have a piece. False if the round ends first.
fn await_pieces(played: &mut Match) -> Result<bool> {
    let has_piece = |game: &Game| game.is_running() && game.engine().falling().is_some();
    loop {
        played.step();
        played.check()?;
        if played.log.is_between_rounds {
            return Ok(false);
        }
        if played.games.iter().all(has_piece) {
            return Ok(true);
        }
    }
}

/// An outside bot is set thinking first, so that both think during the same time.
fn take_turn(played: &mut Match, own: &mut Side, rival: &mut Side) {
    rival.act_while(&mut played.games[RIVALS_SEAT], |it| !it.is_thinking());
    own.act_while(&mut played.games[OWN_SEAT], |_| false);
    if rival.bot.outside().is_some() {
        rival.act_while(&mut played.games[RIVALS_SEAT], Outside::is_thinking);
    }
}
