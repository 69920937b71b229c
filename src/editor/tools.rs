//! The tools. A gesture changes nothing until it ends, so cancelling it is forgetting it.

use super::{Canvas, Edit, Sides, Stamp, shapes};
use crate::district::{Cells, Glyph, Layout, Legend, Pos, Tile, Transform};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Eraser,
    Fill,
    Line,
    Outline,
    Block,
    Picker,
    Select,
    Wand,
    SameTile,
}

impl Tool {
    pub const fn selects(self) -> bool {
        matches!(self, Self::Select | Self::Wand | Self::SameTile)
    }
}

/// The modifier keys, and the button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Held {
    pub shift: bool,
    pub ctrl: bool,
    pub alt: bool,
    pub secondary: bool,
}

#[derive(Clone, Debug)]
struct Gesture {
    held: Held,
    /// Never empty, and without gaps.
    path: Vec<Pos>,
}

impl Gesture {
    fn ends(&self) -> (Pos, Pos) {
        (self.path[0], self.path[self.path.len() - 1])
    }
}

/// A selection that is being turned. Each turn starts again from the district as it was, so that
/// going round does not wear away the tiles beside it.
#[derive(Clone, Debug)]
struct SelectionTransform {
    before: Layout,
    cells: Cells,
    stamp: Stamp,
    middle: Pos,
    /// It goes on only while the layout and the selection are still these.
    result: (Layout, Cells),
}

#[derive(Clone, Debug)]
pub struct ToolState {
    tool: Tool,
    brush: Glyph,
    /// Takes the brush's place.
    stamp: Option<Stamp>,
    /// A pasted stamp is put down once.
    is_pasting: bool,
    /// For keys, and for every other tile.
    one_side: (bool, bool),
    pub selection: Cells,
    gesture: Option<Gesture>,
    transforming: Option<SelectionTransform>,
    /// A pad that waits for the second click.
    first_pad: Option<Pos>,
    /// Where Shift+click draws a line from.
    last_painted: Option<Pos>,
}

impl Default for ToolState {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            brush: Tile::Wall.glyph(),
            stamp: None,
            is_pasting: false,
            one_side: (true, false),
            selection: Cells::NONE,
            gesture: None,
            transforming: None,
            first_pad: None,
            last_painted: None,
        }
    }
}

impl ToolState {
    pub const fn tool(&self) -> Tool {
        self.tool
    }

    pub const fn brush(&self) -> Glyph {
        self.brush
    }

    pub const fn has_stamp(&self) -> bool {
        self.stamp.is_some()
    }

    pub const fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// Whether a gesture, a pad or a paste is waiting to be finished.
    pub const fn is_under_way(&self) -> bool {
        self.is_busy() || self.first_pad.is_some() || (self.is_pasting && self.has_stamp())
    }

    pub const fn first_pad(&self) -> Option<Pos> {
        self.first_pad
    }

    pub fn take_tool(&mut self, tool: Tool) {
        (self.tool, self.gesture, self.first_pad) = (tool, None, None);
        self.stamp.take_if(|_| tool != Tool::Brush);
    }

    pub fn take_brush(&mut self, glyph: Glyph) {
        let paints = matches!(
            self.tool,
            Tool::Fill | Tool::Line | Tool::Outline | Tool::Block
        );
        self.take_tool(if paints { self.tool } else { Tool::Brush });
        (self.brush, self.stamp) = (glyph, None);
    }

    pub fn paste(&mut self, stamp: Stamp) {
        self.take_tool(Tool::Brush);
        (self.stamp, self.is_pasting) = (Some(stamp), true);
    }

    /// The "One side" switch. Keys have their own, which starts on.
    pub fn one_side(&mut self) -> &mut bool {
        if self.paints_keys() {
            &mut self.one_side.0
        } else {
            &mut self.one_side.1
        }
    }

    fn paints_keys(&self) -> bool {
        let uses_brush = self.stamp.is_none() && self.tool != Tool::Eraser && !self.tool.selects();
        uses_brush && matches!(Tile::from_glyph(self.brush), Some(Tile::Key(_)))
    }

    pub fn sides(&self, held: Held) -> Sides {
        if held.alt
            || if self.paints_keys() {
                self.one_side.0
            } else {
                self.one_side.1
            }
        {
            Sides::One
        } else {
            Sides::Both
        }
    }

    /// The selection, or everything if there is none.
    pub fn scope(&self) -> Cells {
        if self.selection.is_empty() {
            Pos::all().collect()
        } else {
            self.selection
        }
    }

    /// Drops one thing: the gesture, else a waiting pad, else the stamp, else the selection.
    pub fn cancel(&mut self) -> bool {
        self.gesture.take().is_some()
            || self.first_pad.take().is_some()
            || self.stamp.take().is_some()
            || !std::mem::take(&mut self.selection).is_empty()
    }

