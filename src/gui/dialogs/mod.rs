//! Dialogs, one at a time: the editor's own prompts, and the forms that the designer opens.

mod commands;
mod form;
mod generate;
mod import;
mod path;
mod phone;
mod profile;
mod questions;
mod rules;
mod shortcuts;

use std::hash::Hash;
use std::mem::discriminant;
use std::sync::Arc;

use egui::{Context, Frame, Id, Modal, ScrollArea, Ui};

use self::form::Flow;
use self::import::ImportDialog;
use self::path::PathDialog;
use super::action::Outbox;
use super::atlas::Atlas;
use super::theme;
use crate::district::{Glyph, Tile};
use crate::editor::{Editor, GenerateCommand, Prompt, SessionCommand};
use crate::format::Project;

/// A form that the designer has opened, with what has been entered in it.
pub enum Dialog {
    Rename(String),
    Replace { from: Glyph, to: Glyph },
    Commands(commands::Search),
    Shortcuts(shortcuts::Sheet),
    Generate(Box<generate::Generator>),
    Phone(Box<Atlas>),
    Profile(profile::Form),
    Rules(rules::Form),
}

impl Dialog {
    /// The form that replaces the tile `from` by another.
    pub fn replace(from: Glyph) -> Self {
        Self::Replace {
            from,
            to: Tile::Corridor.glyph(),
        }
    }

    /// The form of a project's rules and tiles.
    pub fn rules(project: &Arc<Project>) -> Self {
        Self::Rules(rules::Form::new(project))
    }

    /// The form of a project's export profile.
    pub fn profile(project: &Arc<Project>) -> Self {
        Self::Profile(profile::Form::new(project))
    }
}

/// What closes a dialog besides its buttons.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dismissal {
    /// It holds nothing that a stray click could throw away.
    EscapeOrClick,
    Escape,
    /// The system's dialog has the question, and its answer must not be dropped.
    Nothing,
}

/// The open dialog, and what has been entered in answer to the editor's prompt.
pub struct Dialogs {
    dialog: Option<Dialog>,
    prompt: Option<Prompt>,
    path: Option<PathDialog>,
    import: Option<ImportDialog>,
    has_system_dialogs: bool,
}

impl Dialogs {
    /// No dialog yet. Without the system's file dialogs, ours is used.
    pub const fn new(has_system_dialogs: bool) -> Self {
        Self {
            dialog: None,
            prompt: None,
            path: None,
            import: None,
            has_system_dialogs,
        }
    }

    /// Opens a form.
    pub fn open(&mut self, dialog: Dialog) {
        self.dialog = Some(dialog);
    }

    /// Whether a form is open.
    pub const fn is_open(&self) -> bool {
        self.dialog.is_some()
    }

    /// Whether the open form holds changes to the project that it has yet to hand in.
    pub fn has_changes(&self) -> bool {
        match &self.dialog {
            Some(Dialog::Profile(form)) => form.is_changed(),
            Some(Dialog::Rules(form)) => form.is_changed(),
            _ => false,
        }
    }

    /// Shows the editor's prompt, or else the open form.
    pub fn show(
        &mut self,
        ctx: &Context,
        window: &eframe::Frame,
        editor: &Editor,
        out: &mut Outbox,
    ) {
        if self.prompt.as_ref() != editor.prompt() {
            self.prompt = editor.prompt().cloned();
            self.path = None;
            self.import = None;
        }
        match editor.prompt() {
            Some(prompt) => self.show_prompt(ctx, window, prompt, editor, out),
            None => self.show_form(ctx, editor, out),
        }
    }

    fn show_prompt(
        &mut self,
        ctx: &Context,
        window: &eframe::Frame,
        prompt: &Prompt,
        editor: &Editor,
        out: &mut Outbox,
    ) {
        let is_with_system = self.path.as_ref().is_some_and(PathDialog::is_with_system);
        let dismissal = if is_with_system {
            Dismissal::Nothing
        } else {
            Dismissal::Escape
        };
        let flow = modal(ctx, discriminant(prompt), dismissal, |ui| match prompt {
            Prompt::Path(purpose) => {
                let parent = self.has_system_dialogs.then_some(window);
                let new = || PathDialog::new(ctx, purpose.clone(), editor.workspace(), parent);
                self.path.get_or_insert_with(new).show(ui, out)
            }
            Prompt::Unsaved(reason) => questions::unsaved(ui, &editor.at_risk(reason), reason, out),
            Prompt::Conflict(id) => questions::conflict(ui, *id, editor.external_change(*id), out),
            Prompt::Recover => questions::recover(ui, editor.orphans(), out),
            Prompt::Import(maze) => {
                let project = editor.workspace().project();
                let new = || ImportDialog::new(maze, project);
                self.import
                    .get_or_insert_with(new)
                    .show(ui, maze, project, out)
            }
        });
        if flow == Flow::Cancel {
            out.send(SessionCommand::DismissPrompt);
        }
        if flow != Flow::Stay {
            self.prompt = None;
            self.import = None;
        }
    }

    fn show_form(&mut self, ctx: &Context, editor: &Editor, out: &mut Outbox) {
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        let dismissal = match dialog {
            Dialog::Commands(_) | Dialog::Shortcuts(_) | Dialog::Phone(_) => {
                Dismissal::EscapeOrClick
            }
            _ => Dismissal::Escape,
        };
        let workspace = editor.workspace();
        let flow = modal(ctx, discriminant(dialog), dismissal, |ui| match dialog {
            Dialog::Rename(name) => questions::rename(ui, name, out),
            Dialog::Replace { from, to } => questions::replace(ui, from, to, editor.target(), out),
            Dialog::Commands(search) => search.show(ui, editor, out),
            Dialog::Shortcuts(sheet) => sheet.show(ui, out),
            Dialog::Generate(generator) => generator.show(ui, editor, out),
            Dialog::Phone(atlas) => phone::show(ui, editor.current(), workspace.legend(), atlas),
            Dialog::Profile(form) => form.show(ui, workspace, out),
            Dialog::Rules(form) => form.show(ui, workspace, out),
        });
        if flow != Flow::Stay {
            if matches!(dialog, Dialog::Generate(_)) {
                out.send(GenerateCommand::StopGenerating);
            }
            self.dialog = None;
        }
    }
}

fn modal(
    ctx: &Context,
    id: impl Hash + std::fmt::Debug,
    dismissal: Dismissal,
    content: impl FnOnce(&mut Ui) -> Flow,
) -> Flow {
    let height = ctx.content_rect().height() - 56.0;
    let response = Modal::new(Id::unique(id))
        .frame(Frame::window(&ctx.global_style()).inner_margin(16))
        .backdrop_color(theme::VOID.gamma_multiply(0.7))
        .show(ctx, |ui| {
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, content)
                .inner
        });
    let is_dismissed = match dismissal {
        Dismissal::EscapeOrClick => response.should_close(),
        Dismissal::Escape => response.should_close() && !response.backdrop_response.clicked(),
        Dismissal::Nothing => false,
    };
    let flow = if response.inner == Flow::Stay && is_dismissed {
        Flow::Cancel
    } else {
        response.inner
    };
    if flow != Flow::Stay {
        ctx.memory_mut(|memory| memory.stop_text_input());
        ctx.request_repaint();
    }
    flow
}
