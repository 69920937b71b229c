//! Pictures of districts, for lists and the campaign.

use egui::{Context, Image, TextureHandle, Vec2};
use rustc_hash::FxHashMap;

use crate::district::SIZE;
use crate::editor::{AnalysisInput, DocumentId, OpenDistrict};
use crate::gui::atlas;
use crate::render::Rasterizer;

/// The fewest and the most pixels to a tile.
const TILE: [u32; 2] = [5, 32];
const MAX_KEPT: usize = 128;

struct Thumbnail {
    drawn_from: AnalysisInput,
    tile: u32,
    texture: TextureHandle,
}

/// The thumbnails drawn lately.
#[derive(Default)]
pub struct Thumbnails(FxHashMap<DocumentId, Thumbnail>);

impl Thumbnails {
    /// A district's thumbnail, `side` points square. It is drawn now if need be.
    pub fn of(&mut self, ctx: &Context, district: &OpenDistrict, side: f32) -> Image<'static> {
        let id = district.id();
        let input = district.analyses.input();
        let pixels = (side * ctx.pixels_per_point() / SIZE as f32).ceil() as u32;
        let tile = pixels.clamp(TILE[0], TILE[1]);
        if self
            .0
            .get(&id)
            .is_none_or(|kept| kept.tile != tile || kept.drawn_from != *input)
        {
            if self.0.len() >= MAX_KEPT {
                self.0
                    .retain(|other, _| other.0.abs_diff(id.0) < MAX_KEPT as u64 / 4);
            }
            let picture =
                Rasterizer::new(&input.project.book.legend, tile).district(&input.district);
            let texture = atlas::texture(ctx, &picture);
            self.0.insert(
                id,
                Thumbnail {
                    drawn_from: input.clone(),
                    tile,
                    texture,
                },
            );
        }
        Image::new(&self.0[&id].texture)
            .corner_radius(4)
            .fit_to_exact_size(Vec2::splat(side))
    }
}
