//! The words and figures around the board.

use burrow::district::{Legend, Metal, Rgb, Tile};
use burrow::play::{Campaign, Device, Hud, Summary, Urgency};
use burrow::render::{DANGER, glyph_colour};
use burrow::sim::Outcome;

use crate::host::set_text;

/// Shows what stays the same through a run.
pub fn show_district(campaign: &Campaign) {
    let stage = campaign.stage();
    set_text("district", &stage.name);
    let place = match campaign.stages().len() {
        1 => String::new(),
        count => format!("{} of {count}", campaign.index() + 1),
    };
    set_text("place", &place);
    set_colour("--background", stage.palette.background);
    set_colour("--wall", stage.palette.wall);
    set_colour("--accent", stage.palette.accent);
}

/// Shows how the run stands, and how it ended once it has.
pub fn show_run(campaign: &Campaign) {
    let hud = Hud::for_device(campaign.session(), Device::Touch);
    let palette = campaign.stage().palette;
    let colour = |tile: Tile| glyph_colour(tile.glyph(), palette, &Legend::default());
    set_text("seeds", &format!("{} / {}", hud.seeds, hud.seeds_required));
    set_text("lives", &"\u{2665}\u{fe0e}".repeat(hud.lives.into()));
    let keys = match hud.keys[..] {
        [] => "",
        [Metal::Gold] => "Gold key",
        [Metal::Silver] => "Silver key",
        _ => "Both keys",
    };
    set_text("keys", keys);
    set_text("timer", &hud.timer());
    let timer_colour = match hud.urgency {
        Urgency::NotStarted => colour(Tile::Corridor),
        Urgency::Running => colour(Tile::Core),
        Urgency::Late => DANGER,
    };
    set_colour("--timer", timer_colour);
    set_text("advice", hud.advice);

    let Some(summary) = Summary::of(campaign.session().game()) else {
        return set_text("outcome", "");
    };
    let has_won = summary.outcome == Outcome::Won;
    let outcome_colour = if has_won {
        colour(Tile::Portal)
    } else {
        DANGER
    };
    set_colour("--outcome", outcome_colour);
    set_text("outcome", summary.title);
    set_text("figures", &summary.figures);
    set_text("next", campaign.next_step());
}

fn set_colour(name: &str, colour: Rgb) {
    set_text(name, &colour.to_string());
}
