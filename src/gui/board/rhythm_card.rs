//! The card beside the selected vents and lasers, in which they are timed.

use egui::{Area, Button, DragValue, Id, Order, Pos2, Rect, RichText, Ui, Vec2, pos2, vec2};

use crate::analysis::count;
use crate::district::{CELLS, Cells, RhythmField, Tenths, Tile};
use crate::editor::{
    EditCommand, Editor, Pace, Retiming, RhythmCommand, Tab, ViewCommand, WaveDirection,
};
use crate::gui::action::Outbox;
use crate::gui::keymap::Entry;
use crate::gui::view::View;
use crate::gui::{icons, theme, widgets};
use crate::sim::Level;

const WIDTH: f32 = 286.0;
/// The room that is left between the card and the selection.
const CLEARANCE: f32 = 8.0;
/// The pace that is offered first in place of Pip's.
const SLOW_PACE: Tenths = Tenths::from_steps(3);

/// Shows the card, if vents or lasers are in hand.
pub fn show(ui: &Ui, view: View, editor: &Editor, out: &mut Outbox) {
    let hazards = editor.selected_hazards();
    if hazards.is_empty() || is_in_the_way(ui, editor) {
        return;
    }
    let id = Id::unique("rhythm card");
    let last_rect = ui.memory(|memory| memory.area_rect(id));
    let size = last_rect.map_or(vec2(WIDTH, 0.0), |rect| rect.size());
    let area = Area::new(id)
        .order(Order::Middle)
        .fade_in(false)
        .fixed_pos(place(
            view,
            editor.current().analyses.level(),
            hazards,
            size,
        ));
    let shown = area.show(ui.ctx(), |ui| {
        let frame = theme::card()
            .fill(theme::PANEL)
            .stroke((1.0, theme::ACCENT.gamma_multiply(0.5)))
            .inner_margin(8);
        frame.show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            contents(ui, editor, hazards, out);
        });
    });
    // It was placed by the size that it had.
    if (shown.response.rect.size() - size).length() > 1.0 {
        ui.ctx().request_repaint();
    }
}

/// Whether the designer is busy with the tiles under the card, rather than with timing.
fn is_in_the_way(ui: &Ui, editor: &Editor) -> bool {
    let tools = editor.tools();
    let is_for_timing = editor.selects_only_hazards()
        || (tools.tool().selects() && editor.current().selection.len() < CELLS);
    let is_using_widget =
        ui.memory(|memory| memory.focused().is_some()) || ui.ctx().dragged_id().is_some();
    let is_adding = ui.input(|input| input.modifiers.shift || input.modifiers.command);
    !is_for_timing || tools.is_under_way() || tools.has_stamp() || (is_adding && !is_using_widget)
}

/// The card's corner: beside the selected hazards, where it hides fewest of them and then of the
/// others, which may be wanted next.
fn place(view: View, level: &Level, hazards: Cells, size: Vec2) -> Pos2 {
    let tiles = hazards
        .iter()
        .fold(Rect::NOTHING, |all, pos| all.union(view.cell(pos)))
        .expand(CLEARANCE);
    let middle = tiles.center() - size / 2.0;
    // The gap's tag is just above the hazards, and must stay in view.
    let top = tiles.top() + CLEARANCE;
    let corners = [
        pos2(middle.x, tiles.bottom()),
        pos2(middle.x, tiles.top() - size.y - 2.0 * CLEARANCE),
        pos2(tiles.right(), top),
        pos2(tiles.left() - size.x, top),
    ]
    .map(|corner| corner.min(view.area.max - size).max(view.area.min));
    let all = level.tiles.find(Tile::takes_rhythm);
    let hidden = |&corner: &Pos2| {
        let card = Rect::from_min_size(corner, size);
        let under = all.filter(|pos| card.intersects(view.cell(pos)));
        ((under & hazards).len(), under.len())
    };
    corners.into_iter().min_by_key(hidden).unwrap_or(middle)
}

fn contents(ui: &mut Ui, editor: &Editor, hazards: Cells, out: &mut Outbox) {
    let level = editor.current().analyses.level();
    ui.horizontal(|ui| {
        ui.colored_label(theme::ACCENT, title(level, hazards));
        widgets::at_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            if widgets::tool(ui, icons::X, "Done") {
                out.send(EditCommand::Deselect);
            }
            if widgets::labelled(ui, icons::HOURGLASS, "Timeline") {
                out.send(ViewCommand::Tab(Tab::Rhythms));
            }
        });
    });
    let mut retimings = Vec::new();
    // A field's unfinished text belongs to one selection.
    ui.push_id(Vec::from_iter(hazards.iter()), |ui| {
        ui.columns(RhythmField::ALL.len(), |columns| {
            for (ui, field) in columns.iter_mut().zip(RhythmField::ALL) {
                retimings.extend(time(ui, level, hazards, field));
            }
        });
    });
    if hazards.len() > 1 {
        ui.horizontal(|ui| retimings.extend(patterns(ui, hazards)));
    }
    let has_own_time = hazards.iter().any(|pos| level.rhythms.contains_key(&pos));
    ui.horizontal(|ui| {
        if hazards.len() > 1 {
            pace(ui, editor.wave_pace(), out);
        } else if !has_own_time {
            widgets::hint(ui, "Shift+click more to make a wave.");
        }
        if has_own_time {
            let label = format!("{} District's time", icons::ARROW_COUNTER_CLOCKWISE);
            retimings.extend(widgets::at_right(ui, |ui| {
                action(ui, &label, Retiming::FollowDistrict)
            }));
        }
    });
    for retiming in retimings {
        out.send(if ui.input(|input| input.modifiers.alt) {
            RhythmCommand::RetimeOneSide(retiming)
        } else {
            RhythmCommand::Retime(retiming)
        });
    }
}

