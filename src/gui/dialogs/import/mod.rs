//! A maze on its way in: where it goes and what its cells are, with the result and its verdict.

mod preview;

use std::sync::Arc;

use egui::{DragValue, RichText, ScrollArea, Ui};

use self::preview::Preview;
use super::form::{Flow, buttons, flow, heading};
use crate::analysis::{Report, Severity, check_enemies, count};
use crate::district::{District, Legend, SIZE};
use crate::editor::{AnalysisInput, ImportChoice, ImportCommand, Job};
use crate::format::Project;
use crate::format::maze::{Basis, Corner, Maze, Proposal};
use crate::gui::action::Outbox;
use crate::gui::environment::waker;
use crate::gui::{theme, widgets};

const TABLE_WIDTH: f32 = 420.0;
const TABLE_ROW: f32 = 24.0;
/// The problems that are spelled out under the verdict.
const MAX_PROBLEMS: usize = 2;

/// What has been chosen so far.
pub struct ImportDialog {
    proposals: Vec<Proposal>,
    choice: ImportChoice,
    preview: Preview,
    /// The symbol whose line of the table is pointed at.
    pointed: Option<usize>,
    check: Job<AnalysisInput, Report>,
    /// What stopped the check, if a fault of ours did.
    panic: Option<String>,
}

