//! Choosing a theme, with the whole screen as its preview.

use crate::engine::Action;
use crate::play::{DEFAULT_RULES, Game, Plan};
use crate::script::{Catalog, Info, Kind, Role, Theme};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::board::{BoardView, Effects, Layout};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, Hint, Selection};

const LIST_WIDTH: i32 = 26;
const SAMPLE: [&str; 8] = [
    "I.........",
    "I.......OO",
    "IZZ....LOO",
    "IJZZ.LLLSS",
    "TJJJ.OOSSJ",
    "TTSS.OOJJJ",
    "TSSGGG.GGG",
    "GGGGGG.GGG",
];

#[derive(Default)]
pub struct ThemesScreen {
    /// Ids and names.
    themes: Vec<(String, String)>,
    selection: Selection,
    sample: Option<Game>,
    /// What was in force on arriving.
    before: Option<Option<String>>,
}

fn sample() -> Option<Game> {
    let catalog = Catalog::built_in();
    let first_mode = Info::load_all(&catalog, Kind::Mode).0.into_iter().next()?;
    let mut plan = Plan::new(&catalog, &first_mode.id, DEFAULT_RULES).ok()?;
    (plan.setup.pieces, plan.setup.board) =
        ("STILOZJ".into(), Some(SAMPLE.map(String::from).into()));
    let mut game = plan.start().ok()?;
    [Action::Hold]
        .into_iter()
        .chain([Action::Down; 5])
        .for_each(|action| game.press(action));
    Some(game)
}

impl Screen for ThemesScreen {
    fn enter(&mut self, cx: &mut Context) {
        let named = |id: &str| {
            (
                id.to_owned(),
                Theme::load(&cx.home.catalog, id).map_or(id.into(), |theme| theme.look.name),
            )
        };
        self.themes = cx
            .home
            .catalog
            .ids(Kind::Theme)
            .into_iter()
            .map(named)
            .collect();
        let current = cx.theme_override.as_ref().unwrap_or(&cx.home.config.theme);
        self.selection = Selection::at(
            self.themes
                .iter()
                .position(|theme| theme.0 == *current)
                .unwrap_or(0),
        );
        self.before.get_or_insert_with(|| cx.theme_override.clone());
        self.sample = self.sample.take().or_else(sample);
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let code = key.key.code;
        self.selection.key(code, self.themes.len());
        let chosen = self.themes[self.selection.index].0.clone();
        cx.theme_override = match code {
            KeyCode::Esc => self.before.clone().flatten(),
            KeyCode::Enter if cx.theme_fault.is_none() => {
                cx.home.configure(|config| config.theme = chosen);
                None
            }
            _ => Some(chosen),
        };
        let is_done = code == KeyCode::Esc || cx.theme_override.is_none();
        cx.restyle();
        if is_done { Next::Back } else { Next::Stay }
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        let area = painter
            .area()
            .centred(painter.area().width.min(124), painter.area().height);
        let side = Rect {
            x: area.x + 1,
            ..area.centred(LIST_WIDTH, area.height.min(24))
        };
        painter.canvas.fill(side, painter.skin.blank());
        painter.heading(side, side.y + 1, "Themes", Role::Accent);
        painter.rule(side, side.y + 2);
        let list = Rect::new(side.x, side.y + 3, side.width - 1, side.height - 10);
        let shown = self.selection.visible(self.themes.len(), list.height);
        for (y, index) in (list.y..).zip(shown.clone()) {
            painter.text(list.x + 2, y, &self.themes[index].1, Role::Text);
            if index == self.selection.index {
                painter.select(Rect::new(list.x, y, list.width, 1));
            }
        }
        painter.scroll_marks(list, &shown, self.themes.len());
        painter.paragraph(
            Rect {
                y: list.bottom() + 1,
                height: 4,
                ..side
            },
            &cx.skin.look().about,
            Role::Label,
        );
        painter.hints(side, side.bottom() - 1, &[Hint::new("Enter", "Use"), BACK]);

        let Some(game) = &self.sample else { return };
        let (view, room) = (
            &game.view(),
            Rect {
                x: side.right(),
                width: area.right() - side.right(),
                ..area
            },
        );
        if let Some(layout) = Layout::fit(&view.engine().rules, painter.skin, room) {
            let (blocks, effects) = (&game.mode().blocks, &Effects::default());
            BoardView {
                view,
                blocks,
                layout,
                effects,
                now: cx.now,
                has_motion: false,
                is_hidden: false,
            }
            .draw(painter, false, &[]);
        }
    }
}
