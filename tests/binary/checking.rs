//! What `moonstack check` says beyond faults: warnings, lines that never ran, packs and tests.

use crate::home::{Finished, Home, in_project};

const FAILED: i32 = 1;
const TESTS: &str = "return { mode = 'marathon', tests = {
  { name = 'it', run = function(game, t) t:pres('left') end } } }";

#[track_caller]
fn assert_warned(finished: &Finished, words: &str) {
    let err = finished.err.replace('\\', "/");
    assert!(err.contains(words), "{err}");
    finished.assert_succeeded();
}

#[test]
fn a_slip_behind_a_long_timer_is_a_warning_and_its_line_is_listed() {
    let home = Home::new();
    let mode = "return { name = 'Late', only_rules = { 'modern' },
      on_start = function(game) game:set_timer('end', 7200) end,
      on_timer = function(game)
        game:wni()
      end }";
    home.write("late.lua", mode);
    let checked = home.run("check late.lua");
    let warning = "warning: late.lua:4: game: unknown field 'wni'; did you mean 'win'?\n";
    assert_warned(&checked, warning);
    assert_warned(&checked, "note: late.lua: lines that never ran: 4\n");
    assert_eq!(checked.out, "ok  late.lua: mode, played under modern\n");
}

#[test]
fn changes_that_come_to_nothing_are_warnings() {
    let home = Home::new();
    let mode = "return { name = 'x', only_rules = { 'modern' },
      rules = { spins = 'all', kicks = { { 1, 0 } } },
      on_spawn = function(game) game.piece.x = 1 game.rules.kicks[1] = { -1, 0 } end }";
    home.write("x.lua", mode);
    let checked = home.run("check x.lua");
    for words in ["is a copy", "was changed in place", "spins = true"] {
        assert_warned(&checked, words);
    }
}

#[test]
fn later_choices_lasting_data_and_hints_are_tried() {
    let home = Home::new();
    for (fields, words) in [
        (
            "on_spawn = function(game) game:ask('?', { 'a', 'b' }) end,
             on_answer = function(_, _, choice) assert(choice == 1, 'the second') end",
            "the second",
        ),
        (
            "on_start = function(game) assert(not game.saved.x, 'again') game.saved.x = 1 end",
            "again",
        ),
        (
            "on_start = function(game) game.saved.x = print end",
            "game.saved cannot be kept",
        ),
        ("bot = { rate = function() error('hint') end }", "hint"),
    ] {
        home.write("x.lua", format!("return {{ name = 'x', {fields} }}"));
        home.run("check x.lua").assert_complained(FAILED, words);
    }
    home.write("x.lua", "return { name = 'x', bot = false }");
    home.run("check x.lua").assert_succeeded();
}

#[test]
fn a_typo_in_a_themes_words_is_a_warning() {
    let home = Home::new();
    let mode = "return { name = 'Mine', on_start = function(g) g:show('Llamas', 1) end }";
    home.write("modes/mine.lua", mode);
    let theme = "return { name = 'x', words = { Llamas = 'a',\nScroe = 'b' } }";
    home.write("themes/x.lua", theme);
    let checked = home.run("check themes");
    let warning = "warning: themes/x.lua:2: words: nothing says 'Scroe'; did you mean 'Score'?";
    assert_warned(&checked, warning);
    assert_eq!(checked.err.lines().count(), 1);
}

#[test]
fn a_far_guess_gives_way_to_the_keys() {
    let home = Home::new();
    for key in ["music", "sprites"] {
        home.write(
            "themes/x.lua",
            format!("return {{ name = 'x', {key} = 1 }}"),
        );
        let complaint = format!("unknown key '{key}'; choose from: name, about,");
        home.run("check themes")
            .assert_complained(FAILED, &complaint);
    }
}

#[test]
fn a_rule_set_needs_no_level() {
    let home = Home::new();
    home.write("scripts/rules/bare.lua", "return { name = 'Bare' }");
    assert_warned(&home.run("check scripts"), "ranks by 'options.level'");
}

#[test]
fn tests_are_known_wherever_they_lie_and_hide_no_mode() {
    let home = Home::new();
    home.write("a/tests/modes/marathon.lua", TESTS);
    home.write("a/loose.lua", TESTS);
    let mode = "return { name = 'x', extends = 'marathon', only_rules = { 'modern' } }";
    home.write("a/modes/x.lua", mode);
    let checked = home.run("check a");
    assert_warned(&checked, "a/loose.lua:2: t: unknown field 'pres'");
    assert_eq!(checked.out.matches("1 test,").count(), 2);

    home.write("a/loose.lua", TESTS.replace("marathon", "maraton"));
    let checked = home.run("check a/loose.lua");
    checked.assert_complained(FAILED, "'it': unknown mode 'maraton'");
}

#[test]
fn the_built_in_tests_get_no_warning() {
    let folders = ["tests/modes", "tests/rules"].map(in_project);
    let checked = Home::new().run_with_input(&["check", &folders[0], &folders[1]], "");
    assert_eq!((checked.code, checked.err.as_str()), (0, ""));
}

