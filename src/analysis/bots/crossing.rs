//! A way over hazards, belts and platforms from one safe tile to the next, and when to take it.
//!
//! The checker's search finds the tiles. A player cannot keep to its exact timing, so the way is timed
//! afresh at each use, with a margin for presses that land early or late.

use crate::analysis::proof::{Budget, Move, Route, Search, Terrain, Walls};
use crate::district::{Dir, Pos};
use crate::sim::{Cycle, Inventory, Level, Push, SECOND, Tick};

/// What one of the checker's searches may spend.
const SEARCH_WORK: usize = 50_000;
/// A margin so wide that no player misses it.
pub const AMPLE_MARGIN: Tick = 12;
/// The longest that a player waits for any chance at all.
const LONGEST_WAIT: Tick = 120 * SECOND;

/// One step or ride, as a player means to make it.
#[derive(Clone, Copy, Debug)]
pub struct Action {
    /// The tile to arrive on, before any pad acts.
    pub to: Pos,
    /// `None` when a belt or a platform does the moving.
    pub dir: Option<Dir>,
    /// When to press, if Pip must stand and wait first.
    pub wait_until: Option<Tick>,
    /// When Pip should set out.
    pub depart: Tick,
}

impl Action {
    /// The actions that make a route of the checker's, with no margin.
    pub fn of_route(level: &Level, inventory: &Inventory, route: &Route) -> Vec<Self> {
        let mut actions = Vec::new();
        let mut arrival = route.start;
        for step in &route.moves {
            let press = step.depart - step.pushing;
            actions.push(Leg::new(level, inventory, step).action(arrival, press));
            arrival = step.arrive;
        }
        actions
    }
}

/// How long Pip can stay on the tile where a leg begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stay {
    Unlimited,
    /// He must set out within the opening in which he arrives.
    Within(Cycle),
    /// A belt pushes him at once.
    Pushed,
    /// A belt pushes him when the cycle is open.
    PushedDuring(Cycle),
    /// A platform leaves when the cycle closes.
    Carried(Cycle),
}

/// One step or ride of a crossing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Leg {
    to: Pos,
    dir: Option<Dir>,
    stay: Stay,
    /// When it is safe to begin, if that depends on the clock.
    openings: Option<Cycle>,
    /// Whether the game refuses a start before the opening, so that an early press does no harm.
    forgives_haste: bool,
    /// Ticks of pushing on a cracked wall.
    pushing: Tick,
    /// From the press to the arrival.
    ticks: Tick,
}

impl Leg {
    fn new(level: &Level, inventory: &Inventory, step: &Move) -> Self {
        let Move { from, to, dir, .. } = *step;
        let stay = match (level.cycle(from), level.push(from, inventory)) {
            (Some(rest), _) if dir.is_none() => Stay::Carried(rest),
            (Some(cycle), _) => {
                Stay::Within(cycle.fitting(0, level.half_step(from) + step.pushing))
            }
            (None, Some(Push::Always(_))) => Stay::Pushed,
            (None, Some(Push::During(way, cycle))) if Some(way) == dir => Stay::PushedDuring(cycle),
            (None, Some(Push::During(_, cycle))) => {
                Stay::Within(closed_part(cycle).fitting(0, 1 + step.pushing))
            }
            (None, None) => Stay::Unlimited,
        };
        let openings = dir.and(level.safe_departures(from, to));
        let forgives_haste = openings.is_some_and(|cycle| {
            let just_before = cycle.opening(cycle.opening(0).end).start - 1;
            !level.is_timely(from, to, just_before)
        });
        Self {
            to,
            dir: dir.filter(|_| matches!(stay, Stay::Unlimited | Stay::Within(_))),
            stay,
            openings,
            forgives_haste,
            pushing: step.pushing,
            ticks: step.pushing + step.arrive - step.depart,
        }
    }

    /// When the leg can begin, if Pip comes to its first tile at some time of `arrival`.
    fn beginnings(&self, arrival: Span, margin: Tick) -> Option<Span> {
        let Span { first, last } = arrival;
        Some(match self.stay {
            Stay::Unlimited => Span {
                first,
                last: first + LONGEST_WAIT,
            },
            Stay::Pushed => arrival,
            Stay::Within(cycle) if cycle.is_open(first) => Span {
                first,
                last: (cycle.opening(first).end - 1).checked_sub(margin)?,
            },
            Stay::Within(_) => return None,
            Stay::PushedDuring(cycle) => Span {
                first: cycle.opening(first).start,
                last: cycle.opening(last).start,
            },
            Stay::Carried(rest) => {
                let leaving = rest.opening(first - 1).end;
                Span {
                    first: leaving,
                    last: leaving,
                }
            }
        })
    }

