//! Reads a whole pattern into items, for `matcher`. Unlike Lua it refuses a flaw wherever it is.
//! `strings` has each pattern read anew for each call, and pays for that.

use mlua::Result;

use crate::script::sandbox::limits::charge;
use crate::script::sandbox::values::fail;

const MAX_CAPTURES: usize = 32;
/// What one byte of a pattern costs, in instructions.
const PLAIN_BYTE_COST: usize = 8;
const BYTE_COST: usize = 24;

/// A set of bytes.
#[derive(Clone, Copy, Default)]
pub struct ByteSet {
    bits: [u64; 4],
}

impl ByteSet {
    const EVERY_BYTE: Self = Self {
        bits: [u64::MAX; 4],
    };

    fn of(test: impl Fn(u8) -> bool) -> Self {
        let mut set = Self::default();
        for byte in (0..=u8::MAX).filter(|&byte| test(byte)) {
            set.add(byte);
        }
        set
    }

    fn single(byte: u8) -> Self {
        let mut set = Self::default();
        set.add(byte);
        set
    }

    /// What `%` and this byte stand for.
    fn escaped(name: u8) -> Self {
        let test: fn(&u8) -> bool = match name.to_ascii_lowercase() {
            b'a' => u8::is_ascii_alphabetic,
            b'c' => u8::is_ascii_control,
            b'd' => u8::is_ascii_digit,
            b'g' => u8::is_ascii_graphic,
            b'l' => u8::is_ascii_lowercase,
            b'p' => u8::is_ascii_punctuation,
            b's' => |byte| matches!(byte, b' ' | b'\t'..=b'\r'),
            b'u' => u8::is_ascii_uppercase,
            b'w' => u8::is_ascii_alphanumeric,
            b'x' => u8::is_ascii_hexdigit,
            _ => return Self::single(name),
        };
        Self::of(|byte| test(&byte) != name.is_ascii_uppercase())
    }

    fn add(&mut self, byte: u8) {
        self.bits[usize::from(byte / 64)] |= 1 << (byte % 64);
    }

    fn add_all(&mut self, other: Self) {
        for (own, more) in self.bits.iter_mut().zip(other.bits) {
            *own |= more;
        }
    }

    pub fn has(&self, byte: u8) -> bool {
        self.bits[usize::from(byte / 64)] >> (byte % 64) & 1 == 1
    }
}

/// From `min` to `max` bytes of a set, as many as possible or as few.
pub struct Run {
    pub set: ByteSet,
    pub min: usize,
    pub max: usize,
    pub is_lazy: bool,
}

/// Captures go by their index.
pub enum Element {
    One(ByteSet),
    Run(Run),
    Open(usize),
    Close(usize),
    Position(usize),
    Again(usize),
    Balanced { opener: u8, closer: u8 },
    Frontier(ByteSet),
    End,
}

#[derive(Default)]
pub struct Pattern {
    pub elements: Vec<Element>,
    pub captures: usize,
    pub is_anchored: bool,
    /// The captures that have not been closed so far.
    open: Vec<usize>,
}

impl Pattern {
    /// A pattern in which no byte is special.
    pub fn plain(text: &[u8]) -> Result<Self> {
        charge(text.len() * PLAIN_BYTE_COST)?;
        let element = |&byte| Element::One(ByteSet::single(byte));
        Ok(Self {
            elements: text.iter().map(element).collect(),
            ..Self::default()
        })
    }

    pub fn parse(text: &[u8]) -> Result<Self> {
        let Some(rest) = text.strip_prefix(b"^") else {
            return Self::parse_unanchored(text);
        };
        charge(BYTE_COST)?;
        Ok(Self {
            is_anchored: true,
            ..Self::parse_unanchored(rest)?
        })
    }

    pub fn parse_unanchored(mut text: &[u8]) -> Result<Self> {
        charge(text.len() * BYTE_COST)?;
        let mut pattern = Self::default();
        while !text.is_empty() {
            let (element, rest) = pattern.parse_element(text)?;
            pattern.elements.push(element);
            text = rest;
        }
        if !pattern.open.is_empty() {
            return fail("malformed pattern: a capture is not closed");
        }
        if pattern.captures > MAX_CAPTURES {
            return fail("too many captures in the pattern");
        }
        Ok(pattern)
    }

    /// The first element, and the rest of the text.
    fn parse_element<'a>(&mut self, text: &'a [u8]) -> Result<(Element, &'a [u8])> {
        let index = self.captures;
        self.captures += usize::from(text[0] == b'(');
        match *text {
            [b'(', b')', ref rest @ ..] => Ok((Element::Position(index), rest)),
            [b'(', ref rest @ ..] => {
                self.open.push(index);
                Ok((Element::Open(index), rest))
            }
            [b')', ref rest @ ..] => match self.open.pop() {
                Some(open) => Ok((Element::Close(open), rest)),
                None => fail("malformed pattern: a stray ')'"),
            },
            [b'$'] => Ok((Element::End, &[])),
            [b'%', b'b', opener, closer, ref rest @ ..] => {
                Ok((Element::Balanced { opener, closer }, rest))
            }
            [b'%', b'f', b'[', ref rest @ ..] => {
                parse_set(rest).map(|(set, rest)| (Element::Frontier(set), rest))
            }
            [b'%', b'b' | b'f', ..] | [b'%'] => fail("malformed pattern: it stops short after '%'"),
            [b'%', digit @ b'0'..=b'9', ref rest @ ..] => {
                match usize::from(digit - b'0').checked_sub(1) {
                    Some(at) if at < index && !self.open.contains(&at) => {
                        Ok((Element::Again(at), rest))
                    }
                    _ => fail("malformed pattern: no such capture"),
                }
            }
            _ => parse_run(text),
        }
    }
}

fn parse_run(text: &[u8]) -> Result<(Element, &[u8])> {
    let (set, rest) = match text {
        [b'.', rest @ ..] => (ByteSet::EVERY_BYTE, rest),
        [b'%', name, rest @ ..] => (ByteSet::escaped(*name), rest),
        [b'[', rest @ ..] => parse_set(rest)?,
        _ => (ByteSet::single(text[0]), &text[1..]),
    };
    let [sign @ (b'*' | b'-' | b'+' | b'?'), after @ ..] = rest else {
        return Ok((Element::One(set), rest));
    };
    let run = Run {
        set,
        min: usize::from(*sign == b'+'),
        max: if *sign == b'?' { 1 } else { usize::MAX },
        is_lazy: *sign == b'-',
    };
    Ok((Element::Run(run), after))
}

/// Reads what follows a `[`.
fn parse_set(text: &[u8]) -> Result<(ByteSet, &[u8])> {
    let is_negated = text.starts_with(b"^");
    let members = &text[usize::from(is_negated)..];
    let mut set = ByteSet::default();
    let mut rest = members;
    loop {
        let (part, after) = match rest {
            [b']', after @ ..] if rest.len() < members.len() => {
                return Ok((ByteSet::of(|byte| set.has(byte) != is_negated), after));
            }
            [b'%', name, after @ ..] => (ByteSet::escaped(*name), after),
            [low, b'-', high, after @ ..] if *high != b']' => {
                (ByteSet::of(|byte| (*low..=*high).contains(&byte)), after)
            }
            [byte, after @ ..] => (ByteSet::single(*byte), after),
            [] => return fail("malformed pattern: a ']' is missing"),
        };
        set.add_all(part);
        rest = after;
    }
}
