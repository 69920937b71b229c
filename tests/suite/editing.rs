//! The tools and the project, with no window.

use std::sync::Arc;

use burrow::analysis::{Recipe, Severity, generate};
use burrow::district::{Cells, District, Glyph, Legend, Pos, Rulebook, Transform};
use burrow::editor::{Canvas, Edit, Held, History, Stamp, Tool, ToolState, Workspace, starter};
use burrow::format::{Project, district_files, stem};
use oorandom::Rand32;

use crate::formats::TEAM_PROJECT;
use crate::support::{at, campaign_folder, cases, glyph_at, pick, report};

const PLAIN: Held = Held {
    shift: false,
    ctrl: false,
    alt: false,
    secondary: false,
};
const ALT: Held = Held { alt: true, ..PLAIN };

struct Desk {
    tools: ToolState,
    history: History,
    notes: Vec<String>,
}

impl Desk {
    /// On the template: open floor, with the portal at (10, 1), the spawn at (10, 9) and the core at (10, 19).
    fn new() -> Self {
        Self {
            tools: ToolState::default(),
            history: History::new("New", Arc::new(starter::template())),
            notes: Vec::new(),
        }
    }

    fn district(&self) -> &District {
        self.history.current()
    }

    fn commit(&mut self, edit: Option<Edit>) {
        if let Some(Edit {
            name,
            layout,
            notes,
        }) = edit
        {
            self.history
                .edit(&name, |district| district.layout = layout);
            self.notes = notes;
        }
    }

    fn drag(&mut self, held: Held, path: &[(i32, i32)]) {
        self.tools.press(at(path[0].0, path[0].1), held);
        path.iter().for_each(|&(x, y)| self.tools.drag(at(x, y)));
        let edit = self
            .tools
            .release(&self.history.current().layout, &Legend::default());
        self.commit(edit);
    }

    fn paint(&mut self, glyph: char, held: Held, path: &[(i32, i32)]) {
        self.tools.take_brush(Glyph(glyph));
        self.drag(held, path);
    }

    fn using(&mut self, tool: Tool, held: Held, path: &[(i32, i32)]) {
        self.tools.take_tool(tool);
        self.drag(held, path);
    }

    fn paste(&mut self, rows: &str, middle: (i32, i32)) {
        self.tools
            .paste(Stamp::from_text(rows, &Legend::default()).unwrap());
        self.drag(PLAIN, &[middle]);
    }

    fn row(&self, y: i32) -> String {
        (0..21).map(|x| glyph_at(self.district(), x, y)).collect()
    }

    fn overrides(&self) -> usize {
        self.district().layout.overrides.len()
    }
}

#[test]
fn painting_either_side_changes_both_twins_and_an_arrow_points_as_chosen() {
    let mut desk = Desk::new();
    desk.paint('>', PLAIN, &[(18, 3)]);
    desk.paint('h', PLAIN, &[(4, 3)]);
    assert_eq!(
        (desk.row(3), desk.overrides()),
        ("#.<.h...........h.>.#".into(), 0)
    );
}

#[test]
fn an_override_is_edited_by_a_click_on_it_and_kept_by_a_click_on_its_twin() {
    let mut desk = Desk::new();
    desk.paint('h', ALT, &[(2, 3)]);
    desk.paint('~', PLAIN, &[(18, 3)]);
    assert_eq!(desk.row(3), "#.h...............~.#");
    desk.paint('=', PLAIN, &[(2, 3)]);
    assert_eq!(desk.row(3), "#.=...............~.#");
    desk.paint('~', PLAIN, &[(2, 3)]);
    assert_eq!(desk.overrides(), 0);
    desk.paint('k', PLAIN, &[(1, 5)]);
    assert_eq!(desk.row(5), "#k..................#");
}

