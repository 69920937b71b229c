//! Which sprites show a district, at rest or in play.

use super::{Art, Axis};
use crate::district::{Cells, Dir, Glyph, Grid, Legend, Pos, SIZE, Tile};
use crate::sim::{Game, Level, Motion, Passability, Point, SECOND, Tick, seconds};

/// How long a hazard warns before it becomes deadly.
const WARNING: Tick = SECOND * 6 / 10;

/// A picture at a place on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub art: Art,
    /// Its centre, in tiles, with whole numbers at tile centres.
    pub at: [f32; 2],
    pub scale: f32,
    pub opacity: f32,
}

impl Sprite {
    /// An opaque sprite, one tile large, centred on a point.
    pub const fn new(art: Art, at: [f32; 2]) -> Self {
        Self {
            art,
            at,
            scale: 1.0,
            opacity: 1.0,
        }
    }

    /// An opaque sprite that covers a tile.
    pub fn on(art: Art, pos: Pos) -> Self {
        Self::new(art, Point::from(pos).in_tiles())
    }

    /// The same sprite, so many tiles large.
    pub const fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// The same sprite, with an opacity from 0 to 1.
    pub const fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }
}

/// The sprites that show a district, from back to front.
#[derive(Clone, Debug, Default)]
pub struct Scene(pub Vec<Sprite>);

impl Scene {
    /// The district as it is painted. With a `clock`, hazards are shown as they are at that tick.
    pub fn still(glyphs: &Grid<Glyph>, legend: &Legend, clock: Option<(&Level, Tick)>) -> Self {
        let walls = glyphs.find(|glyph| legend.tile(glyph) == Tile::Wall);
        let mut scene = Self::of_walls(walls);
        for (pos, glyph) in glyphs.iter() {
            scene.add_tile(pos, glyph, walls, legend, clock);
        }
        if let Some((level, time)) = clock {
            scene.add_platforms(level, time, Cells::NONE);
        }
        scene
    }

    /// A run, with Pip drawn at `pip`.
    pub fn of_run(game: &Game, glyphs: &Grid<Glyph>, legend: &Legend, pip: [f32; 2]) -> Self {
        let level = &**game.level();
        let time = game.time;
        let wave = |hertz: f64| (seconds(time) * hertz * std::f64::consts::TAU).sin() as f32;
        let walls = level.find(Tile::Wall) | game.hidden;
        let mut scene = Self::of_walls(walls);
        let gone = game.hidden | game.taken | game.inventory.broken;
        for (pos, glyph) in glyphs.iter().filter(|&(pos, _)| !gone.contains(pos)) {
            let tile = level.tiles[pos];
            let plain = Sprite::on(Art::Tile(glyph, axis(pos, walls)), pos);
            let has_core = game.core_since.is_some();
            let beacon = |is_live: bool| {
                if !is_live {
                    return vec![plain.faded(0.5)];
                }
                let glow = Sprite::on(Art::Glow(tile), pos).scaled(2.4);
                vec![
                    glow.faded(0.45 + 0.2 * wave(1.5)),
                    plain.scaled(1.12 + 0.08 * wave(1.5)),
                ]
            };
            match tile {
                Tile::Spawn | Tile::Enemy(_) => scene.0.push(Sprite::on(Art::Nest, pos)),
                Tile::Secret => {}
                Tile::Core if has_core => scene.0.push(Sprite::on(Art::Nest, pos)),
                Tile::Core => scene.0.extend(beacon(game.seeds >= game.seeds_required)),
                Tile::Portal => scene.0.extend(beacon(has_core)),
                Tile::Gate(_) if level.passability(pos, &game.inventory) == Passability::Open => {
                    scene.0.push(plain.faded(0.2))
                }
                Tile::Cracked
                    if matches!(game.pip.motion, Motion::Pushing { .. })
                        && game.pip.at.step(game.pip.facing) == Some(pos) =>
                {
                    scene.0.push(Sprite {
                        at: [plain.at[0] + 0.06 * wave(14.0), plain.at[1]],
                        ..plain
                    });
                }
                _ => scene.add_tile(pos, glyph, walls, legend, Some((level, time))),
            }
        }
        scene.add_platforms(level, time, game.hidden);
        for enemy in game
            .enemies
            .iter()
            .filter(|enemy| !game.hidden.contains(enemy.at(level, time)))
        {
            let sprite = Sprite::new(
                Art::Enemy(enemy.kind, enemy.heading.unwrap_or(Dir::Up)),
                enemy.point(level, time).in_tiles(),
            );
            scene.0.push(if time < enemy.release {
                sprite.faded(0.55)
            } else {
                sprite.scaled(1.12 + 0.04 * wave(3.0))
            });
        }
        if game.core_since.is_some() {
            scene.0.push(
                Sprite::new(Art::Glow(Tile::Core), pip)
                    .scaled(2.2 + 0.2 * wave(3.0))
                    .faded(0.8),
            );
        }
        let blink = if time < game.safe_until {
            0.65 + 0.35 * wave(5.0)
        } else {
            1.0
        };
        let bounce = if game.pip.is_centred() {
            0.0
        } else {
            0.05 * wave(5.0)
        };
        scene.0.push(
            Sprite::new(Art::Pip(game.pip.facing), pip)
                .scaled(1.12 + bounce)
                .faded(blink),
        );
        scene
    }

