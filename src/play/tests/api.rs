use super::*;

/// The error from loading and starting a mode, and playing a piece of it.
fn error_of(text: &str) -> String {
    let play = || {
        let mut game = scripted_plan(text)?.start()?;
        game.press(Action::Drop);
        game.step();
        game.fault().cloned().map_or(Ok(()), Err)
    };
    play().expect_err(text).to_string()
}

fn error_in_hook(code: &str) -> String {
    error_of(&format!(
        "return {{ name = 'x', on_settle = function(game, lock)\n{code}\nend }}"
    ))
}

#[test]
fn a_typo_names_the_file_the_line_and_the_nearest_word() {
    for (text, expected) in [
        (
            "return {\nname = 'x',\non_setle = print }",
            "modes/x.lua:3: unknown hook 'on_setle'; did you mean 'on_settle'?",
        ),
        (
            "return { name = 'x', rules = {\npreveiws = 1 } }",
            "modes/x.lua:2: rules: unknown setting 'preveiws'; did you mean 'previews'?",
        ),
        (
            "return { name = 'x', rules = {\n\nwidth = 99 } }",
            "modes/x.lua:3: rules: width: expected a whole number from 4 to 32, got 99",
        ),
        (
            "return { name = 'x',\nextends = 'maraton' }",
            "modes/x.lua:2: extends: unknown mode 'maraton'; did you mean 'marathon'?",
        ),
        (
            "return { name = 'x', gravity = 5 }",
            "modes/x.lua:1: unknown key 'gravity'; that is a setting, so write rules = { gravity = ... }",
        ),
        ("return { about = 'x' }", "modes/x.lua: 'name' is missing"),
        ("\nreturn {{", "modes/x.lua:2: unexpected symbol near <eof>"),
        (
            "return “x”",
            "modes/x.lua:1: unexpected symbol near '<\\226>'; is that a curly quote, a no-break space or an accent outside a string?",
        ),
        (
            "local x = 1",
            "modes/x.lua: expected the file to end with `return { ... }`, got nil",
        ),
    ] {
        assert_eq!(error_of(text), expected);
    }
    for (code, expected) in [
        (
            "print(game.scroe)",
            "game: unknown field 'scroe'; did you mean 'score'?",
        ),
        ("game.frame = 1", "game.frame cannot be changed"),
        (
            "print(lock.line)",
            "lock: unknown field 'line'; did you mean 'lines'?",
        ),
        (
            "print(game.options.levle)",
            "unknown option 'levle'; did you mean 'level'?",
        ),
        (
            "game.rules.gravty = 1",
            "unknown setting 'gravty'; did you mean 'gravity'?",
        ),
        (
            "game.options.levle = 3",
            "unknown option 'levle'; did you mean 'level'?",
        ),
        ("game.win()", "write game:win(...) with a colon, not a dot"),
        (
            "game:raise('GG')",
            "game:raise: row 'GG' has 2 cells, but the board is 10 wide",
        ),
        ("error('mine')", "mine"),
        ("table.insert(nil, 1)", "expected a table, got nil"),
    ] {
        assert_eq!(error_in_hook(code), format!("modes/x.lua:2: {expected}"));
    }
}

