//! The project's own numbers and tiles.

use egui::{RichText, ScrollArea, Ui};

use super::profile::glyph_field;
use super::{Flow, buttons, heading};
use crate::district::{Glyph, Legend, Rgb, Rulebook, Rules, TeamTile, Tile};
use crate::format::Project;
use crate::gui::{Editor, icons, theme, widgets};

pub struct Form {
    rules: Rules,
    tiles: Vec<TeamTile>,
    error: Option<String>,
}

impl From<&Project> for Form {
    fn from(project: &Project) -> Self {
        Self {
            rules: project.book.rules,
            tiles: project.book.legend.team().to_vec(),
            error: None,
        }
    }
}

impl Form {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Flow {
        heading(ui, "Project rules and tiles", 600.0);
        widgets::section(ui, "The team's tiles");
        self.team_tiles(ui);
        widgets::section(ui, "The game's numbers (a tick is 1/60 s)");
        ScrollArea::vertical()
            .max_height(330.0)
            .min_scrolled_height(330.0)
            .auto_shrink([false, true])
            .show(ui, |ui| self.numbers(ui));
        self.error
            .iter()
            .for_each(|error| _ = ui.colored_label(theme::ERROR, error));
        match buttons(ui, ["Save rules", "Cancel"]) {
            None => Flow::Stay,
            Some(0) => {
                self.error = self.save(editor).err();
                if self.error.is_some() {
                    Flow::Stay
                } else {
                    Flow::Close
                }
            }
            Some(_) => Flow::Close,
        }
    }

    fn save(&self, editor: &mut Editor) -> Result<(), String> {
        let legend = Legend::new(self.tiles.clone()).map_err(|error| error.to_string())?;
        let project = Project {
            book: Rulebook {
                legend,
                rules: self.rules,
            },
            profile: editor.workspace.project().profile.clone(),
        };
        editor.set_project(project)
    }

    fn team_tiles(&mut self, ui: &mut Ui) {
        let (built_in, mut removed) = (Legend::default(), None);
        for (index, tile) in self.tiles.iter_mut().enumerate() {
            ui.horizontal_wrapped(|ui| {
                let (was_own_twin, mut like) = (tile.mirror == tile.glyph, tile.acts_like.glyph());
                glyph_field(ui, &format!("Glyph of tile {index}"), &mut tile.glyph.0);
                if was_own_twin {
                    tile.mirror = tile.glyph;
                }
                widgets::text_field(ui, &format!("Name of tile {index}"), &mut tile.name, 110.0);
                widgets::colour_button(ui, &format!("Colour of {}", tile.name), &mut tile.colour);
                ui.weak("acts like");
                widgets::tile_choice(ui, &format!("Rule of tile {index}"), &mut like, &built_in);
                tile.acts_like = built_in.tile(like);
                ui.weak("mirrors to");
                glyph_field(ui, &format!("Mirror of tile {index}"), &mut tile.mirror.0);
                removed =
                    removed.or(widgets::tool(ui, icons::TRASH, "Remove the tile").then_some(index));
            });
        }
        removed.map(|index| self.tiles.remove(index));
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

    fn numbers(&mut self, ui: &mut Ui) {
        for rule in Rules::TABLE {
            let (value, built_in) = ((rule.get)(&self.rules), (rule.get)(&Rules::default()));
            ui.horizontal(|ui| {
                widgets::cell(
                    ui,
                    130.0,
                    RichText::new(rule.key).color(if value == built_in {
                        theme::TEXT
                    } else {
                        theme::ACCENT
                    }),
                );
                let typed = widgets::number(ui, rule.key, value, rule.scale);
                let is_reset = value != built_in
                    && widgets::tool(
                        ui,
                        icons::ARROW_COUNTER_CLOCKWISE,
                        &format!("Back to {built_in}"),
                    );
                widgets::hint(ui, rule.help);
                typed
                    .or(is_reset.then_some(built_in))
                    .map(|value| (rule.set)(&mut self.rules, value));
            });
        }
    }
}