#[test]
fn singletons_move_and_no_stroke_fill_or_paste_wipes_one_out() {
    let mut desk = Desk::new();
    desk.paint('P', PLAIN, &[(3, 9)]);
    assert_eq!(
        (desk.row(9), desk.overrides()),
        ("#..P................#".into(), 1)
    );
    desk.paint('#', PLAIN, &[(3, 9), (10, 9)]);
    assert_eq!(
        (desk.row(9), desk.overrides()),
        ("#.........P.........#".into(), 0)
    );
    desk.drag(PLAIN, &[(8, 9), (12, 9)]);
    assert!(desk.row(9) == "#.......##P##.......#" && desk.notes[0].contains("Kept the Spawn"));
    desk.using(Tool::Block, PLAIN, &[(0, 0), (20, 20)]);
    desk.paste("ooo", (10, 1));
    assert_eq!(
        [1, 9, 19].map(|y| glyph_at(desk.district(), 10, y)),
        ['X', 'P', 'C']
    );
}

#[test]
fn pads_come_and_go_in_pairs() {
    let mut desk = Desk::new();
    desk.paint('1', PLAIN, &[(2, 3)]);
    desk.drag(PLAIN, &[(10, 3)]);
    assert_eq!(
        (desk.tools.first_pad(), desk.history.position()),
        (Some(at(10, 3)), 1)
    );
    desk.drag(PLAIN, &[(5, 3)]);
    assert_eq!(desk.row(3), "#.1..2....2.......1.#");
    desk.using(Tool::Eraser, PLAIN, &[(10, 3)]);
    assert_eq!(
        (desk.row(3), desk.overrides()),
        ("#.1...............1.#".into(), 0)
    );
}

#[test]
fn a_track_is_dragged_and_one_across_the_centre_gets_its_override() {
    let mut desk = Desk::new();
    desk.paint('m', PLAIN, &[(2, 3), (5, 4)]);
    desk.drag(PLAIN, &[(8, 5), (12, 5)]);
    assert_eq!(
        [desk.row(3), desk.row(5)],
        ["#.m___.........___m.#", "#.......m____.......#"]
    );
    assert_eq!(
        (
            desk.overrides(),
            report(desk.district()).count(Severity::Error)
        ),
        (1, 0)
    );
}

#[test]
fn a_fast_diagonal_drag_carves_a_walkable_corridor_in_one_step() {
    let mut desk = Desk::new();
    desk.paint('~', PLAIN, &[(1, 2), (8, 7)]);
    let water = Cells::flood(at(1, 2), |pos| {
        glyph_at(desk.district(), pos.x(), pos.y()) == '~'
    });
    assert_eq!(
        (
            water.contains(at(8, 7)),
            water.len(),
            desk.history.position()
        ),
        (true, 13, 1)
    );
    desk.drag(
        Held {
            shift: true,
            ..PLAIN
        },
        &[(4, 7)],
    );
    assert_eq!(desk.row(7), "#...~~~~~...~~~~~...#");
}

#[test]
fn a_paste_mirrors_inside_a_half_and_lands_literally_across_the_centre() {
    let mut desk = Desk::new();
    desk.paste("h>P", (3, 3));
    assert!(desk.row(3) == "#.h>.............<h.#" && desk.notes[0].contains("Skipped the Spawn"));
    desk.paste("h>~=o", (10, 5));
    assert_eq!(
        (desk.row(5), desk.overrides()),
        ("#.......h>~=o.......#".into(), 2)
    );
    desk.paste("1.1", (3, 7));
    assert_eq!(desk.row(7), "#.1.1...........2.2.#");
}

#[test]
fn selections_add_subtract_move_and_turn() {
    let mut desk = Desk::new();
    desk.paint('>', PLAIN, &[(2, 3), (4, 3)]);
    desk.using(Tool::SameTile, PLAIN, &[(2, 3)]);
    desk.using(
        Tool::Wand,
        Held {
            shift: true,
            ..PLAIN
        },
        &[(18, 3)],
    );
    assert_eq!(desk.tools.selection.len(), 6);
    desk.using(
        Tool::Select,
        Held {
            ctrl: true,
            ..PLAIN
        },
        &[(11, 0), (20, 20)],
    );
    desk.drag(PLAIN, &[(3, 3), (3, 5)]);
    assert_eq!(
        [desk.row(3), desk.row(5)],
        ["#...................#", "#.>>>...........<<<.#"]
    );
    let edit = desk.tools.transform(
        Transform::Clockwise,
        &desk.history.current().layout,
        &Legend::default(),
    );
    desk.commit(edit);
    assert!((4..=6).all(|y| desk.row(y) == "#..v.............v..#"));
}

