//! One district's background work: its checks, its playtests and its tuning.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{
    Advice, AnalysisInput, DistrictSummary, Findings, Job, JobPanic, Latest, LevelKey, Waker,
};
use crate::analysis::bots::{
    Playtest, Proposal, Ranges, Rate, Skill, Tally, TuneError, TuneOptions, tune,
};
use crate::analysis::{HazardRun, Progress, Report};
use crate::district::{District, Pos, Speed, Timer};
use crate::format::Project;
use crate::sim::{Level, Setup};

/// The runs that the editor's bots play for each skill.
pub const PLAYTEST_RUNS: u64 = 500;

/// What the heat map shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heat {
    #[default]
    Off,
    Deaths,
    Traffic,
}

/// A part of the Balance tab.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum BalanceView {
    #[default]
    Runs,
    Why,
    Change,
    Tune,
    Versions,
}

/// The designer's choices about the bots, which hold for every district.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BotSettings {
    /// The bot whose runs are shown in detail, and that tuning is for.
    pub skill: Skill,
    pub view: BalanceView,
    pub heat: Heat,
    /// Whether the designer has started or stopped the bots on the whole campaign.
    pub plays_campaign: Option<bool>,
}

/// A playtest by each of the named bots.
#[derive(Clone, Debug)]
pub struct Tallies(Vec<(Skill, Tally)>);

impl Tallies {
    /// The runs of one of them.
    pub fn of(&self, skill: Skill) -> Option<&Tally> {
        self.0
            .iter()
            .find(|(played, _)| *played == skill)
            .map(|(_, tally)| tally)
    }

    /// The win rate of one of them, if it is a usable figure.
    pub fn rate(&self, skill: Skill) -> Option<Rate> {
        self.of(skill)
            .filter(|tally| tally.is_usable())
            .map(Tally::rate)
    }
}

/// The level, and the skill that is played beside the named ones.
type PlaytestKey = (LevelKey, Option<Skill>);

/// The maze, whatever its timer and speed, and the bot that a tuning is for.
type TuningKey = (LevelKey, Skill);

/// The background results for one district. Each is kept until the district changes.
pub struct Analyses {
    pub advice: Advice,
    input: AnalysisInput,
    /// The input with a stroke that is still being made.
    shown: AnalysisInput,
    level: OnceCell<LevelKey>,
    /// The runs that have been measured. One takes less than a frame, so it needs no job.
    runs: RefCell<BTreeMap<Pos, Option<Arc<HazardRun>>>>,
    findings: Job<AnalysisInput, Findings>,
    summary: Job<AnalysisInput, DistrictSummary>,
    compared: Job<AnalysisInput, Box<Report>>,
    /// The testers' skill, while that is chosen.
    extra_skill: Option<Skill>,
    playtest: Job<PlaytestKey, Tallies>,
    tuning: Job<TuningKey, Result<Proposal, TuneError>>,
}

impl Analyses {
    pub(super) fn new(input: AnalysisInput) -> Self {
        Self {
            advice: Advice::default(),
            shown: input.clone(),
            input,
            level: OnceCell::new(),
            runs: RefCell::default(),
            findings: Job::default(),
            summary: Job::default(),
            compared: Job::default(),
            playtest: Job::default(),
            extra_skill: None,
            tuning: Job::default(),
        }
    }

    /// The district as it is, with its project.
    pub const fn input(&self) -> &AnalysisInput {
        &self.input
    }

    /// The same as it is on the board, with any stroke that is still being made.
    pub const fn shown(&self) -> &AnalysisInput {
        &self.shown
    }

    /// The district as it is, ready to run.
    pub fn level(&self) -> &Arc<Level> {
        &self.level_key().0
    }

    /// The run of hazards that a tile is in, with the gap for crossing it there.
    pub fn hazard_run(&self, pos: Pos) -> Option<Arc<HazardRun>> {
        let measure = || HazardRun::at(self.level(), pos).map(Arc::new);
        self.runs
            .borrow_mut()
            .entry(pos)
            .or_insert_with(measure)
            .clone()
    }

    /// The check of the district on the board.
    pub fn findings(&self) -> Latest<&Findings> {
        self.findings.get(&self.shown)
    }

    /// The check of the district, for a list.
    pub fn summary(&self) -> Latest<&DistrictSummary> {
        self.summary.get(&self.input)
    }

    /// The check of a district that this one is compared with.
    pub fn compared(&self, other: &Arc<District>) -> Latest<&Report> {
        self.compared
            .get(&self.with_district(other))
            .map(|report| &**report)
    }

    /// The bots' runs.
    pub fn playtest(&self) -> Latest<&Tallies> {
        self.playtest.get_with(|| self.playtest_key())
    }

    /// The bots' runs on the version before, on the same seeds.
    pub const fn previous_playtest(&self) -> Option<&Tallies> {
        self.playtest.previous()
    }

    /// How far the bots have come, while they play.
    pub fn playtest_progress(&self) -> Option<&Progress> {
        self.playtest.progress()
    }

    /// What tuning has proposed for this maze and `skill`.
    pub fn tuning(&self, skill: Skill) -> Option<&Result<Proposal, TuneError>> {
        self.tuning.get_with(|| self.tuning_key(skill)).current()
    }

    /// How far tuning has come, while it runs.
    pub fn tuning_progress(&self) -> Option<&Progress> {
        self.tuning.progress()
    }

