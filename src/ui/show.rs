//! A scene that is running, with the demo game behind it.

use std::time::Instant;

use super::context::Context;
use super::demo::DemoGame;
use super::leaderboard;
use super::painter::Painter;
use crate::error::{Error, Result};
use crate::play::fresh_seed;
use crate::script::{Catalog, Info, Kind, Mark, Scene, SceneHost};
use crate::store::{Paths, Records, Stored};
use crate::term::Rect;

pub struct RunningScene {
    id: &'static str,
    scene: Option<Scene>,
    /// Absent once the script has failed.
    due: Option<Instant>,
    records: Option<Records>,
    demo: Option<DemoGame>,
    pub fault: Option<Error>,
}

struct Surroundings {
    catalog: Catalog,
    paths: Paths,
}

impl SceneHost for Surroundings {
    fn modes(&self) -> Vec<Info> {
        Info::load_all(&self.catalog, Kind::Mode).0
    }

    fn boards(&self) -> Vec<(String, String)> {
        let records = Records::peek(&self.paths.data);
        records
            .boards
            .into_iter()
            .map(|board| (board.mode, board.rules))
            .collect()
    }
}

fn load(catalog: &Catalog, id: &str, cx: &Context) -> Result<Scene> {
    Scene::load(
        catalog,
        id,
        fresh_seed(),
        Box::new(Surroundings {
            catalog: cx.home.catalog.clone(),
            paths: cx.home.paths.clone(),
        }),
    )
}

impl RunningScene {
    /// If the player's own script is broken, the built-in one runs and the fault is kept.
    pub fn open_or_built_in(id: &'static str, cx: &Context) -> Self {
        let (scene, fault) = match load(&cx.home.catalog, id, cx) {
            Ok(scene) => (Some(scene), None),
            Err(error) => (load(&Catalog::built_in(), id, cx).ok(), Some(error)),
        };
        Self {
            id,
            scene,
            due: Some(cx.now),
            records: None,
            demo: None,
            fault,
        }
    }

    /// Starts again if the script has changed and still loads.
    pub fn reload(&mut self, cx: &Context) {
        match load(&cx.home.catalog, self.id, cx) {
            Ok(scene)
                if self
                    .scene
                    .as_ref()
                    .is_some_and(|old| old.bundle() == scene.bundle()) =>
            {
                self.fault.take_if(|_| self.due.is_some());
            }
            Ok(scene) => {
                *self = Self {
                    id: self.id,
                    scene: Some(scene),
                    due: Some(cx.now),
                    records: None,
                    demo: None,
                    fault: None,
                }
            }
            Err(error) => self.fault = Some(error),
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.due
            .into_iter()
            .chain(self.demo.as_ref().map(DemoGame::wake_at))
            .min()
    }

    pub fn title(&self) -> Option<String> {
        self.scene.as_ref()?.sheet().title.clone()
    }

    pub fn tick(&mut self, cx: &mut Context) {
        self.run_script(cx);
        let Some(scene) = &self.scene else { return };
        if let Some(request) = scene.sheet().demo_request.take() {
            // A broken mode is the menu's business, and only means that there is no demo.
            self.demo = request.and_then(|demo| DemoGame::start(&demo, cx).ok());
        }
        scene.sheet().is_playing = self.demo.as_mut().is_some_and(|demo| demo.tick(cx));
    }

    fn run_script(&mut self, cx: &mut Context) {
        let Some(scene) = self
            .scene
            .as_mut()
            .filter(|_| self.due.is_some_and(|due| due <= cx.now))
        else {
            return;
        };
        match scene.advance((cx.size.width, cx.size.height), cx.home.config.effects) {
            Ok(wait) => self.due = Some(cx.now + wait),
            Err(error) => (self.due, self.demo, self.fault) = (None, None, Some(error)),
        }
        let has_board = scene
            .sheet()
            .marks
            .iter()
            .any(|mark| matches!(mark, Mark::Leaderboard { .. }));
        self.records = self
            .records
            .take()
            .filter(|_| has_board)
            .or_else(|| has_board.then(|| cx.home.load()));
    }

    pub fn draw(&mut self, painter: &mut Painter, cx: &Context) {
        self.demo.iter().for_each(|demo| demo.draw(painter, cx));
        let Some(scene) = &self.scene else { return };
        for mark in &scene.sheet().marks {
            match mark {
                Mark::Leaderboard { y, mode, rules } => {
                    let board = self
                        .records
                        .as_ref()
                        .and_then(|records| records.board(mode, rules));
                    leaderboard::draw_both(
                        painter,
                        Rect {
                            y: *y,
                            ..painter.area()
                        },
                        board,
                    );
                }
                mark => painter.mark(mark),
            }
        }
    }
}
