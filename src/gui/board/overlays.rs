//! The checker's, the bots' and the last run's findings, drawn on the board.

use egui::{Align2, Color32, FontId, Painter, Stroke, vec2};

use super::captions::{Caption, Mark};
use crate::analysis::bots::Tally;
use crate::analysis::{Route, Survey, compare, count};
use crate::district::{Cells, Grid, Pos, Tile};
use crate::editor::{Editor, Findings, Heat, Latest, Overlay};
use crate::gui::view::{View, tag};
use crate::gui::{icons, theme};
use crate::sim::{Footprints, Level, seconds};

const SECRET: Color32 = Color32::from_rgb(0xb9, 0xa2, 0xff);
const FAR: Color32 = Color32::from_rgb(0xc8, 0x38, 0x8c);
/// A tile of fewer points than this has no room for a figure.
const LEGIBLE: f32 = 20.0;

/// Draws the heat map, the comparison and the overlays that are switched on. Returns what their marks mean.
pub fn draw(painter: &Painter, view: View, editor: &Editor, level: &Level) -> Vec<Caption> {
    let current = editor.current();
    let mut layer = Layer {
        painter: painter.clone(),
        view,
        captions: Vec::new(),
    };
    let runs = editor
        .mapped_runs()
        .even_if_outdated()
        .map_or(0, |it| it.runs());
    layer.latest(editor.heat_map(), |layer, counts| {
        layer.heat(editor.bots().heat, counts, runs)
    });
    if let Some(tally) = editor.mapped_testers() {
        layer.tester_deaths(tally);
    }
    if let Some(other) = current.compared() {
        let legend = editor.workspace().legend();
        let changed = compare::changed_tiles((other, legend), (current.district(), legend));
        let retimed = compare::retimed_tiles((other, legend), (current.district(), legend));
        let tiles = retimed | changed.into_iter().map(|(pos, ..)| pos).collect();
        layer.tiles(tiles, Mark::Frame, Color32::WHITE, "Changed");
    }
    let overlays = &editor.prefs().overlays;
    layer.latest(current.analyses.findings(), |layer, findings| {
        for &overlay in overlays {
            layer.findings(overlay, findings, level);
        }
    });
    if overlays.contains(&Overlay::Trail)
        && let Some(run) = &current.last_run
    {
        layer.trail(&run.footprints);
    }
    layer.captions
}

/// Draws marks, and gathers a caption for each kind.
struct Layer {
    painter: Painter,
    view: View,
    captions: Vec<Caption>,
}

impl Layer {
    /// Draws a background result, faded if it is outdated.
    fn latest<T>(&mut self, latest: Latest<T>, draw: impl FnOnce(&mut Self, T)) {
        let opacity = self.painter.opacity();
        if matches!(latest, Latest::Outdated(_)) {
            self.painter.multiply_opacity(theme::OUTDATED);
        }
        if let Some(result) = latest.even_if_outdated() {
            draw(self, result);
        }
        self.painter.set_opacity(opacity);
    }

    fn caption(&mut self, mark: Mark, colour: Color32, text: impl Into<String>) {
        let text = text.into();
        self.captions.push(Caption { mark, colour, text });
    }

    fn tiles(&mut self, tiles: Cells, mark: Mark, colour: Color32, name: &str) {
        self.view
            .region(&self.painter, tiles, colour.gamma_multiply(0.8));
        if mark != Mark::Frame {
            for pos in tiles.iter() {
                mark.draw(
                    &self.painter,
                    self.view.cell(pos),
                    colour.gamma_multiply(0.7),
                );
            }
        }
        self.caption(
            mark,
            colour,
            format!("{name}: {}", count(tiles.len(), "tile")),
        );
    }

    fn figure(&self, pos: Pos, text: String) {
        if self.view.tile >= LEGIBLE {
            let font = FontId::proportional((self.view.tile * 0.3).max(11.0));
            let text = self.painter.layout_no_wrap(text, font, Color32::WHITE);
            let rect = Align2::CENTER_CENTER.anchor_size(self.view.centre(pos), text.size());
            self.painter.rect_filled(
                rect.expand2(vec2(2.0, 0.0)),
                3.0,
                theme::VOID.gamma_multiply(0.7),
            );
            self.painter.galley(rect.min, text, Color32::WHITE);
        }
    }

    fn heat(&mut self, heat: Heat, counts: &Grid<u64>, runs: u64) {
        let is_deaths = heat == Heat::Deaths;
        let colour = if is_deaths {
            theme::ERROR
        } else {
            theme::WARNING
        };
        let figure = |count: u64| {
            if is_deaths {
                count.to_string()
            } else {
                format!("{:.1}", count as f64 / runs.max(1) as f64)
            }
        };
        let most = counts.iter().map(|(_, count)| count).max().unwrap_or(0);
        let hot = || counts.iter().filter(|&(_, count)| count > 0);
        let shade = |count: u64| colour.gamma_multiply(0.85 * (count as f32 / most as f32).sqrt());
        self.view
            .tint(&self.painter, hot().map(|(pos, count)| (pos, shade(count))));
        for (pos, text) in hot().map(|(pos, count)| (pos, figure(count))) {
            if text != "0.0" {
                self.figure(pos, text);
            }
        }
        let what = if is_deaths {
            format!("Lives lost in {}", count(runs as usize, "run"))
        } else {
            "Visits in a run".to_owned()
        };
        self.caption(
            Mark::Shade,
            colour,
            format!("{what}: up to {} a tile", figure(most)),
        );
    }

