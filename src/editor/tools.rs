//! The tools. A drag changes nothing until it ends, so cancelling it is forgetting it.

use super::drag::{Drag, Modifiers, SelectionMode, Stroke};
use super::target::{flood, move_piece, move_selection};
use super::{Canvas, Edit, Sides, Stamp, Target, ToolResult, shapes};
use crate::district::{Cell, Cells, Glyph, Layout, Legend, Pos, Rhythm, Tile, Transform};

/// What the primary button does on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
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
    /// Whether it makes a selection rather than an edit.
    pub const fn selects(self) -> bool {
        matches!(self, Self::Select | Self::Wand | Self::SameTile)
    }

    const fn is_freehand(self) -> bool {
        matches!(self, Self::Brush | Self::Eraser)
    }
}

/// A stamp that takes the brush's place.
#[derive(Clone, Debug)]
struct HeldStamp {
    stamp: Stamp,
    /// A paste is put down once.
    is_paste: bool,
}

/// A selection that is being flipped or rotated. Each transform starts again from the district as
/// it was, so that going round does not wear away the tiles beside it.
#[derive(Clone, Debug)]
struct SelectionTransform {
    before: Layout,
    cells: Cells,
    stamp: Stamp,
    middle: Pos,
    /// It goes on only while the layout and the selection are still these.
    result: (Layout, Cells),
}

/// The tool in hand, and what it is in the middle of.
#[derive(Clone, Debug)]
pub struct ToolState {
    tool: Tool,
    brush: Cell,
    stamp: Option<HeldStamp>,
    sides: Sides,
    /// Keys have their own "One side" switch, which starts on.
    key_sides: Sides,
    drag: Option<Drag>,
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
            brush: Tile::Wall.glyph().into(),
            stamp: None,
            sides: Sides::Both,
            key_sides: Sides::One,
            drag: None,
            transforming: None,
            first_pad: None,
            last_painted: None,
        }
    }
}

impl ToolState {
    /// The tool in hand.
    pub const fn tool(&self) -> Tool {
        self.tool
    }

    /// The tile that the painting tools lay.
    pub const fn brush(&self) -> Glyph {
        self.brush.glyph
    }

    /// The rhythm that they lay with it, which the picker took from a vent or a laser.
    pub const fn brush_rhythm(&self) -> Rhythm {
        self.brush.rhythm
    }

    /// The brush, unless the tool or a stamp has set it aside.
    pub fn active_brush(&self) -> Option<Glyph> {
        let is_used = self.stamp.is_none() && self.tool != Tool::Eraser && !self.tool.selects();
        is_used.then_some(self.brush.glyph)
    }

    /// Whether a stamp has taken the brush's place.
    pub const fn has_stamp(&self) -> bool {
        self.stamp.is_some()
    }

    /// The drag that is under way.
    pub const fn drag(&self) -> Option<&Drag> {
        self.drag.as_ref()
    }

    /// Whether a drag, a pad or a paste is waiting to be finished.
    pub fn is_under_way(&self) -> bool {
        self.drag.is_some()
            || self.first_pad.is_some()
            || self.stamp.as_ref().is_some_and(|held| held.is_paste)
    }

    /// The pad that waits for a second click to place its partner.
    pub const fn first_pad(&self) -> Option<Pos> {
        self.first_pad
    }

    /// The sides that an edit changes, as the "One side" switch has it.
    pub fn sides(&self) -> Sides {
        if self.paints_keys() {
            self.key_sides
        } else {
            self.sides
        }
    }

    /// What the drag would do if it ended now.
    pub fn preview(&self, target: Target) -> Option<ToolResult> {
        Some(self.result(self.drag.as_ref()?, target))
    }

    /// What a click on a tile would change.
    pub fn preview_click(&self, pos: Pos, modifiers: Modifiers, target: Target) -> Option<Edit> {
        self.result(&self.begin(pos, modifiers), target).edit
    }

    /// Whether a drag from a tile would move what is on it.
    pub fn would_grab(&self, pos: Pos, modifiers: Modifiers, target: Target) -> bool {
        matches!(self.begin(pos, modifiers), Drag::Paint(stroke) if stroke.grabs(target))
    }

    /// Whether a tile is a vent or a laser that the brush has nothing to add to, so that a click
    /// selects it instead.
    pub fn click_selects(&self, pos: Pos, target: Target) -> bool {
        let cell = target.layout.cell(pos, target.legend);
        self.tool == Tool::Brush
            && self.active_brush() == Some(cell.glyph)
            && target.tile(pos).takes_rhythm()
            && [Rhythm::NONE, cell.rhythm].contains(&self.brush.rhythm)
    }

