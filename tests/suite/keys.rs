//! The keymap: other layouts, other keys, and the file that keeps them.

use std::fs;

use burrow::editor::{Overlay, Tool, starter};
use burrow::gui::{Chord, Entry, Keymap};
use egui::{Event, Key, Modifiers};
use oorandom::Rand32;
use tempfile::TempDir;

use crate::driver::{CTRL, Driver};
use crate::support::{cases, pick, project_of, sketch};

/// A data folder whose `keys.ron` holds `text`.
fn keys_file(text: &str) -> TempDir {
    let data = tempfile::tempdir().unwrap();
    fs::write(data.path().join("keys.ron"), text).unwrap();
    data
}

/// Presses the key at `place`, which types `key`.
fn strike(app: &mut Driver, key: Key, place: Key, modifiers: Modifiers) {
    for pressed in [true, false] {
        app.event(Event::Key {
            key,
            physical_key: Some(place),
            pressed,
            repeat: false,
            modifiers,
        });
    }
}

#[test]
fn keys_from_the_file_act_and_are_named_in_place_of_the_defaults() {
    let data = keys_file(
        r#"{"save": ["F9"], "play": ["Ctrl+Enter"], "steer-right": ["L"], "rewind": ["Q"]}"#,
    );
    let (_folder, path) = project_of(&sketch("P.CX"));
    let mut app = Driver::start(Some(&path), Some(data.path()));
    assert!(app.shows("Ctrl+Enter plays"));
    assert!(
        app.paint(5, 5)
            .click("Water")
            .paint(5, 5)
            .press(CTRL, Key::S)
            .is_modified()
    );
    assert!(!app.key(Key::F9).is_modified() && app.key(Key::F5).game().is_none());
    assert!(app.press(CTRL, Key::Enter).shows("Up, Left, Down, L"));
    assert_eq!(app.key(Key::ArrowRight).game().unwrap().time, 0);
    assert!(app.hold(Key::L, true).frames(60).shows("Hold Q to rewind"));
}

#[test]
fn a_key_is_changed_in_the_sheet_with_its_clash_shown_and_comes_back_at_the_next_start() {
    let data = tempfile::tempdir().unwrap();
    let stored = || fs::read_to_string(data.path().join("keys.ron")).unwrap();
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::start(Some(&path), Some(data.path()));
    app.key(Key::F1)
        .fill("Find a shortcut", "wand")
        .click("Wand: W")
        .key(Key::E);
    assert!(
        app.shows("E is the key of both “Wand” and “Eraser”") && app.shows("clashes with Eraser")
    );
    app.click("Wand: add a key")
        .key(Key::Escape)
        .click("Wand: add a key")
        .press(CTRL, Key::K);
    assert_eq!(stored(), "{\n    \"tool-wand\": [\"E\", \"Ctrl+K\"],\n}\n");
    drop(app);

    let mut app = Driver::start(Some(&path), Some(data.path()));
    assert_eq!(app.key(Key::E).editor().tools().tool(), Tool::Wand);
    app.key(Key::F1)
        .fill("Find a shortcut", "ctrl+k")
        .click("Wand: back to the default");
    assert_eq!(stored(), "{\n}\n");
    assert_eq!(
        app.click("Close").key(Key::E).editor().tools().tool(),
        Tool::Eraser
    );
}

