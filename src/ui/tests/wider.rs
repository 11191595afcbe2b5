//! What scripts draw and ask: their own blocks, layers, panels and questions.

use super::*;

const EVERYTHING: &str = r#"return {
  name = "Everything",
  actions = { "One", "Two", "Three" },
  legend = { cw = "Spin", flip = false },
  blocks = { r = { like = "Z", outline = true }, n = { like = "O", text = { "1024", "1k" } } },
  on_deal = function(_, piece) piece.blocks = "rrJL" end,
  on_start = function(game)
    game:set_board({ "GGGG.GGGGG", "GGGG.GnnGG" })
    game:add_garbage(2)
    game:add_garbage(3, { delay = 9000 })
    game:layer("all", {
      { y = 12, style = "line" },
      { x = 4, style = "upright" },
      { x = 6, y = 1, width = 2, style = "cursor" },
      { y = 14, text = "Fill to here", color = "accent" },
      { x = 1, y = 1, width = 2, height = 4, style = "fill", color = "danger" },
      { x = 9, y = 2, text = 7 },
      { cells = { { 5, 1 }, { 5, 2 } } },
      { x = 10, y = 6, letter = "T" },
      { x = 9, y = 6, style = "ghost", color = "r" },
    })
    game:panel("Shop", {
      "Some words that have to wrap",
      { label = "Gold", value = 1200 },
      { piece = "S" },
      { board = { "r...", "rrG." }, height = 3 },
    })
  end,
}"#;

const ASKS: &str = r#"return {
  name = "Asks",
  on_settle = function(game)
    local glue = { label = "Glue", about = "Pieces stick to the walls that they touch." }
    game:ask("Take one", { glue, "Rods" })
  end,
  on_answer = function(game, _, _, label) game:show("Took", label) game:show("At", game.frame) end,
}"#;

fn playing(script: &str) -> TestWindow {
    let mut ui = TestWindow::new();
    ui.write("modes/mine.lua", script).play("mine").wait(20);
    ui
}

#[test]
fn layers_and_panels_fit_every_window() {
    let mut ui = playing(EVERYTHING);
    ui.assert_picture("drawn");
    ui.resize(140, 45).assert_picture("drawn-large");
    ui.resize(44, 14).assert_picture("drawn-small");
    for theme in ["default", "ascii", "cement"] {
        ui.use_theme(theme);
        for (width, height) in (40..150).step_by(7).zip((13..50).step_by(5).cycle()) {
            ui.resize(width, height).assert_shows("Shop");
        }
    }
}

#[test]
fn the_twin_wells_stay_where_they_are() {
    let mut ui = TestWindow::new();
    ui.play("twin")
        .keys("Home Space")
        .wait(500)
        .assert_picture("twin-right");
    ui.keys("End Space").wait(500).assert_picture("twin-left");
}

#[test]
fn a_question_stops_the_clock_and_no_drop_answers_it_by_accident() {
    let mut ui = playing(ASKS);
    ui.keys("Space")
        .wait(300)
        .keys("a Space")
        .wait(60_000)
        .assert_picture("question");
    ui.keys("p")
        .assert_shows("Paused")
        .keys("p")
        .wait(100)
        .assert_shows("Take one");
    ui.keys("Down Enter")
        .assert_shows("Took        Rods")
        .assert_shows("At             1");
    ui.wait(1000)
        .keys("a Space")
        .wait(50)
        .keys("1")
        .assert_shows("Took        Glue");
}

#[test]
fn kinds_of_block_can_be_told_apart_in_a_theme_of_one_colour() {
    let mut ui = playing(
        "return { name = 'x', rules = { spawns = false },
          blocks = { a = { like = 'Z' }, b = { like = 'I', outline = true, glyph = 'o ' } },
          on_start = function(game) game:set_board({ 'ab.......a' }) end }",
    );
    ui.use_theme("plain").assert_shows("  ()");
    ui.use_theme("phosphor").assert_shows("a o ");
}

#[test]
fn a_game_goes_on_when_its_mode_is_removed() {
    let mut ui = playing("return { name = 'Mine' }");
    ui.remove("modes/mine.lua")
        .assert_shows("Mine has been removed");
}

#[test]
fn a_long_value_stays_in_its_panel() {
    let mut ui = playing(
        "return { name = 'x', on_start = function(game) game:show('Word', ('w'):rep(26)) end }",
    );
    let text = ui.use_theme("plain").text();
    let lines = Vec::from_iter(text.lines().filter(|line| line.contains("www")));
    assert_eq!(lines.concat().matches('w').count(), 14, "{text}");
    assert!(
        lines
            .iter()
            .all(|line| line.contains("│ · · · · · · · · · ·│")),
        "{text}"
    );
}

#[test]
fn a_call_out_in_the_well_keeps_out_of_the_pieces_way() {
    let mut ui = playing(
        "return { name = 'x', actions = { 'Say' },
          on_action = function(game) game:say(('w'):rep(20)) end }",
    );
    ui.use_theme("plain").resize(44, 24).keys("x");
    let letters_shown = |ui: &mut TestWindow| ui.keys("Down v").wait(1).text().matches('W').count();
    let counts = Vec::from_iter((0..12).map(|_| letters_shown(&mut ui)));
    assert!(
        counts.contains(&20) && counts.iter().any(|&count| count < 20),
        "{counts:?}"
    );
}
