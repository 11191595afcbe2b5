//! What the bot values.
//!
//! `search` picks a [`Strategy`] for each move, and `judge` and `line` add up its [`WeightSet`].
//! `cargo run --release --example tune` improves a set by self-play, and prints it for this file.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Builds for T-spins and back-to-back clears.
    Spins,
    /// Builds for four-row clears.
    Quads,
    /// Keeps low and clean: for a high stack, high speed, or odd rules.
    Careful,
}

/// Declares the fields together with a list of them, so that the tuner cannot miss one.
macro_rules! weight_set {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// What each thing that the bot looks at adds to the value of a line of play.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct WeightSet {
            $($(#[$doc])* pub $name: f32,)*
        }

        #[cfg(feature = "internals")]
        impl WeightSet {
            pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut f32> {
                [$(&mut self.$name),*].into_iter()
            }
        }
    };
}

weight_set! {
    // What a line of play leaves behind.

    /// For each row of each column's height.
    bulk,
    /// For each row of the highest column.
    peak,
    /// For the square of the rows by which the peak is too near the top.
    danger,
    /// For each covered cell that no piece could be tucked into.
    holes,
    /// For each other covered cell.
    overhangs,
    /// For each row above a column's highest gap, up to six.
    covered,
    /// For each row that has a hole.
    hole_rows,
    /// For each row of difference between neighbouring columns, leaving out the well.
    bumps,
    /// For the square of each such difference.
    bumps_squared,
    /// For each place in a row where a gap meets a block or a wall.
    transitions,
    /// For each row past the first by which a column other than the well is below both sides.
    pits,
    /// For each row, up to four, that lacks only the well: the lowest column.
    well_depth,
    /// If the well is at a wall.
    well_at_wall,
    /// For a T-slot that would clear nothing.
    slot_unready,
    /// For a T-slot that would clear a row.
    slot_single,
    /// For a T-slot that would clear two.
    slot_double,
    /// If the next quad or spin would be back-to-back.
    streak,
    /// If a T is at hand for a slot.
    held_t,

    // What each of its pieces does.

    /// For each row sent.
    attack,
    /// For clearing one row without a spin.
    single,
    /// Likewise for two.
    double,
    /// Likewise for three.
    triple,
    /// Likewise for four or more.
    quad,
    /// For a full spin that clears one row.
    spin_single,
    /// For a full spin that clears two or more.
    spin_double,
    /// For a mini spin that clears.
    mini_clear,
    /// For a T whose spins count, if it makes no full spin clear.
    wasted_spinner,
    /// For each row above the floor at which a piece locks.
    landing,
}

/// A set for each strategy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights {
    spins: WeightSet,
    quads: WeightSet,
    careful: WeightSet,
}

impl Weights {
    pub const TUNED: Self = Self {
        spins: FOR_SPINS,
        quads: FOR_QUADS,
        careful: FOR_CARE,
    };

    pub fn of(&self, strategy: Strategy) -> &WeightSet {
        match strategy {
            Strategy::Spins => &self.spins,
            Strategy::Quads => &self.quads,
            Strategy::Careful => &self.careful,
        }
    }

    /// With another set for one strategy.
    #[cfg(feature = "internals")]
    pub fn with(mut self, strategy: Strategy, set: WeightSet) -> Self {
        match strategy {
            Strategy::Spins => self.spins = set,
            Strategy::Quads => self.quads = set,
            Strategy::Careful => self.careful = set,
        }
        self
    }
}

const FOR_SPINS: WeightSet = WeightSet {
    bulk: 0.76,
    peak: -0.14,
    danger: -5.34,
    holes: -10.55,
    overhangs: -2.56,
    covered: -0.69,
    hole_rows: -4.52,
    bumps: -1.4,
    bumps_squared: 0.0,
    transitions: -3.98,
    pits: -2.39,
    well_depth: 9.52,
    well_at_wall: -1.13,
    slot_unready: 10.53,
    slot_single: 18.56,
    slot_double: 60.38,
    streak: 25.28,
    held_t: 5.18,
    attack: 17.36,
    single: -18.68,
    double: -24.51,
    triple: -57.85,
    quad: 2.91,
    spin_single: -4.17,
    spin_double: 11.41,
    mini_clear: -8.16,
    wasted_spinner: -16.62,
    landing: -0.44,
};

const FOR_QUADS: WeightSet = WeightSet {
    bulk: 0.0,
    peak: -1.0,
    danger: -3.0,
    holes: -34.0,
    overhangs: -22.0,
    covered: -3.0,
    hole_rows: -14.0,
    bumps: -2.5,
    bumps_squared: -0.6,
    transitions: -1.0,
    pits: -4.0,
    well_depth: 4.0,
    well_at_wall: 8.0,
    slot_unready: 0.0,
    slot_single: 0.0,
    slot_double: 0.0,
    streak: 0.0,
    held_t: 0.0,
    attack: 10.0,
    single: -24.0,
    double: -34.0,
    triple: -42.0,
    quad: 10.0,
    spin_single: 0.0,
    spin_double: 0.0,
    mini_clear: 0.0,
    wasted_spinner: 0.0,
    landing: 0.0,
};

const FOR_CARE: WeightSet = WeightSet {
    bulk: -0.8,
    peak: -2.0,
    danger: -0.6,
    holes: -14.0,
    overhangs: -10.0,
    covered: -2.0,
    hole_rows: -18.0,
    bumps: -1.0,
    bumps_squared: -0.3,
    transitions: -2.5,
    pits: -4.0,
    well_depth: 0.0,
    well_at_wall: 0.0,
    slot_unready: 0.0,
    slot_single: 0.0,
    slot_double: 0.0,
    streak: 0.0,
    held_t: 0.0,
    attack: 2.0,
    single: 0.0,
    double: 0.0,
    triple: 0.0,
    quad: 0.0,
    spin_single: 0.0,
    spin_double: 0.0,
    mini_clear: 0.0,
    wasted_spinner: 0.0,
    landing: -1.0,
};
