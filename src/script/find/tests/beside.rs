//! Scripts that are given by their paths or lie in subfolders, and what is beside them.

use super::*;
use crate::script::Theme;

const MODE: &str = "print(require('tool')) return { name = 'Zig' }";

/// The first file is the mode. None is in the player's folder.
fn plan_by_path(files: &[(&str, &str)]) -> Plan {
    let (folder, _) = catalog_with(files);
    let mut catalog = Catalog::built_in();
    let id = catalog.add_file(Kind::Mode, &folder.path().join(files[0].0));
    Plan::preferring(&catalog, &id, "modern").unwrap()
}

#[test]
fn a_library_is_found_wherever_people_put_it() {
    for (mode, libraries) in [
        ("zig.lua", ""),
        ("zig.lua", "lib/"),
        ("zig.lua", "scripts/lib/"),
        ("modes/zig.lua", "lib/"),
        ("modes/zig.lua", "scripts/lib/"),
        ("modes/new/zig.lua", "scripts/lib/"),
    ] {
        let plan = plan_by_path(&[
            (mode, MODE),
            (
                &format!("{libraries}Tool.lua"),
                "return require('a.' .. 'b')",
            ),
            (&format!("{libraries}a/b.lua"), "return 'found'"),
        ]);
        assert_eq!(printed(&plan), ["found"], "{mode} and {libraries}");
        assert_eq!(plan.setup.mode, "zig");
    }
}

#[test]
fn a_library_in_lib_comes_before_the_built_in_one_but_only_for_that_script() {
    let mode = (
        "zig.lua",
        "print(type(require('garbage'))) return { name = 'x' }",
    );
    let filed = plan_by_path(&[mode, ("lib/garbage.lua", "return 'own'")]);
    assert_eq!(printed(&filed), ["string"]);
    let loose = plan_by_path(&[mode, ("garbage.lua", "return 'perhaps a mode'")]);
    assert_eq!(printed(&loose), ["table"]);
}

#[test]
fn a_copy_of_the_built_in_scripts_stays_ranked() {
    let keys = ["modes/dig.lua", "scripts/lib/goal.lua"];
    let texts = keys.map(|key| Source::built_in(key).unwrap().text);
    let plan = plan_by_path(&[(keys[0], &texts[0]), (keys[1], &texts[1])]);
    assert!(!plan.setup.provenance.is_edited);
}

#[test]
fn strangers_in_the_folder_stay_out_of_the_bundle() {
    let mode = "local name = 'goal' require(name) return { name = 'x' }";
    let plan = plan_by_path(&[("zig.lua", mode), ("diary.lua", "-- private")]);
    let mut scripts = plan.setup.bundle.iter();
    assert!(scripts.all(|(key, _)| !key.contains("diary")));
}

#[test]
fn parents_and_rule_sets_are_found_too() {
    let plan = plan_by_path(&[
        (
            "modes/a.lua",
            "return { name = 'A', extends = 'zig', only_rules = { 'r' } }",
        ),
        ("modes/zig.lua", MODE),
        ("modes/tool.lua", "return 'of the mode'"),
        (
            "scripts/rules/r.lua",
            &MODE.replace(" }", ", extends = 'modern' }"),
        ),
        ("scripts/rules/tool.lua", "return 'of the rule set'"),
    ]);
    assert_eq!(printed(&plan), ["of the rule set", "of the mode"]);
}

#[test]
fn a_theme_has_its_parent_and_library_beside_it() {
    let (folder, _) = catalog_with(&[
        ("a.lua", "return { name = require('tool'), extends = 'b' }"),
        ("b.lua", "return { name = 'B' }"),
        ("tool.lua", "return 'Found'"),
    ]);
    let mut catalog = Catalog::built_in();
    let id = catalog.add_file(Kind::Theme, &folder.path().join("a.lua"));
    assert_eq!(Theme::load(&catalog, &id).unwrap().look.name, "Found");
}

#[test]
fn scripts_in_subfolders_are_listed_but_not_their_libraries() {
    let (_folder, catalog) = catalog_with(&[
        ("modes/new/zig.lua", MODE),
        ("modes/new/tool.lua", "return 'found'"),
        ("modes/lib/unused.lua", "return 1"),
        (
            "modes/old/marathon.lua",
            "return { name = 'Old', extends = 'zig' }",
        ),
        ("themes/dark/night.lua", "return { name = 'Night' }"),
        ("scripts/rules/old/r.lua", "return { name = 'R' }"),
    ]);
    let in_subfolders = |kind| {
        let ids = catalog.ids(kind).into_iter();
        ids.filter(|id| id.contains('/')).collect::<Vec<_>>()
    };
    assert_eq!(in_subfolders(Kind::Mode), ["new/zig", "old/marathon"]);
    assert_eq!(in_subfolders(Kind::Theme), ["dark/night"]);
    assert_eq!(in_subfolders(Kind::Rules), ["old/r"]);
    for mode in ["zig", "new/zig", "old/marathon"] {
        let id = catalog.clone().resolve(Kind::Mode, mode).unwrap();
        assert_eq!(
            printed(&Plan::new(&catalog, &id, "modern").unwrap()),
            ["found"]
        );
    }
    assert_eq!(
        catalog.known_id(Kind::Mode, "marathon").unwrap(),
        "marathon"
    );
}
