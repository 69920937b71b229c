//! What the checker is given about a district, and what it finds.

use std::sync::Arc;

use super::Worker;
use crate::analysis::{
    Conditions, Fix, Progress, Report, Severity, Survey, Verdict, check_enemies, check_maze, fixes,
};
use crate::district::District;
use crate::format::Project;
use crate::sim::Level;

/// What the checker should assume of a project's game.
pub fn conditions(project: &Project) -> Conditions {
    Conditions {
        global_timing: project.profile.global_timing,
        ..Conditions::default()
    }
}

/// A district and the rules that it is read by: the key of a check.
#[derive(Clone, Debug)]
pub struct AnalysisInput {
    pub district: Arc<District>,
    pub project: Arc<Project>,
}

impl PartialEq for AnalysisInput {
    fn eq(&self, other: &Self) -> bool {
        self.project == other.project
            && (Arc::ptr_eq(&self.district, &other.district) || self.district == other.district)
    }
}

impl AnalysisInput {
    /// The district, ready to run.
    pub fn level(&self) -> Level {
        Level::new(&self.district, &self.project.book)
    }

    /// The quick half of a check, which leaves the enemies out.
    pub fn check_maze(&self) -> Report {
        check_maze(
            &self.district,
            &self.project.book,
            conditions(&self.project),
        )
    }

    /// A whole check.
    pub fn check(&self, progress: &Progress) -> Report {
        check_enemies(self.check_maze(), progress)
    }
}

/// A level as the key of a playtest. Two are equal when they play alike, so that a new name or
/// colour starts no bots.
#[derive(Clone, Debug)]
pub struct LevelKey(pub Arc<Level>);

impl PartialEq for LevelKey {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.same_as(&other.0)
    }
}

impl LevelKey {
    /// A copy to play on. Play fills a level's caches, which a key must not keep alive.
    pub(super) fn scratch(&self) -> Arc<Level> {
        Arc::new(self.0.with_difficulty(self.0.timer, self.0.enemy_speed))
    }
}

/// All that is shown of a check of the district on the board.
#[derive(Clone, Debug)]
pub struct Findings {
    pub report: Report,
    pub survey: Survey,
    /// The quick fixes of each problem. It is empty until they have been found.
    pub fixes: Vec<Vec<Fix>>,
}

impl Findings {
    /// Sends the maze's verdict first, then the verdict with enemies, and then the fixes.
    pub(super) fn compute(input: AnalysisInput, worker: &Worker<Self>) {
        let report = input.check_maze();
        let mut findings = Self {
            survey: Survey::new(&report.level),
            report,
            fixes: Vec::new(),
        };
        worker.send(findings.clone());
        findings.report = check_enemies(findings.report, worker.progress());
        worker.send(findings.clone());
        let AnalysisInput { district, project } = &input;
        for problem in &findings.report.problems {
            if worker.progress().is_cancelled() {
                return;
            }
            findings.fixes.push(fixes(
                problem,
                district,
                &project.book,
                conditions(project),
                &findings.report,
                worker.progress(),
            ));
        }
        worker.send(findings);
    }
}

/// The little that a list shows of a check.
#[derive(Clone, Debug)]
pub struct DistrictSummary {
    pub verdict: Verdict,
    pub errors: usize,
    pub escape: Option<String>,
    pub seeds: usize,
    pub seeds_required: usize,
}

impl DistrictSummary {
    /// The summary of a check.
    pub fn of(report: &Report) -> Self {
        Self {
            verdict: report.verdict.clone(),
            errors: report.count(Severity::Error),
            escape: report.escape_text(),
            seeds: report.seeds,
            seeds_required: report.seeds_required,
        }
    }
}
