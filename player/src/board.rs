//! Draws a run: the floor on one canvas, the pickups on a few, and what moves in layers over those.

use burrow::district::{Legend, SIZE, Tile};
use burrow::play::{Campaign, Countdown, Stage};
use burrow::render::{Art, Sprite};

use crate::host::{self, Canvas};
use crate::layers::Layers;
use crate::sheet::Sheet;

/// The number of the floor's canvas.
const FLOOR: usize = 0;
/// The pickups are in square blocks of so many tiles a side, so that taking one draws little again.
const BLOCK: usize = 7;
const BLOCKS_ACROSS: usize = SIZE as usize / BLOCK;
/// The canvases of the floor, which comes first, and of the blocks.
pub const STILLS: usize = 1 + BLOCKS_ACROSS * BLOCKS_ACROSS;

/// One district's picture, at one size.
pub struct Board {
    sheet: Sheet,
    /// The sprites that are on each still canvas.
    stills: [Vec<Sprite>; STILLS],
    layers: Layers,
}

impl Board {
    /// An empty board, `side` pixels wide, in place of any other.
    pub fn new(side: u32, stage: &Stage) -> Self {
        host::clear_board();
        Self {
            sheet: Sheet::new(side, stage.palette, stage.legend.clone()),
            stills: Default::default(),
            layers: Layers::default(),
        }
    }

    /// Draws the run as it is now.
    pub fn draw(&mut self, campaign: &Campaign) {
        let Stage {
            glyphs,
            legend,
            palette,
            ..
        } = campaign.stage();
        let session = campaign.session();
        let mut stills: [Vec<Sprite>; STILLS] = Default::default();
        let mut moving = Vec::new();
        for sprite in session.scene(glyphs, legend, None).0 {
            match still_of(&sprite, legend) {
                Some(number) => stills[number].push(sprite),
                None => moving.push(sprite),
            }
        }
        for (number, sprites) in stills.iter().enumerate() {
            if *sprites != self.stills[number] {
                self.draw_still(number, sprites);
            }
        }
        self.stills = stills;
        let bursts = session.bursts(*palette).filter(|burst| burst.opacity > 0.0);
        self.layers
            .show(&mut self.sheet, &moving, &Vec::from_iter(bursts));
        let countdown = Countdown::of(session.game());
        self.layers.show_countdown(&self.sheet, countdown, *palette);
    }

    fn draw_still(&mut self, number: usize, sprites: &[Sprite]) {
        let sheet = &mut self.sheet;
        let ([left, top], side) = match number.checked_sub(1) {
            None => ([0.0; 2], sheet.side),
            Some(block) => {
                let first =
                    [block % BLOCKS_ACROSS, block / BLOCKS_ACROSS].map(|at| (at * BLOCK) as f32);
                (sheet.corner(first, 1.0), BLOCK as u32 * sheet.tile)
            }
        };
        let arts: Vec<usize> = sprites.iter().map(|it| sheet.canvas_of(it.art)).collect();
        let mut canvas = Canvas::begin(number, side);
        for (sprite, art) in sprites.iter().zip(arts) {
            let [x, y] = sheet.corner(sprite.at, 1.0);
            canvas.copy(art, [x - left, y - top], sheet.tile as f32);
        }
        host::lay_over(number, [left, top], 1.0, 1.0);
    }
}

/// The still canvas that a sprite is on, if it never moves or fades.
fn still_of(sprite: &Sprite, legend: &Legend) -> Option<usize> {
    match sprite.art {
        Art::Corner(_) | Art::ColdVent => Some(FLOOR),
        Art::Tile(glyph, _) => match legend.tile(glyph) {
            Tile::Pad(_) | Tile::Conveyor(_) | Tile::Water | Tile::Chasm => Some(FLOOR),
            tile => {
                let [x, y] = sprite.at.map(|at| at as usize / BLOCK);
                tile.is_pickup().then_some(1 + y * BLOCKS_ACROSS + x)
            }
        },
        _ => None,
    }
}
