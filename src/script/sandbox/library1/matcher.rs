//! Matches a [`Pattern`] in steps that are paid for. `strings` calls [`search`].

use std::ops::Range;

use mlua::Result;

use super::pattern::{Element, Pattern, Run};
use crate::script::sandbox::limits::charge;
use crate::script::sandbox::values::fail;

const MAX_RUNS: usize = 200;
/// One instruction pays for this many bytes.
const BYTES_SCANNED: usize = 4;
const BYTES_REPEATED: usize = 16;

#[derive(Clone)]
pub enum Captured {
    Text(Range<usize>),
    Position(usize),
}

pub struct Found {
    pub whole: Range<usize>,
    pub captures: Vec<Captured>,
}

/// The first match from `from` on that does not end where the one before it did.
pub fn search(
    pattern: &Pattern,
    text: &[u8],
    from: usize,
    last_end: Option<usize>,
) -> Result<Option<Found>> {
    let captures = vec![Captured::Position(0); pattern.captures];
    let mut attempt = Attempt { text, captures };
    for start in from..=text.len() {
        if let Some(end) = attempt.run(&pattern.elements, start, 0)?
            && Some(end) != last_end
        {
            let whole = start..end;
            let captures = attempt.captures;
            return Ok(Some(Found { whole, captures }));
        }
        if pattern.is_anchored {
            break;
        }
    }
    Ok(None)
}

struct Attempt<'a> {
    text: &'a [u8],
    captures: Vec<Captured>,
}

impl Attempt<'_> {
    /// Where the elements stop matching, if they match from `at`.
    fn run(&mut self, elements: &[Element], mut at: usize, depth: usize) -> Result<Option<usize>> {
        if depth > MAX_RUNS {
            return fail("the pattern is too complex");
        }
        for (index, element) in elements.iter().enumerate() {
            charge(1)?;
            let byte = self.text.get(at).copied();
            let next = match *element {
                Element::Run(ref run) => {
                    return self.try_lengths(run, &elements[index + 1..], at, depth);
                }
                Element::One(set) => byte.filter(|&byte| set.has(byte)).map(|_| at + 1),
                Element::End => byte.is_none().then_some(at),
                Element::Frontier(set) => {
                    let before = self.text[..at].last().copied().unwrap_or(0);
                    (!set.has(before) && set.has(byte.unwrap_or(0))).then_some(at)
                }
                Element::Balanced { opener, closer } => self.balanced(opener, closer, at)?,
                Element::Again(index) => self.again(index, at)?,
                Element::Open(index) | Element::Close(index) | Element::Position(index) => {
                    self.capture(element, index, at);
                    Some(at)
                }
            };
            let Some(next) = next else { return Ok(None) };
            at = next;
        }
        Ok(Some(at))
    }

    fn try_lengths(
        &mut self,
        run: &Run,
        rest: &[Element],
        at: usize,
        depth: usize,
    ) -> Result<Option<usize>> {
        let available = self.text[at..].iter().take(run.max);
        let mut fitting = available.take_while(|&&byte| run.set.has(byte));
        let mut length = if run.is_lazy {
            0
        } else {
            fitting.by_ref().count()
        };
        charge(length / BYTES_SCANNED)?;
        while length >= run.min {
            if let Some(end) = self.run(rest, at + length, depth + 1)? {
                return Ok(Some(end));
            }
            if run.is_lazy && fitting.next().is_some() {
                length += 1;
            } else if !run.is_lazy && length > 0 {
                length -= 1;
            } else {
                break;
            }
        }
        Ok(None)
    }

    fn capture(&mut self, element: &Element, index: usize, at: usize) {
        self.captures[index] = match (element, &self.captures[index]) {
            (Element::Close(_), Captured::Text(range)) => Captured::Text(range.start..at),
            (Element::Open(_), _) => Captured::Text(at..at),
            _ => Captured::Position(at),
        };
    }

    fn again(&self, index: usize, at: usize) -> Result<Option<usize>> {
        let Captured::Text(range) = &self.captures[index] else {
            return Ok(None);
        };
        charge(range.len() / BYTES_REPEATED)?;
        let is_repeated = self.text[at..].starts_with(&self.text[range.clone()]);
        Ok(is_repeated.then(|| at + range.len()))
    }

    fn balanced(&self, opener: u8, closer: u8, at: usize) -> Result<Option<usize>> {
        let Some(inside) = self.text[at..].strip_prefix(&[opener]) else {
            return Ok(None);
        };
        let mut unclosed = 1;
        for (length, &byte) in inside.iter().enumerate() {
            if byte == closer {
                unclosed -= 1;
            } else if byte == opener {
                unclosed += 1;
            }
            if unclosed == 0 {
                charge(length / BYTES_SCANNED)?;
                return Ok(Some(at + length + 2));
            }
        }
        charge((self.text.len() - at) / BYTES_SCANNED)?;
        Ok(None)
    }
}