    /// Forgets all that belongs to one state of one district. Returns whether something was under way.
    pub fn reset(&mut self) -> bool {
        (self.selection, self.last_painted) = (Cells::NONE, None);
        let is_pasting = self.is_pasting;
        self.gesture.take().is_some()
            | self.first_pad.take().is_some()
            | self.stamp.take_if(|_| is_pasting).is_some()
    }

    pub fn press(&mut self, pos: Pos, held: Held) {
        self.gesture = Some(self.begin(pos, held));
    }

    fn begin(&self, pos: Pos, held: Held) -> Gesture {
        let draws_line =
            held.shift && !held.secondary && matches!(self.tool, Tool::Brush | Tool::Eraser);
        Gesture {
            held,
            path: shapes::line(self.last_painted.filter(|_| draws_line).unwrap_or(pos), pos)
                .collect(),
        }
    }

    pub fn drag(&mut self, pos: Pos) {
        if let Some(gesture) = &mut self.gesture {
            gesture
                .path
                .extend(shapes::line(gesture.ends().1, pos).skip(1));
        }
    }

    /// What the gesture would do if it ended now or, with none, what a click on `hover` would.
    pub fn preview(
        &self,
        hover: Option<(Pos, Held)>,
        layout: &Layout,
        legend: &Legend,
    ) -> Option<Edit> {
        match (&self.gesture, hover) {
            (Some(gesture), _) => self.edit(gesture, layout, legend),
            (None, Some((pos, held))) => self.edit(&self.begin(pos, held), layout, legend),
            (None, None) => None,
        }
    }

    /// The selection as the gesture would leave it, or the area that it is capturing.
    pub fn marked(&self, layout: &Layout, legend: &Legend) -> Cells {
        let Some(gesture) = &self.gesture else {
            return self.selection;
        };
        let ((from, to), glyphs) = (gesture.ends(), layout.glyphs(legend));
        let cells = match self.tool {
            _ if gesture.held.secondary => return Cells::rectangle(from, to),
            _ if self.moves_selection(gesture) => {
                return self
                    .selection
                    .iter()
                    .filter_map(|pos| pos.offset(to.x() - from.x(), to.y() - from.y()))
                    .collect();
            }
            Tool::Select => Cells::rectangle(from, to),
            Tool::Wand => Cells::flood(to, |pos| glyphs[pos] == glyphs[to]),
            Tool::SameTile => glyphs.find(|glyph| glyph == glyphs[to]),
            _ => return self.selection,
        };
        match (gesture.held.shift, gesture.held.ctrl) {
            (true, true) => self.selection & cells,
            (true, false) => self.selection | cells,
            (false, true) => self.selection - cells,
            (false, false) => cells,
        }
    }

    pub fn release(&mut self, layout: &Layout, legend: &Legend) -> Option<Edit> {
        let marked = self.marked(layout, legend);
        let gesture = self.gesture.take()?;
        let (glyphs, (_, to)) = (layout.glyphs(legend), gesture.ends());
        if gesture.held.secondary && marked.len() > 1 {
            self.take_tool(Tool::Brush);
            (self.stamp, self.is_pasting) = (Some(Stamp::capture(&glyphs, marked)?.0), false);
            return None;
        }
        if gesture.held.secondary || self.tool == Tool::Picker {
            self.take_brush(if Tile::from_glyph(glyphs[to]).is_some_and(Tile::is_pad) {
                Tile::Pad(1).glyph()
            } else {
                glyphs[to]
            });
            return None;
        }
        let edit = self.edit(&gesture, layout, legend);
        if self.lays_pads()
            && self
                .pad_places(&gesture, &Canvas::new(layout, legend))
                .len()
                == 1
            && !self.lifts(&gesture, layout, legend)
        {
            self.first_pad = Some(to);
            return None;
        }
        (self.selection, self.last_painted, self.first_pad) = (marked, Some(to), None);
        self.stamp.take_if(|_| self.is_pasting);
        edit
    }

    /// Turns the stamp if there is one, else the selection in place, else the brush.
    pub fn transform(
        &mut self,
        transform: Transform,
        layout: &Layout,
        legend: &Legend,
    ) -> Option<Edit> {
        if let Some(stamp) = &mut self.stamp {
            stamp.transform(transform, legend);
            return None;
        }
        let Some((stamp, middle)) = Stamp::capture(&layout.glyphs(legend), self.selection) else {
            self.brush = transform.glyph(self.brush, legend);
            return None;
        };
        let (before, cells, mut stamp, middle) = match self.transforming.take() {
            Some(it) if it.result.0 == *layout && it.result.1 == self.selection => {
                (it.before, it.cells, it.stamp, it.middle)
            }
            _ => (layout.clone(), self.selection, stamp, middle),
        };
        stamp.transform(transform, legend);
        let (mut canvas, place) = (Canvas::new(&before, legend), stamp.fitted(middle));
        canvas.shift(cells, &stamp, place, self.sides(Held::default()));
        self.selection = stamp.places(place).flatten().collect();
        let edit = canvas.finish(if transform == Transform::Clockwise {
            "Rotate"
        } else {
            "Flip"
        });
        self.transforming = Some(SelectionTransform {
            before,
            cells,
            stamp,
            middle,
            result: (edit.layout.clone(), self.selection),
        });
        Some(edit)
    }

