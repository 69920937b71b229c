//! Catching up with what other programs have done to the project's files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::Workspace;
use super::folder::Folder;
use super::listing::{Found, Listing, Reading, Whereabouts};
use super::names::FileName;
use crate::editor::{Content, DistrictContent, Document};
use crate::format::{FileError, stem};

type DistrictDocument = Document<DistrictContent>;

/// A sign that a file is a document's own.
type Clue<'a> = &'a dyn Fn(&DistrictDocument, &Path) -> bool;

impl Workspace {
    /// Reads every file again, here and now. That is for a command that is about to change them.
    pub(in crate::editor) fn refresh(&mut self) {
        self.take_in(self.whereabouts().read());
    }

    /// What to read in order to catch up.
    pub(in crate::editor) fn whereabouts(&self) -> Whereabouts {
        let open = self.districts.iter().filter_map(|it| it.document.path());
        Whereabouts {
            folder: self.folder.clone(),
            open: open.map(Path::to_owned).collect(),
        }
    }

    /// Catches up with a reading. The editor must have opened and changed no file since that began.
    pub(in crate::editor) fn take_in(&mut self, reading: Reading) {
        let mut listing = reading.districts;
        if let Some(folder) = reading.renamed {
            self.follow_folder(folder);
        }
        if let Some(project) = reading.project {
            self.observe_project(project, &listing);
        }
        self.follow_renames(&listing);
        let project = Arc::clone(self.project());
        let legend = &project.book.legend;
        for district in &mut self.districts {
            if let Some(found) = district
                .document
                .path()
                .and_then(|path| listing.0.remove(path))
            {
                district.document.observe(found, legend);
            }
        }
        let new_files: Vec<_> = listing
            .0
            .into_iter()
            .filter_map(|(path, found)| Some((path, found.transpose()?)))
            .collect();
        let open =
            |(path, file): (PathBuf, Result<_, _>)| Document::from_file(&path, file?, legend);
        let opened: Vec<_> = new_files
            .into_par_iter()
            .with_min_len(16)
            .map(open)
            .collect();
        self.unreadable.clear();
        for document in opened {
            match document {
                Ok(document) => _ = self.push(document),
                Err(error) => self.unreadable.push(error),
            }
        }
        self.tidy();
        self.variant_files = reading.variants;
        self.open_variants();
    }

    fn follow_folder(&mut self, new: Folder) {
        let Some(old) = self.folder.take() else {
            return;
        };
        let moved = |path: &Path| new.moved_from(&old, path);
        let project = Arc::clone(self.project());
        for district in &mut self.districts {
            if let Some(path) = district.document.path().and_then(moved) {
                district.document.follow(&path, &project.book.legend);
            }
        }
        for deleted in &mut self.deleted {
            deleted.follow_folder(moved);
        }
        self.undo_steps.clear();
        self.redo_steps.clear();
        self.folder = Some(new);
    }

    fn observe_project(&mut self, file: Result<(PathBuf, Found), FileError>, listing: &Listing) {
        let staying = self
            .districts
            .iter()
            .filter(|it| it.document.is_modified() || !listing.has_changed(&it.document));
        let staying: Vec<_> = staying
            .map(|district| Arc::clone(district.district()))
            .collect();
        match file {
            Ok((path, found)) => {
                self.project.follow(&path, &staying);
                self.project.observe(found, &staying);
            }
            Err(error) => self.project.observe(Err(error), &staying),
        }
    }

    /// Gives each document whose file has changed the file that is most surely its own.
    fn follow_renames(&mut self, listing: &Listing) {
        let project = Arc::clone(self.project());
        let legend = &project.book.legend;
        let documents = self
            .districts
            .iter_mut()
            .map(|district| &mut district.document);
        let (mut displaced, settled): (Vec<_>, Vec<_>) =
            documents.partition(|it| listing.has_changed(it));
        let taken: BTreeSet<&Path> = settled
            .iter()
            .filter_map(|document| document.path())
            .collect();
        let paths = listing.0.keys().map(PathBuf::as_path);
        let mut free: Vec<&Path> = paths
            .filter(|path| listing.exists(path) && !taken.contains(path))
            .collect();
        if displaced.is_empty() {
            return;
        }
        let has_title = |document: &DistrictDocument, path: &Path| {
            document
                .path()
                .is_some_and(|own| FileName::of(own).title == FileName::of(path).title)
        };
        // While its own path is there, a file with its text and another title is only a backup.
        let has_text = |document: &DistrictDocument, path: &Path| {
            listing.text(path) == document.last_seen()
                && (!document.path().is_some_and(|own| listing.exists(own))
                    || has_title(document, path))
        };
        let has_path = |document: &DistrictDocument, path: &Path| document.path() == Some(path);
        let names = std::cell::LazyCell::new(|| {
            let name = |path: &Path| {
                Some(
                    DistrictContent::parse(&listing.text(path)?.text, &stem(path), legend)
                        .ok()?
                        .district
                        .name
                        .clone(),
                )
            };
            let paths = listing
                .0
                .keys()
                .filter(|path| !taken.contains(path.as_path()));
            paths
                .map(|path| (path.as_path(), name(path)))
                .collect::<BTreeMap<_, _>>()
        });
        let has_name = |document: &DistrictDocument, path: &Path| {
            document
                .base()
                .is_some_and(|base| names[path].as_ref() == Some(&base.district.name))
        };
        let clues: [Clue; 4] = [&has_text, &has_path, &has_title, &has_name];
        for is_its_file in clues {
            displaced.retain_mut(|document| {
                match free.iter().position(|path| is_its_file(document, path)) {
                    Some(index) => {
                        document.follow(free.remove(index), legend);
                        false
                    }
                    None => true,
                }
            });
        }
        // Another document has taken the place of these.
        displaced.retain(|document| document.path().is_some_and(|path| listing.exists(path)));
        let mut closed = Vec::new();
        for document in displaced {
            if document.is_modified() {
                document.detach();
            } else {
                closed.push(document.id());
            }
        }
        self.close(&closed);
    }
}
