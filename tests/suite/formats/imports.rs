//! The files of `tests/imports`, brought in by the command and by the editor.

use std::fs;
use std::path::{Path, PathBuf};

use burrow::blocks::Playfield;
use burrow::district::{District, Glyph, Legend, Timing};
use burrow::editor::{EditCommand, ImportChoice, ImportCommand, Prompt, SessionCommand};
use burrow::format::disk::{self, Encoding, TextFile};
use burrow::format::maze::{Basis, Corner, Maze, Placement};
use burrow::format::{self, Contents, GlyphMap, Project, ron};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{damaged, read_ron};
use crate::commands::burrow;
use crate::desk::{Desk, PLAIN, on_disk};
use crate::support::{campaign_folder, cases, repository};

pub fn sample(name: &str) -> PathBuf {
    repository("tests/imports").join(name)
}

pub fn text_of(name: &str) -> String {
    disk::read(&sample(name)).unwrap().text
}

pub fn base() -> District {
    on_disk(&sample("base.ron"))
}

/// All 21 rows of a district.
pub fn grid(district: &District) -> Vec<String> {
    let glyphs = district.layout.glyphs(&Legend::default());
    glyphs
        .rows()
        .map(|row| row.iter().map(|glyph| glyph.0).collect())
        .collect()
}

pub fn digits() -> GlyphMap {
    GlyphMap::load(&sample("digits.legend.ron"), &Legend::default()).unwrap()
}

/// Converts a sample, and gives the district and what was said, or else the refusal.
fn convert(name: &str, options: &str) -> Result<(District, String), String> {
    let folder = tempfile::tempdir().unwrap();
    for file in disk::list(&sample("")).unwrap() {
        fs::copy(&file, folder.path().join(file.file_name().unwrap())).unwrap();
    }
    let numbers = r#"[("1", '#'), ("2", '.'), ("5", 'P'), ("6", 'C'), (7, 'X'), ('8', 'o')]"#;
    fs::write(folder.path().join("numbers.legend.ron"), numbers).unwrap();
    let output = folder.path().join("out.ron");
    match burrow(folder.path(), &format!("convert {name} out.ron {options}")) {
        (0, _, said) => Ok((on_disk(&output), said)),
        (status, _, said) => {
            assert!(status == 2 && !output.exists(), "{name}: {said}");
            Err(said)
        }
    }
}

fn question(desk: &Desk) -> &Maze {
    match desk.prompt() {
        Some(Prompt::Import(maze)) => maze,
        other => panic!("{other:?}, {}", desk.errors()),
    }
}

/// The choice that the dialog starts from.
fn proposed(desk: &Desk) -> ImportChoice {
    let proposals = question(desk).proposals(desk.workspace().project());
    ImportChoice {
        glyphs: proposals.iter().map(|it| it.glyph).collect(),
        corner: question(desk).centred(),
        is_kept: false,
    }
}

const BASE_IN_OTHER_FORMS: [&str; 12] = [
    "base.txt",
    "base.json",
    "base.ron",
    "tabs-half.txt",
    "spaces-full.txt",
    "tiled-map.json",
    "last-line-comment.ron",
    "smart-rows.txt",
    "ellipsis.txt",
    "mail-quoted.txt",
    "timer-colon.txt",
    "name-equals.txt",
];

#[test]
fn every_form_of_a_district_reads_by_command_by_opening_and_by_pasting() {
    for name in BASE_IN_OTHER_FORMS {
        assert_eq!(convert(name, ""), Ok((base(), String::new())), "{name}");
        let text = text_of(name);
        let fenced = format!("```text\n{text}\n```\n");
        for command in [
            EditCommand::PasteText(text.replace('\n', "\r\n")),
            EditCommand::PasteText(fenced),
        ] {
            let mut desk = Desk::built_in(None);
            desk.apply(command);
            assert_eq!(**desk.district(), base(), "{name}: {}", desk.errors());
        }
        let mut desk = Desk::built_in(None);
        desk.apply(SessionCommand::OpenPath(sample(name)));
        assert_eq!(**desk.district(), base(), "{name}");
    }
}

