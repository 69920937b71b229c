//! `explain`, `suggest`, `generate` and `diff`, as a script would call them.

use std::fs;
use std::path::Path;

use burrow::district::{District, Timer};
use burrow::format::{self, ron};
use serde_json::json;

use crate::commands::{burrow, json};
use crate::suggestions::yard;
use crate::support::{glyph_at, sketch, with_rhythms};

fn save(folder: &Path, name: &str, district: &District) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(name), ron::write(district)).unwrap();
}

/// A corridor whose vent, at (5, 1), is almost never off.
fn cruel() -> District {
    with_rhythms(sketch("# #PoC.h..X"), &[(5, 1, "1.5 0.2 -")])
}

#[test]
fn explain_lists_the_causes_with_tiles_and_the_timer_apart() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    save(here, "a.ron", &cruel());
    let (status, found) = json(here, "explain a.ron --skill novice --json");
    assert_eq!((status, found["causes"].as_array().unwrap().len()), (0, 1));
    let cause = &found["causes"][0];
    assert_eq!(cause["name"], "Heat vent at (5, 1)");
    assert_eq!(
        (&cause["tiles"], &cause["win_rate_without"]),
        (&json!([[5, 1]]), &json!(1.0))
    );
    assert_eq!(found["timer"]["within_noise"], true);
    assert_eq!(
        found["win_rate"],
        json(here, "playtest a.ron --skill novice --json").1["win_rate"]
    );
    let (_, out, _) = burrow(here, "explain a.ron");
    assert!(
        out.contains("100 %  Heat vent at (5, 1)") && out.contains("waiting for hazards"),
        "{out}"
    );

    save(here, "sealed.ron", &sketch("Po#CX"));
    let (status, _, message) = burrow(here, "explain sealed.ron");
    assert!(
        status == 1 && message.contains("sealed.ron: the bot was stuck"),
        "{message}"
    );
    assert_eq!(burrow(here, "explain missing.ron").0, 2);
}

#[test]
fn suggest_writes_what_it_finds_and_leaves_the_district_alone() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let text = format!("// Mine.\n{}", ron::write(&cruel()));
    fs::write(here.join("1.ron"), &text).unwrap();
    let keep = "--keep 0,0,4,20 --keep 20,20,6,0";
    let (status, found) = json(
        here,
        &format!("suggest 1.ron --target 1 {keep} --out easier --json"),
    );
    assert_eq!((status, &found["met"]), (0, &json!(true)));
    assert_eq!(
        found["suggestions"][0]["edits"],
        json!([{"kind": "remove-hazard", "tiles": [[5, 1]]}])
    );
    let file = here.join("easier/1.ron");
    assert_eq!(glyph_at(&format::open(&file).unwrap().0, 5, 1), '.');
    assert!(fs::read_to_string(file).unwrap().starts_with("// Mine."));

    let (status, _, message) = burrow(here, "suggest 1.ron --target 1 --out .");
    assert!(
        status == 2 && message.contains("is the district itself"),
        "{message}"
    );
    assert_eq!(fs::read_to_string(here.join("1.ron")).unwrap(), text);
}

#[test]
fn suggest_fails_with_the_nearest_and_refuses_a_bad_rectangle() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    save(here, "a.ron", &yard());
    let all_but_the_pool = "--keep 0,0,20,6 --keep 0,7,5,20 --keep 7,7,20,20";
    let (status, out, message) = burrow(
        here,
        &format!("suggest a.ron --target 0 {all_but_the_pool} --out none"),
    );
    assert!(
        status == 1 && message.contains("no suggestion meets 0 %"),
        "{message}"
    );
    assert!(
        out.contains("Nearest: Remove the water") && out.contains("1 candidate tried"),
        "{out}"
    );
    assert!(!here.join("none/1.ron").exists());
    for (rectangle, complaint) in [
        ("1,2,3", "four whole numbers"),
        ("0,0,21,3", "off the grid"),
    ] {
        let (status, _, message) = burrow(
            here,
            &format!("suggest a.ron --target 0.5 --keep {rectangle}"),
        );
        assert!(status == 2 && message.contains(complaint), "{message}");
    }
}

