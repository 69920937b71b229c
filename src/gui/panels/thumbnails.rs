//! Small pictures of districts, for lists.

use egui::{Context, Image, TextureHandle};
use rustc_hash::FxHashMap;

use crate::editor::{AnalysisInput, DocumentId, OpenDistrict};
use crate::gui::atlas;
use crate::render::Rasterizer;

const TILE: u32 = 5;
const MAX_KEPT: usize = 128;

/// The thumbnails drawn lately, each with what it was drawn from.
#[derive(Default)]
pub struct Thumbnails(FxHashMap<DocumentId, (AnalysisInput, TextureHandle)>);

impl Thumbnails {
    /// A district's thumbnail, drawn now if need be.
    pub fn of(&mut self, ctx: &Context, district: &OpenDistrict) -> Image<'static> {
        let id = district.id();
        let input = district.analyses.input();
        if self.0.get(&id).is_none_or(|(drawn, _)| drawn != input) {
            if self.0.len() >= MAX_KEPT {
                self.0
                    .retain(|other, _| other.0.abs_diff(id.0) < MAX_KEPT as u64 / 4);
            }
            let picture =
                Rasterizer::new(&input.project.book.legend, TILE).district(&input.district);
            self.0
                .insert(id, (input.clone(), atlas::texture(ctx, &picture)));
        }
        Image::new(&self.0[&id].1).corner_radius(4)
    }
}
