//! Editing rhythms, with no window.

use burrow::district::{
    Cells, District, Glyph, Hazard, Legend, Pos, Rhythm, RhythmField, Rulebook, Tenths, Tile,
    Timing, Transform,
};
use burrow::editor::{
    Canvas, EditCommand, Lane, Modifiers, Pace, Sides, Stamp, Tool, ToolCommand, Wave,
    WaveDirection, starter,
};
use burrow::format::ron;
use burrow::sim::Level;
use oorandom::Rand32;

use crate::desk::{ALT, Desk, PLAIN};
use crate::support::{at, cases, level, pick, report, rhythm, sketch, with_rhythms};

const RIGHT_BUTTON: Modifiers = Modifiers {
    secondary: true,
    ..PLAIN
};

/// The rhythms that are seen, as `x,y on off offset` in reading order.
fn seen(district: &District) -> Vec<String> {
    let line =
        |(pos, rhythm): (&Pos, &Rhythm)| format!("{},{} {}", pos.x(), pos.y(), rhythm.to_words());
    level(district).rhythms.iter().map(line).collect()
}

/// The offset that each vent and laser runs by, in tenths and in reading order.
fn offsets(district: &District) -> Vec<u16> {
    let level = level(district);
    Pos::all()
        .filter_map(|pos| level.pulse(pos))
        .map(|pulse| pulse.offset.steps())
        .collect()
}

/// Changes a district on a canvas, and returns the canvas's notes.
fn edit(district: &mut District, change: impl FnOnce(&mut Canvas, &Level)) -> String {
    let legend = Legend::default();
    let mut canvas = Canvas::new(&district.layout, &legend);
    change(&mut canvas, &level(district));
    let edit = canvas.finish("");
    district.layout = edit.layout;
    edit.notes.join(" ")
}

fn everything() -> Cells {
    Pos::all().collect()
}

fn waved(rows: &str, wave: Wave) -> District {
    let mut district = sketch(rows);
    edit(&mut district, |canvas, level| {
        canvas.make_wave(everything(), wave, level, Sides::Both)
    });
    district
}

/// The template, with a timed vent at (3, 3) and its twin.
fn desk_with_a_vent() -> Desk {
    let mut desk = Desk::new();
    desk.paste("h\n#rhythm 0 0 - - 1.8", (3, 3));
    assert_eq!(seen(desk.district()), ["3,3 - - 1.8", "17,3 - - 1.8"]);
    desk
}

#[test]
fn a_time_is_set_on_both_sides_or_on_one_as_a_tile_is() {
    let mut district = sketch("##h=#############=h##");
    let mut set = |x, field, tenths: Option<u16>, sides| {
        let time = tenths.map(Tenths::from_steps);
        edit(&mut district, |canvas, _| {
            canvas.set_time(Cells::of(at(x, 0)), field, time, sides)
        });
        (seen(&district).join("; "), district.layout.rhythms.len())
    };
    let expect = |seen: &str, entries| (seen.to_owned(), entries);
    use RhythmField::{Offset, On};
    assert_eq!(
        set(18, Offset, Some(5), Sides::Both),
        expect("2,0 - - 0.5; 18,0 - - 0.5", 1)
    );
    assert_eq!(
        set(2, On, Some(0), Sides::One),
        expect("2,0 0.1 - 0.5; 18,0 - - 0.5", 2)
    );
    // Twins that differ are edited apart, until they agree again.
    assert_eq!(
        set(18, Offset, None, Sides::Both),
        expect("2,0 0.1 - 0.5", 2)
    );
    assert_eq!(set(2, On, None, Sides::Both), expect("2,0 - - 0.5", 2));
    assert_eq!(set(2, Offset, None, Sides::Both), expect("", 0));
    assert_eq!(set(1, Offset, Some(5), Sides::Both), expect("", 0));
}

#[test]
fn returning_to_the_district_s_time_leaves_a_file_of_version_1() {
    let plain = sketch("##h=#############=h##");
    let mut district = with_rhythms(
        plain.clone(),
        &[(2, 0, "1.0 - 0.3"), (18, 0, "- - -"), (3, 0, "- - -")],
    );
    edit(&mut district, |canvas, _| {
        canvas.follow_district(Cells::rectangle(at(0, 0), at(5, 0)), Sides::Both)
    });
    assert_eq!(ron::write(&district), ron::write(&plain));
}

