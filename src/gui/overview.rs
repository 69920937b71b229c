//! What is worked out in the background about the open district, and about all of them.

use std::sync::Arc;

use egui::{Context, RichText, TextureHandle};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::jobs::Job;
use super::{atlas, widgets};
use crate::analysis::Progress;
use crate::analysis::bots::{Playtest, Rate, Skill};
use crate::analysis::{Fix, Report, Survey, check, fixes};
use crate::district::District;
use crate::editor::{Document, DocumentId, Workspace};
use crate::format::Project;
use crate::render::Rasterizer;
use crate::sim::{Level, Setup};

const THUMBNAIL_TILE: u32 = 5;
const MAX_THUMBNAILS: usize = 128;
const CAMPAIGN_RUNS: u64 = 300;

/// A district and the rules that it is read by.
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
    fn of(document: &Document, workspace: &Workspace) -> Self {
        Self {
            district: Arc::clone(document.district()),
            project: Arc::clone(workspace.project()),
        }
    }

    pub fn check(&self) -> Report {
        check(
            &self.district,
            &self.project.book,
            self.project.conditions(),
        )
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
    pub fn compute(
        analysis_input: AnalysisInput,
        progress: &Progress,
        send: &(dyn Fn(Self) + Sync),
    ) {
        let report = analysis_input.check();
        let mut findings = Self {
            survey: Survey::new(&report.level),
            report,
            fixes: Vec::new(),
        };
        send(findings.clone());
        let (book, conditions) = (
            &analysis_input.project.book,
            analysis_input.project.conditions(),
        );
        for problem in findings
            .report
            .problems
            .iter()
            .take_while(|_| !progress.is_cancelled())
        {
            findings.fixes.push(fixes(
                problem,
                &analysis_input.district,
                book,
                conditions,
                &findings.report,
            ));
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
    values: FxHashMap<DocumentId, (AnalysisInput, T)>,
    job: Option<Job<(DocumentId, AnalysisInput, T)>>,
}

impl<T> Default for PerDistrict<T> {
    fn default() -> Self {
        Self {
            values: FxHashMap::default(),
            job: None,
        }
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
        work: fn(&AnalysisInput, &Progress) -> T,
    ) {
        while let Some((id, analysis_input, value)) = self.job.as_mut().and_then(Job::next) {
            self.values.insert(id, (analysis_input, value));
        }
        if self.job.as_ref().is_some_and(|job| !job.is_done()) {
            return;
        }
        let is_known = |(analysis_input, _): &(AnalysisInput, T), document: &Document| {
            Arc::ptr_eq(&analysis_input.district, document.district())
                && Arc::ptr_eq(&analysis_input.project, workspace.project())
        };
        let stale = workspace.documents().iter().filter(|it| {
            !self
                .values
                .get(&it.id)
                .is_some_and(|known| is_known(known, it))
        });
        let stale: Vec<(DocumentId, AnalysisInput)> = stale
            .map(|document| (document.id, AnalysisInput::of(document, workspace)))
            .collect();
        self.job = (!stale.is_empty()).then(|| {
            Job::spawn(ctx, move |progress, send| {
                progress.expect(runs_each * stale.len() as u64);
                stale
                    .into_iter()
                    .take_while(|_| !progress.is_cancelled())
                    .par_bridge()
                    .for_each(|(id, analysis_input)| {
                        let value = work(&analysis_input, progress);
                        send((id, analysis_input, value));
                    });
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
    thumbnails: FxHashMap<DocumentId, (AnalysisInput, TextureHandle)>,
}

impl Overview {
    pub fn check_all(&mut self, ctx: &Context, workspace: &Workspace) {
        self.summaries
            .update(ctx, workspace, 0, |analysis_input, _| {
                let report = analysis_input.check();
                Summary {
                    verdict: widgets::verdict(&report),
                    escape: report.escape_text(),
                    seeds: [report.seeds_required, report.seeds],
                }
            });
    }

    pub fn playtest_all(&mut self, ctx: &Context, workspace: &Workspace) {
        self.difficulties.update(
            ctx,
            workspace,
            3 * CAMPAIGN_RUNS,
            |analysis_input, progress| {
                let level = Arc::new(Level::new(
                    &analysis_input.district,
                    &analysis_input.project.book,
                ));
                let tally = |skill| {
                    Playtest::new(Arc::clone(&level), skill, Setup::default())
                        .map(|it| it.run(CAMPAIGN_RUNS, progress))
                };
                let tallies = Skill::ALL.map(|skill| tally(skill).unwrap_or_default());
                Difficulty {
                    run_length: tallies[Skill::Average as usize].run_length(),
                    rates: tallies.map(|tally| tally.rate()),
                }
            },
        );
    }

    pub fn thumbnail(
        &mut self,
        ctx: &Context,
        document: &Document,
        workspace: &Workspace,
    ) -> egui::Image<'static> {
        let analysis_input = AnalysisInput::of(document, workspace);
        if self
            .thumbnails
            .get(&document.id)
            .is_none_or(|(drawn, _)| *drawn != analysis_input)
        {
            if self.thumbnails.len() >= MAX_THUMBNAILS {
                self.thumbnails
                    .retain(|id, _| id.0.abs_diff(document.id.0) < MAX_THUMBNAILS as u64 / 4);
            }
            let picture =
                Rasterizer::new(workspace.legend(), THUMBNAIL_TILE).district(document.district());
            self.thumbnails
                .insert(document.id, (analysis_input, atlas::texture(ctx, &picture)));
        }
        egui::Image::new(&self.thumbnails[&document.id].1).corner_radius(4)
    }
}
