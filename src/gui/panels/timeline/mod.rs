//! The Rhythms tab: a lane for each rhythm, the playhead, and Pip's crossing.

mod axis;
mod chart;

use std::sync::Arc;

use egui::{
    Color32, CursorIcon, Rangef, Rect, Response, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2,
    vec2,
};

use self::axis::Axis;
use self::chart::{Chart, ROW, name};
use crate::analysis::{HazardRun, count};
use crate::district::{Cells, Pos, Pulse};
use crate::editor::{
    Crossing, DocumentId, EditCommand, Editor, Grip, Lane, PlayCommand, RhythmCommand, ToolCommand,
};
use crate::gui::action::Outbox;
use crate::gui::keymap::Keymap;
use crate::gui::{theme, widgets};
use crate::play::Control;
use crate::sim::Tick;

const NAMES_WIDTH: f32 = 104.0;
/// The room that is kept for the words under the lanes.
const FOOTER: f32 = 84.0;
/// How near to the end of a span, in points, a drag takes that end.
const END_REACH: f32 = 5.0;
/// Each run takes a search to measure, so a large selection shows only its first few.
const MAX_CROSSINGS: usize = 6;

/// The timeline, and the drag that is under way on it.
#[derive(Default)]
pub struct Timeline {
    drag: Option<LaneDrag>,
}

/// A drag of a span. The lanes and the axis stay as they were until it ends, even if two lanes
/// come to keep one time.
struct LaneDrag {
    document: DocumentId,
    lanes: Vec<Lane>,
    axis: Axis,
    index: usize,
    grip: Grip,
    from: f32,
    pulse: Pulse,
}

impl Timeline {
    /// Shows the tab, while `cursor` is pointed at on the board. Returns the tiles of the lane that
    /// is pointed at here.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        cursor: Option<Pos>,
        out: &mut Outbox,
    ) -> Cells {
        self.drag
            .take_if(|drag| drag.document != editor.current().id());
        self.follow_drag(ui, out);
        let lanes = match &self.drag {
            Some(drag) => {
                let mut lanes = drag.lanes.clone();
                lanes[drag.index].pulse = drag.pulse;
                lanes
            }
            None => Lane::all(editor.current().analyses.level()),
        };
        if lanes.is_empty() {
            widgets::hint(ui, "Paint a vent or a laser, and its rhythm shows here.");
            return Cells::NONE;
        }
        let time = match editor.session() {
            Some(session) => Some(session.game().time),
            None => editor.hazard_clock().time(),
        };
        let whole = ui.available_rect_before_wrap();
        let across = Rangef::new(whole.left() + NAMES_WIDTH, whole.right() - 8.0);
        let axis = match &self.drag {
            Some(drag) => drag.axis,
            None => Axis::holding(time.unwrap_or(0), &lanes, across),
        };
        ruler(ui, editor, axis, time, out);
        let runs = runs_in_focus(editor, cursor);
        let mut pointed = Cells::NONE;
        let scrolled = ScrollArea::vertical()
            .auto_shrink([false, true])
            .max_height((ui.available_height() - FOOTER).max(2.0 * ROW));
        scrolled.show(ui, |ui| {
            let (_, rows) = ui.allocate_space(vec2(ui.available_width(), ROW * lanes.len() as f32));
            let chart = Chart {
                lanes: &lanes,
                axis,
                rows,
            };
            pointed = self.lanes(ui, editor, chart, cursor, out);
            let painter = ui.painter_at(Rect::from_x_y_ranges(axis.across, rows.y_range()));
            for run in &runs {
                if let Some(crossing) = Crossing::of(run, editor.current().analyses.level()) {
                    chart.draw_crossing(&painter, &crossing);
                }
            }
            if let Some(time) = time {
                painter.vline(axis.x(time), rows.y_range(), (1.5, Color32::WHITE));
            }
        });
        let lane = lanes.iter().find(|lane| lane.tiles == pointed);
        footer(ui, lane, runs.first().map(Arc::as_ref));
        pointed
    }

    fn follow_drag(&mut self, ui: &Ui, out: &mut Outbox) {
        let Some(drag) = &mut self.drag else { return };
        let lane = drag.lanes[drag.index];
        let is_cancelled = Keymap::of(ui.ctx()).is_down(ui.ctx(), ToolCommand::Cancel);
        let is_held = ui.input(|input| input.pointer.primary_down());
        let was_held = is_held || ui.input(|input| input.pointer.primary_released());
        let pulse = match ui.input(|input| input.pointer.latest_pos()) {
            _ if is_cancelled => lane.pulse,
            Some(pointer) if was_held => {
                lane.dragged(drag.grip, drag.axis.beats(pointer.x - drag.from))
            }
            _ => drag.pulse,
        };
        if pulse != drag.pulse {
            drag.pulse = pulse;
            out.send(RhythmCommand::SetLane(lane, pulse));
        }
        if is_cancelled || !is_held {
            self.drag = None;
            out.send(EditCommand::EndStep);
        }
    }

    /// Shows the lanes that are in view. Returns the tiles of the one that is pointed at.
    fn lanes(
        &mut self,
        ui: &Ui,
        editor: &Editor,
        chart: Chart,
        cursor: Option<Pos>,
        out: &mut Outbox,
    ) -> Cells {
        let Chart { lanes, axis, .. } = chart;
        let mut pointed = Cells::NONE;
        let marked = editor.current().selection | cursor.into_iter().collect();
        for (index, lane) in lanes.iter().enumerate() {
            let row = chart.row(index);
            if !ui.is_rect_visible(row) {
                continue;
            }
            let response = ui.interact(row, ui.scope_id().with(index), Sense::CLICK | Sense::DRAG);
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Slider, true, format!("Lane of {}", name(lane)))
            });
            let is_pointed = match &self.drag {
                Some(drag) => drag.index == index,
                None => response.hovered(),
            };
            if is_pointed {
                pointed = lane.tiles;
                ui.painter().rect_filled(row, 3.0, theme::LINE);
            } else if !(marked & lane.tiles).is_empty() {
                ui.painter().rect_filled(row, 3.0, theme::CHOSEN);
            }
            chart.draw_lane(ui.painter(), index, editor.district().palette);
            if response.clicked() {
                out.send(RhythmCommand::SelectLane(*lane));
            }
            if let Some((grip, from)) = grip_under_pointer(ui, &response, axis, lane)
                && response.drag_started_by(egui::PointerButton::Primary)
            {
                out.send(EditCommand::EndStep);
                self.drag = Some(LaneDrag {
                    document: editor.current().id(),
                    lanes: lanes.to_vec(),
                    axis,
                    index,
                    grip,
                    from,
                    pulse: lane.pulse,
                });
            }
        }
        pointed
    }
}

