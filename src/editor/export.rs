//! Writing districts out for other programs, for the window and the commands alike.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::AnalysisInput;
use super::workspace::finish_moves;
use crate::analysis::Progress;
use crate::district::District;
use crate::format::disk::{self, TextFile};
use crate::format::{
    self, Diagnostic, FileError, Format, GlyphMap, Project, Storage, district_files, ron, stem, tmx,
};
use crate::phone;
use crate::play::Stage;
use crate::render;

/// What an export of a project wrote.
#[derive(Clone, Debug)]
pub struct Export {
    pub files: Vec<PathBuf>,
    /// With a file for each district, the other files of that kind in the same folder.
    pub left_over: Vec<PathBuf>,
    /// Each district that is in them, with its own file.
    pub districts: Vec<(PathBuf, AnalysisInput)>,
}

impl Export {
    /// Exports a folder's districts as its profile says. Everything is read from the disk, and then
    /// `edited` may give a file's unsaved edits. Nothing is written unless every district can be.
    pub fn project(
        storage: &Storage,
        folder: &Path,
        edited: impl Fn(&Path) -> Option<Arc<District>>,
    ) -> Result<Self, FileError> {
        if folder.is_file() {
            return Err(
                Diagnostic::new("is a file; export takes a project's folder").in_file(folder),
            );
        }
        finish_moves(storage, folder)?;
        let paths = district_files(folder)?;
        let project = Arc::new(Project::load(folder)?);
        if paths.is_empty() {
            return Err(Diagnostic::new("holds no .ron districts").in_file(folder));
        }
        let read: Vec<_> = paths
            .par_iter()
            .map(|path| format::read(path, &project, None))
            .collect();
        let mut districts = Vec::new();
        for (path, saved) in paths.into_iter().zip(read) {
            let saved = Arc::new(saved?);
            let district = edited(&path).unwrap_or(saved);
            districts.push((
                path,
                AnalysisInput {
                    district,
                    project: Arc::clone(&project),
                },
            ));
        }
        let named: Vec<(&Path, &District)> = districts
            .iter()
            .map(|(path, input)| (&**path, &*input.district))
            .collect();
        let texts = format::export_files(&project, &named)?;
        let destination = folder.join(&project.profile.folder);
        storage.create_folder(&destination)?;
        let mut files = Vec::new();
        for (name, text) in texts {
            let path = destination.join(name);
            storage.write(&path, text.as_bytes())?;
            files.push(path);
        }
        let mut left_over = Vec::new();
        if !project.profile.one_file {
            let written: HashSet<&PathBuf> = files.iter().collect();
            let extension = project.profile.language.extension();
            left_over = disk::list(&destination)?;
            left_over
                .retain(|path| format::extension(path) == extension && !written.contains(path));
        }
        Ok(Self {
            files,
            left_over,
            districts,
        })
    }

    /// The files of the districts that play as checked only if the game reads their hazard timing.
    pub fn needing_timing(&self) -> Vec<&Path> {
        let timed = (self.districts.iter())
            .filter(|(_, input)| input.district.has_own_timing(&input.project.book.rules));
        timed.map(|(path, _)| &**path).collect()
    }

    /// The files of the districts that have errors, or are not shown to be winnable.
    pub fn failing(&self, progress: &Progress) -> Vec<&Path> {
        let wanted = self
            .districts
            .par_iter()
            .filter(|_| !progress.is_cancelled());
        let failing = wanted.filter(|(_, input)| !input.check(progress).passes());
        failing.map(|(path, _)| &**path).collect()
    }
}

/// Writes one district as the extension says, and never a file too large to be read again.
/// A `.ron` keeps the comments of the file at `model`, if there is one.
pub fn write_district(
    storage: &Storage,
    path: &Path,
    district: &District,
    project: &Project,
    map: Option<&GlyphMap>,
    model: &Path,
) -> Result<(), FileError> {
    let legend = &project.book.legend;
    let in_file = |error: Diagnostic| error.in_file(path);
    if phone::is_page(path) {
        return write_page(storage, path, [district], project);
    }
    let format = Format::of(path)?;
    if format == Format::Ron {
        Project::refuse_as_district(path)?;
        let model = disk::read(model).ok();
        let text = ron::rewrite(
            model.as_ref().map(|file| &*file.text),
            district,
            &stem(path),
            legend,
        );
        let encoding = model.map(|file| file.encoding).unwrap_or_default();
        return TextFile {
            text: text.map_err(in_file)?,
            encoding,
        }
        .save(storage, path);
    }
    let picture = format!("{}.tiles.png", stem(path));
    let text = format::write(format, district, project, map, &picture).map_err(in_file)?;
    disk::check_size(text.len(), disk::MIB).map_err(in_file)?;
    if format == Format::Tiled {
        let tileset = render::tileset(district.palette, legend, tmx::TILE, tmx::COLUMNS);
        storage.write(&path.with_file_name(picture), &tileset.png())?;
    }
    storage.write(path, text.as_bytes())
}

/// Writes a web page that plays some districts in order.
pub fn write_page<'a>(
    storage: &Storage,
    path: &Path,
    districts: impl IntoIterator<Item = &'a District>,
    project: &Project,
) -> Result<(), FileError> {
    let mut stages = Vec::new();
    for district in districts {
        let refusal = |cause| Diagnostic::new(format!("cannot play {}: {cause}", district.name));
        let stage = Stage::playable(district, &project.book);
        stages.push(stage.map_err(|cause| refusal(cause).in_file(path))?);
    }
    storage.write(path, phone::page(&stages).as_bytes())
}
