//! One district in the campaign: its picture, its verdict and its balance.

use egui::{
    CursorIcon, Label, Popup, RichText, Sense, Sides, StrokeKind, TextWrapMode, Ui, UiBuilder, vec2,
};

use super::figures::Figures;
use crate::analysis::Verdict;
use crate::editor::{
    CampaignCommand, DocumentId, EditCommand, OpenDistrict, ProjectCommand, Setting,
};
use crate::format::Percent;
use crate::gui::action::{Action, Outbox, WindowAction};
use crate::gui::keymap::Entry;
use crate::gui::panels::thumbnails::Thumbnails;
use crate::gui::{icons, theme, widgets};

/// The room between a card's edge and what it holds.
pub const PADDING: f32 = 8.0;

/// The district whose card is being dragged.
pub struct Dragged(pub DocumentId);

/// The card of the district at `index`.
#[derive(Clone, Copy)]
pub struct Card<'a> {
    pub figures: Figures<'a>,
    pub index: usize,
    /// Whether the menus and Undo act on this district.
    pub is_current: bool,
}

impl Card<'_> {
    /// Fills `ui`. Returns the district's target, if that was changed.
    pub fn show(
        self,
        ui: &mut Ui,
        thumbnails: &mut Thumbnails,
        out: &mut Outbox,
    ) -> Option<Percent> {
        let open = &self.figures.districts[self.index];
        let edge = if self.is_current {
            (2.0, theme::ACCENT)
        } else {
            (1.0, theme::LINE)
        };
        ui.painter()
            .rect(ui.max_rect(), 10.0, theme::PANEL, edge, StrokeKind::Inside);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(ui.max_rect().shrink(PADDING)));
        ui.spacing_mut().item_spacing = vec2(5.0, 3.0);
        ui.spacing_mut().button_padding = vec2(5.0, 2.0);
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        picture(ui, open, thumbnails, out);
        self.title(ui, open, out);
        ui.label(self.verdict(open).size(12.5));
        let target = ui.horizontal(|ui| self.balance(ui, open, out)).inner;
        ui.horizontal(|ui| dials(ui, open, out));
        let facts = self.facts(open);
        ui.add(Label::new(RichText::new(facts).size(12.0).weak()));
        target
    }

    fn title(self, ui: &mut Ui, open: &OpenDistrict, out: &mut Outbox) {
        let title = RichText::new(format!("{}  {}", self.index + 1, open.title()))
            .size(15.0)
            .strong();
        let more = |ui: &mut Ui| {
            let name = format!("More for {}", open.district().name);
            let button = widgets::icon_button(ui, icons::DOTS_THREE, &name, false);
            Popup::menu(&button).show(|ui| menu(ui, open.id(), out));
        };
        let title = |ui: &mut Ui| {
            ui.label(title)
                .on_hover_text(widgets::file_name(open.document.path()))
        };
        Sides::new()
            .height(26.0)
            .shrink_left()
            .truncate()
            .show(ui, title, more);
    }

    fn verdict(self, open: &OpenDistrict) -> RichText {
        let summary = open.analyses.summary().current();
        let is_sound =
            summary.is_some_and(|it| it.errors == 0 && matches!(it.verdict, Verdict::Winnable(_)));
        if is_sound && self.figures.is_dip(self.index) {
            RichText::new(format!("{} Easier than the one before", icons::WARNING))
                .color(theme::WARNING)
        } else {
            widgets::verdict(summary.map(|summary| (&summary.verdict, summary.errors)))
        }
    }

    /// The win rate beside its target. Returns the target, if it was changed.
    fn balance(self, ui: &mut Ui, open: &OpenDistrict, out: &mut Outbox) -> Option<Percent> {
        match self.figures.rate(self.index) {
            Some(rate) => ui
                .label(format!("Wins {}", widgets::percent(rate.value())))
                .on_hover_text(rate.to_string()),
            None if open.analyses.playtest().current().is_some() => ui
                .weak("No figure")
                .on_hover_text("The bot cannot start, or was stuck too often"),
            None => ui.weak("Wins …"),
        };
        let target = self.figures.target(self.index)?;
        let name = &open.district().name;
        widgets::at_right(ui, |ui| {
            let changed = widgets::edited(&target, |it| {
                widgets::stepped(ui, &format!("Target of {name}"), it, " %")
            });
            let tune = ui
                .button("Tune to")
                .accessible_name(format!("Tune {name} to its target"));
            if tune.clicked() {
                out.send(CampaignCommand::TuneToTarget(open.id()));
            }
            changed
        })
    }

    fn facts(self, open: &OpenDistrict) -> String {
        let summary = open.analyses.summary().current();
        let seeds = summary.map(|it| format!("{} of {} seeds", it.seeds_required, it.seeds));
        let tally = open
            .analyses
            .playtest()
            .current()
            .and_then(|it| it.of(self.figures.skill));
        let length = tally
            .and_then(|it| it.run_length())
            .map(|it| format!("a win takes {it:.0} s"));
        Vec::from_iter(seeds.into_iter().chain(length)).join(" · ")
    }
}

fn picture(ui: &mut Ui, open: &OpenDistrict, thumbnails: &mut Thumbnails, out: &mut Outbox) {
    let picture = thumbnails.of(ui.ctx(), open, ui.available_width());
    let response = ui
        .add(picture.sense(Sense::click_and_drag()))
        .accessible_name(format!("Open {}", open.district().name))
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_text("Click to open it, or drag it to another place");
    if response.hovered() || response.has_focus() {
        ui.painter()
            .rect_stroke(response.rect, 4.0, (2.0, theme::TEXT), StrokeKind::Outside);
    }
    response.dnd_set_drag_payload(Dragged(open.id()));
    if response.clicked() {
        out.send(CampaignCommand::OpenDistrict(open.id()));
    }
}

fn menu(ui: &mut Ui, id: DocumentId, out: &mut Outbox) {
    let actions: [Action; 5] = [
        WindowAction::Rename.into(),
        ProjectCommand::Duplicate.into(),
        ProjectCommand::MoveEarlier.into(),
        ProjectCommand::MoveLater.into(),
        ProjectCommand::DeleteDistrict.into(),
    ];
    for entry in actions.map(Entry::of) {
        if widgets::labelled(ui, entry.icon, entry.label) {
            out.send(ProjectCommand::ShowDistrict(id));
            out.send(entry.action.clone());
        }
    }
}

fn dials(ui: &mut Ui, open: &OpenDistrict, out: &mut Outbox) {
    let district = open.district();
    let name = &district.name;
    let caption = |ui: &mut Ui, text: &str| ui.label(RichText::new(text).size(12.0).weak());
    caption(ui, "Timer");
    let timer = widgets::edited(&district.timer, |it| {
        widgets::stepped(ui, &format!("Timer of {name}"), it, " s")
    });
    caption(ui, "Speed");
    let speed = widgets::edited(&district.enemy_speed, |it| {
        widgets::stepped(ui, &format!("Enemy speed of {name}"), it, "×")
    });
    for setting in [timer.map(Setting::Timer), speed.map(Setting::EnemySpeed)]
        .into_iter()
        .flatten()
    {
        out.send(EditCommand::Set(open.id(), setting));
    }
}
