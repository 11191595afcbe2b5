//! The menu's second column: every page that is not a mode. A new one is a row of [`PAGES`].

use crate::session::SavedGame;
use crate::ui::context::Context;
use crate::ui::guide::GUIDE_SIGN;
use crate::ui::screen::Next;
use crate::ui::screens::guide::GuideScreen;
use crate::ui::screens::history::HistoryScreen;
use crate::ui::screens::keys::KeysScreen;
use crate::ui::screens::modes::ModesScreen;
use crate::ui::screens::replays::ReplaysScreen;
use crate::ui::screens::saved_games::{SavedGamesScreen, continue_game};
use crate::ui::screens::scores::ScoresScreen;
use crate::ui::screens::settings::SettingsScreen;
use crate::ui::screens::themes::ThemesScreen;
use crate::ui::screens::two_players;

pub struct MenuPage {
    /// In upper case.
    pub letter: char,
    /// A mode that wants the letter gets it. Set this for every page added after version 1.0,
    /// since somebody's mode has its letter already.
    pub letter_gives_way: bool,
    pub label: &'static str,
    pub about: &'static str,
    /// It is offered only while there is one. The first such page is then chosen at first.
    pub needs_saved_game: bool,
    pub open: fn(&mut Context) -> Next,
}

pub static PAGES: [MenuPage; 11] = [
    MenuPage {
        letter: 'U',
        letter_gives_way: false,
        label: "Continue",
        about: "Go on with the game that you left last.",
        needs_saved_game: true,
        open: |cx| continue_game(SavedGame::open_newest(&mut cx.home), cx),
    },
    MenuPage {
        letter: 'V',
        letter_gives_way: true,
        label: "Saved games",
        about: "Every game that you have left, to go on with or to delete.",
        needs_saved_game: true,
        open: |_| Next::push(SavedGamesScreen::default()),
    },
    MenuPage {
        letter: 'O',
        letter_gives_way: false,
        label: "Other modes",
        about: "Search every mode, your own too, and watch the bot play it.",
        needs_saved_game: false,
        open: |_| Next::push(ModesScreen::default()),
    },
    MenuPage {
        letter: '2',
        letter_gives_way: true,
        label: "Two players",
        about: "Any battle for two on this keyboard, with bots if you like.",
        needs_saved_game: false,
        open: two_players::open,
    },
    MenuPage {
        letter: 'L',
        letter_gives_way: false,
        label: "Leaderboards",
        about: "The ten best of all time and of today.",
        needs_saved_game: false,
        open: |_| Next::push(ScoresScreen::default()),
    },
    MenuPage {
        letter: 'Y',
        letter_gives_way: true,
        label: "History",
        about: "Every game that you have played, and graphs of your progress.",
        needs_saved_game: false,
        open: |cx| Next::push(HistoryScreen::new(cx)),
    },
    MenuPage {
        letter: 'W',
        letter_gives_way: false,
        label: "Watch replays",
        about: "Your last 20 games.",
        needs_saved_game: false,
        open: |_| Next::push(ReplaysScreen::default()),
    },
    MenuPage {
        letter: 'E',
        letter_gives_way: false,
        label: "Themes",
        about: "Change how the game looks.",
        needs_saved_game: false,
        open: |cx| Next::push(ThemesScreen::new(cx)),
    },
    MenuPage {
        letter: 'K',
        letter_gives_way: false,
        label: "Keys",
        about: "Choose which key does what.",
        needs_saved_game: false,
        open: |_| Next::push(KeysScreen::default()),
    },
    MenuPage {
        letter: 'S',
        letter_gives_way: false,
        label: "Settings",
        about: "Key repeat, effects, sound and colours.",
        needs_saved_game: false,
        open: |_| Next::push(SettingsScreen::default()),
    },
    MenuPage {
        letter: GUIDE_SIGN,
        letter_gives_way: true,
        label: "Quick guide",
        about: "Your keys, and what this terminal can do.",
        needs_saved_game: false,
        open: |_| Next::push(GuideScreen),
    },
];

impl MenuPage {
    pub fn is_offered(&self, cx: &Context) -> bool {
        !self.needs_saved_game || SavedGame::free(&cx.home.paths).next().is_some()
    }
}
