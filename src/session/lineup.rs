//! Who plays a battle on this machine: one person or two, and how many bots.
//!
//! `Session::start_battle` turns a [`Lineup`] into seats. What a saved game has to know of it goes
//! among the options of their set-ups, where a game passes over whatever its mode has not declared.

use std::ops::RangeInclusive;

use crate::bot::{Bot, Crew, DEFAULT_DIFFICULTY, DIFFICULTY, MAX_DIFFICULTY};
use crate::error::{Error, Result};
use crate::play::{Entrant, Game, Match};
use crate::script::options::{self, Choice, Choices};
use crate::script::{Info, Setup};
use crate::store::{Config, Player};

/// Marks the seats of two who share the keyboard. No option's id can be this long.
pub(super) const KEYBOARD_SIDE: &str = "the side of the keyboard that plays this seat";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lineup {
    /// For two on one keyboard: the personal options in which each differs from the plan.
    pub pair: Option<[Choices; 2]>,
    pub bots: usize,
    /// For a mode that has no such option of its own.
    pub difficulty: Option<u32>,
}

impl Lineup {
    /// How many bots can play beside so many people.
    pub fn bots_beside(people: usize, mode: &Info) -> RangeInclusive<usize> {
        let seats = mode.players;
        seats.fewest.saturating_sub(people)..=seats.most.saturating_sub(people)
    }

    pub fn has_own_difficulty(mode: &Info) -> bool {
        mode.options.iter().any(|option| option.id == DIFFICULTY)
    }

    fn people(&self) -> usize {
        if self.pair.is_some() { 2 } else { 1 }
    }

    fn check(&self, mode: &Info) -> Result<()> {
        if !mode.is_battle() {
            return Err(Error::usage(format!(
                "'{}' is a game for one; choose a battle mode, such as versus",
                mode.id
            )));
        }
        let allowed = Self::bots_beside(self.people(), mode);
        if !allowed.contains(&self.bots) {
            let people = ["one person", "two people"][self.people() - 1];
            return Err(Error::usage(format!(
                "with {people}, '{}' takes {}, not {}",
                mode.id,
                in_words(&allowed),
                self.bots
            )));
        }
        if self.bots > 0 {
            Bot::check_mode(mode)
        } else {
            Ok(())
        }
    }

    pub(super) fn seat(&self, mut setup: Setup, mode: &Info, config: &Config) -> Result<Match> {
        self.check(mode)?;
        if let Some(difficulty) = self.difficulty.filter(|_| self.bots > 0) {
            let given = setup.options.entry(DIFFICULTY.into());
            given.or_insert(Choice::Number(difficulty.into()));
        }
        let Some(pair) = &self.pair else {
            return Match::filled(&setup, 1 + self.bots);
        };
        let person = |(player, own): (Player, &Choices)| Entrant {
            name: config.shown_name(player),
            setup: own_setup(&setup, mode, player, own),
        };
        let bot = |number| Entrant {
            name: if self.bots == 1 {
                "Bot".into()
            } else {
                format!("Bot {number}")
            },
            setup: setup.clone(),
        };
        let people = Player::BOTH.into_iter().zip(pair).map(person);
        Match::new(people.chain((1..=self.bots).map(bot)).collect())
    }
}

fn in_words(bots: &RangeInclusive<usize>) -> String {
    match (*bots.start(), *bots.end()) {
        (_, 0) => "no bots".into(),
        (1, 1) => "1 bot".into(),
        (fewest, most) if fewest == most => format!("{most} bots"),
        (fewest, most) => format!("{fewest} to {most} bots"),
    }
}

fn own_setup(common: &Setup, mode: &Info, player: Player, own: &Choices) -> Setup {
    let mut personal = mode.options.clone();
    personal.retain(|option| option.is_personal() && own.contains_key(&option.id));
    let mut setup = common.clone();
    setup.options.extend(options::fit(&personal, own));
    let side = Choice::Text(player.side().into());
    setup.options.insert(KEYBOARD_SIDE.into(), side);
    setup
}

/// Those who play a match from the keyboard, by seat. Any further seats are bots'.
pub fn players_of(played: &Match) -> &'static [Player] {
    let has_side = |game: &Game| game.setup().options.contains_key(KEYBOARD_SIDE);
    if played.games.get(1).is_some_and(has_side) {
        &Player::BOTH
    } else {
        &[Player::Alone]
    }
}

