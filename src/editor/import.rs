//! Bringing districts in from a file or the clipboard, for the window and the commands alike.

use std::collections::BTreeMap;
use std::path::Path;

use crate::district::{District, Legend, Tile};
use crate::format::text::{self, Line};
use crate::format::{self, Diagnostic, Dialect, FileError, Format, GlyphMap, Project, disk, stem};

/// With more, a text is not a district in any dialect.
const MAX_GLYPHS: usize = 64;

/// What some input holds.
pub struct Import<E> {
    /// Its districts as they read in our glyphs, or in those of the map that was given.
    pub districts: Result<Vec<District>, E>,
    /// Set if its rows may be in other glyphs, which is worth asking about.
    pub foreign: Option<ForeignRows>,
}

impl Import<FileError> {
    /// Reads a file of any form. `map` gives the meaning of foreign rows.
    pub fn file(path: &Path, project: &Project, map: Option<&GlyphMap>) -> Self {
        let districts = format::read_all(path, project, map);
        let may_be_foreign =
            map.is_none() && (districts.is_err() || Format::of(path) == Ok(Format::Text));
        let file = may_be_foreign.then(|| disk::read(path).ok()).flatten();
        let foreign = file.and_then(|file| ForeignRows::find(&file.text, &stem(path), project));
        Self { districts, foreign }
    }
}

impl Import<Diagnostic> {
    /// Reads pasted text.
    pub fn pasted(source: &str, project: &Project) -> Self {
        const NAME: &str = "Pasted";
        let district = text::read(source, NAME, Dialect::native(&project.book.legend));
        let explain = |error| Diagnostic::new(format!("The clipboard holds no district: {error}"));
        Self {
            districts: district.map(|district| vec![district]).map_err(explain),
            foreign: ForeignRows::find(source, NAME, project),
        }
    }
}

/// A district's rows in glyphs that may not be ours, with a guess at what each means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ForeignRows {
    source: String,
    name: String,
    pub guess: GlyphMap,
    /// The glyphs that neither we nor the game's legend know.
    pub unknown: Vec<char>,
    pub counts: BTreeMap<char, usize>,
}

impl ForeignRows {
    /// Rows with a glyph that is not ours or, if they come with none of our commands, one that
    /// the game's legend reads differently.
    fn find(source: &str, name: &str, project: &Project) -> Option<Self> {
        let legend = &project.book.legend;
        let native = Dialect::native(legend);
        let counts =
            text::characters(source, legend).filter(|counts| counts.len() <= MAX_GLYPHS)?;
        let guess = |theirs| project.dialect().ours(theirs).or(native.ours(theirs));
        let is_bare =
            text::lines(source, legend).all(|(line, _)| !matches!(line, Line::Command(..)));
        let is_doubtful = |theirs| {
            native
                .ours(theirs)
                .is_none_or(|ours| is_bare && guess(theirs) != Some(ours))
        };
        let glyphs = || counts.keys().copied();
        if !glyphs().any(is_doubtful) {
            return None;
        }
        let pair = |theirs| (theirs, guess(theirs).unwrap_or(Tile::Corridor.glyph()));
        Some(Self {
            source: source.to_owned(),
            name: name.to_owned(),
            guess: GlyphMap(glyphs().map(pair).collect()),
            unknown: glyphs().filter(|&theirs| guess(theirs).is_none()).collect(),
            counts,
        })
    }

    /// The district that the rows are, if their glyphs mean what `map` says.
    pub fn read(&self, map: &GlyphMap, legend: &Legend) -> Result<District, Diagnostic> {
        text::read(
            &self.source,
            &self.name,
            Dialect {
                legend,
                map: Some(map),
            },
        )
    }
}
