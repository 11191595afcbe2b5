//! Matches Lua's patterns in steps that are paid for: Lua's own matcher can backtrack for years
//! unseen. `search` makes a [`Matcher`], calls [`Matcher::find`], and then asks for the captures.

use std::ops::Range;

use super::pattern::{Class, Item, Repeat};
use crate::script::sandbox::interpreter::LuaStack;
use crate::script::sandbox::limits::{Work, work};

const MAX_CAPTURES: usize = 32;
const MAX_OPEN_CHOICES: usize = 200;
/// A run costs one instruction for this many bytes.
const BYTES_A_STEP: usize = 4;

#[derive(Clone, Copy)]
enum Capture {
    Position(usize),
    Text { start: usize, end: usize },
}

/// How far an attempt has got. Going back to an earlier one undoes the captures since.
#[derive(Clone, Copy, Default)]
struct MatchState {
    at: usize,
    /// How many captures have been started.
    captures: usize,
    /// A bit for each capture that is not closed yet.
    open: u32,
    depth: usize,
}

impl MatchState {
    fn advanced(self, length: usize) -> Self {
        let at = self.at + length;
        Self { at, ..self }
    }

    fn is_open(self, capture: usize) -> bool {
        self.open & (1 << capture) != 0
    }
}

pub struct Matcher<'a> {
    stack: LuaStack,
    pub text: &'a [u8],
    pattern: &'a [u8],
    pub is_anchored: bool,
    captures: [Capture; MAX_CAPTURES],
    /// Where the latest match started, and how it ended.
    start: usize,
    end: MatchState,
}

impl<'a> Matcher<'a> {
    pub fn new(stack: LuaStack, text: &'a [u8], pattern: &'a [u8]) -> Self {
        let mut matcher = Self::unanchored(stack, text, pattern);
        if let Some(rest) = pattern.strip_prefix(b"^") {
            matcher.pattern = rest;
            matcher.is_anchored = true;
        }
        matcher
    }

    /// One for which a leading `^` is an ordinary byte.
    pub fn unanchored(stack: LuaStack, text: &'a [u8], pattern: &'a [u8]) -> Self {
        Self {
            stack,
            text,
            pattern,
            is_anchored: false,
            captures: [Capture::Position(0); MAX_CAPTURES],
            start: 0,
            end: MatchState::default(),
        }
    }

    /// The first match from `from` on that does not end where the one before it did.
    pub fn find(&mut self, from: usize, last_end: Option<usize>) -> Option<Range<usize>> {
        for start in from..=self.text.len() {
            if let Some(end) = self.attempt(self.pattern, MatchState::default().advanced(start))
                && Some(end.at) != last_end
            {
                self.start = start;
                self.end = end;
                return Some(start..end.at);
            }
            if self.is_anchored {
                break;
            }
        }
        None
    }

