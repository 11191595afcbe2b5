//! What a theme can do in a game, and what it cannot.

use std::collections::HashMap;
use std::time::Duration;

use super::{COUNTDOWN_MS, menu};
use crate::script::{Catalog, Kind, Role};
use crate::term::CanvasCell;
use crate::ui::testing::TestWindow;

const OWN_LAYOUT: &str = "
    panels = {
        next = { across = true, most = 2, title = false, frame = false },
        hold = false,
        drops = { title = 'Drops', frame = true, draw = function(screen, board)
            screen:text(1, 1, (board.state.drops or 0) .. ' of ' .. board.placed)
        end },
    },
    layout = { solo = {
        { size = 2, window = { 0, 26 }, above = { height = 2, 'next' },
          right = { width = 14, 'hold', 'drops', 'space', 'figures' } },
    } },
    tiles = { block = function(block)
        return { small = (block.left and '=' or '(') .. (block.right and '=' or ')') }
    end },
    on_drop = function(board) board.state.drops = (board.state.drops or 0) + 1 end,";

const STROBE: &str = "on_turn = function(board)
    local is_lit = false
    board:animate(3, function(screen)
        is_lit = not is_lit
        screen:fill(-50, -50, 500, 500, is_lit and '#fff' or '#000')
    end)
end";

fn with_theme(keys: &str) -> TestWindow {
    let mut ui = menu();
    ui.write(
        "themes/mine.lua",
        format!("return {{ name = 'Mine', {keys} }}"),
    );
    ui.use_theme("mine");
    assert_eq!(ui.cx().theme_fault, None);
    ui
}

impl TestWindow {
    fn cells(&self) -> Vec<CanvasCell> {
        let canvas = &self.window.canvas;
        canvas
            .area()
            .places()
            .map(|(x, y)| canvas.get(x, y))
            .collect()
    }

    /// An I is about to clear four rows.
    fn set_up_a_quad(&mut self) -> &mut Self {
        let mut plan = self.plan("marathon");
        plan.setup.board = Some(vec!["GGGGGGGGG.".into(); 5]);
        plan.setup.pieces = "IOOOOOOOO".into();
        self.count_down_to(&plan).wait(COUNTDOWN_MS).keys("x End")
    }

    /// The most times that any one character turns lighter within a second, over so many.
    fn most_flashes_a_second(&mut self, seconds: u64) -> usize {
        let mut flashes: HashMap<usize, Vec<u64>> = HashMap::new();
        let mut before = self.cells();
        let mut is_rising = vec![false; before.len()];
        for time in (0..seconds * 1000).step_by(25) {
            let after = self.wait(25).cells();
            for (place, (old, new)) in before.iter().zip(&after).enumerate() {
                let change = new.brightness() - old.brightness();
                let has_turned = change.abs() > 25 && is_rising[place] != (change > 0);
                is_rising[place] ^= has_turned;
                if has_turned && change > 0 {
                    flashes.entry(place).or_default().push(time);
                }
            }
            before = after;
        }
        let within_a_second = |times: &Vec<u64>| {
            let from = |&start: &u64| {
                times
                    .iter()
                    .filter(|&&it| (start..start + 1000).contains(&it))
                    .count()
            };
            times.iter().map(from).max()
        };
        flashes
            .values()
            .filter_map(within_a_second)
            .max()
            .unwrap_or(0)
    }
}

#[test]
fn a_theme_places_adds_and_hides_panels_and_joins_blocks() {
    let mut ui = with_theme(OWN_LAYOUT);
    ui.resize(60, 27).play("marathon").stack_a_few();
    ui.assert_shows("3 of 3").assert_picture("own-layout");
    // The format is not for this window, so one of the base theme's serves.
    assert!(
        !ui.resize(80, 24)
            .assert_shows("Score")
            .text()
            .contains("Drops")
    );
}

#[test]
fn a_theme_hears_what_happens() {
    let hooks = ["move", "turn", "drop", "lock", "clear", "end"]
        .map(|what| format!("on_{what} = function(_, event) print('{what} ' .. event.count) end"));
    let mut ui = with_theme(&hooks.join(", "));
    ui.set_up_a_quad().keys("Space").wait(1000);
    let heard = ui.cx().skin.theme.printed().join(", ");
    assert_eq!(heard, "turn 1, move 4, drop 17, lock 4, clear 4");
    assert!(
        ui.top_out()
            .cx()
            .skin
            .theme
            .printed()
            .last()
            .unwrap()
            .starts_with("end")
    );
}

