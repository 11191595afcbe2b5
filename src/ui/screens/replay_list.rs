//! The files of a folder of replays, as a list to choose from. The pages for past games and for
//! saved games each keep one, and `refill` it when they are entered.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use crate::error::ErrorKind;
use crate::play::Replay;
use crate::script::{Catalog, Info, Kind, Role};
use crate::store::{ReplayFolder, is_being_played};
use crate::term::{KeyCode, Rect};
use crate::text;
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;
use crate::ui::widgets::Selection;

const REPLAY_LIST_WIDTH: i32 = 58;
const TIME_WIDTH: i32 = "2027-01-31 20:15".len() as i32;

struct ListedReplay {
    path: PathBuf,
    is_in_use: bool,
    /// The file is read only when its row comes into view.
    description: OnceCell<String>,
}

#[derive(Default)]
pub struct ReplayList {
    replays: Vec<ListedReplay>,
    names: ScriptNames,
    selection: Selection,
}

impl ReplayList {
    pub fn refill(&mut self, files: Vec<PathBuf>, cx: &Context) {
        let listed = |path: PathBuf| ListedReplay {
            is_in_use: is_being_played(&path, &cx.home.paths),
            path,
            description: OnceCell::new(),
        };
        self.replays = files.into_iter().map(listed).collect();
        self.names = ScriptNames::of(&cx.home.catalog);
    }

    pub fn chosen(&self) -> Option<&Path> {
        Some(&self.replays.get(self.selection.index)?.path)
    }

    pub fn key(&mut self, code: KeyCode) {
        self.selection.key(code, self.replays.len());
    }

    /// `advice` is for an empty list.
    pub fn draw(&mut self, painter: &mut Painter, body: Rect, advice: &str) {
        let list = body.centred(REPLAY_LIST_WIDTH, body.height - 2);
        let draw_row = |painter: &mut Painter, row: Rect, index: usize| {
            let replay = &self.replays[index];
            let text = replay
                .description
                .get_or_init(|| replay.describe(&self.names));
            painter.text(row.x + 2, row.y, text, Role::Text);
        };
        let count = self.replays.len();
        self.selection.draw_list(painter, list, count, draw_row);
        match self.chosen() {
            Some(path) => painter.centred(body, body.bottom(), &short_name(path), Role::Faint),
            None => painter.paragraph(band(body, body.y + 4, body.height), advice, Role::Label),
        }
    }
}

/// The file's name, after its folder's.
fn short_name(path: &Path) -> String {
    let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
    let name = path.file_name().unwrap_or_default();
    format!("{}/{}", folder.display(), name.display())
}

impl ListedReplay {
    /// What the player has called it, as wide as a time.
    fn own_name(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = text::shorten(&text::printable(&stem, usize::MAX), TIME_WIDTH);
        let padding = " ".repeat((TIME_WIDTH - text::width(&name)).max(0) as usize);
        name + &padding
    }

    fn describe(&self, names: &ScriptNames) -> String {
        let when = ReplayFolder::local_time_of(&self.path).unwrap_or_else(|| self.own_name());
        let replay = match Replay::open(&self.path) {
            Ok(replay) => replay,
            Err(error) if error.kind() == ErrorKind::Newer => {
                return format!("{when}  from a newer version");
            }
            Err(_) => return format!("{when}  cannot be read"),
        };
        let mode = name_among(&names.modes, replay.mode());
        if self.is_in_use {
            return format!("{when}  {mode:18.18} in another window");
        }
        let rules = name_among(&names.rule_sets, replay.rules());
        // A replay does not say whose it is, and the viewer puts the first seat in front.
        let time = text::clock(replay.seats[0].frames);
        format!("{when}  {mode:18.18} {rules:9.9} {time:>7}")
    }
}

#[derive(Default)]
struct ScriptNames {
    modes: Vec<Info>,
    rule_sets: Vec<Info>,
}

impl ScriptNames {
    fn of(catalog: &Catalog) -> Self {
        let (modes, _) = Info::load_all(catalog, Kind::Mode);
        let (rule_sets, _) = Info::load_all(catalog, Kind::Rules);
        Self { modes, rule_sets }
    }
}

/// A script that is gone goes by its id.
fn name_among(scripts: &[Info], id: &str) -> String {
    match scripts.iter().find(|script| script.id == id) {
        Some(script) => script.name.clone(),
        None => text::label(id),
    }
}
