//! What each kind of clear sends.
//!
//! A rule set's attack is a Lua function, which the look-ahead cannot call: it is far too slow, and
//! on another thread. So [`Attacks::of`] asks it about every kind of clear once, for the model.

use std::sync::Arc;

use crate::engine::{GARBAGE, Lock, Spin};
use crate::play::Game;

/// Bigger clears are taken to send what this one does.
const MOST_LINES: usize = 5;
/// And longer combos likewise.
const LONGEST_COMBO: usize = 12;
const SPIN_KINDS: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];

/// What an attack depends on.
#[derive(Clone, Copy)]
pub struct Clear {
    pub lines: usize,
    pub spin: Spin,
    pub back_to_back: bool,
    pub combo: u32,
    pub all_clear: bool,
}

impl Clear {
    /// Of so many rows, with nothing else to it.
    pub fn plain(lines: usize) -> Self {
        Self {
            lines,
            spin: Spin::None,
            back_to_back: false,
            combo: 1,
            all_clear: false,
        }
    }

    /// What the scripts of this game say that it sends.
    fn attack_in(self, game: &Game) -> u16 {
        let row = char::from(GARBAGE)
            .to_string()
            .repeat(game.engine().rules.width);
        let lock = Lock {
            letter: b'T',
            spin: self.spin,
            rows: (0..self.lines).collect(),
            cleared: vec![row; self.lines],
            combo: self.combo,
            back_to_back: self.back_to_back,
            all_clear: self.all_clear,
            ..Lock::default()
        };
        game.try_attack(&lock).unwrap_or(0) as u16
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct ByCombo {
    alone: [u16; LONGEST_COMBO + 1],
    back_to_back: [u16; LONGEST_COMBO + 1],
}

#[derive(Clone, Copy, Debug, Default)]
struct BySpin {
    usual: [ByCombo; SPIN_KINDS.len()],
    /// Taken to be the same whatever the spin and the combo.
    all_clear: u16,
}

#[derive(Clone, Debug, Default)]
pub struct Attacks {
    by_lines: [BySpin; MOST_LINES + 1],
}

impl Attacks {
    /// Asks a spare copy of the game, because nothing but the tape may reach the real one.
    pub fn of(game: &Game) -> Arc<Self> {
        let mut attacks = Self::default();
        if let Ok(spare) = game.spare() {
            for lines in 1..=MOST_LINES {
                attacks.by_lines[lines] = BySpin::ask(&spare, lines);
            }
        }
        Arc::new(attacks)
    }

    #[inline(always)]
    pub fn worth(&self, clear: Clear) -> i32 {
        let by_spin = &self.by_lines[clear.lines.min(MOST_LINES)];
        if clear.all_clear {
            return by_spin.all_clear.into();
        }
        let by_combo = &by_spin.usual[clear.spin as usize];
        let combo = (clear.combo as usize).min(LONGEST_COMBO);
        if clear.back_to_back {
            by_combo.back_to_back[combo].into()
        } else {
            by_combo.alone[combo].into()
        }
    }
}

impl BySpin {
    fn ask(game: &Game, lines: usize) -> Self {
        let all_clear = Clear {
            all_clear: true,
            ..Clear::plain(lines)
        };
        let by_combo = |spin, back_to_back| {
            std::array::from_fn(|combo| {
                let clear = Clear {
                    spin,
                    back_to_back,
                    combo: combo.max(1) as u32,
                    ..Clear::plain(lines)
                };
                clear.attack_in(game)
            })
        };
        Self {
            all_clear: all_clear.attack_in(game),
            usual: SPIN_KINDS.map(|spin| ByCombo {
                alone: by_combo(spin, false),
                back_to_back: by_combo(spin, true),
            }),
        }
    }
}
