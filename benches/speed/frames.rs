//! The window's frames.

use std::time::Duration;

use burrow::district::Pos;
use burrow::editor::starter;
use burrow::editor::{EditCommand, PlayCommand, SessionCommand, Tool, ToolCommand};
use burrow::format::ron;
use burrow::gui::{App, Environment};

use eframe::App as _;
use egui::{Event, Key, Modifiers, PointerButton};

use crate::{random, show, time};

/// The editor at 1080p with no graphics: all of a frame's work up to the triangles.
struct Window {
    ctx: egui::Context,
    app: App,
    frames: u32,
}

impl Window {
    fn frame(&mut self, events: Vec<Event>) -> Duration {
        self.frames += 1;
        let screen_rect = Some(egui::Rect::from_min_size(
            egui::Pos2::ZERO,
            egui::vec2(1920.0, 1080.0),
        ));
        let input = egui::RawInput {
            screen_rect,
            events,
            time: Some(f64::from(self.frames) / 60.0),
            ..Default::default()
        };
        let work = time(|| {
            let mut output = self.ctx.run_ui(input, |ui| {
                let mut frame = eframe::Frame::_new_kittest();
                self.app.logic(ui.ctx(), &mut frame);
                self.app.ui(ui, &mut frame)
            });
            output.textures_delta.clear();
            self.ctx.tessellate(output.shapes, output.pixels_per_point)
        });
        // The checker and the bots get the rest of the frame, as they would.
        std::thread::sleep(Duration::from_millis(16).saturating_sub(work));
        work
    }

    fn open_tab(&mut self, key: Key) {
        self.frame(vec![Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::COMMAND,
        }]);
        for _ in 0..5 {
            self.frame(Vec::new());
        }
    }

    /// One frame of short strokes, each of which is an edit.
    fn paint(&mut self, frame: i32) -> Duration {
        let pos = self
            .app
            .tile_rect(Pos::clamped(1 + frame % 8, 1 + frame / 8 % 19))
            .center();
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(
            [Event::PointerMoved(pos)]
                .into_iter()
                .chain(
                    [(1, true), (7, false)]
                        .into_iter()
                        .filter(|it| it.0 == frame % 8)
                        .map(|it| button(it.1)),
                )
                .collect(),
        )
    }
}

pub fn frames() {
    let folder = tempfile::tempdir().unwrap();
    let districts = starter::campaign()
        .into_iter()
        .rev()
        .chain((5..1000).map(random::district));
    districts.enumerate().for_each(|(index, it)| {
        std::fs::write(
            folder.path().join(format!("{index:04}.ron")),
            ron::write(&it),
        )
        .unwrap()
    });
    let ctx = egui::Context::default();
    let mut window = Window {
        app: App::new(
            &ctx,
            Environment::default(),
            SessionCommand::Start(Some(folder.path().into())),
        ),
        ctx,
        frames: 0,
    };
    show(
        "while 1,000 districts open",
        (0..30).map(|_| window.frame(Vec::new())),
    );
    window.app.finish_commands();
    window
        .app
        .perform(&window.ctx, ToolCommand::Take(Tool::Eraser));
    for (tab, key) in [
        ("Settings", Key::Num1),
        ("Text", Key::Num5),
        ("Balance, bots running", Key::Num2),
    ] {
        window.open_tab(key);
        show(
            &format!("painting, {tab}"),
            (0..152).map(|frame| window.paint(frame)),
        );
        for _ in 0..30 {
            window.app.perform(&window.ctx, EditCommand::Undo);
        }
    }
    window.app.perform(&window.ctx, PlayCommand::WatchSolution);
    show(
        "playing, bots running",
        (0..200).map(|_| window.frame(Vec::new())),
    );
    assert!(
        window
            .app
            .editor()
            .session()
            .is_some_and(|run| run.game().time > 150)
    );
    window.app.perform(&window.ctx, ToolCommand::Cancel);
    window.open_tab(Key::Num4);
    let wheel = Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(0.0, -40.0),
        modifiers: Modifiers::NONE,
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
    };
    show(
        "scrolling 1,000 districts",
        (0..200).map(|_| {
            window.frame(vec![
                Event::PointerMoved(egui::pos2(1700.0, 700.0)),
                wheel.clone(),
            ])
        }),
    );
}
