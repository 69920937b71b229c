//! The built-in tiles and the one table that describes them.

use super::{Dir, Glyph};

/// A kind of enemy, which decides how it hunts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum EnemyKind {
    Seeker,
    Drone,
    Warden,
}

/// What matches a key to its gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Metal {
    Gold,
    Silver,
}

impl Metal {
    /// Both metals.
    pub const ALL: [Self; 2] = [Self::Gold, Self::Silver];
}

/// One of the two sets of crystals, which are solid in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum CrystalGroup {
    A,
    B,
}

/// What a place does in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Tile {
    Wall,
    Corridor,
    Seed,
    Scrap,
    Data,
    Spawn,
    Core,
    Portal,
    Enemy(EnemyKind),
    Vent,
    Laser,
    Conveyor(Dir),
    Water,
    Chasm,
    Platform,
    Cracked,
    Crystal(CrystalGroup),
    Key(Metal),
    Gate(Metal),
    /// Numbered 1 to 9.
    Pad(u8),
    Secret,
}

/// A heading of the tile palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Maze,
    Goals,
    Enemies,
    Hazards,
    Movers,
    Locks,
}

impl Group {
    /// Every heading, in palette order.
    pub const ALL: [Self; 6] = [
        Self::Maze,
        Self::Goals,
        Self::Enemies,
        Self::Hazards,
        Self::Movers,
        Self::Locks,
    ];
}

/// A row of the tile table.
#[derive(Clone, Copy, Debug)]
pub struct TileInfo {
    pub tile: Tile,
    pub glyph: char,
    pub name: &'static str,
    pub group: Group,
    pub rule: &'static str,
}

const fn row(
    tile: Tile,
    glyph: char,
    name: &'static str,
    group: Group,
    rule: &'static str,
) -> TileInfo {
    TileInfo {
        tile,
        glyph,
        name,
        group,
        rule,
    }
}

const CONVEYOR: &str =
    "Pushes Pip its way on arrival. He may steer only while that step is refused.";
const CRYSTAL: &str =
    "One group is solid while the other is open. Being inside a solid one costs a life.";
const KEY: &str = "Opens every gate of its metal, and is never used up.";
const GATE: &str = "Blocks until Pip holds its key.";

/// Every built-in tile, in palette order. One row stands for all nine pads.
#[rustfmt::skip]
pub const TILES: [TileInfo; 29] = {
    use {CrystalGroup::*, EnemyKind::*, Group::*, Metal::*, Tile::*};
    [
        row(Wall, '#', "Wall", Maze, "Blocks."),
        row(Corridor, '.', "Corridor", Maze, "Open floor."),
        row(Cracked, '%', "Cracked", Maze, "A wall that Pip breaks by pushing. It stays open."),
        row(Secret, '?', "Secret", Maze, "Hides its room in play until Pip enters. Seal the room with walls or gates."),
        row(Spawn, 'P', "Spawn", Goals, "Where Pip starts, and returns after losing a life."),
        row(Core, 'C', "Pulse Core", Goals, "Taken on arrival once Pip has the required seeds. Starts the timer."),
        row(Portal, 'X', "Portal", Goals, "Arriving with the core wins."),
        row(Seed, 'o', "Seed", Goals, "Counts toward the requirement."),
        row(Scrap, '$', "Scrap", Goals, "An optional pickup, for score."),
        row(Data, 'd', "Data", Goals, "An optional pickup, for score."),
        row(Enemy(Seeker), 'S', "Seeker", Enemies, "Follows Pip's trail."),
        row(Enemy(Drone), 'D', "Drone", Enemies, "Swarm Drones make a pincer: one behind Pip, one ahead."),
        row(Enemy(Warden), 'W', "Warden", Enemies, "Patrols near its spawn, and chases only while Pip is near."),
        row(Vent, 'h', "Heat vent", Hazards, "Costs a life while on, and glows before it fires. Enemies ignore it."),
        row(Laser, '=', "Laser", Hazards, "Costs a life while on. Enemies wait for it."),
        row(Crystal(A), 'A', "Crystal A", Hazards, CRYSTAL),
        row(Crystal(B), 'B', "Crystal B", Hazards, CRYSTAL),
        row(Water, '~', "Water", Hazards, "Half speed, for enemies too."),
        row(Chasm, '_', "Chasm", Hazards, "Blocks, except on a platform."),
        row(Conveyor(Dir::Left), '<', "Belt left", Movers, CONVEYOR),
        row(Conveyor(Dir::Right), '>', "Belt right", Movers, CONVEYOR),
        row(Conveyor(Dir::Up), '^', "Belt up", Movers, CONVEYOR),
        row(Conveyor(Dir::Down), 'v', "Belt down", Movers, CONVEYOR),
        row(Platform, 'm', "Platform", Movers, "Ferries Pip along a straight track of chasm. Drag to lay the track."),
        row(Pad(1), '1', "Pad", Movers, "Moves Pip to the pad with the same number. Each click takes the next free one."),
        row(Key(Gold), 'k', "Gold key", Locks, KEY),
        row(Gate(Gold), 'K', "Gold gate", Locks, GATE),
        row(Key(Silver), 'j', "Silver key", Locks, KEY),
        row(Gate(Silver), 'J', "Silver gate", Locks, GATE),
    ]
};

