//! Tiled's maps, both ways.

mod layers;
mod settings;
mod tilesets;
mod write;

use std::path::Path;
use std::str::FromStr;

use roxmltree::{Document, Node, TextPos};
pub use write::write;

use super::Diagnostic;
use super::diagnostic::byte_offset;
use crate::district::{District, Layout, Legend, Object};

/// Pixels along a tile's side in an exported map.
pub const TILE: u32 = 32;
/// Tiles in a row of the exported tileset.
pub const COLUMNS: u32 = 8;
/// How deep elements may nest. Tiled needs 5, and one more for each group of layers.
const MAX_DEPTH: usize = 64;

/// Reads a Tiled map. `folder` is where its tileset files are looked for.
pub fn read(
    source: &str,
    default_name: &str,
    legend: &Legend,
    folder: &Path,
) -> Result<District, Diagnostic> {
    let document = parse(source)?;
    let map = document.root_element();
    if !map.has_tag_name("map") || map.attribute("orientation") != Some("orthogonal") {
        return Err(error_at(map, "this is not an orthogonal Tiled map"));
    }
    let tilesets = tilesets::Tilesets::read(map, legend, folder)?;
    let (grid, origin) = layers::read(map, &tilesets)?;
    let mut district = District {
        layout: Layout::fold(&grid, legend),
        ..District::solid(default_name)
    };
    settings::read(map, &mut district, legend)?;

    for object in map
        .descendants()
        .filter(|node| node.has_tag_name("object") && is_in_layer(*node))
    {
        let place = |axis: &str, size: &str, origin: i64| {
            let side: f64 = number(map, size)?;
            let offsets = object.ancestors().filter_map(|it| {
                it.attribute(format!("offset{axis}").as_str())?
                    .parse::<f64>()
                    .ok()
            });
            // Whole numbers are tile centres to us, and corners to Tiled.
            let shift = offsets.sum::<f64>() / side - 0.5 - origin as f64;
            Some(number::<f64>(object, axis)? / side + shift)
                .filter(|value| value.is_finite())
                .ok_or_else(|| error_at(object, "the object's place is not a finite number"))
        };
        let name = ["name", "type", "class"]
            .into_iter()
            .find_map(|it| object.attribute(it))
            .unwrap_or_default()
            .to_owned();
        district.objects.push(Object {
            name,
            x: place("x", "tilewidth", origin.0)?,
            y: place("y", "tileheight", origin.1)?,
        });
    }
    Ok(district)
}

/// Whether an object is on the map, rather than one of a tileset's collision shapes.
fn is_in_layer(object: Node) -> bool {
    !object.ancestors().any(|node| node.has_tag_name("tileset"))
}

fn parse(source: &str) -> Result<Document<'_>, Diagnostic> {
    refuse_deep_nesting(source)?;
    let options = roxmltree::ParsingOptions {
        allow_dtd: false,
        ..Default::default()
    };
    let xml = source.trim_start();
    Document::parse_with_options(xml, options).map_err(|error| {
        let TextPos { row, col } = error.pos();
        let at = source.len() - xml.len() + byte_offset(xml, row as usize, col as usize);
        let cause = error.to_string().replace(&format!(" at {row}:{col}"), "");
        Diagnostic::at(source, at..at, format!("not valid XML: {cause}"))
    })
}

/// Measures the depth with a flat parser, since the tree parser recurses.
fn refuse_deep_nesting(source: &str) -> Result<(), Diagnostic> {
    use quick_xml::events::Event;
    let mut reader = quick_xml::Reader::from_str(source);
    let mut depth = 0;
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) if depth == MAX_DEPTH => {
                let at = reader.buffer_position() as usize;
                return Err(Diagnostic::at(
                    source,
                    at..at,
                    "elements are nested too deeply",
                ));
            }
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) => return Ok(()),
            Ok(_) => {}
            Err(error) => {
                let at = reader.error_position() as usize;
                return Err(Diagnostic::at(
                    source,
                    at..at,
                    format!("not valid XML: {error}"),
                ));
            }
        }
    }
}

fn error_at(node: Node, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::at(node.document().input_text(), node.range(), cause)
}

fn number<T: FromStr>(node: Node, attribute: &str) -> Result<T, Diagnostic> {
    (node.attribute(attribute).and_then(|text| text.parse().ok())).ok_or_else(|| {
        error_at(
            node,
            format!("`{attribute}` is missing or is not a usable number"),
        )
    })
}

fn children<'a, 'input>(
    node: Node<'a, 'input>,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

/// An element's own properties, each with its name and value.
fn properties<'a, 'input>(
    node: Node<'a, 'input>,
) -> impl Iterator<Item = (Node<'a, 'input>, &'a str, &'a str)> {
    children(node, "properties")
        .flat_map(|list| children(list, "property"))
        .map(|property| {
            // Tiled writes a value of several lines as the element's text.
            let value = property
                .attribute("value")
                .or(property.text())
                .unwrap_or_default();
            (
                property,
                property.attribute("name").unwrap_or_default(),
                value,
            )
        })
}
