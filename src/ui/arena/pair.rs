//! Two who share the keyboard: each has a legend and a question, and both are heard.
//!
//! They have the first two seats. The front seat's things are the arena's own, and the second's are
//! its [`Neighbour`]'s.

use std::ops::RangeInclusive;
use std::time::Instant;

use super::arrangement::Arranger;
use super::{Arena, QuestionBox};
use crate::play::MatchView;
use crate::script::Role;
use crate::store::Player;
use crate::term::Rect;
use crate::text;
use crate::ui::board::{BoardLayout, DrawnPanels, ShownGame};
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::Painter;
use crate::ui::widgets::Hint;

const NEIGHBOURS_SEAT: usize = 1;
/// The columns between two reminders in a line.
const GAP: i32 = 2;

pub struct Neighbour {
    legend: Vec<Hint>,
    question: QuestionBox,
}

impl Neighbour {
    pub(super) fn follow(&mut self, played: MatchView, now: Instant) {
        self.question.follow(&played.game(NEIGHBOURS_SEAT), now);
    }

    pub(super) fn draw_question(
        &self,
        painter: &mut Painter,
        layouts: &[BoardLayout],
        played: MatchView,
        cx: &Context,
    ) {
        let well = layouts[NEIGHBOURS_SEAT].well.inside;
        self.question
            .draw(painter, well, &played.game(NEIGHBOURS_SEAT), cx);
    }
}

impl Arena {
    /// With the first seat in front, and the second too if there are two `players`.
    pub fn for_players(players: &[Player]) -> Self {
        let &[left, right] = players else {
            return Self::default();
        };
        Self {
            question: QuestionBox::of(left),
            neighbour: Some(Neighbour {
                legend: Vec::new(),
                question: QuestionBox::of(right),
            }),
            arranger: Arranger::for_pair(),
            ..Self::default()
        }
    }

    pub(super) fn front_seats(&self) -> RangeInclusive<usize> {
        self.front_seat..=self.front_seat + usize::from(self.neighbour.is_some())
    }

    pub fn legend_of(&self, seat: usize) -> &[Hint] {
        match &self.neighbour {
            _ if seat == self.front_seat => &self.legend,
            Some(neighbour) if seat == NEIGHBOURS_SEAT => &neighbour.legend,
            _ => &[],
        }
    }

    /// `seat` is one that is in front.
    pub fn set_legend(&mut self, seat: usize, legend: Vec<Hint>) {
        match &mut self.neighbour {
            Some(neighbour) if seat == NEIGHBOURS_SEAT => neighbour.legend = legend,
            _ => self.legend = legend,
        }
    }

    /// `seat` is one that is in front.
    pub fn question_of(&mut self, seat: usize) -> &mut QuestionBox {
        match &mut self.neighbour {
            Some(neighbour) if seat == NEIGHBOURS_SEAT => &mut neighbour.question,
            _ => &mut self.question,
        }
    }

    /// The wells of the seats that are in front, for dialogs to go in.
    pub fn front_wells(&self, area: Rect, played: MatchView, cx: &Context) -> Vec<Rect> {
        let layouts = self
            .arranger
            .arrange(&self.board_needs(played), &cx.skin, area);
        let well = |place: usize| layouts.as_ref().map_or(area, |all| all[place].well.inside);
        (0..self.front_seats().count()).map(well).collect()
    }

    /// Under each of the two boards: a script's note, or else the live figures, or else the keys.
    /// Keys that have found no room go above it.
    pub(super) fn draw_own_lines(
        &self,
        painter: &mut Painter,
        area: Rect,
        layouts: &[BoardLayout],
        played: MatchView,
        drawn: &[DrawnPanels],
        cx: &Context,
    ) {
        for seat in self.front_seats() {
            let (game, layout, drawn) = (played.game(seat), &layouts[seat], drawn[seat]);
            let shown = ShownGame::still(&game, layout.well, cx);
            let line = line_under(layout, area);
            let mut keys = if drawn.has_legend {
                &[]
            } else {
                self.legend_of(seat)
            };
            painter.clipped(line, |painter| {
                if !game.note().is_empty() {
                    painter.centred(line, line.y, game.note(), Role::Text);
                } else if !shown.draw_live_line(painter, line, drawn)
                    && line.y >= layout.whole.bottom()
                {
                    keys = draw_reminders(painter, line, keys);
                }
            });
            if let Some(line) = line_above(layout, area).filter(|_| layouts.len() >= played.seats())
            {
                painter.behind_pieces(|painter| {
                    draw_reminders(painter, line, keys);
                });
            }
        }
    }

