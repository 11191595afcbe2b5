//! A small well in which to try the handling. It is a real game with the real controls.
//!
//! The screen has it `start` when the player steps in, and then passes on keys and time until it
//! is told to `stop`.

use std::sync::Arc;
use std::time::Instant;

use crate::engine::{Action, EngineVersion};
use crate::error::Result;
use crate::play::{DEFAULT_RULES, Game, Metronome};
use crate::script::options::Choices;
use crate::script::{Bundle, Catalog, Kind, Provenance, Setup, Source};
use crate::store::Player;
use crate::term::{Keystroke, Rect};
use crate::ui::arena::quiet_frames;
use crate::ui::board::{Blueprint, BoardNeeds, ShownGame};
use crate::ui::context::Context;
use crate::ui::controls::Controls;
use crate::ui::painter::Painter;

const MODE: &str = "trial";

pub struct TrialWell {
    pub(super) game: Game,
    controls: Controls,
    /// While it has the keys.
    metronome: Option<Metronome>,
}

impl TrialWell {
    pub fn new(seed: u64) -> Result<Self> {
        let mut game = Game::new(Setup {
            engine: EngineVersion::CURRENT,
            bundle: Arc::new(scripts()?),
            provenance: Provenance::default(),
            mode: MODE.into(),
            rules: DEFAULT_RULES.into(),
            seed,
            options: Choices::new(),
            pieces: String::new(),
            board: None,
            saved: None,
            best: None,
            opening: Default::default(),
        })?;
        game.step();
        Ok(Self {
            game,
            controls: Controls::default(),
            metronome: None,
        })
    }

    pub fn is_running(&self) -> bool {
        self.metronome.is_some()
    }

    pub fn start(&mut self, player: Player, now: Instant) {
        self.controls = Controls::of(player);
        self.metronome = Some(Metronome::start(now));
    }

    pub fn stop(&mut self) {
        self.controls.release_all(&mut self.game);
        self.metronome = None;
    }

    pub fn takes(&self, action: Action) -> bool {
        self.game.engine().rules.allows(action) && action.special().is_none()
    }

    pub fn key(&mut self, key: &Keystroke, action: Action, cx: &Context) {
        self.controls.key(key, action, &mut self.game, cx);
    }

    pub fn release(&mut self, key: &Keystroke) {
        self.controls.release(key, &mut self.game);
    }

    pub fn tick(&mut self, cx: &Context) {
        let Some(metronome) = &mut self.metronome else {
            return;
        };
        for _ in 0..metronome.due(cx.now) {
            self.controls.frame(&mut self.game, cx);
            self.game.step();
        }
        self.controls.poll(&mut self.game, cx);
        metronome.quiet = if self.controls.is_busy(cx) {
            0
        } else {
            quiet_frames(&self.game.view())
        };
    }

    pub fn wake_at(&self) -> Option<Instant> {
        let frame = self.metronome.as_ref()?.wake_at();
        Some(self.controls.wake_at().map_or(frame, |due| due.min(frame)))
    }

    /// Returns what it covers, if it fits.
    pub fn draw(&self, painter: &mut Painter, area: Rect, cx: &Context) -> Option<Rect> {
        let view = self.game.view();
        let layout = Blueprint::fit_bare(BoardNeeds::of(&view), painter.skin, area)?;
        painter.skin.top_up();
        ShownGame::still(&view, layout, cx).draw_well(painter);
        Some(layout.outer())
    }
}

/// With the built-in rule set, so that no script of the player's can break the well.
fn scripts() -> Result<Bundle> {
    let mode = Source {
        name: MODE.into(),
        text: include_str!("trial.lua").into(),
    };
    let mut bundle = Bundle::from_iter([(Kind::Mode.key(MODE), mode)]);
    let key = Kind::Rules.key(DEFAULT_RULES);
    if let Some(rules) = Source::built_in(&key) {
        bundle.gather(&Catalog::built_in(), key, rules)?;
    }
    Ok(bundle)
}
