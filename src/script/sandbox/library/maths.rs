//! The functions of `math` whose C versions differ in the last bit between platforms.
//! Installed by the parent.

use std::ffi::c_int;

use super::Replacements;
use crate::script::sandbox::interpreter::LuaStack;
use crate::script::sandbox::numbers;

macro_rules! unary {
    ($function:path) => {{
        extern "C-unwind" fn native(stack: LuaStack) -> c_int {
            answer(stack, $function(stack.check_number(1)))
        }
        native
    }};
}

pub const FUNCTIONS: Replacements = &[
    (c"acos", unary!(libm::acos)),
    (c"asin", unary!(libm::asin)),
    (c"atan", atan),
    (c"cos", unary!(libm::cos)),
    (c"cosh", unary!(libm::cosh)),
    (c"exp", unary!(libm::exp)),
    (c"log", log),
    (c"log10", unary!(libm::log10)),
    (c"pow", pow),
    (c"randomseed", randomseed),
    (c"sin", unary!(libm::sin)),
    (c"sinh", unary!(libm::sinh)),
    (c"tan", unary!(libm::tan)),
    (c"tanh", unary!(libm::tanh)),
];

fn answer(stack: LuaStack, number: f64) -> c_int {
    stack.push_number(number);
    1
}

fn second_number(stack: LuaStack) -> Option<f64> {
    (!stack.is_absent(2)).then(|| stack.check_number(2))
}

extern "C-unwind" fn atan(stack: LuaStack) -> c_int {
    let y = stack.check_number(1);
    let x = second_number(stack).unwrap_or(1.0);
    answer(stack, libm::atan2(y, x))
}

extern "C-unwind" fn log(stack: LuaStack) -> c_int {
    let x = stack.check_number(1);
    answer(stack, numbers::logarithm(x, second_number(stack)))
}

extern "C-unwind" fn pow(stack: LuaStack) -> c_int {
    let base = stack.check_number(1);
    answer(stack, numbers::power(base, stack.check_number(2)))
}

/// The seed belongs to the game.
extern "C-unwind" fn randomseed(_: LuaStack) -> c_int {
    0
}
