//! The named steps that undo goes through.

use egui::{Button, RichText, ScrollArea, Ui};

use crate::gui::{Editor, theme};

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let (history, mut chosen) = (&editor.workspace.current().history, None);
    ui.spacing_mut().item_spacing.y = 2.0;
    ScrollArea::vertical()
        .auto_shrink(false)
        .stick_to_bottom(true)
        .show_rows(ui, 22.0, history.names().len(), |ui, rows| {
            for (index, name) in history.names().enumerate().take(rows.end).skip(rows.start) {
                let text = RichText::new(name).color(if index > history.position() {
                    theme::DIM
                } else {
                    theme::TEXT
                });
                let step = Button::selectable(index == history.position(), text)
                    .right_text(RichText::new(index.to_string()).weak());
                if ui
                    .add(step.min_size(egui::vec2(ui.available_width(), 22.0)))
                    .accessible_name(format!("Step {index}: {name}"))
                    .clicked()
                {
                    chosen = Some(index);
                }
            }
        });
    if let Some(index) = chosen {
        editor.tools.reset();
        editor.move_in_history(|history| history.jump(index));
    }
}
