//! A script as Lua's compiler sees it, for looking at code without running it.
//!
//! [`Prototype::of`] compiles one, and reads back what `ldump.c` writes. That layout belongs to the
//! release of Lua which `moonstack.h` insists on.

use super::{Sandbox, compile};
use crate::error::{Error, Result};
use crate::script::find::{Bundle, Source};
use crate::text;

/// With the main function's count of upvalues.
const HEADER_SIZE: usize = 32;
const NUMBER_TAGS: [u8; 2] = [0x03, 0x13];
const STRING_TAGS: [u8; 2] = [0x04, 0x14];
/// In place of a step between lines, says that the line is given whole.
const WHOLE_LINE: i8 = -0x80;

/// One function.
#[derive(Default)]
pub struct Prototype {
    pub parameters: usize,
    pub code: Vec<Instruction>,
    /// `None` for one that is not a string.
    pub constants: Vec<Option<String>>,
    pub upvalues: Vec<Upvalue>,
    pub children: Vec<Prototype>,
    /// The parameters come first.
    pub locals: Vec<Local>,
}

#[derive(Clone, Copy)]
pub struct Instruction {
    bits: u32,
    pub line: u32,
}

/// Where in the enclosing function it comes from.
#[derive(Clone, Copy)]
pub enum Upvalue {
    Register(usize),
    Upvalue(usize),
}

pub struct Local {
    pub name: String,
    /// The instructions during which it exists.
    pub life: std::ops::Range<usize>,
}

/// The numbers in `lopcodes.h`, of the operations that anybody asks about.
pub mod op {
    use std::ops::RangeInclusive;

    pub const MOVE: u8 = 0;
    pub const LOAD_CONSTANT: RangeInclusive<u8> = 1..=7;
    pub const LOAD_NIL: u8 = 8;
    pub const GET_UPVALUE: u8 = 9;
    pub const SET_UPVALUE: u8 = 10;
    pub const GET_UPVALUE_FIELD: u8 = 11;
    pub const GET_FIELD: u8 = 14;
    pub const SET_UPVALUE_FIELD: u8 = 15;
    pub const SET_FIELD: u8 = 18;
    pub const SELF: u8 = 20;
    pub const CLOSE: u8 = 54;
    pub const JUMP: u8 = 56;
    pub const TESTS: RangeInclusive<u8> = 66..=67;
    pub const CALL: u8 = 68;
    pub const TAIL_CALL: u8 = 69;
    pub const LOOPS: RangeInclusive<u8> = 73..=77;
    pub const CLOSURE: u8 = 79;
    pub const VARARG: u8 = 80;
    pub const VARARG_PREPARE: u8 = 81;
    /// Those that leave register A as it is.
    pub const KEEP_A: [RangeInclusive<u8>; 7] = [
        10..=10,
        15..=18,
        46..=48,
        54..=66,
        70..=72,
        78..=78,
        81..=82,
    ];
}

impl Instruction {
    pub fn op(self) -> u8 {
        (self.bits & 0x7f) as u8
    }

    pub fn a(self) -> usize {
        (self.bits >> 7 & 0xff) as usize
    }

    /// Whether C is a constant, where it could be a register.
    pub fn k(self) -> bool {
        self.bits >> 15 & 1 == 1
    }

    pub fn b(self) -> usize {
        (self.bits >> 16 & 0xff) as usize
    }

    pub fn c(self) -> usize {
        (self.bits >> 24) as usize
    }

    pub fn bx(self) -> usize {
        (self.bits >> 15) as usize
    }

    /// For a jump that is the instruction at `place`.
    pub fn target(self, place: usize) -> usize {
        const NO_JUMP: usize = (1 << 24) - 1;
        (place + 1 + (self.bits >> 7) as usize).saturating_sub(NO_JUMP)
    }
}

impl Prototype {
    pub fn of(source: &Source) -> Result<Self> {
        let sandbox = Sandbox::new(Bundle::default(), 0)?;
        let dump = sandbox.run(&source.name, |lua| Ok(compile(lua, source)?.dump(false)))?;
        let main = (dump.get(HEADER_SIZE..)).and_then(|rest| Reader { rest }.function());
        main.ok_or_else(|| Error::new("its compiled form cannot be read").within(&source.name))
    }

    /// This function and all that are within it.
    pub fn family(&self) -> Vec<&Self> {
        let descendants = self.children.iter().flat_map(Self::family);
        std::iter::once(self).chain(descendants).collect()
    }

    pub fn text(&self, constant: usize) -> Option<&str> {
        self.constants.get(constant)?.as_deref()
    }
}

struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..count)
    }

    fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    /// Seven bits a byte, highest first. The last byte has its top bit set.
    fn size(&mut self) -> Option<usize> {
        let mut size = 0;
        loop {
            let byte = self.byte()?;
            size = size << 7 | usize::from(byte & 0x7f);
            if byte >= 0x80 {
                return Some(size);
            }
        }
    }

    fn string(&mut self) -> Option<String> {
        let length = self.size()?.saturating_sub(1);
        self.bytes(length).map(text::decode)
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.size()?).map(|_| item(self)).collect()
    }

    fn function(&mut self) -> Option<Prototype> {
        let _source = self.string()?;
        let first_line = self.size()?;
        let _last_line = self.size()?;
        let parameters = self.byte()?.into();
        let _is_vararg_and_registers = self.bytes(2)?;
        let code = self.list(|this| Some(u32::from_ne_bytes(*this.bytes(4)?.first_chunk()?)))?;
        let constants = self.list(Self::constant)?;
        let upvalues = self.list(Self::upvalue)?;
        let children = self.list(Self::function)?;
        let lines = self.lines(first_line)?;
        let locals = self.list(Self::local)?;
        let _upvalue_names = self.list(Self::string)?;
        let instruction = |(bits, line)| Instruction { bits, line };
        Some(Prototype {
            parameters,
            code: code.into_iter().zip(lines).map(instruction).collect(),
            constants,
            upvalues,
            children,
            locals,
        })
    }

    fn constant(&mut self) -> Option<Option<String>> {
        let tag = self.byte()?;
        if STRING_TAGS.contains(&tag) {
            return self.string().map(Some);
        }
        if NUMBER_TAGS.contains(&tag) {
            self.bytes(size_of::<f64>())?;
        }
        Some(None)
    }

    fn upvalue(&mut self) -> Option<Upvalue> {
        Some(match *self.bytes(3)?.first_chunk()? {
            [0, index] => Upvalue::Upvalue(index.into()),
            [_, index] => Upvalue::Register(index.into()),
        })
    }

    fn local(&mut self) -> Option<Local> {
        let name = self.string()?;
        let life = self.size()?..self.size()?;
        Some(Local { name, life })
    }

    /// Of each instruction.
    fn lines(&mut self, first_line: usize) -> Option<Vec<u32>> {
        let steps = self.list(|this| this.byte().map(u8::cast_signed))?;
        let line_after_place = |this: &mut Self| this.size().and_then(|_| this.size());
        let mut whole_lines = self.list(line_after_place)?.into_iter();
        let mut line = first_line;
        let next_line = |step| {
            line = match step {
                WHOLE_LINE => whole_lines.next()?,
                _ => line.checked_add_signed(isize::from(step))?,
            };
            u32::try_from(line).ok()
        };
        steps.into_iter().map(next_line).collect()
    }
}