impl Tile {
    /// The tiles of which a district has exactly one.
    pub const SINGLETONS: [Self; 3] = [Self::Spawn, Self::Core, Self::Portal];

    /// The nine pads.
    pub fn pads() -> impl Iterator<Item = Self> + Clone {
        (1..=9).map(Self::Pad)
    }

    /// Every built-in tile, all nine pads included.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TILES
            .iter()
            .map(|info| info.tile)
            .chain(Self::pads().skip(1))
    }

    /// The built-in tile that a glyph stands for.
    pub fn from_glyph(glyph: Glyph) -> Option<Self> {
        const BY_ASCII: [Option<Tile>; 128] = {
            let mut table = [None; 128];
            let mut index = 0;
            while index < TILES.len() {
                table[TILES[index].glyph as usize] = Some(TILES[index].tile);
                index += 1;
            }
            table
        };
        match glyph.0 {
            digit @ '1'..='9' => Some(Self::Pad(digit as u8 - b'0')),
            other => *BY_ASCII.get(other as usize)?,
        }
    }

    /// Its row of the tile table.
    pub fn info(self) -> &'static TileInfo {
        let listed = if self.is_pad() { Self::Pad(1) } else { self };
        TILES
            .iter()
            .find(|info| info.tile == listed)
            .expect("the table lists every tile")
    }

    /// The character that stands for it.
    pub fn glyph(self) -> Glyph {
        // A table of its own, so that the phone's page need not carry every tile's description.
        const GLYPHS: [(Tile, u8); TILES.len()] = {
            let mut table = [(Tile::Wall, 0); TILES.len()];
            let mut index = 0;
            while index < TILES.len() {
                table[index] = (TILES[index].tile, TILES[index].glyph as u8);
                index += 1;
            }
            table
        };
        let ascii = match self {
            Self::Pad(number) => b'0' + number,
            _ => {
                GLYPHS
                    .iter()
                    .find(|it| it.0 == self)
                    .expect("the table lists every tile")
                    .1
            }
        };
        Glyph(ascii.into())
    }

    /// The tile in its mirror image.
    pub const fn mirrored(self) -> Self {
        match self {
            Self::Conveyor(dir) if dir.is_horizontal() => Self::Conveyor(dir.opposite()),
            _ => self,
        }
    }

    /// Whether a district has exactly one of it.
    pub const fn is_singleton(self) -> bool {
        matches!(self, Self::Spawn | Self::Core | Self::Portal)
    }

    /// Whether it is a pad, of any number.
    pub const fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }

    /// Whether it is scrap or data, which only add to the score.
    pub const fn is_treasure(self) -> bool {
        matches!(self, Self::Scrap | Self::Data)
    }

    /// Whether Pip takes it by arriving.
    pub const fn is_pickup(self) -> bool {
        matches!(self, Self::Seed | Self::Scrap | Self::Data | Self::Key(_))
    }

    /// Whether it is a vent or a laser, which can keep its own time.
    pub const fn takes_rhythm(self) -> bool {
        matches!(self, Self::Vent | Self::Laser)
    }

    /// Whether being on it at the wrong time costs a life.
    pub const fn can_kill(self) -> bool {
        matches!(self, Self::Vent | Self::Laser | Self::Crystal(_))
    }

    /// Whether it can be part of a platform's track.
    pub const fn is_track(self) -> bool {
        matches!(self, Self::Chasm | Self::Platform)
    }

    /// Whether a secret room ends at it, as at any wall or gate.
    pub const fn bounds_a_room(self) -> bool {
        matches!(
            self,
            Self::Wall | Self::Cracked | Self::Crystal(_) | Self::Gate(_)
        )
    }
}
