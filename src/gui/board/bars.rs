//! Above and below the board: overlays and hazard time while editing, the run's controls in play.

use egui::{Button, RichText, Slider, Ui};

use crate::editor::{
    Command, Editor, FileCommand, Overlay, PlayCommand, Purpose, ToolCommand, ViewCommand,
};
use crate::gui::action::{Action, Outbox, WindowAction};
use crate::gui::keymap::Entry;
use crate::gui::view::View;
use crate::gui::{buttons, icons, play, theme, widgets};
use crate::play::{Control, Session};
use crate::sim::{BEAT, Game, Tick, seconds};

/// How much hazard time the slider covers, in seconds.
const SCRUBBED: f64 = 24.0;
/// With fewer points of width than this, the bar below has no room for its switches.
const ROOMY: f32 = 520.0;
const SAVE_REPLAY: FileCommand = FileCommand::Ask(Purpose::SaveReplay);

/// The bar above the board.
pub fn above(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    if let Some(session) = editor.session() {
        return play::hud(ui, session, editor.district().palette);
    }
    ui.spacing_mut().item_spacing.x = 2.0;
    for entry in Entry::all() {
        if let Action::Editor(Command::View(ViewCommand::Overlay(overlay))) = entry.action
            && overlay != Overlay::Enemies
        {
            buttons::icon(ui, editor, ViewCommand::Overlay(overlay), out);
        }
    }
    if ui.available_width() > 130.0 {
        widgets::at_right(ui, |ui| {
            for action in [
                WindowAction::Phone,
                WindowAction::Fit,
                WindowAction::ZoomIn,
                WindowAction::ZoomOut,
            ] {
                buttons::icon(ui, editor, action, out);
            }
        });
    }
}

/// The bar below the board. `clock` is the hazard time that is shown while editing.
pub fn below(ui: &mut Ui, editor: &Editor, clock: &mut Option<Tick>, out: &mut Outbox) {
    if let Some(session) = editor.session() {
        return transport(ui, editor, session, out);
    }
    let is_roomy = ui.available_width() > ROOMY;
    let switch = widgets::icon_button(ui, icons::CLOCK, "Show hazard time", clock.is_some());
    if switch
        .on_hover_text("Show hazards as they are at one moment")
        .clicked()
    {
        *clock = if clock.is_some() { None } else { Some(0) };
    }
    let mut time = seconds(clock.unwrap_or(0));
    ui.spacing_mut().slider_width = ui.available_width() - if is_roomy { 330.0 } else { 150.0 };
    let slider = Slider::new(&mut time, 0.0..=SCRUBBED)
        .show_value(false)
        .step_by(0.1);
    if ui.add(slider).accessible_name("Hazard time").changed() {
        *clock = Some((time * 10.0).round() as u64 * BEAT);
    }
    let caption = clock.map_or("Hazard time".to_owned(), |time| {
        format!("{:.1} s", seconds(time))
    });
    widgets::cell(ui, 76.0, RichText::new(caption).color(theme::DIM));
    if is_roomy {
        widgets::at_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            buttons::icon(ui, editor, PlayCommand::WatchSolution, out);
            buttons::icon(ui, editor, PlayCommand::PlayEscape, out);
            switches(ui, editor, out);
        });
    }
}

/// The card that says how the run ended, once it has.
pub fn result(ui: &Ui, view: View, editor: &Editor, game: &Game, out: &mut Outbox) {
    play::result_card(ui, view, game, "Hold Backspace to rewind", |ui| {
        if widgets::primary(ui, "Play again").clicked() {
            out.send(PlayCommand::Control(Control::Restart));
        }
        if ui
            .add_enabled(
                editor.is_enabled(&SAVE_REPLAY.into()),
                Button::new("Save replay"),
            )
            .clicked()
        {
            out.send(SAVE_REPLAY);
        }
        if ui.button("Back to editing").clicked() {
            out.send(ToolCommand::Cancel);
        }
    });
}

fn transport(ui: &mut Ui, editor: &Editor, session: &Session, out: &mut Outbox) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let is_roomy = ui.available_width() > ROOMY;
    for control in [
        Control::Restart,
        Control::Pause,
        Control::Step,
        Control::Slower,
        Control::Faster,
    ] {
        buttons::icon(ui, editor, PlayCommand::Control(control), out);
    }
    widgets::cell(ui, 38.0, format!("{}×", session.rate()));
    let mut time = session.game().time;
    ui.spacing_mut().slider_width =
        (ui.available_width() - if is_roomy { 240.0 } else { 56.0 }).max(20.0);
    let slider = Slider::new(&mut time, 0..=session.timeline().end().max(1))
        .show_value(false)
        .smart_aim(false)
        .trailing_fill(true);
    if ui
        .add(slider)
        .accessible_name("Timeline")
        .on_hover_text("Drag to scrub, or hold Backspace to rewind")
        .changed()
    {
        out.send(PlayCommand::Control(Control::Seek(time)));
    }
    ui.add_space(6.0);
    widgets::cell(
        ui,
        46.0,
        RichText::new(format!("{:.1} s", seconds(time))).color(theme::DIM),
    );
    if is_roomy {
        widgets::at_right(ui, |ui| {
            buttons::icon(ui, editor, ViewCommand::Mute, out);
            buttons::icon(ui, editor, SAVE_REPLAY, out);
            buttons::icon(ui, editor, ViewCommand::Overlay(Overlay::Enemies), out);
            switches(ui, editor, out);
        });
    }
}

fn switches(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    for switch in [
        PlayCommand::CannotDie,
        PlayCommand::NoEnemies,
        PlayCommand::NextCapacity,
    ] {
        buttons::icon(ui, editor, switch, out);
    }
}
