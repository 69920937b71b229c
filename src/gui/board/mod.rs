//! The middle of the window: the board, with a bar above and a bar below.

mod bars;
mod input;
mod marks;
mod overlays;
mod view;

use std::sync::Arc;

use egui::{Frame, Panel, Pos2, Sense, Ui, Vec2};
pub use overlays::Overlay;
pub use view::{View, tag};

use super::atlas::Atlas;
use super::overview::{AnalysisInput, Findings};
use super::{Editor, play};
use crate::district::{Cells, District, Pos};
use crate::render::Scene;
use crate::sim::{Level, Tick};

const BAR: f32 = 34.0;
const MAX_ZOOM: f32 = 8.0;

pub struct Board {
    pub view: View,
    /// The tile under the pointer or the keyboard's cursor.
    pub cursor: Option<Pos>,
    /// Whether the keyboard placed the cursor, so that it stays until the pointer moves.
    cursor_is_typed: bool,
    /// The tiles of the problem or override that was clicked.
    pub highlight: Cells,
    /// The hazard time that is shown while editing.
    clock: Option<Tick>,
    zoom: f32,
    pan: Vec2,
    atlas: Atlas,
}

impl Default for Board {
    fn default() -> Self {
        Self {
            view: View::default(),
            cursor: None,
            cursor_is_typed: false,
            highlight: Cells::NONE,
            clock: None,
            zoom: 1.0,
            pan: Vec2::ZERO,
            atlas: Atlas::default(),
        }
    }
}

impl Board {
    pub fn fit(&mut self) {
        (self.zoom, self.pan) = (1.0, Vec2::ZERO);
    }

    /// The point under `fixed`, or else the middle, stays where it is.
    pub fn zoom(&mut self, factor: f32, fixed: Option<Pos2>) {
        let before = self.zoom;
        self.zoom = (before * factor).clamp(0.5, MAX_ZOOM);
        let fixed = fixed.map_or(Vec2::ZERO, |point| point - self.view.area.center());
        self.pan = fixed + (self.pan - fixed) * (self.zoom / before);
    }

    /// Marks some tiles, and brings them into view.
    pub fn point_out(&mut self, tiles: Cells) {
        self.highlight = tiles;
        if let Some(pos) = tiles
            .first()
            .filter(|&pos| !self.view.area.contains_rect(self.view.cell(pos)))
        {
            self.pan += self.view.area.center() - self.view.cell(pos).center();
        }
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let bar = |panel: Panel| {
        panel
            .exact_size(BAR)
            .resizable(false)
            .show_separator_line(false)
            .frame(Frame::new().inner_margin(egui::Margin::symmetric(10, 0)))
    };
    bar(Panel::top("above board")).show(ui, |ui| {
        ui.horizontal_centered(|ui| bars::above(ui, editor))
    });
    bar(Panel::bottom("below board")).show(ui, |ui| {
        ui.horizontal_centered(|ui| bars::below(ui, editor))
    });

    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let response = response.accessible_name("Board");
    let board = &mut editor.board;
    board.view = View::new(response.rect, board.zoom, board.pan, ui.pixels_per_point());
    let held = input::handle(ui, &response, editor);

    let AnalysisInput { district, project } = editor.analysis_input();
    let (book, legend) = (&project.book, &project.book.legend);
    let preview = editor.tools.preview(
        editor.board.cursor.map(|pos| (pos, held)),
        &district.layout,
        legend,
    );
    let (shown, ghost) = match preview {
        Some(edit) if editor.tools.is_busy() => (
            Arc::new(District {
                layout: edit.layout,
                ..(*district).clone()
            }),
            None,
        ),
        ghost => (Arc::clone(&district), ghost),
    };
    editor.findings.update(
        ui.ctx(),
        &AnalysisInput {
            district: Arc::clone(&shown),
            project: Arc::clone(&project),
        },
        Findings::compute,
    );

    let (view, glyphs, level) = (
        editor.board.view,
        shown.layout.glyphs(legend),
        Level::new(&shown, book),
    );
    let is_steering = editor.dialog.is_none() && !ui.ctx().text_edit_focused();
    let scene = match &mut editor.session {
        Some(session) => {
            session.follow_edits(Level::new(&district, book), editor.tools.is_busy());
            if editor.dialog.is_some() {
                session.pause();
            }
            session.advance(ui.ctx(), is_steering, &editor.sound);
            session.scene(
                &glyphs,
                legend,
                editor.tools.is_busy().then(|| Level::new(&shown, book)),
            )
        }
        None => Scene::still(
            &glyphs,
            legend,
            editor.board.clock.map(|time| (&level, time)),
        ),
    };
    view.backdrop(&painter, shown.palette);
    marks::guides(
        &painter,
        view,
        shown.palette,
        editor.session.is_none(),
        editor.prefs.overlays.contains(&Overlay::Grid),
    );
    view.draw(
        &painter,
        &mut editor.board.atlas,
        (shown.palette, legend),
        scene.0,
    );

    let is_running = editor
        .session
        .as_ref()
        .is_some_and(|session| !session.is_paused());
    if editor.session.is_none() {
        overlays::draw(&painter, editor, &level);
        marks::annotations(&painter, view, &shown, &level);
        marks::objects(ui, &painter, editor);
    }
    if !is_running {
        if let Some(ghost) = ghost.filter(|_| {
            !editor
                .playtest
                .claims_click(editor.board.cursor, editor.prefs.tab)
        }) {
            marks::ghost(
                &painter,
                &mut editor.board,
                (&glyphs, &ghost.layout.glyphs(legend)),
                (shown.palette, legend),
            );
        }
        marks::selection(&painter, editor);
    }
    if let Some(session) = &editor.session {
        play::draw_effects(
            &painter,
            view,
            session,
            shown.palette,
            editor.prefs.overlays.contains(&Overlay::Enemies),
        );
        bars::result(ui, editor);
    }
}
