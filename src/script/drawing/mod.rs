//! What themes and scenes both draw with: paints, pictures and `screen`.

pub mod paint;
pub mod screen;
