//! The named steps that undo goes through.

use egui::{Button, RichText, ScrollArea, Ui, vec2};

use crate::editor::{DistrictContent, EditCommand, History};
use crate::gui::action::Outbox;
use crate::gui::theme;

const ROW: f32 = 22.0;

/// Shows the History tab.
pub fn show(ui: &mut Ui, history: &History<DistrictContent>, out: &mut Outbox) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let list = ScrollArea::vertical()
        .auto_shrink(false)
        .stick_to_bottom(true);
    list.show_rows(ui, ROW, history.names().len(), |ui, rows| {
        for (index, name) in history.names().enumerate().take(rows.end).skip(rows.start) {
            let colour = if index > history.position() {
                theme::DIM
            } else {
                theme::TEXT
            };
            let step = Button::selectable(
                index == history.position(),
                RichText::new(name).color(colour),
            )
            .right_text(RichText::new(index.to_string()).weak())
            .min_size(vec2(ui.available_width(), ROW));
            if ui
                .add(step)
                .accessible_name(format!("Step {index}: {name}"))
                .clicked()
            {
                out.send(EditCommand::JumpTo(index));
            }
        }
    });
}
