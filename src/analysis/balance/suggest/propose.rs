//! Edits drawn by lot, most often where the bots' runs say that they will matter.

use std::sync::Arc;

use oorandom::Rand32;

use super::{Edit, EditKind};
use crate::analysis::balance::lottery::Lottery;
use crate::analysis::balance::story::Story;
use crate::district::{
    Cell, Cells, Dir, District, EnemyKind, Grid, Legend, Pos, RhythmField, SIZE, Tenths, Tile,
};
use crate::sim::{Inventory, Level, Paths, UNREACHABLE};

/// The share of edits, in per cent, that are made on both sides where they can be. Two enemies are mostly too much.
const BOTH_SIDES: u32 = 70;
const BOTH_SIDES_FOR_ENEMIES: u32 = 20;
/// A wall that saves more steps than this is no likelier to be opened for it.
const LONG_WAY_ROUND: u16 = 24;
const HAZARDS: [Tile; 3] = [Tile::Vent, Tile::Laser, Tile::Water];
const ENEMIES: [Tile; 3] = [
    Tile::Enemy(EnemyKind::Seeker),
    Tile::Enemy(EnemyKind::Drone),
    Tile::Enemy(EnemyKind::Warden),
];

/// An edit on one side, before it is mirrored.
struct Sketch {
    phrase: String,
    cells: Vec<(Pos, Cell)>,
}

/// A source of edits for one district.
pub struct Proposer<'a> {
    level: Arc<Level>,
    legend: &'a Legend,
    cells: Grid<Cell>,
    paths: Arc<Paths>,
    /// The tiles that may change: neither locked nor on the border.
    free: Cells,
    pub heat: Grid<u32>,
}

impl<'a> Proposer<'a> {
    /// A proposer for a district and its level, which prefers the tiles with most [`heat`].
    pub fn new(
        district: &District,
        level: Arc<Level>,
        legend: &'a Legend,
        heat: Grid<u32>,
        locked: Cells,
    ) -> Self {
        let inside = Cells::rectangle(Pos::clamped(1, 1), Pos::clamped(SIZE - 2, SIZE - 2));
        Self {
            cells: district.layout.cells(legend),
            paths: level.paths(&Inventory::default()),
            free: inside - locked,
            heat,
            level,
            legend,
        }
    }

    /// An edit of one kind. `None` if the draw has come to nothing, as it must where there is no such edit.
    pub fn draw(&self, kind: EditKind, rng: &mut Rand32) -> Option<Edit> {
        let sketch = match kind {
            EditKind::OpenWall => self.open_wall(rng)?,
            EditKind::CloseWall => self.close_wall(rng)?,
            EditKind::AddHazard => self.add(HAZARDS, self.hot(self.passages(), rng)?, rng)?,
            EditKind::MoveHazard => self.relocate(
                self.hot(self.find(is_hazard), rng)?,
                rng.tile(self.passages())?,
            ),
            EditKind::RemoveHazard => self.remove(self.hot(self.find(is_hazard), rng)?),
            EditKind::AddEnemy => self.add(ENEMIES, rng.tile(self.floor())?, rng)?,
            EditKind::MoveEnemy => {
                self.relocate(rng.tile(self.find(is_enemy))?, rng.tile(self.floor())?)
            }
            EditKind::RemoveEnemy => self.remove(rng.tile(self.find(is_enemy))?),
            EditKind::TurnBelt => self.turn_belt(rng)?,
            EditKind::ShiftRhythm => self.shift_rhythm(rng)?,
        };
        Some(self.finish(kind, sketch, rng))
    }

