//! Where deleted districts wait, inside their project's folder. Each is named `STEM.TURN.ron`.

use std::path::{Path, PathBuf};

use crate::format::{FileError, disk, district_files, stem};

const FOLDER: &str = ".trash";

pub struct Trashed {
    turn: u32,
    pub path: PathBuf,
    /// Where it lay before.
    pub home: PathBuf,
}

/// The earliest deleted first.
pub fn contents(project: &Path) -> Vec<Trashed> {
    let trashed = |path: PathBuf| {
        let name = stem(&path);
        let (name, turn) = name.rsplit_once('.')?;
        Some(Trashed {
            turn: turn.parse().ok()?,
            home: project.join(format!("{name}.ron")),
            path,
        })
    };
    let files = district_files(&project.join(FOLDER)).unwrap_or_default();
    let mut all: Vec<Trashed> = files.into_iter().filter_map(trashed).collect();
    all.sort_by_key(|it| it.turn);
    all
}

pub fn free_place(project: &Path, name: &str) -> Result<PathBuf, FileError> {
    let folder = project.join(FOLDER);
    std::fs::create_dir_all(&folder)
        .map_err(|error| disk::failed("cannot be made", &folder, &error))?;
    let turn = contents(project)
        .last()
        .map_or(1, |last| last.turn.saturating_add(1));
    Ok(folder.join(format!("{name}.{turn}.ron")))
}
