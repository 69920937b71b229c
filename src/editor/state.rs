//! The whole application, and the one way to change it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::autosave::{Autosaver, Snapshot};
use super::commands::{ExportJob, GeneratorJob, IntakeJob, Outcome, PlayState, RhythmState, Scope};
use super::errands::Errands;
use super::notices::Topic;
use super::watcher::Watcher;
use super::{
    BalanceView, BlocksText, BotSettings, Command, Document, DocumentId, ExternalChange, Notices,
    OpenDistrict, Orphan, Prefs, Prompt, Room, SessionCommand, Tab, Target, Testers, ToolState,
    Unsaved, Waker, Workspace,
};
use crate::district::{Cells, District};
use crate::format::Storage;
use crate::play::Control;
use crate::sim::Event;

/// In a larger project, the bots wait to be asked before they play every district.
const MAX_PLAYED_UNASKED: usize = 12;

/// What the editor is given by the program that it runs in.
#[derive(Clone, Default)]
pub struct Host {
    pub storage: Storage,
    /// For preferences and recovery copies.
    pub data_folder: Option<PathBuf>,
    /// Whether phones may be served on the computer's networks, and not only on the loopback.
    pub has_network: bool,
    pub waker: Waker,
}

/// Something that only a window can do for the editor.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    CopyText(String),
    Sound(Event),
    /// Bring these tiles into view.
    Reveal(Cells),
    /// A run has begun or another district is shown, so no text field should keep the keyboard.
    ReleaseKeyboard,
}

/// The editor, with no window. Its host calls [`Self::poll`], shows it, applies what the designer
/// asks, and calls [`Self::schedule`].
pub struct Editor {
    pub(super) host: Host,
    pub(super) workspace: Workspace,
    /// A Breaking Block level, which is shown in place of the project.
    pub(super) blocks: Option<Document<BlocksText>>,
    pub(super) tools: ToolState,
    pub(super) rhythm: RhythmState,
    pub(super) play: PlayState,
    pub(super) bots: BotSettings,
    pub(super) prefs: Prefs,
    /// The tab to come back to from the campaign.
    pub(super) tab_before_campaign: Tab,
    pub(super) prompt: Option<Prompt>,
    pub(super) notices: Notices,
    pub(super) outputs: Vec<Output>,
    /// Work that earlier editors left behind.
    pub(super) orphans: Vec<Orphan>,
    pub(super) errands: Errands,
    pub(super) export: ExportJob,
    pub(super) generator: GeneratorJob,
    pub(super) room: Option<Room>,
    pub(super) testers: Testers,
    pub(super) intake: IntakeJob,
    /// The text of the latest copy, to tell it from a district that someone has sent.
    pub(super) copied: String,
    pub(super) has_quit: bool,
    autosaver: Option<Autosaver>,
    watcher: Watcher,
}

impl Editor {
    /// An editor on copies of the built-in districts. [`SessionCommand::Start`] opens something else.
    pub fn new(host: Host) -> Self {
        let prefs = Prefs::load(host.data_folder.as_deref());
        let start_autosaver =
            |folder| Autosaver::start(host.storage.clone(), folder, &prefs, host.waker.clone());
        Self {
            autosaver: host.data_folder.clone().map(start_autosaver),
            workspace: Workspace::built_in(&host.storage),
            blocks: None,
            tools: ToolState::default(),
            rhythm: RhythmState::default(),
            play: PlayState::default(),
            bots: BotSettings::default(),
            tab_before_campaign: Tab::Settings,
            prompt: None,
            notices: Notices::default(),
            outputs: Vec::new(),
            orphans: Vec::new(),
            errands: Errands::new(host.waker.clone()),
            export: ExportJob::default(),
            generator: GeneratorJob::default(),
            room: None,
            testers: Testers::default(),
            intake: IntakeJob::default(),
            copied: String::new(),
            has_quit: false,
            watcher: Watcher::default(),
            prefs,
            host,
        }
    }

