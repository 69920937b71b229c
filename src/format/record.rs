//! A district as named fields, which is how both RON and JSON hold it.

use std::collections::BTreeMap;

use super::rows::{self, Row, Widths};
use super::tree::{Node, assign};
use super::{Diagnostic, Dialect, FieldNames, game};
use crate::district::{
    District, Glyph, Hazard, HazardTimes, Layout, Object, Palette, Pos, Rhythm, RhythmField,
};

/// A district's fields, in the order in which they are written.
#[rustfmt::skip]
pub const FIELDS: [&str; 13] = [
    "version", "name", "palette", "timer", "enemy_speed", "music", "hazards", "notes", "properties", "objects",
    "half", "overrides", "rhythms",
];

/// The newest version of the format, which added rhythms.
pub const NEWEST_VERSION: u64 = 2;

/// The oldest version that can hold a district, which is the one that it is written in.
pub fn version(district: &District) -> u64 {
    if district.layout.rhythms.is_empty() {
        1
    } else {
        NEWEST_VERSION
    }
}

/// What reads districts from named fields, in some program's names and glyphs.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub dialect: Dialect<'a>,
    pub names: &'a FieldNames,
    pub widths: Widths,
    /// Whether the program swaps a tile for its mirror partner, as we do.
    pub flips_conveyors: bool,
}

impl Reader<'_> {
    /// Reads a district, which is called `default_name` if it gives no name.
    pub fn district(self, record: Node, default_name: &str) -> Result<District, Diagnostic> {
        record.version(self.names.theirs("version"), NEWEST_VERSION)?;
        let [
            _,
            name,
            palette,
            timer,
            speed,
            music,
            hazards,
            notes,
            properties,
            objects,
            half,
            overrides,
            rhythms,
        ] = record.fields(self.named(FIELDS))?;
        let mut district = District::solid(default_name);
        assign(&mut district.name, name, "name")?;
        assign(&mut district.timer, timer, "timer")?;
        assign(&mut district.enemy_speed, speed, "enemy_speed")?;
        assign(&mut district.notes, notes, "notes")?;
        if let Some(palette) = palette {
            let mut colours = district.palette.colours();
            for (colour, node) in colours
                .iter_mut()
                .zip(palette.fields(self.named(Palette::ROLES))?)
            {
                assign(colour, node, "palette")?;
            }
            district.palette = Palette::from_colours(colours);
        }
        if let Some(music) = music {
            let [root, tempo] = music.fields(self.named(["root", "tempo"]))?;
            assign(&mut district.music.root, root, "root")?;
            assign(&mut district.music.tempo, tempo, "tempo")?;
        }
        if let Some(hazards) = hazards {
            district.hazards = self.hazards(hazards)?;
        }
        for entry in properties.map_or(Ok(Vec::new()), Node::entries)? {
            district.properties.insert(
                entry.name,
                entry.value.get_as("a property's value is text")?,
            );
        }
        for object in objects.map_or(Ok(Vec::new()), Node::items)? {
            district.objects.push(self.object(object)?);
        }
        let missing = || {
            record.error(format!(
                "`{}`, the list of rows, is missing",
                self.names.theirs("half")
            ))
        };
        district.layout = self.layout(half.ok_or_else(missing)?)?;
        if let Some(overrides) = overrides {
            district.layout.overrides.extend(self.overrides(overrides)?);
        }
        if !self.flips_conveyors {
            game::unflip(&mut district.layout, self.dialect.legend);
        }
        for item in rhythms.map_or(Ok(Vec::new()), Node::items)? {
            let (pos, rhythm) = self.rhythm(item)?;
            district
                .layout
                .add_rhythm(pos, rhythm, self.dialect.legend)
                .map_err(|cause| item.error(cause))?;
        }
        Ok(district)
    }

    /// Reads a list of rows.
    fn layout(self, list: Node) -> Result<Layout, Diagnostic> {
        let items = list.items()?;
        let rows: Vec<Row> = (items.iter())
            .map(|item| {
                Ok(Row {
                    glyphs: item.get::<String>()?.into(),
                    place: item.text,
                })
            })
            .collect::<Result<_, Diagnostic>>()?;
        rows::read(list.source, list.text, &rows, self.widths, self.dialect)
    }

    fn overrides(self, list: Node) -> Result<BTreeMap<Pos, Glyph>, Diagnostic> {
        let mut overrides = BTreeMap::new();
        for item in list.items()? {
            let [x, y, tile] = item.required(self.named(["x", "y", "tile"]))?;
            let pos = place(item, x, y)?;
            let glyph = self
                .dialect
                .read(tile.get_as("tile")?, pos)
                .map_err(|cause| tile.error(cause))?;
            if overrides.insert(pos, glyph).is_some() {
                return Err(item.error(format!("there are two overrides on {pos}")));
            }
        }
        Ok(overrides)
    }

    fn rhythm(self, record: Node) -> Result<(Pos, Rhythm), Diagnostic> {
        let names = self.named(["x", "y", "on", "off", "offset"]);
        let [x, y, times @ ..] = record.fields(names)?;
        let missing = |name| record.error(format!("`{name}` is missing"));
        let x = x.ok_or_else(|| missing(names[0]))?;
        let y = y.ok_or_else(|| missing(names[1]))?;
        let mut rhythm = Rhythm::NONE;
        for (field, node) in RhythmField::ALL.into_iter().zip(times) {
            let Some(node) = node else { continue };
            let name = format!("rhythm {}", field.key());
            rhythm
                .set(field, node.get_as(&name)?)
                .map_err(|cause| node.error(format!("{name}: {cause}")))?;
        }
        Ok((place(record, x, y)?, rhythm))
    }

    fn hazards(self, record: Node) -> Result<HazardTimes, Diagnostic> {
        let mut times = HazardTimes::default();
        for (hazard, node) in Hazard::ALL
            .into_iter()
            .zip(record.fields(self.named(Hazard::ALL.map(Hazard::key)))?)
        {
            let keys: Vec<&str> = hazard
                .timings()
                .iter()
                .map(|timing| self.names.theirs(timing.key()))
                .collect();
            for entry in node.map_or(Ok(Vec::new()), Node::entries)? {
                let name = format!("{} {}", hazard.key(), entry.name);
                let timing = hazard.timings()[entry.among(&keys)?];
                if entry.value.is_none() {
                    continue;
                }
                times
                    .set(timing, entry.value.get_as(&name)?)
                    .map_err(|cause| entry.value.error(format!("{name}: {cause}")))?;
            }
        }
        Ok(times)
    }

    fn object(self, record: Node) -> Result<Object, Diagnostic> {
        let [name, x, y] = record.required(self.named(["name", "x", "y"]))?;
        let finite = |node: Node| match node.get::<f64>()? {
            number if number.is_finite() => Ok(number),
            number => Err(node.error(format!("{number} is not a finite number"))),
        };
        Ok(Object {
            name: name.get_as("name")?,
            x: finite(x)?,
            y: finite(y)?,
        })
    }

    fn named<const N: usize>(&self, ours: [&'static str; N]) -> [&str; N] {
        ours.map(|name| self.names.theirs(name))
    }
}

/// The tile that a record's `x` and `y` name.
fn place(record: Node, x: Node, y: Node) -> Result<Pos, Diagnostic> {
    Pos::try_from((x.get_as("x")?, y.get_as("y")?)).map_err(|cause| record.error(cause))
}
