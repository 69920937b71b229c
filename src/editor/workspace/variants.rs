//! A district's named variants. Each is a district file of its own, `variants/STEM.NAME.ron`,
//! which is why none is ever exported or counted in the campaign.

use std::path::Path;
use std::sync::Arc;

use super::moves::Move;
use super::{Workspace, slug, trash};
use crate::district::District;
use crate::editor::{DistrictContent, Document, DocumentId, ExternalChange, OpenDistrict};
use crate::format::{Diagnostic, FileError, Project, disk, district_files, stem};

impl Workspace {
    /// Saves `district` as a variant of the one on the board, under a name that none has yet.
    pub(in crate::editor) fn keep_variant(
        &mut self,
        name: &str,
        district: &District,
    ) -> Result<(), FileError> {
        let Some(file) = self.current().document.existing_path() else {
            return Err(
                Diagnostic::new("save the district before keeping a variant of it")
                    .in_file(Path::new(Project::VARIANTS)),
            );
        };
        let folder = disk::folder_of(file).join(Project::VARIANTS);
        let path_for = |name: &str| folder.join(format!("{}.{}.ron", stem(file), slug(name)));
        let numbered = (2..u32::MAX).map(|number| format!("{number} {name}"));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        let name = names
            .find(|name| !disk::is_taken(&path_for(name)))
            .unwrap_or_default();
        let path = path_for(&name);
        self.storage.create_folder(&folder)?;
        let mut document = Document::<DistrictContent>::draft(
            "Keep",
            District {
                name,
                ..district.clone()
            }
            .into(),
        );
        document.overwrite(&self.storage, &path, self.legend())?;
        self.refresh_variants();
        Ok(())
    }

    /// Moves a variant of the district on the board to the trash.
    pub(in crate::editor) fn delete_variant(&mut self, id: DocumentId) -> Result<(), FileError> {
        let variant = self
            .current()
            .variant(id)
            .and_then(|variant| variant.document.path());
        if let Some(path) = variant {
            trash::discard(&self.storage, path)?;
        }
        self.refresh_variants();
        Ok(())
    }

    /// Reads the variants again, after a change to their files.
    pub(super) fn refresh_variants(&mut self) {
        self.variant_files = self.whereabouts().read_variants();
        self.open_variants();
    }

    /// Opens the variants of the district on the board. Those that are unchanged keep their results.
    pub(in crate::editor) fn open_variants(&mut self) {
        let project = Arc::clone(self.project());
        let legend = &project.book.legend;
        let current = &mut self.districts[self.current];
        let mut known = std::mem::take(&mut current.variants);
        current.unreadable_variants.clear();
        let Some(file) = current.document.existing_path() else {
            return;
        };
        let files = self.variant_files.0.iter();
        for (path, found) in files.filter(|(path, _)| is_variant_of(path, file)) {
            let Some(text) = found.clone().transpose() else {
                continue;
            };
            let index = known
                .iter()
                .position(|variant| variant.document.path() == Some(path));
            let opened = match index.map(|index| known.swap_remove(index)) {
                Some(mut variant) => {
                    variant.document.observe(text.map(Some), legend);
                    match variant.document.external_change() {
                        Some(ExternalChange::Unreadable(error)) => Err(error.clone()),
                        _ => Ok(variant),
                    }
                }
                None => text
                    .and_then(|text| Document::from_file(path, text, legend))
                    .map(|document| OpenDistrict::new(document, &project)),
            };
            match opened {
                Ok(variant) => current.variants.push(variant),
                Err(error) => current.unreadable_variants.push(error),
            }
        }
    }
}

/// The moves that keep each district's variants with it.
pub fn moves(folder: &Path, districts: &[Move]) -> Vec<Move> {
    let files = district_files(&folder.join(Project::VARIANTS)).unwrap_or_default();
    let place =
        |owner: &str, name: &str| Path::new(Project::VARIANTS).join(format!("{owner}.{name}.ron"));
    let mut moves = Vec::new();
    for file in files.iter().map(|file| stem(file)) {
        if let Some((owner, name)) = file.rsplit_once('.')
            && let Some(district) = districts
                .iter()
                .find(|district| stem(&district.from) == owner)
        {
            moves.push(Move {
                from: place(owner, name),
                to: place(&stem(&district.to), name),
            });
        }
    }
    moves
}

/// Whether a file is a variant of the district in `owner`.
fn is_variant_of(file: &Path, owner: &Path) -> bool {
    let name = stem(file);
    name.rsplit_once('.')
        .is_some_and(|(of, _)| of == stem(owner))
        && disk::folder_of(file) == disk::folder_of(owner).join(Project::VARIANTS)
}
