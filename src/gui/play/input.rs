//! The window's clock and keyboard, as a run needs them.

use egui::{Context, Event};

use crate::editor::Prefs;
use crate::gui::action::KeyAction;
use crate::gui::keymap::{KeyContext, Keymap};
use crate::play::{Control, Session};

/// Measures the time between the frames of a run.
#[derive(Default)]
pub struct Clock(Option<f64>);

impl Clock {
    /// The seconds since the last frame.
    pub fn elapsed(&mut self, ctx: &Context) -> f64 {
        let now = ctx.input(|input| input.time);
        self.0.replace(now).map_or(0.0, |last| now - last)
    }

    /// Asks for another frame while the run moves.
    pub fn keep_running(&mut self, ctx: &Context, session: &Session) {
        if session.is_animating() {
            ctx.request_repaint()
        } else {
            self.stop()
        }
    }

    /// Stops it, since the time that the window then spends asleep is not the run's.
    pub const fn stop(&mut self) {
        self.0 = None;
    }
}

/// The steering and rewinding that the keyboard asks for in this frame.
pub fn controls(
    ctx: &Context,
    session: &Session,
    context: KeyContext,
    prefs: &Prefs,
) -> Vec<Control> {
    let keymap = Keymap::of(ctx);
    let control = |event: &Event| match *event {
        Event::Key {
            pressed,
            repeat: false,
            ..
        } => {
            let dir = keymap.key_action(event, context)?.steering()?;
            match (pressed, prefs.keeps_running) {
                (true, true) => Some(Control::Swipe(dir)),
                (false, true) => None,
                (true, false) => Some(Control::Press(dir)),
                (false, false) => Some(Control::Release(dir)),
            }
        }
        Event::WindowFocused(false) => Some(Control::Interrupt),
        _ => None,
    };
    let mut controls: Vec<Control> =
        ctx.input(|input| input.events.iter().filter_map(control).collect());
    match (
        keymap.is_down(ctx, KeyAction::Rewind),
        session.is_rewinding(),
    ) {
        (true, false) => controls.push(Control::StartRewind),
        (false, true) => controls.push(Control::StopRewind),
        _ => {}
    }
    controls
}
