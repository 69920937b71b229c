//! Several generated mazes to pick one from.

use std::sync::Arc;

use egui::{Button, DragValue, Image, Slider, TextureHandle, Ui, Vec2};

use super::form::{Flow, buttons, flow, heading};
use crate::analysis::{Recipe, generate};
use crate::district::District;
use crate::editor::{Job, JobPanic, ProjectCommand};
use crate::format::Project;
use crate::gui::action::Outbox;
use crate::gui::environment::waker;
use crate::gui::{atlas, theme, widgets};
use crate::render::Rasterizer;

const OFFERED: u64 = 6;

struct Maze {
    district: District,
    picture: TextureHandle,
}

/// A recipe, and the mazes that were made from it.
#[derive(Default)]
pub struct Generator {
    recipe: Recipe,
    mazes: Job<Recipe, Vec<Maze>>,
    panic: Option<JobPanic>,
}

impl Generator {
    pub(super) fn show(&mut self, ui: &mut Ui, project: &Arc<Project>, out: &mut Outbox) -> Flow {
        heading(ui, "Generate a starting point", 620.0);
        sliders(ui, &mut self.recipe);
        self.make_mazes(ui.ctx(), project);
        let mazes = self.mazes.get(&self.recipe);
        let mut picked = None;
        widgets::latest(ui, mazes, |ui, mazes| picked = gallery(ui, mazes));
        if let Some(panic) = &self.panic {
            ui.colored_label(theme::ERROR, panic.to_string());
        } else if mazes.current().is_some_and(Vec::is_empty) {
            widgets::hint(ui, "None can be won under this project's rules.");
        } else {
            widgets::hint(
                ui,
                "Each has been won, enemies and all. Click one to edit it.",
            );
        }
        if let Some(district) = picked {
            out.send(ProjectCommand::AddGenerated(Box::new(district.clone())));
        }
        let [others, cancel] = buttons(ui, ["Show others", "Cancel"]);
        if others {
            self.recipe.seed += OFFERED;
        }
        flow(picked.is_some(), cancel)
    }

    fn make_mazes(&mut self, ctx: &egui::Context, project: &Arc<Project>) {
        let project = Arc::clone(project);
        let painter = ctx.clone();
        self.mazes
            .request(&self.recipe, &waker(ctx), move |recipe, worker| {
                let mut rasterizer = Rasterizer::new(
                    &project.book.legend,
                    (9.0 * painter.pixels_per_point()) as u32,
                );
                let seeds = (recipe.seed..recipe.seed + OFFERED)
                    .take_while(|_| !worker.progress().is_cancelled());
                let districts =
                    seeds.filter_map(|seed| generate(Recipe { seed, ..recipe }, &project.book));
                let maze = |district| Maze {
                    picture: atlas::texture(&painter, &rasterizer.district(&district)),
                    district,
                };
                worker.send(districts.map(maze).collect());
            });
        match self.mazes.poll() {
            Ok(true) => self.panic = None,
            Ok(false) => {}
            Err(panic) => self.panic = Some(panic),
        }
    }
}

fn sliders(ui: &mut Ui, recipe: &mut Recipe) {
    ui.columns(2, |columns| {
        let sliders = [
            ("Loops", &mut recipe.loops, 100),
            ("Seeds", &mut recipe.seeds, 100),
            ("Hazards", &mut recipe.hazards, 100),
            ("Enemy pairs", &mut recipe.enemy_pairs, 3),
        ];
        for (index, (name, value, max)) in sliders.into_iter().enumerate() {
            widgets::row(&mut columns[index % 2], name, |ui| {
                ui.add(Slider::new(value, 0..=max)).accessible_name(name)
            });
        }
    });
    widgets::row(ui, "Random seed", |ui| {
        ui.add(DragValue::new(&mut recipe.seed).range(0..=u32::MAX))
            .accessible_name("Random seed")
    });
}

/// Returns the maze that was clicked.
fn gallery<'a>(ui: &mut Ui, mazes: &'a [Maze]) -> Option<&'a District> {
    let size = Vec2::splat((ui.available_width() / 3.0 - 18.0).min(189.0));
    ui.spacing_mut().button_padding = Vec2::splat(6.0);
    let mut picked = None;
    for row in mazes.chunks(3) {
        ui.horizontal(|ui| {
            for maze in row {
                let button = Button::new(Image::new(&maze.picture).fit_to_exact_size(size));
                if ui
                    .add(button)
                    .accessible_name(&maze.district.name)
                    .clicked()
                {
                    picked = Some(&maze.district);
                }
            }
        });
    }
    picked
}
