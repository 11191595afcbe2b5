//! Lua's patterns, matched in steps that are paid for: the C matcher can backtrack for years unseen.

use std::ops::Range;

use mlua::Result;

use super::limits::charge;
use super::values::fail;

const MAX_CAPTURES: usize = 32;
const MAX_DEPTH: usize = 200;

/// A set of bytes.
#[derive(Clone, Copy, Default)]
struct Class([u64; 4]);

impl Class {
    fn of(test: impl Fn(u8) -> bool) -> Self {
        let mut class = Self::default();
        (0..=255)
            .filter(|&byte| test(byte))
            .for_each(|byte| class.add(byte));
        class
    }

    fn single(byte: u8) -> Self {
        let mut class = Self::default();
        class.add(byte);
        class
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
            b's' => |byte| matches!(byte, b' ' | 9..=13),
            b'u' => u8::is_ascii_uppercase,
            b'w' => u8::is_ascii_alphanumeric,
            b'x' => u8::is_ascii_hexdigit,
            _ => return Self::single(name),
        };
        Self::of(|byte| test(&byte) != name.is_ascii_uppercase())
    }

    fn add(&mut self, byte: u8) {
        self.0[usize::from(byte / 64)] |= 1 << (byte % 64);
    }

    fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] >> (byte % 64) & 1 == 1
    }
}

enum Item {
    /// From `min` to `max` bytes of a class, as many as possible or as few.
    Run {
        class: Class,
        min: usize,
        max: usize,
        lazy: bool,
    },
    Open(usize),
    Close(usize),
    Position(usize),
    Again(usize),
    Balanced(u8, u8),
    Frontier(Class),
    End,
}

#[derive(Clone)]
pub enum Capture {
    Text(Range<usize>),
    Position(usize),
}

pub struct Match {
    pub whole: Range<usize>,
    pub captures: Vec<Capture>,
}

pub struct Pattern {
    items: Vec<Item>,
    captures: usize,
    pub anchored: bool,
}

impl Pattern {
    /// A pattern in which no byte is special.
    pub fn plain(text: &[u8]) -> Result<Self> {
        charge(text.len() * 8)?;
        let item = |&byte| Item::Run {
            class: Class::single(byte),
            min: 1,
            max: 1,
            lazy: false,
        };
        Ok(Self {
            items: text.iter().map(item).collect(),
            captures: 0,
            anchored: false,
        })
    }

    pub fn parse(text: &[u8], may_anchor: bool) -> Result<Self> {
        charge(text.len() * 24)?;
        let anchored = may_anchor && text.starts_with(b"^");
        let mut pattern = Self {
            items: Vec::new(),
            captures: 0,
            anchored,
        };
        let (mut rest, mut open) = (&text[usize::from(anchored)..], Vec::new());
        while !rest.is_empty() {
            let item;
            (item, rest) = pattern.parse_item(rest, &mut open)?;
            pattern.items.push(item);
        }
        match (open.len(), pattern.captures) {
            (0, ..=MAX_CAPTURES) => Ok(pattern),
            (0, _) => fail("too many captures in the pattern"),
            _ => fail("malformed pattern: a capture is not closed"),
        }
    }

    fn parse_item<'a>(
        &mut self,
        text: &'a [u8],
        open: &mut Vec<usize>,
    ) -> Result<(Item, &'a [u8])> {
        let index = self.captures;
        self.captures += usize::from(text[0] == b'(');
        Ok(match text {
            [b'(', b')', rest @ ..] => (Item::Position(index), rest),
            [b'(', rest @ ..] => {
                open.push(index);
                (Item::Open(index), rest)
            }
            [b')', rest @ ..] => (
                open.pop().map_or_else(
                    || fail("malformed pattern: a stray ')'"),
                    |at| Ok(Item::Close(at)),
                )?,
                rest,
            ),
            [b'$'] => (Item::End, &[]),
            [b'%', b'b', opener, closer, rest @ ..] => (Item::Balanced(*opener, *closer), rest),
            [b'%', b'f', b'[', rest @ ..] => {
                parse_set(rest).map(|(class, rest)| (Item::Frontier(class), rest))?
            }
            [b'%', b'b' | b'f', ..] | [b'%'] => {
                return fail("malformed pattern: it stops short after '%'");
            }
            [b'%', digit @ b'0'..=b'9', rest @ ..] => {
                match usize::from(digit - b'0').checked_sub(1) {
                    Some(at) if at < index && !open.contains(&at) => (Item::Again(at), rest),
                    _ => return fail("malformed pattern: no such capture"),
                }
            }
            _ => parse_run(text)?,
        })
    }

    /// The first match that starts at `from` or, unless anchored, later, and does not end at `not_at`.
    pub fn find(&self, text: &[u8], from: usize, not_at: Option<usize>) -> Result<Option<Match>> {
        let mut captures = vec![Capture::Position(0); self.captures];
        for start in (from..=text.len()).take(if self.anchored { 1 } else { usize::MAX }) {
            let mut attempt = Attempt {
                text,
                captures: &mut captures,
            };
            if let Some(end) = attempt
                .run(&self.items, start, 0)?
                .filter(|&end| Some(end) != not_at)
            {
                return Ok(Some(Match {
                    whole: start..end,
                    captures,
                }));
            }
        }
        Ok(None)
    }
}

