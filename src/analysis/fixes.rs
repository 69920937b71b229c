//! Small changes that mend a problem. None is offered unless the checker agrees that it helps.

use super::{Code, Conditions, Problem, Report, Severity, check, count};
use crate::district::{Cells, District, HazardTimes, Legend, Pos, Rulebook, SIZE, Tile, Timer};
use crate::sim::SECOND;

/// Each try costs a whole check.
const MAX_OPENINGS_TRIED: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub name: String,
    pub district: District,
}

pub fn fixes(
    problem: &Problem,
    district: &District,
    book: &Rulebook,
    conditions: Conditions,
    report: &Report,
) -> Vec<Fix> {
    let builder = FixBuilder {
        district,
        legend: &book.legend,
        report,
    };
    let helps = |fix: &Fix| {
        let after = check(&fix.district, book, conditions);
        let size = |report: &Report| -> usize {
            report
                .problems
                .iter()
                .filter(|it| it.code == problem.code)
                .map(|it| it.tiles.len().max(1))
                .sum()
        };
        // Mending the structure, or a way to the core, may bring to light what it hid.
        let may_uncover = problem.code <= Code::CoreUnreachable;
        size(&after) < size(report)
            && (may_uncover || after.count(Severity::Error) <= report.count(Severity::Error))
    };
    let opening = builder
        .openings(problem)
        .into_iter()
        .take(MAX_OPENINGS_TRIED)
        .find(helps);
    opening
        .into_iter()
        .chain(builder.plain_fixes(problem).into_iter().filter(helps))
        .collect()
}

struct FixBuilder<'a> {
    district: &'a District,
    legend: &'a Legend,
    report: &'a Report,
}

