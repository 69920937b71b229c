//! Draws a run on two canvases: the walls and pickups, which seldom change, and all else over them.

use burrow::district::{Legend, Palette, SIZE, Tile};
use burrow::play::{Campaign, Countdown, Session, Stage};
use burrow::render::{Art, DANGER, GUTTER, Pen, Shape, Sprite, glyph_colour};

use crate::host::Canvas;

const FLOOR: usize = 0;
const ACTORS: usize = 1;
const FIRST_SPRITE: usize = 2;
/// A pen's units in one of the points that effects give their lines in.
const POINT: f32 = 100.0 / 17.0;

/// One district's picture, at one size.
pub struct Board {
    /// In device pixels.
    side: u32,
    /// A whole number of pixels, which keeps the sprites sharp.
    tile: u32,

    /// Each has a canvas of its own.
    arts: Vec<Art>,
    /// The sprites that are on the floor's canvas.
    floor: Vec<Sprite>,
}

impl Board {
    /// A board `side` pixels wide.
    pub fn new(side: u32) -> Self {
        let tiles = SIZE as u32;
        Self {
            side,
            // Rounding up cuts only the glow outside the outer walls.
            tile: ((side + tiles / 2) / tiles).max(1),

            arts: Vec::new(),
            floor: Vec::new(),
        }
    }

    /// Draws the run as it is now.
    pub fn draw(&mut self, campaign: &Campaign) {
        let Stage { glyphs, legend, .. } = campaign.stage();
        let palette = campaign.stage().palette;
        let scene = campaign.session().scene(glyphs, legend, None).0;
        let mut floor = Vec::with_capacity(scene.len());
        let mut actors = Vec::new();
        for sprite in scene.into_iter().filter(|sprite| sprite.opacity > 0.0) {
            let is_still = match sprite.art {
                Art::Corner(_) => true,
                Art::Tile(glyph, _) => legend.tile(glyph).is_pickup(),
                _ => false,
            };
            if is_still {
                floor.push(sprite);
            } else {
                actors.push(sprite);
            }
        }
        self.draw_floor(floor, palette, legend);
        let numbers = self.canvases_of(&actors, palette, legend);
        let mut canvas = Canvas::begin(ACTORS, self.side);
        self.copy(&mut canvas, &actors, &numbers);
        self.draw_effects(&mut canvas, campaign.session(), palette);
    }

    /// Drawing all of it would cost a slow phone a frame, so a pickup that goes is only patched over.
    fn draw_floor(&mut self, floor: Vec<Sprite>, palette: Palette, legend: &Legend) {
        let before = std::mem::replace(&mut self.floor, floor);
        let same = before
            .iter()
            .zip(&self.floor)
            .take_while(|(a, b)| a == b)
            .count();
        if same == before.len() && same == self.floor.len() {
            return;
        }
        let gone = before
            .get(same)
            .filter(|_| before[same + 1..] == self.floor[same..]);
        let is_near = |sprite: &Sprite| {
            gone.is_none_or(|gone| {
                (0..2).all(|axis| (sprite.at[axis] - gone.at[axis]).abs() <= 1.0)
            })
        };
        let sprites: Vec<Sprite> = self.floor.iter().copied().filter(is_near).collect();
        let numbers = self.canvases_of(&sprites, palette, legend);
        let mut canvas = match gone {
            Some(gone) => {
                let corner = |offset: f32| self.pixel(gone.at.map(|at| at + offset));
                Canvas::patch(FLOOR, self.side, corner(-0.5), corner(0.5))
            }
            None => Canvas::begin(FLOOR, self.side),
        };
        self.copy(&mut canvas, &sprites, &numbers);
    }

    fn copy(&self, canvas: &mut Canvas, sprites: &[Sprite], numbers: &[usize]) {
        for (sprite, &number) in sprites.iter().zip(numbers) {
            let side = sprite.scale * self.tile as f32;
            let corner = self.pixel(sprite.at).map(|at| (at - side / 2.0).ceil());
            canvas.copy(number, corner, side, sprite.opacity);
        }
    }

    fn canvases_of(&mut self, sprites: &[Sprite], palette: Palette, legend: &Legend) -> Vec<usize> {
        let number = |sprite: &Sprite| self.canvas_of(sprite.art, palette, legend);
        sprites.iter().map(number).collect()
    }

    /// The number of an art's canvas, which is drawn when it is first needed.
    fn canvas_of(&mut self, art: Art, palette: Palette, legend: &Legend) -> usize {
        let known = self.arts.iter().position(|&known| known == art);
        let number = FIRST_SPRITE + known.unwrap_or(self.arts.len());
        if known.is_none() {
            self.arts.push(art);
            let mut canvas = Canvas::begin(number, self.tile + 2 * GUTTER);
            art.draw_on(&mut canvas, self.tile, palette, legend);
        }
        number
    }

    fn draw_effects(&self, canvas: &mut Canvas, session: &Session, palette: Palette) {
        let pen = &mut Pen::new(canvas, self.pixel([0.0; 2]), self.tile as f32);
        let far = SIZE as f32 * 100.0 - 70.0;
        let outline = Shape::rounded((-30.0, -30.0), (far, far), 40.0);
        let circle =
            |[x, y]: [f32; 2], radius: f32| Shape::circle(x * 100.0, y * 100.0, radius * 100.0);
        for burst in session.bursts(palette) {
            if burst.flash > 0.0 {
                pen.fill(&outline, burst.colour, burst.flash);
            }
            let ring = circle(burst.centre, burst.ring_radius);
            pen.stroke(&ring, burst.colour, burst.ring_width * POINT, burst.opacity);
            for spark in burst.sparks {
                let spark = circle(spark, burst.spark_radius + 0.03);
                pen.fill(&spark, burst.colour, burst.opacity);
            }
        }
        if let Some(countdown) = Countdown::of(session.game()) {
            let core = glyph_colour(Tile::Core.glyph(), palette, &Legend::default());
            let (colour, width) = match countdown.last_seconds {
                Some(_) => (DANGER, 4.0),
                None => (core, 2.0),
            };
            pen.stroke(&outline, colour, width * POINT, countdown.opacity());
        }
    }

    /// The pixel at a point that is given in tiles.
    fn pixel(&self, tiles: [f32; 2]) -> [f32; 2] {
        let margin = (self.side as i32 - self.tile as i32 * SIZE) / 2;
        tiles.map(|at| margin as f32 + (at + 0.5) * self.tile as f32)
    }
}