#[test]
fn a_wave_at_pip_s_pace_lets_him_through_one_way() {
    let mut district = sketch("PoChhhhhh.X");
    district.hazards.set(Timing::VentOn, 1.6).unwrap();
    district.hazards.set(Timing::VentOff, 0.4).unwrap();
    assert_eq!(report(&district).verdict.is_winnable(), Some(false));
    for (direction, expected, wins) in [
        (WaveDirection::Forward, [0, 18, 16, 14, 12, 10], true),
        (WaveDirection::Backward, [10, 12, 14, 16, 18, 0], false),
    ] {
        let mut district = district.clone();
        let wave = Wave {
            direction,
            ..Wave::default()
        };
        edit(&mut district, |canvas, level| {
            canvas.make_wave(everything(), wave, level, Sides::Both)
        });
        assert_eq!(offsets(&district), expected);
        assert_eq!(report(&district).verdict.is_winnable(), Some(wins));
    }
}

#[test]
fn a_wave_follows_the_floor_over_gaps_water_corners_and_pads() {
    let pip = Wave::default();
    assert_eq!(offsets(&waved("h..h~h", pip)), [0, 24, 18]);
    // The last vent is two tiles from the first, and eight steps.
    assert_eq!(offsets(&waved("h.h. ###h h.h.", pip)), [0, 26, 22, 14, 18]);
    assert_eq!(offsets(&waved("h1#####1h", pip)), [0, 26]);
    assert_eq!(offsets(&waved("h##h", pip)), [0, 24]);
    let slow = Wave {
        pace: Pace::PerTile(Tenths::from_steps(5)),
        ..pip
    };
    assert_eq!(offsets(&waved("hh~h", slow)), [0, 25, 15]);
    // A laser is on for half a second longer, and goes off in step.
    assert_eq!(offsets(&waved("h=h", pip)), [0, 3, 26]);
}

#[test]
fn a_wave_takes_the_selected_way_round_a_loop() {
    let mut district = sketch("h.h .#. ...");
    let long_way = Cells::rectangle(at(0, 0), at(2, 2)) - Cells::of(at(1, 0));
    edit(&mut district, |canvas, level| {
        canvas.make_wave(long_way, Wave::default(), level, Sides::One)
    });
    assert_eq!(offsets(&district), [0, 18]);
}

#[test]
fn a_wave_in_one_half_mirrors_and_one_across_the_centre_lands_literally() {
    let wave = |rows, last, sides| {
        let mut district = sketch(rows);
        let selection = Cells::rectangle(at(0, 0), at(last, 0));
        edit(&mut district, |canvas, level| {
            canvas.make_wave(selection, Wave::default(), level, sides)
        });
        offsets(&district)
    };
    assert_eq!(
        wave("#hhh#############hhh#", 5, Sides::Both),
        [0, 28, 26, 26, 28, 0]
    );
    assert_eq!(
        wave("#hhh#############hhh#", 5, Sides::One),
        [0, 28, 26, 0, 0, 0]
    );
    assert_eq!(
        wave("########hhhhh########", 11, Sides::Both),
        [0, 28, 26, 24, 0]
    );
}

#[test]
fn a_wave_gives_one_period_to_all_and_fits_a_long_one_into_the_offsets() {
    let wave = |canvas: &mut Canvas, level: &Level| {
        canvas.make_wave(everything(), Wave::default(), level, Sides::Both)
    };
    let mut district = with_rhythms(sketch("hhh"), &[(0, 0, "15 15 -")]);
    assert!(edit(&mut district, wave).contains("first one's period"));
    assert_eq!(
        seen(&district),
        [
            "0,0 15.0 15.0 0.4",
            "1,0 15.0 15.0 0.2",
            "2,0 15.0 15.0 0.0"
        ]
    );
    assert!(edit(&mut sketch("h.."), wave).contains("two or more"));
}

#[test]
fn alternating_lasers_are_never_on_together() {
    let mut district = sketch("==.== ###==");
    edit(&mut district, |canvas, level| {
        canvas.alternate(everything(), level, Sides::Both)
    });
    assert_eq!(offsets(&district), [0, 15, 0, 15, 15, 0]);
    let level = level(&district);
    assert!(
        (0..360).all(|time| level.is_deadly(at(0, 0), time) != level.is_deadly(at(1, 0), time))
    );
}

