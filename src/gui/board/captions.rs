//! The marks that overlays are drawn with, and the captions that say what they mean.

use egui::{Color32, Label, Painter, Rect, RichText, Sense, Shape, Stroke, Ui, Vec2, vec2};

use crate::gui::theme;

const SWATCH: Vec2 = vec2(14.0, 14.0);

/// A way of marking a tile that can be told from the others without its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Cross,
    Hatch,
    Dots,
    Diamond,
    Frame,
    Line,
    /// A shade that grows stronger with a figure.
    Shade,
}

impl Mark {
    /// Draws the mark in a square.
    pub fn draw(self, painter: &Painter, rect: Rect, colour: Color32) {
        let stroke = Stroke::new(1.5, colour);
        let at = |x: f32, y: f32| rect.lerp_inside(vec2(x, y));
        let lines: &[[(f32, f32); 2]] = match self {
            Self::Cross => &[[(0.2, 0.2), (0.8, 0.8)], [(0.2, 0.8), (0.8, 0.2)]],
            Self::Hatch => &[
                [(0.0, 0.5), (0.5, 0.0)],
                [(0.0, 1.0), (1.0, 0.0)],
                [(0.5, 1.0), (1.0, 0.5)],
            ],
            Self::Line => &[[(0.0, 0.5), (1.0, 0.5)]],
            Self::Dots => {
                for (x, y) in [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)] {
                    painter.circle_filled(at(x, y), 1.6, colour);
                }
                &[]
            }
            Self::Diamond => {
                let corners = vec![at(0.5, 0.05), at(0.95, 0.5), at(0.5, 0.95), at(0.05, 0.5)];
                painter.add(Shape::closed_line(corners, stroke));
                &[]
            }
            Self::Frame => {
                painter.rect_stroke(rect, 0.0, stroke, egui::StrokeKind::Inside);
                &[]
            }
            Self::Shade => {
                for (left, strength) in [(0.0, 0.25), (0.34, 0.55), (0.67, 0.9)] {
                    let band = Rect::from_min_max(at(left, 0.0), at(left + 0.33, 1.0));
                    painter.rect_filled(band, 0.0, colour.gamma_multiply(strength));
                }
                &[]
            }
        };
        for line in lines {
            painter.line_segment(line.map(|(x, y)| at(x, y)), stroke);
        }
    }
}

/// A mark that is on the board, and what it means.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub mark: Mark,
    pub colour: Color32,
    pub text: String,
}

impl Caption {
    /// Shows the mark beside its words, which stay together when a line wraps.
    pub fn show(&self, ui: &mut Ui) {
        let text = RichText::new(&self.text).size(12.5).color(theme::DIM);
        let words = ui.painter().layout_no_wrap(
            self.text.clone(),
            egui::FontId::proportional(12.5),
            theme::DIM,
        );
        let width = (SWATCH.x + words.size().x + 10.0).min(ui.max_rect().width());
        ui.allocate_ui(vec2(width, 18.0), |ui| {
            ui.horizontal_centered(|ui| {
                ui.spacing_mut().item_spacing.x = 5.0;
                let (swatch, _) = ui.allocate_exact_size(SWATCH, Sense::hover());
                self.mark.draw(ui.painter(), swatch, self.colour);
                ui.add(Label::new(text).truncate());
            });
        });
    }
}
