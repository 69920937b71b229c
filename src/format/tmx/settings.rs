//! A district's settings as map properties.

use super::element::Element;
use crate::district::{
    District, Glyph, Invalid, Legend, Palette, Pos, Rhythm, Timing, parse_number,
};
use crate::format::Diagnostic;
use crate::format::diagnostic::excerpt;
use crate::format::maze::Maze;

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

/// Sets a maze's settings and rhythms from a map's properties. Returns the tiles that were
/// overrides, each with the glyph under it and its own.
pub fn read(map: &Element, maze: &mut Maze) -> Result<Vec<(Pos, Glyph, Glyph)>, Diagnostic> {
    let mut overrides = Vec::new();
    for (property, name, value) in map.properties() {
        let error = |cause: &dyn std::fmt::Display| property.error(format!("{name}: {cause}"));
        if matches!(property.attribute("type"), Some("class" | "list")) {
            return Err(error(
                &"a property must be one value; give each member its own",
            ));
        } else if name == OVERRIDES {
            overrides.extend(value.split(',').filter_map(former_override));
        } else if name == RHYTHMS {
            for entry in value
                .split([',', '\n'])
                .map(str::trim)
                .filter(|it| !it.is_empty())
            {
                let (pos, rhythm) = rhythm(entry).map_err(|cause| error(&cause))?;
                maze.rhythms.push((pos, rhythm, property.bytes.clone()));
            }
        } else if !set(&mut maze.settings, name, value).map_err(|cause| error(&cause))? {
            let key = name.trim_prefix(TEAM_PREFIX);
            maze.settings
                .properties
                .insert(key.to_owned(), value.to_owned());
        }
    }
    Ok(overrides)
}

fn former_override(entry: &str) -> Option<(Pos, Glyph, Glyph)> {
    let words: Vec<&str> = entry.split_whitespace().collect();
    let [x, y, under, glyph] = words.try_into().ok()?;
    let pos = Pos::new(x.parse().ok()?, y.parse().ok()?)?;
    Some((pos, Glyph(under.parse().ok()?), Glyph(glyph.parse().ok()?)))
}

fn rhythm(entry: &str) -> Result<(Pos, Rhythm), Invalid> {
    let malformed = || Invalid(format!("{} is not `X Y ON OFF OFFSET`", excerpt(entry)));
    let words: Vec<&str> = entry.split_whitespace().collect();
    let [x, y, on, off, offset] = words[..] else {
        return Err(malformed());
    };
    let x: i32 = x.parse().map_err(|_| malformed())?;
    let y: i32 = y.parse().map_err(|_| malformed())?;
    let pos = Pos::try_from((x, y)).map_err(|cause| Invalid(cause.to_string()))?;
    let rhythm = Rhythm::from_words([on, off, offset]).map_err(|(_, cause)| cause)?;
    Ok((pos, rhythm))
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
