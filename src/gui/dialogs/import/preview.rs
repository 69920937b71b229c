//! The district that a maze would be, with what is cut around it. Dragging moves the maze.

use egui::accesskit::Role;
use egui::{CursorIcon, Mesh, Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo};

use crate::district::{District, Legend, SIZE};
use crate::editor::ImportChoice;
use crate::format::maze::{Corner, Maze};
use crate::gui::atlas::Atlas;
use crate::gui::theme;
use crate::gui::view::View;
use crate::render::{Scene, glyph_colour};

const TILE: f32 = 17.0;
/// The cells that are shown beyond each side of the grid.
const MARGIN: i32 = 3;
/// The preview's width and height.
pub const SIDE: f32 = TILE * (SIZE + 2 * MARGIN) as f32;

/// The preview's sprites, and the drag that is under way.
#[derive(Default)]
pub struct Preview {
    atlas: Atlas,
    /// Where the maze lay when the drag began.
    dragged_from: Corner,
}

impl Preview {
    /// Shows `district`, and lights up the cells of the `pointed` symbol.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        maze: &Maze,
        district: &District,
        choice: &mut ImportChoice,
        pointed: Option<usize>,
        legend: &Legend,
    ) {
        let (response, painter) = ui.allocate_painter(Vec2::splat(SIDE), Sense::drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Import preview"));
        let area = response.rect;
        let scale = ui.pixels_per_point();
        let view = View::around(area, area.center(), (TILE * scale).floor() / scale, scale);
        let palette = district.palette;
        painter.rect_filled(area, 5.0, theme::VOID);
        view.backdrop(&painter, palette);
        let scene = Scene::still(&district.layout.glyphs(legend), legend, None);
        view.draw(&painter, &mut self.atlas, palette, legend, scene.0);

        let corner = choice.corner;
        let cell = |x: i32, y: i32| {
            Rect::from_center_size(
                view.screen_from_tiles([x as f32, y as f32]),
                Vec2::splat(view.tile),
            )
        };
        let mut marks = Mesh::default();
        let shown = || -MARGIN..SIZE + MARGIN;
        for (x, y) in shown().flat_map(|y| shown().map(move |x| (x, y))) {
            let Some(symbol) = maze.symbol_at(corner, x, y) else {
                continue;
            };
            if pointed == Some(symbol) {
                marks.add_colored_rect(cell(x, y), theme::WARNING.gamma_multiply(0.5));
            } else if !view.board().contains(cell(x, y).center()) {
                let colour = theme::colour(glyph_colour(choice.glyphs[symbol], palette, legend));
                marks.add_colored_rect(cell(x, y).shrink(2.0), colour.gamma_multiply(0.25));
            }
        }
        painter.add(marks);
        let (width, height) = maze.size();
        let last = cell(corner.x + width as i32 - 1, corner.y + height as i32 - 1);
        let outline = cell(corner.x, corner.y).union(last);
        painter.rect_stroke(outline, 0.0, (1.0, theme::WARNING), StrokeKind::Outside);

        if response.drag_started() {
            self.dragged_from = corner;
        }
        if let Some(moved) = response.total_drag_delta() {
            let tiles = (moved / view.tile).round();
            choice.corner = Corner {
                x: self.dragged_from.x + tiles.x as i32,
                y: self.dragged_from.y + tiles.y as i32,
            };
        }
        response.on_hover_cursor(CursorIcon::Grab);
    }
}
