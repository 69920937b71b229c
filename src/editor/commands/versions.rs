//! A district's baseline and its variants.

use std::sync::Arc;

use super::Outcome;
use crate::district::District;
use crate::editor::{Document, DocumentId, Editor, OpenDistrict};

/// A command on the other versions of the district on the board.
#[derive(Clone, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum VersionCommand {
    /// Pins the district as it is now.
    PinBaseline,
    PinVariant(DocumentId),
    UnpinBaseline,
    /// Saves the district as it is now as a variant of this name.
    KeepVariant(String),
    /// Puts a variant on the board, as one step. What was there is kept as a variant, unless it is one.
    PromoteVariant(DocumentId),
    DeleteVariant(DocumentId),
}

impl Editor {
    pub(super) fn can_apply_version(&self, command: &VersionCommand) -> bool {
        !matches!(command, VersionCommand::KeepVariant(name) if name.trim().is_empty())
    }

    pub(super) fn apply_version(&mut self, command: VersionCommand) -> Outcome {
        let district = Arc::clone(self.district());
        let variant = |id| {
            self.current()
                .variant(id)
                .map(|variant| District::clone(variant.district()))
        };
        match command {
            VersionCommand::PinBaseline => self.pin(District {
                name: "Baseline".into(),
                ..District::clone(&district)
            }),
            VersionCommand::PinVariant(id) => {
                if let Some(variant) = variant(id) {
                    self.pin(variant);
                }
            }
            VersionCommand::UnpinBaseline => self.workspace.current_mut().baseline = None,
            VersionCommand::KeepVariant(name) => {
                self.workspace.keep_variant(name.trim(), &district)?
            }
            VersionCommand::PromoteVariant(id) => {
                if let Some(variant) = variant(id) {
                    self.promote(variant)?;
                }
            }
            VersionCommand::DeleteVariant(id) => {
                self.workspace.delete_variant(id)?;
                self.notices
                    .info("Moved the variant to variants/.trash in the project's folder.");
            }
        }
        Ok(())
    }

    fn pin(&mut self, district: District) {
        let baseline = OpenDistrict::new(
            Document::copy("Pin", district.into()),
            self.workspace.project(),
        );
        self.workspace.current_mut().baseline = Some(Box::new(baseline));
    }

    fn promote(&mut self, variant: District) -> Outcome {
        let replaced = Arc::clone(self.district());
        // A variant's name is its own, and no part of the design.
        let as_shown = |variant: &District| District {
            name: replaced.name.clone(),
            ..variant.clone()
        };
        if !self
            .current()
            .variants
            .iter()
            .any(|kept| as_shown(kept.district()) == *replaced)
        {
            self.workspace
                .keep_variant(&format!("Before {}", variant.name), &replaced)?;
        }
        self.workspace
            .current_mut()
            .edit(&format!("Promote {}", variant.name), |district| {
                *district = as_shown(&variant)
            });
        Ok(())
    }
}