#[test]
fn tune_points_to_suggest_when_it_cannot_reach_the_target() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), "a.ron", &sketch("PoC.X"));
    let hurried = District {
        timer: Timer::from_steps(1),
        ..sketch("PoC........X")
    };
    save(folder.path(), "hurried.ron", &hurried);
    save(folder.path(), "shut.ron", &sketch("Poo#CX"));
    for file in ["a.ron", "hurried.ron", "shut.ron"] {
        let command = format!("tune {file} --target 0.5 --lock-speed --lock-timer");
        let (status, _, message) = burrow(folder.path(), &command);
        assert!(
            status == 1 && message.contains(&format!("burrow suggest {file} --target 0.5")),
            "{message}"
        );
    }
}

#[test]
fn generate_writes_a_district_that_passes_the_strict_check() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let (status, found) = json(
        here,
        "generate a.ron --seed 4 --target 0.9 --with ~W --json",
    );
    assert_eq!(
        (status, &found["mechanics"][0]["name"]),
        (0, &json!("Water"))
    );
    assert_eq!(burrow(here, "check a.ron --strict").0, 0);
    let (status, _, message) = burrow(here, "generate b.ron --with h!");
    assert!(
        status == 2 && message.contains("'!' is no tile"),
        "{message}"
    );
    for line in [
        "generate b.ron --keep 0,0,5,5",
        "generate b.doc",
        "generate project.ron",
    ] {
        assert_eq!(burrow(here, line).0, 2, "{line}");
    }
    assert_eq!(fs::read_dir(here).unwrap().count(), 1);
}

#[test]
fn diff_reports_the_win_rates_and_whether_they_have_really_moved() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let plain = sketch("# #PoC....X");
    let longer = District {
        timer: Timer::from_steps(37),
        ..plain.clone()
    };
    save(here, "cruel.ron", &cruel());
    save(here, "plain.ron", &plain);
    save(here, "longer.ron", &longer);
    let average = |line| {
        let (_, out, _) = burrow(here, line);
        out.lines()
            .find(|it| it.starts_with("win rate, average: "))
            .unwrap()
            .to_owned()
    };
    let eased = average("diff cruel.ron plain.ron");
    assert!(
        eased.contains("-> 100 % (+") && eased.ends_with("points)"),
        "{eased}"
    );
    assert!(
        average("diff plain.ron longer.ron")
            .ends_with("100 % -> 100 % (0 points, within the noise)")
    );
}

#[test]
fn diff_compares_two_folders() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let named = |name: &str, rows| District {
        name: name.to_owned(),
        ..sketch(rows)
    };
    let old = here.join("old");
    let new = here.join("new");
    for side in [&old, &new] {
        save(side, "1-same.ron", &named("Same", "PoCX"));
    }
    assert_eq!(
        burrow(here, "diff old new"),
        (0, String::new(), String::new())
    );
    save(&old, "2-edited.ron", &named("Edited", "PoC.X"));
    save(&new, "2-edited.ron", &named("Edited", "PoC~X"));
    save(&old, "3-moved.ron", &named("Moved", "PoCX"));
    save(&new, "4-moved.ron", &named("Moved", "PoCX"));
    save(&old, "5-gone.ron", &named("Gone", "PoCX"));
    save(&new, "6-fresh.ron", &named("Fresh", "PoCX"));
    let (status, out, _) = burrow(here, "diff old new");
    let headings: Vec<&str> = out.lines().filter(|line| !line.starts_with(' ')).collect();
    let expected = [
        "5-gone.ron: removed",
        "2-edited.ron:",
        "4-moved.ron: was 3-moved.ron",
        "6-fresh.ron: added",
    ];
    assert_eq!((status, &headings[..]), (1, &expected[..]));
    assert!(
        out.contains("  tile (3, 0)") && out.contains("  win rate, expert: "),
        "{out}"
    );

    fs::write(new.join("project.ron"), "(rules: (lives: 5))").unwrap();
    fs::write(old.join("project.ron"), "(rules: (lives: 4))").unwrap();
    fs::write(new.join("2-edited.ron"), "District(").unwrap();
    let (status, out, message) = burrow(here, "diff old new");
    assert!(status == 2 && message.contains("2-edited.ron"), "{message}");
    assert!(out.contains("1-same.ron:\n  rule lives: 4 -> 5"), "{out}");
    assert_eq!(burrow(here, "diff old new/1-same.ron").0, 2);
    assert_eq!(burrow(here, "diff old new --png a.png").0, 2);
}
