//! A new record: its place, an animal, and the player's initials.

use super::results::ResultsScreen;
use crate::engine::Random;

use crate::script::{Kind, Picture, Role};
use crate::store::{Leaderboard, Memory, Record, Records, Span};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::painter::{FrameSize, Painter};
use crate::ui::screen::{Next, Screen};
use crate::ui::widgets::{Hint, type_into};

const TEXT_WIDTH: i32 = 28;

pub struct CongratulationsScreen {
    record: Record,
    title: String,
    places: Vec<String>,
    figures: Vec<(String, String)>,
    animal: Option<String>,
    picture: Picture,
    /// The first letter typed replaces the initials that were filled in.
    has_typed: bool,
    results: Option<ResultsScreen>,
}

impl CongratulationsScreen {
    pub fn new(
        board: &Leaderboard,
        record: Record,
        results: ResultsScreen,
        cx: &mut Context,
    ) -> Self {
        let catalog = cx.home.catalog.clone();
        let animals: Vec<&str> = catalog
            .ids(Kind::Art)
            .into_iter()
            .filter(|id| id.starts_with("animals/"))
            .collect();
        let seed = cx.fresh_seed();
        let animal = cx
            .home
            .update(|memory: &mut Memory| memory.next_animal(&animals, &mut Random::new(seed, 0)))
            .flatten();
        let spans = [
            (Span::AllTime, "of all time"),
            (Span::Day(&record.date), "today"),
        ];
        let places = spans.iter().filter_map(|&(span, words)| {
            Some(format!(
                "{} {}",
                ordinal(board.place(&record, span)?),
                cx.skin.word(words)
            ))
        });
        let figures = board
            .columns()
            .into_iter()
            .filter_map(|column| Some((column.label(), column.format(record.figure(&column)?))));
        let (places, figures, title) = (places.collect(), figures.collect(), board.title.clone());
        Self {
            record,
            title,
            places,
            figures,
            animal,
            picture: Picture::default(),
            has_typed: false,
            results: Some(results),
        }
    }

    fn sign(&self, cx: &mut Context) {
        if self.has_typed {
            cx.home.update(|records: &mut Records| {
                records.sign(self.record.id, &self.record.initials)
            });
            cx.home
                .update(|memory: &mut Memory| memory.initials.clone_from(&self.record.initials));
        }
    }

    fn draw_text(&self, painter: &mut Painter, column: Rect) {
        let mut y = column
            .centred(0, 8 + (self.places.len() + self.figures.len()) as i32)
            .y;
        let mut next = |gap: i32| {
            y += gap;
            y - 1
        };
        painter.centred(column, next(1), &self.title, Role::Label);
        next(1);
        self.places
            .iter()
            .for_each(|place| painter.heading(column, next(1), place, Role::Good));
        next(1);
        for (label, value) in &self.figures {
            let y = next(1);
            painter.text(column.x + 5, y, label, Role::Label);
            painter.text_right(column.right() - 5, y, value, Role::Key);
        }
        painter.centred(column, next(2), "Your initials", Role::Text);
        let slots: Vec<String> = self
            .record
            .initials
            .chars()
            .chain(['_'; 3])
            .take(3)
            .map(String::from)
            .collect();
        let y = next(2);
        painter.frame(
            Rect {
                y: y - 1,
                ..column.centred(11, 3)
            },
            FrameSize::Small,
            Role::Accent,
        );
        painter.heading(column, y, &slots.join(" "), Role::Key);
    }
}

fn ordinal(place: usize) -> String {
    format!(
        "{place}{}",
        ["st", "nd", "rd"].get(place - 1).unwrap_or(&"th")
    )
}

impl Screen for CongratulationsScreen {
    fn enter(&mut self, cx: &mut Context) {
        match self
            .animal
            .as_ref()
            .map(|id| Picture::load(&cx.home.catalog, id))
        {
            Some(Ok(picture)) => self.picture = picture,
            Some(Err(error)) => cx.warn(&error),
            None => {}
        }
    }

    fn key(&mut self, key: &Keystroke, cx: &mut Context) -> Next {
        let initials = &mut self.record.initials;
        match key.key.code {
            KeyCode::Enter | KeyCode::Esc => {
                self.sign(cx);
                return self.results.take().map_or(Next::Back, Next::replace);
            }
            KeyCode::Backspace | KeyCode::Delete => {}
            _ if !key.text.is_some_and(char::is_alphanumeric) => return Next::Stay,
            _ if !self.has_typed => initials.clear(),
            _ => {}
        }
        type_into(initials, key, 3);
        *initials = initials.to_uppercase().chars().take(3).collect();
        self.has_typed = true;
        Next::Stay
    }

    fn quit(&mut self, cx: &mut Context) {
        self.sign(cx);
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn draw(&mut self, painter: &mut Painter, _: &Context) {
        let (area, (width, height)) = (painter.area(), self.picture.size());
        let zoom = if area.width >= 2 * width + TEXT_WIDTH + 8 && area.height >= 38 {
            2
        } else {
            1
        };
        let gap = (area.width - width * zoom - TEXT_WIDTH).clamp(0, 12) / 2;
        let body = area.centred(width * zoom + gap + TEXT_WIDTH, 15 * zoom + 1);
        painter.canvas.fill(body.grown(1, 2), painter.skin.blank());
        painter.heading(area, (body.y - 3).max(0), "Congratulations!", Role::Accent);
        let frame = Rect {
            width: width * zoom,
            ..body
        }
        .centred(width * zoom, (height * zoom + 1) / 2 + 1);
        painter.picture(frame.x, frame.y, &self.picture, zoom);
        painter.centred(frame, frame.bottom(), &self.picture.name, Role::Faint);
        self.draw_text(
            painter,
            Rect {
                x: body.right() - TEXT_WIDTH,
                width: TEXT_WIDTH,
                ..body
            },
        );
        painter.hints(
            area,
            (body.bottom() + 3).min(area.height - 1),
            &[Hint::new("Enter", "Done")],
        );
    }
}