    /// Follows an edit. `stroke` is the district with a stroke that is still being made.
    pub(super) fn sync(
        &mut self,
        district: &Arc<District>,
        project: &Arc<Project>,
        stroke: Option<Arc<District>>,
    ) {
        if !Arc::ptr_eq(district, &self.input.district)
            || !Arc::ptr_eq(project, &self.input.project)
        {
            self.input = AnalysisInput {
                district: Arc::clone(district),
                project: Arc::clone(project),
            };
            self.level = OnceCell::new();
            self.runs = RefCell::default();
        }
        self.shown = self.with_district(stroke.as_ref().unwrap_or(district));
    }

    pub(super) fn poll(&mut self) -> impl Iterator<Item = JobPanic> + use<> {
        let polls = [
            self.findings.poll(),
            self.summary.poll(),
            self.compared.poll(),
            self.playtest.poll(),
            self.tuning.poll(),
        ];
        let panics = polls.into_iter().filter_map(Result::err);
        panics.chain(self.advice.poll())
    }

    pub(super) fn is_busy(&self) -> bool {
        let running = [
            self.findings.progress(),
            self.summary.progress(),
            self.compared.progress(),
            self.playtest.progress(),
            self.tuning.progress(),
        ];
        running.iter().any(Option::is_some) || self.advice.is_busy()
    }

    /// Keeps the checks of the district on the board going, or cancels them when it leaves the board.
    pub(super) fn schedule_findings(
        &mut self,
        is_wanted: bool,
        compared: Option<&Arc<District>>,
        waker: &Waker,
    ) {
        if !is_wanted {
            self.findings.suspend();
            self.compared.suspend();
            return;
        }
        self.findings.request(&self.shown, waker, Findings::compute);
        match compared {
            Some(other) => {
                self.compared
                    .request(&self.with_district(other), waker, |input, worker| {
                        worker.send(Box::new(input.check(worker.progress())));
                    })
            }
            None => self.compared.suspend(),
        }
    }

    /// Whether the check for a list has yet to finish with the district as it is.
    pub(super) fn awaits_summary(&self) -> bool {
        self.summary.awaits(&self.input)
    }

    pub(super) fn schedule_summary(&mut self, is_wanted: bool, waker: &Waker) {
        if !is_wanted {
            return self.summary.suspend();
        }
        self.summary.request(&self.input, waker, |input, worker| {
            worker.send(DistrictSummary::of(&input.check(worker.progress())));
        });
    }

    /// Whether the bots have yet to finish with the district as it is, unless they were stopped.
    pub(super) fn awaits_playtest(&self) -> bool {
        self.playtest.awaits(&self.playtest_key())
    }

    pub(super) fn schedule_playtest(&mut self, is_wanted: bool, waker: &Waker) {
        if !is_wanted {
            return self.playtest.suspend();
        }
        self.playtest
            .request(&self.playtest_key(), waker, |(key, extra), worker| {
                let level = key.scratch();
                let skills = Skill::NAMED.into_iter().chain(extra);
                worker
                    .progress()
                    .expect(skills.clone().count() as u64 * PLAYTEST_RUNS);
                let play = |skill| {
                    let playtest =
                        Playtest::new(Arc::clone(&level), skill, Setup::default()).ok()?;
                    Some((skill, playtest.run(PLAYTEST_RUNS, worker.progress())))
                };
                worker.send(Tallies(skills.filter_map(play).collect()));
            });
    }

    pub(super) fn stop_playtest(&mut self) {
        self.playtest.stop();
    }

    pub(super) fn resume_playtest(&mut self) {
        if self.playtest.progress().is_none() && self.playtest().current().is_none() {
            self.playtest.forget();
        }
    }

    /// Has the bots play `skill` too, if it is none of theirs.
    pub(super) fn follow_skill(&mut self, skill: Skill) {
        self.extra_skill = skill.name().is_none().then_some(skill);
    }

    pub(super) fn tune(&mut self, skill: Skill, target: f64, options: TuneOptions, waker: &Waker) {
        let level = self.level_key().scratch();
        let key = self.tuning_key(skill);
        self.tuning.forget();
        self.tuning.request(&key, waker, move |_, worker| {
            let ranges = Ranges::new(&level, options);
            worker.send(tune(&level, skill, target, ranges, worker.progress()));
        });
    }

    /// Cancels a tuning that is for another maze or bot.
    pub(super) fn schedule_tuning(&mut self, skill: Skill) {
        if self.tuning.progress().is_some() && !self.tuning.is_requested(&self.tuning_key(skill)) {
            self.stop_tuning();
        }
    }

    pub(super) fn stop_tuning(&mut self) {
        self.tuning.stop();
    }

    pub(super) fn level_key(&self) -> &LevelKey {
        self.level
            .get_or_init(|| LevelKey(Arc::new(self.input.level())))
    }

    fn playtest_key(&self) -> PlaytestKey {
        (self.level_key().clone(), self.extra_skill)
    }

    fn tuning_key(&self, skill: Skill) -> TuningKey {
        (
            LevelKey(Arc::new(
                self.level().with_difficulty(Timer::MAX, Speed::MAX),
            )),
            skill,
        )
    }

    fn with_district(&self, district: &Arc<District>) -> AnalysisInput {
        AnalysisInput {
            district: Arc::clone(district),
            project: Arc::clone(&self.input.project),
        }
    }
}
