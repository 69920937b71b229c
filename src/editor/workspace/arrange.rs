//! Adding, deleting, renaming and reordering districts. Each is whole or not done at all, and can be undone.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::delete::Removal;
use super::moves::{Move, move_all};
use super::names::FileName;
use super::{Workspace, finish_moves, slug, variants};
use crate::editor::{Direction, DistrictContent, Document, DocumentId, OpenDistrict, Revision};
use crate::format::{Diagnostic, FileError, Project, disk, replay};

/// The folder of a project in which a replay may bear its district's file name.
const REPLAYS: &str = "replays";

/// A file's path for each of some districts.
type Paths = Vec<(DocumentId, PathBuf)>;

/// A change to the project's list of districts.
#[derive(Clone, Debug)]
enum Change {
    Remove {
        ids: Vec<DocumentId>,
        removal: Removal,
        then_show: Option<DocumentId>,
    },
    Restore {
        ids: Vec<DocumentId>,
        removal: Removal,
    },
    Arrange {
        paths: Paths,
        order: Vec<DocumentId>,
        /// A rename is also a step of the district's own history.
        history: Option<Direction>,
    },
}

/// A change that Undo or Redo would make. It takes its turn among the steps of the district that
/// was on the board: when that district is shown again as it was then.
pub struct ProjectStep {
    change: Change,
    document: DocumentId,
    revision: Revision,
    /// As in any history, a new edit leaves nothing to redo.
    newest: Revision,
    /// Where the files that it would move were left.
    left: Paths,
}

impl Workspace {
    /// Whether a deleted district can be brought back.
    pub const fn can_undelete(&self) -> bool {
        !self.deleted.is_empty()
    }

    /// Whether there is a step to undo or redo, of the project or of the district on the board.
    pub fn can_step(&self, direction: Direction) -> bool {
        let history = self.current().document.history();
        self.project_step(direction).is_some()
            || match direction {
                Direction::Undo => history.position() > 0,
                Direction::Redo => history.can_redo(),
            }
    }

    /// Undoes or redoes one step.
    pub(in crate::editor) fn step(&mut self, direction: Direction) -> Result<(), FileError> {
        let Some(index) = self.project_step(direction) else {
            self.current_mut().document.history.step(direction);
            return Ok(());
        };
        self.prepare()?;
        let Some(step) = self.steps(direction).get(index) else {
            return Ok(());
        };
        let inverse = self.perform(step.change.clone())?;
        let step = self.step_here(inverse);
        let (from, to) = match direction {
            Direction::Undo => (&mut self.undo_steps, &mut self.redo_steps),
            Direction::Redo => (&mut self.redo_steps, &mut self.undo_steps),
        };
        from.remove(index);
        to.push(step);
        Ok(())
    }

    /// Adds districts as one step, and shows the last.
    pub(in crate::editor) fn add(&mut self, documents: Vec<Document<DistrictContent>>) {
        let then_show = Some(self.current().id());
        let ids: Vec<DocumentId> = documents
            .into_iter()
            .map(|document| self.push(document))
            .collect();
        if let Some(&last) = ids.last() {
            self.select(last);
            self.record(Change::Remove {
                ids,
                removal: Removal::Undo,
                then_show,
            });
        }
    }

    /// Renames the district on the board and its file, which keeps its number.
    pub(in crate::editor) fn rename(&mut self, name: &str) -> Result<(), FileError> {
        self.prepare()?;
        let id = self.current().id();
        let path = self.current().document.existing_path();
        let target = path.map(|path| {
            path.with_file_name(format!("{}{}.ron", FileName::of(path).prefix, slug(name)))
        });
        let is_new = self.current().district().name != name;
        // The name changes first, or a file with none in it would take one from its new path.
        self.current_mut()
            .edit("Rename", |district| district.name = name.to_owned());
        let history = is_new.then_some(Direction::Undo);
        let paths =
            self.move_files_or_step(Vec::from_iter(target.map(|path| (id, path))), history)?;
        if !paths.is_empty() {
            self.record(Change::Arrange {
                paths,
                order: Vec::new(),
                history,
            });
        }
        Ok(())
    }

