//! The modes that are not on the first page, by group.

use super::{menu, setup};
use crate::error::Error;
use crate::script::{Info, Role};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::text;
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, EXIT, Hint, Selection, cycled, sideways};

const UNGROUPED: &str = "Your modes";

#[derive(Default)]
pub struct ModesScreen {
    groups: Vec<(String, Vec<Info>)>,
    /// Counts modes.
    selection: Selection,
    /// Counts rows, headings included.
    scroll: Selection,
    broken: Option<Error>,
}

impl ModesScreen {
    fn modes(&self) -> impl Iterator<Item = &Info> {
        self.groups.iter().flat_map(|(_, modes)| modes)
    }

    /// The index of the first mode of each group.
    fn starts(&self) -> Vec<usize> {
        self.groups
            .iter()
            .scan(0, |next, (_, modes)| {
                Some(std::mem::replace(next, *next + modes.len()))
            })
            .collect()
    }

    fn group(&self) -> usize {
        self.starts()
            .iter()
            .rposition(|&start| start <= self.selection.index)
            .unwrap_or(0)
    }

    fn jump_to_letter(&mut self, letter: char) {
        let (count, names) = (
            self.modes().count(),
            self.modes()
                .map(|mode| mode.name.to_lowercase())
                .collect::<Vec<_>>(),
        );
        let mut after = (1..=count).map(|steps| (self.selection.index + steps) % count);
        self.selection.index = after
            .find(|&index| names[index].starts_with(letter))
            .unwrap_or(self.selection.index);
    }
}

impl Screen for ModesScreen {
    fn enter(&mut self, cx: &mut Context) {
        let chosen = self
            .modes()
            .nth(self.selection.index)
            .map(|mode| mode.id.clone());
        let (_, modes, errors) = menu::sort_modes(cx);
        self.groups.clear();
        for mode in modes {
            let name = text::label(mode.menu.group.as_deref().unwrap_or(UNGROUPED));
            match self.groups.iter_mut().find(|group| group.0 == name) {
                Some(group) => group.1.push(mode),
                None => self.groups.push((name, vec![mode])),
            }
        }
        let index = self
            .modes()
            .position(|mode| Some(&mode.id) == chosen.as_ref());
        self.selection.index = index.unwrap_or(0);
        self.broken = errors.into_iter().next();
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        match (key.key.code, sideways(key.key.code)) {
            (KeyCode::Esc, _) => return Next::Back,
            (KeyCode::Enter, _) => {
                return self
                    .modes()
                    .nth(self.selection.index)
                    .map_or(Next::Stay, |mode| setup::open(mode, cx));
            }
            (KeyCode::Char(letter), _) => self.jump_to_letter(letter),
            (_, Some(steps)) => {
                self.selection.index = self
                    .starts()
                    .get(cycled(self.group(), steps, self.groups.len()))
                    .map_or(0, |&start| start)
            }
            (code, _) => self.selection.key(code, self.modes().count()),
        }
        Next::Stay
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let body = painter.page(
            "Other modes",
            &[
                Hint::new("Enter", "Choose"),
                Hint::new("← →", "Group"),
                BACK,
                EXIT,
            ],
        );
        let list = Rect {
            width: body.width - 1,
            height: body.height - 2,
            ..body
        };
        let chosen = self.selection.index + self.group() + 1;
        let rows = self
            .groups
            .iter()
            .flat_map(|(name, modes)| [Err(name)].into_iter().chain(modes.iter().map(Ok)));
        let rows: Vec<_> = rows.collect();
        // Scrolling to the rows around it first keeps them in view too, such as its group's heading.
        let [.., shown] = [chosen + 2, chosen - 1, chosen].map(|row| {
            self.scroll.index = row;
            self.scroll.visible(rows.len(), list.height)
        });
        for (y, index) in (list.y..).zip(shown.clone()) {
            match rows[index] {
                Err(group) => drop(painter.text(list.x, y, group, Role::Accent)),
                Ok(mode) => draw_mode(painter, Rect { y, ..list }, mode, index == chosen),
            }
        }
        painter.scroll_marks(list, &shown, rows.len());
        let about = rows
            .get(chosen)
            .and_then(|row| row.ok())
            .map_or("", |mode| &mode.about);
        let is_cut = painter.width(about) > list.width - 18;
        let footnote = if is_cut {
            about
        } else {
            "Write your own: moonstack new mode NAME"
        };
        painter.paragraph(
            Rect {
                y: list.bottom() + i32::from(!is_cut),
                height: 2,
                ..body
            },
            footnote,
            if is_cut { Role::Text } else { Role::Faint },
        );
    }

    fn problem(&self, _: &Context) -> Option<&Error> {
        self.broken.as_ref()
    }
}

fn draw_mode(painter: &mut Painter, row: Rect, mode: &Info, is_chosen: bool) {
    let x = (painter.text(row.x + 2, row.y, &mode.name, Role::Key) + 1).max(row.x + 18);
    let (about, room) = (
        painter.skin.word(&mode.about),
        (row.right() - x).max(1) as usize,
    );
    let about = if about.chars().count() > room {
        format!("{about:.cut$}…", cut = room - 1)
    } else {
        about.into()
    };
    painter.text(x, row.y, &about, Role::Label);
    if is_chosen {
        painter.select(row);
    }
}
