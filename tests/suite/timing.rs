//! Timing hazards through the editor's commands.

use burrow::district::{Cells, District, Glyph, Pos, Pulse, RhythmField, Tenths, Timing};
use burrow::editor::{
    Crossing, EditCommand, FileCommand, Grip, HazardClock, Lane, Modifiers, Pace, Retiming,
    RhythmCommand, SessionCommand, Tool, ToolCommand, WaveDirection,
};
use burrow::sim::{BEAT, Cycle, SECOND};

use crate::desk::{ALT, Desk, PLAIN, on_disk};
use crate::support::{at, campaign_folder, level, rhythm};

const SHIFT: Modifiers = Modifiers {
    shift: true,
    ..PLAIN
};
const CTRL: Modifiers = Modifiers {
    ctrl: true,
    ..PLAIN
};
const WAVE: RhythmCommand = RhythmCommand::Retime(Retiming::Wave(WaveDirection::Forward));

/// The offsets of a row's vents and lasers, in tenths.
pub fn offsets(district: &District, y: i32) -> Vec<u16> {
    let level = level(district);
    let pulses = (0..21).filter_map(|x| level.pulse(at(x, y)));
    pulses.map(|pulse| pulse.offset.steps()).collect()
}

fn offset(tenths: u16) -> Retiming {
    Retiming::Time(RhythmField::Offset, Some(Tenths::from_steps(tenths)))
}

fn lanes(desk: &Desk) -> Vec<Lane> {
    Lane::all(desk.current().analyses.level())
}

/// The template with vents from (3, 3) to (5, 3), which are selected, and their twins.
fn three_vents() -> Desk {
    let mut desk = Desk::new();
    desk.paint('h', PLAIN, &[(3, 3), (5, 3)]);
    desk.using(Tool::Select, PLAIN, &[(3, 3), (5, 3)]);
    desk
}

#[test]
fn a_click_with_the_same_brush_selects_and_a_stroke_paints_without_retiming() {
    let mut desk = three_vents();
    desk.apply(WAVE);
    let waved = offsets(desk.district(), 3);
    assert_eq!(waved, [0, 28, 26, 26, 28, 0]);
    let steps = desk.steps();
    desk.paint('h', PLAIN, &[(4, 3)]);
    assert_eq!(desk.selected_hazards(), Cells::of(at(4, 3)));
    desk.drag(SHIFT, &[(5, 3)]);
    desk.drag(SHIFT, &[(3, 3)]);
    desk.drag(CTRL, &[(4, 3)]);
    assert_eq!(
        desk.selected_hazards(),
        Cells::from_iter([at(3, 3), at(5, 3)])
    );
    assert_eq!(desk.steps(), steps);

    desk.drag(PLAIN, &[(4, 3), (6, 3)]);
    assert_eq!(offsets(desk.district(), 3), [0, 28, 26, 0, 0, 26, 28, 0]);
    assert!(desk.current().selection.is_empty());
    desk.paint('=', PLAIN, &[(4, 3)]);
    assert_eq!(offsets(desk.district(), 3)[..3], [0, 0, 26]);
}

#[test]
fn a_picked_rhythm_is_painted_onto_a_vent_by_a_click() {
    let mut desk = three_vents();
    desk.apply(WAVE);
    desk.using(Tool::Picker, PLAIN, &[(4, 3)]);
    desk.drag(PLAIN, &[(3, 3)]);
    assert_eq!(offsets(desk.district(), 3)[..3], [28, 28, 26]);
}

#[test]
fn a_drag_of_a_field_is_one_step_and_does_not_pick_up_a_twin_that_it_passes() {
    let mut desk = three_vents();
    desk.drag(PLAIN, &[(17, 3)]);
    desk.apply(RhythmCommand::RetimeOneSide(offset(2)));
    desk.drag(PLAIN, &[(3, 3)]);
    let steps = desk.steps();
    for tenths in 1..=4 {
        desk.apply(RhythmCommand::Retime(offset(tenths)));
    }
    assert_eq!(offsets(desk.district(), 3), [4, 0, 0, 0, 0, 2]);
    assert_eq!(desk.steps(), steps + 1);
    desk.apply(EditCommand::Undo);
    assert_eq!(offsets(desk.district(), 3), [0, 0, 0, 0, 0, 2]);
    assert_eq!(desk.selected_hazards(), Cells::of(at(3, 3)));
}

#[test]
fn one_side_alternating_and_returning_to_the_district_are_a_step_each() {
    let mut desk = three_vents();
    let before = desk.district().clone();
    let steps = desk.steps();
    desk.apply(ToolCommand::OneSide);
    desk.apply(RhythmCommand::Retime(Retiming::Alternate));
    assert_eq!(offsets(desk.district(), 3), [0, 15, 0, 0, 0, 0]);
    desk.apply(RhythmCommand::Retime(Retiming::FollowDistrict));
    assert_eq!((desk.district(), desk.steps()), (&before, steps + 2));
    desk.apply(EditCommand::Deselect);
    desk.apply(WAVE);
    assert_eq!(desk.news(), "Select some vents or lasers first.");
}

#[test]
fn a_fresh_wave_follows_the_pace_and_an_older_one_does_not() {
    let pace = |tenths| RhythmCommand::SetPace(Pace::PerTile(Tenths::from_steps(tenths)));
    let mut desk = three_vents();
    desk.apply(RhythmCommand::Retime(Retiming::Wave(
        WaveDirection::Backward,
    )));
    let steps = desk.steps();
    desk.apply(pace(4));
    desk.apply(pace(5));
    assert_eq!(offsets(desk.district(), 3)[..3], [20, 25, 0]);
    assert_eq!(desk.steps(), steps + 1);
    desk.set_timer(50);
    desk.apply(pace(9));
    assert_eq!(offsets(desk.district(), 3)[..3], [20, 25, 0]);
}

