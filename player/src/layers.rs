//! What moves: sprites and effects, each on a small canvas that the browser lays over the floor.
//!
//! One canvas for all would be simpler, but to clear it and copy it takes a slow phone half of its frame.

use burrow::district::{CELLS, Legend, Palette, Rgb, SIZE, Tile};
use burrow::play::{Burst, Countdown};
use burrow::render::{Art, DANGER, Pen, Shape, Sprite, glyph_colour};

use crate::board::STILLS;
use crate::host::{self, Canvas};
use crate::sheet::Sheet;

// The numbers of the canvases, from the back.
const EDGE: usize = STILLS;
const FLASH: usize = EDGE + 1;
const FIRST_SPRITE: usize = FLASH + 1;
/// The places for each tile's sprites.
const PER_TILE: usize = 4;
/// The places of the tiles' sprites come before this one, and those of all that walks from it on.
const FIRST_WALKER: usize = PER_TILE * CELLS;
/// Past any sprite, even with an enemy on every tile.
const FIRST_BURST: usize = FIRST_SPRITE + FIRST_WALKER + 2 * CELLS;
/// The opacities that a sprite can have.
const FADE_STEPS: f32 = 10.0;
/// A pen's units in one of the points that effects give their lines in.
const POINT: f32 = 100.0 / 17.0;
const MIDDLE: [f32; 2] = [(SIZE / 2) as f32; 2];

/// What the layers show, so that only changes need be passed on.
#[derive(Default)]
pub struct Layers {
    /// By place. Each of a tile's sprites has its own, and is hidden while another is shown, so that none is drawn twice.
    sprites: Vec<Option<Sprite>>,
    bursts: usize,
    edge: Option<Rgb>,
}

impl Layers {
    /// Shows some sprites from back to front, and bursts over them.
    pub fn show(&mut self, sheet: &mut Sheet, sprites: &[Sprite], bursts: &[Burst]) {
        let wanted = arrange(sprites);
        self.sprites
            .resize(wanted.len().max(self.sprites.len()), None);
        for (place, shown) in self.sprites.iter_mut().enumerate() {
            let hidden = || shown.map(|sprite| sprite.faded(0.0));
            if let Some(sprite) = wanted.get(place).copied().flatten().or_else(hidden) {
                show_sprite(sheet, FIRST_SPRITE + place, shown.replace(sprite), sprite);
            }
        }
        for index in 0..bursts.len().max(self.bursts) {
            match bursts.get(index) {
                Some(burst) => show_burst(sheet, FIRST_BURST + index, burst),
                None => host::hide(FIRST_BURST + index),
            }
        }
        self.bursts = bursts.len();
        match bursts.iter().find(|burst| burst.flash > 0.0) {
            Some(burst) => show_flash(sheet, burst),
            None => host::hide(FLASH),
        }
    }

    /// Pulses the board's edge while the timer runs.
    pub fn show_countdown(
        &mut self,
        sheet: &Sheet,
        countdown: Option<Countdown>,
        palette: Palette,
    ) {
        let Some(countdown) = countdown else {
            return host::hide(EDGE);
        };
        let core = glyph_colour(Tile::Core.glyph(), palette, &Legend::default());
        let (colour, width) = match countdown.last_seconds {
            Some(_) => (DANGER, 4.0),
            None => (core, 2.0),
        };
        if self.edge.replace(colour) != Some(colour) {
            let mut canvas = Canvas::begin(EDGE, sheet.side);
            let mut pen = Pen::new(&mut canvas, sheet.pixel(MIDDLE), sheet.tile as f32);
            pen.stroke(&outline(), colour, width * POINT, 1.0);
        }
        host::lay_over(EDGE, [0.0; 2], 1.0, countdown.opacity());
    }
}

/// Gives each sprite its place. A scene has those of the tiles in reading order, and then those that walk.
fn arrange(sprites: &[Sprite]) -> Vec<Option<Sprite>> {
    let mut places = Vec::with_capacity(FIRST_WALKER + sprites.len());
    for (index, &sprite) in sprites.iter().enumerate() {
        let next = sprites.get(index + 1).map(|next| next.art);
        let walks = matches!(sprite.art, Art::Deck | Art::Enemy(..) | Art::Pip(_))
            || matches!((sprite.art, next), (Art::Glow(_), Some(Art::Pip(_))));
        let [x, y] = sprite.at.map(|at| (at + 0.5) as usize);
        let first = if walks {
            FIRST_WALKER
        } else {
            PER_TILE * (y * SIZE as usize + x) + depth(sprite.art)
        };
        places.resize(first.max(places.len()), None);
        // A fade in steps leaves most layers as they are in most frames.
        let opacity = f32::from((sprite.opacity * FADE_STEPS + 0.5) as u8) / FADE_STEPS;
        places.push(Some(sprite.faded(opacity)));
    }
    places
}

/// Which of its tile's places an art takes, from the back.
const fn depth(art: Art) -> usize {
    match art {
        Art::Tile(..) => 1,
        Art::Glow(Tile::Vent) => 2,
        Art::Flame => 3,
        _ => 0,
    }
}

fn show_sprite(sheet: &mut Sheet, layer: usize, before: Option<Sprite>, sprite: Sprite) {
    if before.is_none_or(|before| before.art != sprite.art) {
        let art = sheet.canvas_of(sprite.art);
        Canvas::begin(layer, sheet.tile).copy(art, [0.0; 2], sheet.tile as f32);
    }
    if before != Some(sprite) {
        let corner = sheet.corner(sprite.at, sprite.scale);
        host::lay_over(layer, corner, sprite.scale, sprite.opacity);
    }
}

fn show_burst(sheet: &Sheet, layer: usize, burst: &Burst) {
    // In whole tiles, so that the canvas seldom changes its size.
    let tiles = (3.0 * burst.ring_radius) as u32 + 2;
    let side = tiles * sheet.tile;
    let mut canvas = Canvas::begin(layer, side);
    let mut pen = Pen::new(&mut canvas, [side as f32 / 2.0; 2], sheet.tile as f32);
    let circle = |at: [f32; 2], radius: f32| {
        let along = |axis: usize| (at[axis] - burst.centre[axis]) * 100.0;
        Shape::circle(along(0), along(1), radius * 100.0)
    };
    let ring = circle(burst.centre, burst.ring_radius);
    pen.stroke(&ring, burst.colour, burst.ring_width * POINT, 1.0);
    for spark in burst.sparks {
        pen.fill(&circle(spark, burst.spark_radius + 0.03), burst.colour, 1.0);
    }
    let corner = sheet.corner(burst.centre, tiles as f32);
    host::lay_over(layer, corner, 1.0, burst.opacity);
}

/// It is one colour, so a small canvas will do.
fn show_flash(sheet: &Sheet, burst: &Burst) {
    const TILE: f32 = 4.0;
    const SIDE: f32 = TILE * SIZE as f32;
    let mut canvas = Canvas::begin(FLASH, SIDE as u32);
    Pen::new(&mut canvas, [SIDE / 2.0; 2], TILE).fill(&outline(), burst.colour, 1.0);
    host::lay_over(FLASH, [0.0; 2], sheet.side as f32 / SIDE, burst.flash);
}

/// The board's edge, around its middle.
fn outline() -> Shape {
    let reach = SIZE as f32 * 50.0 - 20.0;
    Shape::slab(reach, reach, 40.0)
}