    /// Chooses between one side and both.
    fn finish(&self, kind: EditKind, sketch: Sketch, rng: &mut Rand32) -> Edit {
        let Sketch {
            mut phrase,
            mut cells,
        } = sketch;
        let tiles: Cells = cells.iter().map(|&(pos, _)| pos).collect();
        let mirrored = |cell: Cell| Cell {
            glyph: self.legend.mirror(cell.glyph),
            ..cell
        };
        let can_be_mirrored = |pos: Pos| {
            let twin = pos.twin();
            self.free.contains(twin)
                && !tiles.contains(twin)
                && self.cells[twin] == mirrored(self.cells[pos])
        };
        let share = match kind {
            EditKind::AddEnemy | EditKind::MoveEnemy => BOTH_SIDES_FOR_ENEMIES,
            _ => BOTH_SIDES,
        };
        if tiles.iter().all(can_be_mirrored) && rng.happens(share) {
            let twins: Vec<_> = cells
                .iter()
                .map(|&(pos, cell)| (pos.twin(), mirrored(cell)))
                .collect();
            cells.extend(twins);
            phrase += ", on both sides";
        } else if !tiles.iter().all(Pos::is_central) {
            phrase += ", on that side only";
        }
        Edit {
            kind,
            phrase,
            cells,
        }
    }

    fn open_wall(&self, rng: &mut Rand32) -> Option<Sketch> {
        let walls = self.built_in(|tile| tile == Tile::Wall);
        let pos = rng.weighted(walls.iter(), |&wall| {
            self.worth_of_opening(wall).unwrap_or(0)
        })?;
        Some(paint(
            pos,
            Tile::Corridor,
            format!("open the wall at {pos}"),
        ))
    }

    /// `None` unless a wall parts two tiles that are joined already, so that no gate or secret is bypassed.
    fn worth_of_opening(&self, wall: Pos) -> Option<u32> {
        let [a, b] = self.ends(wall)?;
        let is_ferried = |pos| self.level.tiles[pos].is_track();
        let way_round = self.paths.steps(b, a);
        let is_joined = way_round != UNREACHABLE && !is_ferried(a) && !is_ferried(b);
        is_joined
            .then(|| (self.heat[a] + self.heat[b]) * u32::from(way_round.min(LONG_WAY_ROUND)) / 8)
    }

    fn close_wall(&self, rng: &mut Rand32) -> Option<Sketch> {
        let is_junction = |pos| self.exits(pos).count() > 2;
        let links = self.floor().filter(|pos| {
            self.ends(pos)
                .is_some_and(|ends| ends.into_iter().all(is_junction))
        });
        let pos = self.hot(links, rng)?;
        Some(paint(pos, Tile::Wall, format!("wall up {pos}")))
    }

    /// Adds one of some kinds: one that the district has already, if it has any.
    fn add(&self, kinds: [Tile; 3], pos: Pos, rng: &mut Rand32) -> Option<Sketch> {
        let present = kinds
            .into_iter()
            .filter(|&kind| !self.level.find(kind).is_empty());
        let tile = rng.one_of(present).or_else(|| rng.one_of(kinds))?;
        let article = if tile == Tile::Water { "" } else { "a " };
        Some(paint(
            pos,
            tile,
            format!("add {article}{} at {pos}", noun(tile)),
        ))
    }

    fn relocate(&self, from: Pos, to: Pos) -> Sketch {
        let mut sketch = self.remove(from);
        sketch.phrase = format!(
            "move the {} at {from} to {to}",
            noun(self.level.tiles[from])
        );
        sketch.cells.push((to, self.cells[from]));
        sketch
    }

    fn remove(&self, pos: Pos) -> Sketch {
        let phrase = format!("remove the {} at {pos}", noun(self.level.tiles[pos]));
        paint(pos, Tile::Corridor, phrase)
    }

    fn turn_belt(&self, rng: &mut Rand32) -> Option<Sketch> {
        let pos = self.hot(self.built_in(|tile| matches!(tile, Tile::Conveyor(_))), rng)?;
        let others = self
            .exits(pos)
            .filter(|&(dir, _)| Tile::Conveyor(dir) != self.level.tiles[pos]);
        let (dir, _) = rng.one_of(others)?;
        let way = match dir {
            Dir::Up => "up",
            Dir::Right => "right",
            Dir::Down => "down",
            Dir::Left => "left",
        };
        Some(paint(
            pos,
            Tile::Conveyor(dir),
            format!("turn the belt at {pos} to run {way}"),
        ))
    }