#[test]
fn no_argument_can_break_the_engine() {
    let members = crate::script::game_members()
        .iter()
        .map(|name| format!("'{name}', "))
        .collect::<String>();
    let settings = crate::script::setting_names()
        .iter()
        .map(|name| format!("'{name}', "))
        .collect::<String>();
    let text = format!(
        "local loop = {{}} loop[1] = loop loop.x = loop
         local ODD = {{ 0/0, 1/0, -1/0, -1, 0, 1, 4, 32, 0.5, 1e300, math.maxinteger, math.mininteger, 1 << 53, '', 'T', '\\27', '\\255',
           ('x'):rep(5000), 'GGGG.GGGGG', true, false, print, loop, {{}}, {{ 1, 2 }}, {{ {{ 1, 2 }} }}, {{ T = loop }}, coroutine.create(print) }}
         local members, settings = {{ {members} }}, {{ {settings} }}
         local function odd() return ODD[math.random(#ODD + 1)] end
         local function meddle(game)
           for _ = 1, 10 do
             local member, setting = members[math.random(#members)], settings[math.random(#settings)]
             if member ~= 'win' and member ~= 'lose' then
               pcall(function() game[member](game, odd(), odd(), odd()) end)
               pcall(function() game[member] = odd() end)
             end
             pcall(function() game.rules[setting] = odd() end)
           end
         end
         return {{ name = 'x', on_frame = meddle, on_lock = meddle, on_place = meddle, on_spawn = meddle, on_settle = meddle,
           on_top_out = function(game) game:set_board({{}}) return false end }}"
    );
    let (plan, mut frames) = (scripted_plan(&text).unwrap(), 0);
    for seed in 0..120 {
        let mut game = plan.clone().with_seed(seed).start().unwrap();
        while game.is_running() && game.frame() < 60 {
            game.press(Action::NAMED[(game.frame() % 10) as usize].1);
            game.step();
            let engine = &*game.engine();
            assert!(
                engine
                    .falling()
                    .is_none_or(|(def, piece)| def.fits(&engine.grid(), piece.pose))
            );
        }
        frames += game.frame();
        assert!(
            game.fault()
                .is_none_or(|fault| fault.to_string().contains(".lua")),
            "{:?}",
            game.fault()
        );
    }
    assert!(frames > 1000, "{frames}");
}

#[test]
fn hooks_add_up_in_order_and_states_stay_apart() {
    let layer = |name: &str, rest: &str| {
        format!(
            "return {{ name = 'x', {rest}, on_start = function(game) game.state.n = game.state.n + 1 print('{name}', game.state.n) end }}"
        )
    };
    let files = [
        ("scripts/rules/r.lua", layer("rules", "state = { n = 100 }")),
        ("modes/base.lua", layer("base", "state = { n = 0 }")),
        ("modes/top.lua", layer("top", "extends = 'base'")),
    ];
    let (_folder, catalog) =
        catalog_with(&files.each_ref().map(|(name, text)| (*name, text.as_str())));
    assert_eq!(
        Plan::new(&catalog, "top", "r")
            .unwrap()
            .start()
            .unwrap()
            .runtime
            .printed(),
        ["rules  101", "base  1", "top  2"]
    );
}

#[test]
fn a_file_can_extend_the_built_in_that_it_replaces_but_not_a_circle() {
    let (_folder, catalog) = catalog_with(&[
        (
            "modes/no-rotation.lua",
            "return { name = 'x', extends = 'no-rotation', rules = { previews = 1 } }",
        ),
        ("modes/a.lua", "return { name = 'a', extends = 'b' }"),
        ("modes/b.lua", "return { name = 'b', extends = 'a' }"),
    ]);
    let rules = Plan::new(&catalog, "no-rotation", "modern")
        .unwrap()
        .start()
        .unwrap()
        .engine()
        .rules
        .clone();
    assert_eq!((rules.turns, rules.previews), (false, 1));
    assert!(
        Plan::new(&catalog, "a", "modern")
            .unwrap_err()
            .to_string()
            .contains("leads round in a circle")
    );
}

#[test]
fn a_hook_can_require_a_library_and_veto_a_key() {
    let (_folder, catalog) = catalog_with(&[
        ("scripts/lib/My Lib.LUA", "return { banned = 'left' }"),
        (
            "modes/x.lua",
            "return { name = 'x', on_input = function(_, key) return key ~= require('my' .. '-lib').banned end }",
        ),
    ]);
    let mut game = laid_out(Plan::new(&catalog, "x", "modern").unwrap(), "T", &[]);
    game.keys("left left right");
    assert_eq!(game.pose().x, 5);
}

#[test]
fn a_script_can_give_its_own_kicks() {
    let plan =
        scripted_plan("return { name = 'x', rules = { kicks = { ['1>2'] = { { 3, 0 } } } } }")
            .unwrap();
    let mut game = laid_out(plan, "T", &[]);
    game.keys("cw slide-left flip");
    assert_eq!(game.pose().facing, 1, "a turn with no entry only fails");
    game.keys("cw");
    assert_eq!((game.pose().x, game.pose().facing), (3, 2));
}

#[test]
fn a_setting_can_be_put_back_a_piece_slipped_in_and_the_end_noticed() {
    let mut game = scripted(
        "return { name = 'x', actions = { 'A' },
           on_start = function(game) game.rules.gravity = 5 game.rules.gravity = nil game.level = 20 game:insert('OO') end,
           on_action = function(game) game:win() end,
           on_end = function(game, outcome) print(outcome, { 1, a = { true } }) game.score = 7 end }",
    );
    assert!(frames_a_row(&game) < 0.06 && game.previews().starts_with("OO"));
    game.keys("special-1 special-1");
    game.step();
    assert_eq!(
        (game.runtime.printed(), game.score()),
        (vec!["won  {1, a = {true}}".into()], 7)
    );
}

#[test]
fn the_keys_of_each_placement_lead_to_its_cells() {
    let start = || {
        at_level(
            "modern",
            1,
            "T",
            &["GGGG......", "GGG...GGGG", "GGGG.GGGGG"],
        )
    };
    assert!(start().placements().len() > 34);
    for placement in start().placements() {
        let mut game = start();
        placement.keys.iter().for_each(|&key| game.press(key));
        assert!(game.engine().grounded() && game.piece() == Some(('T', placement.cells)));
    }
}
