//! The bots' and the testers' runs.

use std::path::Path;
use std::sync::Arc;

use super::Outcome;
use crate::analysis::bots::{Playtest, Rate, Skill, Tally, TuneOptions, is_real_run};
use crate::analysis::count;
use crate::district::{Grid, Pos};
use crate::editor::{BalanceView, Editor, Heat, Latest, Tab, TesterRuns};
use crate::format::{disk, extension, replay};
use crate::sim::{SECOND, Setup, Tick};

/// How long before a death its run is shown from.
const LEAD_IN: Tick = 3 * SECOND;

/// A command for the bots.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum BotCommand {
    /// Opens the Balance tab at one of its parts.
    #[strum(to_string = "balance-{0}")]
    ShowView(BalanceView),
    ShowSkill(Skill),
    ShowHeat(Heat),
    StopBots,
    RunBots,
    /// Starts or stops the bots on every district.
    PlayCampaign(bool),
    /// Looks for the timer and speed that give the target win rate.
    Tune(TuneOptions),
    StopTuning,
    /// Shows a run that died on a tile, from just before.
    WatchDeath(Pos),
}

impl Editor {
    /// The part of the Balance tab that is shown, while that tab is.
    pub fn balance_view(&self) -> Option<BalanceView> {
        (self.prefs.tab == Tab::Balance).then_some(self.bots.view)
    }

    /// The testers' runs, while the Playtest tab has some to show.
    pub fn shown_testers(&self) -> Option<&TesterRuns> {
        let testers = self.current().analyses.testers()?;
        (self.prefs.tab == Tab::Playtest && !testers.replays.is_empty()).then_some(testers)
    }

    /// The chosen bot's win rate on the district as it is now. Every change is measured from this one.
    pub fn win_rate(&self) -> Option<Rate> {
        let tallies = self.current().analyses.playtest().current()?;
        tallies.rate(self.bots.skill)
    }

    /// The runs that are shown in detail: the testers', or the chosen bot's.
    pub fn shown_runs(&self) -> Latest<&Tally> {
        if let Some(testers) = self.shown_testers() {
            return Latest::Current(&testers.tally);
        }
        let current = self.current();
        match current
            .analyses
            .playtest()
            .map(|tallies| tallies.of(self.bots.skill))
        {
            Latest::Current(Some(tally)) => Latest::Current(tally),
            Latest::Outdated(Some(tally)) => Latest::Outdated(tally),
            _ => Latest::Missing,
        }
    }

    /// The counts of the heat map, while one is shown.
    pub fn heat_map(&self) -> Latest<&Grid<u64>> {
        let is_shown = self.prefs.tab == Tab::Balance || self.shown_testers().is_some();
        match self.bots.heat {
            Heat::Deaths if is_shown => self.shown_runs().map(|tally| &tally.deaths),
            Heat::Traffic if is_shown => self.shown_runs().map(|tally| &tally.traffic),
            _ => Latest::Missing,
        }
    }

    /// Whether a click on a tile would show a death there, rather than paint.
    pub fn click_shows_death(&self, pos: Pos) -> bool {
        self.session().is_none()
            && self.bots.heat == Heat::Deaths
            && self
                .heat_map()
                .current()
                .is_some_and(|deaths| deaths[pos] > 0)
    }

    pub(super) fn apply_bots(&mut self, command: BotCommand) {
        let target = self.target_rate().value() / 100.0;
        let current = self.workspace.current_mut();
        match command {
            BotCommand::ShowView(view) => self.show_view(view),
            BotCommand::ShowSkill(skill) => self.bots.skill = skill,
            BotCommand::ShowHeat(heat) => self.bots.heat = heat,
            BotCommand::StopBots => current.analyses.stop_playtest(),
            BotCommand::RunBots => current.analyses.resume_playtest(),
            BotCommand::PlayCampaign(is_on) => self.bots.plays_campaign = Some(is_on),
            BotCommand::Tune(options) => {
                current
                    .analyses
                    .tune(self.bots.skill, target, options, &self.host.waker);
            }
            BotCommand::StopTuning => current.analyses.stop_tuning(),
            BotCommand::WatchDeath(pos) => self.watch_death(pos),
        }
    }

    pub(super) fn show_view(&mut self, view: BalanceView) {
        self.prefs.tab = Tab::Balance;
        self.bots.view = view;
    }

    pub(super) fn watch_death(&mut self, pos: Pos) {
        let Some(tally) = self.shown_runs().current() else {
            return self
                .notices
                .info("The bots have not yet played the latest change.");
        };
        let Some(&moment) = tally.examples.get(&pos) else {
            return;
        };
        let current = self.current();
        let run = match self.shown_testers() {
            Some(testers) => testers.replays.get(moment.run as usize).cloned(),
            None => {
                let playtest = Playtest::new(
                    Arc::clone(current.analyses.level()),
                    self.bots.skill,
                    Setup::default(),
                );
                playtest
                    .ok()
                    .map(|playtest| playtest.replay(moment.run, &self.district().name))
            }
        };
        if let Some(run) = run {
            self.watch(&run, moment.time.saturating_sub(LEAD_IN));
        }
    }

    /// Takes a folder's replays. Each counts whenever the district is as it was played.
    pub(super) fn load_testers(&mut self, folder: &Path) -> Outcome {
        let mut files = disk::list(folder)?;
        files.retain(|path| extension(path) == replay::EXTENSION);
        let mut replays = Vec::new();
        let mut damaged = None;
        for file in &files {
            match replay::load(file) {
                Ok(run) => replays.push(run),
                Err(error) => damaged = Some(error),
            }
        }
        let current = self.workspace.current_mut();
        let real = replays
            .iter()
            .filter(|run| is_real_run(run, current.analyses.level()))
            .count();
        current.analyses.set_replays(replays);
        let all = count(files.len(), "replay");
        self.notices.info(if real == files.len() {
            format!("Loaded {all}.")
        } else {
            format!("Loaded {real} of {all}. The others are not whole runs, with enemies, of this district as it is now.")
        });
        damaged.map_or(Ok(()), |error| Err(error.into()))
    }
}
