//! The folder of testers' runs. Each is a replay file, and `versions` has what it was played on.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::text;
use crate::analysis::bots::is_real_run;
use crate::analysis::testers::TesterRun;
use crate::format::{self, Diagnostic, FileError, Project, Storage, disk, extension, replay, slug};
use crate::play::{Run, Stage};
use crate::sim::{Feedback, Fingerprint, Input, Level, Replay};

const VERSIONS: &str = "versions";
const DISTRICT: &str = "district.ron";

/// A folder that runs are kept in.
#[derive(Clone)]
pub struct Archive {
    folder: PathBuf,
    storage: Storage,
}

/// A run in an archive.
#[derive(Clone, Debug)]
pub struct KeptRun {
    pub path: PathBuf,
    /// The version that it was played on.
    pub stage: Arc<Stage>,
    pub run: TesterRun,
    pub version: Fingerprint,
}

/// What an archive holds.
#[derive(Debug, Default)]
pub struct Loaded {
    /// The oldest first.
    pub runs: Vec<KeptRun>,
    /// The replays that are not real runs of any version that is known.
    pub strays: Vec<PathBuf>,
    pub unreadable: Vec<FileError>,
}

impl Archive {
    /// The folder, inside a project's, that holds its testers' runs.
    pub const FOLDER: &str = "runs";

    /// The archive in a folder, which is made when the first run is kept.
    pub const fn new(folder: PathBuf, storage: Storage) -> Self {
        Self { folder, storage }
    }

    /// Its folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Writes a run and its version, and returns the run's file. The same run always has the same
    /// file, so a second copy only adds to what the tester has said.
    pub fn keep(&self, run: &Run) -> Result<PathBuf, FileError> {
        self.keep_replay(run.replay(), &run.stage)
    }

    /// Like [`Self::keep`], for a replay that was made on `stage`.
    pub fn keep_replay(&self, mut replay: Replay, stage: &Stage) -> Result<PathBuf, FileError> {
        self.keep_version(replay.fingerprint, stage)?;
        let (seed, checksum) = identity(&replay);
        let name = format!("{}-{seed}-{checksum:08x}", slug(&replay.district));
        let path = self.folder.join(name).with_extension(replay::EXTENSION);
        let earlier = replay::load(&path).map_or_else(|_| Feedback::default(), |it| it.feedback);
        replay.feedback = replay.feedback.or(earlier);
        replay::save(&self.storage, &path, &replay)?;
        Ok(path)
    }

    /// Reads and plays every run: replay files, and texts that the page has saved. A replay whose
    /// version is not kept here may be of one of `known`.
    pub fn load(&self, known: &[Arc<Stage>]) -> Result<Loaded, FileError> {
        let mut loaded = Loaded::default();
        let mut versions = HashMap::new();
        let mut files = disk::list(&self.folder)?;
        files.retain(|path| !format::stem(path).starts_with('.'));
        files.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
        for path in files {
            let found = match extension(&path).as_str() {
                replay::EXTENSION => replay::load(&path).and_then(|replay| {
                    let version = versions
                        .entry(replay.fingerprint.0)
                        .or_insert_with(|| self.version(&replay, known));
                    Ok(vec![(version.clone()?, replay)])
                }),
                "txt" => saved_runs(&path),
                _ => continue,
            };
            match found {
                Ok(runs) => {
                    for (stage, replay) in runs {
                        loaded.add(&path, stage, replay);
                    }
                }
                Err(error) => loaded.unreadable.push(error),
            }
        }
        loaded.runs = without_copies(loaded.runs);
        Ok(loaded)
    }

    fn version_file(&self, fingerprint: Fingerprint) -> PathBuf {
        let name = format!("{:08x}", fingerprint.0);
        self.folder.join(VERSIONS).join(name).join(DISTRICT)
    }