#[test]
fn a_timeline_has_one_lane_for_each_distinct_rhythm() {
    let rhythms = [
        (0, 0, "- - 0.5"),
        (2, 0, "1.0 2.0 0.5"),
        (3, 0, "1.0 2.0 0.5"),
        (5, 0, "- - 0.0"),
    ];
    let district = with_rhythms(sketch("hhh==h"), &rhythms);
    let lanes: Vec<_> = (Lane::all(&level(&district)).iter())
        .map(|lane| {
            let columns: Vec<i32> = lane.tiles.iter().map(Pos::x).collect();
            let times = RhythmField::ALL.map(|field| lane.pulse.get(field).steps());
            (lane.hazard, times, columns, lane.is_district_time)
        })
        .collect();
    assert_eq!(
        lanes,
        [
            (Hazard::Vent, [10, 20, 0], vec![1], true),
            (Hazard::Laser, [15, 15, 0], vec![4], true),
            (Hazard::Vent, [10, 20, 5], vec![0, 2], false),
            (Hazard::Laser, [10, 20, 5], vec![3], false),
            (Hazard::Vent, [10, 20, 0], vec![5], false),
        ]
    );
}

#[test]
fn the_picker_takes_a_rhythm_and_the_palette_s_brush_has_none() {
    let mut desk = desk_with_a_vent();
    desk.drag(RIGHT_BUTTON, &[(17, 3)]);
    assert_eq!(desk.tools().brush_rhythm(), rhythm("- - 1.8"));
    desk.drag(ALT, &[(3, 5)]);
    desk.paint('h', PLAIN, &[(3, 3)]);
    assert_eq!(seen(desk.district()), ["3,5 - - 1.8"]);
}

#[test]
fn painting_over_a_tile_drops_its_rhythm_and_undo_brings_it_back() {
    let mut desk = desk_with_a_vent();
    desk.paint('=', ALT, &[(3, 3)]);
    assert_eq!(seen(desk.district()), ["17,3 - - 1.8"]);
    desk.apply(EditCommand::RemoveOverride(at(3, 3)));
    assert_eq!(seen(desk.district()), ["3,3 - - 1.8", "17,3 - - 1.8"]);
    desk.apply(EditCommand::ReplaceTile {
        from: Glyph('h'),
        to: Glyph('='),
    });
    assert!(desk.district().layout.rhythms.is_empty());
    desk.apply(EditCommand::Undo);
    assert_eq!(seen(desk.district()), ["3,3 - - 1.8", "17,3 - - 1.8"]);
}

#[test]
fn restoring_the_mirror_restores_the_timing() {
    let mut desk = desk_with_a_vent();
    desk.paint('h', ALT, &[(17, 3)]);
    assert_eq!(seen(desk.district()), ["3,3 - - 1.8"]);
    desk.apply(EditCommand::RestoreMirror);
    assert_eq!(seen(desk.district()), ["3,3 - - 1.8", "17,3 - - 1.8"]);
}

#[test]
fn moves_flips_and_rotations_carry_rhythms_and_each_twin_s_own() {
    let mut desk = desk_with_a_vent();
    desk.apply(EditCommand::PasteText("h\n#rhythm 0 0 0.5 - -".into()));
    desk.drag(ALT, &[(17, 3)]);
    desk.using(Tool::Select, PLAIN, &[(3, 3), (5, 3)]);
    desk.drag(PLAIN, &[(4, 3), (4, 6)]);
    assert_eq!(seen(desk.district()), ["3,6 - - 1.8", "17,6 0.5 - -"]);
    desk.apply(ToolCommand::Transform(Transform::FlipAcross));
    assert_eq!(seen(desk.district()), ["5,6 - - 1.8", "15,6 0.5 - -"]);
    desk.apply(ToolCommand::Transform(Transform::Clockwise));
    assert_eq!(seen(desk.district()), ["4,7 - - 1.8", "16,7 0.5 - -"]);
}

