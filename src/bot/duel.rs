//! Two bots with the same pieces, the same time to think, and one piece each a turn.

use std::time::Duration;

use super::outside::Outside;
use super::pilot::{Bot, Brain};
use super::search::Effort;
use crate::error::{Error, Result};
use crate::play::{Match, Plan};

/// A game that nobody has won by then is drawn.
const MAX_TURNS: u32 = 1500;

pub struct Duel {
    plan: Plan,
    think_time: Duration,
    /// The outside bot's command. Without one, the built-in bot plays itself.
    against: Option<String>,
    rival: Option<Bot>,
}

pub struct Bout {
    /// 0 is the built-in bot.
    pub winner: Option<usize>,
    pub forfeit: Option<Error>,
    pub pieces: [u32; 2],
    pub attack: [u32; 2],
}

impl Duel {
    pub fn new(plan: Plan, think_time: Duration, against: Option<String>) -> Result<Self> {
        if !(plan.pairing.mode.players.fewest..=plan.pairing.mode.players.most).contains(&2) {
            return Err(Error::usage(format!(
                "mode '{}' is not a battle for two",
                plan.setup.mode
            )));
        }
        if against.is_some() && !Outside::suits(&plan.start()?) {
            return Err(Error::usage(format!(
                "an outside bot cannot play under rule set '{}'; use modern",
                plan.setup.rules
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

    /// Plays one round.
    pub fn play(&mut self, seed: u64) -> Result<Bout> {
        let mut rival = match (self.rival.take(), &self.against) {
            (Some(rival), _) => rival,
            (None, Some(command)) => Bot::with_brain(
                None,
                Brain::Outside(Outside::start(command, self.think_time)?.into()),
            ),
            (None, None) => self.own_bot(),
        };
        rival.reset();
        rival.second_choices = self.against.is_none().into();
        let (mut played, mut own) = (
            Match::filled(&self.plan.clone().with_seed(seed).setup, 2)?,
            self.own_bot(),
        );
        for _ in 0..MAX_TURNS {
            if !await_pieces(&mut played)? {
                break;
            }
            take_turn(&mut played, &mut own, &mut rival);
        }
        let stats = [0, 1].map(|seat| played.games[seat].engine().stats.clone());
        let (winner, forfeit) = (
            played.log.wins.iter().position(|&wins| wins > 0),
            rival.fault.take(),
        );
        self.rival = forfeit.is_none().then_some(rival);
        Ok(Bout {
            winner,
            forfeit,
            pieces: [stats[0].pieces, stats[1].pieces],
            attack: [stats[0].attack, stats[1].attack],
        })
    }
}

/// Runs until both have a piece. False if the round ends first.
fn await_pieces(played: &mut Match) -> Result<bool> {
    loop {
        played.step();
        played.check()?;
        if played.log.is_between_rounds {
            return Ok(false);
        }
        if played
            .games
            .iter()
            .all(|game| game.is_running() && game.engine().falling().is_some())
        {
            return Ok(true);
        }
    }
}

/// An outside bot is set thinking first, so that both think during the same time.
fn take_turn(played: &mut Match, own: &mut Bot, rival: &mut Bot) {
    let wait_while = |rival: &mut Bot, played: &mut Match, is_thinking: bool| {
        let piece = played.games[1].engine().stats.pieces;
        rival.act(&mut played.games[1]);
        while matches!(rival.brain(), Brain::Outside(outside) if outside.is_thinking() == is_thinking)
            && played.games[1].is_running()
            && played.games[1].engine().stats.pieces == piece
        {
            std::thread::sleep(Duration::from_micros(200));
            rival.act(&mut played.games[1]);
        }
    };
    wait_while(rival, played, false);
    own.act(&mut played.games[0]);
    if matches!(rival.brain(), Brain::Outside(_)) {
        wait_while(rival, played, true);
    }
}
