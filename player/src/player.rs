//! A campaign on a phone: its picture, its sound and the runs that it hands back.

use burrow::music::Synth;
use burrow::play::{Campaign, Control, Run, Swipe};
use burrow::sim::Feedback;

use crate::board::Board;
use crate::display;
use crate::host::{self, Purpose};

/// All that the page plays.
pub struct Player {
    pub campaign: Campaign,
    pub swipe: Option<Swipe>,
    pub synth: Synth,
    /// What the tester has said about the run that is shown.
    pub feedback: Feedback,
    /// The board, with the district's index and the width that it was made for.
    board: Option<((usize, u32), Board)>,
}

impl Player {
    /// A player that waits for its first swipe.
    pub fn new(campaign: Campaign) -> Self {
        Self {
            campaign,
            swipe: None,
            synth: Synth::default(),
            feedback: Feedback::default(),
            board: None,
        }
    }

    /// Takes the districts as the editor has them now. A run goes on only if its district is unchanged.
    pub fn follow(&mut self, campaign: Campaign) {
        self.campaign.follow(campaign);
        self.board = None;
    }

    /// Does what the player asks, if anything.
    pub fn control(&mut self, control: Option<Control>) {
        if let Some(control) = control {
            self.campaign.control(control);
        }
    }

    /// Lets some seconds pass, and draws the board `side` pixels wide.
    pub fn frame(&mut self, seconds: f64, side: u32) {
        for event in self.campaign.advance(seconds) {
            self.synth.play(event.into());
        }
        for run in self.campaign.take_runs() {
            self.hand_over(run, Purpose::Finished);
        }
        let campaign = &self.campaign;
        let music = campaign.stage().music;
        self.synth.track = campaign.session().mood().map(|mood| (music, mood));

        let wanted = (campaign.index(), side);
        self.board.take_if(|(made_for, _)| *made_for != wanted);
        let (_, board) = self.board.get_or_insert_with(|| {
            display::show_district(campaign);
            (wanted, Board::new(side, campaign.stage()))
        });
        board.draw(campaign);
        display::show_run(campaign);
    }

    /// Gives the page a run, with what the tester has said.
    pub fn hand_over(&self, run: Run, purpose: Purpose) {
        let run = Run {
            feedback: self.feedback.clone(),
            ..run
        };
        host::hand_over(run.seed, &run.pack(), purpose);
    }
}
