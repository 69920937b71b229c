//! Writes a whole project as its profile says.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{FileError, Project, disk, game, stem};
use crate::district::District;

/// Exports districts, each given with its file. Nothing is written unless all of them can be.
pub fn export(
    folder: &Path,
    project: &Project,
    districts: &[(&Path, &District)],
) -> Result<Vec<PathBuf>, FileError> {
    let profile = &project.profile;
    let records: Vec<Value> = (districts.iter())
        .map(|(path, district)| {
            game::record(district, project).map_err(|diagnostic| diagnostic.in_file(path))
        })
        .collect::<Result<_, _>>()?;
    let files: Vec<(String, Value)> = if profile.one_file {
        vec![("districts".to_owned(), records.into())]
    } else {
        districts
            .iter()
            .map(|(path, _)| stem(path))
            .zip(records)
            .collect()
    };
    let write = |(name, value): (String, Value)| {
        let path = folder
            .join(&profile.folder)
            .join(format!("{name}.{}", profile.language.extension()));
        disk::write_with_folder(&path, game::to_source(&value, profile.language).as_bytes())
            .map(|()| path)
    };
    files.into_iter().map(write).collect()
}
