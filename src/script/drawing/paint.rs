//! Colours by name. Scripts are read into a [`Paint`], and the interface's skin says what colour
//! that is under the theme in use.

use mlua::Value;

use crate::engine::{GARBAGE, SOLID};
use crate::script::sandbox::values;
use crate::term::Color;
use crate::text;

/// What a theme's colour is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Background,
    Text,
    Label,
    Faint,
    Accent,
    Key,
    Selected,
    Frame,
    Well,
    Grid,
    Attack,
    Danger,
    Good,
    Flash,
}

impl Role {
    pub const NAMED: [(&str, Self); 14] = [
        ("background", Self::Background),
        ("text", Self::Text),
        ("label", Self::Label),
        ("faint", Self::Faint),
        ("accent", Self::Accent),
        ("key", Self::Key),
        ("selected", Self::Selected),
        ("frame", Self::Frame),
        ("well", Self::Well),
        ("grid", Self::Grid),
        ("attack", Self::Attack),
        ("danger", Self::Danger),
        ("good", Self::Good),
        ("flash", Self::Flash),
    ];
}

/// A colour that may depend on the theme, or on the block being drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Fixed(Color),
    Role(Role),
    /// That of the block with this letter.
    Block(u8),
    /// That of the block being drawn, and below it its shades.
    Own,
    Light,
    Dark,
    /// The block's colour, faded into the well's.
    Dim,
    /// The well's colour, a little nearer to the text's.
    Tint,
}

impl Paint {
    pub fn read(value: &Value) -> mlua::Result<Self> {
        // A lone `#` is the letter of a solid block.
        let is_color =
            |text: &String| text == "terminal" || text.len() > 1 && text.starts_with('#');
        let Some(name) = values::string(value, 40)
            .ok()
            .filter(|text| !is_color(text))
        else {
            return values::color(value).map(Self::Fixed);
        };
        match name.as_str() {
            "self" => Ok(Self::Own),
            "light" => Ok(Self::Light),
            "dark" => Ok(Self::Dark),
            "dim" => Ok(Self::Dim),
            "tint" => Ok(Self::Tint),
            name => values::checked(Self::themed(name)),
        }
    }

    /// What a key of a theme's `colors` stands for.
    pub fn themed(name: &str) -> Result<Self, String> {
        if let &[letter] = name.as_bytes() {
            return Ok(Self::Block(letter));
        }
        let mut named = Role::NAMED
            .map(|(name, role)| (name, Self::Role(role)))
            .to_vec();
        named.push(("garbage", Self::Block(GARBAGE)));
        named.push(("solid", Self::Block(SOLID)));
        match named.iter().find(|&&(known, _)| known == name) {
            Some(&(_, paint)) => Ok(paint),
            None => Err(text::unknown("colour", name, &text::names(&named))),
        }
    }
}