/// Of the bot in this game's seat.
pub(super) fn difficulty_of(game: &Game) -> u32 {
    if Lineup::has_own_difficulty(game.mode()) {
        return Crew::difficulty(game);
    }
    let given = game
        .setup()
        .options
        .get(DIFFICULTY)
        .and_then(Choice::number);
    given.map_or(DEFAULT_DIFFICULTY, |it| {
        it.clamp(0, MAX_DIFFICULTY.into()) as u32
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Action;
    use crate::play::Plan;
    use crate::script::Catalog;
    use crate::session::Session;
    use crate::session::tests::{home_with, resume_saved};
    use crate::store::{
        Against, Ending, History, Home, Memory, Progress, Records, write_atomically,
    };

    fn two_and(bots: usize) -> Lineup {
        let own = [("level", 7), ("wins", 9)].map(|(id, it)| (id.into(), Choice::Number(it)));
        Lineup {
            pair: Some([Choices::new(), own.into()]),
            bots,
            difficulty: Some(3),
        }
    }

    fn start(mode: &str, lineup: &Lineup, home: &mut Home) -> Result<Session> {
        let plan = Plan::new(&home.catalog, mode, "modern").unwrap();
        Session::start_battle(&plan, lineup, home)
    }

    fn play_until_out(seat: usize, session: &mut Session, home: &mut Home) {
        while !session.has_ended_well() {
            session.next_round();
            session.game_in(seat).press(Action::Drop);
            session.step(home);
        }
    }

    #[test]
    fn the_seats_outlive_a_save_and_a_retry() {
        let (_folder, mut home) = home_with(Catalog::built_in());
        home.configure(|config| config.left_player.name = "Ann".into());
        let mut first = start("versus", &two_and(1), &mut home).unwrap();
        first.step(&mut home);
        assert!(first.save(&mut home));
        drop(first);
        let mut continued = resume_saved(&mut home).unwrap();
        let retried = continued.again(&mut home).unwrap();
        let same_pieces = retried.again_with_same_pieces(&mut home).unwrap();

        for session in [continued, retried, same_pieces] {
            let games = &session.played().games;
            assert_eq!(session.played().names, ["Ann", "Right", "Bot"]);
            assert_eq!(Vec::from_iter(session.local.people()), [0, 1]);
            assert_eq!(Vec::from_iter(games.iter().map(Game::level)), [1, 7, 1]);
            assert_eq!(games[1].view().options()["wins"], Choice::Number(3));
            assert_eq!(difficulty_of(&games[2]), 3);
        }
    }

    #[test]
    fn a_win_over_a_friend_is_in_the_history_and_sets_no_record() {
        let (_folder, mut home) = home_with(Catalog::built_in());
        let mut session = start("vs-ai", &two_and(0), &mut home).unwrap();
        play_until_out(1, &mut session, &mut home);
        session.conclude(&mut home);

        assert_eq!(home.load::<Records>().boards.len(), 0);
        assert_eq!(session.replay().play().unwrap().len(), 2);
        let games = History::read(&home.paths).unwrap().games;
        let entered = games
            .iter()
            .map(|it| (&*it.totals.initials, it.totals.outcome));
        assert_eq!(
            Vec::from_iter(entered),
            [("Left", Ending::Won), ("Right", Ending::Lost)]
        );
        for game in games {
            assert!(game.totals.practice && game.totals.against == Against::Keyboard);
            assert!(!game.kind.options.contains_key(KEYBOARD_SIDE));
        }
    }

    #[test]
    fn what_a_mode_keeps_for_one_person_is_left_alone() {
        let (folder, mut home) = home_with(Catalog::built_in());
        let mode = "return { name = 'x', extends = 'versus', on_start = function(game)
          game.saved.runs = 1 game:remember('level', 9) end }";
        write_atomically(&folder.path().join("modes/x.lua"), mode.as_bytes()).unwrap();
        home.reload();
        let mut session = start("x", &two_and(0), &mut home).unwrap();
        session.give_up(&mut home);
        assert!(session.has_ended_well());
        assert_eq!(session.played().winning_names(), None);
        session.conclude(&mut home);

        assert_eq!(home.load::<Progress>().saved(session.game().setup()), None);
        assert_eq!(home.load::<Memory>().options("x"), Choices::new());
    }

    #[test]
    fn more_bots_than_a_mode_ranks_against_make_it_practice() {
        let (_folder, mut home) = home_with(Catalog::built_in());
        for (bots, is_ranked) in [(1, true), (2, false)] {
            let lineup = Lineup {
                bots,
                ..Lineup::default()
            };
            let session = start("pairs-battle", &lineup, &mut home).unwrap();
            assert_eq!(session.unranked().is_none(), is_ranked);
        }
    }

    #[test]
    fn a_lineup_that_does_not_fit_the_mode_is_refused() {
        let (_folder, mut home) = home_with(Catalog::built_in());
        for (mode, bots, why) in [
            (
                "marathon",
                0,
                "'marathon' is a game for one; choose a battle mode, such as versus",
            ),
            ("vs-ai", 1, "with two people, 'vs-ai' takes no bots, not 1"),
            (
                "versus",
                7,
                "with two people, 'versus' takes 0 to 6 bots, not 7",
            ),
        ] {
            let refusal = start(mode, &two_and(bots), &mut home).err().unwrap();
            assert_eq!(refusal.to_string(), why);
        }
    }
}
