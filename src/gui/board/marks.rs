//! What the editor adds to the picture: rulers, badges, markers, the ghost and the selection.

use egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    pos2, vec2,
};

use crate::district::{CENTRE, Cells, District, Layout, Palette, Pos, SIZE, Tile};
use crate::editor::{EditCommand, OpenDistrict, Setting, Target};
use crate::gui::action::Outbox;
use crate::gui::atlas::Atlas;
use crate::gui::theme;
use crate::gui::view::{View, tag};
use crate::render::{Art, Sprite};
use crate::sim::Level;

/// Objects beyond this many are edited as text.
const MAX_MARKERS: usize = 200;

/// Draws the lines between tiles.
pub fn grid(painter: &Painter, view: View, palette: Palette) {
    let board = view.board();
    let faint = theme::colour(palette.wall).gamma_multiply(0.14);
    for line in (1..SIZE).map(|index| index as f32 * view.tile) {
        painter.vline(board.left() + line, board.y_range(), (1.0, faint));
        painter.hline(board.x_range(), board.top() + line, (1.0, faint));
    }
}

/// Draws the mirror's axis, and the numbers of the rows and columns.
pub fn rulers(painter: &Painter, view: View) {
    let board = view.board();
    let axis = [board.center_top(), board.center_bottom()];
    painter.extend(Shape::dashed_line(
        &axis,
        Stroke::new(1.0, Color32::WHITE.gamma_multiply(0.3)),
        4.0,
        5.0,
    ));
    let top = (board.top() - 1.0).max(view.area.top() + 12.0);
    let left = (board.left() - 3.0).max(view.area.left() + 14.0);
    let font = FontId::proportional(10.5);
    for index in (0..SIZE).step_by(if view.tile < 18.0 { 5 } else { 1 }) {
        let centre = view.centre(Pos::clamped(index, index));
        let colour = if index == CENTRE {
            theme::ACCENT
        } else {
            theme::DIM
        };
        painter.text(
            pos2(centre.x, top),
            Align2::CENTER_BOTTOM,
            index,
            font.clone(),
            colour,
        );
        painter.text(
            pos2(left, centre.y),
            Align2::RIGHT_CENTER,
            index,
            font.clone(),
            theme::DIM,
        );
    }
}

/// Draws the links between pads, and the overrides' badges.
pub fn annotations(painter: &Painter, view: View, district: &District, level: &Level) {
    for [a, b] in level.pad_pairs() {
        let colour = theme::tile_colour(level.tiles[a], district.palette).gamma_multiply(0.55);
        let inset = (view.centre(b) - view.centre(a)).normalized() * view.tile * 0.45;
        painter.extend(Shape::dotted_line(
            &[view.centre(a) + inset, view.centre(b) - inset],
            colour,
            7.0,
            1.0,
        ));
    }
    let side = view.tile * 0.32;
    for &pos in district.layout.overrides.keys() {
        let corner = view.cell(pos).right_top();
        let points = vec![corner, corner + vec2(0.0, side), corner - vec2(side, 0.0)];
        painter.add(Shape::convex_polygon(
            points,
            Color32::WHITE,
            (1.0, theme::VOID),
        ));
    }
}

/// Shows the team's objects, which are dragged in quarters of a tile.
pub fn objects(ui: &Ui, painter: &Painter, view: View, open: &OpenDistrict, out: &mut Outbox) {
    let objects = &open.district().objects;
    for (index, object) in objects.iter().enumerate().take(MAX_MARKERS) {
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
            .union(Rect::from_center_size(at, vec2(10.0, 10.0)))
            .intersect(view.area);
        let response = ui
            .interact(handle, ui.scope_id().with(("object", index)), Sense::DRAG)
            .on_hover_cursor(CursorIcon::Move);
        if let Some(pointer) = response.interact_pointer_pos()
            && response.drag_delta() != Vec2::ZERO
        {
            let tiles = (view.tiles_from_screen(pointer) * 4.0).round() / 4.0;
            let mut moved = objects.clone();
            moved[index].x = tiles.x.into();
            moved[index].y = tiles.y.into();
            out.send(EditCommand::Set(open.id(), Setting::Objects(moved)));
        }
    }
}

/// Draws every tile that would be different in the layout `after`, and returns those tiles.
pub fn ghost(
    painter: &Painter,
    view: View,
    atlas: &mut Atlas,
    target: Target,
    after: &Layout,
    palette: Palette,
) -> Cells {
    let now = target.layout.cells(target.legend);
    let then = after.cells(target.legend);
    let changed: Cells = Pos::all().filter(|&pos| now[pos] != then[pos]).collect();
    let veil = theme::colour(palette.background).gamma_multiply(0.8);
    view.tint(painter, changed.iter().map(|pos| (pos, veil)));
    let drawn = changed
        .iter()
        .filter(|&pos| then[pos].glyph != Tile::Corridor.glyph());
    view.draw(
        painter,
        atlas,
        palette,
        target.legend,
        drawn.map(|pos| Sprite::on(Art::of(then[pos].glyph), pos).faded(0.8)),
    );
    view.region(painter, changed, Color32::WHITE.gamma_multiply(0.5));
    changed
}

/// Draws the selection, and the tiles that were pointed out.
pub fn selection(painter: &Painter, view: View, selection: Cells, highlight: Cells) {
    view.region(painter, selection, theme::ACCENT);
    view.region(painter, highlight, theme::WARNING);
}

/// Draws a frame around one tile.
pub fn cursor(painter: &Painter, view: View, pos: Pos) {
    painter.rect_stroke(
        view.cell(pos),
        3.0,
        (1.5, Color32::WHITE),
        StrokeKind::Middle,
    );
}
