//! Controls that show their state by their shape, and not by colour alone.

use egui::accesskit::Role;
use egui::{
    Button, Color32, Frame, Rect, Response, Sense, StrokeKind, TextStyle, TextWrapMode, Ui, Vec2,
    WidgetInfo, WidgetText, pos2, vec2,
};

use crate::gui::theme;

const TRACK: Vec2 = vec2(26.0, 14.0);

/// A sliding switch with its name beside it. A click anywhere on it asks to flip it.
pub fn switch(ui: &mut Ui, name: &str, is_on: bool) -> Response {
    let text = WidgetText::from(name).into_galley(
        ui,
        Some(TextWrapMode::Extend),
        f32::INFINITY,
        TextStyle::Button,
    );
    let indent = TRACK.x + 7.0;
    let size = vec2(indent + text.size().x + 4.0, ui.spacing().interact_size.y);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Switch, ui.is_enabled(), is_on, name));

    let visuals = ui.style().interact(&response);
    let track = Rect::from_min_size(rect.left_center() - vec2(0.0, TRACK.y / 2.0), TRACK);
    let radius = TRACK.y / 2.0;
    let (fill, knob, knob_x) = if is_on {
        (theme::ACCENT, theme::VOID, track.right() - radius)
    } else {
        (Color32::TRANSPARENT, theme::DIM, track.left() + radius)
    };
    let edge = if response.hovered() || response.has_focus() {
        Color32::WHITE
    } else if is_on {
        theme::ACCENT
    } else {
        theme::DIM
    };
    let painter = ui.painter();
    painter.rect(track, radius, fill, (1.0, edge), StrokeKind::Inside);
    painter.circle_filled(pos2(knob_x, track.center().y), radius - 2.5, knob);
    let corner = rect.left_center() + vec2(indent, -text.size().y / 2.0);
    painter.galley(corner, text, visuals.text_color());
    response
}

/// A row of joined buttons as wide as the room, of which one is chosen. Returns the one that was clicked.
pub fn segmented<T: Copy + PartialEq>(
    ui: &mut Ui,
    options: &[T],
    chosen: T,
    name: impl Fn(T) -> String,
) -> Option<T> {
    let font = TextStyle::Button.resolve(ui.style());
    let width = |&option: &T| {
        let text = ui
            .painter()
            .layout_no_wrap(name(option), font.clone(), theme::TEXT);
        text.size().x
    };
    let widths: Vec<f32> = options.iter().map(width).collect();
    let mut clicked = None;
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 0.0;
        let spare = (ui.available_width() - widths.iter().sum::<f32>()) / options.len() as f32;
        for (&option, width) in options.iter().zip(&widths) {
            let mut button = Button::selectable(option == chosen, name(option));
            if option == chosen {
                button = button.stroke((1.0, theme::ACCENT.gamma_multiply(0.6)));
            }
            if ui
                .add_sized(vec2((width + spare).floor(), 22.0), button)
                .clicked()
            {
                clicked = Some(option);
            }
        }
    };
    let track = Frame::new()
        .fill(theme::VOID)
        .stroke((1.0, theme::LINE))
        .corner_radius(6)
        .inner_margin(0);
    track.show(ui, |ui| ui.horizontal(buttons));
    clicked
}
