//! A scene's script as it runs, with the demo game behind it: the attract loop or the boss screen.
//!
//! Its owner calls `tick` whenever the program wakes, `draw` for each picture, and `reload` when
//! files have changed. The script leaves marks, and drawing reads only those.

use std::time::Instant;

use super::context::Context;
use super::demo::DemoGame;
use super::leaderboard;
use super::painter::Painter;
use crate::error::{Error, Result};
use crate::script::{
    BoardName, Catalog, DemoRequest, Info, Kind, Mark, Scene, SceneHost, folder_in,
};
use crate::store::{Paths, Records, Stored};
use crate::term::Rect;

pub struct RunningScene {
    id: &'static str,
    scene: Option<Scene>,
    /// When the script goes on. Absent once it has failed.
    due: Option<Instant>,
    /// Loaded for as long as the script shows a leaderboard.
    records: Option<Records>,
    demo: Option<DemoGame>,
    pub fault: Option<Error>,
}

/// Tells a scene's script which modes and leaderboards the player has.
struct HomeSceneHost {
    catalog: Catalog,
    paths: Paths,
}

impl SceneHost for HomeSceneHost {
    fn modes(&self) -> Vec<Info> {
        let (mut modes, _errors) = Info::load_all(&self.catalog, Kind::Mode);
        // As in the menus, or a pack could put its modes in the attract loop.
        for mode in modes
            .iter_mut()
            .filter(|mode| folder_in(&mode.id).is_some())
        {
            mode.menu.group = None;
        }
        modes
    }

    fn boards(&self) -> Vec<BoardName> {
        let boards = Records::peek(&self.paths.data).boards.into_iter();
        boards
            .map(|board| BoardName {
                mode: board.mode,
                rules: board.rules,
            })
            .collect()
    }
}

fn load(catalog: &Catalog, id: &str, cx: &Context) -> Result<Scene> {
    let host = HomeSceneHost {
        catalog: cx.home.catalog.clone(),
        paths: cx.home.paths.clone(),
    };
    Scene::load(catalog, id, cx.fresh_seed(), Box::new(host))
}

impl RunningScene {
    fn starting(id: &'static str, scene: Option<Scene>, cx: &Context) -> Self {
        Self {
            id,
            scene,
            due: Some(cx.now),
            records: None,
            demo: None,
            fault: None,
        }
    }

    /// If the player's own script is broken, the built-in one runs and the fault is kept.
    pub fn open_or_built_in(id: &'static str, cx: &Context) -> Self {
        match load(&cx.home.catalog, id, cx) {
            Ok(scene) => Self::starting(id, Some(scene), cx),
            Err(error) => Self {
                fault: Some(error),
                ..Self::starting(id, load(&Catalog::built_in(), id, cx).ok(), cx)
            },
        }
    }

    /// Starts again if the script has changed and still loads.
    pub fn reload(&mut self, cx: &Context) {
        let scene = match load(&cx.home.catalog, self.id, cx) {
            Ok(scene) => scene,
            Err(error) => {
                self.fault = Some(error);
                return;
            }
        };
        let has_changed = self
            .scene
            .as_ref()
            .is_none_or(|old| old.bundle() != scene.bundle());
        let is_running = self.due.is_some();
        if has_changed {
            *self = Self::starting(self.id, Some(scene), cx);
        } else if is_running {
            self.fault = None;
        }
    }

    /// `None` once the script has failed.
    pub fn wake_at(&self) -> Option<Instant> {
        let demo = self.demo.as_ref().map(DemoGame::wake_at);
        self.due.into_iter().chain(demo).min()
    }

    /// What the script wants in the terminal's title bar.
    pub fn title(&self) -> Option<String> {
        self.scene.as_ref()?.sheet().title.clone()
    }

    pub fn tick(&mut self, cx: &mut Context) {
        if self.due.is_some_and(|due| due <= cx.now) {
            self.run_script(cx);
        }
        let Some(scene) = &self.scene else { return };
        let mut sheet = scene.sheet();
        match sheet.demo_request.take() {
            // A broken mode is the menu's business, and only means that there is no demo.
            Some(DemoRequest::Start(demo)) => self.demo = DemoGame::start(&demo, cx).ok(),
            Some(DemoRequest::Stop) => self.demo = None,
            None => {}
        }
        if let Some(demo) = &mut self.demo {
            demo.tick(cx);
        }
        sheet.is_playing = self.demo.as_ref().is_some_and(|demo| demo.is_on(cx.now));
    }

    fn run_script(&mut self, cx: &mut Context) {
        let Some(scene) = &mut self.scene else { return };
        match scene.advance((cx.size.width, cx.size.height), cx.home.config.effects) {
            Ok(wait) => self.due = Some(cx.now + wait),
            Err(error) => {
                self.due = None;
                self.demo = None;
                self.fault = Some(error);
            }
        }
        let is_leaderboard = |mark: &Mark| matches!(mark, Mark::Leaderboard { .. });
        if scene.sheet().marks.iter().any(is_leaderboard) {
            let load = || cx.home.load::<Records>().named_by(&cx.home.catalog);
            self.records.get_or_insert_with(load);
        } else {
            self.records = None;
        }
    }

    pub fn draw(&self, painter: &mut Painter, cx: &Context) {
        if let Some(demo) = &self.demo {
            demo.draw(painter, painter.area(), cx);
        }
        let Some(scene) = &self.scene else { return };
        for mark in &scene.sheet().marks {
            if let Mark::Leaderboard { y, mode, rules } = mark {
                let board = self.records.as_ref().and_then(|all| all.board(mode, rules));
                let area = Rect {
                    y: *y,
                    ..painter.area()
                };
                leaderboard::draw_both(painter, area, board);
            } else {
                painter.mark(mark);
            }
        }
    }
}
