//! What two on one keyboard chose last. It is kept apart from what one chooses for the same mode.
//!
//! Their set-up screen stores [`PairChoices`], and both it and `play --humans 2` start from them.

use super::Lineup;
use crate::bot::{DEFAULT_DIFFICULTY, MAX_DIFFICULTY};
use crate::script::options::{Choice, Choices};
use crate::store::{Memory, Player};

/// The [`Memory`] has these under names that no mode has, since an id has no spaces.
const ANY_MODE: &str = "two players";
const MODE: &str = "mode";
const BOTS: &str = "bots";
const DIFFICULTY: &str = "difficulty";

pub struct PairChoices {
    pub rules: Option<String>,
    /// The options that are for all, and the bots' personal ones.
    pub common: Choices,
    pub lineup: Lineup,
}

fn name_for(mode: &str, part: &str) -> String {
    format!("{mode} for two: {part}")
}

impl PairChoices {
    pub fn last_mode(memory: &Memory) -> Option<String> {
        memory.options(ANY_MODE).get(MODE).map(Choice::to_string)
    }

    /// The number of bots may be one that the mode does not take.
    pub fn recall(mode: &str, memory: &Memory) -> Self {
        let general = memory.options(ANY_MODE);
        let number = |name| general.get(name)?.to_string().parse::<u32>().ok();
        let own = Player::BOTH.map(|player| memory.options(&name_for(mode, player.side())));
        Self {
            rules: memory.rules.get(&name_for(mode, "all")).cloned(),
            common: memory.options(&name_for(mode, "all")),
            lineup: Lineup {
                pair: Some(own),
                bots: number(BOTS).unwrap_or(0) as usize,
                difficulty: Some(
                    number(DIFFICULTY)
                        .unwrap_or(DEFAULT_DIFFICULTY)
                        .min(MAX_DIFFICULTY),
                ),
            },
        }
    }

    pub fn store(&self, mode: &str, memory: &mut Memory) {
        let Lineup {
            pair,
            bots,
            difficulty,
        } = &self.lineup;
        let difficulty = difficulty.unwrap_or(DEFAULT_DIFFICULTY);
        let general = [
            (MODE.into(), Choice::Text(mode.into())),
            (BOTS.into(), Choice::Number(*bots as i64)),
            (DIFFICULTY.into(), Choice::Number(difficulty.into())),
        ];
        memory.remember(ANY_MODE, &general.into());
        memory.remember(&name_for(mode, "all"), &self.common);
        for (player, own) in Player::BOTH.into_iter().zip(pair.iter().flatten()) {
            memory.remember(&name_for(mode, player.side()), own);
        }
        if let Some(rules) = &self.rules {
            memory.rules.insert(name_for(mode, "all"), rules.clone());
        }
    }
}