impl FixBuilder<'_> {
    fn fix(&self, name: impl Into<String>, change: impl FnOnce(&mut District)) -> Fix {
        let mut district = self.district.clone();
        change(&mut district);
        Fix {
            name: name.into(),
            district,
        }
    }

    fn paint(&self, name: impl Into<String>, tiles: Cells, tile: Tile) -> Fix {
        self.fix(name, |district| {
            district.layout.replace(tiles, tile.glyph(), self.legend)
        })
    }

    fn plain_fixes(&self, problem: &Problem) -> Vec<Fix> {
        let (level, tiles) = (&self.report.level, problem.tiles);
        let remove = |name: &str| vec![self.paint(name, tiles, Tile::Corridor)];
        let place = |tile: Tile, near: Pos| {
            let floor = level
                .tiles
                .find(|tile| matches!(tile, Tile::Corridor | Tile::Seed));
            let spot = floor
                .iter()
                .min_by_key(|pos| (!pos.is_central(), pos.manhattan(near)));
            Vec::from_iter(
                spot.map(|pos| self.paint(format!("Place it at {pos}"), Cells::of(pos), tile)),
            )
        };
        let set_timer =
            |timer: Timer| self.fix(format!("Set the timer to {timer} s"), |it| it.timer = timer);
        let [_, worst] = self.report.escape_ticks().unwrap_or_default();
        let timer_at = |percent: u64| {
            Timer::from_steps((worst * 100).div_ceil(percent.max(1) * SECOND).min(999) as u16)
        };
        let rules = &level.rules;
        match problem.code {
            Code::MissingSpawn => place(Tile::Spawn, Pos::clamped(SIZE / 2, SIZE)),
            Code::MissingCore => place(Tile::Core, Pos::clamped(SIZE / 2, SIZE / 2)),
            Code::MissingPortal => place(Tile::Portal, Pos::clamped(SIZE / 2, 0)),
            Code::DuplicateSpawn | Code::DuplicateCore | Code::DuplicatePortal => tiles
                .iter()
                .take(3)
                .map(|kept| {
                    self.paint(
                        format!("Keep {kept}"),
                        tiles - Cells::of(kept),
                        Tile::Corridor,
                    )
                })
                .collect(),
            Code::UnpairedPad => remove("Remove these pads"),
            Code::BrokenTrack => {
                let platforms = tiles.filter(|pos| level.tiles[pos] == Tile::Platform);
                let relaid = |home| {
                    self.fix(format!("Start the platform at {home}"), |district| {
                        district
                            .layout
                            .replace(platforms, Tile::Chasm.glyph(), self.legend);
                        district.layout.replace(
                            Cells::of(home),
                            Tile::Platform.glyph(),
                            self.legend,
                        );
                    })
                };
                tiles
                    .first()
                    .map(relaid)
                    .into_iter()
                    .chain([self.paint("Remove the platform", platforms, Tile::Chasm)])
                    .collect()
            }
            Code::StrandedSeed | Code::TooFewSeeds => {
                let stranded = level.seeds - self.report.reached.unwrap_or(level.seeds);
                vec![self.paint(
                    format!("Remove {}", count(stranded.len(), "stranded seed")),
                    stranded,
                    Tile::Corridor,
                )]
            }
            Code::StrandedPickup => remove("Remove the pickups"),
            Code::LockedGate => remove("Remove the gates"),
            Code::OpenSecret => remove("Remove the marker"),
            Code::EnemyNearSpawn | Code::CagedEnemy => remove("Remove the enemies"),
            Code::TimerTooShort | Code::TimerTight => {
                vec![set_timer(timer_at(rules.tight_percent.get()))]
            }
            Code::TimerSlack => {
                vec![set_timer(timer_at(
                    rules
                        .tight_percent
                        .get()
                        .midpoint(rules.slack_percent.get()),
                ))]
            }
            Code::RedundantOverride => {
                vec![self.fix("Remove the overrides", |it| {
                    it.layout.overrides.retain(|&pos, _| !tiles.contains(pos))
                })]
            }
            Code::OwnHazardTiming => {
                vec![self.fix("Follow the rules", |it| it.hazards = HazardTimes::default())]
            }
            Code::UnusualSetting => vec![self.fix("Use the nearest shipped values", |district| {
                let (timers, speeds) = (rules.shipped_timers(), rules.shipped_speeds());
                district.timer = district.timer.clamp(*timers.start(), *timers.end());
                district.enemy_speed = district.enemy_speed.clamp(*speeds.start(), *speeds.end());
            })],
            Code::CoreUnreachable
            | Code::PortalUnreachable
            | Code::Unwinnable
            | Code::Trap
            | Code::Undecided => Vec::new(),
        }
    }

    /// Walls, one or two thick, between the problem's pocket and the rest of Pip's world.
    fn openings(&self, problem: &Problem) -> Vec<Fix> {
        use Code::*;
        let (level, Some(reached)) = (&self.report.level, self.report.reached) else {
            return Vec::new();
        };
        if !matches!(
            problem.code,
            CoreUnreachable | PortalUnreachable | StrandedSeed | StrandedPickup | CagedEnemy | Trap
        ) {
            return Vec::new();
        }
        let walls = level.find(Tile::Wall);
        let is_inside = |pos| !walls.contains(pos) && !reached.contains(pos);
        let pocket = problem
            .tiles
            .iter()
            .fold(Cells::NONE, |all, pos| all | Cells::flood(pos, is_inside));
        let (inner, outer) = (pocket.border() & walls, (reached - pocket).border() & walls);
        let thin = (inner & outer).iter().map(Cells::of);
        let thick = inner.iter().flat_map(|pos| {
            (Cells::of(pos).border() & outer)
                .iter()
                .map(move |next| Cells::from_iter([pos, next]))
        });
        let mut gaps: Vec<Cells> = thin.chain(thick).collect();
        let distance = |gap: &Cells| {
            gap.iter()
                .flat_map(|a| problem.tiles.iter().map(move |b| a.manhattan(b)))
                .min()
        };
        gaps.sort_by_cached_key(|gap| (gap.len(), distance(gap)));
        let open = |gap: Cells| {
            let twins = gap.iter().map(Pos::twin).collect::<Cells>() & walls;
            self.paint(
                format!("Open the wall at {}", gap.first().unwrap_or_default()),
                gap | twins,
                Tile::Corridor,
            )
        };
        gaps.into_iter()
            .take(MAX_OPENINGS_TRIED)
            .map(open)
            .collect()
    }
}
