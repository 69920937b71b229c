//! Timing vents and lasers, and watching them while editing.

use std::sync::Arc;

use crate::district::{Cells, District, Pos, Pulse, RhythmField, Tenths};
use crate::editor::drag::SelectionMode;
use crate::editor::{
    Canvas, DocumentId, Editor, HazardClock, Lane, Output, Pace, Revision, Sides, Wave,
    WaveDirection,
};
use crate::sim::{Level, Tick};

/// A change to the timing of the selected vents and lasers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Retiming {
    /// Sets one time or, with `None`, lets it follow the district. Until
    /// [`EndStep`](super::EditCommand::EndStep), further changes to that time join its step.
    Time(RhythmField, Option<Tenths>),
    #[strum(to_string = "wave-{0}")]
    Wave(WaveDirection),
    Alternate,
    FollowDistrict,
}

/// A command about the time that vents and lasers keep.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum RhythmCommand {
    /// Retimes the selection on the sides that the "One side" switch says.
    #[strum(transparent)]
    Retime(Retiming),
    /// Retimes the selection and leaves its twins, as Alt does.
    RetimeOneSide(Retiming),
    /// Chooses the pace of waves. One that has just been made takes it too.
    SetPace(Pace),
    /// Gives a lane, as it was when its step began, other times.
    SetLane(Lane, Pulse),
    /// Selects a lane's tiles, and brings them into view.
    SelectLane(Lane),
    /// Shows the hazards stopped at one moment or, with `None`, as they are painted.
    ShowTime(Option<Tick>),
    /// Starts or stops the hazards on the board.
    RunHazards,
    /// Lets so many seconds pass for hazards that are running.
    Advance(f64),
}

/// The designer's choices about timing, which belong to no district.
#[derive(Default)]
pub(in crate::editor) struct RhythmState {
    clock: HazardClock,
    pace: Pace,
    last_wave: Option<MadeWave>,
}

/// The latest wave, which follows the pace for as long as nothing else has changed.
#[derive(Clone, Copy)]
struct MadeWave {
    direction: WaveDirection,
    sides: Sides,
    result: SelectionState,
}

/// A selection in one state of one district.
#[derive(Clone, Copy, PartialEq, Eq)]
struct SelectionState {
    document: DocumentId,
    revision: Revision,
    selection: Cells,
}

impl Editor {
    /// The time that the board shows hazards at while editing.
    pub const fn hazard_clock(&self) -> HazardClock {
        self.rhythm.clock
    }

    /// The pace of the next wave.
    pub const fn wave_pace(&self) -> Pace {
        self.rhythm.pace
    }

    /// The vents and lasers in the selection.
    pub fn selected_hazards(&self) -> Cells {
        let target = self.target();
        target
            .selection
            .filter(|pos| target.layout.tile(pos, target.legend).takes_rhythm())
    }

    /// Whether there is a selection, and it is nothing but vents and lasers.
    pub fn selects_only_hazards(&self) -> bool {
        let hazards = self.selected_hazards();
        !hazards.is_empty() && hazards == self.current().selection
    }

    pub(super) fn is_rhythm_on(&self, command: &RhythmCommand) -> bool {
        *command == RhythmCommand::RunHazards && self.rhythm.clock.is_running()
    }

    pub(super) fn apply_rhythm(&mut self, command: RhythmCommand) {
        match command {
            RhythmCommand::Retime(retiming) => self.retime(retiming, self.tools.sides()),
            RhythmCommand::RetimeOneSide(retiming) => self.retime(retiming, Sides::One),
            RhythmCommand::SetPace(pace) => self.set_pace(pace),
            RhythmCommand::SetLane(lane, pulse) => self.set_lane(lane, pulse),
            RhythmCommand::SelectLane(lane) => {
                self.select(lane.tiles);
                self.outputs.push(Output::Reveal(lane.tiles));
            }
            RhythmCommand::ShowTime(time) => self.rhythm.clock = HazardClock::stopped_at(time),
            RhythmCommand::RunHazards => self.rhythm.clock.toggle(),
            RhythmCommand::Advance(seconds) => self.rhythm.clock.advance(seconds),
        }
    }

