//! What the Balance tab draws on the board: causes, escape routes, ghosts and the locked region.

use egui::{Align2, Color32, Painter, Stroke, Vec2, vec2};

use super::marks;
use crate::analysis::balance::{EscapeRoute, Explanation};
use crate::district::{Cells, District, Pos};
use crate::editor::{BalanceView, Editor};
use crate::gui::atlas::Atlas;
use crate::gui::pointed::Pointed;
use crate::gui::view::{View, tag};
use crate::gui::{theme, widgets};

/// How far apart routes are drawn where they share tiles, as a share of a tile.
const LANE: f32 = 0.13;

/// Draws what belongs to the part of the Balance tab that is shown. Outdated advice is left out.
pub fn draw(painter: &Painter, view: View, atlas: &mut Atlas, editor: &Editor, pointed: Pointed) {
    let current = editor.current();
    match editor.balance_view() {
        Some(BalanceView::Why) => {
            if let Some(Ok(explanation)) = editor.explanation().current() {
                why(painter, view, explanation, pointed);
            }
        }
        Some(BalanceView::Change) => locked(painter, view, current.analyses.advice.locked),
        _ => {}
    }
    let other: Option<&District> = match pointed {
        Pointed::Suggestion(index) => {
            let search = editor.search().current();
            search.and_then(|it| Some(&it.offers().get(index)?.district))
        }
        Pointed::Version(id) => {
            let version = current.other_versions().find(|it| it.id() == id);
            version.map(|it| &**it.district())
        }
        _ => None,
    };
    if let Some(other) = other {
        let palette = editor.district().palette;
        let changed = marks::ghost(
            painter,
            view,
            atlas,
            editor.target(),
            &other.layout,
            palette,
        );
        spotlight(painter, view, changed, theme::GOOD);
    }
}

/// Dims all but some tiles, so that even one stands out on a busy board.
fn spotlight(painter: &Painter, view: View, tiles: Cells, colour: Color32) {
    if !tiles.is_empty() {
        dim_all_but(painter, view, tiles);
        view.region(painter, tiles, colour);
    }
}

fn dim_all_but(painter: &Painter, view: View, tiles: Cells) {
    let veil = theme::VOID.gamma_multiply(0.4);
    let rest = Pos::all().filter(|&pos| !tiles.contains(pos));
    view.tint(painter, rest.map(|pos| (pos, veil)));
}

fn locked(painter: &Painter, view: View, tiles: Cells) {
    view.region(painter, tiles, theme::DIM);
    for cell in tiles.iter().map(|pos| view.cell(pos)) {
        let hatch = [cell.left_bottom(), cell.right_top()];
        painter.line_segment(hatch, (1.0, theme::DIM.gamma_multiply(0.6)));
    }
}

fn why(painter: &Painter, view: View, explanation: &Explanation, pointed: Pointed) {
    if let Pointed::Cause(rank) = pointed
        && let Some(cause) = explanation.causes.get(rank)
        && !cause.tiles.is_empty()
    {
        return spotlight(painter, view, cause.tiles, theme::ERROR);
    }
    let routes = &explanation.routes;
    if !routes.is_empty() {
        dim_all_but(painter, view, Cells::NONE);
    }
    let shown = routes
        .iter()
        .zip(theme::ROUTES)
        .enumerate()
        .filter(|(index, _)| !matches!(pointed, Pointed::Route(only) if only != *index));
    for (index, (route, colour)) in shown.clone() {
        let lane = (index as f32 - (routes.len() - 1) as f32 / 2.0) * LANE * view.tile;
        let stroke = Stroke::new(1.5 + 3.0 * route.share as f32, colour);
        view.shifted(Vec2::splat(lane))
            .path(painter, &route.path, stroke);
    }
    let mut tagged = Vec::new();
    for (index, (route, colour)) in shown {
        if let Some(pos) = landmark(route, routes, &tagged) {
            // A tag at the edge is moved in, so as not to leave the board.
            let room = view
                .board()
                .shrink2(vec2(56.0, 8.0).min(view.board().size() / 2.0));
            let text = format!("Route {}: {} fail", index + 1, widgets::percent(route.risk));
            tag(
                painter,
                room.clamp(view.centre(pos)),
                Align2::CENTER_CENTER,
                &text,
                colour,
            );
            tagged.push(pos);
        }
    }
}

/// Where a route's tag goes: clear of those `tagged`, on a tile that the fewest share, and near its middle.
fn landmark(route: &EscapeRoute, all: &[EscapeRoute], tagged: &[Pos]) -> Option<Pos> {
    let badness = |&(step, pos): &(usize, Pos)| {
        let is_near =
            |other: &Pos| (other.y() - pos.y()).abs() < 2 && (other.x() - pos.x()).abs() < 8;
        (
            tagged.iter().any(is_near),
            all.iter().filter(|other| other.path.contains(&pos)).count(),
            step.abs_diff(route.path.len() / 2),
        )
    };
    let steps = route.path.iter().copied().enumerate();
    steps.min_by_key(badness).map(|(_, pos)| pos)
}
