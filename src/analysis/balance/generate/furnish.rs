//! The spawn, the mechanics and the seeds, each put where it will matter.

use oorandom::Rand32;

use super::maze::{exits, is_room, steps_from};
use super::mechanic::Mechanic;
use super::site::Site;
use crate::analysis::balance::lottery::Lottery;
use crate::district::{CENTRE, Cells, CrystalGroup, Dir, Metal, Pos, Tile};
use crate::sim::{Distances, UNREACHABLE};

/// The least steps from the spawn to the core or the portal, to an enemy, and to a hazard.
const SPAWN_TO_GOAL: u16 = 8;
const SPAWN_TO_ENEMY: u16 = 12;
const SPAWN_TO_HAZARD: u16 = 4;
/// The most steps from a gate to what it guards, and the most gates of a metal.
const VAULT_DEPTH: u16 = 9;
const MAX_GATES: usize = 3;
/// The steps of the escape that a cracked wall may save.
pub const SHORT_CUT: std::ops::RangeInclusive<u16> = 6..=14;
/// The share of the corridor that is left without seeds, in per cent.
const BARE: std::ops::Range<u32> = 35..55;

/// How hard a draft is meant to be, from 0 up. It sets the number of enemies and hazards.
pub type Pressure = u32;

/// A carved site that is being filled.
struct Furnisher<'a, 'b> {
    site: &'b mut Site<'a>,
    rng: &'b mut Rand32,
    core: Pos,
    portal: Pos,
    from_spawn: Distances,
    /// A shortest way from the core to the portal.
    escape: Vec<Pos>,
    /// The tiles behind gates or in secret rooms, on both sides, which no new way may lead into.
    sealed: Cells,
    /// The tiles that give a mechanic its purpose, which later edits must leave alone.
    essential: Cells,
}

/// Fills a carved site, and returns the tiles that must stay as they are. `None` if something has no place.
pub fn furnish(
    site: &mut Site,
    mechanics: &[Mechanic],
    pressure: Pressure,
    rng: &mut Rand32,
) -> Option<Cells> {
    let mut furnisher = Furnisher::new(site, rng)?;
    for &mechanic in mechanics {
        furnisher.place(mechanic, pressure)?;
    }
    furnisher.sow();
    Some(furnisher.essential)
}

impl<'a, 'b> Furnisher<'a, 'b> {
    fn new(site: &'b mut Site<'a>, rng: &'b mut Rand32) -> Option<Self> {
        let core = site.find(Tile::Core)?;
        let portal = site.find(Tile::Portal)?;
        let floor = site.floor();
        let from_core = steps_from(core, floor);
        let to_portal = steps_from(portal, floor);
        if site.find(Tile::Spawn).is_none() {
            let is_clear =
                |pos| (SPAWN_TO_GOAL..UNREACHABLE).contains(&from_core[pos].min(to_portal[pos]));
            let places = site
                .bare()
                .filter(|pos| (is_room(pos) || pos.is_central()) && is_clear(pos));
            site.paint_one(rng.tile(places)?, Tile::Spawn);
        }
        let onward = |&pos: &Pos| {
            let mut next = pos.neighbours().map(|(_, next)| next);
            next.find(|&next| to_portal[next] < to_portal[pos])
        };
        Some(Self {
            from_spawn: steps_from(site.find(Tile::Spawn)?, floor),
            escape: std::iter::successors(Some(core), onward).collect(),
            sealed: Cells::NONE,
            essential: Cells::NONE,
            site,
            rng,
            core,
            portal,
        })
    }

    fn place(&mut self, mechanic: Mechanic, pressure: Pressure) -> Option<()> {
        match mechanic.tile() {
            Tile::Key(metal) => self.lock_up(metal),
            Tile::Secret => self.hide_a_room(),
            Tile::Platform => self.lay_a_track(),
            Tile::Pad(_) => self.place_pads(),
            Tile::Cracked => self.crack_a_wall(),
            Tile::Conveyor(_) => self.place_a_belt(),
            reward @ (Tile::Scrap | Tile::Data) => self.place_a_reward(reward),
            enemy @ Tile::Enemy(_) => self.place_enemies(enemy, pressure),
            hazard => self.place_hazards(hazard, pressure),
        }
    }

