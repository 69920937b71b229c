//! Scenes as pixels.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;

use super::{Art, GUTTER, Ink, Pen, Scene, Shape};
use crate::district::{Cells, Dir, District, Legend, Palette, Rgb, SIZE, Tile};

/// An image, in premultiplied RGBA.
pub struct Picture(pub Pixmap);

impl Picture {
    /// A picture of one colour.
    pub fn filled(width: u32, height: u32, colour: Rgb) -> Self {
        let mut pixmap = Pixmap::new(width.max(1), height.max(1)).expect("a picture has a size");
        pixmap.fill(
            Ink {
                colour,
                opacity: 1.0,
            }
            .into(),
        );
        Self(pixmap)
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [usize; 2] {
        [self.0.width() as usize, self.0.height() as usize]
    }

    /// The picture as a PNG file, without its opacity.
    pub fn png(&self) -> Vec<u8> {
        png(self.0.width(), self.0.height(), |rows| {
            self.write_rows(rows)
        })
    }

    /// Writes its red, green and blue. It goes a row at a time, since a copy of the whole would take as long as
    /// compressing it.
    fn write_rows(&self, out: &mut dyn Write) -> io::Result<()> {
        let [width, _] = self.size();
        let mut rgb = vec![0; 3 * width];
        for row in self.0.data().chunks(4 * width) {
            let (fours, rest) = row.as_chunks::<16>();
            let (packed, packed_rest) = rgb.as_chunks_mut::<12>();
            for (from, to) in fours.iter().zip(packed) {
                drop_opacity(from, to);
            }
            drop_opacity(rest, packed_rest);
            out.write_all(&rgb)?;
        }
        Ok(())
    }

    /// Lays a sprite, less its gutter, over the picture.
    fn lay(&mut self, sprite: &Pixmap, left: i32, top: i32) {
        let width = self.0.width() as i32;
        let height = self.0.height() as i32;
        let gutter = GUTTER as i32;
        let stride = sprite.width() as i32;
        let side = stride - 2 * gutter;
        let from = left.max(0);
        let to = (left + side).min(width);
        let source = sprite.data().as_chunks::<4>().0;
        let target = self.0.data_mut().as_chunks_mut::<4>().0;
        for y in top.max(0)..(top + side).min(height) {
            let row = &source[((y - top + gutter) * stride + from - left + gutter) as usize..];
            for (under, over) in target[(y * width + from) as usize..(y * width + to) as usize]
                .iter_mut()
                .zip(row)
            {
                *under = blend(*over, *under);
            }
        }
    }
}

/// A PNG file whose rows `write_rows` gives.
fn png(
    width: u32,
    height: u32,
    write_rows: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Vec<u8> {
    const CHUNK: usize = 16 * 1024;
    let encode = || -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(CHUNK)?;
        write_rows(&mut stream)?;
        stream.finish()?;
        writer.finish()?;
        Ok(bytes)
    };
    encode().expect("the header matches the data, and memory takes any write")
}

#[inline]
fn drop_opacity(rgba: &[u8], rgb: &mut [u8]) {
    for (from, to) in rgba
        .as_chunks::<4>()
        .0
        .iter()
        .zip(rgb.as_chunks_mut::<3>().0)
    {
        to.copy_from_slice(&from[..3]);
    }
}

/// One premultiplied pixel over another. It scales two channels at a time, which the compiler can
/// turn into vector instructions.
fn blend(over: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    const ALTERNATE: u32 = 0x00ff_00ff;
    let [over, under] = [over, under].map(u32::from_le_bytes);
    let through = 256 - (over >> 24);
    let red_and_blue = (((under & ALTERNATE) * through) >> 8) & ALTERNATE;
    let green_and_opacity = (((under >> 8) & ALTERNATE) * through) & !ALTERNATE;
    over.wrapping_add(red_and_blue | green_and_opacity)
        .to_le_bytes()
}

/// Draws pictures at one size, keeping each sprite that it has drawn.
pub struct Rasterizer<'a> {
    legend: &'a Legend,
    tile: u32,
    sprites: FxHashMap<(Art, Palette), Pixmap>,
}

impl<'a> Rasterizer<'a> {
    /// A rasteriser whose tiles are `tile` pixels wide.
    pub fn new(legend: &'a Legend, tile: u32) -> Self {
        Self {
            legend,
            tile,
            sprites: FxHashMap::default(),
        }
    }

