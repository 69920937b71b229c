//! The changes that might mend each kind of problem.

use super::Fix;
use crate::analysis::{Code, Problem, Report, count, lints};
use crate::district::{Cells, District, HazardTimes, Legend, Pos, SIZE, Tile, Timer};
use crate::sim::{SECOND, Tick};

/// Each try costs a whole check.
const MAX_ALTERNATIVES: usize = 8;
/// The most duplicates that are each offered to be kept.
const MAX_KEPT: usize = 3;

/// Ways of doing one thing, best first. Only the first that helps is offered.
pub type Alternatives = Vec<Fix>;

/// Makes untried fixes for a district.
pub struct Candidates<'a> {
    district: &'a District,
    legend: &'a Legend,
    report: &'a Report,
}

impl<'a> Candidates<'a> {
    /// `report` is the check of `district`.
    pub const fn new(district: &'a District, legend: &'a Legend, report: &'a Report) -> Self {
        Self {
            district,
            legend,
            report,
        }
    }

    /// The different things that could be done about a problem.
    pub fn of(&self, problem: &Problem) -> Vec<Alternatives> {
        let level = &self.report.level;
        let tiles = problem.tiles;
        let remove = |name: &str| vec![self.paint(name, tiles, Tile::Corridor)];
        let middle = SIZE / 2;
        match problem.code {
            Code::MissingSpawn => vec![self.place(Tile::Spawn, Pos::clamped(middle, SIZE))],
            Code::MissingCore => vec![self.place(Tile::Core, Pos::clamped(middle, middle))],
            Code::MissingPortal => vec![self.place(Tile::Portal, Pos::clamped(middle, 0))],
            Code::DuplicateSpawn | Code::DuplicateCore | Code::DuplicatePortal => {
                let keep = |kept| {
                    let others = tiles - Cells::of(kept);
                    vec![self.paint(format!("Keep {kept}"), others, Tile::Corridor)]
                };
                tiles.iter().take(MAX_KEPT).map(keep).collect()
            }
            Code::UnpairedPad => vec![remove("Remove these pads")],
            Code::BrokenTrack => self.mend_track(tiles),
            Code::CoreUnreachable | Code::PortalUnreachable | Code::Trap => {
                vec![self.open_wall(tiles)]
            }
            Code::TooFewSeeds => vec![self.remove_stranded_seeds()],
            Code::StrandedSeed => vec![self.open_wall(tiles), self.remove_stranded_seeds()],
            Code::StrandedPickup => vec![self.open_wall(tiles), remove("Remove the pickups")],
            Code::CagedEnemy => vec![self.open_wall(tiles), remove("Remove the enemies")],
            Code::EnemyNearSpawn => vec![remove("Remove the enemies")],
            Code::NoWinFound => {
                let enemies = level.enemy_spawns().map(|(home, _)| home);
                let remove = |home| {
                    let name = format!("Remove the {} at {home}", level.tiles[home].info().name);
                    self.paint(name, Cells::of(home), Tile::Corridor)
                };
                vec![
                    enemies
                        .filter(|&home| tiles.contains(home))
                        .map(remove)
                        .collect(),
                ]
            }
            Code::LockedGate => vec![remove("Remove the gates")],
            Code::OpenSecret => vec![remove("Remove the marker")],
            Code::TimerTooShort | Code::TimerTight => vec![self.raise_timer()],
            Code::TimerSlack => vec![self.lower_timer()],
            Code::RedundantOverride => vec![vec![self.change("Remove the overrides", |it| {
                it.layout.overrides.retain(|&pos, _| !tiles.contains(pos));
            })]],
            Code::OwnHazardTiming => vec![vec![self.change("Follow the rules", |it| {
                it.hazards = HazardTimes::default();
                it.layout.rhythms.clear();
            })]],
            Code::UnusualSetting if lints::unusual_timer(level).as_ref() == Some(problem) => {
                vec![vec![self.set_timer(self.nearest_shipped(level.timer))]]
            }
            Code::UnusualSetting => {
                let speeds = level.rules.shipped_speeds();
                let speed = level.enemy_speed.clamp(*speeds.start(), *speeds.end());
                let name = format!("Set the enemy speed to {speed}");
                vec![vec![self.change(name, |it| it.enemy_speed = speed)]]
            }
            Code::Unwinnable | Code::TightCrossing | Code::Undecided => Vec::new(),
        }
    }

    fn change(&self, name: impl Into<String>, change: impl FnOnce(&mut District)) -> Fix {
        let mut district = self.district.clone();
        change(&mut district);
        Fix {
            name: name.into(),
            district,
        }
    }

    fn paint(&self, name: impl Into<String>, tiles: Cells, tile: Tile) -> Fix {
        self.change(name, |district| {
            district.layout.replace(tiles, tile.glyph(), self.legend);
        })
    }

