//! Noticing a paste where nothing marks it as one: in the Linux console, and on Windows.
//!
//! It comes as many keys at once. So do keys that a slow link has held up, but those are
//! the few that the player has bound. The window has a [`Burst`] `add` each batch of events.

use std::time::{Duration, Instant};

use crate::engine::Stroke;
use crate::term::{KeyCode, Keystroke, TerminalEvent};
use crate::ui::context::Context;
use crate::ui::screen::KeyUse;

/// The rest of a long paste may be this late.
const LONGEST_GAP_IN_PASTE: Duration = Duration::from_millis(100);
/// Text has at least this many characters, and this many different ones that are not bound.
const SHORTEST_TEXT: usize = 6;
const UNBOUND_IN_TEXT: usize = 3;
/// This many characters are a paste, whatever they are and wherever they go.
const FLOOD: usize = 512;

#[derive(Default)]
pub struct Burst {
    last_key: Option<Instant>,
    characters: usize,
    unbound: Vec<char>,
}

impl Burst {
    pub fn add(&mut self, events: &[TerminalEvent], cx: &Context) {
        let is_recent = |last| cx.now - last <= LONGEST_GAP_IN_PASTE;
        let goes_on = self.is_paste_for(KeyUse::Commands) && self.last_key.is_some_and(is_recent);
        if !goes_on {
            *self = Self::default();
        }
        for event in events {
            if let TerminalEvent::Key(key) = event
                && let (Some(character), Stroke::Press) = (character_of(key), key.stroke)
            {
                self.last_key = Some(cx.now);
                self.characters += 1;
                if self.unbound.len() < UNBOUND_IN_TEXT
                    && !self.unbound.contains(&character)
                    && cx.command_of(key).is_none()
                {
                    self.unbound.push(character);
                }
            }
        }
    }

    pub fn has_several_characters(&self) -> bool {
        self.characters > 1
    }

    /// A text field takes a paste of any usual length as it would take typing.
    pub fn is_paste_for(&self, key_use: KeyUse) -> bool {
        let is_text = self.characters >= SHORTEST_TEXT && self.unbound.len() >= UNBOUND_IN_TEXT;
        self.characters >= FLOOD || (is_text && key_use != KeyUse::Text)
    }
}

fn character_of(key: &Keystroke) -> Option<char> {
    let line_end = (key.key.code == KeyCode::Enter).then_some('\n');
    key.text.or(line_end)
}