    /// A picture of a district as it is painted.
    pub fn district(&mut self, district: &District) -> Picture {
        let side = self.tile * SIZE as u32;
        let mut picture = Picture::filled(side, side, district.palette.background);
        self.draw(&self.scene(district), district.palette, &mut picture, 0);
        picture
    }

    /// The same as a PNG file. It is drawn a row of tiles at a time, since memory for the whole takes long to get.
    pub fn png(&mut self, district: &District) -> Vec<u8> {
        let side = self.tile * SIZE as u32;
        let palette = district.palette;
        let scene = self.scene(district);
        png(side, side, |rows| {
            (0..side).step_by(self.tile as usize).try_for_each(|top| {
                let mut strip = Picture::filled(side, self.tile, palette.background);
                self.draw(&scene, palette, &mut strip, top as i32);
                strip.write_rows(rows)
            })
        })
    }

    /// The old and the new side by side, with a frame around each tile that `changed`.
    pub fn comparison(&mut self, districts: [&District; 2], changed: Cells) -> Picture {
        let tile = self.tile;
        let side = self.tile * SIZE as u32;
        let mut both = Picture::filled(2 * side + tile, side, Rgb::BLACK);
        for (left, district) in [0, side + tile].into_iter().zip(districts) {
            let picture = self.district(district).0;
            both.0.draw_pixmap(
                left as i32,
                0,
                picture.as_ref(),
                &Default::default(),
                Default::default(),
                None,
            );
            for pos in changed.iter() {
                let [x, y] = [pos.x(), pos.y()].map(|cell| (cell as f32 + 0.5) * tile as f32);
                Pen::new(&mut both.0, [left as f32 + x, y], tile as f32).neon(
                    &Shape::slab(47.0, 47.0, 10.0),
                    Rgb::WHITE,
                    7.0,
                );
            }
        }
        both
    }

    fn scene(&self, district: &District) -> Scene {
        Scene::still(&district.layout.glyphs(self.legend), self.legend, None)
    }

    /// Draws the part of a scene that begins `skipped` pixels from its top.
    fn draw(&mut self, scene: &Scene, palette: Palette, picture: &mut Picture, skipped: i32) {
        let shown = 1 - self.tile as i32..picture.0.height() as i32;
        for sprite in &scene.0 {
            // A sprite lies on a tile or on a corner, which is a whole number of halves.
            let [left, top] = sprite
                .at
                .map(|tiles| ((2.0 * tiles) as i32 * self.tile as i32 + 1) >> 1);
            if shown.contains(&(top - skipped)) {
                picture.lay(self.sprite(sprite.art, palette), left, top - skipped);
            }
        }
    }

    fn sprite(&mut self, art: Art, palette: Palette) -> &Pixmap {
        self.sprites
            .entry((art, palette))
            .or_insert_with(|| art.draw(self.tile, palette, self.legend))
    }
}

/// A picture of every glyph of the legend in order, for Tiled.
pub fn tileset(palette: Palette, legend: &Legend, tile: u32, columns: u32) -> Picture {
    let rows = (legend.glyphs().count() as u32).div_ceil(columns);
    let mut picture = Picture::filled(columns * tile, rows * tile, palette.background);
    for (index, glyph) in (0..).zip(legend.glyphs()) {
        let [left, top] = [index % columns, index / columns].map(|cell| (cell * tile) as i32);
        match Tile::from_glyph(glyph) {
            Some(Tile::Corridor) => {}
            // Tiled cannot join outlines, so a wall fills its tile.
            Some(Tile::Wall) => {
                let pen = &mut Pen::new(
                    &mut picture.0,
                    [left, top].map(|edge| edge as f32 + tile as f32 / 2.0),
                    tile as f32,
                );
                pen.fill(&Shape::slab(46.0, 46.0, 14.0), palette.glow, 0.3);
                pen.stroke(&Shape::slab(46.0, 46.0, 14.0), palette.wall, 4.0, 0.8);
            }
            _ => picture.lay(&Art::of(glyph).draw(tile, palette, legend), left, top),
        }
    }
    picture
}

/// The window's icon: Pip in a wall's outline.
pub fn icon(side: u32) -> Picture {
    let palette = Palette::default();
    let mut picture = Picture::filled(side, side, palette.background);
    let centre = [side as f32 / 2.0; 2];
    Pen::new(&mut picture.0, centre, side as f32).neon(
        &Shape::slab(44.0, 44.0, 18.0),
        palette.wall,
        5.0,
    );
    super::actors::pip(
        &mut Pen::new(&mut picture.0, centre, side as f32 * 0.85),
        super::colours::PIP,
        Dir::Down,
    );
    picture
}
