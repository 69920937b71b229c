//! Pictures of districts, for lists and the campaign.

use std::sync::{Arc, OnceLock};

use egui::{Context, Image, Rect, TextureHandle, TextureId, Vec2};
use rustc_hash::FxHashMap;

use crate::district::SIZE;
use crate::editor::{AnalysisInput, DocumentId, OpenDistrict};
use crate::gui::{atlas, theme};
use crate::render::Rasterizer;

/// The fewest and the most pixels to a tile.
const TILE: [u32; 2] = [5, 32];
const MAX_KEPT: usize = 128;

struct Thumbnail {
    drawn_from: AnalysisInput,
    tile: u32,
    /// It is set by another thread.
    texture: Arc<OnceLock<TextureHandle>>,
    /// What is shown until then.
    earlier: Option<TextureHandle>,
}

impl Thumbnail {
    fn start(
        ctx: &Context,
        input: &AnalysisInput,
        tile: u32,
        earlier: Option<TextureHandle>,
    ) -> Self {
        let texture = Arc::new(OnceLock::new());
        let (ctx, drawn, slot) = (ctx.clone(), input.clone(), Arc::downgrade(&texture));
        rayon::spawn(move || {
            if let Some(slot) = slot.upgrade() {
                let picture =
                    Rasterizer::new(&drawn.project.book.legend, tile).district(&drawn.district);
                slot.get_or_init(|| atlas::texture(&ctx, &picture));
                ctx.request_repaint();
            }
        });
        Self {
            drawn_from: input.clone(),
            tile,
            texture,
            earlier,
        }
    }

    fn latest(&self) -> Option<&TextureHandle> {
        self.texture.get().or(self.earlier.as_ref())
    }
}

/// The thumbnails drawn lately.
#[derive(Default)]
pub struct Thumbnails(FxHashMap<DocumentId, Thumbnail>);

impl Thumbnails {
    /// A district's thumbnail, `side` points square. It is blank until it has been drawn.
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
            let earlier = self.0.get(&id).and_then(Thumbnail::latest).cloned();
            self.0
                .insert(id, Thumbnail::start(ctx, input, tile, earlier));
        }
        let blank = || {
            Image::new((TextureId::default(), Vec2::splat(side)))
                .uv(Rect::ZERO)
                .tint(theme::RAISED)
        };
        self.0[&id]
            .latest()
            .map_or_else(blank, Image::new)
            .corner_radius(4)
            .fit_to_exact_size(Vec2::splat(side))
    }
}
