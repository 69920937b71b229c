//! Why the district on the board is hard, and what to change in it.

use crate::analysis::balance::{Aim, BalanceError, Explanation, Request};
use crate::district::Cells;
use crate::editor::advice::{ExplanationKey, SearchKey};
use crate::editor::{BalanceView, Editor, Latest, Search, conditions};
use crate::format::Percent;

const USUAL_TARGET: Percent = Percent::from_steps(60);

/// A command for the Balance tab's causes and suggestions.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum AdviceCommand {
    /// Sets the win rate that tuning and suggestions aim for on this district.
    SetTarget(Percent),
    /// Shows a run that was lost to the cause at this place in the ranking.
    WatchCause(usize),
    /// Looks for small edits that move the win rate.
    #[strum(to_string = "suggest-edits")]
    Suggest(Aim),
    StopSuggesting,
    /// Makes the edits at this place in [`Search::offers`], as one step.
    ApplySuggestion(usize),
    /// Adds the selection to the tiles that no suggestion may change.
    LockSelection,
    Unlock,
}

impl Editor {
    /// The win rate to aim for on the district on the board: its own, or else the campaign's.
    pub fn target_rate(&self) -> Percent {
        let workspace = &self.workspace;
        let planned = workspace
            .project()
            .target
            .at(workspace.index(), workspace.districts.len());
        self.current()
            .analyses
            .advice
            .target
            .or(planned)
            .unwrap_or(USUAL_TARGET)
    }

    /// Why the district on the board is as hard as it is, for the chosen bot.
    pub fn explanation(&self) -> Latest<&Result<Explanation, BalanceError>> {
        let advice = &self.current().analyses.advice;
        advice.explanation(&self.explanation_key())
    }

    /// The latest search. It is outdated by an edit, another bot or another locked region.
    pub fn search(&self) -> Latest<&Search> {
        let advice = &self.current().analyses.advice;
        advice
            .aim()
            .map_or(Latest::Missing, |aim| advice.search(&self.search_key(aim)))
    }

    pub(super) fn can_apply_advice(&self, command: &AdviceCommand) -> bool {
        let current = self.current();
        match command {
            AdviceCommand::LockSelection => !current.selection.is_empty(),
            AdviceCommand::Unlock => !current.analyses.advice.locked.is_empty(),
            _ => true,
        }
    }

    pub(super) fn apply_advice(&mut self, command: AdviceCommand) {
        let current = self.workspace.current_mut();
        let advice = &mut current.analyses.advice;
        match command {
            AdviceCommand::SetTarget(target) => advice.target = Some(target),
            AdviceCommand::WatchCause(rank) => self.watch_cause(rank),
            AdviceCommand::Suggest(aim) => {
                self.show_view(BalanceView::Change);
                let key = self.search_key(aim);
                let advice = &mut self.workspace.current_mut().analyses.advice;
                advice.start_search(&key, &self.host.waker);
            }
            AdviceCommand::StopSuggesting => advice.stop_search_unless(None),
            AdviceCommand::ApplySuggestion(index) => self.apply_suggestion(index),
            AdviceCommand::LockSelection => {
                advice.locked |= current.selection;
                self.select(Cells::NONE);
            }
            AdviceCommand::Unlock => advice.locked = Cells::NONE,
        }
    }

    /// Keeps the explanation going while it is shown and `has_cores`, and cancels advice that is not wanted.
    pub(in crate::editor) fn schedule_advice(&mut self, has_cores: bool) {
        let id = self.current().id();
        let explained = (has_cores && self.balance_view() == Some(BalanceView::Why))
            .then(|| self.explanation_key());
        let searched = self.current().analyses.advice.aim();
        let searched = searched.map(|aim| self.search_key(aim));
        for district in self.workspace.districts.iter_mut().filter(|it| it.is_awake) {
            let is_current = district.id() == id;
            let analyses = &mut district.analyses;
            match explained.as_ref().filter(|_| is_current) {
                Some(key) => {
                    let input = analyses.input().clone();
                    analyses.advice.explain(key, input, &self.host.waker);
                }
                None => analyses.advice.suspend_explanation(),
            }
            analyses
                .advice
                .stop_search_unless(searched.as_ref().filter(|_| is_current));
        }
    }

    fn watch_cause(&mut self, rank: usize) {
        let explanation = self.explanation().current().and_then(|it| it.as_ref().ok());
        let lost = explanation.and_then(|it| it.causes.get(rank)?.lost_run.clone());
        if let Some(lost) = lost {
            self.watch(&lost.replay, lost.watch_from);
        }
    }

    fn apply_suggestion(&mut self, index: usize) {
        let search = self.search().current();
        let Some(suggestion) = search.and_then(|it| it.offers().get(index).cloned()) else {
            return;
        };
        let name = suggestion.sentence();
        self.workspace
            .current_mut()
            .edit(name.trim_end_matches('.'), |district| {
                *district = suggestion.district;
            });
    }

    fn explanation_key(&self) -> ExplanationKey {
        (self.current().analyses.level_key().clone(), self.bots.skill)
    }

    fn search_key(&self, aim: Aim) -> SearchKey {
        let analyses = &self.current().analyses;
        let request = Request {
            aim,
            skill: self.bots.skill,
            locked: analyses.advice.locked,
            conditions: conditions(self.workspace.project()),
        };
        (analyses.input().clone(), request)
    }
}
