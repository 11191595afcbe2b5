//! Scripts that are wrong, by accident or on purpose: each is told so, and none breaks a game.

use super::*;
use crate::error::Result;

/// Loads and starts a mode, and plays a piece of it.
fn try_out(text: &str) -> Result<()> {
    let mut game = scripted_plan(text)?.start()?;
    game.press(Action::Drop);
    game.step();
    match game.fault() {
        Some(fault) => Err(fault.clone()),
        None => Ok(()),
    }
}

fn error_of(text: &str) -> String {
    try_out(text).expect_err(text).to_string()
}

#[test]
fn a_typo_in_a_definition_names_the_file_the_line_and_the_nearest_word() {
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
            "modes/x.lua:1: unknown key 'gravity'; \
             that is a setting, so write rules = { gravity = ... }",
        ),
    ] {
        assert_eq!(error_of(text), expected);
    }
}

#[test]
fn a_file_that_is_no_definition_is_told_why() {
    for (text, expected) in [
        ("return { about = 'x' }", "modes/x.lua: 'name' is missing"),
        ("\nreturn {{", "modes/x.lua:2: unexpected symbol near <eof>"),
        (
            "return “x”",
            "modes/x.lua:1: unexpected symbol near '<\\226>'; \
             is that a curly quote, a no-break space or an accent outside a string?",
        ),
        (
            "local x = 1",
            "modes/x.lua: expected the file to end with `return { ... }`, got nil",
        ),
    ] {
        assert_eq!(error_of(text), expected);
    }
}

#[test]
fn a_mistake_in_a_hook_names_the_file_the_line_and_the_nearest_word() {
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
        (
            "table.insert(nil, 1)",
            "bad argument #1 to 'insert' (table expected, got nil)",
        ),
    ] {
        let text =
            format!("return {{ name = 'x', on_settle = function(game, lock)\n{code}\nend }}");
        assert_eq!(error_of(&text), format!("modes/x.lua:2: {expected}"));
    }
}

/// A mode that gives odd values to each of `MEMBERS` and `SETTINGS`, in most hooks.
const MEDDLER: &str = r"
    local loop = {}
    loop[1] = loop
    loop.x = loop
    local ODD = {
      0/0, 1/0, -1/0, -1, 0, 1, 4, 32, 0.5, 1e300, math.maxinteger, math.mininteger, 1 << 53,
      '', 'T', '\27', '\255', ('x'):rep(5000), 'GGGG.GGGGG', true, false, print,
      loop, {}, { 1, 2 }, { { 1, 2 } }, { T = loop }, coroutine.create(print),
    }
    local function odd() return ODD[math.random(#ODD + 1)] end
    local function meddle(game)
      for _ = 1, 10 do
        local member = MEMBERS[math.random(#MEMBERS)]
        local setting = SETTINGS[math.random(#SETTINGS)]
        if member ~= 'win' and member ~= 'lose' then
          pcall(function() game[member](game, odd(), odd(), odd()) end)
          pcall(function() game[member] = odd() end)
        end
        pcall(function() game.rules[setting] = odd() end)
      end
    end
    return {
      name = 'x',
      on_frame = meddle, on_lock = meddle, on_place = meddle, on_spawn = meddle, on_settle = meddle,
      on_top_out = function(game) game:set_board({}) return false end,
    }";

fn meddling_plan() -> Plan {
    let members = crate::script::game_members().join("', '");
    let settings = crate::script::setting_names().join("', '");
    let lists = format!("local MEMBERS = {{ '{members}' }}\nlocal SETTINGS = {{ '{settings}' }}");
    scripted_plan(&(lists + MEDDLER)).unwrap()
}

#[test]
fn no_argument_can_break_the_engine() {
    let plan = meddling_plan();
    let mut frames = 0;
    for seed in 0..120 {
        let mut game = plan.clone().with_seed(seed).start().unwrap();
        for &(_, action) in Action::NAMED[..10].iter().cycle().take(60) {
            game.press(action);
            game.step();
            assert_piece_fits(&game);
        }
        frames += game.frame();
        if let Some(fault) = game.fault() {
            assert!(fault.to_string().contains(".lua"), "{fault}");
        }
    }
    assert!(frames > 1000, "the games were too short to tell: {frames}");
}
