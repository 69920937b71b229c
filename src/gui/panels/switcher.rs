//! The project's districts as thumbnails with verdicts.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, PopupCloseBehavior, RichText, ScrollArea, Ui, vec2};

use super::action_buttons;
use crate::editor::Document;
use crate::gui::{Action, Editor, icons, theme, widgets};

const THUMBNAIL: f32 = 72.0;

pub fn title(document: &Document) -> String {
    format!(
        "{}{}",
        document.district().name.replace(char::is_control, " "),
        if document.is_modified() { " *" } else { "" }
    )
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let button = Button::new(title(editor.workspace.current()))
        .right_text(icons::CARET_DOWN)
        .fill(theme::RAISED)
        .truncate();
    let menu = MenuButton::from_button(button.min_size(vec2(196.0, 26.0)));
    let menu =
        menu.config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside));
    let shown = |ui: &mut Ui| {
        menu.ui(ui, |ui| list(ui, editor))
            .0
            .accessible_name("Districts")
    };
    ui.allocate_ui(vec2(196.0, 26.0), shown);
}

fn list(ui: &mut Ui, editor: &mut Editor) {
    use Action::*;
    ui.set_width(340.0);
    editor.overview.check_all(ui.ctx(), &editor.workspace);
    ui.horizontal(|ui| {
        action_buttons(
            ui,
            editor,
            &[
                New,
                Generate,
                Duplicate,
                Rename,
                MoveEarlier,
                MoveLater,
                Delete,
                Undelete,
                SaveAll,
            ],
        )
    });
    if editor
        .queue
        .iter()
        .any(|action| matches!(action, New | Generate | Rename | SaveAll))
    {
        ui.close();
    }
    ui.separator();
    let (height, rows) = (
        (ui.ctx().content_rect().height() - 190.0).max(100.0),
        editor.workspace.documents().len(),
    );
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .show_rows(ui, THUMBNAIL + 8.0, rows, |ui, rows| {
            for index in rows {
                if row(ui, editor, index) {
                    editor.workspace.select(index);
                    ui.close();
                }
            }
        });
    for error in editor.workspace.unreadable.iter().take(3) {
        let name = error.path.file_name().unwrap_or_default().display();
        ui.add(
            egui::Label::new(
                RichText::new(format!("{name}: {}", error.diagnostic)).color(theme::ERROR),
            )
            .wrap(),
        );
    }
    widgets::hint(
        ui,
        editor.workspace.folder().map_or(
            "Built-in copies. Save all gives them a folder.".into(),
            |it| it.display().to_string(),
        ),
    );
}

fn row(ui: &mut Ui, editor: &mut Editor, index: usize) -> bool {
    let document = &editor.workspace.documents()[index];
    let button = Button::selectable(index == editor.workspace.index(), "")
        .min_size(vec2(ui.available_width(), THUMBNAIL + 8.0));
    let response = ui
        .add(button)
        .accessible_name(format!("Open {}", document.district().name));
    let picture = egui::Rect::from_min_size(
        response.rect.min + vec2(4.0, 4.0),
        vec2(THUMBNAIL, THUMBNAIL),
    );
    editor
        .overview
        .thumbnail(ui.ctx(), document, &editor.workspace)
        .paint_at(ui, picture);
    let words = egui::Rect::from_min_max(picture.right_top() + vec2(10.0, 6.0), response.rect.max);
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(words).id_salt(index));
    (ui.spacing_mut().item_spacing.y, ui.style_mut().wrap_mode) =
        (3.0, Some(egui::TextWrapMode::Truncate));
    ui.label(RichText::new(title(document)).size(15.0));
    ui.label(
        editor
            .overview
            .summaries
            .get(document.id)
            .map_or("Checking…".into(), |summary| summary.verdict.clone()),
    );
    ui.weak(
        document
            .path()
            .and_then(|path| path.file_name())
            .map_or("No file yet".into(), |name| name.to_string_lossy()),
    );
    response.clicked()
}
