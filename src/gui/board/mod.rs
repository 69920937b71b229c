//! The middle of the window: the board, with a bar above and a bar below.

mod advice;
mod bars;
mod camera;
mod captions;
mod enemy_marks;
mod input;
mod marks;
mod overlays;
mod rhythm_card;
mod rhythm_marks;

use egui::{Color32, CursorIcon, Frame, Margin, Painter, Panel, Sense, Ui};

use self::camera::Camera;
use self::captions::Caption;
use self::input::BoardInput;
use super::action::Outbox;
use super::atlas::Atlas;
use super::play;
use super::pointed::Pointed;
use super::view::View;
use crate::district::{Cells, Pos};
use crate::editor::{Drag, Editor, EnemyBrief, Modifiers, Overlay};
use crate::play::Session;
use crate::render::Scene;

/// The board, and how it is being looked at.
#[derive(Default)]
pub struct Board {
    camera: Camera,
    input: BoardInput,
    /// What a tab points out.
    pub pointed: Pointed,
    /// What the marks of the latest frame mean.
    captions: Vec<Caption>,
    atlas: Atlas,
}

impl Board {
    /// Where the board was in the latest frame.
    pub const fn view(&self) -> View {
        self.camera.view
    }

    /// The tile under the pointer or the keyboard's cursor.
    pub const fn cursor(&self) -> Option<Pos> {
        self.input.cursor
    }

    /// Zooms about the middle.
    pub fn zoom(&mut self, factor: f32) {
        self.camera.zoom(factor, None);
    }

    /// Shows the whole board.
    pub fn fit(&mut self) {
        self.camera.fit();
    }

    /// Brings some tiles into view.
    pub fn reveal(&mut self, tiles: Cells) {
        self.camera.reveal(tiles);
    }

    /// Lets go of the pointer, since something else has the board's place.
    pub fn hide(&mut self, out: &mut Outbox) {
        self.input.interrupt(out);
    }

    /// Shows the board and its bars. Unless it `is_free` of dialogs and menus it takes no input,
    /// and if a widget `had_focus` it takes no keys.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        is_free: bool,
        had_focus: bool,
        out: &mut Outbox,
    ) {
        let bar = |panel: Panel| {
            let frame = Frame::new().inner_margin(Margin::symmetric(10, 4));
            panel.show_separator_line(false).frame(frame)
        };
        bar(Panel::top("above board")).show(ui, |ui| bars::above(ui, editor, &self.captions, out));
        bar(Panel::bottom("below board")).show(ui, |ui| bars::below(ui, editor, out));
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let response = response.accessible_name("Board");
        let has_keyboard = is_free && !had_focus && editor.session().is_none();
        self.camera.place(response.rect, ui.pixels_per_point());
        let is_panning = self.camera.navigate(ui, &response, has_keyboard);
        let view = self.view();
        if is_free {
            self.input
                .read(ui, &response, view, has_keyboard, is_panning, out);
        } else {
            self.input.interrupt(out);
        }
        self.draw(ui, &painter, editor, out);
        if let Pointed::Tiles(tiles) = self.pointed {
            view.region(&painter, tiles, Color32::WHITE);
        }
        if editor.session().is_none_or(Session::is_paused) {
            rhythm_card::show(ui, view, editor, out);
        }
    }

    fn draw(&mut self, ui: &Ui, painter: &Painter, editor: &Editor, out: &mut Outbox) {
        let view = self.view();
        let shown = editor.current().analyses.shown();
        let district = &shown.district;
        let legend = editor.workspace().legend();
        let glyphs = district.layout.glyphs(legend);
        let level = shown.level();
        let has = |overlay| editor.prefs().overlays.contains(&overlay);
        view.backdrop(painter, district.palette);
        if has(Overlay::Grid) {
            marks::grid(painter, view, district.palette);
        }
        let Some(session) = editor.session() else {
            marks::rulers(painter, view);
            let time = editor.hazard_clock().time();
            let scene = Scene::still(&glyphs, legend, time.map(|time| (&level, time)));
            view.draw(painter, &mut self.atlas, district.palette, legend, scene.0);
            let captions = overlays::draw(painter, view, editor, &level);
            // Another line of captions would move the board under a stroke.
            if captions != self.captions && editor.tools().drag().is_none() {
                self.captions = captions;
                ui.ctx().request_repaint();
            }
            marks::annotations(painter, view, district, &level);
            rhythm_marks::dials(painter, view, &level);
            advice::draw(painter, view, &mut self.atlas, editor, self.pointed);
            marks::objects(ui, painter, view, editor.current(), out);
            return self.draw_tool(ui, painter, editor);
        };
        let painted = editor.tools().drag().map(|_| level);
        view.draw(
            painter,
            &mut self.atlas,
            district.palette,
            legend,
            session.scene(&glyphs, legend, painted).0,
        );
        if session.is_paused() {
            self.draw_tool(ui, painter, editor);
        }
        play::draw_effects(painter, view, session, district.palette);
        if has(Overlay::Enemies) {
            play::draw_intentions(painter, view, session.game(), district.palette);
        }
        bars::result(ui, view, editor, session.game(), out);
    }

    /// Draws what a click would do, the selection and the cursors.
    fn draw_tool(&mut self, ui: &Ui, painter: &Painter, editor: &Editor) {
        let view = self.view();
        let tools = editor.tools();
        let target = editor.target();
        let modifiers: Modifiers = input::modifiers(ui.input(|input| input.modifiers));
        let hovered = self
            .cursor()
            .filter(|&pos| tools.drag().is_none() && !editor.click_shows_death(pos));
        let level = editor.current().analyses.level();
        if let Some(enemy) = hovered.and_then(|pos| EnemyBrief::at(level, pos)) {
            enemy_marks::draw(painter, view, &enemy, editor.district().palette);
        }
        if matches!(tools.drag(), Some(Drag::MovePiece(_))) {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else if hovered.is_some_and(|pos| tools.would_grab(pos, modifiers, target)) {
            // A ghost would hide what is about to be taken hold of.
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        } else if let Some(edit) =
            hovered.and_then(|pos| tools.preview_click(pos, modifiers, target))
        {
            marks::ghost(
                painter,
                view,
                &mut self.atlas,
                target,
                &edit.layout,
                editor.district().palette,
            );
            rhythm_marks::ghost(painter, view, editor, &edit.layout);
        }
        if let Some(run) = hovered.and_then(|pos| editor.current().analyses.hazard_run(pos)) {
            rhythm_marks::gap(painter, view, &run);
        }
        let selection = tools
            .preview(target)
            .map_or(target.selection, |result| result.selection);
        marks::selection(painter, view, selection, editor.current().highlight);
        if let Pointed::TextCursor(pos) = self.pointed {
            marks::cursor(painter, view, pos);
        }
        for pos in self.cursor().into_iter().chain(tools.first_pad()) {
            marks::cursor(painter, view, pos);
        }
    }
}
