//! A match on the screen, whether it is played, replayed or watched.
//!
//! A screen keeps an [`Arena`] and hands it a view of the match: `update` in each tick, `draw` for
//! a whole picture, and `patch` after a key that only steered the piece. One seat is in front: it
//! is drawn first and largest, and has the legend.

mod arrangement;
mod legend;
mod pacing;
mod patch;
mod question;

use std::cell::Cell;
use std::time::Instant;

pub use legend::legend;
pub use pacing::quiet_frames;
pub use question::QuestionKey;

use self::patch::DrawnBoard;
use self::question::QuestionBox;
pub use super::board::Wells;
use super::board::{BoardLayout, Effects, Seating, ShownGame, WellSize};
use super::context::Context;
use super::geometry::Size;
use super::painter::Painter;
use super::widgets::Hint;
use crate::play::{EventReader, MatchView, View};
use crate::script::Role;
use crate::term::Rect;

/// In a lower window, the small boards of a crowd take the line that the legend would have.
const LOWEST_CROWD_WITH_LEGEND: i32 = 26;

#[derive(Default)]
pub struct Arena {
    pub front_seat: usize,
    /// Keys and what they do.
    pub legend: Vec<Hint>,
    /// The front seat's.
    pub question: QuestionBox,
    /// By seat.
    seats: Vec<SeatEffects>,
    /// The front seat's board as it was last drawn, if that can be patched.
    drawn: Cell<Option<DrawnBoard>>,
}

/// One game's effects, and their reader of its events.
#[derive(Default)]
struct SeatEffects {
    reader: EventReader,
    effects: Effects,
}

impl Arena {
    pub fn new(front_seat: usize) -> Self {
        Self {
            front_seat,
            ..Self::default()
        }
    }

    /// Takes in what has happened in the games.
    pub fn update(&mut self, played: MatchView, cx: &Context) {
        self.seats.resize_with(played.seats(), SeatEffects::default);
        for (seat, own) in self.seats.iter_mut().enumerate() {
            let events = played.events(seat, &mut own.reader);
            own.effects.update(events, &played.game(seat), cx);
        }
        self.question.follow(&played.game(self.front_seat), cx.now);
    }

    /// Before a jump in time. No events are made or kept until the next `update`.
    pub fn forget_effects(&mut self) {
        self.seats.clear();
    }

    /// When an effect next looks different.
    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        let dues = self.seats.iter().filter_map(|own| own.effects.wake_at(now));
        dues.min()
    }

    /// A window that will do, if `reserved_lines` of it are for something else.
    pub fn needs(&self, played: MatchView, cx: &Context, reserved_lines: i32) -> Size {
        let wells = self.well_sizes(played);
        let room = Rect::new(0, 0, cx.size.width, cx.size.height - reserved_lines);
        if arrangement::arrange(&wells, &cx.skin, room).is_some() {
            return cx.size;
        }
        let least = arrangement::least_room(&wells, &cx.skin);
        Size::new(least.width, least.height + reserved_lines)
    }

    /// Returns the front seat's well, for dialogs to go in, or `area` if the boards do not fit.
    pub fn draw(
        &self,
        painter: &mut Painter,
        area: Rect,
        played: MatchView,
        cx: &Context,
        wells: Wells,
    ) -> Rect {
        let Some(layouts) = arrangement::arrange(&self.well_sizes(played), &cx.skin, area) else {
            return area;
        };
        let seating = if played.is_solo() {
            Seating::Solo
        } else {
            Seating::Battle
        };
        for (seat, &layout) in self.seats_in_order(played).zip(&layouts) {
            let game = played.game(seat);
            let legend: &[Hint] = if seat == self.front_seat {
                &self.legend
            } else {
                &[]
            };
            let shown = ShownGame {
                wells,
                ..self.shown(seat, &game, layout, cx)
            };
            shown.draw(painter, seating, legend);
            if seating == Seating::Battle {
                draw_name(painter, &layout, played.name(seat), &game);
            }
        }
        let front = layouts[0];
        self.drawn.set(match wells {
            Wells::Shown => DrawnBoard::of(&played.game(self.front_seat), front),
            Wells::Hidden => None,
        });
        self.draw_footer(painter, area, &front, played);
        if wells == Wells::Shown {
            self.question
                .draw(painter, front.well, &played.game(self.front_seat));
        }
        front.well
    }

    /// The front seat first, and then round the table.
    fn seats_in_order(&self, played: MatchView) -> impl Iterator<Item = usize> + use<> {
        let front = self.front_seat;
        let seats = played.seats();
        (0..seats).map(move |place| (front + place) % seats)
    }

    fn well_sizes(&self, played: MatchView) -> Vec<WellSize> {
        let size_of_well = |seat| WellSize::of(&played.game(seat));
        self.seats_in_order(played).map(size_of_well).collect()
    }

    fn effects(&self, seat: usize) -> &Effects {
        match self.seats.get(seat) {
            Some(own) => &own.effects,
            None => Effects::none(),
        }
    }

    fn shown<'a>(
        &'a self,
        seat: usize,
        view: &'a View<'a>,
        layout: BoardLayout,
        cx: &Context,
    ) -> ShownGame<'a> {
        ShownGame {
            effects: self.effects(seat),
            has_motion: cx.home.config.effects,
            ..ShownGame::still(view, layout, cx)
        }
    }

    /// The line under the boards: a script's note, or else the legend if no panel has it, or else
    /// what is being played. Only a note may go over the floor.
    fn draw_footer(
        &self,
        painter: &mut Painter,
        area: Rect,
        front: &BoardLayout,
        played: MatchView,
    ) {
        let game = played.game(self.front_seat);
        let floor = front.well.bottom();
        let y = (floor + 1).max(front.right.bottom()).min(area.bottom() - 1);
        if !game.note().is_empty() {
            return painter.centred(area, y, game.note(), Role::Text);
        }
        if y == floor {
            return;
        }
        if front.has_wide_panels() || self.legend.is_empty() {
            let mode = painter.skin.word(&game.mode().name);
            let rules = painter.skin.word(&game.rule_set().name);
            let within = if played.is_solo() { front.well } else { area };
            painter.centred(within, y, &format!("{mode} · {rules}"), Role::Faint);
        } else if played.seats() <= 2 || area.height >= LOWEST_CROWD_WITH_LEGEND {
            painter.hints(area, y, &self.legend);
        }
    }
}

/// On the floor of the frame. A small board has no panel, so its wins and garbage show there too.
fn draw_name(painter: &mut Painter, layout: &BoardLayout, name: &str, game: &View) {
    let is_small = !layout.has_panels();
    let wins = if is_small && game.wins() > 0 {
        format!(" {}", game.wins())
    } else {
        String::new()
    };
    let role = if game.has_given_up() {
        Role::Faint
    } else if is_small && game.engine().waiting.rows() > 0 {
        Role::Danger
    } else {
        Role::Key
    };
    let well = layout.well;
    let room = (well.width as usize).saturating_sub(wins.len());
    painter.heading(well, well.bottom(), &format!("{name:.room$}{wins}"), role);
}
