//! How a panel points at the board.

use crate::district::{Cells, Pos};
use crate::editor::DocumentId;

/// What a panel is pointing out, for the board to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pointed {
    #[default]
    Nothing,
    /// Those of a lane of the timeline, or of a step of the history.
    Tiles(Cells),
    /// The tile at the Text tab's cursor.
    TextCursor(Pos),
    /// The cause at this place in the explanation.
    Cause(usize),
    /// The escape route at this place in the explanation.
    Route(usize),
    /// The suggestion at this place among the offers.
    Suggestion(usize),
    /// The baseline or a variant.
    Version(DocumentId),
}
