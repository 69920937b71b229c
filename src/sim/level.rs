//! A district made ready to run: mirrored, with its pads paired and its clocks set.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::paths::PathCache;
use super::{Cycle, Tick, Track, beats, timer_ticks};
use crate::district::{
    Capacity, Cells, CrystalGroup, District, EnemyKind, Grid, HazardTimes, Pos, Pulse, Rhythm,
    Rulebook, Rules, Speed, Tile, Timer, Timing,
};

/// A district as the game runs it. A draft makes a level too: a lone pad does nothing, and a broken
/// track is plain chasm.
#[derive(Debug)]
pub struct Level {
    pub tiles: Grid<Tile>,
    pub rules: Rules,
    pub timer: Timer,
    pub enemy_speed: Speed,
    pub hazards: HazardTimes,
    /// Every vent and laser that keeps its own time, on both sides.
    pub rhythms: BTreeMap<Pos, Rhythm>,
    pub spawn: Option<Pos>,
    pub core: Option<Pos>,
    pub portal: Option<Pos>,
    pub seeds: Cells,
    pub tracks: Vec<Track>,
    /// Every secret room, even one that holds the spawn.
    pub rooms: Vec<Cells>,
    pads: [Option<[Pos; 2]>; 9],
    /// When each vent, laser and crystal lets Pip be. Other tiles hold nothing of use.
    cycles: Box<Grid<Cycle>>,
    pub(super) paths: Arc<PathCache>,
}

impl Level {
    /// The level that a district makes under a project's rules.
    pub fn new(district: &District, book: &Rulebook) -> Self {
        let tiles = district.layout.tiles(&book.legend);
        let layout = &district.layout;
        let rhythms = (layout.rhythms.keys())
            .flat_map(|&pos| [pos, pos.twin()])
            .map(|pos| (pos, layout.rhythm(pos, &book.legend)))
            .filter(|&(_, rhythm)| rhythm != Rhythm::NONE)
            .collect();
        Self::from_tiles(
            tiles,
            rhythms,
            book.rules,
            district.hazards,
            district.timer,
            district.enemy_speed,
        )
    }

    /// The same settings on other tiles. A tile that changes loses its rhythm.
    pub fn with_tiles(&self, tiles: Grid<Tile>) -> Self {
        let mut rhythms = self.rhythms.clone();
        rhythms.retain(|&pos, _| tiles[pos] == self.tiles[pos]);
        Self::from_tiles(
            tiles,
            rhythms,
            self.rules,
            self.hazards,
            self.timer,
            self.enemy_speed,
        )
    }

    /// The same tiles at another difficulty.
    pub fn with_difficulty(&self, timer: Timer, enemy_speed: Speed) -> Self {
        Self::from_tiles(
            self.tiles.clone(),
            self.rhythms.clone(),
            self.rules,
            self.hazards,
            timer,
            enemy_speed,
        )
    }

    /// A level from its parts. `rhythms` has both sides.
    pub fn from_tiles(
        tiles: Grid<Tile>,
        rhythms: BTreeMap<Pos, Rhythm>,
        rules: Rules,
        hazards: HazardTimes,
        timer: Timer,
        enemy_speed: Speed,
    ) -> Self {
        use Timing::*;
        let time = |timing| beats(hazards.effective(timing, &rules));
        let shift = time(CrystalShift);
        // Crystal A is solid first.
        let mut cycles = Box::new(Grid::filled(Cycle::new(2 * shift, shift, shift)));
        for (pos, tile) in tiles.iter() {
            if let Some(pulse) = hazards.pulse(tile, &rules) {
                let own = rhythms.get(&pos).copied().unwrap_or_default();
                cycles[pos] = Cycle::between_pulses(own.over(pulse));
            } else if tile == Tile::Crystal(CrystalGroup::B) {
                cycles[pos] = Cycle::new(2 * shift, 0, shift);
            }
        }
        let landmarks =
            tiles.find(|tile| tile.is_singleton() || tile.is_pad() || tile == Tile::Secret);
        let find = |wanted| landmarks.filter(|pos| tiles[pos] == wanted);

        let pads = std::array::from_fn(|index| {
            let pads = find(Tile::Pad(index as u8 + 1));
            (pads.len() == 2).then_some([pads.first()?, pads.iter().last()?])
        });
        let tracks = Track::candidates(&tiles)
            .filter_map(|group| {
                Track::new(group, &tiles, time(PlatformDock), time(PlatformPerTile))
            })
            .collect();
        let mut rooms: Vec<Cells> = Vec::new();
        for marker in find(Tile::Secret).iter() {
            if !rooms.iter().any(|room| room.contains(marker)) {
                rooms.push(Cells::flood(marker, |pos| !tiles[pos].bounds_a_room()));
            }
        }
        Self {
            spawn: find(Tile::Spawn).first(),
            core: find(Tile::Core).first(),
            portal: find(Tile::Portal).first(),
            seeds: tiles.find(|tile| tile == Tile::Seed),
            cycles,
            rhythms,
            paths: Arc::default(),
            tiles,
            rules,
            timer,
            enemy_speed,
            hazards,
            tracks,
            rooms,
            pads,
        }
    }