#[test]
fn grids_in_other_cells_read_through_a_legend() {
    for (name, options) in [
        ("numbers.txt", "--legend digits.legend.ron"),
        ("numbers.json", "--legend digits.legend.ron"),
        ("numbers.csv", "--legend digits.legend.ron"),
        ("no-glyph.tmx", "--legend numbers.legend.ron"),
        ("x-walls.txt", "--legend x-space.legend.ron"),
        ("rows.lay", ""),
    ] {
        let (district, said) = convert(name, options).unwrap();
        assert_eq!(
            (district.layout, said),
            (base().layout, String::new()),
            "{name}"
        );
    }
}

#[test]
fn a_sample_reads_the_same_as_windows_saves_it_and_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "numbers.txt",
        "numbers.json",
        "numbers.csv",
        "tiled-map.json",
    ] {
        for (encoding, saved_as) in [
            (Encoding::Utf8WithMark, "a.TMJ.bak"),
            (Encoding::Utf16Le, "MAZE"),
        ] {
            let path = folder.path().join(saved_as);
            let text = text_of(name).replace('\n', "\r\n") + "\r\n";
            fs::write(&path, TextFile { text, encoding }.encode()).unwrap();
            let district = format::read(&path, &Project::default(), Some(&digits()));
            assert_eq!(district.unwrap().layout, base().layout, "{name}");
        }
    }
}

#[test]
fn a_refusal_names_its_place_its_cause_and_the_way_forward() {
    for (name, options, words) in [
        (
            "narrow-19x21.txt",
            "--legend x-space.legend.ron",
            [":1:1:", "19 x 21", "--place centre|top-left|X,Y"],
        ),
        ("small-7x5.txt", "", [":1:1:", "7 x 5", "--place"]),
        ("large-23x23.txt", "", [":1:1:", "23 x 23", "--place"]),
        (
            "small-7x5.txt",
            "--place 21,0",
            [":1:1:", "21,0", "off the grid"],
        ),
        (
            "x-walls.txt",
            "",
            [
                "border of 'X' would be Portal",
                "'E' at (10, 19)",
                "--legend",
            ],
        ),
        (
            "numbers.csv",
            "",
            ["border of '1' would be Pad", "'3' at (10, 10)", "--legend"],
        ),
        (
            "no-glyph.tmx",
            "",
            ["'1' at (0, 0)", "'7' at (10, 19)", "`glyph` property"],
        ),
        (
            "space-corridor.txt",
            "",
            [":5:9:", "' ' at (8, 1)", "corridor is '.'"],
        ),
        (
            "trailing-comma.json",
            "",
            [":43:18:", "trailing comma", "remove"],
        ),
        ("ldtk.json", "", ["LDtk", "layer", "CSV"]),
        ("ext.tsj", "", [":1:1:", "Tiled tileset", "bring a map"]),
    ] {
        let said = convert(name, options).unwrap_err();
        assert!(words.iter().all(|word| said.contains(word)), "{said}");
    }
}

#[test]
fn placing_pads_with_wall_or_crops_and_says_which() {
    let (narrow, said) = convert(
        "narrow-19x21.txt",
        "--legend x-space.legend.ron --place centre",
    )
    .unwrap();
    assert_eq!(grid(&narrow)[1], "##oooooo..C..oooooo##");
    assert!(narrow.layout.overrides.is_empty());
    assert!(
        said.contains("padded with wall: 1 column on the left, 1 column on the right"),
        "{said}"
    );

    let options = "--legend x-space.legend.ron --place -3,1";
    let (moved, said) = convert("narrow-19x21.txt", options).unwrap();
    assert_eq!(grid(&moved)[2], "oooo..C..oooooo######");
    assert!(
        said.contains("cut 3 columns on the left, 1 row at the bottom (29 Seed, 50 Wall)"),
        "{said}"
    );

    let (corner, _) = convert(
        "narrow-19x21.txt",
        "--legend x-space.legend.ron --place top-left",
    )
    .unwrap();
    assert_eq!(grid(&corner)[1], "#oooooo..C..oooooo###");
}