    /// Moves a district by some places in the campaign, numbering the files afresh.
    pub(in crate::editor) fn reorder(
        &mut self,
        id: DocumentId,
        places: isize,
    ) -> Result<(), FileError> {
        self.prepare()?;
        if let Some(unread) = self.unreadable.first() {
            let error = Diagnostic::new("does not read, so its number is not free; mend it first");
            return Err(error.in_file(&unread.path));
        }
        let mut districts: Vec<&OpenDistrict> = self.districts.iter().collect();
        let Some(from) = self.index_of(id) else {
            return Ok(());
        };
        let moved = districts.remove(from);
        districts.insert(
            from.saturating_add_signed(places).min(districts.len()),
            moved,
        );
        let digits = districts.len().to_string().len().max(2);
        let files = districts
            .iter()
            .filter_map(|it| Some((it.id(), it.document.existing_path()?)));
        let numbered = |(number, (id, path)): (u32, (DocumentId, &Path))| {
            (
                id,
                path.with_file_name(format!(
                    "{number:0digits$}-{}.ron",
                    FileName::of(path).title
                )),
            )
        };
        let paths = (1..)
            .zip(files.filter(|(_, path)| self.is_in_folder(path)))
            .map(numbered)
            .collect();
        let order = districts.iter().map(|district| district.id()).collect();
        let inverse = self.perform(Change::Arrange {
            paths,
            order,
            history: None,
        })?;
        self.record(inverse);
        Ok(())
    }

    /// Takes the district on the board out of the project. Its file and any unsaved edits go to the trash.
    pub(in crate::editor) fn delete(&mut self) -> Result<(), FileError> {
        self.prepare()?;
        let ids = vec![self.current().id()];
        let inverse = self.perform(Change::Remove {
            ids,
            removal: Removal::Delete,
            then_show: None,
        })?;
        self.record(inverse);
        Ok(())
    }

    /// Brings back the latest deleted district.
    pub(in crate::editor) fn undelete(&mut self) -> Result<(), FileError> {
        self.prepare()?;
        let then_show = Some(self.current().id());
        if let Some(last) = self.deleted.len().checked_sub(1) {
            let ids = vec![self.put_back(last)?];
            self.record(Change::Remove {
                ids,
                removal: Removal::Delete,
                then_show,
            });
        }
        Ok(())
    }

    /// Makes sure that an operation starts from the files as they are.
    fn prepare(&mut self) -> Result<(), FileError> {
        if let Some(folder) = self.folder() {
            finish_moves(&self.storage, folder)?;
        }
        self.refresh();
        Ok(())
    }

    fn steps(&self, direction: Direction) -> &[ProjectStep] {
        match direction {
            Direction::Undo => &self.undo_steps,
            Direction::Redo => &self.redo_steps,
        }
    }

    fn project_step(&self, direction: Direction) -> Option<usize> {
        let document = &self.current().document;
        let is_due = |step: &ProjectStep| {
            step.document == document.id()
                && step.revision == document.history().revision()
                && (direction == Direction::Undo || step.newest == document.history().newest())
                && self.still_holds(step)
        };
        self.steps(direction).iter().rposition(is_due)
    }

    /// Whether nothing has been done since that a step would spoil. An added district that has been
    /// saved is no longer taken back, nor is a move of files that have moved again.
    fn still_holds(&self, step: &ProjectStep) -> bool {
        match &step.change {
            Change::Remove {
                ids,
                removal: Removal::Undo,
                ..
            } => ids.iter().all(|&id| self.file_of(id).is_none()),
            Change::Remove { .. } | Change::Restore { .. } => true,
            Change::Arrange { .. } => {
                (step.left.iter()).all(|(id, path)| self.file_of(*id).is_none_or(|now| now == path))
            }
        }
    }

    fn file_of(&self, id: DocumentId) -> Option<&Path> {
        self.districts[self.index_of(id)?].document.existing_path()
    }

    fn step_here(&mut self, change: Change) -> ProjectStep {
        let left = match &change {
            Change::Arrange { paths, .. } => paths
                .iter()
                .filter_map(|&(id, _)| Some((id, self.file_of(id)?.to_owned())))
                .collect(),
            Change::Remove { .. } | Change::Restore { .. } => Vec::new(),
        };
        let document = &mut self.current_mut().document;
        document.history.seal();
        ProjectStep {
            change,
            document: document.id(),
            revision: document.history().revision(),
            newest: document.history().newest(),
            left,
        }
    }

    fn record(&mut self, inverse: Change) {
        let step = self.step_here(inverse);
        self.undo_steps.push(step);
        self.redo_steps.clear();
    }

