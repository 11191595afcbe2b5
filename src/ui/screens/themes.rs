//! Choosing a theme, with the whole screen and a sample game as its preview. The menu opens it.
//!
//! The chosen theme is tried out as the context's override, and stored only on Enter.

use crate::engine::Action;
use crate::play::{DEFAULT_RULES, Game, Plan, View};
use crate::script::{Catalog, Info, Kind, Role, Theme};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::board::{BoardLayout, Seating, ShownGame, WellSize};
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, Hint, Selection};

/// The list and the sample together are no wider.
const PICKER_WIDTH: i32 = 124;
const SIDEBAR_WIDTH: i32 = 26;
const SIDEBAR_HEIGHT: i32 = 24;
const THEME_ABOUT_LINES: i32 = 4;
const SAMPLE_PIECES: &str = "STILOZJ";
/// How far the sample's piece has come down.
const SAMPLE_SOFT_DROPS: usize = 5;
const SAMPLE_STACK: [&str; 8] = [
    "I.........",
    "I.......OO",
    "IZZ....LOO",
    "IJZZ.LLLSS",
    "TJJJ.OOSSJ",
    "TTSS.OOJJJ",
    "TSSGGG.GGG",
    "GGGGGG.GGG",
];

struct ListedTheme {
    id: String,
    /// The id again, if the theme does not load.
    name: String,
}

pub struct ThemesScreen {
    /// Never empty once the screen has been entered, since some are built in.
    themes: Vec<ListedTheme>,
    selection: Selection,
    sample: Option<Game>,
    override_on_arrival: Option<String>,
}

impl ThemesScreen {
    pub fn new(cx: &Context) -> Self {
        Self {
            themes: Vec::new(),
            selection: Selection::default(),
            sample: sample_game(),
            override_on_arrival: cx.theme_override.clone(),
        }
    }

    fn chosen_id(&self) -> String {
        self.themes[self.selection.index].id.clone()
    }

    fn draw_sidebar(&mut self, painter: &mut Painter, side: Rect) {
        let about = band(
            side,
            side.bottom() - 2 - THEME_ABOUT_LINES,
            THEME_ABOUT_LINES,
        );
        let top = side.y + 3;
        let list = Rect::new(side.x, top, side.width - 1, about.y - 1 - top);
        painter.clear(side);
        painter.heading(side, side.y + 1, "Themes", Role::Accent);
        painter.rule(side, side.y + 2);
        let themes = &self.themes;
        self.selection
            .draw_list(painter, list, themes.len(), |painter, row, index| {
                painter.text(row.x + 2, row.y, &themes[index].name, Role::Text);
            });
        painter.paragraph(about, &painter.skin.look().about, Role::Label);
        painter.hints(side, side.bottom() - 1, &[Hint::new("Enter", "Use"), BACK]);
    }
}

/// A game with every kind of block in view, and a piece in hold.
fn sample_game() -> Option<Game> {
    let catalog = Catalog::built_in();
    let (modes, _errors) = Info::load_all(&catalog, Kind::Mode);
    let mut plan = Plan::new(&catalog, &modes.first()?.id, DEFAULT_RULES).ok()?;
    plan.setup.pieces = SAMPLE_PIECES.into();
    plan.setup.board = Some(SAMPLE_STACK.map(String::from).into());
    let mut game = plan.start().ok()?;
    game.press(Action::Hold);
    for _ in 0..SAMPLE_SOFT_DROPS {
        game.press(Action::Down);
    }
    Some(game)
}

fn draw_sample(painter: &mut Painter, area: Rect, game: &View, cx: &Context) {
    let well = WellSize::of(game);
    if let Some(layout) = BoardLayout::fit(well, painter.skin, area) {
        ShownGame::still(game, layout, cx).draw(painter, Seating::Solo, &[]);
    }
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
            code => {
                self.selection.key(code, self.themes.len());
                cx.theme_override = Some(self.chosen_id());
                Next::Stay
            }
        };
        cx.restyle();
        next
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        let window = painter.area();
        let area = window.centred(window.width.min(PICKER_WIDTH), window.height);
        let side = Rect {
            x: area.x + 1,
            ..area.centred(SIDEBAR_WIDTH, area.height.min(SIDEBAR_HEIGHT))
        };
        self.draw_sidebar(painter, side);
        if let Some(game) = &self.sample {
            let rest = Rect {
                x: side.right(),
                width: area.right() - side.right(),
                ..area
            };
            draw_sample(painter, rest, &game.view(), cx);
        }
    }
}
