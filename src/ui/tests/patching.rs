//! When time or a key has moved only the piece, only that is drawn, and nothing is left stale.

use super::TestWindow;

const KEYS: [&str; 7] = ["Left", "x", "Space", "Right", "Home", "z", "End"];
const WAKINGS: usize = 90;

fn picture(ui: &TestWindow) -> String {
    let canvas = &ui.window.canvas;
    let rows = (0..canvas.area().height).map(|y| canvas.row(y));
    format!("{:?}", Vec::from_iter(rows))
}

/// How many of the wakings were patched.
fn patches_in(mode: &str, (width, height): (i32, i32)) -> usize {
    let mut ui = TestWindow::new();
    ui.cx().home.config.figures = true;
    ui.resize(width, height);
    let plan = ui.plan(mode);
    let faster = plan.clone().with_option("level", 4);
    ui.count_down_to(&faster.unwrap_or(plan));
    let mut patches = 0;
    for waking in 0..WAKINGS {
        if ui.wake_once() {
            let patched = picture(&ui);
            ui.window.draw();
            assert!(patched == picture(&ui), "{mode} is stale:\n{}", ui.text());
            patches += 1;
        }
        if waking % 10 == 9 {
            ui.keys(KEYS[waking / 10 % KEYS.len()]).refresh();
        }
    }
    patches
}

#[test]
fn a_piece_that_falls_is_patched_in_with_clocks_timers_and_scripts_around_it() {
    for mode in ["marathon", "three-minutes", "survival", "rising-garbage"] {
        for size in [(80, 24), (100, 40)] {
            assert!(patches_in(mode, size) > 10, "{mode} at {size:?}");
        }
    }
}

#[test]
fn a_game_with_a_rival_is_drawn_whole() {
    assert_eq!(patches_in("vs-ai", (80, 24)), 0);
}