    /// Puts a landmark on the floor, on the centre column if possible.
    fn place(&self, tile: Tile, near: Pos) -> Alternatives {
        let tiles = &self.report.level.tiles;
        let floor = tiles.find(|tile| matches!(tile, Tile::Corridor | Tile::Seed));
        let mut spots: Vec<Pos> = floor.iter().collect();
        spots.sort_by_key(|pos| (!pos.is_central(), pos.manhattan(near)));
        spots
            .into_iter()
            .take(MAX_ALTERNATIVES)
            .map(|pos| self.paint(format!("Place it at {pos}"), Cells::of(pos), tile))
            .collect()
    }

    fn mend_track(&self, track: Cells) -> Vec<Alternatives> {
        let platforms = track.filter(|pos| self.report.level.tiles[pos] == Tile::Platform);
        let removal = self.paint("Remove the platform", platforms, Tile::Chasm);
        let start_at = |home| {
            let mut district = removal.district.clone();
            let platform = Tile::Platform.glyph();
            district
                .layout
                .replace(Cells::of(home), platform, self.legend);
            Fix {
                name: format!("Start the platform at {home}"),
                district,
            }
        };
        vec![
            track.first().map(start_at).into_iter().collect(),
            vec![removal],
        ]
    }

    fn remove_stranded_seeds(&self) -> Alternatives {
        let seeds = self.report.level.seeds;
        let stranded = seeds - self.report.reached.unwrap_or(seeds);
        let name = format!("Remove {}", count(stranded.len(), "stranded seed"));
        vec![self.paint(name, stranded, Tile::Corridor)]
    }

    fn set_timer(&self, timer: Timer) -> Fix {
        self.change(format!("Set the timer to {timer} s"), |it| it.timer = timer)
    }

    fn nearest_shipped(&self, timer: Timer) -> Timer {
        let timers = self.report.level.rules.shipped_timers();
        timer.clamp(*timers.start(), *timers.end())
    }

    /// The shortest timer that is not tight.
    fn raise_timer(&self) -> Alternatives {
        let [_, worst] = self.report.escape_ticks().unwrap_or_default();
        let tight = self.report.level.rules.tight_percent.get();
        vec![self.set_timer(timer_for(worst, tight))]
    }

    /// A timer midway between slack and tight, but none that would be tight for a bot.
    fn lower_timer(&self) -> Alternatives {
        let rules = &self.report.level.rules;
        let [_, worst] = self.report.escape_ticks().unwrap_or_default();
        let midway = rules
            .slack_percent
            .get()
            .midpoint(rules.tight_percent.get());
        let slowest_bot = self.report.slowest_bot_escape.unwrap_or(0);
        let for_bots = timer_for(slowest_bot, rules.tight_percent.get());
        let timer = timer_for(worst, midway).max(for_bots);
        vec![
            self.set_timer(timer),
            self.set_timer(self.nearest_shipped(timer).max(timer)),
        ]
    }

    /// Opens a wall, one or two thick, between the pocket around `tiles` and where Pip can go.
    fn open_wall(&self, tiles: Cells) -> Alternatives {
        let Some(reached) = self.report.reached else {
            return Vec::new();
        };
        let walls = self.report.level.find(Tile::Wall);
        let is_inside = |pos| !walls.contains(pos) && !reached.contains(pos);
        let mut pocket = Cells::NONE;
        for pos in tiles.iter() {
            pocket |= Cells::flood(pos, is_inside);
        }
        let inner = pocket.border() & walls;
        let outer = (reached - pocket).border() & walls;
        let mut gaps: Vec<Cells> = (inner & outer).iter().map(Cells::of).collect();
        for pos in inner.iter() {
            let behind = Cells::of(pos).border() & outer;
            gaps.extend(behind.iter().map(|next| Cells::from_iter([pos, next])));
        }
        let distance = |gap: &Cells| {
            gap.iter()
                .flat_map(|wall| tiles.iter().map(move |pos| wall.manhattan(pos)))
                .min()
        };
        gaps.sort_by_cached_key(|gap| (gap.len(), distance(gap)));
        let open = |gap: Cells| {
            let twins = gap.iter().map(Pos::twin).collect::<Cells>() & walls;
            let name = format!("Open the wall at {}", gap.first().unwrap_or_default());
            self.paint(name, gap | twins, Tile::Corridor)
        };
        gaps.into_iter().take(MAX_ALTERNATIVES).map(open).collect()
    }
}

/// The shortest timer of which `ticks` are at most `percent`.
fn timer_for(ticks: Tick, percent: u64) -> Timer {
    let seconds = (ticks * 100).div_ceil(percent.max(1) * SECOND);
    Timer::from_steps(seconds.min(Timer::MAX.get()) as u16)
}
