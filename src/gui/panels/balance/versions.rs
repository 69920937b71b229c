//! The district beside its baseline and its variants.

use egui::{Button, Key, Label, RichText, Sense, Sides, TextEdit, Ui, vec2};

use super::rates::brief_change;
use crate::analysis::Verdict;
use crate::editor::{OpenDistrict, Tallies, VersionCommand};
use crate::gui::action::Outbox;
use crate::gui::bots::NAMED_BOTS;
use crate::gui::panels::thumbnails::Thumbnails;
use crate::gui::pointed::Pointed;
use crate::gui::{icons, theme, widgets};

/// What a version is to the district on the board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    OnBoard,
    Baseline,
    Variant,
}

/// The Versions view's form.
#[derive(Default)]
pub struct VersionsView {
    /// What the next variant is to be called.
    name: String,
}

impl VersionsView {
    /// Shows the view. Returns the version that is pointed at.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        open: &OpenDistrict,
        thumbnails: &mut Thumbnails,
        out: &mut Outbox,
    ) -> Pointed {
        if open.document.path().is_some() {
            ui.horizontal(|ui| self.keep(ui, out));
        } else {
            widgets::hint(ui, "Save the district to keep variants of it.");
        }
        let baseline = open.baseline.as_deref();
        let reference = baseline.and_then(|it| it.analyses.playtest().current());
        let versions = std::iter::once((open, Role::OnBoard))
            .chain(baseline.map(|it| (it, Role::Baseline)))
            .chain(open.variants.iter().map(|it| (it, Role::Variant)));
        let mut pointed = Pointed::Nothing;
        for (version, role) in versions {
            let name = format!("Version: {}", version.district().name);
            let response = widgets::list_item(ui, &name, false, Sense::hover(), |ui| {
                ui.horizontal(|ui| {
                    if ui.available_width() > 300.0 {
                        ui.add(thumbnails.of(ui.ctx(), version, 52.0));
                    }
                    ui.vertical(|ui| {
                        title(ui, version, role, out);
                        let reference = reference.filter(|_| role != Role::Baseline);
                        figures(ui, version, reference);
                    });
                });
            });
            if widgets::is_pointed(&response) {
                pointed = Pointed::Version(version.id());
            }
        }
        for error in &open.unreadable_variants {
            ui.colored_label(theme::ERROR, format!("A variant cannot be read: {error}"));
        }
        if baseline.is_none() {
            widgets::hint(
                ui,
                "Pin a version to measure every change in the win rates from it.",
            );
        }
        pointed
    }

    fn keep(&mut self, ui: &mut Ui, out: &mut Outbox) {
        let field = TextEdit::singleline(&mut self.name)
            .hint_text("Name this version")
            .desired_width(ui.available_width() - 136.0)
            .margin(vec2(6.0, 3.0));
        let field = ui.add(field).accessible_name("Variant's name");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let has_name = !self.name.trim().is_empty();
        if ui
            .add_enabled(has_name, Button::new("Keep as a variant"))
            .clicked()
            || is_entered
        {
            out.send(VersionCommand::KeepVariant(std::mem::take(&mut self.name)));
        }
    }
}

/// A version's name, and what can be done with it.
fn title(ui: &mut Ui, version: &OpenDistrict, role: Role, out: &mut Outbox) {
    let id = version.id();
    let name = version.district().name.replace(char::is_control, " ");
    let (title, actions) = match role {
        Role::OnBoard => (
            RichText::new("On the board").strong(),
            vec![(
                icons::MAP_PIN,
                "Pin as the baseline".into(),
                VersionCommand::PinBaseline,
            )],
        ),
        Role::Baseline => (
            RichText::new(format!("{} {name}", icons::MAP_PIN)).color(theme::ACCENT),
            vec![(
                icons::X,
                "Unpin the baseline".into(),
                VersionCommand::UnpinBaseline,
            )],
        ),
        Role::Variant => (
            RichText::new(&name),
            vec![
                (
                    icons::MAP_PIN,
                    format!("Pin {name} as the baseline"),
                    VersionCommand::PinVariant(id),
                ),
                (
                    icons::ARROW_UP,
                    format!("Promote {name} to the board"),
                    VersionCommand::PromoteVariant(id),
                ),
                (
                    icons::TRASH,
                    format!("Delete {name}"),
                    VersionCommand::DeleteVariant(id),
                ),
            ],
        ),
    };
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (icon, name, command) in actions {
            if widgets::tool(ui, icon, &name) {
                out.send(command);
            }
        }
        if let Some(summary) = version.analyses.summary().current()
            && (summary.errors > 0 || !matches!(summary.verdict, Verdict::Winnable(_)))
        {
            ui.label(widgets::verdict(Some((&summary.verdict, summary.errors))));
        }
    };
    Sides::new()
        .shrink_left()
        .truncate()
        .show(ui, |ui| ui.label(title), buttons);
}

/// Each bot's win rate, with its change from `reference`.
fn figures(ui: &mut Ui, version: &OpenDistrict, reference: Option<&Tallies>) {
    let playtest = version.analyses.playtest();
    if playtest.even_if_outdated().is_none() {
        ui.weak("Waiting for the bots…");
    }
    widgets::latest(ui, playtest, |ui, tallies| {
        ui.columns(NAMED_BOTS.len(), |columns| {
            for (ui, bot) in columns.iter_mut().zip(NAMED_BOTS) {
                let Some(rate) = tallies.rate(bot.skill) else {
                    ui.weak("No figure");
                    continue;
                };
                ui.vertical(|ui| {
                    ui.label(
                        RichText::new(format!("{} {}", bot.name, widgets::percent(rate.value())))
                            .size(12.5)
                            .color(bot.colour),
                    )
                    .on_hover_text(format!("{}: {rate}", bot.name));
                    if let Some(before) = reference.and_then(|it| it.rate(bot.skill)) {
                        let change = rate.change_from(before);
                        ui.add(Label::new(brief_change(change, theme::TEXT)).truncate())
                            .on_hover_text(format!("From the baseline: {change}"));
                    }
                });
            }
        });
    });
}