    fn tester_deaths(&mut self, tally: &Tally) {
        let tiles = tally.deaths.find(|deaths| deaths > 0);
        for pos in tiles.iter() {
            let cell = self.view.cell(pos);
            Mark::Cross.draw(&self.painter, cell, Color32::WHITE);
            if tally.deaths[pos] > 1 {
                let times = format!("×{}", tally.deaths[pos]);
                tag(
                    &self.painter,
                    cell.right_top(),
                    Align2::CENTER_CENTER,
                    &times,
                    Color32::WHITE,
                );
            }
        }
        let runs = count(tally.runs() as usize, "run");
        self.caption(
            Mark::Cross,
            Color32::WHITE,
            format!("Lives lost by testers in {runs}"),
        );
    }

    fn findings(&mut self, overlay: Overlay, findings: &Findings, level: &Level) {
        let Findings { report, survey, .. } = findings;
        match overlay {
            Overlay::Route => {
                if let Some(escape) = &report.escape {
                    self.route(level, &escape.worst);
                }
            }
            Overlay::Unreachable => {
                let floor = report
                    .level
                    .tiles
                    .find(|tile| tile != Tile::Wall && !tile.is_track());
                let unreached = report
                    .reached
                    .map_or(Cells::NONE, |reached| floor - reached);
                if !unreached.is_empty() {
                    self.tiles(unreached, Mark::Cross, theme::ERROR, "Unreachable");
                }
            }
            Overlay::Distance => self.distances(survey),
            Overlay::DeadEnds => {
                self.tiles(survey.dead_ends, Mark::Hatch, theme::WARNING, "Dead ends");
                self.tiles(
                    survey.choke_points,
                    Mark::Diamond,
                    theme::ACCENT,
                    "Choke points",
                );
            }
            Overlay::Secrets => self.tiles(level.hidden(), Mark::Dots, SECRET, "Hidden in play"),
            Overlay::Balance => {
                let sides = [(4.5, "left"), (10.0, "centre"), (15.5, "right")];
                for ((x, side), seeds) in sides.into_iter().zip(survey.seeds) {
                    let text = format!("{} {side}", count(seeds, "seed"));
                    let at = self.view.screen_from_tiles([x, 0.0]);
                    tag(&self.painter, at, Align2::CENTER_CENTER, &text, theme::TEXT);
                }
            }
            Overlay::Grid | Overlay::Trail | Overlay::Enemies => {}
        }
    }

    fn route(&mut self, level: &Level, route: &Route) {
        let Self { painter, view, .. } = &*self;
        let steps = route.moves.iter();
        let mut tiles: Vec<Pos> = steps
            .flat_map(|step| [step.from, step.to, level.landing(step.to)])
            .collect();
        tiles.dedup();
        view.path(
            painter,
            &tiles,
            Stroke::new(view.tile * 0.3, theme::GOOD.gamma_multiply(0.2)),
        );
        view.path(painter, &tiles, Stroke::new(2.0, theme::GOOD));
        for (pos, ticks) in route.waits() {
            let text = format!("{} {:.1} s", icons::HOURGLASS, seconds(ticks));
            tag(
                painter,
                view.centre(pos),
                Align2::CENTER_CENTER,
                &text,
                theme::GOOD,
            );
        }
        self.caption(
            Mark::Line,
            theme::GOOD,
            "A perfect escape, with its longest waits",
        );
    }

    fn distances(&mut self, survey: &Survey) {
        let times = || {
            survey
                .from_spawn
                .iter()
                .filter_map(|(pos, time)| Some((pos, time?)))
        };
        let longest = times().map(|(_, time)| time).max().unwrap_or(0).max(1);
        let shade = |time| {
            theme::PANEL
                .lerp_to_gamma(FAR, time as f32 / longest as f32)
                .gamma_multiply(0.88)
        };
        self.view
            .tint(&self.painter, times().map(|(pos, time)| (pos, shade(time))));
        for (pos, time) in times() {
            self.figure(pos, format!("{:.1}", seconds(time)));
        }
        self.caption(
            Mark::Shade,
            FAR,
            format!("Seconds from the spawn: up to {:.1}", seconds(longest)),
        );
    }

    fn trail(&mut self, footprints: &Footprints) {
        let Self { painter, view, .. } = &*self;
        let mut steps: Vec<(Pos, Pos)> = footprints
            .trail
            .array_windows()
            .map(|[(_, a), (_, b)]| (*a.min(b), *a.max(b)))
            .collect();
        steps.sort_unstable();
        steps.dedup();
        if steps.is_empty() {
            return;
        }
        let stroke = Stroke::new(view.tile * 0.14, Color32::WHITE.gamma_multiply(0.3));
        for (a, b) in steps.into_iter().filter(|(a, b)| a.manhattan(*b) == 1) {
            painter.line_segment([view.centre(a), view.centre(b)], stroke);
        }
        for death in &footprints.deaths {
            let text = format!("{} {}", icons::SKULL, death.cause.info().name);
            tag(
                painter,
                view.centre(death.at),
                Align2::CENTER_CENTER,
                &text,
                theme::ERROR,
            );
        }
        self.caption(Mark::Line, theme::DIM, "The last run");
    }
}
