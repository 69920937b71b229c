//! The pointer and the keyboard on the board. Every event is used, in order, so that a fast drag
//! is followed exactly.

use egui::{Event, PointerButton, Response, Ui};

use crate::district::{CENTRE, Pos};
use crate::editor::{Modifiers, ToolCommand};
use crate::gui::action::{KeyAction, Outbox};
use crate::gui::keymap::{KeyContext, Keymap};
use crate::gui::view::View;

/// A thing that can move the cursor, or hold a drag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Device {
    #[default]
    Pointer,
    Keyboard,
}

/// The board's cursor, and which device has it.
#[derive(Default)]
pub struct BoardInput {
    pub cursor: Option<Pos>,
    /// The keyboard's cursor stays until the pointer moves.
    cursor_device: Device,
    /// A drag belongs to the device that began it, whatever the other does meanwhile.
    drag_device: Option<Device>,
}

/// The keys that are held, as the tools name them.
pub const fn modifiers(held: egui::Modifiers) -> Modifiers {
    Modifiers {
        shift: held.shift,
        ctrl: held.command,
        alt: held.alt,
        secondary: false,
    }
}

impl BoardInput {
    /// Turns this frame's events into commands for the tool.
    pub fn read(
        &mut self,
        ui: &Ui,
        response: &Response,
        view: View,
        has_keyboard: bool,
        is_panning: bool,
        out: &mut Outbox,
    ) {
        let can_press = !is_panning && (response.is_pointer_button_down_on() || response.hovered());
        let keymap = Keymap::of(ui.ctx());
        for event in ui.input(|input| input.events.clone()) {
            let action = keymap.key_action(&event, KeyContext::Drawing);
            match event {
                Event::PointerMoved(point) if self.drag_device != Some(Device::Keyboard) => {
                    self.cursor_device = Device::Pointer;
                    self.drag_to(Device::Pointer, view.nearest(point), out);
                }
                Event::PointerButton {
                    pos,
                    button: button @ (PointerButton::Primary | PointerButton::Secondary),
                    pressed,
                    modifiers: held,
                } => {
                    if !pressed {
                        self.release(Device::Pointer, out);
                    } else if can_press && let Some(tile) = view.under(pos) {
                        ui.memory_mut(|memory| memory.stop_text_input());
                        let secondary = button == PointerButton::Secondary;
                        self.press(
                            Device::Pointer,
                            tile,
                            Modifiers {
                                secondary,
                                ..modifiers(held)
                            },
                            out,
                        );
                    }
                }
                Event::Key { pressed: false, .. } if action == Some(KeyAction::Click) => {
                    self.release(Device::Keyboard, out)
                }
                Event::Key {
                    pressed: true,
                    repeat,
                    modifiers: held,
                    ..
                } if has_keyboard => {
                    let from = self.cursor.unwrap_or(Pos::clamped(CENTRE, CENTRE));
                    if let Some(dir) = action.and_then(KeyAction::cursor_step) {
                        let to = from.step(dir).unwrap_or(from);
                        self.place_cursor(to);
                        self.drag_to(Device::Keyboard, to, out);
                    } else if action == Some(KeyAction::Click) && !repeat {
                        self.place_cursor(from);
                        self.press(Device::Keyboard, from, modifiers(held), out);
                    }
                }
                // The release will go to another window.
                Event::WindowFocused(false) => self.release(Device::Keyboard, out),
                _ => {}
            }
        }
        if self.cursor_device == Device::Pointer {
            let pointer = response.hover_pos().or(response.interact_pointer_pos());
            self.cursor = pointer.and_then(|point| view.under(point));
        }
    }

    /// Ends any drag, since a dialog or a menu has the input now.
    pub fn interrupt(&mut self, out: &mut Outbox) {
        if let Some(device) = self.drag_device {
            self.release(device, out);
        }
        if self.cursor_device == Device::Pointer {
            self.cursor = None;
        }
    }

    const fn place_cursor(&mut self, pos: Pos) {
        self.cursor = Some(pos);
        self.cursor_device = Device::Keyboard;
    }

    fn press(&mut self, device: Device, pos: Pos, modifiers: Modifiers, out: &mut Outbox) {
        self.drag_device = Some(device);
        out.send(ToolCommand::Press(pos, modifiers));
    }

    fn drag_to(&self, device: Device, pos: Pos, out: &mut Outbox) {
        if self.drag_device == Some(device) {
            out.send(ToolCommand::DragTo(pos));
        }
    }

    fn release(&mut self, device: Device, out: &mut Outbox) {
        if self.drag_device == Some(device) {
            self.drag_device = None;
            out.send(ToolCommand::Release);
        }
    }
}
