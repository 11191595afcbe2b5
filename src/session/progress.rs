//! Keeping what a [`Session`]'s mode has in `game.saved`.
//!
//! Whatever saves or ends the game calls `store_progress`, which writes only if there is news.

use super::Session;
use super::race::best_state;
use crate::engine::Plain;
use crate::error::Error;
use crate::play::Game;
use crate::script::{Info, Setup};
use crate::store::{Home, Progress, Stored};

/// This set-up with what earlier games have left for it.
pub(super) fn with_progress(mut setup: Setup, mode: &Info, home: &mut Home) -> Setup {
    setup.best = best_state(&setup, mode, home);
    setup.saved = home.load::<Progress>().saved(&setup);
    setup
}

/// What need not be stored for a game that a session has just taken up. A new game's own set-up
/// may have changed it already, and what a replay did is not this player's doing.
pub(super) fn already_stored(game: &Game) -> Plain {
    let at_start = game.setup().saved.clone();
    let so_far = game.saved().ok().filter(|_| game.frame() > 0);
    so_far
        .or(at_start)
        .unwrap_or_else(|| Plain::of(&serde_json::json!({})))
}

impl Session {
    pub(super) fn store_progress(&mut self, home: &mut Home) {
        // A script that has failed may have got halfway, and what two do is neither one's.
        if self.game().fault().is_some() || self.is_shared() {
            return;
        }
        let saved = match self.game().saved() {
            Ok(saved) if saved == self.stored_progress => return,
            Ok(saved) => saved,
            Err(fault) => return self.report_progress_fault(fault, home),
        };
        let setup = self.game().setup();
        let record =
            |progress: &mut Progress| progress.record(setup, &self.stored_progress, &saved);
        let written =
            home.attempt(|paths, warnings| Ok(Progress::update(&paths.data, warnings, record)));
        match written {
            Some(Err(fault)) => self.report_progress_fault(fault, home),
            _ => self.stored_progress = saved,
        }
    }

    /// Once, though it comes again with every save.
    fn report_progress_fault(&mut self, fault: Error, home: &mut Home) {
        if self.progress_fault.as_ref() != Some(&fault) {
            home.warn(fault.clone());
            self.progress_fault = Some(fault);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};
    use tempfile::TempDir;

    use super::*;
    use crate::play::testing::{TestGame, catalog_with};
    use crate::play::{Plan, Playback};
    use crate::store::Paths;

    const MODE: &str = "return { name = 'x', actions = { 'a', 'b', 'bad' },
      on_start = function(game) game.saved.runs = (game.saved.runs or 0) + 1 end,
      on_action = function(game, name)
        game.saved.unlocks = game.saved.unlocks or {}
        game.saved.unlocks[name] = name ~= 'bad' or print
      end }";

    fn home() -> (TempDir, Home) {
        let (folder, catalog) = catalog_with(&[("modes/x.lua", MODE)]);
        let home = Home::open(Paths::all_in(folder.path()), catalog);
        (folder, home)
    }

    fn start(keys: &str, home: &mut Home) -> Session {
        let plan = Plan::new(&home.catalog, "x", "modern").unwrap();
        let mut session = Session::start(&plan, home).unwrap();
        session.game_mut().keys(keys);
        session.step(home);
        session
    }

    fn stored(session: &Session, home: &mut Home) -> Value {
        let saved = home.load::<Progress>().saved(session.game().setup());
        saved.map_or(Value::Null, |saved| saved.to_json())
    }

    #[test]
    fn the_next_game_has_it_and_so_has_its_replay() {
        let (_folder, mut home) = home();
        let mut again = start("special-1", &mut home).again(&mut home).unwrap();
        again.autosave(&mut home);
        let expected = json!({ "runs": 2, "unlocks": { "a": true } });
        assert_eq!(stored(&again, &mut home), expected);
        assert_eq!(
            again.replay().play().unwrap()[0].saved().unwrap().to_json(),
            expected
        );
    }

    #[test]
    fn an_older_game_stores_only_what_it_changes() {
        let (_folder, mut home) = home();
        let mut older = start("", &mut home);
        older.save(&mut home);
        start("special-1", &mut home).abandon(&mut home);
        older.game_mut().keys("special-2");
        older.save(&mut home);
        let expected = json!({ "runs": 2, "unlocks": { "a": true, "b": true } });
        assert_eq!(stored(&older, &mut home), expected);
    }

    #[test]
    fn what_a_replay_did_is_not_stored_by_taking_it_over() {
        let (_folder, mut home) = home();
        let mut playback = Playback::to_play_on(start("special-1", &mut home).replay()).unwrap();
        playback.seek(u32::MAX).unwrap();
        let mut taken = Session::take_over(playback, &mut home);
        taken.save(&mut home);
        assert_eq!(stored(&taken, &mut home), Value::Null);
    }

    #[test]
    fn what_cannot_be_stored_is_reported_once_and_loses_nothing() {
        let (_folder, mut home) = home();
        start("special-1", &mut home).abandon(&mut home);
        let mut session = start("special-3", &mut home);
        session.autosave(&mut home);
        session.save(&mut home);
        let warnings = home.take_warnings();
        assert_eq!(warnings.len(), 1);
        assert!(
            warnings[0]
                .to_string()
                .contains("game.saved cannot be kept")
        );
        assert_eq!(stored(&session, &mut home)["unlocks"], json!({ "a": true }));
    }
}
