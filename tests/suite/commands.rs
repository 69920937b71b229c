//! The `burrow` program, as a script would call it.

use std::fs;
use std::path::Path;
use std::process::Command;

use burrow::format::ron;
use serde_json::{Value, json};

use crate::support::{campaign_folder, repository, sketch, with_rhythms};

const FIRST: &str = "01-power-junction.ron";

/// The exit status, standard output and standard error.
pub fn burrow(folder: &Path, line: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_burrow"));
    command
        .current_dir(folder)
        .args(line.split_whitespace())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

pub fn json(folder: &Path, line: &str) -> (i32, Value) {
    let (status, out, _) = burrow(folder, line);
    (status, serde_json::from_str(&out).unwrap())
}

fn change(path: &Path, from: &str, to: &str) {
    fs::write(
        path,
        fs::read_to_string(path).unwrap().replacen(from, to, 1),
    )
    .unwrap();
}

#[test]
fn check_tells_fine_from_faulty_from_unreadable() {
    let folder = campaign_folder();
    let here = folder.path();
    assert_eq!(burrow(here, "check . --strict").0, 0);
    fs::write(here.join("slack.ron"), ron::write(&sketch("PoCX"))).unwrap();
    assert_eq!(
        [
            "check slack.ron",
            "check slack.ron --strict",
            "check slack.ron --capacity 4"
        ]
        .map(|line| burrow(here, line).0),
        [0, 1, 2]
    );
    fs::write(here.join("sealed.ron"), ron::write(&sketch("PCXoo#o"))).unwrap();
    let (status, out, _) = burrow(here, "check .");
    assert!(
        status == 1
            && out.contains("error[stranded-seed]")
            && out.contains("| PCXoo#o##############\n           |       ^\n"),
        "{out}"
    );

    fs::write(here.join("bad.ron"), "District(timer: 0)").unwrap();
    let (status, files) = json(here, "check bad.ron sealed.ron --json");
    assert_eq!(
        (status, &files[0]["error"]),
        (
            2,
            &json!("bad.ron:1:17: timer: 0 is outside the range 1 to 120")
        )
    );
    let Value::Object(sealed) = &files[1] else {
        panic!("an object for each file")
    };
    assert_eq!(
        sealed.keys().collect::<Vec<_>>(),
        [
            "file",
            "name",
            "grid",
            "seeds",
            "seeds_required",
            "winnable",
            "winnable_without_enemies",
            "escape",
            "problems"
        ]
    );
    assert_eq!(
        (&sealed["escape"], &sealed["problems"][0]["tiles"]),
        (&json!({"best": 0.2, "worst": 0.2}), &json!([[6, 0]]))
    );
}

#[test]
fn no_command_passes_a_district_that_is_not_shown_winnable() {
    let faults = repository("tests/faults");
    for (file, without_enemies, code) in [
        ("guarded-corridor.txt", json!(true), "no-win-found"),
        ("undecided-too-short.txt", Value::Null, "timer-too-short"),
    ] {
        let (status, files) = json(&faults, &format!("check {file} --json"));
        assert_eq!(status, 1, "{file}");
        assert_eq!(files[0]["winnable"], Value::Null);
        assert_eq!(files[0]["winnable_without_enemies"], without_enemies);
        assert_eq!(files[0]["problems"][0]["code"], code);
    }

    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    fs::write(here.join("free.ron"), ron::write(&sketch("P....o.CX"))).unwrap();
    fs::write(here.join("guarded.ron"), ron::write(&sketch("P....oWCX"))).unwrap();
    let (status, out, _) = burrow(here, "solve guarded.ron a.replay");
    assert!(status == 1 && out.contains("no win found for"), "{out}");
    assert!(!here.join("a.replay").exists());
    let (_, out, _) = burrow(here, "diff free.ron guarded.ron");
    assert!(out.contains("verdict: winnable -> no win found"), "{out}");
}

#[test]
fn solve_writes_a_run_that_replay_confirms() {
    let folder = campaign_folder();
    let here = folder.path();
    assert_eq!(burrow(here, &format!("solve {FIRST} a.replay")).0, 0);
    let (status, out, _) = burrow(here, &format!("replay {FIRST} a.replay"));
    assert!(status == 0 && out.starts_with("Won with"), "{out}");
    assert!(out.contains("lives 3") && out.lines().count() == 1, "{out}");

    fs::write(here.join("project.ron"), "(rules: (tight_percent: 85))").unwrap();
    assert_eq!(burrow(here, &format!("replay {FIRST} a.replay")).1, out);
    change(&here.join("a.replay"), "enemies:true", "enemies:false");
    let (_, out, _) = burrow(here, &format!("replay {FIRST} a.replay"));
    assert!(out.contains("with the enemies off"), "{out}");
    assert_eq!(burrow(here, &format!("solve {FIRST} {FIRST}")).0, 2);
}

#[test]
fn convert_goes_round_every_format_and_diff_sees_no_change() {
    let folder = campaign_folder();
    for step in [
        "05-core-vault.ron a.txt",
        "a.txt a.json",
        "a.json a.tmx",
        "a.tmx back.ron",
        "a.txt a.ts",
    ] {
        assert_eq!(
            burrow(folder.path(), &format!("convert {step}")),
            (0, String::new(), String::new())
        );
    }
    assert_eq!(
        burrow(folder.path(), "diff 05-core-vault.ron back.ron"),
        (0, String::new(), String::new())
    );
    assert!(
        folder.path().join("a.tiles.png").exists()
            && burrow(folder.path(), "convert a.txt a.doc").0 == 2
    );
}

#[test]
fn diff_lists_tiles_settings_and_the_verdict() {
    let folder = campaign_folder();
    fs::copy(folder.path().join(FIRST), folder.path().join("new.ron")).unwrap();
    change(&folder.path().join("new.ron"), "'k'", "'j'");
    change(&folder.path().join("new.ron"), "tempo: 112", "tempo: 90");
    let (status, out, _) = burrow(
        folder.path(),
        &format!("diff {FIRST} new.ron --png both.png"),
    );
    let expected = [
        "tile (1, 1): 'k' Gold key -> 'j' Silver key",
        "A3 at 112 -> A3 at 90",
        "verdict: winnable -> not winnable",
    ];
    assert!(
        status == 1
            && expected.iter().all(|line| out.contains(line))
            && folder.path().join("both.png").exists(),
        "{out}"
    );
}

#[test]
fn render_and_music_write_what_they_say_and_never_over_a_district() {
    let folder = campaign_folder();
    assert_eq!(
        burrow(folder.path(), &format!("render {FIRST} a.png --tile 17")).0,
        0
    );
    let mut picture = png::Decoder::new(std::io::Cursor::new(
        fs::read(folder.path().join("a.png")).unwrap(),
    ))
    .read_info()
    .unwrap();
    let mut pixels = vec![0; picture.output_buffer_size().unwrap()];
    assert_eq!(picture.next_frame(&mut pixels).unwrap().width, 21 * 17);
    let pixel = |x: usize, y: usize| &pixels[((y * 17 + 8) * 21 * 17 + x * 17 + 8) * 3..][..3];
    assert!(
        pixel(1, 4) == [0x07, 0x0a, 0x18] && pixel(3, 1)[0] > 200,
        "a corridor is dark and a seed is bright"
    );
    assert_eq!(burrow(folder.path(), &format!("music {FIRST} a.wav")).0, 0);
    assert_eq!(
        hound::WavReader::open(folder.path().join("a.wav"))
            .unwrap()
            .spec()
            .bits_per_sample,
        16
    );
    assert_eq!(
        burrow(folder.path(), &format!("render {FIRST} 05-core-vault.ron")).0,
        2
    );
}

#[test]
fn export_follows_the_profile() {
    let folder = campaign_folder();
    fs::write(
        folder.path().join("project.ron"),
        "(export: (language: TypeScript, folder: \"game\", one_file: false))",
    )
    .unwrap();
    let (status, out, _) = burrow(folder.path(), "export .");
    assert_eq!((status, out.lines().count()), (0, 5));
    assert!(
        fs::read_to_string(folder.path().join("game/05-core-vault.ts"))
            .unwrap()
            .ends_with("} as const;\n")
    );
}

#[test]
fn playtest_reports_alike_on_any_number_of_threads() {
    let folder = campaign_folder();
    let (status, one) = json(
        folder.path(),
        &format!("playtest {FIRST} --runs 40 --skill novice --seed 3 --threads 1 --json"),
    );
    let (_, all) = json(
        folder.path(),
        "playtest . --runs 40 --skill novice --seed 3 --threads 3 --json",
    );
    assert_eq!(
        (status, &one["deaths"], &one["ticks"]),
        (0, &all[0]["deaths"], &all[0]["ticks"])
    );
    let lost: u64 = ["timer", "lives", "stuck"]
        .iter()
        .map(|cause| one["losses"][cause].as_u64().unwrap())
        .sum();
    assert_eq!(
        (
            lost + one["wins"].as_u64().unwrap(),
            one["deaths"].as_array().unwrap().len()
        ),
        (40, 21)
    );
}

#[test]
fn playtest_takes_a_number_for_a_skill_and_keeps_its_runs() {
    let folder = campaign_folder();
    let here = folder.path();
    let (status, entry) = json(
        here,
        &format!("playtest {FIRST} --runs 12 --skill 0.05 --replays kept --json"),
    );
    assert_eq!((status, &entry["skill"]), (0, &json!(0.05)));
    let wins = |run: &u32| {
        burrow(
            here,
            &format!("replay {FIRST} kept/01-power-junction-0.05-0-{run:02}.replay"),
        )
        .0 == 0
    };
    assert_eq!(fs::read_dir(here.join("kept")).unwrap().count(), 12);
    assert_eq!(json!((0..12).filter(wins).count()), entry["wins"]);

    let (status, _, message) = burrow(here, &format!("playtest {FIRST} --skill 2"));
    assert!(status == 2 && message.contains("from 0 to 1"), "{message}");
    let (status, _, message) = burrow(
        here,
        &format!("playtest {FIRST} --runs 1 --replays {FIRST}"),
    );
    assert!(status == 2 && message.contains(FIRST), "{message}");
}

#[test]
fn playtest_and_tune_give_no_figure_when_the_bot_is_stuck() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    // The core can be reached and left, but the seeds that it needs cannot.
    fs::write(here.join("a.ron"), ron::write(&sketch("PCX#ooo"))).unwrap();
    let (_, text, _) = burrow(here, "playtest a.ron --runs 20");
    assert!(
        text.contains("no usable figure") && !text.contains('%'),
        "{text}"
    );
    let (_, entry) = json(here, "playtest a.ron --runs 20 --json");
    assert_eq!(
        (&entry["usable"], &entry["win_rate"]),
        (&json!(false), &json!(0.0))
    );
    let (status, proposal, message) = burrow(here, "tune a.ron --target 0 --write");
    assert_eq!((status, proposal.as_str()), (1, ""));
    assert!(message.contains("no usable win rate"), "{message}");
}

