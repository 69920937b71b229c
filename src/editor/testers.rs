//! The testers' runs of the open project, and the skill that is fitted to them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::{Job, JobPanic, Waker, Worker, Workspace};
use crate::analysis::Progress;
use crate::analysis::bots::Tally;
use crate::analysis::testers::{Fit, fit};
use crate::district::{District, Rulebook};
use crate::format::{FileError, Storage};
use crate::phone::{Archive, KeptRun, Loaded};
use crate::play::Stage;
use crate::sim::Level;

/// The runs on one district.
pub struct TesterRuns<'a> {
    /// Those on the district as it is now, the oldest first.
    pub current: Vec<&'a KeptRun>,
    pub older: Vec<&'a KeptRun>,
    /// The sum of `current`, if there are any.
    pub tally: Option<&'a Tally>,
}

/// An archive's runs, with the sum of those on each version.
#[derive(Default)]
struct Runs {
    loaded: Loaded,
    tallies: HashMap<u32, Tally>,
}

/// What is known of an archive. The runs come first, beside the fit from before.
struct Study {
    runs: Arc<Runs>,
    fit: Option<Fit>,
}

/// An archive's folder as it was at one time.
#[derive(Clone, PartialEq)]
struct Revision {
    folder: PathBuf,
    modified: SystemTime,
    /// A folder's time may not change between two writes that are close together.
    writes: u64,
}

/// The project's districts, of which a replay with no kept version may be.
pub(super) struct Known {
    districts: Vec<Arc<District>>,
    book: Rulebook,
}

impl Known {
    /// The districts as they are now.
    pub fn of(workspace: &Workspace) -> Self {
        let districts = workspace.districts().iter();
        Self {
            districts: districts.map(|open| Arc::clone(open.district())).collect(),
            book: workspace.project().book.clone(),
        }
    }

    /// Each of them, ready to run.
    pub fn stages(&self) -> Vec<Arc<Stage>> {
        let stage = |district: &Arc<District>| Arc::new(Stage::new(district, &self.book));
        self.districts.iter().map(stage).collect()
    }
}

/// The project's archive of runs, as the editor has read it.
#[derive(Default)]
pub struct Testers {
    folder: Option<PathBuf>,
    /// `None` while there is no such folder.
    revision: Option<Revision>,
    writes: u64,
    study: Job<Revision, Study>,
}

impl Testers {
    /// The runs on the district with this name and level.
    pub fn runs(&self, name: &str, level: &Level) -> TesterRuns<'_> {
        let runs = self.study().map(|study| &study.runs);
        let (current, older) = runs
            .map(|runs| runs.loaded.of_district(name, level))
            .unwrap_or_default();
        let version = current.first().map(|kept| kept.version.0);
        TesterRuns {
            tally: runs.and_then(|runs| runs.tallies.get(&version?)),
            current,
            older,
        }
    }

    /// The files among the runs that cannot be read.
    pub fn unreadable(&self) -> &[FileError] {
        self.study().map_or(&[], |it| &it.runs.loaded.unreadable)
    }

    /// The testers' skill.
    pub fn fit(&self) -> Option<&Fit> {
        self.study()?.fit.as_ref()
    }

    /// How far the reading and the fit have come, while they run.
    pub fn progress(&self) -> Option<&Progress> {
        self.study.progress()
    }

    /// Turns to another archive, if this is one.
    pub(super) fn follow(&mut self, folder: Option<PathBuf>) {
        if self.folder != folder {
            self.folder = folder;
            self.study = Job::default();
            self.refresh();
        }
    }

    /// Looks at the archive's folder again.
    pub(super) fn refresh(&mut self) {
        self.revision = self.folder.clone().and_then(|folder| {
            Some(Revision {
                modified: folder.metadata().ok()?.modified().ok()?,
                writes: self.writes,
                folder,
            })
        });
    }

    /// Notes that the editor has written a run.
    pub(super) fn note_write(&mut self) {
        self.writes += 1;
        self.refresh();
    }

    /// Reads the runs and fits a skill to them, unless that is done.
    pub(super) fn schedule(&mut self, known: impl FnOnce() -> Known, waker: &Waker) {
        let Some(revision) = self
            .revision
            .as_ref()
            .filter(|it| !self.study.is_requested(it))
        else {
            return;
        };
        let (known, earlier) = (known(), self.fit().cloned());
        self.study
            .request(revision, waker, move |revision, worker| {
                study(&revision.folder, &known, earlier, worker);
            });
    }

    pub(super) fn poll(&mut self) -> Result<bool, JobPanic> {
        self.study.poll()
    }

    fn study(&self) -> Option<&Study> {
        self.study.get(self.revision.as_ref()?).even_if_outdated()
    }
}

fn study(folder: &Path, known: &Known, earlier: Option<Fit>, worker: &Worker<Study>) {
    let archive = Archive::new(folder.to_owned(), Storage::default());
    let loaded = archive
        .load(&known.stages())
        .unwrap_or_else(|error| Loaded {
            unreadable: vec![error],
            ..Loaded::default()
        });
    let mut tallies = HashMap::new();
    for kept in &loaded.runs {
        tallies.entry(kept.version.0).or_insert_with(|| {
            let alike = loaded.runs.iter().filter(|it| it.version == kept.version);
            Tally::of_replays(&kept.stage.level, alike.map(|it| &it.run.replay)).unwrap_or_default()
        });
    }
    let runs = Arc::new(Runs { loaded, tallies });
    worker.send(Study {
        runs: Arc::clone(&runs),
        fit: earlier,
    });
    let played = runs.loaded.runs.iter().map(|kept| &kept.run);
    let fit = fit(played, worker.progress());
    worker.send(Study { runs, fit });
}
