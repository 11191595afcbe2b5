//! Adding up the games of a duel, and saying how they went.

use std::io::{IsTerminal, Write};

use serde::Serialize;

use crate::bot::duel::{DuelResult, Duellist};

const PROGRESS_BAR_WIDTH: usize = 30;
/// Standard deviations on either side, for an interval of 95%.
const CONFIDENCE: f64 = 1.96;

/// Counted for the built-in bot. In each pair its own figure comes first.
#[derive(Serialize)]
pub struct DuelTally {
    games: u32,
    /// With the forfeits.
    wins: u32,
    losses: u32,
    draws: u32,
    forfeits: u32,
    pieces: [u32; 2],
    attack: [u32; 2],
    processor_ms: [Option<u64>; 2],
}

impl Default for DuelTally {
    fn default() -> Self {
        Self {
            games: 0,
            wins: 0,
            losses: 0,
            draws: 0,
            forfeits: 0,
            pieces: [0; 2],
            attack: [0; 2],
            processor_ms: [Some(0); 2],
        }
    }
}

impl DuelTally {
    pub fn add(&mut self, result: &DuelResult) {
        self.games += 1;
        self.forfeits += u32::from(result.forfeit.is_some());
        match result.winner {
            _ if result.forfeit.is_some() => self.wins += 1,
            Some(Duellist::Own) => self.wins += 1,
            Some(Duellist::Rival) => self.losses += 1,
            None => self.draws += 1,
        }
        for (side, totals) in [result.own, result.rival].into_iter().enumerate() {
            self.pieces[side] += totals.pieces;
            self.attack[side] += totals.attack;
            let times = self.processor_ms[side].zip(totals.processor_time);
            self.processor_ms[side] = times.map(|(sum, time)| sum + time.as_millis() as u64);
        }
    }

    fn score(&self) -> String {
        let won = self.wins - self.forfeits;
        let score = format!("{won} won, {} lost, {} drawn", self.losses, self.draws);
        match self.forfeits {
            0 => score,
            forfeits => format!("{score}, {forfeits} forfeited by the rival"),
        }
    }

    pub fn summary(&self) -> String {
        let a_piece = |side: usize, total: f64| total / f64::from(self.pieces[side].max(1));
        let [own, rival] = [0, 1].map(|side| a_piece(side, self.attack[side].into()));
        let mut lines = vec![format!(
            "The built-in bot: {}. Attack a piece: {own:.2} against {rival:.2}.",
            self.score()
        )];
        if self.games > self.forfeits {
            let (least, most) = likely_share(self.wins - self.forfeits, self.games - self.forfeits);
            lines.push(format!(
                "With 95% confidence, it wins {:.0}% to {:.0}% of games.",
                100.0 * least,
                100.0 * most
            ));
        }
        if let [Some(own), Some(rival)] = self.processor_ms {
            let (own, rival) = (a_piece(0, own as f64), a_piece(1, rival as f64));
            lines.push(format!(
                "Processor time a piece: {own:.1} ms against {rival:.1} ms."
            ));
        }
        lines.join("\n")
    }

    pub fn show_progress(&self, all_games: u32) {
        let mut stderr = std::io::stderr();
        if !stderr.is_terminal() {
            return;
        }
        let played = self.games;
        let bar = "#".repeat(played as usize * PROGRESS_BAR_WIDTH / all_games as usize);
        let score = self.score();
        let end = if played == all_games { "\n" } else { "" };
        let _ = write!(
            stderr,
            "\r[{bar:PROGRESS_BAR_WIDTH$}] {played}/{all_games}  {score}{end}"
        );
    }
}

/// Wilson's interval.
fn likely_share(wins: u32, games: u32) -> (f64, f64) {
    let (wins, games, square) = (f64::from(wins), f64::from(games), CONFIDENCE * CONFIDENCE);
    let middle = (wins + square / 2.0) / (games + square);
    let spread = (wins * (games - wins) / games + square / 4.0).sqrt();
    let reach = CONFIDENCE * spread / (games + square);
    ((middle - reach).max(0.0), (middle + reach).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forfeits_are_counted_apart_from_the_games_that_were_played_out() {
        let tally = DuelTally {
            games: 64,
            wins: 45,
            losses: 19,
            draws: 0,
            forfeits: 4,
            pieces: [100, 100],
            attack: [80, 70],
            processor_ms: [Some(5000), Some(5120)],
        };
        let lines = [
            "The built-in bot: 41 won, 19 lost, 0 drawn, 4 forfeited by the rival. \
    Attack a piece: 0.80 against 0.70.",
            "With 95% confidence, it wins 56% to 79% of games.",
            "Processor time a piece: 50.0 ms against 51.2 ms.",
        ];
        assert_eq!(tally.summary(), lines.join("\n"));
    }
}