    fn of_walls(walls: Cells) -> Self {
        let corner = |(x, y): (i32, i32)| {
            let is_wall = |quadrant: &i32| {
                Pos::new(x - 1 + quadrant % 2, y - 1 + quadrant / 2)
                    .is_some_and(|pos| walls.contains(pos))
            };
            let mask = (0..4)
                .filter(is_wall)
                .map(|quadrant| 1_u8 << quadrant)
                .sum();
            (mask != 0).then(|| Sprite::new(Art::Corner(mask), [x as f32 - 0.5, y as f32 - 0.5]))
        };
        Self(
            (0..=SIZE)
                .flat_map(|y| (0..=SIZE).map(move |x| (x, y)))
                .filter_map(corner)
                .collect(),
        )
    }

    fn add_tile(
        &mut self,
        pos: Pos,
        glyph: Glyph,
        walls: Cells,
        legend: &Legend,
        clock: Option<(&Level, Tick)>,
    ) {
        let tile = legend.tile(glyph);
        let axis = axis(pos, walls);
        let on = |art| Sprite::on(art, pos);
        let plain = on(Art::Tile(
            glyph,
            if matches!(tile, Tile::Laser | Tile::Gate(_)) {
                axis
            } else {
                Axis::Across
            },
        ));
        let Some((cycle, time)) = clock.and_then(|(level, time)| Some((level.cycle(pos)?, time)))
        else {
            if !matches!(tile, Tile::Wall | Tile::Corridor) || glyph != tile.glyph() {
                self.0.push(plain);
            }
            return;
        };
        // From 0 while it is safe, to 1 as it turns deadly.
        let alarm = cycle
            .is_open(time)
            .then(|| 1.0 - (cycle.opening(time).end - time).min(WARNING) as f32 / WARNING as f32);
        let flicker = if (time / 4).is_multiple_of(2) {
            0.6
        } else {
            0.25
        };
        match (tile, alarm) {
            (Tile::Vent, Some(alarm)) => self.0.extend([
                on(Art::ColdVent),
                plain.faded(alarm),
                on(Art::Glow(tile)).scaled(1.3).faded(0.6 * alarm),
            ]),
            (Tile::Vent, None) => self.0.extend([
                on(Art::ColdVent),
                on(Art::Glow(tile)).scaled(1.9).faded(0.6),
                on(Art::Flame).scaled(1.0 + flicker / 4.0),
            ]),
            (Tile::Laser, Some(alarm)) => self
                .0
                .extend([on(Art::Emitters(axis)), plain.faded(alarm * flicker)]),
            (Tile::Crystal(group), Some(alarm)) => self.0.extend([
                on(Art::OpenCrystal(group)),
                plain.scaled(0.8 * alarm).faded(alarm),
            ]),
            (Tile::Platform, _) => self.0.push(on(Art::of(Tile::Chasm.glyph()))),
            _ => self.0.push(plain),
        }
    }

    fn add_platforms(&mut self, level: &Level, time: Tick, hidden: Cells) {
        let shown = level
            .tracks
            .iter()
            .filter(|track| !hidden.contains(track.home));
        self.0
            .extend(shown.map(|track| Sprite::new(Art::Deck, track.platform(time).in_tiles())));
    }
}

/// The way that a barrier lies to span its corridor from wall to wall.
fn axis(pos: Pos, walls: Cells) -> Axis {
    let count = |dirs: [Dir; 2]| {
        dirs.into_iter()
            .filter(|&dir| pos.step(dir).is_none_or(|next| walls.contains(next)))
            .count()
    };
    if count([Dir::Up, Dir::Down]) > count([Dir::Left, Dir::Right]) {
        Axis::Upright
    } else {
        Axis::Across
    }
}
