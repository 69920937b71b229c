//! The steps that undo goes through, each with what it changed.

use egui::{Button, RichText, ScrollArea, Ui, vec2};

use crate::analysis::{compare, count};
use crate::district::{Cells, District, Legend};
use crate::editor::{DistrictContent, EditCommand, History};
use crate::gui::action::Outbox;
use crate::gui::{icons, theme, widgets};

const ROW: f32 = 22.0;
/// A longer change of a setting, in characters, is not spelt out.
const LONGEST_CHANGE: usize = 24;

/// Shows the History tab. Returns the tiles of the step that is pointed at.
pub fn show(
    ui: &mut Ui,
    history: &History<DistrictContent>,
    legend: &Legend,
    out: &mut Outbox,
) -> Cells {
    let mut pointed = Cells::NONE;
    ui.spacing_mut().item_spacing.y = 2.0;
    let list = ScrollArea::vertical()
        .auto_shrink(false)
        .stick_to_bottom(true);
    list.show_rows(ui, ROW, history.names().len(), |ui, rows| {
        for (index, name) in history.names().enumerate().take(rows.end).skip(rows.start) {
            let before = &*history.state(index.saturating_sub(1)).district;
            let after = &*history.state(index).district;
            let tiles = changed_tiles(before, after, legend);
            let detail = detail(before, after, tiles);
            let colour = if index > history.position() {
                theme::DIM
            } else {
                theme::TEXT
            };
            let step = Button::selectable(
                index == history.position(),
                RichText::new(name).color(colour),
            )
            .right_text(RichText::new(&detail).size(12.5).weak())
            .truncate()
            .min_size(vec2(ui.available_width(), ROW));
            let label = format!("Step {index}: {name}, {detail}");
            let response = ui.add(step).accessible_name(label.trim_end_matches(", "));
            if widgets::is_pointed(&response) {
                pointed = tiles;
            }
            if response.clicked() {
                out.send(EditCommand::JumpTo(index));
            }
        }
    });
    pointed
}

fn changed_tiles(before: &District, after: &District, legend: &Legend) -> Cells {
    let repainted = compare::changed_tiles((before, legend), (after, legend));
    compare::retimed_tiles((before, legend), (after, legend))
        | repainted.into_iter().map(|(pos, ..)| pos).collect()
}

/// What tells a step from others of its name: where it was, or the value that it set.
fn detail(before: &District, after: &District, tiles: Cells) -> String {
    match (tiles.first(), tiles.len()) {
        (Some(pos), 1) => format!("at {pos}"),
        (Some(pos), several) => format!("{} from {pos}", count(several, "tile")),
        (None, _) => {
            let changes = compare::changed_settings(before, after).into_iter();
            let changes = changes.map(|it| format!("{} {} {}", it.old, icons::ARROW_RIGHT, it.new));
            let text = Vec::from_iter(changes).join(", ");
            if text.chars().count() <= LONGEST_CHANGE {
                text
            } else {
                String::new()
            }
        }
    }
}
