//! The problems that need no proof of winning.

use super::proof::{Graph, NEVER, NodeId, Terrain, WallCost};
use super::{Code, Conditions, Problem, count};
use crate::district::{Cells, District, Metal, Pos, Rulebook, Tile};
use crate::sim::{Inventory, Keys, Level, Track};

/// A tile that a district has exactly one of.
struct Landmark {
    tile: Tile,
    name: &'static str,
    missing: Code,
    duplicate: Code,
}

const LANDMARKS: [Landmark; 3] = [
    Landmark {
        tile: Tile::Spawn,
        name: "spawn",
        missing: Code::MissingSpawn,
        duplicate: Code::DuplicateSpawn,
    },
    Landmark {
        tile: Tile::Core,
        name: "Pulse Core",
        missing: Code::MissingCore,
        duplicate: Code::DuplicateCore,
    },
    Landmark {
        tile: Tile::Portal,
        name: "portal",
        missing: Code::MissingPortal,
        duplicate: Code::DuplicatePortal,
    },
];

/// The problems that leave a district without a meaning.
pub fn structure(level: &Level) -> Vec<Problem> {
    let mut problems = Vec::new();
    let counted = level
        .tiles
        .find(|tile| tile.is_singleton() || tile.is_pad());
    let find = |tile| counted.filter(|pos| level.tiles[pos] == tile);
    for landmark in LANDMARKS {
        let tiles = find(landmark.tile);
        let name = landmark.name;
        if tiles.is_empty() {
            let glyph = landmark.tile.glyph();
            let message = format!("There is no {name}. Place one ('{glyph}').");
            problems.push(Problem::new(landmark.missing, tiles, message));
        } else if tiles.len() > 1 {
            let message = format!(
                "There are {} {name}s. Keep one, on the centre column or as an override.",
                tiles.len()
            );
            problems.push(Problem::new(landmark.duplicate, tiles, message));
        }
    }
    for pad in Tile::pads() {
        let tiles = find(pad);
        if !matches!(tiles.len(), 0 | 2) {
            let message = format!(
                "Pad {} stands {}. Each number must stand exactly twice.",
                pad.glyph(),
                count(tiles.len(), "time")
            );
            problems.push(Problem::new(Code::UnpairedPad, tiles, message));
        }
    }
    for group in Track::candidates(&level.tiles) {
        if level.tracks.iter().all(|track| track.tiles != group) {
            let message = "A track must be one straight line of two or more tiles with one \
                           platform, at an end. Lay it again.";
            problems.push(Problem::new(Code::BrokenTrack, group, message));
        }
    }
    problems
}

/// The problems of what Pip cannot get to, or cannot get away from.
pub fn reach(terrain: &Terrain, graph: &Graph) -> Vec<Problem> {
    let level = &*terrain.level;
    let reached = graph.reached();
    let keys = reached
        .iter()
        .fold(Keys::default(), |keys, pos| keys.after(level.tiles[pos]));
    let mut problems = Vec::new();

    let pickups = level.tiles.find(Tile::is_pickup) - level.seeds;
    for (code, noun, tiles) in [
        (Code::StrandedSeed, "seed", level.seeds - reached),
        (Code::StrandedPickup, "pickup", pickups - reached),
    ] {
        if !tiles.is_empty() {
            let message = format!(
                "{} cannot be reached. Open a way there, or clear the spot.",
                count(tiles.len(), noun)
            );
            problems.push(Problem::new(code, tiles, message));
        }
    }

    let traps = traps(terrain, graph);
    if !traps.is_empty() {
        let message = format!(
            "From {} Pip can reach neither the core nor the portal. Add a way out.",
            count(traps.len(), "tile")
        );
        problems.push(Problem::new(Code::Trap, traps, message));
    }

    let caged = caged(level, reached, keys);
    if !caged.is_empty() {
        let has_transport = level.pad_pairs().next().is_some() || !level.tracks.is_empty();
        let reason = if has_transport {
            ": they use no pads or platforms"
        } else {
            ""
        };
        let message =
            format!("An enemy here can never get to Pip{reason}. Open a way or remove it.");
        problems.push(Problem::new(Code::CagedEnemy, caged, message));
    }

    for metal in Metal::ALL.into_iter().filter(|&metal| !keys.has(metal)) {
        let gates = level.find(Tile::Gate(metal));
        if !gates.is_empty() {
            let key = Tile::Key(metal).info().name.to_lowercase();
            let message = format!(
                "Pip can reach no {key}, so its gate never opens. Place one within his reach."
            );
            problems.push(Problem::new(Code::LockedGate, gates, message));
        }
    }
    problems
}

