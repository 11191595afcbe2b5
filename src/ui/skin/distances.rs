//! How far apart the pieces' colours are, by CIEDE2000, also for the colour-blind.
//!
//! `cargo test distances -- --nocapture` prints the table in `docs/themes.md`.

use deltae::{DE2000, Delta, LabValue};

use super::Skin;
use super::colors::STAND_INS;
use crate::script::{Catalog, Theme};
use crate::term::{Color, Depth};

type Matrix = [[f32; 3]; 3];

/// Usual sight, protanopia, deuteranopia and tritanopia, for linear RGB. The figures are from
/// Machado, Oliveira and Fernandes (2009), at full severity.
#[rustfmt::skip]
const SIGHTS: [Matrix; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]],
    [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
];
const RGB_TO_XYZ: Matrix = [
    [0.4124, 0.3576, 0.1805],
    [0.2126, 0.7152, 0.0722],
    [0.0193, 0.1192, 0.9505],
];

fn times(matrix: Matrix, vector: [f32; 3]) -> [f32; 3] {
    matrix.map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum())
}

fn seen(color: Color, sight: Matrix) -> LabValue {
    let linear = color
        .rgb()
        .unwrap()
        .map(|channel| match f32::from(channel) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        });
    let xyz = times(
        RGB_TO_XYZ,
        times(sight, linear).map(|it| it.clamp(0.0, 1.0)),
    );
    let white = times(RGB_TO_XYZ, [1.0; 3]);
    let [x, y, z] = [0, 1, 2].map(|axis| match xyz[axis] / white[axis] {
        low @ ..=0.008856 => 7.787 * low + 16.0 / 116.0,
        high => high.cbrt(),
    });
    LabValue {
        l: 116.0 * y - 16.0,
        a: 500.0 * (x - y),
        b: 200.0 * (y - z),
    }
}

/// Between the two closest pieces, for each sight.
fn least_distances(theme: &str, depth: Depth) -> [f32; 4] {
    let skin = Skin::new(Theme::load(&Catalog::built_in(), theme).unwrap(), depth);
    let least = SIGHTS.map(|sight| {
        let colors = Vec::from_iter(
            STAND_INS
                .iter()
                .map(|&it| seen(skin.block_color(it), sight)),
        );
        let pairs = (0..colors.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let distances = pairs.map(|(one, other)| *colors[one].delta(colors[other], DE2000).value());
        distances.fold(f32::MAX, f32::min)
    });
    println!("{theme}, {depth:?}: {least:.1?}");
    least
}

#[test]
fn the_default_pieces_are_far_apart_for_every_kind_of_sight() {
    let floors = [
        (Depth::True, [24.0, 17.0, 16.0, 18.0]),
        (Depth::Palette, [24.0, 17.0, 16.0, 18.0]),
        (Depth::Sixteen, [27.0, 13.0, 15.0, 6.5]),
    ];
    for (depth, floors) in floors {
        let least = least_distances("default", depth);
        assert!(
            least.iter().zip(floors).all(|(&own, floor)| own > floor),
            "{depth:?}"
        );
    }
}
