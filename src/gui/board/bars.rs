//! Above and below the board: overlays and hazard time while editing, the run's controls in play.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{
    Align2, Button, FontId, PopupCloseBehavior, Rect, RichText, Role, Sense, Slider, Ui, Vec2,
    WidgetInfo, pos2,
};

use super::captions::Caption;
use crate::editor::{
    Command, Editor, FileCommand, Overlay, PlayCommand, Purpose, RhythmCommand, ToolCommand,
    ViewCommand,
};
use crate::gui::action::{Action, KeyAction, Outbox, WindowAction};
use crate::gui::keymap::{Entry, key_name};
use crate::gui::view::View;
use crate::gui::{buttons, icons, play, theme, widgets};
use crate::play::{Control, Session, cause_of};
use crate::sim::{BEAT, Game, SECOND, Tick, seconds};

const HEIGHT: f32 = 26.0;
/// How much hazard time the slider covers, in tenths of a second.
const SCRUBBED: Tick = 240;
/// With fewer points of width than this, the bar below takes two rows.
const ONE_ROW: f32 = 460.0;
/// The room that is kept for the time at a slider's end.
const TIME: f32 = 78.0;
/// The room that an icon button takes.
const ICON: f32 = 30.0;
const SAVE_REPLAY: FileCommand = FileCommand::Ask(Purpose::SaveReplay);

/// The bar above the board: the overlays and their captions, or the run's figures.
pub fn above(ui: &mut Ui, editor: &Editor, captions: &[Caption], out: &mut Outbox) {
    ui.spacing_mut().interact_size.y = HEIGHT;
    if let Some(session) = editor.session() {
        ui.horizontal(|ui| play::hud(ui, session, editor.district().palette));
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(10.0, 0.0);
        let button = Button::new(format!("{} Overlays {}", icons::STACK, icons::CARET_DOWN));
        let (button, _) = MenuButton::from_button(button)
            .config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside))
            .ui(ui, |ui| overlay_switches(ui, editor, out));
        button.accessible_name("Overlays");
        for caption in captions {
            caption.show(ui);
        }
    });
}

/// The bar below the board. A narrow one takes a second row, and drops no button.
pub fn below(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
    let is_one_row = ui.available_width() >= ONE_ROW;
    if !is_one_row {
        ui.horizontal(|ui| leading(ui, editor, out));
    }
    ui.horizontal(|ui| {
        ui.set_height(HEIGHT);
        let icons = icon_actions(editor);
        let mut after = ICON * icons.len() as f32 + 8.0;
        if is_one_row {
            leading(ui, editor, out);
            after += TIME + 2.0;
        }
        ui.spacing_mut().slider_width = (ui.available_width() - after).max(20.0);
        let time = match editor.session() {
            Some(session) => Some(timeline(ui, session, out)),
            None => hazard_time(ui, editor, out),
        };
        ui.add_space(6.0);
        if is_one_row {
            let text = time.map_or("Hazard time".to_owned(), |time| {
                format!("{:.1} s", seconds(time))
            });
            widgets::cell(ui, TIME, RichText::new(text).color(theme::DIM));
        }
        for action in icons {
            buttons::icon(ui, editor, action, out);
        }
    });
}

/// The card that says how the run ended, once it has.
pub fn result(ui: &Ui, view: View, editor: &Editor, game: &Game, out: &mut Outbox) {
    let advice = format!("Hold {} to rewind", key_name(ui.ctx(), KeyAction::Rewind));
    play::result_card(ui, view, game, &advice, |ui| {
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

fn overlay_switches(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    ui.set_width(300.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    for entry in Entry::all() {
        if let Action::Editor(Command::View(ViewCommand::Overlay(overlay))) = entry.action {
            ui.horizontal(|ui| {
                buttons::switch(ui, editor, ViewCommand::Overlay(overlay), out);
                widgets::at_right(ui, |ui| ui.weak(entry.shortcut(ui.ctx())));
            });
        }
    }
}

/// What comes before the slider: the run's controls, or the switch that runs the hazards.
fn leading(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    let Some(session) = editor.session() else {
        buttons::switch(ui, editor, RhythmCommand::RunHazards, out);
        // It keeps its place while hidden, so that the slider stands still.
        ui.scope(|ui| {
            if editor.hazard_clock().time().is_none() {
                ui.set_invisible();
            }
            if widgets::tool(ui, icons::X, "Show the hazards as painted") {
                out.send(RhythmCommand::ShowTime(None));
            }
        });
        return;
    };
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
}

fn icon_actions(editor: &Editor) -> Vec<Action> {
    use WindowAction::{Fit, Phone, ZoomIn, ZoomOut};
    match editor.session() {
        Some(_) => [ViewCommand::Overlay(Overlay::Enemies), ViewCommand::Mute]
            .map(Action::from)
            .into(),
        None => [ZoomOut, ZoomIn, Fit, Phone].map(Action::from).into(),
    }
}

/// Returns the moment that is shown, if one is.
fn hazard_time(ui: &mut Ui, editor: &Editor, out: &mut Outbox) -> Option<Tick> {
    let clock = editor.hazard_clock().time();
    // Running hazards take the slider round again.
    let mut beat = clock.unwrap_or(0) / BEAT % (SCRUBBED + 1);
    let slider = Slider::new(&mut beat, 0..=SCRUBBED)
        .show_value(false)
        .smart_aim(false);
    let slider = ui
        .add(slider)
        .accessible_name("Hazard time")
        .on_hover_text("Drag to see the hazards as they are at one moment");
    if slider.changed() {
        out.send(RhythmCommand::ShowTime(Some(beat * BEAT)));
    }
    clock
}

/// Returns the moment that is shown.
fn timeline(ui: &mut Ui, session: &Session, out: &mut Outbox) -> Tick {
    let mut time = session.game().time;
    let slider = Slider::new(&mut time, 0..=session.timeline().end().max(1))
        .show_value(false)
        .smart_aim(false)
        .trailing_fill(true);
    let slider = ui.add(slider).accessible_name("Timeline");
    if slider.changed() {
        out.send(PlayCommand::Control(Control::Seek(time)));
    }
    deaths(ui, slider.rect, session, out);
    time
}

/// Marks each lost life above the timeline. A click on one goes back to just before it.
fn deaths(ui: &Ui, slider: Rect, session: &Session, out: &mut Outbox) {
    // The handle's centre stops short of each end by its own radius.
    let rail = slider.x_range().shrink(slider.height() / 2.5);
    let end = session.timeline().end().max(1);
    for death in &session.timeline().footprints().deaths {
        let x = egui::lerp(rail, death.time as f32 / end as f32);
        let mark = Rect::from_center_size(pos2(x, slider.top()), Vec2::splat(14.0));
        ui.painter().vline(
            x,
            slider.center().y - 4.0..=slider.center().y + 4.0,
            (2.0, theme::ERROR),
        );
        ui.painter().text(
            mark.center(),
            Align2::CENTER_CENTER,
            icons::SKULL,
            FontId::proportional(13.0),
            theme::ERROR,
        );
        let name = format!(
            "{} at {}, after {:.1} s",
            cause_of(*death),
            death.at,
            seconds(death.time)
        );
        let response = ui.interact(mark, ui.scope_id().with(death.time), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        if response.on_hover_text(&name).clicked() {
            out.send(PlayCommand::Control(Control::Seek(
                death.time.saturating_sub(SECOND),
            )));
        }
    }
}
