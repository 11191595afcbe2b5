//! A script's question, over the well of the player who is asked.
//!
//! The arena has its [`QuestionBox`] `follow` the front seat's game, and draws it. The screen gives
//! it each `key` before anything else, and hands an answer to the game.

use std::time::{Duration, Instant};

use crate::engine::{Action, FRAMES_A_SECOND};
use crate::play::View;
use crate::script::{Prompt, Role};
use crate::store::Command;
use crate::term::{KeyCode, Keystroke, Rect};
use crate::text;
use crate::ui::context::Context;
use crate::ui::geometry::band;
use crate::ui::painter::{FrameSize, Painter};
use crate::ui::widgets::{Hint, Reply, Selection};

/// Fingers go on for a moment after a question has come up.
const DEAF_TO_PLAY_KEYS: Duration = Duration::from_millis(700);
const WIDEST_TEXT: i32 = 34;
/// For the mark of the chosen one, and a choice's number.
const INDENT: i32 = 4;
const QUESTION_HINTS: [Hint; 2] = [Hint::new("↑ ↓", "Select"), Hint::new("Enter", "Take")];

#[derive(Default)]
pub struct QuestionBox {
    /// Which of the game's questions is open, and since when.
    open: Option<(u32, Instant)>,
    choices: usize,
    selection: Selection,
}

/// What a key has done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum QuestionKey {
    /// It is not for the question, or there is none.
    Other,
    Taken,
    Answered(usize),
}

impl QuestionBox {
    pub fn follow(&mut self, game: &View, now: Instant) {
        let number = game.prompt().map(|_| game.prompts_asked());
        if number != self.open.map(|(number, _)| number) {
            *self = Self {
                open: number.map(|number| (number, now)),
                choices: game.prompt().map_or(0, |prompt| prompt.choices.len()),
                selection: Selection::default(),
            };
        }
    }

    pub fn key(&mut self, key: &Keystroke, cx: &Context) -> QuestionKey {
        let Some((_, since)) = self.open else {
            return QuestionKey::Other;
        };
        let played = match cx.command_of(key) {
            Some(Command::Play(_)) if cx.now < since + DEAF_TO_PLAY_KEYS => {
                return QuestionKey::Taken;
            }
            Some(Command::Play(action)) => Some(action),
            _ => None,
        };
        let code = match (key.key.code, played) {
            (
                code @ (KeyCode::Char('1'..='9') | KeyCode::Up | KeyCode::Down | KeyCode::Enter),
                _,
            ) => code,
            (_, Some(Action::Drop)) => KeyCode::Enter,
            (_, Some(Action::Down | Action::Right)) => KeyCode::Down,
            (_, Some(Action::Left)) => KeyCode::Up,
            (_, Some(_)) => return QuestionKey::Taken,
            (_, None) => return QuestionKey::Other,
        };
        let choice = match code {
            KeyCode::Enter => Some(self.selection.index),
            KeyCode::Char(digit) => Some(digit as usize - '1' as usize),
            _ => None,
        };
        self.selection.key(code, self.choices);
        let is_meant = Reply::yes_unless_held(cx).is_some() && !cx.keyboard.may_be_pasting;
        let choice = choice.filter(|&choice| is_meant && choice < self.choices);
        choice.map_or(QuestionKey::Taken, QuestionKey::Answered)
    }

    /// High in the well, so that the stack stays in view.
    pub fn draw(&self, painter: &mut Painter, well: Rect, game: &View) {
        let Some(prompt) = game.prompt() else {
            return;
        };
        let window = painter.area();
        let width = WIDEST_TEXT.min(window.width - 4);
        let page = QuestionPage::fit(prompt, self.selection.index, painter, width);
        let height = page.height().min(window.height - 2);
        let x = well
            .centred(width, 0)
            .x
            .min(window.right() - width - 2)
            .max(2);
        let y = (well.y + 2).min(window.bottom() - height - 1).max(1);
        let inner = Rect::new(x, y, width, height);
        painter.clear(inner.grown(2, 1));
        painter.frame(inner.grown(2, 1), FrameSize::Small, Role::Accent);
        page.draw(painter, inner, self.selection.index);
        painter.hints(inner, inner.bottom(), &QUESTION_HINTS);
        if let Some(frames) = game.frames_to_answer().filter(|_| !game.stops_the_clock()) {
            let seconds = format!(" {} ", frames.div_ceil(FRAMES_A_SECOND));
            painter.text_right(inner.right(), inner.y - 1, &seconds, Role::Danger);
        }
    }
}

/// A question's words, wrapped.
struct QuestionPage<'a> {
    prompt: &'a Prompt,
    title: Vec<String>,
    /// By choice.
    abouts: Vec<Vec<String>>,
}

impl<'a> QuestionPage<'a> {
    /// In a low window only the chosen one is described.
    fn fit(prompt: &'a Prompt, chosen: usize, painter: &Painter, width: i32) -> Self {
        let wrap = |words: &str, width| {
            let mut lines = text::wrap(painter.skin.word(words), width);
            lines.retain(|line| !line.is_empty());
            lines
        };
        let abouts = prompt
            .choices
            .iter()
            .map(|choice| wrap(&choice.about, width - INDENT));
        let mut page = Self {
            prompt,
            title: wrap(&prompt.question, width),
            abouts: abouts.collect(),
        };
        if page.height() + 2 > painter.area().height {
            for (_, about) in page
                .abouts
                .iter_mut()
                .enumerate()
                .filter(|(index, _)| *index != chosen)
            {
                about.clear();
            }
        }
        page
    }

    fn height(&self) -> i32 {
        let choices: usize = self.abouts.iter().map(|about| 1 + about.len()).sum();
        let gaps = 2;
        (self.title.len() + choices + gaps) as i32
    }

    fn draw(&self, painter: &mut Painter, area: Rect, chosen: usize) {
        let mut lines = area.y..area.bottom();
        for (words, y) in self.title.iter().zip(&mut lines) {
            painter.heading(area, y, words, Role::Accent);
        }
        lines.next();
        for (index, (choice, about)) in self.prompt.choices.iter().zip(&self.abouts).enumerate() {
            let Some(y) = lines.next() else {
                return;
            };
            painter.text(area.x + 2, y, &(index + 1).to_string(), Role::Faint);
            painter.bold(
                area.x + INDENT,
                y,
                painter.skin.word(&choice.label),
                Role::Key,
            );
            if index == chosen {
                painter.select(band(area, y, 1));
            }
            for (words, y) in about.iter().zip(&mut lines) {
                painter.verbatim(area.x + INDENT, y, words, Role::Label);
            }
        }
    }
}
