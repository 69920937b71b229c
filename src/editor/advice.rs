//! One district's background work on why it is hard, and on what to change.

use super::{AnalysisInput, Job, JobPanic, Latest, LevelKey, Waker};
use crate::analysis::Progress;
use crate::analysis::balance::{
    Aim, BalanceError, Explanation, Request, Suggestion, Suggestions, explain, suggest,
};
use crate::analysis::bots::Skill;
use crate::district::Cells;
use crate::format::Percent;

/// The level and the bot that an explanation is for.
pub(super) type ExplanationKey = (LevelKey, Skill);

/// What a search is for. A suggestion holds a whole district, so any edit outdates it.
pub(super) type SearchKey = (AnalysisInput, Request);

/// How far a search for suggestions has come.
#[derive(Clone, Debug, PartialEq)]
pub enum Search {
    /// It is still at work, or was stopped.
    Partial(Suggestions),
    Finished(Suggestions),
    Failed(BalanceError),
}

impl Search {
    /// What can be applied: those that meet the target, or else the nearest.
    pub fn offers(&self) -> &[Suggestion] {
        match self {
            Self::Finished(results) if results.found.is_empty() => results.nearest.as_slice(),
            Self::Partial(results) | Self::Finished(results) => &results.found,
            Self::Failed(_) => &[],
        }
    }
}

/// A district's explanation and its suggestions.
#[derive(Default)]
pub struct Advice {
    /// The tiles that no suggestion may change.
    pub locked: Cells,
    /// The win rate that the designer has asked of this district.
    pub(super) target: Option<Percent>,
    /// What the latest search was asked for.
    aim: Option<Aim>,
    explanation: Job<ExplanationKey, Result<Explanation, BalanceError>>,
    search: Job<SearchKey, Search>,
}

impl Advice {
    /// What the latest search was asked for.
    pub const fn aim(&self) -> Option<Aim> {
        self.aim
    }

    /// How far the explanation has come, while it is worked out.
    pub fn explanation_progress(&self) -> Option<&Progress> {
        self.explanation.progress()
    }

    /// How far the search has come, while it runs.
    pub fn search_progress(&self) -> Option<&Progress> {
        self.search.progress()
    }

    pub(super) fn explanation(
        &self,
        key: &ExplanationKey,
    ) -> Latest<&Result<Explanation, BalanceError>> {
        self.explanation.get(key)
    }

    pub(super) fn search(&self, key: &SearchKey) -> Latest<&Search> {
        self.search.get(key)
    }

    pub(super) fn poll(&mut self) -> impl Iterator<Item = JobPanic> + use<> {
        let polls = [self.explanation.poll(), self.search.poll()];
        polls.into_iter().filter_map(Result::err)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.explanation_progress().is_some() || self.search_progress().is_some()
    }

    /// Explains `input`, which is the district of `key`.
    pub(super) fn explain(&mut self, key: &ExplanationKey, input: AnalysisInput, waker: &Waker) {
        self.explanation
            .request(key, waker, move |(_, skill), worker| {
                let book = &input.project.book;
                worker.send(explain(&input.district, book, skill, worker.progress()));
            });
    }

    pub(super) fn suspend_explanation(&mut self) {
        self.explanation.suspend();
    }

    pub(super) fn start_search(&mut self, key: &SearchKey, waker: &Waker) {
        self.aim = Some(key.1.aim);
        self.search.forget();
        self.search.request(key, waker, |(input, request), worker| {
            let searched = suggest(
                &input.district,
                &input.project.book,
                &request,
                worker.progress(),
                |results| worker.send(Search::Partial(results.clone())),
            );
            worker.send(searched.map_or_else(Search::Failed, Search::Finished));
        });
    }

    /// Cancels a search that is for anything but `wanted`. What it has found stays.
    pub(super) fn stop_search_unless(&mut self, wanted: Option<&SearchKey>) {
        if self.search_progress().is_some()
            && !wanted.is_some_and(|key| self.search.is_requested(key))
        {
            self.search.stop();
        }
    }
}
