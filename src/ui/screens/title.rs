//! The attract loop.

use std::time::Instant;

use super::menu::MenuScreen;
use crate::error::Error;
use crate::script::Role;
use crate::term::{KeyCode, Keystroke};
use crate::ui::context::Context;
use crate::ui::painter::Painter;
use crate::ui::screen::{Next, Screen};
use crate::ui::show::RunningScene;

#[derive(Default)]
pub struct TitleScreen(Option<RunningScene>);

impl Screen for TitleScreen {
    fn enter(&mut self, cx: &mut Context) {
        self.0 = Some(RunningScene::open_or_built_in("attract", cx));
    }

    fn files_changed(&mut self, cx: &mut Context) {
        self.0.iter_mut().for_each(|show| show.reload(cx));
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        self.0.iter_mut().for_each(|show| show.tick(cx));
        Next::Stay
    }

    fn wake_at(&self, _: &Context) -> Option<Instant> {
        self.0.as_ref()?.wake_at()
    }

    fn key(&mut self, key: &Keystroke, _: &mut Context) -> Next {
        match key.key.code {
            KeyCode::Enter | KeyCode::Char(' ') => {
                self.0 = None;
                Next::push(MenuScreen::default())
            }
            KeyCode::Esc => Next::Back,
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        let Some(show) = &mut self.0 else { return };
        show.draw(painter, cx);
        if show.wake_at().is_none() {
            painter.heading(
                painter.area(),
                painter.area().height - 2,
                "PRESS ENTER",
                Role::Accent,
            );
        }
    }

    fn problem(&self, _: &Context) -> Option<&Error> {
        self.0.as_ref()?.fault.as_ref()
    }
}
