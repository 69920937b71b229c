//! The one way in: tells what a text holds, whatever it is called, and reads it.

use std::borrow::Cow;
use std::path::Path;

use super::maze::{Maze, Placement};
use super::sheet::sets_field;
use super::tree::{Node, Syntax};
use super::{
    Diagnostic, Dialect, FileError, GlyphMap, Project, byte_range, disk, extension, game, ron,
    stem, text, tmx,
};
use crate::district::District;

const LDTK: &str = "this is an LDtk file; bring its IntGrid layer's CSV, which LDtk writes when \
                    \"Super simple export\" is on in the project's settings";

/// What a file or the clipboard holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Contents {
    /// Districts in a form of our own, which leaves nothing to choose.
    Districts(Vec<District>),
    /// A grid, with the legend that its form is read by, if it has one.
    Maze(Box<Maze>, Option<GlyphMap>),
}

impl Contents {
    /// Reads a file of any form. `map` is for cells that are not our glyphs.
    pub fn of_file(
        path: &Path,
        project: &Project,
        map: Option<&GlyphMap>,
    ) -> Result<Self, FileError> {
        let contents = match extension(path).as_str() {
            "xlsx" | "xls" | "ods" | "numbers" => Err(Diagnostic::new(
                "a workbook cannot be read; save the sheet as CSV, or copy its cells and paste them",
            )),
            "png" | "gif" | "jpg" | "jpeg" | "bmp" => Err(Diagnostic::new(
                "a picture cannot be read as a maze; bring its cells as text, or as a Tiled map",
            )),
            _ => Self::of_text(&disk::read(path)?.text, Some(path), project, map),
        };
        contents.map_err(|error| error.in_file(path))
    }

    /// Reads a text of any form: that of the file at `path`, or else one that was pasted.
    pub fn of_text(
        source: &str,
        path: Option<&Path>,
        project: &Project,
        map: Option<&GlyphMap>,
    ) -> Result<Self, Diagnostic> {
        disk::check_size(source.len(), disk::MIB)?;
        let name = path.map_or("Pasted".to_owned(), stem);
        let extension = path.map(extension).unwrap_or_default();
        let legend = &project.book.legend;
        let one = |district| Self::Districts(vec![district]);
        if extension == "ron" {
            return ron::read(source, &name, legend).map(one);
        }
        let data = unwrapped(source);
        let start = first_code(&data);
        let is_json = extension == "json" || start.starts_with(['{', '[']);
        let is_ron = ["(", "District", "#!["]
            .iter()
            .any(|it| start.starts_with(it));
        let is_xml = start.starts_with('<')
            && ["<map", "<tileset", "<template"]
                .iter()
                .any(|it| data.contains(it));
        let names = &project.profile.fields;
        let has = |fields: &[&str]| sets_field(&data, fields);
        let maze = if is_json && has(&["__header__", "layerInstances", "intGridCsv"]) {
            return Err(Diagnostic::at(source, 0..0, LDTK));
        } else if is_xml
            || ["tmx", "tmj"].contains(&&*extension)
            || (is_json && has(&tmx::JSON_FIELDS))
        {
            tmx::read(&data, &name, path.map(disk::folder_of))?
        } else if is_json && has(&["half", names.theirs("half"), "overrides"]) {
            return game::read(&data, &name, &project.with_map(map)).map(Self::Districts);
        } else if is_ron && has(&["half"]) {
            return ron::read(&data, &name, legend).map(one);
        } else if extension == "json" {
            let exported = project.dialect().map;
            // A grid is found even in JSON that does not parse, but a fault may be why none is.
            let maze = text::maze(
                source,
                &name,
                Dialect {
                    legend,
                    map: map.or(exported),
                },
            )
            .map_err(|error| Node::root(source, Syntax::Json).err().unwrap_or(error))?;
            let exported = exported
                .filter(|it| maze.is_covered_by(it) || !maze.is_covered_by(&project.import_legend));
            return Ok(Self::Maze(Box::new(maze), map.or(exported).cloned()));
        } else {
            text::maze(source, &name, Dialect { legend, map })?
        };
        Ok(Self::Maze(Box::new(maze), map.cloned()))
    }

    /// The districts that it is with no guess, and what a designer should be told about them.
    pub fn resolve(
        &self,
        project: &Project,
        placement: Option<Placement>,
    ) -> Result<(Vec<District>, Vec<Diagnostic>), Diagnostic> {
        match self {
            Self::Districts(_)
                if placement.is_some_and(|it| {
                    it != Placement::Centre && it != Placement::At(Default::default())
                }) =>
            {
                Err(Diagnostic::new(
                    "a whole district cannot be placed; convert it to .txt first",
                ))
            }
            Self::Districts(districts) => Ok((districts.clone(), Vec::new())),
            Self::Maze(maze, map) => {
                let (district, remarks) = maze.resolve(project, map.as_ref(), placement)?;
                Ok((vec![district], remarks))
            }
        }
    }
}

/// A text from its first line that is neither blank nor a comment.
fn first_code(source: &str) -> &str {
    let mut rest = source.trim_start();
    while let Some((_, after)) = (rest.strip_prefix("//").and_then(|it| it.split_once('\n')))
        .or_else(|| rest.strip_prefix("/*")?.split_once("*/"))
    {
        rest = after.trim_start();
    }
    rest
}

/// A text with spaces in the place of what surrounds its data: a chat's fence, or the words that
/// make a module of our JSON. Every fault keeps its place.
fn unwrapped(source: &str) -> Cow<'_, str> {
    let fenced = || {
        let (_, rest) = source
            .split_once("```")
            .filter(|(before, _)| !before.contains(['{', '(', '<']))?;
        Some(rest.split_once('\n')?.1.rsplit_once("```")?.0)
    };
    let exported = || {
        let value = first_code(source)
            .strip_prefix("export default")?
            .trim_end()
            .strip_suffix(';')?;
        Some(value.trim_suffix("as const"))
    };
    let Some(data) = exported().or_else(fenced) else {
        return source.into();
    };
    let before = source[..byte_range(source, data).start].bytes();
    let blank = before.map(|byte| if byte == b'\n' { '\n' } else { ' ' });
    blank.chain(data.chars()).collect::<String>().into()
}
