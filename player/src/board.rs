//! Draws a run: what seldom changes on one canvas, and all else in layers over it.

use burrow::district::{Legend, Tile};
use burrow::play::{Campaign, Countdown, Stage};
use burrow::render::{Art, Sprite};

use crate::host::{self, Canvas};
use crate::layers::Layers;
use crate::sheet::Sheet;

const FLOOR: usize = 0;

/// One district's picture, at one size.
pub struct Board {
    sheet: Sheet,
    /// The sprites that are on the floor's canvas.
    floor: Vec<Sprite>,
    layers: Layers,
}

impl Board {
    /// An empty board, `side` pixels wide, in place of any other.
    pub fn new(side: u32, stage: &Stage) -> Self {
        host::clear_board();
        Canvas::begin(FLOOR, side);
        host::lay_over(FLOOR, [0.0; 2], 1.0, 1.0);
        Self {
            sheet: Sheet::new(side, stage.palette, stage.legend.clone()),
            floor: Vec::new(),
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
        let scene = session.scene(glyphs, legend, None).0;
        let mut floor = Vec::with_capacity(scene.len());
        let mut actors = Vec::new();
        for sprite in scene {
            if is_still(sprite.art, legend) {
                floor.push(sprite);
            } else {
                actors.push(sprite);
            }
        }
        self.draw_floor(floor);
        let bursts = session.bursts(*palette).filter(|burst| burst.opacity > 0.0);
        self.layers
            .show(&mut self.sheet, &actors, &Vec::from_iter(bursts));
        let countdown = Countdown::of(session.game());
        self.layers.show_countdown(&self.sheet, countdown, *palette);
    }

    /// Drawing all of it would cost a slow phone a frame, so a pickup that goes is only patched over.
    fn draw_floor(&mut self, floor: Vec<Sprite>) {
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
        let is_near = |sprite: &&Sprite| {
            gone.is_none_or(|gone| {
                (0..2).all(|axis| (sprite.at[axis] - gone.at[axis]).abs() <= 1.0)
            })
        };
        let sheet = &mut self.sheet;
        let sprites = self.floor.iter().filter(is_near);
        let arts: Vec<usize> = sprites.clone().map(|it| sheet.canvas_of(it.art)).collect();
        let tile = sheet.tile as f32;
        let mut canvas = match gone {
            Some(gone) => Canvas::patch(FLOOR, sheet.side, sheet.corner(gone.at, 1.0), tile),
            None => Canvas::begin(FLOOR, sheet.side),
        };
        for (sprite, art) in sprites.zip(arts) {
            canvas.copy(art, sheet.corner(sprite.at, 1.0), tile);
        }
    }
}

/// Whether an art never moves or fades, though it may go.
fn is_still(art: Art, legend: &Legend) -> bool {
    match art {
        Art::Corner(_) | Art::ColdVent => true,
        Art::Tile(glyph, _) => {
            let tile = legend.tile(glyph);
            tile.is_pickup()
                || tile.is_pad()
                || matches!(tile, Tile::Conveyor(_) | Tile::Water | Tile::Chasm)
        }
        _ => false,
    }
}
