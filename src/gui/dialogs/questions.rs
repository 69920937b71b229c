//! The short questions.

use std::path::Path;

use egui::Ui;

use super::form::{Flow, buttons, flow, heading, main_field};
use crate::district::Glyph;
use crate::editor::{
    AnyContent, CloseReason, DocumentId, EditCommand, ExternalChange, FileCommand, Orphan,
    ProjectCommand, Resolution, SessionCommand, Target, Unsaved,
};
use crate::gui::action::Outbox;
use crate::gui::{theme, widgets};

const WIDTH: f32 = 400.0;
const MAX_NAMED: usize = 8;

fn list(ui: &mut Ui, names: impl ExactSizeIterator<Item = String>) {
    let more = names.len().saturating_sub(MAX_NAMED);
    for name in names.take(MAX_NAMED) {
        ui.label(format!("•  {name}"));
    }
    if more > 0 {
        ui.weak(format!("and {more} more"));
    }
}

/// Asks whether to save the work that closing would lose.
pub fn unsaved(ui: &mut Ui, work: &[Unsaved], reason: &CloseReason, out: &mut Outbox) -> Flow {
    heading(ui, "Save your changes?", WIDTH);
    list(ui, work.iter().map(Unsaved::name));
    if work
        .iter()
        .any(|it| matches!(&it.content, AnyContent::District(content) if content.typing.is_some()))
    {
        ui.colored_label(
            theme::WARNING,
            "The Text tab has a fault, and cannot be saved until it is mended.",
        );
    }
    let [save, discard, cancel] = buttons(ui, ["Save and go on", "Discard", "Cancel"]);
    if save {
        out.send(SessionCommand::SaveAndClose(reason.clone()));
    } else if discard {
        out.send(SessionCommand::DiscardAndClose(reason.clone()));
    }
    flow(save || discard, cancel)
}

/// Asks what to do about a file that another program has changed.
pub fn conflict(
    ui: &mut Ui,
    id: DocumentId,
    change: Option<(&Path, &ExternalChange)>,
    out: &mut Outbox,
) -> Flow {
    heading(ui, "The file has changed on disk", WIDTH);
    let resolution = match change {
        Some((path, ExternalChange::Conflict)) => {
            ui.label(format!(
                "Another program rewrote {} while you had unsaved edits here.",
                widgets::file_name(Some(path))
            ));
            widgets::hint(
                ui,
                "If you load a district's file, Undo brings your edits back.",
            );
            match buttons(ui, ["Keep my edits", "Load the file"]) {
                [true, _] => Resolution::KeepMine,
                [_, true] => Resolution::TakeTheirs,
                _ => return Flow::Stay,
            }
        }
        Some((_, ExternalChange::Unreadable(error))) => {
            ui.label(format!("It no longer reads, perhaps because someone is still writing or merging it: {error}"));
            match buttons(ui, ["Cancel", "Overwrite it"]) {
                [_, true] => Resolution::Overwrite,
                [cancel, _] => return flow(false, cancel),
            }
        }
        Some((_, ExternalChange::Deleted)) | None => return Flow::Cancel,
    };
    out.send(FileCommand::Resolve(id, resolution));
    Flow::Done
}

/// Offers the work that an earlier editor left.
pub fn recover(ui: &mut Ui, orphans: &[Orphan], out: &mut Outbox) -> Flow {
    heading(ui, "Restore unsaved work?", WIDTH);
    ui.label("Burrow closed before these were saved. Restoring them changes no file.");
    let name = |orphan: &Orphan| match &orphan.draft {
        Ok(draft) => format!(
            "{} ({})",
            draft.name,
            widgets::file_name(draft.path.as_deref())
        ),
        Err(error) => format!("A damaged copy: {}", error.path.display()),
    };
    list(ui, orphans.iter().map(name));
    let [restore, later, discard] = buttons(ui, ["Restore", "Not now", "Discard"]);
    if restore {
        out.send(SessionCommand::Recover);
    } else if discard {
        out.send(SessionCommand::DiscardRecovered);
    }
    flow(restore || discard, later)
}

/// Asks for the district's new name.
pub fn rename(ui: &mut Ui, name: &mut String, out: &mut Outbox) -> Flow {
    heading(ui, "Rename the district and its file", WIDTH);
    let is_entered = main_field(ui, "New name", name);
    let [rename, cancel] = buttons(ui, ["Rename", "Cancel"]);
    if rename || is_entered {
        out.send(ProjectCommand::RenameTo(name.clone()));
    }
    flow(rename || is_entered, cancel)
}

/// Asks which tile to replace by which.
pub fn replace(
    ui: &mut Ui,
    from: &mut Glyph,
    to: &mut Glyph,
    target: Target,
    out: &mut Outbox,
) -> Flow {
    let title = if target.selection.is_empty() {
        "Replace a tile everywhere"
    } else {
        "Replace a tile in the selection"
    };
    heading(ui, title, 320.0);
    widgets::row(ui, "Each", |ui| {
        widgets::tile_choice(ui, "Tile to replace", from, target.legend)
    });
    widgets::row(ui, "becomes", |ui| {
        widgets::tile_choice(ui, "Replacement", to, target.legend)
    });
    let [replace, cancel] = buttons(ui, ["Replace", "Cancel"]);
    if replace {
        out.send(EditCommand::ReplaceTile {
            from: *from,
            to: *to,
        });
    }
    flow(replace, cancel)
}