    /// The first stretch of `span` in which the leg is safe to begin, `margin` early or late.
    fn first_opening(&self, span: Span, margin: Tick) -> Option<Span> {
        let mut opening = span;
        if let Some(cycle) = self.openings {
            let early = if self.forgives_haste { 0 } else { margin };
            // Judged from `early` ticks before the press, the opening must last through both margins.
            let narrowed = cycle.shortened(early + margin);
            if !narrowed.ever_opens() {
                return None;
            }
            // Whole periods are added, so that no time is negative.
            let later = AMPLE_MARGIN * cycle.period - early;
            let times = narrowed.opening(span.first + later);
            opening.first = times.start - later;
            opening.last = span.last.min(times.end - later - 1);
        }
        (opening.first <= opening.last).then_some(opening)
    }

    fn action(&self, arrival: Tick, press: Tick) -> Action {
        Action {
            to: self.to,
            dir: self.dir,
            wait_until: (press > arrival).then_some(press),
            depart: press + self.pushing,
        }
    }
}

/// The cycle that is open just when `cycle` is closed.
fn closed_part(cycle: Cycle) -> Cycle {
    let opening = cycle.opening(cycle.opening(0).end);
    Cycle::new(
        cycle.period,
        opening.end,
        cycle.period - (opening.end - opening.start),
    )
}

/// The ticks from `first` to `last`, both included.
#[derive(Clone, Copy, Debug)]
struct Span {
    first: Tick,
    last: Tick,
}

/// The timing of one use of a crossing.
#[derive(Debug, Default)]
pub struct Schedule {
    /// When each leg begins. While searching, the time before which it is known not to work.
    presses: Vec<Tick>,
    /// When Pip is over.
    pub end: Tick,
}

impl Schedule {
    /// When Pip should leave safe ground.
    pub fn start(&self) -> Tick {
        self.presses[0]
    }
}

/// A fixed line of tiles between two safe ones.
#[derive(Clone, Debug)]
pub struct Crossing {
    legs: Vec<Leg>,
    /// The longest that a player waits for a chance with a margin.
    patience: Tick,
    /// The widest margin that any timing allows, up to [`AMPLE_MARGIN`].
    pub margin: Tick,
    /// The mean time to get over, waiting included.
    pub ticks: Tick,
}

impl Crossing {
    /// The most forgiving of the ways that the checker's search finds from a few starting times.
    pub fn find(terrain: &Terrain, from: Pos, inventory: Inventory, to: Pos) -> Option<Self> {
        let mut best: Option<Self> = None;
        for time in sample_times() {
            let search = Search::crossing(terrain, from, inventory, time, Walls::default());
            let Ok(Some(route)) = search.route_to(to, &mut Budget::of(SEARCH_WORK)) else {
                break;
            };
            let legs = legs_of(&terrain.level, &inventory, &route);
            if best.as_ref().is_some_and(|best| best.legs == legs) {
                continue;
            }
            if let Some(found) = Self::measured(legs)
                && best
                    .as_ref()
                    .is_none_or(|best| (found.margin, best.ticks) > (best.margin, found.ticks))
            {
                let is_plain = found.margin == AMPLE_MARGIN && found.legs.len() <= 3;
                best = Some(found);
                if is_plain {
                    break;
                }
            }
        }
        best
    }

    /// `None` if no timing works.
    fn measured(legs: Vec<Leg>) -> Option<Self> {
        let periods = legs.iter().filter_map(|leg| Some(leg.openings?.period));
        let mut crossing = Self {
            patience: (2 * periods.max().unwrap_or(0)).max(10 * SECOND),
            legs,
            margin: 0,
            ticks: 0,
        };
        let mut schedule = Schedule::default();
        crossing.margin = (0..=AMPLE_MARGIN)
            .rev()
            .find(|&margin| crossing.fit(0, margin, &mut schedule))?;
        let mut total = 0;
        for time in sample_times() {
            total += match crossing.schedule(time, AMPLE_MARGIN / 2, &mut schedule) {
                Some(timing) => timing.end - time,
                None => LONGEST_WAIT,
            };
        }
        crossing.ticks = total / sample_times().len() as Tick;
        Some(crossing)
    }