fn parse_run(text: &[u8]) -> Result<(Item, &[u8])> {
    let (class, rest) = match text {
        [b'.', rest @ ..] => (Class([u64::MAX; 4]), rest),
        [b'%', name, rest @ ..] => (Class::escaped(*name), rest),
        [b'[', rest @ ..] => parse_set(rest)?,
        _ => (Class::single(text[0]), &text[1..]),
    };
    let (min, max) = match rest.first() {
        Some(b'*' | b'-') => (0, usize::MAX),
        Some(b'+') => (1, usize::MAX),
        Some(b'?') => (0, 1),
        _ => {
            return Ok((
                Item::Run {
                    class,
                    min: 1,
                    max: 1,
                    lazy: false,
                },
                rest,
            ));
        }
    };
    Ok((
        Item::Run {
            class,
            min,
            max,
            lazy: rest[0] == b'-',
        },
        &rest[1..],
    ))
}

/// Reads what follows a `[`.
fn parse_set(text: &[u8]) -> Result<(Class, &[u8])> {
    let negated = text.starts_with(b"^");
    let (mut set, mut rest, mut is_first) = (Class::default(), &text[usize::from(negated)..], true);
    loop {
        let part;
        (part, rest) = match rest {
            [b']', after @ ..] if !is_first => {
                return Ok((Class::of(|byte| set.has(byte) != negated), after));
            }
            [b'%', name, after @ ..] => (Class::escaped(*name), after),
            [low, b'-', high, after @ ..] if *high != b']' => {
                (Class::of(|byte| (*low..=*high).contains(&byte)), after)
            }
            [byte, after @ ..] => (Class::single(*byte), after),
            [] => return fail("malformed pattern: a ']' is missing"),
        };
        set = Class(std::array::from_fn(|word| set.0[word] | part.0[word]));
        is_first = false;
    }
}

struct Attempt<'a> {
    text: &'a [u8],
    captures: &'a mut [Capture],
}

impl Attempt<'_> {
    /// Where the items stop matching, if they match from `at`.
    fn run(&mut self, items: &[Item], mut at: usize, depth: usize) -> Result<Option<usize>> {
        if depth > MAX_DEPTH {
            return fail("the pattern is too complex");
        }
        for (index, item) in items.iter().enumerate() {
            charge(1)?;
            if let Item::Run {
                class,
                min,
                max,
                lazy,
            } = item
                && min != max
            {
                return self.try_lengths(class, *min..*max, *lazy, at, |this, at| {
                    this.run(&items[index + 1..], at, depth + 1)
                });
            }
            let Some(next) = self.advance(item, at)? else {
                return Ok(None);
            };
            at = next;
        }
        Ok(Some(at))
    }

    /// `limits` holds the least and the greatest length.
    fn try_lengths(
        &mut self,
        class: &Class,
        limits: Range<usize>,
        lazy: bool,
        at: usize,
        rest: impl Fn(&mut Self, usize) -> Result<Option<usize>>,
    ) -> Result<Option<usize>> {
        let text = self.text;
        let mut fitting = text[at..]
            .iter()
            .take(limits.end)
            .take_while(|&&byte| class.has(byte));
        let mut length = if lazy { 0 } else { fitting.by_ref().count() };
        charge(length / 4)?;
        while length >= limits.start {
            if let Some(end) = rest(self, at + length)? {
                return Ok(Some(end));
            }
            length = match lazy {
                true if fitting.next().is_some() => length + 1,
                false if length > 0 => length - 1,
                _ => break,
            };
        }
        Ok(None)
    }

    /// Matches an item that leaves no choice.
    fn advance(&mut self, item: &Item, at: usize) -> Result<Option<usize>> {
        let byte = |at: usize| self.text.get(at).copied();
        Ok(match *item {
            Item::Run { class, .. } => byte(at).filter(|&byte| class.has(byte)).map(|_| at + 1),
            Item::End => (at == self.text.len()).then_some(at),
            Item::Frontier(class) => {
                let before = at.checked_sub(1).and_then(byte).unwrap_or(0);
                (!class.has(before) && class.has(byte(at).unwrap_or(0))).then_some(at)
            }
            Item::Balanced(opener, closer) => self.balanced(opener, closer, at)?,
            Item::Again(index) => match &self.captures[index] {
                Capture::Text(range) => {
                    charge(range.len() / 16)?;
                    self.text[at..]
                        .starts_with(&self.text[range.clone()])
                        .then(|| at + range.len())
                }
                Capture::Position(_) => None,
            },
            Item::Open(index) | Item::Close(index) | Item::Position(index) => {
                self.captures[index] = match (item, &self.captures[index]) {
                    (Item::Close(_), Capture::Text(range)) => Capture::Text(range.start..at),
                    (Item::Open(_), _) => Capture::Text(at..at),
                    _ => Capture::Position(at),
                };
                Some(at)
            }
        })
    }

    fn balanced(&self, opener: u8, closer: u8, at: usize) -> Result<Option<usize>> {
        if self.text.get(at) != Some(&opener) {
            return Ok(None);
        }
        let mut depth = 1;
        let length = self.text[at + 1..].iter().position(|&byte| {
            depth += if byte == closer {
                -1
            } else {
                i32::from(byte == opener)
            };
            depth == 0
        });
        charge(length.unwrap_or(self.text.len() - at) / 4)?;
        Ok(length.map(|length| at + length + 2))
    }
}
