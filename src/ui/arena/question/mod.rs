//! A script's question, over the well of the player who is asked.
//!
//! The arena has its [`QuestionBox`] `follow` the front seat's game, and draws it. The screen gives
//! it each `key` before anything else, and hands an answer to the game. What is in the box is a
//! `page`, a `list` or `typing`.

mod list;
mod page;
mod typing;

use std::cell::Cell;
use std::time::{Duration, Instant};

use self::list::QuestionList;
use self::page::QuestionPage;
use self::typing::Typing;
use crate::engine::{Action, FRAMES_A_SECOND, Stroke};
use crate::play::View;
use crate::script::{Prompt, Role};
use crate::store::{Command, Player};
use crate::term::{KeyCode, Keystroke, Rect};
use crate::ui::context::Context;
use crate::ui::geometry::Size;
use crate::ui::painter::{FrameSize, Painter};
use crate::ui::widgets::{BACK, Hint, Reply, Selection};

/// Fingers go on for a moment after a question has come up.
const DEAF_TO_PLAY_KEYS: Duration = Duration::from_millis(700);
const WIDEST_TEXT: i32 = 34;
/// For the mark of the chosen one, and a choice's number.
const INDENT: i32 = 4;
const CHOICES_WITH_DIGITS: usize = 9;
const QUESTION_HINTS: [Hint; 2] = [Hint::new("↑ ↓", "Select"), Hint::new("Enter", "Take")];
const MENU_HINTS: [Hint; 2] = [Hint::new("Enter", "Take"), BACK];
const TYPING_HINTS: [Hint; 2] = [Hint::new("Enter", "Done"), Hint::new("Esc", "Cancel")];

#[derive(Default)]
pub struct QuestionBox {
    /// Whose keys answer it.
    player: Player,
    /// Which of the game's questions is open, and since when.
    open: Option<(u32, Instant)>,
    choices: usize,
    /// The choice that Esc takes. A question that has one is a menu, which the player has opened.
    escape: Option<usize>,
    /// Drawing scrolls it.
    selection: Cell<Selection>,
    typing: Option<Typing>,
}

/// What a key has done.
#[derive(Clone, PartialEq, Eq)]
pub enum QuestionKey {
    /// It is not for the question, or there is none.
    Other,
    Taken,
    Answered(usize),
    Typed(String),
}

impl QuestionBox {
    pub fn of(player: Player) -> Self {
        Self {
            player,
            ..Self::default()
        }
    }

