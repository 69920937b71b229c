//! Tiled's XML and its JSON as one tree, so that one reader serves both.

use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use roxmltree::{Document, TextPos};

use crate::format::diagnostic::byte_offset;
use crate::format::tree::{Node, Syntax};
use crate::format::{Diagnostic, disk};

/// How deep elements may nest. Tiled needs 5, and one more for each group of layers.
const MAX_DEPTH: usize = 64;
const TOO_DEEP: &str = "elements are nested too deeply";

/// An XML element, or the JSON object that stands for it.
#[derive(Debug, Default)]
pub struct Element<'a> {
    pub tag: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Self>,
    pub text: String,
    source: &'a str,
    pub bytes: Range<usize>,
}

impl<'a> Element<'a> {
    /// The root of a map, a tileset or a template, in either language.
    pub fn parse(source: &'a str) -> Result<Self, Diagnostic> {
        if source.matches(['{', '<']).next() == Some("{") {
            return Self::from_json(Node::root(source, Syntax::Json)?, "map", 0);
        }
        check_xml(source)?;
        let options = roxmltree::ParsingOptions {
            allow_dtd: true,
            ..Default::default()
        };
        let xml = source.trim_start();
        let start = source.len() - xml.len();
        let document = Document::parse_with_options(xml, options).map_err(|error| {
            let TextPos { row, col } = error.pos();
            let at = start + byte_offset(xml, row as usize, col as usize);
            let cause = error.to_string().replace(&format!(" at {row}:{col}"), "");
            Diagnostic::at(source, at..at, format!("not valid XML: {cause}"))
        })?;
        Ok(Self::from_xml(document.root_element(), source, start))
    }

    fn from_xml(node: roxmltree::Node, source: &'a str, start: usize) -> Self {
        let attributes = node
            .attributes()
            .map(|it| (it.name().to_owned(), it.value().to_owned()));
        let mut children = Vec::new();
        for child in node.children().filter(roxmltree::Node::is_element) {
            match Self::from_xml(child, source, start) {
                list if list.tag == "properties" => children.extend(list.children),
                child => children.push(child),
            }
        }
        Self {
            tag: node.tag_name().name().to_owned(),
            attributes: attributes.collect(),
            children,
            text: node.text().unwrap_or_default().to_owned(),
            source,
            bytes: start + node.range().start..start + node.range().end,
        }
    }

