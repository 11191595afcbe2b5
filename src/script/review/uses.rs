//! Following the game's objects through a script's code, to see which members it names.
//!
//! [`misuses`] reads each function once from top to bottom, and keeps what each register is known
//! to hold. Whatever could be one thing or another is unknown, and nothing is said about it.

use std::collections::BTreeSet;

use super::types::{self, GLOBALS, Parameter, Types};
use crate::script::sandbox::bytecode::{Instruction, Prototype, Upvalue, op};

/// An instruction can name this many.
const REGISTERS: usize = 256;
/// Nobody gives this name to anything else.
const UNMISTAKABLE_NAME: &str = "game";

#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub class: &'a str,
    /// Otherwise only the name of a parameter suggests it.
    pub is_certain: bool,
}

pub enum Mistake {
    /// The class has no such member. `is_asked_for` if the code only tests whether it is there.
    Unknown { is_asked_for: bool },
    /// A method is called with a dot.
    Dot,
}

pub struct Misuse<'a> {
    pub line: u32,
    pub object: Object<'a>,
    pub member: &'a str,
    pub mistake: Mistake,
}

#[derive(Clone, Copy, Default)]
enum Held<'a> {
    #[default]
    Unknown,
    /// A number, string or boolean.
    Constant,
    Object(Object<'a>),
    Method(Object<'a>, &'a str),
    /// By its place among the function's children.
    Function(usize),
}

#[derive(Clone, Default)]
struct Child<'a> {
    upvalues: Vec<Held<'a>>,
    /// What it is handed, going by the key that it is stored under.
    signature: &'a [Parameter],
}

pub fn misuses<'a>(main: &'a Prototype, types: &'a Types) -> Vec<Misuse<'a>> {
    let globals = Object {
        class: GLOBALS,
        is_certain: true,
    };
    let context = Child {
        upvalues: vec![Held::Object(globals)],
        signature: &[],
    };
    Walk::through(main, types, context)
}

struct Walk<'a> {
    function: &'a Prototype,
    types: &'a Types,
    /// With room for the one after the last.
    registers: Vec<Held<'a>>,
    upvalues: Vec<Held<'a>>,
    children: Vec<Child<'a>>,
    found: Vec<Misuse<'a>>,
}

impl<'a> Walk<'a> {
    fn through(function: &'a Prototype, types: &'a Types, own: Child<'a>) -> Vec<Misuse<'a>> {
        let mut walk = Self {
            function,
            types,
            registers: vec![Held::Unknown; REGISTERS + 1],
            upvalues: own.upvalues,
            children: vec![Child::default(); function.children.len()],
            found: Vec::new(),
        };
        walk.upvalues.resize(REGISTERS, Held::Unknown);
        walk.take_parameters(own.signature);
        walk.take_code();
        for (child, context) in function.children.iter().zip(walk.children) {
            walk.found.extend(Self::through(child, types, context));
        }
        walk.found
    }

    fn take_parameters(&mut self, signature: &'a [Parameter]) {
        let parameters = self.function.locals.iter().take(self.function.parameters);
        for (place, local) in parameters.enumerate() {
            // Tables of a script's own can have the same keys, so the name has to fit: `g` does.
            let handed = signature.get(place);
            let handed = handed.filter(|handed| handed.name.starts_with(&local.name));
            let class = handed.map(|handed| &handed.class);
            let class = class.or(self.types.usual_names.get(&local.name));
            let is_certain = handed.is_some() || local.name == UNMISTAKABLE_NAME;
            self.registers[place] = self.of_type(class.map_or("", String::as_str), is_certain);
        }
    }

    fn of_type(&self, kind: &str, is_certain: bool) -> Held<'a> {
        let object = |class| Held::Object(Object { class, is_certain });
        self.types.class_in(kind).map_or(Held::Unknown, object)
    }

    fn take_code(&mut self) {
        let code = || self.function.code.iter().copied().enumerate();
        let jumps = code().filter(|(_, instruction)| instruction.op() == op::JUMP);
        let targets: BTreeSet<usize> = jumps.map(|(place, jump)| jump.target(place)).collect();
        for (place, instruction) in code() {
            // Two ways meet here, as after `a or b`, and may have left different results.
            if targets.contains(&place) {
                let locals = self.function.locals.iter();
                let older =
                    locals.filter(|local| local.life.start < place && place < local.life.end);
                self.forget_from(older.count());
            }
            self.take(place, instruction);
        }
    }

