//! The files that a project's profile asks for.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{FileError, Project, game, stem};
use crate::district::District;

/// The name and text of each file that holds these districts for the game. Each district is given
/// with its own file, and one that the game would not load as it was checked is refused.
pub fn export_files(
    project: &Project,
    districts: &[(&Path, &District)],
) -> Result<Vec<(PathBuf, String)>, FileError> {
    let profile = &project.profile;
    let mut records = Vec::new();
    for (path, district) in districts {
        records.push(game::record(district, project).map_err(|error| error.in_file(path))?);
    }
    let file = |name: &str, value: Value| {
        let name = format!("{name}.{}", profile.language.extension());
        (
            PathBuf::from(name),
            game::to_source(&value, profile.language),
        )
    };
    if profile.one_file {
        return Ok(vec![file("districts", records.into())]);
    }
    let named = districts.iter().zip(records);
    Ok(named
        .map(|((path, _), record)| file(&stem(path), record))
        .collect())
}
