//! Files: every form in which a district, a project or a replay is read and written.

mod diagnostic;
mod dialect;
pub mod disk;
mod export;
pub mod game;
mod import;
pub mod maze;
mod profile;
mod project;
mod record;
pub mod replay;
pub mod ron;
mod rows;
mod sheet;
mod slug;
mod splice;
mod storage;
mod target;
pub mod text;
pub mod tmx;
mod tree;

use std::path::Path;

pub use diagnostic::{Diagnostic, FileError, Span, byte_range};
pub use dialect::{Dialect, GlyphMap};
pub use export::export_files;
pub use import::Contents;
pub use profile::{FieldNames, Language, Profile};
pub use project::{Project, district_files};
pub use slug::slug;
pub use storage::{Operation, Storage};
pub use target::{Percent, TargetCurve};

use crate::district::{District, Legend};

/// A form in which a district can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ron,
    Text,
    Game(Language),
    Tiled,
}

impl Format {
    /// The form that a file of this name holds.
    pub fn of(path: &Path) -> Result<Self, FileError> {
        match extension(path).as_str() {
            "ron" => Ok(Self::Ron),
            "txt" => Ok(Self::Text),
            "tmx" => Ok(Self::Tiled),
            other => Language::ALL
                .into_iter()
                .find(|it| it.extension() == other)
                .map(Self::Game)
                .ok_or_else(|| {
                    Diagnostic::new(
                        "the name must end in .ron, .txt, .json, .tmx, .js, .ts or .html",
                    )
                    .in_file(path)
                }),
        }
    }
}

/// A file's extension in lower case, which is empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// The name of a district whose file gives none.
pub fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Reads the one district of a file of any form. `map` is for cells that are not our glyphs.
pub fn read(path: &Path, project: &Project, map: Option<&GlyphMap>) -> Result<District, FileError> {
    let (districts, _) = Contents::of_file(path, project, map)?
        .resolve(project, None)
        .map_err(|error| error.in_file(path))?;
    only(districts, path)
}

/// The one district among those that were read from `path`.
pub fn only(districts: Vec<District>, path: &Path) -> Result<District, FileError> {
    match <[District; 1]>::try_from(districts) {
        Ok([district]) => Ok(district),
        Err(all) => {
            let cause = format!(
                "holds {} districts, not one; the editor's File > Open imports them all",
                all.len()
            );
            Err(Diagnostic::new(cause).in_file(path))
        }
    }
}

/// Reads a district by the rules of the folder that it lies in.
pub fn open(path: &Path) -> Result<(District, Project), FileError> {
    let project = Project::of_files([path])?;
    Ok((read(path, &project, None)?, project))
}

/// The text of a district in one of the forms. A Tiled map names `picture` as its tileset's image.
pub fn write(
    format: Format,
    district: &District,
    project: &Project,
    map: Option<&GlyphMap>,
    picture: &str,
) -> Result<String, Diagnostic> {
    let legend = &project.book.legend;
    refuse_unknown_glyphs(district, legend)?;
    match format {
        Format::Ron => Ok(ron::write(district)),
        Format::Text => text::write(district, Dialect { legend, map }),
        Format::Game(language) => game::write_one(district, language, &project.with_map(map)),
        Format::Tiled => tmx::write(district, legend, picture),
    }
}

/// Undo can bring back a tile that the project has dropped since. A file with it could not be opened.
fn refuse_unknown_glyphs(district: &District, legend: &Legend) -> Result<(), Diagnostic> {
    if let Some(pos) = district.layout.stray_rhythm(legend)
        && district.layout.unknown_glyph(legend).is_none()
    {
        return Err(Diagnostic::new(format!(
            "{pos} has a rhythm, but its tile no longer acts like a vent or a laser"
        )));
    }
    let diagnostic =
        |glyph| Diagnostic::new(format!("the project no longer has the tile '{glyph}'"));
    district
        .layout
        .unknown_glyph(legend)
        .map(diagnostic)
        .map_or(Ok(()), Err)
}