#[test]
fn ron_s_other_spellings_read_and_can_be_saved_over() {
    let source = text_of("last-line-comment.ron").replace(
        "timer: 40,",
        "timer: 0x23, hazards: Some((vent: (on: Some(1.0), off: None))), notes: None,",
    );
    let mut district = read_ron(&source).unwrap();
    assert_eq!(district.timer.get(), 35);
    let own = [Timing::VentOn, Timing::VentOff]
        .map(|it| district.hazards.own(it).map(|time| time.value()));
    assert_eq!(own, [Some(1.0), None]);
    district.hazards.set(Timing::VentOn, 2.0).unwrap();
    district.hazards.set(Timing::VentOff, 3.0).unwrap();
    district.hazards.set(Timing::LaserOn, 4.0).unwrap();
    district.notes = "new".into();
    let saved = ron::update(&source, &district, "", &Legend::default()).unwrap();
    assert!(
        saved.contains("0x23") && saved.ends_with("// a last note"),
        "{saved}"
    );
}

#[test]
fn a_fence_around_a_breaking_block_level_is_not_blocks() {
    let field = Playfield::parse(&text_of("blocks-fence.txt"));
    assert_eq!((field.blocks.len(), field.height), (2, 1));
}

#[test]
fn the_border_is_proposed_as_wall_and_only_a_single_cell_as_the_spawn() {
    let table = |text: String| {
        let mut desk = Desk::built_in(None);
        desk.apply(EditCommand::PasteText(text));
        let maze = question(&desk);
        let rows = maze
            .symbols()
            .iter()
            .zip(maze.proposals(&Project::default()));
        rows.map(|(symbol, it)| (symbol.text.clone(), symbol.count, it.glyph.0, it.basis))
            .collect::<Vec<_>>()
    };
    let has = |table: &[(String, usize, char, Basis)], row: (&str, usize, char, Basis)| {
        assert!(
            table.contains(&(row.0.into(), row.1, row.2, row.3)),
            "{row:?} in {table:?}"
        );
    };
    let letters = table(text_of("x-walls.txt"));
    has(&letters, ("X", 214, '#', Basis::Border));
    has(&letters, ("P", 1, 'P', Basis::Likeness));
    has(&letters, ("E", 1, 'X', Basis::Once));
    has(
        &table(text_of("x-walls.txt").replace('C', "P")),
        ("P", 2, '.', Basis::Nothing),
    );
    let numbers = table(text_of("numbers.csv"));
    has(&numbers, ("1", 214, '#', Basis::Border));
    has(&numbers, ("3", 1, 'P', Basis::Once));
    has(
        &table(text_of("no-glyph.tmx")),
        ("1", 214, '#', Basis::Border),
    );
    // Every glyph of these is ours too.
    has(
        &table("%%%%%\n%.P.%\n%...%\n%%%%%".into()),
        ("%", 14, '#', Basis::Border),
    );
}

#[test]
fn an_import_can_be_undone_or_taken_as_a_stamp() {
    let mut desk = Desk::new();
    let before = (desk.workspace().districts().len(), desk.district().clone());
    desk.apply(SessionCommand::OpenPath(sample("large-23x23.txt")));
    desk.apply(SessionCommand::OpenPath(sample("small-7x5.txt")));
    assert!(desk.errors().contains("small-7x5 was not imported"));
    let choice = proposed(&desk);
    desk.apply(ImportCommand::ImportAsDistrict(choice));
    assert_eq!(desk.district().layout, base().layout);
    desk.apply(EditCommand::Undo);
    assert_eq!(
        (desk.workspace().districts().len(), desk.district().clone()),
        before
    );

    desk.apply(SessionCommand::OpenPath(sample("small-7x5.txt")));
    let cropped = ImportChoice {
        corner: Corner { x: -2, y: 0 },
        ..proposed(&desk)
    };
    desk.apply(ImportCommand::ImportAsStamp(cropped));
    desk.drag(PLAIN, &[(4, 5)]);
    assert_eq!(
        [3, 5].map(|y| desk.row(y)[..8].to_owned()),
        ["#.#####.", "#.###.#."]
    );
}