fn title(level: &Level, hazards: Cells) -> String {
    let vents = hazards.filter(|pos| level.tiles[pos] == Tile::Vent).len();
    let lasers = hazards.len() - vents;
    match (hazards.only(), vents, lasers) {
        (Some(pos), 1, _) => format!("Vent at {pos}"),
        (Some(pos), ..) => format!("Laser at {pos}"),
        (None, _, 0) => count(vents, "vent"),
        (None, 0, _) => count(lasers, "laser"),
        (None, ..) => count(hazards.len(), "hazard"),
    }
}

/// One time's field, above a word on whose time it is.
fn time(ui: &mut Ui, level: &Level, hazards: Cells, field: RhythmField) -> Option<Retiming> {
    let (caption, about) = match field {
        RhythmField::On => ("On", "Seconds for which it is deadly"),
        RhythmField::Off => ("Off", "Seconds for which it is safe"),
        RhythmField::Offset => ("Offset", "Seconds by which it runs ahead"),
    };
    let value = |pos| level.pulse(pos).map(|pulse| pulse.get(field));
    let first = value(hazards.first()?)?;
    let is_mixed = hazards.iter().any(|pos| value(pos) != Some(first));
    let own = hazards.filter(|pos| {
        let rhythm = level.rhythms.get(&pos);
        rhythm.is_some_and(|rhythm| rhythm.get(field).is_some())
    });
    let mut entered = None;
    ui.horizontal(|ui| {
        let colour = if own.is_empty() {
            theme::DIM
        } else {
            theme::ACCENT
        };
        ui.colored_label(colour, caption).on_hover_text(about);
        let get_or_set = |new: Option<f64>| {
            entered = new.map(Tenths::nearest).or(entered);
            entered.unwrap_or(first).value()
        };
        let mut number = widgets::on_scale(DragValue::from_get_set(get_or_set), field.scale());
        if is_mixed {
            number = number.custom_formatter(|_, _| "mixed".to_owned());
        }
        ui.spacing_mut().button_padding.x = 4.0;
        ui.add(number)
            .accessible_name(format!("Rhythm {}", field.key()));
    });
    let whose = |text: &str| RichText::new(text).size(11.5);
    let is_released = ui.horizontal(|ui| {
        if own.is_empty() {
            ui.label(whose("district's").color(theme::DIM));
            return false;
        }
        let word = if own == hazards { "own" } else { "some own" };
        let text = whose(&format!("{word} {}", icons::X)).color(theme::ACCENT);
        let name = format!("{caption}: follow the district");
        ui.add(Button::new(text).frame(false))
            .accessible_name(&name)
            .on_hover_text(&name)
            .clicked()
    });
    if is_released.inner {
        return Some(Retiming::Time(field, None));
    }
    // Looking into a field does not take it off the district's time.
    let changed = entered.filter(|&time| is_mixed || time != first)?;
    Some(Retiming::Time(field, Some(changed)))
}

fn patterns(ui: &mut Ui, hazards: Cells) -> Option<Retiming> {
    // A wave goes forward in reading order.
    let is_one_row = hazards.bounds().is_some_and(|(a, b)| a.y() == b.y());
    let [forward, backward] = if is_one_row {
        [icons::ARROW_RIGHT, icons::ARROW_LEFT]
    } else {
        [icons::ARROW_DOWN, icons::ARROW_UP]
    };
    let mut chosen = None;
    for (icon, word, retiming) in [
        (forward, "Wave", Retiming::Wave(WaveDirection::Forward)),
        (backward, "Wave", Retiming::Wave(WaveDirection::Backward)),
        (icons::SWAP, "Alternate", Retiming::Alternate),
    ] {
        chosen = chosen.or(action(ui, &format!("{icon} {word}"), retiming));
    }
    chosen
}

fn action(ui: &mut Ui, label: &str, retiming: Retiming) -> Option<Retiming> {
    let entry = Entry::of(RhythmCommand::Retime(retiming));
    ui.button(label)
        .accessible_name(entry.label)
        .on_hover_text(entry.tooltip(ui.ctx()))
        .clicked()
        .then_some(retiming)
}

fn pace(ui: &mut Ui, pace: Pace, out: &mut Outbox) {
    let is_pips = pace == Pace::Pip;
    let switch = widgets::switch(ui, "Pip's pace", is_pips)
        .on_hover_text("A wave travels as fast as Pip walks, or takes so many seconds a tile");
    if switch.clicked() {
        out.send(RhythmCommand::SetPace(if is_pips {
            Pace::PerTile(SLOW_PACE)
        } else {
            Pace::Pip
        }));
    }
    if let Pace::PerTile(delay) = pace {
        let mut seconds = delay.value();
        let number = widgets::on_scale(DragValue::new(&mut seconds), RhythmField::On.scale());
        let response = ui
            .add(number.suffix(" s"))
            .accessible_name("Seconds a tile")
            .on_hover_text("Seconds a tile");
        if response.changed() {
            let delay = Tenths::nearest(seconds);
            out.send(RhythmCommand::SetPace(Pace::PerTile(delay)));
        }
    }
}
