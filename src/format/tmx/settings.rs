//! A district's settings as map properties.

use roxmltree::Node;

use super::{error_at, properties};
use crate::district::{
    District, Glyph, Invalid, Legend, Palette, Pos, Rhythm, Timing, parse_number,
};
use crate::format::Diagnostic;
use crate::format::diagnostic::excerpt;

/// Goes before a team's key that could be taken for a setting.
const TEAM_PREFIX: &str = "property.";
/// Lists `x y under glyph` for each override, which the full grid alone does not tell.
const OVERRIDES: &str = "burrow.overrides";
/// Lists `x y on off offset` for each rhythm, as the plain-text form does.
const RHYTHMS: &str = "burrow.rhythms";

/// A named value of a map or a tile.
pub struct Property {
    pub name: String,
    /// Tiled's type, which chooses the control that edits it.
    pub kind: &'static str,
    pub value: String,
}

/// A district's settings and the team's properties, as map properties.
pub fn write(district: &District, legend: &Legend) -> Vec<Property> {
    let mut all = Vec::new();
    let mut add = |name: &str, kind, value: &dyn ToString| {
        all.push(Property {
            name: name.into(),
            kind,
            value: value.to_string(),
        })
    };
    add("name", "string", &district.name);
    add("timer", "int", &district.timer);
    add("enemy_speed", "float", &district.enemy_speed);
    add("notes", "string", &district.notes);
    add("music.root", "string", &district.music.root);
    add("music.tempo", "int", &district.music.tempo);
    for (role, colour) in Palette::ROLES.into_iter().zip(district.palette.colours()) {
        add(
            &format!("palette.{role}"),
            "color",
            &colour.to_string().replace('#', "#ff"),
        );
    }
    for (hazard, timing) in Timing::all() {
        if let Some(time) = district.hazards.own(timing) {
            add(
                &format!("{}.{}", hazard.key(), timing.key()),
                "float",
                &time,
            );
        }
    }
    let layout = &district.layout;
    let overrides = layout.overrides.iter();
    let overrides = overrides.map(|(&pos, glyph)| {
        format!(
            "{} {} {} {glyph}",
            pos.x(),
            pos.y(),
            layout.under(pos, legend)
        )
    });
    add(
        OVERRIDES,
        "string",
        &overrides.collect::<Vec<_>>().join(", "),
    );
    if !layout.rhythms.is_empty() {
        let entries: Vec<String> = (layout.rhythms.iter())
            .map(|(pos, rhythm)| format!("{} {} {}", pos.x(), pos.y(), rhythm.to_words()))
            .collect();
        add(RHYTHMS, "string", &entries.join(", "));
    }
    for (key, value) in &district.properties {
        let is_setting = set(&mut District::solid(""), key, "") != Ok(false);
        let is_clear = !(is_setting
            || key.is_empty()
            || key == OVERRIDES
            || key == RHYTHMS
            || key.starts_with(TEAM_PREFIX));
        add(
            &format!("{}{key}", if is_clear { "" } else { TEAM_PREFIX }),
            "string",
            value,
        );
    }
    all
}

/// Sets a district's settings and properties from a map's.
pub fn read(map: Node, district: &mut District, legend: &Legend) -> Result<(), Diagnostic> {
    let mut rhythms = Vec::new();
    for (node, name, value) in properties(map) {
        if matches!(node.attribute("type"), Some("class" | "list")) {
            return Err(error_at(
                node,
                format!("{name}: a property must be one value; give each member its own"),
            ));
        } else if name == OVERRIDES {
            restore_overrides(district, value, legend);
        } else if name == RHYTHMS {
            rhythms.extend(value.split([',', '\n']).map(|entry| (node, entry.trim())));
        } else if !set(district, name, value)
            .map_err(|cause| error_at(node, format!("{name}: {cause}")))?
        {
            district.properties.insert(
                name.strip_prefix(TEAM_PREFIX).unwrap_or(name).to_owned(),
                value.to_owned(),
            );
        }
    }
    // Restoring the overrides repaints tiles, so the rhythms come after it.
    for (node, entry) in rhythms.into_iter().filter(|(_, entry)| !entry.is_empty()) {
        add_rhythm(district, entry, legend)
            .map_err(|cause| error_at(node, format!("{RHYTHMS}: {cause}")))?;
    }
    Ok(())
}

fn add_rhythm(district: &mut District, entry: &str, legend: &Legend) -> Result<(), Invalid> {
    let malformed = || Invalid(format!("{} is not `X Y ON OFF OFFSET`", excerpt(entry)));
    let words: Vec<&str> = entry.split_whitespace().collect();
    let [x, y, on, off, offset] = words[..] else {
        return Err(malformed());
    };
    let x: i32 = x.parse().map_err(|_| malformed())?;
    let y: i32 = y.parse().map_err(|_| malformed())?;
    let pos = Pos::try_from((x, y)).map_err(|cause| Invalid(cause.to_string()))?;
    let rhythm = Rhythm::from_words([on, off, offset]).map_err(|(_, cause)| cause)?;
    district.layout.add_rhythm(pos, rhythm, legend)
}

/// Sets the setting called `name`, and returns whether there is one.
fn set(district: &mut District, name: &str, value: &str) -> Result<bool, Invalid> {
    let (group, key) = name.split_once('.').unwrap_or(("", name));
    let role = Palette::ROLES.iter().position(|&role| role == key);
    let timing =
        Timing::all().find(|(hazard, timing)| (hazard.key(), timing.key()) == (group, key));
    match (name, role, timing) {
        ("name", ..) => district.name = value.to_owned(),
        ("notes", ..) => district.notes = value.to_owned(),
        ("timer", ..) => district.timer = value.parse()?,
        ("enemy_speed", ..) => district.enemy_speed = value.parse()?,
        ("music.root", ..) => district.music.root = value.parse()?,
        ("music.tempo", ..) => district.music.tempo = value.parse()?,
        (_, Some(role), _) if group == "palette" => {
            let mut colours = district.palette.colours();
            // Tiled puts the opacity first.
            let opaque = value
                .get(3..)
                .filter(|rgb| rgb.len() == 6)
                .map(|rgb| format!("#{rgb}"));
            colours[role] = opaque.as_deref().unwrap_or(value).parse()?;
            district.palette = Palette::from_colours(colours);
        }
        (_, _, Some((_, timing))) => district.hazards.set(timing, parse_number(value)?)?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// Makes overrides again of those that are still on the map. The grid stays as it is.
fn restore_overrides(district: &mut District, list: &str, legend: &Legend) {
    let layout = &mut district.layout;
    let grid = layout.glyphs(legend);
    let entry = |entry: &str| {
        let [x, y, under, glyph] = entry
            .split_whitespace()
            .collect::<Vec<_>>()
            .try_into()
            .ok()?;
        let pos = Pos::new(x.parse().ok()?, y.parse().ok()?)?;
        let under = Glyph(under.parse().ok()?);
        (legend.knows(under) && grid[pos] == Glyph(glyph.parse().ok()?)).then_some((pos, under))
    };
    let kept: std::collections::BTreeMap<Pos, Glyph> = list.split(',').filter_map(entry).collect();
    for (&pos, &under) in &kept {
        let twin = pos.twin();
        layout.set_under(
            pos,
            if kept.contains_key(&twin) {
                under
            } else {
                legend.mirror(grid[twin])
            },
            legend,
        );
        layout.set_one(twin, grid[twin], legend);
    }
    layout
        .overrides
        .extend(kept.keys().map(|&pos| (pos, grid[pos])));
}
