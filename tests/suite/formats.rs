mod grids;
#[cfg(feature = "gui")]
mod import_window;
mod imports;
mod tiled;

use std::fs;
use std::io::Write;
use std::path::Path;

use base64::Engine;
use burrow::blocks::Playfield;
use burrow::district::{
    Cells, District, Glyph, Layout, Legend, Object, Palette, Pos, Rgb, Rhythm, RhythmField, Rules,
    Speed, Tempo, Tenths, Tile, Timer, Timing, Transform,
};
use burrow::editor::{conditions, starter};
use burrow::format::disk::{self, TextFile};
use burrow::format::{
    self, Contents, Diagnostic, Dialect, GlyphMap, Language, Project, game, replay, ron, text, tmx,
};
use burrow::sim::{Replay, Setup};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{at, cases, glyph_at, level, sketch};

const AWKWARD: &str = "\"q\" \\n 'x' </script> ${x} <!-- // Ωμέγα 迷宮\n\ttwo ``` ";

fn vault() -> District {
    let [.., mut vault] = starter::campaign();
    vault.hazards.set(Timing::LaserOff, 2.5).unwrap();
    let vent = vault
        .layout
        .tiles(&Legend::default())
        .find(Tile::takes_rhythm)
        .first()
        .unwrap();
    vault
        .layout
        .rhythms
        .insert(vent, Rhythm::from_words(["0.5", "-", "1.8"]).unwrap());
    vault.properties = [
        (AWKWARD, AWKWARD),
        ("timer", "x"),
        ("__proto__", "y"),
        ("", ""),
    ]
    .map(|(k, v)| (k.into(), v.into()))
    .into();
    District {
        name: AWKWARD.into(),
        notes: AWKWARD.into(),
        objects: vec![Object {
            name: AWKWARD.into(),
            x: 0.1,
            y: -9.25,
        }],
        ..vault
    }
}

fn read_ron(source: &str) -> Result<District, Diagnostic> {
    ron::read(source, "stem", &Legend::default())
}

fn read_text(source: &str) -> Result<District, Diagnostic> {
    text::read(source, "stem", Dialect::native(&Legend::default()))
}

pub fn read_tmx(source: &str) -> Result<District, Diagnostic> {
    let project = Project::default();
    let contents = Contents::of_text(source, Some(Path::new("stem.tmx")), &project, None)?;
    Ok(contents.resolve(&project, None)?.0.remove(0))
}

fn as_text(district: &District) -> String {
    text::write_native(district, &Legend::default())
}

fn as_tmx(district: &District) -> String {
    tmx::write(district, &Legend::default(), "tiles.png").unwrap()
}

fn update(source: &str, change: impl FnOnce(&mut District)) -> String {
    let mut district = read_ron(source).unwrap();
    change(&mut district);
    ron::update(source, &district, "stem", &Legend::default()).unwrap()
}

fn words() -> impl Strategy<Value = String> {
    prop_oneof!["[a-c]{0,2}", "[ a\"'/\\\\#`<>&\t\n\ré-]{0,8}", "\\PC{0,6}"]
}

