//! `memory.json`: small things that the game remembers between runs.
//!
//! Read it with `Home::load`, and change it with `Home::update`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::stored::Stored;
use crate::engine::Random;
use crate::script::options::{Choice, Choices};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// By mode and then by id: the options last chosen, and those that the mode has remembered.
    options: BTreeMap<String, BTreeMap<String, String>>,
    /// By mode: the rule set last chosen.
    pub rules: BTreeMap<String, String>,
    pub initials: String,
    /// The animals still to come, the next one last.
    animals: Vec<String>,
    /// The host last joined.
    pub address: String,
    /// What this player's seats in network matches are claimed with.
    secret: String,
}

impl Stored for Memory {
    const FILE: &str = "memory.json";
    const VERSION: u64 = 1;
}

impl Memory {
    /// As text, which a plan reads in the light of what the mode declares now.
    pub fn options(&self, mode: &str) -> Choices {
        let mut choices = Choices::new();
        for (id, text) in self.options.get(mode).into_iter().flatten() {
            choices.insert(id.clone(), Choice::Text(text.clone()));
        }
        choices
    }

    pub fn remember(&mut self, mode: &str, choices: &Choices) {
        let texts = self.options.entry(mode.into()).or_default();
        for (id, choice) in choices {
            texts.insert(id.clone(), choice.to_string());
        }
    }

    /// Made up at first use.
    pub fn secret(&mut self) -> [u8; 32] {
        if self.secret.is_empty() {
            self.secret = blake3::Hash::from(crate::net::random_bytes()).to_string();
        }
        blake3::hash(self.secret.as_bytes()).into()
    }

    /// Deals from a shuffled pack, whose new start never repeats its old end.
    pub fn next_animal(&mut self, all: &[&str], random: &mut Random) -> Option<String> {
        self.animals.retain(|animal| all.contains(&animal.as_str()));
        if self.animals.len() <= all.len() / 3 {
            let mut more: Vec<String> = all.iter().map(|&id| id.into()).collect();
            more.retain(|id| !self.animals.contains(id));
            random.shuffle(&mut more);
            self.animals.splice(..0, more);
        }
        self.animals.pop()
    }
}
