//! A map's objects, each at the middle of what Tiled draws for it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use super::element::Element;
use super::layers::Layer;
use super::tilesets::Tilesets;
use crate::district::Object;
use crate::format::Diagnostic;
use crate::format::maze::Maze;

const MAX_TEMPLATES: usize = 256;
/// The attributes that an object is read by, and so may take from a template.
const INHERITED: [&str; 8] = [
    "name", "type", "class", "gid", "width", "height", "rotation", "visible",
];

/// The object in a template's file, and the tileset that its tile is from.
struct Template {
    attributes: Vec<(String, String)>,
    tilesets: Tilesets,
}

impl Template {
    fn read(root: &Element, folder: &Path) -> Result<Self, Diagnostic> {
        let object = root
            .all("object")
            .next()
            .ok_or_else(|| root.error("holds no object"))?;
        if let Some(second) = root.all("tileset").nth(1) {
            return Err(second.error("a template has at most one tileset"));
        }
        let attribute = |name: &str| Some((name.to_owned(), object.attribute(name)?.to_owned()));
        Ok(Self {
            attributes: INHERITED.into_iter().filter_map(attribute).collect(),
            tilesets: Tilesets::read(root, Some(folder))?,
        })
    }
}

/// Adds the objects that are shown to a maze, whose top left cell is `corner` on the map.
pub fn read(
    layers: &[Layer],
    tile: [f64; 2],
    corner: [i64; 2],
    tilesets: &Tilesets,
    folder: Option<&Path>,
    maze: &mut Maze,
) -> Result<(), Diagnostic> {
    let mut templates = HashMap::new();
    let mut hidden = Vec::new();
    for (layer, own) in layers
        .iter()
        .flat_map(|layer| layer.element.all("object").map(move |it| (layer, it)))
    {
        if templates.len() > MAX_TEMPLATES {
            return Err(own.error(format!("a map may have at most {MAX_TEMPLATES} templates")));
        }
        let template =
            match own.attribute("template").map(|name| templates.entry(name)) {
                Some(Entry::Occupied(known)) => Some(&*known.into_mut()),
                Some(Entry::Vacant(new)) => {
                    let template = Element::in_file(folder, new.key(), Template::read);
                    Some(&*new.insert(
                        template.map_err(|cause| own.error(format!("its template {cause}")))?,
                    ))
                }
                None => None,
            };
        let object = own.with_defaults(template.map_or(&[], |it| &it.attributes));
        if !layer.is_shown || object.flag("visible") == Some(false) {
            hidden.push(own);
            continue;
        }
        let tilesets = template
            .filter(|_| own.attribute("gid").is_none())
            .map_or(tilesets, |it| &it.tilesets);
        let (name, middle) = name_and_middle(&object, tilesets)?;
        // Whole numbers are tile centres to us, and corners to Tiled.
        let [x, y] = [0, 1].map(|axis| {
            middle[axis] / tile[axis]
                + (layer.offset[axis] / tile[axis] - 0.5 - corner[axis] as f64)
        });
        if !x.is_finite() || !y.is_finite() {
            return Err(own.error("the object's place is not a finite number"));
        }
        maze.settings.objects.push(Object { name, x, y });
    }
    if let Some(first) = hidden.first() {
        let cause = format!(
            "the objects that Tiled hides were left out: {} in all",
            hidden.len()
        );
        maze.remarks.push(first.error(cause));
    }
    Ok(())
}

/// An object's name, or else its class, and its middle in pixels.
fn name_and_middle(
    object: &Element,
    tilesets: &Tilesets,
) -> Result<(String, [f64; 2]), Diagnostic> {
    let gid = object
        .attribute("gid")
        .map_or(Ok(0), |_| object.number("gid"))?;
    let tileset = tilesets.of(gid);
    let names = ["name", "type", "class"]
        .map(|it| object.attribute(it))
        .into_iter()
        .flatten();
    let name = names
        .chain(tileset.and_then(|it| it.class(gid)))
        .find(|name| !name.is_empty());

    let size = object.pair(["width", "height"])?;
    let [across, down] = [0, 1].map(|axis| match tileset {
        Some(tileset) => {
            let side = if size[axis] == 0.0 {
                tileset.tile_size[axis]
            } else {
                size[axis]
            };
            (0.5 - tileset.anchor[axis]) * side + tileset.offset[axis]
        }
        None => size[axis] / 2.0,
    });
    // It turns about its `x` and `y`. Rounding keeps a quarter turn exact.
    let (sin, cos) = object.real("rotation", 0.0)?.to_radians().sin_cos();
    let rounded = |pixels: f64| (pixels * 1e6).round() / 1e6;
    let [x, y] = object.pair(["x", "y"])?;
    let middle = [
        x + rounded(across * cos - down * sin),
        y + rounded(across * sin + down * cos),
    ];
    Ok((name.unwrap_or_default().to_owned(), middle))
}
