//! A small network in whole numbers, so that it is quick and comes out the same everywhere.
//!
//! Each fact adds a row of weights to the hidden units. Those that end up above zero are weighed
//! again and summed. A file is all the weights in that order, as 16 bits with the lowest first.

use super::features::{FEATURES, Situation};

pub const UNITS: usize = 64;
/// A weight of 1.
pub const ONE: f32 = 512.0;

/// Aligned, so that it takes no more cache lines than it must.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub [i16; UNITS]);

pub struct Network {
    /// One for each fact, and last the output's.
    pub(super) rows: Box<[Row; FEATURES + 1]>,
}

impl Network {
    /// `None` if it is not of the right length.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (weights, _) = bytes.as_chunks();
        let (rows, _) = weights.as_chunks();
        let rows = rows
            .iter()
            .map(|row: &[_; UNITS]| Row(row.map(i16::from_le_bytes)));
        Some(Self {
            rows: Box::<[Row]>::from_iter(rows).try_into().ok()?,
        })
    }

    /// In rows, beyond those of an average situation.
    #[inline(always)]
    pub fn value(&self, situation: &Situation) -> f32 {
        let mut units = [0_i16; UNITS];
        for &fact in situation.facts().as_slice() {
            let Some(Row(weights)) = self.rows.get(usize::from(fact)) else {
                continue;
            };
            for (unit, weight) in units.iter_mut().zip(weights) {
                *unit = unit.wrapping_add(*weight);
            }
        }
        self.output(&units) as f32 / (ONE * ONE)
    }

    #[inline(always)]
    fn output(&self, units: &[i16; UNITS]) -> i32 {
        let weighed = |(&unit, &weight): (&i16, &i16)| i32::from(unit.max(0)) * i32::from(weight);
        units
            .iter()
            .zip(&self.rows[FEATURES].0)
            .map(weighed)
            .fold(0, i32::wrapping_add)
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Network")
    }
}