#[test]
fn nothing_that_a_theme_draws_hides_the_piece() {
    let cover = "screen:fill(-50, -50, 500, 500, 'well')";
    let mut ui = with_theme(&format!(
        "tiles = {{ block = {{ paper = 'well' }}, ghost = false, empty = false }},
        scenery = function(screen) {cover} end,
        on_turn = function(board) board:animate(5, function(screen) {cover} end) end"
    ));
    ui.play("marathon").keys("Down Down Down x").refresh();
    let well = ui.cx().skin.color(Role::Well);
    let cells = ui.cells();
    assert_eq!(
        cells.iter().filter(|cell| cell.style.paper != well).count(),
        4 * 2
    );
}

#[test]
fn a_piece_in_the_colour_of_the_well_is_drawn_plainly() {
    let mut ui = with_theme("block_color = function() return '#0c0c0c' end");
    let cells = ui.play("marathon").wait(100).cells();
    let light = cells
        .iter()
        .filter(|cell| cell.character == ' ' && cell.brightness() > 200);
    assert_eq!(light.count(), 4 * 2);
}

#[test]
fn a_theme_that_fails_falls_back_and_says_why() {
    let failures = [
        (
            "on_turn = function(board) board.score = 1 end",
            "mine.lua:1",
        ),
        (
            "on_turn = function(board) board:animate(1, function() error('no') end) end",
            "1: no",
        ),
        (
            "on_turn = function() while true do end end",
            "ran for too long",
        ),
        (
            "panels = { hold = { draw = function(screen) screen:cell(1, 1, 'T') end } }",
            "effect",
        ),
        ("tiles = { block = function() return 5 end }", "tiles"),
        (
            "scenery = function(screen) screen:play({ mode = 'marathon' }) end",
            "mine.lua:1",
        ),
    ];
    for (keys, why) in failures {
        let mut ui = with_theme(keys);
        ui.resize(100, 30)
            .play("marathon")
            .keys("x")
            .wait(100)
            .assert_shows(why);
        ui.keys("Space").wait(100).assert_shows("Hold");
        ui.write("themes/mine.lua", "return { name = 'Mine' }");
        assert!(!ui.text().contains(why), "{keys}");
    }
}

#[test]
fn a_theme_that_is_too_slow_falls_back_and_says_why() {
    let mut ui = with_theme(OWN_LAYOUT);
    ui.resize(80, 30).play("marathon").assert_shows("Drops");
    ui.cx().skin.charge(Duration::from_secs(1));
    assert!(
        !ui.refresh()
            .assert_shows("mine.lua: too slow")
            .text()
            .contains("Drops")
    );
}

#[test]
fn nothing_flashes_more_than_three_times_a_second() {
    let mut ui = with_theme(STROBE);
    // A piece that fell would light places up too.
    ui.write(
        "modes/still.lua",
        "return { name = 'x', rules = { gravity = math.huge } }",
    );
    assert_eq!(ui.play("still").keys("x").most_flashes_a_second(3), 3);

    let strobe = "backdrop_rate = 30, backdrop = function(screen, seconds)
        screen:fill(1, 1, 500, 500, seconds * 15 % 1 < 0.5 and '#fff' or '#000')
    end";
    assert_eq!(with_theme(strobe).most_flashes_a_second(3), 3);
}

#[test]
fn without_effects_no_theme_moves_or_flashes() {
    for id in [Catalog::built_in().ids(Kind::Theme), vec!["mine"]].concat() {
        let mut ui = with_theme(STROBE);
        ui.cx().home.configure(|config| config.effects = false);
        ui.use_theme(id).set_up_a_quad().keys("Space");
        // Only the game itself changes the picture: the rows go, a piece comes, the clock ticks.
        let mut pictures = Vec::from_iter((0..36).map(|_| ui.wait(25).cells()));
        pictures.dedup();
        assert!(
            pictures.len() <= 3,
            "{id} showed {} pictures",
            pictures.len()
        );
    }
}

#[test]
fn the_picker_shows_a_game_being_played() {
    let mut ui = menu();
    ui.keys("e").assert_shows("Themes");
    let at_first = ui.text();
    assert_ne!(ui.wait(3000).text(), at_first);
    ui.resize(120, 35)
        .keys("Tab")
        .wait(100)
        .assert_shows("Bot 2");
}