    fn keep_version(&self, fingerprint: Fingerprint, stage: &Stage) -> Result<(), FileError> {
        let file = self.version_file(fingerprint);
        if disk::is_taken(&file) {
            return Ok(());
        }
        let folder = disk::folder_of(&file);
        self.storage.create_folder(folder)?;
        let (district, book) = stage.to_district();
        let project = Project {
            book,
            ..Project::default()
        };
        if project != Project::default() {
            let rules = project.write();
            self.storage
                .save(&folder.join(Project::FILE), rules.as_bytes())?;
        }
        self.storage
            .save(&file, format::ron::write(&district).as_bytes())
    }

    /// What a replay was played on, if that is known.
    fn version(
        &self,
        replay: &Replay,
        known: &[Arc<Stage>],
    ) -> Result<Option<Arc<Stage>>, FileError> {
        let file = self.version_file(replay.fingerprint);
        if !disk::is_taken(&file) {
            return Ok(known
                .iter()
                .find(|it| replay.was_made_on(&it.level))
                .cloned());
        }
        let project = Project::load(disk::folder_of(&file))?;
        let stage = Stage::new(&format::read(&file, &project, None)?, &project.book);
        if !replay.was_made_on(&stage.level) {
            let cause = "has been changed since testers played it; put it back";
            return Err(Diagnostic::new(cause).in_file(&file));
        }
        Ok(Some(Arc::new(stage)))
    }
}

impl Loaded {
    /// A district's runs: those on the level that it is now, and those on other versions of its name.
    pub fn of_district(&self, name: &str, level: &Level) -> (Vec<&KeptRun>, Vec<&KeptRun>) {
        let fingerprint = Fingerprint::of(level);
        let is_current = |kept: &&KeptRun| kept.version == fingerprint;
        let is_namesake = |kept: &KeptRun| Stage::is_same_name(&kept.run.replay.district, name);
        let runs = self.runs.iter();
        runs.filter(|kept| is_current(kept) || is_namesake(kept))
            .partition(is_current)
    }

    fn add(&mut self, path: &Path, stage: Option<Arc<Stage>>, replay: Replay) {
        let path = path.to_owned();
        let kept = stage
            .filter(|it| is_real_run(&replay, &it.level))
            .and_then(|stage| {
                let run = TesterRun::new(replay, Arc::clone(&stage.level)).ok()?;
                Some((stage, run))
            });
        match kept {
            Some((stage, run)) => self.runs.push(KeptRun {
                path,
                version: Fingerprint::of(&stage.level),
                stage,
                run,
            }),
            None => self.strays.push(path),
        }
    }
}

/// Each run once, with all that its copies say. A tester may both send a run and save it.
fn without_copies(runs: Vec<KeptRun>) -> Vec<KeptRun> {
    let mut places = HashMap::new();
    let mut distinct: Vec<KeptRun> = Vec::new();
    for kept in runs {
        let place = *places
            .entry(identity(&kept.run.replay))
            .or_insert(distinct.len());
        match distinct.get_mut(place) {
            Some(first) => {
                let said = &mut first.run.replay.feedback;
                *said = kept.run.replay.feedback.or(said.clone());
            }
            None => distinct.push(kept),
        }
    }
    distinct
}

/// What tells a run from any other, whatever is said about it.
fn identity(replay: &Replay) -> (u64, u32) {
    let mut checksum = crc32fast::Hasher::new_with_initial(replay.fingerprint.0);
    let code = |input: &Input| input.map_or(u8::MAX, |dir| dir as u8);
    checksum.update(&replay.inputs.iter().map(code).collect::<Vec<_>>());
    (replay.setup.seed, checksum.finalize())
}

/// Replays, each with its version if that is known.
type Found = Vec<(Option<Arc<Stage>>, Replay)>;

fn saved_runs(path: &Path) -> Result<Found, FileError> {
    let source = disk::read(path)?.text;
    let found = |run: Run| (Some(Arc::clone(&run.stage)), run.replay());
    text::read_runs(&source)
        .map(|run| run.map(found).map_err(|error| error.in_file(path)))
        .collect()
}
