//! The tiles that a drag covers.

use crate::district::{Cells, Pos};

/// The tiles from one end to the other, each sharing a side with the last, so that it can be
/// walked.
pub fn line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let dx = to.x() - from.x();
    let dy = to.y() - from.y();
    let error = move |pos: &Pos| ((pos.x() - from.x()) * dy - (pos.y() - from.y()) * dx).abs();
    std::iter::successors(Some(from), move |&pos| {
        pos.neighbours()
            .map(|(_, next)| next)
            .filter(|next| next.manhattan(to) < pos.manhattan(to))
            .min_by_key(error)
    })
}

/// A row or a column of tiles, along whichever axis the drag is longer.
pub fn straight(from: Pos, to: Pos) -> Cells {
    let is_level = (to.x() - from.x()).abs() >= (to.y() - from.y()).abs();
    Cells::rectangle(
        from,
        if is_level {
            Pos::clamped(to.x(), from.y())
        } else {
            Pos::clamped(from.x(), to.y())
        },
    )
}

/// The edge of the rectangle with these opposite corners.
pub fn outline(a: Pos, b: Pos) -> Cells {
    Cells::rectangle(a, b)
        .filter(|pos| [a.x(), b.x()].contains(&pos.x()) || [a.y(), b.y()].contains(&pos.y()))
}
