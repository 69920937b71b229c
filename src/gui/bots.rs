//! The bots as the window shows them, and the one widget that chooses among them.

use egui::{Color32, Ui};

use super::{theme, widgets};
use crate::analysis::bots::Skill;

/// A bot that has a name and a colour.
#[derive(Clone, Copy)]
pub struct NamedBot {
    pub skill: Skill,
    pub name: &'static str,
    pub colour: Color32,
}

/// The three bots, from the weakest.
pub const NAMED_BOTS: [NamedBot; 3] = [
    NamedBot {
        skill: Skill::NOVICE,
        name: "Novice",
        colour: theme::WARNING,
    },
    NamedBot {
        skill: Skill::AVERAGE,
        name: "Average",
        colour: theme::ACCENT,
    },
    NamedBot {
        skill: Skill::EXPERT,
        name: "Expert",
        colour: theme::GOOD,
    },
];

/// A drop-down list of the players that figures can be for. Returns the one that was chosen instead of `skill`.
pub fn choice(ui: &mut Ui, skill: Skill) -> Option<Skill> {
    widgets::edited(&skill, |skill| {
        let skills = Skill::NAMED.into_iter();
        widgets::choice(ui, "Bot", 124.0, skill, skills, |it| {
            format!("the {it} bot")
        });
    })
}
