//! The sets of keys that the key screen's first row goes through: the presets, and after them the
//! player's own. The screen loads [`KeySets`] when it is entered.

use crate::store::{Bindings, OwnKeys, PRESETS};
use crate::ui::context::Context;
use crate::ui::widgets::cycled;

#[derive(Default)]
pub struct KeySets(Vec<Bindings>);

impl KeySets {
    pub fn load(cx: &mut Context) -> Self {
        let own: OwnKeys = cx.home.load();
        let presets = (0..PRESETS.len()).map(Bindings::preset);
        Self(presets.chain(own.sets()).collect())
    }

    /// Keys that have not been put by yet come after all the others.
    fn place_of(&self, keys: &Bindings) -> usize {
        let place = self.0.iter().position(|set| set.is_same_as(keys));
        place.unwrap_or(self.0.len())
    }

    pub fn name_of(&self, keys: &Bindings) -> String {
        let place = self.place_of(keys);
        match place.checked_sub(PRESETS.len()) {
            None => PRESETS[place].name.into(),
            Some(0) => "Your own".into(),
            Some(earlier) => format!("Your own {}", earlier + 1),
        }
    }

    /// Nothing replaces the player's own keys until they are safe.
    pub fn change(&mut self, steps: i64, cx: &mut Context) {
        let in_use = cx.home.config.keys.clone();
        let is_own = self.place_of(&in_use) >= PRESETS.len();
        if is_own
            && cx
                .home
                .update(|own: &mut OwnKeys| own.keep(&in_use))
                .is_none()
        {
            return;
        }
        *self = Self::load(cx);
        let chosen = &self.0[cycled(self.place_of(&in_use), steps, self.0.len())];
        cx.home.configure(|config| config.keys = chosen.clone());
    }
}
