//! A brief, and the districts that are made to it, to pick one from.

use std::collections::BTreeSet;

use egui::{
    Align2, Button, DragValue, Image, RichText, Sense, TextStyle, TextureHandle, Ui, Vec2, vec2,
};

use super::form::{Flow, buttons, flow, heading};
use crate::analysis::balance::{Brief, Generated, KeptRegion, Mechanic};
use crate::analysis::bots::Skill;
use crate::analysis::count;
use crate::district::{Cells, District, Legend};
use crate::editor::{Editor, GenerateCommand, OFFERED_MAZES, ProjectCommand, conditions};
use crate::format::Percent;
use crate::gui::action::Outbox;
use crate::gui::{atlas, bots, theme, widgets};
use crate::render::Rasterizer;

/// The room under a picture, so that the dialog keeps its size as the figures arrive.
const CAPTION: f32 = 112.0;

/// The form of a brief, and the pictures of what was made to it.
pub struct Generator {
    percent: Percent,
    skill: Skill,
    mechanics: BTreeSet<Mechanic>,
    keeps_region: bool,
    seed: u64,
    pictures: [Option<(District, TextureHandle)>; OFFERED_MAZES],
}

impl Default for Generator {
    fn default() -> Self {
        let brief = Brief::default();
        Self {
            percent: Percent::nearest(100.0 * brief.target),
            skill: brief.skill,
            mechanics: brief.mechanics,
            keeps_region: false,
            seed: brief.seed,
            pictures: Default::default(),
        }
    }
}

impl Generator {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &Editor, out: &mut Outbox) -> Flow {
        heading(ui, "Generate a starting point", 660.0);
        self.form(ui, editor);
        let brief = self.brief(editor);
        let picked = self.gallery(ui, editor, &brief);
        // A number that is being dragged would start and cancel work at every step.
        if !editor.has_brief(&brief) && ui.ctx().dragged_id().is_none() {
            out.send(GenerateCommand::StartGenerating(Box::new(brief)));
        }
        widgets::hint(
            ui,
            "Each passes the strict check, enemies and all. Click one to edit it.",
        );
        if let Some(district) = picked {
            out.send(ProjectCommand::AddGenerated(Box::new(district.clone())));
        }
        let [others, cancel] = buttons(ui, ["Show others", "Cancel"]);
        if others {
            self.seed += OFFERED_MAZES as u64;
            ui.ctx().request_repaint();
        }
        flow(picked.is_some(), cancel)
    }

    fn form(&mut self, ui: &mut Ui, editor: &Editor) {
        widgets::row(ui, "Win rate", |ui| {
            widgets::stepped(ui, "Win rate to aim for", &mut self.percent, " %");
            ui.label("for");
            self.skill = bots::choice(ui, self.skill, editor.testers().fit()).unwrap_or(self.skill);
            widgets::at_right(ui, |ui| {
                ui.add(DragValue::new(&mut self.seed).range(0..=u32::MAX))
                    .accessible_name("Random seed");
                ui.label("Random seed");
            });
        });
        ui.horizontal_top(|ui| {
            widgets::cell(ui, 82.0, "Mechanics")
                .on_hover_text("With none chosen, the seed chooses.");
            ui.horizontal_wrapped(|ui| {
                for &mechanic in Mechanic::ALL {
                    let is_wanted = self.mechanics.contains(&mechanic);
                    let switch = widgets::switch(ui, mechanic.name(), is_wanted);
                    if switch.clicked() && !self.mechanics.remove(&mechanic) {
                        self.mechanics.insert(mechanic);
                    }
                }
            });
        });
        widgets::row(ui, "Keep", |ui| match region(editor) {
            Some((tiles, what)) => {
                let text = format!("{} of this district", count(tiles.len(), what));
                ui.checkbox(&mut self.keeps_region, text);
            }
            None => widgets::hint(
                ui,
                "To build around a region of this district, select or lock it first.",
            ),
        });
        ui.separator();
    }

    fn brief(&self, editor: &Editor) -> Brief {
        let kept = region(editor).filter(|_| self.keeps_region);
        Brief {
            seed: self.seed,
            target: self.percent.value() / 100.0,
            skill: self.skill,
            mechanics: self.mechanics.clone(),
            kept: kept.map(|(tiles, _)| KeptRegion {
                district: District::clone(editor.district()),
                tiles,
            }),
            conditions: conditions(editor.workspace().project()),
        }
    }

    /// Returns the district that was clicked.
    fn gallery<'a>(
        &mut self,
        ui: &mut Ui,
        editor: &'a Editor,
        brief: &Brief,
    ) -> Option<&'a District> {
        let mazes = editor.generated(brief).current().unwrap_or_default();
        let mut picked = None;
        ui.columns(OFFERED_MAZES, |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                let side = ui.available_width();
                ui.set_min_height(side + CAPTION);
                match mazes.get(index) {
                    Some(Ok(maze)) => {
                        let picture =
                            self.picture(ui, index, &maze.district, editor.workspace().legend());
                        ui.spacing_mut().button_padding = Vec2::splat(6.0);
                        let button =
                            Button::new(picture.fit_to_exact_size(Vec2::splat(side - 14.0)));
                        if ui
                            .add(button)
                            .accessible_name(&maze.district.name)
                            .clicked()
                        {
                            picked = Some(&maze.district);
                        }
                        ui.vertical(|ui| figures(ui, maze));
                    }
                    Some(Err(error)) => {
                        placeholder(ui, side, false);
                        let text = format!("Nothing here: {error}.");
                        ui.vertical(|ui| ui.colored_label(theme::WARNING, text));
                    }
                    None => {
                        let is_next = index == mazes.len();
                        placeholder(ui, side, is_next && editor.generator_progress().is_some());
                    }
                }
            }
        });
        picked
    }

    fn picture(
        &mut self,
        ui: &Ui,
        index: usize,
        district: &District,
        legend: &Legend,
    ) -> Image<'static> {
        let slot = &mut self.pictures[index];
        slot.take_if(|(drawn, _)| drawn != district);
        let (_, texture) = slot.get_or_insert_with(|| {
            let mut rasterizer = Rasterizer::new(legend, (10.0 * ui.pixels_per_point()) as u32);
            (
                district.clone(),
                atlas::texture(ui.ctx(), &rasterizer.district(district)),
            )
        });
        Image::new(&*texture)
    }
}