    /// Every place where a tile stands.
    pub fn find(&self, wanted: Tile) -> Cells {
        self.tiles.find(|tile| tile == wanted)
    }

    /// Where each enemy starts, in the order of their release.
    pub fn enemy_spawns(&self) -> impl Iterator<Item = (Pos, EnemyKind)> + '_ {
        self.tiles.iter().filter_map(|(pos, tile)| match tile {
            Tile::Enemy(kind) => Some((pos, kind)),
            _ => None,
        })
    }

    /// How many seeds Pip needs to take the core.
    pub fn seeds_required(&self, capacity: Capacity) -> usize {
        self.rules.seeds_required(self.seeds.len(), capacity)
    }

    /// The extraction timer, in ticks.
    pub const fn timer_ticks(&self) -> Tick {
        timer_ticks(self.timer)
    }

    /// The secret rooms that are hidden when a run starts.
    pub fn hidden(&self) -> Cells {
        let holds_spawn = |room: &Cells| self.spawn.is_some_and(|spawn| room.contains(spawn));
        self.rooms
            .iter()
            .filter(|room| !holds_spawn(room))
            .fold(Cells::NONE, |all, &room| all | room)
    }

    /// The two ends of each pad that has a partner.
    pub fn pad_pairs(&self) -> impl Iterator<Item = [Pos; 2]> + '_ {
        self.pads.iter().flatten().copied()
    }

    /// Where Pip stands after arriving on a tile: the partner of a pad, otherwise the tile.
    pub fn landing(&self, pos: Pos) -> Pos {
        let Tile::Pad(number) = self.tiles[pos] else {
            return pos;
        };
        self.pads[usize::from(number - 1)].map_or(pos, |[a, b]| if pos == a { b } else { a })
    }

    /// The well-formed track that a tile belongs to.
    pub fn track(&self, pos: Pos) -> Option<&Track> {
        if !self.tiles[pos].is_track() {
            return None;
        }
        self.tracks.iter().find(|track| track.tiles.contains(pos))
    }

    /// When Pip can be on a tile that runs on the clock: a vent or laser is off, a crystal is
    /// open, a platform is resting. `None` for every other tile.
    #[inline]
    pub fn cycle(&self, pos: Pos) -> Option<Cycle> {
        match self.tiles[pos] {
            Tile::Vent | Tile::Laser | Tile::Crystal(_) => Some(self.cycles[pos]),
            Tile::Chasm | Tile::Platform => self.track(pos)?.rest(pos),
            _ => None,
        }
    }

    /// Whether being on a tile costs Pip a life.
    pub fn is_deadly(&self, pos: Pos, time: Tick) -> bool {
        self.tiles[pos].can_kill() && !self.cycles[pos].is_open(time)
    }

    /// The times that a vent or a laser runs by; `None` for any other tile.
    pub fn pulse(&self, pos: Pos) -> Option<Pulse> {
        let own = self.rhythms.get(&pos).copied().unwrap_or_default();
        Some(own.over(self.hazards.pulse(self.tiles[pos], &self.rules)?))
    }

    /// Whether two levels play alike.
    pub fn same_as(&self, other: &Self) -> bool {
        self.tiles == other.tiles
            && self.rhythms == other.rhythms
            && self.rules == other.rules
            && self.hazards == other.hazards
            && self.timer == other.timer
            && self.enemy_speed == other.enemy_speed
    }
}
