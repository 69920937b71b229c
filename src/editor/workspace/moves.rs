//! Renames several files as one operation.
//!
//! A journal in the folder lists the renames that would make it whole, so that a failure or a kill
//! leaves nothing half done. No file in a journal is both a source and a target, which is why
//! running one twice does no harm.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::format::{Diagnostic, FileError, Storage, disk, extension, stem};

const JOURNAL: &str = ".burrow-moves";

/// One rename. Both paths start from the folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Move {
    pub from: PathBuf,
    pub to: PathBuf,
}

impl Move {
    fn reversed(&self) -> Self {
        Self {
            from: self.to.clone(),
            to: self.from.clone(),
        }
    }

    fn stays_in_folder(&self) -> bool {
        let mut parts = self.from.components().chain(self.to.components());
        parts.all(|part| matches!(part, Component::Normal(_)))
    }
}

/// Makes all of the moves, or none.
pub fn move_all(storage: &Storage, folder: &Path, mut moves: Vec<Move>) -> Result<(), FileError> {
    let mover = Mover { storage, folder };
    if moves.len() < 2 {
        return mover.run(&moves, &mut Vec::new());
    }
    // A file that is in another's way steps aside first.
    let targets: HashSet<PathBuf> = moves.iter().map(|it| it.to.clone()).collect();
    let mut aside = Vec::new();
    for it in moves.iter_mut().filter(|it| targets.contains(&it.from)) {
        let to =
            it.from
                .with_file_name(format!("{}-moving.{}", stem(&it.from), extension(&it.from)));
        aside.push(Move {
            from: std::mem::replace(&mut it.from, to.clone()),
            to,
        });
    }
    let back: Vec<Move> = aside.iter().map(Move::reversed).collect();
    let mut done_aside = Vec::new();
    let mut done = Vec::new();
    let mut forward = || {
        if !aside.is_empty() {
            mover.write_journal(&back)?;
            mover.run(&aside, &mut done_aside)?;
        }
        mover.write_journal(&moves)?;
        mover.run(&moves, &mut done)
    };
    let result = forward();
    let undo = || {
        mover.undo(&done)?;
        if !done_aside.is_empty() {
            mover.write_journal(&back)?;
        }
        mover.undo(&done_aside)
    };
    // If even undoing fails, the journal stays to be finished later.
    if result.is_ok() || undo().is_ok() {
        _ = storage.remove(&folder.join(JOURNAL));
    }
    result
}

/// Finishes the moves of a program that was stopped among them.
pub fn finish_moves(storage: &Storage, folder: &Path) -> Result<(), FileError> {
    let journal = folder.join(JOURNAL);
    if !journal.exists() {
        return Ok(());
    }
    let mut moves: Vec<Move> = ron::from_str(&disk::read(&journal)?.text).map_err(|error| {
        Diagnostic::new(format!(
            "this list of unfinished renames is damaged, so delete it: {error}"
        ))
        .in_file(&journal)
    })?;
    let is_there = |path: &Path| disk::is_taken(&folder.join(path));
    moves.retain(|it| it.stays_in_folder() && is_there(&it.from) && !is_there(&it.to));
    Mover { storage, folder }.run(&moves, &mut Vec::new())?;
    storage.remove(&journal)
}

struct Mover<'a> {
    storage: &'a Storage,
    folder: &'a Path,
}

impl Mover<'_> {
    fn run(&self, moves: &[Move], done: &mut Vec<Move>) -> Result<(), FileError> {
        for it in moves {
            self.storage
                .rename(&self.folder.join(&it.from), &self.folder.join(&it.to))?;
            done.push(it.clone());
        }
        Ok(())
    }

    fn undo(&self, done: &[Move]) -> Result<(), FileError> {
        let reversed: Vec<Move> = done.iter().rev().map(Move::reversed).collect();
        self.run(&reversed, &mut Vec::new())
    }

    fn write_journal(&self, moves: &[Move]) -> Result<(), FileError> {
        let path = self.folder.join(JOURNAL);
        let text = ron::to_string(moves).map_err(|error| Diagnostic::new(error).in_file(&path))?;
        self.storage.save(&path, text.as_bytes())
    }
}