    fn from_json(object: Node<'a>, tag: &str, depth: usize) -> Result<Self, Diagnostic> {
        if depth == MAX_DEPTH {
            return Err(object.error(TOO_DEEP));
        }
        let empty = |node: Node<'a>, tag: &str| Self {
            tag: tag.to_owned(),
            source: node.source,
            bytes: node.byte_range(),
            ..Self::default()
        };
        let scalar = |node: Node| match node.text.starts_with('"') {
            true => node.get(),
            false => Ok(node.text.to_owned()),
        };
        let mut element = empty(object, tag);
        for entry in object.entries()? {
            let value = entry.value;
            match (
                entry.name.as_str(),
                value.is_list(),
                value.text.starts_with('{'),
            ) {
                ("data", true, _) => element.text = value.text[1..value.text.len() - 1].to_owned(),
                ("data", ..) => element.text = value.get()?,
                (
                    list @ ("layers" | "chunks" | "objects" | "tilesets" | "tiles" | "properties"),
                    true,
                    _,
                ) => {
                    let tag = if list == "properties" {
                        "property"
                    } else {
                        &list[..list.len() - 1]
                    };
                    for item in value.items()? {
                        element
                            .children
                            .push(Self::from_json(item, tag, depth + 1)?);
                    }
                }
                // Before version 1.2, properties were an object of names and values.
                ("properties", _, true) => {
                    for pair in value.entries()? {
                        element.children.push(Self {
                            attributes: vec![
                                ("name".into(), pair.name),
                                ("value".into(), scalar(pair.value)?),
                            ],
                            ..empty(pair.key, "property")
                        });
                    }
                }
                (tag @ ("object" | "tileset" | "tileoffset"), _, true) => {
                    element
                        .children
                        .push(Self::from_json(value, tag, depth + 1)?);
                }
                (_, false, false) => element.attributes.push((entry.name, scalar(value)?)),
                _ => {}
            }
        }
        if (depth == 0 || tag == "layer")
            && let Some(kind) = element
                .attribute("type")
                .filter(|&kind| kind != "tilelayer")
        {
            element.tag = kind.to_owned();
        }
        Ok(element)
    }

    /// Reads the file that an attribute's `name` refers to. A failure is given as its cause.
    pub fn in_file<T>(
        folder: Option<&Path>,
        name: &str,
        read: impl FnOnce(&Element, &Path) -> Result<T, Diagnostic>,
    ) -> Result<T, String> {
        let folder = folder
            .ok_or_else(|| format!("{name} is not in pasted text, so open the map's file"))?;
        let path = folder.join(name);
        let file = disk::read(&path).map_err(|error| error.to_string())?;
        Element::parse(&file.text)
            .and_then(|root| read(&root, disk::folder_of(&path)))
            .map_err(|error| error.in_file(&path).to_string())
    }

    /// The value of an attribute.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let mut attributes = self.attributes.iter();
        attributes
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.as_str())
    }

    /// The same element, with `defaults` for the attributes that it lacks.
    pub fn with_defaults(&self, defaults: &[(String, String)]) -> Self {
        Self {
            attributes: [&self.attributes, defaults].concat(),
            source: self.source,
            bytes: self.bytes.clone(),
            ..Self::default()
        }
    }

    /// An attribute that is true or false, if it is given.
    pub fn flag(&self, name: &str) -> Option<bool> {
        Some(!matches!(self.attribute(name)?, "0" | "false"))
    }

    /// An attribute that must be a number.
    pub fn number<T: FromStr>(&self, name: &str) -> Result<T, Diagnostic> {
        let number = self.attribute(name).and_then(|text| text.parse().ok());
        number.ok_or_else(|| self.error(format!("`{name}` is missing or is not a usable number")))
    }

    /// An attribute that is a finite number, or is left out and so is `default`.
    pub fn real(&self, name: &str, default: f64) -> Result<f64, Diagnostic> {
        let number = self
            .attribute(name)
            .map_or(Ok(default), |_| self.number(name))?;
        if !number.is_finite() {
            return Err(self.error(format!("`{name}` is not a finite number")));
        }
        Ok(number)
    }

    /// Two attributes that are 0 if they are left out, such as `x` and `y`.
    pub fn pair(&self, [x, y]: [&str; 2]) -> Result<[f64; 2], Diagnostic> {
        Ok([self.real(x, 0.0)?, self.real(y, 0.0)?])
    }

    /// Its children with a tag.
    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// Its own properties, each with its name and value.
    pub fn properties(&self) -> impl Iterator<Item = (&Self, &str, &str)> {
        self.all("property").map(|property| {
            // In XML, a value of several lines is the element's text.
            let value = property.attribute("value").unwrap_or(&property.text);
            (
                property,
                property.attribute("name").unwrap_or_default(),
                value,
            )
        })
    }

    /// A fault in this element.
    pub fn error(&self, cause: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::at(self.source, self.bytes.clone(), cause)
    }
}

/// Refuses, with a flat parser, what could exhaust the tree parser: deep nesting, and entities.
fn check_xml(source: &str) -> Result<(), Diagnostic> {
    use quick_xml::events::Event;
    let mut reader = quick_xml::Reader::from_str(source);
    let mut depth = 0;
    loop {
        let event = reader.read_event();
        let mut at = reader.buffer_position() as usize;
        let cause = match event {
            Ok(Event::Start(_)) if depth == MAX_DEPTH => TOO_DEEP.to_owned(),
            Ok(Event::DocType(_)) if source.contains("<!ENTITY") => {
                "a DOCTYPE may not declare entities; save the map again in Tiled".to_owned()
            }
            Ok(Event::Eof) => return Ok(()),
            Ok(event) => {
                depth += usize::from(matches!(event, Event::Start(_)));
                depth = depth.saturating_sub(usize::from(matches!(event, Event::End(_))));
                continue;
            }
            Err(error) => {
                at = reader.error_position() as usize;
                format!("not valid XML: {error}")
            }
        };
        return Err(Diagnostic::at(source, at..at, cause));
    }
}
