//! The three things that a document can hold, and how each is read and written.

use std::sync::Arc;

use crate::district::{District, Legend};
use crate::format::{Diagnostic, Project, ron};

/// What a [`Document`](super::Document) holds. It is cheap to clone.
pub trait Content: Clone + PartialEq + Into<AnyContent> {
    /// What reading and writing depend on.
    type Context: ?Sized;

    /// Reads a file's text. `name` is the file's stem.
    fn parse(text: &str, name: &str, context: &Self::Context) -> Result<Self, Diagnostic>;

    /// The text to save, in the manner of `model`.
    fn to_text(
        &self,
        model: Option<&str>,
        name: &str,
        context: &Self::Context,
    ) -> Result<String, Diagnostic>;

    /// The part of it that a file can hold.
    fn savable(&self) -> Self {
        self.clone()
    }

    /// The text that a missing file stands for, if there need be no file.
    fn when_missing() -> Option<String> {
        None
    }
}

/// Content of any kind, as a recovery copy needs it.
#[derive(Clone, Debug, PartialEq)]
pub enum AnyContent {
    District(DistrictContent),
    Project(Arc<Project>),
    Blocks(BlocksText),
}

/// A district, with any typing in the Text tab that does not read as one yet.
#[derive(Clone, Debug)]
pub struct DistrictContent {
    pub district: Arc<District>,
    pub typing: Option<Typing>,
}

/// Text that does not read as a district yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Typing {
    pub text: Arc<str>,
    /// The district as it was when the text last read. The board may have been painted since.
    pub from: Arc<District>,
}

impl PartialEq for DistrictContent {
    fn eq(&self, other: &Self) -> bool {
        self.typing == other.typing
            && (Arc::ptr_eq(&self.district, &other.district) || self.district == other.district)
    }
}

impl From<District> for DistrictContent {
    fn from(district: District) -> Self {
        Self {
            district: Arc::new(district),
            typing: None,
        }
    }
}

impl From<DistrictContent> for AnyContent {
    fn from(content: DistrictContent) -> Self {
        Self::District(content)
    }
}

impl Content for DistrictContent {
    type Context = Legend;

    fn parse(text: &str, name: &str, legend: &Legend) -> Result<Self, Diagnostic> {
        ron::read(text, name, legend).map(Self::from)
    }

    fn to_text(
        &self,
        model: Option<&str>,
        name: &str,
        legend: &Legend,
    ) -> Result<String, Diagnostic> {
        ron::rewrite(model, &self.district, name, legend)
    }

    fn savable(&self) -> Self {
        Self {
            district: Arc::clone(&self.district),
            typing: None,
        }
    }
}

impl From<Arc<Project>> for AnyContent {
    fn from(project: Arc<Project>) -> Self {
        Self::Project(project)
    }
}

impl Content for Arc<Project> {
    /// The districts whose tiles it must keep.
    type Context = [Arc<District>];

    fn parse(text: &str, _: &str, districts: &Self::Context) -> Result<Self, Diagnostic> {
        let project = Project::read(text)?;
        refuse_dropped_tiles(&project, districts)?;
        Ok(Self::new(project))
    }

    fn to_text(
        &self,
        model: Option<&str>,
        _: &str,
        _: &Self::Context,
    ) -> Result<String, Diagnostic> {
        self.rewrite(model)
    }

    fn when_missing() -> Option<String> {
        Some(Project::default().write())
    }
}

/// A district with a tile that its project has dropped could not be opened again.
pub(super) fn refuse_dropped_tiles(
    project: &Project,
    districts: &[Arc<District>],
) -> Result<(), Diagnostic> {
    for district in districts {
        if let Some(glyph) = district.layout.unknown_glyph(&project.book.legend) {
            let name = &district.name;
            return Err(Diagnostic::new(format!(
                "the tile '{glyph}' is still used by {name}, or by its file"
            )));
        }
    }
    Ok(())
}

/// The text of a Breaking Block level. A text field types only line feeds, so a file with CRLF
/// throughout is held without its CRs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BlocksText(pub Arc<str>);

impl From<BlocksText> for AnyContent {
    fn from(text: BlocksText) -> Self {
        Self::Blocks(text)
    }
}

impl Content for BlocksText {
    type Context = ();

    fn parse(text: &str, _: &str, (): &()) -> Result<Self, Diagnostic> {
        Ok(Self(if is_crlf(text) {
            text.replace("\r\n", "\n").into()
        } else {
            text.into()
        }))
    }

    fn to_text(&self, model: Option<&str>, _: &str, (): &()) -> Result<String, Diagnostic> {
        Ok(if model.is_some_and(is_crlf) {
            self.0.replace('\n', "\r\n")
        } else {
            self.0.to_string()
        })
    }
}

fn is_crlf(text: &str) -> bool {
    let line_feeds = text.matches('\n').count();
    line_feeds > 0 && text.matches("\r\n").count() == line_feeds
}
