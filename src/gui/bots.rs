//! The bots as the window shows them, and the one widget that chooses among them.

use egui::{Color32, Ui};

use super::{icons, theme, widgets};
use crate::analysis::bots::Skill;
use crate::analysis::testers::Fit;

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

/// The bots that have been played: the named ones, and the testers' while that is chosen.
pub fn played(chosen: Skill) -> impl Iterator<Item = NamedBot> {
    let testers = NamedBot {
        skill: chosen,
        name: "Your testers",
        colour: theme::TEXT,
    };
    NAMED_BOTS
        .into_iter()
        .chain(chosen.name().is_none().then_some(testers))
}

/// A drop-down list of the players that figures can be for. Returns the one that was chosen instead of `skill`.
pub fn choice(ui: &mut Ui, skill: Skill, testers: Option<&Fit>) -> Option<Skill> {
    let fitted = testers.map(|fit| fit.skill);
    let name = |skill: Skill| match skill.name() {
        Some(name) if Some(skill) != fitted => format!("the {name} bot"),
        Some(name) => format!("your testers ({name})"),
        None => "your testers".to_owned(),
    };
    let skills = Skill::NAMED
        .into_iter()
        .chain(fitted.filter(|it| it.name().is_none()));
    let chosen = widgets::edited(&skill, |skill| {
        widgets::choice(ui, "Bot", 124.0, skill, skills, name)
    });
    if let Some(fit) = testers.filter(|fit| fit.skill == skill) {
        ui.label(icons::QUESTION).on_hover_text(fit.to_string());
    }
    chosen
}
