//! The project's districts as thumbnails with verdicts.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{
    Button, Label, PopupCloseBehavior, Rect, RichText, ScrollArea, TextWrapMode, Ui, UiBuilder,
    Vec2, vec2,
};

use super::thumbnails::Thumbnails;
use crate::editor::{Editor, FileCommand, OpenDistrict, ProjectCommand};
use crate::gui::action::{Action, Outbox, WindowAction};
use crate::gui::{buttons, icons, theme, widgets};

const BUTTON: Vec2 = vec2(196.0, 26.0);
const THUMBNAIL: f32 = 72.0;
const MAX_ERRORS: usize = 3;

/// Shows the switcher's button, and its list while that is open.
pub fn show(ui: &mut Ui, editor: &Editor, thumbnails: &mut Thumbnails, out: &mut Outbox) {
    let button = Button::new(editor.current().title())
        .right_text(icons::CARET_DOWN)
        .fill(theme::RAISED)
        .truncate()
        .min_size(BUTTON);
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    ui.allocate_ui(BUTTON, |ui| {
        let (response, _) = MenuButton::from_button(button)
            .config(config)
            .ui(ui, |ui| list(ui, editor, thumbnails, out));
        response.accessible_name("Districts");
    });
}

fn list(ui: &mut Ui, editor: &Editor, thumbnails: &mut Thumbnails, out: &mut Outbox) {
    let workspace = editor.workspace();
    ui.set_width(340.0);
    ui.horizontal(|ui| actions(ui, editor, out));
    ui.separator();
    let height = (ui.ctx().content_rect().height() - 190.0).max(100.0);
    let list = ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height);
    list.show_rows(
        ui,
        THUMBNAIL + 8.0,
        workspace.districts().len(),
        |ui, rows| {
            out.list(rows.clone());
            for index in rows {
                let district = &workspace.districts()[index];
                if row(ui, district, index == workspace.index(), thumbnails) {
                    out.send(ProjectCommand::ShowDistrict(district.id()));
                    ui.close();
                }
            }
        },
    );
    for error in workspace.unreadable().take(MAX_ERRORS) {
        let text = format!(
            "{}: {}",
            widgets::file_name(Some(&error.path)),
            error.diagnostic
        );
        ui.add(Label::new(RichText::new(text).color(theme::ERROR)).wrap());
    }
    match workspace.folder() {
        Some(folder) => widgets::hint(ui, folder.display().to_string()),
        None => widgets::hint(ui, "Built-in copies. Save all gives them a folder."),
    }
}

fn actions(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    let actions: [Action; 9] = [
        ProjectCommand::NewDistrict.into(),
        WindowAction::Generate.into(),
        ProjectCommand::Duplicate.into(),
        WindowAction::Rename.into(),
        ProjectCommand::MoveEarlier.into(),
        ProjectCommand::MoveLater.into(),
        ProjectCommand::DeleteDistrict.into(),
        ProjectCommand::RestoreDistrict.into(),
        FileCommand::SaveAll.into(),
    ];
    for action in actions {
        // The list stays open for what only rearranges it.
        let closes = matches!(action, Action::Window(_))
            || [
                ProjectCommand::NewDistrict.into(),
                FileCommand::SaveAll.into(),
            ]
            .contains(&action);
        if buttons::icon(ui, editor, action, out) && closes {
            ui.close();
        }
    }
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, district: &OpenDistrict, is_shown: bool, thumbnails: &mut Thumbnails) -> bool {
    let button =
        Button::selectable(is_shown, "").min_size(vec2(ui.available_width(), THUMBNAIL + 8.0));
    let response = ui
        .add(button)
        .accessible_name(format!("Open {}", district.district().name));
    let picture = Rect::from_min_size(response.rect.min + vec2(4.0, 4.0), Vec2::splat(THUMBNAIL));
    thumbnails.of(ui.ctx(), district).paint_at(ui, picture);
    let words = Rect::from_min_max(picture.right_top() + vec2(10.0, 6.0), response.rect.max);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(words).id_salt(district.id()));
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
    ui.label(RichText::new(district.title()).size(15.0));
    let summary = district.analyses.summary().current();
    ui.label(widgets::verdict(
        summary.map(|summary| (&summary.verdict, summary.errors)),
    ));
    ui.weak(widgets::file_name(district.document.path()));
    response.clicked()
}
