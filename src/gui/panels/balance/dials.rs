//! The timer and the enemy speed.

use egui::{Label, RichText, Ui};

use crate::analysis::Report;
use crate::editor::{EditCommand, OpenDistrict, Setting};
use crate::gui::action::Outbox;
use crate::gui::{icons, theme, widgets};

/// Shows both sliders, with the escape that the timer must allow.
pub fn show(ui: &mut Ui, open: &OpenDistrict, out: &mut Outbox) {
    let district = open.district();
    let timer = widgets::slider(ui, "Timer", district.timer, 1.0..=60.0, " s");
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        if ui.available_width() > 330.0 {
            ui.add_space(widgets::CAPTION + ui.spacing().item_spacing.x);
        }
        widgets::latest(ui, open.analyses.findings(), |ui, findings| {
            escape(ui, &findings.report)
        });
    });
    let speed = widgets::slider(ui, "Enemy speed", district.enemy_speed, 0.8..=1.3, "×");
    for setting in [timer.map(Setting::Timer), speed.map(Setting::EnemySpeed)]
        .into_iter()
        .flatten()
    {
        out.send(EditCommand::Set(open.id(), setting));
    }
}

fn escape(ui: &mut Ui, report: &Report) {
    let text = match report.escape_text().zip(report.escape_seconds()) {
        None => RichText::new("There is no escape to time").color(theme::DIM),
        Some((text, [_, slowest])) if slowest > report.level.timer.value() => {
            RichText::new(format!("{} A perfect escape takes {text}", icons::WARNING))
                .color(theme::WARNING)
        }
        Some((text, _)) => {
            RichText::new(format!("A perfect escape takes {text}")).color(theme::DIM)
        }
    };
    ui.add(Label::new(text.size(12.0)).truncate()).on_hover_text(
        "From the core to the portal by the quickest route, with no enemy about. It varies with \
         where the hazards are in their rhythms as the core is taken.",
    );
}
