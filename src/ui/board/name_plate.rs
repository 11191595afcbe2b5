//! What a battle writes on a well's floor: its badge, its player's name, and whom they aim at.
//!
//! The arena makes a [`NamePlate`] for each board, and calls `draw_name_plate` after `draw`.

use std::ops::RangeInclusive;

use super::{DrawnPanels, ShownGame};
use crate::play::MatchView;
use crate::script::Role;
use crate::term::Style;
use crate::text;
use crate::ui::painter::Painter;

/// A floor of so many columns has room for a second name. Otherwise that goes at the well's top.
const WIDE_FLOOR: i32 = 18;

pub struct NamePlate<'a> {
    name: &'a str,
    is_front: bool,
    /// A front seat aims at this one.
    is_aimed_at: bool,
    /// The name of whom this one aims at.
    target: Option<&'a str>,
    aims_at_front: bool,
}

impl<'a> NamePlate<'a> {
    /// `fronts` are the seats in front: one, or two who share the keyboard.
    pub fn of(played: MatchView<'a>, seat: usize, fronts: RangeInclusive<usize>) -> Self {
        let is_playing = |&target: &usize| !played.game(target).is_over();
        let target_of = |seat| played.game(seat).target().filter(is_playing);
        Self {
            name: played.name(seat),
            is_front: fronts.contains(&seat),
            is_aimed_at: fronts.clone().any(|front| target_of(front) == Some(seat)),
            target: target_of(seat).map(|target| played.name(target)),
            aims_at_front: target_of(seat).is_some_and(|target| fronts.contains(&target)),
        }
    }
}

impl ShownGame<'_> {
    pub fn draw_name_plate(&self, painter: &mut Painter, plate: &NamePlate, drawn: DrawnPanels) {
        let inside = self.layout.inside;
        let is_wide = inside.width >= WIDE_FLOOR;
        let aim = match plate.target {
            Some(target) if is_wide => shown_target(target, inside.width / 2 - 1),
            Some(target) => shown_target(target, inside.width),
            None => String::new(),
        };
        let taken_left = self.draw_badge(painter);
        let taken_right = if is_wide { text::width(&aim) } else { 0 };
        let aim_style = aim_style(painter, plate);
        if is_wide {
            let x = inside.right() - taken_right;
            painter.canvas.text(x, inside.bottom(), &aim, aim_style);
        } else if !plate.is_front {
            painter.canvas.text(inside.x, inside.y, &aim, aim_style);
        }
        if !drawn.has_name || plate.is_aimed_at {
            let (first, end) = (inside.x + taken_left, inside.right() - taken_right);
            let name = self.shown_name(painter, plate, drawn, end - first);
            let width = text::width(&name);
            let x = inside.centred(width, 0).x.min(end - width).max(first);
            let style = self.name_style(painter, plate);
            painter.canvas.text(x, inside.bottom(), &name, style);
        }
    }

    /// Returns the columns that it takes.
    fn draw_badge(&self, painter: &mut Painter) -> i32 {
        let Some(badge) = self.view.badge() else {
            return 0;
        };
        let style = Style {
            ink: self.paint_color(painter.skin, badge.paint),
            reverse: true,
            ..painter.skin.style(Role::Key).bold()
        };
        let inside = self.layout.inside;
        let margin = if inside.width >= WIDE_FLOOR { " " } else { "" };
        let shown = format!("{margin}{}{margin}", badge.text);
        (painter.canvas).text(inside.x, inside.bottom(), &shown, style) - inside.x
    }

    /// A board with no panel for its wins shows them after the name.
    fn shown_name(
        &self,
        painter: &Painter,
        plate: &NamePlate,
        drawn: DrawnPanels,
        room: i32,
    ) -> String {
        let wins = match self.view.wins() {
            wins if wins > 0 && !drawn.has_wins => format!(" ×{wins}"),
            _ => String::new(),
        };
        let (before, after) = if plate.is_aimed_at {
            ("▸", "◂")
        } else {
            ("", "")
        };
        let room = room - text::width(&wins) - 2 * text::width(before);
        let name = fitted(painter.skin.word(plate.name), room);
        format!("{before}{name}{wins}{after}")
    }

    /// A board with no bar for its garbage shows that by its name's colour.
    fn name_style(&self, painter: &Painter, plate: &NamePlate) -> Style {
        let role = if plate.is_aimed_at {
            Role::Accent
        } else if self.view.has_given_up() {
            Role::Faint
        } else if self.layout.bar.width == 0 && self.view.engine().waiting.rows() > 0 {
            Role::Danger
        } else {
            Role::Key
        };
        Style {
            reverse: plate.is_aimed_at,
            ..painter.skin.style(role).bold()
        }
    }
}

fn shown_target(name: &str, room: i32) -> String {
    format!("→{}", fitted(name, room - 1))
}

/// Reversed for a threat to a front seat, so that it shows without colours too.
fn aim_style(painter: &Painter, plate: &NamePlate) -> Style {
    let role = if plate.is_front {
        Role::Accent
    } else if plate.aims_at_front {
        Role::Danger
    } else {
        Role::Label
    };
    Style {
        reverse: plate.aims_at_front,
        bold: plate.aims_at_front,
        ..painter.skin.style(role)
    }
}

/// A name that is too long keeps its number, which is what tells two alike apart.
fn fitted(name: &str, columns: i32) -> String {
    if text::width(name) <= columns {
        return name.into();
    }
    let marks = |character: char| character.is_ascii_digit() || "()".contains(character);
    let (stem, mark) = name.split_at(name.trim_end_matches(marks).len());
    let mark = text::clip(mark, columns - 1);
    let stem = text::clip(stem, columns - text::width(mark)).trim_end();
    format!("{stem}{mark}")
}

#[cfg(test)]
mod tests {
    use super::fitted;

    #[test]
    fn a_name_that_is_cut_keeps_its_number() {
        assert_eq!(fitted("Bartholo (2)", 7), "Bart(2)");
        assert_eq!(fitted("Bartholomew", 7), "Barthol");
        assert_eq!(fitted("月見月見 (3)", 8), "月見(3)");
    }
}