impl ImportDialog {
    /// A dialog that starts from the proposed tiles, with the maze in the centre.
    pub fn new(maze: &Maze, project: &Project) -> Self {
        let proposals = maze.proposals(project);
        Self {
            choice: ImportChoice {
                glyphs: proposals.iter().map(|it| it.glyph).collect(),
                corner: maze.centred(),
                is_kept: false,
            },
            proposals,
            preview: Preview::default(),
            pointed: None,
            check: Job::default(),
            panic: None,
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        maze: &Maze,
        project: &Arc<Project>,
        out: &mut Outbox,
    ) -> Flow {
        let legend = &project.book.legend;
        let (width, height) = maze.size();
        let title = format!("Import {}, {width} x {height}", maze.settings().name);
        heading(ui, &title, preview::SIDE + TABLE_WIDTH + 16.0);
        let before = self.choice.clone();
        let district = maze.district(&before.glyphs, before.corner, legend);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(preview::SIDE);
                let shown = district.as_ref().unwrap_or(maze.settings());
                self.preview
                    .show(ui, maze, shown, &mut self.choice, self.pointed, legend);
                self.placement(ui, maze, legend);
            });
            ui.add_space(8.0);
            ui.vertical(|ui| {
                self.table(ui, maze, legend);
                ui.checkbox(
                    &mut self.choice.is_kept,
                    "Keep these tiles for the project's later imports",
                );
                for remark in maze.remarks() {
                    ui.label(
                        RichText::new(remark.to_string())
                            .size(12.5)
                            .color(theme::WARNING),
                    );
                }
                ui.separator();
                match &district {
                    Ok(district) => self.verdict(ui, district, project),
                    Err(error) => _ = ui.colored_label(theme::ERROR, error.to_string()),
                }
            });
        });
        if self.choice != before {
            ui.ctx().request_repaint();
        }
        let [import, stamp, cancel] = buttons(ui, ["Import", "Take as a stamp", "Cancel"]);
        let is_answered = (import || stamp) && district.is_ok();
        if is_answered && import {
            out.send(ImportCommand::ImportAsDistrict(self.choice.clone()));
        } else if is_answered {
            out.send(ImportCommand::ImportAsStamp(self.choice.clone()));
        }
        flow(is_answered, cancel)
    }

    fn placement(&mut self, ui: &mut Ui, maze: &Maze, legend: &Legend) {
        let corner = &mut self.choice.corner;
        let (width, height) = maze.size();
        ui.horizontal(|ui| {
            ui.label("Drag it, or place it:");
            for (name, place) in [("Centre", maze.centred()), ("Top left", Corner::default())] {
                ui.selectable_value(corner, place, name);
            }
            for (name, value, side) in [("x", &mut corner.x, width), ("y", &mut corner.y, height)] {
                // Some of it must stay on the grid.
                let field = DragValue::new(value).range(1 - side as i32..=SIZE - 1);
                ui.add(field.speed(0.1).prefix(format!("{name} ")))
                    .accessible_name(format!("Corner {name}"));
            }
        });
        let glyphs: Vec<_> = self.choice.glyphs.iter().copied().map(Some).collect();
        let news = maze.describe(*corner, &glyphs, legend);
        // Room for the longest news, so that the dialog stands still under a drag.
        ui.allocate_ui(egui::vec2(preview::SIDE, 48.0), |ui| {
            ui.set_min_height(48.0);
            widgets::hint(
                ui,
                news.map_or("It fills the grid.".to_owned(), |it| {
                    format!("{}{}.", it[..1].to_uppercase(), &it[1..])
                }),
            );
        });
    }

    fn table(&mut self, ui: &mut Ui, maze: &Maze, legend: &Legend) {
        widgets::section(ui, "Their cells, and our tiles");
        self.pointed = None;
        let list = ScrollArea::vertical()
            .id_salt("cells")
            .max_height(300.0)
            .min_scrolled_height(300.0);
        list.auto_shrink([false, true]).show_rows(
            ui,
            TABLE_ROW,
            self.proposals.len(),
            |ui, rows| {
                for index in rows {
                    let symbol = &maze.symbols()[index];
                    let glyph = &mut self.choice.glyphs[index];
                    let proposal = self.proposals[index];
                    let line = ui.horizontal(|ui| {
                        ui.set_height(TABLE_ROW);
                        widgets::cell(ui, 72.0, RichText::new(symbol.to_string()).monospace());
                        widgets::cell(
                            ui,
                            66.0,
                            RichText::new(count(symbol.count, "cell")).color(theme::DIM),
                        );
                        widgets::tile_choice(ui, &format!("Meaning of {symbol}"), glyph, legend);
                        if *glyph == proposal.glyph {
                            ui.label(reason(proposal.basis));
                        }
                    });
                    if ui.rect_contains_pointer(line.response.rect) {
                        self.pointed = Some(index);
                    }
                }
            },
        );
    }

    fn verdict(&mut self, ui: &mut Ui, district: &District, project: &Arc<Project>) {
        let input = AnalysisInput {
            district: Arc::new(district.clone()),
            project: Arc::clone(project),
        };
        if !self.check.is_requested(&input) {
            self.panic = None;
        }
        self.check
            .request(&input, &waker(ui.ctx()), |input, worker| {
                let report = input.check_maze();
                worker.send(report.clone());
                worker.send(check_enemies(report, worker.progress()));
            });
        if let Err(panic) = self.check.poll() {
            self.panic = Some(panic.to_string());
        }
        if let Some(panic) = &self.panic {
            ui.colored_label(theme::ERROR, panic);
        }
        let report = self.check.get(&input);
        ui.label(widgets::verdict(
            report
                .current()
                .map(|it| (&it.verdict, it.count(Severity::Error))),
        ));
        widgets::latest(ui, report, |ui, report| {
            for problem in report.problems.iter().take(MAX_PROBLEMS) {
                widgets::hint(ui, &problem.message);
            }
            if let Some(more @ 1..) = report.problems.len().checked_sub(MAX_PROBLEMS) {
                widgets::hint(ui, format!("And {}.", count(more, "more problem")));
            }
        });
    }
}

/// Why a tile was proposed, in the colour of a warning if it is a guess.
fn reason(basis: Basis) -> RichText {
    let text = match basis {
        Basis::File => "",
        Basis::Legend => "from the project",
        Basis::Border => "guess: the border",
        Basis::Once => "guess: stands once",
        Basis::Likeness => "guess: like ours",
        Basis::Nothing => "guess",
    };
    let colour = if basis.is_guess() {
        theme::WARNING
    } else {
        theme::DIM
    };
    RichText::new(text).size(12.5).color(colour)
}
