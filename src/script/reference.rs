//! Tests that hold the bindings, the type definitions and the reference together.
//!
//! `scripts/types/moonstack.lua` is the source. `UPDATE_DOCS=1 cargo test reference` writes the
//! reference from it.

use std::collections::BTreeSet;
use std::mem;

use super::definition::{self, options, ranking, settings, shapes, sounds};
use super::drawing::{paint, picture, screen};
use super::game::{api, referee};
use super::scene;
use super::theme::{self, board, design, event, panel, tile};
use crate::play::testing::{catalog_with, scripted};
use crate::text::names;

const TYPES: &str = include_str!("../../scripts/types/moonstack.lua");
const DEFAULTS: &str = include_str!("definition/defaults.lua");
const HEADER: &str =
    "<!-- Written from scripts/types/moonstack.lua by `UPDATE_DOCS=1 cargo test reference`. -->\n";

/// A `---@field` line.
struct Annotation<'a> {
    /// With `?` after it if it can be left out.
    name: &'a str,
    kind: &'a str,
    description: &'a str,
}

impl<'a> Annotation<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let field = line.strip_prefix("---@field ")?;
        let (declaration, description) = field.split_once(" # ").expect("every field is described");
        let (name, kind) = declaration.split_once(' ')?;
        Some(Self {
            name,
            kind,
            description,
        })
    }

    fn plain_name(&self) -> &'a str {
        self.name.trim_end_matches('?')
    }

    fn row(&self, class: &str) -> String {
        let Self {
            name,
            kind,
            description,
        } = self;
        if let Some(rest) = kind.strip_prefix(&format!("fun(self: {class}")) {
            let signature = code(&format!("({}", rest.trim_start_matches(", ")));
            return format!(
                "| `{}:{name}` | {signature} | {description} |\n",
                class.to_lowercase()
            );
        }
        let kind = code(kind);
        if class == "Rules" {
            let name = self.plain_name();
            let default = code(default_of(name));
            return format!("| `{name}` | {kind} | {default} | {description} |\n");
        }
        format!("| `{name}` | {kind} | {description} |\n")
    }
}

fn default_of(setting: &str) -> &'static str {
    let assignment = format!("{setting} = ");
    let value = DEFAULTS
        .lines()
        .find_map(|line| line.trim().strip_prefix(&assignment));
    let value = value.unwrap_or_else(|| panic!("'{setting}' has no default in defaults.lua"));
    value.trim_end_matches(',')
}

fn class_in(line: &str) -> Option<&str> {
    line.strip_prefix("---@class ")?.split(':').next()
}

fn declared(class: &str) -> BTreeSet<&'static str> {
    let lines = TYPES
        .lines()
        .skip_while(|line| class_in(line) != Some(class));
    let fields = lines.skip(1).map_while(Annotation::parse);
    fields.map(|field| field.plain_name()).collect()
}

fn code(text: &str) -> String {
    format!("`{}`", text.replace('|', "\\|"))
}

#[derive(Default)]
struct ReferencePage {
    text: String,
    class: &'static str,
    /// The comment above the next class.
    about: String,
    has_table: bool,
}

impl ReferencePage {
    fn write() -> String {
        let mut page = Self {
            text: HEADER.into(),
            ..Self::default()
        };
        for line in TYPES.lines().skip(1) {
            page.take(line);
        }
        page.text.replace("\n\n\n", "\n\n")
    }

    fn take(&mut self, line: &'static str) {
        if let Some(class) = class_in(line) {
            self.text += &format!("### {class}\n\n{}", mem::take(&mut self.about));
            self.class = class;
            self.has_table = false;
        } else if let Some(field) = Annotation::parse(line) {
            self.open_table();
            self.text += &field.row(self.class);
        } else if let Some(alias) = line.strip_prefix("---@alias ") {
            self.add_alias(alias);
        } else if let Some(words) = line.strip_prefix("---") {
            self.about += &format!("{words}\n");
        } else {
            self.text += &format!("{}\n", line.trim_start_matches('-').trim_start());
        }
    }

    fn open_table(&mut self) {
        if mem::replace(&mut self.has_table, true) {
            return;
        }
        self.text += match self.class {
            "Rules" => "\n| key | type | default | meaning |\n|---|---|---|---|\n",
            _ => "\n| key | type | meaning |\n|---|---|---|\n",
        };
    }

    fn add_alias(&mut self, alias: &str) {
        let (name, rest) = alias.split_once(' ').expect("an alias has a type");
        let (kind, description) = rest.split_once(" # ").unwrap_or((rest, ""));
        self.text += format!("- **{name}** is `{kind}`. {description}").trim_end();
        self.text += "\n";
    }
}

