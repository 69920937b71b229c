//! A district's sprites at one size, and where they go on the board.

use burrow::district::{Legend, Palette, SIZE};
use burrow::render::{Art, GUTTER};

use crate::host::Canvas;

/// Past the number of any canvas that is shown.
const FIRST_ART: usize = 4096;

/// The art that has been drawn, each on a canvas of its own.
pub struct Sheet {
    /// The board's, in device pixels.
    pub side: u32,
    /// A whole number of pixels, which keeps the sprites sharp.
    pub tile: u32,
    palette: Palette,
    legend: Legend,
    arts: Vec<Art>,
}

impl Sheet {
    /// An empty sheet for a board `side` pixels wide.
    pub fn new(side: u32, palette: Palette, legend: Legend) -> Self {
        let tiles = SIZE as u32;
        Self {
            side,
            // Rounding up cuts only the glow outside the outer walls.
            tile: ((side + tiles / 2) / tiles).max(1),
            palette,
            legend,
            arts: Vec::new(),
        }
    }

    /// The number of an art's canvas, which is drawn when it is first needed.
    pub fn canvas_of(&mut self, art: Art) -> usize {
        let known = self.arts.iter().position(|&known| known == art);
        let number = FIRST_ART + known.unwrap_or(self.arts.len());
        if known.is_none() {
            self.arts.push(art);
            let mut canvas = Canvas::begin(number, self.tile + 2 * GUTTER);
            art.draw_on(&mut canvas, self.tile, self.palette, &self.legend);
        }
        number
    }

    /// The pixel at a point that is given in tiles.
    pub fn pixel(&self, tiles: [f32; 2]) -> [f32; 2] {
        let margin = (self.side as i32 - self.tile as i32 * SIZE) / 2;
        tiles.map(|at| margin as f32 + (at + 0.5) * self.tile as f32)
    }

    /// The top left pixel of a square that is so many tiles wide.
    pub fn corner(&self, centre: [f32; 2], tiles: f32) -> [f32; 2] {
        let half = tiles * self.tile as f32 / 2.0;
        self.pixel(centre).map(|at| (at - half).ceil())
    }
}
