//! Messages over the foot of the board. News fades, and an error stays until it is dismissed.

use egui::{Align2, Area, Context, Id, Rect, RichText, vec2};

use super::{icons, theme, widgets};

const NEWS_SECONDS: f64 = 5.0;
const MAX_ERRORS: usize = 4;

#[derive(Default)]
pub struct Notices {
    pub errors: Vec<String>,
    /// With the time at which it was first shown.
    news: Option<(String, Option<f64>)>,
}

impl Notices {
    pub fn info(&mut self, news: impl Into<String>) {
        self.news = Some((news.into(), None));
    }

    pub fn error(&mut self, error: impl ToString) {
        let error = error.to_string();
        self.errors.retain(|known| *known != error);
        self.errors.push(error);
    }

    /// The value, or else the error shown.
    pub fn unless_failed<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.error(error)).ok()
    }

    pub fn show(&mut self, ctx: &Context, over: Rect) {
        let now = ctx.input(|input| input.time);
        self.news
            .take_if(|(_, since)| now - *since.get_or_insert(now) > NEWS_SECONDS);
        if self.errors.is_empty() && self.news.is_none() {
            return;
        }
        let area = Area::new(Id::unique("notices"))
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(over.center_bottom() - vec2(0.0, 8.0));
        area.interactable(!self.errors.is_empty()).show(ctx, |ui| {
            let width = (over.width() - 70.0).clamp(160.0, 560.0);
            let text = |ui: &mut egui::Ui, text: RichText| {
                ui.label(egui::WidgetText::from(text).into_galley(
                    ui,
                    Some(egui::TextWrapMode::Wrap),
                    width,
                    egui::TextStyle::Body,
                ))
            };
            let mut dismissed = None;
            for (index, error) in self.errors.iter().enumerate().take(MAX_ERRORS) {
                theme::card().stroke((1.0, theme::ERROR)).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        text(ui, RichText::new(error).color(theme::ERROR));
                        dismissed =
                            dismissed.or(widgets::tool(ui, icons::X, "Dismiss").then_some(index));
                    });
                });
            }
            dismissed.map(|index| self.errors.remove(index));
            if let Some((news, since)) = &self.news {
                theme::card()
                    .stroke((1.0, theme::LINE))
                    .show(ui, |ui| text(ui, news.into()));
                ctx.request_repaint_after_secs((since.unwrap_or(now) + NEWS_SECONDS - now) as f32);
            }
        });
    }
}
