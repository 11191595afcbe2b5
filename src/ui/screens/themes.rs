//! Choosing a theme, which the whole screen and a game that bots play show. The menu opens it.
//!
//! The chosen theme is tried out as the context's override, and stored only on Enter.

use std::time::Instant;

use crate::bot::Bot;
use crate::play::DEFAULT_RULES;
use crate::script::{Catalog, Demo, Info, Kind, Role, Theme};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::demo::DemoGame;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, Hint, Selection};

/// A quarter of the window, within these.
const SIDEBAR_WIDTHS: (i32, i32) = (20, 30);
const SIDEBAR_HEIGHT: i32 = 30;
const THEME_ABOUT_LINES: i32 = 6;
/// The bots' pace: lively, and still easy to follow.
const SAMPLE_DIFFICULTY: u32 = 20;

struct ListedTheme {
    id: String,
    /// The id again, if the theme does not load.
    name: String,
}

pub struct ThemesScreen {
    /// Never empty once the screen has been entered, since some are built in.
    themes: Vec<ListedTheme>,
    selection: Selection,
    shows_battle: bool,
    sample: Option<DemoGame>,
    override_on_arrival: Option<String>,
}

impl ThemesScreen {
    pub fn new(cx: &Context) -> Self {
        Self {
            themes: Vec::new(),
            selection: Selection::default(),
            shows_battle: false,
            sample: sample_game(false, cx),
            override_on_arrival: cx.theme_override.clone(),
        }
    }

    fn chosen_id(&self) -> String {
        self.themes[self.selection.index].id.clone()
    }

    fn draw_sidebar(&mut self, painter: &mut Painter, side: Rect) {
        let other = if self.shows_battle { "Alone" } else { "Battle" };
        let hints = [Hint::new("Enter", "Use"), Hint::new("Tab", other), BACK];
        let first_hint = side.bottom() - hints.len() as i32;
        let about = band(side, first_hint - THEME_ABOUT_LINES, THEME_ABOUT_LINES);
        let list = band(side, side.y + 2, about.y - side.y - 3);
        painter.heading(side, side.y, "Themes", Role::Accent);
        painter.rule(side, side.y + 1);
        let themes = &self.themes;
        self.selection
            .draw_list(painter, list, themes.len(), |painter, row, index| {
                painter.text(row.x + 2, row.y, &themes[index].name, Role::Text);
            });
        painter.paragraph(about, &painter.skin.look().about, Role::Label);
        for (y, hint) in (first_hint..).zip(&hints) {
            painter.hint(side.x + 2, y, hint, Role::Label);
        }
    }
}

/// The first of the built-in modes that suits.
fn sample_game(is_battle: bool, cx: &Context) -> Option<DemoGame> {
    let (modes, _errors) = Info::load_all(&Catalog::built_in(), Kind::Mode);
    let suits = |mode: &Info| mode.is_battle() == is_battle && Bot::check_mode(mode).is_ok();
    let demo = Demo {
        mode: modes.into_iter().find(suits)?.id,
        rules: Some(DEFAULT_RULES.into()),
        options: Default::default(),
        difficulty: SAMPLE_DIFFICULTY,
    };
    DemoGame::start(&demo, cx).ok().map(DemoGame::with_sound)
}

impl Screen for ThemesScreen {
    fn enter(&mut self, cx: &mut Context) {
        let catalog = &cx.home.catalog;
        self.themes.clear();
        for id in catalog.ids(Kind::Theme) {
            let name = Theme::load(catalog, id).map_or(id.into(), |theme| theme.look.name);
            self.themes.push(ListedTheme {
                id: id.into(),
                name,
            });
        }
        let in_use = cx.theme_override.as_ref().unwrap_or(&cx.home.config.theme);
        let index = self.themes.iter().position(|theme| theme.id == *in_use);
        self.selection = Selection::at(index.unwrap_or(0));
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let next = match key.key.code {
            KeyCode::Esc => {
                cx.theme_override = self.override_on_arrival.take();
                Next::Back
            }
            KeyCode::Enter if cx.theme_fault.is_none() => {
                cx.home.configure(|config| config.theme = self.chosen_id());
                cx.theme_override = None;
                Next::Back
            }
            KeyCode::Tab => {
                self.shows_battle = !self.shows_battle;
                self.sample = sample_game(self.shows_battle, cx);
                return Next::Stay;
            }
            code => {
                self.selection.key(code, self.themes.len());
                cx.theme_override = Some(self.chosen_id());
                Next::Stay
            }
        };
        cx.restyle();
        next
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        if self.sample.as_ref().is_some_and(|game| !game.is_on(cx.now)) {
            self.sample = sample_game(self.shows_battle, cx);
        }
        if let Some(game) = &mut self.sample {
            game.tick(cx);
        }
        Next::Stay
    }

    fn wake_at(&self, _: &Context) -> Option<Instant> {
        self.sample.as_ref().map(DemoGame::wake_at)
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        let window = painter.area();
        let width = (window.width / 4).clamp(SIDEBAR_WIDTHS.0, SIDEBAR_WIDTHS.1);
        let side = Rect { width, ..window };
        if let Some(game) = &self.sample {
            let rest = Rect::new(width, 0, window.width - width, window.height);
            painter.clipped(rest, |painter| game.draw(painter, rest, cx));
        }
        painter.clear(side);
        self.draw_sidebar(
            painter,
            side.centred(width - 2, window.height.min(SIDEBAR_HEIGHT)),
        );
    }
}