#[test]
fn a_moved_override_stays_one_sided() {
    let mut desk = Desk::new();
    desk.paint('k', PLAIN, &[(2, 3)]);
    desk.paint('h', PLAIN, &[(3, 3)]);
    desk.using(Tool::Select, PLAIN, &[(2, 3), (3, 3)]);
    desk.drag(PLAIN, &[(3, 3), (3, 5)]);
    assert_eq!(
        [desk.row(3), desk.row(5)],
        ["#...................#", "#.kh.............h..#"]
    );
    assert_eq!(desk.overrides(), 1);
}

#[test]
fn four_quarter_turns_at_the_edge_lose_nothing() {
    let mut desk = Desk::new();
    desk.paint('>', PLAIN, &[(1, 1), (6, 1)]);
    let start = desk.district().clone();
    desk.using(Tool::Select, PLAIN, &[(1, 1), (6, 2)]);
    for _ in 0..4 {
        let edit = desk.tools.transform(
            Transform::Clockwise,
            &desk.history.current().layout,
            &Legend::default(),
        );
        desk.commit(edit);
        assert_eq!(desk.tools.selection.len(), 12);
    }
    assert_eq!((desk.district(), desk.history.position()), (&start, 5));
}

#[test]
fn the_right_button_picks_a_tile_or_captures_a_stamp() {
    let (mut desk, right) = (
        Desk::new(),
        Held {
            secondary: true,
            ..PLAIN
        },
    );
    desk.drag(right, &[(9, 12)]);
    assert_eq!(desk.tools.brush(), Glyph('o'));
    desk.drag(right, &[(7, 12), (9, 12)]);
    desk.drag(PLAIN, &[(3, 3)]);
    assert!(desk.row(3) == "#..oo...........oo..#" && desk.tools.has_stamp());
}

#[test]
fn replacing_and_restoring_the_mirror_touch_only_what_they_name() {
    let (mut desk, legend) = (Desk::new(), Legend::default());
    desk.paint('h', ALT, &[(9, 12)]);
    let mut canvas = Canvas::new(&desk.district().layout, &legend);
    canvas.replace(Pos::all().collect(), Glyph('o'), Glyph('$'));
    desk.commit(Some(canvas.finish("Replace")));
    assert_eq!(
        (desk.row(12), desk.overrides()),
        ("#.......$h$$$.......#".into(), 1)
    );
    let mut canvas = Canvas::new(&desk.district().layout, &legend);
    canvas.restore_mirror(Pos::all().collect());
    desk.commit(Some(canvas.finish("Restore")));
    assert_eq!(desk.row(12), "#.......$$$$$.......#");
}

#[test]
fn any_gestures_undo_to_the_start_and_redo_to_the_end() {
    use Tool::*;
    let glyphs: Vec<Glyph> = Legend::default().brushes().collect();
    for seed in 0..cases(60) {
        let (mut desk, rng) = (Desk::new(), &mut Rand32::new(seed));
        for _ in 0..40 {
            match rng.rand_range(0..8) {
                0..3 => desk.tools.take_brush(pick(rng, &glyphs)),
                3..6 => desk.tools.take_tool(pick(
                    rng,
                    &[
                        Brush, Eraser, Fill, Line, Outline, Block, Picker, Select, Wand, SameTile,
                    ],
                )),
                6 => desk.history.undo(),
                _ => {
                    let transform = pick(
                        rng,
                        &[
                            Transform::FlipAcross,
                            Transform::FlipDown,
                            Transform::Clockwise,
                        ],
                    );
                    let edit = desk.tools.transform(
                        transform,
                        &desk.history.current().layout,
                        &Legend::default(),
                    );
                    desk.commit(edit);
                }
            }
            let [shift, ctrl, alt, secondary] = [(); 4].map(|()| rng.rand_range(0..6) == 0);
            let path: Vec<_> = (0..rng.rand_range(1..4))
                .map(|_| (rng.rand_range(0..21) as i32, rng.rand_range(0..21) as i32))
                .collect();
            desk.drag(
                Held {
                    shift,
                    ctrl,
                    alt,
                    secondary,
                },
                &path,
            );
            let tiles = desk.district().layout.tiles(&Legend::default());
            assert!(
                burrow::district::Tile::SINGLETONS
                    .iter()
                    .all(|&it| tiles.find(|tile| tile == it).len() <= 1),
                "seed {seed}"
            );
        }
        let (last, steps) = (desk.district().clone(), desk.history.position());
        (0..steps).for_each(|_| desk.history.undo());
        assert_eq!(*desk.district(), starter::template(), "seed {seed}");
        (0..steps).for_each(|_| desk.history.redo());
        assert_eq!(*desk.district(), last, "seed {seed}");
    }
}