/// The seconds, along which the playhead is dragged.
fn ruler(ui: &mut Ui, editor: &Editor, axis: Axis, time: Option<Tick>, out: &mut Outbox) {
    let (_, line) = ui.allocate_space(vec2(ui.available_width(), 22.0));
    let rect = Rect::from_x_y_ranges(axis.across, line.y_range());
    let response = ui.interact(
        rect,
        ui.scope_id().with("ruler"),
        Sense::CLICK | Sense::DRAG,
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Playhead"));
    axis.draw_ruler(&ui.painter_at(rect.expand(1.0)), rect);
    if let Some(time) = time.filter(|time| axis.ticks().contains(time)) {
        let head = pos2(axis.x(time), rect.bottom());
        ui.painter().circle_filled(head, 4.0, Color32::WHITE);
    }
    let pointed = response.interact_pointer_pos().map(|at| axis.time(at.x));
    match (pointed, editor.session()) {
        (Some(to), Some(session)) => {
            let to = to.min(session.timeline().end());
            out.send(PlayCommand::Control(Control::Seek(to)));
        }
        (Some(to), None) => out.send(RhythmCommand::ShowTime(Some(to))),
        (None, _) => {}
    }
}

/// What a drag of a lane would take hold of, and where. It sets the pointer's shape to say so.
fn grip_under_pointer(
    ui: &Ui,
    response: &Response,
    axis: Axis,
    lane: &Lane,
) -> Option<(Grip, f32)> {
    let pointer = if response.is_pointer_button_down_on() {
        ui.input(|input| input.pointer.press_origin())?
    } else {
        response.hover_pos()?
    };
    let x = Some(pointer.x).filter(|&x| axis.across.contains(x))?;
    let end_of = |span: Rangef| {
        // A narrow span keeps a middle to be moved by.
        let inside = END_REACH.min(span.span() / 4.0);
        if (span.min - END_REACH..span.min + inside).contains(&x) {
            Some(Grip::Start)
        } else if (span.max - inside..span.max + END_REACH).contains(&x) {
            Some(Grip::End)
        } else {
            None
        }
    };
    let grip = axis.spans(lane).find_map(end_of).unwrap_or(Grip::Whole);
    ui.ctx().set_cursor_icon(match grip {
        Grip::Whole => CursorIcon::Grab,
        Grip::Start | Grip::End => CursorIcon::ResizeHorizontal,
    });
    Some((grip, x))
}

/// The runs whose crossings are shown: the one that is pointed at, or else those that are selected,
/// or else the first with its own time.
fn runs_in_focus(editor: &Editor, cursor: Option<Pos>) -> Vec<Arc<HazardRun>> {
    let analyses = &editor.current().analyses;
    if let Some(run) = cursor.and_then(|pos| analyses.hazard_run(pos)) {
        return vec![run];
    }
    let mut hazards = editor.selected_hazards();
    if hazards.is_empty() {
        hazards = analyses.level().rhythms.keys().copied().take(1).collect();
    }
    let mut runs = Vec::new();
    while runs.len() < MAX_CROSSINGS
        && let Some(run) = hazards.first().and_then(|pos| analyses.hazard_run(pos))
    {
        hazards = hazards - run.tiles;
        runs.push(run);
    }
    runs
}

fn footer(ui: &mut Ui, pointed: Option<&Lane>, run: Option<&HazardRun>) {
    if let Some(run) = run
        && let Some(first) = run.tiles.first()
    {
        let text = format!("Pip at {first}: {}", widgets::gaps(run));
        ui.label(egui::RichText::new(text).size(12.5).color(theme::GOOD));
    }
    let text = match pointed {
        Some(lane) => {
            let Pulse { on, off, offset } = lane.pulse;
            let tiles = count(lane.tiles.len(), lane.hazard.key());
            format!("{tiles}: on {on} s, off {off} s, offset {offset} s")
        }
        None => "A bar is deadly: drag it, or one of its ends. Green is Pip crossing, and how late he may be.".to_owned(),
    };
    widgets::hint(ui, text);
}
