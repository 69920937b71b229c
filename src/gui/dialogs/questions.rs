//! The short questions.

use egui::Ui;

use super::{Flow, buttons, heading, main_field};
use crate::district::Glyph;
use crate::editor::{Canvas, DocumentId, ExternalChange, Orphan};
use crate::gui::files::CloseReason;
use crate::gui::{Editor, theme, widgets};

const WIDTH: f32 = 400.0;
const MAX_NAMED: usize = 8;

fn list(ui: &mut Ui, names: Vec<String>) {
    names
        .iter()
        .take(MAX_NAMED)
        .for_each(|name| _ = ui.label(format!("•  {name}")));
    if names.len() > MAX_NAMED {
        ui.weak(format!("and {} more", names.len() - MAX_NAMED));
    }
}

pub fn unsaved(ui: &mut Ui, editor: &mut Editor, reason: &CloseReason) -> Flow {
    heading(ui, "Save your changes?", WIDTH);
    list(
        ui,
        editor
            .workspace
            .modified()
            .map(|document| document.district().name.clone())
            .collect(),
    );
    if editor.text.has_error() {
        ui.colored_label(
            theme::WARNING,
            "The Text tab has a fault. What you typed since it last read will be lost.",
        );
    }
    match buttons(ui, ["Save and go on", "Discard", "Cancel"]) {
        None => return Flow::Stay,
        Some(0) => editor.save_all(Some(reason.clone())),
        Some(1) => editor.close(reason.clone()),
        Some(_) => {}
    }
    Flow::Close
}

pub fn conflict(ui: &mut Ui, editor: &mut Editor, id: DocumentId) -> Flow {
    let project = editor.analysis_input().project;
    let Some(document) = editor
        .workspace
        .index_of(id)
        .map(|index| editor.workspace.get_mut(index))
    else {
        return Flow::Close;
    };
    let path = document.path().unwrap_or("".as_ref()).to_owned();
    heading(ui, "The file has changed on disk", WIDTH);
    match document.external_change() {
        Some(ExternalChange::Changed(..)) => {
            ui.label(format!(
                "Another program rewrote {} while you had unsaved edits here.",
                path.file_name().unwrap_or_default().display()
            ));
            widgets::hint(ui, "If you load the file, Undo brings your edits back.");
            match buttons(ui, ["Keep my edits", "Load the file"]) {
                None => return Flow::Stay,
                Some(0) => document.keep_mine(),
                Some(_) => document.take_theirs(),
            }
        }
        Some(ExternalChange::Unreadable(error)) => {
            ui.label(format!(
                "It is no longer a district, perhaps because someone is still writing or merging it: {error}"
            ));
            match buttons(ui, ["Cancel", "Overwrite it"]) {
                None => return Flow::Stay,
                Some(0) => {}
                Some(_) => {
                    let saved = document.overwrite(&path, &project.book.legend);
                    editor
                        .notices
                        .unless_failed(saved)
                        .into_iter()
                        .for_each(|()| editor.after_saving("Saved."));
                }
            }
        }
        Some(ExternalChange::Deleted) | None => {}
    }
    Flow::Close
}

pub fn recover(ui: &mut Ui, editor: &mut Editor, orphans: &mut Vec<Orphan>) -> Flow {
    heading(ui, "Restore unsaved work?", WIDTH);
    ui.label("Burrow closed before these were saved. Restoring them changes no file.");
    let file = |orphan: &Orphan| {
        orphan
            .draft
            .path
            .as_ref()
            .and_then(|path| path.file_name())
            .map_or("no file".into(), |name| name.display().to_string())
    };
    list(
        ui,
        orphans
            .iter()
            .map(|orphan| format!("{} ({})", orphan.draft.name, file(orphan)))
            .collect(),
    );
    match buttons(ui, ["Restore", "Not now", "Discard"]) {
        None => return Flow::Stay,
        Some(0) => editor.recover(std::mem::take(orphans)),
        Some(1) => {}
        Some(_) => orphans.drain(..).for_each(Orphan::discard),
    }
    Flow::Close
}

pub fn rename(ui: &mut Ui, editor: &mut Editor, name: &mut String) -> Flow {
    heading(ui, "Rename the district and its file", WIDTH);
    let is_entered = main_field(ui, "New name", name);
    match buttons(ui, ["Rename", "Cancel"]).or(is_entered.then_some(0)) {
        None => return Flow::Stay,
        Some(0) => _ = editor.notices.unless_failed(editor.workspace.rename(name)),
        Some(_) => {}
    }
    Flow::Close
}

pub fn replace(ui: &mut Ui, editor: &mut Editor, from: &mut Glyph, to: &mut Glyph) -> Flow {
    heading(
        ui,
        if editor.tools.selection.is_empty() {
            "Replace a tile everywhere"
        } else {
            "Replace a tile in the selection"
        },
        320.0,
    );
    let legend = editor.workspace.legend();
    widgets::row(ui, "Each", |ui| {
        widgets::tile_choice(ui, "Tile to replace", from, legend)
    });
    widgets::row(ui, "becomes", |ui| {
        widgets::tile_choice(ui, "Replacement", to, legend)
    });
    let pressed = buttons(ui, ["Replace", "Cancel"]);
    if pressed == Some(0) {
        let mut canvas = Canvas::new(&editor.district().layout, legend);
        canvas.replace(editor.tools.scope(), *from, *to);
        editor.commit(Some(
            canvas.finish(format!("Replace {}", legend.name(*from))),
        ));
    }
    pressed.map_or(Flow::Stay, |_| Flow::Close)
}
