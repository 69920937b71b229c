//! Quiet, dark panels, so that the board is the bright thing.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{
    Color32, Context, FontData, FontFamily, FontId, Frame, Margin, Stroke, TextStyle, Theme, vec2,
};

use crate::district::Rgb;

pub const VOID: Color32 = Color32::from_rgb(0x07, 0x09, 0x10);
pub const PANEL: Color32 = Color32::from_rgb(0x10, 0x14, 0x1e);
pub const RAISED: Color32 = Color32::from_rgb(0x1b, 0x21, 0x30);
pub const LINE: Color32 = Color32::from_rgb(0x27, 0x2f, 0x42);
pub const TEXT: Color32 = Color32::from_rgb(0xd5, 0xdc, 0xea);
pub const DIM: Color32 = Color32::from_rgb(0x8c, 0x97, 0xae);
pub const ACCENT: Color32 = Color32::from_rgb(0x4d, 0xd6, 0xff);
pub const CHOSEN: Color32 = Color32::from_rgb(0x14, 0x3e, 0x58);
pub const GOOD: Color32 = Color32::from_rgb(0x5e, 0xf0, 0xa5);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0xc8, 0x57);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x6b, 0x81);

pub const fn colour(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn panel(x: i8, y: i8) -> Frame {
    Frame::new()
        .fill(PANEL)
        .inner_margin(Margin::symmetric(x, y))
}

pub fn card() -> Frame {
    Frame::new().fill(RAISED).corner_radius(8).inner_margin(10)
}

pub fn install(ctx: &Context) {
    let families =
        [FontFamily::Proportional, FontFamily::Monospace].map(|family| InsertFontFamily {
            family,
            priority: FontPriority::Highest,
        });
    ctx.add_font(FontInsert::new(
        "icons",
        FontData::from_static(include_bytes!("../../assets/fonts/Phosphor.ttf")),
        families.into(),
    ));
    ctx.set_theme(Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.global_style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(11.5)),
            (TextStyle::Body, FontId::proportional(13.5)),
            (TextStyle::Button, FontId::proportional(13.5)),
            (TextStyle::Heading, FontId::proportional(19.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]
        .into();
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size = vec2(40.0, 22.0);
        style.spacing.slider_rail_height = 4.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;

        let visuals = &mut style.visuals;
        (
            visuals.panel_fill,
            visuals.window_fill,
            visuals.extreme_bg_color,
        ) = (PANEL, PANEL, VOID);
        (visuals.faint_bg_color, visuals.weak_text_color) = (RAISED, Some(DIM));
        (visuals.warn_fg_color, visuals.error_fg_color) = (WARNING, ERROR);
        (visuals.window_stroke, visuals.window_corner_radius) = (Stroke::new(1.0, LINE), 10.into());
        (visuals.selection.bg_fill, visuals.selection.stroke) = (CHOSEN, Stroke::new(1.0, ACCENT));
        // A blinking cursor would keep an idle window repainting.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        let lit = Color32::from_rgb(0x2c, 0x36, 0x4d);
        for (state, fill, text) in [
            (&mut widgets.noninteractive, PANEL, TEXT),
            (&mut widgets.inactive, RAISED, TEXT),
            (&mut widgets.hovered, lit, Color32::WHITE),
            (&mut widgets.active, lit, Color32::WHITE),
            (&mut widgets.open, lit, Color32::WHITE),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, text);
            (state.corner_radius, state.expansion) = (5.into(), 0.0);
        }
        widgets.inactive.bg_fill = lit;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
        widgets.hovered.bg_stroke = Stroke::new(1.0, lit);
        widgets.active.bg_stroke = Stroke::new(1.0, ACCENT);
    });
}