/// The tiles that lead to neither core nor portal. None if the spawn is one: an error says so better.
fn traps(terrain: &Terrain, graph: &Graph) -> Cells {
    let level = &*terrain.level;
    let keys = |node| graph.inventory(node).keys;
    let to_portal = terrain.to_portal(WallCost::Waived);
    if graph
        .ids()
        .all(|node| to_portal.at(graph.pos(node), keys(node)) != NEVER)
    {
        return Cells::NONE;
    }
    let goals = level
        .tiles
        .find(|tile| matches!(tile, Tile::Core | Tile::Portal));
    let to_goal = terrain.times_to(goals, WallCost::Waived);
    let is_stuck = |&node: &NodeId| to_goal.at(graph.pos(node), keys(node)) == NEVER;
    if is_stuck(&Graph::START) {
        return Cells::NONE;
    }
    let stuck: Cells = graph
        .ids()
        .filter(is_stuck)
        .map(|node| graph.pos(node))
        .collect();
    let passing = graph
        .reached()
        .filter(|pos| to_goal.least(level.landing(pos)) == NEVER);
    stuck | passing
}

/// The spawns of enemies that can get to no tile that Pip can.
fn caged(level: &Level, reached: Cells, keys: Keys) -> Cells {
    let open = level.open_to_enemies(&Inventory {
        keys,
        broken: reached,
    });
    let range = |home| Cells::flood(home, |pos| open.contains(pos));
    level
        .enemy_spawns()
        .map(|(home, _)| home)
        .filter(|&home| !reached.contains(home) && (range(home) & reached).is_empty())
        .collect()
}

/// The problems of a district's own odd choices.
pub fn settings(
    district: &District,
    book: &Rulebook,
    level: &Level,
    conditions: Conditions,
) -> Vec<Problem> {
    let mut problems = Vec::new();
    let layout = &district.layout;
    let redundant: Cells = layout
        .overrides
        .iter()
        .filter(|&(&pos, &glyph)| layout.under(pos, &book.legend) == glyph)
        .map(|(&pos, _)| pos)
        .collect();
    if !redundant.is_empty() {
        let message = "An override here equals the tile under it. Remove it.";
        problems.push(Problem::new(Code::RedundantOverride, redundant, message));
    }
    if let Some(spawn) = level.spawn {
        problems.extend(open_secret(level, spawn));
        problems.extend(enemies_near_spawn(level, spawn));
    }
    problems.extend(unusual_timer(level));
    problems.extend(unusual_speed(level));
    if conditions.global_timing && district.has_own_timing(&book.rules) {
        let message = "The game's hazard timing is global, so it would ignore this district's \
                       own. Follow the rules instead.";
        problems.push(Problem::new(
            Code::OwnHazardTiming,
            level.rhythms.keys().copied().collect(),
            message,
        ));
    }
    problems
}

fn open_secret(level: &Level, spawn: Pos) -> Option<Problem> {
    let room = level.rooms.iter().find(|room| room.contains(spawn))?;
    let markers = room.filter(|pos| level.tiles[pos] == Tile::Secret);
    let message = "This secret room contains the spawn, so it is never hidden. Seal it with a \
                   cracked wall or a gate.";
    Some(Problem::new(Code::OpenSecret, markers, message))
}

fn enemies_near_spawn(level: &Level, spawn: Pos) -> Option<Problem> {
    let limit = level.rules.near_spawn;
    let steps = level.paths(&Inventory::default()).to(spawn);
    let near: Cells = level
        .enemy_spawns()
        .map(|(home, _)| home)
        .filter(|&home| steps[home] <= limit.steps())
        .collect();
    if near.is_empty() {
        return None;
    }
    let message = format!("An enemy starts within {limit} steps of Pip. Move it further away.");
    Some(Problem::new(Code::EnemyNearSpawn, near, message))
}

/// The problem of a timer outside the shipped range.
pub fn unusual_timer(level: &Level) -> Option<Problem> {
    let timers = level.rules.shipped_timers();
    if timers.contains(&level.timer) {
        return None;
    }
    Some(unusual(
        &format!("The timer of {} s", level.timer),
        &format!("{} to {} s", timers.start(), timers.end()),
    ))
}

fn unusual_speed(level: &Level) -> Option<Problem> {
    let speeds = level.rules.shipped_speeds();
    if speeds.contains(&level.enemy_speed) {
        return None;
    }
    Some(unusual(
        &format!("Enemy speed {}", level.enemy_speed),
        &format!("{} to {}", speeds.start(), speeds.end()),
    ))
}

fn unusual(setting: &str, range: &str) -> Problem {
    let message =
        format!("{setting} lies outside the shipped range of {range}. Make sure that you mean it.");
    Problem::new(Code::UnusualSetting, Cells::NONE, message)
}
