//! The district's settings.

use egui::{Button, RichText, Slider, Ui, vec2};

use super::team_data;
use crate::district::{Hazard, HazardTimes, Note, Palette, Rules};
use crate::editor::{EditCommand, Editor, PlayCommand, Setting, ToolCommand, ViewCommand};
use crate::gui::action::{Action, Outbox, WindowAction};
use crate::gui::keymap::key_name;
use crate::gui::widgets::{self, edited, row};
use crate::gui::{buttons, icons, theme};

/// What each of a palette's colours is the colour of.
const COLOURED: [&str; 4] = ["Walls", "Glow", "Seeds", "Floor"];

/// Shows the Settings tab.
pub fn show(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    if !editor.prefs().welcomed {
        welcome(ui, out);
    }
    ui.spacing_mut().item_spacing.y = 4.0;
    let current = editor.current();
    let district = current.district();
    let name = edited(&district.name, |name| {
        row(ui, "Name", |ui| {
            widgets::text_field(ui, "Name", name, f32::INFINITY)
        });
    });
    let mut changes = Vec::from_iter(name.map(Setting::Name));
    changes.extend(edited(&district.palette, |it| palette(ui, it)).map(Setting::Palette));
    widgets::section(ui, "Music");
    row(ui, "Root note", |ui| {
        changes.extend(edited(&district.music.root, |it| root_note(ui, it)).map(Setting::RootNote));
        listen(ui, editor, out);
    });
    let tempo = widgets::slider(ui, "Tempo", district.music.tempo, 60.0..=180.0, " bpm");
    changes.extend(tempo.map(Setting::Tempo));
    row(ui, "Your volume", |ui| volume(ui, editor, out));
    widgets::section(ui, "Hazard timing, in seconds");
    let times = edited(&district.hazards, |times| {
        for hazard in Hazard::ALL {
            timing(ui, times, hazard, &editor.workspace().project().book.rules);
        }
    });
    changes.extend(times.map(Setting::HazardTimes));
    changes.extend(team_data::show(ui, district));
    for setting in changes {
        out.send(EditCommand::Set(current.id(), setting));
    }
}

fn welcome(ui: &mut Ui, out: &mut Outbox) {
    theme::card().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            ui.colored_label(theme::ACCENT, "First steps");
            if widgets::at_right(ui, |ui| ui.add(Button::new("Got it").fill(theme::LINE))).clicked()
            {
                out.send(ViewCommand::HideWelcome);
            }
        });
        let key = |action: Action| key_name(ui.ctx(), action);
        let erase = widgets::command_key(ui.ctx());
        for line in [
            "Paint a tile. Its twin follows, unless One side is on.".to_owned(),
            format!("{erase}+drag erases. Drag an enemy to move it."),
            format!(
                "{} plays, {} returns. {} lists every key.",
                key(PlayCommand::Play.into()),
                key(ToolCommand::Cancel.into()),
                key(WindowAction::Shortcuts.into())
            ),
        ] {
            ui.label(line);
        }
    });
}

fn palette(ui: &mut Ui, palette: &mut Palette) {
    let mut colours = palette.colours();
    ui.horizontal_wrapped(|ui| {
        widgets::cell(ui, widgets::CAPTION, "Colours");
        ui.spacing_mut().item_spacing.x = 4.0;
        for (what, colour) in COLOURED.iter().zip(&mut colours) {
            widgets::colour_button(ui, &format!("{what} colour"), what, colour);
        }
    });
    *palette = Palette::from_colours(colours);
    row(ui, "Presets", |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let side = (ui.available_width() / 7.0 - 1.0).min(28.0);
        for (name, preset) in Palette::PRESETS {
            let button = Button::selectable(*palette == preset, ()).min_size(vec2(side, 24.0));
            let swatch = ui.add(button).accessible_name(name).on_hover_text(name);
            let centre = swatch.rect.center();
            ui.painter().circle(
                centre,
                7.0,
                theme::colour(preset.background),
                (2.5, theme::colour(preset.wall)),
            );
            ui.painter()
                .circle_filled(centre, 2.0, theme::colour(preset.accent));
            if swatch.clicked() {
                *palette = preset;
            }
        }
    });
}

fn root_note(ui: &mut Ui, root: &mut Note) {
    let spelling = root.name();
    let mut name = spelling.as_str();
    let mut octave = root.octave();
    widgets::choice(
        ui,
        "Root note",
        48.0,
        &mut name,
        Note::NAMES.into_iter(),
        str::to_owned,
    );
    widgets::choice(
        ui,
        "Octave",
        40.0,
        &mut octave,
        0..=Note::HIGHEST_OCTAVE,
        |octave| octave.to_string(),
    );
    *root = format!("{name}{octave}").parse().unwrap_or(*root);
}

fn listen(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    let switch = widgets::switch(
        ui,
        "Listen",
        editor.is_on(&PlayCommand::PreviewMusic.into()),
    );
    if switch
        .on_hover_text("Hear the music as you change it")
        .clicked()
    {
        out.send(PlayCommand::PreviewMusic);
    }
}

fn volume(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    ui.spacing_mut().slider_width = (ui.available_width() - 76.0).max(40.0);
    let mut volume = editor.prefs().volume;
    let slider = Slider::new(&mut volume, 0.0..=1.0).show_value(false);
    if ui.add(slider).accessible_name("Volume").changed() {
        out.send(ViewCommand::SetVolume(volume));
    }
    buttons::switch(ui, editor, ViewCommand::Mute, out);
}

fn timing(ui: &mut Ui, times: &mut HazardTimes, hazard: Hazard, rules: &Rules) {
    ui.horizontal_wrapped(|ui| {
        widgets::cell(ui, widgets::CAPTION, format!("{hazard:?}"));
        ui.spacing_mut().item_spacing.x = 4.0;
        for &timing in hazard.timings() {
            let colour = if times.own(timing).is_some() {
                theme::ACCENT
            } else {
                theme::DIM
            };
            ui.label(
                RichText::new(caption(timing.key()))
                    .size(12.5)
                    .color(colour),
            );
            let name = format!("{hazard:?} {}", timing.key());
            if let Some(seconds) = widgets::number(
                ui,
                &name,
                times.effective(timing, rules).value(),
                timing.scale(),
                "",
            ) {
                // The field has snapped it to the scale.
                _ = times.set(timing, seconds);
            }
        }
        let has_own = hazard
            .timings()
            .iter()
            .any(|&timing| times.own(timing).is_some());
        if has_own
            && widgets::tool(
                ui,
                icons::ARROW_COUNTER_CLOCKWISE,
                &format!("{hazard:?}: follow the rules"),
            )
        {
            for &timing in hazard.timings() {
                times.follow_rules(timing);
            }
        }
    });
}

/// The words for a time that files call `key`.
fn caption(key: &'static str) -> &'static str {
    match key {
        "shift" => "swaps every",
        "dock" => "rests",
        "per_tile" => "crosses a tile in",
        plain => plain,
    }
}
