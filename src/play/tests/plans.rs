//! Choosing what to play, where the player has not said everything.

use std::collections::HashSet;

use super::*;
use crate::error::{ErrorKind, Result};

/// The rule set that a mode with this declaration gets, when `wanted` is preferred.
fn rules_for(declaration: &str, wanted: &str) -> Result<String> {
    let mode = format!("return {{ name = 'x', {declaration} }}");
    let (_folder, catalog) = catalog_with(&[
        ("modes/x.lua", &mode),
        ("scripts/rules/broken.lua", "error('oops')"),
    ]);
    Ok(Plan::preferring(&catalog, "x", wanted)?.setup.rules)
}

#[test]
fn a_rule_set_that_is_gone_or_does_not_fit_gives_way_to_the_usual_one_or_the_first() {
    let only_two = "only_rules = { 'console', 'brisk' }";
    assert_eq!(rules_for("", "classic").unwrap(), "classic");
    assert_eq!(rules_for("", "gone").unwrap(), DEFAULT_RULES);
    assert_eq!(rules_for(only_two, "classic").unwrap(), "brisk");
}

#[test]
fn a_rule_set_that_is_broken_is_reported() {
    let error = rules_for("", "broken").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Script);
}

/// Not seeded, by its nature. By chance it fails less than once in 10^100 runs.
#[test]
fn fresh_seeds_differ_and_are_short_enough_to_note_down() {
    let seeds: HashSet<u64> = (0..100).map(|_| fresh_seed()).collect();
    assert!(seeds.len() > 50);
    assert!(seeds.iter().all(|seed| seed.to_string().len() <= 9));
}

#[test]
fn a_mode_that_extends_a_battle_has_sudden_death_only_if_it_asks() {
    let minutes = |plan: Plan| plan.setup.options["sudden_death"].to_string();
    let extending =
        |rest: &str| scripted_plan(&format!("return {{ name = 'x', {rest} }}")).unwrap();
    assert_eq!(minutes(plan_of("versus", "modern")), "3");
    assert_eq!(minutes(plan_of("teams", "modern")), "3");
    assert_eq!(minutes(extending("extends = 'versus'")), "off");
    assert_eq!(minutes(extending("extends = 'teams'")), "off");
    let asking = "extends = 'versus', options = { require('sudden-death').OPTION }";
    assert_eq!(minutes(extending(asking)), "3");
}

#[test]
fn an_inherited_default_has_to_be_one_of_the_values() {
    let mode = "return { name = 'x',
      options = { { id = 'a', min = 1, max = 2, inherited_default = 3 } } }";
    let why = scripted_plan(mode).err().unwrap().to_string();
    assert!(
        why.contains("inherited_default: option 'a' cannot be '3'"),
        "{why}"
    );
}
