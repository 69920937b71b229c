//! Choosing a colour, by eye or by its hex code.

use egui::ecolor::HsvaGamma;
use egui::{
    Button, Color32, Mesh, Popup, PopupCloseBehavior, Rect, RichText, Sense, StrokeKind, TextEdit,
    Ui, Vec2, vec2,
};

use crate::district::Rgb;
use crate::gui::theme;

const WIDTH: f32 = 200.0;
const SWATCH: f32 = 14.0;
/// The steps each way in which a gradient is drawn.
const STEPS: u32 = 12;

/// What an open picker remembers, since a grey has no hue and half a code is no colour.
#[derive(Clone)]
struct Picker {
    colour: Rgb,
    shade: HsvaGamma,
    hex: String,
}

/// A button with a swatch and a `caption`, which opens a picker.
pub fn colour_button(ui: &mut Ui, name: &str, caption: &str, colour: &mut Rgb) {
    let text = RichText::new(caption).size(12.5);
    let room = egui::Atom::custom(egui::IdSalt::new(name), Vec2::splat(SWATCH));
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 5.0);
    let response = ui.add(Button::new((room, text))).accessible_name(name);
    ui.spacing_mut().button_padding.x = padding;
    let centre = response.rect.left_center() + vec2(5.0 + SWATCH / 2.0, 0.0);
    ui.painter().rect(
        Rect::from_center_size(centre, Vec2::splat(SWATCH)),
        3.0,
        theme::colour(*colour),
        (1.0, theme::DIM.gamma_multiply(0.6)),
        StrokeKind::Inside,
    );
    let id = response.id.with("picker");
    Popup::from_toggle_button_response(&response)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            let kept = ui.data(|data| data.get_temp::<Picker>(id));
            let kept = kept.filter(|picker| picker.colour == *colour);
            let mut picker = kept.unwrap_or_else(|| Picker::new(*colour));
            picker.show(ui);
            *colour = picker.colour;
            ui.data_mut(|data| data.insert_temp(id, picker));
        });
}

impl Picker {
    fn new(colour: Rgb) -> Self {
        Self {
            colour,
            shade: theme::colour(colour).into(),
            hex: colour.to_string(),
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        ui.set_width(WIDTH);
        let shade = self.shade;
        let with_tone = |at: Vec2| HsvaGamma {
            s: at.x,
            v: 1.0 - at.y,
            ..shade
        };
        if let Some(at) = gradient(ui, 130.0, vec2(shade.s, 1.0 - shade.v), with_tone) {
            self.take(with_tone(at));
        }
        let pure = |at: Vec2| HsvaGamma {
            h: at.x,
            s: 1.0,
            v: 1.0,
            a: 1.0,
        };
        if let Some(at) = gradient(ui, 16.0, vec2(shade.h, 0.5), pure) {
            self.take(HsvaGamma { h: at.x, ..shade });
        }
        ui.horizontal(|ui| self.hex_field(ui));
    }

    fn take(&mut self, shade: HsvaGamma) {
        let [red, green, blue, _] = Color32::from(shade).to_array();
        *self = Self {
            shade,
            ..Self::new(Rgb([red, green, blue]))
        };
    }

    fn hex_field(&mut self, ui: &mut Ui) {
        ui.label("Hex");
        let field = TextEdit::singleline(&mut self.hex)
            .code_editor()
            .lock_focus(false)
            .desired_width(70.0);
        let is_changed = ui.add(field).accessible_name("Hex colour").changed();
        match format!("#{}", self.hex.trim().trim_start_matches('#')).parse() {
            Ok(colour) if is_changed => {
                *self = Self {
                    hex: self.hex.clone(),
                    ..Self::new(colour)
                };
            }
            Ok(_) => {}
            Err(_) => {
                ui.colored_label(theme::WARNING, "like #18e0ff");
            }
        }
    }
}

/// A field of colours with a ring at `marked`. Returns the place that is pressed. Places run from 0 to 1.
fn gradient(
    ui: &mut Ui,
    height: f32,
    marked: Vec2,
    shade: impl Fn(Vec2) -> HsvaGamma,
) -> Option<Vec2> {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::CLICK | Sense::DRAG);
    let mut mesh = Mesh::default();
    for y in 0..=STEPS {
        for x in 0..=STEPS {
            let at = vec2(x as f32, y as f32) / STEPS as f32;
            mesh.colored_vertex(rect.lerp_inside(at), shade(at).into());
            if x > 0 && y > 0 {
                let here = y * (STEPS + 1) + x;
                let above = here - (STEPS + 1);
                mesh.add_triangle(above - 1, above, here - 1);
                mesh.add_triangle(above, here - 1, here);
            }
        }
    }
    ui.painter().add(mesh);
    for (width, colour) in [(3.5, theme::VOID), (1.5, Color32::WHITE)] {
        ui.painter()
            .circle_stroke(rect.lerp_inside(marked), 5.0, (width, colour));
    }
    let pointer = rect.clamp(response.interact_pointer_pos()?);
    Some((pointer - rect.min) / rect.size())
}
