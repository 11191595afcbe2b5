//! What a theme is told has happened in a game.

use mlua::{IntoLua, Lua, Result, Table};

use crate::engine::{Offset, Spin};
use crate::script::sandbox::objects::record;

/// In the order of [`Happening`].
pub const THEME_HOOKS: [&str; 16] = [
    "on_move",
    "on_turn",
    "on_hold",
    "on_drop",
    "on_lock",
    "on_clear",
    "on_pop",
    "on_spin",
    "on_combo",
    "on_attack",
    "on_incoming",
    "on_rise",
    "on_danger",
    "on_level",
    "on_say",
    "on_end",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Happening {
    #[default]
    Move,
    Turn,
    Hold,
    Drop,
    Lock,
    Clear,
    Pop,
    Spin,
    Combo,
    Attack,
    Incoming,
    Rise,
    Danger,
    Level,
    Say,
    End,
}

impl Happening {
    pub const ALL: [Self; THEME_HOOKS.len()] = [
        Self::Move,
        Self::Turn,
        Self::Hold,
        Self::Drop,
        Self::Lock,
        Self::Clear,
        Self::Pop,
        Self::Spin,
        Self::Combo,
        Self::Attack,
        Self::Incoming,
        Self::Rise,
        Self::Danger,
        Self::Level,
        Self::Say,
        Self::End,
    ];
}

/// `scripts/types/moonstack.lua` says what each field means for each happening.
#[derive(Clone, Debug, Default)]
pub struct ThemeEvent {
    pub what: Happening,
    pub letter: Option<u8>,
    pub cells: Vec<Offset>,
    pub rows: Vec<usize>,
    pub count: i64,
    pub seconds: f64,
    pub spin: Spin,
    pub is_kicked: bool,
    pub is_back_to_back: bool,
    pub is_all_clear: bool,
    pub has_won: bool,
    pub text: String,
}

impl ThemeEvent {
    pub fn new(what: Happening, count: impl Into<i64>) -> Self {
        Self {
            what,
            count: count.into(),
            ..Self::default()
        }
    }

    pub(super) fn to_table(&self, lua: &Lua) -> Result<Table> {
        let cells = Vec::from_iter(self.cells.iter().map(|&(x, y)| [x + 1, y + 1]));
        let rows = Vec::from_iter(self.rows.iter().map(|row| row + 1));
        // Always a letter, so that it can serve as a paint.
        let letter = char::from(self.letter.unwrap_or(crate::engine::GARBAGE));
        let fields = [
            ("letter", letter.into_lua(lua)?),
            ("cells", cells.into_lua(lua)?),
            ("rows", rows.into_lua(lua)?),
            ("count", self.count.into_lua(lua)?),
            ("seconds", self.seconds.into_lua(lua)?),
            ("spin", self.spin.name().into_lua(lua)?),
            ("kicked", self.is_kicked.into_lua(lua)?),
            ("back_to_back", self.is_back_to_back.into_lua(lua)?),
            ("all_clear", self.is_all_clear.into_lua(lua)?),
            ("won", self.has_won.into_lua(lua)?),
            ("text", self.text.as_str().into_lua(lua)?),
        ];
        record(lua, fields)
    }
}