    /// Changes the tool, and drops what the last one was doing.
    pub(super) fn take_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.drag = None;
        self.first_pad = None;
        if tool != Tool::Brush {
            self.stamp = None;
        }
    }

    /// Chooses what to paint, and takes the brush unless the tool in hand paints too.
    pub(super) fn take_brush(&mut self, cell: impl Into<Cell>) {
        let paints = matches!(
            self.tool,
            Tool::Fill | Tool::Line | Tool::Outline | Tool::Block
        );
        self.take_tool(if paints { self.tool } else { Tool::Brush });
        self.brush = cell.into();
        // One brush lays every pad, each with the next free number.
        if Tile::from_glyph(self.brush.glyph).is_some_and(Tile::is_pad) {
            self.brush = Tile::Pad(1).glyph().into();
        }
        self.stamp = None;
    }

    /// Holds a stamp that the next click puts down once.
    pub(super) fn paste(&mut self, stamp: Stamp) {
        self.take_tool(Tool::Brush);
        self.stamp = Some(HeldStamp {
            stamp,
            is_paste: true,
        });
    }

    /// Flips the "One side" switch.
    pub(super) fn toggle_sides(&mut self) {
        let sides = if self.paints_keys() {
            &mut self.key_sides
        } else {
            &mut self.sides
        };
        *sides = match sides {
            Sides::Both => Sides::One,
            Sides::One => Sides::Both,
        };
    }

    /// Drops the drag, or else a waiting pad, or else the stamp. Returns whether there was one.
    pub(super) fn cancel(&mut self) -> bool {
        self.drag.take().is_some() || self.first_pad.take().is_some() || self.stamp.take().is_some()
    }

    /// Forgets all that belongs to one state of one district.
    pub(super) fn reset(&mut self) {
        self.drag = None;
        self.first_pad = None;
        self.last_painted = None;
        self.stamp.take_if(|held| held.is_paste);
    }

    /// Lets go of tiles that the project no longer has.
    pub(super) fn follow_legend(&mut self, legend: &Legend) {
        self.stamp.take_if(|held| !held.stamp.is_known_to(legend));
        if !legend.knows(self.brush.glyph) {
            self.brush = Self::default().brush;
        }
    }

    /// Begins a drag.
    pub(super) fn press(&mut self, pos: Pos, modifiers: Modifiers) {
        self.drag = Some(self.begin(pos, modifiers));
    }

    /// Carries the drag on to a tile.
    pub(super) fn drag_to(&mut self, pos: Pos, target: Target) {
        if let Some(drag) = &mut self.drag {
            drag.extend(pos, target);
        }
    }

    /// Ends the drag, and returns what it did.
    pub(super) fn release(&mut self, target: Target) -> ToolResult {
        let Some(drag) = self.drag.take() else {
            return ToolResult::unchanged(target);
        };
        let end = drag.end();
        match &drag {
            Drag::Pick { from, to } => {
                self.pick(Cells::rectangle(*from, *to), target);
                return ToolResult::unchanged(target);
            }
            Drag::Paint(stroke)
                if self.lays_pads()
                    && !stroke.erases
                    && self.pad_places(stroke, &target.canvas()).len() == 1 =>
            {
                self.first_pad = Some(end);
                return ToolResult::unchanged(target);
            }
            _ => {}
        }
        let result = self.result(&drag, target);
        self.reset();
        self.last_painted = Some(end);
        result
    }

    /// Transforms the stamp if there is one, else the selection in place, else the brush.
    pub(super) fn transform(&mut self, transform: Transform, target: Target) -> ToolResult {
        let Target {
            layout,
            legend,
            selection,
        } = target;
        if let Some(held) = &mut self.stamp {
            held.stamp.transform(transform, legend);
            return ToolResult::unchanged(target);
        }
        let Some((stamp, middle)) = Stamp::capture(&layout.cells(legend), selection) else {
            self.brush.glyph = transform.glyph(self.brush.glyph, legend);
            return ToolResult::unchanged(target);
        };
        let now = (layout.clone(), selection);
        let mut state = match self.transforming.take() {
            Some(state) if state.result == now => state,
            _ => SelectionTransform {
                before: layout.clone(),
                cells: selection,
                stamp,
                middle,
                result: now,
            },
        };
        state.stamp.transform(transform, legend);
        let place = state.stamp.fitted(state.middle);
        let mut canvas = Canvas::new(&state.before, legend);
        canvas.shift(state.cells, &state.stamp, place, self.sides());
        let edit = canvas.finish(if transform == Transform::Clockwise {
            "Rotate"
        } else {
            "Flip"
        });
        let selection = state.stamp.places(place).flatten().collect();
        state.result = (edit.layout.clone(), selection);
        self.transforming = Some(state);
        ToolResult::of_move(target, edit, selection)
    }

    fn paints_keys(&self) -> bool {
        matches!(
            self.active_brush().and_then(Tile::from_glyph),
            Some(Tile::Key(_))
        )
    }

    fn lays_pads(&self) -> bool {
        self.active_brush()
            .and_then(Tile::from_glyph)
            .is_some_and(Tile::is_pad)
    }

    fn begin(&self, pos: Pos, modifiers: Modifiers) -> Drag {
        let sides = if modifiers.alt {
            Sides::One
        } else {
            self.sides()
        };
        if modifiers.secondary || self.tool == Tool::Picker {
            return Drag::Pick { from: pos, to: pos };
        }
        if self.tool.selects() {
            return Drag::Select {
                from: pos,
                to: pos,
                mode: SelectionMode::of(modifiers),
                sides,
            };
        }
        let is_freehand = self.tool.is_freehand();
        let start = self
            .last_painted
            .filter(|_| is_freehand && modifiers.shift)
            .unwrap_or(pos);
        Drag::Paint(Stroke {
            path: shapes::line(start, pos).collect(),
            sides,
            erases: self.tool == Tool::Eraser || modifiers.ctrl,
            can_grab: is_freehand && self.stamp.is_none() && !modifiers.shift,
        })
    }

    /// Takes one tile as the brush, or several as a stamp.
    fn pick(&mut self, cells: Cells, target: Target) {
        let board = target.layout.cells(target.legend);
        if let Some(pos) = cells.only() {
            self.take_brush(board[pos]);
        } else if let Some((stamp, _)) = Stamp::capture(&board, cells) {
            self.take_tool(Tool::Brush);
            self.stamp = Some(HeldStamp {
                stamp,
                is_paste: false,
            });
        }
    }

    fn result(&self, drag: &Drag, target: Target) -> ToolResult {
        match *drag {
            Drag::Pick { from, to } => ToolResult {
                edit: None,
                selection: Cells::rectangle(from, to),
            },
            Drag::Select { from, to, mode, .. } => {
                let glyphs = target.layout.glyphs(target.legend);
                let cells = match self.tool {
                    Tool::Wand => Cells::flood(to, |pos| glyphs[pos] == glyphs[to]),
                    Tool::SameTile => glyphs.find(|glyph| glyph == glyphs[to]),
                    _ => Cells::rectangle(from, to),
                };
                ToolResult {
                    edit: None,
                    selection: mode.combine(target.selection, cells),
                }
            }
            Drag::MoveSelection { from, to, sides } => move_selection(target, from, to, sides),
            Drag::MovePiece(ref stroke) => ToolResult {
                edit: move_piece(target, &stroke.path, stroke.sides),
                selection: target.selection,
            },
            Drag::Paint(ref stroke) => ToolResult {
                edit: Some(self.paint(stroke, target)),
                selection: target.selection,
            },
        }
    }

    fn pad_places(&self, stroke: &Stroke, canvas: &Canvas) -> Cells {
        let pos = stroke.end();
        let twin = canvas.can_mirror(pos, stroke.sides).then(|| pos.twin());
        let partner = self.first_pad.or_else(|| canvas.lone_pad()).or(twin);
        partner.into_iter().chain([pos]).collect()
    }

    fn paint(&self, stroke: &Stroke, target: Target) -> Edit {
        let mut canvas = target.canvas();
        let Stroke {
            ref path,
            sides,
            erases,
            ..
        } = *stroke;
        let from = path[0];
        let to = stroke.end();
        if let Some(HeldStamp { stamp, is_paste }) = &self.stamp
            && !erases
        {
            let places = if *is_paste { &[to][..] } else { path };
            for &middle in places {
                canvas.stamp(stamp, middle, sides);
            }
            return canvas.finish(if *is_paste { "Paste" } else { "Stamp" });
        }
        let cell = if erases {
            Tile::Corridor.glyph().into()
        } else {
            self.brush
        };
        let glyph = cell.glyph;
        match (target.legend.tile(glyph), self.tool) {
            (tile, _) if tile.is_singleton() => canvas.place_singleton(to, glyph),
            _ if self.lays_pads() && !erases => {
                let lone_pad = canvas.lone_pad().filter(|_| self.first_pad.is_none());
                let number = lone_pad.map(|pos| canvas.tile(pos));
                canvas.place_pads(self.pad_places(stroke, &canvas), number);
            }
            (Tile::Platform, _) => canvas.lay_track(from, shapes::straight(from, to), glyph, sides),
            (_, Tool::Fill) => canvas.fill(flood(target, to), cell, to, sides),
            (_, Tool::Outline) => canvas.fill(shapes::outline(from, to), cell, to, sides),
            (_, Tool::Block) => canvas.fill(Cells::rectangle(from, to), cell, to, sides),
            (_, Tool::Line) => canvas.paint(shapes::line(from, to).map(|pos| (pos, cell)), sides),
            _ if path.len() == 1 => canvas.put(to, cell, sides),
            _ => canvas.paint(path.iter().map(|&pos| (pos, cell)), sides),
        }
        // A stroke along a row of vents must not undo their wave.
        if cell.rhythm == Rhythm::NONE {
            canvas.keep_rhythms(target.layout);
        }
        let name = target.legend.name(glyph);
        canvas.finish(match self.tool {
            _ if erases => "Erase".to_owned(),
            Tool::Fill => format!("Fill with {name}"),
            _ => format!("Paint {name}"),
        })
    }
}
