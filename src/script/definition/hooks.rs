//! The hooks that modes and rule sets can have.
//!
//! A new one is a line here, a call in `play/flow`, and a field in
//! `scripts/types/moonstack.lua`.

macro_rules! hooks {
    ($($variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Hook { $($variant,)* }

        /// Their keys in a script, in the order of [`Hook`].
        pub const HOOKS: &[&str] = &[$($name,)*];
    };
}

hooks! {
    Start = "on_start",
    Frame = "on_frame",
    Input = "on_input",
    Action = "on_action",
    Timer = "on_timer",
    Spawn = "on_spawn",
    Place = "on_place",
    Lock = "on_lock",
    Settle = "on_settle",
    TopOut = "on_top_out",
    End = "on_end",
    Deal = "on_deal",
    Move = "on_move",
    Resolve = "on_resolve",
    Answer = "on_answer",
    Garbage = "on_garbage",
    Message = "on_message",
    Mouse = "on_mouse",
    Text = "on_text",
    Advice = "on_advice",
    Second = "on_second",
}
