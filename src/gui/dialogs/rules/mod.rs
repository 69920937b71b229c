//! The project's own numbers and tiles.

mod numbers;

use std::sync::Arc;

use egui::{ScrollArea, Ui};

use super::form::{Flow, buttons, flow, glyph_field, heading};
use crate::district::{Glyph, Legend, Rgb, Rulebook, Rules, TeamTile, Tile};
use crate::editor::{ProjectCommand, Workspace};
use crate::format::{Diagnostic, Project};
use crate::gui::action::Outbox;
use crate::gui::{icons, theme, widgets};

/// The rules and tiles as they are being edited.
pub struct Form {
    /// The project as it was when the form opened.
    base: Arc<Project>,
    rules: Rules,
    tiles: Vec<TeamTile>,
    error: Option<Diagnostic>,
}

impl Form {
    /// A form that starts from a project's rules and tiles.
    pub fn new(project: &Arc<Project>) -> Self {
        Self {
            base: Arc::clone(project),
            rules: project.book.rules,
            tiles: project.book.legend.team().to_vec(),
            error: None,
        }
    }

    pub(super) fn is_changed(&self) -> bool {
        self.rules != self.base.book.rules || self.tiles != self.base.book.legend.team()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &Workspace, out: &mut Outbox) -> Flow {
        heading(ui, "Project rules and tiles", 760.0);
        widgets::section(ui, "The team's tiles");
        self.team_tiles(ui);
        let height = (ui.ctx().content_rect().height() - 260.0).max(120.0);
        let list = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true]);
        list.show(ui, |ui| numbers::show(ui, &mut self.rules));
        if let Some(error) = &self.error {
            ui.colored_label(theme::ERROR, &error.cause);
        }
        let [save, cancel] = buttons(ui, ["Save rules", "Cancel"]);
        if save {
            match self.project(workspace) {
                Ok(edited) => {
                    out.send(ProjectCommand::SetProject {
                        base: Arc::clone(&self.base),
                        edited: Box::new(edited),
                    });
                    return Flow::Done;
                }
                Err(error) => self.error = Some(error),
            }
        }
        flow(false, cancel)
    }

    fn project(&self, workspace: &Workspace) -> Result<Project, Diagnostic> {
        let legend = Legend::new(self.tiles.clone()).map_err(Diagnostic::new)?;
        let project = Project {
            book: Rulebook {
                legend,
                rules: self.rules,
            },
            ..Project::clone(&self.base)
        };
        workspace.check_project(&project)?;
        Ok(project)
    }

    fn team_tiles(&mut self, ui: &mut Ui) {
        let built_in = Legend::default();
        let mut removed = None;
        for (index, tile) in self.tiles.iter_mut().enumerate() {
            ui.horizontal_wrapped(|ui| {
                team_tile(ui, index, tile, &built_in);
                if widgets::tool(ui, icons::TRASH, "Remove the tile") {
                    removed = Some(index);
                }
            });
        }
        if let Some(index) = removed {
            self.tiles.remove(index);
        }
        let is_free = |&glyph: &Glyph| {
            !built_in.knows(glyph) && self.tiles.iter().all(|tile| tile.glyph != glyph)
        };
        if let Some(glyph) = ('a'..='z').chain('A'..='Z').map(Glyph).find(is_free)
            && ui.button("Add a tile").clicked()
        {
            self.tiles.push(TeamTile {
                glyph,
                name: "New tile".into(),
                colour: Rgb::hex(0x9dff6b),
                acts_like: Tile::Water,
                mirror: glyph,
            });
        }
    }
}

fn team_tile(ui: &mut Ui, index: usize, tile: &mut TeamTile, built_in: &Legend) {
    ui.weak("Glyph");
    let was_own_twin = tile.mirror == tile.glyph;
    glyph_field(ui, &format!("Glyph of tile {index}"), &mut tile.glyph.0);
    if was_own_twin {
        tile.mirror = tile.glyph;
    }
    widgets::text_field(ui, &format!("Name of tile {index}"), &mut tile.name, 110.0);
    widgets::colour_button(
        ui,
        &format!("Colour of {}", tile.name),
        "Colour",
        &mut tile.colour,
    );
    ui.weak("acts like");
    let mut like = tile.acts_like.glyph();
    widgets::tile_choice(ui, &format!("Rule of tile {index}"), &mut like, built_in);
    tile.acts_like = built_in.tile(like);
    ui.weak("mirrors to");
    glyph_field(ui, &format!("Mirror of tile {index}"), &mut tile.mirror.0);
}
