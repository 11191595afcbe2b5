//! What a player's scripts can do with a game, and what a program can.

use super::*;

#[test]
fn hooks_add_up_in_order_and_states_stay_apart() {
    let layer = |name: &str, rest: &str| {
        format!(
            "return {{ name = 'x', {rest}, on_start = function(game)
               game.state.n = game.state.n + 1
               print('{name}', game.state.n)
             end }}"
        )
    };
    let (_folder, catalog) = catalog_with(&[
        (
            "scripts/rules/r.lua",
            &layer("rules", "state = { n = 100 }"),
        ),
        ("modes/base.lua", &layer("base", "state = { n = 0 }")),
        ("modes/top.lua", &layer("top", "extends = 'base'")),
    ]);
    let game = Plan::new(&catalog, "top", "r").unwrap().start().unwrap();
    assert_eq!(game.runtime.printed(), ["rules  101", "base  1", "top  2"]);
}

#[test]
fn a_file_can_extend_the_built_in_that_it_replaces() {
    let text = "return { name = 'x', extends = 'no-rotation', rules = { previews = 1 } }";
    let (_folder, catalog) = catalog_with(&[("modes/no-rotation.lua", text)]);
    let plan = Plan::new(&catalog, "no-rotation", "modern").unwrap();
    let game = plan.start().unwrap();
    assert!(!game.engine().rules.turns);
    assert_eq!(game.engine().rules.previews, 1);
}

#[test]
fn files_cannot_extend_each_other() {
    let (_folder, catalog) = catalog_with(&[
        ("modes/a.lua", "return { name = 'a', extends = 'b' }"),
        ("modes/b.lua", "return { name = 'b', extends = 'a' }"),
    ]);
    let error = Plan::new(&catalog, "a", "modern").unwrap_err().to_string();
    assert!(error.contains("leads round in a circle"), "{error}");
}

#[test]
fn a_hook_can_require_a_library_and_veto_a_key() {
    let mode = "return { name = 'x', on_input = function(_, key)
                  return key ~= require('my' .. '-lib').banned
                end }";
    let (_folder, catalog) = catalog_with(&[
        ("scripts/lib/My Lib.LUA", "return { banned = 'left' }"),
        ("modes/x.lua", mode),
    ]);
    let mut game = laid_out(Plan::new(&catalog, "x", "modern").unwrap(), "T", &[]);
    game.keys("left left right");
    assert_eq!(game.pose().x, 5);
}

#[test]
fn a_script_can_give_its_own_kicks() {
    let text = "return { name = 'x', rules = { kicks = { ['1>2'] = { { 3, 0 } } } } }";
    let mut game = laid_out(scripted_plan(text).unwrap(), "T", &[]);
    game.keys("cw slide-left flip");
    assert_eq!(game.pose().facing, 1, "a turn with no entry only fails");
    game.keys("cw");
    assert_eq!(game.pose().x, 3);
    assert_eq!(game.pose().facing, 2);
}

#[test]
fn a_setting_can_be_put_back_and_a_piece_slipped_in() {
    let game = scripted(
        "return { name = 'x', on_start = function(game)
           game.rules.gravity = 5
           game.rules.gravity = nil
           game.level = 20
           game:insert('OO')
         end }",
    );
    assert!(frames_a_row(&game) < 0.06);
    assert!(game.previews().starts_with("OO"));
}

#[test]
fn the_end_is_noticed_once() {
    let mut game = scripted(
        "return { name = 'x', actions = { 'A' },
           on_action = function(game) game:win() end,
           on_end = function(game, outcome)
             print(outcome, { 1, a = { true } })
             game.score = 7
           end }",
    );
    game.keys("special-1 special-1");
    game.step();
    assert_eq!(game.runtime.printed(), ["won  {1, a = {true}}"]);
    assert_eq!(game.score(), 7);
}

#[test]
fn the_keys_of_each_placement_lead_to_its_cells() {
    const ON_A_FLAT_BOARD: usize = 34;
    let start = || at_level("modern", 1, "T", &T_SLOT);
    let placements = start().placements();
    assert!(placements.len() > ON_A_FLAT_BOARD);
    for placement in placements {
        let mut game = start();
        for key in placement.keys {
            game.press(key);
        }
        assert!(game.engine().grounded());
        assert_eq!(game.piece(), Some(('T', placement.cells)));
    }
}

#[test]
fn a_placement_has_no_more_keys_than_it_needs() {
    let game = at_level("modern", 1, "O", &["GGGGGGGGG."; 2]);
    let rows_to_fall = game.pose().y as usize - 2;
    let straight_down = vec![Action::Down; rows_to_fall];
    let placements = game.placements();
    assert!(placements.iter().any(|place| place.keys == straight_down));
}
