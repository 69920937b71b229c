//! Taking hold of what stands on the board, and erasing with the brush in hand.

use std::sync::Arc;

use burrow::district::{Glyph, Pos};
use burrow::editor::{EditCommand, EnemyBrief, Modifiers, Tool, ToolCommand};
use burrow::sim::SECOND;
use oorandom::Rand32;

use crate::desk::{ALT, Desk, PLAIN};
use crate::support::{at, level, sketch};

const CTRL: Modifiers = Modifiers {
    ctrl: true,
    ..PLAIN
};

fn places(desk: &Desk, glyph: char) -> Vec<(i32, i32)> {
    let all = Pos::all().map(|pos| (pos.x(), pos.y()));
    all.filter(|&(x, y)| desk.glyph(x, y) == glyph).collect()
}

#[test]
fn a_dragged_enemy_takes_its_twin_along_unless_one_side_is_asked_for() {
    let mut desk = Desk::new();
    desk.paint('W', PLAIN, &[(3, 3)]);
    desk.drag(PLAIN, &[(3, 3), (3, 12)]);
    assert_eq!(
        (places(&desk, 'W'), desk.overrides(), desk.steps()),
        (vec![(3, 12), (17, 12)], 0, 2)
    );
    desk.paint('#', ALT, &[(17, 12), (15, 12)]);
    assert_eq!(places(&desk, 'W'), [(3, 12), (15, 12)]);
    assert_eq!(desk.glyph(16, 12), '.');
}

#[test]
fn a_dragged_key_uncovers_its_floor_and_a_pad_keeps_its_partner() {
    let mut desk = Desk::new();
    desk.paint('o', PLAIN, &[(2, 2)]);
    desk.paint('k', PLAIN, &[(2, 2)]);
    desk.paint('1', PLAIN, &[(4, 6)]);
    desk.paint('#', PLAIN, &[(2, 2), (6, 2)]);
    assert_eq!((places(&desk, 'k'), desk.glyph(2, 2)), (vec![(6, 2)], 'o'));
    desk.drag(PLAIN, &[(4, 6), (10, 6)]);
    assert_eq!(places(&desk, '1'), [(10, 6), (16, 6)]);
    // It stops short of another piece.
    desk.drag(PLAIN, &[(10, 6), (16, 6)]);
    assert_eq!(places(&desk, '1'), [(15, 6), (16, 6)]);
}

#[test]
fn no_drag_of_a_piece_makes_or_loses_one() {
    const PIECES: [char; 7] = ['W', 'D', 'k', '1', 'P', 'C', 'X'];
    let mut desk = Desk::new();
    for (glyph, y) in [('W', 3), ('D', 4), ('k', 5), ('1', 6)] {
        desk.paint(glyph, PLAIN, &[(8, y)]);
    }
    desk.apply(ToolCommand::TakeBrush(Glyph('#')));
    let census = |desk: &Desk| PIECES.map(|glyph| places(desk, glyph).len());
    let before = census(&desk);
    let mut rng = Rand32::new(7);
    let mut below = |limit: usize| rng.rand_range(0..limit as u32) as usize;
    for _ in 0..400 {
        let all = places(&desk, PIECES[below(PIECES.len())]);
        let from = all[below(all.len())];
        let to = (7 + below(7) as i32, 3 + below(4) as i32);
        if from != to {
            desk.drag([PLAIN, PLAIN, ALT][below(3)], &[from, to]);
            assert_eq!(census(&desk), before, "{from:?} to {to:?}");
        }
    }
    assert!(desk.steps() > 200);
}

#[test]
fn ctrl_erases_with_any_painting_tool_and_keeps_the_brush() {
    let mut desk = Desk::new();
    let blank = desk.row(3);
    desk.paint('h', PLAIN, &[(2, 3), (6, 3)]);
    desk.paint('W', PLAIN, &[(1, 3)]);
    let painted = desk.row(3);
    for (glyph, tool) in [('h', Tool::Brush), ('1', Tool::Brush), ('~', Tool::Line)] {
        desk.apply(ToolCommand::TakeBrush(Glyph(glyph)));
        desk.using(tool, CTRL, &[(1, 3), (6, 3)]);
        assert_eq!(
            (desk.row(3), desk.tools().active_brush()),
            (blank.clone(), Some(Glyph(glyph)))
        );
        desk.apply(EditCommand::Undo);
        assert_eq!(desk.row(3), painted);
    }
    desk.using(Tool::Eraser, PLAIN, &[(1, 3), (6, 3)]);
    assert_eq!(desk.row(3), blank);
}

#[test]
fn an_enemy_s_brief_gives_its_range_partner_and_waking() {
    let level: Arc<_> = level(&sketch("W..............DDDPCX"));
    let brief = |x| EnemyBrief::at(&level, at(x, 0));
    let warden = brief(0).unwrap();
    assert_eq!(
        (warden.patrol.len(), warden.range.len(), warden.wakes),
        (7, 12, 2 * SECOND)
    );
    assert_eq!(
        [15, 16, 17].map(|x| brief(x).unwrap().partner),
        [Some(at(16, 0)), Some(at(15, 0)), None]
    );
    assert_eq!(
        (brief(16).unwrap().wakes, brief(16).unwrap().range.len()),
        (5 * SECOND, 21)
    );
    assert_eq!(brief(1), None);
}