#[test]
fn a_file_that_does_not_read_is_named_with_its_place_and_never_overwritten() {
    for (text, cause) in [
        ("{\n\"sav\": [\"F9\"]}", "the nearest is `save`"),
        ("{\n\"save\": [\"F99\"]}", "`F99` is not a key"),
        ("{\n\"save\": [\"Hyper+S\"]}", "Ctrl, Alt or Shift"),
        ("{\n\"save\": [\"KeyS\"]}", "write `S`"),
        ("{\"save\": [],\n\"save\": []}", "given twice"),
    ] {
        let error = Keymap::load(Some(keys_file(text).path()))
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("keys.ron:2:") && error.contains(cause),
            "{error}"
        );
    }
    let data = keys_file("{\"save\": ");
    let mut app = Driver::start(None, Some(data.path()));
    assert!(app.shows("The default keys are in use"));
    app.key(Key::F1)
        .fill("Find a shortcut", "wand")
        .click("Wand: W")
        .key(Key::K);
    assert!(app.shows("The key was not changed"));
    assert_eq!(
        fs::read_to_string(data.path().join("keys.ron")).unwrap(),
        "{\"save\": "
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_typed_and_every_key_reads_back() {
    let text =
        "\u{feff}// Mine\r\n\r\n{\r\n\"Save\": [\"cmd + shift + f9\", \"ctrl++\",],\r\n}\r\n";
    let keymap = Keymap::load(Some(keys_file(text).path())).unwrap();
    let save = &Entry::all().find(|it| it.label == "Save").unwrap().action;
    assert_eq!(
        Vec::from_iter(keymap.keys(save).iter().map(Chord::to_string)),
        ["Ctrl+Shift+F9", "Ctrl++"]
    );
    for &key in Key::ALL {
        let chord = Chord {
            alt: true,
            ..Chord::of(key)
        };
        assert_eq!(chord.to_string().parse(), Ok(chord));
    }
}

#[test]
fn on_azerty_the_digits_row_switches_overlays_and_its_minus_still_zooms_and_slows() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    strike(&mut app, Key::Quote, Key::Num4, Modifiers::NONE);
    strike(&mut app, Key::Minus, Key::Num6, Modifiers::NONE);
    strike(&mut app, Key::Num5, Key::Num5, Modifiers::SHIFT);
    let overlays = &app.editor().prefs().overlays;
    assert!(
        [Overlay::DeadEnds, Overlay::Balance, Overlay::Secrets]
            .iter()
            .all(|it| overlays.contains(it))
    );
    let tile = |app: &Driver| app.point(1, 0).x - app.point(0, 0).x;
    let before = tile(&app);
    strike(&mut app, Key::Minus, Key::Num6, CTRL);
    assert!(tile(&app) < before);
    strike(app.key(Key::F5), Key::Minus, Key::Num6, Modifiers::NONE);
    strike(&mut app, Key::Period, Key::Comma, Modifiers::SHIFT);
    assert!(app.shows("0.5×") && app.game().unwrap().time == 1);
}

#[test]
fn no_default_is_a_key_that_macos_keeps() {
    for kept in [
        "Ctrl+H",
        "Ctrl+Alt+H",
        "Ctrl+M",
        "Ctrl+Space",
        "Ctrl+Tab",
        "Ctrl+Shift+Q",
        "Ctrl+Alt+D",
    ] {
        let kept: Chord = kept.parse().unwrap();
        assert!(
            Entry::all().all(|entry| !entry.default_keys.contains(&kept)),
            "{kept}"
        );
    }
}

#[test]
fn g_and_a_glyph_choose_a_tile_even_within_one_frame() {
    let (_folder, path) = project_of(&starter::template());
    let mut app = Driver::open(&path);
    let brush = |app: &Driver| app.editor().tools().active_brush().map(|glyph| glyph.0);
    let press = |key, pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    let typed = |key, text: &str| {
        [
            press(key, true),
            Event::Text(text.into()),
            press(key, false),
        ]
    };
    app.0.input_mut().events.extend(typed(Key::G, "g"));
    assert!(app.frames(3).shows("Now type"));
    app.0.input_mut().events.extend(typed(Key::H, "h"));
    assert!(brush(app.frames(3)) == Some('h') && !app.editor().hazard_clock().is_running());
    app.0
        .input_mut()
        .events
        .extend([typed(Key::G, "g"), typed(Key::Num7, "7")].concat());
    assert_eq!(brush(app.frames(3)), Some('1'));
    app.0
        .input_mut()
        .events
        .extend([typed(Key::G, "g"), typed(Key::Z, "z")].concat());
    assert!(app.frames(3).shows("No tile has the glyph z") && brush(&app) == Some('1'));
}

#[test]
fn a_damaged_file_reads_or_is_refused_by_name() {
    const SOUND: &str = r#"{"save": ["Ctrl+Shift+F9", "Alt++"], "tool-fill": [], "play": ["F5"]}"#;
    const PIECES: [&str; 12] = [
        "", "+", "\"", "[", "]", "{", ",", ":", "//", "\\", "迷", "Ctrl+",
    ];
    let mut rng = Rand32::new(19);
    let data = keys_file("");
    let mut refused = 0;
    for _ in 0..cases(500) {
        let mut text: Vec<String> = SOUND.chars().map(String::from).collect();
        for _ in 0..rng.rand_range(1..4) {
            let index = rng.rand_range(0..text.len() as u32) as usize;
            text[index] = pick(&mut rng, &PIECES).to_owned();
        }
        fs::write(data.path().join("keys.ron"), text.concat()).unwrap();
        if let Err(error) = Keymap::load(Some(data.path())) {
            assert!(error.to_string().contains("keys.ron:1:"), "{error}");
            refused += 1;
        }
    }
    assert!(refused > 0);
}
