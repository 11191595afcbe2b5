//! Noticing panels that a theme's layout has forgotten.

use super::Findings;
use crate::script::{BoardRole, Design, FigureName, Format, PanelStyle, Shows};

const ROLES: [BoardRole; 3] = [BoardRole::Solo, BoardRole::Battle, BoardRole::Rival];

type Need = (&'static str, fn(&PanelStyle) -> bool);

/// Without these a game cannot be played as it is meant.
const NEEDS: [Need; 3] = [
    ("next", |panel| panel.shows == Some(Shows::Next)),
    ("hold", |panel| panel.shows == Some(Shows::Hold)),
    ("mode", |panel| panel.figures.contains(&FigureName::OfMode)),
];

fn names_in(format: &Format) -> impl Iterator<Item = &String> {
    format
        .stacks()
        .flat_map(|stack| stack.slots.iter().flatten())
}

/// A panel that has been hidden has not been forgotten.
pub fn look_for_slips(design: &Design, base: &Design, findings: &mut Findings) {
    let formats = || ROLES.iter().flat_map(|&role| design.formats(role));
    for (name, panel) in &design.panels {
        let is_placed = formats().any(|format| names_in(format).any(|own| own == name));
        if !is_placed && !panel.is_hidden && !base.panels.contains_key(name) {
            findings.warn(format!("panels: no format of the layout has '{name}'"));
        }
    }
    for format in [BoardRole::Solo, BoardRole::Battle]
        .iter()
        .flat_map(|&role| design.formats(role))
    {
        for (usual, serves) in NEEDS {
            let is_served = names_in(format).any(|name| serves(&design.panels[name]));
            if !is_served && !design.panels[usual].is_hidden && serves(&design.panels[usual]) {
                let size = format.size;
                findings.warn(format!("layout: a format of size {size} has no '{usual}'"));
            }
        }
    }
}
