//! Above and below the board: overlays and hazard time while editing, the run's controls in play.

use egui::{Slider, Ui};

use super::Overlay;
use crate::gui::panels::{action_button, action_buttons};
use crate::gui::{Action, Editor, icons, play, theme, widgets};
use crate::sim::{BEAT, seconds};

/// How much hazard time the slider covers, in seconds.
const SCRUBBED: f64 = 24.0;

const SWITCHES: [Action; 3] = [Action::CannotDie, Action::NoEnemies, Action::NextCapacity];

pub fn above(ui: &mut Ui, editor: &mut Editor) {
    if let Some(session) = &editor.session {
        return play::hud(ui, session, editor.district().palette);
    }
    ui.spacing_mut().item_spacing.x = 2.0;
    for entry in Action::entries()
        .filter(|entry| matches!(entry.action, Action::Overlay(it) if it != Overlay::Enemies))
    {
        action_button(ui, editor, entry.action);
    }
    if ui.available_width() > 130.0 {
        widgets::at_right(ui, |ui| {
            action_buttons(
                ui,
                editor,
                &[Action::Phone, Action::Fit, Action::ZoomIn, Action::ZoomOut],
            )
        });
    }
}

pub fn below(ui: &mut Ui, editor: &mut Editor) {
    if editor.session.is_some() {
        return transport(ui, editor);
    }
    let is_roomy = ui.available_width() > 520.0;
    let clock = &mut editor.board.clock;
    if widgets::icon_button(ui, icons::CLOCK, "Show hazard time", clock.is_some())
        .on_hover_text("Show hazards as they are at one moment")
        .clicked()
    {
        *clock = clock.xor(Some(0));
    }
    let mut time = seconds(clock.unwrap_or(0));
    ui.spacing_mut().slider_width = ui.available_width() - if is_roomy { 330.0 } else { 150.0 };
    if ui
        .add(
            Slider::new(&mut time, 0.0..=SCRUBBED)
                .show_value(false)
                .step_by(0.1),
        )
        .accessible_name("Hazard time")
        .changed()
    {
        *clock = Some((time * 10.0).round() as u64 * BEAT);
    }
    let caption = clock.map_or("Hazard time".to_owned(), |time| {
        format!("{:.1} s", seconds(time))
    });
    widgets::cell(ui, 76.0, egui::RichText::new(caption).color(theme::DIM));
    if is_roomy {
        widgets::at_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            action_buttons(ui, editor, &[Action::WatchSolution, Action::PlayEscape]);
            action_buttons(ui, editor, &SWITCHES);
        });
    }
}

fn transport(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let is_roomy = ui.available_width() > 520.0;
    for action in [
        Action::Restart,
        Action::Pause,
        Action::Step,
        Action::Slower,
        Action::Faster,
    ] {
        action_button(ui, editor, action);
    }
    let Some(session) = &mut editor.session else {
        return;
    };
    widgets::cell(ui, 38.0, format!("{}×", session.rate()));
    let (mut time, end) = (session.game().time, session.timeline().end());
    ui.spacing_mut().slider_width =
        (ui.available_width() - if is_roomy { 240.0 } else { 56.0 }).max(20.0);
    let slider = ui.add(
        Slider::new(&mut time, 0..=end.max(1))
            .show_value(false)
            .smart_aim(false)
            .trailing_fill(true),
    );
    if slider
        .accessible_name("Timeline")
        .on_hover_text("Drag to scrub, or hold Backspace to rewind")
        .changed()
    {
        session.pause();
        session.seek(time);
    }
    ui.add_space(6.0);
    widgets::cell(
        ui,
        46.0,
        egui::RichText::new(format!("{:.1} s", seconds(time))).color(theme::DIM),
    );
    if is_roomy {
        widgets::at_right(ui, |ui| {
            action_buttons(
                ui,
                editor,
                &[
                    Action::Mute,
                    Action::SaveReplay,
                    Action::Overlay(Overlay::Enemies),
                ],
            );
            action_buttons(ui, editor, &SWITCHES);
        });
    }
}

pub fn result(ui: &Ui, editor: &mut Editor) {
    let Some(session) = &editor.session else {
        return;
    };
    let can_save = editor.is_enabled(Action::SaveReplay);
    let chosen = play::result_card(
        ui,
        editor.board.view,
        session,
        "Hold Backspace to rewind",
        |ui| {
            let buttons = [
                (Action::Restart, widgets::primary(ui, "Play again")),
                (
                    Action::SaveReplay,
                    ui.add_enabled(can_save, egui::Button::new("Save replay")),
                ),
                (Action::Cancel, ui.button("Back to editing")),
            ];
            buttons
                .into_iter()
                .find(|(_, button)| button.clicked())
                .map(|(action, _)| action)
        },
    );
    editor.queue.extend(chosen.flatten());
}
