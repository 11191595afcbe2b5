//! What the bot values. `cargo run --release --example tune` finds these figures by self-play.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Builds for T-spins and back-to-back clears.
    Spins,
    /// Builds for four-row clears.
    Quads,
    /// Keeps low and clean: for a high stack, high speed, or odd rules.
    Careful,
}

/// The position of each weight. The first group judges a stack, and the second what a piece did.
#[derive(Clone, Copy)]
pub enum Term {
    Bulk,
    Peak,
    Danger,
    Holes,
    Overhangs,
    Covered,
    HoleRows,
    Bumps,
    BumpsSquared,
    Transitions,
    Pits,
    WellDepth,
    WellAtWall,
    Slot0,
    Slot1,
    Slot2,
    Streak,
    HeldSpinner,

    Attack,
    Clear1,
    Clear2,
    Clear3,
    Clear4,
    SpinClear1,
    SpinClear2,
    MiniClear,
    WastedSpinner,
    Landing,
}

const TERMS: usize = Term::Landing as usize + 1;

/// A number for each thing that the bot looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights(pub [f32; TERMS]);

impl std::ops::Index<Term> for Weights {
    type Output = f32;

    #[inline(always)]
    fn index(&self, term: Term) -> &f32 {
        &self.0[term as usize]
    }
}

impl Weights {
    /// For spins, for quads, and careful.
    #[rustfmt::skip]
    pub const TUNED: [Self; 3] = [
        Self([
            0.76, -0.14, -5.34, -10.55, -2.56, -0.69, -4.52, -1.40, 0.00, -3.98, -2.39, 9.52, -1.13, 10.53,
            18.56, 60.38, 25.28, 5.18, 17.36, -18.68, -24.51, -57.85, 2.91, -4.17, 11.41, -8.16, -16.62, -0.44,
        ]),
        Self([
            0.0, -1.0, -3.0, -34.0, -22.0, -3.0, -14.0, -2.5, -0.6, -1.0, -4.0, 4.0, 8.0, 0.0, 0.0, 0.0, 0.0, 0.0,
            10.0, -24.0, -34.0, -42.0, 10.0, 0.0, 0.0, 0.0, 0.0, 0.0,
        ]),
        Self([
            -0.8, -2.0, -0.6, -14.0, -10.0, -2.0, -18.0, -1.0, -0.3, -2.5, -4.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
            2.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -1.0,
        ]),
    ];
}