#[test]
fn the_type_definitions_name_exactly_what_is_bound() {
    let bound: [(&str, Vec<&str>); 40] = [
        (
            "Script",
            [definition::SHARED_KEYS, definition::HOOKS].concat(),
        ),
        ("Mode", definition::MODE_KEYS.into()),
        ("Menu", definition::MENU_KEYS.into()),
        ("BlockLook", definition::BLOCK_KEYS.into()),
        ("Option", options::OPTION_KEYS.into()),
        ("Records", ranking::RECORDS_KEYS.into()),
        ("Game", api::game_members()),
        ("Gauge", api::GAUGE_KEYS.into()),
        ("Lock", names(api::LOCK_FIELDS)),
        ("Hint", definition::HINT_KEYS.into()),
        ("Goal", super::game::hints::GOAL_KEYS.into()),
        ("Piece", api::PIECE_FIELDS.into()),
        ("WaitingPiece", api::DEALT_FIELDS.into()),
        ("GameBlock", api::BLOCK_FIELDS.into()),
        ("Joins", api::JOIN_KEYS.into()),
        ("Mark", api::MARK_KEYS.into()),
        ("PanelItem", api::ITEM_KEYS.into()),
        ("Choice", api::CHOICE_KEYS.into()),
        ("Asking", api::ASKING_KEYS.into()),
        ("FumenPage", api::PAGE_FIELDS.into()),
        ("Advice", vec!["letter", "hold", "cells", "spin"]),
        ("GarbageStyle", api::GARBAGE_KEYS.into()),
        ("SpawnPlace", settings::SPAWN_KEYS.into()),
        ("Rules", settings::names()),
        ("PieceShape", shapes::PIECE_KEYS.into()),
        ("Referee", referee::REFEREE_KEYS.into()),
        ("Match", referee::members()),
        ("Theme", [theme::THEME_KEYS, &event::THEME_HOOKS].concat()),
        ("Layout", design::LAYOUT_KEYS.into()),
        ("Format", design::FORMAT_KEYS.into()),
        ("ThemePanel", panel::PANEL_KEYS.into()),
        ("Board", board::members()),
        ("SoundLayer", sounds::SOUND_KEYS.into()),
        ("Envelope", sounds::ENVELOPE_KEYS.into()),
        ("Tile", tile::TILE_KEYS.into()),
        ("Scene", scene::SCENE_KEYS.into()),
        ("Screen", screen::members()),
        ("Pen", screen::PEN_KEYS.into()),
        ("Demo", screen::DEMO_KEYS.into()),
        ("Picture", picture::PICTURE_KEYS.into()),
    ];
    for (class, members) in bound {
        assert_eq!(declared(class), members.into_iter().collect(), "{class}");
    }
}

#[test]
fn the_tables_that_scripts_are_handed_have_the_declared_fields() {
    const PRINT_KEYS: &str = "local function print_keys(t)
        local all = {}
        for key in pairs(t) do all[#all + 1] = key end
        print(table.concat(all, ' '))
    end";
    let expected = |class| Vec::from_iter(declared(class)).join(" ");

    let on_spawn = "function(game, piece) local _ = piece.blocks
      print_keys(piece) print_keys(game:placements('T')[1]) end";
    let mut game = scripted(&format!(
        "{PRINT_KEYS} return {{ name = 'x', on_spawn = {on_spawn} }}"
    ));
    game.step();
    assert_eq!(game.printed(), [expected("Piece"), expected("Placement")]);

    let functions = "block_color = print_keys,
      tiles = { block = function(block) print_keys(block) return {} end },
      on_move = function(_, event) print_keys(event) end,
      scenery = function(_, boards) print_keys(boards[1]) print_keys(boards[1].well) end";
    let theme = format!("{PRINT_KEYS} return {{ name = 'x', {functions} }}");
    let (_folder, catalog) = catalog_with(&[("themes/x.lua", &theme)]);
    let theme = theme::Theme::load(&catalog, "x").unwrap();
    theme.block_color(Default::default()).unwrap();
    let block = super::TileName::Part(super::Part::Block);
    theme.make_tile(block, Default::default()).unwrap();
    let board = theme.new_board().unwrap();
    theme.hear(&Default::default(), &board).unwrap();
    theme.scenery((80, 24), &[Default::default()]).unwrap();
    let classes = ["Block", "TileFacts", "Happening", "BoardPlace", "Area"];
    assert_eq!(theme.printed(), classes.map(expected));
}

#[test]
fn the_reference_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/lua-reference.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, ReferencePage::write()).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(
        written == ReferencePage::write(),
        "run `UPDATE_DOCS=1 cargo test reference`"
    );
}

#[test]
fn the_themes_page_names_every_colour_and_tile() {
    let page = include_str!("../../docs/themes.md");
    for name in [names(&paint::Role::NAMED), names(&super::Part::NAMED)].concat() {
        assert!(page.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn the_sound_page_names_every_sound() {
    let page = include_str!("../../docs/sound.md");
    for name in sounds::SOUND_NAMES {
        assert!(page.contains(&format!("`{name}`")), "{name}");
    }
}
