//! The items of a Lua pattern. `matcher` reads them one at a time as it comes to them, so that,
//! as in Lua, a flaw is an error only if the match gets that far.

use crate::script::sandbox::limits::{Work, is_stopped, work};

/// What is wrong with a pattern, in Lua's words.
pub type Flaw = &'static str;

/// A set of bytes.
#[derive(Clone, Copy)]
pub enum Class<'a> {
    Any,
    Byte(u8),
    /// By the byte after its `%`.
    Named(u8),
    /// By what is between its brackets.
    Set(&'a [u8]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeat {
    Once,
    /// `?`
    AtMostOnce,
    /// `+`
    AtLeastOnce,
    /// `*`
    Most,
    /// `-`
    Fewest,
}

#[derive(Clone, Copy)]
pub enum Item<'a> {
    Run(Class<'a>, Repeat),
    Open,
    Close,
    Position,
    /// The text of an earlier capture, by its digit.
    Again(u8),
    Balanced {
        opener: u8,
        closer: u8,
    },
    Frontier(Class<'a>),
    End,
}

impl<'a> Item<'a> {
    /// Takes the first item from a pattern.
    #[inline]
    pub fn take(pattern: &mut &'a [u8]) -> Result<Option<Self>, Flaw> {
        let (item, length) = match **pattern {
            [] => return Ok(None),
            [b'(', b')', ..] => (Self::Position, 2),
            [b'(', ..] => (Self::Open, 1),
            [b')', ..] => (Self::Close, 1),
            [b'$'] => (Self::End, 1),
            [b'%'] => return Err("malformed pattern (ends with '%')"),
            [b'%', b'b', opener, closer, ..] => (Self::Balanced { opener, closer }, 4),
            [b'%', b'b', ..] => return Err("malformed pattern (missing arguments to '%b')"),
            [b'%', b'f', b'[', ..] => {
                let set = set_within(&pattern[3..])?;
                (Self::Frontier(Class::Set(set)), "%f[]".len() + set.len())
            }
            [b'%', b'f', ..] => return Err("missing '[' after '%f' in pattern"),
            [b'%', digit @ b'0'..=b'9', ..] => (Self::Again(digit), 2),
            [b'%', name, ..] => Self::run(Class::Named(name), pattern, 2),
            [b'[', ..] => {
                let set = set_within(&pattern[1..])?;
                Self::run(Class::Set(set), pattern, "[]".len() + set.len())
            }
            [b'.', ..] => Self::run(Class::Any, pattern, 1),
            [byte, ..] => Self::run(Class::Byte(byte), pattern, 1),
        };
        *pattern = &pattern[length..];
        Ok(Some(item))
    }

    /// The item that starts with this class, and its length.
    #[inline]
    fn run(class: Class<'a>, pattern: &[u8], class_length: usize) -> (Self, usize) {
        let repeat = match pattern.get(class_length) {
            Some(b'?') => Repeat::AtMostOnce,
            Some(b'+') => Repeat::AtLeastOnce,
            Some(b'*') => Repeat::Most,
            Some(b'-') => Repeat::Fewest,
            _ => return (Self::Run(class, Repeat::Once), class_length),
        };
        (Self::Run(class, repeat), class_length + 1)
    }
}

/// What lies before the closing bracket, in the text after an opening one.
fn set_within(text: &[u8]) -> Result<&[u8], Flaw> {
    let first_member = usize::from(text.starts_with(b"^"));
    let mut at = first_member;
    while let Some(&byte) = text.get(at) {
        if byte == b']' && at > first_member {
            work(Work::ByteExamined, at);
            return Ok(&text[..at]);
        }
        at += if byte == b'%' { 2 } else { 1 };
    }
    work(Work::ByteExamined, at);
    Err("malformed pattern (missing ']')")
}

impl Class<'_> {
    #[inline]
    pub fn has(self, byte: u8) -> bool {
        match self {
            Self::Any => true,
            Self::Byte(only) => byte == only,
            Self::Named(name) => is_in_named(name, byte),
            Self::Set(set) => {
                work(Work::ByteDecoded, set.len());
                // A long run through a long set must not outlast the script.
                !is_stopped() && is_in_set(set, byte)
            }
        }
    }
}

fn is_in_named(name: u8, byte: u8) -> bool {
    let is_in = match name.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == name,
    };
    is_in != name.is_ascii_uppercase()
}

fn is_in_set(set: &[u8], byte: u8) -> bool {
    let is_negated = set.starts_with(b"^");
    let mut members = &set[usize::from(is_negated)..];
    loop {
        let (is_member, length) = match *members {
            [] => return is_negated,
            [b'%', name, ..] => (is_in_named(name, byte), 2),
            [low, b'-', high, ..] => ((low..=high).contains(&byte), 3),
            [only, ..] => (byte == only, 1),
        };
        if is_member {
            return !is_negated;
        }
        members = &members[length..];
    }
}
