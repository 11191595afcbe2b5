//! Which keys are down, or seem to be. It outlives the screens, so that a key which is held from
//! one to the next is neither lost nor taken for a new press.
//!
//! The window has the [`Keyboard`] `note` every key. `Controls` ask it what is `down`, and
//! questions whether the latest key `recurs`.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::engine::{Action, Stroke};
use crate::store::{Command, Player};
use crate::term::{KeyCode, Keystroke};

/// No system repeats a held key more slowly, and nobody taps faster.
pub const REPEAT_GAP: Duration = Duration::from_millis(100);
/// Keys this close together were pasted, or held up on the way.
pub const BURST_GAP: Duration = Duration::from_millis(4);
/// Esc's quick repeats come in pairs that pass for Alt+Esc, and so at half the pace.
const ESC_REPEAT_GAP: Duration = Duration::from_millis(140);
/// When systems can be set to send the first repeat of a held key.
const ANY_FIRST_REPEAT: Range<Duration> = Duration::from_millis(140)..Duration::from_millis(1100);

#[derive(Default)]
pub struct Keyboard {
    /// Oldest first, and only those whose release will be reported.
    down: Vec<DownKey>,
    /// The latest key, if its release will not be.
    typed: Option<TypedKey>,
    /// Several characters have come at once, which may be a paste too short to be known as one.
    pub may_be_pasting: bool,
}

pub struct DownKey {
    pub key: Keystroke,
    binding: Option<(Player, Command)>,
    /// Absent if only its repeats were seen.
    since: Option<Instant>,
}

impl DownKey {
    /// What it does in this player's game, if it is theirs.
    pub fn action_for(&self, player: Player) -> Option<Action> {
        let (_, command) = self.binding.filter(|&(owner, _)| owner == player)?;
        command.action()
    }

    pub fn held_for(&self, now: Instant) -> Duration {
        self.since.map_or(Duration::MAX, |since| now - since)
    }
}

struct TypedKey {
    key: Keystroke,
    at: Instant,
    /// From the key before it, if that was the same.
    gap: Option<Duration>,
    guess: Guess,
}

/// What a key without a release is likely to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guess {
    Press,
    /// It comes when a first repeat would. Only more repeats can tell.
    Doubtful,
    Repeat,
}

pub fn longest_repeat_gap(key: &Keystroke) -> Duration {
    match key.key.code {
        KeyCode::Esc => ESC_REPEAT_GAP,
        _ => REPEAT_GAP,
    }
}

impl Keyboard {
    /// About a key that has not been noted yet.
    pub fn guess(&self, key: &Keystroke, now: Instant) -> Guess {
        let Some(last) = self.same_as(key) else {
            return Guess::Press;
        };
        let gap = now - last.at;
        match last.guess {
            // Once a key is known to be held, a repeat may be late. The last of Esc's always is.
            Guess::Repeat if gap < 2 * longest_repeat_gap(key) => Guess::Repeat,
            Guess::Doubtful if gap < longest_repeat_gap(key) => Guess::Repeat,
            _ if ANY_FIRST_REPEAT.contains(&gap) => Guess::Doubtful,
            _ => Guess::Press,
        }
    }

    fn same_as(&self, key: &Keystroke) -> Option<&TypedKey> {
        let is_same = |last: &&TypedKey| !key.has_release && last.key.is_same_key(key);
        self.typed.as_ref().filter(is_same)
    }

    pub fn note(&mut self, key: &Keystroke, binding: Option<(Player, Command)>, now: Instant) {
        self.typed = (!key.has_release).then(|| TypedKey {
            key: *key,
            at: now,
            gap: self.same_as(key).map(|last| now - last.at),
            guess: self.guess(key, now),
        });
        let is_known = self.is_down(key);
        if !key.has_release || (key.stroke == Stroke::Repeat && is_known) {
            return;
        }
        self.down.retain(|down| !down.key.is_same_key(key));
        if key.stroke != Stroke::Release {
            let since = (key.stroke == Stroke::Press).then_some(now);
            let key = *key;
            self.down.push(DownKey {
                key,
                binding,
                since,
            });
        }
    }

    /// When keys go elsewhere, and their releases with them.
    pub fn let_go(&mut self) {
        self.down.clear();
    }

    pub fn down(&self) -> &[DownKey] {
        &self.down
    }

    pub fn is_down(&self, key: &Keystroke) -> bool {
        self.down.iter().any(|down| down.key.is_same_key(key))
    }

    /// Whether a modifier is down as a key of the game, and so modifies nothing.
    pub fn is_playing_with(&self, modifier: KeyCode) -> bool {
        let is_it = |down: &DownKey| down.key.plain == modifier && down.binding.is_some();
        self.down.iter().any(is_it)
    }

    /// Whether the latest key could be the one before it, still held.
    pub fn recurs(&self) -> bool {
        self.latest_gap() < ANY_FIRST_REPEAT.end
    }

    /// Whether the latest key came at the pace of a held one.
    pub fn repeats(&self) -> bool {
        (BURST_GAP..REPEAT_GAP).contains(&self.latest_gap())
    }

    fn latest_gap(&self) -> Duration {
        let gap = self.typed.as_ref().and_then(|typed| typed.gap);
        gap.unwrap_or(Duration::MAX)
    }
}