prop_compose! {
    fn district()(
        half in prop::collection::vec(0..37_usize, 231),
        overrides in prop::collection::vec((0..21, 0..21, 0..37_usize), 0..6),
        (name, notes) in (words(), words()),
        (timer, speed, tempo, colours) in (1..=120_u16, 0..=300_u16, 40..=240_u16, any::<[[u8; 3]; 4]>()),
        root in "[A-G][#b]?[0-8]",
        times in prop::collection::vec(prop::option::weighted(0.3, 1..=200_u16), 9),
        properties in prop::collection::btree_map(words(), words(), 0..3),
        objects in prop::collection::vec((words(), -1e3..1e3, -30..30_i32), 0..3),
        rhythms in prop::collection::vec((0..99_usize, prop::array::uniform3(prop::option::of(0..=200_u16))), 0..4),
    ) -> District {
        let glyphs: Vec<Glyph> = Legend::default().glyphs().collect();
        let mut district = District { notes, properties, ..District::solid(name) };
        district.layout = Layout::from_half(|pos| glyphs[half[(pos.y() * 11 + pos.x()) as usize]]);
        district.layout.overrides.extend(overrides.into_iter().map(|(x, y, glyph)| (at(x, y), glyphs[glyph])));
        (district.timer, district.enemy_speed) = (Timer::from_steps(timer), Speed::from_steps(speed));
        (district.music.root, district.music.tempo) = (root.parse().unwrap(), Tempo::from_steps(tempo));
        district.palette = Palette::from_colours(colours.map(Rgb));
        for ((_, timing), tenths) in Timing::all().zip(times) {
            tenths.into_iter().for_each(|tenths| district.hazards.set(timing, f64::from(tenths) / 10.0).unwrap());
        }
        district.objects = objects.into_iter().map(|(name, x, y)| Object { name, x, y: y.into() }).collect();
        let hazards: Vec<Pos> = district.layout.tiles(&Legend::default()).find(Tile::takes_rhythm).iter().collect();
        for (index, times) in rhythms.into_iter().filter(|_| !hazards.is_empty()) {
            let fields = RhythmField::ALL.into_iter().zip(times);
            let rhythm = fields.fold(Rhythm::NONE, |rhythm, (field, time)| rhythm.with(field, time.map(Tenths::from_steps)));
            district.layout.rhythms.insert(hazards[index % hazards.len()], rhythm);
        }
        district
    }
}

/// A good file with pieces cut out, repeated, or replaced by syntax.
fn damaged(good: String) -> impl Strategy<Value = String> {
    let debris = prop_oneof![
        "[\\[\\](){}<>\"',:#/*\\\\ \r\n0-9é-]{0,3}",
        Just("99999999999999999999".into()),
        Just("NaN".into())
    ];
    prop::collection::vec((0..good.len(), 0..12_usize, debris, any::<bool>()), 1..4).prop_map(
        move |edits| {
            edits
                .into_iter()
                .fold(good.clone(), |mut text, (at, length, debris, repeats)| {
                    let range = text.floor_char_boundary(at)..text.floor_char_boundary(at + length);
                    let replacement = if repeats {
                        text[range.clone()].repeat(2)
                    } else {
                        debris
                    };
                    text.replace_range(range, &replacement);
                    text
                })
        },
    )
}

/// Our own writing, laid out as a person might: with comments, other spacing and no last commas.
fn restyled(source: &str, style: u8) -> String {
    let mut numbers = 0..;
    let mut line = |line: &str| match style % 4 {
        0 => format!("{line} // c{}\n", numbers.next().unwrap()),
        1 => format!("/* c{} */ {} ", numbers.next().unwrap(), line.trim()),
        2 => format!("\t// c{}\r\n{line}\r\n", numbers.next().unwrap()),
        _ => line.trim().to_owned(),
    };
    let source = if style < 4 {
        source.to_owned()
    } else {
        source.replace(",\n    ]", "\n    ]").replace(",\n)", "\n)")
    };
    source.lines().map(&mut line).collect()
}

/// A file is either refused at a place within it, or gives a value that survives being saved.
fn assert_sound<T: PartialEq + std::fmt::Debug>(
    source: &str,
    read: impl Fn(&str) -> Result<T, Diagnostic>,
    write: impl Fn(&T) -> String,
) {
    match read(source) {
        Ok(value) => assert_eq!(read(&write(&value)), Ok(value)),
        Err(diagnostic) => {
            let place = diagnostic
                .span
                .clone()
                .and_then(|span| source.get(span.bytes));
            assert!(place.is_some(), "{diagnostic}");
        }
    }
}

