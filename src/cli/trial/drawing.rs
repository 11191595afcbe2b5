//! The trials of themes and scenes, for `check`: their functions are called as a screen would call
//! them, in windows of several sizes, and what they draw is thrown away.

use super::{Findings, layouts, sounds, themes};
use crate::engine::Random;
use crate::error::Result;
use crate::script::{BlockFacts, BoardName, Catalog, Info, Kind, Scene, SceneHost, Theme};

/// Columns and rows.
const TRIAL_WINDOWS: [(i32, i32); 3] = [(80, 24), (140, 45), (60, 20)];
const THEME_STEPS: usize = 300;
const THEME_STEPS_A_LEVEL: usize = 10;
const THEME_STEPS_A_SECOND: f64 = 3.0;
const SCENE_STEPS: usize = 4000;
const SCENE_STEPS_A_WINDOW: usize = 500;
/// What a cell can hold. Empty ones are the commonest.
const TRIAL_CELLS: &[u8] = b"IJLOSTZG#*..";

pub fn theme(catalog: &Catalog, id: &str, findings: &mut Findings) -> Result<()> {
    let theme = Theme::load(catalog, id)?;
    findings.words.extend(theme.look.words.keys().cloned());
    let mut random = Random::new(0, 0);
    for step in 0..THEME_STEPS {
        theme.top_up();
        theme.block_color(some_block(step, &mut random))?;
        let seconds = step as f64 / THEME_STEPS_A_SECOND;
        let has_effects = step.is_multiple_of(2);
        theme.backdrop(window(step), seconds, has_effects)?;
    }
    let played = themes::try_game_functions(&theme, &TRIAL_WINDOWS)?;
    sounds::look_for_slips(&theme.look.sounds, &played, findings);
    layouts::look_for_slips(&theme.look.design, &theme.basic_design, findings);
    catalog.try_clips(&theme.look.sounds)
}

fn some_block(step: usize, random: &mut Random) -> BlockFacts {
    let mut cell = || TRIAL_CELLS[random.index(TRIAL_CELLS.len())];
    BlockFacts {
        letter: match cell() {
            b'.' => b'T',
            letter => letter,
        },
        left: cell(),
        right: cell(),
        above: cell(),
        below: cell(),
        level: (step / THEME_STEPS_A_LEVEL) as i64,
        // Two primes, so that every place in and just around a usual well gets a turn.
        x: step as i32 % 11,
        y: step as i32 % 23,
    }
}

pub fn scene(catalog: &Catalog, id: &str) -> Result<()> {
    let seed = 0;
    let has_effects = true;
    let mut scene = Scene::load(catalog, id, seed, Box::new(HostWithoutRecords))?;
    for step in 0..SCENE_STEPS {
        scene.advance(window(step / SCENE_STEPS_A_WINDOW), has_effects)?;
    }
    Ok(())
}

fn window(turn: usize) -> (i32, i32) {
    TRIAL_WINDOWS[turn % TRIAL_WINDOWS.len()]
}

/// A new player's game, as a scene sees it.
struct HostWithoutRecords;

impl SceneHost for HostWithoutRecords {
    fn modes(&self) -> Vec<Info> {
        let (modes, _) = Info::load_all(&Catalog::built_in(), Kind::Mode);
        modes
    }

    fn boards(&self) -> Vec<BoardName> {
        Vec::new()
    }
}
