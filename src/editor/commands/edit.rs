//! Changing the district on the board, other than with a tool.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Outcome;
use crate::district::{
    Cells, District, Glyph, HazardTimes, Note, Object, Palette, Pos, SIZE, Speed, Tempo, Tile,
    Timer,
};
use crate::editor::{
    BlocksText, Canvas, Content, Direction, DocumentId, Edit, Editor, Import, Output, Sides, Stamp,
};
use crate::phone;

/// A new value for one of a district's settings. It displays as the name of its step.
#[derive(Clone, Debug, PartialEq, strum::Display)]
pub enum Setting {
    Name(String),
    Timer(Timer),
    #[strum(to_string = "Enemy speed")]
    EnemySpeed(Speed),
    #[strum(to_string = "Tune")]
    Difficulty(Timer, Speed),
    Palette(Palette),
    #[strum(to_string = "Root note")]
    RootNote(Note),
    Tempo(Tempo),
    #[strum(to_string = "Hazard timing")]
    HazardTimes(HazardTimes),
    Notes(String),
    Properties(BTreeMap<String, String>),
    Objects(Vec<Object>),
}

impl Setting {
    fn write_to(self, district: &mut District) {
        match self {
            Self::Name(name) => district.name = name,
            Self::Timer(timer) => district.timer = timer,
            Self::EnemySpeed(speed) => district.enemy_speed = speed,
            Self::Difficulty(timer, speed) => {
                district.timer = timer;
                district.enemy_speed = speed;
            }
            Self::Palette(palette) => district.palette = palette,
            Self::RootNote(root) => district.music.root = root,
            Self::Tempo(tempo) => district.music.tempo = tempo,
            Self::HazardTimes(times) => district.hazards = times,
            Self::Notes(notes) => district.notes = notes,
            Self::Properties(properties) => district.properties = properties,
            Self::Objects(objects) => district.objects = objects,
        }
    }
}

/// A command that edits a document.
#[derive(Clone, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum EditCommand {
    Undo,
    Redo,
    /// Goes to a step of the district's history.
    JumpTo(usize),
    /// Changes a setting of a district, and shows that district. Until [`Self::EndStep`], further
    /// changes to the same setting join its step.
    Set(DocumentId, Setting),
    /// Takes what the Text tab, or the Breaking Block level's pane, holds now.
    Type(String),
    /// Ends the step that a slider or a spell of typing is making.
    EndStep,
    /// Drops typing that does not read.
    RevertText,
    Cut,
    Copy,
    /// Takes pasted text as a stamp, or as a district.
    PasteText(String),
    Clear,
    SelectAll,
    Deselect,
    ReplaceTile {
        from: Glyph,
        to: Glyph,
    },
    FillWithSeeds,
    RestoreMirror,
    SetOverride(Pos, Glyph),
    RemoveOverride(Pos),
    /// Applies one of a problem's quick fixes, each counted as in the current findings.
    ApplyFix {
        problem: usize,
        fix: usize,
    },
}

impl Editor {
    pub(super) fn can_apply_edit(&self, command: &EditCommand) -> bool {
        match command {
            EditCommand::Undo => {
                self.tools.is_under_way() || self.workspace.can_step(Direction::Undo)
            }
            EditCommand::Redo => self.workspace.can_step(Direction::Redo),
            EditCommand::Cut | EditCommand::Copy | EditCommand::Clear | EditCommand::Deselect => {
                !self.current().selection.is_empty()
            }
            _ => true,
        }
    }