    pub fn follow(&mut self, game: &View, now: Instant) {
        let number = game.prompt().map(|_| game.prompts_asked());
        if number == self.open.map(|(number, _)| number) {
            return;
        }
        *self = game.prompt().map_or(Self::of(self.player), |prompt| Self {
            player: self.player,
            open: number.map(|number| (number, now)),
            choices: prompt.choices.len(),
            escape: prompt.escape,
            selection: Selection::at(prompt.chosen).into(),
            typing: Typing::of(prompt),
        });
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub fn paste(&mut self, text: &str) {
        if let Some(typing) = &mut self.typing {
            typing.paste(text);
        }
    }

    pub fn key(&mut self, key: &Keystroke, cx: &Context) -> QuestionKey {
        let Some((_, since)) = self.open else {
            return QuestionKey::Other;
        };
        let is_play_key = matches!(cx.command_of(key), Some(Command::Play(_)));
        match (key.key.code, self.escape, &mut self.typing) {
            (KeyCode::Esc, Some(choice), _) => QuestionKey::Answered(choice),
            (KeyCode::Enter, _, Some(typing)) => QuestionKey::Typed(typing.text.clone()),
            (_, _, Some(typing)) => {
                typing.key(key);
                QuestionKey::Taken
            }
            (_, None, _) if is_play_key && cx.now < since + DEAF_TO_PLAY_KEYS => QuestionKey::Taken,
            _ if self.player == Player::Alone => self.choose_with(key, cx),
            _ => self.choose_with_own_key(key, cx),
        }
    }

    /// For one of two, since the arrows and the digits may be the other's, and Enter pauses.
    fn choose_with_own_key(&mut self, key: &Keystroke, cx: &Context) -> QuestionKey {
        let code = match cx.command_of(key).and_then(Command::action) {
            Some(Action::Drop) => KeyCode::Enter,
            Some(Action::Down | Action::Right) => KeyCode::Down,
            Some(Action::Left) => KeyCode::Up,
            Some(_) => return QuestionKey::Taken,
            None => return QuestionKey::Other,
        };
        self.choose_as(code, key, cx)
    }

    fn choose_with(&mut self, key: &Keystroke, cx: &Context) -> QuestionKey {
        use KeyCode::{Char, Down, End, Enter, Home, PageDown, PageUp, Up};
        let code = match (key.key.code, cx.command_of(key)) {
            (code @ (Char('1'..='9') | Up | Down | Enter), _) => code,
            (code @ (PageUp | PageDown | Home | End), _)
                if self.escape.is_some() || self.choices > CHOICES_WITH_DIGITS =>
            {
                code
            }
            (_, Some(Command::Play(Action::Drop))) => Enter,
            (_, Some(Command::Play(Action::Down | Action::Right))) => Down,
            (_, Some(Command::Play(Action::Left))) => Up,
            (_, Some(Command::Play(_))) => return QuestionKey::Taken,
            _ => return QuestionKey::Other,
        };
        self.choose_as(code, key, cx)
    }

    /// Has `key` do what `code` does in a list.
    fn choose_as(&mut self, code: KeyCode, key: &Keystroke, cx: &Context) -> QuestionKey {
        let selection = self.selection.get_mut();
        let choice = match code {
            KeyCode::Enter => Some(selection.index),
            KeyCode::Char(digit) => Some(digit as usize - '1' as usize),
            _ => None,
        };
        selection.key(code, self.choices);
        let choice = choice.filter(|&choice| choice < self.choices && self.is_meant(key, cx));
        choice.map_or(QuestionKey::Taken, QuestionKey::Answered)
    }

    /// One menu may lead to the next, and the window already tells a held Enter from a second one.
    fn is_meant(&self, key: &Keystroke, cx: &Context) -> bool {
        let goes_through_menus = self.escape.is_some() && key.key.code == KeyCode::Enter;
        let is_fresh = goes_through_menus || Reply::yes_unless_held(cx).is_some();
        is_fresh && key.stroke == Stroke::Press && !cx.keyboard.may_be_pasting
    }

    pub fn draw(&self, painter: &mut Painter, well: Rect, game: &View, cx: &Context) {
        let Some(prompt) = game.prompt() else {
            return;
        };
        let inner = self.draw_contents(painter, well, prompt);
        painter.hints(inner, inner.bottom(), &self.hints(cx));
        if let Some(frames) = game.frames_to_answer().filter(|_| !game.stops_the_clock()) {
            let seconds = format!(" {} ", frames.div_ceil(FRAMES_A_SECOND));
            painter.text_right(inner.right(), inner.y - 1, &seconds, Role::Danger);
        }
    }

    fn hints(&self, cx: &Context) -> [Hint; 2] {
        let key_for = |action| cx.own_key_for(self.player, action);
        match self.escape {
            _ if self.is_typing() => TYPING_HINTS,
            _ if self.player != Player::Alone => [
                Hint::owned(
                    [Action::Left, Action::Right].map(key_for).join(" "),
                    "Select",
                ),
                Hint::owned(key_for(Action::Drop), "Take"),
            ],
            Some(_) => MENU_HINTS,
            None => QUESTION_HINTS,
        }
    }

    /// Returns the inside of the box.
    fn draw_contents(&self, painter: &mut Painter, well: Rect, prompt: &Prompt) -> Rect {
        let room = Size::of(painter.area().grown(-2, -1));
        let mut selection = self.selection.get();
        let has_pictures = prompt.choices.iter().any(|choice| !choice.board.is_empty());
        let inner;
        if let Some(typing) = &self.typing {
            inner = open_box(painter, well, Typing::size(prompt, room));
            typing.draw(painter, inner, prompt);
        } else if has_pictures || prompt.choices.len() > CHOICES_WITH_DIGITS {
            let list = QuestionList::fit(prompt, room);
            inner = open_box(painter, well, list.size);
            list.draw(painter, inner, &mut selection);
        } else {
            let width = WIDEST_TEXT.min(room.width);
            let page = QuestionPage::fit(prompt, selection.index, painter, width);
            inner = open_box(
                painter,
                well,
                Size::new(width, page.height().min(room.height)),
            );
            page.draw(painter, inner, selection.index);
        }
        self.selection.set(selection);
        inner
    }
}

/// High in the well, so that the stack stays in view. Returns its inside.
fn open_box(painter: &mut Painter, well: Rect, Size { width, height }: Size) -> Rect {
    let window = painter.area();
    let x = well
        .centred(width, 0)
        .x
        .min(window.right() - width - 2)
        .max(2);
    let y = (well.y + 2).min(window.bottom() - height - 1).max(1);
    let inner = Rect::new(x, y, width, height);
    painter.clear(inner.grown(2, 1));
    painter.frame(inner.grown(2, 1), FrameSize::Small, Role::Accent);
    inner
}

fn draw_choice(painter: &mut Painter, row: Rect, index: usize, label: &str) {
    if index < CHOICES_WITH_DIGITS {
        painter.text(row.x + 2, row.y, &(index + 1).to_string(), Role::Faint);
    }
    painter.bold(row.x + INDENT, row.y, painter.skin.word(label), Role::Key);
}
