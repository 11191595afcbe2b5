//! A match on the screen, whether it is played, replayed or watched.
//!
//! A screen keeps an [`Arena`] and hands it a view of the match: `update` in each tick, `draw` for
//! a whole picture, and `patch` when nothing but the piece can have moved. One seat is in front: it
//! is drawn first and largest, and has the legend. Where two share the keyboard, the second seat
//! is that one's equal: see `pair`.

mod arrangement;
mod footer;
mod legend;
mod pacing;
mod pair;
mod patch;
mod question;
mod scenery;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::time::Instant;

pub use legend::{legend, own_legend};
pub use pacing::{calm_frames, quiet_frames};
pub use pair::draw_key_card;
pub use question::{QuestionBox, QuestionKey};

use self::arrangement::Arranger;
use self::pair::Neighbour;
use self::patch::DrawnBoard;
use self::scenery::Scenery;
pub use super::board::Wells;
use super::board::{
    BoardLayout, BoardNeeds, DrawnPanels, Effects, NamePlate, Seat, Seating, ShownGame, WellLayout,
};
use super::context::Context;
use super::geometry::Size;
use super::painter::Painter;
use super::widgets::Hint;
use crate::engine::Offset;
use crate::play::{EventReader, MatchView, View};
use crate::term::Rect;