#[test]
fn tune_writes_only_values_that_meet_the_target() {
    let folder = campaign_folder();
    let path = folder.path().join("02-coolant-rings.ron");
    change(&path, "District(", "// Kept.\nDistrict(");
    change(&path, "timer: 37", "timer: 60");
    let before = fs::read_to_string(&path).unwrap();
    assert_eq!(
        burrow(
            folder.path(),
            "tune 02-coolant-rings.ron --target 1 --lock-speed --write"
        )
        .0,
        1
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), before);
    let (status, tuned) = json(
        folder.path(),
        "tune 02-coolant-rings.ron --target 0.74 --lock-speed --write --json",
    );
    let after = fs::read_to_string(&path).unwrap();
    assert!(
        status == 0
            && after != before
            && after.starts_with("// Kept.")
            && after.contains(&format!("timer: {},", tuned["timer"]))
    );
}

#[test]
fn replay_says_how_a_run_ends_and_when_its_district_has_changed() {
    let folder = campaign_folder();
    fs::copy(
        repository("districts/replays/01-power-junction.replay"),
        folder.path().join("a.replay"),
    )
    .unwrap();
    let (status, out, _) = burrow(folder.path(), &format!("replay {FIRST} a.replay"));
    assert!(status == 0 && out.starts_with("Won with"), "{out}");
    change(&folder.path().join(FIRST), "'k'", "'o'");
    let (status, out, _) = burrow(folder.path(), &format!("replay {FIRST} a.replay"));
    assert!(status == 1 && out.contains("has changed"), "{out}");
    assert_eq!(
        burrow(folder.path(), &format!("replay {FIRST} {FIRST}")).0,
        2
    );
}