#[test]
fn a_pack_is_checked_with_its_own_libraries() {
    let home = Home::new();
    home.write("scripts/lib/size.lua", "error('the player has one too')");
    home.write("mine/pack.toml", "name = 'mine'");
    home.write("mine/scripts/lib/size.lua", "return 6");
    let mode = "return { name = 'x', only_rules = { 'modern' },
      rules = { width = require('size') } }";
    home.write("mine/modes/x.lua", mode);
    home.write("mine/tests/x.lua", TESTS.replace("marathon", "x"));
    let checked = home.run("check mine");
    checked.assert_succeeded();
    assert_eq!(checked.out.lines().count(), 3);

    home.write("mine/scripts/lib/size.lua", "return 600");
    let checked = home.run("check mine");
    checked.assert_complained(FAILED, "x.lua:2: rules: width");
    home.write("mine/pack.toml", "");
    home.run("check mine").assert_complained(FAILED, "name");
}

#[test]
fn a_file_in_the_wrong_place_is_told_where_to_go() {
    let home = Home::new();
    home.write(
        "modes/sea.lua",
        "return { name = 'Sea', frame = '+-+||+-+' }",
    );
    home.run("check modes")
        .assert_complained(FAILED, "this is a theme, and belongs in themes");
    home.run("install modes/sea.lua")
        .assert_complained(FAILED, "this is one script and no pack");
    home.write("modes/note.lua.txt", "");
    home.write("here.lua", "");
    for (mode, advice) in [
        ("note", "take .txt off the name"),
        ("here", "write here.lua"),
        ("classic", "where it counts as a rule set"),
    ] {
        home.run(&format!("play {mode}"))
            .assert_complained(2, advice);
    }
}

#[test]
fn your_own_scripts_and_packs_are_checked_and_tested_by_their_ids() {
    let home = Home::new();
    home.run("new theme sea").assert_succeeded();
    assert!(home.run("check sea").out.contains("sea.lua: theme"));
    home.run("new pack zigzag").assert_succeeded();
    home.run("install drafts/zigzag").assert_succeeded();
    assert!(home.run("test zigzag").out.contains("passed"));
    assert!(home.run("test zigzag/zigzag").out.contains("passed"));
    for (name, advice) in [
        ("nothing", "nothing: there is no such file"),
        ("see", "did you mean 'sea'?"),
        ("marathon", "it is built in"),
    ] {
        home.run(&format!("check {name}"))
            .assert_complained(FAILED, advice);
    }
}

#[test]
fn habits_from_other_languages_get_advice() {
    let home = Home::new();
    for (file, text, advice) in [
        ("a.lua", "if 1 != 2 then end", "Lua writes != as ~="),
        ("b.lua", "local x = 1 x += 1", "write x = x + 1"),
        ("c.lua", "return { a = 1 b = 2 }", "is a comma missing"),
        ("d.toml", "theme = neon # mine", "quotes, as in 'neon'"),
        ("e.lua", "return { a = { }", "is a } missing?"),
        ("f.lua", "// mine", "a comment begins with --"),
    ] {
        home.write(file, text);
        home.run(&format!("check {file}"))
            .assert_complained(FAILED, advice);
    }
}

#[test]
fn a_fault_in_settings_is_told_under_the_files_own_name() {
    let home = Home::new();
    home.write("spare.toml", "port = 'none'");
    home.run("check spare.toml")
        .assert_complained(FAILED, "moonstack: spare.toml:1: port");
}

#[test]
fn a_servers_settings_are_checked_as_such() {
    let home = Home::new();
    home.write("club.toml", "[[room]]\nname = 'a'");
    let checked = home.run("check club.toml");
    assert_eq!(checked.out, "ok  club.toml: a server's settings\n");
    home.write("club.toml", "[[room]]\nname = 'a'\nmode = 'versis'");
    home.run("check club.toml")
        .assert_complained(FAILED, "room 'a': unknown mode 'versis'");
}

#[test]
fn a_library_beside_its_mode_is_checked_as_a_library() {
    let home = Home::new();
    home.write("a/size.lua", "return { width = 6 }");
    let mode = "return { name = 'x', only_rules = { 'modern' }, rules = require('size') }";
    home.write("a/x.lua", mode);
    let checked = home.run("check a");
    checked.assert_succeeded();
    assert!(checked.out.contains("size.lua: library"), "{}", checked.out);
}

#[test]
fn a_themes_hooks_and_sounds_are_tried() {
    let home = Home::new();
    let theme = |keys: &str| home.write("themes/x.lua", format!("return {{ name = 'x', {keys} }}"));
    theme("on_spin = function(board) board:animate(1, function(screen) screen:txet() end) end");
    home.run("check themes")
        .assert_complained(FAILED, "did you mean 'text'");
    theme("sounds = { drop = { file = 'thud.wav' } }");
    home.run("check themes")
        .assert_complained(FAILED, "thud.wav: there is no such file");
    home.write("sounds/thud.wav", "not sound");
    home.run("check themes")
        .assert_complained(FAILED, "thud.wav: it is not a WAV file");
    theme(
        "sounds = { claer = false }, panels = { spare = { figures = { 'PPS' } }, hold = false },
        layout = { solo = { { size = 2, left = { width = 9, 'mode' } } } }",
    );
    let run = home.run("check themes");
    let said = run.out + &run.err;
    assert!(
        said.contains("nothing plays 'claer'; did you mean 'clear'?"),
        "{said}"
    );
    assert!(
        said.contains("no format of the layout has 'spare'"),
        "{said}"
    );
    assert!(
        said.contains("has no 'next'") && !said.contains("has no 'hold'"),
        "{said}"
    );
}
