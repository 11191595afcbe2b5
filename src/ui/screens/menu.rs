//! The main menu.

use super::keys::KeysScreen;
use super::modes::ModesScreen;
use super::play::PlayScreen;
use super::replays::ReplaysScreen;
use super::scores::ScoresScreen;
use super::settings::SettingsScreen;
use super::setup;
use super::themes::ThemesScreen;
use crate::error::Error;
use crate::script::{Info, Kind, Picture, Role};
use crate::session::Session;
use crate::store::ReplayFolder;
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, EXIT, Hint, Selection, sideways};

/// The group of the modes on the first page.
const MAIN_GROUP: &str = "main";
const MAX_MAIN_MODES: usize = 10;
const COLUMN: i32 = 26;

type Open = fn(&mut Context) -> Next;

const PAGES: [(char, &str, &str, Open); 7] = [
    (
        'U',
        "Continue",
        "Go on with the game that you left.",
        |cx| {
            Next::or_warn(
                Session::resume_saved(&mut cx.home)
                    .map(|session| Next::push(PlayScreen::paused(session))),
                cx,
            )
        },
    ),
    (
        'O',
        "Other modes",
        "More ways to play, and the modes that you write yourself.",
        |_| Next::push(ModesScreen::default()),
    ),
    (
        'L',
        "Leaderboards",
        "The ten best of all time and of today.",
        |_| Next::push(ScoresScreen::default()),
    ),
    ('W', "Watch replays", "Your last 20 games.", |_| {
        Next::push(ReplaysScreen::default())
    }),
    ('E', "Themes", "Change how the game looks.", |_| {
        Next::push(ThemesScreen::default())
    }),
    ('K', "Keys", "Choose which key does what.", |_| {
        Next::push(KeysScreen::default())
    }),
    (
        'S',
        "Settings",
        "Key repeat, effects, bell and colours.",
        |_| Next::push(SettingsScreen::default()),
    ),
];

struct Item {
    key: Option<char>,
    label: String,
    about: String,
    open: Option<Open>,
}

#[derive(Default)]
pub struct MenuScreen {
    modes: Vec<Info>,
    /// The modes, and then the other pages.
    items: Vec<Item>,
    selection: Selection,
    logo: Picture,
    broken: Option<Error>,
}

/// The modes of the first page, the others, and the errors of those that do not load.
pub fn sort_modes(cx: &Context) -> (Vec<Info>, Vec<Info>, Vec<Error>) {
    let (mut others, errors) = Info::load_all(&cx.home.catalog, Kind::Mode);
    let is_main = |mode: &mut Info| mode.menu.group.as_deref() == Some(MAIN_GROUP);
    (
        others
            .extract_if(.., is_main)
            .take(MAX_MAIN_MODES)
            .collect(),
        others,
        errors,
    )
}

impl MenuScreen {
    fn open(&mut self, index: usize, cx: &mut Context) -> Next {
        self.selection.index = index;
        match (
            self.modes.get(index),
            self.items.get(index).and_then(|item| item.open),
        ) {
            (Some(mode), _) => setup::open(mode, cx),
            (_, Some(open)) => open(cx),
            _ => Next::Stay,
        }
    }

    fn place_of(&self, index: usize) -> (i32, i32) {
        index
            .checked_sub(self.modes.len())
            .map_or((0, index as i32), |row| (1, row as i32))
    }

    fn draw_logo(&self, painter: &mut Painter, page: Rect) -> i32 {
        let (width, height) = self.logo.size();
        let fits = |zoom: &i32| {
            width * zoom <= painter.area().width && height * zoom / 2 + 18 <= page.height
        };
        let zoom = Some(2).filter(fits).unwrap_or(1);
        painter.picture(
            page.centred(width * zoom, 0).x,
            page.y + 1,
            &self.logo,
            zoom,
        );
        page.y + 1 + (height * zoom + 1) / 2
    }
}

impl Screen for MenuScreen {
    fn enter(&mut self, cx: &mut Context) {
        let (modes, _, errors) = sort_modes(cx);
        let has_saved_game = !ReplayFolder::saved(&cx.home.paths).files().is_empty();
        let pages = PAGES[usize::from(!has_saved_game)..].iter();
        let is_free = |key: &char| *key != 'B' && PAGES.iter().all(|page| page.0 != *key);
        let mode_item = |mode: &Info| Item {
            key: mode.menu.key.filter(is_free),
            label: mode.name.clone(),
            about: mode.about.clone(),
            open: None,
        };
        let page_item = |&(key, label, about, open): &(char, &str, &str, Open)| Item {
            key: Some(key),
            label: label.into(),
            about: about.into(),
            open: Some(open),
        };
        let chosen = self
            .items
            .get(self.selection.index)
            .map(|item| item.label.clone());
        self.items = modes
            .iter()
            .map(mode_item)
            .chain(pages.map(page_item))
            .collect();
        let first = if has_saved_game { modes.len() } else { 0 };
        self.selection.index = self
            .items
            .iter()
            .position(|item| Some(&item.label) == chosen.as_ref())
            .unwrap_or(first);
        let logo = Picture::load(&cx.home.catalog, "logo");
        self.broken = errors.into_iter().next().or(logo.clone().err());
        (self.modes, self.logo) = (modes, logo.unwrap_or_default());
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let lettered = |letter: char| {
            self.items
                .iter()
                .position(|item| item.key == Some(letter.to_ascii_uppercase()))
        };
        match key.key.code {
            KeyCode::Esc => return Next::Back,
            KeyCode::Enter | KeyCode::Char(' ') => return self.open(self.selection.index, cx),
            KeyCode::Char(letter) => {
                return lettered(letter).map_or(Next::Stay, |index| self.open(index, cx));
            }
            code if sideways(code).is_some() => {
                let (column, row) = self.place_of(self.selection.index);
                let across =
                    (0..self.items.len()).filter(|&index| self.place_of(index).0 != column);
                self.selection.index = across
                    .min_by_key(|&index| self.place_of(index).1.abs_diff(row))
                    .unwrap_or(0);
            }
            code => self.selection.key(code, self.items.len()),
        }
        Next::Stay
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let area = painter.area();
        let page = area.centred(area.width.min(78), area.height.min(25));
        let top = self.draw_logo(painter, page) + if page.height >= 24 { 2 } else { 1 };
        let list = Rect {
            y: top,
            ..page.centred(2 * COLUMN, MAX_MAIN_MODES as i32)
        };
        painter.canvas.fill(list.grown(2, 0), painter.skin.blank());
        for (index, item) in self.items.iter().enumerate() {
            let (column, row) = self.place_of(index);
            let (x, y) = (list.x + column * (COLUMN + 2), list.y + row);
            painter.hint(
                x + 2,
                y,
                &Hint::owned(item.key.unwrap_or(' '), &item.label),
                Role::Text,
            );
            if index == self.selection.index {
                painter.select(Rect::new(x, y, COLUMN - 2, 1));
                painter.paragraph(
                    Rect {
                        y: list.bottom() + 1,
                        height: 2,
                        ..page
                    },
                    &item.about,
                    Role::Label,
                );
            }
        }
        painter.hints(
            area,
            page.bottom() - 1,
            &[Hint::new("Enter", "Choose"), BACK, EXIT],
        );
    }

    fn problem<'a>(&'a self, cx: &'a Context) -> Option<&'a Error> {
        cx.home.config_fault.as_ref().or(self.broken.as_ref())
    }
}
