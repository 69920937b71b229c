//! Districts as the game keeps them: JSON, or a JavaScript or TypeScript module.

use serde_json::{Map, Value, json};

use super::record::{Reader, version};
use super::rows::{self, Widths};
use super::tree::{Node, Syntax};
use super::{Diagnostic, Language, Project, refuse_unknown_glyphs};
use crate::district::{Cells, District, Glyph, Hazard, Layout, Legend, Palette, Pos};

/// Reads one district, or a list of them.
pub fn read(
    source: &str,
    default_name: &str,
    project: &Project,
) -> Result<Vec<District>, Diagnostic> {
    let reader = Reader {
        dialect: project.dialect(),
        names: &project.profile.fields,
        widths: Widths::HalfOrFull,
        flips_conveyors: project.profile.flips_conveyors,
    };
    let root = Node::root(source, Syntax::Json)?;
    let records = if root.is_list() {
        root.items()?
    } else {
        vec![root]
    };
    records
        .into_iter()
        .map(|record| reader.district(record, default_name))
        .collect()
}

/// Makes a layout give the grid that a loader which flips no tile would make of it.
pub(super) fn unflip(layout: &mut Layout, legend: &Legend) {
    for pos in flipped_places(layout, legend).iter() {
        let own = layout.overrides.get(&pos).copied();
        layout.set_one(pos, own.unwrap_or(unflipped(layout, pos, legend)), legend);
    }
}

/// Where our mirroring flips a tile.
fn flipped_places(layout: &Layout, legend: &Legend) -> Cells {
    Pos::all()
        .filter(|&pos| layout.under(pos, legend) != unflipped(layout, pos, legend))
        .collect()
}

fn unflipped(layout: &Layout, pos: Pos, legend: &Legend) -> Glyph {
    layout.under(pos.stored(), legend)
}

/// One district as a file for the game.
pub fn write_one(
    district: &District,
    language: Language,
    project: &Project,
) -> Result<String, Diagnostic> {
    Ok(to_source(&record(district, project)?, language))
}

/// A district's fields under the game's names. One that the game would not load as it was checked
/// is refused.
pub(super) fn record(district: &District, project: &Project) -> Result<Value, Diagnostic> {
    let District {
        name,
        palette,
        timer,
        enemy_speed,
        music,
        hazards,
        notes,
        properties,
        objects,
        layout,
    } = district;
    let dialect = project.dialect();
    let legend = &project.book.legend;
    refuse_unknown_glyphs(district, legend)?;
    if project.profile.global_timing && district.has_own_timing(&project.book.rules) {
        return Err(Diagnostic::new(
            "the game's hazard timing is global, but this district has its own",
        ));
    }
    for (pos, glyph) in layout.glyphs(legend).iter() {
        dialect.write(glyph, pos)?;
    }
    let object = |fields: Vec<(&str, Value)>| {
        Value::Object(
            fields
                .into_iter()
                .map(|(ours, value)| (project.profile.fields.theirs(ours).into(), value))
                .collect(),
        )
    };
    let mut overrides = layout.overrides.clone();
    if !project.profile.flips_conveyors {
        for pos in flipped_places(layout, legend).iter() {
            overrides.insert(pos, layout.glyph(pos, legend));
        }
    }
    let overrides = overrides.into_iter().map(|(pos, glyph)| {
        Ok(object(vec![
            ("x", json!(pos.x())),
            ("y", json!(pos.y())),
            ("tile", json!(dialect.write(glyph, pos)?)),
        ]))
    });
    let own_times = Hazard::ALL.into_iter().filter_map(|hazard| {
        let own: Vec<_> = hazard
            .timings()
            .iter()
            .filter_map(|&it| Some((it.key(), json!(hazards.own(it)?))))
            .collect();
        (!own.is_empty()).then(|| (hazard.key(), object(own)))
    });
    let markers = objects.iter().map(|it| {
        object(vec![
            ("name", json!(it.name)),
            ("x", json!(it.x)),
            ("y", json!(it.y)),
        ])
    });
    let mut fields = vec![
        ("version", json!(version(district))),
        ("name", json!(name)),
        (
            "palette",
            object(
                Palette::ROLES
                    .into_iter()
                    .zip(palette.colours().map(|it| json!(it)))
                    .collect(),
            ),
        ),
        ("timer", json!(timer)),
        ("enemy_speed", json!(enemy_speed)),
        (
            "music",
            object(vec![
                ("root", json!(music.root)),
                ("tempo", json!(music.tempo)),
            ]),
        ),
        ("hazards", object(own_times.collect())),
        ("notes", json!(notes)),
        (
            "properties",
            properties
                .iter()
                .map(|(key, value)| (key.clone(), json!(value)))
                .collect::<Map<_, _>>()
                .into(),
        ),
        ("objects", markers.collect()),
        ("half", json!(rows::write(layout, dialect)?)),
        ("overrides", overrides.collect::<Result<_, Diagnostic>>()?),
    ];
    if !layout.rhythms.is_empty() {
        project
            .profile
            .fields
            .check_with_rhythms()
            .map_err(Diagnostic::new)?;
        let entries = layout.rhythms.iter().map(|(pos, rhythm)| {
            let mut entry = vec![("x", json!(pos.x())), ("y", json!(pos.y()))];
            entry.extend(
                rhythm
                    .fields()
                    .map(|(field, time)| (field.key(), json!(time))),
            );
            object(entry)
        });
        fields.push(("rhythms", entries.collect()));
    }
    Ok(object(fields))
}

/// A value as the text of a file. The escapes keep users' text from closing a `<script>` that it is
/// pasted into.
pub(super) fn to_source(value: &Value, language: Language) -> String {
    let json = format!("{value:#}")
        .replace("</", "<\\/")
        .replace("<!", "<\\u0021")
        .replace('\u{2028}', "\\u2028")
        .replace('\u{2029}', "\\u2029");
    // In an object literal, a plain `__proto__` key sets the prototype instead of a property.
    let literal = || {
        let is_proto = |line: &str| line.trim_start().starts_with("\"__proto__\":");
        let line =
            |line: &str| line.replacen("\"__proto__\"", "[\"__proto__\"]", is_proto(line).into());
        json.lines().map(line).collect::<Vec<_>>().join("\n")
    };
    const HEADER: &str = "// Exported by Burrow. Edit the district files, not this one.";
    match language {
        Language::Json => format!("{json}\n"),
        Language::JavaScript => format!("{HEADER}\nexport default {};\n", literal()),
        Language::TypeScript => format!("{HEADER}\nexport default {} as const;\n", literal()),
    }
}