fn sample_replay() -> String {
    let inputs = [None, Some(burrow::district::Dir::Left)].repeat(9);
    replay::write(&Replay::new(
        "A",
        &level(&vault()),
        Setup::default(),
        inputs,
    ))
}

proptest! {
    #![proptest_config(Config { cases: cases(200) as u32, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_district_survives_every_format(district in district()) {
        prop_assert_eq!(&read_ron(&ron::write(&district))?, &district);
        prop_assert_eq!(&read_text(&as_text(&district))?, &district);
        prop_assert_eq!(&read_text(&text::for_chat(&district, &Default::default()))?, &district);
        let project = Project::default();
        prop_assert_eq!(&game::read(&game::write_one(&district, Language::Json, &project)?, "", &project)?[0], &district);
        if let Ok(map) = tmx::write(&district, &Legend::default(), "") {
            prop_assert_eq!(&read_tmx(&map)?, &district);
        }
    }

    #[test]
    fn any_change_can_be_spliced_into_any_layout(old in district(), new in district(), style in 0..8_u8) {
        let source = restyled(&ron::write(&old), style);
        prop_assert_eq!(&update(&source, |_| {}), &source);
        let updated = update(&source, |district| *district = new.clone());
        let comments = |text: &str| text.matches("// c").count() + text.matches("/* c").count();
        prop_assert!(comments(&updated) >= comments(&source), "{source}\n{updated}");
    }

    #[test]
    fn a_damaged_district_loads_or_gives_a_located_message(a in damaged(ron::write(&vault())), b in damaged(as_text(&vault()))) {
        for diagnostic in [read_ron(&a).err(), read_text(&b).err()].into_iter().flatten() {
            prop_assert!(diagnostic.span.is_some(), "{diagnostic}");
        }
        if read_ron(&a).is_ok() {
            update(&a, |district| *district = starter::template());
        }
    }

    #[test]
    fn other_damaged_files_load_or_give_a_message(
        map in damaged(as_tmx(&vault())),
        json in damaged(game::write_one(&vault(), Language::Json, &Project::default()).unwrap()),
        run in damaged(sample_replay()),
        project in damaged(TEAM_PROJECT.to_owned()),
        bricks in damaged(include_str!("../../assets/samples/mercury-gate.txt").to_owned()),
    ) {
        let defaults = Project::default();
        assert_sound(&map, read_tmx, as_tmx);
        assert_sound(&json, |json| game::read(json, "", &defaults), |read| game::write_one(&read[0], Language::Json, &defaults).unwrap());
        assert_sound(&run, replay::read, replay::write);
        assert_sound(&project, Project::read, Project::write);
        prop_assert!(Playfield::parse(&bricks).problems.iter().all(|problem| bricks.get(problem.bytes.clone()).is_some()));
    }
}

#[test]
fn only_the_half_is_required() {
    let district = read_ron(&format!("(half: [{}])", "\"###########\",".repeat(21))).unwrap();
    assert_eq!(district, District::solid("stem"));
    assert_eq!(
        (
            district.timer.get(),
            district.enemy_speed.get(),
            district.music.root.to_string()
        ),
        (36, 100, "A3".into())
    );
}

