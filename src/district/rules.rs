//! The game's numbers. `assets/rules.ron` lists their defaults for users, and a test keeps it true.

use serde::{Deserialize, Serialize};

use super::{Invalid, Legend, Scale, Speed, Stepped, Tenths, Timer};

/// A row of [`Rules::TABLE`], by which files and the window reach a number.
pub struct Rule {
    pub key: &'static str,
    pub help: &'static str,
    pub scale: Scale,
    pub get: fn(&Rules) -> f64,
    pub set: fn(&mut Rules, f64) -> Result<(), Invalid>,
}

macro_rules! rules {
    ($(#[doc = $help:literal] $key:ident: $kind:ty = $default:literal,)*) => {
        /// The numbers that the game is played by, which a project may change.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Rules {
            $(#[doc = $help] pub $key: $kind,)*
        }

        impl Rules {
            /// The rules of a project that changes none.
            pub const DEFAULT: Self = Self {
                $($key: <$kind>::nearest($default as f64),)*
            };

            /// Every rule, in the order in which files and the window list them.
            pub const TABLE: &[Rule] = &[$(Rule {
                key: stringify!($key),
                help: $help.trim_ascii(),
                scale: <$kind>::SCALE,
                get: |rules| rules.$key.value(),
                set: |rules, value| value.try_into().map(|value| rules.$key = value),
            },)*];

            /// Every number in its steps, in the order of [`Self::TABLE`]. Links store this, so a new
            /// rule goes last.
            pub fn to_steps(&self) -> Vec<u16> {
                vec![$(self.$key.steps(),)*]
            }

            /// Reads the list of [`Self::to_steps`]. Rules past its end keep their defaults.
            pub fn from_steps(steps: &[u16]) -> Self {
                let mut steps = steps.iter().copied();
                Self {
                    $($key: steps.next().map_or(Self::DEFAULT.$key, <$kind>::from_steps),)*
                }
            }
        }
    };
}

type Percent = Stepped<0, 100>;
type Ticks = Stepped<0, 7200>;
type Steps = Stepped<0, 30>;
type Points = Stepped<0, 10_000>;
type Duration = Stepped<1, 200, 10>;

rules! {
    /// Ticks for half of Pip's step.
    half_step: Stepped<1, 60> = 6,
    /// Ticks for half of Pip's step on water.
    water_half_step: Stepped<1, 120> = 12,
    /// Ticks of pushing that break a cracked wall.
    break_wall: Stepped<1, 600> = 30,
    /// Lives at the start of a run.
    lives: Stepped<1, 9> = 3,
    /// Ticks after losing a life in which enemies cannot hurt Pip.
    grace: Ticks = 90,
    /// Percent of the seeds required.
    seeds_percent: Percent = 60,
    /// Percent required with Energy Capacity 1.
    capacity_1_percent: Percent = 55,
    /// Percent required with Energy Capacity 2.
    capacity_2_percent: Percent = 50,
    /// Percent required with Energy Capacity 3.
    capacity_3_percent: Percent = 45,
    /// Seconds that a vent is on.
    vent_on: Duration = 1.0,
    /// Seconds that a vent is off.
    vent_off: Duration = 2.0,
    /// Seconds by which the vents' clock is ahead.
    vent_offset: Tenths = 0.0,
    /// Seconds that a laser is on.
    laser_on: Duration = 1.5,
    /// Seconds that a laser is off.
    laser_off: Duration = 1.5,
    /// Seconds by which the lasers' clock is ahead.
    laser_offset: Tenths = 0.0,
    /// Seconds between crystal swaps.
    crystal_shift: Duration = 4.0,
    /// Seconds that a platform rests at each end.
    platform_dock: Duration = 1.0,
    /// Seconds that a platform takes for a tile.
    platform_per_tile: Duration = 0.3,
    /// Ticks that an enemy takes for a tile at speed 1.00.
    enemy_step: Stepped<6, 120> = 15,
    /// Ticks before the first enemy leaves its spawn.
    release_first: Ticks = 120,
    /// Ticks between the releases of the others.
    release_gap: Ticks = 90,
    /// Ticks that Seekers and Drones chase.
    chase: Stepped<1, 7200> = 600,
    /// Ticks that they then retreat.
    retreat: Ticks = 300,
    /// Steps back along Pip's trail at which a Seeker aims.
    seeker_lag: Steps = 6,
    /// Steps from its spawn within which a Warden patrols.
    warden_patrol: Steps = 6,
    /// Steps within which a Warden chases Pip.
    warden_sight: Steps = 5,
    /// Score for a seed.
    seed_points: Points = 10,
    /// Score for scrap.
    scrap_points: Points = 50,
    /// Score for data.
    data_points: Points = 100,
    /// The timer is tight when the worst escape takes more than this percent of it.
    tight_percent: Percent = 80,
    /// The timer is slack when the worst escape takes less than this percent of it.
    slack_percent: Percent = 35,
    /// An enemy this many steps from the spawn, or fewer, is too near.
    near_spawn: Steps = 4,
    /// The shortest shipped timer, in seconds.
    shipped_timer_min: Timer = 32,
    /// The longest shipped timer, in seconds.
    shipped_timer_max: Timer = 40,
    /// The lowest shipped enemy speed.
    shipped_speed_min: Speed = 1.00,
    /// The highest shipped enemy speed.
    shipped_speed_max: Speed = 1.12,
}

impl Default for Rules {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Rules {
    /// How many of a district's `seeds` Pip needs to take the core.
    pub fn seeds_required(&self, seeds: usize, capacity: Capacity) -> usize {
        let percent = [
            self.seeds_percent,
            self.capacity_1_percent,
            self.capacity_2_percent,
            self.capacity_3_percent,
        ];
        (seeds * usize::from(percent[usize::from(capacity.0.steps())].steps())).div_ceil(100)
    }

    /// The range of the timers in the shipped game.
    pub fn shipped_timers(&self) -> std::ops::RangeInclusive<Timer> {
        self.shipped_timer_min..=self.shipped_timer_max.max(self.shipped_timer_min)
    }

    /// The range of the enemy speeds in the shipped game.
    pub fn shipped_speeds(&self) -> std::ops::RangeInclusive<Speed> {
        self.shipped_speed_min..=self.shipped_speed_max.max(self.shipped_speed_min)
    }
}

/// The level of the Energy Capacity upgrade, which lowers the seed requirement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Capacity(pub Stepped<0, 3>);

impl Capacity {
    /// Every level, from none to the highest.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=3).map(Self::level)
    }

    /// The upgrade at a level, or at its highest.
    pub fn level(level: u16) -> Self {
        Self(Stepped::from_steps(level))
    }
}

impl Default for Capacity {
    fn default() -> Self {
        Self::level(0)
    }
}

/// All that a project says about how its districts read and play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rulebook {
    pub legend: Legend,
    pub rules: Rules,
}