#[test]
fn blocks_needs_no_window_for_json_or_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("level"),
        "V-\n#anchorblocks 0 0 1 1 Boss\n -",
    )
    .unwrap();
    let (status, field) = json(folder.path(), "blocks level --json --png a.png");
    assert_eq!(
        field["blocks"],
        json!([{"glyph": "V", "x": 0, "y": 0, "width": 2, "height": 1, "anchor": "Boss"}])
    );
    assert_eq!(
        (
            status,
            &field["problems"][0]["line"],
            folder.path().join("a.png").exists()
        ),
        (1, &json!(3), true)
    );
}

#[cfg(all(target_os = "linux", feature = "gui"))]
#[test]
fn with_no_display_it_points_to_the_commands() {
    let (status, _, message) = burrow(&repository("."), "");
    assert!(
        status == 2
            && message.contains("no display")
            && message.contains("--help")
            && message.lines().count() == 1,
        "{message}"
    );
    assert!(
        burrow(&repository("."), "completions bash")
            .1
            .contains("playtest")
    );
}

#[test]
fn an_export_reads_back_through_the_legend_of_its_project() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let legend = "[('#', '#'), ('o', '.'), ('.', 'o'), ('P', 'P'), ('C', 'C'), ('X', 'X')]";
    fs::write(
        here.join("project.ron"),
        format!("(export: (legend: {legend}))"),
    )
    .unwrap();
    fs::write(here.join("a.ron"), ron::write(&sketch("Poo.CX"))).unwrap();
    assert_eq!(burrow(here, "export .").0, 0);
    assert_eq!(
        json(here, "check export/districts.json --json").1[0]["seeds"],
        2
    );
    assert_eq!(burrow(here, "diff a.ron export/districts.json").0, 0);
}

