//! The bots' and the testers' runs.

use std::sync::Arc;

use crate::analysis::bots::{Playtest, Rate, Skill, Tally, TuneOptions};

use crate::district::{Grid, Pos};
use crate::editor::{BalanceView, Editor, Heat, Latest, Tab};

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

    /// The sum of the testers' runs, while the Playtest tab has some to show.
    fn shown_testers(&self) -> Option<&Tally> {
        self.tester_runs()
            .tally
            .filter(|_| self.prefs.tab == Tab::Playtest)
    }

    /// The chosen bot's win rate on the district as it is now. Every change is measured from this one.
    pub fn win_rate(&self) -> Option<Rate> {
        let tallies = self.current().analyses.playtest().current()?;
        tallies.rate(self.bots.skill)
    }

    /// The runs that are shown in detail: the testers', or the chosen bot's.
    pub fn shown_runs(&self) -> Latest<&Tally> {
        self.shown_testers()
            .map_or_else(|| self.bot_runs(), Latest::Current)
    }

    /// The runs that the heat map counts. Testers' deaths are drawn over the bots'.
    pub fn mapped_runs(&self) -> Latest<&Tally> {
        let is_shown = self.prefs.tab == Tab::Balance || self.shown_testers().is_some();
        match self.bots.heat {
            Heat::Deaths if is_shown => self.bot_runs(),
            Heat::Traffic if is_shown => self.shown_runs(),
            _ => Latest::Missing,
        }
    }

    /// The testers' runs on the district as it is, while the map of deaths is shown.
    pub fn mapped_testers(&self) -> Option<&Tally> {
        let is_shown = self.bots.heat == Heat::Deaths
            && matches!(self.prefs.tab, Tab::Balance | Tab::Playtest);
        is_shown.then(|| self.tester_runs().tally)?
    }

    fn bot_runs(&self) -> Latest<&Tally> {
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
        self.mapped_runs().map(|tally| match self.bots.heat {
            Heat::Traffic => &tally.traffic,
            Heat::Deaths | Heat::Off => &tally.deaths,
        })
    }

    /// Whether a click on a tile would show a death there, rather than paint.
    pub fn click_shows_death(&self, pos: Pos) -> bool {
        let mut tallies = self
            .mapped_runs()
            .current()
            .into_iter()
            .chain(self.mapped_testers());
        self.session().is_none()
            && self.bots.heat == Heat::Deaths
            && tallies.any(|tally| tally.deaths[pos] > 0)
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

    /// Shows a death on a tile: a tester's if one is shown there, and otherwise a bot's.
    pub(super) fn watch_death(&mut self, pos: Pos) {
        let testers = self.shown_testers().or(self.mapped_testers());
        if let Some(&moment) = testers.and_then(|tally| tally.examples.get(&pos)) {
            let replay = self.tester_runs().current[moment.run as usize]
                .run
                .replay
                .clone();
            return self.watch(&replay, moment.time.saturating_sub(LEAD_IN));
        }
        let Some(tally) = self.bot_runs().current() else {
            return self
                .notices
                .info("The bots have not yet played the latest change.");
        };
        let level = Arc::clone(self.current().analyses.level());
        if let Some(&moment) = tally.examples.get(&pos)
            && let Ok(playtest) = Playtest::new(level, self.bots.skill, Setup::default())
        {
            let replay = playtest.replay(moment.run, &self.district().name);
            self.watch(&replay, moment.time.saturating_sub(LEAD_IN));
        }
    }

    /// Keeps the bot on the testers' skill, while that is the one chosen.
    pub(super) fn follow_fit(&mut self) {
        let fitted = self.testers.fit().map(|fit| fit.skill).unwrap_or_default();
        if self.bots.skill.name().is_none() && self.bots.skill != fitted {
            self.apply(BotCommand::ShowSkill(fitted));
        }
    }
}
