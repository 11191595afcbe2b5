//! Packs keep to themselves.

use super::*;
use crate::script::Theme;

const MODE: &str = "print(require('tool')) return { name = 'Zig' }";
const ONE: [(&str, &str); 3] = [
    ("packs/one/pack.toml", "name = 'One'"),
    ("packs/one/modes/zig.lua", MODE),
    ("packs/one/scripts/lib/tool.lua", "return 'of one'"),
];
const TWO: [(&str, &str); 2] = [
    ("packs/two/modes/zig.lua", MODE),
    ("packs/two/scripts/lib/tool.lua", "return 'of two'"),
];

fn plan(catalog: &Catalog, mode: &str) -> Plan {
    Plan::new(catalog, mode, "modern").unwrap()
}

#[test]
fn a_packs_mode_has_one_id_whatever_else_is_installed() {
    let (_folder, alone) = catalog_with(&ONE);
    assert_eq!(plan(&alone, "zig").setup.mode, "one/zig");
    assert_eq!(plan(&alone, "One/Zig").setup.mode, "one/zig");

    let (_folder, both) = catalog_with(&[&ONE[..], &TWO].concat());
    assert_eq!(printed(&plan(&both, "one/zig")), ["of one"]);
    assert_eq!(printed(&plan(&both, "two/zig")), ["of two"]);
    assert_eq!(
        both.known_id(Kind::Mode, "zig").unwrap_err().to_string(),
        "more than one mode is called 'zig'; choose from: one/zig, two/zig"
    );
}

#[test]
fn the_players_own_keep_their_ids_unless_a_pack_is_favoured() {
    for own in ["zig", "old/zig"] {
        let file = format!("modes/{own}.lua");
        let (folder, catalog) = catalog_with(&[&ONE[..], &[(&file, "return {}")]].concat());
        assert_eq!(catalog.known_id(Kind::Mode, "zig").unwrap(), own);
        let pack = Pack::open(&folder.path().join("packs/one")).unwrap();
        let favouring = catalog.with_pack(pack);
        assert_eq!(favouring.known_id(Kind::Mode, "zig").unwrap(), "one/zig");
    }
}

#[test]
fn a_pack_replaces_nothing_for_others() {
    let keys = [
        "modes/marathon.lua",
        "scripts/attract.lua",
        "scripts/art/water.lua",
        "scripts/lib/garbage.lua",
        "scripts/rules/modern.lua",
        "themes/default.lua",
    ];
    let files = keys.map(|key| format!("packs/cards/{key}"));
    let files: Vec<_> = files.iter().map(|file| (&**file, "error('x')")).collect();
    let (_folder, catalog) = catalog_with(&files);
    for key in BuiltIns::default().keys() {
        assert_eq!(catalog.read(key).unwrap(), Source::built_in(key), "{key}");
    }
    let plain = Catalog::built_in();
    assert_eq!(
        plan(&catalog, "marathon").setup,
        plan(&plain, "marathon").setup
    );
    assert_eq!(catalog.known_id(Kind::Theme, "default").unwrap(), "default");
    for kind in [Kind::Art, Kind::Library, Kind::Scene] {
        assert_eq!(catalog.ids(kind), plain.ids(kind));
    }
}

#[test]
fn every_way_to_require_gets_the_packs_library_and_the_rule_set_keeps_its_own() {
    let mode = "#!/usr/bin/env lua
        local name = 'garbage'
        local function later() return require('deep.' .. 'down') end
        print(require 'garbage', select(2, pcall(require, name)), later())
        return { name = 'x' }";
    let (_folder, catalog) = catalog_with(&[
        ("packs/p/modes/m.lua", mode),
        ("packs/p/scripts/lib/garbage.lua", "return 'own'"),
        (
            "packs/p/scripts/lib/deep/down.lua",
            "return require('garbage') .. '!'",
        ),
    ]);
    assert_eq!(printed(&plan(&catalog, "m")), ["own  own  own!"]);
}

#[test]
fn a_pack_never_gets_the_players_scripts() {
    let mode = "print(type(require('goal')), (pcall(require, 'mine')))
        return { name = 'x', extends = 'dig' }";
    let (_folder, catalog) = catalog_with(&[
        ("packs/p/modes/dig.lua", mode),
        ("modes/dig.lua", "error('own dig')"),
        ("scripts/lib/goal.lua", "error('own goal')"),
        ("scripts/lib/mine.lua", "return 1"),
    ]);
    assert_eq!(printed(&plan(&catalog, "p/dig")), ["table  false"]);
}

#[test]
fn a_packs_scripts_extend_and_name_each_other_by_their_plain_ids() {
    let (_folder, catalog) = catalog_with(&[
        (
            "packs/p/modes/a.lua",
            "return { name = 'A', extends = 'marathon' }",
        ),
        (
            "packs/p/modes/marathon.lua",
            "print('base') return { name = 'B', only_rules = { 'r' } }",
        ),
        (
            "packs/p/scripts/rules/r.lua",
            "return { name = 'R', extends = 'modern' }",
        ),
        (
            "packs/q/scripts/rules/r.lua",
            "return { name = 'R', extends = 'modern' }",
        ),
        (
            "packs/p/themes/default.lua",
            "return { name = 'T', extends = 'default' }",
        ),
    ]);
    let plan = Plan::preferring(&catalog, "a", "modern").unwrap();
    assert_eq!(plan.setup.rules, "p/r");
    assert_eq!(printed(&plan), ["base"]);
    assert_eq!(Theme::load(&catalog, "p/default").unwrap().look.name, "T");
}

#[test]
fn a_packs_rule_set_with_a_built_in_id_is_for_its_own_modes() {
    let (_folder, catalog) = catalog_with(&[
        ("packs/p/modes/a.lua", "return { name = 'A' }"),
        (
            "packs/p/scripts/rules/modern.lua",
            "return { name = 'R', extends = 'modern' }",
        ),
    ]);
    assert_eq!(plan(&catalog, "a").setup.rules, "p/modern");
    assert_eq!(plan(&catalog, "marathon").setup.rules, "modern");
}

#[test]
fn an_error_has_the_packs_file_and_line() {
    let (_folder, catalog) = catalog_with(&[("packs/p/modes/a.lua", "local a\nerror('no')")]);
    let error = Plan::new(&catalog, "a", "modern").unwrap_err();
    assert_eq!(error.to_string(), "p/modes/a.lua:2: no");
}

#[test]
fn a_folder_and_its_zip_and_a_file_in_it_make_the_same_game() {
    let test = ("packs/one/tests/zig.lua", "return require('tool')");
    let (folder, installed) = catalog_with(&[&ONE[..], &[test]].concat());
    let expected = plan(&installed, "zig").setup;
    let opened = Pack::open(&folder.path().join("packs/one")).unwrap();
    for pack in [Pack::of_zip(&opened.to_zip().unwrap()).unwrap(), opened] {
        assert_eq!(pack.ids(Kind::Mode), ["one/zig"]);
        let tests = pack.tests().unwrap();
        assert_eq!(
            (&*tests[0].name, tests[0].as_written()),
            ("one/tests/zig.lua", test.1)
        );
        let catalog = Catalog::built_in().with_pack(pack);
        assert_eq!(plan(&catalog, "zig").setup, expected);
    }
    let mut catalog = Catalog::built_in();
    let id = catalog.add_file(Kind::Mode, &folder.path().join(ONE[1].0));
    assert_eq!(plan(&catalog, &id).setup, expected);
}