#[test]
fn a_kept_mapping_serves_the_window_and_the_command_and_changes_no_export() {
    let folder = campaign_folder();
    let mut desk = Desk::open(folder.path());
    desk.apply(SessionCommand::OpenPath(sample("numbers.csv")));
    let mut choice = ImportChoice {
        is_kept: true,
        ..proposed(&desk)
    };
    choice.glyphs[1] = Glyph('o');
    desk.apply(ImportCommand::ImportAsDistrict(choice.clone()));
    assert_eq!(desk.district().layout, base().layout);

    let mut desk = Desk::open(folder.path());
    desk.apply(SessionCommand::OpenPath(sample("numbers.txt")));
    let proposals = question(&desk).proposals(desk.workspace().project());
    assert!(proposals.iter().all(|it| it.basis == Basis::Legend));
    assert_eq!(proposed(&desk).glyphs, choice.glyphs);
    assert_eq!(desk.workspace().project().profile, Default::default());

    for name in ["numbers.json", "rows.lay"] {
        fs::copy(sample(name), folder.path().join(name)).unwrap();
        let (status, _, said) = burrow(folder.path(), &format!("convert {name} new.ron"));
        assert_eq!(
            (status, said.contains("import legend")),
            (0, name == "numbers.json"),
            "{said}"
        );
        assert_eq!(
            on_disk(&folder.path().join("new.ron")).layout,
            base().layout
        );
    }
}

fn any_damaged_sample() -> impl Strategy<Value = (&'static str, String)> {
    let names = [
        "numbers.txt",
        "numbers.json",
        "numbers.csv",
        "tabs-half.txt",
        "spaces-full.txt",
        "smart-rows.txt",
        "mail-quoted.txt",
        "x-walls.txt",
        "small-7x5.txt",
        "tiled-map.json",
        "template.tmx",
        "tile-object.tmx",
        "layer-offset.tmx",
        "doctype.tmx",
        "ext-tsj.tmx",
    ];
    prop::sample::select(names.to_vec()).prop_flat_map(|name| (Just(name), damaged(text_of(name))))
}

/// A text is refused at a place within it, or gives a district that survives being saved.
pub fn assert_sound(source: &str, path: &Path) {
    let project = Project::default();
    let legend = &project.book.legend;
    let imported = Contents::of_text(source, Some(path), &project, None).and_then(|contents| {
        if let Contents::Maze(maze, _) = &contents {
            let glyphs: Vec<Glyph> = maze.proposals(&project).iter().map(|it| it.glyph).collect();
            let district = maze.district(&glyphs, maze.centred(), legend)?;
            assert_eq!(read_ron(&ron::write(&district)), Ok(district));
        }
        contents.resolve(&project, Some(Placement::Centre))
    });
    if let Err(error) = imported {
        assert!(
            error
                .span
                .clone()
                .and_then(|span| source.get(span.bytes))
                .is_some(),
            "{error}"
        );
    }
}

proptest! {
    #![proptest_config(Config { cases: cases(600) as u32, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_import_loads_or_gives_a_located_message((name, source) in any_damaged_sample()) {
        assert_sound(&source, &sample(name));
    }

    #[test]
    fn any_scrap_of_text_loads_or_gives_a_located_message(
        source in "([\\[\\]{}(\"'`“#,;:=/\\\\> \t\r\n01x…é-]|\n|\\[1,0,1\\],|\"#\\.#\",|#\\.#\n){0,40}",
    ) {
        assert_sound(&source, Path::new("a.txt"));
    }
}
