//! The title and footer that most screens share. `Painter::page` comes first in their `draw`.

use super::Hint;
use crate::script::Role;
use crate::store::Player;
use crate::term::Rect;
use crate::ui::painter::Painter;

const PAGE_WIDTH: i32 = 76;
const PAGE_MARGIN: i32 = 2;
const PAGE_HEIGHT: i32 = 24;
/// In a window of this many rows or more, a page is [`TALL_HEIGHT`] high.
const TALL_WINDOW: i32 = 36;
const TALL_HEIGHT: i32 = 32;
const HEADER_ROWS: i32 = 3;
const FOOTER_ROWS: i32 = 2;

/// On a page whose settings each player has for their own.
pub const NEXT_PLAYER: Hint = Hint::new("P", "Player");

/// The title of such a page.
pub fn title_for(page: &str, player: Player) -> String {
    match player {
        Player::Alone => page.into(),
        _ => format!("{page} · {} player of two", player.side()),
    }
}

impl Painter<'_> {
    /// Returns the body, which lies between the title and the hints.
    pub fn page(&mut self, title: &str, hints: &[Hint]) -> Rect {
        self.page_for(PAGE_WIDTH, title, hints)
    }

    /// Wider than the usual one if that gives the body `width` columns, as far as the window goes.
    pub fn page_for(&mut self, width: i32, title: &str, hints: &[Hint]) -> Rect {
        let area = self.area();
        let width = width.min(area.width - 2 * PAGE_MARGIN).max(PAGE_WIDTH);
        let is_tall = area.height >= TALL_WINDOW;
        let height = if is_tall { TALL_HEIGHT } else { PAGE_HEIGHT };
        let page = area.centred(area.width.min(width), area.height.min(height));
        self.clear(page);
        self.heading(page, page.y + 1, title, Role::Accent);
        self.rule(page, page.y + 2);
        self.hints(area, page.bottom() - 1, hints);
        Rect {
            y: page.y + HEADER_ROWS,
            height: page.height - HEADER_ROWS - FOOTER_ROWS,
            ..page
        }
    }
}
