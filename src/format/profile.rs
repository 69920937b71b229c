//! How a project's districts are handed to the game.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::splice::{Block, literal};
use super::tree::{Node, assign};
use super::{Diagnostic, GlyphMap, record};
use crate::district::{Hazard, Legend, Palette, Timing};

/// The kind of file that the game loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Language {
    Json,
    JavaScript,
    TypeScript,
}

impl Language {
    /// Every language.
    pub const ALL: [Self; 3] = [Self::Json, Self::JavaScript, Self::TypeScript];

    /// Its files' extension.
    pub const fn extension(self) -> &'static str {
        ["json", "js", "ts"][self as usize]
    }
}

/// The game's name for each of our fields that it calls something else.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldNames(pub BTreeMap<String, String>);

impl FieldNames {
    /// Every field that can be renamed.
    pub fn ours() -> Vec<&'static str> {
        let mut names = record::FIELDS.to_vec();
        let nested = ["x", "y", "tile", "root", "tempo"]
            .into_iter()
            .chain(Palette::ROLES);
        for name in nested
            .chain(Hazard::ALL.map(Hazard::key))
            .chain(Timing::all().map(|(_, it)| it.key()))
        {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// The game's name for one of our fields.
    pub fn theirs<'a>(&'a self, ours: &'a str) -> &'a str {
        self.0.get(ours).map_or(ours, String::as_str)
    }

    /// Refuses two fields with one name, which would overwrite each other.
    pub fn check(&self) -> Result<(), String> {
        // A project from before there were rhythms may use that word for another field.
        let mut fields = Self::ours();
        fields.retain(|&ours| ours != "rhythms" || self.0.contains_key(ours));
        self.check_among(fields)
    }

    /// Like [`Self::check`], for a district that has rhythms.
    pub(super) fn check_with_rhythms(&self) -> Result<(), String> {
        self.check_among(Self::ours())
    }

    fn check_among(&self, fields: Vec<&str>) -> Result<(), String> {
        let mut taken = BTreeMap::new();
        for ours in fields {
            let theirs = self.theirs(ours);
            if let Some(other) = taken.insert(theirs, ours) {
                return Err(format!(
                    "`{other}` and `{ours}` would both be named `{theirs}`"
                ));
            }
        }
        Ok(())
    }
}

/// A project's export settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub language: Language,
    /// From the project's folder.
    pub folder: String,
    /// All districts in one list, rather than a file for each.
    pub one_file: bool,
    pub on_save: bool,
    /// Whether the game's loader swaps a tile for its mirror partner when it mirrors.
    pub flips_conveyors: bool,
    /// Whether the game ignores a district's own hazard timing.
    pub global_timing: bool,
    /// Empty when the game uses our glyphs.
    pub legend: GlyphMap,
    pub fields: FieldNames,
    /// The address of the exported web page, for links. Empty until it is known.
    pub page: String,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            language: Language::Json,
            folder: "export".to_owned(),
            one_file: true,
            on_save: false,
            flips_conveyors: true,
            global_timing: false,
            legend: GlyphMap::default(),
            fields: FieldNames::default(),
            page: String::new(),
        }
    }
}

impl Profile {
    /// Reads the `export` field of a project.
    pub(super) fn read(record: Node, legend: &Legend) -> Result<Self, Diagnostic> {
        let known = [
            "language",
            "folder",
            "one_file",
            "on_save",
            "flips_conveyors",
            "global_timing",
            "legend",
            "fields",
            "page",
        ];
        let [
            language,
            folder,
            one_file,
            on_save,
            flips,
            global,
            glyphs,
            fields,
            page,
        ] = record.fields(known)?;
        let mut profile = Self::default();
        assign(&mut profile.language, language, "language")?;
        assign(&mut profile.folder, folder, "folder")?;
        assign(&mut profile.one_file, one_file, "one_file")?;
        assign(&mut profile.on_save, on_save, "on_save")?;
        assign(&mut profile.flips_conveyors, flips, "flips_conveyors")?;
        assign(&mut profile.global_timing, global, "global_timing")?;
        assign(&mut profile.page, page, "page")?;
        if let Some(glyphs) = glyphs {
            profile.legend = GlyphMap::read(glyphs, legend)?;
        }
        if let Some(fields) = fields {
            for entry in fields.entries()? {
                entry.among(&FieldNames::ours())?;
                profile.fields.0.insert(entry.name, entry.value.get()?);
            }
            profile
                .fields
                .check()
                .map_err(|cause| fields.error(cause))?;
        }
        Ok(profile)
    }

    /// The fields of a project's `export`.
    pub(super) fn write(&self) -> Block {
        let mut block = Block::default();
        block.field("language", format!("{:?}", self.language));
        block.field("folder", literal(&self.folder));
        block.field("one_file", self.one_file);
        block.field("on_save", self.on_save);
        block.field("flips_conveyors", self.flips_conveyors);
        block.field("global_timing", self.global_timing);
        if !self.page.is_empty() {
            block.field("page", literal(&self.page));
        }
        block.unless_empty("legend", self.legend.write(), "[]");
        let names = self
            .fields
            .0
            .iter()
            .map(|(ours, theirs)| format!("{}: {}", literal(ours), literal(theirs)));
        block.unless_empty("fields", names.collect(), "{}");
        block
    }
}