    /// The first tile of the way, and the ticks to it.
    pub fn first_step(&self) -> (Pos, Tick) {
        (self.legs[0].to, self.legs[0].ticks)
    }

    /// Whether the way leads over a tile.
    pub fn passes(&self, tile: Pos) -> bool {
        self.legs.iter().any(|leg| leg.to == tile)
    }

    /// The earliest timing from `time` on that has the margin wanted, or failing that a narrower one.
    pub fn schedule<'a>(
        &self,
        time: Tick,
        wanted: Tick,
        schedule: &'a mut Schedule,
    ) -> Option<&'a Schedule> {
        let mut margin = wanted.min(self.margin);
        while !self.fit(time, margin, schedule) {
            if margin == 0 {
                return None;
            }
            margin /= 2;
        }
        Some(schedule)
    }

    /// What to do, in order, to keep to a schedule that was made for `time`.
    pub fn actions(
        &self,
        time: Tick,
        schedule: &Schedule,
    ) -> impl DoubleEndedIterator<Item = Action> {
        (0..self.legs.len()).map(move |index| {
            let arrival = match index.checked_sub(1) {
                Some(before) => schedule.presses[before] + self.legs[before].ticks,
                None => time,
            };
            self.legs[index].action(arrival, schedule.presses[index])
        })
    }

    /// Fills in the earliest timing with exactly this margin, and returns whether there is one.
    fn fit(&self, time: Tick, margin: Tick, schedule: &mut Schedule) -> bool {
        schedule.presses.clear();
        schedule.presses.resize(self.legs.len(), 0);
        let wait = if margin == 0 {
            LONGEST_WAIT
        } else {
            self.patience
        };
        let span = Span {
            first: time,
            last: time + wait,
        };
        self.fit_from(0, span, margin, schedule).is_some()
    }

    /// Times a leg within `span`, and all later ones. Returns when it begins.
    fn fit_from(
        &self,
        index: usize,
        mut span: Span,
        margin: Tick,
        schedule: &mut Schedule,
    ) -> Option<Tick> {
        let leg = &self.legs[index];
        span.first = span.first.max(schedule.presses[index]);
        loop {
            let opening = leg.first_opening(span, margin)?;
            let arrival = Span {
                first: opening.first + leg.ticks,
                last: opening.last + leg.ticks,
            };
            let leaving = match self.legs.get(index + 1) {
                Some(next) => next
                    .beginnings(arrival, margin)
                    .and_then(|span| self.fit_from(index + 1, span, margin, schedule)),
                None => {
                    schedule.end = arrival.first;
                    Some(arrival.first)
                }
            };
            if let Some(leaving) = leaving {
                let press = match self.legs.get(index + 1).map(|next| next.stay) {
                    Some(Stay::Carried(_)) => opening.first,
                    // Waiting is done as early as it can be, so that he runs through where he can.
                    _ => opening.last.min(leaving - leg.ticks),
                };
                schedule.presses[index] = press;
                return Some(press);
            }
            span.first = opening.last + 1;
            schedule.presses[index] = span.first;
        }
    }
}

fn legs_of(level: &Level, inventory: &Inventory, route: &Route) -> Vec<Leg> {
    let mut legs: Vec<Leg> = route
        .moves
        .iter()
        .map(|step| Leg::new(level, inventory, step))
        .collect();
    // To steer off a belt, he must come to it while it does not push.
    for index in 1..legs.len() {
        let [before, leg] = [legs[index - 1], legs[index]];
        if let (None, Some(_), Stay::Within(idle)) =
            (before.openings, level.push(before.to, inventory), leg.stay)
        {
            legs[index - 1].openings = Some(idle.fitting(before.ticks, 1));
        }
    }
    legs
}

/// Times that fall evenly over the phases of any round period.
fn sample_times() -> impl ExactSizeIterator<Item = Tick> {
    (0..8_u32).map(|index| Tick::from(index) * 1019)
}

/// What to do to get from a tile where Pip cannot stay to the nearest where he can.
pub fn to_safety(
    terrain: &Terrain,
    from: Pos,
    inventory: Inventory,
    time: Tick,
) -> Option<Vec<Action>> {
    let mut search = Search::crossing(terrain, from, inventory, time, Walls::default());
    let arrival = search.next_arrival(&mut Budget::of(SEARCH_WORK)).ok()??;
    let route = search.route(&arrival, *arrival.times.start());
    Some(Action::of_route(&terrain.level, &inventory, &route))
}