#[test]
fn the_project_s_file_is_never_taken_for_a_district() {
    let folder = campaign_folder();
    let here = folder.path();
    assert_eq!(burrow(here, "check project.ron").0, 2);
    fs::write(here.join("project.ron"), "(rules: (lives: 5))").unwrap();
    assert_eq!(burrow(here, &format!("check project.ron {FIRST}")).0, 0);
    assert_eq!(burrow(here, &format!("convert {FIRST} project.ron")).0, 2);
    assert_eq!(
        fs::read_to_string(here.join("project.ron")).unwrap(),
        "(rules: (lives: 5))"
    );
}

#[test]
fn converting_to_a_new_ron_keeps_the_comments() {
    let folder = campaign_folder();
    assert_eq!(
        burrow(folder.path(), &format!("convert {FIRST} copy.ron")).0,
        0
    );
    let [original, copy] =
        [FIRST, "copy.ron"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert!(original == copy && copy.contains("//"));
}

#[test]
fn tune_names_a_district_s_errors() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.ron"), ron::write(&sketch("PCXoo#o"))).unwrap();
    let (status, _, message) = burrow(folder.path(), "tune a.ron --target 1");
    assert!(
        status == 1 && message.contains("stranded-seed"),
        "{message}"
    );
}

#[test]
fn an_export_names_the_districts_that_need_the_game_to_read_timing() {
    let folder = tempfile::tempdir().unwrap();
    let plain = sketch("PCh.X");
    let timed = with_rhythms(plain.clone(), &[(2, 0, "- - 1.8")]);
    fs::write(folder.path().join("plain.ron"), ron::write(&plain)).unwrap();
    fs::write(folder.path().join("timed.ron"), ron::write(&timed)).unwrap();
    let (status, _, message) = burrow(folder.path(), "export .");
    assert_eq!((status, message.lines().count()), (0, 1), "{message}");
    assert!(message.contains("timed.ron needs the game to read its hazard timing"));
    let (status, changes, _) = burrow(folder.path(), "diff plain.ron timed.ron");
    assert_eq!(status, 1);
    assert!(
        changes.contains("rhythm (2, 0): not set -> offset 1.8"),
        "{changes}"
    );
}

#[test]
fn a_png_that_is_drawn_in_strips_is_that_of_the_whole_picture() {
    let [.., vault] = burrow::editor::starter::campaign();
    let legend = burrow::district::Legend::default();
    for tile in [1, 2, 17, 32] {
        let mut rasterizer = burrow::render::Rasterizer::new(&legend, tile);
        assert!(
            rasterizer.png(&vault) == rasterizer.district(&vault).png(),
            "{tile}"
        );
    }
}
