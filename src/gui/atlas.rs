//! Sprites in one texture, each drawn when it is first needed, so that a scene is one mesh.

use egui::{
    Color32, ColorImage, Context, Mesh, Painter, Rect, TextureHandle, TextureOptions, pos2, vec2,
};
use rustc_hash::FxHashMap;

use crate::district::{Legend, Palette};
use crate::render::{Art, GUTTER, Picture};

/// Up to this many pixels a sprite is drawn at its exact size; beyond, it is scaled from twice that.
const EXACT: u32 = 64;
/// More than the built-in art needs.
const BUILT_IN_SLOTS: usize = 144;

/// The sprites of one size and palette, in one texture.
#[derive(Default)]
pub struct Atlas(Option<Sheet>);

struct Sheet {
    style: (u32, Palette, Legend),
    texture: TextureHandle,
    columns: usize,
    slots: FxHashMap<Art, Rect>,
}

impl Atlas {
    /// Draws each art in its rectangle with its opacity. `side` is their usual size, in points.
    pub fn paint(
        &mut self,
        painter: &Painter,
        side: f32,
        palette: Palette,
        legend: &Legend,
        arts: impl IntoIterator<Item = (Art, Rect, f32)>,
    ) {
        let ctx = painter.ctx();
        let columns = (BUILT_IN_SLOTS + 2 * legend.team().len()).isqrt() + 1;
        let largest = (ctx.input(|input| input.max_texture_side) / columns) as u32 - 2 * GUTTER;
        let exact = (side * ctx.pixels_per_point()).round() as u32;
        let pixels = if exact <= EXACT { exact } else { 2 * EXACT }.clamp(1, largest);
        self.0.take_if(|sheet| {
            (sheet.style.0, sheet.style.1, &sheet.style.2) != (pixels, palette, legend)
        });
        let sheet = self.0.get_or_insert_with(|| {
            let blank = ColorImage::filled(
                [columns * (pixels + 2 * GUTTER) as usize; 2],
                Color32::TRANSPARENT,
            );
            let texture = ctx.load_texture("sprites", blank, TextureOptions::LINEAR);
            Sheet {
                style: (pixels, palette, legend.clone()),
                texture,
                columns,
                slots: FxHashMap::default(),
            }
        });
        let mut mesh = Mesh::with_texture(sheet.texture.id());
        for (art, rect, opacity) in arts
            .into_iter()
            .filter(|(_, rect, opacity)| *opacity > 0.0 && painter.clip_rect().intersects(*rect))
        {
            mesh.add_rect_with_uv(
                rect,
                sheet.slot(art),
                Color32::WHITE.gamma_multiply(opacity),
            );
        }
        painter.add(mesh);
    }
}

impl Sheet {
    fn slot(&mut self, art: Art) -> Rect {
        let index = self.slots.len().min(self.columns * self.columns - 1);
        *self.slots.entry(art).or_insert_with(|| {
            let (side, palette, legend) = &self.style;
            let pitch = (side + 2 * GUTTER) as usize;
            let corner = [index % self.columns * pitch, index / self.columns * pitch];
            self.texture.set_partial(
                corner,
                image(&Picture(art.draw(*side, *palette, legend))),
                TextureOptions::LINEAR,
            );
            let inner =
                pos2(corner[0] as f32, corner[1] as f32) + vec2(GUTTER as f32, GUTTER as f32);
            Rect::from_min_size(inner, vec2(*side as f32, *side as f32))
                / (self.columns * pitch) as f32
        })
    }
}

fn image(picture: &Picture) -> ColorImage {
    ColorImage::from_rgba_premultiplied(picture.size(), picture.0.data())
}

/// A picture as a texture of its own.
pub fn texture(ctx: &Context, picture: &Picture) -> TextureHandle {
    ctx.load_texture("picture", image(picture), TextureOptions::LINEAR)
}
