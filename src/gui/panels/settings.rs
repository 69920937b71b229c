//! The district's settings.

use egui::{Align2, Button, FontId, Rect, Response, RichText, Sense, Slider, Ui, pos2, vec2};

use super::team_data;
use crate::district::{District, Hazard, HazardTimes, Note, Palette, Rules, Timer};
use crate::editor::{EditCommand, Editor, Latest, PlayCommand, Setting, ViewCommand};
use crate::gui::action::Outbox;
use crate::gui::widgets::{self, edited, row};
use crate::gui::{buttons, icons, theme};

/// The timer's slider runs to here; the field beside it goes further.
const USUAL_TIMER: f64 = 60.0;

/// Shows the Settings tab.
pub fn show(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    if !editor.prefs().welcomed {
        welcome(ui, out);
    }
    let current = editor.current();
    let district = current.district();
    let escape = current
        .analyses
        .findings()
        .map(|findings| findings.report.escape_seconds());
    let mut changes = basics(ui, district, escape);
    widgets::section(ui, "Palette");
    changes.extend(edited(&district.palette, |it| palette(ui, it)).map(Setting::Palette));
    widgets::section(ui, "Music");
    row(ui, "Root note", |ui| {
        changes.extend(edited(&district.music.root, |it| root_note(ui, it)).map(Setting::RootNote));
        listening(ui, editor, out);
    });
    let tempo = edited(&district.music.tempo, |it| {
        row(ui, "Tempo", |ui| {
            widgets::slider(ui, "Tempo", it, 60.0..=180.0)
        });
    });
    changes.extend(tempo.map(Setting::Tempo));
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

/// The name, the timer and the enemy speed.
fn basics(ui: &mut Ui, district: &District, escape: Latest<Option<[f64; 2]>>) -> Vec<Setting> {
    let name = edited(&district.name, |it| {
        row(ui, "Name", |ui| {
            widgets::text_field(ui, "Name", it, f32::INFINITY)
        });
    });
    let timer = edited(&district.timer, |timer| {
        let slider = row(ui, "Timer", |ui| {
            widgets::slider(ui, "Timer", timer, 1.0..=USUAL_TIMER)
        });
        widgets::latest(ui, escape, |ui, escape| {
            if let Some(escape) = escape {
                escape_band(ui, &slider, escape, *timer);
            }
        });
    });
    let speed = edited(&district.enemy_speed, |it| {
        row(ui, "Enemy speed", |ui| {
            widgets::slider(ui, "Enemy speed", it, 0.8..=1.3)
        });
    });
    [
        name.map(Setting::Name),
        timer.map(Setting::Timer),
        speed.map(Setting::EnemySpeed),
    ]
    .into_iter()
    .flatten()
    .collect()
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
        ui.label("Pick a tile and paint. The other half mirrors it.");
        ui.label("Hold Alt to change one side only: an override.");
        ui.label("F5 plays, Esc returns. F1 lists every key.");
    });
}

/// The best and the worst escape, on the slider's own scale.
fn escape_band(ui: &mut Ui, slider: &Response, [best, worst]: [f64; 2], timer: Timer) {
    let rail = slider.rect.shrink2(vec2(slider.rect.height() / 2.5, 0.0));
    let x =
        |seconds: f64| egui::remap_clamp(seconds as f32, 1.0..=USUAL_TIMER as f32, rail.x_range());
    let colour = if best > timer.value() {
        theme::ERROR
    } else if worst > timer.value() {
        theme::WARNING
    } else {
        theme::GOOD
    };
    let band = Rect::from_x_y_ranges(
        x(best) - 1.5..=x(worst) + 1.5,
        rail.center().y - 5.0..=rail.center().y + 5.0,
    );
    ui.painter().rect_filled(band, 2.0, colour);
    let (caption, _) = ui.allocate_exact_size(vec2(0.0, 8.0), Sense::hover());
    let leftmost = rail.left() + 66.0;
    let middle = band
        .center()
        .x
        .clamp(leftmost, (rail.right() - 66.0).max(leftmost));
    let text = format!("escape: best {best:.1}, worst {worst:.1}");
    ui.painter().text(
        pos2(middle, caption.top() - 8.0),
        Align2::CENTER_TOP,
        text,
        FontId::proportional(11.5),
        colour,
    );
}

fn palette(ui: &mut Ui, palette: &mut Palette) {
    let mut colours = palette.colours();
    row(ui, "Colours", |ui| {
        for (role, colour) in Palette::ROLES.iter().zip(&mut colours) {
            widgets::colour_button(ui, &format!("The {role} colour"), colour);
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

/// The preview's switch, muting and the volume.
fn listening(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    let is_on = editor.is_on(&PlayCommand::PreviewMusic.into());
    let icon = if is_on {
        icons::STOP
    } else {
        icons::MUSIC_NOTES
    };
    if widgets::icon_button(ui, icon, "Listen", is_on)
        .on_hover_text("Listen as you change it")
        .clicked()
    {
        out.send(PlayCommand::PreviewMusic);
    }
    if ui.available_width() > 80.0 {
        buttons::icon(ui, editor, ViewCommand::Mute, out);
        ui.spacing_mut().slider_width = ui.available_width();
        let mut volume = editor.prefs().volume;
        let slider = Slider::new(&mut volume, 0.0..=1.0).show_value(false);
        if ui
            .add(slider)
            .accessible_name("Volume")
            .on_hover_text("Volume")
            .changed()
        {
            out.send(ViewCommand::SetVolume(volume));
        }
    }
}

fn timing(ui: &mut Ui, times: &mut HazardTimes, hazard: Hazard, rules: &Rules) {
    ui.horizontal_wrapped(|ui| {
        widgets::cell(ui, 82.0, format!("{hazard:?}"));
        ui.spacing_mut().item_spacing.x = 4.0;
        for &timing in hazard.timings() {
            let colour = if times.own(timing).is_some() {
                theme::ACCENT
            } else {
                theme::DIM
            };
            ui.label(
                RichText::new(timing.key().replace('_', " "))
                    .size(12.5)
                    .color(colour),
            );
            let name = format!("{hazard:?} {}", timing.key());
            if let Some(seconds) = widgets::number(
                ui,
                &name,
                times.effective(timing, rules).value(),
                timing.scale(),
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