    /// Does what a command says, if that can be done. What goes wrong is in [`Self::notices`].
    ///
    /// Opening, exporting and checking are done on another thread, and a later [`Self::poll`] finishes the command.
    /// Commands that depend on that keep their order.
    pub fn apply(&mut self, command: impl Into<Command>) {
        if let Some(command) = self.errands.admit(command.into()) {
            self.run(command);
        }
    }

    /// Waits until every command that has been given is finished.
    pub fn finish_commands(&mut self) {
        while let Some(finish) = self.errands.wait() {
            self.resume(finish);
        }
    }

    /// Whether commands are waiting, or would wait, for another thread.
    pub fn is_blocked(&self) -> bool {
        self.errands.is_blocking()
    }

    /// Whether what it shows may be about to give way to another project.
    pub fn is_opening(&self) -> bool {
        self.errands.is_opening()
    }

    /// Takes in what background work has found.
    pub fn poll(&mut self) {
        while let Some(finish) = self.errands.poll() {
            self.resume(finish);
        }
        for district in self.workspace.districts.iter_mut().filter(|it| it.is_awake) {
            district.for_each_version(|version| {
                for panic in version.analyses.poll() {
                    self.notices.error(panic);
                }
            });
        }
        if !self.errands.is_pending() {
            match self.watcher.has_news() {
                Ok(true) => self.apply(SessionCommand::Refresh),
                Ok(false) => {}
                Err(panic) => self.notices.error(panic),
            }
        }
        for report in self.autosaver.iter().flat_map(|it| it.reports.try_iter()) {
            self.notices.report(Topic::Recovery, report);
        }
        if let Err(panic) = self.generator.poll() {
            self.notices.error(panic);
        }
        self.poll_export();
        self.poll_solution();
        self.poll_phones();
    }

    /// Starts the background work that is wanted now, and cancels the rest. `listed` are the
    /// districts that a list is showing.
    pub fn schedule(&mut self, listed: Range<usize>) {
        let waker = &self.host.waker;
        let current = self.current().id();
        let played = self.district_to_play();
        let summarised = self.district_to_summarise(listed);
        for district in &mut self.workspace.districts {
            let wanted = [Some(current), played, summarised];
            let is_wanted = wanted.contains(&Some(district.id()));
            if !is_wanted && !district.is_awake {
                continue;
            }
            district.for_each_version(|version| {
                let id = version.id();
                let compared = version.compared().cloned();
                let analyses = &mut version.analyses;
                analyses.schedule_findings(id == current, compared.as_ref(), waker);
                analyses.schedule_summary(summarised == Some(id), waker);
                analyses.schedule_playtest(played == Some(id), waker);
                analyses.schedule_tuning(self.bots.skill);
            });
            district.is_awake = is_wanted || district.analyses.is_busy();
        }

        let mut watched = self.workspace.watched();
        watched.extend(
            self.blocks
                .iter()
                .filter_map(Document::path)
                .map(Path::to_owned),
        );
        self.watcher.watch(watched, waker);
        self.schedule_phones();
        self.schedule_advice(played.is_none());
        self.autosave();
    }

    /// Finishes every command, writes the recovery copies and preferences, and waits for that.
    pub fn flush(&mut self) {
        self.finish_commands();
        self.autosave();
        if let Some(autosaver) = &self.autosaver {
            autosaver.flush();
        }
    }

    /// Whether a check, a playtest, the generator or an export is still at work.
    pub fn is_busy(&self) -> bool {
        let mut versions = self
            .workspace
            .districts
            .iter()
            .chain(self.current().other_versions());
        self.errands.is_pending()
            || self.export.progress().is_some()
            || self.generator.progress().is_some()
            || self.testers.progress().is_some()
            || self.intake.progress().is_some()
            || versions.any(|it| it.analyses.is_busy())
    }

