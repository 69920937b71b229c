//! What is worked out in the background about the open district, and about all of them.

use std::sync::Arc;

use egui::{Context, RichText, TextureHandle};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::jobs::Job;
use super::{atlas, widgets};
use crate::analysis::bots::{Playtest, Progress, Rate, Skill};
use crate::analysis::{Fix, Report, Survey, check, fixes};
use crate::district::District;
use crate::editor::{Document, DocumentId, Workspace};
use crate::format::Project;
use crate::render::Studio;
use crate::sim::{Level, Setup};

const THUMBNAIL_TILE: u32 = 5;
const MOST_THUMBNAILS: usize = 128;
const CAMPAIGN_RUNS: u64 = 300;

/// A district and the rules that it is read by.
#[derive(Clone, Debug)]
pub struct Subject {
    pub district: Arc<District>,
    pub project: Arc<Project>,
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        self.project == other.project
            && (Arc::ptr_eq(&self.district, &other.district) || self.district == other.district)
    }
}

impl Subject {
    fn of(document: &Document, workspace: &Workspace) -> Self {
        Self { district: Arc::clone(document.district()), project: Arc::clone(workspace.project()) }
    }

    pub fn check(&self) -> Report {
        check(&self.district, &self.project.book, self.project.conditions())
    }
}

#[derive(Clone)]
pub struct Findings {
    pub report: Report,
    pub survey: Survey,
    /// For each problem. They come a moment after the rest.
    pub fixes: Vec<Vec<Fix>>,
}

impl Findings {
    pub fn work_out(subject: Subject, progress: &Progress, send: &(dyn Fn(Self) + Sync)) {
        let report = subject.check();
        let mut findings = Self { survey: Survey::new(&report.level), report, fixes: Vec::new() };
        send(findings.clone());
        let (book, conditions) = (&subject.project.book, subject.project.conditions());
        for problem in findings.report.problems.iter().take_while(|_| !progress.is_cancelled()) {
            findings.fixes.push(fixes(problem, &subject.district, book, conditions, &findings.report));
        }
        send(findings);
    }
}

/// The little that a list shows of a check.
pub struct Summary {
    pub verdict: RichText,
    pub escape: Option<String>,
    pub seeds: [usize; 2],
}

#[derive(Clone, Copy)]
pub struct Difficulty {
    /// For each skill.
    pub rates: [Rate; 3],
    pub run_length: Option<f64>,
}

/// A value for each district of the project, kept until the district changes.
pub struct PerDistrict<T> {
    values: FxHashMap<DocumentId, (Subject, T)>,
    job: Option<Job<(DocumentId, Subject, T)>>,
}

impl<T> Default for PerDistrict<T> {
    fn default() -> Self {
        Self { values: FxHashMap::default(), job: None }
    }
}

impl<T: Send + 'static> PerDistrict<T> {
    /// It may be from before the latest edit.
    pub fn get(&self, id: DocumentId) -> Option<&T> {
        self.values.get(&id).map(|(_, value)| value)
    }

    pub fn progress(&self) -> Option<&Progress> {
        self.job.as_ref().map(|job| &*job.progress)
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }

    fn update(
        &mut self,
        ctx: &Context,
        workspace: &Workspace,
        runs_each: u64,
        work: fn(&Subject, &Progress) -> T,
    ) {
        while let Some((id, subject, value)) = self.job.as_mut().and_then(Job::next) {
            self.values.insert(id, (subject, value));
        }
        if self.job.as_ref().is_some_and(|job| !job.is_done()) {
            return;
        }
        let is_known = |(subject, _): &(Subject, T), document: &Document| {
            Arc::ptr_eq(&subject.district, document.district())
                && Arc::ptr_eq(&subject.project, workspace.project())
        };
        let stale = workspace
            .documents()
            .iter()
            .filter(|it| !self.values.get(&it.id).is_some_and(|known| is_known(known, it)));
        let stale: Vec<(DocumentId, Subject)> =
            stale.map(|document| (document.id, Subject::of(document, workspace))).collect();
        self.job = (!stale.is_empty()).then(|| {
            Job::spawn(ctx, move |progress, send| {
                progress.expect(runs_each * stale.len() as u64);
                stale.into_iter().take_while(|_| !progress.is_cancelled()).par_bridge().for_each(
                    |(id, subject)| {
                        let value = work(&subject, progress);
                        send((id, subject, value));
                    },
                );
            })
        });
    }
}

#[derive(Default)]
pub struct Overview {
    pub summaries: PerDistrict<Summary>,
    pub difficulties: PerDistrict<Difficulty>,
    /// Whether the designer has started or stopped the campaign's bots.
    pub bots_wanted: Option<bool>,
    thumbnails: FxHashMap<DocumentId, (Subject, TextureHandle)>,
}

impl Overview {
    pub fn check_all(&mut self, ctx: &Context, workspace: &Workspace) {
        self.summaries.update(ctx, workspace, 0, |subject, _| {
            let report = subject.check();
            Summary {
                verdict: widgets::verdict(&report),
                escape: report.escape_text(),
                seeds: [report.seeds_required, report.seeds],
            }
        });
    }

    pub fn playtest_all(&mut self, ctx: &Context, workspace: &Workspace) {
        self.difficulties.update(ctx, workspace, 3 * CAMPAIGN_RUNS, |subject, progress| {
            let level = Arc::new(Level::new(&subject.district, &subject.project.book));
            let tally = |skill| {
                Playtest::new(Arc::clone(&level), skill, Setup::default())
                    .map(|it| it.run(CAMPAIGN_RUNS, progress))
            };
            let tallies = Skill::ALL.map(|skill| tally(skill).unwrap_or_default());
            Difficulty {
                run_length: tallies[Skill::Average as usize].run_length(),
                rates: tallies.map(|tally| tally.rate()),
            }
        });
    }

    pub fn thumbnail(
        &mut self,
        ctx: &Context,
        document: &Document,
        workspace: &Workspace,
    ) -> egui::Image<'static> {
        let subject = Subject::of(document, workspace);
        if self.thumbnails.get(&document.id).is_none_or(|(drawn, _)| *drawn != subject) {
            if self.thumbnails.len() >= MOST_THUMBNAILS {
                self.thumbnails.retain(|id, _| id.0.abs_diff(document.id.0) < MOST_THUMBNAILS as u64 / 4);
            }
            let picture = Studio::new(workspace.legend(), THUMBNAIL_TILE).district(document.district());
            self.thumbnails.insert(document.id, (subject, atlas::texture(ctx, &picture)));
        }
        egui::Image::new(&self.thumbnails[&document.id].1).corner_radius(4)
    }
}