    fn shift_rhythm(&self, rng: &mut Rand32) -> Option<Sketch> {
        let pos = self.hot(self.find(Tile::takes_rhythm), rng)?;
        let pulse = self.level.pulse(pos)?;
        let sooner = pulse.period() * rng.rand_range(1..6) as u16 / 6;
        let offset = (pulse.offset.steps() + sooner) % pulse.period();
        if sooner == 0 || offset > Tenths::MAX.steps() {
            return None;
        }
        let mut cell = self.cells[pos];
        cell.rhythm = cell
            .rhythm
            .with(RhythmField::Offset, Some(Tenths::from_steps(offset)));
        let name = noun(self.level.tiles[pos]);
        Some(Sketch {
            phrase: format!(
                "fire the {name} at {pos} {:.1} s sooner",
                f64::from(sooner) / 10.0
            ),
            cells: vec![(pos, cell)],
        })
    }

    fn hot(&self, tiles: Cells, rng: &mut Rand32) -> Option<Pos> {
        rng.weighted(tiles.iter(), |&pos| self.heat[pos])
    }

    fn find(&self, wanted: impl Fn(Tile) -> bool) -> Cells {
        self.free.filter(|pos| wanted(self.level.tiles[pos]))
    }

    /// The same without the team's own tiles, whose look no edit could restore.
    fn built_in(&self, wanted: impl Fn(Tile) -> bool) -> Cells {
        self.find(wanted)
            .filter(|pos| Tile::from_glyph(self.cells[pos].glyph).is_some())
    }

    /// The tiles that something can be put on.
    fn floor(&self) -> Cells {
        self.built_in(|tile| matches!(tile, Tile::Corridor | Tile::Seed)) - self.level.hidden()
    }

    /// The floor that lies in a straight corridor.
    fn passages(&self) -> Cells {
        self.floor().filter(|pos| self.ends(pos).is_some())
    }

    fn exits(&self, pos: Pos) -> impl Iterator<Item = (Dir, Pos)> {
        pos.neighbours()
            .filter(|&(_, next)| self.level.tiles[next] != Tile::Wall)
    }

    /// The two tiles between which one lies, if it has walls on its other sides.
    fn ends(&self, pos: Pos) -> Option<[Pos; 2]> {
        let mut exits = self.exits(pos);
        let (way, a) = exits.next()?;
        let (other_way, b) = exits.next()?;
        (other_way == way.opposite() && exits.next().is_none()).then_some([a, b])
    }
}

fn paint(pos: Pos, tile: Tile, phrase: String) -> Sketch {
    Sketch {
        phrase,
        cells: vec![(pos, tile.glyph().into())],
    }
}

const fn is_hazard(tile: Tile) -> bool {
    tile.can_kill() || matches!(tile, Tile::Water)
}

const fn is_enemy(tile: Tile) -> bool {
    matches!(tile, Tile::Enemy(_))
}

/// A tile's name in the middle of a sentence.
fn noun(tile: Tile) -> String {
    match tile {
        Tile::Enemy(_) => tile.info().name.to_owned(),
        Tile::Crystal(_) => "crystal".to_owned(),
        _ => tile.info().name.to_lowercase(),
    }
}

/// How much happens on each tile: passing counts for a little, escaping for more, dying for most.
pub fn heat(stories: &[Story]) -> Grid<u32> {
    let mut heat = Grid::filled(1);
    let mut warm = |tiles: Cells, by| {
        for pos in tiles.iter() {
            heat[pos] += by;
        }
    };
    for story in stories {
        warm(story.visited, 1);
        for escape in &story.escapes {
            warm(escape.trail.iter().copied().collect(), 3);
        }
        for blow in &story.blows {
            let place = Cells::of(blow.death.at);
            warm(place, 30);
            warm(place.border(), 15);
        }
    }
    heat
}
