//! `play`'s flags for who takes part in a battle on this machine.

use clap::Args;

use super::game_args::GameArgs;
use crate::bot::{DIFFICULTY, Strength, option_value};
use crate::error::{Error, Result};
use crate::play::Plan;
use crate::script::options::{self, Choices};
use crate::session::Lineup;
use crate::store::Player;

#[derive(Args, Debug)]
pub struct LineupArgs {
    /// How many share the keyboard in a battle. With 2, --set left.level=5 is for one of them
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=2))]
    humans: Option<u8>,
    /// How many bots join a battle. By default, as few as the mode takes
    #[arg(long, value_name = "N")]
    bots: Option<usize>,
}

impl LineupArgs {
    pub fn are_given(&self) -> bool {
        self.humans.is_some() || self.bots.is_some()
    }

    pub fn is_for_two(&self) -> bool {
        self.humans == Some(2)
    }

    /// One person alone in a mode for one needs no lineup.
    pub fn apply_to(&self, plan: &Plan) -> bool {
        let has_company = self.is_for_two() || self.bots.is_some_and(|bots| bots > 0);
        has_company || (self.are_given() && plan.pairing.mode.is_battle())
    }

    /// Lays the flags, and each `--set` in turn, over what was last chosen.
    pub fn apply(&self, game: &GameArgs, mut plan: Plan, last: Lineup) -> Result<(Plan, Lineup)> {
        let people = self.humans.unwrap_or(1).into();
        let usual = plan.pairing.mode.usual_seats().saturating_sub(people);
        let fewest = *Lineup::bots_beside(people, &plan.pairing.mode).start();
        let mut lineup = Lineup {
            bots: self.bots.unwrap_or(usual.max(fewest)),
            ..last
        };
        // What one of the two has not chosen is the default, and not what the bots have.
        for own in lineup.pair.iter_mut().flatten() {
            *own = shown_personal_options(&plan, own);
        }
        for setting in game.settings() {
            let (id, value) = setting?;
            plan = set(id, value, plan, &mut lineup)?;
        }
        Ok((plan, lineup))
    }
}

fn shown_personal_options(plan: &Plan, wanted: &Choices) -> Choices {
    let mut personal = plan.pairing.mode.options.clone();
    personal.retain(|option| option.is_personal() && option.is_shown());
    options::fit(&personal, wanted)
}

fn set(id: &str, value: &str, plan: Plan, lineup: &mut Lineup) -> Result<Plan> {
    let mode = &plan.pairing.mode;
    if id == DIFFICULTY && !Lineup::has_own_difficulty(mode) {
        lineup.difficulty = Some(difficulty(value)?);
        return Ok(plan);
    }
    let value = &option_value(mode, id, value)?;
    let Some(pair) = &mut lineup.pair else {
        return plan.with_option(id, value);
    };
    let for_side = |(seat, player): (usize, &Player)| {
        Some((seat, id.strip_prefix(player.side())?.strip_prefix('.')?))
    };
    let Some((seat, id)) = Player::BOTH.iter().enumerate().find_map(for_side) else {
        let id = options::find(&mode.options, id)?.id.clone();
        for own in pair {
            own.remove(&id);
        }
        return plan.with_option(&id, value);
    };
    let option = options::find(&mode.options, id)?;
    if !option.is_personal() {
        return Err(Error::usage(format!(
            "option '{id}' is the same for everybody; give it as --set {id}={value}"
        )));
    }
    pair[seat].insert(
        option.id.clone(),
        option.parse(value).map_err(Error::usage)?,
    );
    Ok(plan)
}

fn difficulty(typed: &str) -> Result<u32> {
    typed.parse().map(Strength::difficulty).map_err(|choices| {
        Error::usage(format!(
            "option '{DIFFICULTY}' cannot be '{typed:.40}'; {choices}"
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::testing::plan_of;
    use crate::script::options::Choice;

    /// Last time the left one had level 9.
    fn with(settings: &str) -> Result<(Plan, Lineup)> {
        let flags = LineupArgs {
            humans: Some(2),
            bots: None,
        };
        let game = GameArgs {
            options: settings.split_whitespace().map(String::from).collect(),
            ..GameArgs::default()
        };
        let last = Lineup {
            pair: Some([[("level".into(), Choice::Number(9))].into(), Choices::new()]),
            bots: 3,
            difficulty: None,
        };
        flags.apply(&game, plan_of("versus", "modern"), last)
    }

    fn levels(settings: &str) -> [String; 2] {
        let (plan, lineup) = with(settings).unwrap();
        let level = |own: Choices| {
            own.get("level")
                .unwrap_or(&plan.setup.options["level"])
                .to_string()
        };
        lineup.pair.unwrap().map(level)
    }

    #[test]
    fn an_option_is_set_for_both_or_for_one() {
        assert_eq!(levels(""), ["9", "1"]);
        assert_eq!(levels("level=4"), ["4", "4"]);
        assert_eq!(levels("level=4 right.level=6"), ["4", "6"]);
        let (_, lineup) = with("difficulty=20").unwrap();
        assert_eq!((lineup.bots, lineup.difficulty), (0, Some(20)));
    }

    #[test]
    fn a_wrong_setting_is_named() {
        for (setting, why) in [
            (
                "left.wins=1",
                "option 'wins' is the same for everybody; give it as --set wins=1",
            ),
            (
                "difficulty=30",
                "option 'difficulty' cannot be '30'; choose from 0 to 29",
            ),
            ("right.level=x", "option 'level' cannot be 'x'"),
            ("left.levle=2", "unknown option 'levle'"),
        ] {
            let refusal = with(setting).unwrap_err().to_string();
            assert!(refusal.starts_with(why), "{refusal}");
        }
    }
}
