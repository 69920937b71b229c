//! The tools, through commands and with no window.

use burrow::analysis::Severity;
use burrow::district::{Cells, District, Glyph, Legend, Tile, Transform};
use burrow::editor::{EditCommand, Modifiers, ProjectCommand, Tool, ToolCommand, starter};
use oorandom::Rand32;

use crate::desk::{ALT, Desk, PLAIN};
use crate::support::{at, cases, glyph_at, pick, report};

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
    assert!(desk.row(9) == "#.......##P##.......#" && desk.news().contains("Kept the Spawn"));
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
        (desk.tools().first_pad(), desk.steps()),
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
        (water.contains(at(8, 7)), water.len(), desk.steps()),
        (true, 13, 1)
    );
    desk.drag(
        Modifiers {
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
    assert!(desk.row(3) == "#.h>.............<h.#" && desk.news().contains("Skipped the Spawn"));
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
        Modifiers {
            shift: true,
            ..PLAIN
        },
        &[(18, 3)],
    );
    assert_eq!(desk.current().selection.len(), 6);
    desk.using(
        Tool::Select,
        Modifiers {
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
    desk.apply(ToolCommand::Transform(Transform::Clockwise));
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
        desk.apply(ToolCommand::Transform(Transform::Clockwise));
        assert_eq!(desk.current().selection.len(), 12);
    }
    assert_eq!((desk.district(), desk.steps()), (&start, 5));
}

#[test]
fn the_right_button_picks_a_tile_or_captures_a_stamp() {
    let (mut desk, right) = (
        Desk::new(),
        Modifiers {
            secondary: true,
            ..PLAIN
        },
    );
    desk.drag(right, &[(9, 12)]);
    assert_eq!(desk.tools().brush(), Glyph('o'));
    desk.drag(right, &[(7, 12), (9, 12)]);
    desk.drag(PLAIN, &[(3, 3)]);
    assert!(desk.row(3) == "#..oo...........oo..#" && desk.tools().has_stamp());
}

#[test]
fn replacing_and_restoring_the_mirror_touch_only_what_they_name() {
    let mut desk = Desk::new();
    desk.paint('h', ALT, &[(9, 12)]);
    desk.apply(EditCommand::ReplaceTile {
        from: Glyph('o'),
        to: Glyph('$'),
    });
    assert_eq!(
        (desk.row(12), desk.overrides()),
        ("#.......$h$$$.......#".into(), 1)
    );
    desk.apply(EditCommand::RestoreMirror);
    assert_eq!(desk.row(12), "#.......$$$$$.......#");
}

#[test]
fn replacing_never_makes_many_of_a_tile_that_stands_once_or_twice() {
    for to in "PCX1".chars() {
        let mut desk = Desk::new();
        desk.apply(EditCommand::ReplaceTile {
            from: Glyph('o'),
            to: Glyph(to),
        });
        assert_eq!(desk.steps(), 0, "{to}");
        assert!(desk.errors().contains("Nothing was replaced"));
    }
}

#[test]
fn a_selected_spawn_is_neither_dragged_nor_flipped_onto_the_core() {
    let mut desk = Desk::new();
    desk.using(Tool::Select, PLAIN, &[(9, 9), (11, 9)]);
    desk.drag(PLAIN, &[(10, 9), (10, 19)]);
    assert_eq!(**desk.district(), starter::template());
    assert!(desk.news().contains("Nothing was moved"));

    // Turned about its middle, this row would lay the spawn on the portal.
    desk.paint('P', PLAIN, &[(8, 3)]);
    desk.using(Tool::Select, PLAIN, &[(8, 3), (12, 3)]);
    desk.apply(ToolCommand::Transform(Transform::Clockwise));
    assert_eq!((desk.glyph(8, 3), desk.glyph(10, 1)), ('P', 'X'));
}

#[test]
fn cut_copy_and_clear_act_on_the_selection_and_paste_puts_it_down() {
    let mut desk = Desk::new();
    desk.paint('h', PLAIN, &[(2, 3), (3, 3)]);
    desk.using(Tool::Select, PLAIN, &[(2, 3), (4, 3)]);
    desk.apply(EditCommand::Copy);
    assert_eq!((desk.copied().as_str(), desk.glyph(2, 3)), ("hh.\n", 'h'));
    desk.apply(EditCommand::Cut);
    let cut = desk.copied();
    assert_eq!(desk.row(3), "#...................#");
    desk.paste(&cut, (3, 5));
    assert_eq!(desk.row(5), "#.hh.............hh.#");
    desk.using(Tool::Select, PLAIN, &[(3, 5)]);
    desk.apply(EditCommand::Deselect);
    assert!(!desk.is_enabled(&EditCommand::Clear.into()));
    desk.using(Tool::Select, PLAIN, &[(3, 5)]);
    desk.apply(EditCommand::Clear);
    assert_eq!(desk.row(5), "#.h...............h.#");
}

#[test]
fn each_district_keeps_its_own_selection() {
    let mut desk = Desk::new();
    desk.using(Tool::Select, PLAIN, &[(2, 3), (4, 3)]);
    desk.apply(ProjectCommand::PreviousDistrict);
    assert!(desk.current().selection.is_empty());
    desk.apply(ProjectCommand::NextDistrict);
    assert_eq!(desk.current().selection.len(), 3);
}

#[test]
fn any_gestures_undo_to_the_start_and_redo_to_the_end() {
    use Tool::*;
    let glyphs: Vec<Glyph> = Legend::default().brushes().collect();
    for seed in 0..cases(60) {
        let (mut desk, rng) = (Desk::new(), &mut Rand32::new(seed));
        for _ in 0..40 {
            match rng.rand_range(0..8) {
                0..3 => desk.apply(ToolCommand::TakeBrush(pick(rng, &glyphs))),
                3..6 => desk.apply(ToolCommand::Take(pick(
                    rng,
                    &[
                        Brush, Eraser, Fill, Line, Outline, Block, Picker, Select, Wand, SameTile,
                    ],
                ))),
                6 if desk.steps() > 0 => desk.apply(EditCommand::Undo),
                _ => {
                    let transform = pick(
                        rng,
                        &[
                            Transform::FlipAcross,
                            Transform::FlipDown,
                            Transform::Clockwise,
                        ],
                    );
                    desk.apply(ToolCommand::Transform(transform));
                }
            }
            let [shift, ctrl, alt, secondary] = [(); 4].map(|()| rng.rand_range(0..6) == 0);
            let path: Vec<_> = (0..rng.rand_range(1..4))
                .map(|_| (rng.rand_range(0..21) as i32, rng.rand_range(0..21) as i32))
                .collect();
            desk.drag(
                Modifiers {
                    shift,
                    ctrl,
                    alt,
                    secondary,
                },
                &path,
            );
            let tiles = desk.district().layout.tiles(&Legend::default());
            assert!(
                Tile::SINGLETONS
                    .iter()
                    .all(|&it| tiles.find(|tile| tile == it).len() <= 1),
                "seed {seed}"
            );
        }
        desk.apply(ToolCommand::Take(Eraser));
        let last = District::clone(desk.district());
        let steps = desk.steps();
        for _ in 0..steps {
            desk.apply(EditCommand::Undo);
        }
        assert_eq!(**desk.district(), starter::template(), "seed {seed}");
        for _ in 0..steps {
            desk.apply(EditCommand::Redo);
        }
        assert_eq!(**desk.district(), last, "seed {seed}");
    }
}