#[test]
fn a_bad_ron_value_is_refused_with_its_place_and_cause() {
    let good = ron::write(&starter::template());
    for (from, to, place, word) in [
        ("timer: 36", "timer: 121", (5, 12), "1 to 120"),
        ("timer: 36", "timer: 3.5", (5, 12), "multiple of 1"),
        ("timer: 36", "timr: 36", (5, 5), "`timer`"),
        ("timer: 36", "name: \"\"", (5, 5), "twice"),
        ("speed: 1.00", "speed: NaN", (6, 18), "NaN"),
        ("version: 1", "version: 3, fog: 1", (2, 14), "newer"),
        ("\"A3\"", "\"H3\"", (7, 19), "not a note"),
        (
            "timer: 36",
            "hazards: (vent: (on: 0))",
            (5, 26),
            "0.1 to 20",
        ),
        ("#.........X", "#....!....X", (10, 15), "'!' at (5, 1)"),
        ("#.........X", "#........X", (10, 9), "10 glyphs"),
        (
            "overrides: [",
            "overrides: [(x: 21, y: 0, tile: 'o')",
            (31, 17),
            "off the grid",
        ),
        (
            "overrides: [",
            "overrides: [(x: 1, y: 0, tile: 'o'), (x: 1, y: 0, tile: '.')",
            (31, 42),
            "two overrides",
        ),
    ] {
        let diagnostic = read_ron(&good.replacen(from, to, 1)).unwrap_err();
        assert!(
            diagnostic.span.as_ref().map(|it| (it.line, it.column)) == Some(place)
                && diagnostic.cause.contains(word),
            "{to}: {diagnostic}"
        );
    }
    for (source, word) in [
        (format!("# Title\n{good}"), "title"),
        (format!("My level\n{good}"), "title"),
        (format!("//\n{good}").replace('\n', "\r"), "bare CR"),
    ] {
        assert!(
            read_ron(&source).unwrap_err().cause.contains(word),
            "{word}"
        );
    }
    assert!(
        read_ron(&"(a:[".repeat(100_000))
            .unwrap_err()
            .cause
            .contains("nested")
    );
}

#[test]
fn ron_may_nest_32_deep_and_no_deeper() {
    for (open, close) in [("[", "]"), ("(a: ", ")"), ("{1: ", "}"), ("(1, ", ")")] {
        // The district's own bracket is the first.
        let cause = |depth: usize| {
            let source = format!(
                "(deep: {}1{})",
                open.repeat(depth - 1),
                close.repeat(depth - 1)
            );
            read_ron(&source).unwrap_err().cause
        };
        assert!(
            cause(32).starts_with("unknown field `deep`"),
            "{}",
            cause(32)
        );
        assert_eq!(cause(33), "values are nested more than 32 deep");
    }
}

#[test]
fn the_documented_rules_are_the_built_in_ones() {
    let documented = include_str!("../../assets/rules.ron");
    for rule in Rules::TABLE {
        assert!(
            documented.contains(&format!(" {}: ", rule.key)),
            "{}",
            rule.key
        );
    }
    let project = Project::read(&format!("(rules: {documented})")).unwrap();
    assert_eq!(project.book.rules, Rules::DEFAULT);
}

#[test]
fn a_bad_line_of_text_is_refused_with_its_place_and_cause() {
    let good = as_text(&starter::template());
    for (extra, word) in [
        ("#timr 3", "`#timer`"),
        ("My first level", "title"),
        ("#vent 1 2", "ON OFF OFFSET"),
        ("#crystal 1,5", "point"),
    ] {
        let diagnostic = read_text(&format!("\n{extra}\n{good}")).unwrap_err();
        assert!(
            diagnostic.span.as_ref().is_some_and(|it| it.line == 2)
                && diagnostic.cause.contains(word),
            "{extra}: {diagnostic}"
        );
    }
    assert!(
        read_text(&format!("{good}#TIMER 3"))
            .unwrap_err()
            .cause
            .contains("twice")
    );
}

#[test]
fn full_rows_fold_and_rows_from_source_code_read() {
    let rows = |row: &dyn Fn(&str) -> String| {
        ["P...<.....C.....<...X"]
            .into_iter()
            .chain(["#####################"; 20])
            .map(row)
            .collect::<String>()
    };
    let district = read_text(&format!(
        "#override 20 0 o\n{}",
        rows(&|row| format!("  {row} // row\n\n"))
    ))
    .unwrap();
    assert_eq!(
        district.layout.overrides,
        [(at(16, 0), Glyph('<')), (at(20, 0), Glyph('o'))].into()
    );
    let plain = read_text(&rows(&|row| format!("{row}\n"))).unwrap();
    for source in [
        format!("const rows = [\n{}];", rows(&|row| format!("  '{row}',\n"))),
        format!("[{}]", rows(&|row| format!("\"{row}\", "))),
    ] {
        assert_eq!(read_text(&source).unwrap(), plain);
    }
}