    pub(super) fn apply_edit(&mut self, command: EditCommand) -> Outcome {
        let scope = self.target().scope();
        match command {
            EditCommand::Undo => self.move_in_history(Direction::Undo)?,
            EditCommand::Redo => self.move_in_history(Direction::Redo)?,
            EditCommand::JumpTo(position) => {
                self.leave_state();
                self.workspace.current_mut().document.history.jump(position);
            }
            EditCommand::Set(id, setting) => {
                // Undo acts on the district that is shown.
                self.workspace.select(id);
                if self.current().id() == id {
                    let name = setting.to_string();
                    self.workspace
                        .current_mut()
                        .adjust(&name, |district| setting.write_to(district));
                }
            }
            EditCommand::Type(text) => match &mut self.blocks {
                Some(blocks) => blocks.history.adjust("Type", BlocksText(text.into())),
                None => {
                    let project = Arc::clone(self.workspace.project());
                    self.workspace
                        .current_mut()
                        .set_text(text.into(), &project.book.legend);
                }
            },
            EditCommand::EndStep => self.workspace.current_mut().document.history.seal(),
            EditCommand::RevertText => {
                let document = &mut self.workspace.current_mut().document;
                document
                    .history
                    .edit("Back to the board's text", document.content().savable());
            }
            EditCommand::Cut => {
                self.copy();
                self.clear();
            }
            EditCommand::Copy => self.copy(),
            EditCommand::PasteText(text) => self.paste(&text)?,
            EditCommand::Clear => self.clear(),
            EditCommand::SelectAll => self.select(Pos::all().collect()),
            EditCommand::Deselect => self.workspace.current_mut().selection = Cells::NONE,
            EditCommand::ReplaceTile { from, to } => self.replace_tile(from, to)?,
            EditCommand::FillWithSeeds => {
                self.after_checking(move |editor, report| {
                    // A seed that cannot be reached would be an error.
                    let floor = report.reached.map_or(scope, |reached| reached & scope);
                    editor.paint("Fill with seeds", |canvas| {
                        canvas.replace(floor, Tile::Corridor.glyph(), Tile::Seed.glyph())
                    });
                });
            }
            EditCommand::RestoreMirror => {
                self.paint("Restore mirror", |canvas| canvas.restore_mirror(scope))
            }
            EditCommand::SetOverride(pos, glyph)
                if self.workspace.legend().tile(glyph).is_singleton() =>
            {
                self.paint("Change override", |canvas| {
                    canvas.place_singleton(pos, glyph)
                });
            }
            EditCommand::SetOverride(pos, glyph) => self.paint("Change override", |canvas| {
                canvas.put(pos, glyph, Sides::One)
            }),
            EditCommand::RemoveOverride(pos) => {
                let under = self.district().layout.under(pos, self.workspace.legend());
                self.paint("Remove override", |canvas| {
                    canvas.put(pos, under, Sides::One);
                    canvas.restore_rhythm(pos);
                });
            }
            EditCommand::ApplyFix { problem, fix } => {
                // A fix made for an earlier state would undo what has been painted since.
                let findings = self.current().analyses.findings().current();
                if let Some(fix) = findings
                    .and_then(|findings| findings.fixes.get(problem)?.get(fix))
                    .cloned()
                {
                    let current = self.workspace.current_mut();
                    current.edit(&fix.name, |district| *district = fix.district);
                    current.highlight = Cells::NONE;
                }
            }
        }
        Ok(())
    }

    /// Makes an edit one step, and tells what it did that the designer might not expect.
    pub(super) fn commit(&mut self, edit: Edit) {
        self.workspace
            .current_mut()
            .edit(&edit.name, |district| district.layout = edit.layout);
        if !edit.notes.is_empty() {
            self.notices.info(edit.notes.join(" "));
        }
    }

    pub(super) fn paint(&mut self, name: &str, change: impl FnOnce(&mut Canvas)) {
        let mut canvas = self.target().canvas();
        change(&mut canvas);
        self.commit(canvas.finish(name));
    }

    /// In mid-drag, it only takes the drag back.
    fn move_in_history(&mut self, direction: Direction) -> Outcome {
        let was_under_way = self.tools.is_under_way();
        let before = Arc::clone(self.district());
        let shown = self.current().id();
        let timed = (!self.selected_hazards().is_empty()).then_some(self.current().selection);
        self.leave_state();
        if !was_under_way {
            self.workspace.step(direction)?;
        }
        // Hazards stay in hand while no tile changes, so that another timing can be tried.
        let legend = self.workspace.legend();
        if let Some(selection) = timed
            && self.current().id() == shown
            && before.layout.glyphs(legend) == self.district().layout.glyphs(legend)
        {
            self.select(selection);
        }
        Ok(())
    }

    /// Forgets what belongs to the district as it is, which is about to be another.
    fn leave_state(&mut self) {
        self.tools.reset();
        let current = self.workspace.current_mut();
        current.selection = Cells::NONE;
        current.highlight = Cells::NONE;
    }

    fn copy(&mut self) {
        let target = self.target();
        if let Some((stamp, _)) =
            Stamp::capture(&target.layout.cells(target.legend), target.selection)
        {
            self.copied = stamp.to_text();
            self.outputs.push(Output::CopyText(self.copied.clone()));
        }
    }

    fn clear(&mut self) {
        let selection = self.current().selection;
        let sides = self.tools.sides();
        self.paint("Clear", |canvas| {
            canvas.fill(selection, Tile::Corridor.glyph(), Pos::default(), sides)
        });
    }

    fn paste(&mut self, text: &str) -> Outcome {
        if phone::text::holds_runs(text) {
            return self.take_runs(text, None);
        }
        let import = Import::pasted(text, self.workspace.project());
        let is_our_copy = text.lines().eq(self.copied.lines());
        let is_piece = |stamp: &Stamp| import.may_be_a_piece() && stamp.height() < SIZE;
        match Stamp::from_text(text, self.workspace.legend()) {
            Some(stamp) if is_our_copy || is_piece(&stamp) => self.tools.paste(stamp),
            _ => self.import(import)?,
        }
        Ok(())
    }

    fn replace_tile(&mut self, from: Glyph, to: Glyph) -> Outcome {
        let legend = self.workspace.legend();
        if legend.tile(to).is_singleton() || legend.tile(to).is_pad() {
            let name = legend.name(to);
            return Err(format!("Nothing was replaced: a district cannot have any number of {name} tiles. Paint it instead.").into());
        }
        let name = format!("Replace {}", legend.name(from));
        let scope = self.target().scope();
        self.paint(&name, |canvas| canvas.replace(scope, from, to));
        Ok(())
    }
}
