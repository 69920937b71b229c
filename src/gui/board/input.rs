//! The pointer and the keyboard on the board. Every event is used, in order, so a fast drag is followed exactly.

use egui::{Event, Key, Modifiers, PointerButton, Response, Ui};

use crate::district::{CENTRE, Pos};
use crate::editor::Held;
use crate::gui::Editor;
use crate::gui::play::direction;

fn held(modifiers: Modifiers, secondary: bool) -> Held {
    Held {
        shift: modifiers.shift,
        ctrl: modifiers.command,
        alt: modifiers.alt,
        secondary,
    }
}

/// Returns the modifiers that are held now.
pub fn handle(ui: &Ui, response: &Response, editor: &mut Editor) -> Held {
    let ctx = ui.ctx();
    let (events, modifiers, has_space) = ui.input(|input| {
        (
            input.events.clone(),
            input.modifiers,
            input.key_down(Key::Space),
        )
    });
    let is_free = editor.dialog.is_none() && !egui::Popup::is_any_open(ctx);
    let has_keyboard = is_free && editor.session.is_none() && !editor.had_focus;
    let is_panning = (has_space && has_keyboard) || ui.input(|input| input.pointer.middle_down());
    let is_ours = is_free && (response.is_pointer_button_down_on() || response.hovered());
    navigate(ui, response, editor, is_panning);

    for event in events {
        let view = editor.board.view;
        match event {
            Event::PointerMoved(point) => {
                editor.board.cursor_is_typed = false;
                editor.tools.drag(view.nearest(point));
            }
            Event::PointerButton {
                pos,
                button: button @ (PointerButton::Primary | PointerButton::Secondary),
                pressed,
                modifiers,
            } => match view.under(pos) {
                _ if !pressed => release(editor),
                Some(tile) if is_ours && !is_panning => press(
                    editor,
                    tile,
                    held(modifiers, button == PointerButton::Secondary),
                ),
                _ => {}
            },
            Event::Key {
                key: Key::Enter,
                pressed: false,
                ..
            } if editor.board.cursor_is_typed => release(editor),
            Event::Key {
                key,
                pressed: true,
                repeat,
                modifiers,
                ..
            } if has_keyboard => {
                let from = editor.board.cursor.unwrap_or(Pos::clamped(CENTRE, CENTRE));
                let arrow = direction(key).filter(|_| key.name().len() > 1);
                if arrow.is_none() && key != Key::Enter {
                    continue;
                }
                let to = arrow.and_then(|dir| from.step(dir)).unwrap_or(from);
                (editor.board.cursor, editor.board.cursor_is_typed) = (Some(to), true);
                if arrow.is_some() {
                    editor.tools.drag(to);
                } else if !repeat {
                    press(editor, to, held(modifiers, false));
                }
            }
            _ => {}
        }
    }
    if !editor.board.cursor_is_typed {
        let pointer = response
            .hover_pos()
            .or(response.interact_pointer_pos())
            .filter(|_| is_free);
        editor.board.cursor = pointer.and_then(|point| editor.board.view.under(point));
    }
    held(modifiers, false)
}

fn press(editor: &mut Editor, tile: Pos, held: Held) {
    editor.ctx.memory_mut(|memory| memory.stop_text_input());
    editor.board.highlight = Default::default();
    if editor.session.is_none()
        && !held.secondary
        && editor.playtest.claims_click(Some(tile), editor.prefs.tab)
    {
        return editor.watch_death(tile);
    }
    editor.tools.press(tile, held);
}

fn release(editor: &mut Editor) {
    let was_busy = editor.tools.is_busy();
    let edit = editor.tools.release(
        &editor.workspace.current().district().layout,
        editor.workspace.legend(),
    );
    editor.commit(edit);
    if was_busy && editor.tools.first_pad().is_some() {
        editor
            .notices
            .info("Now click where this pad's partner goes.");
    }
    editor.ctx.request_repaint();
}

fn navigate(ui: &Ui, response: &Response, editor: &mut Editor, is_panning: bool) {
    let board = &mut editor.board;
    if is_panning && response.dragged() {
        board.pan += response.drag_delta();
    }
    if let Some(pointer) = response.hover_pos() {
        let (zoom, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta));
        board.zoom(zoom, Some(pointer));
        if board.zoom > 1.0 {
            board.pan += scroll;
        }
        if is_panning {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grab);
        }
    }
    // Some of the board always stays in view.
    let reach = egui::Vec2::splat(board.view.board().width() / 2.0 + 100.0);
    board.pan = board.pan.clamp(-reach, reach);
}
