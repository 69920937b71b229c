//! The panels around the board, one to a file. Each is given what it shows, and sends commands.

mod balance;
mod campaign;
mod comparison;
mod drawing;
mod history;
mod overrides;
mod palette;
mod phone;
mod playtest;
mod problems;
mod runs;
mod settings;
mod side;
mod status;
mod team_data;
mod testers;
mod text;
mod thumbnails;
mod timeline;
mod top_bar;

use egui::{CentralPanel, Panel, Ui};

use self::campaign::CampaignBoard;
use self::side::SidePanel;
use self::thumbnails::Thumbnails;
use super::action::Outbox;
use super::atlas::Atlas;
use super::pointed::Pointed;
use super::{notices, theme};
use crate::district::Pos;
use crate::editor::{Editor, Tab, ViewCommand};

/// Below this many points of width, the side panels shrink.
const ROOMY: f32 = 1100.0;

/// The panels, with their pictures and the forms that are not yet commands.
#[derive(Default)]
pub struct Panels {
    icons: Atlas,
    thumbnails: Thumbnails,
    side: SidePanel,
    campaign: CampaignBoard,
    pointed: Pointed,
}

impl Panels {
    /// Shows the campaign, or else the panels around the board, on which `cursor` is. Returns what
    /// they point out on it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        cursor: Option<Pos>,
        awaits_glyph: bool,
        out: &mut Outbox,
    ) -> Pointed {
        let is_roomy = ui.available_width() >= ROOMY;
        Panel::top("top")
            .frame(theme::panel(8, 6))
            .show(ui, |ui| top_bar::show(ui, editor, out));
        let described = match self.pointed {
            Pointed::TextCursor(pos) => cursor.or(Some(pos)),
            _ => cursor,
        };
        Panel::bottom("status")
            .frame(theme::panel(12, 4))
            .show(ui, |ui| status::show(ui, editor.workspace(), described));
        if let Some(error) = notices::errors(ui, editor.notices()) {
            out.send(ViewCommand::DismissError(error));
        }
        if editor.prefs().tab == Tab::Campaign {
            CentralPanel::default()
                .frame(theme::panel(16, 10).fill(theme::VOID))
                .show(ui, |ui| {
                    self.campaign.show(ui, editor, &mut self.thumbnails, out)
                });
            return Pointed::Nothing;
        }
        // Leaving the campaign gives up a drag on it.
        self.campaign = CampaignBoard::default();
        let tiles = palette::Tiles {
            legend: editor.workspace().legend(),
            palette: editor.district().palette,
            chosen: editor.tools().active_brush(),
            has_names: is_roomy,
            awaits_glyph,
        };
        Panel::left("palette")
            .frame(theme::panel(8, 2))
            .resizable(false)
            .exact_size(if is_roomy { 252.0 } else { 116.0 })
            .show(ui, |ui| palette::show(ui, tiles, &mut self.icons, out));
        self.pointed = side::frame(ui, editor, is_roomy, out, |ui, out| {
            self.side
                .show(ui, editor, cursor, &mut self.thumbnails, out)
        });
        self.pointed
    }
}
