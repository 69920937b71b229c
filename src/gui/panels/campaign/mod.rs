//! The campaign as a board of its own: the difficulty curve, above a card for each district.

mod card;
mod curve;
mod figures;
mod grid;

use egui::{DragAndDrop, Rect, Sense, Ui, UiBuilder, Vec2, vec2};

use self::card::{Card, Dragged};
use self::figures::Figures;
use self::grid::Grid;
use super::thumbnails::Thumbnails;
use crate::editor::{BotCommand, CampaignCommand, Editor, FileCommand, ProjectCommand};
use crate::format::{Percent, TargetCurve};
use crate::gui::action::{Outbox, WindowAction};
use crate::gui::{bots, buttons, icons, theme, widgets};

const MAX_ERRORS: usize = 3;
/// The target that is offered first: a straight line between these.
const FIRST_TARGET: [u16; 2] = [85, 45];

/// The campaign's board.
#[derive(Default)]
pub struct CampaignBoard {
    /// The target while it is being dragged. It is saved when it is let go.
    dragged_target: Option<TargetCurve>,
}

impl CampaignBoard {
    /// Fills the room that is left.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        thumbnails: &mut Thumbnails,
        out: &mut Outbox,
    ) {
        let saved = &editor.workspace().project().target;
        let target = self.dragged_target.take().unwrap_or_else(|| saved.clone());
        let figures = Figures {
            districts: editor.workspace().districts(),
            skill: editor.bots().skill,
            target: &target,
        };
        let changed = widgets::scrolled(ui, |ui| {
            header(ui, editor, out);
            let on_curve = curve::show(ui, figures, curve_height(ui, figures.districts.len()));
            on_curve.or(cards(ui, editor, figures, thumbnails, out))
        });
        let count = figures.districts.len();
        let target = changed.map_or_else(
            || target.clone(),
            |(index, rate)| target.with(index, count, rate),
        );
        if target == *saved {
            return;
        }
        if ui.input(|input| input.pointer.any_down()) {
            self.dragged_target = Some(target);
        } else {
            out.send(CampaignCommand::SetTargetCurve(target));
        }
    }
}

/// Three tenths of the room, or all that the cards leave.
fn curve_height(ui: &Ui, count: usize) -> f32 {
    let room = ui.available_rect_before_wrap();
    let least = (room.height() * 0.3).max(130.0);
    let cards = Grid::new(room.with_min_y(room.top() + least), count).whole();
    (room.height() - cards.height() - grid::GAP).max(least)
}

fn header(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    let workspace = editor.workspace();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 26.0;
        buttons::labelled(ui, editor, ProjectCommand::NewDistrict, out);
        buttons::labelled(ui, editor, WindowAction::Generate, out);
        buttons::labelled(ui, editor, FileCommand::SaveAll, out);
        buttons::labelled(ui, editor, FileCommand::Export, out);
        ui.add_space(16.0);
        if workspace.project().target.0.is_empty() {
            if widgets::labelled(ui, icons::TARGET, "Set a target") {
                let line = FIRST_TARGET.map(Percent::from_steps);
                out.send(CampaignCommand::SetTargetCurve(TargetCurve(line.into())));
            }
        } else if widgets::labelled(ui, icons::X, "Clear the target") {
            out.send(CampaignCommand::SetTargetCurve(TargetCurve::default()));
        }
        ui.label("for");
        if let Some(skill) = bots::choice(ui, editor.bots().skill, editor.testers().fit()) {
            out.send(BotCommand::ShowSkill(skill));
        }
        ui.add_space(16.0);
        ui.allocate_ui(vec2(230.0, 26.0), |ui| progress(ui, editor, out));
    });
    for error in workspace.unreadable().take(MAX_ERRORS) {
        let name = widgets::file_name(Some(&error.path));
        ui.colored_label(theme::ERROR, format!("{name}: {}", error.diagnostic));
    }
}

fn progress(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    let districts = editor.workspace().districts();
    if !editor.plays_campaign() {
        if ui.button("Let the bots play every district").clicked() {
            out.send(BotCommand::PlayCampaign(true));
        }
    } else if let Some(index) = districts
        .iter()
        .position(|it| it.analyses.playtest_progress().is_some())
    {
        ui.weak("Bots at play");
        if widgets::progress_bar(ui, index as f32 / districts.len() as f32) {
            out.send(BotCommand::PlayCampaign(false));
        }
    }
}

/// Shows the cards that are in view. Returns a target that was changed on one, with its place.
fn cards(
    ui: &mut Ui,
    editor: &Editor,
    figures: Figures,
    thumbnails: &mut Thumbnails,
    out: &mut Outbox,
) -> Option<(usize, Percent)> {
    let grid = Grid::new(ui.available_rect_before_wrap(), figures.districts.len());
    ui.allocate_rect(grid.whole(), Sense::hover());
    let visible = grid.visible(ui.clip_rect());
    out.list(visible.clone());
    let mut changed = None;
    for index in visible {
        let card = Card {
            figures,
            index,
            is_current: index == editor.workspace().index(),
        };
        let place = UiBuilder::new()
            .max_rect(grid.card(index))
            .id_salt(figures.districts[index].id());
        if let Some(target) = card.show(&mut ui.new_child(place), thumbnails, out) {
            changed = Some((index, target));
        }
    }
    follow_drag(ui, &grid, figures, thumbnails, out);
    changed
}

/// Shows where a dragged card would land, and moves it there when it is let go.
fn follow_drag(
    ui: &Ui,
    grid: &Grid,
    figures: Figures,
    thumbnails: &mut Thumbnails,
    out: &mut Outbox,
) {
    let Some((dragged, pointer)) =
        DragAndDrop::payload::<Dragged>(ui.ctx()).zip(ui.ctx().pointer_interact_pos())
    else {
        return;
    };
    let Some(from) = figures.districts.iter().position(|it| it.id() == dragged.0) else {
        return;
    };
    let to = grid.nearest(pointer);
    if to != from {
        let card = grid.card(to).expand(grid::GAP / 2.0);
        let edge = if to < from { card.left() } else { card.right() };
        ui.painter()
            .vline(edge, grid.card(to).y_range(), (3.0, theme::ACCENT));
        if ui.input(|input| input.pointer.any_released()) {
            out.send(CampaignCommand::MoveDistrict(
                dragged.0,
                to as isize - from as isize,
            ));
        }
    }
    let ghost = Rect::from_center_size(pointer, Vec2::splat(110.0));
    let picture = thumbnails.of(
        ui.ctx(),
        &figures.districts[from],
        grid.card(from).width() - 2.0 * card::PADDING,
    );
    picture
        .tint(egui::Color32::WHITE.gamma_multiply(0.85))
        .paint_at(ui, ghost);
    ui.scroll_to_rect(Rect::from_center_size(pointer, Vec2::splat(40.0)), None);
}
