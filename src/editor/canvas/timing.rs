//! Changing the rhythms of vents and lasers.

use super::{Canvas, Sides};
use crate::district::{Cell, Cells, Pos, Rhythm, RhythmField, Tenths};
use crate::editor::Wave;
use crate::editor::wave::{self, Delay};
use crate::sim::Level;

impl Canvas<'_> {
    /// The rhythm that a tile keeps, as painted so far.
    pub fn rhythm(&self, pos: Pos) -> Rhythm {
        let Cell { glyph, rhythm } = self.timed[pos];
        if glyph == self.layout.glyph(pos, self.legend) {
            rhythm
        } else {
            Rhythm::NONE
        }
    }

    /// Sets one time of each vent and laser in `cells` or, with `None`, lets it follow the district.
    pub fn set_time(
        &mut self,
        cells: Cells,
        field: RhythmField,
        time: Option<Tenths>,
        sides: Sides,
    ) {
        let rhythms: Vec<_> = cells
            .iter()
            .map(|pos| (pos, self.rhythm(pos).with(field, time)))
            .collect();
        self.retime(&rhythms, sides);
    }

    /// Gives each vent and laser in `cells` a whole rhythm.
    pub fn set_rhythm(&mut self, cells: Cells, rhythm: Rhythm, sides: Sides) {
        let rhythms: Vec<_> = cells.iter().map(|pos| (pos, rhythm)).collect();
        self.retime(&rhythms, sides);
    }

    /// Returns each vent and laser in `cells` to the district's time.
    pub fn follow_district(&mut self, cells: Cells, sides: Sides) {
        self.set_rhythm(cells, Rhythm::NONE, sides);
        // A file may hold entries that say nothing. Those that are needed are made again.
        self.entries
            .retain(|&pos, _| !cells.contains(pos) && !cells.contains(pos.twin()));
    }

    /// Makes the vents and lasers of a selection go off one after another along it. `level` must be
    /// made from the layout that the canvas was.
    pub fn make_wave(&mut self, selection: Cells, wave: Wave, level: &Level, sides: Sides) {
        self.stagger(&wave.delays(level, selection), level, sides);
    }

    /// Puts every other vent and laser of a selection half a period behind. `level` must be made
    /// from the layout that the canvas was.
    pub fn alternate(&mut self, selection: Cells, level: &Level, sides: Sides) {
        self.stagger(&wave::alternating(level, selection), level, sides);
    }

    /// Gives a tile its twin's rhythm, if they are of one kind.
    pub fn restore_rhythm(&mut self, pos: Pos) {
        if self.tile(pos) == self.tile(pos.twin()) {
            self.put_rhythm(pos, self.rhythm(pos.twin()));
        }
    }

    fn stagger(&mut self, delays: &[Delay], level: &Level, sides: Sides) {
        if delays.len() < 2 {
            return self.note("Select two or more vents or lasers.");
        }
        let retiming = wave::retime(level, delays);
        let tiles: Cells = retiming.rhythms.iter().map(|&(pos, _)| pos).collect();
        // A pattern that takes in twins lands literally, as a paste across the centre does.
        let is_across = tiles
            .iter()
            .any(|pos| !pos.is_central() && tiles.contains(pos.twin()));
        self.retime(
            &retiming.rhythms,
            if is_across { Sides::One } else { sides },
        );
        for note in retiming.notes {
            self.note(note);
        }
    }

    /// Changes the rhythms of those tiles that are vents or lasers. On both sides, a twin that kept
    /// the same time follows, and one with its own keeps it, as an override would.
    fn retime(&mut self, rhythms: &[(Pos, Rhythm)], sides: Sides) {
        let mut twins = Vec::new();
        for &(pos, rhythm) in rhythms {
            let twin = pos.twin();
            if sides == Sides::Both
                && self.tile(twin) == self.tile(pos)
                && self.rhythm(twin) == self.rhythm(pos)
            {
                twins.push((twin, rhythm));
            }
        }
        for &(pos, rhythm) in twins.iter().chain(rhythms) {
            self.put_rhythm(pos, rhythm);
        }
    }

    /// Gives the glyph that is now on a tile a rhythm, if it can have one.
    pub(super) fn put_rhythm(&mut self, pos: Pos, rhythm: Rhythm) {
        self.timed[pos] = self.layout.glyph(pos, self.legend).into();
        if self.tile(pos).takes_rhythm() {
            self.timed[pos].rhythm = rhythm;
        }
    }
}