    /// Takes what the window has been asked to do.
    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    /// The open project.
    pub const fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    /// The district on the board, with its own state.
    pub fn current(&self) -> &OpenDistrict {
        self.workspace.current()
    }

    /// The district on the board.
    pub fn district(&self) -> &Arc<District> {
        self.current().district()
    }

    /// The Breaking Block level, while one is open.
    pub const fn blocks(&self) -> Option<&Document<BlocksText>> {
        self.blocks.as_ref()
    }

    /// The tool in hand.
    pub const fn tools(&self) -> &ToolState {
        &self.tools
    }

    /// What the tools work on.
    pub fn target(&self) -> Target<'_> {
        self.workspace.target()
    }

    /// The designer's choices about the bots.
    pub const fn bots(&self) -> BotSettings {
        self.bots
    }

    /// Whether the bots play every district while the campaign is shown.
    pub fn plays_campaign(&self) -> bool {
        self.bots
            .plays_campaign
            .unwrap_or(self.workspace.districts.len() <= MAX_PLAYED_UNASKED)
    }

    /// The designer's preferences.
    pub const fn prefs(&self) -> &Prefs {
        &self.prefs
    }

    /// The question that waits for an answer. There is none while commands wait, as one may be the answer.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.prompt.as_ref().filter(|_| !self.is_blocked())
    }

    /// The news and the errors.
    pub const fn notices(&self) -> &Notices {
        &self.notices
    }

    /// The work that earlier editors left behind.
    pub fn orphans(&self) -> &[Orphan] {
        &self.orphans
    }

    /// All the work that is in no file.
    pub fn unsaved(&self) -> Vec<Unsaved> {
        let mut unsaved = self.workspace.unsaved();
        unsaved.extend(self.blocks.iter().filter_map(Document::unsaved));
        unsaved
    }

    /// A document's file, and what another program has done to it.
    pub fn external_change(&self, id: DocumentId) -> Option<(&Path, &ExternalChange)> {
        let project = &self.workspace.project;
        if project.id() == id {
            project.path().zip(project.external_change())
        } else if let Some(blocks) = self.blocks.as_ref().filter(|it| it.id() == id) {
            blocks.path().zip(blocks.external_change())
        } else {
            let district = &self.workspace.districts[self.workspace.index_of(id)?].document;
            district.path().zip(district.external_change())
        }
    }

    /// Whether the designer has quit, so that the window should close.
    pub const fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn run(&mut self, command: Command) {
        if self.is_enabled(&command) {
            self.change(command.scope(), |editor| editor.dispatch(command));
        }
    }

    /// Finishes an errand, and applies the commands that waited for it.
    fn resume(&mut self, finish: impl FnOnce(&mut Self) -> Outcome) {
        self.change(Scope::Project, finish);
        while let Some(command) = self.errands.release() {
            self.run(command);
        }
    }

    /// Makes a change, shows its error, and follows it up.
    fn change(&mut self, mut scope: Scope, change: impl FnOnce(&mut Self) -> Outcome) {
        let shown = self.current().id();
        if let Err(error) = change(self) {
            self.notices.error(error);
        }
        if self.current().id() != shown {
            self.follow_switch();
            scope = Scope::Project;
        }
        self.follow_edits(scope);
    }

    /// Drops what belonged to the district that was on the board.
    fn follow_switch(&mut self) {
        self.workspace.open_variants();
        self.tools.reset();
        self.play.follow_switch(self.workspace.current().id());
        // The campaign's fields each have their own district, and typing in one switches to it.
        if self.prefs.tab != Tab::Campaign {
            self.outputs.push(Output::ReleaseKeyboard);
        }
    }

    /// Brings all that is derived from the documents into line with them.
    fn follow_edits(&mut self, scope: Scope) {
        self.tools.follow_legend(self.workspace.legend());
        if scope == Scope::Project {
            self.follow_archive();
        }
        let stroke = self
            .tools
            .preview(self.target())
            .and_then(|result| result.edit);
        let mut stroke = stroke.map(|edit| {
            Arc::new(District {
                layout: edit.layout,
                ..District::clone(self.district())
            })
        });
        let project = Arc::clone(self.workspace.project());
        let current = self.current().id();
        self.workspace.current_mut().is_awake = true;
        let index = self.workspace.index();
        let changed = match scope {
            Scope::Board => index..index + 1,
            Scope::Project => 0..self.workspace.districts.len(),
        };
        for district in &mut self.workspace.districts[changed] {
            district.for_each_version(|version| {
                let stroke = stroke.take_if(|_| version.id() == current);
                version
                    .analyses
                    .sync(&version.document.content().district, &project, stroke);
                version.analyses.follow_skill(self.bots.skill);
            });
        }
        if self.prompt.is_none() {
            let shown = self.blocks.as_ref().map_or(current, Document::id);
            let has_conflict = |&id: &DocumentId| {
                matches!(
                    self.external_change(id),
                    Some((_, ExternalChange::Conflict))
                )
            };
            self.prompt = [self.workspace.project.id(), shown]
                .into_iter()
                .find(has_conflict)
                .map(Prompt::Conflict);
        }
        if let Some(session) = &mut self.play.session {
            session.follow_edits(
                self.workspace.current().analyses.level(),
                self.tools.drag().is_some(),
            );
            if self.prompt.is_some() {
                session.control(Control::Interrupt);
            }
        }
    }

    /// The district or version to check for a list: one at a time, which leaves the window a core
    /// while the list is scrolled.
    fn district_to_summarise(&self, listed: Range<usize>) -> Option<DocumentId> {
        let districts = listed.filter_map(|index| self.workspace.districts.get(index));
        districts
            .chain(self.listed_versions())
            .find(|it| it.analyses.awaits_summary())
            .map(OpenDistrict::id)
    }

    /// The district on the board and its other versions, while they are shown side by side.
    fn listed_versions(&self) -> impl Iterator<Item = &OpenDistrict> {
        let is_shown = self.balance_view() == Some(BalanceView::Versions);
        let current = is_shown.then(|| self.current()).into_iter();
        current.flat_map(|it| std::iter::once(it).chain(it.other_versions()))
    }

    /// The district that the bots should be playing: one at a time, since each uses every core.
    fn district_to_play(&self) -> Option<DocumentId> {
        let current = self.current();
        let awaits = |district: &&OpenDistrict| district.analyses.awaits_playtest();
        let next = match self.prefs.tab {
            Tab::Balance | Tab::Playtest => std::iter::once(current)
                .chain(current.baseline.as_deref())
                .chain(self.listed_versions())
                .find(awaits),
            Tab::Campaign if self.plays_campaign() => self.workspace.districts.iter().find(awaits),
            _ => None,
        };
        next.map(OpenDistrict::id)
    }

    fn autosave(&mut self) {
        let restored = std::mem::take(&mut self.workspace.restored);
        if let Some(folder) = self.workspace.folder()
            && self.prefs.recent.first().map(PathBuf::as_path) != Some(folder)
        {
            self.prefs.remember(folder);
        }
        if self.workspace.folder().is_some() {
            self.prefs.last_file = self.current().document.path().map(Path::to_owned);
        }
        let snapshot = Snapshot {
            // A designer who has quit has saved, or has chosen to lose, all that there was.
            unsaved: if self.has_quit {
                Vec::new()
            } else {
                self.unsaved()
            },
            folder: self.workspace.folder().map(Path::to_owned),
            project: Arc::clone(self.workspace.project()),
            prefs: self.prefs.clone(),
        };
        if let Some(autosaver) = &mut self.autosaver {
            autosaver.keep(snapshot, restored);
        }
    }
}

/// Some ways of ending ask nothing first, so the last recovery copies are handed in here.
impl Drop for Editor {
    fn drop(&mut self) {
        self.autosave();
    }
}
