//! Files: every form in which a district, a project or a replay is read and written.

mod diagnostic;
mod dialect;
pub mod disk;
mod export;
pub mod game;
mod profile;
mod project;
mod record;
pub mod replay;
pub mod ron;
mod rows;
mod splice;
pub mod text;
pub mod tmx;
mod tree;

use std::path::Path;

pub use diagnostic::{Diagnostic, FileError, Span, byte_range};
pub use dialect::{Dialect, GlyphMap};
pub use export::export;
pub use profile::{FieldNames, Language, Profile};
pub use project::{Project, district_files};

use crate::district::{District, Legend};
use crate::render;

/// What a file's extension says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ron,
    Text,
    Game(Language),
    Tiled,
}

impl Format {
    /// The extensions that a district can be read from.
    pub const READABLE: [&str; 4] = ["ron", "txt", "json", "tmx"];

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
                        "the name must end in .ron, .txt, .json or .tmx (or .js or .ts, to export)",
                    )
                    .in_file(path)
                }),
        }
    }
}

/// In lower case; empty if there is none.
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

/// Reads every district of a file; only JSON can hold several. `map` is for foreign rows.
pub fn read_all(
    path: &Path,
    project: &Project,
    map: Option<&GlyphMap>,
) -> Result<Vec<District>, FileError> {
    let format = Format::of(path)?;
    let (source, name, legend) = (disk::read(path)?.text, stem(path), &project.book.legend);
    let one = |district| vec![district];
    match format {
        Format::Ron => ron::read(&source, &name, legend).map(one),
        Format::Text => text::read(&source, &name, Dialect { legend, map }).map(one),
        Format::Game(Language::Json) => game::read(&source, &name, &project.with_map(map)),
        Format::Game(_) => Err(Diagnostic::new(
            "a module is only written; convert its .json, or its rows as .txt",
        )),
        Format::Tiled => tmx::read(&source, &name, legend, disk::folder_of(path)).map(one),
    }
    .map_err(|diagnostic| diagnostic.in_file(path))
}

pub fn read(path: &Path, project: &Project, map: Option<&GlyphMap>) -> Result<District, FileError> {
    match <[District; 1]>::try_from(read_all(path, project, map)?) {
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

/// Writes a district as the extension says. A `.ron` that is there already keeps its comments.
pub fn write(
    path: &Path,
    district: &District,
    project: &Project,
    map: Option<&GlyphMap>,
) -> Result<(), FileError> {
    let legend = &project.book.legend;
    let in_file = |diagnostic: Diagnostic| diagnostic.in_file(path);
    refuse_unknown_glyphs(district, legend).map_err(in_file)?;
    let written = match Format::of(path)? {
        Format::Ron => {
            return ron::save(path, district, legend, disk::read(path).ok().as_ref()).map(drop);
        }
        Format::Text => text::write(district, Dialect { legend, map }),
        Format::Game(language) => game::write_one(district, language, &project.with_map(map)),
        Format::Tiled => {
            let picture = format!("{}.tiles.png", stem(path));
            let map = tmx::write(district, legend, &picture).map_err(in_file)?;
            let tileset = render::tileset(district.palette, legend, tmx::TILE, tmx::COLUMNS);
            disk::write(&path.with_file_name(picture), &tileset.png())?;
            Ok(map)
        }
    };
    disk::write(path, written.map_err(in_file)?.as_bytes())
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
