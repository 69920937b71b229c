//! Taking in what was opened, dropped or pasted.

use std::error::Error;
use std::sync::Arc;

use super::Outcome;
use crate::district::{District, Glyph};
use crate::editor::{Document, Editor, Import, Prompt, Stamp};
use crate::format::Project;
use crate::format::maze::Corner;

/// What a designer has chosen for a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportChoice {
    /// The tile of each of its symbols.
    pub glyphs: Vec<Glyph>,
    pub corner: Corner,
    /// Whether the tiles join the project's import legend.
    pub is_kept: bool,
}

/// An answer to [`Prompt::Import`].
#[derive(Clone, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum ImportCommand {
    ImportAsDistrict(ImportChoice),
    /// Takes in hand as much of the maze as lies on the grid.
    ImportAsStamp(ImportChoice),
}

impl Editor {
    pub(super) fn apply_import(&mut self, command: ImportCommand) -> Outcome {
        let (ImportCommand::ImportAsDistrict(choice) | ImportCommand::ImportAsStamp(choice)) =
            &command;
        let Some(Prompt::Import(maze)) = self.prompt.clone() else {
            return Ok(());
        };
        if choice.glyphs.len() != maze.symbols().len() {
            return Err("The tiles were chosen for another maze.".into());
        }
        let base = Arc::clone(self.workspace.project());
        let legend = &base.book.legend;
        let district = maze.district(&choice.glyphs, choice.corner, legend)?;
        self.prompt = None;
        if let ImportCommand::ImportAsDistrict(_) = command {
            self.add_imported(vec![district]);
        } else if let Some((stamp, _)) =
            Stamp::capture(&district.layout.cells(legend), maze.covered(choice.corner))
        {
            self.tools.paste(stamp);
        }
        if choice.is_kept {
            let mut edited = Project::clone(&base);
            maze.keep(&choice.glyphs, &mut edited.import_legend);
            self.set_project(base, edited)?;
        }
        Ok(())
    }

    /// Adds what was read, or asks about it.
    pub(super) fn import(&mut self, import: Import<impl Error + 'static>) -> Outcome {
        match import.in_question {
            // Several files can be dropped at once.
            Some(maze)
                if self
                    .prompt
                    .as_ref()
                    .is_some_and(|it| matches!(it, Prompt::Import(shown) if *shown != maze)) =>
            {
                let name = &maze.settings().name;
                return Err(
                    format!("{name} was not imported. Bring it again after this one.").into(),
                );
            }
            Some(maze) => self.prompt = Some(Prompt::Import(maze)),
            None => self.add_imported(import.districts?),
        }
        Ok(())
    }

    fn add_imported(&mut self, districts: Vec<District>) {
        let Some(last) = districts.last() else { return };
        self.notices
            .info(format!("Imported {}. Saving writes a .ron.", last.name));
        // A held Ctrl+V pastes again and again, with nothing to say that it is a repeat.
        let current = &self.current().document;
        if current.base().is_none() && districts.len() == 1 && *current.content().district == *last
        {
            return;
        }
        let documents = districts
            .into_iter()
            .map(|district| Document::draft("Import", district.into()));
        self.workspace.add(documents.collect());
    }
}
