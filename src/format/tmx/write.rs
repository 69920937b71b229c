//! Writes a district as a Tiled map with its tileset inside it.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::settings::{self, Property};
use super::{COLUMNS, TILE};
use crate::district::{District, Glyph, Legend, SIZE};
use crate::format::Diagnostic;

type Xml = Writer<Vec<u8>>;

/// A district as a Tiled map. `picture` names the tileset's image, which holds the legend's glyphs
/// in order.
pub fn write(district: &District, legend: &Legend, picture: &str) -> Result<String, Diagnostic> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 1);
    map(&mut xml, district, legend, picture).map_err(Diagnostic::new)?;
    let text = String::from_utf8(xml.into_inner()).map_err(Diagnostic::new)? + "\n";
    if let Some(stray) = text.chars().find(|&c| !is_xml_character(c)) {
        let cause = format!("a name, note or property holds {stray:?}, which XML cannot");
        return Err(Diagnostic::new(cause));
    }
    Ok(text)
}

fn is_xml_character(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

fn map(xml: &mut Xml, district: &District, legend: &Legend, picture: &str) -> io::Result<()> {
    let glyphs: Vec<Glyph> = legend.glyphs().collect();
    let [size, tile, half_tile] = [SIZE as u32, TILE, TILE / 2].map(|number| number.to_string());
    let grid = [("width", &*size), ("height", &*size)];
    let tile_size = [("tilewidth", &*tile), ("tileheight", &*tile)];
    let gid = |glyph| (glyphs.iter().position(|known| known == glyph).unwrap_or(0) + 1).to_string();
    let full = district.layout.glyphs(legend);
    let rows: Vec<String> = full
        .rows()
        .map(|row| row.iter().map(gid).collect::<Vec<_>>().join(","))
        .collect();

    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("map")
        .with_attributes([
            ("version", "1.8"),
            ("orientation", "orthogonal"),
            ("renderorder", "right-down"),
        ])
        .with_attributes(grid.into_iter().chain(tile_size))
        .with_attributes([
            ("infinite", "0"),
            ("backgroundcolor", &*district.palette.background.to_string()),
        ])
        .with_attributes([
            ("nextlayerid", "3"),
            ("nextobjectid", &*(district.objects.len() + 1).to_string()),
        ])
        .write_inner_content(|xml| {
            properties(xml, &settings::write(district, legend))?;
            xml.create_element("tileset")
                .with_attributes(
                    [("firstgid", "1"), ("name", "Neon Burrow")]
                        .into_iter()
                        .chain(tile_size),
                )
                .with_attributes([
                    ("tilecount", &*glyphs.len().to_string()),
                    ("columns", &*COLUMNS.to_string()),
                ])
                .write_inner_content(|xml| tiles(xml, &glyphs, legend, picture))?;
            xml.create_element("layer")
                .with_attributes([("id", "1"), ("name", "Tiles")].into_iter().chain(grid))
                .write_inner_content(|xml| {
                    let csv = format!("\n{}\n", rows.join(",\n"));
                    xml.create_element("data")
                        .with_attribute(("encoding", "csv"))
                        .write_text_content(BytesText::new(&csv))
                        .map(drop)
                })?;
            xml.create_element("objectgroup")
                .with_attributes([
                    ("id", "2"),
                    ("name", "Objects"),
                    ("offsetx", &*half_tile),
                    ("offsety", &*half_tile),
                ])
                .write_inner_content(|xml| objects(xml, district))
                .map(drop)
        })
        .map(drop)
}

fn tiles(xml: &mut Xml, glyphs: &[Glyph], legend: &Legend, picture: &str) -> io::Result<()> {
    let [width, height] =
        [COLUMNS, (glyphs.len() as u32).div_ceil(COLUMNS)].map(|tiles| (tiles * TILE).to_string());
    xml.create_element("image")
        .with_attributes([
            ("source", picture),
            ("width", &*width),
            ("height", &*height),
        ])
        .write_empty()?;
    for (id, &glyph) in glyphs.iter().enumerate() {
        let property = Property {
            name: "glyph".to_owned(),
            kind: "string",
            value: glyph.to_string(),
        };
        xml.create_element("tile")
            .with_attributes([("id", &*id.to_string()), ("type", legend.name(glyph))])
            .write_inner_content(|xml| properties(xml, &[property]))?;
    }
    Ok(())
}

fn objects(xml: &mut Xml, district: &District) -> io::Result<()> {
    for (id, object) in (1..).zip(&district.objects) {
        let [x, y] = [object.x, object.y].map(|tiles| (tiles * f64::from(TILE)).to_string());
        xml.create_element("object")
            .with_attributes([
                ("id", &*u32::to_string(&id)),
                ("name", &*object.name),
                ("x", &*x),
                ("y", &*y),
            ])
            .write_inner_content(|xml| xml.create_element("point").write_empty().map(drop))?;
    }
    Ok(())
}

fn properties(xml: &mut Xml, all: &[Property]) -> io::Result<()> {
    xml.create_element("properties")
        .write_inner_content(|xml| {
            for Property { name, kind, value } in all {
                xml.create_element("property")
                    .with_attributes([("name", &**name), ("type", kind), ("value", value)])
                    .write_empty()?;
            }
            Ok(())
        })?;
    Ok(())
}
