//! Seeded random districts. The benchmarks use them too.

use burrow::analysis::{Recipe, generate};
use burrow::district::{Cells, Dir, District, Glyph, Legend, Pos, Rulebook, Speed, Tile, Timer};
use oorandom::Rand32;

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

fn free_tile(district: &District, rng: &mut Rand32) -> Pos {
    let tiles = district.layout.tiles(&Legend::default());
    let floor = tiles.find(|tile| matches!(tile, Tile::Corridor | Tile::Seed));
    let index = rng.rand_range(0..floor.len() as u32);
    floor.iter().nth(index as usize).unwrap()
}
