//! Why the district is hard: its causes, and how the escapes go.

use std::ops::Range;

use egui::{
    Align2, CollapsingHeader, CursorIcon, FontId, Label, Rect, Response, RichText, Sense, Sides,
    Ui, vec2,
};

use crate::analysis::balance::{Cause, EscapeRoute, EscapeTime, Explanation};
use crate::analysis::bots::Rate;
use crate::district::Timer;
use crate::editor::{AdviceCommand, Editor};
use crate::gui::action::Outbox;
use crate::gui::pointed::Pointed;
use crate::gui::{icons, theme, widgets};

/// The causes that are listed before the fold.
const LEADING_CAUSES: usize = 5;

/// Shows the Why view. Returns the cause or the route that is pointed at.
pub fn show(ui: &mut Ui, editor: &Editor, out: &mut Outbox) -> Pointed {
    let explanation = editor.explanation();
    if explanation.current().is_none() {
        let progress = editor.current().analyses.advice.explanation_progress();
        let (done, total) = progress.map_or((0, 0), |it| it.runs());
        widgets::working(
            ui,
            "Playing without each cause…",
            done as f32 / total.max(1) as f32,
        );
    }
    let now = explanation.current().and(editor.win_rate());
    let mut pointed = Pointed::Nothing;
    widgets::latest(ui, explanation, |ui, explanation| match explanation {
        Ok(explanation) => {
            ui.spacing_mut().item_spacing.y = 2.0;
            causes(ui, explanation, now, &mut pointed, out);
            if let Some(time) = explanation.escape {
                escape_time(ui, time, editor.district().timer);
            }
            routes(ui, &explanation.routes, &mut pointed);
        }
        Err(error) => {
            ui.colored_label(theme::ERROR, format!("Cannot explain: {error}."));
        }
    });
    pointed
}

/// Lists the causes. The explanation's own rate is from more runs than the one that is shown `now`,
/// so it stands in only while there is none.
fn causes(
    ui: &mut Ui,
    explanation: &Explanation,
    now: Option<Rate>,
    pointed: &mut Pointed,
    out: &mut Outbox,
) {
    let causes = &explanation.causes;
    let rate = now.unwrap_or(explanation.rate);
    widgets::section(ui, "The win rate without each cause");
    let matters = |cause: &&Cause| {
        let change = cause.rate_without.change_from(rate);
        change.points > 0.0 && !change.is_within_noise
    };
    let leading = causes
        .iter()
        .take(LEADING_CAUSES)
        .take_while(matters)
        .count();
    if leading == 0 {
        widgets::hint(ui, "No one thing costs more wins than chance would.");
    }
    let mut list = |ui: &mut Ui, ranks: Range<usize>| {
        for rank in ranks {
            let response = cause(ui, &causes[rank], rate);
            if widgets::is_pointed(&response) {
                *pointed = Pointed::Cause(rank);
            }
            if response.clicked() {
                out.send(AdviceCommand::WatchCause(rank));
            }
        }
    };
    list(ui, 0..leading);
    if leading < causes.len() {
        CollapsingHeader::new(RichText::new(format!("{} more", causes.len() - leading)).weak())
            .id_salt("lesser causes")
            .show_unindented(ui, |ui| list(ui, leading..causes.len()));
    }
}

fn cause(ui: &mut Ui, cause: &Cause, rate: Rate) -> Response {
    let change = cause.rate_without.change_from(rate);
    let figures = |ui: &mut Ui| {
        if cause.lost_run.is_some() {
            ui.weak(icons::PLAY)
                .on_hover_text("Watch a run that it lost");
        } else {
            ui.weak(icons::MINUS)
                .on_hover_text("It had a part in no lost run");
        }
        let percent = widgets::percent(cause.rate_without.value());
        let text = if change.is_within_noise {
            RichText::new(format!("{percent} (noise)")).weak()
        } else {
            RichText::new(percent).color(theme::GOOD)
        };
        ui.label(text)
            .on_hover_text(format!("Without it: {}, {change}", cause.rate_without));
    };
    let name = format!("Cause: {}", cause.name);
    let response = widgets::list_item(ui, &name, false, Sense::click(), |ui| {
        let sides = Sides::new().shrink_left().truncate();
        sides.show(ui, |ui| ui.label(&cause.name), figures);
    });
    match cause.lost_run {
        Some(_) => response.on_hover_cursor(CursorIcon::PointingHand),
        None => response,
    }
}

/// A bar as long as the timer, filled with the parts of the mean escape.
fn escape_time(ui: &mut Ui, time: EscapeTime, timer: Timer) {
    widgets::section(
        ui,
        &format!("The bot's escape: {:.1} of {timer} seconds", time.total()),
    );
    let parts = [
        (time.moving, "moving", theme::ACCENT),
        (
            time.waiting_for_hazards,
            "waiting for hazards",
            theme::WARNING,
        ),
        (time.avoiding_enemies, "avoiding enemies", theme::ERROR),
    ];
    ui.add_space(2.0);
    let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    ui.painter().rect_filled(track, 0.0, theme::RAISED);
    let mut left = track.left();
    for (seconds, _, colour) in parts {
        let right = left + track.width() * (seconds / timer.value().max(time.total())) as f32;
        let part = Rect::from_x_y_ranges(left..=(right - 2.0).max(left), track.y_range());
        ui.painter()
            .rect_filled(part, 0.0, colour.gamma_multiply(0.85));
        if part.width() > 24.0 {
            let font = FontId::proportional(11.5);
            ui.painter().text(
                part.center(),
                Align2::CENTER_CENTER,
                format!("{seconds:.1}"),
                font,
                theme::VOID,
            );
        }
        left = right;
    }
    ui.horizontal_wrapped(|ui| {
        for (seconds, name, colour) in parts {
            let text = RichText::new(format!("{seconds:.1} s {name}")).size(12.0);
            ui.add(Label::new(text.color(colour)).extend());
        }
    });
}

fn routes(ui: &mut Ui, routes: &[EscapeRoute], pointed: &mut Pointed) {
    if !routes.is_empty() {
        widgets::section(ui, "Escape routes");
    }
    for (index, (route, colour)) in routes.iter().zip(theme::ROUTES).enumerate() {
        let name = format!("Route {}", index + 1);
        let response = widgets::list_item(ui, &name, false, Sense::FOCUSABLE, |ui| {
            ui.horizontal(|ui| {
                widgets::cell(
                    ui,
                    34.0,
                    RichText::new(format!("{} {}", icons::PATH, index + 1)).color(colour),
                );
                widgets::cell(
                    ui,
                    84.0,
                    format!("{} take it", widgets::percent(route.share)),
                );
                let time = route
                    .seconds
                    .map_or("None out".into(), |it| format!("{it:.1} s"));
                widgets::cell(ui, 56.0, time);
                ui.label(format!("{} fail", widgets::percent(route.risk)));
            });
        });
        if widgets::is_pointed(&response) {
            *pointed = Pointed::Route(index);
        }
    }
}