    /// Makes a change, and returns the one that would undo it.
    fn perform(&mut self, change: Change) -> Result<Change, FileError> {
        match change {
            Change::Remove {
                ids,
                removal,
                then_show,
            } => {
                for &id in &ids {
                    self.remove(id, removal)?;
                }
                if let Some(id) = then_show {
                    self.select(id);
                }
                Ok(Change::Restore { ids, removal })
            }
            Change::Restore { ids, removal } => {
                let then_show = Some(self.current().id());
                for &id in &ids {
                    if let Some(index) = self.deleted.iter().position(|it| it.id() == Some(id)) {
                        self.put_back(index)?;
                    }
                }
                Ok(Change::Remove {
                    ids,
                    removal,
                    then_show,
                })
            }
            Change::Arrange {
                paths,
                order,
                history,
            } => {
                let old_order: Vec<DocumentId> =
                    self.districts.iter().map(OpenDistrict::id).collect();
                let current = self.current().id();
                if let Some(direction) = history {
                    self.current_mut().document.history.step(direction);
                }
                let history = history.map(Direction::opposite);
                let paths = self.move_files_or_step(paths, history)?;
                // Drafts have no number to be sorted by.
                self.districts.sort_by_cached_key(|it| {
                    order
                        .iter()
                        .position(|&id| id == it.id())
                        .unwrap_or(usize::MAX)
                });
                self.current = self.index_of(current).unwrap_or(0);
                self.tidy();
                Ok(Change::Arrange {
                    paths,
                    order: old_order,
                    history,
                })
            }
        }
    }

    /// Like [`Self::move_files`]. If that fails, the history steps `back`, so that nothing is half done.
    fn move_files_or_step(
        &mut self,
        targets: Paths,
        back: Option<Direction>,
    ) -> Result<Paths, FileError> {
        let moved = self.move_files(targets);
        if moved.is_err()
            && let Some(direction) = back
        {
            self.current_mut().document.history.step(direction);
        }
        moved
    }

    /// Moves districts' files, with the replays and variants that bear their names. Returns where they were.
    fn move_files(&mut self, targets: Paths) -> Result<Paths, FileError> {
        let mut moving = Vec::new();
        for (id, to) in targets {
            let from = self.file_of(id);
            if let Some(from) = from.filter(|&from| from != to && from.parent() == to.parent()) {
                Project::refuse_as_district(&to)?;
                moving.push((id, from.to_owned(), to));
            }
        }
        let Some((_, first, _)) = moving.first() else {
            return Ok(Vec::new());
        };
        let folder = disk::folder_of(first);
        let name = |path: &Path| PathBuf::from(path.file_name().unwrap_or_default());
        let mut moves: Vec<Move> = moving
            .iter()
            .map(|(_, from, to)| Move {
                from: name(from),
                to: name(to),
            })
            .collect();
        let companions = companion_moves(folder, &moves);
        moves.extend(companions);
        if let Err(error) = move_all(&self.storage, folder, moves) {
            self.refresh();
            return Err(error);
        }
        let project = Arc::clone(self.project());
        for (id, _, to) in &moving {
            if let Some(index) = self.index_of(*id) {
                self.districts[index]
                    .document
                    .follow(to, &project.book.legend);
            }
        }
        self.tidy();
        self.refresh_variants();
        Ok(moving.into_iter().map(|(id, from, _)| (id, from)).collect())
    }
}

/// The moves that keep each replay and variant with its district. One whose new name is taken stays.
fn companion_moves(folder: &Path, districts: &[Move]) -> Vec<Move> {
    let replay_of = |district: &Path| {
        Path::new(REPLAYS)
            .join(district)
            .with_extension(replay::EXTENSION)
    };
    let moves = districts.iter().map(|it| Move {
        from: replay_of(&it.from),
        to: replay_of(&it.to),
    });
    let mut moves: Vec<Move> = moves.filter(|it| folder.join(&it.from).exists()).collect();
    moves.extend(variants::moves(folder, districts));
    let is_blocked = |it: &Move, moves: &[Move]| {
        folder.join(&it.to).exists() && moves.iter().all(|other| other.from != it.to)
    };
    while let Some(index) = moves.iter().position(|it| is_blocked(it, &moves)) {
        moves.remove(index);
    }
    moves
}
