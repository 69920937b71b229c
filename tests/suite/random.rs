//! Seeded random districts. The benchmarks use them too.

use burrow::district::{
    Cells, Dir, District, Glyph, Grid, Layout, Legend, Pos, Rulebook, Speed, Tile, Timer, Timing,
};
use oorandom::Rand32;

use crate::mazes::{Recipe, generate};

/// A generated maze, strewn with every mechanic, so that it may or may not be winnable.
pub fn district(seed: u64) -> District {
    let (legend, mut rng) = (Legend::default(), Rand32::new(seed));
    let recipe = Recipe {
        seed,
        loops: rng.rand_range(0..100),
        ..Recipe::default()
    };
    let mut district = generate(recipe, &Rulebook::default()).unwrap();
    for _ in 0..rng.rand_range(0..24) {
        let glyphs = "hh==~~<>^v<>^v%%%ABABKJ$d?";
        let glyph =
            Glyph(glyphs.as_bytes()[rng.rand_range(0..glyphs.len() as u32) as usize].into());
        let pos = free_tile(&district, &mut rng);
        district.layout.set_under(pos, glyph, &legend);
    }
    for glyph in "kj11".chars() {
        let pos = free_tile(&district, &mut rng);
        district.layout.set_one(pos, Glyph(glyph), &legend);
    }
    let home = free_tile(&district, &mut rng);
    let track: Cells = std::iter::successors(Some(home), |pos| pos.step(Dir::Down))
        .take(3)
        .collect();
    let tiles = district.layout.tiles(&legend);
    if track.len() > 1
        && track
            .iter()
            .all(|pos: Pos| matches!(tiles[pos], Tile::Corridor | Tile::Seed | Tile::Wall))
    {
        track.iter().for_each(|pos| {
            district
                .layout
                .set_one(pos, Glyph(if pos == home { 'm' } else { '_' }), &legend)
        });
    }
    district.timer = Timer::from_steps(rng.rand_range(4..41) as u16);
    district
}

/// A random district with up to six more enemies, at a speed from 0.90 to 1.39.
pub fn hunted(seed: u64) -> District {
    let legend = Legend::default();
    let mut rng = Rand32::new_inc(seed, 1);
    let mut district = district(seed);
    for _ in 0..rng.rand_range(0..7) {
        let glyph = Glyph(['S', 'D', 'W'][rng.rand_range(0..3) as usize]);
        let pos = free_tile(&district, &mut rng);
        district.layout.set_one(pos, glyph, &legend);
    }
    district.enemy_speed = Speed::from_steps(rng.rand_range(90..140) as u16);
    district
}

/// A small district of tiles drawn by lot, with one to three enemies and its own hazard timing.
pub fn cramped(seed: u64) -> District {
    let mut rng = Rand32::new(seed);
    let lots = [
        "###....oo",
        "####....ooo<>^v%",
        "####...oohh=AB~",
        "####....oo%%KJ<>",
        "#####....ooo~h=<>^v%ABKJ",
    ][seed as usize % 5];
    let corner = Pos::clamped(rng.rand_range(5..12) as i32, rng.rand_range(2..7) as i32);
    let mut places: Vec<Pos> = Cells::rectangle(Pos::default(), corner).iter().collect();
    let mut glyphs = Grid::filled(Tile::Wall.glyph());
    for &pos in &places {
        glyphs[pos] = Glyph(lots.as_bytes()[rng.rand_range(0..lots.len() as u32) as usize].into());
    }
    let enemies = ["W", "S", "DD", "WW", "SW", "DDW"][rng.rand_range(0..6) as usize];
    for glyph in enemies.chars().chain("kjPCX".chars()) {
        let index = rng.rand_range(0..places.len() as u32);
        glyphs[places.swap_remove(index as usize)] = Glyph(glyph);
    }
    let mut district = District {
        layout: Layout::fold(&glyphs, &Legend::default()),
        timer: Timer::from_steps(rng.rand_range(2..15) as u16),
        ..District::solid("Cramped")
    };
    for (_, timing) in Timing::all() {
        let seconds = f64::from(rng.rand_range(3..25)) / 10.0;
        district.hazards.set(timing, seconds).unwrap();
    }
    district
}

/// Every tile drawn by lot, mirrored, with one of each key.
pub fn noise(seed: u64, lots: &str) -> District {
    let mut rng = Rand32::new(seed);
    let legend = Legend::default();
    let mut layout = Layout::from_half(|_| {
        Glyph(lots.as_bytes()[rng.rand_range(0..lots.len() as u32) as usize].into())
    });
    for (glyph, y) in "PCXkj".chars().zip([10, 1, 19, 5, 15]) {
        layout.replace(
            Cells::of(Pos::clamped(rng.rand_range(0..21) as i32, y)),
            Glyph(glyph),
            &legend,
        );
    }
    District {
        layout,
        ..District::solid("Noise")
    }
}

/// Tracks of many lengths among hazards with coprime timings, and over a hundred cracked walls.
pub fn contrived(seed: u64) -> District {
    let lots = ["%%%%o.h=AB", "%%%%<>^vo.", "%%%<>^vh=ABoKJ#", "h=ABh=o%%%"][seed as usize % 4];
    let mut district = noise(seed, lots);
    let legend = Legend::default();
    let mut glyphs: Grid<Glyph> = district.layout.glyphs(&legend);
    for (y, length) in [2, 4, 6, 8, 12, 14, 16, 18]
        .into_iter()
        .zip([2, 3, 4, 6, 8, 12, 14, 18])
    {
        for x in 0..length {
            glyphs[Pos::clamped(x + 1, y)] = Glyph(if x == 0 { 'm' } else { '_' });
        }
    }
    for ((_, timing), seconds) in Timing::all().zip([0.7, 1.2, 0.0, 1.1, 1.2, 0.3, 2.9, 0.5, 0.1]) {
        district.hazards.set(timing, seconds).unwrap();
    }
    District {
        layout: Layout::fold(&glyphs, &legend),
        timer: Timer::from_steps(3 + seed as u16 % 13),
        ..district
    }
}

fn free_tile(district: &District, rng: &mut Rand32) -> Pos {
    let tiles = district.layout.tiles(&Legend::default());
    let floor = tiles.find(|tile| matches!(tile, Tile::Corridor | Tile::Seed));
    let index = rng.rand_range(0..floor.len() as u32);
    floor.iter().nth(index as usize).unwrap()
}