    fn forget_from(&mut self, register: usize) {
        self.registers[register.min(REGISTERS)..].fill(Held::Unknown);
    }

    fn take(&mut self, place: usize, instruction: Instruction) {
        let (a, b, c) = (instruction.a(), instruction.b(), instruction.c());
        let result = match instruction.op() {
            op::MOVE => self.registers[b],
            op::GET_UPVALUE => self.upvalues[b],
            op::SET_UPVALUE => return self.upvalues[b] = Held::Unknown,
            op::GET_UPVALUE_FIELD => self.member(self.upvalues[b], c, place),
            op::GET_FIELD => self.member(self.registers[b], c, place),
            op::SET_UPVALUE_FIELD => return self.assign(self.upvalues[a], place, instruction),
            op::SET_FIELD => return self.assign(self.registers[a], place, instruction),
            op::SELF => self.method(place, instruction),
            op::CALL | op::TAIL_CALL => self.call(instruction),
            op::CLOSURE => self.closure(instruction.bx()),
            op::LOAD_NIL | op::VARARG => return self.forget_from(a),
            other if op::LOOPS.contains(&other) => return self.forget_from(a),
            other if op::LOAD_CONSTANT.contains(&other) => Held::Constant,
            other if op::KEEP_A.iter().any(|ops| ops.contains(&other)) => return,
            _ => Held::Unknown,
        };
        self.registers[a] = result;
    }

    /// `key` is a constant.
    fn member(&mut self, holder: Held<'a>, key: usize, place: usize) -> Held<'a> {
        let (Held::Object(object), Some(member)) = (holder, self.function.text(key)) else {
            return Held::Unknown;
        };
        match self.type_of(object, member) {
            Some(kind) if types::is_method(kind) => Held::Method(object, member),
            Some(kind) => self.of_type(kind, object.is_certain),
            None => {
                let next = self.function.code.get(place + 1);
                let is_asked_for = next.is_some_and(|next| op::TESTS.contains(&next.op()));
                let line = self.function.code[place].line;
                self.report(line, object, member, Mistake::Unknown { is_asked_for });
                Held::Unknown
            }
        }
    }

    fn type_of(&self, object: Object, member: &str) -> Option<&'a str> {
        Some(self.types.classes.get(object.class)?.members.get(member)?)
    }

    fn report(&mut self, line: u32, object: Object<'a>, member: &'a str, mistake: Mistake) {
        self.found.push(Misuse {
            line,
            object,
            member,
            mistake,
        });
    }

    fn assign(&mut self, holder: Held<'a>, place: usize, instruction: Instruction) {
        let key = self.function.text(instruction.b());
        if let Held::Function(child) = self.registers[instruction.c()]
            && !instruction.k()
            && let Some(signature) = key.and_then(|key| self.types.signatures.get(key))
        {
            self.children[child].signature = signature;
        }
        if matches!(holder, Held::Object(object) if !self.types.classes[object.class].is_open) {
            self.member(holder, instruction.b(), place);
        }
    }

    fn method(&mut self, place: usize, instruction: Instruction) -> Held<'a> {
        let holder = self.registers[instruction.b()];
        self.registers[instruction.a() + 1] = holder;
        if !instruction.k() {
            return Held::Unknown;
        }
        self.member(holder, instruction.c(), place)
    }

    fn call(&mut self, instruction: Instruction) -> Held<'a> {
        let called = self.registers[instruction.a()];
        let first_argument = self.registers[instruction.a() + 1];
        self.forget_from(instruction.a());
        let Held::Method(object, member) = called else {
            return Held::Unknown;
        };
        let has_no_arguments = instruction.b() == 1;
        if has_no_arguments || matches!(first_argument, Held::Constant) {
            self.report(instruction.line, object, member, Mistake::Dot);
        }
        let kind = self.type_of(object, member).unwrap_or_default();
        self.of_type(types::result_of(kind), object.is_certain)
    }

    fn closure(&mut self, index: usize) -> Held<'a> {
        let captured = |upvalue: &Upvalue| {
            let held = match *upvalue {
                Upvalue::Register(register) => self.registers[register],
                Upvalue::Upvalue(upvalue) => self.upvalues[upvalue],
            };
            // A function's place means nothing within another, and a constant may change.
            match held {
                Held::Object(_) => held,
                _ => Held::Unknown,
            }
        };
        let upvalues = self.function.children[index].upvalues.iter();
        self.children[index].upvalues = upvalues.map(captured).collect();
        Held::Function(index)
    }
}