    /// Takes a hazard that was clicked with its own brush in hand, so that it can be timed.
    pub(super) fn select_hazard(&mut self, pos: Pos, mode: SelectionMode) {
        self.tools.reset();
        self.select(mode.combine(self.current().selection, Cells::of(pos)));
    }

    fn retime(&mut self, retiming: Retiming, sides: Sides) {
        if self.selected_hazards().is_empty() {
            return self.notices.info("Select some vents or lasers first.");
        }
        let selection = self.current().selection;
        let level = Arc::clone(self.current().analyses.level());
        match retiming {
            Retiming::Time(field, time) => {
                self.adjust_timing(&format!("Rhythm: {}", field.key()), |canvas, _| {
                    canvas.set_time(selection, field, time, sides)
                });
            }
            Retiming::Wave(direction) => {
                let pace = self.rhythm.pace;
                self.paint("Wave", |canvas| {
                    canvas.make_wave(selection, Wave { pace, direction }, &level, sides)
                });
                self.rhythm.last_wave = Some(MadeWave {
                    direction,
                    sides,
                    result: self.selection_state(),
                });
            }
            Retiming::Alternate => self.paint("Alternate", |canvas| {
                canvas.alternate(selection, &level, sides)
            }),
            Retiming::FollowDistrict => self.paint("District's time", |canvas| {
                canvas.follow_district(selection, sides)
            }),
        }
    }

    fn set_pace(&mut self, pace: Pace) {
        self.rhythm.pace = pace;
        let now = self.selection_state();
        let Some(made) = self.rhythm.last_wave.filter(|made| made.result == now) else {
            return;
        };
        let wave = Wave {
            pace,
            direction: made.direction,
        };
        self.adjust_timing("Wave pace", |canvas, level| {
            canvas.make_wave(now.selection, wave, level, made.sides)
        });
        self.rhythm.last_wave = Some(MadeWave {
            result: self.selection_state(),
            ..made
        });
    }

    fn set_lane(&mut self, lane: Lane, pulse: Pulse) {
        const NAME: &str = "Drag a rhythm";
        let changed = RhythmField::ALL
            .into_iter()
            .filter(|&field| pulse.get(field) != lane.pulse.get(field));
        if !lane.is_district_time {
            return self.adjust_timing(NAME, |canvas, _| {
                for field in changed {
                    canvas.set_time(lane.tiles, field, Some(pulse.get(field)), Sides::One);
                }
            });
        }
        let mut times = self.before_step(NAME).hazards;
        for field in changed {
            times.set_steps(lane.hazard.timings()[field as usize], pulse.get(field));
        }
        self.workspace
            .current_mut()
            .adjust(NAME, |district| district.hazards = times);
    }

    /// Makes a change as part of a drag. Each starts again from the district as it was, so that
    /// passing through a twin's time, or the district's, does not tie the tile to it.
    fn adjust_timing(&mut self, name: &str, change: impl FnOnce(&mut Canvas, &Level)) {
        let before = self.before_step(name);
        let book = &self.workspace.project().book;
        let mut canvas = Canvas::new(&before.layout, &book.legend);
        change(&mut canvas, &Level::new(before, book));
        let edit = canvas.finish(name);
        self.workspace
            .current_mut()
            .adjust(name, |district| district.layout = edit.layout);
        if !edit.notes.is_empty() {
            self.notices.info(edit.notes.join(" "));
        }
    }

    fn before_step(&self, name: &str) -> &District {
        &self.current().document.history().before(name).district
    }

    fn selection_state(&self) -> SelectionState {
        let current = self.current();
        SelectionState {
            document: current.id(),
            revision: current.document.history().revision(),
            selection: current.selection,
        }
    }
}
