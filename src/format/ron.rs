//! The district file.

use super::record::{NEWEST_VERSION, Reader, version};
use super::rows::Widths;
use super::splice::{Block, drop_empty_list, literal, splice};
use super::tree::{Node, Syntax};
use super::{Diagnostic, Dialect, FieldNames, refuse_unknown_glyphs};
use crate::district::{District, Hazard, Legend, Object, Palette};

/// Reads the text of a district file. A district with no name is called `default_name`.
pub fn read(source: &str, default_name: &str, legend: &Legend) -> Result<District, Diagnostic> {
    let reader = Reader {
        dialect: Dialect::native(legend),
        names: &FieldNames::default(),
        widths: Widths::Half,
        flips_conveyors: true,
    };
    reader.district(Node::root(source, Syntax::Ron)?, default_name)
}

/// The text of a fresh district file.
pub fn write(district: &District) -> String {
    write_version(district, version(district))
}

fn write_version(district: &District, version: u64) -> String {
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
    let mut file = Block::default();
    file.field("version", version);
    file.field("name", literal(name));
    file.field(
        "palette",
        inline(
            Palette::ROLES
                .into_iter()
                .zip(palette.colours().map(|it| literal(&it))),
        ),
    );
    file.field("timer", timer);
    file.field("enemy_speed", enemy_speed);
    file.field(
        "music",
        inline([
            ("root", literal(&music.root)),
            ("tempo", music.tempo.to_string()),
        ]),
    );
    let own_times = Hazard::ALL.into_iter().filter_map(|hazard| {
        let own = hazard
            .timings()
            .iter()
            .filter_map(|&it| Some((it.key(), hazards.own(it)?.to_string())));
        (own.clone().count() > 0).then(|| format!("{}: {}", hazard.key(), inline(own)))
    });
    file.unless_empty("hazards", own_times.collect(), "()");
    if !notes.is_empty() {
        file.field("notes", literal(notes));
    }
    let pairs = properties
        .iter()
        .map(|(key, value)| format!("{}: {}", literal(key), literal(value)));
    file.unless_empty("properties", pairs.collect(), "{}");
    let object =
        |Object { name, x, y }: &Object| format!("(name: {}, x: {x:?}, y: {y:?})", literal(name));
    file.unless_empty("objects", objects.iter().map(object).collect(), "[]");
    file.field(
        "half",
        layout
            .rows()
            .map(|row| literal(&row))
            .collect::<Block>()
            .within("[]"),
    );
    let overrides = layout.overrides.iter();
    let overrides = overrides
        .map(|(pos, glyph)| format!("(x: {}, y: {}, tile: {})", pos.x(), pos.y(), literal(glyph)));
    file.field("overrides", overrides.collect::<Block>().within("[]"));
    let rhythms = layout.rhythms.iter().map(|(pos, rhythm)| {
        let place = [("x", pos.x().to_string()), ("y", pos.y().to_string())];
        let times = rhythm
            .fields()
            .map(|(field, time)| (field.key(), time.to_string()));
        inline(place.into_iter().chain(times))
    });
    file.unless_empty("rhythms", rhythms.collect(), "[]");
    format!("District{}\n", file.within("()"))
}

fn inline<'a>(fields: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let fields: Vec<String> = fields
        .into_iter()
        .map(|(key, value)| format!("{key}: {value}"))
        .collect();
    format!("({})", fields.join(", "))
}

/// `source` with only what differs rewritten, so that comments, spacing and line ends stay.
/// `None` if `source` is not a district.
pub fn update(
    source: &str,
    district: &District,
    default_name: &str,
    legend: &Legend,
) -> Option<String> {
    let old = read(source, default_name, legend).ok()?;
    if old == *district {
        return Some(source.to_owned());
    }
    let declared = Node::root(source, Syntax::Ron)
        .and_then(|root| root.version("version", NEWEST_VERSION))
        .ok()?;
    let mut updated = splice(source, &write_version(&old, declared), &write(district)).ok()?;
    if district.layout.rhythms.is_empty() && updated.contains("rhythms") {
        // Version 1 has no such field, even an empty one.
        updated = drop_empty_list(&updated, "rhythms").ok()?;
    }
    (read(&updated, default_name, legend).ok()? == *district).then_some(updated)
}

/// The text of a district's file, in the manner of `model` if that is a district's file too.
/// It is an error if the change cannot be made without dropping the model's comments.
pub fn rewrite(
    model: Option<&str>,
    district: &District,
    default_name: &str,
    legend: &Legend,
) -> Result<String, Diagnostic> {
    refuse_unknown_glyphs(district, legend)?;
    let Some(model) = model else {
        return Ok(write(district));
    };
    match update(model, district, default_name, legend) {
        Some(updated) => Ok(updated),
        None if read(model, default_name, legend).is_err() => Ok(write(district)),
        None => Err(Diagnostic::new(
            "the change cannot be written without dropping the file's comments; save it under another name",
        )),
    }
}
