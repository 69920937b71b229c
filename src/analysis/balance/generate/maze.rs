//! The walls: a looped, mirrored maze in which the portal is a given number of steps from the core.
//!
//! Rooms are at odd coordinates, with doors between them. All the doors start open, and are then shut
//! and opened by lot for as long as that does no harm.

use oorandom::Rand32;

use super::site::Site;
use crate::analysis::balance::lottery::Lottery;
use crate::analysis::balance::suggest::open_squares;
use crate::district::{CELLS, Cells, Grid, Pos, Tile};
use crate::sim::{Distances, UNREACHABLE};

const MAX_CHANGES: usize = 3000;
/// The share of the doors that stay open, in per cent. At 53 there would be no loop.
const OPEN_DOORS: std::ops::Range<u32> = 66..72;
/// What a dead end, an open square or a tile out of reach costs, and a door too many or too few, in
/// steps of the escape.
const FLAW: usize = 40;
const DOOR: usize = 3;
/// The least distance between core and portal, as the crow flies.
const APART: i32 = 8;

/// What a maze should be like.
struct Plan {
    core: Pos,
    portal: Pos,
    steps: u16,
    /// In the stored half.
    doors: Cells,
    open_doors: usize,
}

/// Carves a site, and places the core and the portal about `steps` apart.
pub fn carve(site: &mut Site, steps: u16, rng: &mut Rand32) -> Option<()> {
    let rooms = site.free.filter(is_room);
    let between_rooms = site.free.filter(|pos| (pos.x() + pos.y()) % 2 == 1);
    // What is kept need not follow the grid, so any tile beside it may have to open.
    let doors = (between_rooms | (site.kept.border() & (site.free - rooms))).filter(Pos::is_stored);
    let kept_portal = site.find(Tile::Portal);
    let away_from =
        |other: Option<Pos>| rooms.filter(|pos| other.is_none_or(|it| it.manhattan(pos) >= APART));
    let core = site
        .find(Tile::Core)
        .or_else(|| rng.tile(away_from(kept_portal)))?;
    let portal = kept_portal.or_else(|| rng.tile(away_from(Some(core))))?;
    let plan = Plan {
        core,
        portal,
        steps,
        doors,
        open_doors: (doors & between_rooms).len() * rng.rand_range(OPEN_DOORS) as usize / 100,
    };

    let floor = plan.improve(site.floor() | rooms | between_rooms, rng);
    for pos in (floor & site.free).filter(Pos::is_stored).iter() {
        site.paint_both(pos, Tile::Corridor);
    }
    for (pos, tile) in [(core, Tile::Core), (portal, Tile::Portal)] {
        if site.free.contains(pos) {
            site.paint_one(pos, tile);
        }
    }
    Some(())
}

impl Plan {
    fn improve(&self, mut floor: Cells, rng: &mut Rand32) -> Cells {
        let with_twin = |pos: Pos| Cells::from_iter([pos, pos.twin()]);
        let mut cost = self.cost(floor);
        for _ in 0..MAX_CHANGES {
            let mut changed = floor;
            if rng.happens(70)
                && let Some(door) = rng.tile(self.doors - floor)
            {
                changed |= with_twin(door);
            }
            if rng.happens(90) {
                let spares_a_dead_end = |door: Pos| {
                    let mut sides = door
                        .neighbours()
                        .filter(|&(_, side)| changed.contains(side));
                    sides.all(|(_, side)| exits(side, changed) > 2)
                };
                let open = self.doors & floor;
                let door = rng
                    .tile(open.filter(|door| exits(door, changed) != 2 || spares_a_dead_end(door)));
                changed = changed - door.map_or(Cells::NONE, with_twin);
            }
            let new_cost = self.cost(changed);
            if new_cost <= cost {
                floor = changed;
                cost = new_cost;
            }
            if cost <= DOOR {
                break;
            }
        }
        floor
    }

    fn cost(&self, floor: Cells) -> usize {
        let steps = steps_from(self.core, floor);
        let is_flawed = |&pos: &Pos| steps[pos] == UNREACHABLE || exits(pos, floor) < 2;
        let flaws = floor.iter().filter(is_flawed).count() + open_squares(floor).len();
        let doors = (self.doors & floor).len().abs_diff(self.open_doors);
        FLAW * flaws + DOOR * doors + usize::from(steps[self.portal].abs_diff(self.steps))
    }
}

/// Whether a tile is one that the grid always leaves open.
pub const fn is_room(pos: Pos) -> bool {
    pos.x() % 2 == 1 && pos.y() % 2 == 1
}

/// The number of ways on from a tile.
pub fn exits(pos: Pos, floor: Cells) -> usize {
    pos.neighbours()
        .filter(|&(_, next)| floor.contains(next))
        .count()
}

/// The steps from a tile to every other over some floor.
pub fn steps_from(start: Pos, floor: Cells) -> Distances {
    let mut steps = Grid::filled(UNREACHABLE);
    steps[start] = 0;
    let mut queue = Vec::with_capacity(CELLS);
    queue.push(start);
    let mut head = 0;
    while let Some(&pos) = queue.get(head) {
        head += 1;
        for (_, next) in pos.neighbours() {
            if floor.contains(next) && steps[next] == UNREACHABLE {
                steps[next] = steps[pos] + 1;
                queue.push(next);
            }
        }
    }
    steps
}
