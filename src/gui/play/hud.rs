//! A run's figures above the board, and its result over it.

use egui::{Align2, Area, Color32, Context, Id, Label, RichText, Ui};

use crate::district::{Palette, Tile};
use crate::gui::action::KeyAction;
use crate::gui::keymap::key_name;
use crate::gui::view::View;
use crate::gui::{icons, theme, widgets};
use crate::play::{Hud, Session, Summary, Urgency};
use crate::sim::{Game, Outcome};

/// Shows the seeds, lives, keys, advice and timer in a row.
pub fn hud(ui: &mut Ui, session: &Session, palette: Palette) {
    let hud = Hud::of(session);
    let colour = |tile| theme::tile_colour(tile, palette);
    let large = |text: String, colour: Color32| RichText::new(text).size(17.0).color(colour);
    let seeds = format!(
        "{} {} / {}",
        icons::LIGHTNING,
        hud.seeds,
        hud.seeds_required
    );
    let seed_colour = if hud.seeds >= hud.seeds_required {
        theme::GOOD
    } else {
        colour(Tile::Seed)
    };
    let is_roomy = ui.available_width() > 300.0;
    widgets::cell(
        ui,
        if is_roomy { 96.0 } else { 78.0 },
        large(seeds, seed_colour),
    );
    ui.label(large(icons::HEART.repeat(hud.lives.into()), theme::ERROR))
        .accessible_name(format!("{} lives", hud.lives));
    for key in hud.keys.iter().copied().map(Tile::Key) {
        ui.label(large(icons::KEY.into(), colour(key)))
            .on_hover_text(key.info().name);
    }
    widgets::at_right(ui, |ui| {
        let timer_colour = match hud.urgency {
            Urgency::NotStarted => theme::DIM,
            Urgency::Running => colour(Tile::Core),
            Urgency::Late => theme::ERROR,
        };
        let icon = if is_roomy { icons::TIMER } else { "" };
        let timer = RichText::new(format!("{icon} {:4.1}", hud.seconds_left).trim_start());
        ui.label(timer.monospace().size(19.0).color(timer_colour));
        let colour = if session.recent_death().is_some() {
            theme::ERROR
        } else {
            theme::DIM
        };
        let advice = RichText::new(advice(ui.ctx(), session, hud.advice)).color(colour);
        ui.centered_and_justified(|ui| ui.add(Label::new(advice).truncate()));
    });
}

/// The run's own advice, with the keys that it needs and all that makes this no ordinary run.
fn advice(ctx: &Context, session: &Session, advice: &str) -> String {
    let setup = session.game().setup;
    let keys = [
        KeyAction::SteerUp,
        KeyAction::SteerLeft,
        KeyAction::SteerDown,
        KeyAction::SteerRight,
    ];
    let keys = keys.map(|action| key_name(ctx, action)).join(", ");
    let parts = [
        (!advice.is_empty(), advice),
        (session.is_paused() && session.game().time == 0, &keys),
        (!setup.enemies, "no enemies"),
        (!setup.mortal, "cannot die"),
        (session.timeline().is_edited(), "edited, so no replay"),
    ];
    let said = parts
        .into_iter()
        .filter_map(|(is_so, text)| is_so.then_some(text));
    Vec::from_iter(said).join("  ·  ")
}

/// Shows how a run ended, once it has, with a row of buttons.
pub fn result_card(ui: &Ui, view: View, game: &Game, advice: &str, buttons: impl FnOnce(&mut Ui)) {
    let Some(summary) = Summary::of(game) else {
        return;
    };
    let colour = if summary.outcome == Outcome::Won {
        theme::GOOD
    } else {
        theme::ERROR
    };
    let card = theme::card()
        .fill(theme::PANEL)
        .stroke((1.0, colour))
        .inner_margin(20);
    let area = Area::new(Id::unique("result"))
        .pivot(Align2::CENTER_CENTER)
        .fixed_pos(view.area.center());
    area.show(ui.ctx(), |ui| {
        card.show(ui, |ui| {
            ui.set_min_width(280.0);
            ui.label(RichText::new(summary.title).size(30.0).color(colour));
            ui.label(summary.figures);
            widgets::hint(ui, advice);
            ui.add_space(4.0);
            ui.horizontal(buttons);
        });
    });
}
