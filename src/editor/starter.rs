//! The districts that are built into the program.

use crate::district::{District, Legend};
use crate::format::ron;

const TEMPLATE: &str = include_str!("../../assets/template.ron");
const CAMPAIGN: [&str; 5] = [
    include_str!("../../districts/01-power-junction.ron"),
    include_str!("../../districts/02-coolant-rings.ron"),
    include_str!("../../districts/03-thermal-foundry.ron"),
    include_str!("../../districts/04-prism-transit.ron"),
    include_str!("../../districts/05-core-vault.ron"),
];

fn built_in(source: &str) -> District {
    ron::read(source, "Untitled", &Legend::default()).expect("the built-in districts are valid")
}

/// What a new district starts as: an open floor that is bordered and winnable.
pub fn template() -> District {
    built_in(TEMPLATE)
}

/// The five shipped districts.
pub fn campaign() -> [District; 5] {
    CAMPAIGN.map(built_in)
}
