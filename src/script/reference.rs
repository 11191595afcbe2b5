//! Holds the bindings, the type definitions and the reference together.
//!
//! `scripts/types/moonstack.lua` is the source. `UPDATE_DOCS=1 cargo test reference` writes the reference from it.

use std::collections::BTreeSet;

use super::definition::{self, options, ranking, settings, shapes};
use super::drawing::{paint, screen};
use super::game::{api, referee};
use super::scene;
use super::theme::{self, tile};
use crate::text::names;

const TYPES: &str = include_str!("../../scripts/types/moonstack.lua");
const DEFAULTS: &str = include_str!("definition/defaults.lua");

/// A field's name, type and description.
fn field(line: &str) -> Option<(&str, &str, &str)> {
    let (declaration, description) = line
        .strip_prefix("---@field ")?
        .split_once(" # ")
        .expect("every field is described");
    let (name, kind) = declaration.split_once(' ')?;
    Some((name, kind, description))
}

fn class(line: &str) -> Option<&str> {
    line.strip_prefix("---@class ")?.split(':').next()
}

fn declared(name: &str) -> BTreeSet<&'static str> {
    let lines = TYPES
        .lines()
        .skip_while(|line| class(line) != Some(name))
        .skip(1);
    lines
        .map_while(field)
        .map(|(name, ..)| name.trim_end_matches('?'))
        .collect()
}

fn code(text: &str) -> String {
    format!("`{}`", text.replace('|', "\\|"))
}

fn field_row(class: &str, (name, kind, description): (&str, &str, &str)) -> String {
    let plain = name.trim_end_matches('?');
    let default = DEFAULTS.lines().find_map(|line| {
        line.trim()
            .strip_prefix(plain)?
            .strip_prefix(" = ")?
            .strip_suffix(',')
    });
    let (name, kind) = match (kind.strip_prefix(&format!("fun(self: {class}")), class) {
        (Some(rest), _) => (
            format!("{}:{name}", class.to_lowercase()),
            format!("({}", rest.trim_start_matches(", ")),
        ),
        (None, "Rules") => {
            return format!(
                "| `{plain}` | {} | {} | {description} |\n",
                code(kind),
                code(default.unwrap())
            );
        }
        (None, _) => (name.into(), kind.into()),
    };
    format!("| `{name}` | {} | {description} |\n", code(&kind))
}

fn markdown() -> String {
    let mut page = String::from(
        "<!-- Written from scripts/types/moonstack.lua by `UPDATE_DOCS=1 cargo test reference`. -->\n",
    );
    let (mut current, mut about, mut has_rows) = ("", String::new(), false);
    for line in TYPES.lines().skip(1) {
        if let Some(name) = class(line) {
            page += &format!("### {name}\n\n{}", std::mem::take(&mut about));
            (current, has_rows) = (name, false);
        } else if let Some(field) = field(line) {
            let head = if current == "Rules" {
                "\n| key | type | default | meaning |\n|---|---|---|---|\n"
            } else {
                "\n| key | type | meaning |\n|---|---|---|\n"
            };
            page += if std::mem::replace(&mut has_rows, true) {
                ""
            } else {
                head
            };
            page += &field_row(current, field);
        } else if let Some((name, rest)) = line
            .strip_prefix("---@alias ")
            .and_then(|alias| alias.split_once(' '))
        {
            let (kind, description) = rest.split_once(" # ").unwrap_or((rest, ""));
            page += format!("- **{name}** is `{kind}`. {description}").trim_end();
            page += "\n";
        } else if let Some(words) = line.strip_prefix("---") {
            about += &format!("{words}\n");
        } else {
            page += &format!("{}\n", line.trim_start_matches('-').trim_start());
        }
    }
    page.replace("\n\n\n", "\n\n")
}

#[test]
fn the_type_definitions_name_exactly_what_is_bound() {
    let bound: [(&str, Vec<&str>); 20] = [
        (
            "Script",
            [definition::SHARED_KEYS, &definition::HOOKS].concat(),
        ),
        ("Mode", definition::MODE_KEYS.into()),
        ("Menu", definition::MENU_KEYS.into()),
        ("BlockLook", definition::BLOCK_KEYS.into()),
        ("Option", options::OPTION_KEYS.into()),
        ("Records", ranking::RECORDS_KEYS.into()),
        ("Game", api::game_members()),
        ("Gauge", api::GAUGE_KEYS.into()),
        ("Lock", names(api::LOCK_FIELDS)),
        ("Rules", names(settings::SETTINGS)),
        ("PieceShape", shapes::PIECE_KEYS.into()),
        ("Referee", referee::REFEREE_KEYS.into()),
        ("Match", referee::members()),
        ("Theme", theme::THEME_KEYS.into()),
        ("Tile", tile::TILE_KEYS.into()),
        ("Scene", scene::SCENE_KEYS.into()),
        ("Screen", screen::members()),
        ("Pen", screen::STYLE_KEYS.into()),
        ("Demo", screen::DEMO_KEYS.into()),
        ("Picture", paint::PICTURE_KEYS.into()),
    ];
    for (class, members) in bound {
        assert_eq!(declared(class), members.into_iter().collect(), "{class}");
    }
}

#[test]
fn the_tables_that_scripts_are_handed_have_the_declared_fields() {
    const KEYS: &str = "local function keys(t) local all = {} for k in pairs(t) do all[#all + 1] = k end print(table.concat(all, ' ')) end";
    let expected = |class| declared(class).into_iter().collect::<Vec<_>>().join(" ");
    let mut game = crate::play::testing::scripted(&format!(
        "{KEYS} return {{ name = 'x', on_spawn = function(game, piece) keys(piece) keys(game:placements('T')[1]) end }}"
    ));
    game.step();
    assert_eq!(game.printed(), [expected("Piece"), expected("Placement")]);

    let (_folder, catalog) = crate::play::testing::catalog_with(&[(
        "themes/x.lua",
        &format!("{KEYS} return {{ name = 'x', block_color = keys }}"),
    )]);
    let theme = theme::Theme::load(&catalog, "x").unwrap();
    theme.block_color(theme::BlockFacts::default()).unwrap();
    assert_eq!(theme.printed(), [expected("Block")]);
}

#[test]
fn the_reference_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/lua-reference.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, markdown()).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(
        written == markdown(),
        "run `UPDATE_DOCS=1 cargo test reference`"
    );
}

#[test]
fn the_themes_page_names_every_colour_and_tile() {
    let page = include_str!("../../docs/themes.md");
    for name in names(&paint::Role::NAMED)
        .into_iter()
        .chain(theme::Part::NAMES)
    {
        assert!(page.contains(&format!("`{name}`")), "{name}");
    }
}