    /// On the top line, how high the stack is of each bot that has no board in this window.
    /// In the very lowest window that line is the wells'.
    pub(super) fn draw_unseen_bots(
        &self,
        painter: &mut Painter,
        area: Rect,
        played: MatchView,
        layouts: &[BoardLayout],
    ) {
        let unseen = layouts.len()..played.seats();
        let Some(width) = area.width.checked_div(unseen.len() as i32) else {
            return;
        };
        if layouts[0].well.outer().y <= area.y {
            return;
        }
        painter.behind_pieces(|painter| {
            for (place, seat) in (0..).zip(unseen) {
                let (words, role) = bots_state(played, seat);
                let slot = Rect::new(area.x + place * width, area.y, width, 1);
                painter.centred(slot, slot.y, text::clip(&words, width - 1), role);
            }
        });
    }
}

fn bots_state(played: MatchView, seat: usize) -> (String, Role) {
    let (game, name) = (played.game(seat), played.name(seat));
    if game.is_over() {
        return (format!("{name} out"), Role::Faint);
    }
    let engine = game.engine();
    let role = if engine.waiting.rows() > 0 {
        Role::Danger
    } else {
        Role::Label
    };
    (format!("{name} ↑{}", engine.board.stack_height()), role)
}

fn line_under(layout: &BoardLayout, area: Rect) -> Rect {
    let last = area.bottom() - 1 - layout.format.margin.1;
    band(layout.whole, layout.whole.bottom().min(last), 1)
}

/// `None` unless the theme leaves one free.
fn line_above(layout: &BoardLayout, area: Rect) -> Option<Rect> {
    let stacks = layout.stacks.iter().filter(|stack| stack.height > 0);
    let top = stacks
        .map(|stack| stack.y)
        .fold(layout.well.outer().y, i32::min);
    (top > area.y + layout.format.margin.0).then(|| band(layout.whole, top - 1, 1))
}

/// "A D" as "AD", but "Home End" as it is.
fn squeezed(keys: &str) -> String {
    if keys.split(' ').all(|key| key.chars().count() == 1) {
        keys.replace(' ', "")
    } else {
        keys.into()
    }
}

/// As many as fit, with no brackets, since a line is only half a window. Returns the rest.
fn draw_reminders<'a>(painter: &mut Painter, line: Rect, hints: &'a [Hint]) -> &'a [Hint] {
    let width_of = |hints: &[Hint]| {
        let one = |hint: &Hint| text::width(&squeezed(&hint.key)) + 1 + painter.width(&hint.label);
        hints.iter().map(|hint| one(hint) + GAP).sum::<i32>() - GAP
    };
    let fitting = (1..=hints.len()).take_while(|&count| width_of(&hints[..count]) <= line.width);
    let (shown, rest) = hints.split_at(fitting.count());
    if shown.is_empty() {
        return rest;
    }
    let words = line.centred(width_of(shown), 1);
    // A theme's scenery would show between them.
    painter.clear(words.grown(1, 0).overlap(line));
    let mut x = words.x;
    for hint in shown {
        x = painter.bold(x, line.y, &squeezed(&hint.key), Role::Key);
        x = painter.text(x + 1, line.y, &hint.label, Role::Label) + GAP;
    }
    rest
}

/// All of one player's keys in the middle of `area`, one below the other, as far as they fit.
pub fn draw_key_card(painter: &mut Painter, area: Rect, hints: &[Hint]) {
    let hints = &hints[..hints.len().min(area.height.max(0) as usize)];
    let (keys, labels) = Hint::column_widths(hints, painter);
    let card = area.centred((keys + 1 + labels).min(area.width), hints.len() as i32);
    painter.clipped(area, |painter| {
        painter.clear(band(area, card.y, card.height));
        for (y, hint) in (card.y..).zip(hints) {
            painter.bold(
                card.x + keys - text::width(&hint.key),
                y,
                &hint.key,
                Role::Key,
            );
            painter.text(card.x + keys + 1, y, &hint.label, Role::Label);
        }
    });
}
