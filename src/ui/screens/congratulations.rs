//! A new record: its places, an animal, and the player's initials.
//!
//! `play::finish` opens it once the record is stored under the last initials. It stores new ones
//! when it closes, however that happens, and hands over to the results.

use super::results::ResultsScreen;
use crate::engine::Random;
use crate::script::{Kind, Picture, Role};
use crate::store::{History, Leaderboard, Memory, Record, Records, Span};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::text::ordinal;
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::{FrameSize, Painter, picture_size};
use crate::ui::screen::{KeyUse, Next, Screen};
use crate::ui::widgets::{Hint, type_into};

const INITIALS: usize = 3;
const INITIALS_BOX_WIDTH: i32 = 11;
const TEXT_WIDTH: i32 = 28;
/// The lines of the text besides its places and figures.
const FIXED_TEXT_LINES: i32 = 8;
const FIGURE_MARGIN: i32 = 5;
/// The lines that are kept for an animal at zoom 1, whatever its own height.
const ANIMAL_LINES: i32 = 15;
const WIDEST_ANIMAL_GAP: i32 = 6;
/// What a window needs for an animal at zoom 2: columns to spare, and lines.
const ROOMY_SPARE_COLUMNS: i32 = 8;
const ROOMY_LINES: i32 = 38;

pub struct CongratulationsScreen {
    record: Record,
    board: Leaderboard,
    /// The id of its picture.
    animal: Option<String>,
    picture: Picture,
    /// The first letter typed replaces the initials that were filled in.
    has_typed: bool,
    /// Absent if they are already underneath.
    results: Option<ResultsScreen>,
}

impl CongratulationsScreen {
    pub fn new(
        board: &Leaderboard,
        record: Record,
        results: Option<ResultsScreen>,
        cx: &mut Context,
    ) -> Self {
        Self {
            record,
            board: board.clone(),
            animal: next_animal(cx),
            picture: Picture::default(),
            has_typed: false,
            results,
        }
    }

    fn type_initial(&mut self, key: &Keystroke) {
        let erases = matches!(key.key.code, KeyCode::Backspace | KeyCode::Delete);
        if !erases && !key.text.is_some_and(char::is_alphanumeric) {
            return;
        }
        let initials = &mut self.record.initials;
        if !erases && !self.has_typed {
            initials.clear();
        }
        type_into(initials, key, INITIALS);
        // A letter can become two in upper case.
        *initials = initials.to_uppercase().chars().take(INITIALS).collect();
        self.has_typed = true;
    }

    fn sign(&self, cx: &mut Context) {
        if self.has_typed {
            let Record { id, initials, .. } = &self.record;
            cx.home
                .update(|records: &mut Records| records.sign(*id, initials));
            cx.home
                .attempt(|paths, _| History::sign(paths, *id, initials));
            cx.home
                .update(|memory: &mut Memory| memory.initials.clone_from(initials));
        }
    }

    /// Such as "2nd today", for each list that the record is on.
    fn places(&self, painter: &Painter) -> Vec<String> {
        let place_in = |span, words| {
            let place = self.board.place(&self.record, span)?;
            Some(format!("{} {}", ordinal(place), painter.skin.word(words)))
        };
        let all_time = place_in(Span::AllTime, "of all time");
        let today = place_in(Span::Day(&self.record.date), "today");
        all_time.into_iter().chain(today).collect()
    }

    fn draw_text(&self, painter: &mut Painter, area: Rect) {
        let places = self.places(painter);
        let mut columns = self.board.columns();
        columns.retain(|column| self.record.figure(column).is_some());
        let height = FIXED_TEXT_LINES + (places.len() + columns.len()) as i32;
        let mut y = area.centred(0, height).y;
        painter.centred(area, y, &self.board.title, Role::Label);
        y += 2;
        for place in &places {
            painter.heading(area, y, place, Role::Good);
            y += 1;
        }
        y += 1;
        for column in &columns {
            let value = column.format(self.record.figure(column).unwrap_or_default());
            painter.text(area.x + FIGURE_MARGIN, y, &column.label(), Role::Label);
            painter.text_right(area.right() - FIGURE_MARGIN, y, &value, Role::Key);
            y += 1;
        }
        self.draw_initials(painter, band(area, y + 1, 4));
    }

    fn draw_initials(&self, painter: &mut Painter, area: Rect) {
        let padded = self.record.initials.chars().chain(['_'; INITIALS]);
        let slots: Vec<String> = padded.take(INITIALS).map(String::from).collect();
        let frame = band(area.centred(INITIALS_BOX_WIDTH, 0), area.y + 1, 3);
        painter.centred(area, area.y, "Your initials", Role::Text);
        painter.frame(frame, FrameSize::Small, Role::Accent);
        painter.heading(area, frame.y + 1, &slots.join(" "), Role::Key);
    }

    fn zoom_for(&self, area: Rect) -> i32 {
        let spare = area.width - picture_size(&self.picture, 2).width - TEXT_WIDTH;
        if spare >= ROOMY_SPARE_COLUMNS && area.height >= ROOMY_LINES {
            2
        } else {
            1
        }
    }
}

fn next_animal(cx: &mut Context) -> Option<String> {
    let catalog = cx.home.catalog.clone();
    let mut animals = catalog.ids(Kind::Art);
    animals.retain(|id| id.starts_with("animals/"));
    let mut random = Random::new(cx.fresh_seed(), 0);
    cx.home
        .update(|memory: &mut Memory| memory.next_animal(&animals, &mut random))?
}

impl Screen for CongratulationsScreen {
    fn enter(&mut self, cx: &mut Context) {
        let Some(animal) = &self.animal else { return };
        match Picture::load(&cx.home.catalog, animal) {
            Ok(picture) => self.picture = picture,
            Err(error) => cx.warn(&error),
        }
    }

    fn key(&mut self, key: &Keystroke, _: &mut Context) -> Next {
        if matches!(key.key.code, KeyCode::Enter | KeyCode::Esc) {
            return Next::HandOver;
        }
        self.type_initial(key);
        Next::Stay
    }

    fn successor(self: Box<Self>, cx: &mut Context) -> Option<Box<dyn Screen>> {
        self.sign(cx);
        Some(Box::new(self.results?))
    }

    fn quit(&mut self, cx: &mut Context) {
        self.sign(cx);
    }

    fn key_use(&self) -> KeyUse {
        KeyUse::Text
    }

    fn paste(&mut self, text: &str) {
        for character in text.chars() {
            self.type_initial(&Keystroke::typing(character));
        }
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let area = painter.area();
        let zoom = self.zoom_for(area);
        let size = picture_size(&self.picture, zoom);
        let gap = ((area.width - size.width - TEXT_WIDTH) / 2).clamp(0, WIDEST_ANIMAL_GAP);
        let body = area.centred(size.width + gap + TEXT_WIDTH, ANIMAL_LINES * zoom + 1);
        let animal = Rect {
            x: body.x,
            ..body.centred(size.width, size.height + 1)
        };
        let text = Rect {
            x: body.right() - TEXT_WIDTH,
            width: TEXT_WIDTH,
            ..body
        };

        painter.clear(body.grown(1, 2));
        painter.heading(area, (body.y - 3).max(0), "Congratulations!", Role::Accent);
        painter.picture(animal.x, animal.y, &self.picture, zoom);
        painter.centred(animal, animal.bottom(), &self.picture.name, Role::Faint);
        self.draw_text(painter, text);
        let hints_line = (body.bottom() + 3).min(area.height - 1);
        painter.hints(area, hints_line, &[Hint::new("Enter", "Done")]);
    }
}
