//! The checker's, the bots' and the last run's findings, drawn on the board.

use egui::{Align2, Color32, FontId, Painter, Stroke, vec2};

use crate::analysis::{Route, Survey, compare};
use crate::district::{Cells, Grid, Pos, Tile};
use crate::editor::{Editor, Findings, Heat, Latest, Overlay};
use crate::gui::view::{View, tag};
use crate::gui::{icons, theme};
use crate::sim::{Footprints, Level, seconds};

/// Draws the heat map, the comparison and the overlays that are switched on.
pub fn draw(painter: &Painter, view: View, editor: &Editor, level: &Level) {
    let current = editor.current();
    if let Some((painter, counts)) = faded_if_outdated(painter, editor.heat_map()) {
        let colour = if editor.bots().heat == Heat::Deaths {
            theme::ERROR
        } else {
            theme::WARNING
        };
        heat(&painter, view, counts, colour);
    }
    if let Some(other) = current.compared() {
        let legend = editor.workspace().legend();
        let changed = compare::changed_tiles((other, legend), (current.district(), legend));
        view.region(
            painter,
            changed.into_iter().map(|(pos, ..)| pos).collect(),
            Color32::WHITE,
        );
    }
    let overlays = &editor.prefs().overlays;
    if let Some((painter, findings)) = faded_if_outdated(painter, current.analyses.findings()) {
        for &overlay in overlays {
            draw_findings(&painter, view, overlay, findings, level);
        }
    }
    if overlays.contains(&Overlay::Trail)
        && let Some(run) = &current.last_run
    {
        trail(painter, view, &run.footprints);
    }
}

fn faded_if_outdated<T>(painter: &Painter, latest: Latest<T>) -> Option<(Painter, T)> {
    let mut painter = painter.clone();
    if matches!(latest, Latest::Outdated(_)) {
        painter.multiply_opacity(theme::OUTDATED);
    }
    Some((painter, latest.even_if_outdated()?))
}

fn heat(painter: &Painter, view: View, counts: &Grid<u64>, colour: Color32) {
    let most = counts.iter().map(|(_, count)| count).max().unwrap_or(0) as f32;
    let hot = counts.iter().filter(|&(_, count)| count > 0);
    view.tint(
        painter,
        hot.map(|(pos, count)| {
            (
                pos,
                colour.gamma_multiply(0.85 * (count as f32 / most).sqrt()),
            )
        }),
    );
}

fn draw_findings(
    painter: &Painter,
    view: View,
    overlay: Overlay,
    findings: &Findings,
    level: &Level,
) {
    let Findings { report, survey, .. } = findings;
    match overlay {
        Overlay::Route => {
            if let Some(escape) = &report.escape {
                route(painter, view, level, &escape.worst);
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
            view.region(painter, unreached, theme::ERROR.gamma_multiply(0.8));
        }
        Overlay::Distance => distances(painter, view, survey),
        Overlay::DeadEnds => {
            view.region(painter, survey.dead_ends, theme::WARNING);
            view.region(painter, survey.choke_points, theme::ERROR);
        }
        Overlay::Secrets => {
            view.region(painter, level.hidden(), Color32::from_rgb(0xb9, 0xa2, 0xff))
        }
        Overlay::Balance => {
            let sides = [(4.5, "left"), (10.0, "centre"), (15.5, "right")];
            for ((x, side), seeds) in sides.into_iter().zip(survey.seeds) {
                let text = format!("{seeds} {side}");
                tag(
                    painter,
                    view.screen_from_tiles([x, 0.0]),
                    Align2::CENTER_CENTER,
                    &text,
                    theme::TEXT,
                );
            }
        }
        Overlay::Grid | Overlay::Trail | Overlay::Enemies => {}
    }
}

fn route(painter: &Painter, view: View, level: &Level, route: &Route) {
    let mut tiles: Vec<Pos> = route
        .moves
        .iter()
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
        tag(
            painter,
            view.centre(pos),
            Align2::CENTER_CENTER,
            &format!("{} {:.1}", icons::HOURGLASS, seconds(ticks)),
            theme::GOOD,
        );
    }
}

fn distances(painter: &Painter, view: View, survey: &Survey) {
    let times = || {
        survey
            .from_spawn
            .iter()
            .filter_map(|(pos, time)| Some((pos, time?)))
    };
    let longest = times().map(|(_, time)| time).max().unwrap_or(0).max(1) as f32;
    let shade = |time| {
        theme::CHOSEN
            .lerp_to_gamma(Color32::from_rgb(0xa0, 0x28, 0x70), time as f32 / longest)
            .gamma_multiply(0.88)
    };
    view.tint(painter, times().map(|(pos, time)| (pos, shade(time))));
    for (pos, time) in times().filter(|_| view.tile >= 22.0) {
        painter.text(
            view.centre(pos),
            Align2::CENTER_CENTER,
            format!("{:.1}", seconds(time)),
            FontId::proportional(10.5),
            Color32::WHITE,
        );
    }
}

fn trail(painter: &Painter, view: View, footprints: &Footprints) {
    let mut steps: Vec<(Pos, Pos)> = footprints
        .trail
        .array_windows()
        .map(|[(_, a), (_, b)]| (*a.min(b), *a.max(b)))
        .collect();
    steps.sort_unstable();
    steps.dedup();
    for (a, b) in steps.into_iter().filter(|(a, b)| a.manhattan(*b) == 1) {
        painter.line_segment(
            [view.centre(a), view.centre(b)],
            (view.tile * 0.14, Color32::WHITE.gamma_multiply(0.3)),
        );
    }
    for centre in footprints.deaths.iter().map(|death| view.centre(death.at)) {
        for arm in [vec2(0.3, 0.3), vec2(0.3, -0.3)].map(|arm| arm * view.tile) {
            painter.line_segment([centre - arm, centre + arm], (3.0, theme::ERROR));
        }
    }
}