#[test]
fn generated_mazes_differ_and_are_symmetric_looped_and_winnable() {
    let mazes: Vec<District> = (0..12)
        .map(|seed| {
            generate(
                Recipe {
                    seed,
                    ..Recipe::default()
                },
                &Rulebook::default(),
            )
            .unwrap()
        })
        .collect();
    for (index, maze) in mazes.iter().enumerate() {
        let report = report(maze);
        assert!(maze.layout.overrides.is_empty() && report.verdict.is_winnable() == Some(true));
        assert!(
            burrow::analysis::Survey::new(&report.level).dead_ends.len() <= 3,
            "maze {index}"
        );
        assert!(
            mazes[..index]
                .iter()
                .all(|other| other.layout != maze.layout)
        );
    }
}

#[test]
fn districts_are_renamed_reordered_deleted_and_restored_as_files() {
    let folder = campaign_folder();
    let names = || {
        district_files(folder.path())
            .unwrap()
            .iter()
            .take(3)
            .map(|path| stem(path))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut workspace = Workspace::open(folder.path()).unwrap();
    workspace.rename("Coolant Rings").unwrap();
    workspace.reorder(1).unwrap();
    assert_eq!(
        (names(), workspace.index()),
        (
            "01-coolant-rings 02-coolant-rings 03-thermal-foundry".into(),
            1
        )
    );
    workspace.delete().unwrap();
    assert_eq!(
        names(),
        "01-coolant-rings 03-thermal-foundry 04-prism-transit"
    );
    workspace.undelete().unwrap();
    assert_eq!(
        (
            workspace.index(),
            workspace.current().history.position(),
            workspace.modified().count()
        ),
        (1, 1, 1)
    );
    assert!(workspace.save_all(true).is_empty());
    assert_eq!(
        Workspace::open(folder.path()).unwrap().documents()[1]
            .district()
            .layout,
        starter::campaign()[0].layout
    );
}

#[test]
fn a_deleted_district_and_its_unsaved_edits_outlast_the_editor() {
    let folder = campaign_folder();
    let mut workspace = Workspace::open(folder.path()).unwrap();
    workspace
        .current_mut()
        .history
        .edit("Notes", |district| district.notes = "Unsaved".into());
    workspace.delete().unwrap();
    let mut workspace = Workspace::open(folder.path()).unwrap();
    assert_eq!(workspace.documents().len(), 4);
    workspace.undelete().unwrap();
    assert_eq!(workspace.current().district().notes, "Unsaved");
    workspace.undelete().unwrap();
    assert!(folder.path().join("01-power-junction.ron").exists() && !workspace.can_undelete());
}

#[test]
fn a_tile_that_a_saved_file_uses_cannot_leave_the_project() {
    let folder = campaign_folder();
    let mut workspace = Workspace::open(folder.path()).unwrap();
    workspace
        .set_project(Project::read(TEAM_PROJECT).unwrap())
        .unwrap();
    let paint =
        |district: &mut District| _ = district.layout.overrides.insert(at(3, 3), Glyph('q'));
    workspace.current_mut().history.edit("Paint", paint);
    assert!(workspace.save_all(false).is_empty());
    workspace.current_mut().history.undo();
    assert!(workspace.set_project(Project::default()).is_err());

    assert!(
        workspace.save_all(false).is_empty() && workspace.set_project(Project::default()).is_ok()
    );
    workspace.current_mut().history.redo();
    assert!(workspace.save_all(false).len() == 1 && workspace.export(false).is_err());
}