#[test]
fn values_beside_a_fence_or_a_bracket_are_never_passed_over() {
    let rows = ["#..........\n"; 21].concat();
    for source in [
        format!("```#timer 50\n{}```", rows.trim_end()),
        format!("```text #timer 50\n{rows}```"),
    ] {
        assert_eq!(read_text(&source).unwrap().timer, Timer::from_steps(50));
    }
    for source in [
        format!("{rows}], timer: 50"),
        format!("{{timer: 50, half: [\n{rows}]"),
    ] {
        assert!(read_text(&source).unwrap_err().cause.contains("timer: 50"));
    }
}

#[test]
fn objects_with_one_name_keep_their_own_comments() {
    let object = |name, x| format!("    (name: \"{name}\", x: {x}.0, y: 0.0), // Number {x}.\n");
    let list = [
        object("G", 1),
        object("G", 2),
        object("H", 3),
        object("G", 4),
    ]
    .concat();
    let source =
        ron::write(&sketch("P")).replace("    half:", &format!("objects: [\n{list}],\nhalf:"));
    let without_first = update(&source, |district| _ = district.objects.remove(0));
    assert_eq!(
        without_first,
        source.replace("(name: \"G\", x: 1.0, y: 0.0), ", "")
    );
    assert_eq!(
        update(&source, |district| district.objects.reverse())
            .matches("// Number")
            .count(),
        4
    );
}

