//! Zooming and panning.

use egui::{CursorIcon, Pos2, Rect, Response, Ui, Vec2};

use crate::district::Cells;
use crate::gui::action::KeyAction;
use crate::gui::keymap::Keymap;
use crate::gui::view::View;

const MIN_ZOOM: f32 = 0.5;
const MAX_ZOOM: f32 = 8.0;

/// How near the board is, and which part of it is in view.
pub struct Camera {
    pub view: View,
    zoom: f32,
    pan: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            view: View::default(),
            zoom: 1.0,
            pan: Vec2::ZERO,
        }
    }
}

impl Camera {
    /// Lays the board out in `area` for this frame.
    pub fn place(&mut self, area: Rect, pixels_per_point: f32) {
        self.view = View::new(area, self.zoom, self.pan, pixels_per_point);
    }

    /// Shows the whole board.
    pub fn fit(&mut self) {
        self.zoom = 1.0;
        self.pan = Vec2::ZERO;
    }

    /// Zooms so that the point `fixed`, or else the middle, stays where it is.
    pub fn zoom(&mut self, factor: f32, fixed: Option<Pos2>) {
        let before = self.zoom;
        self.zoom = (before * factor).clamp(MIN_ZOOM, MAX_ZOOM);
        let fixed = fixed.map_or(Vec2::ZERO, |point| point - self.view.area.center());
        self.pan = fixed + (self.pan - fixed) * (self.zoom / before);
    }

    /// Pans to the first of some tiles, unless it is in view.
    pub fn reveal(&mut self, tiles: Cells) {
        if let Some(cell) = tiles.first().map(|pos| self.view.cell(pos))
            && !self.view.area.contains_rect(cell)
        {
            self.pan += self.view.area.center() - cell.center();
        }
    }

    /// Follows the wheel, and a drag with the pan key or the middle button. Returns whether a drag pans now.
    pub fn navigate(&mut self, ui: &Ui, response: &Response, has_keyboard: bool) -> bool {
        let is_panning = ui.input(|input| input.pointer.middle_down())
            || (has_keyboard && Keymap::of(ui.ctx()).is_down(ui.ctx(), KeyAction::Pan));
        if is_panning && response.dragged() {
            self.pan += response.drag_delta();
        }
        if let Some(pointer) = response.hover_pos() {
            self.zoom(ui.input(|input| input.zoom_delta()), Some(pointer));
            if self.zoom > 1.0 {
                self.pan += ui.input(|input| input.smooth_scroll_delta);
            }
            if is_panning {
                ui.ctx().set_cursor_icon(CursorIcon::Grab);
            }
        }
        // Some of the board always stays in view.
        let reach = Vec2::splat(self.view.board().width() / 2.0 + 100.0);
        self.pan = self.pan.clamp(-reach, reach);
        is_panning
    }
}
