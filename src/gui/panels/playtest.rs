//! What the bots, or testers, make of the district.

use std::path::Path;
use std::sync::Arc;

use egui::{Button, Color32, Rect, RichText, Sense, Ui, vec2};
use egui_plot::{Bar, BarChart};

use super::{Tab, tuning};
use crate::analysis::Progress;
use crate::analysis::bots::{Playtest, Rate, Skill, Tally};
use crate::analysis::count;
use crate::district::{Grid, Pos};
use crate::format::{FileError, disk, extension, replay};
use crate::gui::dialogs::Purpose;
use crate::gui::jobs::Derived;
use crate::gui::{Editor, icons, theme, widgets};
use crate::sim::{Level, Replay, SECOND, Setup};

const RUNS: u64 = 500;
/// How long before a death its run is shown from.
const LEAD_IN: u64 = 3 * SECOND;
pub const SKILL_COLOURS: [Color32; 3] = [theme::WARNING, theme::ACCENT, theme::GOOD];

/// Equal when two levels play alike, so that a new name or colour starts no bots.
#[derive(Clone)]
pub struct LevelKey(pub Arc<Level>);

impl PartialEq for LevelKey {
    fn eq(&self, other: &Self) -> bool {
        self.0.same_as(&other.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Heat {
    #[default]
    Off,
    Deaths,
    Traffic,
}

#[derive(Default)]
pub struct PlaytestTab {
    tallies: Derived<LevelKey, Box<[Tally; 3]>>,
    /// Before the latest edit, on the same seeds.
    before: Option<[Rate; 3]>,
    pub(super) skill: Skill,
    heat: Heat,
    testers: Option<(Vec<Replay>, Box<Tally>)>,
    shows_testers: bool,
    pub(super) tuning: tuning::Tuning,
}

impl PlaytestTab {
    pub fn for_another_district(&self) -> Self {
        Self {
            skill: self.skill,
            heat: self.heat,
            ..Self::default()
        }
    }

    fn tally(&self) -> Option<&Tally> {
        match &self.testers {
            Some((_, tally)) if self.shows_testers => Some(tally),
            _ => self
                .tallies
                .latest()
                .map(|tallies| &tallies[self.skill as usize]),
        }
    }

    pub fn heat(&self, tab: Tab) -> Option<(&Grid<u64>, Color32)> {
        let tally = self.tally().filter(|_| tab == Tab::Playtest)?;
        match self.heat {
            Heat::Off => None,
            Heat::Deaths => Some((&tally.deaths, theme::ERROR)),
            Heat::Traffic => Some((&tally.traffic, theme::WARNING)),
        }
    }

    /// Whether a click on a tile would show a death, rather than paint.
    pub fn claims_click(&self, pos: Option<Pos>, tab: Tab) -> bool {
        self.heat == Heat::Deaths
            && self
                .heat(tab)
                .zip(pos)
                .is_some_and(|((deaths, _), pos)| deaths[pos] > 0)
    }

    /// Takes a folder's replays that were made on this very level. Returns what to tell the designer.
    pub fn load_testers(&mut self, folder: &Path, level: &Arc<Level>) -> Result<String, FileError> {
        let entries = std::fs::read_dir(folder)
            .map_err(|error| disk::failed("cannot be read", folder, &error))?;
        let mut files: Vec<_> = entries
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| extension(path) == replay::EXTENSION)
            .collect();
        files.sort();
        let (mut replays, mut damaged) = (Vec::new(), None);
        for file in &files {
            match replay::load(file) {
                Ok(run) => replays.extend(run.was_made_on(level).then_some(run)),
                Err(error) => damaged = Some(error),
            }
        }
        let news = format!(
            "Loaded {} of {}; the others are not of this district as it is now.",
            replays.len(),
            count(files.len(), "replay")
        );
        let news = if replays.len() == files.len() {
            format!("Loaded {}.", count(files.len(), "replay"))
        } else {
            news
        };
        self.testers = Tally::of_replays(level, &replays)
            .ok()
            .filter(|_| !replays.is_empty())
            .map(|tally| (replays, Box::new(tally)));
        self.shows_testers = self.testers.is_some();
        damaged.map_or(Ok(news), Err)
    }
}

impl Editor {
    /// Shows a run that died on a tile, from just before.
    pub(in crate::gui) fn watch_death(&mut self, pos: Pos) {
        let (tab, level) = (&self.playtest, self.level());
        let Some(&moment) = tab.tally().and_then(|tally| tally.examples.get(&pos)) else {
            return;
        };
        let run = match &tab.testers {
            Some((replays, _)) if tab.shows_testers => replays.get(moment.run as usize).cloned(),
            _ if tab.tallies.fresh(&LevelKey(Arc::clone(&level))).is_none() => None,
            _ => Playtest::new(level, tab.skill, Setup::default())
                .ok()
                .map(|it| it.replay(moment.run, &self.district().name)),
        };
        match run {
            Some(run) => self.watch(&run, moment.time.saturating_sub(LEAD_IN)),
            None => self
                .notices
                .info("The bots have not yet played the latest change."),
        }
    }
}

fn play_all(
    LevelKey(level): LevelKey,
    progress: &Progress,
    send: &(dyn Fn(Box<[Tally; 3]>) + Sync),
) {
    progress.expect(3 * RUNS);
    let tally = |skill| {
        Playtest::new(Arc::clone(&level), skill, Setup::default())
            .map(|it| it.run(RUNS, progress))
            .unwrap_or_default()
    };
    send(Box::new(Skill::ALL.map(tally)));
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let level_key = LevelKey(editor.level());
    let tab = &mut editor.playtest;
    if let Some(old) = tab.tallies.update(ui.ctx(), &level_key, play_all) {
        tab.before = Some(old.map(|tally| tally.rate()));
    }
    for skill in Skill::ALL {
        let rate = tab
            .tallies
            .latest()
            .map(|tallies| tallies[skill as usize].rate());
        let (before, is_shown) = (
            tab.before.map(|rates| rates[skill as usize]),
            !tab.shows_testers && tab.skill == skill,
        );
        if rate_row(
            ui,
            (&format!("{skill:?}"), SKILL_COLOURS[skill as usize]),
            is_shown,
            rate,
            before,
        ) {
            (tab.skill, tab.shows_testers) = (skill, false);
        }
    }
    if let Some((_, tally)) = &tab.testers {
        tab.shows_testers |= rate_row(
            ui,
            ("Testers", Color32::WHITE),
            tab.shows_testers,
            Some(tally.rate()),
            None,
        );
    }
    ui.allocate_ui(vec2(ui.available_width(), 26.0), |ui| {
        ui.set_min_height(26.0);
        match tab.tallies.progress() {
            Some(progress) => _ = widgets::progress(ui, progress).then(|| progress.cancel()),
            None if tab.tallies.fresh(&level_key).is_none() => {
                _ = ui
                    .button("Run the bots")
                    .clicked()
                    .then(|| tab.tallies = Derived::default())
            }
            None => widgets::hint(
                ui,
                format!("{RUNS} runs each, with 95 % intervals. Bots are only a model."),
            ),
        }
    });
    details(ui, editor);
    tuning::show(ui, editor, level_key);
    widgets::section(ui, "Testers");
    if ui
        .button(format!("{} Load a folder of replays…", icons::FILM_STRIP))
        .accessible_name("Load testers' replays")
        .clicked()
    {
        editor.open_file_dialog(Purpose::TesterReplays);
    }
}

/// Returns whether it was clicked.
fn rate_row(
    ui: &mut Ui,
    (name, colour): (&str, Color32),
    is_shown: bool,
    rate: Option<Rate>,
    before: Option<Rate>,
) -> bool {
    let line = |ui: &mut Ui| {
        let button = ui.add(Button::selectable(is_shown, name).min_size(vec2(70.0, 22.0)));
        let Some(rate) = rate.filter(|rate| rate.out_of > 0) else {
            return button.clicked();
        };
        let (track, _) = ui.allocate_exact_size(
            vec2((ui.available_width() - 152.0).max(10.0), 8.0),
            Sense::hover(),
        );
        let part = |from: f64, to: f64| {
            Rect::from_x_y_ranges(
                track.lerp_inside([from as f32, 0.0]).x..=track.lerp_inside([to as f32, 0.0]).x,
                track.y_range(),
            )
        };
        ui.painter().rect_filled(track, 4.0, theme::RAISED);
        ui.painter()
            .rect_filled(part(0.0, rate.value()), 4.0, colour.gamma_multiply(0.6));
        ui.painter().rect_filled(
            part(rate.interval()[0], rate.interval()[1]).expand2(vec2(0.0, 2.0)),
            2.0,
            colour,
        );
        widgets::cell(ui, 108.0, rate.to_string());
        if let Some(before) = before {
            let change = RichText::new(format!(
                "{:+}",
                ((rate.value() - before.value()) * 100.0).round() as i32
            ));
            ui.label(change.color(colour))
                .on_hover_text(format!("Before the latest change: {before}"));
        }
        button.clicked()
    };
    ui.horizontal(line).inner
}

fn details(ui: &mut Ui, editor: &mut Editor) {
    let (timer, mut heat, mut watched) = (editor.district().timer, editor.playtest.heat, None);
    let Some(tally) = editor.playtest.tally() else {
        return;
    };
    let share = |runs: u64| format!("{:.0} %", 100.0 * runs as f64 / tally.runs().max(1) as f64);
    let stuck = (tally.losses.stuck > 0)
        .then(|| format!("stuck, and left out, {}", share(tally.losses.stuck)));
    let causes: Vec<String> = tally
        .causes()
        .into_iter()
        .map(|(cause, runs)| format!("{cause} {}", share(runs)))
        .chain(stuck)
        .collect();
    widgets::row(ui, "Lost to", |ui| {
        ui.add(
            egui::Label::new(if causes.is_empty() {
                "Nothing".into()
            } else {
                causes.join("  ·  ")
            })
            .wrap(),
        )
    });
    widgets::row(ui, "Heat map", |ui| {
        [Heat::Off, Heat::Deaths, Heat::Traffic]
            .map(|it| ui.selectable_value(&mut heat, it, format!("{it:?}")))
    });
    widgets::row(ui, "Replay death", |ui| {
        for (pos, deaths) in tally
            .deadliest()
            .into_iter()
            .take(if ui.available_width() > 220.0 { 3 } else { 2 })
        {
            let button = ui
                .button(pos.to_string())
                .accessible_name(format!("Watch a death at {pos}"));
            watched = watched.or(button
                .on_hover_text(format!(
                    "{deaths} deaths. With the Deaths map on, any hot tile can be clicked."
                ))
                .clicked()
                .then_some(pos));
        }
    });
    widgets::section(ui, "Wins, by seconds to spare");
    let bars = (0..=timer.steps()).map(|second| {
        Bar::new(
            f64::from(second) + 0.5,
            tally.spare[usize::from(second)] as f64,
        )
        .width(0.8)
        .fill(theme::ACCENT)
    });
    let chart = BarChart::new("Wins", bars.collect())
        .color(theme::ACCENT)
        .allow_hover(false);
    widgets::plot("spare", 70.0)
        .show_axes([true, false])
        .show_grid(false)
        .show(ui, |plot| plot.bar_chart(chart))
        .response
        .accessible_name("Seconds to spare");
    editor.playtest.heat = heat;
    watched.into_iter().for_each(|pos| editor.watch_death(pos));
}
