//! Drives the real editor with clicks and keys, with no display.

use std::path::Path;
use std::time::{Duration, Instant};

use burrow::district::District;
use burrow::editor::{Editor, SessionCommand};
use burrow::gui::{App, Environment};
use burrow::sim::Game;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::support::{at, glyph_at};

pub const CTRL: Modifiers = Modifiers::COMMAND.plus(Modifiers::CTRL);
pub const CTRL_ALT: Modifiers = CTRL.plus(Modifiers::ALT);
pub const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

pub struct Driver(pub Harness<'static, App>);

impl Driver {
    pub fn open(path: &Path) -> Self {
        Self::start(Some(path), None)
    }

    pub fn start(path: Option<&Path>, data_folder: Option<&Path>) -> Self {
        Self::with(SessionCommand::Start(path.map(Into::into)), data_folder)
    }

    pub fn with(start: SessionCommand, data_folder: Option<&Path>) -> Self {
        let environment = Environment {
            data_folder: data_folder.map(Into::into),
            ..Environment::default()
        };
        let builder = Harness::builder()
            .with_size([1366.0, 768.0])
            .with_step_dt(1.0 / 60.0)
            .with_max_steps(200);
        let mut driver =
            Self(builder.build_eframe(|creation| App::new(&creation.egui_ctx, environment, start)));
        driver.frames(4);
        driver
    }

    pub fn resize(&mut self, width: f32, height: f32) -> &mut Self {
        self.0.set_size(egui::vec2(width, height));
        self.frames(6)
    }

    pub fn rect(&self, label: &str) -> Rect {
        self.0.get_all_by_label(label).last().unwrap().rect()
    }

    pub fn point_at(&mut self, label: &str) -> &mut Self {
        self.0.get_by_label(label).hover();
        self.frames(4)
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.0.output().shapes.iter().map(|clipped| &clipped.shape)
    }

    /// Whether some text is painted, in a widget or not.
    pub fn paints(&self, text: &str) -> bool {
        self.shapes()
            .any(|shape| matches!(shape, Shape::Text(it) if it.galley.text().contains(text)))
    }

    /// Drags from one point to another, in several moves.
    pub fn pull(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.button(from, true, Modifiers::NONE);
        for share in [0.3, 0.6, 1.0] {
            self.event(Event::PointerMoved(from.lerp(to, share)));
        }
        self.button(to, false, Modifiers::NONE).frames(2)
    }

    pub fn editor(&self) -> &Editor {
        self.0.state().editor()
    }

    pub fn game(&self) -> Option<&Game> {
        self.editor().session().map(|session| session.game())
    }

    pub fn district(&self) -> &District {
        self.editor().district()
    }

    pub fn glyph(&self, x: i32, y: i32) -> char {
        glyph_at(self.district(), x, y)
    }

    pub fn is_modified(&self) -> bool {
        self.editor().current().document.is_modified()
    }

    pub fn steps(&self) -> usize {
        self.editor().current().document.history().position()
    }

    pub fn frames(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.0.step();
            self.0.state_mut().finish_commands();
        }
        self
    }

    /// For what other threads do. The limit only keeps a failure from hanging.
    pub fn until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !is_done(self) {
            assert!(
                start.elapsed() < Duration::from_secs(120),
                "never saw {what}"
            );
            std::thread::sleep(Duration::from_millis(5));
            self.0.step();
        }
        self.frames(3)
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    pub fn until_shown(&mut self, text: &str) -> &mut Self {
        self.until(text, |driver| driver.shows(text))
    }

    pub fn click(&mut self, label: &str) -> &mut Self {
        self.0.get_all_by_label(label).last().unwrap().click();
        self.frames(4)
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.0.key_press_modifiers(modifiers, key);
        self.frames(4)
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.press(Modifiers::NONE, key)
    }

    pub fn event(&mut self, event: Event) -> &mut Self {
        self.0.event(event);
        self.frames(2)
    }

    pub fn hold(&mut self, key: Key, pressed: bool) -> &mut Self {
        self.event(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        })
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.event(Event::Text(text.into()))
    }

    /// Replaces a field's text, without Enter.
    pub fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.click(label).press(CTRL, Key::A).text(text)
    }

    /// Through the command palette.
    pub fn command(&mut self, name: &str) -> &mut Self {
        self.press(CTRL_SHIFT, Key::P).text(name).key(Key::Enter)
    }

    pub fn give_path(&mut self, path: &Path) -> &mut Self {
        self.fill("Path", path.to_str().unwrap()).key(Key::Enter)
    }

    pub fn point(&self, x: i32, y: i32) -> Pos2 {
        self.0.state().tile_rect(at(x, y)).center()
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool, modifiers: Modifiers) -> &mut Self {
        self.event(Event::PointerMoved(pos))
            .event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers,
            })
    }

    pub fn drag(&mut self, from: (i32, i32), to: (i32, i32), modifiers: Modifiers) -> &mut Self {
        let (from, to) = (self.point(from.0, from.1), self.point(to.0, to.1));
        self.button(from, true, modifiers)
            .button(to, false, modifiers)
    }

    pub fn paint(&mut self, x: i32, y: i32) -> &mut Self {
        self.drag((x, y), (x, y), Modifiers::NONE)
    }

    pub fn ask_to_close(&mut self) -> &mut Self {
        let viewport = self
            .0
            .input_mut()
            .viewports
            .entry(egui::ViewportId::ROOT)
            .or_default();
        viewport.events.push(egui::ViewportEvent::Close);
        self.frames(4)
    }
}
