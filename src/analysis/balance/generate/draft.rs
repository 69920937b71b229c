//! A whole district that follows a brief and passes the proof, before any bot has played it.

use oorandom::Rand32;

use super::furnish::{Pressure, SHORT_CUT, furnish};
use super::site::Site;
use super::{Brief, Mechanic, maze};
use crate::analysis::balance::lottery::Lottery;
use crate::analysis::{Report, Verdict, check_maze};
use crate::district::{Cells, District, Palette, Rulebook, Speed, Timer};
use crate::sim::{Tick, timer_ticks};

/// The mazes that are carved for a draft, and the ways in which each is furnished.
const MAZES: usize = 3;
const FURNISHINGS: usize = 12;
/// The share of the shortest shipped timer that walking out should take, in per cent.
const WALK: std::ops::Range<u32> = 40..50;
/// The share of the timer that even the best escape must take, in per cent.
const MIN_BEST_ESCAPE: Tick = 32;

/// A district that may be generated.
#[derive(Clone, Debug)]
pub struct Draft {
    pub district: District,
    /// The tiles that the search must leave alone: those that are kept, and those that give a mechanic
    /// its purpose.
    pub locked: Cells,
}

/// What drafts are made to.
pub struct Drafter<'a> {
    pub brief: &'a Brief,
    pub book: &'a Rulebook,
    /// In the order of their placing.
    pub mechanics: Vec<Mechanic>,
}

impl Drafter<'_> {
    /// The draft with this number, unless none of its tries is sound.
    pub fn draft(&self, number: u64, pressure: Pressure) -> Option<Draft> {
        let mut rng = Rand32::new_inc(self.brief.seed, number);
        for _ in 0..MAZES {
            let mut carved = Site::new(self.brief.kept.as_ref(), self.book);
            maze::carve(&mut carved, self.escape_steps(&mut rng), &mut rng)?;
            for _ in 0..FURNISHINGS {
                let mut site = carved.clone();
                if let Some(essential) = furnish(&mut site, &self.mechanics, pressure, &mut rng)
                    && let Some(district) = self.with_settings(site.district, &mut rng)
                    && self.is_sound(&district)
                {
                    let locked = site.kept | essential;
                    return Some(Draft { district, locked });
                }
            }
        }
        None
    }

    /// Whether the proof finds no problem at all, the escape suits the timer, and each mechanic is well placed.
    pub fn is_sound(&self, district: &District) -> bool {
        let report = check_maze(district, self.book, self.brief.conditions);
        report.verdict == Verdict::Pending
            && report.problems.is_empty()
            && suits(&report, district.timer)
            && self
                .mechanics
                .iter()
                .all(|it| it.is_well_placed(&report.level))
    }

    fn escape_steps(&self, rng: &mut Rand32) -> u16 {
        let rules = &self.book.rules;
        let ticks = timer_ticks(rules.shipped_timer_min) * Tick::from(rng.rand_range(WALK)) / 100;
        let saved = if self.mechanics.contains(&Mechanic::CrackedWall) {
            *SHORT_CUT.start()
        } else {
            0
        };
        (ticks / (2 * rules.half_step.get())) as u16 + saved
    }

    /// Gives a district a name, colours, a shipped speed and a shipped timer that suits its escape.
    fn with_settings(&self, mut district: District, rng: &mut Rand32) -> Option<District> {
        let rules = &self.book.rules;
        district.timer = Timer::MAX;
        let report = check_maze(&district, self.book, self.brief.conditions);
        let (shortest, longest) = rules.shipped_timers().into_inner();
        let timers = (shortest.steps()..=longest.steps()).map(Timer::from_steps);
        district.timer = rng.one_of(timers.filter(|&timer| suits(&report, timer)))?;
        let (slowest, fastest) = rules.shipped_speeds().into_inner();
        district.enemy_speed = Speed::from_steps(rng.one_of(slowest.steps()..=fastest.steps())?);
        district.palette = rng.one_of(Palette::PRESETS)?.1;
        district.name = format!("Maze {}", self.brief.seed);
        Some(district)
    }
}

/// Whether an escape is neither slack nor tight for a timer.
fn suits(report: &Report, timer: Timer) -> bool {
    let Some([best, worst]) = report.escape_ticks() else {
        return false;
    };
    let rules = &report.level.rules;
    let share = |percent: Tick| timer_ticks(timer) * percent / 100;
    let least_best = share(MIN_BEST_ESCAPE.min(rules.slack_percent.get()));
    best >= least_best
        && (share(rules.slack_percent.get())..=share(rules.tight_percent.get())).contains(&worst)
}
