//! Two bots with the same pieces, the same time to think, and one piece each a turn.
//!
//! `moonstack duel` makes one [`Duel`] and has it `play` each game. An outside bot's program lasts
//! from game to game, and is started again after a forfeit.

use std::time::Duration;

use super::outside::Outside;
use super::pilot::{Bot, Brain};
use super::search::Effort;
use crate::error::{Error, Result};
use crate::play::{Game, Match, Plan};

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
}

impl DuelTotals {
    fn of(game: &Game) -> Self {
        let stats = &game.engine().stats;
        Self {
            pieces: stats.pieces,
            attack: stats.attack,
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
            against,
            rival: None,
        })
    }

    fn own_bot(&self) -> Bot {
        Bot::with_brain(None, Brain::Here(Effort::Time(self.think_time)))
    }

    fn new_rival(&self) -> Result<Bot> {
        let Some(command) = &self.against else {
            return Ok(self.own_bot());
        };
        let outside = Outside::start(command, self.think_time)?;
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
        let mut rival = self.rival_for_a_new_game()?;
        let mut own = self.own_bot();
        let plan = self.plan.clone().with_seed(seed);
        let mut played = Match::filled(&plan.setup, DUEL_SEATS)?;
        for _ in 0..MAX_TURNS {
            if !await_pieces(&mut played)? {
                break;
            }
            take_turn(&mut played, &mut own, &mut rival);
        }
        let forfeit = rival.fault.take();
        if forfeit.is_none() {
            self.rival = Some(rival);
        }
        Ok(DuelResult {
            winner: winner_of(&played),
            forfeit,
            own: DuelTotals::of(&played.games[OWN_SEAT]),
            rival: DuelTotals::of(&played.games[RIVALS_SEAT]),
        })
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
fn take_turn(played: &mut Match, own: &mut Bot, rival: &mut Bot) {
    let is_yet_to_think = |outside: &Outside| !outside.is_thinking();
    act_while(rival, &mut played.games[RIVALS_SEAT], is_yet_to_think);
    own.act(&mut played.games[OWN_SEAT]);
    if rival.outside().is_some() {
        act_while(rival, &mut played.games[RIVALS_SEAT], Outside::is_thinking);
    }
}

/// Has a bot act once. An outside one goes on while `keeps_on` says so and its piece is in play.
fn act_while(bot: &mut Bot, game: &mut Game, keeps_on: fn(&Outside) -> bool) {
    let pieces_placed = game.engine().stats.pieces;
    bot.act(game);
    while bot.outside().is_some_and(keeps_on)
        && game.is_running()
        && game.engine().stats.pieces == pieces_placed
    {
        std::thread::sleep(RIVAL_POLL);
        bot.act(game);
    }
}