#[test]
fn one_changed_tile_changes_one_line() {
    let source = restyled(&ron::write(&vault()), 2);
    let updated = update(&source, |district| {
        district
            .layout
            .replace(Cells::of(at(10, 5)), Glyph('h'), &Legend::default())
    });
    let differing = source
        .split('\n')
        .zip(updated.split('\n'))
        .filter(|(old, new)| old != new);
    assert_eq!((differing.count(), source.len()), (1, updated.len()));
    let with_override = update(&source, |district| {
        _ = district.layout.overrides.insert(at(0, 0), Glyph('$'))
    });
    assert_eq!(
        with_override.replace("        (x: 0, y: 0, tile: '$'),\r\n", ""),
        source
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let district = District {
        notes: "é".into(),
        ..starter::template()
    };
    let json = game::write_one(&district, Language::Json, &Project::default()).unwrap();
    for (name, clean) in [
        ("a.RON", ron::write(&district)),
        ("a.Txt", as_text(&district)),
        ("a.JSON", json),
        ("a.TMX", as_tmx(&district)),
    ] {
        use disk::Encoding::*;
        for (encoding, line_end) in [(Utf8WithMark, "\n"), (Utf16Le, "\r\n"), (Utf16Be, "  \n\n")] {
            let (path, file) = (
                folder.path().join(name),
                TextFile {
                    text: clean.replace('\n', line_end),
                    encoding,
                },
            );
            file.save(&format::Storage::default(), &path).unwrap();
            assert_eq!(
                (format::open(&path).unwrap().0, disk::read(&path).unwrap()),
                (district.clone(), file),
                "{name}"
            );
        }
    }
    for (bytes, word) in [
        (b"// caf\xe9".to_vec(), "a.ron:1:7: this is not UTF-8"),
        (vec![b' '; disk::MIB + 1], "limit of 1 MiB"),
    ] {
        fs::write(folder.path().join("a.ron"), bytes).unwrap();
        assert!(
            format::open(&folder.path().join("a.ron"))
                .unwrap_err()
                .to_string()
                .contains(word)
        );
    }
}

#[test]
fn a_legend_maps_foreign_rows_both_ways() {
    let legend = Legend::default();
    let map = GlyphMap(
        [('W', '#'), ('.', 'o'), (' ', '.'), ('_', '.')]
            .map(|(theirs, ours)| (theirs.to_string(), Glyph(ours)))
            .into(),
    );
    let dialect = Dialect {
        legend: &legend,
        map: Some(&map),
    };
    let others = "W........._\n".repeat(20);
    let with_first_row = |row| text::read(&format!("{row}\n{others}"), "", dialect);
    let district = with_first_row(" W._").unwrap();
    assert_eq!(district.layout.rows().next().unwrap(), ".#o........");
    assert!(
        text::write(&district, dialect)
            .unwrap()
            .contains("\n W.        \n")
    );
    assert_eq!(
        with_first_row("  ").unwrap().layout.rows().next().unwrap(),
        "..........."
    );
    assert!(
        with_first_row("WWWWWWWWWWWW")
            .unwrap_err()
            .cause
            .contains("12 cells, not 11")
    );
    assert!(
        text::write(&sketch("..P"), dialect)
            .unwrap_err()
            .cause
            .contains("'P' (Spawn), at (2, 0)")
    );
    assert!(
        with_first_row("WWx")
            .unwrap_err()
            .cause
            .contains("'x' at (2, 0)")
    );
}

pub const TEAM_PROJECT: &str = r##"// The team's settings.
Project(
    rules: (half_step: 12, lives: 5),
    tiles: [
        (glyph: 'q', name: "Fan left", colour: "#ffffff", acts_like: '<', mirror: 'p'),
        (glyph: 'p', name: "Fan right", colour: "#ffffff", acts_like: '>', mirror: 'q'),
    ],
    export: (flips_conveyors: false, fields: {"half": "rows", "tile": "ch"}),
)"##;

#[test]
fn a_team_s_tiles_mirror_are_checked_and_export_as_themselves() {
    let project = Project::read(TEAM_PROJECT).unwrap();
    let source = format!(
        "#override 0 0 P\n#override 1 0 C\n#override 3 0 X\n..p.#######\n{}",
        "###########\n".repeat(20)
    );
    let district = text::read(&source, "", Dialect::native(&project.book.legend)).unwrap();
    assert_eq!(
        district.layout.glyph(at(18, 0), &project.book.legend),
        Glyph('q')
    );
    assert_eq!(
        burrow::analysis::check(&district, &project.book, conditions(&project)).escape_seconds(),
        Some([0.8, 0.8])
    );
    let json = game::write_one(&district, Language::Json, &project).unwrap();
    let exported: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(
        (&exported["rows"][0], &exported["overrides"][3]),
        (
            &"..p.#######".into(),
            &serde_json::json!({"x": 18, "y": 0, "ch": "q"})
        )
    );
    assert_eq!(
        game::read(&json, "", &project).unwrap(),
        std::slice::from_ref(&district)
    );
    assert!(
        text::for_chat(&district, &project.book)
            .contains("tile 'q' acts like '<', tile 'p' acts like '>', half_step = 12")
    );
}

#[test]
fn a_team_s_belt_turns_as_it_looks() {
    let legend = Project::read(TEAM_PROJECT).unwrap().book.legend;
    let turned = [
        Transform::FlipAcross,
        Transform::FlipDown,
        Transform::Clockwise,
    ]
    .map(|transform| transform.glyph(Glyph('q'), &legend).0);
    assert_eq!(turned, ['p', 'q', '^']);
}

#[test]
fn saving_a_project_keeps_its_comments_and_a_faulty_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("project.ron"), TEAM_PROJECT).unwrap();
    let mut project = Project::load(folder.path()).unwrap();
    (project.profile.on_save, project.book.rules.lives) =
        (true, Project::default().book.rules.lives);
    fs::write(
        folder.path().join("project.ron"),
        project.rewrite(Some(TEAM_PROJECT)).unwrap(),
    )
    .unwrap();
    assert_eq!(Project::load(folder.path()).unwrap(), project);
    assert!(
        fs::read_to_string(folder.path().join("project.ron"))
            .unwrap()
            .starts_with("// The team's settings.")
    );
    for (from, to, word) in [
        ("'q', name", "'o', name", "already"),
        ("lives", "lifes", "`lives`"),
        ("\"ch\"", "\"x\"", "both be named"),
    ] {
        assert!(
            Project::read(&TEAM_PROJECT.replace(from, to))
                .unwrap_err()
                .cause
                .contains(word),
            "{to}"
        );
    }
}

