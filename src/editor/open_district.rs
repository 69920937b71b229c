//! A district in the editor, with all that is its own and outlasts a switch to another.

use std::sync::Arc;

use super::{Analyses, AnalysisInput, DistrictContent, Document, DocumentId, Tallies, Typing};
use crate::district::{Cells, District, Legend};
use crate::format::{Diagnostic, Dialect, FileError, Project, text};
use crate::sim::{Footprints, Replay};

/// What stays of a run once editing goes on.
pub struct LastRun {
    pub footprints: Footprints,
    /// `None` if the district was edited during the run.
    pub replay: Option<Replay>,
}

/// The version that a district is compared with.
pub enum Comparison {
    /// Its own file, which is followed as it is saved.
    Saved,
    File {
        name: String,
        district: Arc<District>,
    },
}

/// Text that reads as a district, kept as it was typed for as long as that district is shown.
struct TypedText {
    text: Arc<str>,
    district: Arc<District>,
}

/// One district of the project.
pub struct OpenDistrict {
    pub document: Document<DistrictContent>,
    pub analyses: Analyses,
    pub selection: Cells,
    /// The tiles of the problem or override that was clicked.
    pub highlight: Cells,
    pub comparison: Option<Comparison>,
    pub last_run: Option<LastRun>,
    /// The version that changes in the win rates are measured from.
    pub baseline: Option<Box<Self>>,
    /// Its named variants, as they were when it was last on the board.
    pub variants: Vec<Self>,
    pub unreadable_variants: Vec<FileError>,
    /// Whether it may have background work. A frame passes over the others, of which there may be thousands.
    pub(super) is_awake: bool,
    typed: Option<TypedText>,
}

impl OpenDistrict {
    pub(super) fn new(document: Document<DistrictContent>, project: &Arc<Project>) -> Self {
        let input = AnalysisInput {
            district: Arc::clone(&document.content().district),
            project: Arc::clone(project),
        };
        Self {
            document,
            analyses: Analyses::new(input),
            selection: Cells::NONE,
            highlight: Cells::NONE,
            comparison: None,
            last_run: None,
            baseline: None,
            variants: Vec::new(),
            unreadable_variants: Vec::new(),
            is_awake: false,
            typed: None,
        }
    }

    /// Its document's id.
    pub const fn id(&self) -> DocumentId {
        self.document.id()
    }

    /// The district as it is now.
    pub fn district(&self) -> &Arc<District> {
        &self.document.content().district
    }

    /// Its name on one line, with a star if it is modified.
    pub fn title(&self) -> String {
        let name = self.district().name.replace(char::is_control, " ");
        if self.document.is_modified() {
            name + " *"
        } else {
            name
        }
    }

    /// The district that it is compared with.
    pub fn compared(&self) -> Option<&Arc<District>> {
        match self.comparison.as_ref()? {
            Comparison::Saved => self.document.base().map(|base| &base.district),
            Comparison::File { district, .. } => Some(district),
        }
    }

    /// One of its variants.
    pub fn variant(&self, id: DocumentId) -> Option<&Self> {
        self.variants.iter().find(|variant| variant.id() == id)
    }

    /// Its baseline and its variants.
    pub fn other_versions(&self) -> impl Iterator<Item = &Self> {
        self.baseline.as_deref().into_iter().chain(&self.variants)
    }

    /// The bots' runs that a change in the win rates is measured from: the baseline's, or else
    /// those from before the latest edit.
    pub fn reference_playtest(&self) -> Option<&Tallies> {
        match &self.baseline {
            Some(baseline) => baseline.analyses.playtest().current(),
            None => self.analyses.previous_playtest(),
        }
    }

    /// Visits it and its other versions.
    pub(super) fn for_each_version(&mut self, mut visit: impl FnMut(&mut Self)) {
        visit(self);
        for version in self
            .baseline
            .as_deref_mut()
            .into_iter()
            .chain(&mut self.variants)
        {
            visit(version);
        }
    }

    /// What the Text tab holds.
    pub fn text(&self, legend: &Legend) -> String {
        match (&self.document.content().typing, &self.typed) {
            (Some(typing), _) => typing.text.to_string(),
            (None, Some(typed)) if Arc::ptr_eq(&typed.district, self.district()) => {
                typed.text.to_string()
            }
            (None, _) => text::write_native(self.district(), legend),
        }
    }

    /// Why the text in the Text tab does not read.
    pub fn text_error(&self, legend: &Legend) -> Option<Diagnostic> {
        self.read(&self.document.content().typing.as_ref()?.text, legend)
            .err()
    }

    /// Makes one step. Typing that does not read yet stays as it is.
    pub(super) fn edit(&mut self, name: &str, change: impl FnOnce(&mut District)) {
        self.document.history.edit(name, self.changed(change));
    }

    /// Like [`Self::edit`], but as part of a drag or a spell of typing that is one step.
    pub(super) fn adjust(&mut self, name: &str, change: impl FnOnce(&mut District)) {
        self.document.history.adjust(name, self.changed(change));
    }

    /// Takes what the Text tab holds now. Until it reads, the district stays as it is, and what is
    /// painted meanwhile is kept when it does.
    pub(super) fn set_text(&mut self, text: Arc<str>, legend: &Legend) {
        let DistrictContent { district, typing } = self.document.content().clone();
        let from = typing.map_or_else(|| Arc::clone(&district), |typing| typing.from);
        let Ok(read) = self.read(&text, legend) else {
            let typing = Some(Typing { text, from });
            return self
                .document
                .history
                .adjust("Type", DistrictContent { district, typing });
        };
        let merged = read.merged(&from, &district, legend);
        let is_as_typed = merged == read;
        self.document.history.adjust("Type", merged.into());
        self.typed = is_as_typed.then(|| TypedText {
            text,
            district: Arc::clone(self.district()),
        });
    }

    fn read(&self, source: &str, legend: &Legend) -> Result<District, Diagnostic> {
        text::read(source, &self.district().name, Dialect::native(legend))
    }

    fn changed(&self, change: impl FnOnce(&mut District)) -> DistrictContent {
        let mut content = self.document.content().clone();
        change(Arc::make_mut(&mut content.district));
        content
    }
}
