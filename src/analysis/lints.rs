//! The problems that need no proof of winning.

use super::proof::{Graph, NEVER, Terrain, WallCost};
use super::{Code, Conditions, Problem, count};
use crate::district::{Cells, District, Metal, Rulebook, Tile};
use crate::sim::{Inventory, Keys, Level, Track};

fn unless_empty(
    code: Code,
    tiles: Cells,
    message: impl FnOnce(usize) -> String,
) -> Option<Problem> {
    (!tiles.is_empty()).then(|| Problem::new(code, tiles, message(tiles.len())))
}

/// Faults that leave the district without a meaning.
pub fn structure(level: &Level) -> Vec<Problem> {
    let mut problems = Vec::new();
    let landmarks = level
        .tiles
        .find(|tile| tile.is_singleton() || tile.is_pad());
    let find = |tile| landmarks.filter(|pos| level.tiles[pos] == tile);
    for (tile, name, missing, duplicate) in [
        (
            Tile::Spawn,
            "spawn",
            Code::MissingSpawn,
            Code::DuplicateSpawn,
        ),
        (
            Tile::Core,
            "Pulse Core",
            Code::MissingCore,
            Code::DuplicateCore,
        ),
        (
            Tile::Portal,
            "portal",
            Code::MissingPortal,
            Code::DuplicatePortal,
        ),
    ] {
        let (tiles, glyph) = (find(tile), tile.glyph());
        match tiles.len() {
            0 => problems.push(Problem::new(
                missing,
                tiles,
                format!("There is no {name}. Place one ('{glyph}')."),
            )),
            1 => {}
            many => {
                let advice = "Keep one, on the centre column or as an override";
                problems.push(Problem::new(
                    duplicate,
                    tiles,
                    format!("There are {many} {name}s. {advice}."),
                ));
            }
        }
    }
    for pad in Tile::pads().filter(|&pad| find(pad).len() != 2) {
        problems.extend(unless_empty(Code::UnpairedPad, find(pad), |times| {
            format!(
                "Pad {} stands {}. Each number must stand exactly twice.",
                pad.glyph(),
                count(times, "time")
            )
        }));
    }
    for group in Track::candidates(&level.tiles)
        .filter(|group| level.tracks.iter().all(|it| it.tiles != *group))
    {
        let message = "A track must be one straight line of two or more tiles with one platform, at an end. Lay it again.";
        problems.push(Problem::new(Code::BrokenTrack, group, message));
    }
    problems
}

/// What Pip cannot get to, or cannot get away from.
pub fn reach(terrain: &Terrain, graph: &Graph) -> Vec<Problem> {
    let (level, reached) = (&*terrain.level, graph.reached());
    let keys = reached
        .iter()
        .fold(Keys::default(), |keys, pos| keys.after(level.tiles[pos]));
    let others = level.tiles.find(Tile::is_pickup) - level.seeds;
    let advice = "cannot be reached. Open a way there, or clear the spot.";
    let mut problems: Vec<Problem> = [
        unless_empty(Code::StrandedSeed, level.seeds - reached, |n| format!("{} {advice}", count(n, "seed"))),
        unless_empty(Code::StrandedPickup, others - reached, |n| format!("{} {advice}", count(n, "pickup"))),
        unless_empty(Code::Trap, traps(terrain, graph), |n| {
            format!("From {} Pip can reach neither the core nor the portal. Add a way out.", count(n, "tile"))
        }),
        unless_empty(Code::CagedEnemy, caged(level, reached, keys), |_| {
            "An enemy here can never get to Pip: they use no pads or platforms. Open a way or remove it."
                .into()
        }),
    ]
    .into_iter()
    .flatten()
    .collect();
    for metal in Metal::ALL.into_iter().filter(|&metal| !keys.has(metal)) {
        problems.extend(unless_empty(
            Code::LockedGate,
            level.find(Tile::Gate(metal)),
            |_| {
                let key = Tile::Key(metal).info().name.to_lowercase();
                format!(
                    "Pip can reach no {key}, so its gate never opens. Place one within his reach."
                )
            },
        ));
    }
    problems
}

