//! Seeded randomness.
//!
//! Scripts draw from the engine's generators, by [`Stream`]. Stored games depend on every draw, so
//! the ways of drawing are spelled out here, where no update of a crate can change them.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// 2^64 divided by the golden ratio. Multiplying by it spreads every bit over those above.
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

/// Each purpose has a generator of its own, so that none disturbs another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Pieces,
    Garbage,
    Script,
}

#[derive(Clone, Debug)]
pub struct Random {
    generator: Pcg32,
}

impl Random {
    pub fn new(seed: u64, stream: u64) -> Self {
        // Without mixing, neighbouring seeds and streams of a PCG start out alike.
        let mixed = (seed ^ stream.rotate_left(40)).wrapping_mul(MIXER);
        Self {
            generator: Pcg32::new(mixed ^ (mixed >> 29), stream),
        }
    }

    /// From `low` to `high`, both included, all equally likely.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let span = high.wrapping_sub(low) as u64;
        let mask = u64::MAX.checked_shr(span.leading_zeros()).unwrap_or(0);
        loop {
            let draw = self.bits() & mask;
            if draw <= span {
                return low.wrapping_add(draw as i64);
            }
        }
    }

    /// An index into something of this length, which is not 0.
    pub fn index(&mut self, length: usize) -> usize {
        self.between(0, length as i64 - 1) as usize
    }

    /// At least 0 and below 1.
    pub fn fraction(&mut self) -> f64 {
        let digits = self.bits() >> (u64::BITS - f64::MANTISSA_DIGITS);
        digits as f64 / (1u64 << f64::MANTISSA_DIGITS) as f64
    }

    pub fn bits(&mut self) -> u64 {
        let high = u64::from(self.generator.next_u32());
        let low = u64::from(self.generator.next_u32());
        (high << u32::BITS) + low
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}
