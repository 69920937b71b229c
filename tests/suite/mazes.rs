//! Symmetric, looped, winnable mazes, made with no bots and so quickly. The benchmarks use them too.

use oorandom::Rand32;

use burrow::analysis::{Conditions, Progress, Severity, Verdict, check_enemies, check_maze};
use burrow::district::{
    CENTRE, Cells, Dir, District, EnemyKind, Grid, Layout, Palette, Pos, Rulebook, SIZE, Tile,
    Timer,
};
use burrow::sim::{Inventory, Level, UNREACHABLE};

const MAX_TRIES: usize = 40;
/// A search that finds no win can take a second.
const MAX_SEARCHES: usize = 5;

/// What kind of maze to generate. The shares are percentages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub seed: u64,
    /// How many walls are opened beyond what removes the dead ends.
    pub loops: u32,
    /// How much of the floor holds seeds.
    pub seeds: u32,
    /// How many vents, lasers and pools there are.
    pub hazards: u32,
    /// Mirrored pairs of enemies, up to 3.
    pub enemy_pairs: u32,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            seed: 1,
            loops: 30,
            seeds: 60,
            hazards: 30,
            enemy_pairs: 1,
        }
    }
}

/// A maze that passes the check, enemies and all. `None` if the rules let no try be won.
pub fn generate(recipe: Recipe, book: &Rulebook) -> Option<District> {
    let mut rng = Rand32::new(recipe.seed);
    let mut searches_left = MAX_SEARCHES;
    for _ in 0..MAX_TRIES {
        let Some(district) = draft(recipe, book, &mut rng) else {
            continue;
        };
        let report = check_maze(&district, book, Conditions::default());
        if report.verdict != Verdict::Pending || report.count(Severity::Error) > 0 {
            continue;
        }
        if check_enemies(report, &Progress::default()).passes() {
            return Some(district);
        }
        searches_left -= 1;
        if searches_left == 0 {
            break;
        }
    }
    None
}

/// A maze with a timer that suits its escape.
fn draft(recipe: Recipe, book: &Rulebook, rng: &mut Rand32) -> Option<District> {
    let sketch = Sketch {
        half: Grid::filled(Tile::Wall),
        rng,
    };
    let mut district = sketch.finish(recipe, book)?;
    district.timer = Timer::MAX;
    let [_, worst] = check_maze(&district, book, Conditions::default()).escape_seconds()?;
    district.timer = Timer::nearest(worst * 2.0 + 4.0);
    Some(district)
}

/// The stored half of a maze in the making. Rooms are at odd coordinates, with walls between them.
struct Sketch<'a> {
    half: Grid<Tile>,
    rng: &'a mut Rand32,
}

impl Sketch<'_> {
    fn finish(mut self, recipe: Recipe, book: &Rulebook) -> Option<District> {
        self.carve();
        self.open_loops(recipe.loops);
        let top = Pos::clamped(CENTRE, 1);
        let bottom = Pos::clamped(CENTRE, SIZE - 2);
        let spawn = Pos::clamped(CENTRE, 11 + 2 * self.rng.rand_range(0..3) as i32);
        for (pos, tile) in [
            (top, Tile::Core),
            (bottom, Tile::Portal),
            (spawn, Tile::Spawn),
        ] {
            self.half[pos] = tile;
        }
        let paths = Level::new(&self.district(), book).paths(&Inventory::default());
        let steps = paths.to(spawn);
        for kind in [EnemyKind::Seeker, EnemyKind::Drone, EnemyKind::Warden]
            .into_iter()
            .take(recipe.enemy_pairs as usize)
        {
            let far = self
                .floor()
                .filter(|pos| !pos.is_central() && (12..UNREACHABLE).contains(&steps[pos]));
            let home = self.pick(far)?;
            self.half[home] = Tile::Enemy(kind);
        }
        for _ in 0..recipe.hazards / 12 {
            let between_rooms = self
                .floor()
                .filter(|pos| (pos.x() + pos.y()) % 2 == 1 && steps[pos] > 3);
            let pos = self.pick(between_rooms)?;
            self.half[pos] =
                [Tile::Vent, Tile::Laser, Tile::Water][self.rng.rand_range(0..3) as usize];
        }
        // Seeds lie in clusters, so that there is a choice of which to go for.
        let bare = self.floor().len() * (100 - recipe.seeds.min(100) as usize) / 100;
        while self.floor().len() > bare {
            let near = paths.to(self.pick(self.floor())?);
            for pos in self.floor().filter(|pos| near[pos] <= 3).iter() {
                self.half[pos] = Tile::Seed;
            }
        }
        let palette =
            Palette::PRESETS[self.rng.rand_range(0..Palette::PRESETS.len() as u32) as usize].1;
        Some(District {
            palette,
            name: format!("Maze {}", recipe.seed),
            ..self.district()
        })
    }

    fn district(&self) -> District {
        District {
            layout: Layout::from_half(|pos| self.half[pos].glyph()),
            ..District::solid("")
        }
    }

    fn floor(&self) -> Cells {
        self.half.find(|tile| tile == Tile::Corridor)
    }

    fn pick(&mut self, tiles: Cells) -> Option<Pos> {
        tiles
            .iter()
            .nth(self.rng.rand_range(0..tiles.len().max(1) as u32) as usize)
    }

    fn rooms() -> Cells {
        Pos::half()
            .filter(|pos| pos.x() % 2 == 1 && pos.y() % 2 == 1)
            .collect()
    }

    /// The closed walls of a room that have another room, or the mirror, behind them.
    fn doors(&self, room: Pos) -> Cells {
        let is_inner = |pos: Pos| pos.x() > 0 && (1..SIZE - 1).contains(&pos.y());
        Cells::of(room)
            .border()
            .filter(|pos| is_inner(pos) && self.half[pos] == Tile::Wall)
    }

    /// A depth-first maze through every room.
    fn carve(&mut self) {
        let mut path = Vec::from_iter(self.pick(Self::rooms()));
        while let Some(&room) = path.last() {
            self.half[room] = Tile::Corridor;
            let beyond = |door: Pos| {
                door.offset(door.x() - room.x(), door.y() - room.y())
                    .filter(|pos| pos.is_stored())
            };
            let fresh = self
                .doors(room)
                .filter(|door| beyond(door).is_some_and(|next| self.half[next] == Tile::Wall));
            match self.pick(fresh) {
                Some(door) => {
                    self.half[door] = Tile::Corridor;
                    path.extend(beyond(door));
                }
                None => {
                    path.pop();
                }
            }
        }
    }

    /// Opens every dead end, and a `share` of the other rooms once more.
    fn open_loops(&mut self, share: u32) {
        for room in Self::rooms().iter() {
            let is_open = |dir: &Dir| {
                room.step(*dir)
                    .is_some_and(|pos| self.half[pos] != Tile::Wall)
            };
            let is_dead_end = Dir::ALL.iter().filter(|dir| is_open(dir)).count() < 2;
            if (is_dead_end || self.rng.rand_range(0..200) < share)
                && let Some(door) = self.pick(self.doors(room))
            {
                self.half[door] = Tile::Corridor;
            }
        }
    }
}