/// Nothing, if the spawn itself is trapped: an error says so better.
fn traps(terrain: &Terrain, graph: &Graph) -> Cells {
    let level = &*terrain.level;
    let stuck_by = |time: &dyn Fn(_, _) -> u64| -> Vec<_> {
        graph
            .ids()
            .filter(|&node| time(graph.pos(node), graph.inventory(node).keys) == NEVER)
            .collect()
    };
    if stuck_by(&|pos, keys| terrain.to_portal(WallCost::Waived).at(pos, keys)).is_empty() {
        return Cells::NONE;
    }
    let to_goal = terrain.times_to(
        level
            .tiles
            .find(|tile| matches!(tile, Tile::Core | Tile::Portal)),
        WallCost::Waived,
    );
    let stuck = stuck_by(&|pos, keys| to_goal.at(pos, keys));
    if stuck.contains(&Graph::START) {
        return Cells::NONE;
    }
    let passing = graph
        .reached()
        .filter(|pos| to_goal.least(level.landing(pos)) == NEVER);
    passing | stuck.into_iter().map(|node| graph.pos(node)).collect()
}

fn caged(level: &Level, reached: Cells, keys: Keys) -> Cells {
    let open = level.open_to_enemies(&Inventory {
        keys,
        broken: reached,
    });
    let doubtful: Cells = level
        .enemy_spawns()
        .map(|(pos, _)| pos)
        .filter(|&pos| !reached.contains(pos))
        .collect();
    doubtful.filter(|pos| (Cells::flood(pos, |pos| open.contains(pos)) & reached).is_empty())
}

/// What is odd in the district's own choices.
pub fn settings(
    district: &District,
    book: &Rulebook,
    level: &Level,
    conditions: Conditions,
) -> Vec<Problem> {
    let (rules, layout) = (&book.rules, &district.layout);
    let redundant = layout
        .overrides
        .iter()
        .filter(|&(&pos, &glyph)| layout.under(pos, &book.legend) == glyph);
    let mut problems = Vec::from_iter(unless_empty(
        Code::RedundantOverride,
        redundant.map(|(&pos, _)| pos).collect(),
        |_| "An override here equals the tile under it. Remove it.".into(),
    ));
    if let Some(spawn) = level.spawn {
        let open = level
            .rooms
            .iter()
            .find(|room| room.contains(spawn))
            .copied()
            .unwrap_or_default();
        problems.extend(unless_empty(Code::OpenSecret, open.filter(|pos| level.tiles[pos] == Tile::Secret), |_| {
            "This secret room contains the spawn, so it is never hidden. Seal it with a cracked wall or a gate.".into()
        }));
        let paths = level.paths(&Inventory::default());
        let near = level
            .enemy_spawns()
            .map(|(pos, _)| pos)
            .filter(|&pos| paths.to(spawn)[pos] <= rules.near_spawn.steps());
        problems.extend(unless_empty(Code::EnemyNearSpawn, near.collect(), |_| {
            format!(
                "An enemy starts within {} steps of Pip. Move it further away.",
                rules.near_spawn
            )
        }));
    }
    let mut unusual = |what: String, (low, high): (String, String)| {
        let message = format!(
            "{what} lies outside the shipped range of {low} to {high}. Make sure that you mean it."
        );
        problems.push(Problem::new(Code::UnusualSetting, Cells::NONE, message));
    };
    let (timers, speeds) = (rules.shipped_timers(), rules.shipped_speeds());
    if !timers.contains(&district.timer) {
        unusual(
            format!("The timer of {} s", district.timer),
            (timers.start().to_string(), format!("{} s", timers.end())),
        );
    }
    if !speeds.contains(&district.enemy_speed) {
        unusual(
            format!("Enemy speed {}", district.enemy_speed),
            (speeds.start().to_string(), speeds.end().to_string()),
        );
    }
    if conditions.global_timing && district.hazards.differ_from(rules) {
        let message = "The game's hazard timing is global, so it would ignore this district's own. Follow the rules instead.";
        problems.push(Problem::new(Code::OwnHazardTiming, Cells::NONE, message));
    }
    problems
}