    fn moves_selection(&self, gesture: &Gesture) -> bool {
        let Held { shift, ctrl, .. } = gesture.held;
        self.tool.selects()
            && !shift
            && !ctrl
            && gesture.path.len() > 1
            && self.selection.contains(gesture.path[0])
    }

    fn lays_pads(&self) -> bool {
        let uses_brush = self.stamp.is_none() && !self.tool.selects() && self.tool != Tool::Eraser;
        uses_brush && Tile::from_glyph(self.brush).is_some_and(Tile::is_pad)
    }

    /// Whether the gesture drags the spawn, the core or the portal.
    fn lifts(&self, gesture: &Gesture, layout: &Layout, legend: &Legend) -> bool {
        let is_free_hand = matches!(self.tool, Tool::Brush | Tool::Eraser)
            && self.stamp.is_none()
            && !gesture.held.shift;
        is_free_hand
            && gesture.path.len() > 1
            && legend
                .tile(layout.glyph(gesture.path[0], legend))
                .is_singleton()
    }

    fn pad_places(&self, gesture: &Gesture, canvas: &Canvas) -> Cells {
        let (_, pos) = gesture.ends();
        let mirrored = || {
            canvas
                .can_mirror(pos, self.sides(gesture.held))
                .then(|| pos.twin())
        };
        self.first_pad
            .or_else(|| canvas.lone_pad())
            .or_else(mirrored)
            .into_iter()
            .chain([pos])
            .collect()
    }

    fn edit(&self, gesture: &Gesture, layout: &Layout, legend: &Legend) -> Option<Edit> {
        if gesture.held.secondary || self.tool == Tool::Picker {
            return None;
        }
        let ((from, to), sides) = (gesture.ends(), self.sides(gesture.held));
        let (mut canvas, glyphs) = (Canvas::new(layout, legend), layout.glyphs(legend));
        if self.tool.selects() {
            let (stamp, middle) = Stamp::capture(&glyphs, self.selection)
                .filter(|_| self.moves_selection(gesture) && from != to)?;
            canvas.shift(
                self.selection,
                &stamp,
                Pos::clamped(
                    middle.x() + to.x() - from.x(),
                    middle.y() + to.y() - from.y(),
                ),
                sides,
            );
            return Some(canvas.finish("Move"));
        }
        if self.lifts(gesture, layout, legend) {
            let free = gesture
                .path
                .iter()
                .rfind(|&&pos| pos == from || !canvas.tile(pos).is_singleton())
                .filter(|&&pos| pos != from)?;
            canvas.place_singleton(*free, glyphs[from]);
            return Some(canvas.finish(format!("Move {}", legend.name(glyphs[from]))));
        }
        if let Some(stamp) = &self.stamp {
            let places = if self.is_pasting {
                std::slice::from_ref(&to)
            } else {
                &gesture.path[..]
            };
            places
                .iter()
                .for_each(|&middle| canvas.stamp(stamp, middle, sides, false));
            return Some(canvas.finish(if self.is_pasting { "Paste" } else { "Stamp" }));
        }
        let glyph = if self.tool == Tool::Eraser {
            Tile::Corridor.glyph()
        } else {
            self.brush
        };
        match (legend.tile(glyph), self.tool) {
            (tile, _) if tile.is_singleton() => canvas.place_singleton(to, glyph),
            _ if self.lays_pads() => {
                let partner = canvas
                    .lone_pad()
                    .filter(|_| self.first_pad.is_none())
                    .map(|pos| canvas.tile(pos));
                canvas.place_pads(self.pad_places(gesture, &canvas), partner);
            }
            (Tile::Platform, _) => canvas.lay_track(from, shapes::straight(from, to), glyph, sides),
            (_, Tool::Fill) => {
                let scope = if self.selection.contains(to) {
                    self.selection
                } else {
                    Pos::all().collect()
                };
                canvas.fill(
                    Cells::flood(to, |pos| glyphs[pos] == glyphs[to] && scope.contains(pos)),
                    glyph,
                    to,
                    sides,
                );
            }
            (_, Tool::Outline) => canvas.fill(shapes::outline(from, to), glyph, to, sides),
            (_, Tool::Block) => canvas.fill(Cells::rectangle(from, to), glyph, to, sides),
            (_, Tool::Line) => canvas.paint(shapes::line(from, to).map(|pos| (pos, glyph)), sides),
            _ if gesture.path.len() == 1 => canvas.put(to, glyph, sides),
            _ => canvas.paint(gesture.path.iter().map(|&pos| (pos, glyph)), sides),
        }
        Some(canvas.finish(match self.tool {
            Tool::Eraser => "Erase".to_owned(),
            Tool::Fill => format!("Fill with {}", legend.name(glyph)),
            _ => format!("Paint {}", legend.name(glyph)),
        }))
    }
}
