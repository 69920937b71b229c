//! A run's figures above the board, and its result over it.

use egui::{Align2, Area, Color32, Id, RichText, Ui};

use super::effects::LAST_SECONDS;
use super::{Role, Session};
use crate::analysis::count;
use crate::district::{Legend, Metal, Palette, Tile};
use crate::gui::board::View;
use crate::gui::{icons, theme, widgets};
use crate::render::glyph_colour;
use crate::sim::{Outcome, SECOND, seconds};

pub fn hud(ui: &mut Ui, session: &Session, palette: Palette) {
    let game = session.game();
    let colour =
        |tile: Tile| theme::colour(glyph_colour(tile.glyph(), palette, &Legend::default()));
    let large = |text: String, colour: Color32| RichText::new(text).size(17.0).color(colour);
    let has_enough = game.seeds >= game.seeds_required;
    let seeds = format!(
        "{} {} / {}",
        icons::LIGHTNING,
        game.seeds,
        game.seeds_required
    );
    widgets::cell(
        ui,
        96.0,
        large(
            seeds,
            if has_enough {
                theme::GOOD
            } else {
                colour(Tile::Seed)
            },
        ),
    );
    ui.label(large(icons::HEART.repeat(game.lives.into()), theme::ERROR))
        .accessible_name(format!("{} lives", game.lives));
    for metal in Metal::ALL
        .into_iter()
        .filter(|&metal| game.inventory.keys.has(metal))
    {
        ui.label(large(icons::KEY.into(), colour(Tile::Key(metal))))
            .on_hover_text(Tile::Key(metal).info().name);
    }
    widgets::at_right(ui, |ui| {
        let left = game.time_left().unwrap_or(game.level().timer_ticks());
        let urgency = match game.time_left() {
            None => theme::DIM,
            Some(left) if left < LAST_SECONDS * SECOND => theme::ERROR,
            Some(_) => colour(Tile::Core),
        };
        ui.label(
            RichText::new(format!("{} {:4.1}", icons::TIMER, seconds(left)))
                .monospace()
                .size(19.0)
                .color(urgency),
        );
        let advice = match (session.role, game.core_since) {
            _ if game.outcome.is_some() => "",
            _ if session.is_paused() && game.time == 0 => "An arrow key starts",
            _ if session.is_paused() => "Paused. An arrow key plays on",
            (Role::Watching, _) => "Watching. An arrow key takes over",
            (_, Some(_)) => "Run for the portal!",
            _ if has_enough => "Take the Pulse Core",
            _ => "Gather seeds with the arrows or WASD",
        };
        let mark = if session.timeline().is_edited() {
            "  ·  edited, so no replay"
        } else {
            ""
        };
        ui.centered_and_justified(|ui| {
            ui.add(
                egui::Label::new(RichText::new(format!("{advice}{mark}")).color(theme::DIM))
                    .truncate(),
            )
        });
    });
}

/// `None` while the run goes on.
pub fn result_card<T>(
    ui: &Ui,
    view: View,
    session: &Session,
    advice: &str,
    buttons: impl FnOnce(&mut Ui) -> T,
) -> Option<T> {
    let game = session.game();
    let (title, colour) = match game.outcome? {
        Outcome::Won => ("Escaped!", theme::GOOD),
        Outcome::OutOfTime => ("Out of time", theme::ERROR),
        Outcome::OutOfLives => ("Out of lives", theme::ERROR),
    };
    let spare = game
        .time_left()
        .filter(|&left| left > 0)
        .map_or(String::new(), |left| {
            format!("  ·  {:.1} s to spare", seconds(left))
        });
    let content = |ui: &mut Ui| {
        ui.set_min_width(280.0);
        ui.label(RichText::new(title).size(30.0).color(colour));
        ui.label(format!(
            "{:.1} s  ·  {}  ·  score {}{spare}",
            seconds(game.time),
            count(game.seeds, "seed"),
            game.score
        ));
        widgets::hint(ui, advice);
        ui.add_space(4.0);
        ui.horizontal(buttons).inner
    };
    let area = Area::new(Id::unique("result"))
        .pivot(Align2::CENTER_CENTER)
        .fixed_pos(view.area.center());
    Some(
        area.show(ui.ctx(), |ui| {
            theme::card()
                .fill(theme::PANEL)
                .stroke((1.0, colour))
                .inner_margin(20)
                .show(ui, content)
                .inner
        })
        .inner,
    )
}
