//! Rhythms in every form of file.

use burrow::analysis::{Code, Conditions, check_maze, compare};
use burrow::district::{Cells, District, Glyph, Legend, Rhythm, Rulebook};
use burrow::format::{Diagnostic, Dialect, Language, Project, game, ron, text, tmx};
use burrow::sim::Fingerprint;

use crate::support::{at, level, rhythm, sketch, with_rhythms};

/// A vent and a laser on each side, and a vent whose twin is a laser.
fn plain() -> District {
    sketch("PCXh=h#########==h...")
}

fn timed() -> District {
    with_rhythms(
        plain(),
        &[
            (3, 0, "- - 1.8"),
            (4, 0, "0.5 1.0 -"),
            (5, 0, "- - 0.1"),
            (16, 0, "- - -"),
        ],
    )
}

fn read_ron(source: &str) -> Result<District, Diagnostic> {
    ron::read(source, "", &Legend::default())
}

fn update(source: &str, district: &District) -> String {
    ron::update(source, district, "", &Legend::default()).unwrap()
}

#[test]
fn a_right_hand_tile_takes_the_rhythm_of_a_twin_of_its_kind_unless_it_has_an_entry() {
    let level = level(&timed());
    let times = |x| {
        let pulse = level.pulse(at(x, 0)).unwrap();
        [pulse.on, pulse.off, pulse.offset].map(|time| time.steps())
    };
    assert_eq!([times(3), times(17)], [[10, 20, 18]; 2]);
    assert_eq!([times(4), times(16)], [[5, 10, 0], [15, 15, 0]]);
    assert_eq!([times(5), times(15)], [[10, 20, 1], [15, 15, 0]]);
    let deadly = (0..180).filter(|&time| level.is_deadly(at(17, 0), time));
    assert!(deadly.eq(72..132));

    let right_only = with_rhythms(plain(), &[(17, 0, "- - 1.8")]);
    assert_eq!(
        right_only.layout.rhythm(at(3, 0), &Legend::default()),
        Rhythm::NONE
    );
}

