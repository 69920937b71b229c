//! How background work and its results are shown.

use egui::{Color32, RichText, Ui};

use crate::analysis::{HazardRun, Passage, Progress, Severity, Verdict};
use crate::editor::Latest;
use crate::gui::widgets::tool;
use crate::gui::{icons, theme};

/// A progress bar with a button to cancel. Returns whether that was pressed.
pub fn progress(ui: &mut Ui, progress: &Progress) -> bool {
    let (done, total) = progress.runs();
    progress_bar(ui, done as f32 / total.max(1) as f32)
}

/// Like [`progress`], for a share from 0 to 1.
pub fn progress_bar(ui: &mut Ui, share: f32) -> bool {
    let line = |ui: &mut Ui| {
        thin_bar(ui, share, ui.available_width() - 36.0);
        tool(ui, icons::X, "Cancel")
    };
    ui.horizontal(line).inner
}

/// A few words and a bar, for work that ends by itself when it is no longer looked at.
pub fn working(ui: &mut Ui, text: &str, share: f32) {
    ui.horizontal(|ui| {
        ui.weak(text);
        thin_bar(ui, share, ui.available_width());
    });
}

fn thin_bar(ui: &mut Ui, share: f32, width: f32) {
    ui.ctx().request_repaint_after_secs(0.1);
    let bar = egui::ProgressBar::new(share)
        .desired_height(6.0)
        .fill(theme::ACCENT);
    ui.add(bar.desired_width(width));
}

/// The icon and colour of a problem's severity.
pub const fn severity_look(severity: Severity) -> (&'static str, Color32) {
    match severity {
        Severity::Error => (icons::X_CIRCLE, theme::ERROR),
        Severity::Warning => (icons::WARNING, theme::WARNING),
    }
}

/// A verdict in a few coloured words, given with its count of errors. `None` is one that is still to come.
pub fn verdict(checked: Option<(&Verdict, usize)>) -> RichText {
    let (icon, text, colour) = match checked {
        None => (icons::HOURGLASS, "Checking…", theme::DIM),
        Some((Verdict::Pending, _)) => (icons::HOURGLASS, "Trying the enemies…", theme::TEXT),
        Some((Verdict::Winnable(_), 0)) => (icons::CHECK_CIRCLE, "Winnable", theme::GOOD),
        Some((Verdict::Winnable(_), _)) => {
            (icons::WARNING, "Winnable, with errors", theme::WARNING)
        }
        Some((Verdict::NoWinFound, _)) => (icons::WARNING, "No win found", theme::WARNING),
        Some((Verdict::Unwinnable, _)) => (icons::X_CIRCLE, "Not winnable", theme::ERROR),
        Some((Verdict::Undecided, _)) => (icons::QUESTION, "Undecided", theme::WARNING),
    };
    RichText::new(format!("{icon} {text}")).color(colour)
}

/// The gaps for crossing a run, with an arrow for each way if they differ.
pub fn gaps(run: &HazardRun) -> String {
    match &run.passages {
        Some([there, back]) if there.gap != back.gap => {
            format!("{}    {}", one_way(there), one_way(back))
        }
        _ => run.to_string(),
    }
}

fn one_way(passage: &Passage) -> String {
    let across = passage.to.x() - passage.from.x();
    let down = passage.to.y() - passage.from.y();
    let arrow = match (across.abs() >= down.abs(), across > 0, down > 0) {
        (true, true, _) => icons::ARROW_RIGHT,
        (true, false, _) => icons::ARROW_LEFT,
        (false, _, true) => icons::ARROW_DOWN,
        (false, _, false) => icons::ARROW_UP,
    };
    format!("{arrow} {}", passage.gap)
}

/// A share from 0 to 1, in whole per cent. Only nothing at all is 0 %.
pub fn percent(share: f64) -> String {
    if share > 0.0 && share <= 0.005 {
        "under 1 %".to_owned()
    } else {
        format!("{:.0} %", 100.0 * share)
    }
}

/// Shows a background result. One that was made from an earlier state is faded, and takes no clicks.
pub fn latest<T>(ui: &mut Ui, latest: Latest<T>, show: impl FnOnce(&mut Ui, T)) {
    let is_outdated = matches!(latest, Latest::Outdated(_));
    let Some(result) = latest.even_if_outdated() else {
        return;
    };
    ui.scope(|ui| {
        if is_outdated {
            ui.disable();
            ui.set_opacity(theme::OUTDATED);
        }
        show(ui, result);
    });
}

/// A chart that is only to be looked at.
pub fn plot(name: &str, height: f32) -> egui_plot::Plot<'_> {
    let plot = egui_plot::Plot::new(name)
        .height(height)
        .show_background(false)
        .show_grid([false, true]);
    plot.allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_x(false)
        .show_y(false)
}
