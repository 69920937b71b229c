//! Messages over the foot of the board. News fades, and an error stays.

use egui::{
    Align2, Area, Context, Id, Rect, RichText, TextStyle, TextWrapMode, Ui, WidgetText, vec2,
};

use super::{icons, theme, widgets};
use crate::editor::Notices;

const INFO_SECONDS: f64 = 5.0;
const MAX_ERRORS: usize = 4;

/// Shows the notices, and remembers since when.
#[derive(Default)]
pub struct NoticeView {
    serial: Option<u64>,
    since: f64,
}

impl NoticeView {
    /// Returns an error that was dismissed.
    pub fn show(&mut self, ctx: &Context, notices: &Notices, over: Rect) -> Option<String> {
        let now = ctx.input(|input| input.time);
        let serial = notices.latest_info().map(|info| info.serial);
        if serial != self.serial {
            *self = Self { serial, since: now };
        }
        let seconds_left = self.since + INFO_SECONDS - now;
        let info = notices.latest_info().filter(|_| seconds_left > 0.0);
        let has_errors = notices.errors().next().is_some();
        if !has_errors && info.is_none() {
            return None;
        }
        let width = (over.width() - 70.0).clamp(160.0, 560.0);
        let text = |ui: &mut Ui, text: RichText| {
            ui.label(WidgetText::from(text).into_galley(
                ui,
                Some(TextWrapMode::Wrap),
                width,
                TextStyle::Body,
            ));
        };
        let mut dismissed = None;
        let area = Area::new(Id::unique("notices"))
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(over.center_bottom() - vec2(0.0, 8.0));
        area.interactable(has_errors).show(ctx, |ui| {
            for error in notices.errors().take(MAX_ERRORS) {
                theme::card().stroke((1.0, theme::ERROR)).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        text(ui, RichText::new(error).color(theme::ERROR));
                        if widgets::tool(ui, icons::X, "Dismiss") {
                            dismissed = Some(error.to_owned());
                        }
                    });
                });
            }
            if let Some(info) = info {
                theme::card()
                    .stroke((1.0, theme::LINE))
                    .show(ui, |ui| text(ui, RichText::new(&info.text)));
                ctx.request_repaint_after_secs(seconds_left as f32);
            }
        });
        dismissed
    }
}