/// The region that could be kept, with a name for one of its tiles.
fn region(editor: &Editor) -> Option<(Cells, &'static str)> {
    let current = editor.current();
    let regions = [
        (current.analyses.advice.locked, "locked tile"),
        (current.selection, "selected tile"),
    ];
    regions.into_iter().find(|(tiles, _)| !tiles.is_empty())
}

fn placeholder(ui: &mut Ui, side: f32, is_at_work: bool) {
    let (rect, _) = ui.allocate_exact_size(vec2(side, side), Sense::hover());
    ui.painter().rect_filled(rect, 5.0, theme::RAISED);
    if is_at_work {
        let font = TextStyle::Body.resolve(ui.style());
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            "Generating…",
            font,
            theme::DIM,
        );
    }
}

fn figures(ui: &mut Ui, maze: &Generated) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let (colour, miss) = if maze.is_met {
        (theme::GOOD, "")
    } else {
        (theme::WARNING, ", off target")
    };
    ui.colored_label(colour, format!("Wins {}{miss}", maze.rate));
    let [best, worst] = maze.escape.map(|seconds| format!("{seconds:.1}"));
    let escape = if best == worst {
        best
    } else {
        format!("{best} to {worst}")
    };
    let small = |text: String| RichText::new(text).size(12.5);
    ui.label(small(format!(
        "Escape {escape} s, timer {} s",
        maze.district.timer
    )));
    ui.label(small(format!(
        "Seeds: {} of {} needed",
        maze.seeds_required, maze.seeds
    )));
    let uses = maze.mechanics.iter();
    let uses: Vec<String> = uses
        .map(|it| format!("{} {}", it.mechanic.name(), widgets::percent(it.share)))
        .map(|text| text.replace(' ', "\u{a0}"))
        .collect();
    ui.label(small(uses.join(", ")).color(theme::DIM))
        .on_hover_text("The share of runs that meet each mechanic");
}
