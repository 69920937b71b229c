//! What to change: an aim, a locked region, and the suggestions that meet them.

use egui::{Button, Label, RichText, Sense, Sides, Ui};

use crate::analysis::balance::{Aim, Suggestions};
use crate::analysis::bots::Rate;
use crate::analysis::count;
use crate::editor::{AdviceCommand, Editor, Latest, Search};
use crate::format::Percent;
use crate::gui::action::Outbox;
use crate::gui::pointed::Pointed;
use crate::gui::{icons, theme, widgets};

/// The Change view's state.
#[derive(Default)]
pub struct ChangeView {
    /// The suggestion that was last pointed at. Its ghost stays, so that it can be looked at.
    chosen: usize,
}

impl ChangeView {
    /// Shows the view. Returns the suggestion whose ghost belongs on the board.
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor, out: &mut Outbox) -> Pointed {
        ui.horizontal_wrapped(|ui| self.aims(ui, editor.target_rate(), out));
        ui.horizontal(|ui| lock(ui, editor, out));
        status(ui, editor, out);
        let now = editor.search().current().and(editor.win_rate());
        widgets::latest(ui, editor.search(), |ui, search| {
            self.list(ui, search, now, out)
        });
        Pointed::Suggestion(self.chosen)
    }

    fn aims(&mut self, ui: &mut Ui, target: Percent, out: &mut Outbox) {
        let aims = [
            (
                widgets::primary(ui, &format!("Aim for {target} %")),
                Aim::Rate(target.value() / 100.0),
            ),
            (ui.button("Easier"), Aim::Easier),
            (ui.button("Harder"), Aim::Harder),
        ];
        for (button, aim) in aims {
            if button.clicked() {
                self.chosen = 0;
                out.send(AdviceCommand::Suggest(aim));
            }
        }
    }

    /// Lists the offers, each with its change from the win rate `now`.
    fn list(&mut self, ui: &mut Ui, search: &Search, now: Option<Rate>, out: &mut Outbox) {
        let offers = search.offers();
        let falls_short = matches!(search, Search::Finished(results) if results.found.is_empty());
        if self.chosen >= offers.len() {
            self.chosen = 0;
        }
        for (index, suggestion) in offers.iter().enumerate() {
            let number = index + 1;
            let mut has_focus = false;
            let name = format!("Suggestion {number}");
            let response =
                widgets::list_item(ui, &name, index == self.chosen, Sense::hover(), |ui| {
                    let words = |ui: &mut Ui| {
                        ui.vertical(|ui| {
                            let sentence =
                                RichText::new(suggestion.sentence()).line_height(Some(17.0));
                            ui.add(Label::new(sentence).wrap());
                            ui.label(figures(suggestion.rate, now, falls_short));
                        });
                    };
                    let (_, apply) = Sides::new().shrink_left().wrap().show(ui, words, |ui| {
                        ui.button("Apply")
                            .accessible_name(format!("Apply suggestion {number}"))
                    });
                    has_focus = apply.has_focus();
                    if apply.clicked() {
                        out.send(AdviceCommand::ApplySuggestion(index));
                    }
                });
            if (has_focus || widgets::is_pointed(&response)) && self.chosen != index {
                self.chosen = index;
                ui.ctx().request_repaint();
            }
        }
    }
}

fn figures(rate: Rate, now: Option<Rate>, falls_short: bool) -> RichText {
    let change = now.map_or_default(|now| format!(": {}", rate.change_from(now)));
    let (lead, colour) = if falls_short {
        ("Off target. ", theme::WARNING)
    } else {
        ("", theme::GOOD)
    };
    RichText::new(format!("{lead}Wins {rate}{change}"))
        .size(12.5)
        .color(colour)
}

fn lock(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    let can_lock = editor.is_enabled(&AdviceCommand::LockSelection.into());
    let button = ui
        .add_enabled(can_lock, Button::new("Lock selection"))
        .on_disabled_hover_text("Select the tiles that no suggestion may change.");
    if button.clicked() {
        out.send(AdviceCommand::LockSelection);
    }
    let locked = editor.current().analyses.advice.locked;
    if !locked.is_empty() {
        ui.label(format!("{} locked", count(locked.len(), "tile")));
        if widgets::tool(ui, icons::X, "Unlock") {
            out.send(AdviceCommand::Unlock);
        }
    }
}

/// Says how the search stands.
fn status(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    let search = editor.search();
    if editor.current().analyses.advice.search_progress().is_some() {
        let text = match search.current() {
            Some(Search::Partial(results)) => format!("Looking for {}", tally(results)),
            _ => "Measuring the district…".into(),
        };
        let line = |ui: &mut Ui| {
            ui.colored_label(theme::ACCENT, icons::HOURGLASS);
            ui.label(text);
            widgets::at_right(ui, |ui| widgets::tool(ui, icons::X, "Stop looking"))
        };
        if ui.horizontal(line).inner {
            out.send(AdviceCommand::StopSuggesting);
        }
        return;
    }
    match search {
        Latest::Missing => widgets::hint(
            ui,
            format!(
                "Looks for small edits that move the {} bot's win rate, and leaves the timer and \
                 speed alone. Nothing changes until you apply one.",
                editor.bots().skill
            ),
        ),
        Latest::Outdated(_) => widgets::hint(
            ui,
            "These are from before the latest change. Undo it to try another, or ask again.",
        ),
        Latest::Current(Search::Failed(error)) => {
            ui.colored_label(theme::ERROR, format!("Cannot suggest: {error}."));
        }
        Latest::Current(Search::Partial(results)) => {
            widgets::hint(ui, format!("Stopped looking for {}.", tally(results)));
        }
        Latest::Current(Search::Finished(results)) if results.found.is_empty() => {
            let next = if results.nearest.is_some() {
                "This comes nearest."
            } else {
                "Lock less, or let Tune change the timer and speed."
            };
            let text = format!("Nothing found for {}. {next}", tally(results));
            ui.colored_label(theme::WARNING, text);
        }
        Latest::Current(Search::Finished(results)) => {
            widgets::hint(
                ui,
                format!("Found {} for {}.", results.found.len(), tally(results)),
            );
        }
    }
}

/// "60 %, with 120 candidates tried".
fn tally(results: &Suggestions) -> String {
    let target = widgets::percent(results.target);
    format!("{target}, with {} tried", count(results.tried, "candidate"))
}