#[test]
fn a_dragged_span_moves_just_the_end_that_is_held() {
    let mut desk = three_vents();
    desk.apply(WAVE);
    let is_on =
        |pulse, beat: i32| !Cycle::between_pulses(pulse).is_open(beat.rem_euclid(30) as u64 * BEAT);
    let ends = |pulse: Pulse| {
        let start = (0..30).find(|&beat| is_on(pulse, beat) && !is_on(pulse, beat - 1));
        let end = (0..30).find(|&beat| !is_on(pulse, beat) && is_on(pulse, beat - 1));
        [start.unwrap(), end.unwrap()]
    };
    for lane in lanes(&desk) {
        let [start, end] = ends(lane.pulse);
        for by in -40..40 {
            for (grip, expected) in [
                (Grip::Whole, [start + by, end + by]),
                (Grip::Start, [start + by.clamp(-19, 9), end]),
                (Grip::End, [start, end + by.clamp(-9, 19)]),
            ] {
                let expected = expected.map(|beat| beat.rem_euclid(30));
                assert_eq!(ends(lane.dragged(grip, by)), expected, "{grip:?} {by}");
            }
        }
    }
}

#[test]
fn a_lane_is_dragged_through_another_in_one_step_and_the_district_s_sets_its_settings() {
    let mut desk = three_vents();
    let lane = lanes(&desk)[0];
    desk.apply(RhythmCommand::SetLane(lane, lane.dragged(Grip::End, 3)));
    assert_eq!(
        desk.district().hazards.own(Timing::VentOn),
        Some(Tenths::from_steps(13))
    );
    assert_eq!(desk.district().hazards.own(Timing::VentOffset), None);
    assert!(desk.district().layout.rhythms.is_empty());

    desk.apply(WAVE);
    let steps = desk.steps();
    let lane = lanes(&desk)[1];
    for by in 1..=5 {
        desk.apply(RhythmCommand::SetLane(lane, lane.dragged(Grip::Whole, by)));
    }
    assert_eq!(offsets(desk.district(), 3), [0, 23, 26, 26, 23, 0]);
    assert_eq!(desk.district().layout.rhythms[&at(4, 3)], rhythm("- - 2.3"));
    assert_eq!(desk.steps(), steps + 1);
    desk.apply(RhythmCommand::SetLane(lane, lane.pulse));
    assert_eq!(desk.steps(), steps);
}

#[test]
fn pip_s_crossing_goes_with_the_wave_and_is_never_on_a_live_vent() {
    let mut desk = Desk::new();
    desk.paste("######\n~hhh..\n######", (5, 4));
    desk.using(Tool::Select, PLAIN, &[(2, 4), (7, 4)]);
    for direction in [WaveDirection::Forward, WaveDirection::Backward] {
        desk.apply(RhythmCommand::Retime(Retiming::Wave(direction)));
        let analyses = &desk.current().analyses;
        let mut vents: Vec<Pos> = desk.selected_hazards().iter().collect();
        let run = analyses.hazard_run(vents[0]).unwrap();
        let crossing = Crossing::of(&run, analyses.level()).unwrap();
        if direction == WaveDirection::Backward {
            vents.reverse();
        }
        assert!(crossing.stays.iter().map(|stay| stay.pos).eq(vents));
        let repeats = crossing.repeats(60 * SECOND..66 * SECOND);
        assert!(repeats.len() >= 2);
        for stay in &crossing.stays {
            assert_eq!(
                stay.ticks.clone().count() as u64,
                2 * analyses.level().half_step(stay.pos)
            );
            for (time, delay) in stay.ticks.clone().zip(repeats.iter().cycle()) {
                assert!(!analyses.level().is_deadly(stay.pos, time + delay));
                assert!(!analyses.level().is_deadly(stay.pos, time + crossing.gap));
            }
        }
    }
}

#[test]
fn the_hazards_run_on_from_the_moment_that_is_shown() {
    let mut desk = three_vents();
    desk.apply(RhythmCommand::ShowTime(Some(SECOND)));
    desk.apply(RhythmCommand::Advance(5.0));
    desk.apply(RhythmCommand::RunHazards);
    desk.apply(RhythmCommand::Advance(0.5));
    assert_eq!(desk.hazard_clock().time(), Some(90));
    desk.apply(RhythmCommand::RunHazards);
    assert_eq!(desk.hazard_clock(), HazardClock::Off);
}

#[test]
fn timing_is_in_the_text_is_recovered_and_is_named_by_an_export() {
    let folder = campaign_folder();
    let data = tempfile::tempdir().unwrap();
    let path = folder.path().join("01-power-junction.ron");
    let mut desk = Desk::start(&path, Some(data.path()));
    desk.apply(ToolCommand::TakeBrush(Glyph('h')));
    desk.drag(ALT, &[(1, 3)]);
    desk.drag(PLAIN, &[(1, 3)]);
    desk.apply(RhythmCommand::Retime(offset(7)));
    let text = desk.current().text(desk.workspace().legend());
    assert!(text.contains("#rhythm 1 3 - - 0.7"), "{text}");
    drop(desk);

    let mut desk = Desk::start(&path, Some(data.path()));
    desk.apply(SessionCommand::Recover);
    desk.apply(FileCommand::Save);
    assert_eq!(offsets(&on_disk(&path), 3), [7]);
    desk.apply(FileCommand::Export);
    desk.settle();
    assert!(
        desk.news()
            .contains("must read the hazard timing of 01-power-junction"),
        "{} {}",
        desk.news(),
        desk.errors()
    );
}
