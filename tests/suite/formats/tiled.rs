//! Tiled's maps, read as Tiled shows them. `tests/interop.mjs` holds them to the program itself.

use std::fs;

use burrow::district::District;
use burrow::format::maze::Placement;
use burrow::format::{Contents, Project};
use serde_json::{Value, json};

use super::imports::{base, grid, sample, text_of};
use super::read_tmx;
use crate::desk::on_disk;
use crate::support::glyph_at;

fn places(district: &District) -> Vec<(&str, f64, f64)> {
    district
        .objects
        .iter()
        .map(|it| (&*it.name, it.x, it.y))
        .collect()
}

/// The sample JSON map with one more layer.
fn with_layer(layer: Value) -> String {
    let mut map: Value = serde_json::from_str(&text_of("tiled-map.json")).unwrap();
    map["layers"].as_array_mut().unwrap().push(layer);
    map.to_string()
}

/// A layer with a portal on (1, 1).
fn portal(more: Value) -> Value {
    let data: Vec<u32> = (0..441)
        .map(|index| if index == 22 { 7 } else { 0 })
        .collect();
    let mut layer = json!({"type": "tilelayer", "width": 21, "height": 21, "data": data});
    layer
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    layer
}

#[test]
fn a_map_reads_whatever_tiled_itself_puts_up_with() {
    let expected = on_disk(&sample("doctype.tmx"));
    assert_eq!(glyph_at(&expected, 1, 1), 'k');
    for name in ["ext-tsj.tmx", "missing-unused.tmx", "opacity-0.tmx"] {
        assert_eq!(on_disk(&sample(name)), expected, "{name}");
    }
    assert_eq!(grid(&on_disk(&sample("layer-offset.tmx")))[1][..4], *"#ko$");
}

#[test]
fn offsets_and_hiding_pass_down_through_groups() {
    let group = |more: Value, inner: Value| {
        let mut group = json!({"type": "group", "layers": [portal(inner)]});
        group
            .as_object_mut()
            .unwrap()
            .extend(more.as_object().unwrap().clone());
        read_tmx(&with_layer(group))
    };
    let moved = group(
        json!({"offsetx": 64}),
        json!({"offsetx": -30, "offsety": 64}),
    )
    .unwrap();
    assert_eq!([glyph_at(&moved, 1, 1), glyph_at(&moved, 2, 3)], ['o', 'X']);
    for hidden in [
        json!({"opacity": 0}),
        json!({"visible": false}),
        json!({"tintcolor": "#00ffffff"}),
    ] {
        assert_eq!(group(hidden, json!({})), Ok(base()));
    }
    for (offset, cause) in [(16, "halfway"), (-64, "22 x 21")] {
        let error = group(json!({"offsetx": offset}), json!({})).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn an_object_stands_at_its_middle_with_its_name() {
    for (file, name) in [
        ("tile-object.tmx", "on-3-5"),
        ("rect-object.tmx", "on-3-5"),
        ("template.tmx", "Generator"),
    ] {
        assert_eq!(
            places(&on_disk(&sample(file))),
            [(name, 3.0, 5.0)],
            "{file}"
        );
    }
    let objects = json!([
        {"name": "", "type": "", "gid": 5, "x": 96, "y": 160, "width": 32, "height": 32, "rotation": 90},
        {"name": "", "class": "Pool", "x": 64, "y": 160, "width": 96, "height": 32, "ellipse": true},
        {"name": "Old", "x": 0, "y": 0, "visible": false},
    ]);
    let map = with_layer(json!({"type": "objectgroup", "objects": objects}));
    assert_eq!(
        places(&read_tmx(&map).unwrap()),
        [("Spawn", 3.0, 5.0), ("Pool", 3.0, 5.0)]
    );

    let project = Project::default();
    let contents = Contents::of_text(&map, None, &project, None).unwrap();
    let placement: Placement = "2,-1".parse().unwrap();
    let (districts, remarks) = contents.resolve(&project, Some(placement)).unwrap();
    assert_eq!(places(&districts[0])[0], ("Spawn", 5.0, 4.0));
    assert!(remarks[0].cause.contains("hides"));
}

#[test]
fn what_a_map_needs_and_lacks_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let entities = text_of("doctype.tmx").replace("SYSTEM \"map.dtd\"", "[<!ENTITY a \"b\">]");
    for (source, cause) in [
        (text_of("ext-tsj.tmx"), "ext.tsj: cannot be read"),
        (text_of("template.tmx"), "gen.tx: cannot be read"),
        (
            text_of("tiled-map.json").replace("orthogonal", "isometric"),
            "isometric",
        ),
        (entities, "entities"),
        (
            with_layer(portal(json!({"offsetx": 1e9}))),
            "at most 250000 cells",
        ),
        (
            format!(
                "{{\"tilesets\": [], {}{}}}",
                "\"layers\": [{".repeat(100),
                "}]".repeat(100)
            ),
            "too deeply",
        ),
    ] {
        let path = folder.path().join("a.tmx");
        fs::write(&path, source).unwrap();
        let error = burrow::format::open(&path).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