    pub fn whole(&self) -> &'a [u8] {
        &self.text[self.start..self.end.at]
    }

    pub fn capture_count(&self) -> usize {
        self.end.captures
    }

    /// In a pattern without captures, the whole match stands for the first.
    pub fn push_capture(&self, index: usize) {
        let stack = self.stack;
        if index == 0 && self.end.captures == 0 {
            return stack.push_text(self.whole());
        }
        if index >= self.end.captures {
            self.no_such_capture(b'1' + index as u8);
        }
        if self.end.is_open(index) {
            stack.fail("unfinished capture");
        }
        match self.captures[index] {
            Capture::Position(at) => stack.push_integer(at as i64 + 1),
            Capture::Text { start, end } => stack.push_text(&self.text[start..end]),
        }
    }

    fn no_such_capture(&self, digit: u8) -> ! {
        self.stack
            .fail_with(&[b"invalid capture index %", &[digit]])
    }

    /// How the attempt ends, if the rest of the pattern matches from here.
    fn attempt(&mut self, mut pattern: &[u8], mut state: MatchState) -> Option<MatchState> {
        let stack = self.stack;
        while let Some(item) = Item::take(&mut pattern).unwrap_or_else(|flaw| stack.fail(flaw)) {
            stack.charge(1);
            state = match item {
                Item::Run(class, repeat) if !self.has_at(class, state.at) => {
                    let is_needed = matches!(repeat, Repeat::Once | Repeat::AtLeastOnce);
                    (!is_needed).then_some(state)?
                }
                Item::Run(_, Repeat::Once) => state.advanced(1),
                Item::Run(class, repeat) => return self.choose(class, repeat, pattern, state),
                Item::Open | Item::Position => self.start_capture(item, state),
                Item::Close => self.close_capture(state),
                Item::Again(digit) => self.again(digit, state)?,
                Item::Balanced { opener, closer } => self.balanced(opener, closer, state)?,
                Item::Frontier(class) => self.is_frontier(class, state.at).then_some(state)?,
                Item::End => (state.at == self.text.len()).then_some(state)?,
            };
        }
        Some(state)
    }

    fn has_at(&self, class: Class, at: usize) -> bool {
        self.text.get(at).is_some_and(|&byte| class.has(byte))
    }

    /// Tries each length for a run whose first byte fits, followed by the `rest` of the pattern.
    fn choose(
        &mut self,
        class: Class,
        repeat: Repeat,
        rest: &[u8],
        mut state: MatchState,
    ) -> Option<MatchState> {
        if state.depth == MAX_OPEN_CHOICES {
            self.stack.fail("pattern too complex");
        }
        state.depth += 1;
        let text = self.text;
        let fitting = text[state.at..].iter();
        let fitting = fitting.take_while(|&&byte| class.has(byte));
        let stack = self.stack;
        let try_length = |length| self.attempt(rest, state.advanced(length));
        if repeat == Repeat::Fewest {
            let longer = fitting.zip(1..).map(|(_, length)| length);
            return std::iter::once(0).chain(longer).find_map(try_length);
        }
        let shortest = usize::from(repeat == Repeat::AtLeastOnce);
        let longest = match repeat {
            Repeat::AtMostOnce => 1,
            _ => fitting.count(),
        };
        stack.charge(longest / BYTES_A_STEP);
        (shortest..=longest).rev().find_map(try_length)
    }

    fn start_capture(&mut self, item: Item, mut state: MatchState) -> MatchState {
        let index = state.captures;
        if index == MAX_CAPTURES {
            self.stack.fail("too many captures");
        }
        let at = state.at;
        if matches!(item, Item::Position) {
            self.captures[index] = Capture::Position(at);
        } else {
            self.captures[index] = Capture::Text { start: at, end: at };
            state.open |= 1 << index;
        }
        state.captures += 1;
        state
    }

    fn close_capture(&mut self, mut state: MatchState) -> MatchState {
        let Some(innermost) = state.open.checked_ilog2() else {
            self.stack.fail("invalid pattern capture");
        };
        if let Capture::Text { end, .. } = &mut self.captures[innermost as usize] {
            *end = state.at;
        }
        state.open &= !(1 << innermost);
        state
    }

    fn again(&self, digit: u8, state: MatchState) -> Option<MatchState> {
        let index = usize::from(digit.wrapping_sub(b'1'));
        if index >= state.captures || state.is_open(index) {
            self.no_such_capture(digit);
        }
        let Capture::Text { start, end } = self.captures[index] else {
            return None;
        };
        let earlier = &self.text[start..end];
        work(Work::ByteCopied, earlier.len());
        let is_repeated = self.text[state.at..].starts_with(earlier);
        is_repeated.then(|| state.advanced(earlier.len()))
    }

    fn balanced(&self, opener: u8, closer: u8, state: MatchState) -> Option<MatchState> {
        let inside = self.text[state.at..].strip_prefix(&[opener])?;
        let mut unclosed = 1;
        for (at, &byte) in inside.iter().enumerate() {
            if byte == closer {
                unclosed -= 1;
            } else if byte == opener {
                unclosed += 1;
            }
            if unclosed == 0 {
                self.stack.charge(at / BYTES_A_STEP);
                return Some(state.advanced(at + 2));
            }
        }
        self.stack.charge(inside.len() / BYTES_A_STEP);
        None
    }

    /// Beyond either end of the text there is taken to be a zero.
    fn is_frontier(&self, class: Class, at: usize) -> bool {
        let before = self.text[..at].last().copied().unwrap_or(0);
        let after = self.text.get(at).copied().unwrap_or(0);
        !class.has(before) && class.has(after)
    }
}