#[test]
fn stamps_and_the_clipboard_carry_rhythms() {
    let mut desk = desk_with_a_vent();
    desk.drag(RIGHT_BUTTON, &[(3, 3), (4, 3)]);
    desk.drag(ALT, &[(4, 5)]);
    assert_eq!(seen(desk.district())[2..], ["3,5 - - 1.8"]);
    desk.using(Tool::Select, PLAIN, &[(2, 3), (4, 3)]);
    desk.apply(EditCommand::Cut);
    let text = desk.copied();
    assert_eq!(text, ".h.\n#rhythm 1 0 - - 1.8\n");

    let mut other = Desk::new();
    other.paste(&text, (5, 7));
    assert_eq!(seen(other.district()), ["5,7 - - 1.8", "15,7 - - 1.8"]);
    // Across the centre it lands literally, and a twin with no rhythm takes none.
    other.paste(&format!("h.h\n{}", "#rhythm 0 0 0.5 - -\r\n"), (10, 3));
    assert_eq!(seen(other.district())[..2], ["9,3 0.5 - -", "5,7 - - 1.8"]);
    for bad in [
        "#rhythm 0 0 - - 1",
        "#rhythm 1 0 0 - -",
        "#rhythm 1 0 - -",
        "#rhythm 1 0 - - 1\n#rhythm 1 0 - - 2",
    ] {
        assert_eq!(
            Stamp::from_text(&format!(".h.\n{bad}"), &Legend::default()),
            None,
            "{bad}"
        );
    }
}

#[test]
fn a_copy_of_the_whole_board_keeps_one_sided_timing_in_another_editor() {
    let mut desk = desk_with_a_vent();
    desk.paint('h', ALT, &[(17, 3)]);
    desk.apply(EditCommand::SelectAll);
    desk.apply(EditCommand::Copy);
    let mut other = Desk::new();
    other.apply(EditCommand::PasteText(desk.copied()));
    assert_eq!(seen(other.district()), ["3,3 - - 1.8"]);
}

#[test]
fn no_sequence_of_edits_strands_a_rhythm_or_retimes_a_tile_that_it_did_not_touch() {
    let legend = Rulebook::default().legend;
    let mut timed_steps = 0;
    for seed in 0..cases(30) {
        let mut rng = Rand32::new(seed);
        let mut district = starter::template();
        let mut saved = ron::write(&district);
        for _ in 0..40 {
            let mut place = || at(rng.rand_range(6..15) as i32, rng.rand_range(2..5) as i32);
            let [a, b, c] = [place(), place(), place()];
            let area = Cells::rectangle(a, b);
            let sides = pick(&mut rng, &[Sides::Both, Sides::One]);
            let glyph = Glyph(pick(&mut rng, &['h', 'h', '=', '.', '1']));
            let before = district.layout.cells(&legend);
            let (stamp, _) = Stamp::capture(&before, area).unwrap();
            let mut touched = area;
            let choice = rng.rand_range(0..9);
            if choice < 2 {
                touched |= stamp.places(c).flatten().collect();
            }
            edit(&mut district, |canvas, level| match choice {
                0 => canvas.stamp(&stamp, c, sides),
                1 => canvas.shift(area, &stamp, c, sides),
                2 => canvas.make_wave(area, Wave::default(), level, sides),
                3 => canvas.alternate(area, level, sides),
                4 => canvas.set_rhythm(area, rhythm("0.3 - -"), sides),
                5 => canvas.restore_mirror(area),
                6 => canvas.replace(area, Tile::Vent.glyph(), Tile::Laser.glyph()),
                _ => canvas.fill(area, glyph, a, sides),
            });
            let after = district.layout.cells(&legend);
            for pos in Pos::all().filter(|&pos| !touched.contains(pos)) {
                let is_mirrored =
                    touched.contains(pos.twin()) && (sides == Sides::Both || choice == 5);
                assert!(
                    is_mirrored || before[pos].rhythm == after[pos].rhythm,
                    "seed {seed}, {pos}"
                );
            }
            // This reads the file back, which refuses a rhythm on any other tile.
            saved = ron::update(&saved, &district, "", &legend).unwrap();
            timed_steps += u64::from(!district.layout.rhythms.is_empty());
        }
    }
    assert!(timed_steps > cases(30) * 20, "{timed_steps}");
}