    /// Puts the core or the portal behind gates, and their key far from the spawn.
    fn lock_up(&mut self, metal: Metal) -> Option<()> {
        let unguarded = [self.core, self.portal]
            .into_iter()
            .filter(|&it| !self.sealed.contains(it));
        let goal = self.rng.one_of(unguarded)?;
        let spawn = self.site.find(Tile::Spawn)?;
        let floor = self.site.floor();
        let steps = steps_from(goal, floor);
        let within = |depth| floor.filter(|pos| steps[pos] <= depth);
        let ring = |depth| floor.filter(|pos| steps[pos] == depth);
        let leaves_the_rest_joined = |depth| {
            let rest = floor.filter(|pos| steps[pos] != UNREACHABLE) - within(depth);
            rest.contains(spawn) && Cells::flood(spawn, |pos| rest.contains(pos)) == rest
        };
        let is_sound = |&depth: &u16| {
            let gates = ring(depth);
            gates.len() <= MAX_GATES
                && (gates - self.site.bare()).is_empty()
                && leaves_the_rest_joined(depth)
        };
        let depth = (1..=VAULT_DEPTH)
            .filter(is_sound)
            .min_by_key(|&depth| ring(depth).len())?;
        for gate in ring(depth).iter() {
            self.site.paint_one(gate, Tile::Gate(metal));
        }
        self.sealed |= mirrored(within(depth));
        if self.site.find(Tile::Key(metal)).is_none() {
            let far = self.far_from_spawn(self.open_ground().filter(is_room))?;
            self.site.paint_one(far, Tile::Key(metal));
        }
        Some(())
    }

    /// Seals a stretch of a side corridor with cracked walls, and puts a reward in it.
    fn hide_a_room(&mut self) -> Option<()> {
        let floor = self.site.floor();
        let aside = self.open_ground() - mirrored(self.escape.iter().copied().collect());
        let corridors = aside.filter(|pos| exits(pos, floor) == 2 && pos.x() < CENTRE);
        let rooms = corridors
            .filter(|pos| !is_room(pos))
            .iter()
            .filter_map(|door| {
                let room = Cells::of(door) | (Cells::of(door).border() & floor);
                ((room | (room.border() & floor)) - corridors)
                    .is_empty()
                    .then_some((door, room))
            });
        let (door, room) = self.rng.one_of(rooms)?;
        for pos in room.iter() {
            self.paint_essential(
                pos,
                if pos == door {
                    Tile::Secret
                } else {
                    Tile::Data
                },
            );
        }
        for pos in (room.border() & floor).iter() {
            self.paint_essential(pos, Tile::Cracked);
        }
        self.sealed |= mirrored(room | room.border());
        Some(())
    }

    /// Turns three tiles of the escape into a platform's track.
    fn lay_a_track(&mut self) -> Option<()> {
        let passages = self.passages();
        let is_straight = |line: &&[Pos]| {
            line.iter()
                .all(|&pos| passages.contains(pos) && (pos.x() - CENTRE).abs() > 1)
        };
        let line = self
            .rng
            .one_of(self.escape.windows(3).filter(is_straight))?
            .to_vec();
        for (index, pos) in line.into_iter().enumerate() {
            self.paint_essential(
                pos,
                if index == 0 {
                    Tile::Platform
                } else {
                    Tile::Chasm
                },
            );
        }
        Some(())
    }

    /// Joins the two sides by a pair of pads, where the walk between them is long.
    fn place_pads(&mut self) -> Option<()> {
        let pad = Tile::pads().find(|&pad| self.site.find(pad).is_none())?;
        let floor = self.site.floor();
        let rooms = self
            .open_ground()
            .filter(|pos| is_room(pos) && pos.is_stored());
        let walk = |&pos: &Pos| u32::from(steps_from(pos, floor)[pos.twin()]).min(40).pow(2);
        let pos = self.rng.weighted(rooms.iter(), walk)?;
        self.paint_essential(pos, pad);
        Some(())
    }

    /// Cracks a wall that cuts the escape short.
    fn crack_a_wall(&mut self) -> Option<()> {
        let floor = self.site.floor();
        let from_core = steps_from(self.core, floor);
        let to_portal = steps_from(self.portal, floor);
        let ground = self.open_ground();
        let is_short_cut = |wall: Pos| {
            let sides = Cells::of(wall).border() & floor;
            let nearest = |steps: &Distances| {
                sides
                    .iter()
                    .map(|pos| steps[pos])
                    .min()
                    .unwrap_or(UNREACHABLE)
            };
            let through = nearest(&from_core)
                .saturating_add(nearest(&to_portal))
                .saturating_add(2);
            (sides - ground).is_empty()
                && SHORT_CUT.contains(&to_portal[self.core].saturating_sub(through))
        };
        let doors = (self.site.free - floor).filter(|pos| (pos.x() + pos.y()) % 2 == 1);
        let wall = self.rng.tile(doors.filter(is_short_cut))?;
        self.paint_essential(wall, Tile::Cracked);
        Some(())
    }

