//! Districts that played no part in making the bots, and measurements on them. The benchmarks use them too.

use std::sync::Arc;

use burrow::analysis::bots::{Playtest, Rate, Skill};
use burrow::analysis::{Conditions, Gap, HazardRun, Progress, check};
use burrow::district::{
    District, Glyph, Grid, Layout, Legend, Rhythm, RhythmField, Rulebook, Speed, Tenths, Tile,
    Timer, Timing,
};
use burrow::sim::{Level, SECOND, Setup};
use oorandom::Rand32;

use crate::random;

/// The runs of a bot on some districts, all together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Measure {
    pub rate: Rate,
    pub stuck: u64,
}

impl Measure {
    /// Whether this win rate is over another by more than their intervals allow.
    pub fn is_surely_over(self, other: Self) -> bool {
        self.rate.interval()[0] > other.rate.interval()[1]
    }
}

/// Plays each district `runs` times.
pub fn measure(districts: &[District], skill: Skill, runs: u64) -> Measure {
    let mut sum = Measure::default();
    for district in districts {
        let playtest = Playtest::new(level(district), skill, Setup::default()).unwrap();
        let tally = playtest.run(runs, &Progress::default());
        sum.rate.wins += tally.wins;
        sum.rate.out_of += tally.runs();
        sum.stuck += tally.losses.stuck;
    }
    sum
}

/// Endless mazes that can be won but for the enemies, with every mechanic among them, rhythms included.
/// Each has a timer of half as much again as its worst escape.
pub fn unseen() -> impl Iterator<Item = District> {
    (40_000..).filter_map(|seed| {
        let mut district = with_random_rhythms(random::hunted(seed), seed);
        district.timer = Timer::MAX;
        district.enemy_speed = Speed::nearest(1.06);
        let report = check(
            &with_enemies(&district, 0),
            &Rulebook::default(),
            Conditions::default(),
        );
        let [_, worst] = report.escape_seconds()?;
        district.timer = Timer::nearest(worst * 1.5 + 2.0);
        district.name = format!("Unseen {seed}");
        report.verdict.is_winnable()?.then_some(district)
    })
}

/// The series of win rates that must rise, each from its hardest setting to its easiest.
pub fn series(districts: &[District], runs: u64) -> [(&'static str, Vec<Measure>); 4] {
    let changed = |change: &dyn Fn(&mut District)| {
        let mut districts = districts.to_vec();
        for district in &mut districts {
            change(district);
        }
        measure(&districts, Skill::AVERAGE, runs)
    };
    let by_skill = |value| measure(districts, Skill::new(value).unwrap(), runs);
    let by_timer = |share: f64| changed(&|it| it.timer = Timer::nearest(it.timer.value() * share));
    let by_speed = |speed| changed(&|it| it.enemy_speed = Speed::nearest(speed));
    let by_gap = |tenths| changed(&|it| set_gap(it, tenths));
    [
        (
            "skill 0, 0.25, 0.5, 0.75, 1",
            [0.0, 0.25, 0.5, 0.75, 1.0].map(by_skill).into(),
        ),
        (
            "timer x 0.6, 0.8, 1, 1.5, 3",
            [0.6, 0.8, 1.0, 1.5, 3.0].map(by_timer).into(),
        ),
        (
            "gap 0, 0.1, 0.2, 0.5, 1 s",
            [0, 1, 2, 5, 10].map(by_gap).into(),
        ),
        (
            "speed 1.12, 1.08, 1.04, 1",
            [1.12, 1.08, 1.04, 1.0].map(by_speed).into(),
        ),
    ]
}

/// The district with no enemies and the longest timer, unless it has a gap of under half a second.
pub fn made_gentle(district: &District) -> Option<District> {
    let level = level(district);
    let hazards = level.tiles.find(Tile::can_kill);
    let runs = hazards
        .iter()
        .filter_map(|pos| HazardRun::at(&level, pos)?.passages);
    let is_wide = |gap| match gap {
        Gap::Exactly(ticks) | Gap::AtLeast(ticks) => ticks >= SECOND / 2,
        Gap::Never => true,
        Gap::Unknown => false,
    };
    let is_gentle = runs.flatten().all(|passage| is_wide(passage.gap));
    is_gentle.then(|| District {
        timer: Timer::MAX,
        ..with_enemies(district, 0)
    })
}

/// The average bot on a district and on its mirror image. Only one enemy is kept, since the order in
/// which several wake follows their places.
pub fn mirrored(district: &District, runs: u64) -> [Measure; 2] {
    let legend = Legend::default();
    let district = with_enemies(district, 1);
    let glyphs = Grid::from_fn(|pos| legend.mirror(district.layout.glyph(pos.twin(), &legend)));
    let mut layout = Layout::fold(&glyphs, &legend);
    layout.set_rhythms(&legend, |pos| district.layout.rhythm(pos.twin(), &legend));
    let image = District {
        layout,
        ..district.clone()
    };
    [district, image].map(|district| measure(&[district], Skill::AVERAGE, runs))
}

fn level(district: &District) -> Arc<Level> {
    Arc::new(Level::new(district, &Rulebook::default()))
}

/// The district with only the first few of its enemies.
fn with_enemies(district: &District, kept: usize) -> District {
    let mut fewer = district.clone();
    for (pos, _) in level(district).enemy_spawns().skip(kept) {
        fewer.layout.set_one(pos, Glyph('.'), &Legend::default());
    }
    fewer
}

/// The district with a rhythm of its own on every other vent and laser.
fn with_random_rhythms(mut district: District, seed: u64) -> District {
    let level = level(&district);
    let mut rng = Rand32::new_inc(seed, 2);
    let rhythms = Grid::from_fn(|pos| {
        let mut tenths = |range| Some(Tenths::from_steps(rng.rand_range(range) as u16));
        let rhythm = Rhythm::NONE
            .with(RhythmField::On, tenths(5..20))
            .with(RhythmField::Off, tenths(8..25))
            .with(RhythmField::Offset, tenths(0..30));
        let has_its_own = level.pulse(pos).is_some() && rng.rand_range(0..2) == 0;
        if has_its_own { rhythm } else { Rhythm::NONE }
    });
    district
        .layout
        .set_rhythms(&Legend::default(), |pos| rhythms[pos]);
    district
}

/// Makes every lone vent and laser leave Pip so many tenths of a second to spare, once in two seconds.
fn set_gap(district: &mut District, tenths: u16) {
    district
        .layout
        .set_rhythms(&Legend::default(), |_| Rhythm::NONE);
    let off = f64::from(tenths + 2) / 10.0;
    for [on_time, off_time] in [
        [Timing::VentOn, Timing::VentOff],
        [Timing::LaserOn, Timing::LaserOff],
    ] {
        district.hazards.set(on_time, 2.0 - off).unwrap();
        district.hazards.set(off_time, off).unwrap();
    }
}
