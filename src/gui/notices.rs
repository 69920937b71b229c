//! Messages at the foot of the window, clear of the board. News fades, and an error stays.

use egui::{Align2, Area, Context, Frame, Id, Label, Margin, Panel, RichText, Sides, Ui};

use super::{icons, theme, widgets};
use crate::editor::Notices;

const NEWS_SECONDS: f64 = 5.0;
const MAX_ERRORS: usize = 3;
/// The room that news leaves at the right of the bottom bar, where the verdict is.
const CLEARANCE: f32 = 172.0;

/// Shows the errors, in a strip of their own below whatever comes next. Returns one that was dismissed.
pub fn errors(ui: &mut Ui, notices: &Notices) -> Option<String> {
    notices.errors().next()?;
    let mut dismissed = None;
    let strip = theme::panel(12, 4).fill(theme::PANEL.lerp_to_gamma(theme::ERROR, 0.14));
    Panel::bottom("errors").frame(strip).show(ui, |ui| {
        for error in notices.errors().take(MAX_ERRORS) {
            ui.horizontal(|ui| {
                ui.colored_label(theme::ERROR, icons::X_CIRCLE);
                let (_, is_dismissed) = Sides::new().shrink_left().wrap().show(
                    ui,
                    |ui| ui.label(error),
                    |ui| widgets::tool(ui, icons::X, "Dismiss"),
                );
                if is_dismissed {
                    dismissed = Some(error.to_owned());
                }
            });
        }
    });
    dismissed
}

/// Shows the latest news, and remembers since when.
#[derive(Default)]
pub struct News {
    serial: Option<u64>,
    since: f64,
}

impl News {
    /// Shows it over the window's bottom bar, so that nothing moves to make room.
    pub fn show(&mut self, ctx: &Context, notices: &Notices) {
        let Some(info) = notices.latest_info() else {
            return;
        };
        let now = ctx.input(|input| input.time);
        if self.serial.replace(info.serial) != Some(info.serial) {
            self.since = now;
        }
        let seconds_left = self.since + NEWS_SECONDS - now;
        if seconds_left <= 0.0 {
            return;
        }
        ctx.request_repaint_after_secs(seconds_left as f32);
        let margin = Margin::symmetric(12, 7);
        let width = ctx.content_rect().width() - CLEARANCE - margin.sum().x;
        let area = Area::new(Id::unique("news"))
            .anchor(Align2::LEFT_BOTTOM, [0.0, 0.0])
            .interactable(false);
        area.show(ctx, |ui| {
            Frame::new()
                .fill(theme::CHOSEN)
                .inner_margin(margin)
                .show(ui, |ui| {
                    ui.set_width(width);
                    ui.add(Label::new(RichText::new(&info.text).strong()).wrap());
                });
        });
    }
}