/// Our export of solid wall, with other layers in the place of its own.
fn map_with(layers: &str) -> String {
    let map = as_tmx(&District::solid(""));
    format!(
        "{}{layers}</map>",
        &map[..map.find("<objectgroup").unwrap()]
    )
}

fn layer(attributes: &str, data: &str) -> String {
    format!("<layer width=\"21\" height=\"21\"><data {attributes}>{data}</data></layer>")
}

fn zlib(bytes: &[u8]) -> String {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    base64::engine::general_purpose::STANDARD.encode(packer.finish().unwrap())
}

#[test]
fn the_top_visible_layer_wins_and_flipped_belts_turn() {
    let left = Legend::default()
        .glyphs()
        .position(|glyph| glyph.0 == '<')
        .unwrap() as u32
        + 1;
    let gids = Pos::all().map(|pos| {
        [left, left | 1 << 31, left | 1 << 29, left | 3 << 29]
            .get(pos.index())
            .copied()
            .unwrap_or(0)
    });
    let top = layer(
        "encoding=\"base64\" compression=\"zlib\"",
        &zlib(&gids.flat_map(u32::to_le_bytes).collect::<Vec<u8>>()),
    );
    let hidden = format!(
        "<group visible=\"0\">{}</group>",
        layer("encoding=\"csv\"", &["2"; 441].join(","))
    );
    let district = read_tmx(&map_with(&(top + &hidden))).unwrap();
    assert_eq!(
        (0..5)
            .map(|x| glyph_at(&district, x, 0))
            .collect::<String>(),
        "<>^v#"
    );
}

#[test]
fn a_wrong_map_is_refused_with_its_cause() {
    for (map, word) in [
        (
            map_with("").replacen("width=\"21\"", "width=\"30\"", 1),
            "30 x 21",
        ),
        (
            map_with(&layer("encoding=\"csv\"", &["99"; 441].join(","))),
            "\"99\" at (0, 0) and 440 more",
        ),
        (
            map_with(&layer("encoding=\"csv\"", "1,1")),
            "2 cells, not 441",
        ),
        (
            map_with(&layer(
                "encoding=\"base64\" compression=\"zlib\"",
                &zlib(&vec![0; 20_000_000]),
            )),
            "unpacks to more",
        ),
        (
            map_with("<properties><property name=\"boss\" type=\"class\"/></properties>"),
            "boss: a property",
        ),
        (map_with(&"<group>".repeat(100_000)), "nested too deeply"),
    ] {
        let diagnostic = read_tmx(&map).unwrap_err();
        assert!(diagnostic.cause.contains(word), "{diagnostic}");
    }
}

#[test]
fn a_damaged_or_oversized_replay_gets_a_clear_message() {
    let good = sample_replay();
    assert_eq!(replay::write(&replay::read(&good).unwrap()), good);
    for (from, to, word) in [
        ("L1", "Q1", "not one of"),
        ("L1", "L99999999999", "ten hours"),
        ("version: 1", "version: 3", "newer"),
        ("inputs", "input", "`inputs`"),
    ] {
        assert!(
            replay::read(&good.replacen(from, to, 1))
                .unwrap_err()
                .cause
                .contains(word),
            "{to}"
        );
    }
}
