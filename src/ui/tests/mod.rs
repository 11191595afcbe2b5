//! Every screen and dialog, compared whole with the pictures in `pictures`. See `ui::testing`.

mod battles;
mod figures;
mod first_start;
mod games;
mod history;
mod keys;
mod menus;
mod modes;
mod patching;
mod practice;
mod records;
mod saving;
mod sounds;
mod sprint;
mod themes;
mod two_players;
mod viewer;
mod wider;
mod window;

use super::screens::{MenuScreen, PlayScreen};
use super::testing::{TEST_SEED, TestWindow};
use crate::play::Plan;
use crate::session::Session;

const COUNTDOWN_MS: u64 = 1800;
/// From the end of a round to what follows it.
const ENDING_MS: u64 = 1300;

fn menu() -> TestWindow {
    let mut ui = TestWindow::new();
    ui.open(MenuScreen::default());
    ui
}

impl TestWindow {
    fn plan(&mut self, mode: &str) -> Plan {
        let plan = Plan::new(&self.cx().home.catalog, mode, "modern");
        plan.unwrap().with_seed(TEST_SEED)
    }

    fn count_down_to(&mut self, plan: &Plan) -> &mut Self {
        let session = Session::start(plan, &mut self.cx().home).unwrap();
        let screen = PlayScreen::new(session, self.cx());
        self.open(screen)
    }

    /// Starts a game, and waits for its countdown.
    fn play(&mut self, mode: &str) -> &mut Self {
        let plan = self.plan(mode);
        self.count_down_to(&plan).wait(COUNTDOWN_MS)
    }

    /// Makes a small stack with a piece in hold, and lets the effects end.
    fn stack_a_few(&mut self) -> &mut Self {
        for keys in ["Home Space", "End Space", "c x Space", "Left Down Down"] {
            self.keys(keys).wait(500);
        }
        self
    }

    /// The turn between the drops shows that the key is not being held.
    fn top_out(&mut self) -> &mut Self {
        self.keys(&"a Space ".repeat(30)).wait(20)
    }

    #[track_caller]
    fn assert_shows(&mut self, words: &str) -> &mut Self {
        assert!(
            self.text().contains(words),
            "no {words:?} in\n{}",
            self.text()
        );
        self
    }
}
