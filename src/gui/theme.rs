//! Quiet, dark panels, so that the board is the bright thing.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{
    Color32, Context, FontData, FontFamily, FontId, Frame, Margin, Stroke, TextStyle, Theme, vec2,
};

use crate::district::{Legend, Palette, Rgb, Tile};
use crate::render::glyph_colour;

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

/// The colours of the escape routes, from the most taken.
pub const ROUTES: [Color32; 5] = [
    GOOD,
    ACCENT,
    Color32::from_rgb(0xd9, 0xa2, 0xff),
    WARNING,
    Color32::WHITE,
];

/// The opacity of a result that was made from an earlier state.
pub const OUTDATED: f32 = 0.35;

/// The colour of a built-in tile.
pub fn tile_colour(tile: Tile, palette: Palette) -> Color32 {
    colour(glyph_colour(tile.glyph(), palette, &Legend::default()))
}

/// One of the game's colours, as egui takes it.
pub const fn colour(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// A panel's frame, with margins across and down.
pub fn panel(x: i8, y: i8) -> Frame {
    Frame::new()
        .fill(PANEL)
        .inner_margin(Margin::symmetric(x, y))
}

/// The frame of something that stands out from its panel.
pub fn card() -> Frame {
    Frame::new().fill(RAISED).corner_radius(8).inner_margin(10)
}

/// Gives a window the fonts, sizes and colours.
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
        style.spacing.scroll = egui::style::ScrollStyle {
            foreground_color: true,
            dormant_handle_opacity: 0.3,
            active_handle_opacity: 0.4,
            ..egui::style::ScrollStyle::thin()
        };
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = VOID;
        visuals.faint_bg_color = RAISED;
        visuals.weak_text_color = Some(DIM);
        visuals.warn_fg_color = WARNING;
        visuals.error_fg_color = ERROR;
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.window_corner_radius = 10.into();
        visuals.selection.bg_fill = CHOSEN;
        visuals.selection.stroke = Stroke::new(1.0, ACCENT);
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
            state.bg_fill = fill;
            state.weak_bg_fill = fill;
            state.fg_stroke.color = text;
            state.corner_radius = 5.into();
            state.expansion = 0.0;
        }
        widgets.inactive.bg_fill = lit;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
        widgets.hovered.bg_stroke = Stroke::new(1.0, lit);
        widgets.active.bg_stroke = Stroke::new(1.0, ACCENT);
    });
}