#[derive(Default)]
pub struct Arena {
    pub front_seat: usize,
    /// Keys and what they do.
    pub legend: Vec<Hint>,
    /// They are not the usual ones, so they show even where the theme has no legend.
    pub insists_on_legend: bool,
    /// Otherwise the front seat's game is heard.
    pub is_silent: bool,
    /// The front seat's.
    pub question: QuestionBox,
    /// The second of two who share the keyboard.
    pub neighbour: Option<Neighbour>,
    /// By seat.
    seats: Vec<SeatEffects>,
    arranger: Arranger,
    scenery: Scenery,
    /// The front seat's board as it was last drawn, if that can be patched.
    drawn: Cell<Option<DrawnBoard>>,
    /// And where its well was.
    front_well: Cell<Option<WellLayout>>,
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
        let fronts = self.front_seats();
        for (seat, own) in self.seats.iter_mut().enumerate() {
            let events = played.events(seat, &mut own.reader);
            let game = played.game(seat);
            let whose = seat_of(played, seat, &game, fronts.contains(&seat));
            let is_heard = whose.is_front && !self.is_silent;
            own.effects.update(&events, &game, whose, is_heard, cx);
        }
        self.question.follow(&played.game(self.front_seat), cx.now);
        if let Some(neighbour) = &mut self.neighbour {
            neighbour.follow(played, cx.now);
        }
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
        let boards = self.board_needs(played);
        let room = Rect::new(0, 0, cx.size.width, cx.size.height - reserved_lines);
        if self.arranger.arrange(&boards, &cx.skin, room).is_some() {
            return cx.size;
        }
        let least = match self.neighbour {
            Some(_) => arrangement::least_room_for_pair(&boards, &cx.skin),
            None => arrangement::least_room(&boards, &cx.skin),
        };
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
        let Some(layouts) = self
            .arranger
            .arrange(&self.board_needs(played), &cx.skin, area)
        else {
            return area;
        };
        self.scenery.draw(painter, area, &layouts);
        let boards = || self.seats_in_order(played).zip(layouts.iter());
        let drawn = boards()
            .map(|(seat, layout)| self.draw_board(painter, played, seat, layout, cx, wells));
        let drawn = Vec::from_iter(drawn);
        let (game, front) = (played.game(self.front_seat), layouts[0].well);
        self.front_well.set(Some(front));
        self.draw_unseen_bots(painter, area, played, &layouts);
        if self.neighbour.is_some() && !self.insists_on_legend {
            self.draw_own_lines(painter, area, &layouts, played, &drawn, cx);
        } else if !self.draw_live_lines(painter, area, &layouts, played, &drawn, cx) {
            self.draw_footer(painter, area, &layouts, &game, drawn[0]);
        }
        for (seat, layout) in boards() {
            let game = played.game(seat);
            let reach = layout.whole.overlap(area);
            self.shown(seat, &game, layout.well, cx, wells)
                .draw_effects(painter, reach);
        }
        let is_still = wells == Wells::Shown && !self.has_effects(cx.now);
        let can_be_patched = is_still && self.neighbour.is_none();
        self.drawn
            .set(DrawnBoard::of(&game, front).filter(|_| can_be_patched));
        if wells == Wells::Shown {
            self.question.draw(painter, front.inside, &game, cx);
            if let Some(neighbour) = &self.neighbour {
                neighbour.draw_question(painter, &layouts, played, cx);
            }
        }
        front.inside
    }

    /// The cell of the front seat's well that is under a character, as it was last drawn.
    pub fn cell_at(&self, column: i32, line: i32) -> Option<Offset> {
        let well = self.front_well.get()?;
        let (right, up) = (column - well.inside.x, well.inside.bottom() - 1 - line);
        let is_inside =
            (0..well.inside.width).contains(&right) && (0..well.inside.height).contains(&up);
        is_inside.then_some((right / well.unit, well.lowest_row + 2 * up / well.unit))
    }

    fn draw_board(
        &self,
        painter: &mut Painter,
        played: MatchView,
        seat: usize,
        layout: &BoardLayout,
        cx: &Context,
        wells: Wells,
    ) -> DrawnPanels {
        let game = played.game(seat);
        let whose = seat_of(played, seat, &game, self.front_seats().contains(&seat));
        let legend = self.legend_of(seat);
        let shown = self.shown(seat, &game, layout.well, cx, wells);
        let drawn = shown.draw(painter, layout, whose, legend);
        let has_panels = !layout.format.left.is_empty() || !layout.format.right.is_empty();
        if !drawn.has_call_outs && (whose.is_front || has_panels) {
            shown.draw_call_outs_in_well(painter);
        }
        if whose.seating == Seating::Battle {
            let plate = NamePlate::of(played, seat, self.front_seats());
            shown.draw_name_plate(painter, &plate, drawn);
        }
        drawn
    }

    /// The front seat first, and then round the table.
    fn seats_in_order(&self, played: MatchView) -> impl Iterator<Item = usize> + use<> {
        let front = self.front_seat;
        let seats = played.seats();
        (0..seats).map(move |place| (front + place) % seats)
    }

    fn board_needs(&self, played: MatchView) -> Vec<BoardNeeds> {
        let needs_of = |seat| BoardNeeds::of(&played.game(seat));
        self.seats_in_order(played).map(needs_of).collect()
    }

    fn effects(&self, seat: usize) -> Option<&Effects> {
        self.seats.get(seat).map(|own| &own.effects)
    }

    /// Over the front seat's board.
    fn has_effects(&self, now: Instant) -> bool {
        self.effects(self.front_seat)
            .is_some_and(|it| it.wake_at(now).is_some())
    }

    fn shown<'a>(
        &'a self,
        seat: usize,
        view: &'a View<'a>,
        layout: WellLayout,
        cx: &Context,
        wells: Wells,
    ) -> ShownGame<'a> {
        let effects = self.effects(seat);
        let displacement = effects.map_or((0, 0), |effects| effects.displacement(cx.now));
        ShownGame {
            effects,
            has_motion: cx.home.config.effects,
            wells,
            ..ShownGame::still(view, layout.moved(displacement), cx)
        }
    }
}

fn seat_of<'a>(played: MatchView<'a>, seat: usize, game: &'a View, is_front: bool) -> Seat<'a> {
    let (name, seating) = if played.is_solo() {
        (game.mode().name.as_str(), Seating::Solo)
    } else {
        (played.name(seat), Seating::Battle)
    };
    Seat {
        name,
        seating,
        is_front,
    }
}
