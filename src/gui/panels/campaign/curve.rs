//! The win rates along the campaign, and the target, whose points can be dragged.

use egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Role, Sense, Shape, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::figures::Figures;
use crate::format::Percent;
use crate::gui::{bots, theme};

/// The room under the chart for the districts' names.
const NAMES: f32 = 24.0;
/// With fewer points of width to a district than this, only some are named.
const NAME_WIDTH: f32 = 56.0;
const HANDLE: f32 = 11.0;

/// Where a district and a win rate are on the screen.
#[derive(Clone, Copy)]
struct Axes {
    plot: Rect,
    count: usize,
}

impl Axes {
    fn pitch(self) -> f32 {
        self.plot.width() / self.count as f32
    }

    fn point(self, index: usize, percent: f64) -> Pos2 {
        self.plot.lerp_inside(vec2(
            (index as f32 + 0.5) / self.count as f32,
            1.0 - percent as f32 / 100.0,
        ))
    }
}

/// Shows the curve. Returns a target that is being dragged, with its place.
pub fn show(ui: &mut Ui, figures: Figures, height: f32) -> Option<(usize, Percent)> {
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), height), Sense::hover());
    let whole = response.accessible_name("Difficulty curve").rect;
    let axes = Axes {
        plot: Rect::from_min_max(whole.min + vec2(0.0, 16.0), whole.max - vec2(0.0, NAMES)),
        count: figures.districts.len(),
    };
    scale(&painter, axes);
    names(&painter, axes, figures);
    for bot in bots::played(figures.skill) {
        let stroke = if bot.skill == figures.skill {
            Stroke::new(3.0, bot.colour)
        } else {
            Stroke::new(1.0, bot.colour.gamma_multiply(0.65))
        };
        rates(
            &painter,
            axes,
            Figures {
                skill: bot.skill,
                ..figures
            },
            stroke,
            bot.name,
        );
    }
    target(ui, &painter, axes, figures)
}

fn text(painter: &Painter, at: Pos2, align: Align2, text: &str, colour: Color32) {
    painter.text(at, align, text, FontId::proportional(12.0), colour);
}

fn scale(painter: &Painter, axes: Axes) {
    for (percent, caption) in [(0.0, "0 %"), (50.0, "50 %"), (100.0, "100 % of runs won")] {
        let y = axes.point(0, percent).y.round();
        painter.hline(axes.plot.x_range(), y, (1.0, theme::LINE));
        text(
            painter,
            pos2(axes.plot.left(), y - 1.0),
            Align2::LEFT_BOTTOM,
            caption,
            theme::DIM,
        );
    }
}

fn names(painter: &Painter, axes: Axes, figures: Figures) {
    let step = (NAME_WIDTH / axes.pitch()).ceil() as usize;
    for index in (step / 2..axes.count).step_by(step.max(1)) {
        let name = figures.districts[index].title();
        let mut job =
            egui::text::LayoutJob::simple_singleline(name, FontId::proportional(12.5), theme::DIM);
        job.wrap = egui::text::TextWrapping::truncate_at_width(axes.pitch() * step as f32 - 6.0);
        let name = painter.layout_job(job);
        let mut corner = axes.point(index, 0.0) + vec2(-name.size().x / 2.0, 5.0);
        corner.x = corner.x.max(axes.plot.left());
        painter.galley(corner, name, theme::DIM);
    }
}

/// Draws one bot's line, with its name at the end.
fn rates(painter: &Painter, axes: Axes, figures: Figures, stroke: Stroke, name: &str) {
    let point = |index| Some(axes.point(index, 100.0 * figures.rate(index)?.value()));
    let points: Vec<Pos2> = (0..axes.count).filter_map(point).collect();
    if axes.pitch() > HANDLE {
        for &point in &points {
            painter.circle_filled(point, stroke.width + 1.5, stroke.color);
        }
    }
    if let Some(&last) = points.last() {
        let at = pos2((last.x + 12.0).min(axes.plot.right() - 48.0), last.y);
        text(painter, at, Align2::LEFT_CENTER, name, stroke.color);
    }
    painter.line(points, stroke);
}

fn target(ui: &Ui, painter: &Painter, axes: Axes, figures: Figures) -> Option<(usize, Percent)> {
    let point = |index| Some(axes.point(index, figures.target(index)?.value()));
    let points: Vec<Pos2> = (0..axes.count).filter_map(point).collect();
    let first = *points.first()?;
    painter.extend(Shape::dashed_line(
        &points,
        Stroke::new(1.5, Color32::WHITE),
        6.0,
        5.0,
    ));
    if axes.pitch() > 2.0 * NAME_WIDTH {
        text(
            painter,
            first - vec2(12.0, 0.0),
            Align2::RIGHT_CENTER,
            "Target",
            Color32::WHITE,
        );
    } else {
        text(
            painter,
            first + vec2(0.0, HANDLE),
            Align2::LEFT_TOP,
            "Target",
            Color32::WHITE,
        );
    }
    let mut dragged = None;
    for (index, point) in points
        .into_iter()
        .enumerate()
        .filter(|_| axes.pitch() > HANDLE)
    {
        let handle = Rect::from_center_size(point, Vec2::splat(HANDLE));
        let response = ui
            .interact(
                handle.expand(6.0),
                ui.scope_id().with(("target", index)),
                Sense::DRAG,
            )
            .on_hover_and_drag_cursor(CursorIcon::ResizeVertical);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Slider, true, format!("Target point {}", index + 1))
        });
        let fill = if response.hovered() || response.dragged() {
            Color32::WHITE
        } else {
            theme::VOID
        };
        painter.rect(handle, 2.0, fill, (1.5, Color32::WHITE), StrokeKind::Inside);
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.drag_delta() != Vec2::ZERO)
        {
            let share = (axes.plot.bottom() - pointer.y) / axes.plot.height();
            dragged = Some((
                index,
                Percent::nearest(100.0 * f64::from(share.clamp(0.0, 1.0))),
            ));
        }
    }
    dragged
}
