//! "Other modes": those that are not on the menu's first page, by group. The menu opens it,
//! and so does `play`, to choose among the modes of a pack.

use super::menu::ModesByPage;
use super::setup;
use crate::error::Error;
use crate::script::{Catalog, Info, Kind, Role, folder_in};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::text;
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{BACK, EXIT, Hint, Selection, cycled};

const UNGROUPED: &str = "Your modes";
/// Where a mode's description begins in its row, unless its name is longer.
const ABOUT_COLUMN: i32 = 18;
const MODES_HINTS: [Hint; 4] = [
    Hint::new("Enter", "Choose"),
    Hint::new("← →", "Group"),
    BACK,
    EXIT,
];

struct ModeGroup {
    name: String,
    modes: Vec<Info>,
}

enum ModeListRow<'a> {
    Heading(&'a str),
    Mode(&'a Info),
}

#[derive(Default)]
pub struct ModesScreen {
    /// The only pack whose modes are shown.
    pack: Option<String>,
    groups: Vec<ModeGroup>,
    /// Counts modes.
    selection: Selection,
    /// Counts rows, headings included.
    scroll: Selection,
    /// The first error of a mode that does not load.
    broken: Option<Error>,
}

fn group_name(mode: &Info, catalog: &Catalog) -> String {
    let own_choice = mode.menu.group.as_deref().unwrap_or(UNGROUPED);
    match catalog.pack_of(Kind::Mode, &mode.id) {
        Some(pack) => format!("{} (pack)", text::label(pack)),
        None => text::label(folder_in(&mode.id).unwrap_or(own_choice)),
    }
}

/// In the order of each group's first mode. Packs and subfolders follow, each as one group.
fn grouped(mut modes: Vec<Info>, catalog: &Catalog) -> Vec<ModeGroup> {
    modes.sort_by(|a, b| folder_in(&a.id).cmp(&folder_in(&b.id)));
    let mut groups: Vec<ModeGroup> = Vec::new();
    for mode in modes {
        let name = group_name(&mode, catalog);
        match groups.iter_mut().find(|group| group.name == name) {
            Some(group) => group.modes.push(mode),
            None => groups.push(ModeGroup {
                name,
                modes: vec![mode],
            }),
        }
    }
    groups
}

fn rows_of(groups: &[ModeGroup]) -> Vec<ModeListRow<'_>> {
    let mut rows = Vec::new();
    for group in groups {
        rows.push(ModeListRow::Heading(&group.name));
        rows.extend(group.modes.iter().map(ModeListRow::Mode));
    }
    rows
}

impl ModesScreen {
    pub fn of_pack(name: String) -> Self {
        Self {
            pack: Some(name),
            ..Self::default()
        }
    }

    fn modes(&self) -> impl Iterator<Item = &Info> {
        self.groups.iter().flat_map(|group| &group.modes)
    }

    fn chosen(&self) -> Option<&Info> {
        self.modes().nth(self.selection.index)
    }

    /// The index of a group's first mode.
    fn start_of(&self, group: usize) -> usize {
        self.groups[..group]
            .iter()
            .map(|group| group.modes.len())
            .sum()
    }

    fn chosen_group(&self) -> usize {
        let has_begun = |&group: &usize| self.start_of(group) <= self.selection.index;
        (0..self.groups.len()).rfind(has_begun).unwrap_or(0)
    }

    fn jump_by_groups(&mut self, steps: i64) {
        let group = cycled(self.chosen_group(), steps, self.groups.len());
        self.selection.index = self.start_of(group);
    }

    /// To the next mode whose name begins with it, going round at the end.
    fn jump_to_letter(&mut self, letter: char) {
        let names: Vec<String> = self.modes().map(|mode| mode.name.to_lowercase()).collect();
        let from = self.selection.index;
        let mut onwards = (1..=names.len()).map(|steps| (from + steps) % names.len());
        self.selection.index = onwards
            .find(|&index| names[index].starts_with(letter))
            .unwrap_or(from);
    }

    fn draw_list(&mut self, painter: &mut Painter, list: Rect) {
        let headings_above = self.chosen_group() + 1;
        let chosen_row = self.selection.index + headings_above;
        let rows = rows_of(&self.groups);
        // Scrolling to the rows around it first keeps those in view, such as its group's heading.
        for neighbour in [chosen_row + 2, chosen_row - 1] {
            self.scroll.index = neighbour;
            self.scroll.visible(rows.len(), list.height);
        }
        self.scroll.index = chosen_row;
        self.scroll.draw_list(
            painter,
            list,
            rows.len(),
            |painter, row, index| match rows[index] {
                ModeListRow::Heading(name) => {
                    painter.text(row.x, row.y, name, Role::Accent);
                }
                ModeListRow::Mode(mode) => draw_mode(painter, row, mode),
            },
        );
    }
}

impl Screen for ModesScreen {
    fn enter(&mut self, cx: &mut Context) {
        let chosen = self.chosen().map(|mode| mode.id.clone());
        let catalog = &cx.home.catalog;
        let (mut modes, errors) = Info::load_all(catalog, Kind::Mode);
        if let Some(pack) = &self.pack {
            modes.retain(|mode| catalog.pack_of(Kind::Mode, &mode.id) == Some(pack));
        }
        self.groups = grouped(ModesByPage::of(modes).others, catalog);
        let index = self
            .modes()
            .position(|mode| Some(&mode.id) == chosen.as_ref());
        self.selection.index = index.unwrap_or(0);
        self.broken = errors.into_iter().next();
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        match key.key.code {
            KeyCode::Esc => return Next::Back,
            KeyCode::Enter => {
                return self
                    .chosen()
                    .map_or(Next::Stay, |mode| setup::open(mode, cx));
            }
            KeyCode::Char(letter) => self.jump_to_letter(letter),
            KeyCode::Left => self.jump_by_groups(-1),
            KeyCode::Right => self.jump_by_groups(1),
            code => self.selection.key(code, self.modes().count()),
        }
        Next::Stay
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let title = self
            .pack
            .as_ref()
            .map_or("Other modes", |_| "Choose a mode");
        let longest = self.modes().map(|mode| painter.width(&mode.about)).max();
        let body = painter.page_for(ABOUT_COLUMN + longest.unwrap_or(0) + 1, title, &MODES_HINTS);
        let list = Rect {
            width: body.width - 1,
            height: body.height - 2,
            ..body
        };
        self.draw_list(painter, list);
        let about = self.chosen().map_or("", |mode| &mode.about);
        let is_cut_short = painter.width(about) > list.width - ABOUT_COLUMN;
        if is_cut_short {
            painter.paragraph(band(body, list.bottom(), 2), about, Role::Text);
        } else {
            let advice = "Write your own: moonstack new mode NAME";
            painter.paragraph(band(body, list.bottom() + 1, 2), advice, Role::Faint);
        }
    }

    fn problem(&self, _: &Context) -> Option<&Error> {
        self.broken.as_ref()
    }
}

fn draw_mode(painter: &mut Painter, row: Rect, mode: &Info) {
    let after_name = painter.text(row.x + 2, row.y, &mode.name, Role::Key) + 1;
    let x = after_name.max(row.x + ABOUT_COLUMN);
    let room = (row.right() - x).max(1) as usize;
    let mut about = painter.skin.word(&mode.about).to_owned();
    if about.chars().count() > room {
        about = format!("{about:.kept$}…", kept = room - 1);
    }
    painter.text(x, row.y, &about, Role::Label);
}
