//! What the editor adds to the picture: rulers, badges, markers, the ghost and the selection.

use egui::{Align2, Color32, FontId, Painter, Sense, Shape, Stroke, StrokeKind, Ui, vec2};

use super::{Board, View, tag};
use crate::district::{CENTRE, Cells, District, Glyph, Grid, Legend, Palette, Pos, SIZE, Tile};
use crate::gui::{Editor, theme};
use crate::render::{Art, Sprite, glyph_colour};
use crate::sim::Level;

/// Objects beyond this many are edited as text.
const MAX_MARKERS: usize = 200;

pub fn guides(painter: &Painter, view: View, palette: Palette, is_editing: bool, has_grid: bool) {
    let (board, faint) = (
        view.board(),
        theme::colour(palette.wall).gamma_multiply(0.14),
    );
    for line in (1..SIZE)
        .filter(|_| has_grid)
        .map(|index| index as f32 * view.tile)
    {
        painter.vline(board.left() + line, board.y_range(), (1.0, faint));
        painter.hline(board.x_range(), board.top() + line, (1.0, faint));
    }
    if !is_editing {
        return;
    }
    let axis = [board.center_top(), board.center_bottom()];
    painter.extend(Shape::dashed_line(
        &axis,
        Stroke::new(1.0, Color32::WHITE.gamma_multiply(0.3)),
        4.0,
        5.0,
    ));
    let (top, left) = (
        (board.top() - 1.0).max(view.area.top() + 12.0),
        (board.left() - 3.0).max(view.area.left() + 14.0),
    );
    for index in (0..SIZE).step_by(if view.tile < 18.0 { 5 } else { 1 }) {
        let (centre, font) = (
            view.centre(Pos::clamped(index, index)),
            FontId::proportional(10.5),
        );
        let colour = if index == CENTRE {
            theme::ACCENT
        } else {
            theme::DIM
        };
        painter.text(
            egui::pos2(centre.x, top),
            Align2::CENTER_BOTTOM,
            index,
            font.clone(),
            colour,
        );
        painter.text(
            egui::pos2(left, centre.y),
            Align2::RIGHT_CENTER,
            index,
            font,
            theme::DIM,
        );
    }
}

/// The links between pads, and the overrides' badges.
pub fn annotations(painter: &Painter, view: View, district: &District, level: &Level) {
    for [a, b] in level.pad_pairs() {
        let colour = theme::colour(glyph_colour(
            level.tiles[a].glyph(),
            district.palette,
            &Legend::default(),
        ));
        let inset = (view.centre(b) - view.centre(a)).normalized() * view.tile * 0.45;
        painter.extend(Shape::dotted_line(
            &[view.centre(a) + inset, view.centre(b) - inset],
            colour.gamma_multiply(0.55),
            7.0,
            1.0,
        ));
    }
    for &pos in district.layout.overrides.keys() {
        let (corner, side) = (view.cell(pos).right_top(), view.tile * 0.32);
        painter.add(Shape::convex_polygon(
            vec![corner, corner + vec2(0.0, side), corner - vec2(side, 0.0)],
            Color32::WHITE,
            (1.0, theme::VOID),
        ));
    }
}

/// They are dragged in quarters of a tile.
pub fn objects(ui: &Ui, painter: &Painter, editor: &mut Editor) {
    let (view, district) = (editor.board.view, editor.analysis_input().district);
    for (index, object) in district.objects.iter().enumerate().take(MAX_MARKERS) {
        let at =
            view.screen_from_tiles([object.x, object.y].map(|tiles| tiles.clamp(-1e3, 1e3) as f32));
        painter.circle(at, 4.0, theme::WARNING, (1.5, theme::VOID));
        let label = tag(
            painter,
            at - vec2(0.0, 6.0),
            Align2::CENTER_BOTTOM,
            &object.name,
            theme::WARNING,
        );
        let handle = label
            .union(egui::Rect::from_center_size(at, vec2(10.0, 10.0)))
            .intersect(view.area);
        let response = ui
            .interact(handle, ui.scope_id().with(("object", index)), Sense::DRAG)
            .on_hover_cursor(egui::CursorIcon::Move);
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.drag_delta() != egui::Vec2::ZERO)
        {
            let tiles = (view.tiles_from_screen(pointer) * 4.0).round() / 4.0;
            editor.adjust("Move object", |district| {
                (district.objects[index].x, district.objects[index].y) =
                    (tiles.x.into(), tiles.y.into())
            });
        }
    }
}

/// Every tile that a click would change.
pub fn ghost(
    painter: &Painter,
    board: &mut Board,
    (now, then): (&Grid<Glyph>, &Grid<Glyph>),
    style: (Palette, &Legend),
) {
    let changed: Cells = Pos::all().filter(|&pos| now[pos] != then[pos]).collect();
    board.view.tint(
        painter,
        changed
            .iter()
            .map(|pos| (pos, theme::colour(style.0.background).gamma_multiply(0.8))),
    );
    let sprites = changed
        .iter()
        .filter(|&pos| then[pos] != Tile::Corridor.glyph())
        .map(|pos| Sprite::on(Art::of(then[pos]), pos).faded(0.8));
    board.view.draw(painter, &mut board.atlas, style, sprites);
    board
        .view
        .region(painter, changed, Color32::WHITE.gamma_multiply(0.5));
}

pub fn selection(painter: &Painter, editor: &Editor) {
    let view = editor.board.view;
    view.region(
        painter,
        editor
            .tools
            .marked(&editor.district().layout, editor.workspace.legend()),
        theme::ACCENT,
    );
    view.region(painter, editor.board.highlight, theme::WARNING);
    let typed = editor
        .text
        .cell
        .filter(|_| editor.prefs.tab == crate::gui::panels::Tab::Text);
    for pos in [editor.board.cursor, editor.tools.first_pad(), typed]
        .into_iter()
        .flatten()
    {
        painter.rect_stroke(
            view.cell(pos),
            3.0,
            (1.5, Color32::WHITE),
            StrokeKind::Middle,
        );
    }
}