    /// Makes a step of the escape one-way.
    fn place_a_belt(&mut self) -> Option<()> {
        let passages = self.passages();
        let steps = self
            .escape
            .windows(2)
            .filter(|step| passages.contains(step[0]) && !step[0].is_central());
        let step = self.rng.one_of(steps)?;
        let pos = step[0];
        let dir = Dir::ALL
            .into_iter()
            .find(|&dir| pos.step(dir) == Some(step[1]))?;
        self.paint_essential(pos, Tile::Conveyor(dir));
        Some(())
    }

    /// Puts the first of a hazard on the escape, and any others anywhere.
    fn place_hazards(&mut self, hazard: Tile, pressure: Pressure) -> Option<()> {
        let on_escape = self.passages() & self.escape.iter().copied().collect();
        let first = self.rng.tile(on_escape)?;
        self.paint_essential(first, hazard);
        let other = match hazard {
            Tile::Crystal(_) => Tile::Crystal(CrystalGroup::B),
            _ => hazard,
        };
        for _ in 0..=pressure / 2 {
            if let Some(pos) = self.rng.tile(self.passages()) {
                self.site.paint_both(pos, other);
            }
        }
        Some(())
    }

    fn place_a_reward(&mut self, reward: Tile) -> Option<()> {
        let pos =
            self.far_from_spawn(self.open_ground() - self.escape.iter().copied().collect())?;
        self.paint_essential(pos, reward);
        Some(())
    }

    /// Places one enemy under the least pressure, and another for every two steps up.
    fn place_enemies(&mut self, enemy: Tile, pressure: Pressure) -> Option<()> {
        let mut left = 1 + pressure.div_ceil(2);
        while left > 0 {
            let homes = self
                .open_ground()
                .filter(|pos| !pos.is_central() && self.is_clear_of_spawn(pos, SPAWN_TO_ENEMY));
            let home = self.rng.tile(homes)?;
            if left == 1 {
                self.site.paint_one(home, enemy);
            } else {
                self.site.paint_both(home, enemy);
            }
            left = left.saturating_sub(2);
        }
        Some(())
    }

    /// Sows the seeds in clusters, so that there is a choice of which to go for.
    fn sow(&mut self) {
        let floor = self.site.floor();
        let reached = self
            .site
            .bare()
            .filter(|pos| self.is_clear_of_spawn(pos, 0));
        let mut unsown = reached - self.sealed;
        let bare = unsown.len() * self.rng.rand_range(BARE) as usize / 100;
        while unsown.len() > bare
            && let Some(centre) = self.rng.tile(unsown)
        {
            let steps = steps_from(centre, floor);
            let cluster = unsown.filter(|pos| steps[pos] <= 3);
            for pos in cluster.iter() {
                self.site.paint_both(pos, Tile::Seed);
            }
            unsown = unsown - mirrored(cluster);
        }
    }

    /// Paints a tile and its twin, for good.
    fn paint_essential(&mut self, pos: Pos, tile: Tile) {
        self.site.paint_both(pos, tile);
        self.essential |= mirrored(Cells::of(pos));
    }

    fn far_from_spawn(&mut self, tiles: Cells) -> Option<Pos> {
        let reached = tiles.filter(|pos| self.from_spawn[pos] != UNREACHABLE);
        self.rng.weighted(reached.iter(), |&pos| {
            u32::from(self.from_spawn[pos]).pow(2)
        })
    }

    /// Whether a tile and its twin can both be reached, and neither in fewer than some steps.
    fn is_clear_of_spawn(&self, pos: Pos, steps: u16) -> bool {
        [pos, pos.twin()]
            .into_iter()
            .all(|pos| (steps..UNREACHABLE).contains(&self.from_spawn[pos]))
    }

    /// The bare tiles whose twins are bare too, outside what is sealed.
    fn open_ground(&self) -> Cells {
        let bare = self.site.bare();
        bare.filter(|pos| bare.contains(pos.twin())) - self.sealed
    }

    /// The open ground that lies in a straight corridor, with nothing but plain floor at either end.
    fn passages(&self) -> Cells {
        let ground = self.open_ground();
        let floor = self.site.floor();
        let is_between = |pos: Pos, dir: Dir| {
            [dir, dir.opposite()]
                .into_iter()
                .all(|dir| pos.step(dir).is_some_and(|it| ground.contains(it)))
        };
        ground.filter(|pos| {
            let is_straight =
                exits(pos, floor) == 2 && (is_between(pos, Dir::Up) || is_between(pos, Dir::Left));
            is_straight && self.is_clear_of_spawn(pos, SPAWN_TO_HAZARD)
        })
    }
}

/// Some tiles with their twins.
fn mirrored(tiles: Cells) -> Cells {
    tiles | tiles.iter().map(Pos::twin).collect()
}