#[test]
fn each_form_spells_rhythms_as_documented() {
    let district = timed();
    let legend = Legend::default();
    let file = ron::write(&district);
    assert!(file.contains("version: 2,"));
    assert!(file.contains("(x: 4, y: 0, on: 0.5, off: 1.0),") && file.contains("(x: 16, y: 0),"));
    assert!(text::write_native(&district, &legend).contains("\n#rhythm 3 0 - - 1.8\n"));
    assert!(
        tmx::write(&district, &legend, "")
            .unwrap()
            .contains("\"3 0 - - 1.8, 4 0 0.5 1.0 -, ")
    );

    let project =
        Project::read(r#"(export: (fields: {"rhythms": "beats", "offset": "lead"}))"#).unwrap();
    let json = game::write_one(&district, Language::Json, &project).unwrap();
    let value: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(value["version"], 2);
    assert_eq!(
        value["beats"][0],
        serde_json::json!({"x": 3, "y": 0, "lead": 1.8})
    );
    assert_eq!(game::read(&json, "", &project).unwrap(), [district]);
}

#[test]
fn a_bad_entry_is_refused_with_its_place() {
    let legend = Legend::default();
    let good = with_rhythms(plain(), &[(3, 0, "- - 1.8")]);
    for (fields, words, cause) in [
        ("x: 2, y: 0, on: 1", "2 0 1 - -", "(2, 0) is 'X' (Portal)"),
        ("x: 3, y: 0", "3 0 - - -", "two rhythms on (3, 0)"),
        ("x: 21, y: 0", "21 0 - - -", "off the grid"),
        (
            "x: 4, y: 0, on: 0",
            "4 0 0 - -",
            "rhythm on: 0 is outside the range 0.1 to 20",
        ),
        (
            "x: 4, y: 0, offset: -1",
            "4 0 - - -1",
            "rhythm offset: -1 is outside",
        ),
        (
            "x: 4, y: 0, off: 0.25",
            "4 0 - 0.25 -",
            "not a multiple of 0.1",
        ),
    ] {
        let as_ron = ron::write(&good).replace("1.8),", &format!("1.8),\n({fields}),"));
        let as_text = format!(
            "#rhythm 3 0 - - 1.8\n#rhythm {words}\n{}",
            text::write_native(&plain(), &legend)
        );
        let as_map = tmx::write(&good, &legend, "")
            .unwrap()
            .replace("- - 1.8", &format!("- - 1.8, {words}"));
        for (source, culprit, read) in [
            (&as_ron, fields, read_ron(&as_ron)),
            (
                &as_text,
                words,
                text::read(&as_text, "", Dialect::native(&legend)),
            ),
            (&as_map, words, crate::formats::read_tmx(&as_map)),
        ] {
            let diagnostic = read.unwrap_err();
            assert!(diagnostic.cause.contains(cause), "{diagnostic}");
            let line = source
                .lines()
                .nth(diagnostic.span.unwrap().line - 1)
                .unwrap();
            assert!(line.contains(culprit), "{line}");
        }
    }
}

#[test]
fn saving_keeps_the_comments_on_rhythms_and_the_version_follows_their_use() {
    let first = format!("// Mine.\n{}", ron::write(&plain()));
    let mut district = timed();
    let second = update(&first, &district);
    assert_eq!(second, format!("// Mine.\n{}", ron::write(&district)));
    assert_eq!(update(&second, &plain()), first);

    let commented = second.replace("1.8),", "1.8), // The first of the wave.");
    district.layout.rhythms.insert(at(3, 0), rhythm("0.7 - -"));
    assert_eq!(
        update(&commented, &district),
        commented.replace("offset: 1.8", "on: 0.7")
    );

    // The first release refuses the field even when it is empty.
    for opening in ["rhythms: [", "rhythms /* a */ : /* b */ ["] {
        let emptied = update(&commented.replace("rhythms: [", opening), &plain());
        assert!(emptied.contains("version: 1,") && emptied.contains("// The first of the wave."));
        assert!(!emptied.contains("rhythms"), "{emptied}");
    }
    let mislabelled = second.replace("version: 2", "version: 1");
    assert!(update(&mislabelled, &district).contains("version: 2,"));
}

#[test]
fn a_fingerprint_changes_only_with_a_rhythm_that_changes_play() {
    let print =
        |rhythms: &[(i32, i32, &str)]| Fingerprint::of(&level(&with_rhythms(plain(), rhythms)));
    assert_eq!(print(&[]), print(&[(3, 0, "1.0 - 0.0")]));
    let different = [
        print(&[]),
        print(&[(3, 0, "- - 0.1")]),
        print(&[(3, 0, "- - 0.2")]),
        print(&[(17, 0, "- - 0.1")]),
        print(&[(3, 0, "- - 0.1"), (17, 0, "- - -")]),
    ];
    for (index, print) in different.iter().enumerate() {
        assert!(!different[..index].contains(print), "{index}");
    }
    assert!(!level(&plain()).same_as(&level(&timed())));
}

#[test]
fn global_timing_refuses_rhythms() {
    let project = Project::read("(export: (global_timing: true))").unwrap();
    let conditions = Conditions {
        global_timing: true,
        ..Conditions::default()
    };
    for (district, is_refused) in [(plain(), false), (timed(), true)] {
        assert_eq!(
            game::write_one(&district, Language::Json, &project).is_err(),
            is_refused
        );
        let report = check_maze(&district, &Rulebook::default(), conditions);
        assert_eq!(report.has(Code::OwnHazardTiming), is_refused);
    }
}

#[test]
fn an_older_project_may_call_another_field_rhythms_until_it_has_some() {
    let project = Project::read(r#"(export: (fields: {"objects": "rhythms"}))"#).unwrap();
    let json = game::write_one(&plain(), Language::Json, &project).unwrap();
    assert_eq!(game::read(&json, "", &project).unwrap(), [plain()]);
    let refusal = game::write_one(&timed(), Language::Json, &project).unwrap_err();
    assert!(
        refusal.cause.contains("both be named `rhythms`"),
        "{refusal}"
    );
}

#[test]
fn a_rhythm_on_a_team_s_tile_is_not_saved_once_that_tile_stops_being_a_vent() {
    let legend = |rule| {
        let source = format!(
            "(tiles: [(glyph: 'f', name: \"Flame\", colour: \"#ff5500\", acts_like: '{rule}')])"
        );
        Project::read(&source).unwrap().book.legend
    };
    let mut district = plain();
    district
        .layout
        .set_under(at(3, 0), Glyph('f'), &legend('h'));
    district
        .layout
        .add_rhythm(at(3, 0), rhythm("- - 1.8"), &legend('h'))
        .unwrap();
    assert_eq!(
        district.layout.rhythm(at(17, 0), &legend('h')),
        rhythm("- - 1.8")
    );
    let refusal = ron::rewrite(None, &district, "", &legend('~')).unwrap_err();
    assert!(refusal.cause.contains("(3, 0) has a rhythm"), "{refusal}");
}

#[test]
fn a_comparison_lists_changed_timing() {
    let old = with_rhythms(plain(), &[(3, 0, "- - 1.8")]);
    let new = with_rhythms(plain(), &[(3, 0, "0.5 - 1.6"), (17, 0, "- - -")]);
    let changes: Vec<String> = compare::changed_settings(&old, &new)
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(
        changes,
        [
            "rhythm (3, 0): offset 1.8 -> on 0.5, offset 1.6",
            "rhythm (17, 0): not set -> the district's time"
        ]
    );
    let legend = Legend::default();
    assert_eq!(
        compare::retimed_tiles((&old, &legend), (&new, &legend)),
        Cells::from_iter([at(3, 0), at(17, 0)])
    );
}
