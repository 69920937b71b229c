//! The district's settings.

use egui::{Rect, Response, RichText, Sense, Ui, vec2};

use super::team_data;
use crate::district::{District, Hazard, Note, Palette, Rules};
use crate::gui::widgets::{self, row};
use crate::gui::{Editor, icons, theme};

/// The timer's slider runs to here; the field beside it goes further.
const USUAL_TIMER: f64 = 60.0;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    welcome(ui, editor);
    let escape = editor
        .findings
        .latest()
        .and_then(|findings| findings.report.escape_seconds());
    let rules = editor.workspace.project().book.rules;
    editor.adjust("Name", |it| {
        _ = row(ui, "Name", |ui| {
            widgets::text_field(ui, "Name", &mut it.name, f32::INFINITY)
        })
    });
    editor.adjust("Timer", |it| {
        let slider = row(ui, "Timer", |ui| {
            widgets::slider(ui, "Timer", &mut it.timer, 1.0..=USUAL_TIMER)
        });
        escape
            .into_iter()
            .for_each(|escape| escape_band(ui, &slider, escape, it.timer.value()));
    });
    editor.adjust("Enemy speed", |it| {
        _ = row(ui, "Enemy speed", |ui| {
            widgets::slider(ui, "Enemy speed", &mut it.enemy_speed, 0.8..=1.3)
        })
    });

    widgets::section(ui, "Palette");
    editor.adjust("Palette", |district| palette(ui, &mut district.palette));
    widgets::section(ui, "Music");
    music(ui, editor);
    widgets::section(ui, "Hazard timing, in seconds");
    editor.adjust("Hazard timing", |district| {
        Hazard::ALL
            .into_iter()
            .for_each(|hazard| timing(ui, district, hazard, &rules))
    });
    team_data::show(ui, editor);
}

fn welcome(ui: &mut Ui, editor: &mut Editor) {
    if editor.prefs.welcomed {
        return;
    }
    theme::card().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            ui.label(RichText::new("First steps").color(theme::ACCENT));
            editor.prefs.welcomed = widgets::at_right(ui, |ui| {
                ui.add(egui::Button::new("Got it").fill(theme::LINE))
                    .clicked()
            });
        });
        ui.label("Pick a tile and paint. The other half mirrors it.");
        ui.label("Hold Alt to change one side only: an override.");
        ui.label("F5 plays, Esc returns. F1 lists every key.");
    });
}

/// The best and the worst escape, on the slider's own scale.
fn escape_band(ui: &mut Ui, slider: &Response, [best, worst]: [f64; 2], timer: f64) {
    let rail = slider.rect.shrink2(vec2(slider.rect.height() / 2.5, 0.0));
    let x =
        |seconds: f64| egui::remap_clamp(seconds as f32, 1.0..=USUAL_TIMER as f32, rail.x_range());
    let colour = if best > timer {
        theme::ERROR
    } else if worst > timer {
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
    let at = egui::pos2(
        band.center().x.clamp(
            rail.left() + 66.0,
            (rail.right() - 66.0).max(rail.left() + 66.0),
        ),
        caption.top() - 8.0,
    );
    ui.painter().text(
        at,
        egui::Align2::CENTER_TOP,
        format!("escape: best {best:.1}, worst {worst:.1}"),
        egui::FontId::proportional(11.5),
        colour,
    );
}

fn palette(ui: &mut Ui, palette: &mut Palette) {
    let mut colours = palette.colours();
    row(ui, "Colours", |ui| {
        Palette::ROLES
            .iter()
            .zip(&mut colours)
            .for_each(|(role, it)| widgets::colour_button(ui, &format!("The {role} colour"), it))
    });
    *palette = Palette::from_colours(colours);
    row(ui, "Presets", |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let side = (ui.available_width() / 7.0 - 1.0).min(28.0);
        for (name, preset) in Palette::PRESETS {
            let swatch = ui
                .add(egui::Button::selectable(*palette == preset, ()).min_size(vec2(side, 24.0)))
                .accessible_name(name)
                .on_hover_text(name);
            ui.painter().circle(
                swatch.rect.center(),
                7.0,
                theme::colour(preset.background),
                (2.5, theme::colour(preset.wall)),
            );
            ui.painter()
                .circle_filled(swatch.rect.center(), 2.0, theme::colour(preset.accent));
            if swatch.clicked() {
                *palette = preset;
            }
        }
    });
}

fn music(ui: &mut Ui, editor: &mut Editor) {
    row(ui, "Root note", |ui| {
        editor.adjust("Root note", |district| {
            let root = district.music.root;
            let (spelling, mut octave) = (root.name(), root.octave());
            let mut name = spelling.as_str();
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
            district.music.root = format!("{name}{octave}").parse().unwrap_or(root);
        });
        let icon = if editor.previews_music {
            icons::STOP
        } else {
            icons::MUSIC_NOTES
        };
        editor.previews_music ^= widgets::icon_button(ui, icon, "Listen", editor.previews_music)
            .on_hover_text("Listen as you change it")
            .clicked();
        if ui.available_width() > 80.0 {
            super::action_button(ui, editor, crate::gui::Action::Mute);
            ui.spacing_mut().slider_width = ui.available_width();
            ui.add(egui::Slider::new(&mut editor.prefs.volume, 0.0..=1.0).show_value(false))
                .accessible_name("Volume")
                .on_hover_text("Volume");
        }
    });
    editor.adjust("Tempo", |it| {
        _ = row(ui, "Tempo", |ui| {
            widgets::slider(ui, "Tempo", &mut it.music.tempo, 60.0..=180.0)
        })
    });
}

fn timing(ui: &mut Ui, district: &mut District, hazard: Hazard, rules: &Rules) {
    let times = &mut district.hazards;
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
            hazard
                .timings()
                .iter()
                .for_each(|&timing| times.follow_rules(timing));
        }
    });
}
