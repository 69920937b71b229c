//! Where the board is on the screen, and the marks that can be made on it.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::atlas::Atlas;
use super::theme;
use crate::district::{Cells, Dir, Legend, Palette, Pos, SIZE};

use crate::render::{Art, Sprite};
use crate::sim::Point;

/// Room for the rulers.
const MARGIN: f32 = 16.0;

/// The place and size of the board on the screen.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// All the room that there is.
    pub area: Rect,
    corner: Pos2,
    /// A whole number of pixels, so that tiles meet without seams.
    pub tile: f32,
    pixel: f32,
}

impl Default for View {
    fn default() -> Self {
        Self::new(Rect::ZERO, 1.0, Vec2::ZERO, 1.0)
    }
}

impl View {
    /// The board fitted to `area`, and then zoomed and panned.
    pub fn new(area: Rect, zoom: f32, pan: Vec2, pixels_per_point: f32) -> Self {
        let fitting = (area.width() - 2.0 * MARGIN).min(area.height() - MARGIN) / SIZE as f32;
        let tile = (fitting * zoom * pixels_per_point).floor().max(2.0) / pixels_per_point;
        Self::around(
            area,
            area.center() + pan + vec2(0.0, MARGIN / 2.0 - 2.0),
            tile,
            pixels_per_point,
        )
    }

    /// The board with its middle at `centre`, and tiles of a given size.
    pub fn around(area: Rect, centre: Pos2, tile: f32, pixels_per_point: f32) -> Self {
        let corner = ((centre - Vec2::splat(tile * SIZE as f32 / 2.0)) * pixels_per_point).round()
            / pixels_per_point;
        Self {
            area,
            corner,
            tile,
            pixel: 1.0 / pixels_per_point,
        }
    }

    /// The same view, moved by some points.
    pub fn shifted(self, by: Vec2) -> Self {
        Self {
            corner: self.corner + by,
            ..self
        }
    }

    /// The whole board.
    pub fn board(self) -> Rect {
        Rect::from_min_size(self.corner, Vec2::splat(self.tile * SIZE as f32))
    }

    /// The point of a position in tiles, with whole numbers at the centres.
    pub fn screen_from_tiles(self, [x, y]: [f32; 2]) -> Pos2 {
        self.corner + vec2(x + 0.5, y + 0.5) * self.tile
    }

    /// The position in tiles of a point.
    pub fn tiles_from_screen(self, point: Pos2) -> Vec2 {
        (point - self.corner) / self.tile - Vec2::splat(0.5)
    }

    /// A tile's centre.
    pub fn centre(self, pos: Pos) -> Pos2 {
        self.screen_from_tiles(Point::from(pos).in_tiles())
    }

    /// A tile's square.
    pub fn cell(self, pos: Pos) -> Rect {
        Rect::from_center_size(self.centre(pos), Vec2::splat(self.tile))
    }

    /// The tile nearest to a point.
    pub fn nearest(self, point: Pos2) -> Pos {
        let tiles = self.tiles_from_screen(point).round();
        Pos::clamped(tiles.x as i32, tiles.y as i32)
    }

    /// The tile under a point, if it is in view.
    pub fn under(self, point: Pos2) -> Option<Pos> {
        (self.board().contains(point) && self.area.contains(point)).then(|| self.nearest(point))
    }

    /// Draws the board's background.
    pub fn backdrop(self, painter: &Painter, palette: Palette) {
        painter.rect_filled(
            self.board(),
            self.tile * 0.4,
            theme::colour(palette.background),
        );
    }

    /// Draws sprites, as one mesh.
    pub fn draw(
        self,
        painter: &Painter,
        atlas: &mut Atlas,
        palette: Palette,
        legend: &Legend,
        sprites: impl IntoIterator<Item = Sprite>,
    ) {
        // With an odd number of pixels to a tile, the walls' pieces would start between two.
        let nudge = Vec2::splat((self.tile / self.pixel).round() % 2.0 * self.pixel / 2.0);
        let place = |Sprite {
                         art,
                         at,
                         scale,
                         opacity,
                     }| {
            let centre = self.screen_from_tiles(at)
                + if matches!(art, Art::Corner(_)) {
                    nudge
                } else {
                    Vec2::ZERO
                };
            (
                art,
                Rect::from_center_size(centre, Vec2::splat(self.tile * scale)),
                opacity,
            )
        };
        atlas.paint(
            painter,
            self.tile,
            palette,
            legend,
            sprites.into_iter().map(place),
        );
    }

    /// Lays a colour over each of some tiles.
    pub fn tint(self, painter: &Painter, tiles: impl IntoIterator<Item = (Pos, Color32)>) {
        let mut mesh = egui::Mesh::default();
        for (pos, colour) in tiles {
            mesh.add_colored_rect(self.cell(pos), colour);
        }
        painter.add(mesh);
    }

    /// A faint fill with a line around it.
    pub fn region(self, painter: &Painter, cells: Cells, colour: Color32) {
        self.tint(
            painter,
            cells.iter().map(|pos| (pos, colour.gamma_multiply(0.16))),
        );
        for (pos, dir) in cells.iter().flat_map(|pos| Dir::ALL.map(|dir| (pos, dir))) {
            if pos.step(dir).is_none_or(|next| !cells.contains(next)) {
                let out = vec2(dir.delta().0 as f32, dir.delta().1 as f32) * self.tile / 2.0;
                let side = self.centre(pos) + out;
                painter.line_segment([side - out.rot90(), side + out.rot90()], (1.5, colour));
            }
        }
    }

    /// A line through tiles, dashed where it jumps.
    pub fn path(self, painter: &Painter, tiles: &[Pos], stroke: Stroke) {
        let points = |run: &[Pos]| run.iter().map(|&pos| self.centre(pos)).collect::<Vec<_>>();
        for run in tiles.chunk_by(|a, b| a.manhattan(*b) == 1) {
            painter.line(points(run), stroke);
        }
        for jump in tiles
            .windows(2)
            .filter(|pair| pair[0].manhattan(pair[1]) > 1)
        {
            painter.extend(Shape::dashed_line(
                &points(jump),
                Stroke::new(1.0, stroke.color),
                4.0,
                5.0,
            ));
        }
    }
}

/// A few words on a dark ground.
pub fn tag(painter: &Painter, at: Pos2, align: Align2, text: &str, colour: Color32) -> Rect {
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(11.5), colour);
    let mut rect = align.anchor_size(at, galley.size() + vec2(8.0, 3.0));
    let room = painter.clip_rect();
    // A tag on something in view is moved in, so that all of it can be read.
    if room.contains(at) {
        let corner = rect.min.min(room.max - rect.size()).max(room.min);
        rect = Rect::from_min_size(corner, rect.size());
    }
    painter.rect(
        rect,
        4.0,
        theme::VOID.gamma_multiply(0.92),
        (1.0, colour.gamma_multiply(0.5)),
        StrokeKind::Inside,
    );
    painter.galley(rect.min + vec2(4.0, 1.5), galley, colour);
    rect
}
