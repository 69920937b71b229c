//! Several generated mazes to pick one from.

use std::sync::Arc;

use egui::{Button, DragValue, Slider, TextureHandle, Ui, vec2};

use super::{Flow, buttons, heading};
use crate::analysis::{Recipe, generate};
use crate::district::District;
use crate::editor::Document;
use crate::gui::jobs::Derived;
use crate::gui::{Editor, atlas, widgets};
use crate::render::Rasterizer;

const OFFERED: u64 = 6;

#[derive(Default)]
pub struct Generator {
    recipe: Recipe,
    mazes: Derived<Recipe, Vec<(TextureHandle, District)>>,
}

impl Generator {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> Flow {
        heading(ui, "Generate a starting point", 620.0);
        let recipe = &mut self.recipe;
        ui.columns(2, |uis| {
            let sliders = [
                ("Loops", &mut recipe.loops, 100),
                ("Seeds", &mut recipe.seeds, 100),
                ("Hazards", &mut recipe.hazards, 100),
                ("Enemy pairs", &mut recipe.enemy_pairs, 3),
            ];
            for (index, (name, value, most)) in sliders.into_iter().enumerate() {
                widgets::row(&mut uis[index % 2], name, |ui| {
                    ui.add(Slider::new(value, 0..=most)).accessible_name(name)
                });
            }
        });
        widgets::row(ui, "Random seed", |ui| {
            ui.add(DragValue::new(&mut recipe.seed).range(0..=u32::MAX))
                .accessible_name("Random seed")
        });

        let (ctx, project) = (ui.ctx().clone(), Arc::clone(editor.workspace.project()));
        self.mazes
            .update(ui.ctx(), &self.recipe, move |recipe, _, send| {
                let mut rasterizer =
                    Rasterizer::new(&project.book.legend, (9.0 * ctx.pixels_per_point()) as u32);
                let mazes = (0..OFFERED).filter_map(|offset| {
                    generate(
                        Recipe {
                            seed: recipe.seed + offset,
                            ..recipe
                        },
                        &project.book,
                    )
                });
                send(
                    mazes
                        .map(|maze| (atlas::texture(&ctx, &rasterizer.district(&maze)), maze))
                        .collect(),
                );
            });
        let (mut picked, side) = (None, (ui.available_width() / 3.0 - 18.0).min(189.0));
        ui.spacing_mut().button_padding = vec2(6.0, 6.0);
        for row in self
            .mazes
            .latest()
            .into_iter()
            .flat_map(|mazes| mazes.chunks(3))
        {
            ui.horizontal(|ui| {
                for (picture, maze) in row {
                    let button =
                        Button::new(egui::Image::new(picture).fit_to_exact_size(vec2(side, side)));
                    if ui.add(button).accessible_name(&maze.name).clicked() {
                        picked = Some(maze.clone());
                    }
                }
            });
        }
        let is_barren = self.mazes.latest().is_some_and(Vec::is_empty);
        widgets::hint(
            ui,
            if is_barren {
                "None can be won under this project's rules."
            } else {
                "Each is proved winnable. Click one to edit it."
            },
        );
        ui.spacing_mut().button_padding = vec2(8.0, 3.0);
        match (buttons(ui, ["Show others", "Cancel"]), picked) {
            (_, Some(maze)) => editor.workspace.add(Document::draft("Generate", maze)),
            (Some(0), _) => {
                self.recipe.seed += OFFERED;
                return Flow::Stay;
            }
            (Some(_), _) => {}
            (None, _) => return Flow::Stay,
        }
        Flow::Close
    }
}
